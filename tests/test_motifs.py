"""`motifs` on the command line. The unit tests check the chain, the p-values and the plan."""

import csv
import random

import igraph
import networkx as nx
import numpy as np
import pyarrow.parquet as pq
import pytest
from support import cli, edge_text, grown_edges, refusal, rows, write

COLUMNS = ["pattern", "name", "count", "random_mean", "random_sd", "z", "p", "profile"]
# igraph's numbers for G3 to G8.
ISOCLASSES = [6, 4, 8, 7, 9, 10]


@pytest.fixture
def graph():
    return write("graph.txt", edge_text(grown_edges(60)))


def table(text):
    return list(csv.DictReader(text.splitlines(), delimiter="\t"))


def motifs(path, *flags):
    return table(cli("motifs", path, *flags).stdout)


def column(found, name):
    return np.array([float(row[name] or "nan") for row in found])


def assert_agree(found, samples):
    """Within four standard errors of two samples of this size."""
    size = len(samples)
    deviations = samples.std(axis=0, ddof=1)
    gaps = abs(column(found, "random_mean") - samples.mean(axis=0))
    assert (gaps <= 4 * deviations * np.sqrt(2 / size)).all()
    kurtoses = ((samples - samples.mean(axis=0)) ** 4).mean(axis=0) / deviations**4
    ratios = column(found, "random_sd") / deviations
    assert (abs(np.log(ratios)) <= 4 * np.sqrt((kurtoses - 1) / (2 * size))).all()


def test_means_and_deviations_are_igraphs():
    edges = list(nx.les_miserables_graph().edges)
    random.seed(1)
    samples = []
    for _ in range(300):
        theirs = igraph.Graph.TupleList(edges)
        theirs.rewire(40 * len(edges))
        samples.append(np.array(theirs.motifs_randesu(4))[ISOCLASSES])
    found = motifs(write("graph.txt", edge_text(edges)), "--random-graphs", 300)
    assert_agree(found[2:], np.array(samples))


def test_directed_means_and_deviations_are_those_of_plain_swaps():
    # igraph's rewiring does not keep mutual pairs.
    start = nx.gnm_random_graph(25, 130, seed=1, directed=True)
    rng = random.Random(1)
    samples = []
    for _ in range(200):
        arcs = set(start.edges)
        for _ in range(3000):
            (a, b), (c, d) = rng.sample(list(arcs), 2)
            is_mutual = (b, a) in arcs
            is_taken = arcs & {(a, d), (d, a), (c, b), (b, c)}
            if is_mutual == ((d, c) in arcs) and len({a, b, c, d}) == 4 and not is_taken:
                arcs ^= {(a, b), (c, d), (a, d), (c, b)}
                arcs ^= {(b, a), (d, c), (d, a), (b, c)} if is_mutual else set()
        samples.append(igraph.Graph(25, list(arcs), directed=True).triad_census())
    path = write("arcs.txt", edge_text(start.edges))
    found = motifs(path, "--directed", "--order", 3, "--random-graphs", 200)
    census = [[sample[row["name"].split("(")[1][:-1]] for row in found] for sample in samples]
    assert_agree(found, np.array(census))


@pytest.mark.parametrize(("flags", "height"), [(["--order", 5], 29), (["--directed"], 212)])
def test_the_columns_follow_from_the_counts(graph, flags, height):
    found = motifs(graph, *flags, "--random-graphs", 19)
    assert list(found[0]) == COLUMNS
    patterns, totals = rows(cli("count", graph, "--of", "totals", *flags).stdout)
    assert len(found) == height
    assert [(row["pattern"], row["count"]) for row in found] == list(
        zip(patterns, totals, strict=True)
    )
    for row in found:
        assert 0.1 <= float(row["p"]) <= 1
        if float(row["random_sd"]) == 0:
            assert row["z"] == row["profile"] == ""
        else:
            excess = float(row["count"]) - float(row["random_mean"])
            assert float(row["z"]) == pytest.approx(excess / float(row["random_sd"]))
    triads = 13 if height == 212 else 2
    z = column(found[:triads], "z")
    np.testing.assert_allclose(column(found[:triads], "profile"), z / np.sqrt(np.nansum(z**2)))


def test_names_are_those_of_the_patterns():
    patterns = {
        "triangle": nx.cycle_graph(3),
        "4-cycle": nx.cycle_graph(4),
        "claw": nx.star_graph(3),
        "diamond": nx.diamond_graph(),
        "bull": nx.bull_graph(),
        "house": nx.house_graph(),
        "wheel": nx.wheel_graph(5),
        "tadpole": nx.lollipop_graph(3, 2),
        "biclique": nx.complete_bipartite_graph(2, 3),
    }
    for name, pattern in patterns.items():
        path = write("pattern.txt", edge_text(pattern.edges))
        found = motifs(path, "--format", "edges", "--order", len(pattern), "--random-graphs", 2)
        assert [row["name"] for row in found if row["count"] != "0"][-1] == name


@pytest.mark.parametrize("flags", [[], ["--directed"], ["--method", "sample", "--order", 3]])
def test_only_the_seed_changes_the_bytes(graph, flags):
    def output(*more):
        return cli("motifs", graph, "--random-graphs", 5, *flags, *more).stdout

    assert output("--threads", 1) == output("--threads", 3) != output("--seed", 2)


def test_the_summary_says_how_the_random_graphs_were_made(graph):
    summary = cli("motifs", graph, "-o", "motifs.parquet").stderr
    assert "1000 random graphs" in summary
    assert "(mixed: halfway and at the end" in summary
    assert pq.read_table("motifs.parquet").column_names == COLUMNS


def test_a_graph_that_cannot_be_rewired_gets_a_warning():
    star = write("star.txt", edge_text(nx.star_graph(20).edges))
    assert "no two edges could be swapped" in cli("motifs", star, "--quiet").stderr


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--random-graphs", 1], "--random-graphs"),
        (["--directed", "--order", 5], "up to order 4"),
        (["--directed", "--method", "sample"], "not sampled"),
        (["--method", "model"], "biased"),
    ],
)
def test_what_it_cannot_do_is_refused_before_reading(flags, cause):
    assert cause in refusal("motifs", "absent.txt", *flags, status=2)
