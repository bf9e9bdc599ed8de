"""Collections, and what is counted in them, predicted of them and made of them."""

import copy
import math
import pickle
import subprocess
import threading

import deepgraphlet as dg
import networkx as nx
import numpy as np
import pytest
from deepgraphlet import errors
from numpy.testing import assert_array_equal

PAW = [[0, 1], [1, 2], [2, 0], [2, 3]]


@pytest.fixture(scope="module")
def graphs():
    return [nx.connected_watts_strogatz_graph(8 + n % 5, 4, 0.2, seed=n) for n in range(30)]


@pytest.fixture(scope="module")
def labelled(graphs):
    labels = {
        "nodes": [node % 3 for graph in graphs for node in graph],
        "edges": [(a + b) % 2 for graph in graphs for a, b in graph.edges],
        "graphs": [len(graph) % 2 for graph in graphs],
    }
    sizes = [(len(graph), graph.size() / 7) for graph in graphs]
    return dg.Collection(graphs, labels=labels, attributes={"graphs": sizes})


@pytest.fixture
def folder(labelled, tmp_path):
    labelled.write(tmp_path / "SET")
    return tmp_path / "SET"


@pytest.fixture
def run(root):
    def run(*words, program="deepgraphlet"):
        line = [root / "target/release" / program, *map(str, words), "--quiet"]
        output = subprocess.run(line, check=True, stdout=subprocess.PIPE, text=True).stdout
        return [row.split("\t") for row in output.splitlines()]

    return run


def as_networkx(collection):
    nodes, edges = (iter(collection.labels(of).tolist()) for of in ("nodes", "edges"))
    for graph in collection:
        built = nx.Graph()
        built.add_nodes_from((node, {"label": next(nodes)}) for node in graph.nodes)
        built.add_edges_from((a, b, {"label": next(edges)}) for a, b in graph.edges())
        yield built


def test_every_kind_of_graph_comes_back(edge_file):
    named = nx.Graph([("b", "a"), ("a", "c")])
    named.add_node("alone")
    sparse = nx.to_scipy_sparse_array(named)
    sources = [[[30, 10], [10, 20]], named, sparse, dg.Graph(PAW), edge_file, []]
    collection = dg.Collection(iter(sources))
    assert len(collection) == 6
    assert collection.node_counts.tolist() == [3, 4, 4, 4, 300, 0]
    assert collection.edge_counts.tolist() == [graph.edge_count for graph in collection]
    assert collection[0].edges().tolist() == [[2, 0], [0, 1]]
    assert collection[1].edges().tolist() == collection[2].edges().tolist() == [[0, 1], [1, 2]]
    assert collection[-3].edges().tolist() == PAW
    assert dg.Collection([PAW], node_counts=[6])[0].isolated_count == 2
    assert list(dg.Collection([])) == []
    with pytest.raises(IndexError):
        collection[6]


def test_edges_keep_their_first_values():
    collection = dg.Collection(
        [[[0, 1], [1, 1], [1, 0], [2, 1]]],
        labels={"edges": [5, 6, 7, -(2**63)]},
        attributes={"nodes": np.arange(6).reshape(2, 3).T},
    )
    assert collection.labels("edges").tolist() == [[5], [-(2**63)]]
    assert collection.attributes("nodes").tolist() == [[0, 3], [1, 4], [2, 5]]
    assert collection.labels("nodes").shape == (3, 0)
    assert "loops dropped: 1" in collection.notes


def test_written_collections_come_back(graphs, labelled, folder, tmp_path):
    back = dg.Collection(folder, format="tu")
    assert all(map(nx.utils.graphs_equal, as_networkx(back), as_networkx(labelled)))
    assert_array_equal(back.labels("graphs"), labelled.labels("graphs"))
    assert_array_equal(back.attributes("graphs"), labelled.attributes("graphs"))
    labelled.write(tmp_path / "set.g6")
    assert all(map(nx.utils.graphs_equal, nx.read_graph6(tmp_path / "set.g6"), graphs))


