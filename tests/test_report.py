"""The report, in headless Chromium."""

import csv
import io
import json
import os
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from playwright.sync_api import sync_playwright
from scipy.stats import spearmanr
from support import ORDERS, cli, edge_text, grown_edges, numbers, refusal, rows, write

ODD = ["<script>alert(1)</script>", "</script><!--", "=1+1", "a\tb", 'say "x"', "<img src=x>"]
SVG = "{http://www.w3.org/2000/svg}"
DRAWN_ORBITS = [0, 2, 5, 7, 8, 10, 11, 6, 9, 4, 1]
PHONE_WIDTH = 360
# An A4 sheet, less its margins.
PRINT_WIDTH = 718


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium")
    if not program:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("chromium is missing")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def report(browser):
    """Opens a graph's report. The page must raise no error and ask for nothing else."""
    page = browser.new_page()
    events = []
    for event in ["pageerror", "console", "dialog"]:
        page.on(event, lambda detail: events.append(detail))
    page.on("request", lambda request: request.is_navigation_request() or events.append(request))

    def show(graph, *flags, random_graphs=20):
        cli("report", graph, "-o", "report.html", "--random-graphs", random_graphs, *flags)
        page.goto(Path("report.html").resolve().as_uri())
        return page

    yield show
    page.close()
    assert events == []


def texts(page, selector):
    return page.locator(selector).all_text_contents()


def saved(page, part, file_format):
    """The text of the file that a part of the page saves."""
    with page.expect_download() as download:
        page.click(f"#{part}-downloads button:text-is('{file_format}')")
    assert download.value.suggested_filename.endswith(f".{file_format.lower()}")
    return download.value.path().read_bytes().decode()


def saved_rows(page, part):
    return list(csv.DictReader(io.StringIO(saved(page, part, "CSV"), newline="")))


def column(table, name):
    return [float(row[name] or "nan") for row in table]


def edge_file(graph):
    return write("graph.txt", edge_text(graph.edges))


def cells(page, chart, pattern):
    """The figures in a pattern's row."""
    return texts(page, f"#{chart} [data-pattern={pattern}] [data-heading]")


def stored_figures(html):
    return json.loads(re.search(r'application/json">(.*)</script>', html)[1])


# Patterns against chance


def test_it_opens_with_findings_that_name_the_patterns(report, graph):
    page = report(graph)
    triangles = sum(nx.triangles(nx.read_edgelist(graph)).values()) // 3
    findings = texts(page, "#findings li")
    assert texts(page, "#sizes dd")[0] == "60" and texts(page, "h2")[0] == "Findings"
    assert re.match(r"\d+ of the 29 patterns stand out. Against 20 random graphs", findings[0])
    assert f"The triangle is more common than chance: the graph has {triangles}," in findings[1]
    names = texts(page, "#chance tbody .pattern")
    assert len(names) == 29 and {"4-cycle G5", "diamond G7", "house G21"} <= set(names)
    assert "Bonferroni" in page.inner_text("#correction")


def test_z_and_the_random_spread_are_those_of_motifs(report, graph):
    page = report(graph)
    printed = cli("motifs", graph, "--order", 5, "--random-graphs", 20).stdout
    expected = list(csv.DictReader(io.StringIO(printed), delimiter="\t"))
    found = saved_rows(page, "chance")
    for name in ["count", "random_mean", "random_sd", "z", "p", "profile"]:
        np.testing.assert_allclose(column(found, name), column(expected, name), rtol=1e-5)
    _, spread, z, p, verdict = cells(page, "chance", "G2")
    mean, deviation = map(float, spread.split(" ± "))
    assert mean == pytest.approx(float(expected[1]["random_mean"]), rel=0.01)
    assert deviation == pytest.approx(float(expected[1]["random_sd"]), rel=0.05)
    assert float(z) == pytest.approx(float(expected[1]["z"]), abs=0.05)
    # The verdict is in words, and not only in the bar's colour.
    assert (p, verdict) == ("≤0.095", "▲ more")
    assert page.locator("#chance [data-pattern=G2] .spread").bounding_box()["width"] > 0


