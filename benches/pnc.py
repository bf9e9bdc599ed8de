"""Compressing collections, beside xz and zstd, and with igraph as the judge of the round trip."""

import shutil
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import igraph
import networkx as nx
import numpy as np
from gsn import read_graphs
from harness import RELEASE, WORK, best, once, table

Row = list[object]

NAMES = ["MUTAG", "PTC", "ZINC", "NCI1", "PROTEINS", "IMDB-BINARY", "IMDB-MULTI"]
PACKED = WORK / "packed.dgc"
NULL_MODELS = ["uniform", "edge_list", "erdos_renyi"]


def as_graph6(data: Path, name: str) -> tuple[Path, int]:
    """The file, and its edges."""
    graphs, path = read_graphs(data / f"collections/{name}.zip"), WORK / f"{name}.g6"
    path.write_bytes(b"".join(nx.to_graph6_bytes(graph, header=False) for graph in graphs))
    return path, sum(graph.size() for graph in graphs)


def compression(data: Path) -> None:
    def column(name: str) -> dict[str, str]:
        collection, (text, edges), cells = (
            data / f"collections/{name}.zip",
            as_graph6(data, name),
            {},
        )

        def ours(*flags: object, before: float = 0) -> str:
            seconds = once("compress", collection, "-o", PACKED, *flags).seconds + before
            return f"{8 * PACKED.stat().st_size / edges:.3f} ({seconds:.1f})"

        for partitioner in ["search", "louvain", "label-propagation", "block-model"]:
            cells[f"`{partitioner}`"] = ours("--structure-only", "--partitioner", partitioner)
        training = once("pnc", collection, "-o", WORK / "pnc.onnx", program="deepgraphlet-train")
        cells["`learned`, with training"] = ours(
            "--structure-only", "--model", WORK / "pnc.onnx", before=training.seconds
        )
        words = [RELEASE / "deepgraphlet", "compress", collection, "-o", PACKED, "-q"]
        parts = [
            line.split()
            for line in subprocess.check_output(list(map(str, words)), text=True).splitlines()
        ]
        cells |= {part: f"{float(bits):.2f}" for part, _, bits in parts if part in NULL_MODELS}
        for command in ["xz -9", "zstd -19"]:
            started = time.perf_counter()
            size = len(subprocess.check_output([*command.split(), "-c", str(text)]))
            cells[f"`{command}`"] = f"{8 * size / edges:.3f} ({time.perf_counter() - started:.2f})"
        return cells | {"`search`, with labels": ours()}

    columns = [column(name) for name in NAMES]
    rows = ([title, *(cells[title] for cells in columns)] for title in columns[0])
    table("Bits per edge (seconds)", ["", *NAMES], rows)


def labelled_graphs(
    folder: Path, with_labels: bool
) -> list[tuple[igraph.Graph, list[int] | None, object]]:
    """Each graph, its vertices' labels, and its own values. These collections have no others."""

    def read(part: str, kind: type = int) -> np.ndarray:
        file = folder / f"{folder.name}_{part}.txt"
        return np.loadtxt(file, kind, delimiter=",") if file.exists() else np.empty(0)

    owners, edges, labels = read("graph_indicator"), read("A") - 1, read("node_labels")
    own = np.concatenate([read("graph_labels"), read("graph_attributes", float)])
    starts, graphs = np.searchsorted(owners, np.arange(1, owners.max() + 2)), []
    edges = edges[np.argsort(edges[:, 0])]
    for number, (first, end) in enumerate(zip(starts, starts[1:], strict=False)):
        inside = edges[slice(*np.searchsorted(edges[:, 0], [first, end]))] - first
        graph = igraph.Graph(end - first, inside.tolist()).simplify()
        graphs.append(
            (graph, labels[first:end].tolist(), own[number]) if with_labels else (graph, None, None)
        )
    return graphs


def round_trips(data: Path) -> None:
    def survivors(name: str, with_labels: bool) -> str:
        collection = data / f"collections/{name}.zip"
        with zipfile.ZipFile(collection) as archive:
            archive.extractall(WORK)
        once("compress", collection, "-o", PACKED, *[] if with_labels else ["--structure-only"])
        once("decompress", PACKED, "-o", WORK / "BACK")
        given, back = (labelled_graphs(WORK / folder, with_labels) for folder in (name, "BACK"))
        for folder in (name, "BACK"):
            shutil.rmtree(WORK / folder)
        alike = sum(
            one[2] == other[2] and one[0].isomorphic_bliss(other[0], color1=one[1], color2=other[1])
            for one, other in zip(given, back, strict=True)
        )
        if alike < len(given):
            sys.exit(f"only {alike} of the {len(given)} graphs of {name} came back")
        return f"{alike} of {len(given)}"

    rows = ([name, survivors(name, True), survivors(name, False)] for name in NAMES)
    table("Graphs that come back", ["collection", "with labels", "structure only"], rows)


def compression_time(data: Path) -> None:
    lines = as_graph6(data, "ZINC")[0].read_text().splitlines(keepends=True)

    def row(title: str, collection: Path) -> Row:
        there = best("compress", collection, "-o", PACKED)
        back = best("decompress", PACKED, "-o", WORK / "BACK")
        shutil.rmtree(WORK / "BACK")
        return [title, f"{there.seconds:.2f}", f"{back.seconds:.2f}"]

    def of_graphs(count: int) -> Row:
        (WORK / "some.g6").write_text("".join((lines * 10)[:count]))
        return row(f"{count:,} graphs", WORK / "some.g6")

    rows = [
        *map(of_graphs, [1200, 12_000, 120_000]),
        row("the sample, with labels", data / "collections/ZINC.zip"),
    ]
    table("ZINC", ["", "compress, s", "decompress, s"], rows)
