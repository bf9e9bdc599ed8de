"""The binding against the header."""

import ctypes
import re
from pathlib import Path
from typing import get_args

import deepgraphlet as dg
import pytest
from deepgraphlet import _abi, _collection, _graph

TYPES = {
    "void": None,
    "dg_status": ctypes.c_int32,
    "dg_progress_callback": _abi.ProgressCallback,
    "dg_rows_callback": _abi.RowsCallback,
}


@pytest.fixture(scope="module")
def header(root):
    return re.sub(r"/\*.*?\*/", "", (root / "include/deepgraphlet.h").read_text(), flags=re.S)


@pytest.fixture(scope="module")
def declared(header):
    """Each function's result and parameters, as written."""
    found = re.findall(r"^([\w *]+?)\b(dg_\w+)\(([^)]*)\);", header, re.M)
    return {
        name: [result, *re.findall(r"([\w *]+[ *])\w+(?:,|$)", parameters)]
        for result, name, parameters in found
    }


def ctype(written):
    (base,) = set(re.findall(r"\w+", written)) - {"const", "struct"}
    stars = written.count("*")
    if base == "void" and stars:
        kind, stars = ctypes.c_void_p, stars - 1
    elif base == "char" and "const" in written:
        kind, stars = ctypes.c_char_p, stars - 1
    elif base in TYPES:
        kind = TYPES[base]
    elif base.startswith("dg_"):
        kind = getattr(_abi, base.removeprefix("dg_").title())
        stars -= issubclass(kind, _abi.Handle)
    else:
        kind = getattr(ctypes, "c_" + base.removesuffix("_t"))
    for _ in range(stars):
        kind = ctypes.POINTER(kind)
    return kind


def constants(header, prefix):
    found = re.findall(rf"#define DG_{prefix}_(\w+) (\d+)", header)
    return {name.lower(): int(value) for name, value in found}


def test_every_function_is_bound_with_its_types(header, declared):
    assert set(declared) == set(re.findall(r"\b(dg_\w+)\(", header))
    assert {name: list(map(ctype, types)) for name, types in declared.items()} == _abi.SIGNATURES


def test_every_fallible_function_is_put_to_use():
    modules = [path for path in Path(dg.__file__).parent.glob("*.py") if path.name != "_abi.py"]
    used = set(re.findall(r'"(dg_\w+)"', "".join(path.read_text() for path in modules)))
    assert used == set(_abi.FALLIBLE)


def test_every_format_is_in_the_type(root):
    before = (root / "include/deepgraphlet.h").read_text().split("dg_status dg_options_set_format")
    named = re.findall(r'"(\w+)"', before[0].rpartition("/**")[2])
    assert set(named) == {*get_args(_graph.Format), *get_args(_collection.CollectionFormat)}


def test_every_constant_is_bound(header):
    assert constants(header, "METHOD") == _abi.METHODS
    assert constants(header, "DEVICE") == _abi.DEVICES
    assert constants(header, "SIMILARITY") == _abi.SIMILARITIES
    assert constants(header, "DISTANCE") == _abi.DISTANCES
    assert constants(header, "PROPERTY") == _abi.PROPERTIES
    assert constants(header, "OF") == _abi.LEVELS
    hyphenated = {"COUNT": _abi.COUNTED, "PARTITIONER": _abi.PARTITIONERS, "BITS": _abi.BITS}
    for prefix, bound in hyphenated.items():
        assert constants(header, prefix) == {
            name.replace("-", "_"): value for name, value in bound.items()
        }
    assert f"#define DG_NO_ROW {_abi.NO_ROW}\n" in header
    assert set(constants(header, "ERROR").values()) == set(_abi.EXCEPTIONS)
    assert f"#define DG_GRAPHLETS {_abi.GRAPHLETS}\n" in header
    assert dg.__version__ == "{major}.{minor}.{patch}".format(**constants(header, "VERSION"))
