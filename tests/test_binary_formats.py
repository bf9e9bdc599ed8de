"""Reading graphs from .npy, .npz, Parquet and .xlsx. The unit tests change and cut their bytes."""

import decimal
import gzip
import io
import json
import re
import struct
import subprocess
import uuid
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import scipy.sparse
from capped import MIB, Launcher
from support import PROGRAM, cli, edge_text, grown_edges, refusal, rows, write

NODES = 60
EDGES = np.array(grown_edges(NODES))
NAMED = np.char.add("né ", EDGES.astype(str))
MATRIX = np.zeros((NODES, NODES), dtype=int)
MATRIX[tuple(EDGES.T)] = 1
LIST_EDGES = ["--of", "edge-orbits", "--order", 4]


def unordered(pairs):
    return {frozenset(map(str, pair)) for pair in pairs}


def read(path, *flags):
    """The edges by their ends' names, and the summary. There must be no warning."""
    done = cli("count", path, *LIST_EDGES, *flags)
    assert "warning" not in done.stderr
    return unordered(row[:2] for row in rows(done.stdout)[1:]), done.stderr


def edges_of(path, *flags):
    return read(path, *flags)[0]


def two_mode(pairs):
    return unordered((f"L{source}", f"R{target}") for source, target in pairs)


def npy(array):
    np.save("graph.npy", array)
    return "graph.npy"


def npz(**arrays):
    np.savez_compressed("graph.npz", **arrays)
    return "graph.npz"


def sparse(matrix):
    scipy.sparse.save_npz("graph.npz", matrix)
    return "graph.npz"


def parquet(columns, metadata=None, **settings):
    pq.write_table(pa.table(columns, metadata=metadata), "graph.parquet", **settings)
    return "graph.parquet"


def ends(edges, kind=None):
    return {"source": pa.array(edges[:, 0], kind), "target": pa.array(edges[:, 1], kind)}


def xlsx(**sheets):
    workbook = openpyxl.Workbook()
    for name, cells in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in cells:
            sheet.append(row)
    workbook.save("graph.xlsx")
    return "graph.xlsx"


def archive(entries):
    with zipfile.ZipFile("graph.zip", "w", zipfile.ZIP_DEFLATED) as file:
        for name, content in entries.items():
            file.writestr(name, content)
    return "graph.zip"


def entries_of(path):
    with zipfile.ZipFile(path) as file:
        return {name: file.read(name) for name in file.namelist()}


