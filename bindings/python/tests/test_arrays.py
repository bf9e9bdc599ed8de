"""Arrays as they are, names in bulk, and column-major results."""

import deepgraphlet as dg
import networkx as nx
import numpy as np
import pytest
import scipy.sparse
from deepgraphlet._arrays import index_array
from deepgraphlet.errors import ArgumentError
from numpy.testing import assert_array_equal

PAW = np.array([[0, 1], [1, 2], [2, 0], [2, 3]])
NAMES = np.array(["zoë", "x" * 500, "7", "a"])


@pytest.mark.parametrize("dtype", [np.int32, np.uint32, np.int64, np.uint64])
def test_each_index_type_goes_as_it_is(dtype):
    edges = np.repeat(PAW, 2, axis=1).astype(dtype)[:, ::2]
    described = index_array(edges[:, 0])
    assert (described.values, described.stride) == (edges.ctypes.data, 4)
    assert dg.Graph(edges, node_count=4).edges().tolist() == PAW.tolist()
    edges[2, 1] = 9
    with pytest.raises(ArgumentError, match=r"2 .*9, out of range"):
        dg.Graph(edges, node_count=4)


def test_layouts_that_c_cannot_describe_are_copied():
    packed = np.zeros(4, [("flag", np.uint8), ("ends", np.int32, 2)])
    packed["ends"] = PAW
    for edges in (packed["ends"], PAW[::-1], np.broadcast_to(PAW[0], (3, 2))):
        assert_array_equal(dg.Graph(edges, node_count=4).edges(), dg.Graph(edges.tolist()).edges())


def test_a_matrix_has_its_edges_row_by_row_in_either_format():
    matrix = scipy.sparse.coo_array((np.ones(4), PAW.T), shape=(4, 4))
    for layout in ("csr", "csc"):
        assert dg.Graph(matrix.asformat(layout)).edges().tolist() == PAW.tolist()


def test_graphs_of_strings():
    for edges in (NAMES[PAW], NAMES[PAW].astype(object), NAMES[PAW].tolist()):
        graph = dg.Graph(edges)
        assert graph.nodes.tolist() == NAMES.tolist()
        assert graph.indices(["a", "zoë", "a"]).tolist() == [3, 0, 3]
        assert_array_equal(dg.count_many([edges]).values, dg.count(PAW).values)
    with pytest.raises(ArgumentError, match="position 1 .*None"):
        dg.Graph([("a", "b"), ("b", None)])
    with pytest.raises(ArgumentError, match="null character"):
        dg.Graph([("a", "b\0")])


@pytest.mark.parametrize("source", [PAW, nx.Graph(PAW.tolist())])
def test_new_names_reach_files(source, tmp_path):
    dg.Graph(source, node_names=NAMES).write(tmp_path / "paw.dgg")
    assert dg.Graph(tmp_path / "paw.dgg").nodes.tolist() == NAMES.tolist()
    with pytest.raises(ArgumentError, match="3 names for 4 nodes"):
        dg.Graph(source, node_names=NAMES[:3])


def test_column_major_results_have_the_same_values(edges):
    sampled = {"method": "sample", "samples": 8, "errors": True}
    by_rows = dg.estimate(edges, **sampled)
    by_columns = dg.estimate(edges, column_major=True, **sampled)
    counts = dg.count(edges, column_major=True).values
    for found, expected in [
        (by_columns.values, by_rows.values),
        (by_columns.errors, by_rows.errors),
        (counts, dg.count(edges).values),
    ]:
        assert found.flags.f_contiguous
        assert_array_equal(found, expected)


def test_a_file_says_that_it_has_rows(tmp_path):
    (note,) = dg.count(PAW, column_major=True, output=tmp_path / "paw.tsv").notices
    assert note.text.startswith("`column_major=` ignored")
