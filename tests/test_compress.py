"""`compress` and `decompress`. Isomorphism is judged by igraph."""

import math
import os
import random
import resource
import xml.etree.ElementTree as ElementTree
import zlib
from pathlib import Path

import igraph
import networkx as nx
import onnx
import pytest
from support import (
    DATA,
    PROGRAM,
    TRAINER,
    cli,
    grown_edges,
    molecules,
    refusal,
    rows,
    run,
    shuffled,
    write,
    write_graph6,
    write_tu,
)

TABLES = [
    f"{level}_{kind}" for level in ("node", "edge", "graph") for kind in ("labels", "attributes")
]


def read_tu(folder):
    """Each graph with its values as text, with a vertex on each edge to carry the edge's."""

    def table(name):
        file = folder / f"{folder.name}_{name}.txt"
        read = float if "attributes" in name else int
        lines = file.read_text().splitlines() if file.exists() else []
        return [[read(cell) for cell in line.split(",")] for line in lines]

    def values(level, row):
        return repr(
            [
                level,
                [found[row] for name, found in tables.items() if name.startswith(level) and found],
            ]
        )

    tables, owners = (
        {name: table(name) for name in TABLES},
        [row[0] for row in table("graph_indicator")],
    )
    graphs = [nx.Graph(values=values("graph", row)) for row in range(max(owners))]
    for row, owner in enumerate(owners):
        graphs[owner - 1].add_node(row + 1, values=values("node", row))
    for row, (a, b) in enumerate(table("A")):
        middle = frozenset((a, b))
        graphs[owners[a - 1] - 1].add_node(middle, values=values("edge", row))
        graphs[owners[a - 1] - 1].add_edges_from([(a, middle), (middle, b)])
    return graphs


def assert_alike(given, back):
    assert len(given) == len(back)
    for pair in zip(given, back, strict=True):
        assert pair[0].graph.get("values") == pair[1].graph.get("values") and len(pair[0]) == len(
            pair[1]
        )
        values = [[str(value) for _, value in graph.nodes(data="values")] for graph in pair]
        colours = {value: colour for colour, value in enumerate({*values[0], *values[1]})}
        first, second = ([colours[value] for value in own] for own in values)
        one, other = map(igraph.Graph.from_networkx, pair)
        assert one.isomorphic_bliss(other, color1=first, color2=second)


def odd_graphs(seed):
    rng = random.Random(seed)
    symmetric = [
        nx.petersen_graph(),
        nx.hypercube_graph(5),
        nx.complete_bipartite_graph(6, 9),
        nx.paley_graph(29).to_undirected(),
        nx.balanced_tree(2, 4),
        nx.star_graph(200),
        nx.cycle_graph(40),
        nx.disjoint_union_all([nx.cycle_graph(3)] * 12),
        *map(nx.complete_graph, [2, 32, 33, 150]),
        *map(nx.empty_graph, [0, 1, 7]),
    ]
    scattered = [nx.gnp_random_graph(rng.randrange(40), rng.random() ** 3, rng) for _ in range(30)]
    graphs = symmetric * 3 + scattered + molecules(30, seed) + [nx.gnm_random_graph(600, 1800, rng)]
    return [shuffled(graph, rng.random()) for graph in rng.sample(graphs, len(graphs))]


def with_values(name="SET", count=25):
    graphs, rng = molecules(count), random.Random(1)
    graphs[3] = nx.empty_graph(0)
    nodes, edges = sum(map(len, graphs)), sum(graph.size() for graph in graphs)
    odd = ["1e-320", "-0.0", "nan", "-inf", "1.7976931348623157e308", "100", "2.50"]

    def pick(options):
        return options[int(len(options) * rng.random())]

    def both_ways(value):
        return [row for _ in range(edges) for row in [value()] * 2]

    return write_tu(
        name,
        graphs,
        node_labels=[(pick([6, 6, 7, -1]), pick([0, 2**63 - 1, -(2**63)])) for _ in range(nodes)],
        node_attributes=[(pick(odd), round(rng.random() - 0.5, 4)) for _ in range(nodes)],
        edge_labels=both_ways(lambda: pick([1, 1, 2])),
        edge_attributes=both_ways(lambda: pick([1.5, 1.5, 1.5, rng.random()])),
        graph_labels=range(count),
        graph_attributes=[10 ** (20 * rng.random() - 10) for _ in graphs],
    )


