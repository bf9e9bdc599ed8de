"""`.dgg` files, `convert`, `generate`, budgets, and runs that are killed."""

import gzip
import json
import os
import random
import re
import resource
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from processes import started
from support import DATA, PROGRAM, cli, edge_text, grown_edges, refusal, write

# What the files of version 1 were made from: one for each way of keeping names.
STORED = {
    "run": "6 4\n1 2\n1 3\n2 3\n3 4\n",
    "integers": "70 -5\n-5 9000000000\n70 9000000000\n70 70\n-5 70\n12 70\n",
    "text": "Zoë,two words\ntwo words,=1+1\n=1+1,Zoë\nZoë,007\n",
}


def generate(output, scale, edges, *flags):
    cli("generate", "rmat", "--scale", scale, "--edges", edges, "-o", output, *flags)
    return Path(output)


def answers(graph):
    commands = [("info", "--json"), ("count", "--of", "orbits"), ("count", "--of", "edge-orbits")]
    return [cli(command, graph, *flags).stdout for command, *flags in commands]


def peak_bytes(*words):
    """Under a shell, because a child of this process would start with its peak."""
    script = '"$@" & while grep VmHWM /proc/$!/status; do sleep 0.01; done 2>/dev/null; wait $!'
    text = subprocess.check_output(["sh", "-c", script, "sh", PROGRAM, *map(str, words)], text=True)
    return 1024 * int(text.split()[-2])


@pytest.mark.parametrize("kind", STORED)
def test_a_file_of_version_1_opens_whole(kind):
    assert answers(DATA / f"{kind}-names-1.dgg") == answers(write("graph.txt", STORED[kind]))


@pytest.mark.parametrize("kind", STORED)
def test_a_converted_graph_answers_as_its_text_does(kind):
    text = write("graph.txt.gz", gzip.compress(STORED[kind].encode()))
    cli("convert", text, "graph.dgg")
    assert answers("graph.dgg") == answers(text)


def test_an_estimate_is_the_same_from_text_and_from_a_file_under_any_name(graph):
    cli("convert", "-", "graph.dgg", input=graph.read_text())
    os.rename("graph.dgg", "renamed")
    estimates = [cli("estimate", path, "--method", "model").stdout for path in (graph, "renamed")]
    assert estimates[0] == estimates[1] != ""


def test_convert_never_replaces_a_text_file(graph):
    other = write("other.txt", "1 2\n")
    assert "must end in .dgg" in refusal("convert", graph, other)
    assert other.read_text() == "1 2\n"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda whole: whole[:-1], "cut short"),
        (lambda whole: b"", "cut short"),
        (lambda whole: whole[:200] + bytes([whole[200] ^ 1]) + whole[201:], "corrupt"),
        (lambda whole: whole[:8] + b"\x03" + whole[9:], "newer"),
        (lambda whole: whole[:8] + b"\x02" + whole[9:], "corrupt"),
        (lambda whole: b"0 1\n1 2\n", "not a .dgg"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(graph, damage, cause):
    cli("convert", graph, "graph.dgg")
    assert cause in refusal("info", write("bad.dgg", damage(Path("graph.dgg").read_bytes())))


def test_generate_gives_distinct_edges_and_follows_its_seed_alone():
    text = generate("graph.txt", 12, 100_000, "--threads", 1)
    header, *edges = np.loadtxt(text, dtype=int).tolist()
    assert header == [4096, 100_000]
    assert len({frozenset(edge) for edge in edges if edge[0] != edge[1]}) == len(edges) == 100_000
    degrees = np.bincount(np.ravel(edges))
    assert degrees.max() > 20 * degrees.mean() and degrees.argmax() != 0
    assert generate("again.txt", 12, 100_000, "--threads", 3).read_bytes() == text.read_bytes()
    assert generate("other.txt", 12, 100_000, "--seed", 2).read_bytes() != text.read_bytes()
    cli("convert", text, "converted.dgg")
    assert generate("made.dgg", 12, 100_000).read_bytes() == Path("converted.dgg").read_bytes()


def test_generate_refuses_more_edges_than_the_scale_gives():
    assert "raise the scale" in refusal("generate", "rmat", "--scale", 4, "--edges", 1000)


def test_convert_keeps_a_budget_that_is_smaller_than_its_text_and_its_graph():
    text, budget = generate("graph.txt", 17, 6_000_000), 44 << 20
    assert peak_bytes("convert", text, "graph.dgg", "--memory", budget) <= budget
    assert budget < Path("graph.dgg").stat().st_size < text.stat().st_size
    assert json.loads(cli("info", "graph.dgg", "--json").stdout)["edges"] == 6_000_000


@pytest.mark.parametrize("method", ["model", "sample"])
def test_estimate_names_the_memory_that_it_needs_and_keeps_to_that(method):
    graph = generate("graph.dgg", 17, 1_000_000)
    words = ["estimate", graph, "--method", method, "--exact-up-to", 2, "--samples", 8]
    (needed,) = re.findall(r"needs ([\d.]+) MiB", refusal(*words, "--memory", "38MiB"))
    budget = int(float(needed) * 2**20)
    assert peak_bytes(*words, "-o", "tight.npy", "--memory", budget) <= budget
    cli(*words, "-o", "roomy.npy")
    assert Path("tight.npy").read_bytes() == Path("roomy.npy").read_bytes()


@pytest.mark.parametrize(
    "words",
    [
        "estimate graph.txt -o out.npy",
        "convert graph.txt out.dgg",
        "generate rmat --scale 14 --edges 100000 -o out.txt",
    ],
)
def test_a_lack_of_disk_is_refused_with_what_is_needed(words):
    write("graph.txt", edge_text(grown_edges(20_000)))

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    assert re.search("needs .*B of disk", refusal(*words.split(), preexec_fn=limit))
    assert os.listdir() == ["graph.txt"]


@pytest.mark.parametrize(
    ("method", "samples", "of", "ending"),
    [("model", 256, "orbits", "npy"), ("sample", 400, "graphlets", "parquet")],
)
def test_a_killed_run_leaves_no_output_and_resumes_to_the_same_bytes(method, samples, of, ending):
    graph = write("graph.txt", edge_text(grown_edges(90_000)))
    whole, out = f"whole.{ending}", f"out.{ending}"
    checkpoint = Path(f"{out}.checkpoint")
    words = ["estimate", graph, "--method", method, "--exact-up-to", 2, "--samples", samples]
    words += ["--of", of]
    cli(*words, "-o", whole)
    with started(PROGRAM, *words, "-o", out, "--threads", 1) as run:
        # Past the first step of rows, and well before the last.
        past_first_step = {"orbits": 22_000_000, "graphlets": 9_000_000}[of]
        size = past_first_step + random.Random(samples).randrange(500_000)
        while not checkpoint.exists() or checkpoint.stat().st_size < size:
            assert run.poll() is None
            time.sleep(0.002)
    assert set(os.listdir()) == {graph.name, checkpoint.name, whole}
    assert "resumed from the checkpoint" in cli(*words, "-o", out).stderr
    assert Path(out).read_bytes() == Path(whole).read_bytes()
    assert not checkpoint.exists()
