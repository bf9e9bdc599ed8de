"""Substructure identifiers beside the matchers of NetworkX and igraph, and the networks' scores."""

import math
import random
import re
import subprocess
import time
import zipfile
from collections.abc import Callable
from pathlib import Path

import igraph
import networkx as nx
import numpy as np
from harness import RELEASE, WORK, best, once, table

Row = list[object]

# The paper's better variant for each collection, its accuracy and deviation, and its settings.
PUBLISHED = {
    "MUTAG": ("cycles:12", 92.2, 7.5, "--rate .001 --decay .9 --decay-every 50 --dropout .5"),
    "PTC": (
        "cycles:6 --of edges --non-induced",
        68.2,
        7.2,
        "--batch 128 --width 16 --rate .001 --decay .5 --decay-every 50",
    ),
    "PROTEINS": (
        "cliques:4 --of edges",
        76.6,
        5.0,
        "--epochs 50 --rate .01 --decay .5 --decay-every 10 --dropout .5",
    ),
    "NCI1": (
        "cycles:15 --of edges",
        83.5,
        2.3,
        "--epochs 200 --rate .001 --decay .9 --decay-every 10",
    ),
    "IMDB-BINARY": (
        "cliques:5 --of edges",
        77.8,
        3.3,
        "--epochs 50 --width 64 --pool mean --rate .001 --decay .5 --decay-every 10",
    ),
    "IMDB-MULTI": (
        "cliques:5 --of edges",
        54.3,
        3.3,
        "--epochs 50 --width 64 --pool mean --degrees --rate .001 --decay .5 --decay-every 10",
    ),
}
ZINC = "--form general --width 64 --rate .003 --epochs 200 --epoch-steps 313"
PEER_SECONDS = 20
# NetworkX is stopped after this long on one graph, so its times are lower bounds.
GRAPH_SECONDS = 0.5


def read_graphs(collection: Path) -> list[nx.Graph]:
    """From a TU zip."""
    with zipfile.ZipFile(collection) as archive:
        owners, edges = (
            np.loadtxt(
                archive.open(f"{collection.stem}/{collection.stem}_{part}.txt"), int, delimiter=","
            )
            for part in ("graph_indicator", "A")
        )
    graphs = [nx.Graph() for _ in range(owners.max())]
    for vertex, owner in enumerate(owners, 1):
        graphs[owner - 1].add_node(vertex)
    for source, target in edges.tolist():
        graphs[owners[source - 1] - 1].add_edge(source, target)
    return [nx.convert_node_labels_to_integers(graph) for graph in graphs]


def by_networkx(graph: nx.Graph, patterns: list[nx.Graph]) -> float:
    started = time.perf_counter()
    for pattern in patterns:
        for _ in nx.isomorphism.GraphMatcher(graph, pattern).subgraph_isomorphisms_iter():
            if time.perf_counter() - started > GRAPH_SECONDS:
                return GRAPH_SECONDS
    return time.perf_counter() - started


def by_igraph(find: Callable[..., object]) -> Callable[[nx.Graph, list[nx.Graph]], float]:
    def timed(graph: nx.Graph, patterns: list[nx.Graph]) -> float:
        host, *shapes = (igraph.Graph(len(one), list(one.edges)) for one in [graph, *patterns])
        started = time.perf_counter()
        for shape in shapes:
            find(host, shape)
        return time.perf_counter() - started

    return timed


def substructures(data: Path) -> None:
    """The peers only find the copies. Our whole command also reads, tallies and writes."""
    lad = by_igraph(lambda host, shape: host.get_subisomorphisms_lad(shape, induced=True))
    vf2 = by_igraph(lambda host, shape: host.count_subisomorphisms_vf2(shape))
    cliquer = by_igraph(lambda host, shape: host.cliques(shape.vcount(), shape.vcount()))
    cases = [
        ("NCI1", "cycles", nx.cycle_graph, 8, {"igraph, LAD": lad}),
        (
            "IMDB-BINARY",
            "cliques",
            nx.complete_graph,
            5,
            {"igraph, VF2": vf2, "igraph, cliques()": cliquer},
        ),
    ]
    rows: list[Row] = []
    for name, family, make, largest, peers in cases:
        collection, patterns = data / f"collections/{name}.zip", f"{family}:{largest}"
        ours = best(
            "substructures",
            collection,
            "--patterns",
            patterns,
            "--threads",
            1,
            "-o",
            WORK / "counts.npy",
        ).seconds
        graphs = read_graphs(collection)
        random.Random(1).shuffle(graphs)
        for peer, timed in {"NetworkX": by_networkx, **peers}.items():
            spent, done = 0.0, 0
            while spent < PEER_SECONDS and done < len(graphs):
                spent += timed(graphs[done], [make(size) for size in range(3, largest + 1)])
                done += 1
            whole = spent * len(graphs) / done
            rows.append(
                [
                    f"{name}, {patterns}",
                    f"{ours:.3f}",
                    peer,
                    done,
                    f"{whole:.3g}",
                    f"{whole / ours:.0f}x",
                ]
            )
    table("Substructures", ["job", "ours, s", "peer", "graphs timed", "peer, s", "ratio"], rows)


