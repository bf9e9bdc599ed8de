"""What all commands share: output files, standard streams, exit statuses and threads."""

import csv
import gzip
import os
import signal
import subprocess
from pathlib import Path

import numpy as np
import pytest
from processes import started
from support import DATA, PROGRAM, cli, edge_text, grown_edges, names, numbers, refusal, rows, write

TABLES = ["estimate", "count", "tuples"]


@pytest.mark.parametrize(
    ("words", "dtype"),
    [
        (["estimate"], np.float32),
        (["estimate", "--counts", "--method", "sample"], np.float64),
        (["count"], np.uint64),
        (["tuples"], np.float32),
    ],
)
def test_the_ending_chooses_the_form(graph, words, dtype):
    text = cli(*words, graph).stdout
    for ending in ["tsv", "csv", "npy"]:
        assert cli(*words, graph, "-o", write(f"out.{ending}", "older")).stdout == ""
    assert Path("out.tsv").read_text() == text
    assert Path("out.csv").read_text() == text.replace("\t", ",")
    matrix = np.load("out.npy")
    assert matrix.dtype == dtype and np.array_equal(matrix, numbers(text).astype(dtype))


def test_csv_guards_names_that_would_run_as_formulas():
    given = ["=1+1", "+x", "-x", "@x", "-5", "a,b", "a;=b", "=a,b", "plain"]
    path = write("star.txt", edge_text([(name, "hub") for name in given], "\t"))
    cli("count", path, "-o", "out.csv")
    found = [row[0] for row in csv.reader(Path("out.csv").read_text().splitlines())]
    assert found[1:] == ["'=1+1", "hub", "'+x", "'-x", "'@x", "-5", "a,b", "a;=b", "'=a,b", "plain"]
    assert set(names(cli("count", path).stdout)) == {*given, "hub"}


@pytest.mark.parametrize("command", [*TABLES, "info"])
def test_standard_input_gzip_and_quiet(graph, command):
    done = cli(command, graph)
    assert done.stderr.startswith("60 nodes") and done.stderr.count("\n") == 1
    packed = write("graph.gz", gzip.compress(graph.read_bytes()))
    assert cli(command, packed).stdout == done.stdout
    for path in [graph, packed]:
        with path.open("rb") as file:
            piped = cli(command, "-", "--quiet", stdin=file)
        assert (piped.stdout, piped.stderr) == (done.stdout, "")


@pytest.mark.parametrize("command", TABLES)
@pytest.mark.parametrize(("content", "nodes"), [("", 0), ("3 0\n", 3)], ids=["empty", "edgeless"])
def test_graphs_without_edges(command, content, nodes):
    text = cli(command, write("bare.txt", content)).stdout
    assert rows(text)[1:] == [[str(node)] + ["0"] * 29 for node in range(nodes)]
    cli(command, "bare.txt", "-o", "out.npy")
    assert np.load("out.npy").shape == (nodes, 29)


@pytest.mark.parametrize(
    "words",
    [
        "",
        "unknown",
        "count",
        "count graph.txt --order 7",
        "count graph.txt --threads 0",
        "count graph.txt --memory much",
        "count graph.txt --format unknown",
        "estimate graph.txt --samples 0",
        "estimate graph.txt --exact-up-to 5",
        "estimate graph.txt --device gpu",
        "estimate graph.txt --method sample --model any.onnx",
        "estimate graph.txt --method model --errors errors.tsv",
        "estimate graph.txt -o same.tsv --errors ./same.tsv",
        "orca node 3 graph.txt std",
    ],
)
def test_bad_usage_exits_with_2(graph, words):
    assert "--help" in refusal(*words.split(), status=2)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("count missing.txt", "missing.txt"),
        ("tuples bad.txt", "bad.txt:2:"),
        ("count graph.txt --memory 1KiB", "memory budget"),
        ("estimate graph.txt --model bad.txt", "bad.txt is not a usable model"),
        ("estimate graph.txt --errors errors.tsv --nodes bad.txt", "bad.txt:1:"),
        ("estimate graph.txt --errors missing/errors.tsv", "missing/errors.tsv"),
        ("estimate graph.txt --errors /dev/full", "No space left"),
    ],
)
def test_a_failure_exits_with_1_and_changes_no_file(graph, words, cause):
    write("bad.txt", "0 1\n2\n")
    older, before = write("older.tsv", "older"), set(os.listdir())
    for output in [older, "new.tsv"]:
        assert cause in refusal(*words.split(), "-o", output)
    assert older.read_text() == "older" and set(os.listdir()) == before


def test_a_refused_exact_count_points_to_estimate():
    path = write("large.txt", edge_text(grown_edges(20_000)))
    assert "estimate" in refusal("count", path, "--memory", "28MiB")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_no_file(graph, number, in_the_background):
    os.mkfifo("pipe")
    words = [PROGRAM, "tuples", "pipe", "--samples", str(2**24), "-o", "out.tsv"]
    with started(*words, stderr=subprocess.PIPE) as process:
        # This returns once the program is reading, and so has opened its output.
        write("pipe", graph.read_text())
        process.send_signal(number)
        process.communicate(timeout=600)
    assert process.returncode == -number and set(os.listdir()) == {"graph.txt", "pipe"}


def test_a_reader_that_leaves_early_is_no_failure():
    words = [PROGRAM, "count", write("large.txt", edge_text(grown_edges(5000)))]
    with subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.readline().startswith(b"node")
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_success_means_that_the_errors_were_written():
    path = write("large.txt", edge_text(grown_edges(5000)))
    words = [PROGRAM, "estimate", path, "--errors", "errors.tsv", "--quiet"]
    with subprocess.Popen(words, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
    assert (process.returncode == 0) == Path("errors.tsv").exists()


@pytest.mark.parametrize(
    "words",
    [
        ["count", "--of", "orbits"],
        ["count", "--of", "edge-orbits"],
        ["tuples", "--samples", 8],
        ["estimate", "--method", "sample", "--samples", 8, "--counts"],
        ["estimate", "--method", "model", "--samples", 8, "--exact-up-to", 2],
        ["estimate", "--method", "model", "--samples", 8, "--exact-up-to", 4],
        ["estimate", "--model", DATA / "tuples.onnx", "--samples", 8],
    ],
)
def test_the_bytes_do_not_depend_on_the_threads(words):
    path = write("large.txt", edge_text(grown_edges(10_000)))
    for threads in [1, 2]:
        cli(*words, path, "--threads", threads, "-o", f"{threads}.tsv")
    is_same = Path("1.tsv").read_bytes() == Path("2.tsv").read_bytes()
    assert is_same
