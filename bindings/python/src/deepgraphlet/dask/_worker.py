"""A worker's side of an estimate. Every task may run twice: it writes the same bytes again."""

import asyncio
import hashlib
import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeAlias, TypeVar

import numpy as np
from distributed import Worker, WorkerPlugin, get_worker

from .. import __version__
from .._estimator import Estimator, States
from .._failures import file_errors, reworded
from .._job import Resources
from .._tables import Report
from ..errors import CancelledError, ClusterError, Error
from ._storage import Npy, Scratch, graph_header, write_at

Result = TypeVar("Result")
# What the bytes depend on and workers might differ in, each in words.
Facts: TypeAlias = dict[str, str]

NOT_SHARED = "; the output's folder must have one path on the client and on every worker"
MOST_PARTS = 1 << 16
USUAL_PART_BYTES = 16 << 20


@dataclass(frozen=True)
class Request:
    graph: Path
    graph_header: bytes
    options: dict[str, Any]
    """Estimator's keywords."""
    memory: int | None
    scratch: Scratch


@dataclass(frozen=True)
class Plan:
    """What one worker made of the request."""

    worker: str
    facts: Facts
    row_count: int
    state_bytes: int

    def check_against(self, first: "Plan") -> None:
        for name, fact in self.facts.items():
            if fact != first.facts.get(name):
                advice = ". Does one of them lack ONNX Runtime?" if name == "plan" else ""
                raise ClusterError(
                    f"workers differ in their {name}: {first.worker} has {first.facts.get(name)}, "
                    f"but {self.worker} has {fact}{advice}"
                )


class Share:
    """One worker's graph, estimator and mapped states, which its threads share."""

    def __init__(self, request: Request, worker: Worker, ended: threading.Event) -> None:
        self._scratch = request.scratch
        self._resources: Resources = {"threads": 1, "memory": request.memory, "cancel": ended}
        self._states: States | None = None
        self._mapping = threading.Lock()
        with file_errors(self._scratch.draft, NOT_SHARED):
            self._scratch.draft.stat()
        # The worker's other threads are waiting for the estimator, so it may use their CPUs.
        self._all_threads: Resources = {**self._resources, "threads": worker.state.nthreads}
        _check_graph(request)
        model = _model_in_words(request.options["model"])
        self._estimator = Estimator(request.graph, **request.options, **self._all_threads)
        # It may have been replaced between the first check and the opening.
        _check_graph(request)
        state_bytes = self._estimator.split(1)[-1]
        plan = f"{state_bytes} bytes of states"
        # An estimator that is to audit tells its plan only with the audit. But given the graph and
        # the options, plans differ only in whether the model runs, and the states show that.
        if not request.options["audit"]:
            report = self._estimator.report()
            plan = f"{report.method}, exact up to {report.exact_up_to}, {report.samples} samples"
        facts = {"release": __version__, "model": model, "plan": plan}
        self._plan = Plan(worker.address, facts, self._estimator.row_count, state_bytes)

    def plan(self) -> Plan:
        return self._plan

    def split(self, least_parts: int) -> list[int]:
        parts = max(least_parts, self._plan.state_bytes // USUAL_PART_BYTES)
        return self._estimator.split(min(parts, MOST_PARTS))

    def survey(self, start: int, end: int) -> None:
        write_at(self._scratch.states, start, self._estimator.survey(start, end, **self._resources))

    def rows(self, table: Npy, start: int, end: int) -> None:
        states = self._mapped_states()
        counts = table.quantity.is_counts
        values, _ = self._estimator.rows(states, start, end, counts=counts, **self._resources)
        write_at(self._scratch.draft, table.offset(start), values)

    def report(self) -> Report:
        return self._estimator.report(self._mapped_states(), **self._all_threads)

    def _mapped_states(self) -> States:
        """Opened only once all are written, which makes a network file system show them all."""
        path = self._scratch.states
        with self._mapping, file_errors(path):
            if self._states is None:
                self._states = np.memmap(path, np.uint8, "r") if self._plan.state_bytes else b""
            return self._states


def _check_graph(request: Request) -> None:
    if graph_header(request.graph) != request.graph_header:
        raise ClusterError(f"{request.graph} is not the graph that the client saw at the start")


def _model_in_words(path: Path | None) -> str:
    if path is None:
        return "the built-in one"
    with file_errors(path):
        return f"a file with SHA-256 {hashlib.sha256(path.read_bytes()).hexdigest()}"


class Run(WorkerPlugin):
    """Keeps a worker's Share from its first task until the run ends."""

    def __init__(self, request: Request) -> None:
        self._request = request

    def setup(self, worker: Worker) -> None:
        # This runs on the worker's event loop, where slow work would stop its heartbeat.
        self._share: Share | None = None
        self._building = threading.Lock()
        self._ended = threading.Event()
        self._running = 0
        self._changed = threading.Condition()

    async def teardown(self, worker: Worker) -> None:
        """Waits for the tasks: removing a mapped file from another machine would crash them."""
        self._ended.set()
        await asyncio.to_thread(self._wait_for_tasks)
        self._share = None

    def _wait_for_tasks(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._running == 0)

    def perform(
        self, worker: Worker, first: Plan | None, step: Callable[[Share], Result]
    ) -> Result:
        with self._changed:
            self._running += 1
        try:
            return step(self._checked_share(worker, first))
        except Error as error:
            failure = reworded(error, f"worker {worker.address}: {error}")
        finally:
            with self._changed:
                self._running -= 1
                self._changed.notify_all()
        # A new one, since Dask keeps it, and the frames of the original would keep the estimator.
        raise failure

    def _checked_share(self, worker: Worker, first: Plan | None) -> Share:
        with self._building:
            if self._ended.is_set():
                raise CancelledError("the run has ended")
            if self._share is None:
                self._share = Share(self._request, worker, self._ended)
            if first is not None:
                self._share.plan().check_against(first)
            return self._share


def on_worker(name: str, first: Plan | None, step: Callable[[Share], Result]) -> Result:
    """The body of every task: a step of the run `name`, if this worker's plan is as the first."""
    worker = get_worker()
    run = worker.plugins.get(name)
    if not isinstance(run, Run):
        raise CancelledError("the run has ended")
    return run.perform(worker, first, step)
