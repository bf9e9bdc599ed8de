"""deepgraphlet.h in ctypes.

Generated from include/deepgraphlet.h by `make raw-layers`. Do not edit.
"""

import ctypes
from ctypes import POINTER
from typing import Any

from ._failures import exception_for
from ._library import Handle, as_argument, finalizer, library

VERSION = {
    "major": 0,
    "minor": 1,
    "patch": 0,
}
TYPE = {
    "uint32": 0,
    "int32": 1,
    "uint64": 2,
    "int64": 3,
    "string": 4,
}
NOTICE = {
    "assumed": 0,
    "dropped": 1,
    "simplified": 2,
    "unused-option": 3,
    "no-model": 4,
    "no-checkpoint": 5,
    "resumed": 6,
    "unseen": 7,
    "doubtful": 8,
    "wrong-extension": 9,
    "forecast": 10,
}
METHOD = {
    "auto": 0,
    "model": 1,
    "sample": 2,
    "exact": 3,
}
DEVICE = {
    "cpu": 0,
    "cuda": 1,
}
PROPERTY = {
    "nodes": 0,
    "edges": 1,
    "max-degree": 2,
    "dropped-loops": 3,
    "dropped-repeats": 4,
    "has-ids": 5,
    "isolated-nodes": 6,
    "is-directed": 7,
    "arcs": 8,
}
MOTIF = {
    "count": 0,
    "random-mean": 1,
    "random-sd": 2,
    "z": 3,
    "p": 4,
    "profile": 5,
    "count-error": 6,
    "values": 7,
}
GRAPHLETS = 29
NODE_ORBITS = 73
COUNT = {
    "graphlets": 0,
    "orbits": 1,
    "edge-orbits": 2,
    "totals": 3,
    "triads": 4,
}
SIMILARITY = {
    "orbits": 0,
    "frequencies": 1,
    "estimated-orbits": 2,
    "directed-orbits": 3,
}
DISTANCE = {
    "gcd11": 0,
    "gcd73": 1,
    "gdda": 2,
    "rgfd": 3,
    "dgcd13": 4,
    "dgcd129": 5,
}
OF = {
    "nodes": 0,
    "edges": 1,
    "graphs": 2,
}
NO_ROW = 4294967295
PARTITIONER = {
    "search": 0,
    "louvain": 1,
    "label-propagation": 2,
    "block-model": 3,
    "learned": 4,
}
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
OK = 0
ERROR = {
    "argument": 1,
    "buffer": 2,
    "io": 3,
    "parse": 4,
    "limit": 5,
    "memory": 6,
    "overflow": 7,
    "model": 8,
    "runtime": 9,
    "device": 10,
    "cancelled": 11,
    "internal": 12,
}


class Collection(Handle):
    __del__ = finalizer(library.dg_collection_free)


class Compressed(Handle):
    __del__ = finalizer(library.dg_compressed_free)


class Context(Handle):
    __del__ = finalizer(library.dg_context_free)


class Counter(Handle):
    __del__ = finalizer(library.dg_counter_free)


class Error(Handle):
    __del__ = finalizer(library.dg_error_free)


class Estimator(Handle):
    __del__ = finalizer(library.dg_estimator_free)


class Graph(Handle):
    __del__ = finalizer(library.dg_graph_free)


class Message(Handle):
    """Borrowed from the library, and never freed."""


class Model(Handle):
    __del__ = finalizer(library.dg_model_free)


class Motifs(Handle):
    __del__ = finalizer(library.dg_motifs_free)


class Options(Handle):
    __del__ = finalizer(library.dg_options_free)


class Patterns(Handle):
    __del__ = finalizer(library.dg_patterns_free)


class Queries(Handle):
    __del__ = finalizer(library.dg_queries_free)


class Report(Handle):
    __del__ = finalizer(library.dg_report_free)


class Text(Handle):
    __del__ = finalizer(library.dg_text_free)


class Array(ctypes.Structure):
    _fields_ = [
        ("values", ctypes.c_void_p),
        ("count", ctypes.c_uint64),
        ("stride", ctypes.c_uint64),
        ("value_type", ctypes.c_uint32),
        ("base", ctypes.c_uint32),
    ]


class Uint128(ctypes.Structure):
    _fields_ = [
        ("low", ctypes.c_uint64),
        ("high", ctypes.c_uint64),
    ]


