"""The figures in the docs: run.py DATA [SECTION ...]. Run it with nothing else running."""

import hashlib
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from chosen import chosen_nodes, chosen_pairs, questions
from counting import cost, first_release, many_threads, shared_hubs
from decomposition import order_six, order_six_large, patterns_in_molecules, patterns_near_hubs
from directed import directed, directed_large
from estimating import (
    ESTIMATE,
    audit,
    default_plan,
    estimate_cost,
    families,
    orbits,
    samples,
    similar,
)
from frames import frames
from gsn import accuracy, regular, substructures, zinc
from harness import (
    TEST_GRAPHS,
    WORK,
    Measure,
    Row,
    best,
    on_one_and_two,
    once,
    peer,
    plain,
    score,
    table,
)
from motifs import motifs, motifs_by_default
from pnc import compression, compression_time, round_trips
from reading import reading, reading_edge_lists
from scale import clustered, convert, scale
from searching import similar_to_all
from transforms import pyg

ROWS = WORK / "rows.out"


def versus(ours: Measure, theirs: Measure) -> str:
    return f"{ours.seconds:.2f} s, {theirs.seconds / ours.seconds:.1f}x"


def hashes(data: Path) -> None:
    def row(line: str) -> Row:
        file, kind, order, expected, _ = line.split("\t")
        name = Path(file).name.removesuffix(".txt.gz")
        once("orca", kind, order, plain(data, name), ROWS)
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


USUAL = [hashes, exact, first_release, shared_hubs, many_threads, cost, embedding]
USUAL += [chosen_nodes, chosen_pairs, questions, directed, directed_large]
USUAL += [motifs, motifs_by_default]
USUAL += [order_six, order_six_large, patterns_near_hubs, patterns_in_molecules]
USUAL += [orbits, default_plan, families, estimate_cost, audit, similar, similar_to_all, samples]
USUAL += [paper_speed, convert, reading, reading_edge_lists, frames, paper]
USUAL += [substructures, regular, compression, round_trips, compression_time, zinc, accuracy]
# These take most of a 24 GB machine, or long, or need PyTorch, so they run only by name.
BY_NAME = [scale, clustered, pyg]
SECTIONS: dict[str, Callable[[Path], None]] = {s.__name__: s for s in [*USUAL, *BY_NAME]}


if __name__ == "__main__":
    WORK.mkdir(parents=True, exist_ok=True)
    for section in [SECTIONS[name] for name in sys.argv[2:]] or USUAL:
        section(Path(sys.argv[1]))
