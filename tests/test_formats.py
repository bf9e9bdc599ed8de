"""The formats that declare nodes, and compressed files: read rightly, or refused with the cause."""

import bz2
import gzip
import io
import json
import lzma
import resource
import tarfile
import zipfile

import igraph
import networkx as nx
import pytest
import scipy.io
import zstandard
from support import cli, edge_text, grown_edges, names, refusal, rows, write

# A triangle with a tail, and node 5 alone.
NUMBERED = {frozenset(edge) for edge in ["12", "23", "13", "34"]}
FILES = {
    "g.mtx": "%%MatrixMarket matrix coordinate pattern symmetric\n% c\n5 5 4\n2 1\n3 2\n3 1\n4 3\n",
    "g.graph": "% c\n5 4\n2 3\n1 3\n1 2 4\n3\n\n",
    "g.col": "c c\np edge 5 4\ne 1 2\ne 2 3\ne 3 1\ne 3 4\n",
    "g.gw": "LEDA.GRAPH\nvoid\nvoid\n-2\n# nodes\n5\n"
    + "|{}|\n" * 5
    + "4\n1 2 0 |{}|\n2 3 0 |{}|\n3 1 0 |{}|\n3 4 0 |{}|\n",
    "g.net": "*Vertices 5\n*Edges\n1 2\n2 3\n3 1\n3 4\n",
    "g.sif": "1 pp 2 3\n2 pp 3\n3 pd 4\n5\n",
    "g.konect": "% sym unweighted\n% 4 5 5\n1 2\n2 3\n3 1\n3 4\n",
    "g.gml": "graph [\n"
    + "".join(f"node [ id {node} ]\n" for node in range(1, 6))
    + "".join(f"edge [ source {a} target {b} ]\n" for a, b in ["12", "23", "31", "34"])
    + "]\n",
    "g.graphml": "<graphml>\n<graph>\n"
    + "".join(f'<node id="{node}"/>\n' for node in range(1, 6))
    + "".join(f'<edge source="{a}" target="{b}"/>\n' for a, b in ["12", "23", "31", "34"])
    + "</graph>\n</graphml>\n",
    "g.gexf": "<gexf>\n<graph>\n<nodes>\n"
    + "".join(f'<node id="{node}"/>\n' for node in range(1, 6))
    + "</nodes>\n<edges>\n"
    + "".join(f'<edge source="{a}" target="{b}"/>\n' for a, b in ["12", "23", "31", "34"])
    + "</edges>\n</graph>\n</gexf>\n",
    "g.dot": "// c\ngraph g {\n1 -- 2 -- 3\n3 -- { 1 4 }\n5\n}\n",
    "g.json": json.dumps(
        {
            "nodes": [{"id": node} for node in "12345"],
            "links": [{"source": a, "target": b} for a, b in ["12", "23", "31", "34"]],
        },
        indent=1,
    )
    + "\n",
    "g.lg": "t # 0\n"
    + "".join(f"v {node} 0\n" for node in range(1, 6))
    + "e 1 2 0\ne 2 3 0\ne 3 1 0\ne 3 4 0\nt # -1\n",
    "g.dynamic": "% sym dynamic\n% 6 5 5\n1 2 +1\n2 3 +1\n4 5 +1\n3 1 +1\n5 4 -1\n3 4 +1\n",
}
PACKERS = {"gz": gzip.compress, "bz2": bz2.compress, "xz": lzma.compress, "zst": zstandard.compress}


def read(path, *flags, **options):
    """The nodes, the edges and the summary."""
    edges = cli("count", path, "--of", "edge-orbits", "--order", 3, *flags, **options)
    nodes = cli("count", path, "--order", 3, *flags, **options)
    return names(nodes.stdout), {frozenset(row[:2]) for row in rows(edges.stdout)[1:]}, edges.stderr


def assert_is_the_graph(path, *flags, **options):
    assert read(path, *flags, **options)[:2] == (list("12345"), NUMBERED)


SAVED = {
    "clean": str.encode,
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "no last line end": lambda text: text[:-1].encode(),
    "blank lines around": lambda text: f"\n{text}\n\n".encode(),
    "trailing spaces": lambda text: text.replace("\n", " \t\n").encode(),
    "upper case": lambda text: text.upper().encode(),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
}


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", FILES)
def test_every_way_of_saving_gives_the_same_graph(name, saved):
    assert_is_the_graph(write(name.upper(), SAVED[saved](FILES[name])))


@pytest.mark.parametrize("name", ["g.mtx", "g.graph", "g.col", "g.gw", "g.net", "g.lg"])
def test_a_spreadsheets_title_and_semicolons(name):
    text = "My network;;\n" + FILES[name].replace(" ", ";").replace("\n", ";;\n")
    assert_is_the_graph(write(name, text))


