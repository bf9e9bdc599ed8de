"""Data frames, in and out."""

import subprocess
import sys
import warnings

import deepgraphlet as dg
import networkx as nx
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from deepgraphlet._messages import _spell
from deepgraphlet.errors import ArgumentError, ResultWarning
from numpy.testing import assert_array_equal

pytestmark = pytest.mark.filterwarnings("error")

# With a loop and a repeat. Neither column alone has the nodes in order of first appearance.
ROWS = np.array([[3, 1], [0, 3], [1, 0], [4, 4], [2, 1], [1, 3], [0, 5]])
NAMES = {
    "ids": [30, -2, 7, 2**40, 0, 11],
    "words": ["zoë", "b c", "a", "NA", "x,y", "7"],
    "digits": ["30", "-2", "7", "100", "0", "11"],
    "digits as floats": ["30.0", "30", "7", "1e+02", "0.", "11.00"],
    "thousands": ["30.000", "30", "7", "100", "0", "11"],
    "padded digits": ["30", "007", "7", "100", "-5", "+11"],
    "past 64 bits": ["30", str(2**63), "7", "100", "0", "11"],
}


def in_pandas(dtype):
    return lambda a, b: pd.DataFrame({"a": a, "b": b}, dtype=object).astype(dtype)


def in_polars(dtype):
    return lambda a, b: pl.DataFrame({"a": a, "b": b}).cast(dtype)


def in_arrow(convert):
    def make(a, b):
        chunked = [pa.chunked_array([convert(ends[:3]), convert(ends[3:])]) for ends in (a, b)]
        return pa.table(chunked, names=["a", "b"])

    return make


def with_unused_categories(a, b):
    categories = ["unused", *sorted({*a, *b}, key=str)]
    return in_pandas(pd.CategoricalDtype(categories))(a, b)


ANY_CELLS = {
    "pandas object": in_pandas(object),
    "pandas category": in_pandas("category"),
    "pandas unused categories": with_unused_categories,
    "arrow": in_arrow(pa.array),
    "arrow dictionary": in_arrow(lambda ends: pa.array(ends).dictionary_encode()),
    "arrow batch": lambda a, b: pa.record_batch({"a": a, "b": b}),
}
NUMBERS = {
    "pandas nullable": in_pandas("Int64"),
    "pandas float": in_pandas("float64"),
    "pandas arrow": in_pandas("int64[pyarrow]"),
    "polars": in_polars(pl.Int64),
    "polars 128 bits": in_polars(pl.Int128),
    "polars float": in_polars(pl.Float64),
    "arrow float": in_arrow(lambda ends: pa.array(ends, pa.float64())),
}
STRINGS = {
    "pandas string": in_pandas("string[python]"),
    "pandas arrow string": in_pandas("string[pyarrow]"),
    "pandas arrow type": in_pandas(pd.ArrowDtype(pa.large_string())),
    "polars string": in_polars(pl.String),
    "polars categorical": in_polars(pl.Categorical),
    "arrow view": in_arrow(lambda ends: pa.array(ends, pa.string_view())),
    "list": lambda a, b: list(zip(a, b, strict=True)),
    "array": lambda a, b: np.array([a, b]).T,
}
MAKERS = ANY_CELLS | NUMBERS | STRINGS
CASES = [
    (names, kind)
    for names in NAMES
    for kind in ANY_CELLS | (NUMBERS if names == "ids" else STRINGS)
]


def ends_of(names):
    return [[NAMES[names][row] for row in rows] for rows in ROWS.T]


def as_csv(sources, targets):
    lines = [f'"{a}","{b}"\n' for a, b in zip(sources, targets, strict=True)]
    # Some of these names are odd enough for a warning in a file.
    with warnings.catch_warnings(action="ignore"):
        return dg.Graph("".join(["source,target\n", *lines]).encode())


def contents(graph):
    return graph.nodes.tolist(), graph.edges().tolist(), graph.dropped_loops, graph.dropped_repeats


@pytest.mark.parametrize(("names", "kind"), CASES)
def test_a_frame_gives_the_graph_of_its_csv_file(names, kind):
    frame = MAKERS[kind](*ends_of(names))
    expected = as_csv(*ends_of(names))
    assert contents(dg.Graph(frame)) == contents(expected)
    batch = dg.count_many([frame], order=3)
    assert batch.rows.tolist() == expected.nodes.tolist()
    assert_array_equal(batch, dg.count(expected, order=3))


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table])
@pytest.mark.parametrize(
    ("sources", "targets"),
    [
        (np.array([7, 1, 7]), ["x", "7", "1"]),
        (np.array([7, 1, 7], np.int8), np.array([1.0, 300.0, 2.0], np.float32)),
        (np.array([2**64 - 1, 5, 1], np.uint64), np.array([1, 2, 10])),
        (np.array([], np.int64), np.array([], np.int64)),
    ],
)
def test_columns_of_different_types(make, sources, targets):
    graph = dg.Graph(make({"a": sources, "b": targets}))
    cells = [
        [end if isinstance(end, str) else int(end) for end in ends] for ends in (sources, targets)
    ]
    assert contents(graph) == contents(as_csv(*cells) if len(sources) else dg.Graph([]))


