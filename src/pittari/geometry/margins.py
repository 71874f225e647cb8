"""Blank columns, rows and layers at the far side of a drawing count on a wrapped axis."""

from collections.abc import Sequence
from itertools import count, product

from pittari.errors import InputError
from pittari.geometry import shapes
from pittari.geometry.drawing import Drawing, Figure
from pittari.geometry.grid import Cell
from pittari.geometry.lettering import as_written, mark_of, write_figure
from pittari.geometry.marks import Marks, write_marks


def sides_of(figure: Figure, wraps: Sequence[object] = ()) -> Cell:
    """Measure each axis from 0 to the last cell, or if it wraps to the last mark drawn."""
    sides = list(shapes.sides(figure.cells, figure.grid))
    if any(wraps) and (figure.blanks or figure.drawn_sides):
        drawn = [*figure.drawn_sides] or [max(a) + 1 for a in zip(*figure.blanks, strict=True)]
        if figure.grid.slanted:
            drawn[0] = _slanted_width(figure, sides[0])
        sides = [max(a, b) if wrap else a for a, b, wrap in zip(sides, drawn, wraps, strict=False)]
    return tuple(sides)


def folded(figure: Figure, wraps: Sequence[object]) -> Figure:
    """Round a seam, the cells that lie on a board's far edge are those on its near edge."""
    if not (figure.grid.reaches and any(wraps)):
        return figure
    sides = sides_of(figure, wraps)
    periods = [side if wrap else 0 for side, wrap in zip(sides, wraps, strict=True)]
    moved = shapes.shifted(figure.cells, [0] * len(sides), periods)
    to = dict(zip(figure.cells, moved, strict=True))
    spots = figure.spots if to.keys() >= set(moved) else {}
    return figure._replace(
        cells=tuple(sorted(set(moved))),
        optional=frozenset(map(to.__getitem__, figure.optional)),
        spots={spot: cell for spot, cell in spots.items() if to[cell] == cell},
        drawn_sides=sides,
    )


def _slanted_width(figure: Figure, width: int) -> int:
    """Dots may also indent slanted rows, so only a column with a dot in every row counts.

    The least x of a cell is 0 there. Round a seam, a column to the left is one more to the right.
    """
    grid = figure.grid
    spot, cell = next(iter(figure.spots.items()))
    shift = spot[0] - grid.spot(cell)[0]
    rows = {cell[1 : grid.dimensions] for cell in figure.cells}
    variants: list[Cell] = [(number,) for number in range(len(grid.centres))] or [()]

    def is_blank(x: int) -> bool:
        spots = [grid.spot((x, *row, *variant)) for row in rows for variant in variants]
        return figure.blanks.issuperset(shapes.shifted(spots, [shift]))

    left = next(x for x in count(-1, -1) if not is_blank(x))
    return next(x for x in count(width) if not is_blank(x)) - left - 1


def write_board(figure: Figure, periods: Sequence[int]) -> Drawing:
    """Write a board, with dots where a period is longer than its cells reach."""
    grid, sides = figure.grid, sides_of(figure)
    if all(period <= side for period, side in zip(periods, sides, strict=False)):
        return write_figure(figure)
    if grid.art:
        if not (art := grid.art.write(figure.cells, figure.optional, (*map(max, periods, sides),))):
            raise InputError("this board cannot be drawn, so it can have no blank margin")
        return write_marks(art, " ")[0]
    box = (*map(max, periods, sides), *[len(grid.centres)] * bool(grid.centres))
    marks: Marks = dict.fromkeys(map(grid.spot, product(*map(range, box))), ".")
    marks |= {grid.spot(cell): mark_of(cell, figure) for cell in figure.cells}
    return as_written(marks, grid, " ")
