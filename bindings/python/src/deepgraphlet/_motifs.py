"""Which graphlets are more common, or rarer, than by chance."""

from ctypes import c_char_p, c_uint32, c_uint64
from dataclasses import dataclass
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _abi
from ._abi import call
from ._arguments import FilePath, choice, unsigned
from ._graph import GraphSource, as_graph
from ._job import Job, Resources
from ._library import library
from ._options import Method, sampling_options, set_random_graphs
from ._output import set_output
from ._tables import Table

COLUMNS = ("count", "random_mean", "random_sd", "z", "p", "profile")


@dataclass(frozen=True, eq=False)
class Motifs(Table):
    """A row for each graphlet, such as "G5". "z" and "profile" are NaN where "random_sd" is 0."""

    names: tuple[str, ...]
    """Such as "4-cycle". Most directed patterns of order 4 have an empty one."""
    count_errors: NDArray[np.float64]
    """The standard error of each sampled count, or 0."""
    random_graphs: int
    summary: str
    """The random graphs, how their mixing was judged, and the plan."""

    def to_pandas(self) -> Any:
        """A pandas.DataFrame, whose index is "pattern" and whose first column is "name"."""
        return super().to_pandas().reset_index("name")

    def _keys(self) -> dict[str, NDArray[Any]]:
        return {"pattern": self.rows, "name": np.array(self.names)}


def motifs(
    graph: GraphSource = None,
    *,
    edge_index: ArrayLike | None = None,
    node_count: int | None = None,
    order: int = 4,
    directed: bool = False,
    random_graphs: int | None = None,
    method: Method = "auto",
    seed: int = 1,
    output: FilePath | None = None,
    **resources: Unpack[Resources],
) -> Motifs:
    """Each graphlet's copies, against those in random graphs that have the same degrees.

    Args:
        graph: A Graph, or whatever Graph() takes.
        edge_index: In place of `graph`, with any `node_count`, as for estimate().
        order: The most nodes in a graphlet: 3, 4 or 5.
        directed: Use directions, up to order 4, and keep every in-, out- and mutual degree.
        random_graphs: By default 1,000 where that takes about a minute, and as few as 20.
        method: "auto" samples the orders that cost too much to count. "exact" and "sample" choose
            for all orders.
        output: Also write the table to this file, as for estimate().
    """
    job = Job(**resources)
    options = sampling_options(None, seed)
    call("dg_options_set_order", options, unsigned("order", order, bits=32))
    call("dg_options_set_directed", options, bool(directed))
    call("dg_options_set_method", options, choice("method", method, _abi.METHOD))
    set_random_graphs(options, random_graphs)
    if output is not None:
        set_output(options, output)
    built = as_graph(graph, job, edge_index, node_count, directed=directed)
    found = _abi.Motifs()
    job.run("dg_graph_motifs", built._handle, options, found)
    return _read(found, job)


def _read(found: _abi.Motifs, job: Job) -> Motifs:
    rows = c_uint64()
    random_graphs = c_uint32()
    call("dg_motifs_size", found, rows, random_graphs)
    values = np.empty((rows.value, _abi.MOTIF["values"]))
    patterns = [c_char_p() for _ in values]
    names = [c_char_p() for _ in values]
    for row, cells in enumerate(values):
        call("dg_motifs_row", found, row, patterns[row], names[row], cells, cells.size)
    return Motifs(
        values=values[:, : len(COLUMNS)].copy(),
        rows=np.array([(pattern.value or b"").decode() for pattern in patterns]),
        columns=COLUMNS,
        names=tuple((name.value or b"").decode() for name in names),
        count_errors=values[:, _abi.MOTIF["count-error"]].copy(),
        random_graphs=random_graphs.value,
        summary=library.dg_motifs_summary(found).decode(),
        notices=job.notices,
    )
