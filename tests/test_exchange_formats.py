"""GEXF, DOT, JSON, gSpan, dynamic KONECT, OGB, and what editors add to the older formats."""

import gzip
import io
import json
import os
import re
import resource

import igraph
import networkx as nx
import numpy as np
import pytest
import scipy.io
import scipy.sparse
from support import cli, refusal, write
from test_formats import FILES, named_graph, read


def edges(text):
    """`ab bc` is the edges a-b and b-c."""
    return set(map(frozenset, text.split()))


def warnings(path, *flags):
    return cli("info", path, "--quiet", *flags).stderr


def offer(message):
    """The last options for reading that a message gives in backticks."""
    return re.findall(r"`(--(?!directed)[^`]+)`", message)[-1].split()


def as_json(convert, **options):
    return lambda graph, path: write(path, json.dumps(convert(graph), **options))


WRITERS = {
    "1.1.gexf": lambda graph, path: nx.write_gexf(graph, path, version="1.1draft"),
    "1.2.gexf": nx.write_gexf,
    "1.3.gexf": lambda graph, path: nx.write_gexf(graph, path, version="1.3"),
    "latin.gexf": lambda graph, path: nx.write_gexf(graph, path, encoding="iso-8859-1"),
    "latin.graphml": lambda graph, path: nx.write_graphml(graph, path, encoding="iso-8859-1"),
    "igraph.dot": lambda graph, path: igraph.Graph.from_networkx(graph, "name").write_dot(path),
    "edges.json": as_json(nx.node_link_data),
    "links-first.json": as_json(lambda g: nx.node_link_data(g, edges="links"), sort_keys=True),
    "by-name.json": as_json(
        lambda g: nx.node_link_data(g, name="name", source="from", target="to")
    ),
    "adjacency.json": as_json(nx.adjacency_data, ensure_ascii=False),
    "adjacency-first.json": as_json(nx.adjacency_data, sort_keys=True),
    "g.cyjs": as_json(nx.cytoscape_data, indent=2),
}


@pytest.mark.parametrize("name", WRITERS)
@pytest.mark.parametrize("is_directed", [False, True])
def test_what_networkx_and_igraph_write(name, is_directed):
    graph = named_graph().to_directed() if is_directed else named_graph()
    nx.set_edge_attributes(graph, float("nan"), "weight")
    WRITERS[name](graph, name)
    nodes, found, summary = read(name)
    assert (nodes, found) == (list(graph), set(map(frozenset, graph.edges)))
    assert ("directions and weights dropped" if is_directed else ", weights dropped") in summary
    os.rename(name, "no-extension")
    assert read("no-extension")[:2] == (nodes, found)
    assert warnings("no-extension") == ""


@pytest.mark.parametrize("convert", [nx.node_link_data, nx.adjacency_data, nx.cytoscape_data])
def test_json_ids_that_are_tuples(convert):
    graph = nx.relabel_nodes(nx.grid_2d_graph(2, 3), {(0, 0): ("a", (1.5, None))})
    expected = {frozenset(map(str, edge)) for edge in graph.edges}
    assert read(write("g.json", json.dumps(convert(graph))))[1] == expected


def node_link(ids, pairs, **more):
    nodes = [{"id": id} for id in ids]
    return {"nodes": nodes, "links": [{"source": a, "target": b} for a, b in pairs], **more}


