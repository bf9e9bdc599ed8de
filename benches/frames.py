"""Data frames beside files of the same edges."""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from harness import WORK, Row, best_cpu_seconds, table
from reading import SIZES, shuffled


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
