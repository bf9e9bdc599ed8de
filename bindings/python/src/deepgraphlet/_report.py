"""Reads the library's report of an estimate."""

from ctypes import c_double, c_uint32, c_uint64
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _abi
from ._abi import GRAPHLETS, NODE_ORBITS, call
from ._job import Job
from ._library import library
from ._tables import CountAudit, Estimate, Forecast, Report, Table
from .errors import ArgumentError

METHOD_NAMES = {number: name for name, number in _abi.METHOD.items()}


def read_report(
    report: _abi.Report, job: Job, *, has_audit: bool, has_forecast: bool = False
) -> Report:
    method = c_uint32()
    exact_up_to = c_uint32()
    samples = c_uint32()
    call("dg_report_plan", report, method, exact_up_to, samples)
    return Report(
        method=METHOD_NAMES[method.value],
        exact_up_to=exact_up_to.value,
        samples=samples.value,
        audit=_measured("dg_report_audit", report) if has_audit else None,
        count_audit=_count_audit(report) if has_audit else None,
        summary=job.respell(library.dg_report_summary(report)),
        reason=job.respell(library.dg_report_reason(report)),
        forecast=_forecast(report) if has_forecast else None,
        notices=job.notices,
    )


def as_estimate(table: Table, errors: NDArray[Any] | None, report: Report) -> Estimate:
    return Estimate(
        **vars(table),
        errors=errors,
        method=report.method,
        exact_up_to=report.exact_up_to,
        samples=report.samples,
        audit=report.audit,
        count_audit=report.count_audit,
        summary=report.summary,
        reason=report.reason,
    )


def _measured(function: str, report: _abi.Report) -> tuple[float, float, float]:
    value = c_double()
    low = c_double()
    high = c_double()
    call(function, report, value, low, high)
    return value.value, low.value, high.value


def _count_audit(report: _abi.Report) -> CountAudit | None:
    try:
        miss_rate = _measured("dg_report_miss_rate", report)
    except ArgumentError:
        # The model gives no counts.
        return None
    log_error = _measured("dg_report_log_error", report)
    return CountAudit(miss_rate=miss_rate, log_error=log_error, judged=_judged(report))


def _judged(report: _abi.Report) -> tuple[float, ...]:
    # The library writes only as many shares as the table has columns.
    shares = np.full(NODE_ORBITS, np.nan)
    call("dg_report_judged", report, shares, shares.size)
    width = GRAPHLETS if np.isnan(shares[GRAPHLETS:]).all() else NODE_ORBITS
    return tuple(shares[:width].tolist())


def _forecast(report: _abi.Report) -> Forecast:
    memory = c_uint64()
    memory_per_thread = c_uint64()
    cpu_seconds = c_double()
    call("dg_report_forecast", report, memory, memory_per_thread, cpu_seconds)
    return Forecast(memory.value, memory_per_thread.value, cpu_seconds.value)
