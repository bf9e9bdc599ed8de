"""The graph."""

import os
from collections.abc import Hashable, Iterable
from contextlib import suppress
from ctypes import c_uint32, c_uint64, create_string_buffer
from functools import cached_property
from typing import Any, Literal, TypeAlias, TypeGuard, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _abi, _inputs
from ._abi import call
from ._arguments import Columns, FilePath, c_string, check_columns, narrowed, unsigned
from ._arrays import index_array, string_array
from ._edge_tables import EdgeTable, Ends, is_edge_table
from ._failures import ShortBuffer
from ._frames import is_frame
from ._job import Job, Resources
from ._library import Immutable, library
from ._notices import Notice
from ._tables import Outcome
from .errors import ArgumentError

# Whatever Graph() takes. The libraries of most graphs are optional, so their types cannot be named.
GraphSource: TypeAlias = Any
Format: TypeAlias = Literal[
    "auto",
    "edges",
    "header",
    "hashtags",
    "matrix",
    "adjlist",
    "gexf",
    "dot",
    "json",
    "gspan",
    "csv",
    "tsv",
    "snap",
    "konect",
    "mtx",
    "metis",
    "leda",
    "graphml",
    "gml",
    "pajek",
    "sif",
    "dimacs",
]


class GraphKeywords(Resources, total=False):
    """The keywords that every function of one graph takes."""

    edge_index: ArrayLike | None
    node_count: int | None


