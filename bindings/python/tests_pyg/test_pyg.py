"""With the real PyTorch Geometric: `make test-pyg`."""

import pickle
import re
import subprocess
import sys
from pathlib import Path

import deepgraphlet as dg
import networkx as nx
import numpy as np
import orbit_count
import pytest
import torch
from deepgraphlet.errors import ArgumentError, LimitError
from deepgraphlet.pyg import AddOrbitCounts, AddSubstructureCounts
from numpy.testing import assert_allclose, assert_array_equal
from torch_geometric import EdgeIndex
from torch_geometric.data import Batch, Data, HeteroData, InMemoryDataset
from torch_geometric.loader import DataLoader
from torch_geometric.transforms import Compose

ROOT = Path(__file__).resolve().parents[3]


def network(seed):
    """Its last two nodes are isolated."""
    graph = nx.powerlaw_cluster_graph(12 + seed, 3, 0.5, seed=seed)
    graph.add_nodes_from([len(graph), len(graph) + 1])
    return graph


def untidy(graph):
    """Shuffled, with most edges in both directions, some twice, and two loops."""
    edges = list(graph.edges)
    columns = [*edges, *[edge[::-1] for edge in edges[3:]], *edges[:4], (0, 0), (5, 5)]
    shuffled = np.random.default_rng(1).permutation(columns)
    return Data(edge_index=torch.tensor(shuffled.T).contiguous(), num_nodes=len(graph))


class Networks(InMemoryDataset):
    processed_file_names = ["data.pt"]

    def __init__(self, root, **transforms):
        super().__init__(root, log=False, **transforms)
        self.load(self.processed_paths[0])

    def process(self):
        transform = self.pre_transform or (lambda data: data)
        self.save([transform(untidy(network(seed))) for seed in range(6)], self.processed_paths[0])


GRAPH = network(0)


def by_column(data, row_of_edge, width):
    pairs = map(frozenset, data.edge_index.T.tolist())
    return [row_of_edge[pair] if len(pair) == 2 else [0] * width for pair in pairs]


@pytest.mark.parametrize("graph", [GRAPH, network(600)], ids=["small", "large"])
@pytest.mark.parametrize("order", [4, 5])
def test_orbits_are_orcas(order, graph):
    given = untidy(graph)
    data = Compose([AddOrbitCounts(order=order), AddOrbitCounts(of="edges", order=order)])(given)
    assert "orbits" not in given
    assert data.orbits.dtype == data.edge_orbits.dtype == torch.int64
    assert_array_equal(data.orbits, orbit_count.node_orbit_counts(graph, order))
    of_edges = orbit_count.edge_orbit_counts(graph, order)
    row_of_edge = dict(zip(map(frozenset, graph.edges), of_edges, strict=True))
    assert_array_equal(data.edge_orbits, by_column(data, row_of_edge, of_edges.shape[1]))


@pytest.mark.parametrize("induced", [True, False])
def test_identifiers_count_the_cycles_that_networkx_finds(induced):
    of_nodes = np.zeros((len(GRAPH), 3), int)
    of_edges = {frozenset(edge): [0, 0, 0] for edge in GRAPH.edges}
    for cycle in (nx.chordless_cycles if induced else nx.simple_cycles)(GRAPH, 5):
        of_nodes[cycle, len(cycle) - 3] += 1
        for edge in nx.utils.pairwise(cycle, cyclic=True):
            of_edges[frozenset(edge)][len(cycle) - 3] += 1
    data = untidy(GRAPH)
    for of in ["nodes", "edges"]:
        data = AddSubstructureCounts("cycles:5", of=of, induced=induced)(data)
    assert_array_equal(data.identifiers, of_nodes)
    assert_array_equal(data.edge_identifiers, by_column(data, of_edges, 3))
    assert_array_equal(
        dg.substructures(data, patterns="cycles:5", of="edges", induced=induced),
        data.edge_identifiers,
    )