def test_identifiers_are_aligned_with_an_edge_index():
    graph = nx.gnm_random_graph(30, 120, seed=1)
    pairs = [*graph.edges, *((b, a) for a, b in graph.edges), (3, 3), (31, 31), *graph.edges(0)]
    index = np.random.default_rng(1).permutation(pairs).T
    edges = dg.substructures(edge_index=index, patterns="cliques:3", of="edges")
    shared = [len(set(graph[a]) & set(graph[b])) if a != b else 0 for a, b in index.T]
    assert edges.values.tolist() == [[count] for count in shared]
    assert_array_equal(edges.rows, index.T)
    triangles = list(nx.triangles(graph).values())
    for node_count, isolated in [(None, 2), (35, 5)]:
        nodes = dg.substructures(
            edge_index=index.tolist(), node_count=node_count, patterns="cliques:3"
        )
        assert nodes.values[:, 0].tolist() == triangles + [0] * isolated


@pytest.mark.parametrize("index", [[[], []], [[1], [1]], [[0, 0], [1, 2]]])
def test_the_smallest_edge_indices(index):
    table = dg.substructures(edge_index=index, patterns=[[[0, 1], [1, 2]]], of="edges")
    assert table.values.tolist() == [[int(a != b)] for a, b in zip(*index, strict=True)]


def test_a_graph_keeps_its_names_and_patterns_may_be_graphs_or_files(tmp_path):
    novel, triangle = nx.les_miserables_graph(), nx.cycle_graph(3)
    nx.write_graph6(triangle, tmp_path / "mine.g6")
    for patterns in ["cycles:3", [triangle], dg.Collection([triangle]), tmp_path / "mine.g6"]:
        table = dg.substructures(novel, patterns=patterns)
        assert dict(zip(table.rows, table.values[:, 0], strict=True)) == nx.triangles(novel)
    table = dg.substructures(novel, patterns="cycles:3", of="edges")
    assert table.values[:, 0].tolist() == [len({*novel[a]} & {*novel[b]}) for a, b in table.rows]


@pytest.mark.parametrize(("of", "induced"), [("nodes", True), ("edges", False)])
def test_identifiers_are_the_programs(run, graphs, folder, tmp_path, of, induced):
    flags = ["--legend", tmp_path / "legend", *([] if induced else ["--of=edges", "--non-induced"])]
    header, *rows = run("substructures", folder, "--patterns", "cycles:5,paths:4", *flags)
    patterns = dg.Patterns("cycles:5,paths:4")
    batch = dg.substructures(dg.Collection(folder), patterns=patterns, of=of, induced=induced)
    width = len(batch.columns)
    assert batch.columns == tuple(header[-width:]) == tuple(patterns.legend(of))
    assert_array_equal(batch.values, np.array(rows, np.uint64)[:, -width:])
    legend = (tmp_path / "legend").read_text()
    assert all(f"{name}\t{orbit}" in legend for name, orbit in patterns.legend(of).items())
    alone = dg.substructures(graphs[7], patterns=patterns, of=of, induced=induced)
    own = slice(*batch.offsets[7:9])
    assert_array_equal(np.c_[batch.rows[own], batch.values[own]], np.c_[alone.rows, alone.values])


def test_predictions_are_the_programs(run, root, labelled, folder, tmp_path):
    untrained = tmp_path / "untrained.onnx"
    run("gsn", folder, "--untrained", "--width=4", "-o", untrained, program="deepgraphlet-train")
    for model, classes in [(root / "tests/data/gsn.onnx", [-1, 4, 7]), (untrained, None)]:
        header, *rows = run("predict", folder, "--model", model)
        found = dg.predict(labelled, model=model)
        width = len(found.columns)
        assert found.columns == tuple(header[2 if classes else 1 :])
        assert_array_equal(found.values, np.array(rows, np.float32)[:, -width:])
        assert_array_equal(found.classes, classes)
        assert_array_equal(dg.predict(folder, model=dg.Model(model)), found)


