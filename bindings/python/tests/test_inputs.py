import gzip

import deepgraphlet as dg
import igraph
import networkx as nx
import numpy as np
import pytest
import scipy.sparse
from deepgraphlet.errors import ArgumentError, FileError, ParseError

# A triangle with a tail. Node 4 is isolated.
PAW = np.array([[0, 1], [1, 2], [2, 0], [2, 3]])
WEDGES_AND_TRIANGLES = [[1, 1], [1, 1], [2, 1], [2, 0], [0, 0]]


def assert_paw(graph, names):
    table = dg.count(graph, order=3)
    assert table.rows.tolist() == names
    assert table.values.tolist() == WEDGES_AND_TRIANGLES[: len(names)]


@pytest.mark.parametrize(
    "edges",
    [
        PAW.tolist(),
        PAW.astype(np.uint8),
        PAW.astype(np.uint64),
        PAW.astype(">i4"),
        np.asfortranarray(PAW),
        np.repeat(PAW, 2, axis=1)[::-1, ::2],
    ],
)
def test_edge_arrays_of_any_layout(edges):
    assert_paw(edges, [0, 1, 2, 3])
    assert_paw(dg.Graph(edges, node_count=5), [0, 1, 2, 3, 4])


def test_ids_may_be_negative_and_far_apart():
    ids = np.array([-(2**63), -1, 7, 2**63 - 1])
    graph = dg.Graph(ids[PAW])
    assert_paw(graph, ids.tolist())
    assert graph.edges().tolist() == ids[PAW].tolist()
    assert graph.index(-1) == 1


def test_loops_and_repeats_are_dropped_and_told():
    graph = dg.Graph([*PAW, [1, 0], [0, 1], [4, 4]])
    assert_paw(graph, [0, 1, 2, 3, 4])
    assert (graph.node_count, graph.edge_count, graph.max_degree) == (5, 4, 3)
    assert (graph.dropped_loops, graph.dropped_repeats) == (1, 2)


@pytest.mark.parametrize("source", [[], nx.Graph(), igraph.Graph(), scipy.sparse.csr_array((0, 0))])
def test_empty_graphs(source):
    assert dg.count(source).values.shape == dg.estimate(source).values.shape == (0, 29)


@pytest.mark.parametrize("layout", ["csr", "csc", "coo", "lil", "dok", "bsr", "dia"])
@pytest.mark.parametrize("kind", [scipy.sparse.coo_array, scipy.sparse.coo_matrix])
def test_sparse_matrices(kind, layout):
    one_way = kind(([0.5, -2, 1, 9], PAW.T), shape=(5, 5))
    for matrix in (one_way, one_way + one_way.T):
        assert_paw(matrix.asformat(layout), [0, 1, 2, 3, 4])


def test_zeros_in_a_matrix_are_no_edges_and_the_matrix_is_left_alone():
    data, columns = [1, 1, 1, 1, 0, 1, -1], [1, 2, 0, 3, 4, 0, 0]
    matrix = scipy.sparse.csr_array((data, columns, [0, 1, 2, 5, 7, 7]), shape=(5, 5))
    assert_paw(matrix, [0, 1, 2, 3, 4])
    assert matrix.data.tolist() == data


@pytest.mark.parametrize("kind", [nx.Graph, nx.DiGraph, nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize(
    "names",
    [["é", (1, 2), 7, frozenset("a"), "7"], [(row, 0) for row in range(5)], [9, 3, 5, 1, 0]],
)
def test_networkx_nodes_keep_their_names_and_order(kind, names):
    source = kind()
    source.add_nodes_from(names)
    source.add_edges_from((names[u], names[v]) for u, v in [*PAW, (1, 0)])
    graph = dg.Graph(source)
    assert_paw(graph, names)
    assert [graph.index(name) for name in names] == [0, 1, 2, 3, 4]
    assert set(map(frozenset, graph.edges())) == set(map(frozenset, source.edges()))
    with pytest.raises(ArgumentError, match="no node 'absent'"):
        graph.index("absent")


def test_igraph_with_and_without_names():
    graph = igraph.Graph(5, PAW.tolist())
    assert_paw(graph, [0, 1, 2, 3, 4])
    graph.vs["name"] = list("edcba")
    assert_paw(graph, list("edcba"))


def test_a_compressed_file_with_text_names(tmp_path):
    names = ["zoë", "x" * 500, "b", "a"]
    path = tmp_path / "paw.txt.gz"
    path.write_bytes(gzip.compress("".join(f"{names[u]} {names[v]}\n" for u, v in PAW).encode()))
    assert_paw(path, names)
    assert_paw(str(path), names)
    assert dg.Graph(path).index("zoë") == 0


def test_the_format_settles_the_first_line(tmp_path):
    path = tmp_path / "paw.txt"
    np.savetxt(path, [[5, 4], *PAW], "%d")
    assert_paw(path, [0, 1, 2, 3, 4])
    assert "header" in dg.Graph(path).notes
    assert dg.Graph(path, format="edges").edge_count == 5


def test_names_cannot_be_changed_through_a_table():
    with pytest.raises(ValueError, match="read-only"):
        dg.count(PAW).rows[0] = 9


@pytest.mark.parametrize(
    ("source", "keywords", "exception", "words"),
    [
        (PAW.T, {}, ArgumentError, "transpose"),
        (PAW / 2, {}, TypeError, "not float64"),
        (None, {}, TypeError, "not NoneType"),
        (np.array([[0, 2**63]], np.uint64), {}, ArgumentError, "9223372036854775808 is outside"),
        ([[0, 2**32 + 1]], {"node_count": 2}, ArgumentError, "4294967297, out of range"),
        ([[0, -1]], {"node_count": 2}, ArgumentError, "-1, out of range"),
        (PAW, {"node_count": 3}, ArgumentError, "out of range"),
        (PAW, {"node_count": -1}, ArgumentError, "at least 0"),
        (nx.Graph(), {"node_count": 3}, ArgumentError, "only to an edge array"),
        (PAW, {"format": "header"}, ArgumentError, "only to a path"),
        (scipy.sparse.csr_array((2, 3)), {}, ArgumentError, "square"),
        ("absent.txt", {}, FileError, "absent.txt"),
        ("a\0b", {}, ArgumentError, "null character"),
    ],
)
def test_bad_input_is_refused(source, keywords, exception, words):
    with pytest.raises(exception, match=words):
        dg.Graph(source, **keywords)


def test_a_malformed_file_names_its_line(tmp_path):
    (tmp_path / "bad.txt").write_text("0 1\n1 2\n3\n")
    with pytest.raises(ParseError, match=r"bad.txt\D+3"):
        dg.Graph(tmp_path / "bad.txt")


def test_the_bytes_of_a_file(edge_file):
    for data in (edge_file.read_bytes(), bytearray(gzip.compress(edge_file.read_bytes()))):
        np.testing.assert_array_equal(dg.Graph(data).edges(), dg.Graph(edge_file).edges())
    table = b"when,from,to\n1,ann,bob\n"
    assert dg.Graph(table, columns=("to", "from")).edges().tolist() == [["bob", "ann"]]
    assert dg.Graph(b"a pp b c\n", name="net.sif").edges().tolist() == [["a", "b"], ["a", "c"]]
    with pytest.raises(ArgumentError, match="only to bytes"):
        dg.Graph(edge_file, name="net.sif")
