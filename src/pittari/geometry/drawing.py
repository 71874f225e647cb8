"""Read cells as people write them: as a size, a name, a drawing, a matrix, or coordinates."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from itertools import compress, product
from math import prod
from operator import add, le
from typing import NamedTuple

from pittari import limits
from pittari.errors import InputError
from pittari.geometry import plain_drawing, shapes
from pittari.geometry.grid import Cell, Grid, LineArt
from pittari.geometry.grids import CUBE, GRIDS, SQUARE
from pittari.geometry.marks import Marks, is_drawing, read_marks, row_name
from pittari.geometry.matrices import as_drawing, as_lists, without_separators
from pittari.placements import is_cell
from pittari.words import listed, plain_letters, quoted

Drawing = str | Sequence[str] | Sequence[Sequence[int]] | Sequence[Sequence[Sequence[int]]]

_SIZE = re.compile(r"([0-9]{1,40})" + r"(?: *[xX×*] *([0-9]{1,40}))" * 2 + "?")
_LONGEST_SIZE = 1000
_NAMED = re.compile(r"\s*([a-z]+) *: *([1-9]\d{0,17})\s*")
_FILLED = "#*Xx■█1\uff38\uff58"
_BLANK = ".0"
_FORMS = 'a size such as "9x8", a drawing, a list of rows or layers, a matrix or coordinates'


class Figure(NamedTuple):
    grid: Grid
    cells: tuple[Cell, ...]
    optional: frozenset[Cell] = frozenset()
    """These cells were drawn as `?`."""
    spots: Mapping[Cell, Cell] = {}
    """If the figure was drawn, this has the cell at each spot."""
    sides: Cell = ()
    """If the figure was given as a size, these are its sides."""
    blanks: frozenset[Cell] = frozenset()
    """These spots were drawn as having no cell."""
    drawn_sides: Cell = ()
    """If the figure was drawn in line art, it has these sides with its blank margins."""
    shift: Cell = ()
    """This was added to a board's coordinates, if some were negative."""


def read_size(value: object) -> Cell | None:
    """Give the sides of "WxH" or "WxHxD", or None for anything else."""
    if not isinstance(value, str) or len(value) > _LONGEST_SIZE:
        return None
    if not (match := _SIZE.fullmatch(plain_letters(value).replace("✕", "x").strip())):
        return None
    sides = tuple(int(side) for side in match.groups() if side is not None)
    if 0 in sides:
        raise InputError(f"{quoted(value)} has no cells; each side must be at least 1")
    return sides


def refuse_lone_number(board: object) -> None:
    """Refuse a board such as "10", which as a drawing would be one cell."""
    if isinstance(board, str) and re.fullmatch(r"[1-9](\d\d?|\d*0)", side := board.strip()):
        raise InputError(f'{quoted(side)} is only one side; a size is written like "9x8"')


def is_shape(text: str, grid: Grid | None = None) -> bool:
    """Tell whether a text is one figure, and not a name or a drawing in letters."""
    if grid and grid.art and set(text) <= set(grid.art.signs + "./ \r\n"):
        return True
    signs = set(text) & set("#*■█^▲▼△▽\uff03\uff0a")
    return bool(signs or re.fullmatch(r"[01.\s/]+", text) or read_size(text))


def read_figure(value: object, grid: Grid | None = None) -> Figure:
    """Read a figure in any form. With no grid, it is of squares, or of cubes if it has depth."""
    value = as_drawing(as_lists(value), grid)
    if sides := read_size(value):
        grid = _deep_enough(grid, len(sides))
        sides = (*sides, 1)[: grid.dimensions] + (len(grid.centres),) * bool(grid.centres)
        limits.require(prod(sides), limits.CELLS, "cells")
        return Figure(grid, tuple(limits.polled(_box(sides, grid))), sides=sides)
    if isinstance(value, str) and (named := _NAMED.fullmatch(plain_letters(value).lower())):
        return _named(named[1], int(named[2]), grid)
    if isinstance(value, str | list | tuple) and is_drawing(value):
        figure = _drawn(value, _deep_enough(grid, 2 if isinstance(value, str) else 3))
    elif isinstance(value, list | tuple | set | frozenset):
        limits.require(len(value), limits.CELLS, "cells")
        figure = _listed(map(as_lists, value) if isinstance(value, AbstractSet) else value, grid)
    else:
        raise InputError(f"expected {_FORMS}, not {quoted(value)}")
    if not figure.cells:
        raise InputError("there are no cells; draw each one as #")
    return figure