class Graph(Immutable):
    """An immutable, simple graph, which any number of threads may share.

    `source` is one of:

    - an integer array, or a list, of shape (m, 2). The nodes are the ids that occur, ascending;
      or, with `node_count`, all of 0 to node_count - 1;
    - the same of strings, or a pandas, Polars or Arrow table. The nodes are as from a CSV file:
      ascending if all names are integers, else in order of first appearance;
    - a PyTorch Geometric Data, whose nodes are 0 to num_nodes - 1;
    - a square SciPy sparse matrix, in which each entry that is not zero is an edge;
    - a NetworkX or igraph graph, whose nodes keep their names and order;
    - the path of a graph file, plain or compressed by gzip, bzip2, xz or zstd;
    - the path of a .dgg, which is mapped. It must not be changed in place while the graph lives;
    - the bytes of a graph file other than a .dgg. `name` is then its file name, which is never
      opened: it stands in messages, and its extension helps to tell the format.

    In its place, `edge_index` is integers of shape (2, m). The nodes are 0 to node_count - 1, or
    by default to the largest id.

    `format` is "auto" to go by the file's start and extension. "matrix", "adjlist", "mtx", "metis",
    "leda", "graphml", "gml", "gexf", "dot", "json", "pajek", "sif", "dimacs" and "gspan" name a
    format. "csv", "tsv", "snap" and "konect" all mean an edge list, as do "edges", where every line
    is an edge, "header", where the first is not, and "hashtags", where a name may start with #.

    `columns` are the two of an edge list that hold each edge's ends, by name or by number from 1.
    By default they are the first two, or in a file those with well-known names.

    `two_mode` says that the sources and the targets are two kinds of node, whose names may clash.
    They are kept apart as "L..." and "R...".

    `node_names` gives each node, in the order of the rows, a new name: distinct strings, not empty.

    With `directed`, it keeps its directions, for functions with that keyword: from source to
    target, and from row to column. An edge that is said to be undirected is a mutual pair.

    Weights are ignored. Loops and repeated edges are dropped. A pickle holds the whole graph, with
    its names and the order of its edges.
    """

    notices: tuple[Notice, ...]
    """The notes and warnings from reading or building it."""

    def __init__(
        self,
        source: GraphSource = None,
        *,
        edge_index: ArrayLike | None = None,
        node_count: int | None = None,
        node_names: Iterable[str] | None = None,
        format: Format = "auto",
        columns: Columns | None = None,
        two_mode: bool = False,
        directed: bool = False,
        name: FilePath | None = None,
        **resources: Unpack[Resources],
    ) -> None:
        job = Job(**resources)
        self._handle = _abi.Graph()
        self._given_names: NDArray[Any] | None = None
        if edge_index is not None:
            source = _inputs.graph_or_edge_index(source, edge_index, node_count)
            node_count = None
        is_file = is_path(source) or is_bytes(source)
        if format != "auto" and not is_file:
            raise ArgumentError("format applies only to a path or to bytes")
        if columns is not None and not (is_file or is_frame(source)):
            raise ArgumentError("columns applies only to a path, to bytes or to a data frame")
        if two_mode and not (is_file or is_frame(source) or is_edge_array(source)):
            raise ArgumentError("two_mode applies only to a file, a data frame or an edge array")
        if node_count is not None and not (is_frame(source) or is_edge_array(source)):
            raise ArgumentError("node_count applies only to an edge array")
        if name is not None and not is_bytes(source):
            raise ArgumentError("name applies only to bytes")
        if is_path(source):
            options = reading_options(format, columns, two_mode=two_mode, directed=directed)
            job.run("dg_graph_read", c_string(source), options, self._handle)
        elif is_bytes(source):
            options = reading_options(format, columns, two_mode=two_mode, directed=directed)
            data = np.frombuffer(source, np.uint8)
            file_name = None if name is None else c_string(name)
            job.run("dg_graph_from_bytes", data, data.size, file_name, options, self._handle)
        elif (numbered := _inputs.as_numbered(source, directed=directed)) is not None:
            self._from_rows(job, numbered.node_count, *numbered.edges.T)
            self._given_names = numbered.names
        elif _inputs.is_sparse(source):
            offsets, neighbours = _inputs.csr_arrays(source)
            size = len(offsets) + len(neighbours)
            arrays = (index_array(offsets), index_array(neighbours))
            job.run("dg_graph_from_csr_arrays", *arrays, self._handle, size=size)
        elif two_mode or is_edge_table(source):
            self._from_table(job, EdgeTable(source, columns, two_mode=two_mode), node_count)
        else:
            self._from_ends(job, Ends(*_inputs.edge_array(source).T), node_count)
        if directed and not is_file:
            self._keep_directions(job)
        if node_names is not None:
            call("dg_graph_set_names", self._handle, string_array(_listed(node_names)))
            self._given_names = None
        self.notices = job.notices
        self._notes = job.respell(library.dg_graph_notes(self._handle))

    def _from_table(self, job: Job, table: EdgeTable, node_count: int | None) -> None:
        job.add_notices(table.warnings)
        strings = table.strings() if node_count is None else None
        if strings is None:
            self._from_ends(job, table.ends(), node_count)
        else:
            job.run("dg_graph_from_edge_arrays", 0, *strings, self._handle, size=len(table))

    def _from_ends(self, job: Job, ends: Ends, node_count: int | None) -> None:
        ends.check_node_count(node_count)
        if ends.names is not None:
            self._from_rows(job, len(ends.names), ends.sources, ends.targets)
            call("dg_graph_set_names", self._handle, string_array(ends.names))
        elif node_count is not None:
            node_count = unsigned("node_count", node_count, bits=32)
            self._from_rows(job, node_count, ends.sources, ends.targets)
        else:
            sources = narrowed("node id", ends.sources, np.int64)
            targets = narrowed("node id", ends.targets, np.int64)
            edges = len(sources)
            job.run("dg_graph_from_ids", sources, targets, edges, self._handle, size=edges)

    def _from_rows(
        self, job: Job, node_count: int, sources: NDArray[Any], targets: NDArray[Any]
    ) -> None:
        ends = (index_array(sources), index_array(targets))
        size = node_count + len(sources)
        job.run("dg_graph_from_edge_arrays", node_count, *ends, self._handle, size=size)

    def _keep_directions(self, job: Job) -> None:
        job.run("dg_graph_keep_directions", self._handle, size=self._size)

    def __getstate__(self) -> dict[str, Any]:
        state = dict(vars(self))
        del state["_handle"]
        # It is large, and is made again when it is needed.
        state.pop("_row_of", None)
        # The graph that is built from the distinct edges could not tell these.
        state["dropped_loops"] = self.dropped_loops
        state["dropped_repeats"] = self.dropped_repeats
        state["nodes"] = self.nodes
        state["is_directed"] = self.is_directed
        state["edge_rows"] = self._edge_rows(Job(), directed=self.is_directed)
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        edges = state.pop("edge_rows")
        vars(self).update(state)
        self.nodes.flags.writeable = False
        self._handle = _abi.Graph()
        if self._given_names is not None:
            self._from_rows(Job(), len(self.nodes), *edges.T)
        elif self.nodes.dtype == object:
            self._from_ends(Job(), Ends(edges[:, 0], edges[:, 1], self.nodes.tolist()), None)
        elif np.array_equal(self.nodes, np.arange(len(self.nodes))):
            self._from_rows(Job(), len(self.nodes), *edges.T)
        else:
            # Among ids, only a loop can stand for an isolated node.
            degrees = np.bincount(edges.ravel(), minlength=len(self.nodes))
            isolated = np.flatnonzero(degrees == 0)
            rows = np.concatenate([edges, np.column_stack([isolated, isolated])])
            self._from_ends(Job(), Ends(*self.nodes[rows.T]), None)
        if self.is_directed:
            self._keep_directions(Job())

    def __repr__(self) -> str:
        return f"<deepgraphlet.Graph of {self.node_count} nodes and {self.edge_count} edges>"

    @cached_property
    def node_count(self) -> int:
        return self._property("nodes")

    @cached_property
    def edge_count(self) -> int:
        """Distinct edges, without loops."""
        return self._property("edges")

    @cached_property
    def is_directed(self) -> bool:
        """Whether it keeps its directions."""
        return bool(self._property("is-directed"))

    @property
    def arc_count(self) -> int:
        """Distinct arcs, if it keeps its directions. A mutual pair is two arcs, and one edge."""
        return self._property("arcs")

    @property
    def isolated_count(self) -> int:
        """Nodes without an edge."""
        return self._property("isolated-nodes")

    @property
    def max_degree(self) -> int:
        return self._property("max-degree")

    @cached_property
    def dropped_loops(self) -> int:
        return self._property("dropped-loops")

    @cached_property
    def dropped_repeats(self) -> int:
        return self._property("dropped-repeats")

    @property
    def notes(self) -> str:
        """What the reader made of the file, such as a header that it found, in one text."""
        return self._notes

    @cached_property
    def nodes(self) -> NDArray[Any]:
        """Each node's name, in the order of the rows of every table."""
        if self._given_names is not None:
            names = self._given_names
        elif self._property("has-ids"):
            names = np.empty(self.node_count, np.int64)
            call("dg_graph_ids", self._handle, names, names.size)
        else:
            names = self._text_names()
        # Every table of this graph shares it.
        names.flags.writeable = False
        return names

    def edges(self, **resources: Unpack[Resources]) -> NDArray[Any]:
        """The names at the ends of each distinct edge, as it was first given: shape (m, 2)."""
        return self.nodes[self._edge_rows(Job(**resources))]

    def arcs(self, **resources: Unpack[Resources]) -> NDArray[Any]:
        """If it keeps its directions: edges(), and then the second arc of each mutual pair."""
        return self.nodes[self._edge_rows(Job(**resources), directed=True)]

    def index(self, name: Hashable) -> int:
        """The row of the node with this name. ArgumentError if there is none."""
        if self._given_names is not None:
            if name not in self._row_of:
                raise ArgumentError(f"the graph has no node {name!r}")
            return self._row_of[name]
        row = c_uint32()
        call("dg_graph_find", self._handle, c_string(str(name)), row)
        return row.value

    def indices(self, names: Iterable[Hashable]) -> NDArray[np.uint32]:
        """index() for many names. The error gives the position of the first that is unknown."""
        wanted = _listed(names)
        rows = np.empty(len(wanted), np.uint32)
        if self._given_names is None:
            texts = string_array([str(name) for name in wanted])
            call("dg_graph_find_all", self._handle, texts, rows, rows.size)
            return rows
        row_of = self._row_of
        for position, name in enumerate(wanted):
            if name not in row_of:
                place = f"at position {position} of the names"
                raise ArgumentError(f"the graph has no node {name!r}, {place}")
            rows[position] = row_of[name]
        return rows

    def write(self, path: FilePath, **resources: Unpack[Resources]) -> Outcome:
        """Saves the graph as a .dgg, whole or not at all.

        The names of a NetworkX or igraph graph are not kept: its nodes become their rows' numbers.
        """
        job = Job(**resources)
        job.run("dg_graph_write", self._handle, c_string(path))
        return Outcome(notices=job.notices)

    @cached_property
    def _row_of(self) -> dict[Hashable, int]:
        return {name: row for row, name in enumerate(self.nodes)}

    @property
    def _size(self) -> int:
        return self.node_count + self.edge_count

    def _property(self, name: str) -> int:
        value = c_uint64()
        call("dg_graph_property", self._handle, _abi.PROPERTY[name], value)
        return value.value

    def _edge_rows(self, job: Job, *, directed: bool = False) -> NDArray[np.uint32]:
        count = self.arc_count if directed else self.edge_count
        function = "dg_graph_arcs" if directed else "dg_graph_edges"
        ends = np.empty((2, count), np.uint32)
        job.run(function, self._handle, *ends, count, size=self._size)
        return ends.T

    def _text_names(self) -> NDArray[Any]:
        needed = c_uint64()
        # The first call only measures.
        with suppress(ShortBuffer):
            call("dg_graph_names", self._handle, create_string_buffer(1), 0, needed)
        joined = create_string_buffer(needed.value)
        call("dg_graph_names", self._handle, joined, len(joined), None)
        return np.fromiter(joined.raw.decode().split("\0"), object, self.node_count)


