"""The bindings against the header."""

import ctypes
import re
import runpy
from pathlib import Path
from typing import get_args

import deepgraphlet as dg
import pytest
from deepgraphlet import _abi, _collection, _failures, _graph


@pytest.fixture(scope="module")
def header(root):
    return (root / "include/deepgraphlet.h").read_text()


@pytest.fixture(scope="module")
def generator(root):
    return runpy.run_path(root / "scripts/raw_layers.py")


@pytest.mark.parametrize("language", ["python", "julia"])
def test_the_raw_layer_has_not_drifted_from_the_header(root, header, generator, language):
    generated = generator[f"{language}_layer"](generator["parse_header"](header))
    committed = root / generator[f"{language.upper()}_LAYER"]
    is_current = committed.read_text() == generated
    assert is_current, f"{committed.name} differs from the header: run `make raw-layers`"


def test_the_generator_misses_no_function(header):
    assert set(_abi.SIGNATURES) == set(re.findall(r"\b(dg_\w+)\([^)]", header))


def test_the_generator_refuses_what_it_cannot_parse(generator):
    with pytest.raises(ValueError, match="cannot parse"):
        generator["parse_header"]("typedef enum dg_kind { DG_ONE } dg_kind;")


def test_every_function_that_can_fail_is_put_to_use():
    modules = [path for path in Path(dg.__file__).parent.glob("*.py") if path.name != "_abi.py"]
    named = set(re.findall(r'"(dg_\w+)"', "".join(path.read_text() for path in modules)))
    used = named | {f"{name}_wide" for name in named}
    error_output = ctypes.POINTER(_abi.Error)
    fallible = {name for name, types in _abi.SIGNATURES.items() if types[-1] is error_output}
    # A stream is always in 128 bits, and a comparison always has a method.
    unneeded = {"dg_graph_count_stream", "dg_graphs_compare"}
    # Arrays go as they are, and names in bulk.
    unneeded |= {"dg_graph_from_edges", "dg_graph_from_csr", "dg_graph_name"}
    assert fallible - used == unneeded


def test_every_format_is_in_the_type(header):
    before = header.split("dg_status dg_options_set_format")[0]
    named = re.findall(r'"(\w+)"', before.rpartition("/**")[2])
    assert set(named) == {*get_args(_graph.Format), *get_args(_collection.CollectionFormat)}


def test_every_kind_of_error_has_an_exception():
    assert set(_failures.EXCEPTIONS) == set(_abi.ERROR)


def test_the_version_is_the_headers():
    assert dg.__version__ == "{major}.{minor}.{patch}".format(**_abi.VERSION)