CONTAINERS = {
    "npy": lambda edges: npy(edges),
    "npz": lambda edges: npz(edge_index=edges.T),
    "parquet": lambda edges: parquet(ends(edges), row_group_size=len(edges) // 3),
    "xlsx": lambda edges: xlsx(Data=[["source", "target"], *edges.tolist()]),
}
EACH_CONTAINER = pytest.mark.parametrize("save", CONTAINERS.values(), ids=CONTAINERS)


@EACH_CONTAINER
def test_a_container_is_known_by_its_start_however_it_arrives(save):
    content = Path(save(EDGES)).read_bytes()
    assert edges_of(write("unnamed", content)) == unordered(EDGES)
    assert edges_of(write("packed.gz", gzip.compress(content))) == unordered(EDGES)
    piped = subprocess.run([PROGRAM, "count", "-"], input=content, capture_output=True)
    assert piped.stdout.decode() == cli("count", "unnamed").stdout
    cli("convert", "unnamed", "graph.dgg")
    assert edges_of("graph.dgg") == unordered(EDGES)
    text = write("graph.txt", edge_text(EDGES))
    as_collection = ["--patterns", "cycles:4"]
    found, expected = (cli("substructures", path, *as_collection) for path in ("unnamed", text))
    assert found.stdout == expected.stdout
    assert edges_of("unnamed", "--two-mode") == two_mode(EDGES)


@EACH_CONTAINER
def test_an_untrusted_container_does_not_overrule_the_format(save):
    path = save(EDGES)
    assert edges_of(path, "--untrusted") == edges_of(path, "--format", "csv") == unordered(EDGES)
    assert "not what `--format` names" in refusal("info", path, "--untrusted", "--format", "csv")


@EACH_CONTAINER
def test_a_cut_container_is_refused_and_none_is_a_list_of_nodes(save, graph):
    path = save(EDGES)
    assert "cut short" in refusal("info", write("cut", Path(path).read_bytes()[:-9]))
    assert "a text file is needed" in refusal("count", graph, "--nodes", path)


@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("kind", ["i1", "u1", ">i2", "<u4", ">i4", ">u8", "f2", ">f4", "f8", "U3"])
def test_arrays_of_any_type_and_order(kind, order):
    for array in (EDGES, EDGES.T, *([] if kind == "U3" else [MATRIX])):
        assert edges_of(npy(np.array(array, dtype=kind, order=order))) == unordered(EDGES)


def test_arrays_keep_their_names():
    with_header = np.vstack([["source", "target"], NAMED])
    for array in (NAMED, NAMED.T, with_header, np.char.encode(NAMED, "utf-8")):
        assert edges_of(npy(array)) == unordered(NAMED)
    for ids in (EDGES - 30, (EDGES - 30).astype(">i2"), EDGES.astype("u8") + np.uint64(2**63)):
        assert edges_of(npy(ids)) == unordered(ids)


def test_a_long_header_and_one_of_another_writer():
    with open("graph.npy", "wb") as file:
        np.lib.format.write_array(file, EDGES, version=(2, 0))
    assert edges_of("graph.npy") == unordered(EDGES)
    fields = b'{"shape":(%dL,2L),"fortran_order":False,"descr":"<i8"}\n' % len(EDGES)
    header = b"\x93NUMPY\1\0" + struct.pack("<H", len(fields)) + fields
    assert edges_of(write("other.npy", header + EDGES.tobytes())) == unordered(EDGES)


def test_weights_beside_pairs_and_in_a_matrix_are_dropped():
    weighted = np.column_stack([EDGES, np.linspace(0.1, 2, len(EDGES))])
    for array in (weighted, weighted.T, (MATRIX + MATRIX.T) * 0.5):
        edges, summary = read(npy(array))
        assert edges == unordered(EDGES)
        assert "weights" in summary and "directions" not in summary
    assert "directions dropped" in read(npy(MATRIX.astype(bool)))[1]


@pytest.mark.parametrize("save", [npy, lambda matrix: sparse(scipy.sparse.csc_array(matrix))])
@pytest.mark.parametrize("columns", [2, 3, 40])
def test_a_rectangular_matrix_needs_two_modes(save, columns):
    matrix = np.asfortranarray(MATRIX.T[:, :columns])
    assert "`--two-mode`" in refusal("info", save(matrix))
    assert edges_of(save(matrix), "--two-mode") == two_mode(np.argwhere(matrix))


@pytest.mark.parametrize(
    ("array", "status", "readings"),
    [
        ([[0, 2], [3, 4]], 0, [[(0, 2), (3, 4)], [(0, 1)]]),
        ([[1, 2, 7], [3, 4, 9]], 0, [[(1, 3), (2, 4), (7, 9)], [(1, 2), (3, 4)]]),
        (
            [[0, 1, 5], [1, 2, 6], [2, 3, 7]],
            1,
            [[(0, 1), (0, 2), (1, 2)], [(0, 1), (1, 2), (2, 3)]],
        ),
        (
            [[9, node, node + 1] for node in range(1, 6)],
            0,
            [
                [(9, node) for node in range(1, 6)],
                [(node, node + 1) for node in range(1, 6)],
                [(f"L{row}", f"R{column}") for row in range(5) for column in range(3)],
            ],
        ),
    ],
)
def test_an_ambiguous_array_offers_each_reading(array, status, readings):
    message = cli("info", npy(array), "--quiet", status=status).stderr
    offers = re.findall("`(--.*?)`", message)
    assert [edges_of("graph.npy", *offer.split()) for offer in offers] == [
        *map(unordered, readings)
    ]


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (EDGES.astype(object), "pickle"),
        (EDGES.ravel(), "this one has 1"),
        (EDGES.astype(complex), "`<c16` is not read"),
        (np.rec.fromarrays(EDGES.T), "named fields"),
        (EDGES + 0.5, "edge 1: 0.5 is no node's id"),
        (np.where(EDGES == 59, np.nan, EDGES), "name is missing"),
        ((EDGES + 2**24).astype("f4"), "too large to be exact"),
        (np.where(MATRIX, np.nan, 0), "the entry [0, 1] of the matrix is not a number"),
    ],
)
def test_an_array_that_is_no_graph_is_refused(array, cause):
    assert cause in refusal("info", npy(array))


