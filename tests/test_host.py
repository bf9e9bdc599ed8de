"""A host of the C library lives on, gets the right status, and leaks nothing."""

import bz2
import functools
import gzip
import lzma
import os
import re
import resource
import shutil
from pathlib import Path

import numpy as np
import onnx
import pytest
import zstandard
from processes import started
from support import (
    DATA,
    RELEASE,
    ROOT,
    RUNTIME,
    TRAINER,
    cli,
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
WARNINGS = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]
INCLUDE = f"-I{ROOT / 'include'}"
COMPILER = [os.environ.get("CC", "cc"), "-std=c99", "-O1", "-g", *WARNINGS, INCLUDE]
LINK = [f"-L{RELEASE}", "-ldeepgraphlet", f"-Wl,-rpath,{RELEASE}"]

# The calls of calls.h.
BUILDING = ["from_edges", "from_ids", "from_csr", "read", "from_bytes", "map"]
DECODING = ["graphml", "bzip2", "xz", "zstd"]
WRITING = ["write", "convert", "generate", "generate_text"]
COUNTING = ["edges", "orbits", "edge_orbits", "counter", "count_stream", "batch", "batch_wide"]
COUNTING += ["chosen_pairs", "queries"]
ESTIMATING = ["tuples", "exact", "sample", "audit", "stream", "model", "tuples_model", "stages"]
ANALYSING = ["similar", "similar_sample", "gcd", "gdda", "html_report"]
COLLECTING = ["collect", "read_tu", "read_graph6", "write_tu", "write_graph6"]
MATCHING = ["patterns", "own_patterns", "substructures", "graph_substructures"]
MATCHING += ["substructures_wide", "predict"]
INTO_FILES = ["count_file", "estimate_file", "substructures_file"]
COMPRESSING = ["compress", "decompress", "learned"]
ESTIMATING_ORBITS = ["orbit_stream", "gcd_sample"]
CALLS = BUILDING + DECODING + WRITING + COUNTING + ESTIMATING + ANALYSING
CALLS += COLLECTING + MATCHING + COMPRESSING + INTO_FILES + ESTIMATING_ORBITS + ["order_six"]
# An audit draws heavily whatever the graph's size, and orbits take seconds on the larger graphs.
QUICK_CALLS = [call for call in CALLS if call not in ["audit", "order_six", *ESTIMATING_ORBITS]]
# These hold next to nothing of their own, so no budget is too small for them.
UNBUDGETED = {"edges", "map", "write", "write_tu", "write_graph6"}
BUDGETED_CALLS = [call for call in QUICK_CALLS if call not in UNBUDGETED]
# Enough for every call to start its threads.
MANY_NODES = 10000
# A batch holds one small graph at a time, and `write` only a small buffer.
NEEDS_NO_ROOM = {"batch", "batch_wide", "write"}


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    @functools.cache
    def compile_once(name, flags=tuple(LINK)):
        program = tmp_path_factory.mktemp("program") / name
        run(*COMPILER, SOURCES / f"{name}.c", "-o", program, *flags, "-pthread", "-ldl")
        return program

    return compile_once


@pytest.fixture(scope="session")
def packed():
    text = edge_text(grown_edges(1000)).encode()
    packers = {"gz": gzip, "bz2": bz2, "xz": lzma, "zst": zstandard}
    return {extension: packer.compress(text) for extension, packer in packers.items()}


@pytest.fixture(autouse=True)
def stored_files(in_a_folder_of_its_own, packed):
    for model in ["tuples", "trees", "gsn", "partitioner"]:
        shutil.copy(DATA / f"{model}.onnx", ".")
    for extension, content in packed.items():
        write(f"packed.{extension}", content)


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


@pytest.mark.parametrize(
    "program",
    ["arguments", "errors", "notices", "files", "bytes", "batch", "round_trip", "analysis"]
    + ["arrays", "directed", "motifs"],
)
def test_small_programs(build, launcher, program):
    done = run(*launcher, build(program))
    assert done.stdout + done.stderr == ""


@pytest.mark.parametrize("plan", ["auto", "exact", "sample", "model", "lean_model", "tuples_model"])
def test_streams_and_stages_give_the_bytes_of_one_call(build, plan):
    run(build("ranges"), 700, plan)


def test_estimated_orbits_and_their_errors(build):
    run(build("orbits"))


def test_estimated_orbits_and_their_errors_in_cpp():
    # It compiles several times faster without optimisation.
    compiler = [os.environ.get("CXX", "c++"), "-std=c++17", "-O0", *WARNINGS, INCLUDE]
    run(*compiler, SOURCES / "orbits.cpp", "-o", "orbits", *LINK)
    run("./orbits", ROOT / "examples" / "karate.txt")


def test_a_stream_of_several_steps(build):
    run(build("long_stream"))


def test_questions_give_the_rows_of_the_whole_tables(build):
    run(build("queries"))


def test_counters_and_streams_give_the_counts_of_one_call(build):
    run(build("counter"))


