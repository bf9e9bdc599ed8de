"""Draws the 13 connected triads with their orbit numbers: draw_triads.py PROGRAM OUT.svg."""

import cmath
import csv
import itertools
import subprocess
import sys
from pathlib import Path

from draw_graphlets import CELL, FILLS, RADIUS, text

COLUMNS = 5
NODE_RADIUS = 12
NODES = range(3)
Arcs = set[tuple[int, ...]]
ARROW = (
    '<marker id="head" viewBox="0 0 10 10" refX="9" refY="5" markerWidth="7" markerHeight="7"'
    ' orient="auto-start-reverse"><path d="M0 0L10 5L0 10z" fill="#555"/></marker>'
)


def legend(program: str, of: str) -> list[dict[str, str]]:
    """The entries of order 3."""
    lines = subprocess.check_output([program, "legend", "--of", of], text=True).splitlines()
    return [entry for entry in csv.DictReader(lines, delimiter="\t") if entry["triad"]]


def orbits_of(arcs: Arcs, entries: list[dict[str, str]]) -> dict[int, int]:
    """By node. The legend names one node of each orbit, and a symmetry takes it to the others."""
    orbits = {}
    for moved in itertools.permutations(NODES):
        if {(moved[tail], moved[head]) for tail, head in arcs} == arcs:
            for entry in entries:
                orbits[moved[int(entry["node"])]] = int(entry["column"].removeprefix("DO"))
    return orbits


def draw(place: int, triad: dict[str, str], entries: list[dict[str, str]]) -> list[str]:
    centre = complex(place % COLUMNS + 0.5, place // COLUMNS + 0.65) * CELL
    at = [centre + cmath.rect(RADIUS, cmath.tau * (node / 3 - 0.25)) for node in NODES]
    arcs = {tuple(map(int, arc.split(">"))) for arc in triad["arcs"].split()}
    title = f"{triad['column']}: {triad['triad']}"
    parts = [text(centre - 80j, title, 'font-weight="bold" font-size="14"')]
    for tail, head in sorted(arcs):
        gap = NODE_RADIUS * (at[head] - at[tail]) / abs(at[head] - at[tail])
        start = at[tail] + gap
        end = at[head] - gap
        line = f"M{start.real:.0f} {start.imag:.0f}L{end.real:.0f} {end.imag:.0f}"
        parts.append(f'<path d="{line}" stroke="#555" stroke-width="1.5" marker-end="url(#head)"/>')
    orbits = orbits_of(arcs, [entry for entry in entries if entry["triad"] == triad["triad"]])
    for node in NODES:
        fill = FILLS[orbits[node] - min(orbits.values())]
        where = f'cx="{at[node].real:.0f}" cy="{at[node].imag:.0f}" r="{NODE_RADIUS}"'
        parts += [
            f'<circle {where} fill="{fill}" stroke="#222"/>',
            text(at[node], orbits[node], ""),
        ]
    return parts


def main(program: str, picture: Path) -> None:
    triads = legend(program, "graphlets")
    entries = legend(program, "orbits")
    width = COLUMNS * CELL
    height = -(-len(triads) // COLUMNS) * CELL
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"'
        ' font-family="sans-serif" font-size="12" text-anchor="middle">',
        ARROW,
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
    ]
    for place, triad in enumerate(triads):
        parts += draw(place, triad, entries)
    picture.write_text("\n".join([*parts, "</svg>\n"]))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