def test_two_arrays_in_one_file_are_refused():
    assert "several arrays" in refusal("info", write("two", 2 * Path(npy(EDGES)).read_bytes()))


@pytest.mark.parametrize("layout", ["csr", "csc", "coo"])
def test_a_sparse_matrix_keeps_lone_nodes_and_drops_stored_zeros(layout):
    places = np.vstack([EDGES, [[NODES, 0]]]).T
    data = [*np.ones(len(EDGES)), 0]
    matrix = scipy.sparse.coo_array((data, tuple(places)), shape=(NODES + 3, NODES + 3))
    edges, summary = read(sparse(matrix.asformat(layout)))
    assert edges == unordered(EDGES)
    assert summary.startswith(f"{NODES + 3} nodes") and "stored zeros dropped" in summary
    assert edges_of("graph.npz", "--two-mode") == two_mode(EDGES)


@pytest.mark.parametrize("layout", ["bsr", "dia"])
def test_other_sparse_layouts_are_refused(layout):
    assert "tocsr()" in refusal("info", sparse(scipy.sparse.coo_array(MATRIX).asformat(layout)))


def parts_of(matrix, prefix):
    matrix = scipy.sparse.csr_array(matrix)
    return {prefix + part: getattr(matrix, part) for part in ("data", "indices", "indptr", "shape")}


def test_the_graph_is_found_among_other_arrays():
    labels = np.array([{"a": 1}], dtype=object)
    others = {"labels": labels, "x": np.ones((NODES, NODES)), **parts_of(np.eye(NODES), "attr_")}
    for arrays in (
        parts_of(MATRIX, "adj_"),
        parts_of(MATRIX, "adj_matrix."),
        {"edge_index": EDGES.T},
        {"edges": EDGES},
        {"A": MATRIX},
        {"src": EDGES[:, 0], "dst": EDGES[:, 1]},
    ):
        assert edges_of(npz(**others, **arrays)) == unordered(EDGES)
    assert edges_of(npz(arr_0=EDGES)) == edges_of(npz(**parts_of(MATRIX, "m_"))) == unordered(EDGES)
    assert edges_of(npz(edge_index=[[0, 2], [3, 4]])) == unordered([(0, 3), (2, 4)])
    assert "which of the arrays `train`, `test`" in refusal("info", npz(train=EDGES, test=EDGES))
    assert "which of the arrays" in refusal("info", npz(**others))
    assert "several graphs" in refusal("info", npz(edge_index=EDGES.T, num_nodes_list=[30, 30]))


@pytest.mark.parametrize("part", ["indices", "indptr", "shape", "data"])
def test_parts_of_a_sparse_matrix_that_disagree_are_refused(part):
    parts = parts_of(MATRIX, "")
    parts[part] = parts[part][:-1] if part == "data" else np.add(parts[part], 1)
    assert re.search("do not fit|no index below", refusal("info", npz(**parts)))


