"""Directed graphs on the command line, against NetworkX, igraph and plain twins."""

import itertools
import json
from collections import Counter
from pathlib import Path

import igraph
import networkx as nx
import numpy as np
import pytest
import scipy.io
from scipy.stats import spearmanr
from support import DATA, cli, edge_text, names, numbers, refusal, rows, write


def digraph(nodes=14, arcs=60, seed=1):
    return nx.gnm_random_graph(nodes, arcs, seed, directed=True)


def saved(graph, path="arcs.txt"):
    return write(path, f"{len(graph)} {len(graph.edges)}\n" + edge_text(graph.edges))


def count(path, of, *flags):
    return cli("count", path, "--directed", "--of", of, *flags).stdout


def one_row(text):
    header, row = rows(text)
    return dict(zip(header, map(int, row), strict=True))


def legend(of):
    header, *entries = rows(cli("legend", "--of", of).stdout)
    return [dict(zip(header, entry, strict=True)) for entry in entries]


def arcs_of(entry):
    return [tuple(map(int, arc.split(">"))) for arc in entry["arcs"].split()]


def rooted_form(arcs, nodes):
    """The same for all numberings that keep the first of the nodes first."""
    orders = ((nodes[0], *rest) for rest in itertools.permutations(nodes[1:]))
    return min(tuple(sorted((order.index(a), order.index(b)) for a, b in arcs)) for order in orders)


def orbits_by_form(key):
    forms = {}
    for entry in legend("orbits"):
        root = int(entry["node"])
        others = [node for node in range(int(entry["order"])) if node != root]
        forms[rooted_form(arcs_of(entry), [root, *others])] = entry[key]
    return forms


def plain_orbits(graph, key="column", parts_of=lambda arcs: [arcs]):
    forms = orbits_by_form(key)
    found = [Counter() for _ in graph]
    for size in (2, 3, 4):
        for nodes in itertools.combinations(graph, size):
            within = graph.subgraph(nodes)
            for arcs in parts_of(list(within.edges)) if nx.is_weakly_connected(within) else []:
                for root in nodes:
                    others = [node for node in nodes if node != root]
                    found[root][forms[rooted_form(arcs, [root, *others])]] += 1
    return found


def test_orbits_are_those_that_the_legend_describes():
    graph = digraph()
    header, *table = rows(count(saved(graph), "orbits"))
    expected = [[found[column] for column in header[1:]] for found in plain_orbits(graph)]
    assert [list(map(int, row[1:])) for row in table] == expected


@pytest.mark.parametrize("arcs", [0, 1, 40, 600])
def test_the_triad_census_is_networkxs_and_igraphs(arcs):
    graph = digraph(30, arcs)
    found = one_row(count(saved(graph), "triads"))
    assert list(found.items()) == list(nx.triadic_census(graph).items())
    theirs = igraph.Graph.from_networkx(graph).triad_census()
    assert found == {name: theirs[name] for name in found}


def test_the_census_passes_64_bits():
    nodes = 6_000_000
    census = one_row(count(write("arcs.txt", f"{nodes} 1\n0 1\n"), "triads"))
    assert census["003"] == nodes * (nodes - 1) * (nodes - 2) // 6 - (nodes - 2) > 2**64


def test_totals_are_igraphs_motifs():
    graph = digraph(40, 500)
    found = one_row(count(saved(graph), "totals"))
    motifs = {size: igraph.Graph.from_networkx(graph).motifs_randesu(int(size)) for size in "34"}
    entries = legend("graphlets")
    assert found == {e["column"]: motifs[e["order"]][int(e["isoclass"])] for e in entries}


def test_non_induced_totals_are_copies_of_subgraphs():
    graph = igraph.Graph.from_networkx(digraph(9, 45))
    found = one_row(count(saved(digraph(9, 45)), "totals", "--non-induced"))
    for entry in legend("graphlets"):
        pattern = igraph.Graph(arcs_of(entry), directed=True)
        placements = len(graph.get_subisomorphisms_lad(pattern))
        assert found[entry["column"]] == placements // pattern.count_isomorphisms_vf2()


