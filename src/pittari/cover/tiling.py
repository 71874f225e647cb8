"""A tiling describes a packing by its cells and shapes, without a list of placements.

Cells are positions in a box that has been flattened to one axis, so that a shift is an addition.
The box has a margin wide enough that no shape or neighbourhood runs from one row into the next.
Where cells come in several sorts, such as triangles that point up and down, the sort of a position
is its remainder by the number of sorts, and shapes are shifted only by multiples of that number.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from pittari.cover.model import Bounds
from pittari.placements import Placement

MOST_COLOURS = 64


class Pose(NamedTuple):
    """A pose is one way that a kind of piece can lie."""

    kind: int
    offsets: tuple[int, ...]
    colours: tuple[int, ...] = ()
    """Each offset has a bit for each colour that it may lie on. This is empty if any will do."""


class Neighbourhood(NamedTuple):
    """These offsets lead from a cell of one sort to the cells near it. They only steer a search."""

    stencil: tuple[int, ...]
    """These are the nearest cells, the adjacent first. Every sort has as many, and at most 18."""
    adjacent: int
    touching: tuple[int, ...]
    """These cells share at least a corner with it."""


class Tiling(NamedTuple):
    """Every cell must be covered once. An empty cell is a piece of a kind that has one cell."""

    box: int
    """This is the number of positions."""
    cells: tuple[int, ...]
    colours: tuple[int, ...]
    """Each cell has a number below MOST_COLOURS."""
    images: tuple[tuple[int, int], ...]
    """On a wrapped board, these pair each further position of a cell with that cell's index."""
    amounts: tuple[Bounds, ...]
    """These say how many copies of each kind may be used."""
    poses: tuple[Pose, ...]
    """These are in the order of their kinds. The poses of one kind all have the same size."""
    neighbourhoods: tuple[Neighbourhood, ...]
    """Each sort of cell has one."""
    symmetries: tuple[tuple[int, ...], ...]
    """This group of permutations of a stencil makes a pattern no easier or harder to tile."""


class Tile(NamedTuple):
    """A tile is a placed piece."""

    kind: int
    cells: tuple[int, ...]
    """These are indices into the tiling's cells."""


class Tiled(NamedTuple):
    """This is a problem as a tiling, with the way back to its pieces."""

    tiling: Tiling
    pieces: Callable[[Iterable[Tile]], Sequence[Placement]]
    placed: int
    """So many more pieces were on the board at the start."""
