"""Running our programs and the peers, and printing Markdown tables."""

import functools
import gzip
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RELEASE = ROOT / "target/release"
WORK = ROOT / "target/bench"
TEST_GRAPHS = ["slashdot", "artist", "github", "ca-astroph", "web-notredame"]


@dataclass(frozen=True, order=True)
class Measure:
    seconds: float
    megabytes: float
    summary: str = ""


def once(*arguments: object, program: str = "deepgraphlet") -> Measure:
    """The whole command, by the clock on the wall."""
    command = [str(RELEASE / program), *map(str, arguments)]
    started = time.perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    )
    assert process.stderr is not None
    summary = process.stderr.read()
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(command)} failed: {summary}")
    return Measure(time.perf_counter() - started, usage.ru_maxrss / 1024, summary)


def best(*arguments: object) -> Measure:
    """Of three runs."""
    return min(once(*arguments) for _ in range(3))


def on_one_and_two(*arguments: object) -> tuple[Measure, Measure]:
    """The best of three on each number of threads, taking turns, so that both see the same load."""
    runs = [[once(*arguments, "--threads", threads) for threads in (1, 2)] for _ in range(3)]
    return min(one for one, _ in runs), min(two for _, two in runs)


@functools.cache
def peer(name: str, order: int, graph: Path) -> Measure:
    """One run, shared by the sections."""
    result = WORK / "peer.json"
    command = [sys.executable, ROOT / "benches/peer.py", name, order, graph, result]
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)
    return Measure(*json.loads(result.read_text()))


@functools.cache
def plain(data: Path, name: str) -> Path:
    """The graph as plain text."""
    (packed,) = data.glob(f"graphs/*/{name}.txt.gz")
    with gzip.open(packed) as text, (WORK / f"{name}.txt").open("wb") as copy:
        shutil.copyfileobj(text, copy)
    return WORK / f"{name}.txt"


@functools.cache
def truth(graph: Path) -> Path:
    once("count", graph, "-o", graph.with_suffix(".truth.npy"))
    return graph.with_suffix(".truth.npy")


def score(estimate: Path, graph: Path) -> list[float]:
    """KL of orders 3, 4 and 5, and their sum."""
    table = subprocess.check_output([RELEASE / "deepgraphlet", "score", estimate, truth(graph)])
    return [float(line.split()[1]) for line in table.splitlines()[1:]]


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n{title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