def bits(*words):
    return {row[0]: float(row[1]) for row in rows(cli("compress", *words).stdout)[1:]}


@pytest.mark.parametrize(
    "flags",
    [
        [],
        *(["--partitioner", name] for name in ("louvain", "label-propagation", "block-model")),
        ["--model", DATA / "partitioner.onnx"],
    ],
)
def test_odd_graphs_come_back(flags):
    graphs = odd_graphs(len(str(flags[-1:])) % 7)
    cli("compress", write_graph6("set.g6", graphs), "-o", "set.dgc", *flags)
    cli("decompress", "set.dgc", "-o", "back.g6")
    assert_alike(graphs, nx.read_graph6("back.g6"))


def test_labels_and_attributes_come_back_and_the_summary_says_what_does_not():
    folder = with_values()
    (folder / "pnc_split").mkdir()
    write(folder / "pnc_split/test_idx-0.txt", "1\n")
    summary = cli("compress", folder, "-o", "set.dgc").stderr
    assert "nothing is lost but vertex numbering; fold and split files are not stored" in summary
    cli("decompress", "set.dgc", "-o", "BACK", env={**os.environ, "ORT_DYLIB_PATH": "/missing"})
    assert_alike(read_tu(folder), read_tu(Path("BACK")))
    assert "left out" in cli("decompress", "set.dgc", "-o", "back.g6").stderr

    assert "are not kept" in cli("compress", folder, "-o", "bare.dgc", "--structure-only").stderr
    assert "which this collection lacks" in refusal("decompress", "bare.dgc", "-o", "BACK")
    for _ in range(2):
        cli("decompress", "bare.dgc", "-o", "BARE")
        assert sorted(os.listdir("BARE")) == ["BARE_A.txt", "BARE_graph_indicator.txt"]


def test_a_stored_file_opens():
    cli("decompress", DATA / "collection-1.dgc", "-o", "BACK")
    assert_alike(read_tu(with_values(count=60)), read_tu(Path("BACK")))
    cli("decompress", DATA / "dense-1.dgc", "-o", "back.g6")
    assert_alike(dense_graphs(), nx.read_graph6("back.g6"))


def dense_graphs():
    """They reach the parts of the code that molecules do not: many links, and far ones."""
    rng = random.Random(1)
    wide = nx.star_graph(200)
    wide.add_edges_from(
        (1 + int(100 * rng.random()), 101 + int(100 * rng.random())) for _ in range(300)
    )
    return [wide, nx.complete_graph(60), nx.Graph(grown_edges(150)), nx.empty_graph(3)]


def test_what_would_be_lost_is_refused():
    folder = write_tu("SET", [nx.path_graph(2)], edge_labels=[1, 2])
    assert "different values" in refusal("compress", folder, "-o", "set.dgc")
    assert "loops (1)" in refusal("compress", write("loop.txt", "a b\nb b\n"), "-o", "set.dgc")
    assert not Path("set.dgc").exists()
    cli("compress", write_graph6("set.g6", [nx.path_graph(2), nx.empty_graph(0)]), "-o", "set.dgc")
    assert "would lose it" in refusal("decompress", "set.dgc", "-o", "BACK")
    cli("compress", folder, "-o", "set.dgc", "--structure-only")
    assert sorted(os.listdir()) == ["SET", "loop.txt", "set.dgc", "set.g6"]
    assert (
        "nothing is lost" not in cli("compress", write("one.txt", "a b\n"), "-o", "set.dgc").stderr
    )


@pytest.mark.parametrize(
    "words",
    [
        ["-o", "SET/SET_A.txt"],
        ["-o", "set.dgc", "--dictionary", "SET"],
        ["-o", "x", "--picture", "x"],
    ],
)
def test_no_output_replaces_the_input_or_another(words):
    assert "output" in refusal("compress", with_values(), *words, status=2)


def test_no_graphs_and_pipes():
    cli("compress", write("none.g6", ""), "-o", "none.dgc")
    assert cli("decompress", "none.dgc", "-o", "-").stdout == ""
    piped = run("sh", "-c", f"echo D~{{ | {PROGRAM} compress - -o - | {PROGRAM} decompress - -o -")
    assert piped.stdout == "D~{\n"


