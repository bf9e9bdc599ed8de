"""Many small questions about one graph."""

from collections.abc import Hashable, Iterable
from typing import Any, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _abi
from ._arguments import FilePath, choice
from ._arrays import index_array
from ._chosen import Pairs, pair_rows
from ._count import Order, count_columns, set_counting
from ._graph import GraphSource, as_graph
from ._job import Job, Resources
from ._model import Model
from ._notices import Notice
from ._options import ExactOrder, Method, estimate_options, set_layout
from ._quantity import Estimated, quantity_of
from ._report import as_estimate, read_report
from ._tables import Estimate, Report, Table
from ._wide import whole_counts


class Queries:
    """Answers questions about a few nodes or pairs of one graph, from any threads at once.

    Making one does all that needs the whole graph. A question's time and memory then follow its
    nodes' neighbourhoods. The keywords hold for every question, and are those of count() and
    estimate().

    `method` says what to prepare. "auto" serves exact and sampled rows, and "exact" only exact
    ones. "sample" and "model" serve those estimates, and exact rows are then slower. By default,
    estimates count no order exactly, and the sampler makes 8,192 draws.
    """

    notices: tuple[Notice, ...]
    """The notes and warnings from making it."""

    def __init__(
        self,
        graph: GraphSource = None,
        *,
        edge_index: ArrayLike | None = None,
        node_count: int | None = None,
        of: Estimated = "graphlets",
        order: Order = 5,
        induced: bool = True,
        method: Method = "auto",
        exact_up_to: ExactOrder | None = None,
        samples: int | None = None,
        seed: int = 1,
        model: Model | FilePath | None = None,
        device: str = "cpu",
        column_major: bool = False,
        **resources: Unpack[Resources],
    ) -> None:
        job = Job(**resources)
        orbits = quantity_of(of).is_orbits
        self._options = estimate_options(
            job, method, exact_up_to, samples, seed, model, device, audit=False, orbits=orbits
        )
        set_counting(self._options, order, induced)
        self._layout = set_layout(self._options, column_major)
        self._of = of
        self._graph = as_graph(graph, job, edge_index, node_count)
        self._handle = _abi.Queries()
        report = _abi.Report()
        job.run("dg_queries_new", self._graph._handle, self._options, self._handle, report)
        self._report = read_report(report, job, has_audit=False)
        self.notices = job.notices
        # The graph lists and indexes its names on first use, which no question should pay for.
        self._names = self._graph.nodes
        self._graph.indices([])

    def report(self) -> Report:
        """The plan of its estimates."""
        return self._report

    def count_nodes(
        self,
        nodes: Iterable[Hashable],
        *,
        of: Estimated | None = None,
        **resources: Unpack[Resources],
    ) -> Table:
        """The rows that count() gives these nodes. By default, `of` is the handle's."""
        job = Job(**resources)
        of = self._of if of is None else of
        counted = choice("of", of, _abi.COUNT)
        columns = count_columns(self._options, of)
        rows = self._graph.indices(nodes)

        def fill(function: str, counts: NDArray[Any]) -> None:
            job.run(function, self._handle, counted, index_array(rows), counts, counts.size)

        shape = (len(rows), len(columns))
        values = whole_counts("dg_queries_count_nodes", shape, fill, self._layout)
        return Table(values, self._names[rows], columns, notices=job.notices)

    def count_pairs(self, pairs: Pairs, **resources: Unpack[Resources]) -> Table:
        """The edge orbits that each pair's edge has, or would have if it alone were added."""
        job = Job(**resources)
        columns = count_columns(self._options, "edge-orbits")
        rows = pair_rows(self._graph, pairs)

        def fill(function: str, counts: NDArray[Any]) -> None:
            job.run(function, self._handle, *map(index_array, rows.T), counts, counts.size)

        shape = (len(rows), len(columns))
        values = whole_counts("dg_queries_count_pairs", shape, fill, self._layout)
        return Table(values, self._names[rows], columns, notices=job.notices)

    def estimate(
        self,
        nodes: Iterable[Hashable],
        *,
        counts: bool = False,
        errors: bool = False,
        **resources: Unpack[Resources],
    ) -> Estimate:
        """The rows that estimate() gives these nodes under the plan. A model has no errors."""
        job = Job(**resources)
        quantity = quantity_of(self._of, counts=counts)
        rows = self._graph.indices(nodes)
        values = np.empty((len(rows), quantity.width), quantity.dtype, self._layout)
        standard_errors = np.empty_like(values) if errors else None
        job.run(
            "dg_queries_estimate_counts" if quantity.is_counts else "dg_queries_estimate",
            *(self._handle, index_array(rows), values, standard_errors, values.size),
        )
        table = Table(values, self._names[rows], quantity.columns, notices=job.notices)
        return as_estimate(table, standard_errors, self._report)
