"""A command keeps to any cap on its memory, and gives its usual result or a clear error.

`MEMORY_SWEEP=fine` tries more commands and caps, on more threads and larger inputs.
"""

import functools
import os
import re

import pytest
from capped import MIB, Launcher
from memory_inputs import Inputs
from support import PROGRAM, TRAINER, cli, run

IS_FINE = os.environ.get("MEMORY_SWEEP") == "fine"
THREADS = 32 if IS_FINE else 4
# Each cap on the address space is so many times the last: before the first success, and after it.
STEP_WHILE_REFUSED = 1.02 if IS_FINE else 1.2
STEP_WHILE_WORKING = 1.5 if IS_FINE else 4
# Here there is room for a few threads.
HIGHEST_CAP = 700 * MIB
# The program itself fits, and little else.
LEAST_BUDGET = 24 * MIB
# ONNX Runtime is loaded to read a model, before the need is known.
LEAST_BUDGET_WITH_A_MODEL = 56 * MIB
OUT_OF_MEMORY = re.compile(r"^deepgraphlet[a-z-]*: .*out of memory", re.MULTILINE)

SAMPLING = "--exact-up-to 2 --samples 8"
QUICK_COMMANDS = [
    "count @graph.txt --of edge-orbits",
    f"estimate @graph.txt --method model {SAMPLING} -o out.tsv",
    "count @graph.txt -o out.parquet",
    "similar @graph.txt --nodes @nodes.txt",
    "compare @graph.txt @graph.txt.dgg",
    "report @graph.txt --random-graphs 2 -o out.html",
    "orca node 4 @graph.orca out.txt",
    "tuples @graph.txt --samples 8 -o out.npy",
    "substructures @LABELLED --patterns cycles:6 -o out.csv",
    "predict @LABELLED --model @gsn.onnx",
    "compress @LABELLED -o out.dgc",
    "decompress @LABELLED.dgc -o OUT",
    "convert @graph.txt out.dgg",
    "generate rmat --scale 16 --edges 200000 -o out.dgg",
    "info @graph.txt.gz",
    "score @graph.txt.tsv @graph.txt.npy",
    "completions bash",
    "motifs @graph.txt --random-graphs 2 --order 3",
    "legend --of orbits",
]
MORE_COMMANDS = [
    "count @graph.txt.dgg --of orbits -o out.npy",
    "count @graph.txt.xz --of totals",
    f"estimate @graph.txt.zst --method model {SAMPLING} --counts -o out.npy",
    "estimate @graph.txt.bz2 --method sample --samples 8 --errors errors.tsv --nodes @nodes.txt",
    "estimate @graph.txt --model @tuples.onnx --samples 8",
    "substructures @graph.txt --patterns paths:6 --non-induced -o out.npy",
    "similar @graph.txt 1 --in @graph.txt.dgg --method sample",
    "compare @graph.txt @graph.txt.dgg --measure gdda",
    "substructures @graph.txt --patterns graphlets:4 --of edges --legend legend.tsv",
    "substructures @tiny.g6 --patterns cliques:4",
    "compress @LABELLED.zip -o out.dgc --model @partitioner.onnx --picture out.svg",
    "generate rmat --scale 16 --edges 200000",
    "similar @named.gml --nodes @named-nodes.txt --in @named.net --top 1",
    "compare @named.gml @named.net @named.txt",
]
COMMANDS = QUICK_COMMANDS + MORE_COMMANDS * IS_FINE

WITH_LONG_TEXT = [
    "report @named.txt.dgg --nodes @named-nodes.txt --random-graphs 2 -o out.html",
    "count @named.txt --of edge-orbits -o out.csv",
    "estimate @named.txt.dgg --nodes @named-nodes.txt --errors errors.tsv",
    "similar @named.txt.dgg --nodes @named-nodes.txt --in @named.txt --top 1",
    "substructures @named.txt --patterns cycles:4 --of edges",
    "compress @named.txt -o out.dgc",
    "score @named.txt.tsv @named.txt.tsv",
    "convert @named.gml out.dgg",
    "info @named.graphml",
    "info @named.net",
    "info @named.sif",
    "info @padded.graph",
    "substructures @sparse.g6 --patterns cycles:3",
    "decompress @sparse.g6.dgc -o out.g6",
]
COMPRESSING = [
    "compress @tiny.g6 -o out.dgc",
    "compress @large.txt -o out.dgc",
    "compress @MEASURED -o out.dgc",
    "decompress @tiny.g6.dgc -o out.g6",
]
MORE_COMPRESSING = [
    "compress @rings.g6 -o out.dgc",
    "compress @dense.g6 -o out.dgc --partitioner block-model",
    "compress @dense.g6 -o out.dgc --partitioner label-propagation",
    "compress @large.txt -o out.dgc --partitioner louvain",
    "compress @MEASURED.zip -o out.dgc",
    "decompress @large.txt.dgc -o OUT",
    "decompress @MEASURED.dgc -o OUT",
]
TRAININGS = [
    "lgf @graph.txt --width 4 --steps 2 -o out.onnx",
    "gsn @LABELLED --patterns cycles:4 --width 4 --layers 1 --epochs 1 --epoch-steps 2 -o out.onnx",
    "pnc @LABELLED --rounds 1 -o out.onnx",
]


