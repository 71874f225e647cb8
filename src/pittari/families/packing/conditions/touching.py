"""Pieces may not share an edge, or in space a face. The rule may hold only for alike pieces.

Each pair of neighbouring cells is an item that may be used once. A piece uses the pairs that cross
its outline, so two pieces that touch would use one twice. For alike pieces, each kind has its own.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pittari import limits
from pittari.errors import InvalidSolutionError
from pittari.families.amounts import Amount
from pittari.families.packing.conditions.condition import BoardView, ConditionItem, Invariant, Uses
from pittari.placements import Placement
from pittari.words import quoted


@dataclass(frozen=True)
class Touching(Invariant):
    only_alike: bool = False

    def words(self) -> str:
        return "no alike pieces touch" if self.only_alike else "no pieces touch"

    def items(self, board: BoardView) -> Mapping[ConditionItem, Amount]:
        pairs = [frozenset([a, b]) for a in board.cells for b in board.neighbours(a) if a < b]
        names = [name for name in board.sizes if _may_repeat(board, name)]
        return {
            ConditionItem("edge", pair, name): Amount(0, 1)
            for name in (names if self.only_alike else [""])
            for pair in limits.polled(pairs)
        }

    def uses(self, board: BoardView, piece: Placement) -> Uses:
        if self.only_alike and not _may_repeat(board, piece.name):
            return {}
        name, own = piece.name if self.only_alike else "", set(piece.cells)
        outline = ((a, b) for a in own for b in board.neighbours(a) if b not in own)
        return {ConditionItem("edge", frozenset(pair), name): 0 for pair in outline}

    def check(self, board: BoardView, pieces: Sequence[Placement], complete: bool) -> None:
        owners = {cell: piece for piece in pieces for cell in piece.cells}
        for cell, piece in owners.items():
            for near in board.neighbours(cell):
                other = owners.get(near, piece)
                if other is not piece and (other.name == piece.name or not self.only_alike):
                    raise InvalidSolutionError(
                        f"piece {quoted(piece.name)} at {list(cell)} touches"
                        f" piece {quoted(other.name)} at {list(near)}",
                        [cell, near],
                    )


TOUCHING = Touching("touching")
ALIKE_TOUCHING = Touching("alike-touching", only_alike=True)


def _may_repeat(board: BoardView, name: str) -> bool:
    """A symmetry may swap kinds of one size, so either all of them have items or none has."""
    size = board.sizes[name]
    return any(board.sizes[k] == size and n.most not in (0, 1) for k, n in board.copies.items())
