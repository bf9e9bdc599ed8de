"""From a data frame, or an array of names, to the graph that the same edges give in a CSV file.

Columns of integers go to the library as they are, and columns of text as one buffer each. Any
others are first coded as their distinct values. So Python loops over nodes, but not over edges.
"""

import math
import re
import sys
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _abi, _inputs
from ._arguments import Columns
from ._arrays import joined_string_array
from ._failures import reworded
from ._frame_layout import choose_columns
from ._frames import ArrayColumn, Coded, Column, as_frame, encode, is_frame
from ._notices import Notice
from .errors import ArgumentError

ID_LIMITS = np.iinfo(np.int64)
# What the names of a two-mode graph's sources and targets start with.
PREFIXES = ("L", "R")
# The first of a column's joined strings.
MAY_BE_NUMBER = re.compile(rb"[-+0-9.eE]*(\0|$)")
INTEGER = re.compile(r"[-+]?[0-9]+")
# As in a file, 7, 7.0 and 7e+00 are the id 7, but 007 and 7.000 (seven thousand, to many) are text.
PLAIN_ID = re.compile(r"0|-?[1-9][0-9]{0,18}")
FLOAT_ID = re.compile(r"[-+]?[0-9]+(\.(?!000$)[0-9]*|(\.[0-9]*)?[eE]\+[0-9]+)")


class Ends(NamedTuple):
    """Each edge's source and target: places among `names`, or without those, int64 ids."""

    sources: NDArray[Any]
    targets: NDArray[Any]
    names: list[str] | None = None

    def numbered(self, node_count: int | None) -> _inputs.Numbered:
        self.check_node_count(node_count)
        edges = np.column_stack([self.sources, self.targets])
        if self.names is None:
            return _inputs.from_edges(edges, node_count)
        return _inputs.Numbered(len(self.names), edges, np.array(self.names, object))

    def check_node_count(self, node_count: int | None) -> None:
        if node_count is not None and self.names is not None:
            raise ArgumentError("node_count applies only to integer ids, not to names")


def is_edge_table(source: object) -> bool:
    return is_frame(source) or _inputs.has_names(source)


class EdgeTable:
    """The two columns of a data frame, or of an array or list of shape (m, 2)."""

    def __init__(
        self, source: Any, columns: Columns | None = None, *, two_mode: bool = False
    ) -> None:
        self.warnings: tuple[Notice, ...] = ()
        self._two_mode = two_mode
        # For an error in a cell, whose likelier cause is that these are the wrong columns.
        self._advice = ""
        if is_frame(source):
            frame = as_frame(source)
            places, self.warnings = choose_columns(frame, columns, two_mode=two_mode)
            self._columns = list(map(frame.column, places))
            if columns is None and len(frame.titles) > len(places):
                self._advice = "; if other columns hold the edges, name them with `columns=`"
        else:
            as_array = _inputs.named_edges if _inputs.has_names(source) else _inputs.edge_array
            sources, targets = as_array(source).T
            self._columns = [
                ArrayColumn(sources, "the sources"),
                ArrayColumn(targets, "the targets"),
            ]

    def __len__(self) -> int:
        return len(self._columns[0].cells)

    def strings(self) -> list[_abi.Array] | None:
        """Both columns, if the library can number their names: in order of first appearance."""
        if self._two_mode or not len(self):
            return None
        arrays: list[_abi.Array] = []
        for column in self._columns:
            joined = column.joined()
            # Unless one name is surely text, all may be integers.
            if joined is None or (not arrays and MAY_BE_NUMBER.match(joined)):
                return None
            array = joined_string_array(joined, len(self))
            if array is None:
                return None
            arrays.append(array)
        return arrays

    def ends(self) -> Ends:
        try:
            return _ends(*self._columns, two_mode=self._two_mode)
        except (ArgumentError, TypeError) as error:
            raise reworded(error, f"{error}{self._advice}") from None


def _ends(sources: Column, targets: Column, *, two_mode: bool) -> Ends:
    source_ids = _ids(sources)
    target_ids = _ids(targets)
    if source_ids is not None and target_ids is not None and not two_mode:
        return Ends(source_ids, target_ids)
    ends, names = _by_first_appearance(_names(sources), _names(targets))
    ids = _ids_of_names(names)
    if two_mode:
        return _two_mode(ends, names if ids is None else ids.tolist())
    if ids is not None:
        return Ends(ids[ends.sources], ids[ends.targets])
    if all(map(INTEGER.fullmatch, names)):
        return _by_value(ends, names)
    return ends._replace(names=names)


def _ids(column: Column) -> NDArray[np.int64] | None:
    """The column as ids, if its type is a number's and they fit."""
    numbers = column.numbers()
    if numbers is None:
        return None
    if numbers.dtype.kind == "f":
        is_id = (np.abs(numbers) < _first_inexact(numbers.dtype)) & (numbers == np.trunc(numbers))
        if not is_id.all():
            position = int(is_id.argmin())
            raise _refusal(numbers[position].item(), position, column)
    elif numbers.dtype == np.uint64 and numbers.max(initial=0) > ID_LIMITS.max:
        return None
    return np.ascontiguousarray(numbers, np.int64)


