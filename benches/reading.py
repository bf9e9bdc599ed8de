"""Each reader on R-MAT graphs of 1 and 10 million edges, and plain edge lists beside igraph."""

import itertools
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import numpy.typing as npt
import pyarrow.parquet
import scipy.sparse
from harness import FIRST_RELEASE, RELEASE, WORK, Measure, once, table

# Each scale, and its edges. Both have about 15 edges for each node.
SIZES = [(16, 1_000_000), (19, 10_000_000)]
Edges = npt.NDArray[np.int64]
# For each ending: the top, a node, the middle, an edge and the end.
LAYOUTS = {
    "txt": ("", "", "", "{} {}\n", ""),
    "csv": ("source,target\n", "", "", '"n{}","n{}"\n', ""),
    "mtx": (
        "%%MatrixMarket matrix coordinate pattern general\n{n} {n} {m}\n",
        "",
        "",
        "{} {}\n",
        "",
    ),
    "col": ("p edge {n} {m}\n", "", "", "e {} {}\n", ""),
    "gw": ("LEDA.GRAPH\nstring\nvoid\n-2\n{n}\n", "|{{n{}}}|\n", "{m}\n", "{} {} 0 |{{}}|\n", ""),
    "net": ("*Vertices {n}\n", '{0} "n{0}"\n', "*Edges\n", "{} {}\n", ""),
    "sif": ("", "", "", "n{}\tpp\tn{}\n", ""),
    "gml": ("graph [\n", "node [ id {} ]\n", "", "edge [ source {} target {} ]\n", "]\n"),
    "graphml": (
        "<graphml><graph>\n",
        '<node id="n{}"/>\n',
        "",
        '<edge source="n{}" target="n{}"/>\n',
        "</graph></graphml>\n",
    ),
}
# The first has integer ids, as "txt" has, and the second the names of "csv".
BINARY = ["parquet", "names.parquet", "npy", "npz"]


def lines(ending: str, nodes: int, edges: Edges) -> Iterator[str]:
    if ending == "metis":
        arcs = np.vstack([edges, edges[:, ::-1]])
        arcs = arcs[np.argsort(arcs[:, 0], kind="stable")]
        yield f"{nodes} {len(edges)}\n"
        for neighbours in np.split(arcs[:, 1], np.searchsorted(arcs[:, 0], range(2, nodes + 1))):
            yield " ".join(map(str, neighbours.tolist())) + "\n"
        return
    top, node, middle, edge, end = LAYOUTS[ending]
    yield top.format(n=nodes, m=len(edges))
    yield from map(node.format, range(1, nodes + 1))
    yield middle.format(m=len(edges))
    for part in np.array_split(edges, 100):
        yield "".join(itertools.starmap(edge.format, part.tolist()))
    yield end


def write(ending: str, path: Path, nodes: int, edges: Edges) -> None:
    """The binary formats are written with their libraries' defaults."""
    if ending == "npy":
        np.save(path, edges)
    elif ending == "npz":
        entries = (np.ones(len(edges)), tuple(edges.T - 1))
        scipy.sparse.save_npz(path, scipy.sparse.csr_array(entries, shape=(nodes, nodes)))
    elif ending.endswith("parquet"):
        columns = [pyarrow.array(ids) for ids in edges.T]
        if ending == "names.parquet":
            names = pyarrow.array(f"n{node}" for node in range(nodes + 1))
            columns = [names.take(ids) for ids in columns]
        pyarrow.parquet.write_table(pyarrow.table(columns, names=["source", "target"]), path)
    else:
        with path.open("w") as file:
            file.writelines(lines(ending, nodes, edges))


def read(path: Path, edges: int, build: Path = RELEASE) -> Measure:
    library = {**os.environ, "LD_LIBRARY_PATH": str(build)}
    seconds, peak, found = subprocess.check_output([WORK / "reading", path], env=library).split()
    if int(found) != edges:
        sys.exit(f"{path} gave {int(found)} of its {edges} edges")
    return Measure(float(seconds), int(peak) / 1024)


def igraph_seconds(path: Path) -> float:
    import igraph

    started = time.perf_counter()
    igraph.Graph.Read_Edgelist(str(path), directed=False)
    return time.perf_counter() - started


def shuffled(scale: int, count: int) -> Edges:
    """Between nodes from 1. In no order, since sorted input is the easy case."""
    once("generate", "rmat", "--scale", scale, "--edges", count, "-o", WORK / "rmat.txt")
    edges: Edges = np.loadtxt(WORK / "rmat.txt", dtype=np.int64, skiprows=1) + 1
    return edges[np.random.default_rng(1).permutation(count)]


def reading(_data: Path) -> None:
    graphs = [(2**scale, shuffled(scale, count)) for scale, count in SIZES]

    def row(ending: str) -> list[object]:
        path, runs, against = WORK / f"rmat.{ending}", [], []
        for nodes, edges in graphs:
            write(ending, path, nodes, edges)
            runs.append(min(read(path, len(edges)) for _ in range(3)))
            if ending == "txt":
                theirs = min(igraph_seconds(path) for _ in range(3))
                against.append(f"{theirs / runs[-1].seconds:.1f}x")
        path.unlink()
        small, large = runs
        growth = [large.seconds / small.seconds, large.megabytes / small.megabytes]
        cells = [f"{run.seconds:.2f} s, {run.megabytes:.0f} MB" for run in runs]
        return [ending, *cells, *(f"{times:.1f}x" for times in growth), ", ".join(against)]

    header = ["format", "1M edges", "10M edges", "growth of time", "of memory", "against igraph"]
    table("Reading", header, map(row, [*LAYOUTS, "metis", *BINARY]))


def reading_edge_lists(_data: Path) -> None:
    """The larger graph as text, against the first release, and as Parquet."""
    scale, count = SIZES[-1]
    edges = shuffled(scale, count)

    def row(kind: str, text_ending: str, parquet_ending: str) -> list[object]:
        text, parquet = paths = [
            WORK / f"rmat.{ending}" for ending in (text_ending, parquet_ending)
        ]
        write(text_ending, text, 2**scale, edges)
        write(parquet_ending, parquet, 2**scale, edges)
        jobs = [(text, RELEASE), (text, FIRST_RELEASE), (parquet, RELEASE)]
        # They take turns, so that they see the same load.
        runs = [[read(path, count, build).seconds for path, build in jobs] for _ in range(5)]
        ours, at_first, of_parquet = map(min, zip(*runs, strict=True))
        for path in paths:
            path.unlink()
        against = [f"{time:.2f} s, {time / ours:.2f}x" for time in (at_first, of_parquet)]
        return [kind, f"{ours:.2f} s", *against]

    rows = [row("integers", "txt", "parquet"), row("names", "csv", "names.parquet")]
    table("Edge lists", ["nodes", "text", "text, first release", "Parquet"], rows)
