"""Edge lists as people and programs write them: read rightly, or refused with the cause."""

import gzip
import json

import pytest
from support import cli, edge_text, grown_edges, names, refusal, rows, write

# A triangle with a tail.
EDGES = [(10, 20), (20, 30), (30, 10), (30, 4)]
NAMED = [("Zoë", "Ann"), ("Ann", "Bob"), ("Bob", "Zoë"), ("Bob", "Cy")]
PATH = edge_text((node, node + 1) for node in range(12))


def lines(pattern, edges=EDGES):
    return "".join(pattern.format(*edge, row=row) + "\n" for row, edge in enumerate(edges, 1))


def edges_read(content, *flags):
    done = cli("count", write("edges.txt", content), "--of", "edge-orbits", "--order", 3, *flags)
    return [tuple(row[:2]) for row in rows(done.stdout)[1:]]


def size_read(content, *flags):
    done = cli("info", write("edges.txt", content), "--json", *flags)
    figures = json.loads(done.stdout)
    return figures["nodes"], figures["edges"], done.stderr


FORMS = {
    "spaces": lambda edges: lines("{} {}", edges),
    "tabs": lambda edges: lines("{}\t{}", edges),
    "commas": lambda edges: lines("{},{}", edges),
    "semicolons": lambda edges: lines("{};{};0,5", edges),
    "padded": lambda edges: lines("  {:>5}   {:>5} ", edges),
    "comma and space": lambda edges: lines("{}, {}", edges),
    "quoted": lambda edges: lines('"{}","{}"', edges),
    "crlf": lambda edges: lines("{} {}\r", edges),
    "cr": lambda edges: edge_text(edges).replace("\n", "\r"),
    "no last line end": lambda edges: edge_text(edges).rstrip(),
    "byte order mark": lambda edges: edge_text(edges).encode("utf-8-sig"),
    "utf-16": lambda edges: edge_text(edges).encode("utf-16"),
    "gzip": lambda edges: gzip.compress(edge_text(edges).encode()),
    "joined gzip": lambda edges: b"".join(gzip.compress(edge_text([e]).encode()) for e in edges),
    "comments": lambda edges: "# one\n% two\n\n" + lines("{} {} # three\n", edges),
    "weights": lambda edges: lines("{} {} 0.5", edges),
    "kinds": lambda edges: lines("{}\t{}\tfriend", edges),
    "networkx": lambda edges: lines("{} {} {{'weight': 2}}", edges),
    "header": lambda edges: "Source,Target\n" + lines("{},{}", edges),
    "title": lambda edges: "Friends\n\nfrom,to\n" + lines("{},{}", edges),
    "other columns": lambda edges: "kind,target,source\n" + lines("x,{1},{0}", edges),
    "cells of many lines": lambda edges: "from,to,note\n" + lines('{},{},"a\n1,2,3\n""b"""', edges),
    "titles in a comment": lambda edges: (
        "#Id\tSymbol A\tSymbol B\n" + lines("{row}\t{}\t{}", edges)
    ),
    "pandas with tabs": lambda edges: "\tsource\ttarget\n" + lines("{row}\t{}\t{}", edges),
    "lined up by tabs": lambda edges: lines("\t{}\t\t{}", edges),
    "r, some rows": lambda edges: '"from"\t"to"\n' + lines('"{row}0"\t{}\t{}', edges),
    "joined tables": lambda edges: lines("Source,Target\n{},{}", edges),
    "titles above scores": lambda edges: "Hunter,Food,Score\n" + lines("{},{},0.5", edges),
    "roles": lambda edges: "Sender,Receiver\n" + lines("{},{}", edges),
    "numbered titles": lambda edges: "Hero 1,Hero 2\n" + lines("{},{}", edges),
    "pandas, saved twice": lambda edges: ",Unnamed: 0,p,q\n" + lines("{row},{row},{},{}", edges),
    "cytoscape": lambda edges: "SUID,interaction,name\n" + lines("{row},pp,{} (pp) {}", edges),
    "neo4j": lambda edges: ":TYPE,:START_ID,:END_ID\n" + lines("x,{},{}", edges),
    "reactome": lambda edges: (
        "# Interactor 1 uniprot id\tInteractor 1 Ensembl gene id\t"
        "Interactor 2 uniprot id\n" + lines("{}\tE{row}\t{}", edges)
    ),
    "latin-1 beside the names": lambda edges: (
        lines("{},{},@", edges).encode().replace(b"@", b"\xb5")
    ),
    "pandas": lambda edges: ",source,target\n" + lines("{row},{},{}", edges),
    "pandas, own titles": lambda edges: ",u,v\n" + lines("{row},{},{}", edges),
    "pandas, no titles": lambda edges: ",0,1\n" + lines("{row},{},{}", edges),
    "r write.csv": lambda edges: '"","V1","V2"\n' + lines('"{row}",{},{}', edges),
    "r write.table": lambda edges: '"V1" "V2"\n' + lines('"{row}" {} {}', edges),
    "r write.table, known titles": lambda edges: '"from" "to"\n' + lines('"{row}" {} {}', edges),
}


