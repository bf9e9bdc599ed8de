"""Counting without listing copies: order 6 against SCOPE, and patterns on graphs with hubs."""

import csv
import hashlib
import sys
from pathlib import Path

import numpy as np
from harness import WORK, Row, cpu_seconds, now_and_at_first, once, plain, table

ROWS = WORK / "patterns.npy"
OTHER_ROWS = WORK / "orbits.npy"
ORBITS = ["--of", "orbits", "-o"]


def order_six(data: Path) -> None:
    def row(reference: dict[str, str]) -> Row:
        graph = data / reference["file"]
        ours, yardstick = now_and_at_first(
            ["count", graph, "--order", 6, *ORBITS, ROWS], ["count", graph, *ORBITS, OTHER_ROWS]
        )
        lines = sorted(" ".join(map(str, row)) for row in np.load(ROWS).tolist())
        digest = hashlib.sha256("\n".join(lines).encode()).hexdigest()
        if digest != reference["sorted_orbit_rows_sha256"]:
            sys.exit(f"the orbits of order 6 of {graph.name} are wrong")
        theirs = float(reference["scope_cpu_s"])
        yardsticks = f"{yardstick:.3f} s, {reference['order5_yardstick_cpu_s']} s"
        return [graph.name, f"{ours:.2f} s", f"{theirs} s, {theirs / ours:.1f}x", yardsticks]

    lines = (data / "graphs/reference-6.tsv").read_text().splitlines()
    header = ["graph", "ours", "SCOPE", "first release's order 5: here, and beside SCOPE"]
    table("Order 6", header, map(row, csv.DictReader(lines, delimiter="\t")))


def order_six_large(data: Path) -> None:
    run = once("count", plain(data, "ca-astroph"), "--order", 6, *ORBITS, ROWS, "--threads", 1)
    cells: Row = [f"{run.cpu_seconds:.0f} s", f"{run.megabytes:.0f}", run.summary.splitlines()[0]]
    table("Order 6 of ca-astroph", ["CPU time", "peak MB", "forecast"], [cells])


def patterns_near_hubs(data: Path) -> None:
    def against_count(name: str) -> Row:
        graph = plain(data, name)
        ours = cpu_seconds("substructures", graph, "--patterns", "graphlets:5", "-o", ROWS)
        counted = cpu_seconds("count", graph, *ORBITS, OTHER_ROWS)
        if not np.array_equal(np.load(ROWS), np.load(OTHER_ROWS)[:, 1:]):
            sys.exit(f"graphlets:5 of {name} differs from count")
        return [name, f"{ours:.2f} s", f"{counted:.2f} s, {ours / counted:.2f}x"]

    def on_slashdot(patterns: str) -> Row:
        graph = plain(data, "slashdot")
        run = once("substructures", graph, "--patterns", patterns, "--non-induced", "-o", ROWS)
        return [patterns, f"{run.seconds:.1f} s", f"{run.cpu_seconds:.1f} s"]

    header = ["graph", "graphlets:5", "count"]
    table("Against count, on one thread", header, map(against_count, ["as-caida", "slashdot"]))
    rows = map(on_slashdot, ["cycles:6", "trees:6", "paths:6"])
    table("Non-induced, on slashdot", ["patterns", "time", "CPU time"], rows)


def patterns_in_molecules(data: Path) -> None:
    def row(name: str, flags: str) -> Row:
        words = ["substructures", data / f"collections/{name}.zip", "--patterns", *flags.split()]
        ours, at_first = now_and_at_first([*words, "-o", ROWS], [*words, "-o", OTHER_ROWS])
        if not np.array_equal(np.load(ROWS), np.load(OTHER_ROWS)):
            sys.exit(f"{flags} of {name} differs from the first release's")
        return [name, flags, f"{ours:.3f} s", f"{at_first:.3f} s, {ours / at_first:.2f}x"]

    jobs = ["cycles:8", "cycles:8 --non-induced --of edges", "graphlets:5", "trees:7"]
    rows = (row(name, flags) for name in ["NCI1", "ZINC-12k"] for flags in jobs)
    table("Molecules, on one thread", ["collection", "patterns", "ours", "first release"], rows)
