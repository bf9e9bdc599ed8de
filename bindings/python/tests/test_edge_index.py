"""The keyword edge_index=. ../tests_pyg has what needs PyTorch."""

import deepgraphlet as dg
import numpy as np
import pytest
from deepgraphlet.errors import ArgumentError
from numpy.testing import assert_array_equal

# Node 3 is isolated.
EDGE_INDEX = np.array([[0, 1, 1, 2, 2, 0, 2, 4], [1, 0, 2, 1, 0, 2, 4, 2]])


def streamed(function, *graph, **keywords):
    blocks = []
    function(*graph, receive=blocks.append, **keywords)
    return np.concatenate(blocks)


JOBS = [
    dg.count,
    dg.estimate,
    dg.tuples,
    lambda *graph, **keywords: streamed(dg.count_stream, *graph, **keywords),
    lambda *graph, **keywords: streamed(dg.estimate_stream, *graph, **keywords),
    lambda *graph, **keywords: dg.Counter(*graph, **keywords).row_count,
    lambda *graph, **keywords: dg.Estimator(*graph, **keywords).row_count,
    lambda *graph, **keywords: dg.Queries(*graph, **keywords).count_nodes([2, 3]),
    lambda *graph, **keywords: dg.similar(*graph, nodes=[3], **keywords).matches,
    lambda *graph, **keywords: dg.substructures(*graph, patterns="paths:3", **keywords),
]


@pytest.mark.parametrize("job", JOBS)
def test_every_function_takes_one(job):
    for node_count, expected_count in [(None, 5), (7, 7)]:
        expected = job(dg.Graph(EDGE_INDEX.T, node_count=expected_count))
        assert_array_equal(job(edge_index=EDGE_INDEX, node_count=node_count), expected)
    with pytest.raises(TypeError, match="either a graph or an edge_index"):
        job(EDGE_INDEX.T, edge_index=EDGE_INDEX)
    with pytest.raises(ArgumentError, match=r"shape \(2, m\), not \(8, 2\)"):
        job(edge_index=EDGE_INDEX.T)
    with pytest.raises(ArgumentError, match="out of range"):
        job(edge_index=EDGE_INDEX, node_count=4)


def test_the_report_takes_one():
    expected = dg.html_report(dg.Graph(EDGE_INDEX.T, node_count=7)).html
    assert dg.html_report(edge_index=EDGE_INDEX, node_count=7).html == expected


def test_a_positional_array_is_still_a_list_of_pairs():
    square = np.array([[0, 1], [2, 3]])
    assert dg.Graph(square).edges().tolist() == [[0, 1], [2, 3]]
    assert dg.Graph(edge_index=square).edges().tolist() == [[0, 2], [1, 3]]
    assert dg.Graph(edge_index=square, node_count=9).node_count == 9
    with pytest.raises(ArgumentError, match="`edge_index=`"):
        dg.count(EDGE_INDEX)
    with pytest.raises(ArgumentError, match="only to an edge_index"):
        dg.count(square, node_count=9)
