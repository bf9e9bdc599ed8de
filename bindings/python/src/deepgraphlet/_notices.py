"""Notes and warnings."""

import sys
import warnings
from collections.abc import Iterable
from dataclasses import dataclass

from . import _abi
from ._messages import read_message
from .errors import ResultWarning

KINDS = {number: kind for kind, number in _abi.NOTICE.items()}
PACKAGE = __name__.partition(".")[0]


@dataclass(frozen=True)
class Notice:
    """A *note* on what a call assumed, dropped or ignored, or a *warning* about its result."""

    kind: str
    """One of "assumed", "dropped", "simplified", "unused-option", "no-model", "no-checkpoint",
    "resumed", "unseen", "doubtful", "wrong-extension" and "forecast". Later releases may add
    kinds."""
    is_warning: bool
    """Whether the result may not be what was meant. It was then also raised as a ResultWarning."""
    text: str
    """The whole message, with any file and line."""
    file: str | None = None
    line: int | None = None
    """Counted from 1."""

    def __str__(self) -> str:
        return self.text


def read_notice(kind: int, is_warning: int, message: _abi.Message) -> Notice:
    return Notice(KINDS[kind], bool(is_warning), *read_message(message))


def raise_warnings(notices: Iterable[Notice]) -> None:
    for notice in notices:
        if notice.is_warning:
            warnings.warn(notice.text, ResultWarning, stacklevel=_level_of_user())


def _level_of_user() -> int:
    """For our caller, the `stacklevel` of the nearest code that is not this package's."""
    level = 1
    frame = sys._getframe(1)
    while frame.f_back and frame.f_globals.get("__name__", "").partition(".")[0] == PACKAGE:
        frame = frame.f_back
        level += 1
    return level
