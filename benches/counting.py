"""Exact counting against the first release, and its predicted cost against the measured one."""

import filecmp
import math
import re
import subprocess
import sys
from pathlib import Path

from graphs import biclique, clique, rmat
from harness import (
    RELEASE,
    TEST_GRAPHS,
    WORK,
    Row,
    cpu_seconds,
    now_and_at_first,
    once,
    plain,
    table,
)

OURS = WORK / "ours.npy"
THEIRS = WORK / "theirs.npy"


def first_release(data: Path) -> None:
    ratios = {}

    def row(title: str, graph: Path, *flags: object, of: str = "orbits") -> Row:
        words = ["count", graph, "--of", of, *flags, "-o"]
        ours, theirs = now_and_at_first([*words, OURS], [*words, THEIRS])
        if not filecmp.cmp(OURS, THEIRS, shallow=False):
            sys.exit(f"the counts of {title} differ from the first release's")
        ratios[title] = theirs / ours
        return [title, f"{ours:.2f} s", f"{theirs:.2f} s", f"{theirs / ours:.1f}x"]

    usual = [*TEST_GRAPHS, "road-ny", "marvel-two-mode"]
    rows = [row(name, plain(data, name)) for name in [*usual, "cnr-2000"]]
    rows.append(row("R-MAT, order 4", rmat(19, 10**7), "--order", 4))
    rows.append(row("K450", clique(450)))
    rows.append(row("K220, edges", clique(220), of="edge-orbits"))
    table("CPU time on one thread", ["graph", "now", "first release", "ratio"], rows)
    mean = math.prod(ratios[name] for name in usual) ** (1 / len(usual))
    print(f"\nThe geometric mean of the first {len(usual)}: {mean:.2f}x")


def shared_hubs(_data: Path) -> None:
    def row(nodes: int) -> Row:
        # As text, since the counts pass 64 bits.
        return [nodes, f"{cpu_seconds('count', biclique(8, nodes), '-o', WORK / 'rows.tsv'):.3f} s"]

    table("K(8, n)", ["n", "CPU time"], map(row, [3000, 30_000, 300_000]))


def many_threads(data: Path) -> None:
    def row(command: str, *flags: str) -> Row:
        words = [command, plain(data, "artist"), *flags, "-o", OURS, "--threads"]
        runs = [once(*words, threads) for threads in (1, 64)]
        return [command, *(f"{run.cpu_seconds:.2f} s, {run.megabytes:.0f} MB" for run in runs)]

    rows = [row("count"), row("estimate", "--method", "model")]
    table("CPU time and peak memory on artist", ["command", "1 thread", "64 threads"], rows)


def cost(data: Path) -> None:
    def row(graph: Path) -> Row:
        mapped = WORK / "mapped.dgg"
        once("convert", graph, mapped)
        words = ["estimate", mapped, "--method", "exact", "-o", OURS]
        explained = subprocess.check_output(
            [str(RELEASE / "deepgraphlet"), *map(str, words), "--explain", "-q"], text=True
        )
        (predicted,) = map(float, re.findall(r"([\d.]+) s of one", explained))
        measured = cpu_seconds(*words)
        return [graph.stem, predicted, f"{measured:.2f}", f"{predicted / measured:.2f}"]

    names = sorted(path.name.removesuffix(".txt.gz") for path in data.glob("graphs/t*/*.txt.gz"))
    graphs = [plain(data, name) for name in names]
    graphs += [rmat(16, 10**6), clique(450), biclique(8, 300_000), biclique(100, 3000)]
    table("Seconds of one core", ["graph", "predicted", "measured", "ratio"], map(row, graphs))
