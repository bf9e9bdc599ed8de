"""Similar nodes, and distances between graphs."""

from collections.abc import Hashable, Iterable
from ctypes import c_uint32
from typing import Literal, TypeAlias, Unpack, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _abi
from ._abi import call
from ._arguments import FilePath, choice, unsigned
from ._graph import GraphKeywords, GraphSource, as_graph, is_edge_array
from ._job import Job, Resources
from ._model import Model
from ._options import ExactOrder, Method, estimate_options, node_names
from ._output import set_output, warn_of_lost_names
from ._report import read_report
from ._tables import Matches, Outcome, Report

Distance: TypeAlias = Literal["gcd11", "gcd73", "gdda", "rgfd", "dgcd13", "dgcd129"]
DIRECTED_DISTANCES = ("dgcd13", "dgcd129")

SIMILARITY_NAMES = {number: name for name, number in _abi.SIMILARITY.items()}


class PlanKeywords(Resources, total=False):
    method: Method
    exact_up_to: ExactOrder | None
    samples: int | None
    seed: int
    model: Model | FilePath | None
    device: str


class SimilarKeywords(PlanKeywords, GraphKeywords, total=False):
    other: GraphSource | None
    top: int
    directed: bool


class CompareKeywords(PlanKeywords, total=False):
    measure: Distance | None
    directed: bool


@overload
def similar(
    graph: GraphSource = None,
    nodes: Iterable[Hashable] | None = None,
    *,
    output: None = None,
    **keywords: Unpack[SimilarKeywords],
) -> Matches: ...


@overload
def similar(
    graph: GraphSource = None,
    nodes: Iterable[Hashable] | None = None,
    *,
    output: FilePath,
    **keywords: Unpack[SimilarKeywords],
) -> Outcome: ...


def similar(
    graph: GraphSource = None,
    nodes: Iterable[Hashable] | None = None,
    *,
    edge_index: ArrayLike | None = None,
    node_count: int | None = None,
    other: GraphSource | None = None,
    top: int = 10,
    directed: bool = False,
    method: Method = "auto",
    exact_up_to: ExactOrder | None = None,
    samples: int | None = None,
    seed: int = 1,
    model: Model | FilePath | None = None,
    device: str = "cpu",
    output: FilePath | None = None,
    **resources: Unpack[Resources],
) -> Matches | Outcome:
    """The nodes that are most like each of some given ones.

    Nearly all the time goes into counting, so ask for many nodes in one call.

    Args:
        graph: A Graph, or whatever Graph() takes.
        edge_index: In place of `graph`, with any `node_count`, as for estimate().
        nodes: The names of the nodes to find matches for.
        other: The graph to look in. By default `graph`, where no node matches itself.
        top: The matches for each node. It is lowered to the nodes that there are to choose from.
        directed: Compare the 730 directed orbits, which are always counted.
        method: "exact" compares orbits. So does "auto", which estimates them where counting would
            take over about a minute. With another method, a model, a device or `exact_up_to`, or
            without ONNX Runtime on such a graph, estimated frequencies are compared. These keywords
            are as for estimate().
        output: Write the matches to this file, as for estimate(), and give only the `measure` and
            the notices.
    """
    job = Job(**resources)
    top = unsigned("top", top, bits=64, least=1)
    options = estimate_options(job, method, exact_up_to, samples, seed, model, device, audit=False)
    call("dg_options_set_directed", options, bool(directed))
    wanted = node_names(nodes)
    if wanted is None:
        raise TypeError("nodes is a collection of names, not None")
    built = as_graph(graph, job, edge_index, node_count, directed=directed)
    asked = built.indices(wanted)
    searched = built if other is None else as_graph(other, job, directed=directed)
    # Within one graph, a node is not its own match.
    candidates = max(built.node_count - 1, 0) if other is None else searched.node_count
    top = min(top, candidates)
    if output is not None:
        set_output(options, output)
        for named in [built] if other is None else [built, searched]:
            warn_of_lost_names(job, named, output)

    shape = (len(asked) if output is None else 0, top)
    found = np.empty(shape, np.uint32)
    similarities = np.empty(shape, np.float64)
    used = c_uint32()
    job.run(
        "dg_graph_similar",
        *(built._handle, asked, asked.size, None if other is None else searched._handle),
        *(options, top, found, similarities, found.size, used),
    )
    measure = SIMILARITY_NAMES[used.value]
    if output is not None:
        return Outcome(measure, notices=job.notices)
    matches = searched.nodes[found]
    return Matches(built.nodes[asked], matches, similarities, measure, notices=job.notices)


@overload
def compare(
    graphs: Iterable[GraphSource],
    *,
    report: Literal[False] = False,
    **keywords: Unpack[CompareKeywords],
) -> NDArray[np.float64]: ...


@overload
def compare(
    graphs: Iterable[GraphSource], *, report: Literal[True], **keywords: Unpack[CompareKeywords]
) -> tuple[NDArray[np.float64], Report]: ...


def compare(
    graphs: Iterable[GraphSource],
    *,
    measure: Distance | None = None,
    directed: bool = False,
    method: Method = "exact",
    exact_up_to: ExactOrder | None = None,
    samples: int | None = None,
    seed: int = 1,
    model: Model | FilePath | None = None,
    device: str = "cpu",
    report: bool = False,
    **resources: Unpack[Resources],
) -> NDArray[np.float64] | tuple[NDArray[np.float64], Report]:
    """The distance between every two of the graphs, as a square matrix.

    Args:
        graphs: Each is a Graph, or whatever Graph() takes, and is counted or estimated once.
        measure: "gcd11" and "gcd73" are the graphlet correlation distance over 11 orbits, up to
            order 4, and over all 73. "gdda" is 1 − the graphlet degree distribution agreement.
            "rgfd" is the relative graphlet frequency distance. "dgcd13" and "dgcd129" are the
            directed graphlet correlation distances, and imply `directed`.
        directed: Keep the graphs' directions. The default measure is then "dgcd129", not "gcd11".
        method: "auto" estimates each graph that would take over about a minute to count. "model"
            and "sample" estimate all. The keywords up to `device` are then as for estimate().
        report: Give the matrix and a Report, with the notices and the plan of the last graph that
            was estimated. Its `method` is "exact" if none was.
    """
    if not is_edge_array(graphs):
        raise TypeError("graphs is a collection of graphs, not one path or graph")
    job = Job(**resources)
    if measure is None:
        measure = "dgcd129" if directed else "gcd11"
    directed = directed or measure in DIRECTED_DISTANCES
    number = choice("measure", measure, _abi.DISTANCE)
    options = estimate_options(job, method, exact_up_to, samples, seed, model, device, audit=False)
    call("dg_options_set_directed", options, bool(directed))
    owners = [as_graph(graph, job, directed=directed)._handle for graph in graphs]
    handles = (_abi.Graph * len(owners))(*owners)
    # The array holds only addresses, and the call may outlive a caller who gives up waiting.
    vars(handles)["owners"] = owners
    distances = np.empty((len(owners), len(owners)))
    plan = _abi.Report()
    job.run(
        "dg_graphs_compare_estimates",
        *(handles, len(owners), number, options, distances, distances.size, plan),
    )
    if report:
        return distances, read_report(plan, job, has_audit=False)
    return distances