@pytest.mark.parametrize("method", ["auto", "exact", "sample", "model"])
def test_an_explanation_foretells_the_run(build, graph, method):
    explained = run(build("explain"), graph, method).stdout.splitlines()
    expected = cli("estimate", graph, "--method", method, "--explain").stdout.splitlines()
    assert [line.split(":")[0] for line in explained] == ["plan", "reason", "memory", "cost"]
    # The command line needs less memory, as it does not keep the order of the edges.
    assert explained[:2] == expected[:2]


LESMIS = ROOT / "examples" / "lesmis.txt"
RINGS = ROOT / "examples" / "rings"
SAMPLED = ["--method", "sample", "--seed", 7, "--samples", 16]
# For each job of write_result.c, the command that does the same.
COMMANDS = {
    "estimate": ["estimate", LESMIS, *SAMPLED],
    "estimate_counts": ["estimate", LESMIS, *SAMPLED, "--counts"],
    "estimate_orbits": ["estimate", LESMIS, *SAMPLED, "--of", "orbits"],
    "model": ["estimate", LESMIS, "--exact-up-to", 3],
    "tuples": ["tuples", LESMIS, "--seed", 7],
    "similar": ["similar", LESMIS, "Valjean", "Cosette", "--top", 3],
    "graphlets": ["count", LESMIS],
    "orbits": ["count", LESMIS, "--of", "orbits"],
    "edge_orbits": ["count", LESMIS, "--of", "edge-orbits"],
    "totals": ["count", LESMIS, "--of", "totals"],
    "graph_nodes": ["substructures", LESMIS, "--patterns", "cycles:5"],
    "graph_edges": ["substructures", LESMIS, "--patterns", "cycles:5", "--of", "edges"],
    "collection_nodes": ["substructures", RINGS, "--patterns", "cycles:5"],
    "collection_edges": ["substructures", RINGS, "--patterns", "cycles:5", "--of", "edges"],
    "predict": ["predict", "SET", "--model", "gsn.onnx"],
}


def assert_same_bytes(path, other):
    assert Path(path).read_bytes() == Path(other).read_bytes()


def write_labelled_set(node_label):
    graphs = molecules(10)
    node_labels = [node_label] * sum(len(graph) for graph in graphs)
    edge_labels = [0] * sum(2 * graph.size() for graph in graphs)
    return write_tu("SET", graphs, node_labels=node_labels, edge_labels=edge_labels)


def notice_kinds(done):
    """The names of the kinds that write_result.c has printed."""
    header = (ROOT / "include/deepgraphlet.h").read_text()
    names = {number: name for name, number in re.findall(r"#define DG_NOTICE_(\w+) (\d+)", header)}
    return [names[line.split()[0]] for line in done.stdout.splitlines()]


@pytest.mark.parametrize("extension", ["tsv", "csv", "npy"])
@pytest.mark.parametrize("job", COMMANDS)
def test_a_table_has_the_bytes_of_the_command_line(build, job, extension):
    if job == "predict":
        write_labelled_set(node_label=1)
    command = COMMANDS[job]
    cli(*command, "-o", f"expected.{extension}")
    done = run(build("write_result"), job, command[1], f"out.{extension}")
    assert_same_bytes(f"out.{extension}", f"expected.{extension}")
    assert "UNUSED_OPTION" not in notice_kinds(done)


@pytest.mark.parametrize("job", ["estimate", "estimate_counts", "estimate_orbits"])
def test_standard_errors_have_the_bytes_of_the_command_line(build, launcher, job):
    cli(*COMMANDS[job], "-o", "expected.tsv", "--errors", "expected.npy")
    run(*launcher, build("write_result"), job, LESMIS, "out.tsv", "errors.npy")
    assert_same_bytes("out.tsv", "expected.tsv")
    assert_same_bytes("errors.npy", "expected.npy")


def test_the_page_has_the_bytes_of_the_command_line(build):
    # The page also gives the warning on `NA`, and the note on the weights.
    graph = write("odd.txt", "NA Valjean 0.5\n" + LESMIS.read_text().replace("\n", " 0.5\n"))
    cli("report", graph, "-o", "expected.html")
    run(build("write_result"), "report", graph, "out.html")
    assert_same_bytes("out.html", "expected.html")
    assert "missing value" in Path("out.html").read_text()


def test_the_picture_has_the_bytes_of_the_command_line(build):
    cli("compress", RINGS, "-o", "rings.dgc", "--picture", "expected.svg")
    run(build("write_result"), "picture", RINGS, "out.svg")
    assert_same_bytes("out.svg", "expected.svg")


@pytest.fixture
def long_graph():
    """Enough nodes for a checkpoint and for two steps. Most are in lone edges, which is quick."""
    nodes = 70_000
    core = grown_edges(100)
    last_core = [(nodes - 1 - source, nodes - 1 - target) for source, target in core]
    lone_edges = [(node, node + 1) for node in range(100, nodes - 100, 2)]
    return write("long.txt", edge_text(core + lone_edges + last_core))


