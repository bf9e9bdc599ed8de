"""Tables that are no plain edge list: read rightly, or asked about with options that work."""

import csv
import gzip
import io
import json
import pickle
import random
import re
import shlex
import subprocess
from pathlib import Path

import networkx as nx
import numpy as np
import pytest
import scipy.io
from support import PROGRAM, cli, edge_text, grown_edges, names, refusal, rows, write

# The smaller fits in the part of a file that decides what it is, and the larger does not.
SIZES = [12, 1500]


def as_set(edges):
    return {frozenset(map(str, edge)) for edge in edges}


def attempt(path, *flags):
    """The edges, or None if the file is refused, and any warning or error."""
    words = [PROGRAM, "count", path, "--of", "edge-orbits", "--order", "3", "--quiet", *flags]
    done = subprocess.run(words, capture_output=True, encoding="utf-8")
    assert done.returncode in (0, 1), done.stderr
    return None if done.returncode else as_set(
        row[:2] for row in rows(done.stdout)[1:]
    ), done.stderr


def assert_read(path, edges, *flags):
    assert attempt(path, *flags) == (as_set(edges), "")


def assert_asked(path, edges, cause):
    """The first offer gives these edges, and every other one gives a graph too."""
    message = attempt(path)[1]
    assert cause in message
    first, *others = map(shlex.split, re.findall("`(--.*?)`", message))
    assert_read(path, edges, *first)
    for flags in others:
        assert attempt(path, *flags)[0] not in (None, as_set(edges))


def table(cells, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in cells)


def two_mode(pairs):
    return [(f"L{left}", f"R{right}") for left, right in pairs]


def named(edges):
    return [(f"v{source}", f"v{target}") for source, target in edges]


def with_margins(matrix, row_names, column_names, corner=("",)):
    body = ([name, *row] for name, row in zip(row_names, matrix, strict=True))
    return [[*corner, *column_names], *body]


def labels(matrix, prefix="v"):
    return [f"{prefix}{node}" for node in range(len(matrix))]


def reversed_columns(matrix):
    return with_margins(matrix[:, ::-1], labels(matrix), labels(matrix)[::-1])


def without_zeros(matrix):
    return with_margins(np.where(matrix, "1", ""), labels(matrix), labels(matrix))


def quoted_words(cells):
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC, delimiter=" ").writerows(cells)
    return text.getvalue()


BARE_MATRICES = {
    "commas": table,
    "numpy": lambda matrix: table(np.char.mod("%.3e", matrix), " "),
    "one triangle": lambda matrix: table(np.triu(matrix), "\t"),
    "weights": lambda matrix: table(matrix * 7, " "),
    "booleans": lambda matrix: table(np.where(matrix, "TRUE", "FALSE")),
    "pandas": lambda matrix: table(with_margins(matrix, range(len(matrix)), range(len(matrix)))),
    "pandas, no index": lambda matrix: table([range(len(matrix)), *matrix]),
}
NAMED_MATRICES = {
    "both margins": lambda m: table(with_margins(m, labels(m), labels(m))),
    "a word in the corner": lambda m: table(with_margins(m, labels(m), labels(m), ["Id"]), ";"),
    "a title": lambda m: "Who met whom\n\n" + table(with_margins(m, labels(m), labels(m))),
    "r": lambda m: quoted_words(with_margins(m.tolist(), labels(m), labels(m), [])),
    "r, with changed names": lambda m: table(with_margins(m, labels(m), labels(m, "X."))),
    "only column names": lambda m: table([labels(m), *m], "\t"),
    "only row names": lambda m: table(with_margins(m, labels(m), [])[1:], " "),
    "columns in another order": lambda m: table(reversed_columns(m)),
    "empty cells": lambda m: table(without_zeros(m)),
    "decimal commas": lambda m: table(with_margins(m / 4, labels(m), labels(m)), ";").replace(
        ".", ","
    ),
}


@pytest.mark.parametrize("nodes", [6, 40, 400])
@pytest.mark.parametrize("form", [*BARE_MATRICES, *NAMED_MATRICES])
def test_an_adjacency_matrix(form, nodes):
    edges = grown_edges(nodes)
    matrix = nx.to_numpy_array(nx.Graph(edges), range(nodes), dtype=int)
    text = (BARE_MATRICES | NAMED_MATRICES)[form](matrix)
    assert_read(write("g.txt", text), edges if form in BARE_MATRICES else named(edges))


