"""Tables as pandas and Polars data frames. Each library is imported when it is first asked for."""

from collections.abc import Mapping, Sequence
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray


def to_pandas(
    keys: Mapping[str, NDArray[Any]], values: NDArray[Any], columns: Sequence[str]
) -> Any:
    """`keys` say what each row is for, and become the index."""
    pandas = import_module("pandas")
    # A NetworkX node may be a tuple, and is still one name.
    levels = [
        pandas.Index(names, name=title, tupleize_cols=False).infer_objects()
        for title, names in keys.items()
    ]
    index = levels[0] if len(levels) == 1 else pandas.MultiIndex.from_arrays(levels)
    return pandas.DataFrame(values, index, list(columns), values.dtype)


def to_polars(
    keys: Mapping[str, NDArray[Any]], values: NDArray[Any], columns: Sequence[str]
) -> Any:
    """`keys` say what each row is for, and become the first columns."""
    polars = import_module("polars")
    series = [polars.Series(title, _of_one_type(names)) for title, names in keys.items()]
    for title, numbers in zip(columns, values.T, strict=True):
        if numbers.dtype == object:
            series.append(polars.Series(title, numbers.tolist(), polars.UInt128))
        else:
            series.append(polars.Series(title, numbers))
    return polars.DataFrame(series)


def _of_one_type(names: NDArray[Any]) -> NDArray[Any] | list[Any]:
    """Integers if all names are, and otherwise text."""
    if names.dtype != object:
        return names
    if not names.size:
        return names.astype(str)
    is_integer = all(isinstance(name, int | np.integer) for name in names)
    return list(map(int if is_integer else str, names))
