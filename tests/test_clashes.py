"""No output replaces an input, or another output."""

import gzip
import itertools
import os
import re
import shutil
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest
from commands import COMMANDS, WRITING, contents, named
from support import PROGRAM, TRAINER, cli, edge_text, run, write
from test_host import COMPILER, LINK, SOURCES

pytestmark = pytest.mark.usefixtures("inputs")
REPLACES = "would replace the input"


def assert_refused(words, cause=REPLACES, **streams):
    before = contents()
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
    done = subprocess.run(list(map(str, words)), timeout=60, **streams)
    assert done.returncode == 2 and cause in done.stderr.decode(), (words, done.stderr)
    assert contents() == before


def path_arguments(program):
    """Those of each command, from the script for zsh, which completes them as files."""
    found = defaultdict(set)
    command = []
    for line in run(program, "completions", "zsh").stdout.splitlines():
        if label := re.fullmatch(r"\s*\(([a-z]+)\)", line):
            command = label[1]
        elif line.endswith(":_files' \\") and (
            # The flags that it conflicts with come first, in brackets.
            name := re.match(r"'(?:\([^)]*\))?\*?:*(--[a-z-]+|[a-z_]+)", line)
        ):
            found[command].add(name[1])
    return found


@pytest.mark.parametrize("program", [PROGRAM, TRAINER], ids=lambda path: path.name)
def test_commands_py_lists_every_path_of_every_command(program):
    listed = defaultdict(set)
    for command in COMMANDS:
        if command.program == program:
            listed[command.name.split()[-1]] |= {*command.inputs, *command.outputs}
    assert path_arguments(program) == listed


def file_of(path):
    return "SET/SET_graph_labels.txt" if path == "SET" else path


def other_names(path, extension):
    """Of one file: through a folder, by a symbolic link and by a hard link."""
    yield f"SET/../{path}"
    for make_link in [os.symlink, os.link]:
        make_link(path, f"link{extension}")
        yield f"link{extension}"
        os.unlink(f"link{extension}")


@pytest.mark.parametrize("command", [each for each in WRITING if each.inputs], ids=str)
def test_no_output_replaces_an_input(command):
    for (flag, path), output in itertools.product(command.inputs.items(), command.outputs):
        if flag != "--init":
            for name in other_names(file_of(path), Path(command.outputs[output]).suffix):
                assert_refused(command.words({output: name}))


@pytest.mark.parametrize("command", [each for each in WRITING if len(each.outputs) > 1], ids=str)
def test_no_two_outputs_are_one_file(command):
    write("older", "older")
    os.symlink(".", "here")
    for first, second in itertools.combinations(command.outputs, 2):
        assert_refused(command.words({first: "new", second: "here/new"}), "two outputs")
        for name in other_names("older", ""):
            assert_refused(command.words({first: "older", second: name}), "two outputs")


@pytest.mark.parametrize("command", [each for each in WRITING if each.keeps_checkpoint], ids=str)
def test_a_checkpoint_is_an_output_too(command):
    checkpoint = command.outputs["--output"] + ".checkpoint"
    for path in command.inputs.values():
        os.link(file_of(path), checkpoint)
        assert_refused(command.words())
        os.unlink(checkpoint)
    for output in set(command.outputs) - {"--output"}:
        assert_refused(command.words({output: checkpoint}), "two outputs")


@pytest.mark.parametrize("command", [each for each in COMMANDS if each.inputs], ids=str)
def test_standard_output_is_not_appended_to_an_input(command):
    if command.prints:
        words = command.words()
    elif command.name in ["convert", "lgf", "pnc"]:
        words = command.words({next(iter(command.outputs)): "/dev/stdout"})
    else:
        words = command.words({next(iter(command.outputs)): "-"})
    with open(file_of(next(iter(command.inputs.values()))), "ab") as file:
        assert_refused(words, stdout=file)


def test_redirected_streams_count_as_their_files():
    with open("graph.txt") as file:
        assert_refused([PROGRAM, "count", "-", "-o", "graph.txt"], stdin=file)
    with open("graph.txt", "a") as file:
        assert_refused([PROGRAM, "count", "graph.txt"], stdout=file)
        assert_refused([PROGRAM, "estimate", "graph.txt", "--explain", "-o", "new"], stdout=file)
    with open("other.txt", "a") as file:
        assert_refused([PROGRAM, "orca", "node", 4, "other.txt", "std"], stdout=file)
    with open("out.tsv", "w") as file:
        assert_refused(
            [PROGRAM, "estimate", "graph.txt", "--errors", "out.tsv"], "two outputs", stdout=file
        )
    for screen in ["-", "/dev/stdout"]:
        assert_refused([PROGRAM, "estimate", "graph.txt", "--errors", screen], "two outputs")


