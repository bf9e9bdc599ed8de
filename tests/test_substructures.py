"""`substructures`. The kernels' own tests are in `src/substructure`."""

import math
import signal
import subprocess

import networkx as nx
import numpy as np
import pytest
from processes import started
from support import (
    PROGRAM,
    cli,
    edge_text,
    grown_edges,
    numbers,
    refusal,
    rows,
    write,
    write_graph6,
)


def test_columns_ascend_by_size_and_name_pattern_and_orbit(graph):
    write_graph6("my shapes.g6", [nx.complete_graph(3), nx.diamond_graph(), nx.path_graph(2)])
    patterns = ["--patterns", "paths:4, cycles:4,cliques:3", "--patterns", "my shapes.g6"]
    header = rows(cli("substructures", graph, *patterns, "--legend", "legend.tsv").stdout)[0]
    assert (
        header
        == (
            "graph node my_shapes_3_o0 path3_o0 path3_o1 cycle3_o0 path4_o0 path4_o1 cycle4_o0 "
            "my_shapes_2_o0 my_shapes_2_o1"
        ).split()
    )
    with open("legend.tsv") as file:
        legend = dict(rows(file.read()))
    assert list(legend)[1:] == header[2:] and legend["path4_o1"] == "vertices 1 2 of 0-1 1-2 2-3"


@pytest.mark.parametrize("flags", [[], ["--non-induced"]])
@pytest.mark.parametrize(
    ("of", "orbits", "keys"), [("vertices", "orbits", 2), ("edges", "edge-orbits", 3)]
)
def test_graphlets_equal_the_orbit_counter(graph, flags, of, orbits, keys):
    ours = rows(cli("substructures", graph, "--patterns", "graphlets:5", "--of", of, *flags).stdout)
    counted = rows(cli("count", graph, "--of", orbits, *flags).stdout)
    width = len(ours[0]) - keys
    assert width == (72 if of == "vertices" else 68)
    assert [row[1:] for row in ours[1:]] == [row[: keys - 1] + row[-width:] for row in counted[1:]]


def test_long_cycles_equal_networkx():
    graphs = [nx.gnm_random_graph(22, 30, seed) for seed in range(12)]
    write_graph6("set.g6", graphs)
    for flags, find in [([], nx.chordless_cycles), (["--non-induced"], nx.simple_cycles)]:
        expected = np.zeros((12, 22, 13))
        for counts, graph in zip(expected, graphs, strict=True):
            for cycle in find(graph, 15):
                counts[cycle, len(cycle) - 3] += 1
        table = numbers(cli("substructures", "set.g6", "--patterns", "cycles:15", *flags).stdout, 2)
        assert (table == expected.reshape(-1, 13)).all() and table[:, 8].any()


def test_threads_change_nothing_among_small_and_large_graphs():
    large = nx.Graph(grown_edges(5000))
    write_graph6("set.g6", [nx.gnp_random_graph(12, 0.4, seed) for seed in range(40)])
    with open("set.g6", "ab") as file:
        file.write(nx.to_graph6_bytes(large.subgraph(range(1200)), header=False))
    write("large.txt", edge_text(large.edges))
    for given in ("set.g6", "large.txt"):
        words = [
            "substructures",
            given,
            "--patterns",
            "cycles:4,cliques:5,paths:3",
            "--of",
            "edges",
        ]
        assert cli(*words, "--threads", 1).stdout == cli(*words, "--threads", 3).stdout


def test_closed_forms_reach_counts_that_could_not_be_listed():
    write_graph6("complete.g6", [nx.complete_graph(60)])
    cli("substructures", "complete.g6", "--patterns", "cliques:20", "-o", "out.npy")
    assert np.load("out.npy")[0].tolist() == [math.comb(59, size) for size in range(2, 20)]
    words = [
        "substructures",
        write_graph6("star.g6", [nx.star_graph(300)]),
        "--non-induced",
        "--patterns",
    ]
    assert rows(cli(*words, "stars:20").stdout)[1][-2] == str(math.comb(300, 19))
    assert "past 2^64" in refusal(*words, "stars:20", "-o", "out.npy")
    assert "past 2^128" in refusal(*words, "stars:32", "-o", "out.tsv")


def test_the_matcher_counts_around_a_hub():
    write("wheel.txt", edge_text(nx.wheel_graph(20_001).edges))
    write_graph6("diamond.g6", [nx.diamond_graph()])
    cli("substructures", "wheel.txt", "--patterns", "diamond.g6", "-o", "out.npy")
    assert np.load("out.npy")[:2].tolist() == [[0, 20_000], [2, 1]]


@pytest.mark.parametrize(
    ("patterns", "cause"),
    [
        ("cycles:33", "from 3 to 32"),
        ("graphlets:8", "from 3 to 7"),
        ("cycles", "need a largest size"),
        ("rings:6", "neither a file nor one of cycles:K"),
        ([nx.cycle_graph(3), nx.Graph([(0, 1), (2, 3)])], "pattern 2 of mine.g6 is disconnected"),
        ([nx.path_graph(33)], "has 33 vertices, but the limit is 32"),
        ([nx.empty_graph(1)], "has no edge"),
        ([], "holds no pattern"),
    ],
)
def test_a_pattern_is_refused_with_the_reason(graph, patterns, cause):
    patterns = patterns if isinstance(patterns, str) else write_graph6("mine.g6", patterns)
    assert cause in refusal("substructures", graph, "--patterns", patterns)


def test_usage_and_memory(graph):
    assert "--patterns" in refusal("substructures", graph, status=2)
    write("large.txt", edge_text(grown_edges(20000)))
    assert "memory budget" in refusal(
        "substructures", "large.txt", "--patterns", "graphlets:6", "--memory", "58M"
    )


@pytest.mark.parametrize("patterns", ["cycles:20", "paths:20", "cliques:30"])
def test_an_endless_count_can_be_cancelled(tmp_path, patterns, in_the_background):
    text = write_graph6("dense.g6", [nx.gnp_random_graph(300, 0.9, 1)]).read_bytes()
    words = [
        PROGRAM,
        "substructures",
        "-",
        "--patterns",
        patterns,
        "--non-induced",
        "-o",
        "out.tsv",
    ]
    with started(*words, stdin=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        with pytest.raises(subprocess.TimeoutExpired):
            process.communicate(text, timeout=1)
        process.send_signal(signal.SIGINT)
        assert b"cancelled" in process.communicate(timeout=60)[1]
    assert not (tmp_path / "out.tsv").exists()


@pytest.mark.parametrize("threads", [1, 2, 4])
def test_counting_again_in_128_bits_is_not_cancelled_by_the_overflow(threads):
    stars = write_graph6("stars.g6", [nx.star_graph(100)] * 9)
    flags = ["--patterns", "stars:20", "--non-induced", "--threads", threads]
    table = rows(cli("substructures", stars, *flags).stdout)[1:]
    assert math.comb(100, 19) > 2**64
    for hub in table[::101]:
        assert {int(cell) for cell in hub[2:]} == {0, *(math.comb(100, n) for n in range(2, 20))}
    assert len(table) == 9 * 101
