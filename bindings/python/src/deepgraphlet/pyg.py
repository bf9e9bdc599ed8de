"""Transforms for PyTorch Geometric, which add counts to a Data's nodes or edges.

The graph is taken as undirected, unless `directed` is given. Edges get a row for each column of
`edge_index`: both directions and any repeats get the same, and a loop gets zeros.
"""

import hashlib
from abc import abstractmethod
from functools import cache
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch_geometric.transforms import BaseTransform

from . import _abi, _inputs
from ._arguments import choice
from ._batch import batch_arguments, count_batch
from ._collection import Collection, CollectionSource
from ._count import Counted, CountOptions, Order, count
from ._estimate import estimate
from ._job import BRIEF_SIZE, Job
from ._options import Method, sampling_options
from ._patterns import IDENTIFIED, Identified, Patterns
from ._substructures import substructures
from .errors import ArgumentError, LimitError

__all__ = ["AddOrbitCounts", "AddSubstructureCounts"]

# Hexadecimal digits that stand for a list of patterns: 64 bits.
DIGEST_LENGTH = 16


class _AddCounts(BaseTransform):
    """What both transforms do with their counts. `name` is the attribute's, by default."""

    def __init__(
        self, name: str, of: Identified, induced: bool, log: bool, attr_name: str | None
    ) -> None:
        choice("of", of, IDENTIFIED)
        if attr_name == "auto":
            # With as many edges as nodes, PyTorch Geometric knows an edge's attribute by "edge".
            attr_name = name if of == "nodes" else f"edge_{name}"
        self.of = of
        self.induced = induced
        self.log = log
        self.attr_name = attr_name

    def forward(self, data: Any) -> Any:
        graph = _inputs.from_data(data)
        # In a DataLoader's worker this is 1, so that the workers do not fight over the CPUs.
        counts = self._count(graph, threads=torch.get_num_threads())
        features = self._tensor(counts).to(data.edge_index.device)
        if self.attr_name is not None:
            data[self.attr_name] = features
        else:
            _append(data, "x" if self.of == "nodes" else "edge_attr", features)
        return data

    def __repr__(self) -> str:
        # A data set stores this, to tell whether its files are from the same pre_transform.
        shared = dict(of=self.of, induced=self.induced, log=self.log, attr_name=self.attr_name)
        arguments = (f"{name}={value!r}" for name, value in (self._arguments() | shared).items())
        return f"{type(self).__name__}({', '.join(arguments)})"

    @abstractmethod
    def _count(self, graph: _inputs.Numbered, *, threads: int) -> NDArray[Any]: ...

    @abstractmethod
    def _arguments(self) -> dict[str, object]:
        """The subclass's own, for repr()."""

    def _tensor(self, counts: NDArray[Any]) -> Any:
        if self.log:
            counts = np.log1p(counts.astype(np.float64))
        if counts.dtype.kind == "f":
            return torch.tensor(counts, dtype=torch.get_default_dtype())
        if counts.max(initial=0) > np.iinfo(np.int64).max:
            raise LimitError(f"the count {counts.max()} does not fit torch.int64; use `log=True`")
        return torch.from_numpy(counts.astype(np.int64))


def _append(data: Any, name: str, features: Any) -> None:
    earlier = getattr(data, name, None)
    if earlier is None:
        data[name] = features
    else:
        data[name] = torch.column_stack([earlier, features])


# Not in a transform, which must be pickled.
_count_options = cache(CountOptions)