NAMED = [{"name": name} for name in "abcd"]
BY_POSITION = [{"source": 0, "target": 1}, {"source": 1, "target": 2}]
BY_ID = [{"source": "a", "target": "b"}, {"source": "b", "target": "c"}]
ELEMENTS = [{"data": {"ID": 0, "id": id, "source": "HGNC"}} for id in "abcd"]
# Each is the path a-b-c, and d alone.
JSON_KINDS = {
    "D3 by position": {"nodes": NAMED, "links": BY_POSITION},
    "D3 by name": {"links": BY_ID, "nodes": NAMED},
    "D3 after a simulation": node_link("abcd", [({"id": "a"}, {"x": 1, "id": "b"}), "bc"]),
    "NetworkX 1": node_link("abcd", [(0, 1), (1, 2)], multigraph=False),
    "bare ids and pairs": {"nodes": list("abcd"), "edges": [["a", "b"], ["b", "c", {"id": 1}]]},
    "vis.js": {
        "nodes": [{"id": 1 + place, "label": name} for place, name in enumerate("abcd")],
        "edges": [{"from": 1, "to": 2, "source": "x"}, {"from": 2, "to": 3.0}],
    },
    "a user's own ids": {
        "graph": {"nodes": 4, "edges": 2},
        "nodes": [{"ID": 1, "data": {"id": 2}, "id": id} for id in "abcd"],
        "edges": BY_ID,
    },
    "JGF": {"graphs": [{"nodes": {id: {} for id in "abcd"}, "edges": BY_ID, "hyperedges": []}]},
    "graphology": {"nodes": [{"key": id, "attributes": {}} for id in "abcd"], "edges": BY_ID},
    "Cytoscape.js": {"elements": [*({"data": edge} for edge in BY_ID), *ELEMENTS]},
    "bare elements": [*ELEMENTS, *({"data": {"id": "e", **edge}} for edge in BY_ID)],
    "CX in fragments": [
        {"numberVerification": [{"longNumber": 281474976710655}]},
        {"nodes": [{"@id": 0, "n": "a"}, {"@id": 1, "n": "b"}]},
        {"edges": [{"@id": 0, "s": 0, "t": 1}]},
        {"nodes": [{"@id": 2, "n": "c"}, {"@id": 3, "n": "d"}]},
        {"edges": [{"@id": 1, "s": 1, "t": 2}]},
        {"cySubNetworks": [{"@id": 9, "nodes": "all", "edges": [0, 1]}]},
    ],
    "CX2": [
        {"CXVersion": "2.0"},
        {"attributeDeclarations": [{"nodes": {"name": {"a": "n"}}}]},
        {"nodes": [{"id": 5 + place, "v": {"n": name}} for place, name in enumerate("abcd")]},
        {"edges": [{"id": 0, "s": 5, "t": 6}, {"id": 1, "s": 6, "t": 7}]},
        {"status": [{"error": "", "success": True}]},
    ],
}


@pytest.mark.parametrize("kind", JSON_KINDS)
def test_each_kind_of_json(kind):
    path = write("g.txt", json.dumps(JSON_KINDS[kind]))
    assert read(path)[:2] == (list("abcd"), edges("ab bc"))
    assert warnings(path) == ""


@pytest.mark.parametrize(
    ("content", "expected", "warning"),
    [
        (BY_ID, "ab bc", ""),
        ([[5, 6], [6, 7]], "56 67", ""),
        # NetworkX lists the edges in the order of their sources.
        (node_link([2, 0, 1], [(2, 0), (0, 1)], multigraph=False), "20 01", ""),
        (node_link([2, 0, 1], [(1, 2), (0, 1)], multigraph=False), "12 01", ""),
        (node_link([2, 1, 0], [(0, 1), (1, 2)], multigraph=False), "21 10", "NetworkX 1"),
        (node_link([1, 2, 3], [(1, 2)]), "12", "may be positions"),
        (node_link([1, 2, 3], [(0, 1), (1, 2)]), "12 23", "only some of them are ids"),
        ([[0, 1, 1], [1, 0, 0], [1, 0, 0]], "01", "may be a matrix"),
        ([*JSON_KINDS["CX in fragments"], {"cySubNetworks": [{"@id": 8}]}], "ab bc", "2 networks"),
    ],
)
def test_json_that_has_two_readings_is_decided_or_warned_of(content, expected, warning):
    path = write("g.json", json.dumps(content))
    assert read(path)[1] == edges(expected)
    assert warning in warnings(path) if warning else warnings(path) == ""


@pytest.mark.parametrize(
    ("body", "nodes", "expected"),
    [
        ("a--b--c[weight=1][x=y;z]d", "abcd", "ab bc"),
        ("a:p:n -- b:sw; c:<p> -- a", "abc", "ab ac"),
        ("{a b} -- subgraph s {c -- d; {e}} -- f", "abcdef", "ac ad ae bc bd be cd cf df ef"),
        ("a, b -- c, d", "abcd", "ac ad bc bd"),
        ("subgraph s {a} subgraph s {b -- {c d}} {} -- a", "abcd", "bc bd"),
        ('Node [label="x -- y"]; size="1,1"; a // -- x\n/* y **/ -- b\n# z\n', "ab", "ab"),
        ('"" + "a" -- <b> [label=<<i>]"</i>>, width=1e-05]; "a\\\n" -- c', "abc", "ab ac"),
        ('"node" "q\\"" "r\\\\" -1.5 ""', ["node", '"q"""', "r\\\\", "-1.5", '""""""'], ""),
        ('1 [label="a"]; 2 [label=b]; 3 [label="\\N"]; 1 -- 2 [label=c]', "ab3", "ab"),
    ],
)
def test_the_grammar_of_dot(body, nodes, expected):
    path = write("g.txt", f'/* c */ STRICT graph "a b"\n{{{body}}}')
    assert read(path)[:2] == (list(nodes), edges(expected))
    assert warnings(path) == ""


