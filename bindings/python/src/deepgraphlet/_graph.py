"""The graph."""

import os
from collections.abc import Hashable, Iterable
from contextlib import suppress
from ctypes import c_uint32, c_uint64, create_string_buffer
from functools import cached_property
from typing import Any, Literal, TypeAlias, TypeGuard, Unpack

import numpy as np
from numpy.typing import NDArray

from . import _abi, _inputs
from ._abi import call
from ._arguments import FilePath, c_string, narrowed, unsigned
from ._arrays import index_array, string_array
from ._failures import ShortBuffer
from ._job import Job, Resources
from ._library import library
from ._notices import Notice
from ._tables import Outcome
from .errors import ArgumentError

# Whatever Graph() takes. SciPy, NetworkX and igraph are optional, so their types cannot be named.
GraphSource: TypeAlias = Any
Format: TypeAlias = Literal[
    "auto",
    "edges",
    "header",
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
Columns: TypeAlias = tuple[str | int, str | int]


class Graph:
    """An immutable, simple, undirected graph, which any number of threads may share.

    `source` is one of:

    - an integer array, or a list, of shape (m, 2). The nodes are the ids that occur, ascending;
      or, with `node_count`, all of 0 to node_count - 1;
    - the same of strings. The nodes are the names that occur, in order of first appearance;
    - a square SciPy sparse matrix, in which each entry that is not zero is an edge;
    - a NetworkX or igraph graph, whose nodes keep their names and order;
    - the path of a graph file, plain or compressed by gzip, bzip2, xz or zstd;
    - the path of a .dgg, which is mapped. It must not be changed in place while the graph lives;
    - the bytes of a graph file other than a .dgg. `name` is then its file name, which is never
      opened: it stands in messages, and its extension helps to tell the format.

    `format` is "auto" to go by the file's start and extension. "mtx", "metis", "leda", "graphml",
    "gml", "pajek", "sif" and "dimacs" name a format. "csv", "tsv", "snap" and "konect" all mean an
    edge list, as do "edges", where every line is an edge, and "header", where the first is not.

    `columns` are the two of an edge list that hold each edge's ends, by name or by number from 1.
    By default they are those with well-known names, or else the first two.

    `node_names` gives each node, in the order of the rows, a new name: distinct strings, not empty.

    Directions and weights are ignored. Loops and repeated edges are dropped.
    """

    notices: tuple[Notice, ...]
    """The notes and warnings from reading or building it."""

    def __init__(
        self,
        source: GraphSource,
        *,
        node_count: int | None = None,
        node_names: Iterable[str] | None = None,
        format: Format = "auto",
        columns: Columns | None = None,
        name: FilePath | None = None,
        **resources: Unpack[Resources],
    ) -> None:
        job = Job(**resources)
        self._handle = _abi.Graph()
        self._given_names: NDArray[Any] | None = None
        is_file = is_path(source) or is_bytes(source)
        if format != "auto" and not is_file:
            raise ArgumentError("format applies only to a path or to bytes")
        if columns is not None and not is_file:
            raise ArgumentError("columns applies only to a path or to bytes")
        if name is not None and not is_bytes(source):
            raise ArgumentError("name applies only to bytes")
        if node_count is not None:
            if not is_edge_array(source):
                raise ArgumentError("node_count applies only to an edge array")
            self._from_edges(
                job, unsigned("node_count", node_count, bits=32), _inputs.edge_array(source)
            )
        elif is_path(source):
            options = reading_options(format, columns)
            job.run("dg_graph_read", c_string(source), options, self._handle)
        elif is_bytes(source):
            options = reading_options(format, columns)
            data = np.frombuffer(source, np.uint8)
            file_name = None if name is None else c_string(name)
            job.run("dg_graph_from_bytes", data, data.size, file_name, options, self._handle)
        elif _inputs.is_foreign(source):
            foreign = _inputs.from_foreign(source)
            self._from_edges(job, foreign.node_count, foreign.edges)
            self._given_names = foreign.names
        elif _inputs.is_sparse(source):
            offsets, neighbours = _inputs.csr_arrays(source)
            size = len(offsets) + len(neighbours)
            arrays = (index_array(offsets), index_array(neighbours))
            job.run("dg_graph_from_csr_arrays", *arrays, self._handle, size=size)
        elif _inputs.has_names(source):
            named = _inputs.named_edges(source)
            ends = map(string_array, named.T)
            job.run("dg_graph_from_edge_arrays", 0, *ends, self._handle, size=len(named))
        else:
            sources, targets = narrowed("node id", _inputs.edge_array(source).T, np.int64)
            edges = len(sources)
            job.run("dg_graph_from_ids", sources, targets, edges, self._handle, size=edges)
        if node_names is not None:
            call("dg_graph_set_names", self._handle, string_array(_listed(node_names)))
            self._given_names = None
        self.notices = job.notices
        self._notes = job.respell(library.dg_graph_notes(self._handle))

    def _from_edges(self, job: Job, node_count: int, edges: NDArray[Any]) -> None:
        ends = map(index_array, edges.T)
        size = node_count + len(edges)
        job.run("dg_graph_from_edge_arrays", node_count, *ends, self._handle, size=size)

    def __repr__(self) -> str:
        return f"<deepgraphlet.Graph of {self.node_count} nodes and {self.edge_count} edges>"

    @cached_property
    def node_count(self) -> int:
        return self._property("nodes")

    @cached_property
    def edge_count(self) -> int:
        """Distinct edges, without loops."""
        return self._property("edges")

    @property
    def isolated_count(self) -> int:
        """Nodes without an edge."""
        return self._property("isolated-nodes")

    @property
    def max_degree(self) -> int:
        return self._property("max-degree")

    @property
    def dropped_loops(self) -> int:
        return self._property("dropped-loops")

    @property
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

    def _edge_rows(self, job: Job) -> NDArray[np.uint32]:
        ends = np.empty((2, self.edge_count), np.uint32)
        job.run("dg_graph_edges", self._handle, *ends, self.edge_count, size=self._size)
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


def reading_options(format: str, columns: Columns | None) -> _abi.Options:
    options = _abi.Options()
    call("dg_options_new", options)
    call("dg_options_set_format", options, c_string(format))
    if columns is not None:
        if isinstance(columns, str) or len(columns) != 2:
            raise ArgumentError(f"columns must be a source and a target, not {columns!r}")
        call("dg_options_set_columns", options, *(c_string(str(column)) for column in columns))
    return options


def is_path(source: object) -> TypeGuard[FilePath]:
    return isinstance(source, str | os.PathLike)


def is_bytes(source: object) -> TypeGuard[bytes | bytearray]:
    return isinstance(source, bytes | bytearray)


def is_edge_array(source: object) -> bool:
    return isinstance(source, np.ndarray) or not (
        isinstance(source, Graph)
        or is_path(source)
        or is_bytes(source)
        or _inputs.is_foreign(source)
        or _inputs.is_sparse(source)
    )


def as_graph(source: GraphSource, job: Job) -> Graph:
    if isinstance(source, Graph):
        return source
    graph = Graph(source, **job.resources)
    job.notices += graph.notices
    return graph