@pytest.mark.parametrize("kind", MAKERS)
def test_a_missing_value_is_refused_with_its_position(kind):
    sources, targets = ends_of("ids" if kind in NUMBERS else "words")
    targets[4] = targets[6] = None
    if kind == "pandas unused categories":
        frame = with_unused_categories(sources, sources).assign(b=pd.Categorical(targets))
    else:
        frame = MAKERS[kind](sources, targets)
    with pytest.raises(ArgumentError, match="position 4 of the (column 'b'|targets) is a missing"):
        dg.Graph(frame)


@pytest.mark.parametrize(
    ("cells", "exception", "words"),
    [
        (["a", ""], ArgumentError, "position 1 .* missing value, ''"),
        ([1.0, 0.5], ArgumentError, "position 1 .* 0.5, which is not an integer"),
        ([1.0, 2.0**53], ArgumentError, "position 1 .* too large for a float"),
        (np.array([1, 2**24], np.float32), ArgumentError, "position 1 .* too large for a float"),
        ([True, False], TypeError, "position 0 .* True, but a node is an integer or a string"),
        ([[1], [2]], TypeError, "no integers or strings in the column 'b'"),
        ([b"a", b"b"], TypeError, "position 0 .* b'a'"),
    ],
)
@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table])
def test_what_is_no_node_is_refused(make, cells, exception, words):
    with pytest.raises(exception, match=f"{words}.*`columns=`"):
        dg.Graph(make({"a": [1, 2], "b": cells, "c": [3, 4]}))


def test_an_array_may_hold_the_missing_value_of_pandas():
    with pytest.raises(ArgumentError, match="position 1 of the sources is a missing value, <NA>"):
        dg.Graph(np.array([["a", "b"], [pd.NA, "c"]], object))


def test_every_function_takes_a_frame(edges):
    frame = pd.DataFrame(edges[:60], columns=["a", "b"]).assign(weight=0.5)
    node = [edges[0, 0]]
    for job in [
        lambda graph: dg.estimate(graph, method="sample"),
        lambda graph: dg.tuples(graph),
        lambda graph: dg.Counter(graph).rows(0, 5),
        lambda graph: dg.Queries(graph).count_nodes(node),
        lambda graph: dg.similar(graph, node, other=graph).similarities,
        lambda graph: dg.compare([graph, edges]),
        lambda graph: dg.count_many([graph], of="edge-orbits"),
        lambda graph: dg.substructures(graph, patterns="cycles:4"),
        lambda graph: dg.Collection([graph], labels={"edges": range(60)}).labels("edges"),
    ]:
        assert_array_equal(job(frame), job(edges[:60]))
    for job in [dg.compare, dg.count_many]:
        with pytest.raises(TypeError, match="a collection of graphs"):
            job(frame)


def test_node_count_applies_to_a_frame_of_ids():
    frame = pd.DataFrame([[0, 1], [1, 3]])
    assert dg.Graph(frame, node_count=5).isolated_count == 2
    assert len(dg.count_many([frame], node_counts=[5]).rows) == 5
    with pytest.raises(ArgumentError, match="not to names"):
        dg.Graph(frame.replace(3, "x"), node_count=5)


@pytest.mark.parametrize("make", [pd.DataFrame, pl.DataFrame, pa.table])
def test_columns_by_name_or_number(make):
    frame = make({"n": [5, 6], "x": ["a", "b"], "y": ["b", "c"]})
    for columns in [("y", "x"), (3, 2), ["y", 2]]:
        assert dg.Graph(frame, columns=columns).edges().tolist() == [["b", "a"], ["c", "b"]]
    for columns, words in [
        (("x", "z"), r"no column 'z', among \['n', 'x', 'y'\]"),
        ((0, 1), "numbers go from 1 to 3"),
        (("x", 2), "both the column 'x'"),
        ("xy", "a source and a target"),
    ]:
        with pytest.raises(ArgumentError, match=words):
            dg.Graph(frame, columns=columns)
    with pytest.raises(ArgumentError, match="two columns or more"):
        dg.Graph(make({"x": [1]}))


