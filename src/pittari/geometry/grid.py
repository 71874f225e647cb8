"""A grid is the coordinates of its cells, and the motions that map it onto itself.

A cell is its place in a lattice, and then, if a place holds several kinds of cell, which of them it
is. Further coordinates, such as a colour, ride along unchanged.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import add, mul, sub
from typing import NamedTuple

from pittari.placements import Cell as Cell
from pittari.plain_grid import PlainGrid

Matrix = tuple[Cell, ...]
Point = tuple[float, float]


class Direction(NamedTuple):
    """Pieces slide in a direction, along lines of cells."""

    step: Cell
    to_lines: Matrix
    """This takes a place to two numbers that name its line, and a position along that line."""
    offsets: Sequence[Cell] = ((0, 0, 0),)
    """Each kind of cell adds its own offset to those three numbers."""


class Stroke(NamedTuple):
    """A stroke is a character between the letters of a picture in text."""

    sign: str
    cell: Cell
    """A terminal gives it the colour of this cell, unless this is empty."""


class LineArt(NamedTuple):
    """A grid whose drawings do not have one mark for each cell reads and draws them itself."""

    signs: str
    """Drawings are made of these, and of . and ?."""
    advice: str
    read: Callable[[Mapping[Cell, str]], tuple[Mapping[Cell, Sequence[Cell]], Cell]]
    """This takes the mark at each spot. It gives the cells there, and the drawing's sides."""
    write: Callable[[Collection[Cell], Collection[Cell], Cell], dict[Cell, str]]
    """This takes cells, the optional ones, and any sides to fill. It gives no marks if it fails."""
    lines: str
    """The strokes are these characters, or spaces."""
    strokes: Callable[[Collection[Cell], Callable[[Cell, Cell], bool]], Mapping[Cell, Stroke]]
    """This takes a board, and a test of whether one piece covers two cells. It gives a stroke for
    each column and row. The letter of the cell at spot (x, y) will be in column 2x of row y."""


