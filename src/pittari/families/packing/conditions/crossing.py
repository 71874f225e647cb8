"""Two pieces of sticks may meet at a point, but may not both pass straight through it.

Each point with four sticks round it is an item that may be used once. A piece uses the points at
which it has two opposite sticks.
"""

from collections.abc import Mapping, Sequence

from pittari import limits
from pittari.errors import InvalidSolutionError
from pittari.families.amounts import Amount
from pittari.families.packing.conditions.condition import BoardView, ConditionItem, Invariant, Uses
from pittari.placements import Cell, Placement
from pittari.words import quoted


class Crossing(Invariant):
    def words(self) -> str:
        return "no sticks cross"

    def items(self, board: BoardView) -> Mapping[ConditionItem, Amount]:
        starts = (cell for cell in limits.polled(board.cells) if not cell[2])
        return {item: Amount(0, 1) for cell in starts if (item := _point(board, cell))}

    def uses(self, board: BoardView, piece: Placement) -> Uses:
        passing = (cell for cell in piece.cells if _before(board, cell) in piece.cells)
        return {item: 0 for cell in passing if (item := _point(board, cell))}

    def check(self, board: BoardView, pieces: Sequence[Placement], complete: bool) -> None:
        width, height = board.periods or (0, 0)
        owners = {cell: piece for piece in pieces for cell in piece.cells}
        for (x, y, down), across in owners.items():
            left = ((x - 1) % width if width else x - 1, y, 0)
            above = (x, (y - 1) % height if height else y - 1, 1)
            upright = owners.get((x, y, 1), across)
            is_straight = owners.get(left) is across and owners.get(above) is upright
            if not down and is_straight and upright is not across:
                raise InvalidSolutionError(
                    f"piece {quoted(across.name)} crosses piece {quoted(upright.name)}"
                    f" at the point {[x, y]}",
                    [left, above, (x, y, 0), (x, y, 1)],
                )


CROSSING = Crossing("crossing")


def _before(board: BoardView, cell: Cell) -> Cell:
    """Give the stick that leads straight into the start of this one."""
    axis, moved = cell[2], list(cell)
    moved[axis] -= 1
    if board.periods and board.periods[axis]:
        moved[axis] %= board.periods[axis]
    return tuple(moved)


def _point(board: BoardView, cell: Cell) -> ConditionItem | None:
    """Give the item of the point where a stick starts, if the board has all four sticks there."""
    leaving = [(*cell[:2], down) for down in (0, 1)]
    sticks = frozenset([*leaving, *(_before(board, stick) for stick in leaving)])
    return ConditionItem("point", sticks) if sticks <= {cell, *board.neighbours(cell)} else None