def test_numbers_are_not_silently_taken_for_the_numbered_names_of_pandas():
    frame = pd.DataFrame([[5, 6, 7]])
    with pytest.warns(ResultWarning, match=r"counts from 1.*`columns=\('1', '2'\)`"):
        assert dg.Graph(frame, columns=(1, 2)).nodes.tolist() == [5, 6]
    assert dg.Graph(frame, columns=("1", "2")).nodes.tolist() == [6, 7]


def offered(text):
    """The keywords that a message gives in backticks."""
    offers = [offer for offer in text.split("`")[1::2] if not offer.endswith("=")]
    return [eval(f"dict({offer})") for offer in offers]


def test_the_librarys_offer_of_columns_is_a_keyword_that_works():
    spelled = _spell("columns", "2,3")
    assert spelled == "`columns=(2, 3)`"
    for offer in offered(spelled + _spell("columns", "x,3")):
        assert dg.Graph(b"t,x,y\n1,5,6\n", **offer).nodes.tolist() == [5, 6]


KARATE = nx.to_numpy_array(nx.karate_club_graph(), dtype=int)
THREE_COLUMNS = [[1, 20, 30], [2, 30, 40], [3, 40, 20], [4, 40, 50]]


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        (pd.DataFrame(THREE_COLUMNS, columns=["w", "Source", "Target"]), "'Source', 'Target'"),
        (pd.DataFrame(THREE_COLUMNS, columns=["src_id", "w", "dst_id"]), "'src_id', 'dst_id'"),
        (pd.DataFrame(THREE_COLUMNS, columns=["Unnamed: 0", "x", "y"]), r"\('x', 'y'\)"),
        (pd.DataFrame(THREE_COLUMNS, columns=["id", "x", "x"]), r"columns=\(2, 3\)"),
        (pd.DataFrame(THREE_COLUMNS, columns=["userId", "movieId", "stars"]), "two_mode=True"),
        (pd.DataFrame(np.array(KARATE.nonzero())), "edge_index="),
        (pd.DataFrame(KARATE), "a matrix"),
        (nx.to_pandas_adjacency(nx.path_graph("ab")), "a matrix"),
        (pd.DataFrame(KARATE + 1), "a matrix"),
        (pl.DataFrame(np.triu(KARATE)), "a matrix"),
        (pd.DataFrame(KARATE[:, :9]).rename(index=str).reset_index(names="who"), "a matrix"),
    ],
)
def test_a_frame_that_may_be_no_edge_list_gets_a_warning_that_its_offers_settle(frame, words):
    with pytest.warns(ResultWarning, match=words) as caught:
        graph = dg.Graph(frame)
    assert caught[0].filename == __file__
    with pytest.warns(ResultWarning, match="graph 0: "):
        assert dg.count_many([frame]).notices[0].kind == "doubtful"
    *others, keep = offered(graph.notices[0].text)
    assert contents(dg.Graph(frame, **keep)) == contents(graph)
    for offer in others:
        assert contents(dg.Graph(frame, **offer)) != contents(graph)


def test_a_matrix_with_names_is_refused():
    matrix = nx.to_pandas_adjacency(nx.florentine_families_graph())
    with_column = matrix.reset_index()
    for frame in [matrix, matrix[::-1], with_column, pl.from_pandas(with_column)]:
        with pytest.raises(ArgumentError, match="is an adjacency matrix.*csr_array"):
            dg.count(frame)


@pytest.mark.parametrize(
    "frame",
    [
        nx.to_pandas_edgelist(nx.karate_club_graph()),
        pd.DataFrame([[0, 1], [1, 0]]),
        pd.DataFrame([[0, 1, 1], [1, 2, 1], [2, 0, 1]]),
        pd.DataFrame([[1, 2, 9], [2, 3, 9]]),
        pd.DataFrame({"leaf": [1, 2, 3, 4], "hub": 0, "weight": 1}),
        pd.DataFrame(THREE_COLUMNS, columns=["target", "source", "time"]),
        pd.DataFrame(THREE_COLUMNS, columns=["node", "neighbour", "year"]),
        pd.DataFrame(THREE_COLUMNS, columns=["user_id", "friend_id", "since"]),
    ],
)
def test_an_ordinary_edge_list_gets_no_warning(frame):
    graph = dg.Graph(frame)
    assert not any(notice.is_warning for notice in graph.notices)
    assert contents(graph) == contents(dg.Graph(frame.to_numpy()[:, :2]))