def _box(sides: Cell, grid: Grid) -> Iterator[Cell]:
    """Cells that lie between places are on the far sides of a box too."""
    if not grid.reaches:
        return product(*map(range, sides))
    every = product(*(range(side + 1) for side in sides[:-1]), range(sides[-1]))
    return (c for c in every if all(map(le, map(add, c, grid.reaches[c[-1]]), sides)))


def from_zero(board: Figure) -> Figure:
    """Move a board to start at 0 along each axis on which it has negative coordinates."""
    if board.sides or board.spots:
        return board
    shift = tuple(max(0, -low) for low in shapes.corner(board.cells))
    if not any(shift):
        return board
    return Figure(board.grid, tuple(shapes.shifted(board.cells, shift)), shift=shift)


def _deep_enough(grid: Grid | None, dimensions: int) -> Grid:
    if grid and dimensions > grid.dimensions:
        raise InputError(
            f'this has depth, but the {grid.name} grid is flat; set grid = "cube", or draw a flat'
            ' shape in one string, like "##/#."'
        )
    return grid or (CUBE if dimensions == 3 else SQUARE)


def _named(name: str, side: int, grid: Grid | None) -> Figure:
    grids = [other for other in GRIDS.values() if name in other.boards]
    if not grids:
        names = sorted({name for other in GRIDS.values() for name in other.boards})
        raise InputError(f"there is no shape {quoted(name)}; use {listed(names, 'or')}")
    if (grid := grid or (grids[0] if len(grids) == 1 else None)) not in grids or not grid:
        raise InputError(f"a {name} needs grid = {listed([quoted(g.name) for g in grids], 'or')}")
    limits.require(side, limits.NAMED_SIDE, "cells along a side")
    return Figure(grid, tuple(sorted(grid.boards[name](side))))


def _drawn(drawing: str | Sequence[str], grid: Grid) -> Figure:
    if not grid.drawable:
        raise InputError(f"the {grid.name} grid has no drawings; list its cells as coordinates")
    if grid.art:
        return _in_line_art(read_marks(drawing)[0], grid, grid.art)
    if isinstance(drawing, str) and grid is SQUARE and (plain := plain_drawing.read(drawing)):
        return Figure(grid, plain.cells, spots=plain, blanks=plain.blanks)
    if isinstance(drawing, str) and not grid.slanted:
        drawing = without_separators(drawing)
    every = read_marks(drawing)[0]
    marks = {spot: mark for spot, mark in every.items() if mark not in _BLANK}
    if strangers := set(marks.values()) - set(_FILLED + "?" + "".join(grid.marks)):
        spot = next(spot for spot, mark in marks.items() if mark in strangers)
        row = "".join(mark for at, mark in every.items() if at[1:] == spot[1:])
        hint = '; a size is written like "9x8"' if re.search(r"\d", row) else ""
        hint = '; for triangles, set grid = "triangle"' if marks[spot] in "^v▲▼" else hint
        for other in GRIDS.values():
            if other.art and marks[spot] in other.art.signs and not marks[spot].isalpha():
                hint = f"; for {other.name}s, set grid = {quoted(other.name)}"
        raise InputError(
            f"{row_name(spot, not isinstance(drawing, str))}: unknown mark {quoted(marks[spot])} in"
            f" {quoted(row)}; draw {'^ or v' if grid.marks else '#'} for a cell"
            f" and . for none{hint}"
        )
    _refuse_unclear(every, grid)
    spots = cells_at(marks, grid, _parity(marks, grid)) if marks else {}
    optional = frozenset(spots[spot] for spot, mark in marks.items() if mark == "?")
    blanks = frozenset(every.keys() - marks.keys())
    return Figure(grid, tuple(sorted(spots.values())), optional, spots, blanks=blanks)


def _in_line_art(marks: Marks, grid: Grid, art: LineArt) -> Figure:
    for spot, mark in marks.items():
        if mark not in art.signs + ".?":
            raise InputError(f"{row_name(spot, False)}: unknown mark {quoted(mark)}; {art.advice}")
    drawn, sides = art.read(marks) if marks else ({}, ())
    if not drawn:
        raise InputError(f"there are no cells; {art.advice}")
    cells = tuple(sorted(cell for some in drawn.values() for cell in some))
    optional = frozenset(cell for at, some in drawn.items() if marks[at] == "?" for cell in some)
    spots = {spot: some[0] for spot, some in drawn.items()} if len(drawn) == len(cells) else {}
    return Figure(grid, cells, optional, spots, drawn_sides=sides)


