"""The error of an estimate, where the truth is known."""

from ctypes import c_double

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._abi import GRAPHLETS, NODE_ORBITS, call
from ._tables import Table
from .errors import ArgumentError

ORDERS = (3, 4, 5)


def score(estimate: ArrayLike, truth: ArrayLike) -> tuple[float, float, float]:
    """The mean KL(truth || estimate) in nats for orders 3, 4 and 5.

    Both hold frequencies or counts, in 29 columns, for the same nodes in the same order.
    """
    estimated, true = _matched(estimate, truth, widths=[GRAPHLETS])
    by_order = np.empty(len(ORDERS))
    call("dg_score", estimated, true, len(true), by_order, by_order.size)
    three, four, five = by_order.tolist()
    return three, four, five


def score_counts(estimate: ArrayLike, truth: ArrayLike) -> tuple[float, float]:
    """The miss rate and the log error of estimated counts.

    Both hold the counts of 29 graphlets or of 73 orbits, for the same nodes in the same order.
    The miss rate is the share of the cells in which 1 + estimate and 1 + truth differ by more than
    a factor of two. The log error is the mean of |ln(1 + estimate) - ln(1 + truth)|.
    """
    estimated, true = _matched(estimate, truth, widths=[GRAPHLETS, NODE_ORBITS])
    miss_rate = c_double()
    log_error = c_double()
    call("dg_score_counts", estimated, true, true.size, miss_rate, log_error)
    return miss_rate.value, log_error.value


def _matched(
    estimate: ArrayLike, truth: ArrayLike, *, widths: list[int]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Both tables as the library takes them, if they have the same rows and one of these widths."""
    estimated = np.ascontiguousarray(estimate, np.float64)
    true = np.ascontiguousarray(truth, np.float64)
    if estimated.shape != true.shape or true.shape not in [(len(true), width) for width in widths]:
        shapes = " or ".join(f"(n, {width})" for width in widths)
        raise ArgumentError(
            f"both tables must have one shape, {shapes}, not {estimated.shape} and {true.shape}"
        )
    if isinstance(estimate, Table) and isinstance(truth, Table):
        if not np.array_equal(estimate.rows, truth.rows):
            raise ArgumentError("the tables' rows are not the same nodes in the same order")
    return estimated, true
