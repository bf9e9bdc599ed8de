"""`similar` and `compare`, against the papers' definitions worked out from the orbits."""

import csv
import io
import itertools
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from scipy.stats import rankdata
from support import ORDERS, cli, edge_text, grown_edges, names, numbers, refusal, rows, write

# Milenković and Pržulj's counts of the orbits that affect each orbit.
AFFECTING = "1222343343444434654566444574667466656775767655687668695646678668767785664"
GRAPHS = {
    "grown": nx.Graph(grown_edges(60)),
    "random": nx.gnp_random_graph(40, 0.4, seed=1),
    "sparse": nx.gnp_random_graph(50, 0.04, seed=2),
    # Ties, missing orbits, and columns that are constant, at 1 too.
    "tree": nx.balanced_tree(2, 4),
    "ring": nx.cycle_graph(9),
    "clique": nx.complete_graph(5),
    "pairs": nx.Graph([(0, 1), (2, 3)]),
    "edgeless": nx.empty_graph(3),
}


def saved(name):
    graph = GRAPHS[name]
    return write(name, f"{len(graph)} {graph.size()}\n" + edge_text(graph.edges))


def orbits(name):
    return numbers(cli("count", saved(name), "--of", "orbits").stdout)


def vector_similarity(u, v):
    weights = 1 - np.log([int(count) for count in AFFECTING]) / np.log(73)
    gaps = weights * np.abs(np.log(u + 1) - np.log(v + 1)) / np.log(np.maximum(u, v) + 2)
    return 1 - gaps.sum() / weights.sum()


def frequency_similarity(u, v):
    def distance(p, q):
        return np.linalg.norm(np.sqrt(p) - np.sqrt(q)) / 2**0.5 if p.any() == q.any() else 1

    return 1 - np.mean([distance(u[order], v[order]) for order in ORDERS])


def assert_matches(text, queries, similarity, candidates, top):
    """The right values, the best first, and equal ones in the order of their rows."""
    found = rows(text)
    assert found.pop(0) == ["node", "match", "similarity"] and len(found) == top * len(queries)
    for place, query in enumerate(queries):
        own = [(-float(value), int(match)) for _, match, value in found[top * place :][:top]]
        assert {row[0] for row in found[top * place :][:top]} == {str(query)} and own == sorted(own)
        assert len({match for _, match in own} & set(candidates(query))) == top
        best = sorted((similarity(query, other) for other in candidates(query)), reverse=True)
        for (value, match), expected in zip(own, best, strict=False):
            assert -value == pytest.approx(expected) == similarity(query, match)


@pytest.mark.parametrize("name", ["grown", "tree", "sparse"])
def test_similar_nodes_in_one_graph(name):
    table, queries = orbits(name), [7, 0, 20]
    done = cli("similar", name, *queries)
    assert "graphlet degree vectors" in done.stderr
    assert_matches(
        done.stdout,
        queries,
        lambda a, b: vector_similarity(table[a], table[b]),
        lambda query: set(range(len(table))) - {query},
        10,
    )


def test_similar_nodes_in_another_graph_are_at_most_all_of_them():
    own, other = orbits("grown"), orbits("ring")
    done = cli("similar", "grown", 3, "--nodes", write("more", "59\n"), "--in", "ring", "--top", 99)
    assert_matches(
        done.stdout,
        [3, 59],
        lambda a, b: vector_similarity(own[a], other[b]),
        lambda _: range(9),
        9,
    )


@pytest.mark.parametrize("method", ["model", "sample"])
def test_estimated_nodes_are_compared_by_frequencies(method):
    table = numbers(cli("estimate", saved("sparse"), "--method", method).stdout)
    done = cli("similar", "sparse", 1, 2, "--method", method, "--top", 49)
    assert f"by frequencies, plan: {method}" in done.stderr and not table.any(axis=1).all()
    for query, match, value in rows(done.stdout)[1:]:
        expected = frequency_similarity(table[int(query)], table[int(match)])
        assert float(value) == pytest.approx(expected, abs=1e-5)


def test_orbits_that_are_too_costly_to_count_are_estimated():
    dense = nx.gnp_random_graph(1400, 0.5, seed=1)
    # Two nodes of five neighbours, which no other resembles.
    dense.add_edges_from((1400 + neighbour % 2, neighbour) for neighbour in range(10))
    done = cli("similar", write("dense.txt", edge_text(dense.edges)), 1400, "--top", 1)
    assert "by estimated graphlet degree vectors" in done.stderr
    assert rows(done.stdout)[1][:2] == ["1400", "1401"]


def test_the_best_of_many_batches_at_any_thread_count():
    path = write("large", edge_text(grown_edges(9000)))
    table = numbers(cli("count", path, "--of", "orbits").stdout)
    one, two = (cli("similar", path, 8999, "--top", 3, "--threads", n).stdout for n in (1, 2))
    assert one == two
    assert_matches(
        one, [8999], lambda a, b: vector_similarity(table[a], table[b]), lambda _: range(8999), 3
    )


