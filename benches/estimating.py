"""The error and the cost of estimates, and whether the audit tells the truth."""

import itertools
import re
from pathlib import Path

import numpy as np
from graphs import SEEN, UNSEEN, clique, family, rmat, saved
from harness import (
    FIRST_RELEASE,
    ROOT,
    TEST_GRAPHS,
    WORK,
    Measure,
    Row,
    apart,
    now_and_at_first,
    once,
    plain,
    score,
    score_counts,
    table,
    truth,
)

ESTIMATE = WORK / "estimate.npy"
LINEAR = ("--method", "model", "--exact-up-to", 2, "--samples", 32)
PLANS = {
    "linear": LINEAR,
    "16 draws": ("--method", "model", "--exact-up-to", 2, "--samples", 16),
    "`--exact-up-to 2`": ("--exact-up-to", 2),
    "`--exact-up-to 4`": ("--exact-up-to", 4),
}
# Milenković and Pržulj's counts of the orbits that affect each orbit.
AFFECTING = "1222343343444434654566444574667466656775767655687668695646678668767785664"


def of_orbits(graph: Path, *flags: object) -> Measure:
    return once("estimate", graph, "--of", "orbits", "-o", ESTIMATE, "--threads", 2, *flags)


def divergence(graph: Path, *flags: object, **build: Path) -> float:
    once("estimate", graph, "-o", ESTIMATE, *flags, program="deepgraphlet", **build)
    return score(ESTIMATE, graph)[-1]


def false_share(true_orbits: Path) -> float:
    """Of the true zeros, the share that the latest estimate puts above 0.5."""
    is_zero = np.load(true_orbits) == 0
    return float((np.load(ESTIMATE)[is_zero] > 0.5).sum() / max(is_zero.sum(), 1))


def orbits(data: Path) -> None:
    def row(plan: str, name: str) -> Row:
        graph = plain(data, name)
        run = of_orbits(graph, *PLANS[plan])
        errors = score_counts(ESTIMATE, graph)
        cells = [f"{errors['miss_rate']:.2%}", f"{errors['log_error']:.3f}"]
        cells += [f"{apart(false_share, truth(graph)):.2%}", f"{errors['kl']:.6f}"]
        theirs = divergence(graph, *PLANS[plan], build=FIRST_RELEASE)
        return [plan, name, *cells, f"{theirs:.6f}", f"{run.seconds:.1f} s", f"{run.megabytes:.0f}"]

    header = [
        "plan",
        "graph",
        "miss rate",
        "log error",
        "false non-zeros",
        "KL",
        "first release's KL",
        "time",
        "peak MB",
    ]
    table(
        "`estimate --of orbits`",
        header,
        itertools.starmap(row, itertools.product(PLANS, TEST_GRAPHS)),
    )


def default_plan(data: Path) -> None:
    def row(name: str) -> Row:
        graph = plain(data, name)
        run = once("estimate", graph, "-o", ESTIMATE, "--threads", 2)
        (plan,) = re.findall("plan: ([^;]*)", run.summary)
        ours = score(ESTIMATE, graph)[-1]
        return [
            name,
            plan,
            f"{run.seconds:.2f} s",
            f"{ours:.6f}",
            f"{divergence(graph, build=FIRST_RELEASE):.6f}",
        ]

    table(
        "`estimate`", ["graph", "plan", "time", "KL", "first release's KL"], map(row, TEST_GRAPHS)
    )


def families(data: Path) -> None:
    def row(name: str) -> Row:
        graph = family(name) if name in SEEN | UNSEEN else plain(data, name)
        of_orbits(graph, *LINEAR)
        errors = score_counts(ESTIMATE, graph)
        cells = [f"{errors['miss_rate']:.2%}", f"{apart(false_share, truth(graph)):.2%}"]
        of_sampler = divergence(graph, "--method", "sample", *LINEAR[2:])
        return [name, *cells, f"{errors['kl']:.5f}", f"{of_sampler:.3f}"]

    header = ["graph", "miss rate", "false non-zeros", "KL", "the sampler's KL"]
    table("The linear plan", header, map(row, [*SEEN, "marvel-two-mode", *UNSEEN]))


def estimate_cost(_data: Path) -> None:
    def row(title: str, graph: Path, *flags: object) -> Row:
        words = ["estimate", graph, "-o", ESTIMATE]
        ours, theirs = now_and_at_first([*words, *flags], [*words, *LINEAR])
        return [title, f"{ours:.1f} s", f"{theirs:.1f} s", f"{ours / theirs:.2f}"]

    lonely = saved("lonely", iter([(10**7, 3), (0, 1), (1, 2), (0, 2)]))
    rows = [
        row(
            "R-MAT, 20M edges, orbits by the linear plan",
            rmat(20, 2 * 10**7),
            "--of",
            "orbits",
            *LINEAR,
        ),
        row("R-MAT, 10M edges, by default", rmat(19, 10**7)),
        row("K700, by default", clique(700)),
        row("10M isolated nodes and a triangle, by default", lonely),
    ]
    table("CPU time on one thread", ["job", "now", "first release's linear plan", "ratio"], rows)