def _listed(names: Iterable[Any]) -> list[Any]:
    if isinstance(names, str):
        raise TypeError("a collection of names is needed, not one name")
    return list(names)


def reading_options(
    format: str, columns: Columns | None, *, two_mode: bool, directed: bool = False
) -> _abi.Options:
    options = _abi.Options()
    call("dg_options_new", options)
    call("dg_options_set_format", options, c_string(format))
    call("dg_options_set_two_mode", options, bool(two_mode))
    call("dg_options_set_directed", options, bool(directed))
    if columns is not None:
        check_columns(columns)
        call("dg_options_set_columns", options, *(c_string(str(column)) for column in columns))
    return options


def is_path(source: object) -> TypeGuard[FilePath]:
    return isinstance(source, str | os.PathLike)


def is_bytes(source: object) -> TypeGuard[bytes | bytearray]:
    return isinstance(source, bytes | bytearray)


def is_edge_array(source: object) -> bool:
    return isinstance(source, np.ndarray) or not (
        isinstance(source, Graph | _inputs.Numbered)
        or is_frame(source)
        or _inputs.is_data(source)
        or is_path(source)
        or is_bytes(source)
        or _inputs.is_foreign(source)
        or _inputs.is_sparse(source)
    )


def as_graph(
    source: GraphSource,
    job: Job,
    edge_index: ArrayLike | None = None,
    node_count: int | None = None,
    *,
    directed: bool = False,
) -> Graph:
    source = _inputs.graph_or_edge_index(source, edge_index, node_count)
    if isinstance(source, Graph):
        return source
    graph = Graph(source, directed=directed, **job.resources)
    job.notices += graph.notices
    return graph