def test_an_untrusted_dash_is_a_file():
    shutil.copy("graph.txt", "-")
    assert_refused([PROGRAM, "count", "-", "-o", "-", "--untrusted"])


def test_a_pipe_that_is_both_is_refused_and_not_waited_for():
    os.mkfifo("pipe")
    assert_refused([PROGRAM, "count", "pipe", "-o", "pipe"])


@pytest.mark.parametrize("given", ["SET", "SET/SET_A.txt", "."])
def test_every_file_of_a_tu_collection_is_an_input(given):
    labels = Path("SET/SET_node_labels.txt")
    write(f"{labels}.gz", gzip.compress(labels.read_bytes()))
    labels.unlink()
    write("SET/indexes_train_val_test.csv", "train,test\n0,1\n")
    os.mkdir("SET/10fold_idx")
    write("SET/10fold_idx/train_idx-1.txt", "0\n")
    write("SET/10fold_idx/test_idx-1.txt", "1\n")
    words = [PROGRAM, "substructures", given, "--patterns", "cycles:3", "-o"]
    for path in Path("SET").rglob("*.*"):
        assert_refused([*words, path])
    for _ in range(2):
        run(*words, "SET/counts.txt")


def test_a_file_within_a_list_of_patterns_is_an_input():
    for command in [named("substructures"), named("gsn")]:
        changes = {"--patterns": "cycles:4, patterns.g6", "--output": "patterns.g6"}
        assert_refused(command.words(changes))


def test_a_folder_that_is_written_does_not_hold_the_input():
    os.mkdir("OUT")
    shutil.copy("set.dgc", "OUT/OUT_A.txt")
    assert_refused([PROGRAM, "decompress", "OUT/OUT_A.txt", "-o", "OUT"])


def test_a_model_is_fine_tuned_in_place():
    before = Path("trees.onnx").read_bytes()
    run(*named("lgf").words({"--output": "trees.onnx"}))
    assert Path("trees.onnx").read_bytes() != before
    cli("estimate", "graph.txt", "--model", "trees.onnx")


def test_a_dgg_is_converted_in_place_without_loss():
    cli("convert", write("named.txt", "b a\nc c\na c\nb a\n"), "graph.dgg")
    before = contents()
    cli("convert", "graph.dgg", "graph.dgg")
    assert contents() == before


def test_what_loses_nothing_is_allowed():
    table = cli("count", "graph.txt").stdout
    run("sh", "-c", f"{PROGRAM} count graph.txt -o out.tsv > out.tsv")
    assert Path("out.tsv").read_text() == table
    run("sh", "-c", f"{PROGRAM} compress SET -o /dev/null --picture /dev/null > /dev/null")
    run("sh", "-c", f"{PROGRAM} count - < /dev/null > /dev/null")
    for screen in ["-", "/dev/stdout"]:
        both = cli("substructures", "SET", "--patterns", "cycles:3", "--legend", screen).stdout
        assert both.startswith("graph\tnode") and "\ncolumn\torbit\n" in both


@pytest.mark.parametrize(("path", "redirection"), [("/dev/stdout", ">>"), ("/dev/stderr", "2>>")])
def test_a_log_behind_a_standard_stream_is_appended_to(path, redirection):
    write("log", "older\n")
    run("sh", "-c", f"{PROGRAM} count graph.txt -q -o {path} {redirection} log")
    assert Path("log").read_text() == "older\n" + cli("count", "graph.txt").stdout


def test_a_long_estimate_leaves_a_file_that_has_its_checkpoints_name():
    # Enough draws for a checkpoint. Lone edges make them quick.
    write("long.txt", edge_text((node, node + 1) for node in range(0, 70_000, 2)))
    notes = write("out.npy.checkpoint", "my own notes")
    flags = ["--method", "sample", "--samples", 400, "--exact-up-to", 2, "-o", "out.npy"]
    assert "no checkpoint is kept" in cli("estimate", "long.txt", *flags).stderr
    assert notes.read_text() == "my own notes"


def test_the_library_refuses_too(tmp_path_factory):
    program = tmp_path_factory.mktemp("program") / "own_files"
    run(*COMPILER, SOURCES / "own_files.c", "-o", program, *LINK)
    cli("convert", "graph.txt", "graph.dgg")
    before = contents()
    run(program)
    assert contents() == before
