"""Collections of graphs."""

import operator
from collections.abc import Iterable, Iterator, Mapping
from ctypes import c_uint64
from functools import cached_property
from os import PathLike
from typing import Any, Literal, NamedTuple, Self, TypeAlias, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _abi
from ._abi import call
from ._arguments import Columns, FilePath, c_string, choice, narrowed, unsigned
from ._batch import batch_arguments, number_all, offsets_of, with_node_counts
from ._graph import Format, Graph, GraphSource, reading_options
from ._job import Job, Resources
from ._library import library
from ._notices import Notice
from ._tables import Outcome
from .errors import ArgumentError

Level: TypeAlias = Literal["nodes", "edges", "graphs"]
CollectionFormat: TypeAlias = Literal["tu", "graph6"]
CollectionSource: TypeAlias = "Collection | FilePath | Iterable[GraphSource]"


class Shape(NamedTuple):
    rows: int
    label_columns: int
    attribute_columns: int


class Collection:
    """Immutable graphs in an order, with any labels and attributes. Threads may share one.

    `source` is one of:

    - the path of a TU folder or zip, of a graph6 file, or of one graph. `format`, `columns` and
      `two_mode` are as for Graph(), and `format` may also be "tu" or "graph6";
    - any number of Graphs, or of whatever Graph() takes. `node_counts` gives each edge array's
      `node_count`. Names are not kept: each graph's nodes are numbered from 0, in Graph()'s order.

    `labels` are integers and `attributes` are reals. Each maps "nodes", "edges" or "graphs" to an
    array with a value or a row for each, graph by graph. Edges have one for each row of an edge
    array or a data frame, each column of a Data's edge_index, each edge of a NetworkX or igraph
    graph, each line of a TU file, or else each of Graph.edges(). Loops and repeated edges are
    dropped with their values.
    """

    notices: tuple[Notice, ...]
    """The notes and warnings from reading or building it."""

    def __init__(
        self,
        source: FilePath | Iterable[GraphSource],
        *,
        node_counts: Iterable[int] | None = None,
        labels: Mapping[Level, ArrayLike] | None = None,
        attributes: Mapping[Level, ArrayLike] | None = None,
        format: Format | CollectionFormat = "auto",
        columns: Columns | None = None,
        two_mode: bool = False,
        **resources: Unpack[Resources],
    ) -> None:
        job = Job(**resources)
        self._handle = _abi.Collection()
        if isinstance(source, str | PathLike):
            if node_counts is not None:
                raise ArgumentError("node_counts applies only to edge arrays")
            options = reading_options(format, columns, two_mode=two_mode)
            job.run("dg_collection_read", c_string(source), options, self._handle)
        elif format != "auto" or columns is not None or two_mode:
            raise ArgumentError("format, columns and two_mode apply only to a path")
        else:
            given = with_node_counts(source, node_counts)
            batch = batch_arguments(number_all(given, job, distinct_edges=False))
            job.run("dg_collection_from_edges", *batch, self._handle, size=batch.size)
        self._keep_notices(job)
        for of, values in _by_level("labels", labels, "biu", "integers of up to 64 bits"):
            self._set("dg_collection_set_labels", of, narrowed("label", values, np.int64))
        for of, values in _by_level("attributes", attributes, "biuf", "real numbers"):
            self._set("dg_collection_set_attributes", of, np.ascontiguousarray(values, np.float64))

    @classmethod
    def _made_by(cls, resources: Resources, function: str, *arguments: Any) -> Self:
        job = Job(**resources)
        collection = cls.__new__(cls)
        collection._handle = _abi.Collection()
        job.run(function, *arguments, collection._handle)
        collection._keep_notices(job)
        return collection

    def _keep_notices(self, job: Job) -> None:
        self.notices = job.notices
        self._notes = job.respell(library.dg_collection_notes(self._handle))

    def __repr__(self) -> str:
        return f"<deepgraphlet.Collection of {len(self)} graphs>"

    def __len__(self) -> int:
        return len(self.node_counts)

    def __getitem__(self, index: int) -> Graph:
        graph = range(len(self))[operator.index(index)]
        start, end = self._edge_offsets[graph : graph + 2]
        return Graph(self._edges[start:end], node_count=self.node_counts[graph])

    def __iter__(self) -> Iterator[Graph]:
        return map(self.__getitem__, range(len(self)))

    @property
    def node_counts(self) -> NDArray[np.int64]:
        return self._sizes[0]

    @property
    def edge_counts(self) -> NDArray[np.int64]:
        """Each graph's distinct edges, without loops."""
        return self._sizes[1]

    @property
    def notes(self) -> str:
        """What was dropped or left unread, in one text."""
        return self._notes

    def labels(self, of: Level) -> NDArray[np.int64]:
        """A row for each node, distinct edge or graph. It has no columns if there are no labels."""
        shape = self._shape(of)
        values = np.empty((shape.rows, shape.label_columns), np.int64)
        call("dg_collection_labels", self._handle, _abi.OF[of], values, values.size)
        return values

    def attributes(self, of: Level) -> NDArray[np.float64]:
        """As labels()."""
        shape = self._shape(of)
        values = np.empty((shape.rows, shape.attribute_columns), np.float64)
        call("dg_collection_attributes", self._handle, _abi.OF[of], values, values.size)
        return values

    def write(self, path: FilePath, **resources: Unpack[Resources]) -> Outcome:
        """Saves a TU folder; or graph6, which has no labels or attributes, if `path` ends in .g6.

        An older folder is replaced only if it holds nothing but files that this could write.
        """
        job = Job(**resources)
        job.run("dg_collection_write", self._handle, c_string(path))
        return Outcome(notices=job.notices)

    def _by_given_edge(self, table: NDArray[Any], given_count: int) -> NDArray[Any]:
        """From a row for each distinct edge, one for each edge as it was given. Loops get zeros."""
        rows = np.empty(given_count, np.uint32)
        call("dg_collection_edge_rows", self._handle, rows, rows.size, None)
        rows[rows == _abi.NO_ROW] = len(table)
        padded = np.concatenate([table, np.zeros((1, table.shape[1]), table.dtype)])
        return padded[rows]

    def _set(self, function: str, of: int, values: NDArray[Any]) -> None:
        columns = unsigned("the number of columns", values.shape[1], bits=32)
        call(function, self._handle, of, values, columns, values.size)

    def _shape(self, of: Level) -> Shape:
        numbers = c_uint64(), c_uint64(), c_uint64()
        call("dg_collection_shape", self._handle, choice("of", of, _abi.OF), *numbers)
        return Shape(*(number.value for number in numbers))

    @cached_property
    def _sizes(self) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
        narrow = np.empty((2, self._shape("graphs").rows), np.uint32)
        call("dg_collection_sizes", self._handle, *narrow, narrow.shape[1])
        sizes = narrow.astype(np.int64)
        sizes.flags.writeable = False
        return sizes[0], sizes[1]

    @cached_property
    def _edge_offsets(self) -> NDArray[np.int64]:
        return offsets_of(self.edge_counts)

    @cached_property
    def _edges(self) -> NDArray[np.uint32]:
        ends = np.empty((2, self._shape("edges").rows), np.uint32)
        call("dg_collection_edges", self._handle, *ends, ends.shape[1])
        return ends.T


def _by_level(
    name: str, tables: Mapping[Level, ArrayLike] | None, kinds: str, in_words: str
) -> Iterator[tuple[int, NDArray[Any]]]:
    """Each level's number and its table, whose NumPy `dtype.kind` must be among `kinds`."""
    if tables is None:
        return
    if not isinstance(tables, Mapping):
        raise TypeError(f"{name} maps 'nodes', 'edges' or 'graphs' to an array")
    for level, table in tables.items():
        of = choice(f"a key of {name}", level, _abi.OF)
        values = np.asarray(table)
        if values.ndim not in (1, 2):
            raise ArgumentError(f"{name} have one or two dimensions, not the shape {values.shape}")
        if values.size and values.dtype.kind not in kinds:
            raise TypeError(f"{name} are {in_words}, not {values.dtype}")
        yield of, values[:, None] if values.ndim == 1 else values


def as_collection(source: CollectionSource, job: Job) -> Collection:
    if isinstance(source, Collection):
        return source
    collection = Collection(source, **job.resources)
    job.notices += collection.notices
    return collection
