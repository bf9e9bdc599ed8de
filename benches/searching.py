"""The time of `similar` for every node of a graph."""

from collections.abc import Iterator
from pathlib import Path

from graphs import saved
from harness import TEST_GRAPHS, WORK, Row, cpu_seconds, once, plain, table

MATCHES = WORK / "matches.tsv"
QUERIES = WORK / "queries.txt"
GRID_SIDE = 300


def grid_edges() -> Iterator[tuple[int, int]]:
    for node in range(GRID_SIDE**2):
        if node % GRID_SIDE > 0:
            yield node - 1, node
        if node >= GRID_SIDE:
            yield node - GRID_SIDE, node


def node_names(graph: Path) -> list[str]:
    degrees = WORK / "degrees.tsv"
    once("count", graph, "--order", 3, "-o", degrees)
    return [line.split()[0] for line in degrees.read_text().splitlines()[1:]]


def similar_to_all(data: Path) -> None:
    def row(graph: Path) -> Row:
        names = node_names(graph)
        QUERIES.write_text("\n".join(names))
        command = ["similar", graph, "--method", "exact", "-o", MATCHES]
        one = cpu_seconds(*command, names[0])
        every = cpu_seconds(*command, "--nodes", QUERIES)
        on_two = once(*command, "--nodes", QUERIES, "--threads", 2)
        times = [f"{every:.1f} s", f"{every / one:.1f}x", f"{on_two.seconds:.1f} s"]
        return [graph.stem, f"{len(names):,}", *times, f"{on_two.megabytes:.0f}"]

    graphs = [*(plain(data, name) for name in TEST_GRAPHS), saved("grid", grid_edges())]
    header = ["graph", "nodes", "CPU time", "against one query", "on 2 threads", "peak MB"]
    table("The ten best matches of every node", header, map(row, graphs))
