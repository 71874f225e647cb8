"""The variants of a piece share its copies. Each such piece is an item that counts them.

The compiler adds this condition when it splits a piece by its shapes, so no puzzle's rules have it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pittari.families.amounts import Amount
from pittari.families.packing.conditions.condition import BoardView, ConditionItem, Invariant, Uses
from pittari.placements import Placement


@dataclass(frozen=True)
class SharedCopies(Invariant):
    pieces: tuple[str, ...]

    def words(self) -> str:
        return "each copy has one of its shapes"

    def items(self, board: BoardView) -> Mapping[ConditionItem, Amount]:
        found, area = {}, len(board.cells)
        for name in self.pieces:
            least, most = board.copies[name]
            bound = None if most is None or most > area else most
            found[ConditionItem("copies", piece=name)] = Amount(min(least, area + 1), bound)
        return found

    def uses(self, board: BoardView, piece: Placement) -> Uses:
        return {ConditionItem("copies", piece=piece.name): 0} if piece.name in self.pieces else {}

    def check(self, board: BoardView, pieces: Sequence[Placement], complete: bool) -> None:
        raise AssertionError("the checker counts the copies of a piece by its own rules")