@pytest.mark.parametrize("name", sorted(set(FILES) - {"g.graph", "g.sif"}))
def test_a_format_with_a_telling_start_needs_no_ending(name):
    assert_is_the_graph("-", input=FILES[name])


@pytest.mark.parametrize(("name", "format"), [("g.graph", "metis"), ("g.sif", "SIF")])
def test_the_flag_overrules_the_ending(name, format):
    assert_is_the_graph(write("g.gml", FILES[name]), "--format", format)


@pytest.mark.parametrize("ending", PACKERS)
def test_compressed_files_whole_joined_and_cut(ending):
    pack, text = PACKERS[ending], FILES["g.graph"].encode()
    assert_is_the_graph(write(f"g.graph.{ending}", pack(text)))
    assert_is_the_graph(write(f"g.graph.{ending}", pack(text[:9]) + pack(text[9:])))
    large = pack(edge_text(grown_edges(3000)).encode())
    assert "cut short" in refusal("info", write(f"g.txt.{ending}", large[:-20]))


@pytest.mark.parametrize("ending", PACKERS)
def test_a_file_that_expands_without_measure_is_refused(ending):
    bomb = write(f"g.txt.{ending}", PACKERS[ending](b"# " * 500_000 + b"\n") * 200)
    assert "expands past the limit" in refusal("info", bomb)


def test_an_archive_is_named_as_one(graph):
    with tarfile.open("g.tar.bz2", "w:bz2") as tar, zipfile.ZipFile("g.zip", "w") as archive:
        tar.add(graph)
        archive.write(graph)
    assert "tar archive" in refusal("info", "g.tar.bz2")
    assert "zip archive" in refusal("info", "g.zip")


def named_graph():
    graph = nx.relabel_nodes(nx.Graph(grown_edges(30)), {0: "Zoë & <co>", 1: "two words"})
    graph.add_node("alone")
    return nx.relabel_nodes(graph, str)


def by_igraph(writer, attribute):
    def save(graph, path):
        copy = igraph.Graph.from_networkx(graph, vertex_attr_hashable=attribute)
        getattr(copy, writer)(path)

    return save


WRITERS = {
    "networkx.gml": nx.write_gml,
    "networkx.graphml": nx.write_graphml,
    "networkx.xml": lambda graph, path: nx.write_graphml(graph.to_directed(), path),
    "networkx.net": nx.write_pajek,
    "igraph.gml": by_igraph("write_gml", "name"),
    "igraph.graphml": by_igraph("write_graphml", "name"),
    "igraph.net": by_igraph("write_pajek", "name"),
    "igraph.gw": lambda graph, path: igraph.Graph.from_networkx(graph, "name").write_leda(
        path, names="name", weights=None
    ),
}


@pytest.mark.parametrize("name", WRITERS)
def test_what_other_libraries_write_keeps_its_names_and_lone_nodes(name):
    graph = named_graph()
    WRITERS[name](graph, name)
    assert read(name)[:2] == (list(graph), set(map(frozenset, graph.edges)))


@pytest.mark.parametrize("symmetry", ["general", "symmetric"])
@pytest.mark.parametrize("matrix_of", [nx.to_scipy_sparse_array, nx.to_numpy_array])
def test_what_scipy_writes(matrix_of, symmetry):
    graph, text = nx.convert_node_labels_to_integers(named_graph(), 1), io.BytesIO()
    scipy.io.mmwrite(text, matrix_of(graph), symmetry=symmetry)
    nodes, edges, _ = read(write("g.mtx", text.getvalue()))
    assert (len(nodes), edges) == (31, {frozenset(map(str, edge)) for edge in graph.edges})