def test_a_matrix_keeps_its_lone_nodes_and_says_what_it_was():
    done = cli("count", write("g.csv", ",a,b,c,d\na,0,1,0,0\nb,0,0,2,0\nc,0,0,0,0\nd,0,0,0,0\n"))
    assert names(done.stdout) == list("abcd")
    assert "a matrix, as its rows and columns have the same names" in done.stderr
    assert "directions and weights dropped" in done.stderr


def test_a_matrix_too_small_to_tell_is_read_when_asked():
    assert_read(write("g.txt", "0 1\n0 0\n"), [(0, 1)], "--format", "matrix")


def test_a_matrix_without_zeros_gets_a_warning():
    correlations = np.corrcoef(np.random.default_rng(1).random((6, 9))).round(3)
    assert "all nodes are linked" in attempt(write("g.csv", table(correlations)))[1]
    np.save("g.npy", correlations)
    assert "all nodes are linked" in attempt("g.npy")[1]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("0 1 1 0\n1 0 1 0\n1 1 0 1\n", "or else the file is cut short"),
        (",a,b,c\na,0,1,0\na,1,0,1\nc,0,1,0\n", ":3: two rows of the matrix are called `a`"),
        ("0,1,1\n" * 3000 + "0,x,1\n", ":3001: the matrix has numbers"),
        ("0,1,1\n" * 3000 + "0,1\n", ":3001: the matrix has 3 columns"),
        (
            table(with_margins([[0, 1, 1, 1, 1, "x"]] * 5, "abcde", "abcdef")),
            ":2: the matrix has num",
        ),
        ("0 1 2 3 4 5\n1 2 3 4 5", "names with spaces"),
    ],
    ids=["cut", "repeated name", "word", "short row", "column of words", "cut edge_index"],
)
def test_a_faulty_matrix_is_refused(content, cause):
    assert cause in refusal("info", write("g.txt", content))


@pytest.mark.parametrize("shape", [(9, 5), (5, 12), (3000, 6)])
def test_a_rectangular_matrix(shape):
    matrix = np.random.default_rng(1).integers(0, 2, shape)
    pairs = np.argwhere(matrix)
    assert_asked(write("g.txt", table(matrix, " ")), two_mode(pairs), "square")
    margins = with_margins(matrix * 3, labels(matrix), labels(matrix.T))
    assert_asked(write("g.csv", table(margins)), two_mode(named(pairs)), "square")


def test_a_square_matrix_of_two_kinds():
    matrix = np.random.default_rng(1).integers(0, 2, (6, 6))
    path = write("g.csv", table(with_margins(matrix, labels(matrix), labels(matrix, "w"))))
    pairs = [(f"v{row}", f"w{column}") for row, column in np.argwhere(matrix)]
    assert_asked(path, two_mode(pairs), "different names")


def test_a_table_of_amounts_without_zeros():
    matrix = np.random.default_rng(1).integers(1, 90, (7, 5))
    path = write("g.csv", table(with_margins(matrix, labels(matrix), "ABCDE", ["site"])))
    pairs = [(name, column) for name in labels(matrix) for column in "ABCDE"]
    assert_asked(path, two_mode(pairs), "may be a matrix")


@pytest.mark.parametrize("nodes", [6, 60_000])
@pytest.mark.parametrize("separator", " ,")
def test_an_edge_index(separator, nodes):
    edges = [(source + 10**6, target + 10**6) for source, target in grown_edges(nodes)]
    assert_read(write("g.txt", table(zip(*edges, strict=True), separator)), edges)


@pytest.mark.parametrize("nodes", SIZES)
@pytest.mark.parametrize("name_of", [str, "v{}".format, lambda node: (node, 0.5)])
def test_what_networkx_writes_as_lists(name_of, nodes):
    graph = nx.relabel_nodes(nx.Graph(grown_edges(nodes)), name_of)
    graph.add_node(name_of(nodes))
    for save in nx.write_edgelist, nx.write_adjlist, nx.write_multiline_adjlist:
        save(graph, "g.txt")
        assert_read("g.txt", graph.edges)
    assert str(name_of(nodes)) in names(cli("count", "g.txt", "--order", 3).stdout)


