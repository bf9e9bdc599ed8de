import deepgraphlet as dg
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from deepgraphlet.errors import ArgumentError

CYCLES = np.array([(node, node // 3 * 3 + (node + 1) % 3) for node in range(60)])


def test_the_table_is_the_one_in_the_file(tmp_path):
    graph = nx.les_miserables_graph()
    found = dg.motifs(graph, order=5, random_graphs=19, output=tmp_path / "motifs.csv")
    assert found.random_graphs == 19
    assert found.summary.startswith("19 random graphs")
    assert not found.count_errors.any()
    frame = found.to_pandas()
    written = pd.read_csv(tmp_path / "motifs.csv", index_col="pattern")
    pd.testing.assert_frame_equal(frame, written, check_dtype=False, check_index_type=False)
    assert frame.loc["G2", ["name", "count", "p"]].tolist() == ["triangle", 467, 0.1]
    assert found.to_polars().columns == ["pattern", *frame.columns]


def test_directions_are_used_when_asked():
    frame = dg.motifs(CYCLES, order=3, directed=True, random_graphs=19).to_pandas()
    assert len(frame) == 13
    assert frame.loc["D9", ["name", "count"]].tolist() == ["feedback loop (030C)", 20]
    assert np.isnan(frame.loc["D13", "z"])


def test_sampled_counts_come_with_their_errors():
    found = dg.motifs(nx.karate_club_graph(), order=3, method="sample", random_graphs=2)
    assert 0 < found.count_errors[1] < 1
    assert found.values[1, 0] == 45


@pytest.mark.parametrize("keywords", [{"random_graphs": 1}, {"method": "model"}])
def test_a_refusal_names_the_keyword(keywords):
    with pytest.raises(ArgumentError, match=next(iter(keywords))):
        dg.motifs(CYCLES, **keywords)
