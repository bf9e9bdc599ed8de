"""The columns of pandas, Polars and Arrow tables, and of arrays, behind one interface.

Each library goes through its cells with its own compiled code. None is imported unless the caller
has made one of its tables.
"""

from abc import ABC, abstractmethod
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from importlib import import_module
from itertools import chain, count
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._arguments import is_instance

# NumPy's `dtype.kind` of signed integers, unsigned ones and floats.
NUMBER_KINDS = ("i", "u", "f")
# An array's strings become Python objects so many at a time, which bounds the memory.
CELLS_PER_PIECE = 1 << 16
# It is between the strings of joined(), and ends a string in C.
NULL = "\0"
# The last of a Coded's values.
LAST = -1


class Coded(NamedTuple):
    """Cell i holds `values[codes[i]]`. A value may be unused, and None is a missing one."""

    codes: NDArray[Any]
    values: list[Any]


def encode(cells: Iterable[Any], length: int) -> Coded:
    """With the values in order of first appearance. The loop runs in C."""
    code_of: defaultdict[Any, int] = defaultdict(count().__next__)
    codes = np.fromiter(map(code_of.__getitem__, cells), np.uint32, length)
    return Coded(codes, list(code_of))


def _pieces(cells: NDArray[Any]) -> Iterator[list[Any]]:
    for start in range(0, len(cells), CELLS_PER_PIECE):
        yield cells[start : start + CELLS_PER_PIECE].tolist()


def _join_array(cells: NDArray[Any]) -> bytes | None:
    try:
        return NULL.join(map(NULL.join, _pieces(cells))).encode()
    except (TypeError, UnicodeEncodeError):
        return None


def _join_arrow(cells: Any) -> bytes | None:
    arrow = import_module("pyarrow")
    if cells.null_count or cells.type not in (arrow.string(), arrow.large_string()):
        return None
    # Only the large types hold over 2 GB.
    strings = cells.cast(arrow.large_binary()).combine_chunks()
    one_list = arrow.LargeListArray.from_arrays([0, len(strings)], strings)
    separator = arrow.scalar(NULL.encode(), arrow.large_binary())
    return bytes(import_module("pyarrow.compute").binary_join(one_list, separator)[0].as_py())


class Column(ABC):
    def __init__(self, cells: Any, title: str) -> None:
        self.cells = cells
        self.title = title

    def numbers(self) -> NDArray[Any] | None:
        """The cells, with NaN for a missing one, if the column's type is integer or float."""
        if not self._is_numeric():
            return None
        numbers = np.asarray(self.cells.to_numpy())
        return numbers if numbers.dtype.kind in NUMBER_KINDS else None

    @abstractmethod
    def coded(self) -> Coded: ...

    @abstractmethod
    def joined(self) -> bytes | None:
        """The cells in UTF-8 with NULL between them. None if coded() must serve, or is quicker."""

    @abstractmethod
    def _is_numeric(self) -> bool: ...


class ArrayColumn(Column):
    def coded(self) -> Coded:
        return encode(chain.from_iterable(_pieces(self.cells)), len(self.cells))

    def joined(self) -> bytes | None:
        return _join_array(self.cells)

    def _is_numeric(self) -> bool:
        # Arrays of ids go straight to the library, so these cells are names.
        return False


class PandasColumn(Column):
    def coded(self) -> Coded:
        # A missing value gets the code LAST.
        codes, values = self.cells.factorize()
        return Coded(codes, [*values.tolist(), None])

    def joined(self) -> bytes | None:
        storage = getattr(self.cells.dtype, "storage", "")
        if storage.startswith("pyarrow"):
            return _join_arrow(self.cells.array.__arrow_array__())
        if storage == "python" or self.cells.dtype == object:
            return _join_array(np.asarray(self.cells))
        return None

    def _is_numeric(self) -> bool:
        return self.cells.dtype.kind in NUMBER_KINDS


class PolarsColumn(Column):
    def coded(self) -> Coded:
        polars = import_module("polars")
        cells = self.cells
        if cells.dtype in (polars.Categorical, polars.Enum) or cells.dtype.is_integer():
            cells = cells.cast(polars.String)
        if cells.dtype != polars.String:
            return encode(cells.to_list(), len(cells))
        values = cells.drop_nulls().unique()
        codes = cells.cast(polars.Enum(values)).to_physical().cast(polars.Int64)
        return Coded(codes.fill_null(LAST).to_numpy(), [*values.to_list(), None])

    def joined(self) -> bytes | None:
        polars = import_module("polars")
        if self.cells.dtype not in (polars.String, polars.Categorical, polars.Enum):
            return None
        # Its categories may be shared with other columns, and so be no quicker than strings.
        strings = self.cells.cast(polars.String)
        if strings.null_count():
            return None
        return bytes(strings.str.join(NULL).cast(polars.Binary).item())

    def _is_numeric(self) -> bool:
        dtype = self.cells.dtype
        # NumPy has no integers of 128 bits.
        return bool(dtype.is_float() or (dtype.is_integer() and "128" not in str(dtype)))


class ArrowColumn(Column):
    def coded(self) -> Coded:
        encoded = self.cells.dictionary_encode().combine_chunks()
        codes = encoded.indices.cast("int64").fill_null(LAST)
        return Coded(codes.to_numpy(), [*encoded.dictionary.to_pylist(), None])

    def joined(self) -> bytes | None:
        return _join_arrow(self.cells)

    def _is_numeric(self) -> bool:
        types = import_module("pyarrow").types
        return bool(types.is_integer(self.cells.type) or types.is_floating(self.cells.type))


class Frame(NamedTuple):
    titles: list[str]
    """The columns' names, as text."""
    height: int
    cells_at: Callable[[int], Any]
    column_type: type[PandasColumn | PolarsColumn | ArrowColumn]
    row_labels: Sequence[Any] = ()
    """The index of pandas."""

    def column(self, place: int) -> Column:
        return self.column_type(self.cells_at(place), f"the column {self.titles[place]!r}")


def is_frame(source: object) -> bool:
    return (
        is_instance(source, "pandas", "DataFrame")
        or is_instance(source, "polars", "DataFrame")
        or is_instance(source, "pyarrow", "Table")
        or is_instance(source, "pyarrow", "RecordBatch")
    )


def as_frame(source: Any) -> Frame:
    """`source` is one that is_frame() accepts."""
    if is_instance(source, "pandas", "DataFrame"):
        titles = list(map(str, source.columns))
        return Frame(
            titles, len(source), lambda place: source.iloc[:, place], PandasColumn, source.index
        )
    if is_instance(source, "polars", "DataFrame"):
        return Frame(source.columns, len(source), source.to_series, PolarsColumn)
    table = source
    if is_instance(source, "pyarrow", "RecordBatch"):
        table = import_module("pyarrow").Table.from_batches([source])
    return Frame(table.column_names, len(table), table.column, ArrowColumn)
