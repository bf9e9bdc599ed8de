"""Reads the library's messages, and spells the options in them as Python keywords."""

import os
from ctypes import c_char_p
from itertools import count
from typing import NamedTuple

from ._library import Handle, library

# The keywords that are not named as the library names them.
KEYWORDS = {"standard_errors": "errors", "count_nodes": "nodes"}


class Message(NamedTuple):
    text: str
    file: str | None
    line: int | None


def read_message(message: Handle) -> Message:
    file = library.dg_message_file(message)
    return Message(
        text=_spelled_text(message),
        file=None if file is None else os.fsdecode(file),
        line=library.dg_message_line(message) or None,
    )


def _spelled_text(message: Handle) -> str:
    text = ""
    option = c_char_p()
    value = c_char_p()
    for index in count():
        part = library.dg_message_part(message, index, option, value)
        if part is None:
            break
        if option.value is None:
            text += part.decode()
        else:
            text += _spell(option.value.decode(), (value.value or b"").decode())
    return text


def _spell(option: str, value: str) -> str:
    if option == "wide":
        # Arrays widen by themselves, so only a .npy file can be too narrow.
        return "a text file for `output=`"
    if value in ("true", "false"):
        value = value.title()
    elif option == "columns" and value:
        ends = (end if end.isdecimal() else f'"{end}"' for end in value.split(","))
        value = f"({', '.join(ends)})"
    elif value and not value.isdecimal():
        value = f'"{value}"'
    return f"`{KEYWORDS.get(option, option)}={value}`"
