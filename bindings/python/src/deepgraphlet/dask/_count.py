"""Exact counts of many graphs, a batch to a task."""

import os
import re
import threading
from collections.abc import Iterable, Iterator, Sized
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from distributed import Client

from .. import _batch as local
from .. import _inputs
from .._count import Counted, Order
from .._failures import reworded
from .._graph import Graph, GraphSource, is_path
from .._job import Job, Progress
from .._notices import raise_warnings
from .._tables import Batch
from ..errors import ArgumentError, Error
from ._cluster import connected

# Weights are in edges. A full batch takes far longer to count than Dask takes to schedule it.
BATCH_WEIGHT = 1 << 17
WEIGHT_PER_GRAPH = 16
FILE_BYTES_PER_EDGE = 8


def count_many(
    graphs: Iterable[GraphSource],
    *,
    client: Client | None = None,
    node_counts: Iterable[int] | None = None,
    of: Counted = "graphlets",
    order: Order = 5,
    induced: bool = True,
    memory: int | None = None,
    progress: bool | Progress | None = None,
    cancel: threading.Event | None = None,
    untrusted: bool = False,
) -> Batch:
    """deepgraphlet.count_many() on a cluster, with the same result.

    Args:
        graphs: Workers read those that are paths. The rest are sent to them.
        client: By default, a cluster is started on this machine, and closed afterwards.
        memory: The budget of each task, in bytes.
        progress: As for deepgraphlet.count_many(), but in tasks.
    """
    keywords = {
        "of": of,
        "order": order,
        "induced": induced,
        "memory": memory,
        "untrusted": untrusted,
    }
    # It also refuses bad values before a cluster starts.
    empty = _count_batch([], 0, keywords)
    given = local.with_node_counts(graphs, node_counts)
    if not given:
        return empty
    members = [(_portable(source, node_count), node_count) for source, node_count in given]
    weights = [WEIGHT_PER_GRAPH + _edges(source) for source, _ in members]
    with connected(client, progress, cancel) as cluster:
        limit = min(BATCH_WEIGHT, sum(weights) // cluster.least_tasks())
        runs = _consecutive(weights, limit)
        tasks = [partial(_count_batch, members[run], run.start, keywords) for run in runs]
        batches = cluster.run("counting", tasks)

    heights = np.concatenate([np.diff(batch.offsets) for batch in batches])
    values = np.concatenate([batch.values for batch in batches])
    if of == "totals":
        rows = np.arange(len(members))
    else:
        rows = np.concatenate([batch.rows for batch in batches])
    notices = tuple(notice for batch in batches for notice in batch.notices)
    raise_warnings(notices)
    offsets = local.offsets_of(heights)
    return replace(empty, values=values, rows=rows, offsets=offsets, notices=notices)


def _portable(source: GraphSource, node_count: int | None) -> GraphSource:
    if isinstance(source, Graph):
        if node_count is not None:
            raise ArgumentError("node_count applies only to an edge array")
        return local.numbered(source, Job())
    return Path(source).absolute() if is_path(source) else source


def _edges(source: GraphSource) -> int:
    """About how many. What is no graph has none, and its worker will say what is wrong."""
    if isinstance(source, _inputs.Numbered):
        return len(source.edges)
    if is_path(source):
        return os.path.getsize(source) // FILE_BYTES_PER_EDGE if os.path.isfile(source) else 0
    if _inputs.is_sparse(source):
        return int(source.nnz)
    if _inputs.is_data(source):
        return int(source.num_edges)
    if _inputs.is_foreign(source):
        return int(source.ecount() if hasattr(source, "ecount") else source.number_of_edges())
    return len(source) if isinstance(source, Sized) else 0


def _consecutive(weights: list[int], limit: int) -> Iterator[slice]:
    """Runs that weigh at most `limit`, but for those of one graph."""
    start = 0
    total = 0
    for index, weight in enumerate(weights):
        if total and total + weight > limit:
            yield slice(start, index)
            start = index
            total = 0
        total += weight
    yield slice(start, len(weights))


def _count_batch(members: list[tuple[Any, Any]], first: int, keywords: dict[str, Any]) -> Batch:
    def renumbered(text: str) -> str:
        """The caller knows a graph by its place among all, not in this batch."""
        return re.sub(r"^graph (\d+)", lambda found: f"graph {first + int(found[1])}", text)

    sources = [source for source, _ in members]
    node_counts = [node_count for _, node_count in members]
    try:
        batch = local.count_many(sources, node_counts=node_counts, threads=1, **keywords)
    except (Error, TypeError) as error:
        raise reworded(error, renumbered(str(error))) from None
    notices = tuple(replace(notice, text=renumbered(notice.text)) for notice in batch.notices)
    return replace(batch, notices=notices)
