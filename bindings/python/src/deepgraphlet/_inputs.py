"""Other libraries' graphs as arrays. None of those libraries is imported here."""

import sys
from importlib import import_module
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._arguments import narrowed, unsigned
from .errors import ArgumentError


class Numbered(NamedTuple):
    """Edges, of shape (m, 2), between nodes numbered from 0. Without names, those are the names."""

    node_count: int
    edges: NDArray[np.uint32]
    names: NDArray[Any] | None = None


def is_sparse(source: object) -> bool:
    # Another thread may be halfway through importing it, and import_module waits for that.
    return "scipy.sparse" in sys.modules and import_module("scipy.sparse").issparse(source)


def is_foreign(source: object) -> bool:
    return _is_graph_of("networkx", source) or _is_graph_of("igraph", source)


def _is_graph_of(module: str, source: object) -> bool:
    return isinstance(source, getattr(sys.modules.get(module), "Graph", ()))


def from_foreign(graph: Any) -> Numbered:
    if _is_graph_of("networkx", graph):
        row_of = {name: row for row, name in enumerate(graph)}
        ends = np.fromiter(map(row_of.__getitem__, chain.from_iterable(graph.edges())), np.uint32)
        return Numbered(len(graph), ends.reshape(-1, 2), np.fromiter(graph, object, len(graph)))
    ends = np.fromiter(chain.from_iterable(graph.get_edgelist()), np.uint32)
    named = "name" in graph.vertex_attributes()
    names = np.fromiter(graph.vs["name"], object) if named else None
    return Numbered(graph.vcount(), ends.reshape(-1, 2), names)


def has_names(source: object) -> bool:
    """Whether these are edges between strings, to judge by the first."""
    if isinstance(source, np.ndarray):
        return source.ndim == 2 and source.size > 0 and isinstance(source[0, 0], str)
    first = source[0] if isinstance(source, list | tuple) and source else None
    return isinstance(first, list | tuple) and len(first) == 2 and isinstance(first[0], str)


def named_edges(source: Any) -> NDArray[Any]:
    edges = np.asarray(source, object)
    if edges.ndim != 2 or edges.shape[1] != 2:
        raise ArgumentError(f"an edge array has shape (m, 2), not {edges.shape}")
    return edges


def from_edges(source: Any, node_count: int | None) -> Numbered:
    return from_id_edges(source) if node_count is None else from_numbered_edges(source, node_count)


def from_numbered_edges(source: Any, node_count: int) -> Numbered:
    edges = narrowed("node id", edge_array(source), np.uint32)
    return Numbered(unsigned("node_count", node_count, bits=32), edges)


def from_id_edges(source: Any) -> Numbered:
    ids = narrowed("node id", edge_array(source), np.int64)
    names = np.unique(ids)
    return Numbered(len(names), names.searchsorted(ids).astype(np.uint32), names)


def from_edge_index(source: Any, node_count: int | None) -> Numbered:
    index = np.asarray(source)
    if index.ndim != 2 or len(index) != 2:
        raise ArgumentError(f"an edge_index has shape (2, m), not {index.shape}")
    edges = narrowed("node id", edge_array(index.T), np.uint32)
    if node_count is None:
        node_count = int(edges.max()) + 1 if edges.size else 0
    return from_numbered_edges(edges, node_count)


def edge_array(source: Any) -> NDArray[Any]:
    edges = np.asarray(source)
    if edges.shape in ((0,), (0, 2)):
        return np.empty((0, 2), np.int64)
    if edges.ndim == 0:
        raise TypeError(
            "a graph is an edge array, a SciPy sparse matrix, a NetworkX or igraph graph, "
            f"a path or bytes, not {type(source).__name__}"
        )
    if edges.ndim != 2 or edges.shape[1] != 2:
        raise ArgumentError(
            f"an edge array has shape (m, 2), not {edges.shape}: transpose one of shape (2, m), "
            "and give an adjacency matrix as scipy.sparse.csr_array(matrix)"
        )
    if edges.dtype.kind not in "iu":
        raise TypeError(f"an edge array holds integers of up to 64 bits, not {edges.dtype}")
    return edges


def csr_arrays(matrix: Any) -> tuple[NDArray[Any], NDArray[Any]]:
    """The offsets and neighbours of the entries that are not zero."""
    if matrix.ndim != 2 or matrix.shape[0] != matrix.shape[1]:
        raise ArgumentError(f"an adjacency matrix is square, not of shape {matrix.shape}")
    # Even for CSC: the rows of edge orbits follow the entries row by row, whatever the format.
    matrix = matrix.tocsr()
    if not (matrix.has_canonical_format and matrix.data.all()):
        matrix = matrix.copy()
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
    return matrix.indptr, matrix.indices