@pytest.mark.parametrize("version", ["1.0", "2.0"])
@pytest.mark.parametrize("codec", ["none", "snappy", "zstd", "gzip", "lz4", "brotli"])
def test_parquet_with_any_codec(codec, version):
    pages = {"data_page_size": 64, "write_batch_size": 16, "write_page_checksum": True}
    path = parquet(ends(NAMED), compression=codec, data_page_version=version, **pages)
    assert edges_of(path) == unordered(NAMED)


@pytest.mark.parametrize(
    ("edges", "encoding"),
    [
        (EDGES, "PLAIN"),
        (EDGES, "DELTA_BINARY_PACKED"),
        (EDGES, "BYTE_STREAM_SPLIT"),
        (NAMED, "PLAIN"),
        (NAMED, "DELTA_LENGTH_BYTE_ARRAY"),
        (NAMED, "DELTA_BYTE_ARRAY"),
    ],
)
def test_parquet_with_any_encoding(edges, encoding):
    repeated = np.repeat(edges, 7, axis=0)
    path = parquet(ends(repeated), use_dictionary=False, column_encoding=encoding)
    assert edges_of(path) == unordered(edges)


def test_parquet_with_any_type_of_name():
    def check(name_of, kind, shown=None):
        names = np.array([[name_of(int(node)) for node in edge] for edge in EDGES], dtype=object)
        expected = names if shown is None else np.vectorize(shown, otypes=[object])(names)
        assert edges_of(parquet(ends(names, kind))) == unordered(expected)

    check(lambda node: node - 30, pa.int8())
    check(lambda node: node + 2**31, pa.uint32())
    check(lambda node: node + 2**63, pa.uint64())
    check(float, pa.float32(), int)
    check(lambda node: decimal.Decimal(node - 30), pa.decimal128(38, 2))
    check(lambda node: f"#{node},", pa.dictionary(pa.int8(), pa.string()))
    check(lambda node: uuid.UUID(int=node << 70).bytes, pa.uuid(), lambda id: uuid.UUID(bytes=id))


def test_parquet_gives_the_table_of_its_text_on_any_threads_and_budget():
    edges = np.array(grown_edges(9000), dtype=object)
    edges[-5:, 1] += 2**40
    expected = cli("count", write("graph.txt", edge_text(edges)), *LIST_EDGES).stdout
    for group_rows in (1000, 10**6):
        path = parquet(ends(edges, pa.int64()), row_group_size=group_rows)
        for flags in (["--threads", 1], ["--threads", 6], ["--memory", "32M"]):
            assert cli("count", path, *LIST_EDGES, *flags).stdout == expected


def test_a_null_is_refused_with_its_row_but_not_in_another_column():
    weights = [None, 1.5] * len(EDGES)
    columns = {"tags": [["a"]] * len(EDGES), "weight": weights[: len(EDGES)], **ends(EDGES)}
    assert edges_of(parquet(columns)) == unordered(EDGES)
    columns["target"] = pa.array(EDGES[:, 1], mask=np.arange(len(EDGES)) == 70)
    message = refusal("info", parquet(columns, row_group_size=50))
    assert "row 71, column `target`: a node's name is missing" in message


def test_a_missing_value_that_became_a_string_is_warned_of():
    path = parquet(ends(np.where(EDGES == 59, "nan", NAMED)))
    assert "`nan` is read as a node" in cli("info", path, "--quiet").stderr


def test_parquet_columns_are_chosen_as_in_text():
    path = parquet({"year": np.full(len(EDGES), 2020), "x": NAMED[:, 0], "y": NAMED[:, 1]})
    assert edges_of(path, "--source", "x", "--target", 3) == unordered(NAMED)
    lists = {"node": [1, 2, 3], "neighbours": [[2], [3], [1]], "degree": [5, 6, 7]}
    assert "`--source" in refusal("info", parquet(lists))
    message = refusal("info", "graph.parquet", "--source", 1, "--target", 2)
    assert "holds lists, not nodes; choose others, as with `--source 1 --target 3`" in message
    for size in (5, NODES):
        matrix = {f"n{column}": MATRIX[:size, column] for column in range(size)}
        assert "`--source" in refusal("info", parquet(matrix))


