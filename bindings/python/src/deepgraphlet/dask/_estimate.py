"""The client's side of an estimate."""

import math
import threading
from collections.abc import Callable, Hashable, Iterable
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any
from uuid import uuid4

from distributed import Client

from .._arguments import FilePath, c_string, unsigned
from .._job import Job, Progress
from .._options import ExactOrder, Method, estimate_options, node_names
from .._quantity import Estimated, Quantity, quantity_of
from .._tables import Report
from ..errors import ArgumentError
from ._cluster import Cluster, connected
from ._storage import Npy, Scratch, graph_header, node_count, scratch_beside
from ._worker import Request, Run, Share, on_worker

MOST_ROWS_PER_TASK = 1 << 16


def estimate(
    graph: FilePath,
    output: FilePath,
    *,
    client: Client | None = None,
    of: Estimated = "graphlets",
    method: Method = "auto",
    exact_up_to: ExactOrder | None = None,
    samples: int | None = None,
    seed: int = 1,
    model: FilePath | None = None,
    device: str = "cpu",
    nodes: Iterable[Hashable] | None = None,
    counts: bool = False,
    audit: bool = False,
    memory: int | None = None,
    progress: bool | Progress | None = None,
    cancel: threading.Event | None = None,
) -> Report:
    """deepgraphlet.estimate() on a cluster, into the file that the command line would write.

    The graph, any model and the output's folder must have the same paths on every worker.

    Args:
        graph: A .dgg file.
        output: A .npy file, which appears whole or not at all, and replaces an older one.
        client: By default, a cluster is started on this machine, and closed afterwards.
        memory: The budget of each worker, in bytes.
        progress: As for deepgraphlet.estimate(), but in tasks.
    """
    source = _absolute(graph)
    target = _absolute(output)
    if target.suffix.lower() != ".npy":
        raise ArgumentError(f"{output}: the file extension must be .npy")
    # Bad values are refused before a cluster starts. Only the workers need to load the model.
    estimate_options(Job(), method, exact_up_to, samples, seed, None, device, audit=audit)
    quantity = quantity_of(of, counts=counts)
    budget = None if memory is None else unsigned("memory", memory, bits=64, least=1)
    wanted = node_names(nodes)
    header = graph_header(source)
    options = {
        "of": of,
        "method": method,
        "exact_up_to": exact_up_to,
        "samples": samples,
        "seed": seed,
        "model": None if model is None else _absolute(model),
        "device": device,
        "nodes": wanted,
        "audit": audit,
    }
    inputs = [source] if model is None else [source, _absolute(model)]
    with scratch_beside(target, inputs) as scratch:
        # The size of the states is known only once an estimator is built, which may take long.
        scratch.check_room(
            Npy(node_count(header) if wanted is None else len(wanted), quantity).size()
        )
        name = f"deepgraphlet-{uuid4().hex}"
        run = Run(Request(source, header, options, budget, scratch))
        with connected(client, progress, cancel) as cluster, cluster.plugged_in(run, name):
            report = _run_stages(cluster, name, scratch, quantity)
        scratch.publish()
    return report


def _absolute(path: FilePath) -> Path:
    """Workers have working folders of their own."""
    c_string(path)
    return Path(path).absolute()


def _run_stages(cluster: Cluster, name: str, scratch: Scratch, quantity: Quantity) -> Report:
    # A task for each worker, so that all build their estimators at once.
    workers = list(cluster.workers())
    planning = [partial(on_worker, name, None, Share.plan)] * max(1, len(workers))
    first, *others = cluster.run("planning", planning, near=workers)
    for plan in others:
        plan.check_against(first)
    table = Npy(first.row_count, quantity)
    scratch.lay_out(first.state_bytes, table)

    def task(step: Callable[..., Any], **arguments: Any) -> Callable[[], Any]:
        return partial(on_worker, name, first, partial(step, **arguments))

    if first.state_bytes:
        (bounds,) = cluster.run("splitting", [task(Share.split, least_parts=cluster.least_tasks())])
        parts = [task(Share.survey, start=start, end=end) for start, end in _ranges(bounds)]
        cluster.run("sampling", parts)

    pieces = max(cluster.least_tasks(), math.ceil(table.rows / MOST_ROWS_PER_TASK))
    bounds = [piece * table.rows // pieces for piece in range(pieces + 1)]
    rows = [task(Share.rows, table=table, start=start, end=end) for start, end in _ranges(bounds)]
    # First, so that an audit runs beside the rows.
    report: Report = cluster.run("estimating", [task(Share.report), *rows])[0]
    return report


def _ranges(bounds: list[int]) -> list[tuple[int, int]]:
    return [(start, end) for start, end in pairwise(bounds) if start < end]
