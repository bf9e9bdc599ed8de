"""Model files: those that the trainer writes now, and those that users already have."""

import time
import zlib
from pathlib import Path

import numpy as np
import onnx
import pytest
from processes import started
from support import (
    DATA,
    ROOT,
    TRAINER,
    assert_frequencies,
    cli,
    edge_text,
    grown_edges,
    numbers,
    refusal,
    run,
    write,
)

TINY = ["--width", 4, "--steps", 3]


def check_model(path, graph):
    """Returns the metadata of a model that passes ONNX's checker and runs."""
    onnx.checker.check_model(path, full_check=True)
    done = cli("estimate", graph, "--model", path, "--exact-up-to", 2)
    assert "plan: model" in done.stderr
    assert_frequencies(numbers(done.stdout))
    return {entry.key: entry.value for entry in onnx.load(path).metadata_props}


@pytest.mark.parametrize(
    ("flags", "recipe"),
    [
        ("--inputs tuples", "tuples"),
        ("--inputs tuples --no-tuples", "constant"),
        ("--inputs tuples --no-gru", "tuples"),
        ("--inputs tuples --no-multitask", "tuples"),
        ("--inputs trees", "trees"),
        ("--inputs trees --no-gru --layers 2 --dropout 0.1", "trees"),
        ("--inputs vicinities", "vicinity"),
    ],
)
def test_a_trained_model_runs(graph, flags, recipe):
    run(TRAINER, "lgf", graph, "-o", "model.onnx", *TINY, *flags.split())
    metadata = check_model("model.onnx", graph)
    assert metadata["deepgraphlet.recipe"].startswith(recipe)
    assert metadata["deepgraphlet.trained_on"] == "graph.txt"
    assert not Path("model.onnx.checkpoint").exists()


def test_the_default_model_is_the_stored_file(graph):
    path = ROOT / "models" / "default.onnx"
    check_model(path, graph)
    words = ["estimate", graph, "--method", "model"]
    assert cli(*words).stdout == cli(*words, "--model", path).stdout


def test_a_damaged_model_is_refused(graph):
    run(TRAINER, "lgf", graph, "-o", "trained.onnx", "--init", "default", "--steps", 1)
    for path in [Path("trained.onnx"), ROOT / "models" / "default.onnx"]:
        whole = path.read_bytes()
        middle = len(whole) // 2
        zeroed = whole[:middle] + bytes(4096) + whole[middle + 4096 :]
        flipped = whole[:middle] + bytes([whole[middle] ^ 1]) + whole[middle + 1 :]
        for damaged in [write("zeroed.onnx", zeroed), write("flipped.onnx", flipped)]:
            assert "checksum is wrong" in refusal("estimate", graph, "--model", damaged)
            tuning = run(TRAINER, "lgf", graph, "--init", damaged, "-o", "out.onnx", status=1)
            assert "checksum is wrong" in tuning.stderr


def test_the_checksum_is_as_documented_and_may_be_removed(graph):
    run(TRAINER, "lgf", graph, "-o", "model.onnx", *TINY)
    whole = Path("model.onnx").read_bytes()
    assert check_model("model.onnx", graph)["deepgraphlet.checksum"] == whole[-8:].decode()
    assert whole[-8:].decode() == f"{zlib.crc32(whole[:-8]):08x}"

    model = onnx.load("model.onnx")
    model.doc_string = "changed on purpose"
    onnx.save(model, "changed.onnx")
    assert "remove the metadata key" in refusal("estimate", graph, "--model", "changed.onnx")
    model.metadata_props.pop()
    onnx.save(model, "changed.onnx")
    assert "deepgraphlet.checksum" not in check_model("changed.onnx", graph)


@pytest.mark.parametrize(
    ("flags", "recipe"),
    [
        (["--init", "default"], "vicinity-1"),
        (["--init", "default", "--inputs", "trees"], "vicinity-1"),
        (["--init", DATA / "trees.onnx"], "trees-1"),
    ],
)
def test_a_fine_tuned_model_keeps_its_recipe(graph, flags, recipe):
    run(TRAINER, "lgf", graph, "-o", "model.onnx", *flags, "--steps", 2)
    metadata = check_model("model.onnx", graph)
    assert metadata["deepgraphlet.trained_on"].endswith("then graph.txt")
    assert metadata["deepgraphlet.recipe"] == recipe


@pytest.mark.parametrize("inputs", ["tuples", "trees", "vicinities"])
def test_a_killed_run_resumes_to_the_same_bytes(graph, inputs):
    words = [TRAINER, "lgf", graph, "--inputs", inputs, "--width", "4", "--steps", "100", "-o"]
    run(*words, "whole.onnx", "--threads", 1)
    checkpoint = Path("resumed.onnx.checkpoint")
    with started(*words, "resumed.onnx", "--quiet") as process:
        while not checkpoint.exists() and process.poll() is None:
            time.sleep(0.001)
    assert checkpoint.exists() and not Path("resumed.onnx").exists()
    assert "not a checkpoint of" in run(*words, "resumed.onnx", "--seed", 2, status=1).stderr
    assert "resum" in run(*words, "resumed.onnx").stderr.lower().replace("resumed.onnx", "")
    assert Path("resumed.onnx").read_bytes() == Path("whole.onnx").read_bytes()
    assert not checkpoint.exists()


@pytest.mark.parametrize(
    ("words", "status", "cause"),
    [
        ("missing.txt", 1, "missing.txt"),
        ("edge.txt", 1, "too few to train on"),
        ("graph.txt --init edge.txt", 1, "cannot be fine-tuned"),
        ("graph.txt --inputs trees --no-tuples", 2, "--no-tuples"),
    ],
)
def test_training_that_cannot_start_says_why(graph, words, status, cause):
    write("edge.txt", "0 1\n")
    assert cause in run(TRAINER, "lgf", *words.split(), "-o", "model.onnx", status=status).stderr
    assert not list(Path().glob("model.*"))


@pytest.mark.parametrize(
    ("recipe", "exact_up_to"),
    [("tuples", 2), ("constant", 2), ("trees", 2), ("trees", 3), ("trees", 4)],
)
def test_a_model_of_format_1_gives_its_stored_answer(graph, recipe, exact_up_to):
    flags = ["--exact-up-to", exact_up_to, "--samples", 64, "--seed", 1]
    nodes = write("nodes", "0\n7\n30\n59\n")
    text = cli(
        "estimate", graph, "--model", DATA / f"{recipe}.onnx", "--nodes", nodes, *flags
    ).stdout
    stored = (DATA / f"{recipe}-exact-up-to-{exact_up_to}.tsv").read_text()
    np.testing.assert_allclose(numbers(text), numbers(stored), rtol=0, atol=1e-4)


@pytest.mark.parametrize("exact_up_to", [2, 4])
def test_a_model_of_vicinities_gives_its_stored_orbits(exact_up_to):
    graph = write("graph.txt", edge_text(grown_edges(600)))
    flags = [
        "--exact-up-to",
        exact_up_to,
        "--samples",
        32,
        "--nodes",
        write("nodes", "0\n70\n599\n"),
    ]
    text = cli(
        "estimate", graph, "--of", "orbits", "--model", DATA / "vicinity.onnx", *flags
    ).stdout
    stored = (DATA / f"vicinity-exact-up-to-{exact_up_to}.tsv").read_text()
    np.testing.assert_allclose(numbers(text), numbers(stored), rtol=1e-2)
