"""Chosen nodes and pairs, and the handle for many questions."""

import math
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import deepgraphlet as dg
import networkx as nx
import numpy as np
import pytest
from deepgraphlet.errors import ArgumentError, CancelledError
from numpy.testing import assert_array_equal

CLUB = nx.karate_club_graph()
NAMINGS = {
    "ids": lambda node: 3 * node + 10,
    "strings": lambda node: f"é{node}",
    "tuples": lambda node: (node, 0),
}


def streamed(graph, **keywords):
    blocks = []
    dg.count_stream(graph, blocks.append, **keywords)
    (block,) = blocks
    return block


def by_counter(graph, **keywords):
    counter = dg.Counter(graph, **keywords)
    return counter.rows(0, counter.row_count)


def by_queries(graph, nodes=None, pairs=None, **keywords):
    queries = dg.Queries(graph, **keywords)
    return queries.count_nodes(nodes) if pairs is None else queries.count_pairs(pairs)


@pytest.mark.parametrize("count", [dg.count, streamed, by_counter, by_queries])
@pytest.mark.parametrize("naming", NAMINGS)
def test_chosen_rows_are_those_of_the_whole_table(count, naming):
    name = NAMINGS[naming]
    edges = [(name(source), name(target)) for source, target in CLUB.edges]
    build = nx.Graph if naming == "tuples" else list
    graph = dg.Graph(build(edges))

    nodes = [name(33), name(0), name(33)]
    whole = dg.count(graph, of="orbits", induced=False)
    table = count(graph, nodes=nodes, of="orbits", induced=False)
    assert (table.rows.tolist(), table.columns) == (nodes, whole.columns)
    assert_array_equal(table.values, whole.values[[graph.index(node) for node in nodes]])

    pairs = [(name(33), name(0)), edges[5]]
    table = count(graph, pairs=pairs, order=4)
    assert list(map(tuple, table.rows)) == pairs
    for pair, row in zip(pairs, table.values, strict=True):
        joined = dg.count(build([*edges, pair]), of="edge-orbits", order=4)
        assert_array_equal(row, joined.values[list(map(set, joined.rows)).index(set(pair))])


def test_pairs_as_an_array_in_a_file_and_none_at_all(tmp_path):
    graph = dg.Graph([("a", "b"), ("b", "c")])
    dg.count(graph, pairs=np.array([["c", "a"]]), order=3, output=tmp_path / "pairs.csv")
    assert (tmp_path / "pairs.csv").read_text() == "source,target,O0,O1\nc,a,0,1\n"
    dg.count(graph, nodes=["c"], order=3, output=tmp_path / "nodes.csv")
    assert (tmp_path / "nodes.csv").read_text() == "node,G1,G2\nc,1,0\n"
    for count in (dg.count, by_counter, by_queries):
        assert count(graph, nodes=[]).values.shape == (0, 29)
        assert count(graph, pairs=[]).rows.shape == (0, 2)


def test_a_chosen_count_past_64_bits():
    leaves = 150_000
    star = np.column_stack([np.zeros(leaves, int), np.arange(1, leaves + 1)])
    values = dg.count(star, nodes=[1, 0], of="orbits", column_major=True).values
    assert values[:, 23].tolist() == [0, math.comb(leaves, 4)]
    assert values.flags.f_contiguous


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"nodes": [0, 99]}, "99.*position 1"),
        ({"pairs": [(0, 1), (2, 99)]}, "99.*position 1"),
        ({"pairs": [(0, 1), (2, 2)]}, "position 1 .*itself"),
        ({"pairs": np.zeros((2, 3), int)}, "position 0 .*two names"),
        ({"pairs": (0, 1)}, "position 0 .*two names"),
        ({"nodes": [0], "of": "totals"}, "`nodes=` chooses"),
        ({"pairs": [(0, 1)], "of": "orbits"}, "`pairs=` chooses"),
        ({"nodes": [0], "pairs": [(0, 1)]}, "not both"),
    ],
)
def test_bad_questions(keywords, words):
    for graph in (CLUB, list(CLUB.edges)):
        with pytest.raises(ArgumentError, match=words):
            dg.count(graph, **keywords)


@pytest.mark.parametrize("of", ["graphlets", "orbits"])
def test_estimates_are_those_of_the_same_plan(of):
    queries = dg.Queries(CLUB, of=of, seed=3, column_major=True)
    plan = queries.report()
    assert (plan.method, plan.exact_up_to, plan.samples) == ("sample", 2, 8192)
    found = queries.estimate([33, 0], errors=True)
    same_plan = {"method": "sample", "exact_up_to": 2, "samples": 8192, "seed": 3}
    expected = dg.estimate(CLUB, of=of, nodes=[33, 0], errors=True, **same_plan)
    assert_array_equal(found.values, expected.values)
    assert_array_equal(found.errors, expected.errors)
    assert found.rows.tolist() == [33, 0]
    with pytest.raises(ArgumentError, match='`method="exact"`'):
        dg.Queries(CLUB, method="exact").estimate([0])


def test_threads_share_a_handle_and_cancel_only_their_own_question():
    queries = dg.Queries(CLUB)
    cancel = threading.Event()
    cancel.set()
    with pytest.raises(CancelledError):
        queries.count_nodes([0], cancel=cancel)
    with ThreadPoolExecutor(4) as pool:
        rows = pool.map(lambda node: queries.count_nodes([node], threads=1).values[0], CLUB)
        assert_array_equal(list(rows), dg.count(CLUB).values)


@pytest.mark.parametrize("build", [list, nx.Graph])
def test_even_the_first_question_allocates_nothing_for_each_node(build):
    nodes = 30_000
    queries = dg.Queries(build([(f"n{node}", f"n{node + 1}") for node in range(nodes)]))
    tracemalloc.start()
    try:
        queries.count_nodes(["n7"])
        queries.count_pairs([("n7", "n9")])
        queries.estimate(["n7"])
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert peak < 4 * nodes
