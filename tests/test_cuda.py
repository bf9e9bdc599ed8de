"""`--device cuda`: against the CPU where there is a GPU, and over stand-ins where there is none."""

import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from cuda.stand_ins import DRIVER, LIBRARIES, build_stand_ins
from support import (
    DATA,
    RUNTIME,
    assert_frequencies,
    cli,
    edge_text,
    grown_edges,
    names,
    numbers,
    refusal,
    run,
    write,
)
from test_host import COMPILER, build, write_labelled_set  # noqa: F401

PROVIDER = RUNTIME.with_name("libonnxruntime_providers_cuda.so")
HAS_GPU = any(Path("/dev").glob("nvidia[0-9]*"))
ON_GPU = ["--device", "cuda"]
MODELS = {
    "built-in": ["--method", "model", "--exact-up-to", 2],
    "built-in above order 4": ["--method", "model", "--exact-up-to", 4],
    "tuples": ["--model", DATA / "tuples.onnx"],
    "constant": ["--model", DATA / "constant.onnx"],
}
every_model = pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)


@pytest.fixture(scope="session")
def provider():
    if not PROVIDER.exists():
        pytest.skip("the CUDA provider needs `make test CUDA=1`")
    return PROVIDER


@pytest.fixture
def gpu(provider):
    if not HAS_GPU:
        pytest.skip("the GPU was not compared with the CPU: there is no GPU")


@pytest.fixture(scope="session")
def stand_in_folder(provider, tmp_path_factory):
    folder = tmp_path_factory.mktemp("nvidia")
    build_stand_ins(provider, folder)
    return folder


@pytest.fixture
def stand_ins(stand_in_folder, monkeypatch):
    """Returns a function that gives the devices on which kernels have been launched."""
    monkeypatch.setenv("LD_LIBRARY_PATH", str(stand_in_folder))
    monkeypatch.setenv("STAND_IN_LOG", str(Path("launches").resolve()))
    return lambda: set(Path("launches").read_text().split())


@pytest.mark.skipif(HAS_GPU, reason="there is a GPU")
def test_cuda_without_a_gpu_is_an_error(graph):
    assert "CUDA device 0 is not usable" in refusal("estimate", graph, *ON_GPU)
    assert "CUDA device 3" in refusal("estimate", graph, "--device", "cuda:3", "-o", "out.tsv")
    assert not Path("out.tsv").exists()


@every_model
def test_the_gpu_agrees_with_the_cpu(gpu, graph, model):
    on_gpu = cli("estimate", graph, *model, *ON_GPU)
    assert "cuda:0" in on_gpu.stderr
    on_cpu = cli("estimate", graph, *model)
    np.testing.assert_allclose(numbers(on_gpu.stdout), numbers(on_cpu.stdout), rtol=0, atol=1e-4)


def test_the_gpu_predicts_as_the_cpu(gpu):
    words = ["predict", write_labelled_set(node_label=1), "--model", DATA / "gsn.onnx"]
    on_gpu = numbers(cli(*words, *ON_GPU).stdout)
    np.testing.assert_allclose(on_gpu, numbers(cli(*words).stdout), rtol=0, atol=1e-3)


@every_model
def test_every_model_runs_on_the_device_that_is_named(stand_ins, graph, model):
    done = cli("estimate", graph, *model, "--device", "cuda:1")
    assert len(names(done.stdout)) == 60
    assert stand_ins() == {"1"}


def test_a_model_over_collections_runs(stand_ins):
    done = cli("predict", write_labelled_set(node_label=1), "--model", DATA / "gsn.onnx", *ON_GPU)
    assert len(names(done.stdout)) == 10
    assert stand_ins() == {"0"}


@every_model
def test_a_block_with_no_rows(stand_ins, model):
    # A leaf of a star is known exactly, which leaves the built-in model nothing to do.
    star = write("star.txt", edge_text((0, leaf) for leaf in range(1, 6)))
    done = cli("estimate", star, *model, *ON_GPU, "--nodes", write("nodes", "3\n"))
    assert names(done.stdout) == ["3"]


def test_a_small_graph_needs_little_memory(stand_ins):
    six_nodes = write("six.txt", edge_text(grown_edges(6)))
    assert_frequencies(numbers(cli("estimate", six_nodes, *ON_GPU, "--memory", "72MiB").stdout))


def test_threads_do_not_change_the_result(stand_ins):
    words = ["estimate", write("large.txt", edge_text(grown_edges(20_000))), *ON_GPU]
    assert cli(*words, "--threads", 16).stdout == cli(*words, "--threads", 1).stdout


def test_a_device_that_is_not_there(stand_ins, graph):
    message = refusal("estimate", graph, "--device", "cuda:2")
    assert "CUDA device 2 is not usable: Invalid device ID" in message


@pytest.mark.parametrize("limit", [0, 1 << 20], ids=["for the weights", "for a block"])
def test_a_full_gpu_is_named(stand_ins, monkeypatch, limit):
    monkeypatch.setenv("STAND_IN_GPU_BYTES", str(limit))
    large = write("large.txt", edge_text(grown_edges(2000)))
    message = refusal("estimate", large, *MODELS["built-in"], *ON_GPU, "-o", "out.npy")
    assert "CUDA device 0 is out of memory" in message


def test_the_threads_current_device_is_left_alone(stand_ins, build):  # noqa: F811
    run(build("current_device"))
    assert stand_ins() == {"1"}


def test_exiting_while_threads_use_the_gpu(stand_ins, build, monkeypatch):  # noqa: F811
    monkeypatch.setenv("BUSY_ON_GPU", "1")
    for calls_first in range(6):
        run(build("exit_while_busy"), calls_first, "model")
    assert stand_ins() == {"0"}


@pytest.fixture
def another_runtime(monkeypatch):
    """What `import onnxruntime` leaves among a process's global symbols."""
    folder = Path("other").resolve()
    folder.mkdir()
    source = write("host.c", "void *Provider_GetHost(void) { return 0; }\n")
    library = folder / "libonnxruntime_providers_shared.so"
    run(*COMPILER, "-shared", "-fPIC", f"-Wl,-soname,{library.name}", source, "-o", library)
    monkeypatch.setenv("LD_PRELOAD", str(library))


def test_beside_another_runtime(stand_ins, another_runtime, graph):
    cli("estimate", graph, *ON_GPU)
    assert stand_ins() == {"0"}


def test_a_runtime_that_is_not_ours_is_refused_beside_another(
    stand_ins, another_runtime, graph, monkeypatch
):
    monkeypatch.setenv("ORT_DYLIB_PATH", shutil.copy(RUNTIME, "./libonnxruntime.so.1"))
    assert "of another ONNX Runtime" in refusal("estimate", graph, *ON_GPU)


@pytest.mark.skipif(HAS_GPU, reason="the system may have NVIDIA's libraries")
def test_nvidias_wheels_are_found(stand_in_folder, graph, monkeypatch):
    wheel = Path("venv/lib/python3.12/site-packages/nvidia/cu13/lib").resolve()
    system = Path("system").resolve()
    wheel.mkdir(parents=True)
    system.mkdir()
    for library in LIBRARIES:
        shutil.copy(stand_in_folder / library, system if library == DRIVER else wheel)
    monkeypatch.setenv("LD_LIBRARY_PATH", str(system))
    assert re.search(r"libcu\w+\.so", refusal("estimate", graph, *ON_GPU))
    monkeypatch.setenv("VIRTUAL_ENV", str(Path("venv").resolve()))
    assert "cuda:0" in cli("estimate", graph, *ON_GPU).stderr