def test_a_killed_estimate_resumes_to_the_same_bytes(build, long_graph):
    call = [build("write_result"), "long_estimate", long_graph]
    assert notice_kinds(run(*call, "whole.npy", "whole-errors.npy")) == []
    # Once its first step is kept, the run blocks on a pipe that is no longer read.
    os.mkfifo("pipe.npy")
    with started(*call, "out.npy", "pipe.npy") as killed, open("pipe.npy", "rb") as pipe:
        assert len(pipe.read(10_000)) == 10_000
        killed.kill()
    assert Path("out.npy.checkpoint").exists()
    assert not Path("out.npy").exists()

    assert notice_kinds(run(*call, "out.npy", "errors.npy")) == ["RESUMED"]
    assert_same_bytes("out.npy", "whole.npy")
    assert_same_bytes("errors.npy", "whole-errors.npy")
    assert not Path("out.npy.checkpoint").exists()


def test_no_room_for_a_checkpoint_is_a_note(build, long_graph):
    def limit_files():
        # The table takes 8 MB, and its checkpoint as much again.
        resource.setrlimit(resource.RLIMIT_FSIZE, (12_000_000, 12_000_000))

    done = run(
        build("write_result"), "long_estimate", long_graph, "out.npy", preexec_fn=limit_files
    )
    assert notice_kinds(done) == ["NO_CHECKPOINT"]
    assert np.load("out.npy").shape == (70_000, 29)


def test_an_unseen_label_is_a_note(build):
    done = run(build("write_result"), "predict", write_labelled_set(node_label=99), "out.tsv")
    assert set(notice_kinds(done)) == {"UNSEEN"}
    assert "labels not seen in training" in done.stdout


def test_no_runtime_is_a_note(build, monkeypatch):
    cli("estimate", LESMIS, "--method", "sample", "--exact-up-to", 3, "-o", "expected.tsv")
    program = build("write_result", (f"-L{RELEASE}", "-ldeepgraphlet"))
    shutil.copy(RELEASE / "libdeepgraphlet.so.1", ".")
    monkeypatch.setenv("LD_LIBRARY_PATH", os.getcwd())
    assert notice_kinds(run(program, "model", LESMIS, "out.tsv")) == ["NO_MODEL"]
    assert_same_bytes("out.tsv", "expected.tsv")


def test_buffers_that_overlap_are_refused(build):
    run(build("overlaps"))


def test_no_uninitialised_buffer_is_read(build, valgrind):
    run(*valgrind, build("fresh_buffers"))


def test_states_that_were_never_written_are_refused(build):
    run(build("unwritten_states"))


# For each format of states.h, a model that has it.
STATE_FORMATS = {"built_in": ROOT / "models" / "default.onnx", "trees": DATA / "trees.onnx"}


@pytest.mark.parametrize("state_format", STATE_FORMATS)
def test_states_of_another_graph_seed_plan_or_model_are_refused(build, state_format):
    model = onnx.load(STATE_FORMATS[state_format])
    model.doc_string = "Another one."
    metadata = {entry.key: entry.value for entry in model.metadata_props}
    metadata.pop("deepgraphlet.checksum", None)
    onnx.helper.set_model_props(model, metadata)
    onnx.save(model, "other.onnx")
    run(build("foreign_states"), state_format)


@pytest.mark.parametrize("state_format", STATE_FORMATS)
def test_arbitrary_states_do_no_harm(build, state_format):
    assert run(build("arbitrary_states"), state_format).stderr == ""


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


@pytest.mark.parametrize("call", BUDGETED_CALLS + ESTIMATING_ORBITS)
def test_a_memory_budget_that_is_too_small(build, call):
    run(build("budget"), 2000, call)


@pytest.mark.parametrize("call", [call for call in QUICK_CALLS if call not in NEEDS_NO_ROOM])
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
        ("budget", 40, ["from_bytes", "counter", "count_stream", *INTO_FILES]),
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


def manual_examples():
    """Each program of the manual's page on C, with the output that the page shows after it."""
    page = (ROOT / "docs" / "c-api.md").read_text()
    examples = re.findall(r"^```c\n(.*?)^```\n\n```text\n(.*?)^```$", page, flags=re.S | re.M)
    assert len(examples) == page.count("```c\n") > 0
    return examples


@pytest.mark.parametrize("number", range(len(manual_examples())))
def test_the_manual_prints_what_it_shows(number):
    source, shown = manual_examples()[number]
    shutil.copytree(ROOT / "examples", "examples")
    run(*COMPILER, write("example.c", source), "-o", "example", *LINK)
    done = run("./example")
    # In the page, "..." stands for what depends on the plan's constants.
    pattern = re.escape(shown).replace(re.escape("..."), ".+")
    printed = done.stdout + done.stderr
    assert re.fullmatch(pattern, printed), printed


def test_the_collection_example_finds_its_cycles_again():
    lines = run(ROOT / "target/examples/collection").stdout.splitlines()
    assert lines[:3] == ["cycle3_o0: 2", "cycle4_o0: 1", "cycle5_o0: 0"]
    assert lines[4:] == lines[:3]


def test_the_main_example_reads_a_graph_or_says_why_not(graph):
    example = ROOT / "target/examples/estimate"
    assert "60 nodes" in run(example, graph).stdout
    assert "missing.txt" in run(example, "missing.txt", status=1).stderr