def test_a_dot_name_that_graphviz_would_split_is_warned_of():
    assert "`2b` is read as one name" in warnings(write("g.dot", "graph { a -- 2b }"))


def test_gexf_with_nodes_and_edges_within_a_node():
    text = """<gexf><graph mode="dynamic"><nodes><node id="1" label="a"><attvalues/>
        <nodes><node id="2" label="b"/><node id="3" label="c"/></nodes>
        <edges><edge source="2" target="3" type="directed"/></edges></node></nodes>
        <edges><edge source="1" target="2"/></edges></graph></gexf>"""
    nodes, found, summary = read(write("g.xml", text))
    assert (nodes, found) == (list("abc"), edges("ab bc"))
    assert "times dropped" in summary and "directions dropped" in summary


@pytest.mark.parametrize(
    ("declared", "saved", "name"),
    [
        ("ISO-8859-1", "latin-1", "é"),
        ("Shift_JIS", "shift_jis", "東京"),
        ("UTF-16", "utf-16", "é"),
        ("ISO-8859-1", "utf-8", "é"),
    ],
)
def test_the_declared_encoding_of_xml(declared, saved, name):
    # Longer than a block, so that some character may lie in two.
    body = f'<node id="{name}"/><!-- {name * 1_200_000} --><node id="{name}2"/>'
    text = f'<?xml version="1.0" encoding="{declared}"?><graphml><graph>{body}</graph></graphml>'
    assert read(write("g.xml", text.encode(saved)))[0] == [name, f"{name}2"]


def test_yeds_groups_are_nodes_only_with_an_edge_and_an_edge_may_hold_a_graph():
    def node(id, label, kind="", inner=""):
        data = f"<data><y:NodeLabel>{label}</y:NodeLabel></data>"
        return f'<node id="{id}" yfiles.foldertype="{kind}">{data}{inner}</node>'

    box = node("n0", "box", "group", f"<graph>{node('n0::n0', 'a')}</graph>")
    inner = f'<graph>{node("n2", "c")}<edge source="n2" target="n0::n0"/></graph>'
    body = f'{box}{node("n1", "b", "folder")}<edge source="n0::n0" target="n1">{inner}</edge>'
    nodes, found, summary = read(write("g.xml", f"<graphml><graph>{body}</graph></graphml>"))
    assert (nodes, found) == (list("abc"), edges("ab ac"))
    assert "groups without edges (1)" in summary


def test_graphwins_drawing_is_passed_over():
    text = FILES["g.gw"] + "# version string\nGraphWin 1.4\n1 -10 -10 500 500\n%d\n1 5 0\n"
    assert read(write("g.gw", text))[1] == edges("12 23 31 34")


def test_sif_targets_that_are_numbers():
    assert read(write("g.sif", "a pp b 7\n7 pp 8\n"))[1] == edges("ab a7 78")
    table = write("g.sif", "a pp b 7\nb pp 8 9\n")
    flags = offer(refusal("info", table))
    assert read(table, *flags)[1] == edges("ab a7 b8 b9")
    assert "may be weights" in warnings(table, *flags)


@pytest.mark.parametrize("layout", [np.array, scipy.sparse.coo_array])
@pytest.mark.parametrize("matrix", [[[1, 0, 2], [0, 3, 0]], [[1, 2], [2, 0]], [[0, 1], [0, 0]]])
def test_a_two_mode_matrix(layout, matrix):
    text = io.BytesIO()
    scipy.io.mmwrite(text, layout(np.array(matrix)), symmetry=None)
    path = write("g.mtx", text.getvalue())
    rows, columns = np.shape(matrix)
    flags = ["--two-mode"] if rows == columns else offer(refusal("info", path))
    nodes, found, _ = read(path, *flags)
    assert len(nodes) == rows + columns
    assert found == {frozenset([f"L{a + 1}", f"R{b + 1}"]) for a, b in np.argwhere(matrix)}


def test_two_mode_is_noted_where_it_means_nothing():
    assert "`--two-mode` ignored" in read(write("g.gml", FILES["g.gml"]), "--two-mode")[2]


