import deepgraphlet as dg
import networkx as nx
import numpy as np


def test_order_six_is_the_same_alone_in_a_batch_and_for_chosen_nodes():
    graph = nx.karate_club_graph()
    table = dg.count(graph, of="orbits", order=6)
    assert table.columns[-1] == "O479"
    assert [notice.kind for notice in table.notices if "CPU" in notice.text] == ["forecast"]
    batch = dg.count_many([nx.path_graph(2), graph], of="orbits", order=6)
    np.testing.assert_array_equal(batch.values[2:], table.values)
    chosen = dg.count(graph, of="orbits", order=6, nodes=[33, 2])
    np.testing.assert_array_equal(chosen.values, table.values[[33, 2]])


def test_homomorphisms_of_cycles_are_closed_walks():
    graph = nx.karate_club_graph()
    matrix = nx.to_numpy_array(graph, weight=None, dtype=int)
    walks = [np.linalg.matrix_power(matrix, steps).diagonal() for steps in range(3, 13)]
    found = dg.substructures(graph, patterns="cycles:12", homomorphisms=True)
    np.testing.assert_array_equal(found.values, np.transpose(walks))