@pytest.mark.parametrize("edges", [EDGES, NAMED], ids=["ids", "names"])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_edges(form, edges):
    assert edges_read(FORMS[form](edges)) == [tuple(map(str, edge)) for edge in edges]


@pytest.mark.parametrize(
    "content",
    [
        lines("{:.18e} {:.18e}"),
        lines("{},{:.0e}"),
        lines("{},{:.1f}"),
        "u,v\n" + lines("{:.1f},{:.1f}"),
        "u,v\n" + lines("{},{}"),
    ],
    ids=["numpy", "r", "one float column", "floats under a header", "ids under a header"],
)
def test_whole_numbers_are_ids_however_written(content):
    assert edges_read(content) == edges_read(edge_text(EDGES))


@pytest.mark.parametrize("edges", [EDGES, NAMED], ids=["ids", "names"])
@pytest.mark.parametrize(
    ("top", "source", "target"),
    [
        ("year,Prey,Hunter\n", "hunter", "Prey"),
        ("Food web\nyear,prey,hunter\n", "hunter", "prey"),
        ("year,prey,hunter\n", "hunter", 2),
        ("#year,prey,hunter\n", "hunter", "prey"),
        ("year,target,source\n", 3, 2),
        ("", 3, 2),
    ],
)
def test_columns_are_chosen_by_title_or_number(top, source, target, edges):
    found = edges_read(top + lines("1999,{1},{0}", edges), "--source", source, "--target", target)
    assert found == [tuple(map(str, edge)) for edge in edges]


def test_a_missing_column_is_refused_with_the_titles_that_there_are():
    path = write("edges.txt", "prey,hunter\n" + lines("{},{}"))
    assert "`prey,hunter`" in refusal("info", path, "--source", "prey", "--target", "eater")
    assert "both the column" in refusal("info", path, "--source", 1, "--target", 1)


def test_names_that_only_look_alike_stay_apart():
    assert size_read("7 007\n")[:2] == size_read("1 1.000\n")[:2] == (2, 1)
    assert size_read("1.1 1.10\n")[:2] == (2, 1)


def test_an_untitled_weight_is_no_row_number():
    assert edges_read("from to\n1 2 9\n1 3 9\n3 2 9\n") == [("1", "2"), ("1", "3"), ("3", "2")]
    unclear = "from to\n1 2 9\n2 3 9\n3 1 9\n"
    assert "may be their number" in refusal("info", write("edges.txt", unclear))
    assert edges_read(unclear, "--source", 1, "--target", 2)[0] == ("1", "2")
    assert edges_read(unclear, "--source", 2, "--target", 3)[0] == ("2", "9")


def test_r_row_numbers_before_names_need_no_quotes():
    assert edges_read("V1\tV2\n" + lines("{row}\t{}\t{}", NAMED)) == NAMED


@pytest.mark.parametrize(
    ("content", "order"),
    [
        ("10 9\n-3 10\n", ["-3", "9", "10"]),
        (f"{10**30} 5\n{2**32} 5\n", ["5", str(2**32), str(10**30)]),
        ("10 9\nb a\n9 a\n", ["10", "9", "b", "a"]),
        ('"Ann Lee" Bob\n', ["Ann Lee", "Bob"]),
    ],
)
def test_rows_ascend_for_integers_and_else_follow_the_file(content, order):
    assert names(cli("count", write("edges.txt", content)).stdout) == order


def test_a_name_far_down_a_file_of_many_blocks():
    text = edge_text((node, node + 1) for node in range(200_000))
    assert size_read(text + "last 0\n")[:2] == (200_002, 200_001)
    assert "edges.txt:200001:" in refusal("info", write("edges.txt", text + "7\n"))