@pytest.mark.parametrize("directed", [False, True])
def test_nothing_stands_out_in_nearly_any_random_graph(report, directed):
    flags = ["--directed"] if directed else []
    false_alarms = 0
    for seed in range(20):
        path = edge_file(nx.gnm_random_graph(100, 400, seed=seed, directed=directed))
        html = cli("report", path, "--random-graphs", 20, *flags).stdout
        verdicts = {pattern["verdict"] for pattern in stored_figures(html)["chance"]["patterns"]}
        false_alarms += verdicts != {"unclear"}
    # The test allows 5%, so one is to be expected.
    assert false_alarms <= 2
    page = report(path, *flags)
    [finding] = texts(page, "#findings li")
    assert finding.startswith("Nothing stands out.")
    assert set(texts(page, "[data-heading='Stands out']")) == {"no"}


def test_the_page_warns_if_no_other_graph_has_these_degrees(report):
    page = report(edge_file(nx.complete_graph(6)))
    assert "every random graph is the graph itself" in page.inner_text("#findings")


def test_a_model_gives_the_nodes_shares_with_their_error_but_no_totals(report, graph):
    page = report(graph, "--method", "model")
    assert re.search(r"model, exact up to order 4.*KL [\d.]+, interval", page.inner_text("#plan"))
    assert "The shares are estimates" in page.inner_text("#profile-key")
    truth = numbers(cli("count", graph, "--of", "totals").stdout, keys=0)[0]
    assert column(saved_rows(page, "chance"), "count") == list(truth)


def test_estimated_totals_have_intervals_that_hold_the_truth(report, graph):
    page = report(graph, "--method", "sample", random_graphs=2)
    assert "95% intervals" in page.inner_text("#chance-key")
    assert re.fullmatch(r"[\d,]+ to [\d,]+", cells(page, "chance", "G10")[0])
    assert page.locator("#chance [data-pattern=G10] .interval").count() == 1
    truth = numbers(cli("count", graph, "--of", "totals").stdout, keys=0)[0]
    found = saved_rows(page, "chance")
    is_missed = (truth < column(found, "count_low")) | (truth > column(found, "count_high"))
    assert is_missed.sum() <= 5


def test_directions_give_triads_first_and_arrows(report):
    # Each node regulates the next two, which makes many feed-forward loops.
    arcs = [(node, (node + step) % 50) for node in range(50) for step in (1, 2)] + [(1, 0)]
    path = write("arcs.txt", edge_text(arcs))
    page = report(path, "--directed")
    assert texts(page, "#sizes dd")[:3] == ["50", "101", "1"]
    assert "triads most in excess: the feed-forward loop" in page.inner_text("#findings")
    assert page.locator("#chance tbody tr").count() == 13 and page.is_hidden("#larger")
    page.click("#larger-summary")
    found = saved_rows(page, "chance") + saved_rows(page, "larger")
    totals = numbers(cli("count", path, "--directed", "--of", "totals").stdout, keys=0)[0]
    assert column(found, "count") == list(totals)

    page.fill("#search", "1")
    drawn = {(int(row["source"]), int(row["target"])) for row in saved_rows(page, "neighbourhood")}
    assert drawn == set(nx.DiGraph(arcs).subgraph([49, 0, 1, 2, 3]).edges)
    assert page.locator("#neighbourhood polygon").count() == len(drawn)
    triads = numbers(cli("count", path, "--directed", "--order", 3).stdout)[1]
    shares = column(saved_rows(page, "profile"), "share")
    np.testing.assert_allclose(shares, triads / triads.sum(), atol=4e-4)
    # The first two orbits are the arcs out and the arcs in.
    degrees = [[nx.DiGraph(arcs).out_degree(n), nx.DiGraph(arcs).in_degree(n)] for n in range(50)]
    shown = float(saved_rows(page, "correlations")[0]["DO1"])
    assert shown == pytest.approx(spearmanr(degrees)[0], abs=1e-4)
    assert "not estimated" in refusal("report", path, "--directed", "--method", "sample")


