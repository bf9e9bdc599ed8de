"""The figures in the docs: run.py DATA [SECTION ...]. Run it with nothing else running."""

import hashlib
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from gsn import accuracy, regular, substructures, zinc
from harness import (
    ROOT,
    TEST_GRAPHS,
    WORK,
    Measure,
    best,
    on_one_and_two,
    once,
    peer,
    plain,
    score,
    table,
)
from pnc import compression, compression_time, round_trips
from reading import reading
from scale import convert, scale

ROWS = WORK / "rows.out"
ESTIMATE = WORK / "estimate.npy"
Row = list[object]


def versus(ours: Measure, theirs: Measure) -> str:
    return f"{ours.seconds:.2f} s, {theirs.seconds / ours.seconds:.1f}x"


def hashes(data: Path) -> None:
    def row(line: str) -> Row:
        file, kind, order, expected, _ = line.split("\t")
        name = Path(file).name.removesuffix(".txt.gz")
        once("orca", kind, order, plain(data, name), ROWS)
        # In pieces: this process's peak memory is the least that its children can report.
        with ROWS.open("rb") as rows:
            digest = hashlib.file_digest(rows, "sha256").hexdigest()
        if digest != expected:
            sys.exit(f"the {kind} orbits of order {order} of {name} are wrong")
        return [name, kind, order, "equal"]

    lines = (data / "graphs/reference.tsv").read_text().splitlines()[1:]
    table("Against the reference hashes", ["graph", "of", "order", "SHA-256"], map(row, lines))


def exact(data: Path) -> None:
    def row(name: str, kind: str = "node", order: int = 5, rival: str = "evoke") -> Row:
        graph = plain(data, name)
        theirs = peer(rival, order, graph)
        one, two = on_one_and_two("orca", kind, order, graph, ROWS)
        memory = f"{two.megabytes:.0f} / {theirs.megabytes:.0f}"
        return [name, f"{theirs.seconds:.2f} s", versus(one, theirs), versus(two, one), memory]

    def header(rival: str) -> list[str]:
        threads = [f"1 thread, against {rival}", "2 threads, against 1"]
        return ["graph", rival, *threads, f"peak MB on 2 threads / {rival}'s"]

    table("Node orbits, order 5", header("EVOKE"), map(row, TEST_GRAPHS))
    table("Node orbits, order 4", header("EVOKE"), (row(g, order=4) for g in TEST_GRAPHS[:2]))
    table("Edge orbits, order 5", header("ORCA"), [row("deezer-hu", "edge", 5, "orca-edges")])
    star = WORK / "star.txt"
    star.write_text("".join(f"0 {leaf}\n" for leaf in range(1, 200_001)))
    print(f"\nA star of 200,000 leaves: {best('count', star, '-o', ROWS).seconds:.2f} s")


def estimated(graph: Path, *flags: object, run: Callable[..., Measure] = best) -> Measure:
    return run("estimate", graph, "-o", ESTIMATE, "--threads", 2, *flags)


def error(graph: Path) -> str:
    """Of the latest estimate."""
    return f"{score(ESTIMATE, graph)[3]:.6f}"


def sampler_in(graph: Path, seconds: float) -> str:
    """The sampler's error, on the better plan, with the fewest draws that take that long."""
    results = []
    for order in (2, 4):
        samples = 8
        flags = ("--method", "sample", "--exact-up-to", order, "--samples")
        while (taken := estimated(graph, *flags, samples, run=once).seconds) < seconds:
            samples = int(samples * min(4, max(1.15, seconds / taken)))
        results.append(error(graph))
    return min(results, key=float)


def estimate(data: Path) -> None:
    def row(name: str) -> Row:
        graph = plain(data, name)
        evoke = peer("evoke", 5, graph)
        alone, model = on_one_and_two("estimate", graph, "-o", ESTIMATE, "--method", "model")
        model_error = error(graph)
        low = estimated(graph, "--method", "model", "--exact-up-to", 2, run=once)
        low_error = error(graph)
        return [
            *(name, model_error, versus(model, evoke), f"{model.megabytes:.0f}"),
            *(f"{alone.seconds / model.seconds:.2f}x", sampler_in(graph, model.seconds)),
            *(low_error, versus(low, evoke)),
        ]

    header = ["graph", "KL", "time, against EVOKE", "peak MB", "2 threads against 1"]
    header += ["KL of the sampler alone in that time", "KL with `--exact-up-to 2`", "its time"]
    table("`estimate --method model`", header, map(row, TEST_GRAPHS))