@pytest.mark.parametrize("keywords", [{"method": "auto"}, {"method": "sample", "seed": 7}])
def test_estimated_orbits(keywords):
    data = AddOrbitCounts(order=4, **keywords)(untidy(GRAPH))
    assert data.orbits.dtype == torch.float32
    expected = dg.estimate(GRAPH, of="orbits", **keywords).values[:, :15]
    assert_allclose(data.orbits, expected, rtol=1e-6)


def test_a_data_keeps_its_directions():
    data = Data(edge_index=torch.tensor([[0, 0, 1], [1, 2, 2]]), num_nodes=3)
    triads = dg.count(data, of="triads", directed=True)
    assert triads.values[0, triads.columns.index("030T")] == 1


@pytest.mark.parametrize("graph", [GRAPH, network(600)], ids=["small", "large"])
def test_directed_orbits(graph):
    data = untidy(graph)
    arcs = nx.empty_graph(len(graph), nx.DiGraph)
    arcs.add_edges_from(data.edge_index.T.tolist())
    expected = dg.count(arcs, of="orbits", directed=True)
    assert_array_equal(AddOrbitCounts(directed=True)(data).orbits, expected)


def test_logarithms_of_copies_join_the_features():
    data = untidy(GRAPH)
    data.x = torch.arange(len(GRAPH))
    data = AddOrbitCounts(order=3, induced=False, log=True, attr_name=None)(data)
    data = AddSubstructureCounts("cliques:3", of="edges", attr_name=None)(data)
    counts = dg.count(GRAPH, of="orbits", order=3, induced=False).values
    assert_allclose(data.x, np.column_stack([range(len(GRAPH)), np.log1p(counts)]), rtol=1e-6)
    assert data.x.dtype == torch.float32
    assert data.edge_attr.shape == (data.num_edges, 1)


@pytest.mark.parametrize("node_count", [0, 3])
def test_graphs_without_edges(node_count):
    data = Data(edge_index=torch.empty((2, 0), dtype=torch.long), x=torch.ones(node_count, 1))
    for of, height in [("nodes", node_count), ("edges", 0)]:
        for transform in [
            AddOrbitCounts(of=of, attr_name="new"),
            AddSubstructureCounts("cycles:4", of=of, attr_name="new"),
        ]:
            assert len(transform(data).new) == height


def test_a_count_past_int64_is_refused_and_its_logarithm_is_not():
    leaves = torch.arange(1, 130_000)
    star = Data(edge_index=torch.stack([0 * leaves, leaves]), num_nodes=len(leaves) + 1)
    with pytest.raises(LimitError, match="`log=True`"):
        AddOrbitCounts()(star)
    assert AddOrbitCounts(log=True)(star).orbits.max() > np.log(2.0**63)


def both_transforms():
    return Compose([AddOrbitCounts(), AddSubstructureCounts([nx.bull_graph()], of="edges")])


@pytest.mark.filterwarnings("error::UserWarning")
def test_as_pre_transform(tmp_path):
    Networks(tmp_path, pre_transform=both_transforms())
    again = Networks(tmp_path, pre_transform=both_transforms())
    expected = both_transforms()(untidy(network(4)))
    assert_array_equal(again[4].orbits, expected.orbits)
    assert_array_equal(again[4].edge_identifiers, expected.edge_identifiers)
    other = Compose([AddOrbitCounts(), AddSubstructureCounts([nx.house_graph()], of="edges")])
    with pytest.raises(UserWarning, match="pre_transform"):
        Networks(tmp_path, pre_transform=other)


def test_homomorphisms_of_an_edge():
    edge = Data(edge_index=torch.tensor([[0, 1], [1, 0]]), num_nodes=2)
    counted = AddSubstructureCounts("cycles:4", homomorphisms=True)(edge)
    assert counted.identifiers.tolist() == [[0, 1], [0, 1]]


