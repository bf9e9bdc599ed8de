"""Any name stays one node of its own, and reads back from our tables as it was."""

import csv
from pathlib import Path
from xml.sax.saxutils import quoteattr

import pytest
from support import cli, numbers, refusal, write

COMMENTS = ["#x", "# x", "#", "%x", "% x", "//x", "#N/A"]
SPACES = ["lead", " lead", "lead ", " ", "\u00a0lead", "a b", "a\tb", "\tx", " 7", "7"]
FORMULAS = ["=x", "'=x", "''=x", "@x", "-x", "+1", "-5", "'-5", "'"]
PUNCTUATION = ['"', '"a"', "a", 'a"b', "a,b", "a;b", ",", 'a, "b', "a {b}", "\ufffd", "é"]
TITLES = ["source", "target", "node", "match"]
LINE_ENDS = ["a\nb", "a\rb", "a\r\nb", "a\n\n#b\n1\t2\t3\t4\n"]

NAMES = {
    "all kinds": COMMENTS + SPACES + FORMULAS + PUNCTUATION + TITLES + LINE_ENDS,
    "only comments": ["# a", "# b", "# c", "# d"],
    "pairs of integers": ["1 2", "3 4", "5 6", "7 8"],
    "triples of integers": ["1,2,3", "4,5,6", "7,8,9", "1,1,1"],
    "floats": ["1.0", "2.0", "1", "2"],
}
TABLES_OF_EDGES = [
    ["count", "--of", "edge-orbits", "--order", 3],
    ["substructures", "--patterns", "cycles:4", "--of", "edges"],
]


def ring(names):
    return [*zip(names, names[1:] + names[:1], strict=True), (names[0], names[2])]


def graph_of(names):
    nodes = "".join(f"<node id={quoteattr(name)}/>" for name in names)
    edges = "".join(f"<edge source={quoteattr(a)} target={quoteattr(b)}/>" for a, b in ring(names))
    return write("given.graphml", f"<graphml><graph>{nodes}{edges}</graph></graphml>")


def keys_of(count, *words):
    """The first columns of a command's table, as another CSV reader sees them."""
    cli(*words, "-o", "seen.tsv")
    with Path("seen.tsv").open(newline="", encoding="utf-8") as file:
        return [tuple(row[:count]) for row in csv.reader(file, delimiter="\t")][1:]


def edges_of(path):
    return keys_of(2, "count", path, "--of", "edge-orbits", "--order", 3)


@pytest.mark.parametrize("table", ["table.tsv", "table.csv"])
@pytest.mark.parametrize("names", NAMES.values(), ids=NAMES)
class TestOurTablesReadBack:
    def test_as_a_graph(self, names, table):
        for words in TABLES_OF_EDGES:
            cli(*words, graph_of(names), "-o", table)
            assert edges_of(table) == ring(names)

    def test_as_a_graph_of_similar_nodes(self, names, table):
        cli("similar", graph_of(names), names[0], "--top", len(names) - 1, "-o", table)
        assert sorted(edges_of(table)) == sorted((names[0], name) for name in names[1:])

    def test_as_a_list_of_nodes(self, names, table):
        cli("count", graph_of(names), "--order", 3, "-o", table)
        found = keys_of(1, "estimate", "given.graphml", "--nodes", table)
        assert found == [(name,) for name in names]

    def test_as_a_list_of_pairs(self, names, table):
        cli("count", graph_of(names), "--of", "edge-orbits", "--order", 3, "-o", table)
        assert keys_of(2, "count", "given.graphml", "--pairs", table) == ring(names)

    def test_as_a_table_to_score(self, names, table):
        cli("count", graph_of(names), "-o", "truth.tsv")
        cli("estimate", "given.graphml", "-o", table)
        assert numbers(cli("score", table, "truth.tsv").stdout).max() < 1e-6


@pytest.mark.parametrize("separator", [" ", "\t", ",", ";", ", "])
def test_quotes_keep_spaces(separator):
    edges = [(" lead", "lead"), ("lead", "lead "), ("a\tb", "a b"), ("a b", " lead")]
    text = "".join(f'"{source}"{separator}"{target}"\n' for source, target in edges)
    assert edges_of(write("edges.txt", text)) == edges
    assert "` lead` and `lead` are two nodes" in cli("info", "edges.txt").stderr


def test_quotes_keep_spaces_in_sif():
    assert edges_of(write("edges.sif", '" lead"\tpp\t"lead"\n')) == [(" lead", "lead")]


def test_spaces_outside_quotes_and_before_a_number_are_dropped():
    assert edges_of(write("edges.csv", '  "a" ,  "b"\nb , c\n')) == [("a", "b"), ("b", "c")]
    padded = write("edges.csv", '"from","to"\n" 1","2"\n" 2","3"\n"10","1"\n')
    assert edges_of(padded) == [("1", "2"), ("2", "3"), ("10", "1")]


def test_our_tables_may_still_be_joined_and_commented():
    table = "source,target,O0,O1\n#a,b,1,0\n"
    assert edges_of(write("edges.csv", f"{table}# More, from May\n\n{table}b,c,1,0\n")) == [
        ("#a", "b"),
        ("b", "c"),
    ]


@pytest.mark.parametrize(
    "table",
    [
        "source;target;O0\r\n#a;'@b;1\r\n",
        "Source,Target,O0,note\n#a,'@b,1,seen\n",
        '"source","target","O0",\n"#a","\'@b","1",\n',
    ],
)
def test_our_tables_as_a_spreadsheet_saves_them(table):
    assert edges_of(write("edges.csv", table)) == [("#a", "@b")]


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_table_to_score_may_have_spaces_around_its_names(line_end):
    cli("count", graph_of(["a", "b", "c", "d"]), "-o", "truth.csv")
    padded = Path("truth.csv").read_text().replace("b,", " b ,").replace("\n", line_end)
    assert numbers(cli("score", write("padded.csv", padded), "truth.csv").stdout).max() < 1e-6


def test_a_quote_that_is_never_closed_is_refused(graph):
    table = write("cut.csv", 'source,target,O0\na,b,1\n"b,c,1\nc,d,1\n')
    assert "cut.csv:3: a quote is not closed" in refusal("info", table)
    nodes = write("cut.txt", '1\n"2\n3\n')
    assert "cut.txt:2: a quote is not closed" in refusal("estimate", graph, "--nodes", nodes)


def test_other_edge_lists_keep_their_comments_and_apostrophes():
    text = "source,target,weight\n'-,-,1\n#a,b,1\n"
    assert edges_of(write("edges.csv", text)) == [("'-", "-")]
