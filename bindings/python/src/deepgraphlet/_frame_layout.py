"""Which two columns of a data frame hold the edges, and whether the frame is an edge list at all.

The first two are taken unless the caller chooses. A frame that is surely something else is refused.
One that may be is read, with a warning. Each message gives the keyword that settles it.
"""

import operator
import re
from itertools import product
from typing import NamedTuple

import numpy as np

from ._arguments import Columns, check_columns
from ._frames import Frame
from ._notices import Notice
from .errors import ArgumentError

FIRST_TWO = (0, 1)
# An edge list of two rows and a few columns is likely enough in a test or a tutorial.
WIDEST_LIST_OF_TWO_EDGES = 4

# Names of columns, as _role() gives them.
END_ROLES = [
    ("source", "target"),
    ("source", "destination"),
    ("from", "to"),
    ("src", "dst"),
    ("src", "dest"),
    ("src", "tgt"),
    ("u", "v"),
    ("1", "2"),
    ("bait", "prey"),
    ("sender", "receiver"),
]
TWO_MODE_ROLES = set(
    product(["user", "customer", "author", "actor"], ["item", "product", "movie", "book", "paper"])
)
NO_NODE_TITLE = re.compile(
    r"|id|index|unnamed: 0|level_0|edge.?id|suid|layer|t|time|timestamp|date|day|year",
    re.IGNORECASE,
)
FILLER = re.compile(r"node|vertex|gene|protein|name|id|[^a-z0-9]")

AS_MATRIX = "give a matrix as scipy.sparse.csr_array(...), with `node_names=` for its names"


class Choice(NamedTuple):
    places: tuple[int, int]
    """Of the source and the target, from 0."""
    warnings: tuple[Notice, ...]


def choose_columns(frame: Frame, columns: Columns | None, *, two_mode: bool) -> Choice:
    if len(frame.titles) < len(FIRST_TWO):
        raise ArgumentError(f"a data frame of edges has two columns or more, not {frame.titles}")
    if columns is not None:
        return _as_chosen(frame, columns)
    if len(frame.titles) > len(FIRST_TWO) and _is_named_matrix(frame):
        raise ArgumentError(
            "the data frame is an adjacency matrix, since its rows and columns have the same "
            f"names; {AS_MATRIX}. If it is an edge list, use {_offer(frame, FIRST_TWO)}"
        )
    doubt = _doubt_on_titles(frame) or _doubt_on_shape(frame)
    if doubt is None and not two_mode:
        doubt = _doubt_on_modes(frame)
    if doubt is None:
        return Choice(FIRST_TWO, ())
    text = (
        f"the edges are read from the data frame's first two columns, but {doubt}. "
        f"To keep this reading, use {_offer(frame, FIRST_TWO)}"
    )
    return Choice(FIRST_TWO, (_warning(text),))


def _as_chosen(frame: Frame, columns: Columns) -> Choice:
    check_columns(columns)
    source, target = (_place_of(frame, column) for column in columns)
    places = (source, target)
    if source == target:
        raise ArgumentError(f"the source and the target are both {frame.column(source).title}")
    # pandas names unnamed columns 0, 1, 2 and so on, which are not their numbers from 1.
    as_names = tuple(map(str, columns))
    is_named_otherwise = as_names != tuple(frame.titles[place] for place in places)
    if is_named_otherwise and set(as_names) <= set(frame.titles):
        text = (
            f"`columns={tuple(columns)}` counts from 1, so it means {_offer(frame, places)}; "
            f"for the columns that have those numbers as names, use `columns={as_names}`"
        )
        return Choice(places, (_warning(text),))
    return Choice(places, ())


def _place_of(frame: Frame, column: str | int) -> int:
    if isinstance(column, str):
        found = frame.titles.count(column)
        if found != 1:
            how_many = f"{found} columns" if found else "no column"
            raise ArgumentError(f"the data frame has {how_many} {column!r}, among {frame.titles}")
        return frame.titles.index(column)
    number = operator.index(column)
    if not 1 <= number <= len(frame.titles):
        raise ArgumentError(
            f"the data frame has no column {number}: numbers go from 1 to {len(frame.titles)}, "
            f"and a name is a string, such as {frame.titles[0]!r}"
        )
    return number - 1