@pytest.mark.parametrize("first", ["t # 0\n", "t 3 2\n", "t 3 2 1\n", "t 1 3\n", "# t 1\n", ""])
def test_each_first_line_of_t_v_e(first):
    path = write("g.graph", first + "v 0 5\nv 1 5\nv 2 5\ne 0 1 9\ne 1 2 9\n")
    assert read(path)[:2] == (list("012"), edges("01 12"))
    assert warnings(path) == ""


@pytest.mark.parametrize(
    "text",
    ["t v\nv e\n", "v 1\nv 2\ne 1\n", "graph a\na b\n", "[[a]] [[b]]\n[[b]] c\n", "{a} b\nb c\n"],
)
def test_an_edge_list_is_not_taken_for_one_of_these(text):
    expected = {frozenset(line.split()) for line in text.splitlines()}
    assert read(write("g.txt", text))[1] == expected


@pytest.mark.parametrize(
    ("kind", "expected"),
    [("sym", edges("13")), ("asym", edges("12 13")), ("bip", {("L1", "R2"), ("L1", "R3")})],
)
@pytest.mark.parametrize("sizes", ["% 7 3 3\n", ""])
def test_a_dynamic_konect_file_gives_its_final_state(kind, expected, sizes):
    # The removal of 2-3 is listed first, but happened later.
    changes = "1 2 +1 1\n2 1 -1 2\n2 3 -1 9\n2 3 +1 3\n1 3 +1 4\n1 3 -1 5\n1 3 +1 5\n"
    path = write("out.g", f"% {kind} dynamic\n{sizes}{changes}")
    _, found, summary = read(path)
    assert found == set(map(frozenset, expected)) == read(path, "--format", "konect")[1]
    assert len(read(path, *offer(summary))[1]) == (4 if kind == "bip" else 3)


def write_ogb(nodes, edges):
    write("num-node-list.csv.gz", gzip.compress(nodes.encode()))
    write("num-edge-list.csv", edges)
    return write("edge.csv.gz", gzip.compress(b"0,1\n1,2\n0,1\n"))


def test_ogbs_graphs_are_kept_apart():
    nodes, found, summary = read(write_ogb("3\n1\n3\n", "2\n0\n1\n"))
    assert (nodes, found) == (list("0123456"), edges("01 12 45"))
    assert "3 graphs" in summary
    assert read(write_ogb("9\n", "3\n"))[:2] == (list("012"), edges("01 12"))


@pytest.mark.parametrize(
    ("nodes", "edge_counts", "cause"),
    [
        ("2\n2\n", "2\n1\n", "there is no node 2"),
        ("3\n3\n", "1\n1\n", "more than the 2 edges"),
        ("3\n3\n", "3\n", "differ"),
    ],
)
def test_ogb_files_that_contradict_each_other(nodes, edge_counts, cause):
    path = write_ogb(nodes, edge_counts)
    message = refusal("info", path)
    assert cause in message
    assert read(path, *offer(message))[1] == edges("01 12")


@pytest.mark.parametrize("name", ["g.dot", "g.lg"])
def test_an_edge_list_under_one_of_these_extensions_is_offered_its_format(name):
    path = write(name, "1 2\n2 3\n")
    assert read(path, *offer(refusal("info", path)))[1] == edges("12 23")


