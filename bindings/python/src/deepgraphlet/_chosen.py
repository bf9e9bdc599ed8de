"""The nodes and pairs that a caller asks about, by name."""

from collections.abc import Hashable, Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._graph import Graph
from .errors import ArgumentError

Pairs: TypeAlias = Iterable[Iterable[Hashable]] | NDArray[Any]


def pair_rows(graph: Graph, pairs: Pairs) -> NDArray[np.uint32]:
    """The rows of each pair's two nodes: shape (n, 2)."""
    sources = []
    targets = []
    for position, pair in enumerate(pairs.tolist() if isinstance(pairs, np.ndarray) else pairs):
        ends = tuple(pair) if isinstance(pair, Iterable) and not isinstance(pair, str) else ()
        if len(ends) != 2:
            raise ArgumentError(f"position {position} of the pairs is not two names: {pair!r}")
        sources.append(ends[0])
        targets.append(ends[1])
    # Each side by itself, so that an error's position is that of the pair.
    return np.column_stack([graph.indices(sources), graph.indices(targets)])
