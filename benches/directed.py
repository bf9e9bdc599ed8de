"""Directed counts: against the reference, igraph and the first release, and on large graphs."""

import csv
import gzip
import hashlib
import itertools
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
from harness import RELEASE, WORK, Row, now_and_at_first, once, plain, table

ROWS = WORK / "directed.npy"
UNDIRECTED_ROWS = WORK / "undirected.npy"
ORBITS = ["--directed", "--of", "orbits", "-o", ROWS]
# igraph takes far longer still on the others.
TIMED_IN_IGRAPH = ["foodweb-baydry", "fly-larva"]


def legend(of: str) -> list[dict[str, str]]:
    text = subprocess.check_output([RELEASE / "deepgraphlet", "legend", "--of", of], text=True)
    return list(csv.DictReader(text.splitlines(), delimiter="\t"))


def check_reference(graph: Path, reference: dict[str, str]) -> None:
    once("count", graph, *ORBITS)
    lines = sorted(" ".join(map(str, row)) for row in np.load(ROWS).tolist())
    digest = hashlib.sha256("\n".join(lines).encode()).hexdigest()
    once("count", graph, "--directed", "--of", "totals", "-o", ROWS)
    totals = [
        int(reference[f"totals{entry['order']}"].split(",")[int(entry["isoclass"])])
        for entry in legend("graphlets")
    ]
    if digest != reference["sorted_orbit_rows_sha256"] or np.load(ROWS)[0].tolist() != totals:
        sys.exit(f"the directed counts of {graph.name} are wrong")


def igraph_seconds(graph: Path) -> float:
    import igraph

    lines = np.loadtxt(graph, dtype=int)
    theirs = igraph.Graph(int(lines[0, 0]), lines[1:].tolist(), directed=True)
    started = time.process_time()
    theirs.motifs_randesu(4)
    return time.process_time() - started


def directed(data: Path) -> None:
    folder = data / "graphs/directed"

    def row(reference: dict[str, str]) -> Row:
        name = reference["file"].removesuffix(".txt.gz")
        graph = WORK / f"{name}.txt"
        graph.write_bytes(gzip.decompress((folder / reference["file"]).read_bytes()))
        check_reference(graph, reference)
        undirected = ["count", graph, "--of", "orbits", "--order", 4, "-o", UNDIRECTED_ROWS]
        ours, at_first = now_and_at_first(["count", graph, *ORBITS], undirected)
        cells = [name, "equal", f"{ours:.3f} s", f"{at_first:.3f} s, {ours / at_first:.1f}x"]
        if name not in TIMED_IN_IGRAPH:
            return [*cells, ""]
        theirs = igraph_seconds(graph)
        return [*cells, f"{theirs:.1f} s, {theirs / ours:.0f}x"]

    lines = (folder / "reference.tsv").read_text().splitlines()
    header = ["graph", "reference", "730 orbits", "first release, undirected", "igraph's totals"]
    table("Directed, order 4", header, map(row, csv.DictReader(lines, delimiter="\t")))


def with_random_directions(graph: Path) -> Path:
    """A third of the edges each way, and a third mutual."""
    lines = np.loadtxt(graph, dtype=int)
    edges = lines[1:]
    kinds = np.random.default_rng(1).integers(3, size=len(edges))
    arcs = np.vstack([edges[kinds != 0], edges[kinds != 1, ::-1]])
    np.savetxt(WORK / "arcs.txt", np.vstack([[lines[0, 0], len(arcs)], arcs]), "%d")
    return WORK / "arcs.txt"


def underlying_orbit(entry: dict[str, str]) -> int:
    """Up to order 4, the degrees tell the undirected orbit: the graphlet's, and the node's."""
    graphlets = ["11", "112", "222", "1122", "1113", "2222", "1223", "2233", "3333"]
    orbits = [(degrees, own) for degrees in graphlets for own in sorted(set(degrees))]
    edges = {frozenset(arc.split(">")) for arc in entry["arcs"].split()}
    ends = list(itertools.chain.from_iterable(edges))
    degrees = "".join(sorted(str(ends.count(node)) for node in set(ends)))
    return orbits.index((degrees, str(ends.count(entry["node"]))))


def directed_large(data: Path) -> None:
    graph = plain(data, "cnr-2000")
    run = once("count", with_random_directions(graph), *ORBITS)
    once("count", graph, "--of", "orbits", "--order", 4, "-o", UNDIRECTED_ROWS)
    rows = np.load(ROWS, mmap_mode="r")
    expected = np.load(UNDIRECTED_ROWS)
    sums = np.zeros_like(expected)
    for column, entry in enumerate(legend("orbits")):
        sums[:, underlying_orbit(entry)] += rows[:, column]
    if not np.array_equal(sums, expected):
        sys.exit("the directed orbits of cnr-2000 do not add up to the undirected ones")
    ROWS.unlink()
    results = [["cnr-2000, orbits", f"{run.seconds:.1f} s", f"{run.megabytes:.0f}"]]

    once("generate", "rmat", "--scale", 20, "--edges", 7_500_000, "-o", WORK / "rmat.txt")
    arcs = with_random_directions(WORK / "rmat.txt")
    run = once("count", arcs, "--directed", "--of", "totals", "-o", ROWS)
    results.append(["R-MAT of 10M arcs, totals", f"{run.seconds:.1f} s", f"{run.megabytes:.0f}"])
    table("Directed, with directions drawn at random", ["graph", "time", "peak MB"], results)
