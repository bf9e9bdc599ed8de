"""Generated graphs. The built-in model saw relatives of those in SEEN, and none of UNSEEN."""

import functools
import itertools
from collections.abc import Callable, Iterator
from pathlib import Path

import networkx as nx
import numpy as np
import numpy.typing as npt
from harness import WORK, apart, once

Edges = npt.NDArray[np.int64]


def blocks(count: int, size: int, inside: float, between: float) -> nx.Graph:
    return nx.planted_partition_graph(count, size, inside, between, seed=1)


def ratings(strays: int) -> nx.Graph:
    """Users who rate many items each, with some edges between users."""
    users, items = 2000, 1200
    rng = np.random.default_rng(1)
    chances = np.outer(rng.lognormal(0, 1, users), rng.lognormal(0, 1.3, items))
    rated = np.argwhere(rng.random((users, items)) < 0.05 * chances / chances.mean())
    return nx.Graph((rated + [0, users]).tolist() + rng.integers(users, size=(strays, 2)).tolist())


def hyperbolic_edges(nodes: int, mean_degree: float) -> Iterator[Edges]:
    """Power-law degrees and real clustering: nodes on a circle are joined if their distance is
    small for the product of their weights (Krioukov et al. 2010, at temperature 0)."""
    rng = np.random.default_rng(1)
    places = np.sort(rng.random(nodes))
    weights = 1 + rng.pareto(1.6, nodes)
    reach = mean_degree / (2 * nodes * weights.mean() ** 2)
    # A layer's weights are alike, so a stretch of it holds few nodes that are out of reach.
    levels = np.log2(weights).astype(int)
    layers = [np.flatnonzero(levels == level) for level in np.unique(levels)]
    for layer, lighter in itertools.product(layers, layers):
        if levels[layer[0]] < levels[lighter[0]]:
            continue
        thrice_round = np.concatenate([places[lighter] + turn for turn in (-1, 0, 1)])
        for centres in np.array_split(layer, 1 + len(layer) // 100_000):
            widths = np.minimum(reach * weights[centres] * weights[lighter].max(), 0.5)
            starts = np.searchsorted(thrice_round, places[centres] - widths)
            lengths = np.searchsorted(thrice_round, places[centres] + widths) - starts
            found = np.arange(lengths.sum()) + np.repeat(
                starts + lengths - lengths.cumsum(), lengths
            )
            ends = np.stack([np.repeat(centres, lengths), lighter[found % len(lighter)]], axis=1)
            is_near = abs(thrice_round[found] - places[ends[:, 0]]) < reach * weights[ends].prod(
                axis=1
            )
            yield ends[is_near & (weights[ends[:, 0]] > weights[ends[:, 1]])]


SEEN: dict[str, Callable[[], nx.Graph]] = {
    "G(260, 0.6)": lambda: nx.gnp_random_graph(260, 0.6, seed=1),
    "G(1500, 0.2)": lambda: nx.gnp_random_graph(1500, 0.2, seed=1),
    "8 blocks of 200": lambda: blocks(8, 200, 0.4, 0.02),
    "100 blocks of 100": lambda: blocks(100, 100, 0.95, 0.0005),
    "complete 4-partite": lambda: nx.complete_multipartite_graph(40, 60, 80, 100),
    "twins": lambda: nx.lexicographic_product(
        nx.gnm_random_graph(150, 500, seed=1), nx.empty_graph(12)
    ),
    "ratings": lambda: ratings(0),
    "ratings, 50 stray edges": lambda: ratings(50),
    "Paley": lambda: nx.paley_graph(257).to_undirected(),
    "Kneser": lambda: nx.kneser_graph(13, 3),
    "line graph": lambda: nx.line_graph(nx.barabasi_albert_graph(1500, 4, seed=1)),
    "rook's graph": lambda: nx.cartesian_product(nx.complete_graph(30), nx.complete_graph(30)),
    "geometric, 4 dimensions": lambda: nx.random_geometric_graph(3000, 0.3, dim=4, seed=1),
}
UNSEEN: dict[str, Callable[[], nx.Graph]] = {
    "hyperbolic": lambda: nx.Graph(np.vstack(list(hyperbolic_edges(20_000, 30))).tolist()),
    "Watts-Strogatz": lambda: nx.watts_strogatz_graph(3000, 60, 0.1, seed=1),
    "hypercube": lambda: nx.hypercube_graph(12),
    "random regular": lambda: nx.random_regular_graph(40, 2000, seed=1),
    "Mycielski": lambda: nx.mycielski_graph(10),
    "Sudoku": lambda: nx.sudoku_graph(5),
    "cograph": lambda: nx.random_cograph(8, seed=1),
    "ring of cliques": lambda: nx.ring_of_cliques(40, 50),
    "pseudofractal": lambda: nx.dorogovtsev_goltsev_mendes_graph(8),
}


def write_family(name: str, path: Path) -> None:
    graph = nx.convert_node_labels_to_integers((SEEN | UNSEEN)[name]())
    nx.write_edgelist(graph, path, data=False)


@functools.cache
def family(name: str) -> Path:
    path = WORK / f"{''.join(filter(str.isalnum, name))}.txt"
    apart(write_family, name, path)
    return path


def write_hyperbolic(nodes: int, mean_degree: float, path: Path) -> None:
    with path.open("w") as file:
        for edges in hyperbolic_edges(nodes, mean_degree):
            file.write("%d %d\n" * len(edges) % tuple(edges.ravel().tolist()))


def saved(name: str, edges: Iterator[tuple[int, int]]) -> Path:
    with (WORK / f"{name}.txt").open("w") as file:
        file.writelines(f"{source} {target}\n" for source, target in edges)
    return WORK / f"{name}.txt"


@functools.cache
def clique(nodes: int) -> Path:
    return saved(f"K{nodes}", itertools.combinations(range(nodes), 2))


@functools.cache
def biclique(hubs: int, others: int) -> Path:
    return saved(f"K{hubs}-{others}", itertools.product(range(hubs), range(hubs, hubs + others)))


@functools.cache
def rmat(scale: int, edges: int) -> Path:
    path = WORK / f"rmat-{scale}-{edges}.dgg"
    once("generate", "rmat", "--scale", scale, "--edges", edges, "-o", path)
    return path
