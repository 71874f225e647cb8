"""Every grid line across the board must cut a piece. In space the lines are planes.

Each line is an item that is needed at least once. It is known by the pairs of cells that it parts,
and a piece uses it if it has both cells of a pair.
"""

from collections.abc import Hashable, Mapping, Sequence
from typing import cast

from pittari import limits
from pittari.errors import InvalidSolutionError
from pittari.families.amounts import Amount
from pittari.families.packing.conditions.condition import BoardView, ConditionItem, Invariant, Uses
from pittari.placements import Cell, Placement
from pittari.plain_grid import PlainGrid


class FaultLines(Invariant):
    def words(self) -> str:
        return "every grid line cuts a piece"

    def unsuited(self, grid: PlainGrid) -> str:
        return "" if grid.strips else "has no known straight lines between its cells"

    def items(self, board: BoardView) -> Mapping[ConditionItem, Amount]:
        return dict.fromkeys(_lines(board).values(), Amount(1, None))

    def uses(self, board: BoardView, piece: Placement) -> Uses:
        own, lines = set(piece.cells), _lines(board)
        return {lines[line]: 0 for cell in own for near, line in board.lines(cell) if near in own}

    def check(self, board: BoardView, pieces: Sequence[Placement], complete: bool) -> None:
        owners = {cell: number for number, piece in enumerate(pieces) for cell in piece.cells}
        sides: dict[Hashable, list[Cell]] = {}
        sound = set()
        for cell in board.cells if complete or pieces else ():
            for near, line in board.lines(cell):
                sides.setdefault(line, []).extend((cell, near))
                may_be_cut = cell in owners or not complete
                if may_be_cut and owners.get(cell) == owners.get(near):
                    sound.add(line)
        for line, cells in sides.items():
            if line not in sound:
                raise InvalidSolutionError(
                    f"the grid line between {list(cells[0])} and {list(cells[1])} cuts no piece",
                    sorted(set(cells)),
                )


FAULT_LINES = FaultLines("fault-lines")


def _lines(board: BoardView) -> Mapping[Hashable, ConditionItem]:
    if (known := board.memo.get(FaultLines)) is None:
        pairs: dict[Hashable, set[frozenset[Cell]]] = {}
        for cell in limits.polled(board.cells):
            for near, line in board.lines(cell):
                pairs.setdefault(line, set()).add(frozenset([cell, near]))
        known = board.memo[FaultLines] = {
            line: ConditionItem("line", others=frozenset(each)) for line, each in pairs.items()
        }
    return cast(Mapping[Hashable, ConditionItem], known)