def audit(data: Path) -> None:
    """The audit counts the truth of the first graphs, and samples that of the others."""

    def row(title: str, graphs: list[Path], seeds: int) -> Row:
        held = np.zeros(3, int)
        for seed, graph in itertools.product(range(seeds), graphs):
            flags = [LINEAR, ("--exact-up-to", 4, "--samples", 32)][seed % 2]
            summary = of_orbits(graph, *flags, "--audit", "--seed", seed).summary
            intervals = re.findall(r"interval ([\d.]+)(%?) to ([\d.]+)", summary)
            truths = score_counts(ESTIMATE, graph).values()
            held += [
                float(low) <= true * (100 if percent else 1) <= float(high)
                for (low, percent, high), true in zip(intervals, truths, strict=True)
            ]
        return [title, seeds * len(graphs), *held]

    counted = [plain(data, name) for name in ["github", "ca-astroph", "slashdot"]]
    counted += [family("hyperbolic"), family("ratings")]
    sampled = [
        rmat(14, 900_000),
        rmat(16, 1_500_000),
        family("G(1500, 0.2)"),
        plain(data, "cnr-2000"),
    ]
    rows = itertools.starmap(row, [("counted", counted, 12), ("sampled", sampled, 10)])
    table(
        "Intervals that hold the truth",
        ["the audit's truth is", "runs", "KL", "miss rate", "log error"],
        rows,
    )


def share_of_good_matches(true_orbits: Path) -> float:
    """Of the latest estimate's ten best matches for 100 nodes, those in the true best hundred."""
    weights = 1 - np.log([int(count) for count in AFFECTING]) / np.log(len(AFFECTING))

    def distances(counts: np.ndarray, queries: np.ndarray) -> np.ndarray:
        values = np.log(counts + 1, dtype=np.float32)
        scales = np.log(counts + 2, dtype=np.float32)
        rows = np.array(
            [
                abs(values - values[node]) / np.maximum(scales, scales[node]) @ weights
                for node in queries
            ]
        )
        rows[range(len(queries)), queries] = np.inf
        return rows

    exact = np.load(true_orbits)
    queries = np.random.default_rng(1).choice(len(exact), 100, replace=False)
    true_distances = distances(exact, queries)
    found = np.argsort(distances(np.load(ESTIMATE).round(), queries), kind="stable")[:, :10]
    hundredth = np.partition(true_distances, 99)[:, [99]]
    return float((np.take_along_axis(true_distances, found, axis=1) <= hundredth).mean())


def similar(data: Path) -> None:
    def row(name: str) -> Row:
        of_orbits(plain(data, name), *LINEAR)
        return [name, f"{apart(share_of_good_matches, truth(plain(data, name))):.1%}"]

    table(
        "Matches from the linear plan",
        ["graph", "among the true hundred best"],
        map(row, TEST_GRAPHS),
    )


def samples(data: Path) -> None:
    """Draws docs/samples.svg."""
    import matplotlib.pyplot as plt

    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "deepgraphlet"})
    figure, panels = plt.subplots(1, 2, figsize=(10, 4.2), sharey=True, layout="constrained")
    for name, panel in zip(TEST_GRAPHS, panels, strict=False):
        graph = plain(data, name)
        for method, order in [("sample", 2), ("sample", 4), ("model", 2), ("model", 4)]:
            points = []
            for draws in (32, 128, 512):
                run = of_orbits(
                    graph, "--method", method, "--exact-up-to", order, "--samples", draws
                )
                points.append((run.seconds, 100 * score_counts(ESTIMATE, graph)["miss_rate"]))
                panel.annotate(str(draws), points[-1], (4, 3), textcoords="offset points", size=8)
            panel.loglog(*zip(*points, strict=True), "o-", label=f"{method}, exact up to {order}")
        panel.set(title=name, xlabel="seconds, whole command on 2 threads")
        panel.set_xticks([0.2, 0.5, 1, 2, 5], ["0.2", "0.5", "1", "2", "5"])
        panel.set_yticks([0.5, 1, 2, 5, 10, 20, 50], ["0.5", "1", "2", "5", "10", "20", "50"])
        panel.minorticks_off()
        panel.grid(alpha=0.3)
    panels[0].set_ylabel("miss rate of the orbits, %")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=4)
    figure.savefig(ROOT / "docs/samples.svg", metadata={"Date": None, "Creator": None})