def regular(data: Path) -> None:
    def fingerprints(graphs: Path, *flags: object) -> np.ndarray:
        model, values = WORK / "untrained.onnx", WORK / "fingerprints.npy"
        design = "--untrained --form general --layers 2 --width 64".split()
        once("gsn", graphs, "-o", model, *design, *flags, program="deepgraphlet-train")
        once("predict", graphs, "--model", model, "-o", values)
        return np.asarray(np.load(values), dtype=float)

    def row(family: Path) -> Row:
        graphs, rng = nx.read_graph6(family), random.Random(1)
        with (WORK / "doubled.g6").open("wb") as doubled:
            doubled.write(family.read_bytes())
            for graph in graphs:
                copy = nx.empty_graph(len(graph))
                order = rng.sample(range(len(graph)), len(graph))
                copy.add_edges_from((order[a], order[b]) for a, b in graph.edges)
                doubled.write(nx.to_graph6_bytes(copy, header=False))
        cells: Row = [family.stem, math.comb(len(graphs), 2)]
        for flags in (["--patterns", "cycles:6", "--of", "edges"], []):
            own, copies = np.split(fingerprints(WORK / "doubled.g6", *flags), 2)
            gaps = [np.linalg.norm(own[:at] - own[at], axis=1) for at in range(len(own))]
            cells += [
                (np.concatenate(gaps) >= 0.01).sum(),
                (np.linalg.norm(own - copies, axis=1) >= 0.01).sum(),
            ]
        return cells

    families = sorted(data.glob("collections/strongly-regular/*.g6"))
    header = [
        "family",
        "pairs",
        "GSN-e: pairs",
        "GSN-e: copies",
        "baseline: pairs",
        "baseline: copies",
    ]
    table("Told apart", header, (row(family) for family in families if int(family.stem[2:4]) <= 35))


def accuracy(data: Path) -> None:
    def scores(name: str, flags: str) -> list[str]:
        command = [
            RELEASE / "deepgraphlet-train",
            "gsn",
            data / f"collections/{name}.zip",
            "--cross-validate",
            "-q",
        ]
        lines = subprocess.check_output(
            [*map(str, command), *flags.split()], text=True
        ).splitlines()
        cells = (line.split("\t") for line in lines[1:])
        return [
            f"{100 * float(mean):.1f} ± {100 * float(spread):.1f}"
            for _, _, mean, spread, _ in cells
        ]

    rows = (
        [
            name,
            f"`{patterns}`",
            f"{mean} ± {spread}",
            *scores(name, f"--patterns {patterns} {flags}"),
            *scores(name, flags),
        ]
        for name, (patterns, mean, spread, flags) in PUBLISHED.items()
    )
    header = ["collection", "patterns", "paper", "GSN", "validated", "baseline", "validated"]
    table("Accuracy over ten folds", header, rows)


def zinc(data: Path) -> None:
    def row(patterns: str) -> Row:
        words = [
            "gsn",
            data / "collections/ZINC-12k.zip",
            "-o",
            WORK / "zinc.onnx",
            *f"{ZINC} {patterns}".split(),
        ]
        run = once(*words, program="deepgraphlet-train")
        return [patterns or "none", *re.findall(r"mae ([\d.]+)", run.summary)]

    rows = map(row, ["--patterns cycles:16 --non-induced", ""])
    table("ZINC-12k", ["patterns", "validation MAE", "test MAE"], rows)
