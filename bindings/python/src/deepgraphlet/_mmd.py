"""The orbit MMD, by which generators of graphs are judged."""

from collections.abc import Callable, Iterable
from typing import Literal, TypeAlias, Unpack

import numpy as np
from numpy.typing import NDArray

from ._batch import count_many
from ._graph import GraphSource
from ._job import Job, Resources
from ._notices import Notice
from .errors import ArgumentError

Kernel: TypeAlias = Literal["gaussian", "gaussian_tv"]
Floats: TypeAlias = NDArray[np.float64]
Distance: TypeAlias = Callable[[Floats], Floats]

# Both are those of GraphRNN's script, which later papers kept.
ORDER: Literal[4] = 4
SIGMA = 30.0


def _euclidean(differences: Floats) -> Floats:
    return np.asarray(np.linalg.norm(differences, axis=1))


def _total_variation(differences: Floats) -> Floats:
    return np.asarray(np.abs(differences).sum(axis=1) / 2)


DISTANCES: dict[str, Distance] = {"gaussian": _euclidean, "gaussian_tv": _total_variation}


def orbit_mmd(
    reference: Iterable[GraphSource],
    generated: Iterable[GraphSource],
    *,
    kernel: Kernel = "gaussian",
    sigma: float = SIGMA,
    **resources: Unpack[Resources],
) -> float:
    """The squared maximum mean discrepancy between two sets of graphs, as papers report it.

    A graph is described by the mean over its nodes of the orbits O0 to O14. Two graphs at a
    distance d have the kernel exp(-d² / (2 sigma²)). Graphs without nodes are left out.

    Args:
        reference: Graphs, or whatever Graph() takes, such as a PyTorch Geometric data set.
        generated: Likewise.
        kernel: With "gaussian", d is Euclidean, as in GraphRNN. With "gaussian_tv" it is half the
            sum of the absolute differences, as in GRAN, SPECTRE and DiGress.
        sigma: The kernel's width.
        **resources: As for estimate().
    """
    if kernel not in DISTANCES:
        raise ArgumentError(f"kernel must be {' or '.join(map(repr, DISTANCES))}, not {kernel!r}")
    if not sigma > 0:
        raise ArgumentError(f"sigma must be above 0, not {sigma}")
    job = Job(**resources)
    real = _mean_orbits(reference, "reference", job)
    made = _mean_orbits(generated, "generated", job)

    def mean_kernel(left: Floats, right: Floats) -> float:
        # A row at a time, so that the memory does not grow with the number of pairs.
        distances = (DISTANCES[kernel](right - row) for row in left)
        return float(np.mean([np.exp(-((row / sigma) ** 2) / 2).mean() for row in distances]))

    return mean_kernel(real, real) + mean_kernel(made, made) - 2 * mean_kernel(real, made)


def _mean_orbits(graphs: Iterable[GraphSource], name: str, job: Job) -> Floats:
    """A row for each graph that has nodes."""
    batch = count_many(graphs, of="orbits", order=ORDER, **job.resources)
    node_counts = np.diff(batch.offsets)
    kept = np.flatnonzero(node_counts)
    if not kept.size:
        raise ArgumentError(f"{name} has no graph with a node")
    if left_out := len(node_counts) - len(kept):
        text = f"{left_out} of the {name} graphs left out, for having no node"
        job.add_notices([Notice("dropped", is_warning=True, text=text)])
    totals = np.add.reduceat(batch.values.astype(np.float64), batch.offsets[kept])
    return np.asarray(totals / node_counts[kept, None])
