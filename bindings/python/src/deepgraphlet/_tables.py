"""Results."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray


@dataclass(frozen=True, eq=False)
class Table:
    """Numbers with the names of their rows and columns. NumPy takes it for its `values`."""

    values: NDArray[Any]
    rows: NDArray[Any]
    """Node names; for edges, pairs of them; for totals and predictions, the graph's number."""
    columns: tuple[str, ...]

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        # NumPy 1 never passes `copy`, and refuses None for it.
        if copy is None:
            return np.asarray(self.values, dtype)
        return np.array(self.values, dtype, copy=copy)


@dataclass(frozen=True, eq=False)
class Batch(Table):
    """Many graphs' tables, one below the other."""

    offsets: NDArray[np.int64]
    """Graph g has the rows from offsets[g] up to offsets[g + 1]."""


@dataclass(frozen=True, eq=False)
class Predictions(Table):
    """A row for each graph: the probability of each class, or the predicted values."""

    classes: NDArray[np.int64] | None
    """The label of each column, or None for a regression."""


@dataclass(frozen=True, eq=False)
class Estimate(Table):
    """A table of frequencies or counts, with how it was made and how good it is."""

    errors: NDArray[Any] | None
    """Standard errors in the shape of `values`, if they were asked for."""
    method: str
    """The one that ran: never "auto"."""
    exact_up_to: int
    samples: int
    audit: tuple[float, float, float] | None
    """If asked for: KL(true || estimate) in nats, then the two ends of an interval for it."""
    summary: str


@dataclass(frozen=True)
class Report:
    """What an Estimate tells besides its numbers, for an estimate whose numbers went elsewhere."""

    method: str
    exact_up_to: int
    samples: int
    audit: tuple[float, float, float] | None
    summary: str


@dataclass(frozen=True, eq=False)
class Matches:
    """The nodes that are most like some given ones."""

    nodes: NDArray[Any]
    """The names that were asked about."""
    matches: NDArray[Any]
    """A row of names for each of them, the best first."""
    similarities: NDArray[np.float64]
    """From 0 to 1, in the shape of `matches`."""
    measure: str
    """What was compared: "orbits" or "frequencies"."""


@cache
def graphlet_columns(count: int) -> tuple[str, ...]:
    return tuple(f"G{number}" for number in range(1, count + 1))


@cache
def orbit_columns(count: int) -> tuple[str, ...]:
    return tuple(f"O{number}" for number in range(count))
