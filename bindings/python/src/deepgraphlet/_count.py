"""Exact counts in one graph: whole, into a file, streamed, or by ranges."""

from collections.abc import Callable, Hashable, Iterable
from ctypes import c_uint64
from functools import partial
from typing import Any, Literal, TypeAlias, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _abi
from ._abi import call
from ._arguments import FilePath, checked_receiver, choice, row_range, unsigned
from ._arrays import index_array
from ._chosen import Pairs, pair_rows
from ._graph import GraphKeywords, GraphSource, as_graph
from ._inputs import graph_or_edge_index
from ._job import Job, Relay, Resources
from ._legend import directed_legend
from ._notices import Notice
from ._options import set_layout
from ._output import set_output, warn_of_lost_names
from ._tables import Outcome, Table, graphlet_columns, orbit_columns
from ._wide import from_wide, whole_counts
from .errors import ArgumentError

Counted: TypeAlias = Literal["graphlets", "orbits", "edge-orbits", "totals", "triads"]
Order: TypeAlias = Literal[3, 4, 5, 6]

# The tables that have one row for a graph.
OF_WHOLE_GRAPHS = ("totals", "triads")


class CountKeywords(GraphKeywords, total=False):
    of: Counted | None
    order: Order | None
    directed: bool
    induced: bool
    nodes: Iterable[Hashable] | None
    pairs: Pairs | None
    column_major: bool


def set_counting(options: _abi.Options, order: int | None, induced: bool) -> None:
    if order is not None:
        call("dg_options_set_order", options, unsigned("order", order, bits=32))
    call("dg_options_set_induced", options, bool(induced))


def count_columns(options: _abi.Options, of: Counted) -> tuple[str, ...]:
    width = c_uint64()
    call("dg_options_count_columns", options, _abi.COUNT[of], width)
    name_columns = orbit_columns if of.endswith("orbits") else graphlet_columns
    return name_columns(width.value)


class CountOptions:
    """What to count, as the library takes it, and the names of the columns that this gives."""

    def __init__(
        self, of: Counted, order: int | None, induced: bool, *, directed: bool = False
    ) -> None:
        self.of = choice("of", of, _abi.COUNT)
        self.handle = _abi.Options()
        call("dg_options_new", self.handle)
        set_counting(self.handle, order, induced)
        call("dg_options_set_directed", self.handle, bool(directed))
        self.columns = count_columns(self.handle, of)
        if directed:
            self.columns = tuple(entry.column for entry in directed_legend(of)[: len(self.columns)])


class _Request:
    """A count of one graph: its options, with any chosen nodes or pairs, and its rows' names."""

    def __init__(
        self,
        job: Job,
        graph: GraphSource,
        of: Counted | None,
        order: int | None,
        induced: bool,
        nodes: Iterable[Hashable] | None,
        pairs: Pairs | None,
        *,
        directed: bool,
    ) -> None:
        if nodes is not None and pairs is not None:
            raise ArgumentError("give nodes or pairs, not both")
        if of is None:
            of = "graphlets" if pairs is None else "edge-orbits"
        self.of = of
        self.options = CountOptions(of, order, induced, directed=directed)
        self.graph = as_graph(graph, job, directed=directed)
        self.chosen: NDArray[np.uint32] | None = None
        handle = self.options.handle
        if nodes is not None:
            self.chosen = self.graph.indices(nodes)
            call("dg_options_set_count_nodes", handle, index_array(self.chosen))
        if pairs is not None:
            self.chosen = pair_rows(self.graph, pairs)
            call("dg_options_set_pairs", handle, *map(index_array, self.chosen.T))
        # What every C function of a count starts with.
        self.arguments = (self.graph._handle, handle, self.options.of)

    def row_names(self, job: Job) -> NDArray[Any]:
        if self.chosen is not None:
            return self.graph.nodes[self.chosen]
        if self.of in OF_WHOLE_GRAPHS:
            return np.arange(1)
        return self.graph.edges(**job.resources) if self.of == "edge-orbits" else self.graph.nodes


@overload
def count(
    graph: GraphSource = None, *, output: None = None, **keywords: Unpack[CountKeywords]
) -> Table: ...


@overload
def count(
    graph: GraphSource = None, *, output: FilePath, **keywords: Unpack[CountKeywords]
) -> Outcome: ...


