"""deepgraphlet.h in ctypes. The tests compare the two."""

import ctypes
import os
from collections.abc import Callable
from ctypes import (
    POINTER,
    c_char,
    c_char_p,
    c_double,
    c_float,
    c_int32,
    c_int64,
    c_uint8,
    c_uint32,
    c_uint64,
    c_void_p,
)
from functools import partial
from pathlib import Path
from typing import Any, NoReturn, Self

import numpy as np
from numpy.typing import NDArray

from . import errors

# ONNX Runtime reads it as it loads, and from 1.29 on sends telemetry without it.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

# A CDLL releases the GIL during every call.
library = ctypes.CDLL(str(Path(__file__).resolve().with_name("lib") / "libdeepgraphlet.so"))

GRAPHLETS = 29
METHODS = {"auto": 0, "model": 1, "sample": 2, "exact": 3}
DEVICES = {"cpu": 0, "cuda": 1}
COUNTED = {"graphlets": 0, "orbits": 1, "edge-orbits": 2, "totals": 3}
SIMILARITIES = {"orbits": 0, "frequencies": 1}
DISTANCES = {"gcd11": 0, "gcd73": 1, "gdda": 2, "rgfd": 3}
LEVELS = {"nodes": 0, "edges": 1, "graphs": 2}
NO_ROW = 4294967295
PARTITIONERS = {"search": 0, "louvain": 1, "label-propagation": 2, "block-model": 3, "learned": 4}
BITS = {
    "header": 0,
    "dictionary": 1,
    "blocks": 2,
    "cuts": 3,
    "labels": 4,
    "total": 5,
    "uniform": 6,
    "edge-list": 7,
    "erdos-renyi": 8,
}
PROPERTIES = {
    "nodes": 0,
    "edges": 1,
    "max_degree": 2,
    "dropped_loops": 3,
    "dropped_repeats": 4,
    "has_ids": 5,
    "isolated_nodes": 6,
}


class ShortBuffer(errors.Error):
    """Answered with a longer buffer."""


class Overflow(errors.Error):
    """Answered by counting in 128 bits."""


EXCEPTIONS: dict[int, type[errors.Error]] = {
    1: errors.ArgumentError,
    2: ShortBuffer,
    3: errors.FileError,
    4: errors.ParseError,
    5: errors.LimitError,
    6: errors.OutOfMemoryError,
    7: Overflow,
    8: errors.ModelError,
    9: errors.OnnxRuntimeError,
    10: errors.DeviceError,
    11: errors.CancelledError,
    12: errors.Error,
}


class Handle(c_void_p):
    """Starts as NULL, and owns what a call writes into it: no interrupt can leak that."""

    # ctypes would copy the address, and each copy would free it.
    def __reduce__(self) -> NoReturn:
        raise TypeError(
            f"cannot pickle a {type(self).__name__}: make it in the process that uses it"
        )

    def __deepcopy__(self, _: object) -> Self:
        return self


def _finalizer(free: Callable[..., None]) -> Any:
    """A __del__ that runs no bytecode. Python discards a Ctrl-C that lands in one that does."""
    return property(partial(partial, free))


class Collection(Handle):
    __del__ = _finalizer(library.dg_collection_free)


class Compressed(Handle):
    __del__ = _finalizer(library.dg_compressed_free)


class Context(Handle):
    __del__ = _finalizer(library.dg_context_free)


class Error(Handle):
    __del__ = _finalizer(library.dg_error_free)


class Estimator(Handle):
    __del__ = _finalizer(library.dg_estimator_free)


class Graph(Handle):
    __del__ = _finalizer(library.dg_graph_free)


class Model(Handle):
    __del__ = _finalizer(library.dg_model_free)


class Options(Handle):
    __del__ = _finalizer(library.dg_options_free)


class Patterns(Handle):
    __del__ = _finalizer(library.dg_patterns_free)


class Report(Handle):
    __del__ = _finalizer(library.dg_report_free)


class Uint128(ctypes.Structure):
    _fields_ = [("low", c_uint64), ("high", c_uint64)]


ProgressCallback = ctypes.CFUNCTYPE(c_int32, c_void_p, c_char_p, c_uint64, c_uint64)
RowsCallback = ctypes.CFUNCTYPE(c_int32, c_void_p, c_uint64, c_uint64, POINTER(c_float))

