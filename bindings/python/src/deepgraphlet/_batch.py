"""Many small graphs as one batch of arrays, and their exact counts."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, NamedTuple, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _inputs
from ._count import OF_WHOLE_GRAPHS, Counted, CountOptions, Order
from ._edge_tables import EdgeTable, is_edge_table
from ._failures import reworded
from ._graph import Graph, GraphSource, is_edge_array
from ._inputs import Numbered
from ._job import Job, Resources
from ._notices import Notice, raise_warnings
from ._tables import Batch
from ._wide import whole_counts
from .errors import ArgumentError, CancelledError, Error


class Given(NamedTuple):
    """One graph of a batch, as the caller gave it."""

    source: GraphSource
    node_count: int | None


class BatchArguments(NamedTuple):
    """A batch as the library takes it, in the order of its parameters."""

    node_counts: NDArray[np.uint32]
    edge_counts: NDArray[np.uint32]
    graph_count: int
    sources: NDArray[np.uint32]
    targets: NDArray[np.uint32]
    edge_count: int

    @property
    def size(self) -> int:
        """As Job.run() takes it."""
        return int(self.node_counts.sum()) + self.edge_count + self.graph_count


def count_many(
    graphs: Iterable[GraphSource],
    *,
    node_counts: Iterable[int] | None = None,
    of: Counted = "graphlets",
    order: Order | None = None,
    induced: bool = True,
    directed: bool = False,
    **resources: Unpack[Resources],
) -> Batch:
    """count() for many small graphs, which are spread over the threads.

    `node_counts` gives each edge array's `node_count`, as Graph() takes it.
    """
    job = Job(**resources)
    options = CountOptions(of, order, induced, directed=directed)
    given = with_node_counts(graphs, node_counts)
    members = number_all(given, job, distinct_edges=of == "edge-orbits", directed=directed)
    batch = batch_arguments(members)

    if of in OF_WHOLE_GRAPHS:
        heights = np.ones_like(batch.node_counts)
    else:
        heights = batch.edge_counts if of == "edge-orbits" else batch.node_counts
    offsets = offsets_of(heights)

    values = count_batch(job, batch, options, offsets[-1])
    rows = _row_names(members, of)
    is_totals = of in OF_WHOLE_GRAPHS
    return Batch(values, rows, options.columns, offsets, notices=job.notices, _of_graphs=is_totals)


def count_batch(
    job: Job, batch: BatchArguments, options: CountOptions, row_count: int
) -> NDArray[Any]:
    def fill(function: str, counts: NDArray[Any]) -> None:
        job.run(function, *batch, options.handle, options.of, counts, counts.size, size=batch.size)

    return whole_counts("dg_batch_count", (row_count, len(options.columns)), fill)


def with_node_counts(
    graphs: Iterable[GraphSource], node_counts: Iterable[int] | None
) -> list[Given]:
    if not is_edge_array(graphs):
        raise TypeError("graphs is a collection of graphs, not one graph")
    sources = list(graphs)
    sizes = [None] * len(sources) if node_counts is None else list(node_counts)
    if len(sizes) != len(sources):
        raise ArgumentError(f"there are {len(sources)} graphs, but {len(sizes)} node_counts")
    return list(map(Given, sources, sizes))


def number_all(
    graphs: list[Given], job: Job, *, distinct_edges: bool, directed: bool = False
) -> list[Numbered]:
    """Numbers each graph's nodes as Graph() would, without building one where that is spared."""
    # Progress is told in graphs counted, not anew for each graph that is built.
    quiet: Resources = {**job.resources, "progress": None}
    members = []
    notices = []
    for index, (source, node_count) in enumerate(graphs):
        if job.is_cancelled():
            raise CancelledError("the call was cancelled")
        try:
            if isinstance(source, Numbered):
                member = source
            elif not distinct_edges and is_edge_table(source):
                table = EdgeTable(source)
                raise_warnings(_of_graph(index, table.warnings))
                notices += _of_graph(index, table.warnings)
                member = table.ends().numbered(node_count)
            elif not distinct_edges and is_edge_array(source):
                member = _inputs.from_edges(source, node_count)
            elif (
                not distinct_edges
                and node_count is None
                and (own := _inputs.as_numbered(source, directed=directed))
            ):
                member = own
            elif isinstance(source, Graph) and node_count is None:
                member = numbered(source, Job(**quiet), directed=directed)
            else:
                graph = Graph(source, node_count=node_count, directed=directed, **quiet)
                member = numbered(graph, Job(**quiet), directed=directed)
                notices += _of_graph(index, graph.notices)
        except (Error, TypeError) as error:
            raise reworded(error, f"graph {index}: {error}") from None
        members.append(member)
    job.notices += tuple(notices)
    return members


def _of_graph(index: int, notices: Iterable[Notice]) -> list[Notice]:
    return [replace(notice, text=f"graph {index}: {notice}") for notice in notices]


def numbered(graph: Graph, job: Job, *, directed: bool = False) -> Numbered:
    return Numbered(graph.node_count, graph._edge_rows(job, directed=directed), graph.nodes)


def batch_arguments(members: list[Numbered]) -> BatchArguments:
    ends = np.concatenate([member.edges for member in members] or [np.empty((0, 2), np.uint32)])
    sources, targets = np.ascontiguousarray(ends.T)
    return BatchArguments(
        node_counts=np.array([member.node_count for member in members], np.uint32),
        edge_counts=np.array([len(member.edges) for member in members], np.uint32),
        graph_count=len(members),
        sources=sources,
        targets=targets,
        edge_count=len(ends),
    )


def offsets_of(heights: NDArray[Any]) -> NDArray[np.int64]:
    """The first row of each graph, and then the number of rows."""
    return np.concatenate([[0], np.cumsum(heights, dtype=np.int64)])


def _row_names(members: list[Numbered], of: Counted) -> NDArray[Any]:
    if of in OF_WHOLE_GRAPHS:
        return np.arange(len(members))
    if not members:
        return np.empty((0, 2) if of == "edge-orbits" else 0, np.int64)
    names = [np.arange(each.node_count) if each.names is None else each.names for each in members]
    if of == "edge-orbits":
        names = [own[each.edges] for own, each in zip(names, members, strict=True)]
    return np.concatenate(names)
