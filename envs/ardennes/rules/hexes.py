"""Hex geometry. Hexes have flat tops and are named "CCRR"; even columns lie half a hex lower."""

import math
from typing import Final, NamedTuple

import numpy as np

COLUMNS: Final = 40
ROWS: Final = 29
DIRECTIONS: Final = ("N", "NE", "SE", "S", "SW", "NW")
# The same six steps in axial coordinates, where a step does not depend on the column.
STEPS: Final = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))

RADIUS: Final = 6  # the longest move
SECTOR_SIZE: Final = 5
SECTOR_COLUMNS: Final = math.ceil(COLUMNS / SECTOR_SIZE)
SECTORS: Final = SECTOR_COLUMNS * math.ceil(ROWS / SECTOR_SIZE)


class Hex(NamedTuple):
    """A hex of the whole map, counted from 1."""

    column: int
    row: int

    @classmethod
    def parse(cls, name: str) -> "Hex":
        if not (len(name) == 4 and name.isascii() and name.isdigit()):
            raise ValueError(f"{name!r} is not a hex: write column and row, such as '2911'")
        return cls(int(name[:2]), int(name[2:]))

    def __str__(self) -> str:
        return f"{self.column:02d}{self.row:02d}"

    @property
    def slant(self) -> int:
        """The second axial coordinate; the first is the column."""
        return self.row - (self.column - 1) // 2

    @property
    def sector(self) -> int:
        return (self.row - 1) // SECTOR_SIZE * SECTOR_COLUMNS + (self.column - 1) // SECTOR_SIZE

    def shifted(self, columns: int, slant: int) -> "Hex":
        column = self.column + columns
        return Hex(column, self.slant + slant + (column - 1) // 2)

    def neighbour(self, direction: int) -> "Hex":
        return self.shifted(*STEPS[direction])

    def neighbours(self) -> list["Hex"]:
        return [self.shifted(*step) for step in STEPS]

    def distance(self, other: "Hex") -> int:
        return _length(other.column - self.column, other.slant - self.slant)


def _length(columns: int, slant: int) -> int:
    return max(abs(columns), abs(slant), abs(columns + slant))


def sector_corner(sector: int) -> Hex:
    """The north-western hex of a sector."""
    row, column = divmod(sector, SECTOR_COLUMNS)
    return Hex(column * SECTOR_SIZE + 1, row * SECTOR_SIZE + 1)


def _offsets() -> list[tuple[int, int]]:
    offsets = [(0, 0)]
    for ring in range(1, RADIUS + 1):
        for side, corner in enumerate(STEPS):
            along = STEPS[(side + 2) % 6]
            offsets += [
                (corner[0] * ring + along[0] * i, corner[1] * ring + along[1] * i) for i in range(ring)
            ]
    return offsets


# Axial offsets ring by ring, each clockwise from north: the first DISC[r] of them lie within r hexes.
OFFSETS: Final = _offsets()
DISC: Final = np.array([1 + 3 * ring * (ring + 1) for ring in range(RADIUS + 1)])
RING: Final = np.array([_length(*offset) for offset in OFFSETS])

# On a padded axial grid, an offset is one addition and never runs off the array.
_STRIDE: Final = ROWS + COLUMNS // 2 + 2 * RADIUS
GRID_SIZE: Final = (COLUMNS + 2 * RADIUS) * _STRIDE
SHIFT: Final = np.array([columns * _STRIDE + slant for columns, slant in OFFSETS])
MAX_SHIFT: Final = int(SHIFT.max())
OFFSET_OF_SHIFT: Final = np.full(2 * MAX_SHIFT + 1, -1)
OFFSET_OF_SHIFT[SHIFT + MAX_SHIFT] = np.arange(len(OFFSETS))


def grid_spot(where: Hex) -> int:
    """The index of a hex on the padded grid."""
    return (where.column - 1 + RADIUS) * _STRIDE + where.slant + COLUMNS // 2 - 2 + RADIUS
