from math import comb

import deepgraphlet as dg
import igraph
import networkx as nx
import numpy as np
import pytest
from deepgraphlet.errors import ArgumentError

# The centre of this star is in more than 2**64 stars of four leaves.
LEAVES = 150_000
STAR = np.column_stack([np.zeros(LEAVES, int), np.arange(1, LEAVES + 1)])


def test_triangles_agree_with_networkx():
    graph = nx.les_miserables_graph()
    table = dg.count(graph, of="orbits")
    assert table.values.dtype == np.uint64
    assert dict(zip(table.rows, table.values[:, 3], strict=True)) == nx.triangles(graph)
    totals = dg.count(graph, of="totals", order=3)
    assert totals.columns == ("G1", "G2")
    assert totals.values[0, 1] == sum(nx.triangles(graph).values()) // 3


def test_counts_past_64_bits_are_whole():
    table = dg.count(STAR)
    column = table.columns.index("G11")
    assert table.values[0, column] == comb(LEAVES, 4) > 2**64
    assert table.values[1, column] == comb(LEAVES - 1, 3)


def test_counts_past_64_bits_are_whole_in_a_batch():
    batch = dg.count_many([[[0, 1], [1, 2]], STAR], of="totals")
    assert batch.values[:, 0].tolist() == [1, comb(LEAVES, 2)]
    assert batch.values[:, batch.columns.index("G11")].tolist() == [0, comb(LEAVES, 4)]


@pytest.mark.parametrize("of", ["graphlets", "orbits", "edge-orbits", "totals"])
def test_a_batch_holds_each_graphs_own_table(of, edge_file):
    graphs = [
        [[9, 4], [4, -2], [4, 9], [5, 5]],
        [],
        nx.grid_2d_graph(3, 3).to_directed(),
        nx.empty_graph(2),
        igraph.Graph.Famous("Petersen"),
        nx.to_scipy_sparse_array(nx.wheel_graph(7)),
        dg.Graph([[0, 1], [1, 2]], node_count=4),
        edge_file,
        *(np.array(nx.gnm_random_graph(30, 32, seed).edges) for seed in range(40)),
    ]
    batch = dg.count_many(iter(graphs), of=of, threads=2)
    assert len(batch.offsets) == len(graphs) + 1
    for index, graph in enumerate(graphs):
        alone, rows = dg.count(graph, of=of), slice(*batch.offsets[index : index + 2])
        assert batch.columns == alone.columns
        np.testing.assert_array_equal(batch.values[rows], alone.values)
        assert batch.rows[rows].tolist() == ([index] if of == "totals" else alone.rows.tolist())


def test_node_counts_keep_isolated_nodes_in_a_batch():
    batch = dg.count_many([[[0, 2]], []], node_counts=np.array([3, 1]), of="orbits", order=3)
    assert batch.offsets.tolist() == [0, 3, 4]
    assert batch.rows.tolist() == [0, 1, 2, 0]
    assert batch.values[:, 0].tolist() == [1, 0, 1, 0]


def test_an_empty_batch():
    batch = dg.count_many([])
    assert (batch.values.shape, batch.offsets.tolist()) == ((0, 29), [0])


@pytest.mark.parametrize(
    ("graphs", "keywords", "exception", "words"),
    [
        ([[[0, 1]], [[0, 5]]], {"node_counts": [2, 2]}, ArgumentError, "graph 1: .*out of range"),
        ([[[0, 1]], [[0.5, 1]]], {}, TypeError, "graph 1: .*integers"),
        ([[[0, 1]]], {"node_counts": [2, 2]}, ArgumentError, "1 graphs, but 2"),
        (nx.path_graph(3), {}, TypeError, "not one graph"),
        ([], {"of": "motifs"}, ArgumentError, "'edge-orbits'"),
        ([], {"order": 7}, ArgumentError, "order"),
    ],
)
def test_a_bad_batch_is_refused(graphs, keywords, exception, words):
    with pytest.raises(exception, match=words):
        dg.count_many(graphs, **keywords)


@pytest.mark.parametrize("of", ["graphlets", "orbits", "edge-orbits", "totals"])
def test_a_stream_and_ranges_give_the_table(edges, of):
    whole, blocks = dg.count(edges, of=of, order=4, induced=False), []
    dg.count_stream(edges, blocks.append, of=of, order=4, induced=False)
    counter = dg.Counter(edges, of=of, order=4, induced=False)
    middle = counter.row_count // 3
    late, early = counter.rows(middle, counter.row_count), counter.rows(0, middle)
    for parts in (blocks, [early, late]):
        assert {(part.values.dtype.name, part.columns) for part in parts} == {
            ("uint64", whole.columns)
        }
        np.testing.assert_array_equal(np.concatenate(parts), whole)
        np.testing.assert_array_equal(np.concatenate([part.rows for part in parts]), whole.rows)


def test_counts_past_64_bits_are_whole_in_a_stream_and_in_a_range():
    graph, blocks = dg.Graph(STAR), []
    dg.count_stream(graph, blocks.append)
    column = blocks[0].columns.index("G11")
    assert blocks[0].values[0, column] == comb(LEAVES, 4)
    assert blocks[-1].values.dtype == np.uint64 and blocks[-1].rows[-1] == LEAVES
    assert dg.Counter(graph).rows(0, 1).values[0, column] == comb(LEAVES, 4)


def test_an_exception_from_the_receiver_ends_a_stream(edges):
    with pytest.raises(ZeroDivisionError):
        dg.count_stream(edges, lambda _: 1 / 0)


@pytest.mark.parametrize(("start", "end"), [(-1, 1), (2, 1), (0, 3)])
def test_a_range_outside_the_table_is_refused(start, end):
    with pytest.raises(ArgumentError, match="start|not within"):
        dg.Counter([[0, 1]]).rows(start, end)
