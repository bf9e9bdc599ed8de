"""The options of an estimate, as the library takes them."""

from collections.abc import Hashable, Iterable
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _abi
from ._abi import call
from ._arguments import FilePath, choice, unsigned
from ._graph import Graph
from ._job import Job
from ._model import Model, as_model
from ._wide import Layout
from .errors import ArgumentError

Method: TypeAlias = Literal["auto", "model", "sample", "exact"]
ExactOrder: TypeAlias = Literal[2, 3, 4]


def estimate_options(
    job: Job,
    method: Method,
    exact_up_to: ExactOrder | None,
    samples: int | None,
    seed: int,
    model: Model | FilePath | None,
    device: str,
    *,
    audit: bool,
    orbits: bool = False,
) -> _abi.Options:
    options = sampling_options(samples, seed)
    call("dg_options_set_method", options, choice("method", method, _abi.METHOD))
    call("dg_options_set_device", options, *device_and_index(device))
    call("dg_options_set_audit", options, bool(audit))
    call("dg_options_set_orbits", options, orbits)
    if exact_up_to is not None:
        call(
            "dg_options_set_exact_up_to",
            options,
            unsigned("exact_up_to", exact_up_to, bits=32, least=2),
        )
    if model is not None:
        call("dg_options_set_model", options, as_model(model, job)._handle)
    return options


def set_random_graphs(options: _abi.Options, random_graphs: int | None) -> None:
    if random_graphs is not None:
        count = unsigned("random_graphs", random_graphs, bits=32, least=2)
        call("dg_options_set_random_graphs", options, count)


def node_names(nodes: Iterable[Hashable] | None) -> list[Hashable] | None:
    if isinstance(nodes, str):
        raise TypeError("nodes is a collection of names, not one name")
    return None if nodes is None else list(nodes)


def choose_rows(options: _abi.Options, graph: Graph, names: list[Hashable]) -> NDArray[np.uint32]:
    """Limits the estimate to these nodes, and gives their rows in the graph."""
    rows = graph.indices(names)
    call("dg_options_set_nodes", options, rows, rows.size)
    return rows


def set_layout(options: _abi.Options, column_major: bool) -> Layout:
    """Gives the layout that the call's arrays must then have."""
    call("dg_options_set_column_major", options, bool(column_major))
    return "F" if column_major else "C"


def sampling_options(samples: int | None, seed: int) -> _abi.Options:
    options = _abi.Options()
    call("dg_options_new", options)
    call("dg_options_set_seed", options, unsigned("seed", seed, bits=64))
    if samples is not None:
        call("dg_options_set_samples", options, unsigned("samples", samples, bits=32, least=1))
    return options


def device_and_index(device: str) -> tuple[int, int]:
    if device in _abi.DEVICE:
        return _abi.DEVICE[device], 0
    kind, _, index = str(device).partition(":")
    if kind != "cuda" or not index.isdecimal():
        raise ArgumentError(f"device must be 'cpu', 'cuda' or 'cuda:N', not {device!r}")
    return _abi.DEVICE[kind], unsigned("the device's index", int(index), bits=32)