class AddOrbitCounts(_AddCounts):
    """Adds how often each node or edge is in each orbit, numbered as in ORCA.

    Args:
        of: What gets a row: each of the "nodes", or each of the "edges".
        order: The most nodes in a graphlet. Orders 3, 4 and 5 give nodes 4, 15 and 73 columns, and
            edges 2, 12 and 68. Order 6 gives nodes 480, and is only counted exactly.
            The default is 5, or 4 with `directed`.
        induced: If false, every copy of a pattern counts, whatever other edges join its nodes.
        directed: Count the exact directed orbits of nodes: 33 for order 3, and 730 for order 4.
        method: "exact" gives int64. "auto", "model" and "sample" give floats, as
            deepgraphlet.estimate() does, and only the induced orbits of nodes.
        samples: As for deepgraphlet.estimate().
        seed: Likewise.
        log: Give ln(1 + count), as floats.
        attr_name: The attribute that gets them. "auto" is "orbits" or "edge_orbits". With None they
            become further columns of `x` or `edge_attr`.
    """

    def __init__(
        self,
        *,
        of: Identified = "nodes",
        order: Order | None = None,
        induced: bool = True,
        directed: bool = False,
        method: Method = "exact",
        samples: int | None = None,
        seed: int = 1,
        log: bool = False,
        attr_name: str | None = "auto",
    ) -> None:
        super().__init__("orbits", of, induced, log, attr_name)
        # Bad values are refused here, and not in a worker.
        choice("method", method, _abi.METHOD)
        sampling_options(samples, seed)
        if order is None:
            order = 4 if directed else 5
        self._node_orbits = len(CountOptions("orbits", order, induced, directed=directed).columns)
        if directed and (of == "edges" or method != "exact"):
            raise ArgumentError("with directions there are only the exact orbits of nodes")
        if method != "exact" and (of == "edges" or not induced):
            raise ArgumentError('only induced orbits of nodes are estimated; use `method="exact"`')
        if self._node_orbits > _abi.NODE_ORBITS and (of == "edges" or method != "exact"):
            raise ArgumentError("order 6 has only the exact orbits of nodes")
        if method == "exact" and samples is not None:
            raise ArgumentError('samples does not apply to `method="exact"`')
        self.order = order
        self.directed = directed
        self.method = method
        self.samples = samples
        self.seed = seed

    def _count(self, graph: _inputs.Numbered, *, threads: int) -> NDArray[Any]:
        if self.method != "exact":
            estimated = estimate(
                graph,
                of="orbits",
                method=self.method,
                samples=self.samples,
                seed=self.seed,
                threads=threads,
            )
            return estimated.values[:, : self._node_orbits]
        if self.of == "nodes":
            return self._count_exactly(graph, "orbits", threads)
        collection = Collection([graph], threads=threads)
        distinct = graph._replace(edges=collection._edges)
        counts = self._count_exactly(distinct, "edge-orbits", threads)
        return collection._by_given_edge(counts, len(graph.edges))

    def _count_exactly(self, graph: _inputs.Numbered, of: Counted, threads: int) -> NDArray[Any]:
        if graph.node_count + len(graph.edges) > BRIEF_SIZE:
            return count(
                graph,
                of=of,
                order=self.order,
                induced=self.induced,
                directed=self.directed,
                threads=threads,
            ).values
        # For a molecule, calling the library takes longer than counting. A batch needs only one
        # call, though it gives each graph only one thread.
        options = _count_options(of, self.order, self.induced, directed=self.directed)
        row_count = graph.node_count if of == "orbits" else len(graph.edges)
        return count_batch(Job(threads=threads), batch_arguments([graph]), options, row_count)

    def _arguments(self) -> dict[str, object]:
        sampling = dict(method=self.method, samples=self.samples, seed=self.seed)
        return dict(order=self.order, directed=self.directed, **sampling)


class AddSubstructureCounts(_AddCounts):
    """Adds the identifiers of a Graph Substructure Network: the counts of any patterns, by orbit.

    Args:
        patterns: Patterns, or whatever Patterns() takes, such as "cycles:8,cliques:5".
        of: "nodes" for GSN-v, or "edges" for GSN-e.
        induced: If false, every copy of a pattern counts, whatever other edges join its nodes.
        homomorphisms: Count the maps of a pattern that keep its edges, and may use a node twice.
        log: Give ln(1 + count) as floats, in place of int64.
        attr_name: The attribute that gets them. "auto" is "identifiers" or "edge_identifiers". With
            None they become further columns of `x` or `edge_attr`.
    """

    def __init__(
        self,
        patterns: "Patterns | CollectionSource",
        *,
        of: Identified = "nodes",
        induced: bool = True,
        homomorphisms: bool = False,
        log: bool = False,
        attr_name: str | None = "auto",
    ) -> None:
        super().__init__("identifiers", of, induced, log, attr_name)
        self.patterns = patterns if isinstance(patterns, Patterns) else Patterns(patterns)
        self.homomorphisms = homomorphisms

    def _count(self, graph: _inputs.Numbered, *, threads: int) -> NDArray[Any]:
        return substructures(
            edge_index=graph.edges.T,
            node_count=graph.node_count,
            patterns=self.patterns,
            of=self.of,
            induced=self.induced,
            homomorphisms=self.homomorphisms,
            threads=threads,
        ).values

    def _arguments(self) -> dict[str, object]:
        # A file's name would not tell that its patterns have changed.
        shapes = repr(list(self.patterns.legend(self.of).values()))
        digest = hashlib.sha256(shapes.encode()).hexdigest()[:DIGEST_LENGTH]
        return dict(patterns=self.patterns._families or digest, homomorphisms=self.homomorphisms)