def test_repr_has_every_argument():
    transform = pickle.loads(pickle.dumps(AddSubstructureCounts("cycles:8", induced=False)))
    assert repr(transform) == (
        "AddSubstructureCounts(patterns='cycles:8', homomorphisms=False, of='nodes', "
        "induced=False, log=False, attr_name='identifiers')"
    )
    assert repr(AddOrbitCounts(method="sample", samples=9, attr_name=None)) == (
        "AddOrbitCounts(order=5, directed=False, method='sample', samples=9, seed=1, of='nodes', "
        "induced=True, log=False, attr_name=None)"
    )


@pytest.mark.parametrize("start", ["fork", "spawn"])
def test_in_a_loader_with_workers(start, tmp_path):
    estimated = AddOrbitCounts(method="model", attr_name="estimated")
    dataset = Networks(tmp_path, transform=Compose([both_transforms(), estimated]))
    # So the parent has used the model before it forks.
    expected = list(DataLoader(dataset, batch_size=2))
    loader = DataLoader(dataset, batch_size=2, num_workers=2, multiprocessing_context=start)
    for theirs, ours in zip(loader, expected, strict=True):
        for name in ["orbits", "edge_identifiers", "estimated"]:
            assert_array_equal(theirs[name], ours[name])


def test_functions_take_a_data_or_its_tensor():
    data = untidy(GRAPH)
    expected = dg.count(GRAPH)
    assert_array_equal(dg.count(data), expected)
    assert_array_equal(dg.estimate(data, method="sample"), dg.estimate(GRAPH, method="sample"))
    for tensor in [data.edge_index, data.edge_index.int(), EdgeIndex(data.edge_index)]:
        assert_array_equal(dg.count(edge_index=tensor, node_count=len(GRAPH)), expected)
    assert_array_equal(dg.count(data.edge_index.T), expected.values[:-2])


def test_functions_of_many_graphs_take_a_data_set(tmp_path):
    dataset = Networks(tmp_path)
    networks = list(map(network, range(6)))
    expected = dg.count_many(networks)
    assert_array_equal(dg.count_many(dataset), expected)
    assert_array_equal(dg.count(Batch.from_data_list(list(dataset))), expected)
    assert_array_equal(dg.compare(dataset), dg.compare(networks))
    assert_array_equal(dg.Collection(dataset).node_counts, list(map(len, networks)))
    assert dg.orbit_mmd(dataset[:3], dataset[3:]) == dg.orbit_mmd(networks[:3], networks[3:])


@pytest.mark.parametrize(
    ("action", "exception", "words"),
    [
        (lambda: dg.count(HeteroData()), TypeError, "to_homogeneous"),
        (lambda: AddOrbitCounts()(Data(num_nodes=3)), ArgumentError, "no edge_index"),
        (lambda: dg.count_many(untidy(GRAPH)), TypeError, "not one graph"),
        (lambda: dg.count(untidy(GRAPH).update({"num_nodes": 3})), ArgumentError, "out of range"),
        (lambda: AddOrbitCounts(of="edges", method="model"), ArgumentError, "only induced orbits"),
        (lambda: AddOrbitCounts(of="orbits"), ArgumentError, "'nodes', 'edges'"),
        (lambda: AddOrbitCounts(of="edges", directed=True), ArgumentError, "with directions"),
        (lambda: AddOrbitCounts(order=9), ArgumentError, "order"),
        (lambda: AddOrbitCounts(samples=9), ArgumentError, "does not apply"),
    ],
)
def test_refusals(action, exception, words):
    with pytest.raises(exception, match=words):
        action()


def test_the_page_prints_what_it_shows():
    page = (ROOT / "docs/pyg.md").read_text()
    code, shown = (
        re.findall(f"```{kind}\n(.*?)```", page, re.DOTALL) for kind in ["python", "text"]
    )
    printed = subprocess.check_output([sys.executable, "-c", "".join(code)], text=True)
    assert printed == "".join(shown) != ""
