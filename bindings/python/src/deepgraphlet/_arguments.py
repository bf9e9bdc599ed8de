"""Checks on what ctypes and NumPy would otherwise wrap or cut short without a word."""

import operator
import os
import sys
from collections.abc import Callable, Mapping
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from .errors import ArgumentError

FilePath: TypeAlias = str | os.PathLike[str]
Columns: TypeAlias = tuple[str | int, str | int]


def is_instance(value: object, module: str, class_name: str) -> bool:
    """Without importing the module: until someone has, there is no such value."""
    return isinstance(value, getattr(sys.modules.get(module), class_name, ()))


def check_columns(columns: Columns) -> None:
    if isinstance(columns, str) or len(columns) != 2:
        raise ArgumentError(f"columns must be a source and a target, not {columns!r}")


def unsigned(name: str, value: SupportsIndex, *, bits: int, least: int = 0) -> int:
    number = operator.index(value)
    if number < least:
        raise ArgumentError(f"{name} must be at least {least}, not {number}")
    if number >> bits:
        raise ArgumentError(f"{name} is {number}, which does not fit {bits} bits")
    return number


def row_range(start: SupportsIndex, end: SupportsIndex, row_count: int) -> range:
    rows = range(unsigned("start", start, bits=64), unsigned("end", end, bits=64))
    if not rows.start <= rows.stop <= row_count:
        raise ArgumentError(f"rows {start} to {end} are not within a table of {row_count}")
    return rows


def checked_receiver(receive: Callable[[Any], object] | None) -> Callable[[Any], object]:
    if not callable(receive):
        raise TypeError(f"receive is a function of a Table, not {type(receive).__name__}")
    return receive


def narrowed(name: str, values: NDArray[Any], dtype: type[np.integer[Any]]) -> NDArray[Any]:
    """The integers as a contiguous array of `dtype`."""
    if values.size and not np.can_cast(values.dtype, dtype):
        limits = np.iinfo(dtype)
        for extreme in (int(values.min()), int(values.max())):
            if not limits.min <= extreme <= limits.max:
                raise ArgumentError(f"{name} {extreme} is outside {limits.min}..{limits.max}")
    return np.ascontiguousarray(values, dtype)


def choice(name: str, value: str, choices: Mapping[str, int]) -> int:
    if value not in choices:
        raise ArgumentError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return choices[value]


def c_string(text: FilePath) -> bytes:
    encoded = os.fsencode(text)
    if b"\0" in encoded:
        raise ArgumentError(f"{text!r} holds a null character")
    return encoded