# One node


def test_a_name_is_found_however_it_is_typed(report):
    names = ["Thénardier", "Jean-Valjean", "HSP_70", "MmeMagloire", "Straße", "-1", "1", "Łódź"]
    page = report(write("graph.tsv", edge_text(nx.path_graph(names).edges, "\t")))
    typed = ["thenardier", "jean valjean", "hsp 70", "mme magloire", "STRASSE", "-1", "1", "lodz"]
    for name, text in zip(names, typed, strict=True):
        page.fill("#search", text)
        assert page.inner_text("#node-name") == name
    page.fill("#search", "nobody")
    assert "No node" in page.inner_text("#matches") and page.is_hidden("#node")
    page.fill("#search", "")
    assert page.is_visible("#node")


def test_a_node_shows_its_shares_and_the_nodes_most_like_it(report, graph):
    page = report(graph)
    shares = numbers(cli("estimate", graph, "--method", "exact").stdout)
    page.fill("#search", "5")
    assert page.inner_text("#node-name") == "5"
    page.click("#matches button:text-is('50')")
    np.testing.assert_allclose(column(saved_rows(page, "profile"), "share"), shares[50], atol=4e-4)
    shown = page.inner_text("#profile [data-pattern=G1] [data-heading=Node]")
    assert float(shown.rstrip("%")) == pytest.approx(100 * shares[50][0], abs=0.6)

    gaps = (np.sqrt(shares) - np.sqrt(shares[50])) ** 2
    similarities = 1 - np.mean([np.sqrt(gaps[:, order].sum(1) / 2) for order in ORDERS], axis=0)
    degrees = numbers(cli("count", graph, "--of", "orbits").stdout)[:, 0]
    peers = re.search(r"nodes of degree (\d+) to (\d+)", page.inner_text("#node-facts"))
    is_peer = (int(peers[1]) <= degrees) & (degrees <= int(peers[2]))
    is_candidate = is_peer | (abs(np.log2(degrees / degrees[50])) <= 1)
    is_candidate[50] = False
    best = np.sort(similarities[is_candidate])[::-1][:8]
    matches = [int(name) for name in texts(page, "#alike button")]
    assert is_candidate[matches].all()
    np.testing.assert_allclose(similarities[matches], best, atol=1e-3)
    np.testing.assert_allclose(column(saved_rows(page, "alike"), "similarity"), best, atol=2e-3)


def test_a_clique_in_a_lattice_is_the_most_unusual_and_the_page_says_why(report):
    graph = nx.convert_node_labels_to_integers(nx.grid_2d_graph(12, 12, periodic=True))
    graph.add_edges_from([*nx.complete_graph("abcde").edges, ("a", 0)])
    page = report(edge_file(graph))
    assert texts(page, "#unusual button")[:2] == ["b", "a"]
    page.click("#unusual button:text-is('b')")
    facts = page.inner_text("#node-facts")
    assert re.search(r"more often in .*triangle \(86% against 2%\)", facts)
    assert set(texts(page, "#alike button")[:3]) == {"c", "d", "e"}


def test_the_largest_hub_is_compared_with_other_nodes(report):
    edges = grown_edges(60) + [("hub", node) for node in range(200)]
    path = write("graph.txt", edge_text(edges))
    page = report(path)
    page.fill("#search", "hub")
    peers = re.search(r"the (\d+) other nodes of degree (\d+) to", page.inner_text("#node-facts"))
    degrees = nx.read_edgelist(path).degree
    printed = rows(cli("estimate", path, "--method", "exact").stdout)[1:]
    others = [row[1:] for row in printed if row[0] != "hub" and degrees[row[0]] >= int(peers[2])]
    assert len(others) == int(peers[1]) >= 10
    shown = column(saved_rows(page, "profile"), "peers_share")
    np.testing.assert_allclose(shown, np.array(others, dtype=float).mean(axis=0), atol=2e-4)
    assert "the 40 of its 200 neighbours" in page.inner_text("#neighbourhood-key")


