"""deepgraphlet.hpp."""

import re
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[2]
PROGRAMS = Path(__file__).parent / "programs"


def names_in(header):
    code = re.sub(r"(?s)/\*.*?\*/|//[^\n]*", "", header.read_text())
    return set(re.findall(r"\b(?:dg_|DG_(?!VERSION_))\w+", code))


def test_it_covers_the_c_abi(prefix):
    callbacks = {"dg_progress_callback", "dg_rows_callback"}
    wrapped = callbacks.union(*map(names_in, prefix.glob("include/deepgraphlet/*.hpp")))
    assert names_in(prefix / "include/deepgraphlet.h") - wrapped == set()


def test_it_works_without_leaks_or_undefined_behaviour(user, graph):
    flags = ["-fsanitize=address,undefined", "-fno-sanitize-recover", "-Wconversion", "-pthread"]
    program = user.build(PROGRAMS / "wrapper.cpp", *flags)
    assert user.run(program, graph, ROOT / "models/default.onnx", ROOT / "tests/data") == ""


def test_c_cpp_and_the_command_line_give_identical_numbers(user, graph):
    def from_command_line(seed):
        options = ["--method", "model", "--seed", seed, "-o", "out.npy"]
        user.run(user.prefix / "bin/deepgraphlet", "estimate", graph, *options)
        return np.load(user.folder / "out.npy")

    from_c = user.run(user.build(PROGRAMS / "frequencies.c"), graph, "7").splitlines()[1:]
    from_cpp = user.run(user.build(ROOT / "examples-c/frequencies.cpp"), graph, "7").splitlines()
    expected = from_command_line("7")
    assert np.array_equal(np.loadtxt(from_c, np.float32).reshape(-1, 29), expected)
    assert np.array_equal(np.loadtxt(from_cpp, np.float32)[:, 1:], expected)
    assert not np.array_equal(from_command_line("8"), expected)
