"""Counts that may not fit 64 bits."""

from collections.abc import Callable
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _abi
from ._failures import Overflow
from ._library import pass_arrays_of

# NumPy's names for row-major and column-major.
Layout: TypeAlias = Literal["C", "F"]

WIDE = np.dtype(_abi.Uint128)
pass_arrays_of(_abi.Uint128)


def whole_counts(
    function: str,
    shape: tuple[int, int],
    fill: Callable[[str, NDArray[Any]], None],
    layout: Layout = "C",
) -> NDArray[Any]:
    """Has `fill` call the C `function` on a table of zeros, or its `_wide` twin if it overflows."""
    try:
        counts = np.zeros(shape, np.uint64, layout)
        fill(function, counts)
        return counts
    except Overflow:
        del counts
    wide = np.zeros(shape, WIDE, layout)
    fill(f"{function}_wide", wide)
    return from_wide(wide)


def from_wide(wide: NDArray[Any]) -> NDArray[Any]:
    """A copy as uint64 if all counts fit, else as Python integers."""
    is_large = wide["high"] != 0
    if not is_large.any():
        return wide["low"].copy(order="K")
    counts = wide["low"].astype(object)
    counts[is_large] += wide["high"][is_large].astype(object) << 64
    return counts