def audit(data: Path) -> None:
    def cell(graph: Path, order: int) -> str:
        run = estimated(graph, "--method", "model", "--exact-up-to", order, "--audit", run=once)
        (interval,) = re.findall(r"interval (\S+ to [^,]+)", run.summary)
        return f"{error(graph)} | {interval}"

    rows = ([name, *(cell(plain(data, name), order) for order in (4, 2))] for name in TEST_GRAPHS)
    header = ["graph", "true KL", "audit", "true KL with `--exact-up-to 2`", "audit"]
    table("`--audit`", header, rows)


def samples(data: Path) -> None:
    """Draws docs/samples.svg."""
    import matplotlib.pyplot as plt

    plt.rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "deepgraphlet"})
    figure, panels = plt.subplots(1, 2, figsize=(10, 4.2), sharey=True, layout="constrained")
    for name, panel in zip(TEST_GRAPHS, panels, strict=False):
        graph = plain(data, name)
        for method, order in [("sample", 2), ("sample", 4), ("model", 2), ("model", 4)]:
            points = []
            for draws in (8, 32, 128, 512):
                flags = ("--method", method, "--exact-up-to", order, "--samples", draws)
                points.append((estimated(graph, *flags).seconds, float(error(graph))))
                panel.annotate(str(draws), points[-1], (4, 3), textcoords="offset points", size=8)
            panel.loglog(*zip(*points, strict=True), "o-", label=f"{method}, exact up to {order}")
        panel.set(title=name, xlabel="seconds, whole command on 2 threads")
        panel.set_xticks([0.2, 0.5, 1, 2, 5], ["0.2", "0.5", "1", "2", "5"])
        panel.minorticks_off()
        panel.grid(alpha=0.3)
    panels[0].set_ylabel("KL, summed over the orders")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=4)
    figure.savefig(ROOT / "docs/samples.svg", metadata={"Date": None, "Creator": None})


def paper(data: Path) -> None:
    """The paper's protocol: train on a graph's subgraphs, and test on the whole."""

    def cell(name: str, flags: list[str]) -> str:
        graph, model = plain(data, name), WORK / f"{name}{''.join(flags)}.onnx"
        once("lgf", graph, "-o", model, *flags, program="deepgraphlet-train")
        estimated(graph, "--model", model, run=once)
        *by_order, total = score(ESTIMATE, graph)
        return f"{total:.3f} ({' + '.join(f'{kl:.3f}' for kl in by_order)})"

    variants = [[], ["--no-tuples"], ["--no-gru"], ["--no-multitask"]]
    rows = ([" ".join(flags), *(cell(g, flags) for g in TEST_GRAPHS[:2])] for flags in variants)
    table("The paper's protocol", ["flags", *TEST_GRAPHS[:2]], rows)


def paper_speed(data: Path) -> None:
    def row(name: str) -> Row:
        graph, model = plain(data, name), WORK / "briefly-trained.onnx"
        once("lgf", graph, "-o", model, "--steps", 1, program="deepgraphlet-train")
        ours = estimated(graph, "--model", model)
        return [name, versus(ours, peer("evoke", 5, graph)), f"{ours.megabytes:.0f}"]

    header = ["graph", "time, against EVOKE", "peak MB"]
    table("The paper's network", header, map(row, TEST_GRAPHS[:2]))


def embedding(data: Path) -> None:
    for name in TEST_GRAPHS[:2]:
        print(f"\nFrom C, with {name}", flush=True)
        subprocess.run([WORK / "embedding", plain(data, name)], check=True)


USUAL = [hashes, exact, estimate, paper_speed, embedding, audit, samples, convert, reading, paper]
USUAL += [substructures, regular, compression, round_trips, compression_time, zinc, accuracy]
# `scale` takes most of a 24 GB machine, so it runs only by name.
SECTIONS: dict[str, Callable[[Path], None]] = {s.__name__: s for s in [*USUAL, scale]}


if __name__ == "__main__":
    WORK.mkdir(parents=True, exist_ok=True)
    for section in [SECTIONS[name] for name in sys.argv[2:]] or USUAL:
        section(Path(sys.argv[1]))
