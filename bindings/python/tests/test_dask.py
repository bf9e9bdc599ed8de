"""Estimates and counts on real worker processes, on loopback."""

import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack, contextmanager
from pathlib import Path

import dask
import deepgraphlet as dg
import deepgraphlet.dask as cluster
import networkx as nx
import numpy as np
import psutil
import pytest
from deepgraphlet.dask._cluster import local_cluster
from deepgraphlet.errors import ArgumentError, CancelledError, ClusterError, FileError, ParseError
from distributed import Client, WorkerPlugin

MODEL = {"method": "model", "exact_up_to": 2, "samples": 16}
SAMPLE = {"method": "sample", "exact_up_to": 2, "samples": 16}


@pytest.fixture(scope="module")
def running():
    # Dask gives up on a killed worker after 15 s, and on a busy machine a new one takes longer.
    with (
        dask.config.set({"distributed.deploy.lost-worker-timeout": "10 minutes"}),
        local_cluster(n_workers=2, threads_per_worker=2) as local,
        Client(local) as client,
    ):
        yield client


@pytest.fixture
def client(running):
    running.wait_for_workers(2, timeout=120)
    return running


@pytest.fixture(scope="module")
def graph(tmp_path_factory):
    path = tmp_path_factory.mktemp("shared") / "graph.dgg"
    dg.generate_rmat(path, scale=11, edges=12_000)
    return path


@pytest.fixture
def output(tmp_path):
    (tmp_path / "results").mkdir()
    return tmp_path / "results/out.npy"


@pytest.fixture
def programs_bytes(root, graph, tmp_path):
    def run(options):
        line = [root / "target/release/deepgraphlet", "estimate", graph, "-o", tmp_path / "cli.npy"]
        for name, value in options.items():
            if name == "nodes":
                np.savetxt(tmp_path / "nodes.txt", value, "%d")
                value = tmp_path / "nodes.txt"
            line += [f"--{name.replace('_', '-')}", *([] if value is True else [str(value)])]
        subprocess.run(line, check=True)
        return (tmp_path / "cli.npy").read_bytes()

    return run


def assert_workers_let_go(client, graph):
    def held(dask_worker):
        maps = Path("/proc/self/maps").read_text()
        names = [str(graph), ".deepgraphlet-"]
        return [name for name in names if name in maps] + [
            name for name in dask_worker.plugins if name.startswith("deepgraphlet")
        ]

    assert sum(client.run(held).values(), []) == []


@pytest.mark.parametrize(
    "options",
    [
        MODEL,
        SAMPLE,
        {"method": "exact"},
        {"method": "model", "seed": 9, "counts": True},
        {**MODEL, "nodes": [700, 3, 1500, 3]},
        {**MODEL, "of": "orbits", "nodes": [700, 3, 1500, 3]},
    ],
    ids=["model", "sample", "exact", "counts", "nodes", "orbits"],
)
def test_the_file_is_the_programs(client, graph, output, programs_bytes, options):
    output.write_text("an older file")
    cluster.estimate(graph, output, client=client, **options)
    assert output.read_bytes() == programs_bytes(options)
    assert list(output.parent.iterdir()) == [output]
    assert_workers_let_go(client, graph)


def test_a_model_file_and_an_audit(root, client, graph, output, programs_bytes, monkeypatch):
    monkeypatch.chdir(root)
    options = {**MODEL, "model": "models/default.onnx", "nodes": range(20), "audit": True}
    report, local = (
        cluster.estimate(graph, output, client=client, **options),
        dg.estimate(graph, **options),
    )
    assert report == dg.Report("model", 2, 16, local.audit, local.summary)
    assert report.count_audit == local.count_audit is not None
    assert output.read_bytes() == programs_bytes(options)


class Killer(WorkerPlugin):
    """Kills its own worker when a task has written its bytes, but the scheduler has not heard."""

    def __init__(self, victims, phase):
        self.victims, self.phase = victims, phase

    def setup(self, worker):
        self.is_victim = worker.address in self.victims

    def transition(self, key, start, finish, **_):
        if self.is_victim and (start, finish) == ("executing", "memory") and self.phase in key[0]:
            os.kill(os.getpid(), signal.SIGKILL)


