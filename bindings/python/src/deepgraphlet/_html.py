"""One HTML page about a graph."""

from collections.abc import Hashable, Iterable
from pathlib import Path
from typing import Unpack

from numpy.typing import ArrayLike

from . import _abi
from ._abi import call
from ._arguments import FilePath, c_string
from ._graph import GraphSource, as_graph, is_path
from ._job import Job, Resources
from ._library import library
from ._model import Model
from ._options import (
    ExactOrder,
    Method,
    choose_rows,
    estimate_options,
    node_names,
    set_random_graphs,
)
from ._report import read_report
from ._tables import Page


def html_report(
    graph: GraphSource = None,
    *,
    edge_index: ArrayLike | None = None,
    node_count: int | None = None,
    title: str | None = None,
    nodes: Iterable[Hashable] | None = None,
    directed: bool = False,
    random_graphs: int | None = None,
    method: Method = "auto",
    exact_up_to: ExactOrder | None = None,
    samples: int | None = None,
    seed: int = 1,
    model: Model | FilePath | None = None,
    device: str = "cpu",
    **resources: Unpack[Resources],
) -> Page:
    """One HTML page about a graph, as `deepgraphlet report` writes it.

    Args:
        graph: A Graph, or whatever Graph() takes. The nodes of a NetworkX or igraph graph are shown
            by their row numbers.
        edge_index: In place of `graph`, with any `node_count`, as for estimate().
        title: The heading. By default, the file name of a path, or else "Graph".
        nodes: The names of nodes that the page must hold, however large the graph.
        directed: Report on directed patterns, which are always counted.
        random_graphs: To compare with. By default 1,000, or as few as 20 on a large graph.
        method: "auto" is exact where that takes under about a minute. Otherwise frequencies are
            estimated, and the other keywords are as for estimate().
    """
    job = Job(**resources)
    options = estimate_options(job, method, exact_up_to, samples, seed, model, device, audit=False)
    call("dg_options_set_directed", options, bool(directed))
    set_random_graphs(options, random_graphs)
    wanted = node_names(nodes)
    built = as_graph(graph, job, edge_index, node_count, directed=directed)
    if wanted is not None:
        choose_rows(options, built, wanted)
    if title is None:
        title = Path(graph).name if is_path(graph) else "Graph"
    page = _abi.Text()
    report = _abi.Report()
    job.run("dg_graph_html_report", built._handle, c_string(title), options, page, report)
    html = library.dg_text_string(page).decode()
    return Page(html=html, **vars(read_report(report, job, has_audit=True)))
