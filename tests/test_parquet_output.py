"""Tables written as Parquet, and what is said about a table's file name and its nodes' names."""

import os
import resource
from pathlib import Path

import networkx as nx
import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from support import cli, edge_text, grown_edges, numbers, refusal, rows, write, write_graph6

NAMES = "source,target\n=1+1,né\nné,b c\nb c,=1+1\nb c,7\n"
COUNT, FLOAT, DOUBLE, ID, TEXT = pa.uint64(), pa.float32(), pa.float64(), pa.int64(), pa.string()


@pytest.mark.parametrize(
    ("words", "key_types", "cell_type"),
    [
        ("count graph.txt --of orbits", [ID], COUNT),
        ("count names.csv", [TEXT], COUNT),
        ("count names.csv --of edge-orbits", [TEXT, TEXT], COUNT),
        ("count graph.txt --of totals", [], COUNT),
        ("estimate graph.txt --method exact", [ID], FLOAT),
        ("estimate graph.txt --method exact --of orbits", [ID], DOUBLE),
        ("substructures names.csv --patterns cycles:4", [ID, TEXT], COUNT),
        ("similar names.csv né --top 2", [TEXT, TEXT], DOUBLE),
        ("compare graph.txt names.csv", [TEXT], DOUBLE),
    ],
)
def test_a_table_holds_what_its_text_does(graph, words, key_types, cell_type):
    write("names.csv", NAMES)
    header, *body = rows(cli(*words.split()).stdout)
    assert "warning" not in cli(*words.split(), "-o", "out.parquet").stderr
    table = pq.read_table("out.parquet")
    assert table.column_names == header
    assert table.schema.types == key_types + [cell_type] * (len(header) - len(key_types))
    for column, texts in zip(table.columns, zip(*body, strict=True), strict=True):
        assert column.combine_chunks() == pa.array(texts).cast(column.type)


def test_repeated_titles_are_told_apart_and_a_table_may_be_empty(graph):
    cli("compare", graph, graph, "-o", "out.parquet")
    assert pq.read_table("out.parquet").column_names == ["graph", "graph.txt", "graph.txt.1"]
    lone_nodes = write("lone.mtx", "%%MatrixMarket matrix coordinate pattern general\n3 3 0\n")
    cli("count", lone_nodes, "--of", "edge-orbits", "-o", "out.parquet")
    assert pq.read_table("out.parquet").num_rows == 0


def test_row_groups_have_the_same_bytes_on_any_threads_and_budget():
    graph = write("ring.txt", edge_text(nx.cycle_graph(60_000).edges) + edge_text(grown_edges(99)))
    words = ["count", graph, "--of", "orbits"]
    cli(*words, "-o", "one.parquet", "--threads", 1, "--memory", "88M")
    cli(*words, "-o", "many.parquet", "--threads", 5)
    cli(*words, "-o", "out.npy")
    assert Path("one.parquet").read_bytes() == Path("many.parquet").read_bytes()
    assert pq.ParquetFile("one.parquet").num_row_groups == 3
    nodes, *counts = pq.read_table("one.parquet").columns
    assert nodes.to_pylist() == list(range(60_000))
    assert (np.column_stack(counts) == np.load("out.npy")).all()
    assert "writing the table needs" in refusal(*words, "-o", "x.parquet", "--memory", "28M")


def test_a_failure_leaves_the_older_file(graph):
    older = write("out.parquet", "older")
    star = write_graph6("star.g6", [nx.star_graph(300)])
    words = ["substructures", star, "--non-induced", "--patterns", "stars:20", "-o", older]
    assert "past 2^64, which Parquet cannot hold" in refusal(*words)

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    assert "out.parquet: File too large" in refusal("count", graph, "-o", older, preexec_fn=limit)
    assert older.read_text() == "older"
    assert sorted(os.listdir()) == ["graph.txt", "out.parquet", "star.g6"]


def test_score_reads_it_back_and_matches_rows_by_name(graph):
    for ending in ("tsv", "parquet"):
        cli("count", graph, "-o", f"truth.{ending}")
        sampling = ["--method", "sample", "--exact-up-to", 2, "--samples", 8]
        cli("estimate", graph, *sampling, "-o", f"estimate.{ending}")
    pq.write_table(pq.read_table("truth.parquet").sort_by("G1"), "sorted.parquet")
    expected = numbers(cli("score", "estimate.tsv", "truth.tsv").stdout)
    for tables in (["estimate.parquet", "truth.parquet"], ["estimate.tsv", "sorted.parquet"]):
        np.testing.assert_allclose(numbers(cli("score", *tables).stdout), expected, atol=1e-6)
    pq.write_table(pa.table({"node": [0, 1], "G1": [1, -1]}), "bad.parquet")
    assert "row 2, column `G1`: `-1` is not a count" in refusal("score", "bad.parquet", "truth.tsv")


@pytest.mark.parametrize("words", ["count", "estimate --method exact", "similar 1"])
def test_another_formats_extension_gets_tsv_and_a_warning(graph, words):
    command, *flags = words.split()
    done = cli(command, graph, *flags, "-o", "out.XLSX", "--quiet")
    assert done.stderr.startswith("warning: out.XLSX: the table is written as TSV, not as .xlsx")
    assert cli(command, graph, *flags, "-o", "out.counts", "--quiet").stderr == ""
    assert Path("out.XLSX").read_text() == Path("out.counts").read_text()


@pytest.mark.parametrize("words", ["count", "similar né"])
def test_the_summary_says_when_a_name_is_guarded(words):
    command, *flags = words.split()
    words = [command, write("names.csv", NAMES), *flags]
    assert "names such as `=1+1` are given a leading `'`" in cli(*words, "-o", "out.csv").stderr
    assert "leading" not in cli(*words, "-o", "out.tsv").stderr
    write("names.csv", NAMES.replace("=", ""))
    assert "leading" not in cli(*words, "-o", "out.csv").stderr
