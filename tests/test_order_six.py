"""Order 6, and patterns that have too many copies to list. The unit tests have the plain twins."""

from collections import Counter
from math import comb

import igraph
import networkx as nx
import numpy as np
import pytest
from support import (
    TRAINER,
    cli,
    edge_text,
    grown_edges,
    molecules,
    numbers,
    refusal,
    rows,
    run,
    write,
    write_tu,
)


@pytest.fixture
def graph():
    return write("graph.txt", edge_text(grown_edges(120)))


def table(*words, keys=1):
    lines = rows(cli(*words).stdout)[1:]
    return np.array([list(map(int, line[keys:])) for line in lines], dtype=object)


def test_the_tables_agree_with_each_other_and_with_order_5(graph):
    orbits = table("count", graph, "--order", 6, "--of", "orbits")
    graphlets = table("count", graph, "--order", 6)
    totals = table("count", graph, "--order", 6, "--of", "totals", keys=0)[0]
    assert (orbits.shape[1], graphlets.shape[1], len(totals)) == (480, 141, 141)
    np.testing.assert_array_equal(orbits[:, :73], table("count", graph, "--of", "orbits"))
    np.testing.assert_array_equal(graphlets[:, :29], table("count", graph))
    np.testing.assert_array_equal(orbits[:, 73:].sum(axis=1), graphlets[:, 29:].sum(axis=1))
    np.testing.assert_array_equal(graphlets[:, 29:].sum(axis=0), 6 * totals[29:])
    # G30 is the star, and G141 the clique.
    assert orbits[:, 73].sum() == 5 * orbits[:, 74].sum() == 5 * totals[29]

    theirs = igraph.Graph(grown_edges(120)).motifs_randesu(6)
    assert Counter(totals[29:]) == Counter(count for count in theirs if not np.isnan(count))


def test_graphlets_6_has_the_same_orbits_under_its_own_names(graph):
    own = cli("substructures", graph, "--patterns", "graphlets:6").stdout
    assert rows(own)[0][74:76] == ["graphlet6_1_o0", "graphlet6_1_o1"]
    orbits = table("count", graph, "--order", 6, "--of", "orbits")
    columns = numbers(own, keys=2).T.astype(int).tolist()
    assert sorted(columns) == sorted(orbits[:, 1:].T.tolist())


def test_it_says_first_how_long_it_will_take(graph):
    forecast, summary = cli("count", graph, "--order", 6).stderr.splitlines()
    assert forecast.startswith("expected to take under 2 seconds")
    assert "plan: exact, order 6" in summary


@pytest.mark.parametrize("flags", [[], ["--non-induced"]])
def test_threads_change_no_byte(graph, flags):
    words = ["count", graph, "--order", 6, "--of", "orbits", *flags]
    assert cli(*words, "--threads", 1).stdout == cli(*words, "--threads", 3).stdout


def test_the_induced_stars_of_a_hub_are_not_listed():
    leaves = 1000
    star = write("star.txt", edge_text((0, leaf) for leaf in range(1, leaves + 1)))
    hub = table("substructures", star, "--patterns", "stars:6", keys=2)[0]
    assert hub[::2].tolist() == [comb(leaves, rays) for rays in range(2, 6)]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["count", "--order", 6, "--of", "edge-orbits"], "edge orbits go up to order 5"),
        (["count", "--order", 6, "--directed"], "up to order 4"),
        (["motifs", "--order", 6], "motifs go up to order 5"),
    ],
)
def test_what_order_6_lacks_is_refused(graph, words, cause):
    assert cause in refusal(*words, graph, status=2)


def test_homomorphisms_of_edges_are_walks():
    graph = nx.karate_club_graph()
    path = write("graph.txt", edge_text(graph.edges))
    words = ["substructures", path, "--patterns", "cycles:7", "--of", "edges", "--homomorphisms"]
    matrix = nx.to_numpy_array(graph, weight=None, dtype=int)
    walks = [np.linalg.matrix_power(matrix, steps) for steps in range(2, 7)]
    expected = [[2 * power[edge] for power in walks] for edge in graph.edges]
    assert table(*words, keys=3).tolist() == expected
    assert "up to 12" in refusal(*words[:3], "cycles:13", "--homomorphisms")


def test_a_model_keeps_counting_homomorphisms():
    graphs = molecules(30)
    write_tu("SET", graphs, graph_labels=[number % 2 for number in range(len(graphs))])
    words = [TRAINER, "gsn", "SET", "--patterns", "cycles:6", "--layers", 1, "--epochs", 1]
    run(*words, "--homomorphisms", "-o", "model.onnx", "--predictions", "own.tsv")
    run(*words, "-o", "copies.onnx", "--predictions", "copies.tsv")
    found = numbers(cli("predict", "SET", "--model", "model.onnx").stdout)
    with open("own.tsv") as own, open("copies.tsv") as of_copies:
        np.testing.assert_allclose(found, numbers(own.read()), atol=1e-4)
        assert not np.allclose(found, numbers(of_copies.read()), atol=1e-4)