ProgressCallback = ctypes.CFUNCTYPE(
    ctypes.c_int32,
    ctypes.c_void_p,  # user_data
    ctypes.c_char_p,  # phase
    ctypes.c_uint64,  # done
    ctypes.c_uint64,  # total
)
NoticeCallback = ctypes.CFUNCTYPE(
    None,
    ctypes.c_void_p,  # user_data
    ctypes.c_uint32,  # kind
    ctypes.c_uint32,  # is_warning
    Message,  # message
)
RowsCallback = ctypes.CFUNCTYPE(
    ctypes.c_int32,
    ctypes.c_void_p,  # user_data
    ctypes.c_uint64,  # first
    ctypes.c_uint64,  # count
    POINTER(ctypes.c_float),  # frequencies
)
EstimatedCountsCallback = ctypes.CFUNCTYPE(
    ctypes.c_int32,
    ctypes.c_void_p,  # user_data
    ctypes.c_uint64,  # first
    ctypes.c_uint64,  # count
    POINTER(ctypes.c_double),  # counts
)
CountsCallback = ctypes.CFUNCTYPE(
    ctypes.c_int32,
    ctypes.c_void_p,  # user_data
    ctypes.c_uint64,  # first
    ctypes.c_uint64,  # count
    POINTER(ctypes.c_uint64),  # counts
)
WideCountsCallback = ctypes.CFUNCTYPE(
    ctypes.c_int32,
    ctypes.c_void_p,  # user_data
    ctypes.c_uint64,  # first
    ctypes.c_uint64,  # count
    POINTER(Uint128),  # counts
)