def count(
    graph: GraphSource = None,
    *,
    edge_index: ArrayLike | None = None,
    node_count: int | None = None,
    of: Counted | None = None,
    order: Order | None = None,
    induced: bool = True,
    directed: bool = False,
    nodes: Iterable[Hashable] | None = None,
    pairs: Pairs | None = None,
    column_major: bool = False,
    output: FilePath | None = None,
    **resources: Unpack[Resources],
) -> Table | Outcome:
    """Exact counts: uint64, or Python integers in an object array if any is past 2**64.

    Args:
        graph: A Graph, or whatever Graph() takes.
        edge_index: In place of `graph`, with any `node_count`, as for estimate().
        of: "graphlets" and "orbits" have a row for each node, "edge-orbits" one for each edge, and
            "totals" one for the whole graph. Orbits are numbered as in ORCA. The default is
            "graphlets", or "edge-orbits" with `pairs`.
        order: The most nodes in a graphlet. The default is 5, or 4 with `directed`.
        induced: If false, every copy of a pattern counts, whatever other edges join its nodes.
        directed: Count directed graphlets, which directed_legend() explains. `of` may then be
            "triads", for the triad census. A Graph must have been made with this keyword too.
        nodes: Give only the rows of these names, in this order.
        pairs: Pairs of names, or an array of shape (n, 2). Each gets the edge orbits that its edge
            has, or would have if it alone were added.
        column_major: As for estimate().
        output: Write the table to this file, as for estimate(), and give only the notices.
        **resources: As for estimate().
    """
    job = Job(**resources)
    graph = graph_or_edge_index(graph, edge_index, node_count)
    request = _Request(job, graph, of, order, induced, nodes, pairs, directed=directed)
    options = request.options
    layout = set_layout(options.handle, column_major)
    if output is not None:
        set_output(options.handle, output)
        if of not in OF_WHOLE_GRAPHS:
            warn_of_lost_names(job, request.graph, output)
        job.run("dg_graph_count_wide", *request.arguments, None, 0)
        return Outcome(notices=job.notices)

    rows = request.row_names(job)
    # Chosen rows may be any number, however small the graph.
    size = request.graph._size if request.chosen is None else None

    def fill(function: str, counts: NDArray[Any]) -> None:
        job.run(function, *request.arguments, counts, counts.size, size=size)

    values = whole_counts("dg_graph_count", (len(rows), len(options.columns)), fill, layout)
    return Table(
        values, rows, options.columns, notices=job.notices, _of_graphs=of in OF_WHOLE_GRAPHS
    )


def count_stream(
    graph: GraphSource = None,
    receive: Callable[[Table], object] | None = None,
    *,
    edge_index: ArrayLike | None = None,
    node_count: int | None = None,
    of: Counted | None = None,
    order: Order | None = None,
    induced: bool = True,
    directed: bool = False,
    nodes: Iterable[Hashable] | None = None,
    pairs: Pairs | None = None,
    **resources: Unpack[Resources],
) -> Outcome:
    """As count(), but the table is never held whole. `receive` is as for estimate_stream().

    Each Table is uint64, unless one of its own counts is past 2**64.
    """
    receiver = checked_receiver(receive)
    job = Job(**resources)
    graph = graph_or_edge_index(graph, edge_index, node_count)
    request = _Request(job, graph, of, order, induced, nodes, pairs, directed=directed)
    options = request.options
    names = request.row_names(job)
    relay = Relay()

    def deliver(first: int, rows: int, counts: Any) -> None:
        values = from_wide(np.ctypeslib.as_array(counts, (rows, len(options.columns))))
        own_names = names[first : first + rows]
        receiver(Table(values, own_names, options.columns, _of_graphs=of in OF_WHOLE_GRAPHS))

    def hand_over(_: object, first: int, rows: int, counts: Any) -> int:
        return relay.perform(partial(deliver, first, rows, counts))

    # Always in 128 bits, since rows that were handed over cannot be taken back after an overflow.
    arguments = (*request.arguments, _abi.WideCountsCallback(hand_over))
    job.run("dg_graph_count_stream_wide", *arguments, None, relay=relay)
    return Outcome(notices=job.notices)


class Counter:
    """count() by ranges of rows, in any order and from any threads. The keywords are the same.

    Making one runs the passes over the whole graph. A row then costs about its node's degree.
    """

    row_count: int
    """The rows of the whole table."""
    notices: tuple[Notice, ...]
    """The notes and warnings from making it."""

    def __init__(
        self,
        graph: GraphSource = None,
        *,
        edge_index: ArrayLike | None = None,
        node_count: int | None = None,
        of: Counted | None = None,
        order: Order | None = None,
        induced: bool = True,
        directed: bool = False,
        nodes: Iterable[Hashable] | None = None,
        pairs: Pairs | None = None,
        **resources: Unpack[Resources],
    ) -> None:
        job = Job(**resources)
        graph = graph_or_edge_index(graph, edge_index, node_count)
        request = _Request(job, graph, of, order, induced, nodes, pairs, directed=directed)
        self._handle = _abi.Counter()
        job.run("dg_counter_new", *request.arguments, self._handle)
        row_count = c_uint64()
        call("dg_counter_shape", self._handle, row_count, None)
        self.row_count = row_count.value
        self._names = request.row_names(job)
        self._names.flags.writeable = False
        self._columns = request.options.columns
        self._of_graphs = of in OF_WHOLE_GRAPHS
        self.notices = job.notices

    def rows(self, start: int, end: int, **resources: Unpack[Resources]) -> Table:
        """The rows of count()'s table from `start` up to `end`."""
        job = Job(**resources)
        wanted = row_range(start, end, self.row_count)

        def fill(function: str, counts: NDArray[Any]) -> None:
            job.run(function, self._handle, wanted.start, len(wanted), counts, counts.size)

        values = whole_counts("dg_counter_rows", (len(wanted), len(self._columns)), fill)
        names = self._names[wanted.start : wanted.stop]
        return Table(values, names, self._columns, notices=job.notices, _of_graphs=self._of_graphs)