@pytest.mark.parametrize(
    ("name", "content", "note"),
    [
        (
            "g.mtx",
            "%MatrixMarket matrix coordinate real general x\n5 5 4 x\n2 1 1\n3 2 0\n3 1 1\n4 3 1\n",
            "1 entries of value 0",
        ),
        ("g.mtx", "5 5 4\n2 1 7\n3 2 7\n3 1 7\n4 3 7\n", "directions and weights dropped"),
        ("g.mtx", FILES["g.mtx"].replace("5 5 4", "% 5 5 4"), "Matrix Market"),
        (
            "g.gml",
            FILES["g.gml"].replace("id 1", "id 1 ID 2").replace("[ source", '[ Source "x" source'),
            "GML",
        ),
        ("g.net", "*Description x\n*Vertices 5\n*Links\n1: 1 2\n2: 2 3\n3 1\n3 4\n", "Pajek"),
        (
            "g.graph",
            "5 4 111 2\n1 1 1 2 9 3 9\n1 1 1 1 9 3 9\n% c\n1 1 1 1 9 2 9 4 9\n1 1 1 3 9\n1 1 1\n",
            "weights dropped",
        ),
        (
            "g.gr",
            "p sp 5 4\na 1 2 9\na 2 3 9\na 3 1 9\na 3 4 9\n",
            "directions and weights dropped",
        ),
        ("g.gr", "p tw 5 4\n1 2\n2 3\n3 1\n3 4\n", "DIMACS"),
        (
            "g.col",
            "p edge 5 2 0\ne 1 2\ne 2 3\ne 3 1\ne 3 4\n",
            "declares 2 edges, and 4 are listed",
        ),
        (
            "g.paj",
            "*Network a\n*Vertices 5\n*Arcslist\n3 1 -2 4\n*Edges :2\n1 2\n"
            "*Vector v\n*Vertices 5\n9\n",
            "directions dropped",
        ),
        (
            "g.net",
            '*Vertices 5\n1 "a"\n2 "a"\n*Edges\n1 2\n2 3\n3 1\n3 4\n',
            "labels such as `a` repeat",
        ),
        (
            "g.sif",
            "SOURCE\tINTERACTION_TYPE\tTARGET\n1\tpp\t2\t3\n2\tpp\t3\n3\tpp\t4\n5\n",
            "line 1 is a header",
        ),
        ("g.sif", "1;pp;2;3\n2;pp;3;\n3;pp;4;\n5;;;\n", "SIF"),
        (
            "g.xml",
            FILES["g.graphml"].replace(
                '<node id="4"/>\n<node id="5"/>',
                '<node id="4"><graph><node id="5"/></graph></node>',
            ),
            "nested graphs",
        ),
        ("g.konect", FILES["g.konect"].replace("sym", "asym"), "directions dropped"),
    ],
)
def test_dialects_and_what_the_summary_says_of_them(name, content, note):
    assert_is_the_graph(write(name, content))
    assert note in read(name)[2]


def test_a_dimacs_header_that_counts_each_edge_twice():
    assert "3 nodes, 2 edges" in read(write("g.col", "p edge 3 4\ne 2 1\ne 3 1\n"))[2]


def test_a_rare_repeated_label_gains_its_id():
    labels = "".join(f'{node} "p{min(node, 11)}"\n' for node in range(1, 13))
    assert read(write("g.net", f"*Vertices 12\n{labels}"))[0][-2:] == ["p11", "p11 (12)"]


def test_the_two_sides_of_a_bipartite_konect_file_stay_apart():
    nodes, edges, _ = read(write("out.g", "% bip unweighted\n% 2 1 3\n1 1\n1 2\n"))
    assert nodes == ["L1", "R1", "R2", "R3"]
    assert edges == {frozenset(["L1", "R1"]), frozenset(["L1", "R2"])}


def test_a_two_mode_pajek_matrix():
    edges = read(write("g.net", "*Vertices 5 2\n*Matrix\n1 0 0\n0 1 1\n"))[1]
    assert edges == set(map(frozenset, ["13", "24", "25"]))


def test_lines_of_any_length_where_the_format_makes_them():
    leaves = range(2, 400_000)
    star = f"{len(leaves) + 1} {len(leaves)}\n{' '.join(map(str, leaves))}\n" + "1\n" * len(leaves)
    edges = "".join(f'<edge source="1" target="{leaf}"/>' for leaf in leaves)
    for path in (
        write("g.graph", star),
        write("g.xml", f"<graphml><graph>{edges}</graph></graphml>"),
    ):
        assert json.loads(cli("info", path, "--json").stdout)["max_degree"] == len(leaves)


def changed(name, old, new):
    assert old in FILES[name]
    return name, FILES[name].replace(old, new)


