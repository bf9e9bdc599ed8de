"""Counts of a few nodes or pairs, against the whole count."""

import subprocess
from pathlib import Path

import numpy as np
from graphs import Edges, rmat
from harness import WORK, Row, cpu_seconds, now_and_at_first, once, plain, table

CHOSEN = WORK / "chosen.txt"
ROWS = WORK / "rows.npy"


def edges_of(graph: Path) -> Edges:
    return np.loadtxt(graph, dtype=np.int64, skiprows=1)


def mapped(graph: Path) -> Path:
    once("convert", graph, WORK / "mapped.dgg")
    return WORK / "mapped.dgg"


def two_step_walks(edges: Edges, count: int) -> Edges:
    """The ends of random walks that start at an end of a random edge, and do not return."""
    rng = np.random.default_rng(1)
    arcs = np.concatenate([edges, edges[:, ::-1]])
    tails, heads = arcs[np.argsort(arcs[:, 0])].T

    def step(nodes: Edges) -> Edges:
        first_arcs = np.searchsorted(tails, nodes)
        return np.asarray(heads[rng.integers(first_arcs, np.searchsorted(tails, nodes, "right"))])

    starts = rng.choice(tails, 2 * count)
    walks = np.stack([starts, step(step(starts))], axis=1)
    return np.asarray(walks[walks[:, 0] != walks[:, 1]][:count])


def chosen_nodes(data: Path) -> None:
    def row(name: str, order: int) -> Row:
        graph = plain(data, name)
        words = ["count", mapped(graph), "--of", "orbits", "--order", order, "-o", ROWS]
        nodes = np.unique(edges_of(graph))
        whole = cpu_seconds(*words)
        shares = []
        for seed in range(5):
            np.savetxt(CHOSEN, np.random.default_rng(seed).choice(nodes, 100, replace=False), "%d")
            shares.append(cpu_seconds(*words, "--nodes", CHOSEN) / whole)
        return [name, order, f"{whole:.2f} s", f"{min(shares):.2f} to {max(shares):.2f}"]

    rows = (row(name, order) for name in ["road-ny", "artist", "slashdot"] for order in (4, 5))
    header = ["graph", "order", "whole count", "100 nodes against that, over five draws"]
    table("CPU time on one thread, from a .dgg", header, rows)


def chosen_pairs(data: Path) -> None:
    graph = plain(data, "artist")
    np.savetxt(CHOSEN, two_step_walks(edges_of(graph), 10_000), "%d")

    def row(order: int) -> Row:
        words = ["count", graph, "--order", order, "--of", "edge-orbits", "-o", ROWS]
        ours, theirs = now_and_at_first([*words, "--pairs", CHOSEN], words)
        return [order, f"{ours:.2f} s", f"{theirs:.2f} s", f"{ours / theirs:.2f}"]

    header = ["order", "10,000 pairs", "all edges, in the first release", "ratio"]
    table("CPU time on one thread, on artist", header, map(row, [4, 5]))


def questions(_data: Path) -> None:
    print("\nFrom C, on R-MAT of scale 22 with 100 million edges", flush=True)
    subprocess.run([WORK / "questions", rmat(22, 10**8)], check=True)