@pytest.mark.parametrize(
    ("content", "size", "is_header"),
    [
        ("5 2\n0 1\n1 4\n", (5, 2), True),
        ("5 2\n1 2\n2 5\n", (5, 2), True),
        ("5 0\n", (5, 0), True),
        ("5 2\n0 1\n1 5\n", (4, 3), False),
        ("5 3\n0 1\n1 2\n", (5, 3), False),
        ("3 7\n" + PATH, (13, 13), False),
    ],
)
def test_a_first_line_of_sizes(content, size, is_header):
    *found, summary = size_read(content)
    assert (tuple(found), "`n m` header" in summary) == (size, is_header)


@pytest.mark.parametrize("first", ["5 12\n", "20 30\n"], ids=["only the count", "only the ids"])
def test_an_ambiguous_first_line_is_settled_by_the_format(first):
    message = refusal("info", write("edges.txt", first + PATH))
    assert "edges.txt:1:" in message
    assert "--format edges" in message and "--format header" in message
    assert size_read(first + PATH, "--format", "edges")[1] == 13
    assert size_read(first + PATH, "--format", "header")[1] == 12


@pytest.mark.parametrize(
    ("content", "note"),
    [
        ("wer,wen\n" + lines("{},{}", NAMED), "`wer` and `wen` are read as an edge"),
        (lines("{},{}") + "10,NaN\n", "`NaN` is read as a node"),
        (lines("{},{}") + "#N/A,10\n", "`#N/A` is read as a node"),
        (lines("{},{}", NAMED) + "Cy,NA\n", "`NA` is read as a node"),
        (lines("{},{}", NAMED) + "#tag,Cy\n", "edges.txt:5: the line is read as a comment"),
        ("x,to,from\n" + lines("x,{},{}"), "edges from the columns `from` and `to`"),
        ("Ann Lee,Bob\nAnn\xa0Lee,Cy\n", "one of them with a no-break space"),
        (edge_text(EDGES) + "4 4\n20 10\n", "1 loop dropped, 1 repeated edge dropped"),
    ],
)
def test_the_summary_tells_what_may_surprise(content, note):
    assert note in size_read(content)[2]


def test_a_plain_file_gets_no_notes():
    assert size_read(edge_text(NAMED))[2].startswith("4 nodes, 4 edges;")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("0 1\n1 2\n3\n", ":3: an edge needs two"),
        ("0,1\n,2\n", ":2: an edge needs two"),
        ("A\tB\t1\nC\t\t5\n", ":2: an edge needs two"),
        ("A\tB\nB\tC\nNew York\t\n", ":3: an edge needs two"),
        (b"a,b\nZo\xeb,c\n", ":2: this is not UTF-8"),
        ("from,to\nSmith, John,Doe, Jane\n", ":2: the line has 4 fields under 2 column names"),
        ("edge_id,p,q\n0,7,4\n1,4,5\n", ":1: the first column, `edge_id`"),
        ("geneA,geneB,source,target\nA,B,x,y\n", ":1: the edges may be in"),
        ("7\tpp\t4\n4\tpd\t5\n", ":1: this looks like SIF"),
        ("1,2,3,4\n2,3\n3,4,5\n", "adjacency list"),
        ("a,b,c\n" * 12 + "a,b", ":13: the file is cut short"),
        (",5,0.5\n1,2,0.5\n", ":1: an edge needs two"),
        ("a b\nAnn Lee Bob Ray\n", ":2: the line has 4 fields"),
        ('a,b\n"c,d\n', ":2: a quote is not closed"),
        (b"a b\n\xff\x00 c\n", ":2: this is not UTF-8"),
        ("a #tag\n#tag b\n", ":2: the line may be a comment"),
        (gzip.compress(edge_text(grown_edges(500)).encode())[:-100], "cut short"),
        ('a,b\n"c\nd",e\n', ":2: a quote is not closed"),
        ("a likes b\nb likes c\n", ":1: the third field, `b`, is also a node"),
    ],
    ids=lambda value: value.strip(":") if isinstance(value, str) and "\n" not in value else "",
)
def test_what_is_no_edge_list_is_refused(content, cause):
    message = refusal("info", write("edges.txt", content))
    assert "edges.txt:" in message and cause in message