@pytest.mark.parametrize(
    ("options", "phase", "killed"),
    # With both workers killed, only their replacements can finish.
    [(MODEL, "sampling", 1), (MODEL, "estimating", 2), (SAMPLE, "estimating", 1)],
    ids=["model-sampling", "model-estimating-all", "sample"],
)
def test_killed_workers_change_no_byte(
    client, graph, output, programs_bytes, options, phase, killed
):
    victims = list(client.nthreads())[:killed]
    client.register_plugin(Killer(victims, phase), "killer")
    cluster.estimate(graph, output, client=client, **options)
    client.unregister_worker_plugin("killer")
    for victim in victims:
        events = [event for _, event in client.get_events(victim)]
        (removal,) = [event for event in events if event.get("action") == "remove-worker"]
        assert not removal["expected"]
        assert any(phase in str(key) for key in removal["processing-tasks"])
    assert output.read_bytes() == programs_bytes(options)
    assert list(output.parent.iterdir()) == [output]


@pytest.mark.parametrize("failure", [KeyboardInterrupt, CancelledError])
def test_stopping_midway_leaves_nothing(client, graph, output, failure):
    cancel, seen = threading.Event(), []

    def progress(phase, done, total):
        if phase == "sampling":
            seen.extend(output.parent.iterdir())
            if failure is KeyboardInterrupt:
                raise failure
            cancel.set()

    # Far too much to finish: the running tasks must be stopped too.
    endless = {**MODEL, "samples": 2**22}
    with pytest.raises(failure):
        cluster.estimate(graph, output, client=client, progress=progress, cancel=cancel, **endless)
    assert len(seen) == 3 and list(output.parent.iterdir()) == []
    assert_workers_let_go(client, graph)


def test_a_workers_error_leaves_the_older_output(client, graph, output):
    output.write_text("an older file")
    with pytest.raises(ArgumentError, match="worker tcp://127.0.0.1.*no node"):
        cluster.estimate(graph, output, client=client, nodes=[10**9])
    assert {path: path.read_text() for path in output.parent.iterdir()} == {output: "an older file"}
    assert_workers_let_go(client, graph)


def test_a_workers_lack_of_memory_arrives_with_its_fields(client, graph, output):
    with pytest.raises(dg.errors.OutOfMemoryError, match="^worker tcp://") as caught:
        cluster.estimate(graph, output, client=client, memory=1000)
    assert caught.value.needed > caught.value.allowed == 1000
    with pytest.raises(dg.errors.OutOfMemoryError) as caught:
        cluster.count_many([graph], client=client, memory=1000)
    assert caught.value.needed > caught.value.allowed == 1000


def test_a_workers_warning_is_raised_at_the_client(client, tmp_path):
    (tmp_path / "names.csv").write_text("a,b\nc,d\nd,e\n")
    graphs = [[[0, 1]]] * 40 + [tmp_path / "names.csv"]
    with pytest.warns(dg.errors.ResultWarning, match="^graph 40: .*column names") as caught:
        batch = cluster.count_many(graphs, client=client)
    assert caught.pop(dg.errors.ResultWarning).filename == __file__
    assert [notice.kind for notice in batch.notices] == ["doubtful"]


@pytest.mark.parametrize(("spare", "phases"), [(-1, set()), (0, {"planning"})])
def test_a_full_disk_is_found_before_either_stage(
    client, graph, output, monkeypatch, spare, phases
):
    disk = shutil.disk_usage(output.parent)._replace(free=128 + 2**11 * 29 * 4 + spare)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: disk)
    seen = set()
    with pytest.raises(FileError, match="bytes of disk"):
        cluster.estimate(graph, output, client=client, progress=lambda p, *_: seen.add(p), **MODEL)
    assert seen == phases and list(output.parent.iterdir()) == []


def test_bad_arguments_start_no_cluster(graph, edge_file, output, tmp_path, monkeypatch):
    monkeypatch.delattr(cluster._cluster, "local_cluster")
    (tmp_path / "cut.dgg").write_bytes(graph.read_bytes()[:100])
    for failure, source, target, options in [
        (ArgumentError, edge_file, output, {}),
        (ParseError, tmp_path / "cut.dgg", output, {}),
        (FileError, tmp_path / "missing.dgg", output, {}),
        (FileError, graph, tmp_path / "missing/out.npy", {}),
        (ArgumentError, graph, output.with_suffix(".tsv"), {}),
        (ArgumentError, graph, output, {"samples": 0}),
    ]:
        with pytest.raises(failure):
            cluster.estimate(source, target, **options)
    with pytest.raises(ArgumentError):
        cluster.count_many([[[0, 1]]], order=7)
    assert cluster.count_many([]).values.shape == (0, 29)


