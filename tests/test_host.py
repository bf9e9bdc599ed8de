"""A host of the C library lives on, gets the right status, and leaks nothing."""

import bz2
import functools
import lzma
import os
import re
import shutil
from pathlib import Path

import numpy as np
import onnx
import pytest
import zstandard
from support import (
    DATA,
    RELEASE,
    ROOT,
    RUNTIME,
    TRAINER,
    edge_text,
    grown_edges,
    molecules,
    numbers,
    rows,
    run,
    write,
    write_tu,
)

SOURCES = ROOT / "tests" / "c"
STRICT = ["-std=c99", "-O1", "-g", "-Wall", "-Wextra", "-Wpedantic", "-Werror"]
LINK = [f"-L{RELEASE}", "-ldeepgraphlet", f"-Wl,-rpath,{RELEASE}"]

# The calls of calls.h.
BUILDING = ["from_edges", "from_ids", "from_csr", "read", "map"]
DECODING = ["graphml", "bzip2", "xz", "zstd"]
WRITING = ["write", "convert", "generate", "generate_text"]
COUNTING = ["edges", "orbits", "edge_orbits", "batch"]
ESTIMATING = ["tuples", "exact", "sample", "audit", "stream", "model", "tuples_model", "stages"]
ANALYSING = ["similar", "similar_sample", "gcd", "gdda"]
COLLECTING = ["collect", "read_tu", "read_graph6", "write_tu", "write_graph6"]
MATCHING = ["patterns", "own_patterns", "substructures", "graph_substructures", "predict"]
COMPRESSING = ["compress", "decompress", "learned"]
CALLS = BUILDING + DECODING + WRITING + COUNTING + ESTIMATING + ANALYSING
CALLS += COLLECTING + MATCHING + COMPRESSING
# An audit draws heavily whatever the graph's size.
QUICK_CALLS = [call for call in CALLS if call != "audit"]
# These hold next to nothing of their own, so no budget is too small for them.
UNBUDGETED = {"edges", "map", "write", "write_tu", "write_graph6"}
BUDGETED_CALLS = [call for call in QUICK_CALLS if call not in UNBUDGETED]
# Enough for every call to start its threads.
MANY_NODES = 10000


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    folder = tmp_path_factory.mktemp("programs")

    @functools.cache
    def compile_once(name, flags=tuple(LINK)):
        source, program = SOURCES / f"{name}.c", folder / name
        compiler = [os.environ.get("CC", "cc"), *STRICT, f"-I{ROOT / 'include'}"]
        run(*compiler, source, "-o", program, *flags, "-pthread", "-ldl")
        return program

    return compile_once


@pytest.fixture(scope="session")
def packed():
    text = edge_text(grown_edges(1000)).encode()
    return {"bz2": bz2.compress(text), "xz": lzma.compress(text), "zst": zstandard.compress(text)}


@pytest.fixture(autouse=True)
def stored_files(in_a_folder_of_its_own, packed):
    for model in ["tuples", "gsn", "partitioner"]:
        shutil.copy(DATA / f"{model}.onnx", ".")
    for ending, content in packed.items():
        write(f"packed.{ending}", content)


@pytest.fixture
def valgrind():
    if not shutil.which("valgrind"):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("valgrind is missing")
    return [
        "valgrind",
        "--quiet",
        "--error-exitcode=99",
        "--leak-check=full",
        "--show-leak-kinds=definite,indirect",
        "--errors-for-leak-kinds=definite,indirect",
        "--fair-sched=yes",
        f"--suppressions={SOURCES / 'valgrind.supp'}",
    ]


@pytest.fixture(params=["natively", "under_valgrind"])
def launcher(request):
    return request.getfixturevalue("valgrind") if request.param == "under_valgrind" else []


def test_every_function_gets_bad_arguments():
    header = re.sub(r"/\*.*?\*/", "", (ROOT / "include/deepgraphlet.h").read_text(), flags=re.S)
    declared = set(re.findall(r"\b(dg_\w+)\(", header))
    called = set(re.findall(r"\bdg_\w+", (SOURCES / "arguments.c").read_text()))
    assert "dg_graph_estimate" in declared
    assert declared - called == set()


@pytest.mark.parametrize("program", ["arguments", "files", "batch", "round_trip", "analysis"])
def test_small_programs(build, launcher, program):
    done = run(*launcher, build(program))
    assert done.stdout + done.stderr == ""


@pytest.mark.parametrize("plan", ["auto", "exact", "sample", "model", "lean_model", "tuples_model"])
def test_streams_and_stages_give_the_bytes_of_one_call(build, plan):
    run(build("ranges"), 700, plan)


def test_a_stream_of_several_steps(build):
    run(build("long_stream"))


def test_states_that_were_never_written_are_refused(build):
    run(build("unwritten_states"))


def test_arbitrary_states_do_no_harm(build):
    assert run(build("arbitrary_states")).stderr == ""


