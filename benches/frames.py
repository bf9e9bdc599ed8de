"""Data frames beside files of the same edges, and PyTorch Geometric's transforms on ZINC-12k."""

import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from harness import ROOT, WORK, Row, table
from reading import SIZES, shuffled

PYG_PYTHON = ROOT / "target/pyg-env/bin/python"
RUNS = 3


def best_cpu_seconds(*jobs: Callable[[], object]) -> list[float]:
    """Of all threads. The jobs take turns, so that they see the same load."""

    def timed(job: Callable[[], object]) -> float:
        started = time.process_time()
        job()
        return time.process_time() - started

    runs = [[timed(job) for job in jobs] for _ in range(RUNS)]
    return [min(times) for times in zip(*runs, strict=True)]


def frames(_data: Path) -> None:
    import deepgraphlet as dg
    import pandas
    import polars

    def rows(nodes: str, path: Path, sources: dict[str, Callable[[], Any]]) -> Iterator[Row]:
        expected = dg.Graph(path)
        for kind, make in sources.items():
            source = make()
            if not np.array_equal(dg.Graph(source).edges(), expected.edges()):
                sys.exit(f"{kind} gave another graph than {path}")
            jobs = (partial(dg.Graph, each, threads=1) for each in (source, path))
            ours, of_file = best_cpu_seconds(*jobs)
            yield [nodes, kind, f"{ours:.2f} s", f"{of_file:.2f} s", f"{ours / of_file:.2f}"]
        path.unlink()

    ids = polars.DataFrame(shuffled(*SIZES[-1]), ["source", "target"], orient="row")
    names = ids.select(polars.format("n{}", column).alias(column) for column in ids.columns)
    text = WORK / "frame.txt"
    csv = WORK / "frame.csv"
    ids.write_csv(text, separator=" ", include_header=False)
    names.write_csv(csv)
    of_ids: dict[str, Callable[[], Any]] = {
        "pandas": ids.to_pandas,
        "Polars": ids.clone,
        "Arrow": ids.to_arrow,
    }
    of_names: dict[str, Callable[[], Any]] = {
        "pandas, Arrow strings": partial(pandas.read_csv, csv, dtype="string[pyarrow]"),
        "pandas, objects": partial(pandas.read_csv, csv, dtype=object),
        "pandas, categories": lambda: names.to_pandas().astype("category"),
        "Polars": names.clone,
        "Arrow": names.to_arrow,
        "NumPy strings": lambda: names.to_numpy().astype(str),
    }
    header = ["nodes", "source", "CPU time", "from text or CSV", "ratio"]
    found = [*rows("integers", text, of_ids), *rows("strings", csv, of_names)]
    table(f"A graph from {len(ids):,} edges", header, found)


def pyg(data: Path) -> None:
    """In the environment that has PyTorch."""
    subprocess.run([PYG_PYTHON, __file__, data / "collections/ZINC-12k.zip"], check=True)


def transforms(collection: Path) -> None:
    import deepgraphlet as dg
    import torch
    from deepgraphlet.pyg import AddOrbitCounts, AddSubstructureCounts
    from torch_geometric.data import Data

    def as_data(graph: Any) -> Any:
        one_way = torch.from_numpy(graph.edges().T)
        return Data(edge_index=torch.cat([one_way, one_way.flip(0)], 1), num_nodes=graph.node_count)

    molecules = list(map(as_data, dg.Collection(collection)))
    jobs = {
        "orbits of nodes": AddOrbitCounts(),
        "orbits of edges": AddOrbitCounts(of="edges"),
        "cycles:8 of nodes": AddSubstructureCounts("cycles:8", induced=False),
        "cycles:8 of edges": AddSubstructureCounts("cycles:8", induced=False, of="edges"),
    }

    def row(name: str) -> Row:
        (seconds,) = best_cpu_seconds(lambda: list(map(jobs[name], molecules)))
        return [name, f"{seconds:.2f} s", f"{len(molecules) / seconds:,.0f}"]

    header = ["transform", "CPU time", "graphs a second"]
    table(f"The transforms on {collection.stem}", header, map(row, jobs))


if __name__ == "__main__":
    transforms(Path(sys.argv[1]))
