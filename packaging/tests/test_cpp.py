"""deepgraphlet.hpp."""

import itertools
import re
from pathlib import Path

import numpy as np

ROOT = Path(__file__).parents[2]
PROGRAMS = Path(__file__).parent / "programs"
SANITIZED = ["-fsanitize=address,undefined", "-fno-sanitize-recover", "-Wconversion", "-pthread"]


def names_in(header):
    code = re.sub(r"(?s)/\*.*?\*/|//[^\n]*", "", header.read_text())
    return set(re.findall(r"\b(?:dg_|DG_(?!VERSION_))\w+", code))


def test_it_covers_the_c_abi(prefix):
    callbacks = {"dg_progress_callback", "dg_rows_callback"}
    wrapped = callbacks.union(*map(names_in, prefix.glob("include/deepgraphlet/*.hpp")))
    assert names_in(prefix / "include/deepgraphlet.h") - wrapped == set()


def test_it_works_without_leaks_or_undefined_behaviour(user, graph):
    program = user.build(PROGRAMS / "wrapper.cpp", *SANITIZED)
    assert user.run(program, graph, ROOT / "models/default.onnx", ROOT / "tests/data") == ""


def test_notes_errors_and_explanations_are_data(user):
    assert user.run(user.build(PROGRAMS / "messages.cpp", *SANITIZED)) == ""


def test_arrays_names_chosen_rows_and_queries(user):
    assert user.run(user.build(PROGRAMS / "queries.cpp", *SANITIZED)) == ""


def test_link_prediction_finds_hidden_edges(user):
    """In two-mode groups, an edge's ends have no common neighbour, but many 4-cycles."""
    edges = []
    for first in range(0, 400, 10):
        edges += itertools.product(range(first, first + 5), range(first + 5, first + 10))
    # Cliques give the second task some edges with common neighbours.
    for first in range(400, 500, 5):
        edges += itertools.combinations(range(first, first + 5), 2)
    np.savetxt(user.folder / "groups.txt", [(500, len(edges)), *edges], "%d")

    program = user.build(ROOT / "examples-c/link_prediction.cpp", "-O1")
    printed = user.run(program, "groups.txt")
    assert printed.startswith("1080 visible edges, 120 hidden")
    by_neighbours, by_orbits, _, _ = map(float, re.findall(r"AUC ([\d.]+)", printed))
    assert by_neighbours < 0.7 and by_orbits > 0.95
    assert printed.count(", hidden\n") == 5
    assert user.run(program, ROOT / "examples/karate.txt").startswith("71 visible edges, 7 hidden")


def test_its_files_have_the_bytes_of_the_command_line(user):
    graph = ROOT / "examples/lesmis.txt"
    collection = ROOT / "tests/release/inputs/molecules.zip"
    model = ROOT / "tests/data/gsn.onnx"
    user.run(user.build(PROGRAMS / "tables.cpp", *SANITIZED), graph, collection, model)

    # Each command ends with the flag for that file.
    commands = {
        "frequencies.npy": ["estimate", graph, "--method", "sample", "-o"],
        "errors.tsv": ["estimate", graph, "--method", "sample", "--errors"],
        "counts.csv": ["estimate", graph, "--counts", "-o"],
        "orbits.npy": ["count", graph, "--of", "orbits", "-o"],
        "edges.tsv": ["count", graph, "--of", "edge-orbits", "-o"],
        "tuples.tsv": ["tuples", graph, "-o"],
        "similar.tsv": ["similar", graph, "Javert", "-o"],
        "of-graph.tsv": ["substructures", graph, "--patterns", "cycles:5", "-o"],
        "of-collection.tsv": ["substructures", collection, "--patterns", "cycles:5", "-o"],
        "predictions.tsv": ["predict", collection, "--model", model, "-o"],
        "page.html": ["report", graph, "-o"],
        "atoms.svg": ["compress", collection, "-o", "molecules.dgc", "--picture"],
    }
    for name, command in commands.items():
        expected = user.folder / f"expected-{name}"
        user.run(user.prefix / "bin/deepgraphlet", *command, expected)
        assert (user.folder / name).read_bytes() == expected.read_bytes(), name


def test_the_examples_in_the_manual_print_what_it_shows(user):
    """The page's first example is a program, and each later one continues its `main`."""
    page = (ROOT / "docs/cpp.md").read_text()
    program, *later = re.findall(r"(?ms)^```cpp\n(.*?)^```$", page)
    shown = re.findall(r"(?ms)^```text\n(.*?)^```$", page)
    source = user.folder / "manual.cpp"
    scopes = "".join("{\n" + example + "}\n" for example in later)
    source.write_text(program.removesuffix("}\n") + scopes + "}\n")
    (user.folder / "examples").symlink_to(ROOT / "examples")
    assert user.run(user.build(source)) == "".join(shown)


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
