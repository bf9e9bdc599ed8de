"""Other libraries' graphs as arrays. None of those libraries is imported here."""

import sys
from importlib import import_module
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._arguments import is_instance, narrowed, unsigned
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
    return is_instance(source, "networkx", "Graph") or is_instance(source, "igraph", "Graph")


def is_data(source: object) -> bool:
    """Whether it is a graph of PyTorch Geometric's, even one that from_data() refuses."""
    return is_instance(source, "torch_geometric.data.data", "BaseData")


def as_numbered(source: object, *, directed: bool = False) -> Numbered | None:
    """The graph, if it is of a kind that numbers its own nodes.

    For a `directed` graph, an undirected one's edges are given both ways.
    """
    if isinstance(source, Numbered):
        return source
    if is_data(source):
        return from_data(source)
    if not is_foreign(source):
        return None
    graph: Any = source
    numbered = _from_foreign(graph)
    if not directed or graph.is_directed():
        return numbered
    edges = numbered.edges
    reverses = edges[edges[:, 0] != edges[:, 1], ::-1]
    return numbered._replace(edges=np.concatenate([edges, reverses]))


def _from_foreign(graph: Any) -> Numbered:
    if is_instance(graph, "networkx", "Graph"):
        row_of = {name: row for row, name in enumerate(graph)}
        ends = np.fromiter(map(row_of.__getitem__, chain.from_iterable(graph.edges())), np.uint32)
        return Numbered(len(graph), ends.reshape(-1, 2), np.fromiter(graph, object, len(graph)))
    ends = np.fromiter(chain.from_iterable(graph.get_edgelist()), np.uint32)
    named = "name" in graph.vertex_attributes()
    names = np.fromiter(graph.vs["name"], object) if named else None
    return Numbered(graph.vcount(), ends.reshape(-1, 2), names)


def from_data(data: Any) -> Numbered:
    if not is_instance(data, "torch_geometric.data", "Data"):
        advice = "; to_homogeneous() gives one" if hasattr(data, "to_homogeneous") else ""
        raise TypeError(f"a Data is needed, not {type(data).__name__}{advice}")
    if data.edge_index is None:
        raise ArgumentError("the Data has no edge_index")
    return from_edge_index(data.edge_index, data.num_nodes)


def has_names(source: object) -> bool:
    """Whether these are edges between strings, to judge by the first."""
    if isinstance(source, np.ndarray):
        first = source[0, :2].tolist() if source.ndim == 2 and source.size else None
    else:
        first = source[0] if isinstance(source, list | tuple) and source else None
    if not isinstance(first, list | tuple) or len(first) != 2:
        return False
    return any(isinstance(end, str) for end in first)


def named_edges(source: Any) -> NDArray[Any]:
    edges = source if isinstance(source, np.ndarray) else np.asarray(source, object)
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


def graph_or_edge_index(graph: Any, edge_index: Any, node_count: int | None) -> Any:
    """The one that the caller gave, as a source for Graph()."""
    if (graph is None) == (edge_index is None):
        raise TypeError("give either a graph or an edge_index")
    if edge_index is not None:
        return from_edge_index(edge_index, node_count)
    if node_count is not None:
        raise ArgumentError("node_count applies only to an edge_index")
    return graph


def from_edge_index(source: Any, node_count: int | None) -> Numbered:
    if is_instance(source, "torch", "Tensor"):
        # An EdgeIndex wraps its tensor, and NumPy sees neither through that nor into a GPU.
        source = (source.as_tensor() if hasattr(source, "as_tensor") else source).cpu()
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
            "a graph is an edge array, a data frame, a SciPy sparse matrix, a graph of NetworkX, "
            f"igraph or PyTorch Geometric, a path or bytes, not {type(source).__name__}"
        )
    if edges.ndim != 2 or edges.shape[1] != 2:
        raise ArgumentError(
            f"an edge array has shape (m, 2), not {edges.shape}: transpose one of shape (2, m) "
            "or give it as `edge_index=`, "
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
