"""Graphs that keep their directions, from every kind of source."""

import pickle

import deepgraphlet as dg
import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from deepgraphlet.errors import ArgumentError

DIGRAPH = nx.gnm_random_graph(25, 160, seed=1, directed=True)
ARCS = np.array(DIGRAPH.edges)
CENSUS = nx.triadic_census(DIGRAPH)
NAMES = np.char.add("v", ARCS.astype(str))
SOURCES = {
    "networkx": DIGRAPH,
    "igraph": igraph.Graph.from_networkx(DIGRAPH),
    "ids": 7 * ARCS,
    "names": NAMES,
    "frame": pd.DataFrame(NAMES, columns=["source", "target"]),
    "csr": nx.to_scipy_sparse_array(DIGRAPH),
    "csc": nx.to_scipy_sparse_array(DIGRAPH, format="csc"),
    "bytes": "".join(f"{tail} {head}\n" for tail, head in NAMES).encode(),
}


def census(source=None, **keywords):
    table = dg.count(source, of="triads", directed=True, **keywords)
    return dict(zip(table.columns, table.values[0].tolist(), strict=True))


@pytest.mark.parametrize("kind", SOURCES)
def test_every_source_keeps_its_directions_even_in_a_pickle(kind):
    assert census(SOURCES[kind]) == CENSUS
    graph = dg.Graph(SOURCES[kind], directed=True)
    copy = pickle.loads(pickle.dumps(graph))
    assert (copy.is_directed, copy.arc_count, copy.dropped_repeats) == (True, len(ARCS), 0)
    assert census(copy) == CENSUS
    assert np.array_equal(copy.edges(), graph.edges())
    batch = dg.count_many([SOURCES[kind], graph], of="triads", directed=True)
    assert batch.values.tolist() == 2 * [list(CENSUS.values())]


def test_an_edge_index_and_a_stored_graph(tmp_path):
    assert census(edge_index=ARCS.T) == CENSUS
    dg.Graph(SOURCES["csr"], directed=True).write(tmp_path / "saved.dgg")
    np.savetxt(tmp_path / "arcs.txt", ARCS, "%d")
    dg.convert(tmp_path / "arcs.txt", tmp_path / "converted.dgg", directed=True)
    assert census(tmp_path / "saved.dgg") == census(tmp_path / "converted.dgg") == CENSUS


def test_an_undirected_graphs_edges_are_mutual_pairs():
    for graph in nx.complete_graph(3), igraph.Graph.Full(3):
        assert census(graph)["300"] == 1
        assert dg.count_many([graph], of="triads", directed=True).values[0, -1] == 1


def test_rows_by_node_in_every_way():
    table = dg.count(DIGRAPH, of="orbits", directed=True)
    assert table.columns[::729] == ("DO0", "DO729")
    one_way = [sum(node not in DIGRAPH[other] for other in DIGRAPH[node]) for node in DIGRAPH]
    assert table.values[:, 0].tolist() == one_way
    chosen = dg.count(DIGRAPH, of="orbits", directed=True, nodes=[7, 2], order=3)
    assert np.array_equal(chosen.values, table.values[[7, 2], :33])
    counter = dg.Counter(DIGRAPH, of="orbits", directed=True)
    assert np.array_equal(counter.rows(3, 9).values, table.values[3:9])
    streamed = []
    dg.count_stream(DIGRAPH, streamed.append, of="orbits", directed=True)
    assert np.array_equal(np.vstack(streamed), table.values)


def test_the_legend_has_igraphs_classes():
    for entry in dg.directed_legend():
        assert igraph.Graph(entry.arcs, directed=True).isoclass() == entry.isoclass
    assert dg.directed_legend("orbits")[0] == ("DO0", ((0, 1),), None, 0, None, 0)


def test_similar_nodes_and_distances():
    chain = [(0, 1), (1, 2), (3, 4), (4, 5)]
    assert dg.similar(chain, [2], top=1).matches.tolist() == [[0]]
    found = dg.similar(chain, [2], top=1, directed=True)
    assert (found.matches.tolist(), found.measure) == ([[5]], "directed-orbits")
    graphs = [DIGRAPH, DIGRAPH.reverse()]
    assert dg.compare(graphs)[0, 1] == 0 < dg.compare(graphs, measure="dgcd13")[0, 1]
    assert dg.compare(graphs, directed=True)[0, 1] == dg.compare(graphs, measure="dgcd129")[0, 1]


def test_the_report_uses_directions_only_when_asked():
    arcs = [(0, 1), (1, 2), (0, 2)]
    page = dg.html_report(arcs, directed=True, random_graphs=19)
    assert "feed-forward loop" in page.html and "19 random graphs" in page.html
    assert "feed-forward loop" not in dg.html_report(arcs).html


def test_directions_are_kept_only_when_asked():
    with pytest.raises(ArgumentError, match="`directed=True`"):
        census(dg.Graph(DIGRAPH))
    with pytest.raises(ArgumentError, match="up to order 4"):
        dg.count(DIGRAPH, directed=True, order=5)
    kept = dg.Graph(DIGRAPH, directed=True)
    assert np.array_equal(dg.count(kept).values, dg.count(DIGRAPH).values)
    assert set(map(tuple, kept.arcs().tolist())) == set(DIGRAPH.edges)