def _refuse_unclear(marks: Marks, grid: Grid) -> None:
    used = set(marks.values())
    if "1" in used and used & set("xX*") and not any(y or z for _, y, z in marks):
        raise InputError('this is neither a drawing nor a size, which is written like "9x8"')
    if "#" in used and used & set("xX"):
        raise InputError(
            "it is unclear whether X beside # is a cell or one crossed out; draw # for a cell and ."
            " for none"
        )
    spaced = len(marks) > 2 and not grid.slanted and not any(x % 2 for x, _, _ in marks)
    if spaced and any((x + 2, y, z) in marks for x, y, z in marks):
        raise InputError(
            "every mark has a space after it, so it is unclear whether the cells touch; leave the"
            " spaces out, and draw any gaps as dots"
        )


def _parity(marks: Marks, grid: Grid) -> int:
    """Give 1 if, on a slanted grid, each place starts in an odd column of row 0."""
    if not grid.slanted:
        return 0
    votes = {
        spot: (spot[0] - spot[1] - variant) % 2
        for spot, mark in marks.items()
        for variant, drawn in enumerate(grid.marks or [mark])
        if mark in drawn
    }
    if not votes:
        raise InputError("it is unclear which way the triangles point; draw them as ^ and v")
    parity = next(iter(votes.values()))
    for spot, vote in votes.items():
        if vote != parity:
            fix = (
                "^ and v take turns, along a row and down a column"
                if grid.marks
                else "put a space between hexagons, and shift every other row by one"
            )
            raise InputError(f"row {spot[1] + 1}, column {spot[0] + 1} is out of step; {fix}")
    return parity


def cells_at(spots: Collection[Cell], grid: Grid, parity: int) -> dict[Cell, Cell]:
    """Give the cell that each spot stands for. On a slanted grid the least x is 0."""
    if not grid.slanted:
        return {spot: spot[: grid.dimensions] for spot in spots}
    cells = []
    for column, y, z in spots:
        x, variant = divmod(column - y - parity, 2)
        cells.append((x, y, z)[: grid.dimensions] + (variant,) * bool(grid.centres))
    return dict(zip(spots, shapes.shifted(cells, [-shapes.corner(cells)[0]]), strict=True))


def _listed(entries: Iterable[object], grid: Grid | None) -> Figure:
    cells: dict[Cell, None] = {}
    for entry in limits.polled(entries):
        if not (is_cell(entry) and 2 <= len(entry) <= max(3, grid.width if grid else 0)):
            raise InputError(
                f'{quoted(entry)} is not a cell; write [x, y] or [x, y, z], or a size such as "9x8"'
            )
        if not all(abs(value) <= limits.COORDINATE for value in entry):
            raise InputError(
                f"{quoted(entry)}: coordinates must be within {limits.COORDINATE:,} of 0"
            )
        if len(entry) != len(next(iter(cells), entry)):
            raise InputError(f"{quoted(entry)}: some cells have two coordinates and some three")
        if tuple(entry) in cells:
            raise InputError(f"{quoted(entry)} is listed twice")
        if (
            grid
            and grid.centres
            and (len(entry) != grid.width or entry[-1] not in range(len(grid.centres)))
        ):
            raise InputError(
                f"{quoted(entry)}: a cell of the {grid.name} grid has {grid.width} coordinates, the"
                f" last from 0 to {len(grid.centres) - 1}"
            )
        cells[tuple(entry)] = None
    if not (grid and grid.centres):
        grid = _deep_enough(grid, len(next(iter(cells), ())))
    return Figure(grid, tuple(sorted((*cell, 0)[: grid.width] for cell in cells)))


def read_wrap(value: object, dimensions: int) -> tuple[bool, ...]:
    """Read which axes join their two ends."""
    axes = "xyz"[:dimensions]
    letters = re.sub(r"[\s,]", "", value.lower()) if isinstance(value, str) else "?"
    if set(letters) - set(axes) or len(set(letters)) < len(letters):
        raise InputError(
            f'wrap: {quoted(value)} does not name axes of this board; write "x" or "y" for a'
            f' cylinder, or "{axes}" for a torus'
        )
    return tuple(axis in letters for axis in axes)


def write_wrap(wraps: Iterable[object]) -> str:
    """Name the axes that wrap, from a flag or a period for each."""
    return "".join(compress("xyz", wraps))