def test_the_neighbourhood_has_the_edges_around_the_node(report, graph):
    page = report(graph)
    whole = nx.read_edgelist(graph)
    for node in ["0", "7", "59"]:
        page.fill("#search", node)
        expected = nx.ego_graph(whole, node)
        drawn = {frozenset(row.values()) for row in saved_rows(page, "neighbourhood")}
        assert drawn == set(map(frozenset, expected.edges))
        assert page.locator("#neighbourhood line").count() == len(drawn)
        assert set(texts(page, ".neighbour text")) == set(whole[node])
    neighbour = page.locator(".neighbour text").first
    name = neighbour.text_content()
    neighbour.click()
    assert page.inner_text("#node-name") == name


def test_a_large_graph_makes_a_light_page_that_says_what_it_left_out(report):
    path = write("graph.txt", edge_text((node, (node - 1) // 2) for node in range(1, 60_000)))
    page = report(path, "--nodes", write("wanted", "59999\n"), random_graphs=2)
    assert Path("report.html").stat().st_size < 2_500_000
    assert "of the 60,000 nodes" in page.inner_text("#search-note")
    page.fill("#search", "59999")
    assert "Degree 1." in page.inner_text("#node-facts") and page.is_hidden("#left-out")
    assert texts(page, ".neighbour text") == ["29999"]

    held = stored_figures(Path("report.html").read_text())["nodes"]["names"]
    part_of_another = next(name[:-1] for name in reversed(held) if name[:-1] not in held)
    for left_out in ["45000", part_of_another]:
        page.fill("#search", left_out)
        assert "--nodes FILE" in page.inner_text("#left-out")
        assert page.is_visible("#left-out") and page.is_hidden("#node")


# Correlations


def test_correlations_are_spearmans_over_the_nodes(report, graph):
    page = report(graph)
    orbits = numbers(cli("count", graph, "--of", "orbits").stdout)[:, DRAWN_ORBITS]
    shown = [float(text.replace("−", "-")) for text in texts(page, "#correlations .cell")]
    np.testing.assert_allclose(np.reshape(shown, (11, 11)), spearmanr(orbits)[0], atol=0.006)


def test_an_orbit_that_no_node_has_is_blank(report):
    # A tree has no 4-cycle, which is orbit 8, and no paw, which has orbits 9 to 11.
    page = report(edge_file(nx.balanced_tree(3, 3)))
    is_absent = np.isin(DRAWN_ORBITS, [8, 9, 10, 11])
    is_blank = np.reshape(texts(page, "#correlations .cell"), (11, 11)) == ""
    assert (is_blank == is_absent | is_absent[:, None]).all()
    assert saved_rows(page, "correlations")[0]["O8"] == ""


# The page as a whole


def test_each_chart_is_saved_as_svg_and_as_csv(report, graph):
    page = report(graph)
    page.fill("#search", "59")
    neighbour = texts(page, ".neighbour text")[0]
    labels = {"chance": "house (G21)", "profile": "bull (G12)", "correlations": "O11"}
    for part, label in {**labels, "neighbourhood": neighbour}.items():
        drawing = ElementTree.fromstring(saved(page, part, "SVG"))
        assert drawing.tag == f"{SVG}svg" and float(drawing.get("width")) > 0
        assert label in [text.text for text in drawing.iter(f"{SVG}text")]
    lengths = {"chance": 29, "profile": 29, "correlations": 11, "alike": 8}
    assert {part: len(saved_rows(page, part)) for part in lengths} == lengths
    assert [row["node"] for row in saved_rows(page, "unusual")] == texts(page, "#unusual button")


@pytest.mark.parametrize(("media", "width"), [("screen", PHONE_WIDTH), ("print", PRINT_WIDTH)])
def test_every_bar_fits_a_phone_and_a_sheet_of_paper(report, graph, media, width):
    page = report(graph)
    page.emulate_media(media=media)
    page.set_viewport_size({"width": width, "height": 800})
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert page.locator(".bar").count() == 2 * 29
    boxes = page.locator("tbody .plot svg, .bar, [data-heading], .figure svg").evaluate_all(
        "parts => parts.map(part => part.getBoundingClientRect().toJSON())"
    )
    assert all(box["left"] >= 0 and box["right"] <= width and box["height"] > 0 for box in boxes)
    assert page.locator("#chance tbody .plot svg").first.bounding_box()["width"] > 120


def test_printing_unfolds_the_directed_patterns(report, graph):
    page = report(graph, "--directed", random_graphs=2)
    page.pdf()
    assert page.is_visible("#larger [data-pattern=D212]")


def test_the_keyboard_finds_a_node_and_saves_its_figure(report, graph):
    page = report(graph)
    page.focus("#search")
    page.keyboard.type("5")
    for key in ["Tab", "Tab", "Enter"]:
        page.keyboard.press(key)
    assert page.locator("#node-name:focus").inner_text() == "50"
    page.keyboard.press("Tab")
    with page.expect_download() as download:
        page.keyboard.press("Enter")
    assert download.value.suggested_filename == "neighbourhood-of-50-graph-txt.svg"
    for key in ["Tab", "Tab", "Enter", "Tab", "Enter"]:
        page.keyboard.press(key)
    assert page.inner_text("#node-name") in nx.read_edgelist(graph)["50"]


def test_names_stay_text_on_the_page_and_in_its_files(report):
    names = [*ODD, "'@a;b", "-5", "bell\a"]
    nx.write_gml(nx.star_graph(["centre", *names]), "<b>.gml")
    page = report("<b>.gml")
    assert page.inner_text("h1") == "<b>.gml"
    for name in names:
        page.fill("#search", name)
        assert texts(page, "#node-name") == [name]
    page.fill("#search", "centre")
    assert page.locator("script").count() == 2 and page.locator("img").count() == 0

    drawing = ElementTree.fromstring(saved(page, "neighbourhood", "SVG"))
    assert set(ODD) <= {title.text for title in drawing.iter(f"{SVG}title")}
    assert not [part for part in drawing.iter() if part.tag.endswith(("script", "img"))]
    cli("count", "<b>.gml", "-o", "counts.csv")
    with open("counts.csv", newline="") as counts:
        guarded = {row["node"] for row in csv.DictReader(counts)} - {"centre"}
    assert {row["target"] for row in saved_rows(page, "neighbourhood")} == guarded
    assert "'=1+1" in guarded


@pytest.mark.parametrize("flags", [[], ["--directed"]])
@pytest.mark.parametrize("content", ["", "3 0\n", "a b\n", "a b\nb c\nc a\n"])
def test_a_graph_with_few_graphlets_or_none(report, content, flags):
    page = report(write("graph.txt", content), *flags)
    assert "Nothing stands out" in page.inner_text("#findings")
    assert "No node stands out" in page.inner_text("#unusual")
    assert not re.search("NaN|undefined|null|Infinity", page.inner_html("main"))


@pytest.mark.parametrize("flags", [[], ["--directed"]])
def test_the_seed_alone_fixes_the_page(graph, flags):
    def page(*more):
        return cli("report", graph, "--random-graphs", 20, *flags, *more).stdout

    one = page("--threads", 1)
    assert one == page("--threads", 2)
    assert stored_figures(one)["chance"] != stored_figures(page("--seed", 2))["chance"]
