"""Four pieces may not meet at a point, as tatami mats may not.

Each point is an item that counts the pieces there. Where just four cells meet and all must be
covered, it asks instead for a piece that has two of them, which a search can branch on.
"""

from collections.abc import Mapping, Sequence

from pittari import limits
from pittari.errors import InvalidSolutionError
from pittari.families.amounts import Amount
from pittari.families.packing.conditions.condition import BoardView, ConditionItem, Invariant, Uses
from pittari.placements import Cell, Placement
from pittari.plain_grid import PlainGrid

_TOO_MANY = 4


class Crossroads(Invariant):
    def words(self) -> str:
        return "no four pieces meet at a point"

    def unsuited(self, grid: PlainGrid) -> str:
        return "" if len(grid.corner) >= _TOO_MANY else "has no known points where four cells meet"

    def items(self, board: BoardView) -> Mapping[ConditionItem, Amount]:
        return {
            ConditionItem("crossing", point): Amount(1, None)
            if _needs_bridge(board, point)
            else Amount(0, _TOO_MANY - 1)
            for cell in limits.polled(board.cells)
            for point in board.points(cell)
            if len(point) >= _TOO_MANY
        }

    def uses(self, board: BoardView, piece: Placement) -> Uses:
        own = frozenset(piece.cells)
        return {
            ConditionItem("crossing", point): 0
            for cell in own
            for point in board.points(cell)
            if len(point) >= _TOO_MANY and (len(point & own) > 1 or not _needs_bridge(board, point))
        }

    def check(self, board: BoardView, pieces: Sequence[Placement], complete: bool) -> None:
        owners = {cell: number for number, piece in enumerate(pieces) for cell in piece.cells}
        for cell in owners:
            for point in board.points(cell):
                if len({owners[near] for near in point if near in owners}) >= _TOO_MANY:
                    raise InvalidSolutionError(
                        f"four pieces meet at a corner of {list(cell)}",
                        sorted(point & owners.keys()),
                    )


CROSSROADS = Crossroads("crossroads")


def _needs_bridge(board: BoardView, point: frozenset[Cell]) -> bool:
    return len(point) == _TOO_MANY and point.isdisjoint(board.spare)
