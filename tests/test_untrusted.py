"""Input from anyone: a path is only a path, a name a name, a format binds, nothing is mapped."""

import os
import shutil
import struct
import zlib
from pathlib import Path

import pytest
from support import cli, edge_text, molecules, refusal, run, write, write_tu
from test_host import COMPILER, LINK, SOURCES

HEADER_BYTES = 128
TRIANGLE = "0 1\n1 2\n2 0\n"


def test_a_host_keeps_its_streams_and_its_life():
    run(*COMPILER, SOURCES / "untrusted.c", "-o", "host", *LINK)
    assert run("./host", input=TRIANGLE).stdout == ""


def test_a_dash_is_a_file(graph):
    expected = cli("count", graph).stdout
    assert cli("count", graph, "-o", "-", "--untrusted").stdout == ""
    assert Path("-").read_text() == expected
    shutil.copy(graph, "-")
    assert cli("count", "-", "--untrusted", input=TRIANGLE).stdout == expected
    assert cli("count", "-", input=TRIANGLE).stdout != expected


def test_no_output_is_still_standard_output():
    words = ["generate", "rmat", "--scale", 4, "--edges", 9]
    expected = cli(*words).stdout
    assert cli(*words, "--untrusted").stdout == expected and not Path("-").exists()
    assert cli(*words, "--untrusted", "-o", "-").stdout == ""
    assert Path("-").read_text() == expected


@pytest.mark.parametrize(
    "words",
    [
        "count pipe",
        "count graph.txt -o pipe",
        "convert pipe out.dgg",
        "estimate graph.txt --nodes pipe",
        "estimate graph.txt --model pipe",
        "estimate graph.txt --errors pipe",
        "orca node 4 pipe out",
        "score pipe pipe",
        "score pipe.npy pipe.npy",
        "compress pipe -o out.dgc",
        "compress graph.txt -o out.dgc --dictionary pipe",
        "decompress pipe -o out.g6",
    ],
)
def test_a_pipe_is_refused_and_not_waited_for(graph, words):
    os.mkfifo("pipe")
    os.mkfifo("pipe.npy")
    assert "must not be a pipe" in refusal(*words.split(), "--untrusted")


def count_cycles(collection, *flags, **options):
    return cli("substructures", collection, "--patterns", "cycles:6", *flags, **options)


def test_no_file_beside_an_input_is_opened():
    edges = write_tu("set", molecules(3)) / "set_A.txt"
    assert "3 graphs" in count_cycles(edges).stderr
    alone = shutil.copy(edges, "alone.txt")
    assert count_cycles(edges, "--untrusted").stdout == count_cycles(alone).stdout
    assert count_cycles("set", "--untrusted").stdout == count_cycles("set").stdout


def test_nothing_in_a_folder_leads_out_of_it_or_blocks():
    labels = write_tu("set", molecules(3)) / "set_graph_labels.txt"
    labels.symlink_to(write("private.txt", "secret\n").absolute())
    assert "secret" in count_cycles("set", status=1).stderr
    message = count_cycles("set", "--untrusted", status=1).stderr
    assert "link" in message and "secret" not in message

    labels.unlink()
    Path("upload").mkdir()
    Path("upload/inner").symlink_to("../set")
    assert "3 graphs" in count_cycles("upload").stderr
    assert "no TU collection" in count_cycles("upload", "--untrusted", status=1).stderr

    os.mkfifo(labels)
    assert "must not be a pipe" in count_cycles("set", "--untrusted", status=1).stderr


def test_a_patterns_name_is_never_a_file(graph):
    expected = count_cycles(graph).stdout
    write("cycles:6", TRIANGLE)
    assert count_cycles(graph).stdout != expected
    assert count_cycles(graph, "--untrusted").stdout == expected

    # The refusal does not tell which files there are.
    words = ["substructures", graph, "--patterns", "stars:4,mine.txt", "--untrusted"]
    without_the_file = refusal(*words)
    write("mine.txt", TRIANGLE)
    assert refusal(*words) == without_the_file


@pytest.mark.parametrize("name", ["upload.csv", "upload.dgg"])
@pytest.mark.parametrize(
    "words",
    [
        "count {} --format csv",
        "count {} --format graphml",
        "convert {} out.dgg --format edges",
        "substructures {} --patterns cycles:4 --format csv",
        "substructures {} --patterns cycles:4 --format graph6",
        "substructures {} --patterns cycles:4 --format tu",
    ],
)
def test_a_named_format_binds(graph, name, words):
    cli("convert", graph, "made.dgg")
    os.rename("made.dgg", name)
    words = words.format(name).split()
    cli(*words)
    assert "this is a .dgg file, not what `--format` names" in refusal(*words, "--untrusted")


def test_an_extension_does_not_overrule_a_named_format(graph):
    shutil.copy(graph, "text.dgg")
    done = cli("count", "text.dgg", "--format", "edges", "--untrusted")
    assert done.stdout == cli("count", graph).stdout


def test_a_dgg_is_copied_within_the_budget():
    cli("generate", "rmat", "--scale", 20, "--edges", 1000, "-o", "large.dgg")
    words = ["convert", "large.dgg", "copy.dgg", "--untrusted"]
    assert "reading the graph needs" in refusal(*words, "--memory", "28MiB")
    cli(*words, "--memory", "48MiB")
    assert Path("copy.dgg").read_bytes() == Path("large.dgg").read_bytes()


def forged(text, genuine, false):
    """The .dgg of this text, with some bytes replaced and right checksums."""
    cli("convert", write("graph.txt", text), "graph.dgg", "--format", "edges")
    file = bytearray(Path("graph.dgg").read_bytes())
    place = file.rindex(genuine)
    file[place : place + len(genuine)] = false
    struct.pack_into("<I", file, 76, zlib.crc32(file[HEADER_BYTES:]))
    struct.pack_into("<I", file, 12, zlib.crc32(file[16:HEADER_BYTES]))
    return write("forged.dgg", bytes(file))


def pair(first, second):
    return struct.pack("<II", first, second)


def one_sided_edges():
    """The lists 8 21 and 0 29 have the same sums in the quick check of a mapped file."""
    others = [node for node in range(30) if node not in (8, 21)]
    edges = sorted([*zip(others[::2], others[1::2], strict=True), (8, 30), (21, 30)])
    return forged(edge_text(edges), pair(8, 21), pair(0, 29))


@pytest.mark.parametrize(
    ("forge", "cause"),
    [
        (one_sided_edges, "listed at one end only"),
        (lambda: forged("3 2\n2 1\n1 0\n", pair(3, 2), pair(3, 0)), "given edges"),
        (lambda: forged("3 2\n2 1\n1 0\n", pair(3, 2), pair(1, 2)), "given edges"),
        (lambda: forged("Ann Bob\nBob Cyd\n", b"Cyd", b"Ann"), "the same name"),
    ],
    ids=["one-sided edges", "a false edge", "a repeat in place of an edge", "one name twice"],
)
def test_a_dgg_that_was_made_to_deceive_is_refused(forge, cause):
    file = forge()
    cli("convert", file, "copy.dgg")
    assert cause in refusal("convert", file, "copy.dgg", "--untrusted")
