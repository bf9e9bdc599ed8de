"""Running our programs and the peers, and printing Markdown tables."""

import functools
import gzip
import json
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

ROOT = Path(__file__).resolve().parent.parent
RELEASE = ROOT / "target/release"
FIRST_RELEASE = ROOT / "target/first-release/target/release"
WORK = ROOT / "target/bench"
TEST_GRAPHS = ["slashdot", "artist", "github", "ca-astroph", "web-notredame"]
Row = list[object]
Result = TypeVar("Result")


@dataclass(frozen=True, order=True)
class Measure:
    seconds: float
    megabytes: float
    summary: str = ""
    cpu_seconds: float = 0


def once(*arguments: object, program: str = "deepgraphlet", build: Path = RELEASE) -> Measure:
    """The whole command."""
    command = [str(build / program), *map(str, arguments)]
    launcher = [sys.executable, "-S", str(ROOT / "benches/launch.py")]
    done = subprocess.run([*launcher, *command], capture_output=True, text=True, check=True)
    status, seconds, megabytes, cpu_seconds = map(float, done.stdout.split())
    if status != 0:
        sys.exit(f"{' '.join(command)} failed: {done.stderr}")
    return Measure(seconds, megabytes, done.stderr, cpu_seconds)


def cpu_seconds(*arguments: object) -> float:
    """On one thread: the best of three runs, or of fewer where they are long."""
    runs: list[float] = []
    while len(runs) < 3 and sum(runs) < 4:
        runs.append(once(*arguments, "--threads", 1).cpu_seconds)
    return min(runs)


def now_and_at_first(now: Sequence[object], at_first: Sequence[object]) -> tuple[float, float]:
    """The best CPU times on one thread, of this build and of the first release, taking turns."""
    ours: list[float] = []
    theirs: list[float] = []
    while len(ours) < 5 and sum(ours + theirs) < 15:
        ours.append(once(*now, "--threads", 1).cpu_seconds)
        theirs.append(once(*at_first, "--threads", 1, build=FIRST_RELEASE).cpu_seconds)
    return min(ours), min(theirs)


def best_cpu_seconds(*jobs: Callable[[], object]) -> list[float]:
    """Of three runs, on all threads. The jobs take turns, so that they see the same load."""

    def timed(job: Callable[[], object]) -> float:
        started = time.process_time()
        job()
        return time.process_time() - started

    runs = [[timed(job) for job in jobs] for _ in range(3)]
    return [min(times) for times in zip(*runs, strict=True)]


def apart(function: Callable[..., Result], *arguments: object) -> Result:
    """In another process, so that this one holds no memory while it measures."""
    with ProcessPoolExecutor(1) as pool:
        return pool.submit(function, *arguments).result()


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
    (packed,) = data.glob(f"graphs/t*/{name}.txt.gz")
    with gzip.open(packed) as text, (WORK / f"{name}.txt").open("wb") as copy:
        shutil.copyfileobj(text, copy)
    return WORK / f"{name}.txt"


@functools.cache
def truth(graph: Path) -> Path:
    """Its orbits, as floats, which hold a count of any size."""
    once(
        "estimate",
        graph,
        "--of",
        "orbits",
        "--method",
        "exact",
        "-o",
        graph.with_suffix(".truth.npy"),
    )
    return graph.with_suffix(".truth.npy")


def score(estimate: Path, graph: Path) -> list[float]:
    """KL of orders 3, 4 and 5, and their sum."""
    table = subprocess.check_output([RELEASE / "deepgraphlet", "score", estimate, truth(graph)])
    return [float(line.split()[1]) for line in table.splitlines()[1:]]


def score_counts(estimate: Path, graph: Path) -> dict[str, float]:
    """The `kl`, the `miss_rate` and the `log_error`."""
    command = [
        str(RELEASE / "deepgraphlet"),
        "score",
        str(estimate),
        str(truth(graph)),
        "--miss-rate",
    ]
    lines = subprocess.check_output(command, text=True).splitlines()
    return {name: float(value) for name, value in map(str.split, lines[1:])}


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n{title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
