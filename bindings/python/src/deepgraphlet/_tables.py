"""Results."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import _export
from ._notices import Notice


@dataclass(frozen=True, eq=False)
class Noted:
    """What every result has."""

    notices: tuple[Notice, ...] = field(default=(), kw_only=True, compare=False)
    """The call's notes and warnings, with those on any input that it had to read or build."""


@dataclass(frozen=True, eq=False)
class Outcome(Noted):
    """The result of a call whose numbers went elsewhere, such as to a file."""

    measure: str | None = None
    """From similar(), as in Matches."""


@dataclass(frozen=True, eq=False)
class Table(Noted):
    """Numbers with the names of their rows and columns. NumPy takes it for its `values`."""

    values: NDArray[Any]
    rows: NDArray[Any]
    """Node names; for edges, pairs of them; for totals and predictions, the graph's number."""
    columns: tuple[str, ...]
    _of_graphs: bool = field(default=False, kw_only=True, repr=False)
    """Whether `rows` are graphs' numbers, which look like the names of nodes."""

    def to_pandas(self) -> Any:
        """A pandas.DataFrame. Its index is "node", or "source" and "target", or "graph".

        The nodes or edges of a Batch have "graph" as a first level.
        """
        return _export.to_pandas(self._keys(), self.values, self.columns)

    def to_polars(self) -> Any:
        """A polars.DataFrame, whose first columns are the index of to_pandas()."""
        return _export.to_polars(self._keys(), self.values, self.columns)

    def _keys(self) -> dict[str, NDArray[Any]]:
        if self._of_graphs:
            return {"graph": self.rows}
        if self.rows.ndim == 1:
            return {"node": self.rows}
        return {"source": self.rows[:, 0], "target": self.rows[:, 1]}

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

    def _keys(self) -> dict[str, NDArray[Any]]:
        heights = np.diff(self.offsets)
        return {"graph": np.arange(len(heights)).repeat(heights), **super()._keys()}


@dataclass(frozen=True, eq=False)
class Predictions(Table):
    """A row for each graph: the probability of each class, or the predicted values."""

    classes: NDArray[np.int64] | None
    """The label of each column, or None for a regression."""

    def _keys(self) -> dict[str, NDArray[Any]]:
        return {"graph": self.rows}


@dataclass(frozen=True, kw_only=True)
class CountAudit:
    """The measured error of the counts: of the orbits with of="orbits", else of the graphlets."""

    miss_rate: tuple[float, float, float]
    """As in score_counts(), of the cells that were judged; then an interval for the whole table."""
    log_error: tuple[float, float, float]
    """Likewise."""
    judged: tuple[float, ...]
    """For each column, the share of its cells that the audit could judge."""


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
    reason: str = field(default="", kw_only=True)
    """Why this plan was chosen."""
    count_audit: CountAudit | None = field(default=None, kw_only=True)
    """With an audit, unless the model gives no counts."""


@dataclass(frozen=True)
class Forecast:
    """What a plan would take."""

    memory: int
    """The bytes of the memory budget, on one thread."""
    memory_per_thread: int
    """The most bytes that each further thread adds."""
    cpu_seconds: float
    """The time on one CPU core, as an order of magnitude."""


@dataclass(frozen=True)
class Report(Noted):
    """What an Estimate tells besides its numbers, for an estimate whose numbers went elsewhere."""

    method: str
    exact_up_to: int
    samples: int
    audit: tuple[float, float, float] | None
    summary: str
    reason: str = field(default="", kw_only=True, compare=False)
    forecast: Forecast | None = field(default=None, kw_only=True)
    """Only from estimate(explain=True)."""
    count_audit: CountAudit | None = field(default=None, kw_only=True, compare=False)


@dataclass(frozen=True)
class Page(Report):
    """An HTML report, with the plan and the audit of its frequencies."""

    html: str = field(repr=False)
    """The whole page. It needs no other file, and no network."""


@dataclass(frozen=True, eq=False)
class Matches(Noted):
    """The nodes that are most like some given ones."""

    nodes: NDArray[Any]
    """The names that were asked about."""
    matches: NDArray[Any]
    """A row of names for each of them, the best first."""
    similarities: NDArray[np.float64]
    """From 0 to 1, in the shape of `matches`."""
    measure: str
    """What was compared: "orbits", "estimated-orbits", "directed-orbits" or "frequencies"."""

    def to_pandas(self) -> Any:
        """A pandas.DataFrame of the "similarity", whose index is "node" and "match"."""
        return _export.to_pandas(*self._as_table())

    def to_polars(self) -> Any:
        """A polars.DataFrame with the columns "node", "match" and "similarity"."""
        return _export.to_polars(*self._as_table())

    def _as_table(self) -> tuple[dict[str, NDArray[Any]], NDArray[Any], list[str]]:
        keys = {"node": self.nodes.repeat(self.matches.shape[1]), "match": self.matches.ravel()}
        return keys, self.similarities.reshape(-1, 1), ["similarity"]


@cache
def graphlet_columns(count: int) -> tuple[str, ...]:
    return tuple(f"G{number}" for number in range(1, count + 1))


@cache
def orbit_columns(count: int) -> tuple[str, ...]:
    return tuple(f"O{number}" for number in range(count))
