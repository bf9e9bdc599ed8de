"""Similar nodes, and distances between graphs."""

import deepgraphlet as dg
import networkx as nx
import numpy as np
import pytest
from deepgraphlet.errors import ArgumentError

PAW = nx.Graph([("a", "b"), ("b", "hub"), ("hub", "a"), ("hub", ("the", "tail"))])


def test_matches_have_names_and_are_no_more_than_the_candidates():
    found = dg.similar(PAW, ["b", "a"])
    assert (found.nodes.tolist(), found.measure) == (["b", "a"], "orbits")
    assert found.matches.shape == found.similarities.shape == (2, 3)
    assert found.matches[:, 0].tolist() == ["a", "b"]
    assert found.similarities[:, 0].tolist() == [1, 1]
    assert dg.similar(PAW, []).matches.shape == (0, 3)
    assert dg.similar(nx.empty_graph(1), [0]).matches.shape == (1, 0)


def test_matches_in_another_graph_have_its_names():
    found = dg.similar(PAW, [("the", "tail"), "hub"], other=[[5, 7], [7, 8], [8, 9], [9, 7]])
    assert found.matches.shape == (2, 4) and found.matches[:, 0].tolist() == [5, 7]


def test_comparing_takes_any_sources(edges, edge_file):
    distances = dg.compare(iter([edges, edge_file, PAW, dg.Graph(PAW)]))
    apart = np.kron([[0, 1], [1, 0]], np.ones((2, 2)))
    np.testing.assert_allclose(distances, distances[0, 2] * apart, atol=1e-9)
    assert distances[0, 2] > 0 and dg.compare([]).shape == (0, 0)


def test_comparing_estimates_says_so(edges):
    graphs = [edges, PAW]
    exact = dg.compare(graphs)
    cheap, report = dg.compare(graphs, method="auto", report=True)
    assert np.array_equal(cheap, exact) and report.method == "exact"

    sampling = {"method": "sample", "exact_up_to": 2, "samples": 16}
    sampled, report = dg.compare(graphs, report=True, **sampling)
    assert (report.method, report.exact_up_to, report.samples) == ("sample", 2, 16)
    assert np.array_equal(dg.compare(graphs, **sampling), sampled)
    assert len({exact[0, 1], sampled[0, 1], dg.compare(graphs, seed=2, **sampling)[0, 1]}) == 3


def test_refusals(edge_file):
    with pytest.raises(ArgumentError, match="absent"):
        dg.similar(PAW, ["absent"])
    with pytest.raises(ArgumentError, match="top"):
        dg.similar(PAW, ["a"], top=0)
    with pytest.raises(TypeError, match="not one name"):
        dg.similar(PAW, "a")
    with pytest.raises(ArgumentError, match="gcd11"):
        dg.compare([PAW, PAW], measure="nearest")
    with pytest.raises(TypeError, match="not one path"):
        dg.compare(edge_file)
