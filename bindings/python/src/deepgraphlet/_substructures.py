"""Substructure identifiers: the counts of any patterns, by orbit."""

from typing import Any, Required, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _abi, _inputs
from ._abi import call
from ._arguments import FilePath, choice
from ._batch import offsets_of
from ._collection import Collection, CollectionSource, as_collection
from ._graph import Graph, GraphSource, as_graph, is_edge_array
from ._job import Job, Resources
from ._output import set_output, warn_of_lost_names
from ._patterns import IDENTIFIED, Identified, Patterns
from ._tables import Batch, Outcome, Table
from ._wide import whole_counts
from .errors import ArgumentError


class SubstructureKeywords(Resources, total=False):
    patterns: "Required[Patterns | CollectionSource]"
    of: Identified
    induced: bool
    homomorphisms: bool


@overload
def substructures(
    graph: Collection, *, output: None = None, **keywords: Unpack[SubstructureKeywords]
) -> Batch: ...


@overload
def substructures(
    graph: GraphSource = None,
    *,
    edge_index: ArrayLike | None = None,
    node_count: int | None = None,
    output: None = None,
    **keywords: Unpack[SubstructureKeywords],
) -> Table: ...


@overload
def substructures(
    graph: GraphSource, *, output: FilePath, **keywords: Unpack[SubstructureKeywords]
) -> Outcome: ...


def substructures(
    graph: GraphSource = None,
    *,
    patterns: "Patterns | CollectionSource",
    edge_index: ArrayLike | None = None,
    node_count: int | None = None,
    of: Identified = "nodes",
    induced: bool = True,
    homomorphisms: bool = False,
    output: FilePath | None = None,
    **resources: Unpack[Resources],
) -> Table | Outcome:
    """How often each node or edge lies in each orbit of each pattern, typed as count()'s.

    Args:
        graph: A Graph, or whatever Graph() takes; or a Collection, which gives a Batch. A Data
            counts as its `edge_index`.
        patterns: Patterns, or whatever Patterns() takes, such as "cycles:8,cliques:5".
        edge_index: In place of `graph`, integers of shape (2, m), as PyTorch Geometric has them.
            Edges then have a row for each column: both directions get the same, and a loop gets
            zeros. Nodes have a row for each id from 0.
        node_count: The nodes of `edge_index`. By default, one more than its largest id.
        of: What has a row: each of the "nodes" or each of the "edges".
        induced: If false, every copy of a pattern counts, whatever other edges join its nodes.
        homomorphisms: Count the maps of a pattern that keep its edges, and may use a node twice.
        output: Write the table to this file, as for estimate(), and give only the notices.
        **resources: As for estimate().
    """
    graph = _inputs.graph_or_edge_index(graph, edge_index, node_count)
    if _inputs.is_data(graph):
        graph = _inputs.from_data(graph)
    given = graph if isinstance(graph, _inputs.Numbered) else None
    if output is not None and given is not None:
        raise ArgumentError("output does not apply to an edge_index")
    if given is None and isinstance(graph, list | tuple) and graph and not is_edge_array(graph[0]):
        raise TypeError("give many graphs as a Collection")
    job = Job(**resources)
    level = choice("of", of, IDENTIFIED)
    options = _abi.Options()
    call("dg_options_new", options)
    call("dg_options_set_induced", options, bool(induced))
    call("dg_options_set_homomorphisms", options, bool(homomorphisms))
    if not isinstance(patterns, Patterns):
        patterns = Patterns(patterns, **resources)
        job.notices += patterns.notices
    columns = tuple(patterns.legend(of))

    source: Graph | Collection
    if given is not None:
        source = as_collection([given], job)
    else:
        source = graph if isinstance(graph, Collection) else as_graph(graph, job)
    is_graph = isinstance(source, Graph)
    function = "dg_graph_substructures" if is_graph else "dg_collection_substructures"
    arguments = (source._handle, patterns._handle, options, level)

    if output is not None:
        set_output(options, output)
        if isinstance(source, Graph):
            warn_of_lost_names(job, source, output)
        job.run(f"{function}_wide", *arguments, None, 0)
        return Outcome(notices=job.notices)

    def fill(function: str, counts: NDArray[Any]) -> None:
        job.run(function, *arguments, counts, counts.size)

    def count(row_count: int) -> NDArray[Any]:
        return whole_counts(function, (row_count, len(columns)), fill)

    rows: NDArray[Any]
    if isinstance(source, Graph):
        rows = source.nodes if of == "nodes" else source.edges(**resources)
        values = count(len(rows))
    elif given is None:
        offsets = offsets_of(source.node_counts if of == "nodes" else source.edge_counts)
        values = count(offsets[-1])
        if of == "nodes":
            rows = np.arange(len(values)) - offsets[:-1].repeat(source.node_counts)
        else:
            rows = source._edges.astype(np.int64)
        return Batch(values, rows, columns, offsets, notices=job.notices)
    elif of == "nodes":
        rows = np.arange(given.node_count)
        values = count(len(rows))
    else:
        rows = given.edges.astype(np.int64)
        values = source._by_given_edge(count(source._shape("edges").rows), len(rows))
    return Table(values, rows, columns, notices=job.notices)