@pytest.mark.parametrize("nodes", SIZES)
@pytest.mark.parametrize("colon", ["", ":"])
def test_an_adjacency_list_without_its_extension(colon, nodes):
    graph = nx.Graph(grown_edges(nodes))
    text = table(([f"{node}{colon}", *graph[node]] for node in graph), " ")
    assert_asked(write("g.txt", text), graph.edges, "adjacency list")
    assert_read(write("g.adjlist", text), graph.edges)


@pytest.mark.parametrize("comma", [",", ", "])
@pytest.mark.parametrize("mark", [": ", " : ", " -> ", "\t", " "])
def test_an_adjacency_list_with_commas_between_the_neighbours(mark, comma):
    graph = nx.Graph(grown_edges(12))
    graph.add_node(12)
    text = "".join(f"{node}{mark}{comma.join(map(str, graph[node]))}\n" for node in graph)
    assert_read(write("g.adjlist", text), graph.edges)
    assert names(cli("count", "g.adjlist", "--order", 3).stdout) == list(map(str, range(13)))


def test_an_adjacency_list_whose_names_have_commas():
    edges = [("0,0", "0,1"), ("0,0", "1,0"), ("0,1", "1,1")]
    assert_read(write("g.adjlist", "0,0\t0,1\t1,0\n0,1\t1,1\n"), edges)


def test_an_adjacency_list_of_a_regular_graph():
    graph = nx.petersen_graph()
    text = table([node, *graph[node]] for node in graph)
    assert_asked(write("g.csv", text), graph.edges, "adjacency list")


def shuffled_edges(nodes):
    edges = grown_edges(nodes)
    return random.Random(1).sample(edges, len(edges))


def in_layers(edges):
    return [(layer, *edge) for layer in (1, 2, 3) for edge in sorted(edges[layer - 1 :: 2])]