@pytest.mark.parametrize(
    ("file", "line", "cause"),
    [
        (changed("g.mtx", "4 3\n", ""), 6, "cut short"),
        (changed("g.mtx", "5 5 4", "5 5 3"), 7, "more than the 3 entries"),
        (changed("g.mtx", "5 5 4", "5 6 4"), 3, "square"),
        (changed("g.mtx", "2 1", "2 0"), 4, "there is no node 0"),
        (changed("g.graph", "3\n\n", ""), 5, "cut short"),
        (changed("g.graph", "1 2 4", "1 2 5"), 5, "not the vertices that list it"),
        (changed("g.graph", "5 4", "5 3"), 2, "declares 3 edges"),
        (changed("g.graph", "\n1 3\n", "\n\n\n1 3\n"), 8, "more than the 5 vertex lines"),
        (changed("g.col", "e 3 4\n", ""), 5, "cut short"),
        (changed("g.col", "5 4", "5 3"), 2, "declares 3 edges"),
        (changed("g.col", "e 3 4", "e 3 x"), 6, "`x`, which is not a non-negative integer"),
        (changed("g.gw", "3 4 0 |{}|\n", ""), 15, "cut short"),
        (changed("g.gw", "\n5\n", "\n6\n"), 12, "should be node 6 of 6"),
        (changed("g.net", "3 4", "3 6"), 6, "there is no node 6"),
        (changed("g.net", "3 4\n", "3"), 6, "cut short"),
        (changed("g.net", "3 4\n", "*Vertices 2\n"), 6, "a second network"),
        (("g.net", "1 2\n2 3\n"), 1, "--format edges"),
        (changed("g.sif", "2 pp 3", "2 3"), 2, "two fields"),
        (("g.sif", "A pp B\nB pp C 900\n"), 2, "a weight"),
        (("g.sif", "A B 0.5\n"), 1, "a weight"),
        (("g.sif", "A interacts with B\n"), 1, "separated by tabs"),
        (("g.sif", "source\ttarget\tinteraction\nA\tB\tpp\n"), 1, "a table"),
        (("g.tgf", "1 a\n2 b\n#\n1 2\n"), 1, ".tgf files are not read"),
        (("g.sif", "a\tpp\tb\nb pp c\n"), 2, "one name or an edge"),
        (changed("g.konect", "3 4\n", ""), 2, "cut short"),
        (changed("g.konect", "3 4", "3 6"), 2, "outside"),
        (("g.txt", "# Nodes: 3 Edges: 3\n0 1\n1 2\n"), 1, "cut short"),
        (changed("g.gml", "4 ]\n]\n", "4 ]\n"), 11, "cut short"),
        (changed("g.gml", "id 2", "id 1"), 3, "declared twice"),
        (changed("g.gml", "target 4", "target 6"), 10, "`6` is not among the nodes"),
        (("g.gml", "graph [ " + "a [ " * 300), 1, "nest deeper"),
        (("g.gml", "graph [ ]\ngraph [ ]"), 2, "a second graph"),
        (changed("g.graphml", "</graph>\n</graphml>\n", ""), 12, "cut short"),
        (changed("g.graphml", "</graph>", "<hyperedge/></graph>"), 12, "hyperedge"),
        (changed("g.graphml", "</graph>", "</node>"), 12, "expected `</graph>`"),
        (("g.xml", "<graphml>" + "<a>" * 300), 1, "nest deeper"),
        (("g.xml", '<graphml a="' + "a" * (20 << 20)), 1, "longer than the limit"),
        (("g.xml", "<xgmml/>"), 1, "not GraphML"),
    ],
    ids=lambda value: value[0] if isinstance(value, tuple) else str(value),
)
def test_a_fault_is_named_with_its_line(file, line, cause):
    message = refusal("info", write(*file))
    assert f"{file[0]}:{line}: " in message and cause in message


def test_entities_are_neither_expanded_nor_fetched():
    secret = write("secret.txt", "hidden").resolve()
    for value in ['"hidden"', f'SYSTEM "file://{secret}"']:
        for node in ['<node id="&e;"/>', '<node id="1"><data key="name">&e;</data></node>']:
            text = f'<!DOCTYPE g [<!ENTITY e {value}>]><graphml><key id="name"/><graph>{node}'
            message = refusal("count", write("g.xml", text + "</graph></graphml>"))
            assert "not expanded" in message and "hidden" not in message


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("g.mtx", "%%MatrixMarket matrix coordinate pattern general\nN N 1\n1 N\n"),
        ("g.graph", "N 1\n2\n1\n"),
        ("g.col", "p edge N 2\ne 1 2\ne 2 N\n"),
        ("g.net", "*Vertices N\n*Edges\n1 N\n"),
        ("g.konect", "% sym\n% 1 N N\n1 2\n"),
        ("g.dynamic", "% sym dynamic\n% 1 N N\n1 2 +1\n"),
        ("g.txt", "N 2\n0 1\n1 2\n"),
    ],
)
def test_four_billion_declared_nodes_are_refused_under_a_small_cap(name, content):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))

    path = write(name, content.replace("N", "4000000000"))
    assert "declares 4000000000 nodes" in refusal("info", path, preexec_fn=cap)


def test_convert_reads_them_too():
    cli("convert", write("g.gml", FILES["g.gml"]), "g.dgg")
    assert_is_the_graph("g.dgg")