def test_chosen_nodes_and_threads_change_no_number():
    path = saved(digraph(600, 9000))
    whole = count(path, "orbits", "--threads", 1)
    assert count(path, "orbits", "--threads", 4) == whole
    chosen = count(path, "orbits", "--nodes", write("nodes.txt", "77\n3\n"))
    assert names(chosen) == ["77", "3"] and (numbers(chosen) == numbers(whole)[[77, 3]]).all()


def one_arc_of_each_pair(arcs):
    by_pair = itertools.groupby(sorted(arcs, key=sorted), key=sorted)
    return itertools.product(*(list(ways) for _, ways in by_pair))


@pytest.mark.parametrize("orbits", [13, 129])
def test_the_directed_distances_follow_their_paper(orbits):
    def correlations(graph):
        found = plain_orbits(graph, "sarajlic", one_arc_of_each_pair)
        table = [[row[str(orbit)] for orbit in range(orbits)] for row in found] + [[1] * orbits]
        return spearmanr(table).statistic[np.triu_indices(orbits, 1)]

    graphs = [digraph(10, 35, seed) for seed in (1, 2)]
    paths = [saved(graph, f"{number}.txt") for number, graph in enumerate(graphs)]
    expected = np.linalg.norm(correlations(graphs[0]) - correlations(graphs[1]))
    flags = ["--directed"] if orbits == 129 else ["--measure", "dgcd13"]
    assert numbers(cli("compare", *paths, *flags).stdout)[0, 1] == pytest.approx(expected)


def test_similar_tells_a_source_from_a_sink():
    path = write("arcs.txt", "a b\nb c\nx y\ny z\n")
    assert rows(cli("similar", path, "c", "--top", 1).stdout)[1][1] == "a"
    assert rows(cli("similar", path, "c", "--top", 1, "--directed").stdout)[1][1:] == ["z", "1"]


def write_json(graph, path):
    write(path, json.dumps(nx.node_link_data(graph, edges="links")))


def write_dot(graph, path):
    kind, sign = ("digraph", "->") if graph.is_directed() else ("graph", "--")
    write(path, f"{kind} {{" + "".join(f"{a} {sign} {b};" for a, b in graph.edges) + "}")


WRITERS = {
    "g.graphml": nx.write_graphml,
    "g.gml": nx.write_gml,
    "g.gexf": nx.write_gexf,
    "g.net": nx.write_pajek,
    "g.json": write_json,
    "g.dot": write_dot,
    "g.gw": lambda graph, path: igraph.Graph.from_networkx(graph).write_leda(path, None, None),
    "g.mtx": lambda graph, path: scipy.io.mmwrite(path, nx.to_scipy_sparse_array(graph)),
    "g.csv": lambda graph, path: np.savetxt(path, nx.to_numpy_array(graph), "%d", ","),
    "g.npy": lambda graph, path: np.save(path, nx.to_numpy_array(graph)),
    "g.npz": lambda graph, path: scipy.sparse.save_npz(path, nx.to_scipy_sparse_array(graph)),
    "c.npz": lambda graph, path: scipy.sparse.save_npz(
        path, nx.to_scipy_sparse_array(graph).tocsc()
    ),
}


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("kind", [nx.DiGraph, nx.Graph])
def test_every_format_keeps_its_directions(name, kind):
    graph = kind(digraph())
    WRITERS[name](graph, name)
    expected = nx.triadic_census(graph.to_directed())
    assert one_row(count(name, "triads")) == expected
    cli("convert", name, "g.dgg", "--directed")
    assert one_row(count("g.dgg", "triads")) == expected
    assert "directions" not in cli("info", name, "--directed").stderr
    if graph.is_directed():
        assert "`--directed` keeps" in cli("info", name).stderr