U8, U32, U64, I64 = POINTER(c_uint8), POINTER(c_uint32), POINTER(c_uint64), POINTER(c_int64)
F32, F64, U128 = POINTER(c_float), POINTER(c_double), POINTER(Uint128)

# These return a status, and take an error after the arguments listed.
FALLIBLE: dict[str, list[Any]] = {
    "dg_context_new": [POINTER(Context)],
    "dg_context_set_threads": [Context, c_uint32],
    "dg_context_set_memory_budget": [Context, c_uint64],
    "dg_context_set_progress": [Context, ProgressCallback, c_void_p],
    "dg_context_set_runtime_path": [Context, c_char_p],
    "dg_context_set_cancelled": [Context, c_uint32],
    "dg_options_new": [POINTER(Options)],
    "dg_options_set_method": [Options, c_uint32],
    "dg_options_set_exact_up_to": [Options, c_uint32],
    "dg_options_set_samples": [Options, c_uint32],
    "dg_options_set_seed": [Options, c_uint64],
    "dg_options_set_model": [Options, Model],
    "dg_options_set_device": [Options, c_uint32, c_uint32],
    "dg_options_set_nodes": [Options, U32, c_uint64],
    "dg_options_set_audit": [Options, c_uint32],
    "dg_options_set_order": [Options, c_uint32],
    "dg_options_set_induced": [Options, c_uint32],
    "dg_options_set_format": [Options, c_char_p],
    "dg_options_set_columns": [Options, c_char_p, c_char_p],
    "dg_options_count_columns": [Options, c_uint32, U64],
    "dg_graph_from_edges": [Context, c_uint64, U32, U32, c_uint64, POINTER(Graph)],
    "dg_graph_from_ids": [Context, I64, I64, c_uint64, POINTER(Graph)],
    "dg_graph_from_csr": [Context, c_uint64, U64, U32, c_uint64, POINTER(Graph)],
    "dg_graph_read": [Context, c_char_p, Options, POINTER(Graph)],
    "dg_graph_property": [Graph, c_uint32, U64],
    "dg_graph_ids": [Graph, I64, c_uint64],
    "dg_graph_name": [Graph, c_uint32, POINTER(c_char), c_uint64, U64],
    "dg_graph_find": [Graph, c_char_p, U32],
    "dg_graph_edges": [Context, Graph, U32, U32, c_uint64],
    "dg_model_load": [Context, c_char_p, POINTER(Model)],
    "dg_runtime_load": [Context, POINTER(c_char_p), POINTER(c_char_p)],
    "dg_graph_estimate": [Context, Graph, Options, F32, F32, c_uint64, POINTER(Report)],
    "dg_graph_estimate_counts": [Context, Graph, Options, F64, F64, c_uint64, POINTER(Report)],
    "dg_report_plan": [Report, U32, U32, U32],
    "dg_report_audit": [Report, F64, F64, F64],
    "dg_graph_tuples": [Context, Graph, Options, F32, c_uint64],
    "dg_score": [F64, F64, c_uint64, F64, c_uint64],
    "dg_graph_count": [Context, Graph, Options, c_uint32, U64, c_uint64],
    "dg_graph_count_wide": [Context, Graph, Options, c_uint32, U128, c_uint64],
    "dg_batch_count": [
        *(Context, U32, U32, c_uint64, U32, U32, c_uint64),
        *(Options, c_uint32, U64, c_uint64),
    ],
    "dg_graph_write": [Context, Graph, c_char_p],
    "dg_file_convert": [Context, c_char_p, Options, c_char_p],
    "dg_file_generate_rmat": [Context, c_uint32, c_uint64, Options, c_char_p],
    "dg_graph_estimate_stream": [Context, Graph, Options, RowsCallback, c_void_p, POINTER(Report)],
    "dg_estimator_new": [Context, Graph, Options, POINTER(Estimator)],
    "dg_estimator_split": [Estimator, c_uint32, U64, c_uint64],
    "dg_estimator_survey": [Context, Estimator, c_uint64, c_uint64, U8, c_uint64],
    "dg_estimator_frequencies": [
        *(Context, Estimator, U8, c_uint64),
        *(c_uint64, c_uint64, F32, F32, c_uint64),
    ],
    "dg_estimator_counts": [
        *(Context, Estimator, U8, c_uint64),
        *(c_uint64, c_uint64, F64, F64, c_uint64),
    ],
    "dg_estimator_report": [Context, Estimator, U8, c_uint64, POINTER(Report)],
    "dg_graph_similar": [
        *(Context, Graph, U32, c_uint64, Graph, Options),
        *(c_uint32, U32, F64, c_uint64, U32),
    ],
    "dg_graphs_compare": [Context, POINTER(Graph), c_uint64, c_uint32, F64, c_uint64],
    "dg_collection_from_edges": [
        *(Context, U32, U32, c_uint64),
        *(U32, U32, c_uint64, POINTER(Collection)),
    ],
    "dg_collection_read": [Context, c_char_p, Options, POINTER(Collection)],
    "dg_collection_write": [Context, Collection, c_char_p],
    "dg_collection_shape": [Collection, c_uint32, U64, U64, U64],
    "dg_collection_sizes": [Collection, U32, U32, c_uint64],
    "dg_collection_edges": [Collection, U32, U32, c_uint64],
    "dg_collection_edge_rows": [Collection, U32, c_uint64, U64],
    "dg_collection_set_labels": [Collection, c_uint32, I64, c_uint32, c_uint64],
    "dg_collection_set_attributes": [Collection, c_uint32, F64, c_uint32, c_uint64],
    "dg_collection_labels": [Collection, c_uint32, I64, c_uint64],
    "dg_collection_attributes": [Collection, c_uint32, F64, c_uint64],
    "dg_patterns_new": [Context, c_char_p, POINTER(Patterns)],
    "dg_patterns_from_collection": [Context, Collection, POINTER(Patterns)],
    "dg_patterns_columns": [Patterns, c_uint32, U64],
    "dg_patterns_column": [Patterns, c_uint32, c_uint64, POINTER(c_char_p), POINTER(c_char_p)],
    "dg_collection_substructures": [
        *(Context, Collection, Patterns, Options),
        *(c_uint32, U64, c_uint64),
    ],
    "dg_collection_substructures_wide": [
        *(Context, Collection, Patterns, Options),
        *(c_uint32, U128, c_uint64),
    ],
    "dg_graph_substructures": [Context, Graph, Patterns, Options, c_uint32, U64, c_uint64],
    "dg_model_outputs": [Model, U64, U64],
    "dg_model_classes": [Model, I64, c_uint64],
    "dg_collection_predict": [Context, Collection, Model, Options, F32, c_uint64],
    "dg_options_set_partitioner": [Options, c_uint32],
    "dg_options_set_structure_only": [Options, c_uint32],
    "dg_collection_compress": [Context, Collection, Options, POINTER(Compressed)],
    "dg_compressed_bytes": [Compressed, U8, c_uint64, U64],
    "dg_compressed_bits": [Compressed, c_uint32, F64],
    "dg_compressed_dictionary": [Context, Compressed, POINTER(Collection)],
    "dg_collection_decompress": [Context, U8, c_uint64, POINTER(Collection)],
}
# The result, then the arguments.
SIGNATURES: dict[str, list[Any]] = {
    "dg_version": [c_char_p],
    "dg_error_message": [c_char_p, Error],
    "dg_graph_notes": [c_char_p, Graph],
    "dg_collection_notes": [c_char_p, Collection],
    "dg_model_description": [c_char_p, Model],
    "dg_report_summary": [c_char_p, Report],
    **{f"dg_{kind.__name__.lower()}_free": [None, kind] for kind in Handle.__subclasses__()},
    **{name: [c_int32, *arguments, POINTER(Error)] for name, arguments in FALLIBLE.items()},
}
for _name, (_result, *_arguments) in SIGNATURES.items():
    getattr(library, _name).restype = _result
    getattr(library, _name).argtypes = _arguments

WIDE = np.dtype(Uint128)
POINTERS: dict[np.dtype[Any], Any] = {
    np.dtype(pointer._type_): pointer for pointer in (U8, U32, U64, I64, F32, F64, U128)
}


def call(name: str, *arguments: Any) -> None:
    """Calls a fallible function. Arrays, which must be contiguous, go as pointers."""
    error = Error()
    passed = [_pointer(value) if isinstance(value, np.ndarray) else value for value in arguments]
    status = getattr(library, name)(*passed, error)
    if status != 0:
        raise EXCEPTIONS.get(status, errors.Error)(library.dg_error_message(error).decode())


def _pointer(array: NDArray[Any]) -> Any:
    return array.ctypes.data_as(POINTERS[array.dtype])
