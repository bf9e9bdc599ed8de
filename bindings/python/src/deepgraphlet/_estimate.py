"""Estimates, and the paper's features."""

from collections.abc import Callable, Hashable, Iterable
from functools import partial
from typing import Any, Literal, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike

from . import _abi
from ._abi import GRAPHLETS, call
from ._arguments import FilePath, checked_receiver
from ._graph import GraphKeywords, GraphSource, as_graph
from ._job import Job, Relay, Resources
from ._model import Model
from ._options import (
    ExactOrder,
    Method,
    choose_rows,
    estimate_options,
    node_names,
    sampling_options,
    set_layout,
)
from ._output import set_output, warn_of_lost_names
from ._quantity import Estimated, quantity_of
from ._report import as_estimate, read_report
from ._tables import Estimate, Outcome, Report, Table, graphlet_columns
from .errors import ArgumentError


class EstimateKeywords(GraphKeywords, total=False):
    of: Estimated
    method: Method
    exact_up_to: ExactOrder | None
    samples: int | None
    seed: int
    model: Model | FilePath | None
    device: str
    nodes: Iterable[Hashable] | None
    counts: bool
    errors: bool
    audit: bool
    column_major: bool


class TupleKeywords(GraphKeywords, total=False):
    samples: int | None
    seed: int


@overload
def estimate(
    graph: GraphSource = None,
    *,
    output: None = None,
    explain: Literal[False] = False,
    **keywords: Unpack[EstimateKeywords],
) -> Estimate: ...


@overload
def estimate(
    graph: GraphSource = None,
    *,
    output: FilePath,
    errors_output: FilePath | None = None,
    explain: bool = False,
    **keywords: Unpack[EstimateKeywords],
) -> Report: ...


@overload
def estimate(
    graph: GraphSource = None, *, explain: Literal[True], **keywords: Unpack[EstimateKeywords]
) -> Report: ...


def estimate(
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
    counts: bool = False,
    errors: bool = False,
    audit: bool = False,
    column_major: bool = False,
    output: FilePath | None = None,
    errors_output: FilePath | None = None,
    explain: bool = False,
    **resources: Unpack[Resources],
) -> Estimate | Report:
    """Each node's graphlet frequencies, G1 to G29, which sum to 1 within each order, or are all 0.

    Args:
        graph: A Graph, or whatever Graph() takes.
        edge_index: In place of `graph`, integers of shape (2, m), as PyTorch Geometric has them.
        node_count: The nodes of `edge_index`. By default, one more than its largest id.
        of: "orbits" gives float64 counts of the orbits O0 to O72 instead, whatever `counts` is.
        method: "auto" is exact where that is cheap, else "model": the sampler refined by a network.
        exact_up_to: Count exactly up to this order. By default, as far as is cheap.
        samples: Draws for each node and order. By default, the plan's.
        seed: The same seed gives the same bytes at any thread count.
        model: In place of the built-in one.
        device: Where the model runs: "cpu", "cuda" or "cuda:N".
        nodes: Give only the rows of these names, in this order.
        counts: Give float64 counts in place of float32 frequencies.
        errors: Give standard errors too. Models have none, so "auto" then samples.
        audit: Measure the result's error, for its `audit` and `count_audit`.
        column_major: Lay the arrays out column after column (Fortran order).
        output: Write the table to this file, as the command line does, and give only a Report. It
            is TSV, unless it ends in .csv, .parquet or .npy. A long run keeps a checkpoint beside
            it, from which the same call goes on after a kill.
        errors_output: With `output`, write the standard errors to this file.
        explain: Run nothing, and give a Report of the plan with its `reason` and `forecast`.
        **resources: `threads`, `memory` in bytes, `progress` (True, or a function of phase, done
            and total), `cancel` (a threading.Event), and `untrusted`. With that, a path is only a
            regular file or a folder, a pattern's name is never a file, `format` binds, and no file
            is mapped.
    """
    if errors_output is not None and output is None:
        raise ArgumentError("errors_output applies only with output")
    if errors and output is not None and errors_output is None:
        raise ArgumentError("with output, errors need a file of their own: give errors_output")
    job = Job(**resources)
    quantity = quantity_of(of, counts=counts)
    orbits = quantity.is_orbits
    options = estimate_options(
        job, method, exact_up_to, samples, seed, model, device, audit=audit, orbits=orbits
    )
    layout = set_layout(options, column_major)
    wanted = node_names(nodes)
    built = as_graph(graph, job, edge_index, node_count)
    chosen = None if wanted is None else choose_rows(options, built, wanted)
    if output is not None:
        set_output(options, output, errors_output)
        warn_of_lost_names(job, built, output)
    if explain:
        call("dg_options_set_explain", options, True)

    gives_table = output is None and not explain
    row_count = built.node_count if chosen is None else len(chosen)
    shape = (row_count if gives_table else 0, quantity.width)
    values = np.empty(shape, quantity.dtype, layout)
    # Even an empty array asks for a plan that has standard errors.
    standard_errors = np.empty_like(values) if errors else None
    handle = _abi.Report()
    # With these options, a small graph is counted exactly, in a moment.
    is_bounded = method in ("auto", "exact") and samples is None and model is None and not audit
    job.run(
        "dg_graph_estimate_counts" if quantity.is_counts else "dg_graph_estimate",
        *(built._handle, options, values, standard_errors, values.size, handle),
        size=built._size if is_bounded and output is None else None,
    )
    report = read_report(handle, job, has_audit=audit and not explain, has_forecast=explain)
    if not gives_table:
        return report
    rows = built.nodes if chosen is None else built.nodes[chosen]
    table = Table(values, rows, quantity.columns, notices=report.notices)
    return as_estimate(table, standard_errors, report)