# An arc from 1 to 2, and an undirected edge between 2 and 3.
MIXED = {
    "g.net": "*Vertices 3\n*Arcs\n1 2\n*Edges\n2 3\n",
    "g.col": "p edge 3 2\na 1 2\ne 2 3\n",
    "g.csv": "Source,Target,Type\n1,2,Directed\n2,3,Undirected\n",
    "g.graphml": '<graphml><graph edgedefault="directed"><edge source="1" target="2"/>'
    '<edge source="2" target="3" directed="false"/></graph></graphml>',
    "g.gexf": '<gexf><graph><edges><edge source="2" target="3"/>'
    '<edge source="1" target="2" type="directed"/></edges></graph></gexf>',
    "g.json": '{"edges": [{"source": 2, "target": 3, "undirected": true}, '
    '{"source": 1, "target": 2}]}',
    "g.sif": "1 pd 2\n2 pp 3\n3 pp 2\n",
    "g.adjlist": "1 2\n2 3\n3 2\n",
}


@pytest.mark.parametrize("name", MIXED)
def test_an_undirected_edge_in_a_mixed_file_is_a_mutual_pair(name):
    assert one_row(count(write(name, MIXED[name]), "triads"))["111D"] == 1


@pytest.mark.parametrize("remark", ["% sym unweighted", "# Undirected graph: a path"])
def test_an_edge_list_may_say_that_it_is_undirected(remark):
    assert one_row(count(write("g.txt", f"{remark}\n1 2\n2 3\n"), "triads"))["201"] == 1


# What the stored file of version 2 was made from.
STORED = "b a\na b\nb c\nb c\nc c\nd a\n"


def version(path):
    return Path(path).read_bytes()[8]


@pytest.mark.parametrize("flags", [[], ["--untrusted"]])
def test_a_file_of_version_2_opens_whole(flags):
    text = write("arcs.txt", STORED)
    for words in (["count", "--directed", "--of", "orbits"], ["info", "--directed"], ["count"]):
        assert cli(*words, DATA / "directed-2.dgg", *flags).stdout == cli(*words, text).stdout
    assert "`--directed` keeps them" in cli("info", DATA / "directed-2.dgg").stderr


def test_only_a_directed_graph_is_saved_as_version_2():
    text = write("arcs.txt", "0 1\n1 2\n")
    cli("convert", text, "directed.dgg", "--directed")
    cli("convert", "directed.dgg", "plain.dgg")
    assert (version("directed.dgg"), version("plain.dgg")) == (2, 1)
    assert one_row(count("directed.dgg", "triads"))["021C"] == 1
    assert "holds no directions" in refusal("count", "plain.dgg", "--directed")


def test_info_counts_arcs_and_mutual_pairs():
    done = cli("info", write("arcs.txt", STORED), "--directed", "--json")
    wanted = {"edges": 3, "arcs": 4, "mutual_pairs": 1, "dropped_repeats": 1}
    assert wanted.items() <= json.loads(done.stdout).items()
    assert done.stderr.startswith("4 nodes, 4 arcs, 1 mutual pair (1 loop dropped, 1 repeated edge")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("estimate g", "only to count up to order 4"),
        ("compress g -o out.dgc", "only to count up to order 4"),
        ("substructures g --patterns cycles:4", "only to count up to order 4"),
        ("count g --order 5", "`--order 4`"),
        ("count g --of edge-orbits", "no edge orbits"),
        ("count g --of triads --non-induced", "census is induced"),
    ],
)
def test_a_job_that_cannot_use_directions_says_what_it_can_do(words, cause):
    assert cause in refusal(*words.split(), "--directed", status=2)


def test_other_misuse_is_refused(graph):
    assert "needs `--directed`" in refusal("count", graph, "--of", "triads", status=2)
    assert "DGCD-13" in refusal("compare", graph, graph, "--directed", "--measure", "gdda")
    assert "not estimated" in refusal("similar", graph, 0, "--directed", "--method", "sample")
