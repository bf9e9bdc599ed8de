"""The figures of docs/scale.md, on generated graphs."""

from pathlib import Path

import numpy as np
from graphs import write_hyperbolic
from harness import WORK, Measure, apart, once

SIZES = [(19, 10**7), (22, 10**8), (26, 18 * 10**8)]
GRAPH, TEXT, TABLE = WORK / "rmat.dgg", WORK / "rmat.txt", WORK / "rmat.npy"


def generate(scale: int, edges: int, output: Path) -> Measure:
    return once("generate", "rmat", "--scale", scale, "--edges", edges, "-o", output)


def nodes_with_edges(graph: Path) -> int:
    """From the offsets of a .dgg. `info` would also count the triangles, which takes far longer."""
    nodes, edges = map(int, np.fromfile(graph, "<u8", 2, offset=16))
    offsets = np.fromfile(graph, "<u8", nodes + 1, offset=128 + -(-8 * edges // 64) * 64)
    return int(np.count_nonzero(np.diff(offsets)))


def show(name: str, run: Measure) -> None:
    print(f"\n{name}: {run.seconds:.1f} s, {run.megabytes:.0f} MiB\n{run.summary}", flush=True)


def estimate(*flags: object) -> None:
    run = once("estimate", GRAPH, "-o", TABLE, "--miss-rate", "--threads", 2, *flags)
    show(f"estimate, with {apart(nodes_with_edges, GRAPH):,} nodes that have an edge", run)
    TABLE.unlink()
    GRAPH.unlink()


def scale(_data: Path) -> None:
    for size in SIZES:
        show(f"generate {size}", generate(*size, GRAPH))
        estimate()


def clustered(_data: Path) -> None:
    """100 million edges of a family that the model never saw."""
    apart(write_hyperbolic, 4_000_000, 51, TEXT)
    once("convert", TEXT, GRAPH)
    TEXT.unlink()
    estimate("--of", "orbits")


def convert(_data: Path) -> None:
    generate(*SIZES[1], TEXT)
    converted = once("convert", TEXT, GRAPH, "--memory", "1G")
    show(f"convert {TEXT.stat().st_size:,} bytes under --memory 1G", converted)
    TEXT.unlink()
    GRAPH.unlink()