@pytest.mark.parametrize(
    ("task", "classes"), [("classification", ["-1", "4", "7"]), ("regression", [])]
)
def test_predictions_from_arrays_match_the_trainer(build, task, classes):
    graphs = molecules(100)
    edges = [edge for graph in graphs for edge in graph.edges]
    node_labels = [node % 3 for graph in graphs for node in graph]
    edge_labels = [(source + target) % 2 for source, target in edges]
    folder = write_tu(
        "SET",
        graphs,
        node_labels=node_labels,
        edge_labels=np.repeat(edge_labels, 2),
        graph_labels=[[-1, 4, 7][len(graph) % 3] for graph in graphs],
        graph_attributes=[(len(graph), graph.size() / 10) for graph in graphs],
    )
    flags = ["--task", task, "--patterns", "cycles:6", "--of", "edges", "--form", "general"]
    brief = ["--width", 16, "--layers", 2, "--epochs", 3, "--epoch-steps", 10]
    run(TRAINER, "gsn", folder, "-o", "m.onnx", "--predictions", "own.tsv", *flags, *brief)
    own = numbers(Path("own.tsv").read_text(), keys=2 if classes else 1)

    sizes = [[len(graph) for graph in graphs], [graph.size() for graph in graphs]]
    arrays = [*sizes, *zip(*edges, strict=True), node_labels, edge_labels]
    given = "".join(f"{len(array)} {' '.join(map(str, array))}\n" for array in arrays)
    table = run(build("predict"), "m.onnx", input=given).stdout
    assert rows(table)[0] == ["graph", *classes]
    np.testing.assert_allclose(numbers(table), own, atol=1e-4, rtol=0)
    assert own.std(axis=0).min() > 1e-3


def with_metadata(path, key, value):
    model = onnx.load("tuples.onnx")
    metadata = {entry.key: entry.value for entry in model.metadata_props}
    onnx.helper.set_model_props(model, metadata | {f"deepgraphlet.{key}": value})
    onnx.save(model, path)
    return path


def test_bad_models_are_refused(build, launcher):
    foreign = onnx.load("tuples.onnx")
    whole = foreign.SerializeToString()
    del foreign.metadata_props[:]
    bad = {
        write("empty.onnx", ""): "not a usable model",
        write("text.onnx", "0 1\n1 2\n"): "not a usable model",
        write("cut.onnx", whole[: len(whole) // 2]): "not a usable model",
        write("foreign.onnx", foreign.SerializeToString()): "not one of ours",
        with_metadata("newer.onnx", "format", "999"): "format is 999",
        with_metadata("recipe.onnx", "recipe", "unheard-of"): "unheard-of",
        with_metadata("stages.onnx", "stages", "absent"): "absent",
    }
    done = run(*launcher, build("models"), "tuples.onnx", *sum(bad.items(), ()))
    assert done.stdout + done.stderr == ""


def test_a_bad_runtime_is_refused_and_a_retry_works(build):
    bad = {
        "missing.so": "No such file",
        write("text.so", "no library\n" * 20): "ELF",
        RELEASE / "libdeepgraphlet.so": "other library",
        build("old_runtime", ("-shared", "-fPIC")): "version 1.10.0",
    }
    done = run(build("runtime"), RUNTIME, *sum(bad.items(), ()))
    assert done.stdout + done.stderr == ""


@pytest.mark.parametrize("is_a_copy", [False, True])
def test_a_host_with_its_own_runtime(build, is_a_copy):
    runtime = shutil.copy(RUNTIME, "./libonnxruntime.so.1") if is_a_copy else RUNTIME
    assert run(build("own_runtime"), runtime).stderr == ""


def test_counts_past_64_bits(build):
    run(build("overflow"))


@pytest.mark.parametrize("call", BUDGETED_CALLS)
def test_a_memory_budget_that_is_too_small(build, call):
    run(build("budget"), 2000, call)


@pytest.mark.parametrize("call", [call for call in QUICK_CALLS if call not in {"batch", "write"}])
def test_an_address_space_that_is_too_small(build, call):
    run(build("address_space"), 2 * MANY_NODES, call)


def test_parallel_calls_after_fork(build):
    run(build("fork"), MANY_NODES, *QUICK_CALLS)


def test_cancelling_in_every_phase(build):
    phases = set(run(build("cancel"), 1000, *CALLS).stdout.splitlines())
    assert phases >= {
        "reading",
        "building the graph",
        "counting",
        "writing",
        "building tables",
        "sampling",
        "running the model",
        "estimating",
        "auditing",
        "describing the queries",
        "comparing",
        "partitioning",
        "encoding",
        "decoding",
    }


def test_cancelling_workers_that_are_under_way(build):
    run(build("cancel_midway"))


@pytest.mark.parametrize(
    ("program", "nodes", "calls"),
    [
        ("cancel", 40, QUICK_CALLS),
        ("budget", 40, ["from_edges", "read", "orbits", "edge_orbits", "sample"]),
        ("budget", 40, ["convert", "generate", "generate_text", "stream", "stages"]),
        ("budget", 40, DECODING + ANALYSING),
        ("budget", 40, ["collect", "read_tu", "substructures", "predict", *COMPRESSING]),
        ("threads", 600, ["orbits", "sample", "stream"]),
    ],
)
def test_nothing_leaks(build, valgrind, program, nodes, calls):
    run(*valgrind, build(program), nodes, *calls)


def test_unloading_and_reloading(build):
    run(build("reload", ()), RELEASE / "libdeepgraphlet.so")


def test_eight_threads_share_a_graph_and_a_model(build):
    run(build("threads"), 2000, *QUICK_CALLS)


def test_a_set_of_one_processor(build):
    assert run(build("one_core"), MANY_NODES, *QUICK_CALLS).stderr == ""


@pytest.mark.parametrize("source", sorted(ROOT.glob("examples-c/*.c")), ids=lambda path: path.stem)
def test_the_examples_run(source):
    assert run(ROOT / "target/examples" / source.stem).stdout


def test_the_collection_example_finds_its_cycles_again():
    lines = run(ROOT / "target/examples/collection").stdout.splitlines()
    assert lines[:3] == ["cycle3_o0: 2", "cycle4_o0: 1", "cycle5_o0: 0"]
    assert lines[4:] == lines[:3]


def test_the_main_example_reads_a_graph_or_says_why_not(graph):
    example = ROOT / "target/examples/estimate"
    assert "60 nodes" in run(example, graph).stdout
    assert "missing.txt" in run(example, "missing.txt", status=1).stderr
