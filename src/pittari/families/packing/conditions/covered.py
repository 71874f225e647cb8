"""Some cells may not stay empty. Each is an item once more, which only pieces use."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self

from pittari.errors import InvalidSolutionError
from pittari.families.amounts import Amount
from pittari.families.packing.conditions.condition import (
    BoardMap,
    BoardView,
    ConditionItem,
    KeyedCondition,
    Reader,
)
from pittari.placements import Cell, Placement
from pittari.words import counted


@dataclass(frozen=True)
class Covered(KeyedCondition):
    cells: frozenset[Cell]

    @classmethod
    def read(cls, value: object, reader: Reader) -> Self | None:
        return cls("covered", cells) if (cells := reader(value)) else None

    def written(self) -> object:
        return sorted(map(list, self.cells))

    def notes(self) -> Mapping[Cell, str]:
        return dict.fromkeys(self.cells, "!")

    def words(self) -> str:
        return counted(len(self.cells), "given cell is", "given cells are") + " covered"

    def moved(self, move: BoardMap) -> Self:
        return replace(self, cells=move.cells(self.cells))

    def items(self, board: BoardView) -> Mapping[ConditionItem, Amount]:
        return {_item(cell): Amount(1, 1) for cell in sorted(self.cells)}

    def counts(self, board: BoardView, piece: Placement) -> Iterable[ConditionItem]:
        return map(_item, self.cells.intersection(piece.cells))

    def check(self, board: BoardView, pieces: Sequence[Placement], complete: bool) -> None:
        if complete and (bare := sorted(self.cells.difference(*(cells for _, cells in pieces)))):
            raise InvalidSolutionError(f"cell {list(bare[0])} is empty, but must be covered", bare)


def _item(cell: Cell) -> ConditionItem:
    return ConditionItem("covered", frozenset([cell]))
