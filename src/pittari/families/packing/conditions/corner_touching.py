"""Pieces may not share even a point.

Each point where cells meet is an item that may be used once, and a piece uses all its corners.
"""

from collections.abc import Mapping, Sequence

from pittari import limits
from pittari.errors import InvalidSolutionError
from pittari.families.amounts import Amount
from pittari.families.packing.conditions.condition import BoardView, ConditionItem, Invariant, Uses
from pittari.placements import Placement
from pittari.plain_grid import PlainGrid
from pittari.words import quoted


class CornerTouching(Invariant):
    def words(self) -> str:
        return "no pieces touch even at a corner"

    def unsuited(self, grid: PlainGrid) -> str:
        return "" if grid.corner else 'does not say which cells meet at a corner; try "touching"'

    def items(self, board: BoardView) -> Mapping[ConditionItem, Amount]:
        points = (point for cell in limits.polled(board.cells) for point in board.points(cell))
        return {ConditionItem("point", point): Amount(0, 1) for point in points if len(point) > 1}

    def uses(self, board: BoardView, piece: Placement) -> Uses:
        points = (point for cell in piece.cells for point in board.points(cell))
        return {ConditionItem("point", point): 0 for point in points if len(point) > 1}

    def check(self, board: BoardView, pieces: Sequence[Placement], complete: bool) -> None:
        owners = {cell: piece for piece in pieces for cell in piece.cells}
        for cell, piece in owners.items():
            for near in sorted(frozenset().union(*board.points(cell))):
                if (other := owners.get(near, piece)) is not piece:
                    raise InvalidSolutionError(
                        f"piece {quoted(piece.name)} at {list(cell)} touches"
                        f" piece {quoted(other.name)} at {list(near)}, if only at a corner",
                        [cell, near],
                    )


CORNER_TOUCHING = CornerTouching("corner-touching")
