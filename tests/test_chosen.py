"""`count --nodes` and `count --pairs`."""

from math import comb

import networkx as nx
import numpy as np
import pytest
from support import cli, edge_text, grown_edges, numbers, refusal, rows, write

PEOPLE = "Ann Lee,Bob\nBob,Cy\nCy,Ann Lee\nCy,Di\n"


@pytest.mark.parametrize("flags", [[], ["--of", "orbits", "--order", 4, "--non-induced"]])
def test_nodes_get_their_rows_of_the_whole_table_in_their_order(graph, flags):
    header, *whole = rows(cli("count", graph, *flags).stdout)
    found = cli("count", graph, *flags, "--nodes", write("nodes.txt", "59\n0\n59\n")).stdout
    assert rows(found) == [header, whole[59], whole[0], whole[59]]


@pytest.mark.parametrize("order", [3, 4, 5])
def test_each_pair_is_judged_alone(graph, order):
    edges = grown_edges(60)
    pairs = [(58, 59), (1, 0), (59, 57), (58, 59)]
    assert (58, 59) not in edges and (0, 1) in edges
    file = write("pairs.txt", edge_text(pairs))
    header, *found = rows(cli("count", graph, "--order", order, "--pairs", file).stdout)
    for pair, row in zip(pairs, found, strict=True):
        joined = write("joined.txt", edge_text([pair, *edges]))
        whole = rows(cli("count", joined, "--order", order, "--of", "edge-orbits").stdout)
        assert [header, row] == whole[:2]


def test_a_pairs_row_gives_the_change_in_the_totals():
    """By the rule of docs/queries.md."""
    graphlet_of_orbit = [1, 2, 3, 3, 4, 5, 6, 6, 6, 7, 7, 8]
    left_without_the_edge = {1: 1, 5: 3, 7: 4, 8: 3, 9: 6, 10: 5, 11: 7}
    edge, *others = nx.gnp_random_graph(30, 0.5, seed=1).edges
    graph = write("graph.txt", edge_text(others))
    joined = write("joined.txt", edge_text([edge, *others]))
    pair = write("pair.txt", edge_text([edge]))

    def table(*words, keys):
        return numbers(cli("count", *words, "--order", 4).stdout, keys)[0]

    change = np.zeros(9)
    for orbit, count in enumerate(table(graph, "--pairs", pair, keys=2)):
        change[graphlet_of_orbit[orbit]] += count
        change[left_without_the_edge.get(orbit, 0)] -= count
    before, after = (table(file, "--of", "totals", keys=0) for file in (graph, joined))
    assert (change[1:] == after - before).all() and change[1:].all()


def test_a_count_past_64_bits_is_whole():
    star = write("star.txt", edge_text((0, leaf) for leaf in range(1, 200_001)))
    assert str(comb(200_000, 4)) in cli("count", star, "--nodes", write("hub.txt", "0\n")).stdout


@pytest.mark.parametrize(
    "text",
    [
        "Ann Lee\tDi\nDi\tBob\n",
        '\ufeff# candidates\r\n"Ann Lee" Di 1\r\n\r\nDi Bob 0',
        "source;target;score\nAnn Lee;Di;0,5\nDi;Bob;1,5\n;;\n",
        "score,target,source\n3,Di,Ann Lee\n4,Bob,Di\n",
        ",0,1\n0,Ann Lee,Di\n1,Di,Bob\n",
        '"","x","y"\n"1","Ann Lee","Di"\n"2","Di","Bob"\n',
    ],
)
def test_pairs_as_people_save_them(text):
    words = ["count", write("people.csv", PEOPLE), "--order", 3, "--pairs", write("pairs", text)]
    assert rows(cli(*words).stdout)[1:] == [["Ann Lee", "Di", "1", "1"], ["Di", "Bob", "1", "1"]]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Bob,Di\n\nCy,Cy\n", "pairs:3: node `Cy` is paired with itself"),
        ("Bob,Di\nBob,Eve\n", "pairs:2: the graph has no node `Eve`"),
        ("Bob,Di\nBob\n", "pairs:2: a pair needs two nodes"),
        ("Bob,Di\nBob,,Di\n", "pairs:2: a pair needs two nodes"),
        ("x,y\nBob,Di\n", "pairs:1: the graph has no node `x`; if this line is a header"),
        ("source target\n1 Bob Di\n", "pairs:2: the line has 3 fields, but the header has 2"),
        ('Bob,Di\n"Bob\tx",Di\n', "pairs:2: the graph has no node `Bob"),
        ('Bob,Di\n"Bob,Di\n', "pairs:2: a quote is not closed"),
    ],
)
def test_a_wrong_pair_names_its_line(text, cause):
    assert cause in refusal("count", write("people.csv", PEOPLE), "--pairs", write("pairs", text))


@pytest.mark.parametrize("flag", ["--nodes", "--pairs"])
def test_an_empty_list_gives_only_the_header(graph, flag):
    assert len(rows(cli("count", graph, flag, write("none.txt", "")).stdout)) == 1


@pytest.mark.parametrize(
    "flags", ["--nodes x --of totals", "--nodes x --pairs x", "--pairs x --of orbits"]
)
def test_rows_that_do_not_exist_are_bad_usage(graph, flags):
    assert "--" in refusal("count", graph, *flags.split(), status=2)