def test_the_index_of_pandas_is_skipped_unless_it_holds_the_edges():
    def frame(columns, index):
        return parquet({**columns, **index}, {"pandas": json.dumps({"index_columns": [*index]})})

    pairs = {"x": NAMED[:, 0], "y": NAMED[:, 1]}
    numbers = np.arange(len(EDGES)) * 7
    edges, summary = read(frame(pairs, {"__index_level_0__": numbers}))
    assert edges == unordered(NAMED) and "other columns" not in summary
    assert edges_of(frame({"count": numbers, "size": numbers}, pairs)) == unordered(NAMED)


def test_a_changed_page_fails_its_checksum():
    path = parquet(ends(NAMED), compression="none", write_page_checksum=True)
    changed = Path(path).read_bytes().replace("né 17".encode(), "né 18".encode(), 1)
    assert "CRC" in refusal("info", write(path, changed))


def test_a_folder_of_parquet_files_is_named():
    pq.write_to_dataset(pa.table(ends(EDGES)), "parts")
    assert "a folder of Parquet files" in refusal("info", "parts")


def test_text_that_starts_like_parquet_is_text():
    assert len(edges_of(write("genes.txt", "PAR1 F2\nF2 F5\nF5 PAR1\n"))) == 3


def test_a_sheet_is_read_as_its_csv_would_be():
    names = np.char.add('#a, "b" ', EDGES.astype(str))
    moved = [[], [], [None, "Source", "Target", "Note"], *([None, *edge, "x\ny"] for edge in names)]
    done = cli("count", xlsx(Data=moved), "--order", 3, "-o", "out.parquet")
    assert set(pq.read_table("out.parquet")["node"].to_pylist()) == set(names.ravel())
    assert f"{len(EDGES)} edges (edges from the sheet `Data`" in done.stderr
    labels = [f"n{node}" for node in range(NODES)]
    matrix = [
        [None, *labels],
        *([label, *row] for label, row in zip(labels, MATRIX.tolist(), strict=True)),
    ]
    assert edges_of(xlsx(Data=matrix)) == unordered(np.char.add("n", EDGES.astype(str)))
    message = refusal("info", xlsx(Data=[["source", "target"], [1, 2], [], [3]]))
    assert "graph.xlsx:4: " in message and "row of the sheet `Data`" in message


def test_the_sheet_of_edges_is_chosen_and_a_guess_is_warned_of():
    nodes = [["Id", "Label"], *([node, f"n{node}"] for node in range(NODES))]
    edges = [["Source", "Target"], *EDGES.tolist()]
    nodexl = [[None, None, "Visual Properties"], ["Vertex 1", "Vertex 2", "Color"], *edges[1:]]
    assert edges_of(xlsx(Nodes=nodes, Links=edges)) == unordered(EDGES)
    assert edges_of(xlsx(Edges=nodexl, Vertices=nodes, Group_Edges=nodes)) == unordered(EDGES)
    done = cli("info", xlsx(Nodes=nodes, First=edges, Knowledge=edges[:9]), "--quiet", "--json")
    assert "warning: graph.xlsx: edges from the sheet `First`, which is a guess" in done.stderr
    assert json.loads(done.stdout)["edges"] == len(EDGES)
    assert "no cells" in refusal("info", xlsx())


@pytest.mark.parametrize(
    ("entry", "cause"),
    [("graph/data.pkl", "PyTorch"), ("mimetype", ".ods"), ("xl/workbook.bin", ".xlsb")],
)
def test_other_zips_are_named(entry, cause):
    path = archive({entry: "", "other": ""})
    assert cause in refusal("info", path)
    assert cause in refusal("substructures", path, "--patterns", "cycles:4")


