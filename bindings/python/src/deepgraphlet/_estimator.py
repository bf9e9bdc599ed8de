"""An estimate in two stages, each cut into ranges."""

from collections.abc import Hashable, Iterable
from typing import Any, TypeAlias, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _abi
from ._abi import call
from ._arguments import FilePath, row_range, unsigned
from ._graph import GraphSource, as_graph
from ._job import Job, Resources
from ._model import Model
from ._notices import Notice
from ._options import ExactOrder, Method, choose_rows, estimate_options, node_names
from ._quantity import Estimated, quantity_of
from ._report import read_report
from ._tables import Report
from .errors import ArgumentError

States: TypeAlias = NDArray[np.uint8] | bytes | memoryview

MOST_PARTS = 1 << 20


class Estimator:
    """estimate() in pieces, for any threads, processes or machines. The keywords are the same.

    Each process makes an Estimator of the same graph and options, for its threads to share. Then:

    1. survey() makes the *states*, opaque bytes, in the parts that split() gives;
    2. with all states in one array, such as a numpy.memmap, rows() gives any rows of the table.
    """

    row_count: int
    """The rows of the whole table."""
    notices: tuple[Notice, ...]
    """The notes and warnings from making it."""

    def __init__(
        self,
        graph: GraphSource = None,
        *,
        edge_index: ArrayLike | None = None,
        node_count: int | None = None,
        of: Estimated = "graphlets",
        method: Method = "auto",
        exact_up_to: ExactOrder | None = None,
        samples: int | None = None,
        seed: int = 1,
        model: Model | FilePath | None = None,
        device: str = "cpu",
        nodes: Iterable[Hashable] | None = None,
        audit: bool = False,
        **resources: Unpack[Resources],
    ) -> None:
        job = Job(**resources)
        orbits = quantity_of(of).is_orbits
        options = estimate_options(
            job, method, exact_up_to, samples, seed, model, device, audit=audit, orbits=orbits
        )
        wanted = node_names(nodes)
        built = as_graph(graph, job, edge_index, node_count)
        rows = range(built.node_count) if wanted is None else choose_rows(options, built, wanted)
        self.row_count = len(rows)
        self._of = of
        self._audit = audit
        self._handle = _abi.Estimator()
        job.run("dg_estimator_new", built._handle, options, self._handle)
        self.notices = job.notices
        self._state_bytes = self.split(1)[-1]

    def split(self, parts: int) -> list[int]:
        """`parts` + 1 offsets that cut the states into parts of about equal work, some maybe empty.

        The last is the size of all states, which is 0 unless the plan uses the model.
        """
        # The library refuses more, and so needs no room for them.
        bounds = np.empty(
            min(unsigned("parts", parts, bits=32, least=1), MOST_PARTS) + 1, np.uint64
        )
        call("dg_estimator_split", self._handle, parts, bounds, bounds.size)
        return [int(bound) for bound in bounds]

    def survey(self, start: int, end: int, **resources: Unpack[Resources]) -> NDArray[np.uint8]:
        """The states' bytes between two offsets from split()."""
        start = unsigned("start", start, bits=64)
        end = unsigned("end", end, bits=64)
        if not start <= end <= self._state_bytes:
            raise ArgumentError(f"{start} to {end} is not a range from split()")
        part = np.empty(end - start, np.uint8)
        Job(**resources).run("dg_estimator_survey", self._handle, start, end, part, part.size)
        return part

    def rows(
        self,
        states: States,
        start: int,
        end: int,
        *,
        counts: bool = False,
        errors: bool = False,
        **resources: Unpack[Resources],
    ) -> tuple[NDArray[Any], NDArray[Any] | None]:
        """`values[start:end]` of estimate(), and the same of its `errors` if they are asked for.

        The plan is already chosen, so errors need the method "sample" or "exact".
        With of="orbits", the values are the orbits' counts, whatever `counts` is.
        """
        wanted = row_range(start, end, self.row_count)
        held = np.frombuffer(states, np.uint8)
        quantity = quantity_of(self._of, counts=counts)
        values = np.empty((len(wanted), quantity.width), quantity.dtype)
        standard_errors = np.empty_like(values) if errors else None
        Job(**resources).run(
            "dg_estimator_counts" if quantity.is_counts else "dg_estimator_frequencies",
            *(self._handle, held, held.size, wanted.start, len(wanted)),
            *(values, standard_errors, values.size),
        )
        return values, standard_errors

    def report(self, states: States = b"", **resources: Unpack[Resources]) -> Report:
        """The plan, and the audit if one was asked for. Only an audit needs the states."""
        held = np.frombuffer(states, np.uint8)
        report = _abi.Report()
        job = Job(**resources)
        job.run("dg_estimator_report", self._handle, held, held.size, report)
        job.notices = self.notices + job.notices
        return read_report(report, job, has_audit=self._audit)