def _offer(frame: Frame, places: tuple[int, int]) -> str:
    """The keyword that chooses these columns."""
    titles = tuple(frame.titles[place] for place in places)
    if all(frame.titles.count(title) == 1 for title in titles):
        return f"`columns={titles}`"
    return f"`columns={tuple(place + 1 for place in places)}`"


def _warning(text: str) -> Notice:
    return Notice("doubtful", is_warning=True, text=text)


def _role(title: str) -> str:
    """A column's name without case, marks and words such as "id": "Source_ID" gives "source"."""
    return FILLER.sub("", title.lower())


def _is_named_matrix(frame: Frame) -> bool:
    """Whether the index, or the first column, has the names of the columns."""
    titles = frame.titles
    if frame.height == len(titles):
        is_unnamed = titles == list(map(str, range(len(titles))))
        return not is_unnamed and set(map(str, frame.row_labels)) == set(titles)
    if frame.height == len(titles) - 1 and frame.column(1).numbers() is not None:
        first = frame.column(0).coded()
        labels = {str(first.values[code]) for code in first.codes}
        return labels == set(titles[1:]) and titles[0] != "0"
    return False


def _doubt_on_titles(frame: Frame) -> str | None:
    roles = list(map(_role, frame.titles))
    if len(roles) == len(FIRST_TWO):
        return None
    pairs = [
        (roles.index(source), roles.index(target))
        for source, target in END_ROLES
        if source in roles and target in roles
    ]
    # Bare numbers, as pandas gives them, say nothing.
    pairs = [pair for pair in pairs if not frame.titles[pair[0]].isdecimal()]
    if any(set(pair) == set(FIRST_TWO) for pair in pairs):
        return None
    if pairs:
        return f"the columns' names suggest {_offer(frame, pairs[0])}"
    if NO_NODE_TITLE.fullmatch(frame.titles[0]):
        next_two = (1, 2)
        return f"{frame.titles[0]!r} seems to hold no nodes; the next are {_offer(frame, next_two)}"
    return None


def _doubt_on_shape(frame: Frame) -> str | None:
    width = len(frame.titles)
    as_matrix = f"it seems to be a matrix; {AS_MATRIX}"
    if width == len(FIRST_TWO):
        # Programs may rely on two columns being read, so even this matrix is not refused.
        return as_matrix if frame.height == width and _is_named_matrix(frame) else None
    if frame.height == len(FIRST_TWO) and width > WIDEST_LIST_OF_TWO_EDGES:
        if all(frame.column(place).numbers() is not None for place in range(width)):
            return "its two rows seem to be an edge index; give that as `edge_index=`"
    # The first column may have the rows' names.
    if _is_symmetric(frame) or (_is_of_matrix(frame, 1) and _is_of_matrix(frame, 2)):
        return as_matrix
    return None


def _is_symmetric(frame: Frame) -> bool:
    if frame.height != len(frame.titles):
        return False
    columns = [frame.column(place).numbers() for place in range(frame.height)]
    if any(column is None for column in columns):
        return False
    matrix = np.array(columns)
    return np.array_equal(matrix, matrix.T)


def _is_of_matrix(frame: Frame, place: int) -> bool:
    """Whether the column is mostly zeros, or zeros and ones."""
    numbers = frame.column(place).numbers()
    if numbers is None or numbers.all():
        return False
    not_zero = int(np.count_nonzero(numbers))
    return not_zero < len(numbers) - not_zero or not_zero == int(np.count_nonzero(numbers == 1))


def _doubt_on_modes(frame: Frame) -> str | None:
    source, target = (_role(frame.titles[place]) for place in FIRST_TWO)
    if not {(source, target), (target, source)} & TWO_MODE_ROLES:
        return None
    if any(frame.column(place).numbers() is None for place in FIRST_TWO):
        return None
    return "they seem to number two kinds of node; `two_mode=True` keeps those apart"
