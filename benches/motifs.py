"""`motifs`: against igraph's rewiring and counting, and what the default takes."""

import csv
import random
import re
import sys
import time
from pathlib import Path

import numpy as np
from harness import TEST_GRAPHS, WORK, Row, once, plain, table

OUT = WORK / "motifs.tsv"
RANDOM_GRAPHS = 1000
# igraph would take over an hour for all, so its time is scaled up.
IGRAPH_GRAPHS = 30
# igraph's numbers for G3 to G8, which follow the two rows of order 3.
ISOCLASSES = [6, 4, 8, 7, 9, 10]
MOST_STANDARD_ERRORS = 4


def igraph_samples(path: Path, tries: int) -> tuple[np.ndarray, float]:
    """The counts of some random graphs, and the CPU time that all would take."""
    import igraph

    graph = igraph.Graph.Read_Ncol(str(path), directed=False).simplify()
    random.seed(1)
    samples = []
    started = time.process_time()
    for _ in range(IGRAPH_GRAPHS):
        rewired = graph.copy()
        rewired.rewire(tries)
        samples.append(rewired.motifs_randesu(4))
    seconds = (time.process_time() - started) * RANDOM_GRAPHS / IGRAPH_GRAPHS
    return np.array(samples)[:, ISOCLASSES], seconds


def motifs(data: Path) -> None:
    graph = data / "formats/syeast0.el"
    ours = once("motifs", graph, "--random-graphs", RANDOM_GRAPHS, "--threads", 1, "-o", OUT)
    (tries,) = map(int, re.findall(r"(\d+) tried swaps", ours.summary))
    samples, seconds = igraph_samples(graph, tries)
    found = list(csv.DictReader(OUT.read_text().splitlines(), delimiter="\t"))[2:]

    def row(motif: dict[str, str], theirs: np.ndarray) -> Row:
        mean = float(motif["random_mean"])
        deviation = float(motif["random_sd"])
        error = deviation * np.sqrt(1 / RANDOM_GRAPHS + 1 / IGRAPH_GRAPHS)
        if abs(mean - theirs.mean()) > MOST_STANDARD_ERRORS * error:
            sys.exit(f"the mean of {motif['name']} is {mean}, and igraph's is {theirs.mean()}")
        spreads = [(mean, deviation), (theirs.mean(), theirs.std(ddof=1))]
        return [motif["name"], *(f"{mean:,.0f} ± {sd:,.0f}" for mean, sd in spreads)]

    times: Row = ["CPU time", f"{ours.cpu_seconds:.1f} s", f"{seconds:.0f} s"]
    title = f"{RANDOM_GRAPHS} random graphs of {tries} tries, {seconds / ours.cpu_seconds:.0f}x"
    table(title, ["", "ours", "igraph"], [*map(row, found, samples.T), times])


def motifs_by_default(data: Path) -> None:
    def row(name: str, order: int) -> Row:
        run = once("motifs", plain(data, name), "--order", order, "-o", OUT)
        pattern = r"(\d+) edges.*; (\d+) random graphs, (\d+) tried.*plan: (.*?);"
        ((edges, graphs, tries, plan),) = re.findall(pattern, run.summary)
        return [name, graphs, int(tries) // int(edges), plan, f"{run.cpu_seconds:.0f} s"]

    rows = [(name, 4) for name in TEST_GRAPHS[:2]] + [(TEST_GRAPHS[0], 5)]
    header = ["graph", "random graphs", "tries per edge", "plan", "CPU time"]
    table("Motifs by default", header, (row(*each) for each in rows))