# The result, then the parameters.
SIGNATURES: dict[str, list[Any]] = {
    "dg_directed_legend": [
        ctypes.c_int32,
        ctypes.c_uint32,  # of
        ctypes.c_uint64,  # column
        POINTER(ctypes.c_char_p),  # name
        POINTER(ctypes.c_char_p),  # arcs
        POINTER(ctypes.c_char_p),  # triad
        POINTER(ctypes.c_int32),  # node
        POINTER(ctypes.c_int32),  # isoclass
        POINTER(ctypes.c_int32),  # sarajlic
        POINTER(Error),  # error
    ],
    "dg_message_text": [
        ctypes.c_char_p,
        Message,  # message
    ],
    "dg_message_file": [
        ctypes.c_char_p,
        Message,  # message
    ],
    "dg_message_line": [
        ctypes.c_uint64,
        Message,  # message
    ],
    "dg_message_part": [
        ctypes.c_char_p,
        Message,  # message
        ctypes.c_uint64,  # index
        POINTER(ctypes.c_char_p),  # option
        POINTER(ctypes.c_char_p),  # value
    ],
    "dg_version": [
        ctypes.c_char_p,
    ],
    "dg_error_message": [
        ctypes.c_char_p,
        Error,  # error
    ],
    "dg_error_status": [
        ctypes.c_int32,
        Error,  # error
    ],
    "dg_error_file": [
        ctypes.c_char_p,
        Error,  # error
    ],
    "dg_error_line": [
        ctypes.c_uint64,
        Error,  # error
    ],
    "dg_error_errno": [
        ctypes.c_int32,
        Error,  # error
    ],
    "dg_error_needed": [
        ctypes.c_uint64,
        Error,  # error
    ],
    "dg_error_allowed": [
        ctypes.c_uint64,
        Error,  # error
    ],
    "dg_error_details": [
        Message,
        Error,  # error
    ],
    "dg_error_free": [
        None,
        Error,  # error
    ],
    "dg_context_new": [
        ctypes.c_int32,
        POINTER(Context),  # context
        POINTER(Error),  # error
    ],
    "dg_context_free": [
        None,
        Context,  # context
    ],
    "dg_context_set_threads": [
        ctypes.c_int32,
        Context,  # context
        ctypes.c_uint32,  # threads
        POINTER(Error),  # error
    ],
    "dg_context_set_memory_budget": [
        ctypes.c_int32,
        Context,  # context
        ctypes.c_uint64,  # bytes
        POINTER(Error),  # error
    ],
    "dg_context_set_progress": [
        ctypes.c_int32,
        Context,  # context
        ProgressCallback,  # callback
        ctypes.c_void_p,  # user_data
        POINTER(Error),  # error
    ],
    "dg_context_set_notices": [
        ctypes.c_int32,
        Context,  # context
        NoticeCallback,  # callback
        ctypes.c_void_p,  # user_data
        POINTER(Error),  # error
    ],
    "dg_context_set_runtime_path": [
        ctypes.c_int32,
        Context,  # context
        ctypes.c_char_p,  # path
        POINTER(Error),  # error
    ],
    "dg_context_set_untrusted": [
        ctypes.c_int32,
        Context,  # context
        ctypes.c_uint32,  # untrusted
        POINTER(Error),  # error
    ],
    "dg_context_set_cancelled": [
        ctypes.c_int32,
        Context,  # context
        ctypes.c_uint32,  # cancelled
        POINTER(Error),  # error
    ],
    "dg_options_new": [
        ctypes.c_int32,
        POINTER(Options),  # options
        POINTER(Error),  # error
    ],
    "dg_options_free": [
        None,
        Options,  # options
    ],
    "dg_options_set_method": [
        ctypes.c_int32,
        Options,  # options
        ctypes.c_uint32,  # method
        POINTER(Error),  # error
    ],
    "dg_options_set_orbits": [
        ctypes.c_int32,
        Options,  # options
        ctypes.c_uint32,  # orbits
        POINTER(Error),  # error
    ],
    "dg_options_set_exact_up_to": [
        ctypes.c_int32,
        Options,  # options
        ctypes.c_uint32,  # order
        POINTER(Error),  # error
    ],
    "dg_options_set_samples": [
        ctypes.c_int32,
        Options,  # options
        ctypes.c_uint32,  # samples
        POINTER(Error),  # error
    ],
    "dg_options_set_homomorphisms": [
        ctypes.c_int32,
        Options,  # options
        ctypes.c_uint32,  # homomorphisms
        POINTER(Error),  # error
    ],
    "dg_options_set_random_graphs": [
        ctypes.c_int32,
        Options,  # options
        ctypes.c_uint32,  # random_graphs
        POINTER(Error),  # error
    ],
    "dg_options_set_seed": [
        ctypes.c_int32,
        Options,  # options
        ctypes.c_uint64,  # seed
        POINTER(Error),  # error
    ],
    "dg_options_set_model": [
        ctypes.c_int32,
        Options,  # options
        Model,  # model
        POINTER(Error),  # error
    ],
    "dg_options_set_device": [
        ctypes.c_int32,
        Options,  # options
        ctypes.c_uint32,  # device
        ctypes.c_uint32,  # index
        POINTER(Error),  # error
    ],
    "dg_options_set_nodes": [
        ctypes.c_int32,
        Options,  # options
        POINTER(ctypes.c_uint32),  # nodes
        ctypes.c_uint64,  # count
        POINTER(Error),  # error
    ],
    "dg_options_set_audit": [
        ctypes.c_int32,
        Options,  # options
        ctypes.c_uint32,  # audit
        POINTER(Error),  # error
    ],
    "dg_options_set_explain": [
        ctypes.c_int32,
        Options,  # options
        ctypes.c_uint32,  # explain
        POINTER(Error),  # error
    ],
    "dg_options_set_order": [
        ctypes.c_int32,
        Options,  # options
        ctypes.c_uint32,  # order
        POINTER(Error),  # error
    ],
    "dg_options_set_induced": [
        ctypes.c_int32,
        Options,  # options
        ctypes.c_uint32,  # induced
        POINTER(Error),  # error
    ],
    "dg_options_set_count_nodes": [
        ctypes.c_int32,
        Options,  # options
        Array,  # nodes
        POINTER(Error),  # error
    ],
    "dg_options_set_pairs": [
        ctypes.c_int32,
        Options,  # options
        Array,  # sources
        Array,  # targets
        POINTER(Error),  # error
    ],
    "dg_options_set_column_major": [
        ctypes.c_int32,
        Options,  # options
        ctypes.c_uint32,  # column_major
        POINTER(Error),  # error
    ],
    "dg_options_set_format": [
        ctypes.c_int32,
        Options,  # options
        ctypes.c_char_p,  # format
        POINTER(Error),  # error
    ],
    "dg_options_set_columns": [
        ctypes.c_int32,
        Options,  # options
        ctypes.c_char_p,  # source
        ctypes.c_char_p,  # target
        POINTER(Error),  # error
    ],
    "dg_options_set_two_mode": [
        ctypes.c_int32,
        Options,  # options
        ctypes.c_uint32,  # two_mode
        POINTER(Error),  # error
    ],
    "dg_options_set_directed": [
        ctypes.c_int32,
        Options,  # options
        ctypes.c_uint32,  # directed
        POINTER(Error),  # error
    ],
    "dg_options_set_output": [
        ctypes.c_int32,
        Options,  # options
        ctypes.c_char_p,  # path
        ctypes.c_char_p,  # errors_path
        POINTER(Error),  # error
    ],
    "dg_text_string": [
        ctypes.c_char_p,
        Text,  # text
    ],
    "dg_text_free": [
        None,
        Text,  # text
    ],
    "dg_graph_from_edges": [
        ctypes.c_int32,
        Context,  # context
        ctypes.c_uint64,  # node_count
        POINTER(ctypes.c_uint32),  # sources
        POINTER(ctypes.c_uint32),  # targets
        ctypes.c_uint64,  # edge_count
        POINTER(Graph),  # graph
        POINTER(Error),  # error
    ],
    "dg_graph_from_ids": [
        ctypes.c_int32,
        Context,  # context
        POINTER(ctypes.c_int64),  # sources
        POINTER(ctypes.c_int64),  # targets
        ctypes.c_uint64,  # edge_count
        POINTER(Graph),  # graph
        POINTER(Error),  # error
    ],
    "dg_graph_from_csr": [
        ctypes.c_int32,
        Context,  # context
        ctypes.c_uint64,  # node_count
        POINTER(ctypes.c_uint64),  # offsets
        POINTER(ctypes.c_uint32),  # neighbours
        ctypes.c_uint64,  # neighbour_count
        POINTER(Graph),  # graph
        POINTER(Error),  # error
    ],
    "dg_graph_from_edge_arrays": [
        ctypes.c_int32,
        Context,  # context
        ctypes.c_uint64,  # node_count
        Array,  # sources
        Array,  # targets
        POINTER(Graph),  # graph
        POINTER(Error),  # error
    ],
    "dg_graph_from_csr_arrays": [
        ctypes.c_int32,
        Context,  # context
        Array,  # offsets
        Array,  # neighbours
        POINTER(Graph),  # graph
        POINTER(Error),  # error
    ],
    "dg_graph_read": [
        ctypes.c_int32,
        Context,  # context
        ctypes.c_char_p,  # path
        Options,  # options
        POINTER(Graph),  # graph
        POINTER(Error),  # error
    ],
    "dg_graph_from_bytes": [
        ctypes.c_int32,
        Context,  # context
        POINTER(ctypes.c_uint8),  # bytes
        ctypes.c_uint64,  # length
        ctypes.c_char_p,  # name
        Options,  # options
        POINTER(Graph),  # graph
        POINTER(Error),  # error
    ],
    "dg_graph_keep_directions": [
        ctypes.c_int32,
        Context,  # context
        Graph,  # graph
        POINTER(Error),  # error
    ],
    "dg_graph_free": [
        None,
        Graph,  # graph
    ],
    "dg_graph_property": [
        ctypes.c_int32,
        Graph,  # graph
        ctypes.c_uint32,  # property
        POINTER(ctypes.c_uint64),  # value
        POINTER(Error),  # error
    ],
    "dg_graph_notes": [
        ctypes.c_char_p,
        Graph,  # graph
    ],
    "dg_graph_warnings": [
        ctypes.c_char_p,
        Graph,  # graph
    ],
    "dg_graph_edges": [
        ctypes.c_int32,
        Context,  # context
        Graph,  # graph
        POINTER(ctypes.c_uint32),  # sources
        POINTER(ctypes.c_uint32),  # targets
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_graph_arcs": [
        ctypes.c_int32,
        Context,  # context
        Graph,  # graph
        POINTER(ctypes.c_uint32),  # tails
        POINTER(ctypes.c_uint32),  # heads
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_graph_motifs": [
        ctypes.c_int32,
        Context,  # context
        Graph,  # graph
        Options,  # options
        POINTER(Motifs),  # found
        POINTER(Error),  # error
    ],
    "dg_motifs_free": [
        None,
        Motifs,  # motifs
    ],
    "dg_motifs_size": [
        ctypes.c_int32,
        Motifs,  # motifs
        POINTER(ctypes.c_uint64),  # rows
        POINTER(ctypes.c_uint32),  # random_graphs
        POINTER(Error),  # error
    ],
    "dg_motifs_row": [
        ctypes.c_int32,
        Motifs,  # motifs
        ctypes.c_uint64,  # row
        POINTER(ctypes.c_char_p),  # pattern
        POINTER(ctypes.c_char_p),  # name
        POINTER(ctypes.c_double),  # values
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_motifs_summary": [
        ctypes.c_char_p,
        Motifs,  # motifs
    ],
    "dg_graph_ids": [
        ctypes.c_int32,
        Graph,  # graph
        POINTER(ctypes.c_int64),  # ids
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_graph_name": [
        ctypes.c_int32,
        Graph,  # graph
        ctypes.c_uint32,  # node
        POINTER(ctypes.c_char),  # name
        ctypes.c_uint64,  # length
        POINTER(ctypes.c_uint64),  # needed
        POINTER(Error),  # error
    ],
    "dg_graph_find": [
        ctypes.c_int32,
        Graph,  # graph
        ctypes.c_char_p,  # name
        POINTER(ctypes.c_uint32),  # node
        POINTER(Error),  # error
    ],
    "dg_graph_set_names": [
        ctypes.c_int32,
        Graph,  # graph
        Array,  # names
        POINTER(Error),  # error
    ],
    "dg_graph_names": [
        ctypes.c_int32,
        Graph,  # graph
        POINTER(ctypes.c_char),  # names
        ctypes.c_uint64,  # length
        POINTER(ctypes.c_uint64),  # needed
        POINTER(Error),  # error
    ],
    "dg_graph_find_all": [
        ctypes.c_int32,
        Graph,  # graph
        Array,  # names
        POINTER(ctypes.c_uint32),  # nodes
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_model_load": [
        ctypes.c_int32,
        Context,  # context
        ctypes.c_char_p,  # path
        POINTER(Model),  # model
        POINTER(Error),  # error
    ],
    "dg_model_free": [
        None,
        Model,  # model
    ],
    "dg_model_description": [
        ctypes.c_char_p,
        Model,  # model
    ],
    "dg_runtime_load": [
        ctypes.c_int32,
        Context,  # context
        POINTER(ctypes.c_char_p),  # path
        POINTER(ctypes.c_char_p),  # version
        POINTER(Error),  # error
    ],
    "dg_report_free": [
        None,
        Report,  # report
    ],
    "dg_report_plan": [
        ctypes.c_int32,
        Report,  # report
        POINTER(ctypes.c_uint32),  # method
        POINTER(ctypes.c_uint32),  # exact_up_to
        POINTER(ctypes.c_uint32),  # samples
        POINTER(Error),  # error
    ],
    "dg_report_audit": [
        ctypes.c_int32,
        Report,  # report
        POINTER(ctypes.c_double),  # divergence
        POINTER(ctypes.c_double),  # low
        POINTER(ctypes.c_double),  # high
        POINTER(Error),  # error
    ],
    "dg_report_miss_rate": [
        ctypes.c_int32,
        Report,  # report
        POINTER(ctypes.c_double),  # miss_rate
        POINTER(ctypes.c_double),  # low
        POINTER(ctypes.c_double),  # high
        POINTER(Error),  # error
    ],
    "dg_report_log_error": [
        ctypes.c_int32,
        Report,  # report
        POINTER(ctypes.c_double),  # log_error
        POINTER(ctypes.c_double),  # low
        POINTER(ctypes.c_double),  # high
        POINTER(Error),  # error
    ],
    "dg_report_judged": [
        ctypes.c_int32,
        Report,  # report
        POINTER(ctypes.c_double),  # shares
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_report_summary": [
        ctypes.c_char_p,
        Report,  # report
    ],
    "dg_report_reason": [
        ctypes.c_char_p,
        Report,  # report
    ],
    "dg_report_forecast": [
        ctypes.c_int32,
        Report,  # report
        POINTER(ctypes.c_uint64),  # memory
        POINTER(ctypes.c_uint64),  # memory_per_thread
        POINTER(ctypes.c_double),  # cpu_seconds
        POINTER(Error),  # error
    ],
    "dg_graph_estimate": [
        ctypes.c_int32,
        Context,  # context
        Graph,  # graph
        Options,  # options
        POINTER(ctypes.c_float),  # frequencies
        POINTER(ctypes.c_float),  # errors
        ctypes.c_uint64,  # length
        POINTER(Report),  # report
        POINTER(Error),  # error
    ],
    "dg_graph_estimate_counts": [
        ctypes.c_int32,
        Context,  # context
        Graph,  # graph
        Options,  # options
        POINTER(ctypes.c_double),  # counts
        POINTER(ctypes.c_double),  # errors
        ctypes.c_uint64,  # length
        POINTER(Report),  # report
        POINTER(Error),  # error
    ],
    "dg_graph_estimate_stream": [
        ctypes.c_int32,
        Context,  # context
        Graph,  # graph
        Options,  # options
        RowsCallback,  # callback
        ctypes.c_void_p,  # user_data
        POINTER(Report),  # report
        POINTER(Error),  # error
    ],
    "dg_graph_estimate_counts_stream": [
        ctypes.c_int32,
        Context,  # context
        Graph,  # graph
        Options,  # options
        EstimatedCountsCallback,  # callback
        ctypes.c_void_p,  # user_data
        POINTER(Report),  # report
        POINTER(Error),  # error
    ],
    "dg_graph_tuples": [
        ctypes.c_int32,
        Context,  # context
        Graph,  # graph
        Options,  # options
        POINTER(ctypes.c_float),  # features
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_score": [
        ctypes.c_int32,
        POINTER(ctypes.c_double),  # estimate
        POINTER(ctypes.c_double),  # truth
        ctypes.c_uint64,  # rows
        POINTER(ctypes.c_double),  # by_order
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_score_counts": [
        ctypes.c_int32,
        POINTER(ctypes.c_double),  # estimate
        POINTER(ctypes.c_double),  # truth
        ctypes.c_uint64,  # length
        POINTER(ctypes.c_double),  # miss_rate
        POINTER(ctypes.c_double),  # log_error
        POINTER(Error),  # error
    ],
    "dg_options_count_columns": [
        ctypes.c_int32,
        Options,  # options
        ctypes.c_uint32,  # of
        POINTER(ctypes.c_uint64),  # columns
        POINTER(Error),  # error
    ],
    "dg_graph_count": [
        ctypes.c_int32,
        Context,  # context
        Graph,  # graph
        Options,  # options
        ctypes.c_uint32,  # of
        POINTER(ctypes.c_uint64),  # counts
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_graph_count_wide": [
        ctypes.c_int32,
        Context,  # context
        Graph,  # graph
        Options,  # options
        ctypes.c_uint32,  # of
        POINTER(Uint128),  # counts
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_graph_count_stream": [
        ctypes.c_int32,
        Context,  # context
        Graph,  # graph
        Options,  # options
        ctypes.c_uint32,  # of
        CountsCallback,  # callback
        ctypes.c_void_p,  # user_data
        POINTER(Error),  # error
    ],
    "dg_graph_count_stream_wide": [
        ctypes.c_int32,
        Context,  # context
        Graph,  # graph
        Options,  # options
        ctypes.c_uint32,  # of
        WideCountsCallback,  # callback
        ctypes.c_void_p,  # user_data
        POINTER(Error),  # error
    ],
    "dg_batch_count": [
        ctypes.c_int32,
        Context,  # context
        POINTER(ctypes.c_uint32),  # node_counts
        POINTER(ctypes.c_uint32),  # edge_counts
        ctypes.c_uint64,  # graph_count
        POINTER(ctypes.c_uint32),  # sources
        POINTER(ctypes.c_uint32),  # targets
        ctypes.c_uint64,  # edge_count
        Options,  # options
        ctypes.c_uint32,  # of
        POINTER(ctypes.c_uint64),  # counts
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_batch_count_wide": [
        ctypes.c_int32,
        Context,  # context
        POINTER(ctypes.c_uint32),  # node_counts
        POINTER(ctypes.c_uint32),  # edge_counts
        ctypes.c_uint64,  # graph_count
        POINTER(ctypes.c_uint32),  # sources
        POINTER(ctypes.c_uint32),  # targets
        ctypes.c_uint64,  # edge_count
        Options,  # options
        ctypes.c_uint32,  # of
        POINTER(Uint128),  # counts
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_counter_new": [
        ctypes.c_int32,
        Context,  # context
        Graph,  # graph
        Options,  # options
        ctypes.c_uint32,  # of
        POINTER(Counter),  # counter
        POINTER(Error),  # error
    ],
    "dg_counter_free": [
        None,
        Counter,  # counter
    ],
    "dg_counter_shape": [
        ctypes.c_int32,
        Counter,  # counter
        POINTER(ctypes.c_uint64),  # rows
        POINTER(ctypes.c_uint64),  # columns
        POINTER(Error),  # error
    ],
    "dg_counter_rows": [
        ctypes.c_int32,
        Context,  # context
        Counter,  # counter
        ctypes.c_uint64,  # first
        ctypes.c_uint64,  # count
        POINTER(ctypes.c_uint64),  # counts
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_counter_rows_wide": [
        ctypes.c_int32,
        Context,  # context
        Counter,  # counter
        ctypes.c_uint64,  # first
        ctypes.c_uint64,  # count
        POINTER(Uint128),  # counts
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_queries_new": [
        ctypes.c_int32,
        Context,  # context
        Graph,  # graph
        Options,  # options
        POINTER(Queries),  # queries
        POINTER(Report),  # report
        POINTER(Error),  # error
    ],
    "dg_queries_free": [
        None,
        Queries,  # queries
    ],
    "dg_queries_count_nodes": [
        ctypes.c_int32,
        Context,  # context
        Queries,  # queries
        ctypes.c_uint32,  # of
        Array,  # nodes
        POINTER(ctypes.c_uint64),  # counts
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_queries_count_nodes_wide": [
        ctypes.c_int32,
        Context,  # context
        Queries,  # queries
        ctypes.c_uint32,  # of
        Array,  # nodes
        POINTER(Uint128),  # counts
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_queries_count_pairs": [
        ctypes.c_int32,
        Context,  # context
        Queries,  # queries
        Array,  # sources
        Array,  # targets
        POINTER(ctypes.c_uint64),  # counts
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_queries_count_pairs_wide": [
        ctypes.c_int32,
        Context,  # context
        Queries,  # queries
        Array,  # sources
        Array,  # targets
        POINTER(Uint128),  # counts
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_queries_estimate": [
        ctypes.c_int32,
        Context,  # context
        Queries,  # queries
        Array,  # nodes
        POINTER(ctypes.c_float),  # frequencies
        POINTER(ctypes.c_float),  # errors
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_queries_estimate_counts": [
        ctypes.c_int32,
        Context,  # context
        Queries,  # queries
        Array,  # nodes
        POINTER(ctypes.c_double),  # counts
        POINTER(ctypes.c_double),  # errors
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_graph_write": [
        ctypes.c_int32,
        Context,  # context
        Graph,  # graph
        ctypes.c_char_p,  # path
        POINTER(Error),  # error
    ],
    "dg_file_convert": [
        ctypes.c_int32,
        Context,  # context
        ctypes.c_char_p,  # input
        Options,  # options
        ctypes.c_char_p,  # output
        POINTER(Error),  # error
    ],
    "dg_file_generate_rmat": [
        ctypes.c_int32,
        Context,  # context
        ctypes.c_uint32,  # scale
        ctypes.c_uint64,  # edge_count
        Options,  # options
        ctypes.c_char_p,  # output
        POINTER(Error),  # error
    ],
    "dg_estimator_new": [
        ctypes.c_int32,
        Context,  # context
        Graph,  # graph
        Options,  # options
        POINTER(Estimator),  # estimator
        POINTER(Error),  # error
    ],
    "dg_estimator_free": [
        None,
        Estimator,  # estimator
    ],
    "dg_estimator_split": [
        ctypes.c_int32,
        Estimator,  # estimator
        ctypes.c_uint32,  # parts
        POINTER(ctypes.c_uint64),  # bounds
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_estimator_survey": [
        ctypes.c_int32,
        Context,  # context
        Estimator,  # estimator
        ctypes.c_uint64,  # start
        ctypes.c_uint64,  # end
        POINTER(ctypes.c_uint8),  # part
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_estimator_frequencies": [
        ctypes.c_int32,
        Context,  # context
        Estimator,  # estimator
        POINTER(ctypes.c_uint8),  # states
        ctypes.c_uint64,  # states_length
        ctypes.c_uint64,  # first
        ctypes.c_uint64,  # count
        POINTER(ctypes.c_float),  # frequencies
        POINTER(ctypes.c_float),  # errors
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_estimator_counts": [
        ctypes.c_int32,
        Context,  # context
        Estimator,  # estimator
        POINTER(ctypes.c_uint8),  # states
        ctypes.c_uint64,  # states_length
        ctypes.c_uint64,  # first
        ctypes.c_uint64,  # count
        POINTER(ctypes.c_double),  # counts
        POINTER(ctypes.c_double),  # errors
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_estimator_report": [
        ctypes.c_int32,
        Context,  # context
        Estimator,  # estimator
        POINTER(ctypes.c_uint8),  # states
        ctypes.c_uint64,  # states_length
        POINTER(Report),  # report
        POINTER(Error),  # error
    ],
    "dg_graph_similar": [
        ctypes.c_int32,
        Context,  # context
        Graph,  # graph
        POINTER(ctypes.c_uint32),  # nodes
        ctypes.c_uint64,  # node_count
        Graph,  # other
        Options,  # options
        ctypes.c_uint32,  # top
        POINTER(ctypes.c_uint32),  # matches
        POINTER(ctypes.c_double),  # similarities
        ctypes.c_uint64,  # length
        POINTER(ctypes.c_uint32),  # measure
        POINTER(Error),  # error
    ],
    "dg_graphs_compare": [
        ctypes.c_int32,
        Context,  # context
        POINTER(Graph),  # graphs
        ctypes.c_uint64,  # graph_count
        ctypes.c_uint32,  # measure
        POINTER(ctypes.c_double),  # distances
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_graphs_compare_estimates": [
        ctypes.c_int32,
        Context,  # context
        POINTER(Graph),  # graphs
        ctypes.c_uint64,  # graph_count
        ctypes.c_uint32,  # measure
        Options,  # options
        POINTER(ctypes.c_double),  # distances
        ctypes.c_uint64,  # length
        POINTER(Report),  # report
        POINTER(Error),  # error
    ],
    "dg_graph_html_report": [
        ctypes.c_int32,
        Context,  # context
        Graph,  # graph
        ctypes.c_char_p,  # title
        Options,  # options
        POINTER(Text),  # page
        POINTER(Report),  # report
        POINTER(Error),  # error
    ],
    "dg_collection_from_edges": [
        ctypes.c_int32,
        Context,  # context
        POINTER(ctypes.c_uint32),  # node_counts
        POINTER(ctypes.c_uint32),  # edge_counts
        ctypes.c_uint64,  # graph_count
        POINTER(ctypes.c_uint32),  # sources
        POINTER(ctypes.c_uint32),  # targets
        ctypes.c_uint64,  # edge_count
        POINTER(Collection),  # collection
        POINTER(Error),  # error
    ],
    "dg_collection_read": [
        ctypes.c_int32,
        Context,  # context
        ctypes.c_char_p,  # path
        Options,  # options
        POINTER(Collection),  # collection
        POINTER(Error),  # error
    ],
    "dg_collection_write": [
        ctypes.c_int32,
        Context,  # context
        Collection,  # collection
        ctypes.c_char_p,  # path
        POINTER(Error),  # error
    ],
    "dg_collection_free": [
        None,
        Collection,  # collection
    ],
    "dg_collection_notes": [
        ctypes.c_char_p,
        Collection,  # collection
    ],
    "dg_collection_warnings": [
        ctypes.c_char_p,
        Collection,  # collection
    ],
    "dg_collection_shape": [
        ctypes.c_int32,
        Collection,  # collection
        ctypes.c_uint32,  # of
        POINTER(ctypes.c_uint64),  # rows
        POINTER(ctypes.c_uint64),  # label_columns
        POINTER(ctypes.c_uint64),  # attribute_columns
        POINTER(Error),  # error
    ],
    "dg_collection_sizes": [
        ctypes.c_int32,
        Collection,  # collection
        POINTER(ctypes.c_uint32),  # node_counts
        POINTER(ctypes.c_uint32),  # edge_counts
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_collection_edges": [
        ctypes.c_int32,
        Collection,  # collection
        POINTER(ctypes.c_uint32),  # sources
        POINTER(ctypes.c_uint32),  # targets
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_collection_edge_rows": [
        ctypes.c_int32,
        Collection,  # collection
        POINTER(ctypes.c_uint32),  # rows
        ctypes.c_uint64,  # length
        POINTER(ctypes.c_uint64),  # needed
        POINTER(Error),  # error
    ],
    "dg_collection_set_labels": [
        ctypes.c_int32,
        Collection,  # collection
        ctypes.c_uint32,  # of
        POINTER(ctypes.c_int64),  # labels
        ctypes.c_uint32,  # columns
        ctypes.c_uint64,  # count
        POINTER(Error),  # error
    ],
    "dg_collection_set_attributes": [
        ctypes.c_int32,
        Collection,  # collection
        ctypes.c_uint32,  # of
        POINTER(ctypes.c_double),  # attributes
        ctypes.c_uint32,  # columns
        ctypes.c_uint64,  # count
        POINTER(Error),  # error
    ],
    "dg_collection_labels": [
        ctypes.c_int32,
        Collection,  # collection
        ctypes.c_uint32,  # of
        POINTER(ctypes.c_int64),  # labels
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_collection_attributes": [
        ctypes.c_int32,
        Collection,  # collection
        ctypes.c_uint32,  # of
        POINTER(ctypes.c_double),  # attributes
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_patterns_new": [
        ctypes.c_int32,
        Context,  # context
        ctypes.c_char_p,  # list
        POINTER(Patterns),  # patterns
        POINTER(Error),  # error
    ],
    "dg_patterns_from_collection": [
        ctypes.c_int32,
        Context,  # context
        Collection,  # collection
        POINTER(Patterns),  # patterns
        POINTER(Error),  # error
    ],
    "dg_patterns_free": [
        None,
        Patterns,  # patterns
    ],
    "dg_patterns_columns": [
        ctypes.c_int32,
        Patterns,  # patterns
        ctypes.c_uint32,  # of
        POINTER(ctypes.c_uint64),  # columns
        POINTER(Error),  # error
    ],
    "dg_patterns_column": [
        ctypes.c_int32,
        Patterns,  # patterns
        ctypes.c_uint32,  # of
        ctypes.c_uint64,  # column
        POINTER(ctypes.c_char_p),  # name
        POINTER(ctypes.c_char_p),  # description
        POINTER(Error),  # error
    ],
    "dg_collection_substructures": [
        ctypes.c_int32,
        Context,  # context
        Collection,  # collection
        Patterns,  # patterns
        Options,  # options
        ctypes.c_uint32,  # of
        POINTER(ctypes.c_uint64),  # counts
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_collection_substructures_wide": [
        ctypes.c_int32,
        Context,  # context
        Collection,  # collection
        Patterns,  # patterns
        Options,  # options
        ctypes.c_uint32,  # of
        POINTER(Uint128),  # counts
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_graph_substructures": [
        ctypes.c_int32,
        Context,  # context
        Graph,  # graph
        Patterns,  # patterns
        Options,  # options
        ctypes.c_uint32,  # of
        POINTER(ctypes.c_uint64),  # counts
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_graph_substructures_wide": [
        ctypes.c_int32,
        Context,  # context
        Graph,  # graph
        Patterns,  # patterns
        Options,  # options
        ctypes.c_uint32,  # of
        POINTER(Uint128),  # counts
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_model_outputs": [
        ctypes.c_int32,
        Model,  # model
        POINTER(ctypes.c_uint64),  # columns
        POINTER(ctypes.c_uint64),  # classes
        POINTER(Error),  # error
    ],
    "dg_model_classes": [
        ctypes.c_int32,
        Model,  # model
        POINTER(ctypes.c_int64),  # labels
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_collection_predict": [
        ctypes.c_int32,
        Context,  # context
        Collection,  # collection
        Model,  # model
        Options,  # options
        POINTER(ctypes.c_float),  # predictions
        ctypes.c_uint64,  # length
        POINTER(Error),  # error
    ],
    "dg_options_set_partitioner": [
        ctypes.c_int32,
        Options,  # options
        ctypes.c_uint32,  # partitioner
        POINTER(Error),  # error
    ],
    "dg_options_set_structure_only": [
        ctypes.c_int32,
        Options,  # options
        ctypes.c_uint32,  # structure_only
        POINTER(Error),  # error
    ],
    "dg_collection_compress": [
        ctypes.c_int32,
        Context,  # context
        Collection,  # collection
        Options,  # options
        POINTER(Compressed),  # compressed
        POINTER(Error),  # error
    ],
    "dg_compressed_free": [
        None,
        Compressed,  # compressed
    ],
    "dg_compressed_bytes": [
        ctypes.c_int32,
        Compressed,  # compressed
        POINTER(ctypes.c_uint8),  # bytes
        ctypes.c_uint64,  # length
        POINTER(ctypes.c_uint64),  # needed
        POINTER(Error),  # error
    ],
    "dg_compressed_bits": [
        ctypes.c_int32,
        Compressed,  # compressed
        ctypes.c_uint32,  # part
        POINTER(ctypes.c_double),  # bits
        POINTER(Error),  # error
    ],
    "dg_compressed_dictionary": [
        ctypes.c_int32,
        Context,  # context
        Compressed,  # compressed
        POINTER(Collection),  # atoms
        POINTER(Error),  # error
    ],
    "dg_compressed_picture": [
        ctypes.c_int32,
        Compressed,  # compressed
        POINTER(Text),  # picture
        POINTER(Error),  # error
    ],
    "dg_collection_decompress": [
        ctypes.c_int32,
        Context,  # context
        POINTER(ctypes.c_uint8),  # bytes
        ctypes.c_uint64,  # length
        POINTER(Collection),  # collection
        POINTER(Error),  # error
    ],
}
for _name, (_result, *_parameters) in SIGNATURES.items():
    getattr(library, _name).restype = _result
    getattr(library, _name).argtypes = _parameters


def call(name: str, *arguments: Any) -> None:
    """Calls a function that can fail, adding its last argument, and raises its error."""
    error = Error()
    status = getattr(library, name)(*map(as_argument, arguments), error)
    if status != OK:
        kinds = {number: kind for kind, number in ERROR.items()}
        raise exception_for(kinds.get(status, "internal"), error)