@pytest.fixture(scope="module")
def inputs(tmp_path_factory):
    return Inputs(tmp_path_factory.mktemp("inputs"), scale=2 if IS_FINE else 1)


@pytest.fixture(scope="module")
def launcher(tmp_path_factory):
    launcher = Launcher(tmp_path_factory.mktemp("launcher"))
    yield launcher
    print(f"\n{launcher.runs} runs")


@functools.cache
def least_cap(launcher, program):
    """The least under which it prints its version. Far enough below, its code cannot even start."""
    low, high = 0, 256 * MIB
    while high - low > MIB // 64:
        middle = (low + high) // 2
        has_started = launcher.run([program, "--version"], middle).status == 0
        low, high = (low, middle) if has_started else (middle, high)
    return high


def sweep_address_space(launcher, words):
    words = [*words, "--threads", THREADS]
    usual = launcher.run(words)
    assert usual.status == 0, usual
    cap = least_cap(launcher, words[0])
    statuses = set()
    while cap < HIGHEST_CAP or 0 not in statuses:
        outcome = launcher.run(words, cap)
        context = f"ulimit -v {int(cap) >> 10}: {outcome}"
        if outcome.status == 0:
            assert outcome.results == usual.results, context
        else:
            assert outcome.status == 1 and OUT_OF_MEMORY.search(outcome.message), context
            assert "panicked" not in outcome.message and cap < 4 * HIGHEST_CAP, context
            assert outcome.results.keys() <= {"standard-output", "out.onnx.checkpoint"}, context
        statuses.add(outcome.status)
        cap *= STEP_WHILE_WORKING if outcome.status == 0 else STEP_WHILE_REFUSED
    assert 1 in statuses or "completions" in words or "legend" in words


def sweep_budget(launcher, words):
    """Returns each budget that was tried on the way to the least, with its outcome."""
    words = [*words, "--threads", THREADS]
    has_model = "model" in words or "--model" in words
    start = LEAST_BUDGET_WITH_A_MODEL if has_model else LEAST_BUDGET
    tries = list(launcher.follow_refusals(words, start))
    least, first_success = tries[-1]
    budgets = [int(least * factor) for factor in ([1.2, 1.5, 3] if IS_FINE else [1.5])]
    roomier = [(budget, launcher.run_within(words, budget)) for budget in budgets]
    for budget, outcome in tries + roomier:
        assert outcome.peak <= budget, f"--memory {budget}: {outcome}"
    assert all(outcome.results.keys() <= {"standard-output"} for _, outcome in tries[:-1])
    for _, outcome in roomier:
        assert outcome.status == 0 and outcome.results == first_success.results
    print(f"needs {least / MIB:.1f} MiB, takes {first_success.peak / MIB:.1f} MiB")
    return tries


def test_the_sweep_has_every_command():
    def listed(help_text):
        return set(re.findall(r"^  ([a-z]+)  ", help_text, re.MULTILINE)) - {"help"}

    assert {command.split()[0] for command in QUICK_COMMANDS} == listed(cli("--help").stdout)
    trainings = {command.split()[0] for command in TRAININGS}
    assert trainings | {"completions"} == listed(run(TRAINER, "--help").stdout)


@pytest.mark.parametrize(
    "command", COMMANDS + (WITH_LONG_TEXT + COMPRESSING + MORE_COMPRESSING[:1]) * IS_FINE
)
def test_a_cap_on_the_address_space(launcher, inputs, command):
    sweep_address_space(launcher, [PROGRAM, *inputs.resolve(command)])


@pytest.mark.parametrize("command", TRAININGS)
def test_a_cap_on_the_trainers_address_space(launcher, inputs, command):
    sweep_address_space(launcher, [TRAINER, *inputs.resolve(command)])


@pytest.mark.parametrize("command", COMMANDS + WITH_LONG_TEXT)
def test_a_budget_is_kept(launcher, inputs, command):
    sweep_budget(launcher, [PROGRAM, *inputs.resolve(command)])


@pytest.mark.parametrize("command", COMPRESSING + MORE_COMPRESSING * IS_FINE)
def test_the_need_of_compression_is_stated_once_and_is_near_its_peak(launcher, inputs, command):
    *refused, (least, success) = sweep_budget(launcher, [PROGRAM, *inputs.resolve(command)])
    assert sum("compressing" in outcome.refusal()[0] for _, outcome in refused) == 1
    assert least < 1.5 * success.peak + 8 * MIB