def test_an_unknown_node_is_refused_with_a_hint():
    assert "it has `TP53`" in refusal("similar", write("genes", "TP53 MDM2\n"), "tp53")


def correlation_distance(columns):
    def matrix(table):
        padded = np.vstack([table[:, columns], np.ones(len(columns))]).T
        # Spearman's coefficient is Pearson's of the ranks.
        pairs = itertools.combinations(rankdata(padded, axis=1), 2)
        return np.array([np.corrcoef(a, b)[0, 1] if a.std() * b.std() else 0 for a, b in pairs])

    return matrix, lambda a, b: np.linalg.norm(a - b)


def distributions(table):
    scaled = [{k: n / k for k, n in Counter(column).items() if k} for column in table.T]
    return [Counter({k: s / sum(orbit.values()) for k, s in orbit.items()}) for orbit in scaled]


def disagreement(g, h):
    squares = [sum((a[k] - b[k]) ** 2 for k in {*a, *b}) for a, b in zip(g, h, strict=True)]
    return 1 - np.mean([1 - np.sqrt(square) / np.sqrt(2) for square in squares])


def frequency_distance(g, h):
    def logarithms(totals):
        return -np.log(np.maximum(totals, 1) / max(totals.sum(), 1))

    return np.abs(logarithms(g) - logarithms(h))[g + h > 0].sum()


MEASURES = {
    "gcd11": correlation_distance([0, 1, 2, 4, 5, 6, 7, 8, 9, 10, 11]),
    "gcd73": correlation_distance(range(73)),
    "gdda": (distributions, disagreement),
    "rgfd": (lambda totals: totals[0], frequency_distance),
}


@pytest.mark.parametrize("measure", MEASURES)
def test_each_distance_follows_its_definition(measure):
    signature, distance = MEASURES[measure]
    of = "totals" if measure == "rgfd" else "orbits"
    tables = [cli("count", saved(name), "--of", of).stdout for name in GRAPHS]
    signatures = [signature(numbers(table, keys=int(of == "orbits"))) for table in tables]
    text = cli("compare", *GRAPHS, "--measure", measure).stdout
    assert rows(text)[0] == ["graph", *GRAPHS] and names(text) == list(GRAPHS)
    expected = [[distance(a, b) for b in signatures] for a in signatures]
    np.testing.assert_allclose(numbers(text), expected, atol=1e-9)
    assert numbers(text)[0, 1] > 0.1


@pytest.mark.parametrize("measure", MEASURES)
def test_a_distance_from_estimates_is_near_the_exact_one(measure):
    words = ["compare", saved("grown"), saved("random"), "--measure", measure]
    exact = cli(*words)
    assert "plan: exact" in exact.stderr and cli(*words, "--method", "auto").stdout == exact.stdout
    estimated = cli(*words, "--method", "model")
    assert "2 of them estimated" in estimated.stderr and estimated.stdout != exact.stdout
    np.testing.assert_allclose(numbers(estimated.stdout), numbers(exact.stdout), rtol=0.1)


def test_compare_needs_two_graphs_that_are_there(graph):
    assert "2 values required" in refusal("compare", graph, status=2)
    assert "missing.txt" in refusal("compare", graph, "missing.txt")
    assert "has no nodes" in refusal("compare", graph, write("empty.txt", ""))


def test_columns_are_for_the_tables_among_the_graphs():
    table, other = write("a.csv", "x,p,q\n0,A,B\n"), write("b.sif", "C pp D\n")
    done = cli("similar", table, "A", "--in", other, "--source", "p", "--target", "q")
    assert rows(done.stdout)[1] == ["A", "C", "1"]


@pytest.mark.parametrize("words", ["count", "similar 0", "compare graph.txt", "report"])
def test_an_output_never_replaces_the_graph(graph, words):
    command, *rest = words.split()
    assert "would replace" in refusal(command, graph, *rest, "-o", f"./{graph}", status=2)


def test_names_stay_text_in_tables():
    odd = ["<script>", "=1+1", "a\tb", 'say "x"']
    nx.write_gml(nx.path_graph(odd), "=g.gml")
    for ending, delimiter, guard in [("tsv", "\t", ""), ("csv", ",", "'")]:
        cli("similar", "=g.gml", "<script>", "-o", f"similar.{ending}")
        cli("compare", "=g.gml", "=g.gml", "-o", f"compare.{ending}")
        with open(f"similar.{ending}") as similar, open(f"compare.{ending}") as compare:
            matches = {row[1] for row in csv.reader(similar, delimiter=delimiter)}
            titles, first, _ = csv.reader(io.StringIO(compare.read()), delimiter=delimiter)
        assert matches == {"match", f"{guard}=1+1", "a\tb", 'say "x"'}
        assert titles[1] == first[0] == f"{guard}=g.gml"
