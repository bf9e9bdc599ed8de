"""Draws the graphlets with their orbit numbers: draw_graphlets.py CATALOGUE.rs OUT.svg."""

import ast
import cmath
import itertools
import re
import sys
from pathlib import Path

CELL, RADIUS, COLUMNS = 150, 52, 6
FILLS = ["#ffffff", "#ffd98a", "#a9d6f5", "#b8e6b8", "#f5c2d6", "#d9d0f0"]
# Each with its edge orbit, if it has one.
Edges = list[tuple[int, int, int | None]]


def places(nodes: int, edges: Edges) -> list[complex]:
    """The nodes on a circle, in the order that makes the edges shortest."""
    circle = [cmath.rect(RADIUS, cmath.tau * (step / nodes - 0.25)) for step in range(nodes)]

    def length(order: tuple[complex, ...]) -> int:
        return round(sum(abs(order[a] - order[b]) for a, b, _ in edges))

    return list(min(itertools.permutations(circle), key=length))


def text(at: complex, words: object, style: str) -> str:
    return f'<text x="{at.real:.0f}" y="{at.imag + 4:.0f}" {style}>{words}</text>'


def draw(cell: int, number: int, orbits: list[int], edges: Edges) -> list[str]:
    centre = complex(cell % COLUMNS + 0.5, cell // COLUMNS + 0.56) * CELL
    at = [centre + place for place in places(len(orbits), edges)]
    parts = [text(centre - 52 - 58j, f"G{number}", 'font-weight="bold" font-size="14"')]
    for a, b, _ in edges:
        ends = f"M{at[a].real:.0f} {at[a].imag:.0f}L{at[b].real:.0f} {at[b].imag:.0f}"
        parts.append(f'<path d="{ends}" stroke="#555" stroke-width="1.5"/>')
    for a, b, orbit in edges:
        # G0 has no edge orbit, whatever the catalogue says.
        if orbit is None or number == 0:
            continue
        halo = 'stroke="#fff" stroke-width="4" paint-order="stroke"'
        parts.append(text((at[a] + at[b]) / 2, orbit, f'fill="#b3261e" font-size="10" {halo}'))
    for place, orbit in zip(at, orbits, strict=True):
        fill = FILLS[orbit - min(orbits)]
        where = f'cx="{place.real:.0f}" cy="{place.imag:.0f}"'
        parts += [f'<circle {where} r="11" fill="{fill}" stroke="#222"/>', text(place, orbit, "")]
    return parts


def save(picture: Path, drawings: list[list[str]]) -> None:
    width, height = COLUMNS * CELL, -(-len(drawings) // COLUMNS) * CELL
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}"'
        ' font-family="sans-serif" font-size="12" text-anchor="middle">',
        f'<rect width="{width}" height="{height}" fill="#fff"/>',
    ]
    picture.write_text("\n".join([*parts, *itertools.chain(*drawings), "</svg>\n"]))


def main(catalogue: Path, picture: Path) -> None:
    graphlets = re.findall(r"Graphlet::new\(&(\[.*?\]), &(\[.*?\])\)", catalogue.read_text())
    drawings = [
        draw(number, number, ast.literal_eval(orbits), ast.literal_eval(edges))
        for number, (orbits, edges) in enumerate(graphlets)
    ]
    save(picture, drawings)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