def _first_inexact(dtype: Any) -> int:
    """From here on, a float may have been rounded from another integer."""
    return 1 << (int(np.finfo(dtype).nmant) + 1)


class Named(NamedTuple):
    """A column with the first position of each code. Codes that are unused are left out."""

    codes: NDArray[Any]
    code_count: int
    used_codes: NDArray[np.intp]
    first_positions: NDArray[np.intp]
    names: NDArray[Any]


def _first_uses(coded: Coded) -> Named:
    unused = len(coded.codes)
    first_positions = np.full(len(coded.values), unused)
    np.minimum.at(first_positions, coded.codes, np.arange(len(coded.codes)))
    used = np.flatnonzero(first_positions != unused)
    values = np.fromiter(coded.values, object, len(coded.values))
    return Named(coded.codes, len(values), used, first_positions[used], values[used])


def _names(column: Column) -> Named:
    """Refuses the first cell that cannot name a node."""
    try:
        coded = column.coded()
    except (TypeError, NotImplementedError) as error:
        # Lists and records, which the libraries cannot hash.
        raise TypeError(f"no integers or strings in {column.title}: {error}") from None
    named = _first_uses(coded)
    if set(map(type, named.names)) == {str} and all(named.names):
        return named
    names = np.fromiter(map(_name, named.names), object, len(named.names))
    wrong = np.flatnonzero(names == "")
    if wrong.size:
        first = wrong[named.first_positions[wrong].argmin()]
        raise _refusal(named.names[first], named.first_positions[first], column)
    return named._replace(names=names)


def _name(value: object) -> str:
    """Empty if the value is no name."""
    if isinstance(value, str | int | np.integer) and not isinstance(value, bool):
        return str(value)
    if isinstance(value, float) and value.is_integer() and abs(value) < _first_inexact(float):
        return str(int(value))
    return ""


def _refusal(value: object, position: int, column: Column) -> Exception:
    place = f"position {position} of {column.title}"
    if isinstance(value, float) and not math.isnan(value):
        fault = "too large for a float to hold an id" if value.is_integer() else "not an integer"
        return ArgumentError(f"{place} is {value!r}, which is {fault}")
    missing_in_pandas = getattr(sys.modules.get("pandas"), "NA", None)
    if value is None or value is missing_in_pandas or isinstance(value, float | str):
        return ArgumentError(f"{place} is a missing value, {value!r}; drop such rows first")
    return TypeError(f"{place} is {value!r}, but a node is an integer or a string")


def _by_first_appearance(sources: Named, targets: Named) -> tuple[Ends, list[str]]:
    """Numbers the names of both columns as they come in the rows, each source before its target."""
    first_rows = np.concatenate([sources.first_positions, targets.first_positions])
    order = first_rows.argsort(kind="stable")
    in_order = encode(np.concatenate([sources.names, targets.names])[order], len(order))
    nodes = np.empty_like(in_order.codes)
    nodes[order] = in_order.codes
    source_nodes, target_nodes = np.split(nodes, [len(sources.names)])
    return Ends(_recoded(sources, source_nodes), _recoded(targets, target_nodes)), in_order.values


def _recoded(column: Named, nodes: NDArray[np.uint32]) -> NDArray[np.uint32]:
    node_of_code = np.zeros(column.code_count, np.uint32)
    node_of_code[column.used_codes] = nodes
    return node_of_code.take(column.codes)


def _ids_of_names(names: list[str]) -> NDArray[np.int64] | None:
    """None unless every name is an id."""
    ids = []
    for name in names:
        if PLAIN_ID.fullmatch(name):
            ids.append(int(name))
        elif FLOAT_ID.fullmatch(name) and _name(float(name)):
            ids.append(int(float(name)))
        else:
            return None
    fit = ID_LIMITS.min <= min(ids, default=0) and max(ids, default=0) <= ID_LIMITS.max
    return np.array(ids, np.int64) if fit else None


def _by_value(ends: Ends, names: list[str]) -> Ends:
    """Integers that stay text, such as 007, still ascend."""
    order = sorted(range(len(names)), key=lambda node: (int(names[node]), names[node]))
    row_of = np.argsort(order).astype(np.uint32)
    return Ends(row_of[ends.sources], row_of[ends.targets], [names[node] for node in order])


def _two_mode(ends: Ends, names: list[Any]) -> Ends:
    """A name becomes a node on each side where it occurs."""
    sides = [
        _first_uses(Coded(codes, [f"{prefix}{name}" for name in names]))
        for prefix, codes in zip(PREFIXES, [ends.sources, ends.targets], strict=True)
    ]
    apart, prefixed = _by_first_appearance(*sides)
    return apart._replace(names=prefixed)
