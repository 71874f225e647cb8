"""Choose the pieces to make, say what they leave out, and lay parts side by side."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import sqrt

from pittari import limits
from pittari.errors import InputError
from pittari.families.packing.rules import Kind, PackingRules
from pittari.formats.making.options import Sizes
from pittari.geometry import shapes
from pittari.geometry.grid import Cell, Grid, Point
from pittari.geometry.grids import GRIDS
from pittari.placements import Placement
from pittari.tolerances import Turning
from pittari.words import printable, quoted

_GAP = 0.5
"""Parts lie so many units apart."""


def _copies(kind: Kind) -> int:
    return max(1, kind.copies.least) if kind.copies.most is None else kind.copies.most


def every_piece(rules: PackingRules) -> list[Placement]:
    require_few(sum(_copies(kind) * len(kind.shape) for kind in rules.kinds))
    return [Placement(kind.name, kind.shape) for kind in rules.kinds for _ in range(_copies(kind))]


def board(rules: PackingRules) -> list[Cell]:
    """A tray has the barred cells too, as they change from one game to the next."""
    return [*rules.cells, *rules.barred]


def require_few(cells: int) -> None:
    limits.require(cells, limits.PRINTED_CELLS, "cells to print")


def names(pieces: Sequence[Placement]) -> Iterator[str]:
    """Name each piece for the file. Copies are numbered."""
    total, seen = Counter(piece.name for piece in pieces), Counter[str]()
    for name, _ in pieces:
        seen[name] += 1
        yield printable(name) + f" {seen[name]}" * (total[name] > 1)


def require_whole(piece: Placement, grid: Grid, bodies: int, keys: str) -> None:
    """Refuse the lengths that `keys` names, if they have not left each connected part as a body."""
    if bodies != len(shapes.parts(piece.cells, grid)):
        raise InputError(f"piece {quoted(piece.name)} is too thin for this {keys}; raise the unit")


def shifts(boxes: Sequence[Sequence[float]]) -> Iterator[Point]:
    """Give the shift that puts each box (x0, y0, x1, y1) in its row, on a nearly square sheet."""
    width = sqrt(sum((x1 - x0 + 1) * (y1 - y0 + 1) for x0, y0, x1, y1 in boxes))
    width = max(width, *(x1 - x0 for x0, _, x1, _ in boxes))
    x = y = row_end = 0.0
    for x0, y0, x1, y1 in boxes:
        if x and x + x1 - x0 > width:
            x, y = 0.0, row_end + _GAP
        yield x - x0, y - y0
        x, row_end = x + x1 - x0 + _GAP, max(row_end, y + y1 - y0)


def remarks_on_choice(rules: PackingRules) -> Iterator[str]:
    """Say where `every_piece` may not be all that a solution needs."""
    grid = GRIDS[rules.grid]
    for kind in rules.kinds:
        name, number = printable(quoted(kind.name)), _copies(kind)
        if kind.copies.most is None:
            yield f"Piece {name} has no limit on its copies; the file has {number}."
        if number and grid.dimensions == 3 and _may_be_mirrored(kind, grid):
            yield f"Piece {name} may be used as its mirror image too; the file has it as drawn."


def remarks_on_pieces(rules: PackingRules, pieces: Sequence[Placement]) -> Iterator[str]:
    grid = GRIDS[rules.grid]
    for name, cells in dict(pieces).items():
        if (parts := len(shapes.parts(cells, grid))) > 1:
            name = printable(quoted(name))
            yield f"Piece {name} is not connected, and will be made as {parts} loose parts."
    if grid.silhouette and not rules.condition("crossing"):
        yield "The puzzle lets sticks cross, but the printed pieces cannot."
    if any(kind.colours for kind in rules.kinds):
        yield "The colours of the pieces' cells are not in the file."
    if rules.has_edges:
        yield "The colours of the pieces' edges are not in the file."


def remarks_on_turns(turning: Turning, sizes: Sizes, balls: bool) -> Iterator[str]:
    # A ball lies within a cube whose bevel just touches it.
    bevel = (1 - sizes.clearance) * (1 - sqrt(0.5)) if balls else sizes.bevel
    if round(min(sizes.clearance - turning.play, bevel - turning.bevel), 6) < 0:
        yield (
            f"The pieces may not turn: that is proved for a clearance of at least"
            f" {turning.play * sizes.unit:g} mm and a bevel of {turning.bevel * sizes.unit:g} mm."
        )


def _may_be_mirrored(kind: Kind, grid: Grid) -> bool:
    allowed, turned = (
        shapes.orientations(kind.shape, grid, mode) for mode in (kind.orientations, "one-sided")
    )
    return len(allowed) > len(turned)
