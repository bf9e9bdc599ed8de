"""Draws G30 to G141 with their orbit numbers: draw_order_six.py ORDER_SIX.rs OUT.svg."""

import itertools
import re
import sys
from pathlib import Path

from draw_graphlets import draw, save

NODES = range(6)
FIRST_GRAPHLET = 30
FIRST_ORBIT = 73
# In the order of a mask's bits.
PAIRS = [(low, high) for high in NODES for low in range(high)]


def orbits_of(edges: list[tuple[int, int]], first: int) -> list[int]:
    """Each node's, numbered from `first` on by their first nodes."""
    symmetries = [
        image
        for image in itertools.permutations(NODES)
        if all((image[a], image[b]) in edges or (image[b], image[a]) in edges for a, b in edges)
    ]
    lowest = [min(image[node] for image in symmetries) for node in NODES]
    return [first + sorted(set(lowest)).index(node) for node in lowest]


def main(source: Path, picture: Path) -> None:
    drawings = []
    next_orbit = FIRST_ORBIT
    for cell, digits in enumerate(re.findall(r"0x(\w+)", source.read_text())):
        edges = [pair for bit, pair in enumerate(PAIRS) if int(digits, 16) >> bit & 1]
        orbits = orbits_of(edges, next_orbit)
        next_orbit = max(orbits) + 1
        drawings.append(draw(cell, FIRST_GRAPHLET + cell, orbits, [(*e, None) for e in edges]))
    save(picture, drawings)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
