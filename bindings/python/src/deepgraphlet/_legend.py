"""What each column of a table of directed counts stands for."""

from ctypes import c_char_p, c_int32, c_uint64
from functools import cache
from typing import NamedTuple

from . import _abi
from ._abi import call
from ._arguments import choice


class LegendEntry(NamedTuple):
    """One column of directed counts."""

    column: str
    """Such as "D5", "DO14" or "030T"."""
    arcs: tuple[tuple[int, ...], ...]
    """The pattern's arcs, each from its tail to its head. Its nodes are numbered from 0."""
    triad: str | None
    """At order 3: the pattern's name in the triad census."""
    node: int | None
    """For an orbit: one of the nodes that have it."""
    isoclass: int | None
    """At orders 3 and 4: igraph's number for the pattern, among those of its order."""
    sarajlic: int | None
    """The graphlet's or the orbit's number in Sarajlić et al. 2016, unless it has a mutual pair."""


@cache
def directed_legend(of: str = "graphlets") -> tuple[LegendEntry, ...]:
    """The columns of count(directed=True) at order 4. A table of order 3 has the first of them."""
    counted = choice("of", of, _abi.COUNT)
    options = _abi.Options()
    call("dg_options_new", options)
    call("dg_options_set_directed", options, True)
    width = c_uint64()
    call("dg_options_count_columns", options, counted, width)
    return tuple(_entry(counted, column) for column in range(width.value))


def _entry(counted: int, column: int) -> LegendEntry:
    texts = [c_char_p(), c_char_p(), c_char_p()]
    numbers = [c_int32(), c_int32(), c_int32()]
    call("dg_directed_legend", counted, column, *texts, *numbers)
    name, arcs, triad = ((text.value or b"").decode() for text in texts)
    node, isoclass, sarajlic = (None if number.value < 0 else number.value for number in numbers)
    pairs = tuple(tuple(map(int, arc.split(">"))) for arc in arcs.split())
    return LegendEntry(name, pairs, triad or None, node, isoclass, sarajlic)