@dataclass(eq=False, repr=False)
class Grid:
    """Everything that is particular to a grid is here. Only the first five fields are needed."""

    name: str
    generators: Sequence[Matrix]
    """Every rotation and reflection about the origin is a product of these."""
    contacts: Sequence[tuple[Cell, Cell]]
    """Each pair has the centres of two cells that touch. The motions give all other such pairs."""
    plain: PlainGrid
    """This states the moves again, for the checkers."""
    outline: Callable[[Cell], Sequence[Point]]
    """This gives a cell's corners in the picture of its layer. A ball has just its centre."""
    suffix: str = ""
    """The names of its sets of polyforms end in this, if it has any."""
    centres: Sequence[Cell] = ()
    """If a place holds several kinds of cell, these are their centres, in steps of 1/scale."""
    scale: int = 1
    slanted: bool = False
    """If this is set, each row of a drawing starts half a place to the right of the last."""
    marks: Sequence[str] = ()
    """If a place holds two triangles, each may be drawn with any of its characters here."""
    boards: Mapping[str, Callable[[int], Iterable[Cell]]] = field(default_factory=dict)
    """These shapes can be asked for by a name and a side."""
    own_spot: Callable[[Cell], Cell] | None = None
    """If its cells cannot be drawn by hand, this says where a picture in text has each."""
    twin: Matrix = ()
    """This further turn, given in thirds, brings some shapes back onto the lattice, but not all."""
    chequer: Callable[[Cell], int] | None = None
    """If two colours can take turns, this is even for the cells of one and odd for the other's."""
    planes: Mapping[str, Callable[..., Cell]] = field(default_factory=dict)
    """For each flat grid that is a plane of this one, by name, this says where its cells go."""
    slides: Sequence[Direction] = ()
    """If its packings can be taken apart, pieces slide in these directions and their opposites."""
    art: LineArt | None = None
    silhouette: Callable[[Collection[Cell]], Iterable[Sequence[Point]]] | None = None
    """If a piece is not just the outlines of its cells, this gives the polygons that make it up."""
    corners: Callable[[Cell], Sequence[Sequence[float]]] | None = None
    """If a cell is not its outline raised by 1, this gives its corners in space, with y down the
    page. A ball has those of the cube round it."""
    reaches: Sequence[Cell] = ()
    """If cells lie between places, each kind reaches so far along each axis. Others reach 1."""
    units: Sequence[Sequence[int]] = ()
    """If polyforms are not made of single cells, they are made of these groups in one place."""
    lettered: Mapping[int, Mapping[str, str]] = field(default_factory=dict)
    """The polyforms of some sizes have usual letters. Each is here with a drawing."""
    noun: str = ""
    """This is the word for a cell, if the grid's name is not."""
    caveat: str = ""
    """If real pieces could lie in more ways than the grid allows, this clause says so."""

    @cached_property
    def dimensions(self) -> int:
        return len(self.generators[0])

    @cached_property
    def width(self) -> int:
        """A cell has this many coordinates."""
        return self.dimensions + bool(self.centres)

    @property
    def cubic(self) -> bool:
        """This says whether its cells are squares or cubes, so that a size is a true box."""
        return not self.centres and len(self.steps[0]) == 2 * self.dimensions

    @property
    def drawable(self) -> bool:
        """This says whether people can write its shapes as drawings."""
        return not self.own_spot and bool(self.marks or self.art or not self.centres)

    @property
    def of_balls(self) -> bool:
        return len(self.outline((0,) * self.width)) == 1

    @property
    def default_orientations(self) -> str:
        return "free" if self.dimensions == 2 else "one-sided"

    @cached_property
    def motions(self) -> list["Motion"]:
        """The identity comes first."""
        axes = range(self.dimensions)
        matrices = [tuple(tuple(int(a == b) for b in axes) for a in axes)]
        for matrix in matrices:
            columns = list(zip(*matrix, strict=True))
            for generator in self.generators:
                product = tuple(tuple(sum(map(mul, row, c)) for c in columns) for row in generator)
                if product not in matrices:
                    matrices.append(product)
        return [Motion(self, matrix, _determinant(matrix) < 0) for matrix in matrices]

    def centre(self, cell: Cell) -> Cell:
        if not self.centres:
            return cell[: self.dimensions]
        offsets = self.centres[cell[self.dimensions]]
        return tuple([self.scale * value + by for value, by in zip(cell, offsets, strict=False)])

    def cell_at(self, centre: Cell) -> Cell | None:
        if not self.centres:
            return centre
        place, offsets = zip(*(divmod(value, self.scale) for value in centre), strict=True)
        return (*place, self._variants[offsets]) if offsets in self._variants else None

    @cached_property
    def _variants(self) -> dict[Cell, int]:
        return {offsets: number for number, offsets in enumerate(self.centres)}

    @cached_property
    def steps(self) -> list[list[Cell]]:
        """For each kind of cell, these lead from its centre to those of its neighbours."""
        found: list[set[Cell]] = [set() for _ in self.centres or [()]]
        ends = list(zip(*(centre for pair in self.contacts for centre in pair), strict=True))
        for motion in self.motions:
            moved = list(zip(*(_combined(row, ends) for row in motion.matrix), strict=True))
            for at, start in enumerate(moved):
                kind = self._variants[tuple(v % self.scale for v in start)] if self.centres else 0
                found[kind].add(tuple(map(sub, moved[at ^ 1], start)))
        return list(map(sorted, found))

    def neighbours(self, cell: Cell) -> list[Cell]:
        centre, kind = self.centre(cell), cell[self.dimensions] if self.centres else 0
        near = [tuple(map(add, centre, step)) for step in self.steps[kind]]
        return list(filter(None, map(self.cell_at, near))) if self.centres else near

    def spot(self, cell: Cell) -> Cell:
        """Return the column, row and layer where a drawing or a picture in text has the cell."""
        if self.own_spot:
            return self.own_spot(cell)
        if self.centres and not self.marks:
            return (*self.centre(cell), 0)[:3]
        x, y = cell[:2]
        if self.slanted:
            x = 2 * x + y + (cell[self.dimensions] if self.centres else 0)
        return x, y, cell[2] if self.dimensions > 2 else 0


class Motion(NamedTuple):
    """A motion is a rotation or reflection that keeps the origin."""

    grid: Grid
    matrix: Matrix
    mirrors: bool

    def move(self, cells: Collection[Cell]) -> list[Cell]:
        grid = self.grid
        if not grid.centres:
            axes = list(zip(*cells, strict=True))
            turned = [_combined(row, axes) for row in self.matrix]
            return list(zip(*turned, *axes[grid.dimensions :], strict=True))
        axes = list(zip(*map(grid.centre, cells), strict=True))
        centres = zip(*(_combined(row, axes) for row in self.matrix), strict=True)
        return [
            (*(grid.cell_at(centre) or ()), *cell[grid.width :])
            for centre, cell in zip(centres, cells, strict=True)
        ]


def _combined(factors: Cell, axes: Sequence[Sequence[int]]) -> Sequence[int]:
    terms = [
        axis if factor == 1 else [factor * value for value in axis]
        for factor, axis in zip(factors, axes, strict=False)
        if factor
    ]
    return terms[0] if len(terms) == 1 else list(map(sum, zip(*terms, strict=True)))


def _determinant(matrix: Sequence[Cell]) -> int:
    if len(matrix) == 1:
        return matrix[0][0]
    return sum(
        (-1 if at % 2 else 1) * value * _determinant([r[:at] + r[at + 1 :] for r in matrix[1:]])
        for at, value in enumerate(matrix[0])
    )