def estimate_stream(
    graph: GraphSource = None,
    receive: Callable[[Table], object] | None = None,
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
    counts: bool = False,
    audit: bool = False,
    **resources: Unpack[Resources],
) -> Report:
    """As estimate(), but the table is never held whole.

    `receive` gets it in order, as Tables of some thousands of rows, which it may keep. It runs on
    the calling thread. An exception from it ends the call, and is raised from here.
    """
    receiver = checked_receiver(receive)
    job = Job(**resources)
    relay = Relay()
    report = _abi.Report()
    quantity = quantity_of(of, counts=counts)
    orbits = quantity.is_orbits
    options = estimate_options(
        job, method, exact_up_to, samples, seed, model, device, audit=audit, orbits=orbits
    )
    wanted = node_names(nodes)
    built = as_graph(graph, job, edge_index, node_count)
    names = built.nodes if wanted is None else built.nodes[choose_rows(options, built, wanted)]

    def deliver(first: int, count: int, cells: Any) -> None:
        values = np.ctypeslib.as_array(cells, (count, quantity.width)).copy()
        receiver(Table(values, names[first : first + count], quantity.columns))

    def hand_over(_: object, first: int, count: int, cells: Any) -> int:
        return relay.perform(partial(deliver, first, count, cells))

    if quantity.is_counts:
        function = "dg_graph_estimate_counts_stream"
        callback = _abi.EstimatedCountsCallback(hand_over)
    else:
        function = "dg_graph_estimate_stream"
        callback = _abi.RowsCallback(hand_over)
    job.run(function, built._handle, options, callback, None, report, relay=relay)
    return read_report(report, job, has_audit=audit)


@overload
def tuples(
    graph: GraphSource = None, *, output: None = None, **keywords: Unpack[TupleKeywords]
) -> Table: ...


@overload
def tuples(
    graph: GraphSource = None, *, output: FilePath, **keywords: Unpack[TupleKeywords]
) -> Outcome: ...


def tuples(
    graph: GraphSource = None,
    *,
    edge_index: ArrayLike | None = None,
    node_count: int | None = None,
    samples: int | None = None,
    seed: int = 1,
    output: FilePath | None = None,
    **resources: Unpack[Resources],
) -> Table | Outcome:
    """The k-tuple features of the DeepGraphlet paper. They are not estimates of frequencies.

    With `output`, they are written to that file, as for estimate().
    """
    job = Job(**resources)
    options = sampling_options(samples, seed)
    built = as_graph(graph, job, edge_index, node_count)
    if output is not None:
        set_output(options, output)
        warn_of_lost_names(job, built, output)
        job.run("dg_graph_tuples", built._handle, options, None, 0)
        return Outcome(notices=job.notices)
    values = np.empty((built.node_count, GRAPHLETS), np.float32)
    job.run("dg_graph_tuples", built._handle, options, values, values.size)
    return Table(values, built.nodes, graphlet_columns(GRAPHLETS), notices=job.notices)
