"""The orbit MMD, against a plain twin on ORCA's counts."""

import math
from statistics import fmean

import deepgraphlet as dg
import networkx as nx
import orbit_count
import pytest
from deepgraphlet.errors import ArgumentError, ResultWarning

# Sparse enough for some isolated nodes, and near enough for kernels that are neither 0 nor 1.
REFERENCE = [nx.gnm_random_graph(20 + seed, 30, seed=seed) for seed in range(7)]
GENERATED = [nx.barabasi_albert_graph(12 + seed, 2, seed=seed) for seed in range(5)]
DISTANCES = {
    "gaussian": math.dist,
    "gaussian_tv": lambda x, y: sum(abs(x - y)) / 2,
}


def twin(distance, sigma):
    def describe(graphs):
        return [orbit_count.node_orbit_counts(graph, 4).mean(axis=0) for graph in graphs]

    def mean_kernel(xs, ys):
        return fmean(math.exp(-(distance(x, y) ** 2) / (2 * sigma**2)) for x in xs for y in ys)

    real = describe(REFERENCE)
    made = describe(GENERATED)
    return mean_kernel(real, real) + mean_kernel(made, made) - 2 * mean_kernel(real, made)


@pytest.mark.parametrize("kernel", DISTANCES)
def test_it_equals_the_twin(kernel):
    found = dg.orbit_mmd(REFERENCE, iter(GENERATED), kernel=kernel)
    assert 0.01 < found == pytest.approx(twin(DISTANCES[kernel], 30), rel=1e-12)
    narrow = dg.orbit_mmd(REFERENCE, GENERATED, kernel=kernel, sigma=5)
    assert narrow == pytest.approx(twin(DISTANCES[kernel], 5), rel=1e-12)


def test_graphs_without_nodes_are_left_out():
    with pytest.warns(ResultWarning, match="2 of the generated graphs left out"):
        found = dg.orbit_mmd(REFERENCE, [nx.Graph(), *GENERATED, nx.Graph()])
    assert found == pytest.approx(twin(math.dist, 30), rel=1e-12)


@pytest.mark.parametrize(
    ("generated", "keywords", "words"),
    [
        ([], {}, "generated has no graph"),
        (GENERATED, {"kernel": "emd"}, "'gaussian' or 'gaussian_tv', not 'emd'"),
        (GENERATED, {"sigma": 0}, "above 0"),
    ],
)
def test_refusals(generated, keywords, words):
    with pytest.raises(ArgumentError, match=words):
        dg.orbit_mmd(REFERENCE, generated, **keywords)