def test_the_breakdown_the_dictionary_and_the_picture():
    graphs = molecules(300)
    parts = bits(
        write_graph6("set.g6", graphs),
        "-o",
        "set.dgc",
        "--dictionary",
        "atoms.g6",
        "--picture",
        "atoms.svg",
    )
    assert parts["total"] == 8 * Path("set.dgc").stat().st_size and 100 < parts["header"] < 300
    assert parts["total"] < 0.3 * parts["erdos_renyi"] < 0.3 * parts["edge_list"]
    size = math.log2(max(map(len, graphs)) + 1)
    pairs = [(math.comb(len(graph), 2), graph.size()) for graph in graphs]
    assert parts["uniform"] == round(sum(size + count for count, _ in pairs))
    assert parts["erdos_renyi"] == round(
        sum(size + math.log2((count + 1) * math.comb(count, edges)) for count, edges in pairs)
    )
    atoms = nx.read_graph6("atoms.g6")
    assert any(nx.is_isomorphic(atom, nx.cycle_graph(6)) for atom in atoms)
    assert len(ElementTree.parse("atoms.svg").findall("{*}text")) == len(atoms)
    header = rows(cli("substructures", "set.g6", "--patterns", "atoms.g6").stdout)[0]
    assert {title.split("_")[1] for title in header[2:]} == {
        str(at + 1) for at in range(len(atoms))
    }


def test_the_numbering_of_the_vertices_hardly_costs_a_bit():
    graphs = molecules(200)
    write_graph6("shuffled.g6", [shuffled(graph, seed) for seed, graph in enumerate(graphs)])
    plain = bits(write_graph6("set.g6", graphs), "-o", "set.dgc")["total"]
    assert bits("shuffled.g6", "-o", "set.dgc")["total"] == pytest.approx(plain, rel=0.02)


def test_the_learned_partitioner_improves_with_training():
    def trained(rounds):
        run(TRAINER, "pnc", "set.g6", "-o", "m.onnx", "--rounds", rounds)
        onnx.checker.check_model("m.onnx", full_check=True)
        return bits("set.g6", "-o", "set.dgc", "--partitioner", "learned", "--model", "m.onnx")[
            "total"
        ]

    write_graph6("set.g6", molecules(300))
    assert trained(15) < trained(1)
    assert "--model" in refusal(
        "compress", "set.g6", "-o", "x", "--partitioner", "learned", status=2
    )
    assert "partitioner-1" in refusal("compress", "set.g6", "-o", "x", "--model", DATA / "gsn.onnx")


def forged(numbers, stream=b"\x55" * 64):
    """With the right checksum. The numbers are the atoms, the rows and the columns."""
    file = bytearray(b"\x89DGC\x01")
    for number in [len(stream), *numbers, *[0] * (10 - len(numbers))]:
        while number >= 128:
            file.append(number & 127 | 128)
            number >>= 7
        file.append(number)
    return bytes(file + stream + zlib.crc32(file + stream).to_bytes(4, "little"))


def capped():
    resource.setrlimit(resource.RLIMIT_AS, (200 << 20, 200 << 20))


def test_cut_corrupt_and_boastful_files_are_refused_under_a_memory_cap():
    whole = (DATA / "collection-1.dgc").read_bytes()
    cases = [
        *((whole[:length], "cut short") for length in (0, 3, 5, 9, 40, len(whole) - 1)),
        (whole[:99] + bytes([whole[99] ^ 4]) + whole[100:], "checksum"),
        (whole + b"\n", "more bytes follow"),
        (b"\x89DGC\x02" + whole[5:], "its version is 2"),
        (b"1 2\n2 3\n", "not a file from `deepgraphlet compress`"),
        (forged([0, 2**62, 0, 1]), "over the limit"),
        (forged([0, 0, 0, 4_000_000_000]), "over the limit"),
        (forged([0, 1000, 0, 1, 60000]), "over the limit"),
        (forged([2**40]), "over the limit"),
        (forged([0, 10**9, 0, 1], b"\x55" * 10**6), "decompressing needs"),
        (forged([0, 10**6, 10**6, 10**6]), "damaged"),
    ]
    for file, cause in cases:
        words = ["decompress", write("bad.dgc", file), "-o", "back.g6", "--memory", "1G"]
        assert cause in refusal(*words, preexec_fn=capped)
    assert not Path("back.g6").exists()
