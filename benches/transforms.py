"""PyTorch Geometric's transforms on ZINC-12k."""

import subprocess
import sys
from pathlib import Path
from typing import Any

from harness import ROOT, Row, best_cpu_seconds, table

PYG_PYTHON = ROOT / "target/pyg-env/bin/python"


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