@pytest.mark.parametrize(
    ("name", "content", "line", "cause"),
    [
        ("g.json", '{"name": "x", "version": [1]}', 1, "no graph"),
        ("g.json", '{"nodes": [{"id": 1}], "arcs": [[1, 1]]}', 1, "no graph"),
        ("g.json", '[{"id": 1, "source": "web"}]', 1, "no graph"),
        ("g.json", '[{"id": 1}, {"id": 1}]', 1, "no graph"),
        ("g.json", '{"edges": [[1, 2]],\n"nodes": [1 2]}', 2, "not valid JSON"),
        ("g.json", '{"edges": [[1, 2]]}\n{"edges": []}', 2, "more follows"),
        ("g.json", '{"edges": [\n["a", "b"]\n], "nodes": ["a"]}', 2, "`b` is not among the nodes"),
        ("g.json", '{"nodes": [{}, {}], "links": [[1, 2]]}', 1, "`2` is not among the nodes"),
        ("g.json", '{"nodes": [1, 2, 3], "edges": [[0, 1]]}', 1, "`0` is not among the nodes"),
        ("g.json", '{"nodes": [{"id": 1},\n{}]}', 2, "some have none"),
        ("g.json", '{"edges": [{"source": 1, "target": NaN}]}', 1, "needs a `source` and"),
        ("g.json", '{"edges": [[1, 18446744073709551617]]}', 1, "up to 64 bits"),
        ("g.json", '{"edges": [[0, 1, 2, 3], [1, 2, 3, 0]]}', 1, "two ends"),
        ("g.json", '{"edges": [["a", "knows", "b"]]}', 1, "two ends"),
        ("g.json", '{"edges": {"a": ["b", "c"]}}', 1, "an object of objects"),
        ("g.json", '{"nodes": [0, 1], "adjacency": [[0, 1], [1, 0]]}', 1, "has no `id`"),
        ("g.json", '[{"from": 1, "to": 2},\n{"from": 2}]', 2, "neither a node's"),
        ("g.json", '[{"nodes": [1], "links": []},\n{"nodes": [2]}]', 2, "a second graph"),
        ("g.json", '[{"nodes": [1, 2], "links": [], "s": 1, "t": 2}]', 1, "outside the list"),
        ("g.json", '{"graph": {"edges": [[1, 2]], "hyperedges": [{}]}}', 1, "hyperedge"),
        ("g.cx", '[{"CXVersion": "2"}, {"status": [{"success": false}]}]', 1, "failed"),
        ("g.dot", "graph {a}\ngraph {b}", 2, "a second graph"),
        ("g.dot", "graph {\na -- ;}", 2, "`;` stands where the edge's second end should"),
        ("g.dot", "graph {subgraph s {a}\nb -- subgraph s {}}", 2, "opened before"),
        ("g.gexf", "<gexf><graph/>\n<graph/></gexf>", 2, "a second graph"),
        ("g.gexf", b'<?xml version="1.0" encoding="EUC-JP"?><gexf>\xff ', 1, "is not in it"),
        ("g.txt", "t # 0\nv 0 1\nt # 1\nv 1 1\n", 3, "a second graph"),
        ("g.lg", "# t 1\nv 0 1\n# t 2\nv 1 1\n", 3, "a second graph"),
        ("g.lg", "v 0 1\nv 1 1\ne 0 2\n", 3, "`2` is not among the nodes"),
        ("g.sif", "a\xa0pp\xa0b\xa0c\nb pp c\n", 1, "one name or an edge"),
        ("out.g", "% sym dynamic\n% 2 2 2\n1 2 +1\n", 3, "cut short"),
    ],
)
def test_a_fault_is_named_with_its_line(name, content, line, cause):
    message = refusal("info", write(name, content))
    assert f"{name}:{line}: " in message and cause in message


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))


def two_sets(size):
    nodes = " ".join(map(str, range(size)))
    return f"{{{nodes}}} -- {{{nodes}}}\n"


LONG = 20 << 20
# Each is a file's start, a text that follows so many times, and the limit that it passes.
TOO_MUCH = {
    "deep.gexf": ("<gexf><graph>", "<nodes>", 300, "nest deeper"),
    "deep.dot": ("graph ", "{", 300, "nest deeper"),
    "deep.json": ('{"x": ', "[", 300, "nest deeper"),
    "deep-id.json": ('{"nodes": ', "[", 20, "nest deeper"),
    "deep-graph.json": ("", '{"graph": ', 20, "nest deeper"),
    "long.gexf": ('<gexf a="', "a", LONG, "longer than the limit"),
    "long.dot": ('graph { "', "a", LONG, "longer than the limit"),
    "joined.dot": ("graph { ", f'"{"a" * 1022}"+', LONG >> 10, "longer than the limit"),
    "long.json": ('{"x": "', "a", LONG, "longer than the limit"),
    "long-id.json": ('{"nodes": [[', f'"{"a" * 1022}",', LONG >> 10, "longer than the limit"),
    "product.dot": ("graph {", two_sets(60_000), 1, "expand past the limit"),
    "products.dot": ("graph {", two_sets(2300), 2, "expand past the limit"),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_the_limits_hold_under_a_cap_on_memory(name):
    start, repeated, times, cause = TOO_MUCH[name]
    path = write(name, start + repeated * times + "}" * name.startswith("product"))
    assert cause in refusal("info", path, preexec_fn=cap)


def test_ogb_cannot_declare_billions_of_nodes():
    path = write_ogb("4000000000\n2\n", "2\n1\n")
    assert "declares 4000000002 nodes" in refusal("info", path, preexec_fn=cap)


def test_the_edges_between_two_sets_count_against_the_budget():
    path = write("g.dot", f"graph {{{two_sets(3000)}}}")
    assert "reading the graph needs" in refusal("info", path, "--memory", "28M")
