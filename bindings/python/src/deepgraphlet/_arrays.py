"""Integers and strings as the library's dg_array. Each keeps its values alive."""

from collections.abc import Sequence
from ctypes import addressof, c_char_p
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _abi
from ._arguments import c_string

INDEX_TYPES = {np.dtype(name): number for name, number in _abi.TYPE.items() if name != "string"}


class _Holding(_abi.Array):
    owner: object


def index_array(values: NDArray[Any]) -> _abi.Array:
    """A vector of integers where it lies, or a copy if C cannot describe its type or layout."""
    if values.dtype not in INDEX_TYPES:
        values = values.astype(np.uint64 if values.dtype.kind == "u" else np.int64)
    stride, remainder = divmod(values.strides[0], values.itemsize)
    if stride < 1 or remainder or not values.flags.aligned:
        values = values.copy()
        stride = 1
    array = _Holding(values.ctypes.data, len(values), stride, INDEX_TYPES[values.dtype])
    array.owner = values
    return array


def string_array(texts: Sequence[str]) -> _abi.Array:
    for position, text in enumerate(texts):
        if not isinstance(text, str):
            raise TypeError(f"position {position} of the names is {text!r}, not a string")
    pointers = (c_char_p * len(texts))()
    pointers[:] = [c_string(text) for text in texts]
    array = _Holding(addressof(pointers), len(texts), 1, _abi.TYPE["string"])
    array.owner = pointers
    return array


def joined_string_array(joined: bytes, count: int) -> _abi.Array | None:
    """Strings with null characters between. None unless there are `count`, and none is empty."""
    # Python ends every `bytes` with one more null character, which closes the last string.
    text = np.frombuffer(joined, np.uint8)
    bounds = np.concatenate([[-1], np.flatnonzero(text == 0), [len(text)]])
    if len(bounds) != count + 1 or (np.diff(bounds) == 1).any():
        return None
    pointers = bounds[:-1] + (text.ctypes.data + 1)
    array = _Holding(pointers.ctypes.data, count, 1, _abi.TYPE["string"])
    array.owner = (joined, pointers)
    return array
