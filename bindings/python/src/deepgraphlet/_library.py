"""Loads libdeepgraphlet, and holds what the generated _abi.py builds on."""

import ctypes
import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NoReturn, Self

import numpy as np

# ONNX Runtime reads it as it loads, and from 1.29 on sends telemetry without it.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

# A CDLL releases the GIL during every call.
library = ctypes.CDLL(str(Path(__file__).resolve().with_name("lib") / "libdeepgraphlet.so"))


class Handle(ctypes.c_void_p):
    """Starts as NULL, and owns what a call writes into it: no interrupt can leak that."""

    # ctypes would copy the address, and each copy would free it.
    def __reduce__(self) -> NoReturn:
        raise TypeError(
            f"cannot pickle a {type(self).__name__}: make it in the process that uses it"
        )

    def __deepcopy__(self, _: object) -> Self:
        return self


class Immutable:
    """A copy of it is itself. Otherwise `copy` would go through pickling, and build another."""

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, _: object) -> Self:
        return self


def finalizer(free: Callable[..., None]) -> Any:
    """A __del__ that runs no bytecode. Python discards a Ctrl-C that lands in one that does."""
    return property(partial(partial, free))


# The pointer type for each type of array, so that ctypes refuses an array of the wrong type.
POINTERS: dict[np.dtype[Any], Any] = {}


def pass_arrays_of(*elements: Any) -> None:
    POINTERS.update({np.dtype(element): ctypes.POINTER(element) for element in elements})


def as_argument(value: Any) -> Any:
    """An array, which must be contiguous, goes as a pointer. Anything else goes as it is."""
    return value.ctypes.data_as(POINTERS[value.dtype]) if isinstance(value, np.ndarray) else value


pass_arrays_of(ctypes.c_uint8, ctypes.c_uint32, ctypes.c_uint64, ctypes.c_int64)
pass_arrays_of(ctypes.c_float, ctypes.c_double)