def test_two_mode_keeps_the_columns_apart():
    pairs = np.array([[2, 2], [1, 2], [2, 1], [2, 2]])
    frames = [pd.DataFrame(pairs), pl.DataFrame(pairs * 1.0), pa.table(list(pairs.T), ["a", "b"])]
    for source in [*frames, pairs, pairs.astype(str)]:
        graph = dg.Graph(source, two_mode=True)
        assert graph.nodes.tolist() == ["L2", "R2", "L1", "R1"]
        assert graph.edges().tolist() == [["L2", "R2"], ["L1", "R2"], ["L2", "R1"]]
    with pytest.raises(ArgumentError, match="two_mode applies only"):
        dg.Graph(nx.path_graph(3), two_mode=True)


def test_two_mode_reads_a_file_as_it_reads_a_frame(tmp_path):
    frame = pd.DataFrame({"source": [2, 1, 2], "target": [2, 2, 1]})
    path = tmp_path / "ratings.csv"
    frame.to_csv(path, index=False)
    dg.convert(path, tmp_path / "ratings.dgg", two_mode=True)
    expected = contents(dg.Graph(frame, two_mode=True))
    assert contents(dg.Graph(path, two_mode=True)) == expected
    assert contents(dg.Graph(path.read_bytes(), two_mode=True)) == expected
    assert contents(dg.Graph(tmp_path / "ratings.dgg")) == expected
    assert dg.Collection(path, two_mode=True).node_counts.tolist() == [4]


PATH = [("a", "b"), ("b", "c")]


@pytest.mark.parametrize(
    ("make", "keys"),
    [
        (lambda: dg.count(PATH), {"node": ["a", "b", "c"]}),
        (lambda: dg.estimate([(5, 9)]), {"node": [5, 9]}),
        (lambda: dg.count(nx.Graph([(9, 5)])), {"node": [9, 5]}),
        (lambda: dg.count([]), {"node": []}),
        (lambda: dg.count(PATH, of="edge-orbits"), {"source": ["a", "b"], "target": ["b", "c"]}),
        (lambda: dg.count(PATH, of="totals"), {"graph": [0]}),
        (lambda: dg.Counter(PATH, of="totals").rows(0, 1), {"graph": [0]}),
        (lambda: dg.count_many([PATH, PATH], of="totals"), {"graph": [0, 1]}),
        (
            lambda: dg.count_many([PATH[:1], [], PATH[1:]]),
            {"graph": [0, 0, 2, 2], "node": ["a", "b", "b", "c"]},
        ),
    ],
)
def test_tables_come_out_with_their_names(make, keys):
    table = make()
    in_pandas = table.to_pandas()
    assert in_pandas.index.to_frame().to_dict("list") == keys
    assert tuple(in_pandas.columns) == table.columns
    assert_array_equal(in_pandas.to_numpy(), table.values, strict=True)
    in_polars = table.to_polars()
    assert in_polars.columns == [*keys, *table.columns]
    assert in_polars.select(*keys).to_dict(as_series=False) == keys
    assert_array_equal(in_polars.drop(*keys).to_numpy(), table.values, strict=True)


def test_a_tuple_stays_one_name():
    table = dg.count(nx.grid_2d_graph(1, 2))
    assert table.to_pandas().index.tolist() == [(0, 0), (0, 1)]
    assert table.to_pandas().index.names == ["node"]
    assert table.to_polars()["node"].to_list() == ["(0, 0)", "(0, 1)"]


def test_counts_past_64_bits_stay_exact():
    table = dg.Table(np.array([[2**70 + 1, 0]], object), np.array([4]), ("G1", "G2"))
    assert table.to_pandas().loc[4, "G1"] == table.to_polars()["G1"][0] == 2**70 + 1


def test_matches_come_out_as_the_file_has_them(edges, tmp_path):
    asked = edges[0].tolist()
    dg.similar(edges, asked, top=3, output=tmp_path / "matches.csv")
    expected = pd.read_csv(tmp_path / "matches.csv")
    found = dg.similar(edges, asked, top=3)
    pd.testing.assert_frame_equal(found.to_pandas().reset_index(), expected)
    pd.testing.assert_frame_equal(found.to_polars().to_pandas(), expected)


@pytest.mark.parametrize(
    ("use", "needed"),
    [
        ("dg.count([('a', 'b')]); dg.count(edge_index=[[0], [1]])", []),
        ("import polars; dg.count(polars.DataFrame({'a': 'x', 'b': 'y'})).to_polars()", ["polars"]),
    ],
)
def test_no_library_is_imported_unless_it_is_needed(use, needed):
    script = f"""if True:
        import sys, deepgraphlet as dg
        {use}
        print(*[name for name in ("pandas", "polars", "pyarrow", "torch") if name in sys.modules])
    """
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == needed