@pytest.mark.parametrize("partitioner", ["search", "label-propagation", "learned"])
def test_compression_is_the_programs_and_comes_back(run, root, labelled, folder, partitioner):
    file, model = folder.with_name("set.dgc"), root / "tests/data/partitioner.onnx"
    keyword, value = ("model", model) if partitioner == "learned" else ("partitioner", partitioner)
    run("compress", folder, "-o", file, f"--{keyword}", value)
    result = dg.compress(folder, **{keyword: value})
    assert result.data == file.read_bytes()
    assert result.bits["total"] == pytest.approx(8 * len(result.data), abs=64)
    for back in map(dg.decompress, [result.data, file]):
        assert_array_equal(back.attributes("graphs"), labelled.attributes("graphs"))
        for pair in zip(as_networkx(back), as_networkx(labelled), strict=True):
            assert nx.is_isomorphic(*pair, dict.__eq__, dict.__eq__)


def test_the_dictionary_gives_patterns():
    rings = [nx.cycle_graph(6)] * 200
    atoms = dg.compress(rings).dictionary
    assert atoms.labels("graphs").tolist() == [[200]]
    assert dg.substructures(rings[0], patterns=atoms).values.tolist() == [[1]] * 6


def test_only_the_structure_may_lose_anything():
    looped = dg.Collection([[*PAW, [1, 1]]], labels={"graphs": [9]})
    with pytest.raises(errors.ArgumentError, match="loop"):
        dg.compress(looped)
    back = dg.decompress(dg.compress(looped, structure_only=True).data)
    assert (back.edge_counts.tolist(), back.labels("graphs").size) == ([4], 0)


@pytest.mark.parametrize(
    ("error", "words", "action"),
    [
        (TypeError, "not one graph", lambda: dg.Collection(dg.Graph(PAW))),
        (TypeError, "integers", lambda: dg.Collection([PAW], labels={"graphs": [0.5]})),
        (TypeError, "maps", lambda: dg.Collection([PAW], labels=[1])),
        (errors.ArgumentError, "4 values", lambda: dg.Collection([PAW], labels={"nodes": [1]})),
        (errors.ArgumentError, "only to a path", lambda: dg.Collection([PAW], format="tu")),
        (TypeError, "either", lambda: dg.substructures(patterns="cycles:3")),
        (TypeError, "Collection", lambda: dg.substructures([nx.Graph()], patterns="cycles:3")),
        (errors.ArgumentError, "2, m", lambda: dg.substructures(edge_index=PAW, patterns=[PAW])),
        (
            errors.ArgumentError,
            "-1",
            lambda: dg.substructures(edge_index=[[0], [-1]], patterns=[PAW]),
        ),
        (
            errors.ArgumentError,
            "of must",
            lambda: dg.substructures(PAW, patterns=[PAW], of="graphs"),
        ),
        (errors.ParseError, "cut short", lambda: dg.decompress(dg.compress([PAW]).data[:-1])),
        (errors.FileError, "absent", lambda: dg.decompress("absent.dgc")),
    ],
)
def test_refusals(error, words, action):
    with pytest.raises(error, match=words):
        action()


def test_a_handle_is_never_duplicated(labelled):
    for owner in [labelled, dg.Patterns("cycles:3"), dg.Graph(PAW)]:
        assert copy.deepcopy(owner)._handle is owner._handle
    with pytest.raises(TypeError, match="cannot pickle"):
        pickle.dumps(labelled)


def test_every_call_takes_the_resources(root, labelled, tmp_path):
    data, patterns, cancel = dg.compress(labelled).data, dg.Patterns("cycles:4"), threading.Event()
    cancel.set()
    for action in [
        lambda **given: dg.substructures(labelled, patterns=patterns, **given),
        lambda **given: dg.predict(labelled, model=root / "tests/data/gsn.onnx", **given),
        lambda **given: dg.compress(labelled, **given),
        lambda **given: dg.decompress(data, **given),
    ]:
        with pytest.raises(errors.CancelledError):
            action(cancel=cancel)
        with pytest.raises(errors.OutOfMemoryError):
            action(memory=1)
        with pytest.raises(ZeroDivisionError):
            action(progress=lambda *_: 1 / 0)


def test_identifiers_past_64_bits_are_whole():
    table = dg.substructures(nx.star_graph(300), patterns="stars:20", induced=False)
    assert table.values[0, -2] == math.comb(300, 19)