def test_gzip_may_be_padded_with_zeros_but_with_nothing_else():
    first, second = (gzip.compress(edge_text(part).encode()) for part in np.array_split(EDGES, 2))
    padding = bytes(100_000)
    assert edges_of(write("padded.gz", first + padding + second + padding)) == unordered(EDGES)
    assert "gzip header" in refusal("info", write("junk.gz", first + padding + b"not a member"))


def declared_array(shape):
    file = io.BytesIO()
    np.lib.format.write_array_header_1_0(
        file, {"descr": "<i8", "fortran_order": False, "shape": shape}
    )
    return write("graph.npy", file.getvalue())


def deep_schema():
    """A footer in Thrift, whose schema is 16,384 groups within each other."""
    group = b"\x35\x00\x18\x01a\x15\x02\x00"
    footer = b"\x15\x02\x19\xfc\x80\x80\x01" + group * 2**14
    return write("deep", b"PAR1" + footer + struct.pack("<I", len(footer)) + b"PAR1")


def changed_workbook(name, change):
    entries = entries_of(xlsx(Data=[["a", "b"], ["b", "c"]]))
    return archive({**entries, name: change(entries.get(name))})


def repeated(value, count, **settings):
    column = pa.DictionaryArray.from_arrays(np.zeros(count, dtype="i1"), [value])
    return parquet({"source": column, "target": column}, compression="zstd", **settings)


FAR_CELLS = b"".join(b'<row><c r="XFD%d"><v>1</v></c></row>' % row for row in range(3, 9000))
BOMBS = {
    "declared cells": (lambda: declared_array((2**40, 2)), "cut short"),
    "declared nodes": (lambda: npz(row=[0], col=[1], shape=[2**31, 2**31]), "the limit is"),
    "zeros": (lambda: npz(adj=np.zeros((12_000, 12_000), dtype=bool)), "expands past the limit"),
    "rows": (
        lambda: repeated(1, 30_000_000, row_group_size=2**26, max_rows_per_page=2**26),
        "expands past the limit",
    ),
    "a long name": (lambda: repeated("x" * 100_000, 100_000), "expands past the limit"),
    "a page": (lambda: repeated("x" * 150_000_000, 1), "expands past the limit"),
    "a deep schema": (deep_schema, "nested over 32 deep"),
    "strings": (
        lambda: changed_workbook("xl/sharedStrings.xml", lambda _: b"<sst>" + b"<si/>" * 5_000_000),
        "memory",
    ),
    "far cells": (
        lambda: changed_workbook(
            "xl/worksheets/sheet2.xml",
            lambda sheet: sheet.replace(b"</sheetData>", FAR_CELLS + b"</sheetData>"),
        ),
        "expands past the limit",
    ),
}


@pytest.mark.parametrize(("make", "cause"), BOMBS.values(), ids=BOMBS)
def test_a_small_file_cannot_take_much_memory(make, cause):
    words = [PROGRAM, "info", Path(make()).resolve(), "--threads", 1]
    outcome = Launcher(Path.cwd()).run(words, address_space=200 * MIB)
    assert outcome.status == 1 and cause in outcome.message
    assert "panicked" not in outcome.message


@EACH_CONTAINER
def test_a_container_is_read_or_refused_under_any_cap(save):
    path = Path(save(np.array(grown_edges(5000)))).resolve()
    launcher = Launcher(Path.cwd())
    # Below this, the program cannot start.
    cap = 16 * MIB
    while launcher.run([PROGRAM, "--version"], address_space=cap).status != 0:
        cap += MIB
    while (outcome := launcher.run([PROGRAM, "info", path], address_space=cap)).status != 0:
        assert outcome.status == 1 and "out of memory" in outcome.message
        cap += MIB // 2
    assert "5000 nodes" in outcome.message
