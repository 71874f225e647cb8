"""Read drawings in letters, of several shapes at once or over a figure, and write drawings."""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from math import prod

from pittari.errors import InputError
from pittari.geometry import shapes
from pittari.geometry.drawing import Drawing, Figure, cells_at, read_figure
from pittari.geometry.grid import Cell, Grid
from pittari.geometry.marks import Marks, closed_up, no_zeros, read_marks, row_name, write_marks
from pittari.words import quoted

_NO_LETTER = ".#?"
_EMPTIEST_DRAWING = 20


def read_shapes(drawing: str | Sequence[str], grid: Grid) -> dict[str, list[Cell]]:
    """Give the cells of each letter in a drawing."""
    if not grid.drawable:
        raise InputError(f"the {grid.name} grid has no drawings")
    if grid.art:
        raise InputError(
            f"on the {grid.name} grid, letters cannot show a piece's shape; name each piece in a"
            f" table, and {grid.art.advice}"
        )
    marks = no_zeros(read_marks(drawing)[0])
    if "0" in marks.values():
        raise InputError(
            "it is unclear whether 0 is a piece or a gap; draw gaps as dots, and no piece as 0"
        )
    by_letter: dict[str, list[Cell]] = {}
    for spot, mark in (marks if grid.slanted and not grid.centres else closed_up(marks)).items():
        if mark != ".":
            by_letter.setdefault(mark, []).append(spot)
    return {letter: _shape(letter, spots, grid) for letter, spots in sorted(by_letter.items())}


def _shape(letter: str, spots: list[Cell], grid: Grid) -> list[Cell]:
    if not letter.isalnum():
        raise InputError(
            f"{quoted(letter)} is not a letter; draw each piece in a letter of its own"
        )
    if not grid.slanted:
        return list(cells_at(spots, grid, 0).values())
    for parity in (0, 1):
        cells = list(cells_at(spots, grid, parity).values())
        in_step = all((x - y - parity) % 2 == 0 for x, y, _ in spots)
        # Letters do not show which way triangles point, but only one way joins two rows.
        if len(shapes.parts(cells, grid)) == 1 if grid.centres else in_step:
            return cells
    fault = "must be connected" if grid.centres else "needs a space between its hexagons"
    raise InputError(f"in a lettered drawing, piece {quoted(letter)} {fault}")


def printed_spots(cells: Collection[Cell], grid: Grid) -> dict[Cell, Cell]:
    """Give the cell at each spot of a picture that starts at the top left."""
    spots = list(map(grid.spot, cells))
    left, top, _ = shapes.corner(spots)
    return dict(zip(shapes.shifted(spots, [-left, -top]), cells, strict=True))


def read_overlay(
    drawing: str | Sequence[str], figure: Figure, names: Collection[str] = ()
) -> dict[Cell, str]:
    """Give the letter on each cell that has one.

    The drawing is laid out like the figure's own, or like a printed solution.
    """
    grid = figure.grid
    marks, indent = read_marks(drawing)
    marks = marks if "0" in names else no_zeros(marks)
    printed = printed_spots(figure.cells, grid)
    readings = [(marks, figure.spots or printed), (marks, printed)]
    if (grid.centres or not grid.slanted) and not grid.art:
        readings.insert(0, (closed_up(marks), figure.spots or printed))
        readings.insert(1, (closed_up(marks), printed))
    no_letter = _NO_LETTER + (grid.art.lines if grid.art else "")
    letters = [
        ({at: m for at, m in read.items() if m not in no_letter}, read, spots)
        for read, spots in readings
    ]
    whole = [(found, spots) for found, read, spots in letters if spots.keys() <= read.keys()]
    if not whole and (indent or grid.art or (drawing[:1] == "/" and not grid.marks)):
        raise InputError("it is unclear how this lines up; draw every cell, the others as dots")
    for found, spots in whole or [(letters[0][0], letters[0][2])]:
        if not (strays := found.keys() - spots.keys()):
            return {spots[spot]: mark for spot, mark in found.items()}
    spot = min(strays)
    place = row_name(spot, not isinstance(drawing, str))
    raise InputError(f"{place}, column {spot[0] + 1}: {quoted(found[spot])} is not on a cell")


def write_overlay(letters: Mapping[Cell, str], figure: Figure) -> str | list[str]:
    spots = figure.spots or printed_spots(figure.cells, figure.grid)
    return as_written(
        {spot: letters.get(cell, ".") for spot, cell in spots.items()}, figure.grid, " "
    )


def write_figure(figure: Figure) -> Drawing:
    """Write a size, a drawing or coordinates, whichever first reads back as the same cells."""
    grid, cells = figure.grid, figure.cells
    sides = [max(axis) + 1 for axis in zip(*cells, strict=True)]
    is_dense = prod(sides) <= _EMPTIEST_DRAWING * len(cells)
    may_be_box = is_dense if grid.reaches else prod(sides) == len(cells)
    if may_be_box and len(cells) > 1 and not figure.optional:
        size = "x".join(map(str, shapes.sides(cells, grid)))
        if read_figure(size, grid).cells == cells:
            return size
    if grid.drawable and is_dense and (marks := _marks(figure)):
        drawing = as_written(marks, grid, " " if grid.slanted or grid.art else ".")
        with suppress(InputError):
            if read_figure(drawing, grid).cells == cells:
                return drawing
    return [list(cell) for cell in cells]


def _marks(figure: Figure) -> Marks:
    grid, cells = figure.grid, figure.cells
    if grid.art:
        return grid.art.write(cells, figure.optional, ())
    left = min(grid.spot(cell)[0] for cell in cells) if grid.slanted else 0
    spots = shapes.shifted(list(map(grid.spot, cells)), [-left])
    return {spot: mark_of(cell, figure) for cell, spot in zip(cells, spots, strict=True)}


def mark_of(cell: Cell, figure: Figure) -> str:
    marks = figure.grid.marks
    return "?" if cell in figure.optional else marks[cell[-1]][0] if marks else "#"


def as_written(marks: Marks, grid: Grid, filler: str) -> str | list[str]:
    layers = write_marks(marks, filler)
    return layers if grid.dimensions == 3 else layers[0]
