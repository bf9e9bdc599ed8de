"""`estimate --of orbits`, and the errors that the audit and `score` report for counts."""

import re
from pathlib import Path

import numpy as np
import pytest
from support import DATA, cli, edge_text, grown_edges, numbers, refusal, rows, write

ORBITS = [f"O{number}" for number in range(73)]
LINEAR = ["--exact-up-to", 2, "--samples", 16]


def true_orbits(graph):
    return numbers(cli("count", graph, "--of", "orbits").stdout)


def test_exact_orbits_are_those_of_count(graph):
    words = [graph, "--of", "orbits"]
    assert cli("estimate", *words).stdout == cli("count", *words).stdout


@pytest.mark.parametrize("method", ["sample", "model"])
@pytest.mark.parametrize(("order", "columns"), [(2, 1), (3, 4), (4, 15)])
def test_exact_orders_pass_through_and_chosen_nodes_get_their_rows(graph, method, order, columns):
    words = ["estimate", graph, "--of", "orbits", "--method", method, "--exact-up-to", order]
    whole = cli(*words).stdout
    assert rows(whole)[0] == ["node", *ORBITS]
    assert (numbers(whole)[:, :columns] == true_orbits(graph)[:, :columns]).all()
    cli(*words, "--nodes", write("nodes", "7\n2\n"), "-o", "chosen.npy")
    chosen = np.load("chosen.npy")
    assert chosen.dtype == np.float64 and (chosen == numbers(whole)[[7, 2]]).all()


def test_standard_errors_of_orbits_cover_the_truth(graph):
    flags = ["--of", "orbits", "--samples", 2000, "--exact-up-to", 2, "--errors", "errors.tsv"]
    misses = abs(numbers(cli("estimate", graph, *flags).stdout) - true_orbits(graph))
    errors = numbers(Path("errors.tsv").read_text())
    assert (misses[errors == 0] == 0).all()
    in_errors = misses[errors > 0] / errors[errors > 0]
    assert (in_errors < 3).mean() > 0.95 and (in_errors > 0.5).mean() > 0.2


@pytest.mark.parametrize(("model", "cause"), [("trees", "not orbits"), ("tuples", "not counts")])
def test_a_model_without_orbits_says_so(graph, model, cause):
    assert cause in refusal("estimate", graph, "--of", "orbits", "--model", DATA / f"{model}.onnx")


@pytest.mark.parametrize("method", ["sample", "model"])
@pytest.mark.parametrize("of", ["orbits", "graphlets"])
def test_the_audit_and_score_agree_with_the_definitions(method, of):
    graph = write("graph.txt", edge_text(grown_edges(500)) + "900 901\n")
    flags = ["--of", of, "--counts", "--method", method, *LINEAR, "--miss-rate"]
    audit = cli("estimate", graph, *flags, "-o", "estimate.npy").stderr
    cli("count", graph, "--of", of, "-o", "truth.npy")
    gaps = abs(np.log1p(np.load("estimate.npy")) - np.log1p(np.load("truth.npy")))
    miss_rate = (gaps > np.log(2) + 1e-12).mean()
    assert miss_rate > 0

    scores = dict(rows(cli("score", "estimate.npy", "truth.npy", "--miss-rate").stdout))
    assert float(scores["miss_rate"]) == pytest.approx(miss_rate, abs=1e-7)
    assert float(scores["log_error"]) == pytest.approx(gaps.mean(), abs=1e-7)
    assert f"miss rate {miss_rate:.2%}" in audit and f"log error {gaps.mean():.4f}" in audit
    assert f"judged 100.0% of the {of.removesuffix('s')} counts" in audit


def test_the_audit_of_graphlets_keeps_to_one_line_unless_asked(graph):
    words = ["estimate", graph, *LINEAR, "--quiet"]
    assert re.fullmatch("audit: KL .*\n", cli(*words, "--counts", "--audit").stderr)
    assert "miss rate" in cli(*words, "--of", "orbits", "--audit").stderr
    tuples = cli(*words, "--miss-rate", "--model", DATA / "tuples.onnx").stderr
    assert "KL" in tuples and "no miss rate" in tuples


def test_frequencies_have_no_miss_rate(graph):
    cli("estimate", graph, "-o", "shares.npy")
    cli("count", graph, "-o", "truth.npy")
    assert "holds frequencies" in refusal("score", "shares.npy", "truth.npy", "--miss-rate")
