"""Without `--memory`, the budget is the container's limit. The control groups here are made up."""

import os
from pathlib import Path

import pytest
from capped import MIB, Launcher, compile_c
from support import PROGRAM, cli, edge_text, grown_edges, refusal, write


def version_one(limit):
    return {
        "proc/self/cgroup": "4:memory:/docker/7f",
        "proc/self/mountinfo": "9 8 0:3 /docker/7f /sys/fs/cgroup/memory ro - cgroup x rw,memory",
        "sys/fs/cgroup/memory/memory.limit_in_bytes": 2**63 - 4096,
        "sys/fs/cgroup/memory/memory.stat": f"rss 0\nhierarchical_memory_limit {limit}",
    }


def version_two(limit):
    return {
        "proc/self/cgroup": "0::/job/step",
        "proc/self/mountinfo": "9 8 0:3 / /sys/fs/cgroup rw - cgroup2 cgroup2 rw",
        "sys/fs/cgroup/job/memory.max": limit,
        "sys/fs/cgroup/job/step/memory.max": "max",
    }


@pytest.fixture(scope="module")
def within(tmp_path_factory):
    """Gives the environment of a program in a container with these files."""
    shim = tmp_path_factory.mktemp("shim") / "moved_cgroups.so"
    compile_c("moved_cgroups.c", shim, "-shared", "-fPIC")

    def environment(files):
        root = tmp_path_factory.mktemp("root")
        for name, content in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            write(root / name, f"{content}\n")
        return {**os.environ, "LD_PRELOAD": str(shim), "CGROUP_ROOT": str(root)}

    return environment


@pytest.mark.parametrize("container", [version_one, version_two])
def test_work_beyond_the_limit_is_refused_unless_a_budget_overrides_it(within, container):
    words = ["count", write("graph.txt", edge_text(grown_edges(20_000))), "--of", "totals"]
    small = within(container(28 * MIB))
    assert "but the container's memory limit (cgroup) is 28.0 MiB" in refusal(*words, env=small)
    totals = cli(*words, "--memory", "1G", env=small).stdout
    assert totals == cli(*words, env=within(container(1000 * MIB))).stdout != ""


def test_a_limit_above_the_machines_memory_leaves_that_as_the_budget(within):
    words = ["generate", "rmat", "--scale", 31, "--edges", 2**40]
    assert "but this machine has" in refusal(*words, env=within(version_two(2**62)))


def test_convert_sorts_in_pieces_that_fit_the_limit(within, tmp_path):
    cli("generate", "rmat", "--scale", 17, "--edges", 4_000_000, "-o", "graph.txt")
    limit = 44 * MIB
    words = [PROGRAM, "convert", Path("graph.txt").resolve(), "graph.dgg"]
    outcome = Launcher(tmp_path).run(words, env=within(version_two(limit)))
    assert outcome.status == 0 and outcome.peak <= limit
