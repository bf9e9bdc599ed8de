"""What the table of an estimate holds."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np

from ._abi import GRAPHLETS, NODE_ORBITS
from ._arguments import choice
from ._tables import graphlet_columns, orbit_columns

Estimated: TypeAlias = Literal["graphlets", "orbits"]

WIDTHS = {"graphlets": GRAPHLETS, "orbits": NODE_ORBITS}


@dataclass(frozen=True)
class Quantity:
    """Graphlet frequencies, graphlet counts or orbit counts."""

    width: int
    is_orbits: bool
    is_counts: bool

    @property
    def dtype(self) -> type[np.float32] | type[np.float64]:
        return np.float64 if self.is_counts else np.float32

    @property
    def columns(self) -> tuple[str, ...]:
        return orbit_columns(self.width) if self.is_orbits else graphlet_columns(self.width)


def quantity_of(of: Estimated, *, counts: bool = False) -> Quantity:
    """Orbits are always counts."""
    width = choice("of", of, WIDTHS)
    is_orbits = of == "orbits"
    return Quantity(width, is_orbits=is_orbits, is_counts=is_orbits or bool(counts))