MISPLACED_ENDS = {
    "a time": lambda edges: [(90_000 + row // 2, *edge) for row, edge in enumerate(edges)],
    "a step": lambda edges: [(row // 3, *edge) for row, edge in enumerate(edges * 3)],
    "a timestamp": lambda edges: [(1_500_000_000 + row, *edge) for row, edge in enumerate(edges)],
    "a date": lambda edges: [(f"2020-01-{1 + row % 28}", *edge) for row, edge in enumerate(edges)],
    "a weight": lambda edges: [(row / 7, *edge) for row, edge in enumerate(edges)],
    "the row's number": lambda edges: [(row, *edge) for row, edge in enumerate(edges)],
    "a layer": lambda edges: [(*row, 1) for row in in_layers(edges)],
    "a layer after each": lambda edges: [
        (u, layer, v, layer, 1) for layer, u, v in in_layers(edges)
    ],
    "a titled year": lambda edges: [("year", "p", "q"), *((7, *edge) for edge in edges)],
    "a titled id": lambda edges: [("id", "p", "q"), *((7, *edge) for edge in edges)],
    "a relation between": lambda edges: [("h", "relation", "t"), *((u, 1, v) for u, v in edges)],
}


@pytest.mark.parametrize("nodes", SIZES)
@pytest.mark.parametrize("form", MISPLACED_ENDS)
def test_ends_that_are_not_the_first_two_columns(form, nodes):
    edges = shuffled_edges(nodes)
    assert_asked(write("g.txt", table(MISPLACED_ENDS[form](edges), " ")), edges, "column")


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("[{}, {}]\n", "in brackets"),
        ("({}, {}), ", "in one field"),
        ("edge({},{}).\n", "in brackets"),
        ("  ({}, {})\t1\n", "in one field"),
        ("{}|{}|2010-03-13 07:37\n", "in one field"),
    ],
)
def test_ends_that_are_not_fields_of_their_own(pattern, cause):
    path = write("g.txt", "".join(pattern.format(*edge) for edge in grown_edges(12)))
    message = attempt(path)[1]
    assert cause in message and "`--source 1 --target 2`" in message
    assert attempt(path, "--source", "1", "--target", "2")[0] is not None


def test_names_may_have_brackets_and_bars():
    edges = [(f"sp|{u}|A(1)", f"sp|{v}|A(1)") for u, v in grown_edges(12)]
    assert_read(write("g.txt", edge_text(edges)), edges)


@pytest.mark.parametrize("nodes", [12, 100])
@pytest.mark.parametrize("header", [("Var1", "Var2", "value"), ("from", "to", "weight")])
def test_a_matrix_with_a_row_for_each_cell(header, nodes):
    matrix = nx.to_numpy_array(nx.Graph(grown_edges(nodes)), range(nodes))
    cells = [(row, column, value) for (column, row), value in np.ndenumerate(matrix)]
    path = write("g.csv", table([header, *cells]))
    assert_asked(path, nx.complete_graph(nodes).edges, "all cells of a matrix")
    assert_read(write("g.csv", table([header, *(c for c in cells if c[2])])), grown_edges(nodes))


@pytest.mark.parametrize("nodes", [60, 1500])
def test_ends_among_labels_or_after_an_unsorted_column(nodes):
    edges = shuffled_edges(nodes)
    labelled = [(u, f"name {u}", v, f"name {v}") for u, v in edges]
    assert_asked(write("g.csv", table(labelled)), edges, "seems to label")
    layered = [(row % 5, *edge) for row, edge in enumerate(edges)]
    assert_asked(write("g.csv", table(layered)), edges, "layers")
    numbered = list(enumerate(edges))
    random.Random(2).shuffle(numbered)
    path = write("g.csv", table((row, *edge) for row, edge in numbered))
    assert_asked(path, edges, "the rows' numbers")


def test_row_numbers_before_edges_with_many_loops():
    edges = shuffled_edges(60)
    listed = edges + [(node, node) for node in range(8)]
    path = write("g.txt", table(MISPLACED_ENDS["the row's number"](listed), " "))
    assert_asked(path, edges, "the rows' numbers")


@pytest.mark.parametrize("nodes", SIZES)
@pytest.mark.parametrize("form", ["a time", "a step", "a timestamp", "a date", "the row's number"])
def test_json_arrays_whose_ends_are_not_the_first_two(form, nodes):
    edges = shuffled_edges(nodes)
    assert_asked(write("g.json", json.dumps(MISPLACED_ENDS[form](edges))), edges, "column")


def test_json_arrays_with_weights_or_chosen_ends():
    edges = shuffled_edges(60)
    weighted = [(*edge, row % 5) for row, edge in enumerate(edges)]
    assert_read(write("g.json", json.dumps({"edges": weighted})), edges)
    triples = write("g.json", json.dumps([(u, "knows", v, 1) for u, v in edges]))
    assert "`--source` and `--target`" in refusal("info", triples)
    assert_read(triples, edges, "--source", "1", "--target", "3")
    assert "ignored" not in cli("info", triples, "--source", 1, "--target", 3).stderr
    assert "the same column" in refusal("info", triples, "--source", 1, "--target", 1)


@pytest.mark.parametrize(
    ("header", "name"), [(("u", "v"), list), (("source", "target"), named), (("from", "to"), list)]
)
def test_a_header_among_json_arrays_is_no_edge(header, name):
    path = write("g.json", json.dumps([header, *name(grown_edges(12))]))
    assert "seems to name the columns" in refusal("info", path)


def test_json_arrays_between_nodes_that_are_named_like_columns():
    edges = [("source", "target"), ("source", "pump"), ("pump", "target")]
    assert_read(write("g.json", json.dumps(edges)), edges)


@pytest.mark.parametrize(
    ("header", "pattern"),
    [
        ("", "{} likes {}"),
        ("", "7 {} {}"),
        ("who,verb,whom\n", "{},likes,{}"),
        ("year,p,q\n", "2001,{},{}"),
    ],
)
def test_names_that_are_not_in_the_first_two_columns(header, pattern):
    edges = named(shuffled_edges(12))
    path = write("g.txt", header + "".join(pattern.format(*edge) + "\n" for edge in edges))
    if header.startswith("who"):
        # Nothing shows that this row is a header, so the offer warns of it in turn.
        assert "`--source 1 --target 3`" in attempt(path)[1]
        assert "`who` and `whom`" in attempt(path, "--source", "1", "--target", "3")[1]
    else:
        assert_asked(path, edges, "if so")


@pytest.mark.parametrize("nodes", SIZES)
def test_integers_under_two_names_are_read_as_before_with_a_warning(nodes):
    pairs = shuffled_edges(nodes)
    path = write("g.csv", table([("userId", "movieId", "stars"), *((*pair, 3) for pair in pairs)]))
    assert attempt(path)[0] == as_set(pairs)
    assert_asked(path, two_mode(pairs), "`userId` and `movieId`")
    assert_read(path, pairs, "--source", "1", "--target", "2")


def test_names_that_start_like_comments():
    edges = [("#tag", "a"), ("#tag", "b"), ("a", "b"), ("b", "c")]
    assert_asked(write("g.txt", "# Tags\n" + edge_text(edges)), edges, "read as a comment")
    edges.append(("c", "#tag"))
    assert_asked(write("g.txt", edge_text(edges)), edges, "a name like `#tag`")


def test_sif_without_its_extension():
    assert_asked(write("g.txt", "z\na\tpp\tb\nb\tpp\tc\td\n"), ["ab", "bc", "bd"], "SIF")


ORDINARY_GRAPHS = {
    "grown": grown_edges,
    "sorted": lambda nodes: sorted(grown_edges(nodes)),
    "shuffled": shuffled_edges,
    "both ways": lambda nodes: sorted(nx.DiGraph(nx.Graph(grown_edges(nodes))).edges),
    "path": lambda nodes: list(nx.path_graph(nodes).edges),
    "star": lambda nodes: list(nx.star_graph(2 * nodes).edges),
    "bipartite": lambda nodes: sorted((10**5 + v, u) for u, v in grown_edges(nodes)),
    "repeated": lambda nodes: sorted(grown_edges(nodes) * 2),
}
ORDINARY_COLUMNS = {
    "ones": lambda rng, row: [1],
    "small weights": lambda rng, row: [rng.randint(1, 5)],
    "large weights": lambda rng, row: [rng.randint(1, 1000)],
    "fractions": lambda rng, row: [rng.random()],
    "steps": lambda rng, row: [row],
    "signs and times": lambda rng, row: [rng.choice([-1, 1]), rng.randint(10**9, 2 * 10**9)],
    "kinds": lambda rng, row: [rng.choice(["friend", "foe"])],
}


@pytest.mark.parametrize("nodes", SIZES)
@pytest.mark.parametrize("graph", ORDINARY_GRAPHS)
def test_an_ordinary_edge_list_gets_no_warning(graph, nodes):
    edges = ORDINARY_GRAPHS[graph](nodes)
    rng = random.Random(1)
    for more in ORDINARY_COLUMNS.values():
        text = table([*edge, *more(rng, row)] for row, edge in enumerate(edges))
        assert_read(write("g.csv", text), edges)


@pytest.mark.parametrize(
    "header",
    ["id1,id2", "i,j", "V1,V2", "follower_id,followee_id", "src_port,dst_port", "Citing,Cited"],
)
def test_integers_under_names_for_one_kind_of_node_get_no_warning(header):
    assert_read(write("g.csv", f"{header}\n" + table(grown_edges(12))), grown_edges(12))


def matlab_file():
    scipy.io.savemat("made.mat", {"A": np.eye(3)})
    return Path("made.mat").read_bytes()


MOLECULES = ["CC(=O)O", "c1ccccc1O", "CCN(CC)CC", "C1CCCCC1", "O=C=O", "[Na+].[Cl-]", "CC(C)Br"]
NO_GRAPHS = {
    "Python pickle": lambda: pickle.dumps(nx.path_graph(3)),
    "pickle, which is never": lambda: gzip.compress(pickle.dumps(nx.path_graph(3), 0)),
    "MATLAB": matlab_file,
    "R object": lambda: gzip.compress(b"X\n\0\0\0\x03\0\x04\x03\x01"),
    "R workspace": lambda: gzip.compress(b"RDX3\nX\n\0\0\0\x03"),
    "git lfs pull": lambda: "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 9\n",
    "web page": lambda: "\n\n<!DOCTYPE html>\n<html lang=en><p>Not found",
    "SMILES": lambda: table(zip(MOLECULES, "abcdefg", strict=True), " "),
    "molecules": lambda: table([("id", "smiles"), *enumerate(MOLECULES)]),
    "binary file": lambda: np.arange(400).tobytes(),
    "a kind that is not read": lambda: random.Random(1).randbytes(900),
}


@pytest.mark.parametrize("what", NO_GRAPHS)
def test_what_is_no_graph_file_is_named(what):
    message = refusal("info", write("g.txt", NO_GRAPHS[what]()))
    assert what in message and "UTF-8" not in message


def test_edges_between_molecules_are_a_graph():
    edges = list(zip(MOLECULES, MOLECULES[1:], strict=False))
    assert_read(write("g.txt", edge_text(edges, "\t")), edges)


def test_utf_16_without_its_mark_is_named():
    assert "UTF-16" in refusal("info", write("g.txt", "a b\n".encode("utf-16-le")))
