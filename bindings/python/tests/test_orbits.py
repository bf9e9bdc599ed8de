"""Estimated orbits, and the errors of estimated counts."""

import math
import pickle

import deepgraphlet as dg
import networkx as nx
import numpy as np
import pytest
from deepgraphlet.errors import ArgumentError

CLUB = dg.Graph(nx.karate_club_graph())
MODEL = {"method": "model", "seed": 7}
SAMPLE = {"method": "sample", "exact_up_to": 3, "samples": 16}
GRAPHLETS = 29
ORBITS = 73
# O0 to O3 are those of up to 3 nodes.
SMALL_ORBITS = 4


def test_an_exact_plan_gives_the_counted_orbits():
    estimate = dg.estimate(CLUB, of="orbits")
    exact = dg.count(CLUB, of="orbits")
    assert (estimate.method, estimate.values.dtype) == ("exact", np.float64)
    assert estimate.columns == exact.columns
    assert np.array_equal(estimate, exact)


def test_chosen_nodes_and_standard_errors():
    whole = dg.estimate(CLUB, of="orbits", errors=True, **SAMPLE)
    assert whole.errors.shape == (CLUB.node_count, ORBITS)
    assert not whole.errors[:, :SMALL_ORBITS].any() and whole.errors[:, SMALL_ORBITS:].any()
    chosen = dg.estimate(CLUB, of="orbits", errors=True, nodes=[33, 0], **SAMPLE)
    assert np.array_equal(chosen.values, whole.values[[33, 0]])
    assert np.array_equal(chosen.errors, whole.errors[[33, 0]])


def test_the_file_is_the_programs(edge_file, program, tmp_path):
    output = tmp_path / "orbits.tsv"
    dg.estimate(edge_file, of="orbits", output=output, **MODEL)
    expected = program("estimate", "--of", "orbits", "--method", "model", "--seed", "7")
    assert output.read_text().splitlines() == expected.splitlines()


@pytest.mark.parametrize("wanted", [{"of": "orbits"}, {"counts": True}], ids=["orbits", "counts"])
def test_a_stream_gives_the_counts_of_one_call(wanted):
    whole = dg.estimate(CLUB, **wanted, **MODEL)
    blocks = []
    dg.estimate_stream(CLUB, blocks.append, **wanted, **MODEL)
    assert np.array_equal(np.concatenate(blocks), whole)
    assert blocks[0].columns == whole.columns


def test_an_estimator_gives_the_orbits_of_one_call():
    estimator = dg.Estimator(CLUB, of="orbits", **MODEL)
    states = estimator.survey(*estimator.split(1))
    values, _ = estimator.rows(states, 5, 9)
    assert np.array_equal(values, dg.estimate(CLUB, of="orbits", **MODEL).values[5:9])


@pytest.mark.parametrize(("of", "width"), [("graphlets", GRAPHLETS), ("orbits", ORBITS)])
def test_an_audit_measures_the_counts(of, width):
    audit = dg.estimate(CLUB, of=of, nodes=[0, 33], audit=True, **SAMPLE).count_audit
    for value, low, high in [audit.miss_rate, audit.log_error]:
        assert 0 <= low <= value <= high
    assert audit.log_error[0] > 0 and audit.log_error != audit.miss_rate
    assert len(audit.judged) == width and all(0 <= share <= 1 for share in audit.judged)
    assert pickle.loads(pickle.dumps(audit)) == audit


def test_counts_are_not_audited_unasked_or_if_the_model_has_none(root):
    assert dg.estimate(CLUB, of="orbits").count_audit is None
    estimate = dg.estimate(CLUB, model=root / "tests/data/tuples.onnx", nodes=[0], audit=True)
    assert estimate.count_audit is None and estimate.audit[0] > 0


@pytest.mark.parametrize("width", [GRAPHLETS, ORBITS])
def test_scoring_counts(width):
    truth = np.zeros((1, width), np.uint64)
    estimate = np.zeros((1, width))
    # With 1 added, the first is off by a factor of 4, and the second by only 2.
    estimate[0, :2] = [3, 1]
    assert dg.score_counts(estimate, truth) == pytest.approx((1 / width, math.log(4 * 2) / width))


def test_refusals(root):
    orbits = dg.count(CLUB, of="orbits")
    with pytest.raises(ArgumentError, match="one shape"):
        dg.score_counts(orbits, dg.count(CLUB))
    with pytest.raises(ArgumentError, match=r"\(n, 29\) or \(n, 73\)"):
        dg.score_counts(orbits.values.T, orbits.values.T)
    with pytest.raises(ArgumentError, match="same nodes"):
        dg.score_counts(dg.estimate(CLUB, of="orbits", nodes=CLUB.nodes[::-1]), orbits)
    with pytest.raises(ArgumentError, match="'graphlets', 'orbits'"):
        dg.estimate(CLUB, of="edge-orbits")
    with pytest.raises(dg.errors.Error, match="not counts"):
        dg.estimate(CLUB, of="orbits", model=root / "tests/data/tuples.onnx")