@contextmanager
def odd_worker(client, folder):
    """A third worker, with a folder of its own and a copy of the package without ONNX Runtime."""
    no_runtime = shutil.ignore_patterns("deepgraphlet-runtime")
    shutil.copytree(Path(dg.__file__).parent, folder / "deepgraphlet", ignore=no_runtime)
    line = [sys.executable, "-m", "distributed.cli.dask_worker", client.scheduler.address]
    line += ["--no-nanny", "--nthreads=1", "--host=127.0.0.1"]
    line += ["--no-dashboard", "--dashboard-address=127.0.0.1:0"]
    usual = set(client.nthreads())
    with subprocess.Popen(line, cwd=folder, env={"PYTHONPATH": str(folder)}) as process:
        try:
            client.wait_for_workers(3, timeout=120)
            yield
        finally:
            client.retire_workers(list(set(client.nthreads()) - usual))
            process.kill()


def test_a_worker_that_differs_is_refused(client, graph, output, tmp_path, monkeypatch):
    folder = tmp_path / "elsewhere"
    folder.mkdir()
    dg.generate_rmat(folder / graph.name, scale=11, edges=12_000, seed=2)
    usual_folder = client.run(os.getcwd).popitem()[1]
    client.run(os.chdir, graph.parent)
    monkeypatch.chdir(graph.parent)
    with ExitStack() as stack:

        def join_late(phase, done, total):
            if (phase, done) == ("planning", total):
                stack.enter_context(odd_worker(client, folder))

        with pytest.raises(ClusterError, match="has model.*has sample"):
            cluster.estimate(graph, output, client=client, exact_up_to=2, progress=join_late)
        # One path, and a different file for that worker, as on a disk that is not shared.
        with pytest.raises(ClusterError, match="not the graph that the client saw"):
            cluster.estimate(f"/proc/self/cwd/{graph.name}", output, client=client, **SAMPLE)
        with pytest.raises(FileError, match="on every worker"):
            cluster.estimate(graph, "/proc/self/cwd/out.npy", client=client, **SAMPLE)
        for audit in (False, True):
            with pytest.raises(ClusterError, match="differ in their plan.*ONNX Runtime"):
                cluster.estimate(graph, output, client=client, exact_up_to=2, audit=audit)
    client.run(os.chdir, usual_folder)
    assert list(output.parent.iterdir()) == [] and list(graph.parent.iterdir()) == [graph]


def test_without_a_client_a_cluster_runs_on_loopback_and_is_closed(
    graph, output, programs_bytes, monkeypatch
):
    monkeypatch.setattr("distributed.deploy.local.nprocesses_nthreads", lambda: (2, 1))
    before, workers, hosts = set(multiprocessing.active_children()), set(), set()

    def progress(*_):
        workers.update(set(multiprocessing.active_children()) - before)
        for pid in [os.getpid(), *(worker.pid for worker in workers)]:
            hosts.update(socket.laddr.ip for socket in psutil.Process(pid).net_connections())

    cluster.estimate(graph, output, progress=progress, **MODEL)
    assert output.read_bytes() == programs_bytes(MODEL)
    assert len(workers) == 2 and hosts == {"127.0.0.1"}
    assert not workers & set(multiprocessing.active_children())


@pytest.mark.parametrize("of", ["graphlets", "edge-orbits", "totals"])
def test_counts_equal_local_ones(client, edge_file, edges, of):
    small = [np.array(nx.gnm_random_graph(12, 20, seed=seed).edges) for seed in range(400)]
    named = nx.les_miserables_graph()
    others = [
        edge_file,
        named,
        dg.Graph(named),
        nx.to_scipy_sparse_array(named),
        edges.tolist(),
        [],
    ]
    graphs, totals = [*small[:200], *others, *small[200:]], set()
    spread = cluster.count_many(graphs, client=client, of=of, progress=lambda *p: totals.add(p[2]))
    local = dg.count_many(graphs, of=of)
    for member in ("values", "rows", "offsets", "columns"):
        np.testing.assert_array_equal(getattr(spread, member), getattr(local, member), strict=True)
    assert 1 < totals.pop() < len(graphs) / 5


@pytest.mark.parametrize("bad", [[[0, 7]], [[0.5, 1]]], ids=["library", "package"])
def test_a_bad_graph_is_named_by_its_place_among_all(client, bad):
    with pytest.raises((ArgumentError, TypeError), match="^graph 150: "):
        cluster.count_many([[[0, 1]]] * 150 + [bad], node_counts=[2] * 151, client=client)


def test_without_dask_the_import_says_what_to_install():
    script = "import sys; sys.modules['distributed'] = None; import deepgraphlet.dask"
    errors = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert "ImportError: deepgraphlet.dask needs dask.distributed" in errors
