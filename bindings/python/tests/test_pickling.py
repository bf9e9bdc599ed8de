"""Graphs, patterns and models on their way to other processes."""

import multiprocessing
import pickle
import shutil
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import deepgraphlet as dg
import networkx as nx
import pytest
from numpy.testing import assert_array_equal

# Out of order, with a loop and a repeat.
EDGES = [(3, 1), (0, 3), (1, 0), (4, 4), (2, 1), (1, 3)]


def copied(value):
    return pickle.loads(pickle.dumps(value))


@pytest.mark.parametrize(
    "make",
    [
        lambda: dg.Graph([]),
        lambda: dg.Graph(EDGES, node_count=7),
        lambda: dg.Graph([(10 * a - 5, 10 * b - 5) for a, b in EDGES]),
        lambda: dg.Graph(EDGES, node_names=["9", "1", "8", "007", "5"]),
        lambda: dg.Graph(b"from,to\nzed,amy\nbo,bo\namy,cy\n"),
        lambda: dg.Graph(b"p edge 5 2\ne 4 2\ne 1 2\n"),
        lambda: dg.Graph(nx.grid_2d_graph(2, 3)),
    ],
)
def test_a_graph_keeps_all_that_can_be_asked_of_it(make, tmp_path):
    graph = make()
    copy = copied(copied(graph))
    for member in ["node_count", "dropped_loops", "dropped_repeats", "notices", "notes"]:
        assert getattr(copy, member) == getattr(graph, member)
    assert_array_equal(copy.nodes, graph.nodes, strict=True)
    assert not copy.nodes.flags.writeable
    assert_array_equal(copy.edges(), graph.edges())
    assert copy.indices(graph.nodes).tolist() == list(range(graph.node_count))
    assert_array_equal(dg.estimate(copy, method="sample"), dg.estimate(graph, method="sample"))


def test_a_graph_needs_its_file_no_more(edges, tmp_path):
    dg.Graph(edges).write(tmp_path / "graph.dgg")
    pickled = pickle.dumps(dg.Graph(tmp_path / "graph.dgg"))
    (tmp_path / "graph.dgg").unlink()
    assert_array_equal(pickle.loads(pickled).edges(), edges)


@pytest.mark.parametrize(
    "source",
    ["cycles:5,cliques:4", "paths:3, in/mine.g6,in/paw.txt,cycles:4", "in/a,b.g6", [EDGES[:3]] * 2],
)
def test_patterns_keep_their_columns_without_their_files(source, edges, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in").mkdir()
    # The first is also among the paths, so the columns' numbers have a gap.
    shapes = dg.Collection([nx.path_graph(3), nx.star_graph(3), nx.bull_graph()])
    shapes.write("in/mine.g6")
    shapes.write("in/a,b.g6")
    (tmp_path / "in/paw.txt").write_text("d c\nc a\na b\nb c\n")
    patterns = dg.Patterns(source)
    shutil.rmtree("in")
    copy = copied(copied(patterns))
    for of in ["nodes", "edges"]:
        assert list(copy.legend(of).items()) == list(patterns.legend(of).items())
        dg.substructures(edges, patterns=patterns, of=of, output="first.tsv")
        dg.substructures(edges, patterns=copy, of=of, output="second.tsv")
        assert (tmp_path / "first.tsv").read_text() == (tmp_path / "second.tsv").read_text()


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_workers_get_the_same_results(start, root, edges, tmp_path):
    shutil.copy(root / "models/default.onnx", tmp_path / "model.onnx")
    model = dg.Model(tmp_path / "model.onnx")
    (tmp_path / "model.onnx").unlink()
    graph = dg.Graph([(f"n{a}", f"n{b}") for a, b in edges])
    jobs = [
        partial(dg.estimate, graph, model=model),
        partial(dg.substructures, graph, patterns=dg.Patterns("cycles:5"), of="edges"),
    ]
    with ProcessPoolExecutor(1, multiprocessing.get_context(start)) as pool:
        for job in jobs:
            theirs = pool.submit(job).result()
            ours = job()
            assert_array_equal(theirs.values, ours.values)
            assert_array_equal(theirs.rows, ours.rows)
