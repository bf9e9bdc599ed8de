"""Every command of both programs, each path that it reads and writes, and files to run it on."""

import os
import shutil
from dataclasses import dataclass, field
from pathlib import Path

import networkx as nx
from support import (
    DATA,
    PROGRAM,
    TRAINER,
    cli,
    edge_text,
    grown_edges,
    molecules,
    write,
    write_graph6,
    write_tu,
)


@dataclass
class Command:
    program: Path
    # Its name, and the words that are not paths. Positional paths come after the name, in order.
    name: str
    flags: str
    # Each path's flag, or its positional argument as the completion scripts call it.
    inputs: dict
    outputs: dict
    # Whether it prints a result, although its outputs are named.
    prints: bool = False
    keeps_checkpoint: bool = False
    # The words between its name and its paths.
    first: list = field(default_factory=list)

    def words(self, changes=None):
        """A path that is changed to None is left out."""
        words = [self.program, *self.name.split(), *self.first]
        for flag, path in {**self.inputs, **self.outputs, **(changes or {})}.items():
            if path is not None:
                words += [flag, path] if flag.startswith("--") else [path]
        return list(map(str, [*words, *self.flags.split()]))

    def __str__(self):
        return self.name


GRAPH = {"graph": "graph.txt"}
SET = {"collection": "SET"}
NODES = {"--nodes": "nodes.txt"}
PATTERNS = {"--patterns": "patterns.g6"}
TABLE = {"--output": "out.tsv"}
MODEL = {"--output": "out.onnx"}
COMMANDS = [
    Command(
        PROGRAM,
        "estimate",
        "",
        GRAPH | NODES,
        TABLE | {"--errors": "errors.tsv"},
        keeps_checkpoint=True,
    ),
    Command(
        PROGRAM,
        "estimate",
        "--samples 4",
        GRAPH | {"--model": "trees.onnx"},
        TABLE,
        keeps_checkpoint=True,
    ),
    Command(PROGRAM, "count", "", GRAPH | NODES, TABLE),
    Command(PROGRAM, "count", "--order 3", GRAPH | {"--pairs": "pairs.txt"}, TABLE),
    Command(PROGRAM, "motifs", "--random-graphs 2", GRAPH, TABLE),
    Command(PROGRAM, "similar", "", GRAPH | NODES | {"--in": "other.txt"}, TABLE),
    Command(PROGRAM, "compare", "", {"graphs": "graph.txt"}, TABLE, first=["other.txt"]),
    Command(PROGRAM, "report", "--random-graphs 2", GRAPH | NODES, {"--output": "out.html"}),
    Command(PROGRAM, "orca", "", {"input": "other.txt"}, {"output": "out.txt"}, first=["node", 4]),
    Command(PROGRAM, "tuples", "", GRAPH, TABLE),
    Command(PROGRAM, "substructures", "", SET | PATTERNS, TABLE | {"--legend": "legend.tsv"}),
    Command(PROGRAM, "predict", "", SET | {"--model": "gsn.onnx"}, TABLE),
    Command(
        PROGRAM,
        "compress",
        "",
        SET | {"--model": "partitioner.onnx"},
        {"--output": "out.dgc", "--dictionary": "atoms.g6", "--picture": "atoms.svg"},
        prints=True,
    ),
    Command(PROGRAM, "decompress", "", {"input": "set.dgc"}, {"--output": "out.g6"}),
    Command(PROGRAM, "convert", "", GRAPH, {"output": "out.dgg"}),
    Command(PROGRAM, "generate rmat", "--scale 6 --edges 100", {}, {"--output": "out.txt"}),
    Command(PROGRAM, "info", "", GRAPH, {}, prints=True),
    Command(
        PROGRAM, "score", "", {"estimate": "counts.tsv", "truth": "truth.tsv"}, {}, prints=True
    ),
    Command(
        TRAINER,
        "lgf",
        "--steps 1",
        {"graphs": "graph.txt", "--validate": "other.txt", "--init": "trees.onnx"},
        MODEL,
        keeps_checkpoint=True,
    ),
    Command(
        TRAINER,
        "gsn",
        "--layers 1 --width 4 --epochs 1 --epoch-steps 1 --cross-validate=published",
        SET | PATTERNS,
        MODEL | {"--predictions": "own.tsv"},
        prints=True,
        keeps_checkpoint=True,
    ),
    Command(TRAINER, "pnc", "--rounds 1", {"collection": "patterns.g6"}, MODEL),
]
WRITING = [command for command in COMMANDS if command.outputs]


def named(name):
    return next(command for command in COMMANDS if command.name == name)


def write_inputs():
    edges = grown_edges(12)
    write("graph.txt", edge_text(grown_edges(20)))
    write("other.txt", f"12 {len(edges)}\n" + edge_text(edges))
    write("nodes.txt", "0\n5\n")
    write("pairs.txt", "0 5\n")
    write_graph6("patterns.g6", [nx.cycle_graph(5), nx.path_graph(3)])
    graphs = molecules(20)
    write_tu(
        "SET",
        graphs,
        graph_labels=[number % 2 for number in range(len(graphs))],
        node_labels=[0 for graph in graphs for _ in graph],
        edge_labels=[0 for graph in graphs for _ in 2 * list(graph.edges)],
    )
    for model in ["trees", "gsn", "partitioner"]:
        shutil.copy(DATA / f"{model}.onnx", ".")
    cli("compress", "SET", "-o", "set.dgc")
    cli("count", "graph.txt", "-o", "counts.tsv")
    shutil.copy("counts.tsv", "truth.tsv")


def contents():
    """Of the current folder and all within it, with None for a folder or a pipe."""
    paths = [Path(folder, name) for folder, *names in os.walk(".") for name in sum(names, [])]
    return {str(path): path.read_bytes() if path.is_file() else None for path in paths}
