"""A clue names the piece that covers a cell, or several of which one does.

Each clue is an item that only those pieces use. A piece that covers too many clues or too few, or
that lies on another's, uses an item that may never be used.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from pittari.errors import InputError, InvalidSolutionError, unknown
from pittari.families.amounts import Amount
from pittari.families.packing.conditions.condition import (
    BoardMap,
    BoardView,
    ConditionItem,
    KeyedCondition,
    Reader,
)
from pittari.placements import Cell, Placement
from pittari.words import counted, listed, quoted

_ANY = Amount(0, None)
_BROKEN = ConditionItem("broken-clue")


@dataclass(frozen=True)
class Clues(KeyedCondition):
    clues: tuple[tuple[Cell, tuple[str, ...]], ...]
    """The cells are in order, and so are the names that each allows."""
    per_piece: Amount = _ANY
    """Each piece covers so many of those cells."""

    @classmethod
    def read(cls, value: object, reader: Reader) -> Self | None:
        if isinstance(value, Mapping):
            pairs = [(cell, str(word)) for word, cells in value.items() for cell in reader(cells)]
        else:
            pairs = list(reader.words(value).items())
        clues: dict[Cell, tuple[str, ...]] = {}
        for cell, word in pairs:
            names = [word] if word in reader.names else list(map(str.strip, word.split("|")))
            for name in (name for name in names if name not in reader.names):
                raise unknown("piece", name, reader.names)
            if cell in clues:
                raise InputError(f'{list(cell)} has two clues; for one of two pieces, write "A|B"')
            clues[cell] = tuple(sorted(set(names)))
        each = reader.keys["clues_per_piece"]
        per_piece = _ANY if each is None else Amount.read(each, "clues_per_piece")
        return cls("clues", tuple(sorted(clues.items())), per_piece) if clues else None

    @cached_property
    def _allowed(self) -> dict[Cell, tuple[str, ...]]:
        return dict(self.clues)

    def written(self) -> object:
        table: dict[str, list[list[int]]] = {}
        for cell, word in self.notes().items():
            table.setdefault(word, []).append(list(cell))
        return table

    def notes(self) -> Mapping[Cell, str]:
        return {cell: "|".join(names) for cell, names in self.clues}

    def words(self) -> str:
        each = f" ({self.per_piece} to a piece)" * (self.per_piece != _ANY)
        return counted(len(self.clues), "clue holds", "clues hold") + each

    def moved(self, move: BoardMap) -> Self | None:
        clues = []
        for cell, names in self.clues:
            if not all(images := [move.piece(name) or "" for name in names]):
                return None
            clues.append((move.cell(cell), tuple(sorted(images))))
        return replace(self, clues=tuple(sorted(clues)))

    def items(self, board: BoardView) -> Mapping[ConditionItem, Amount]:
        return {_item(cell): Amount(1, 1) for cell in self._allowed} | {_BROKEN: Amount(0, 0)}

    def counts(self, board: BoardView, piece: Placement) -> Iterable[ConditionItem]:
        own = [cell for cell in piece.cells if cell in self._allowed]
        if self.per_piece.allows(len(own)) and all(piece.name in self._allowed[c] for c in own):
            return map(_item, own)
        return [_BROKEN]

    def check(self, board: BoardView, pieces: Sequence[Placement], complete: bool) -> None:
        owners = {cell: name for name, cells in pieces for cell in cells}
        for cell, names in self.clues:
            if owners.get(cell) not in names and (complete or cell in owners):
                raise InvalidSolutionError(
                    f"cell {list(cell)} must be covered by piece"
                    f" {listed(list(map(quoted, names)), 'or')}",
                    [cell],
                )
        for name, cells in pieces:
            if not self.per_piece.allows(number := len(self._allowed.keys() & cells)):
                raise InvalidSolutionError(
                    f"piece {quoted(name)} covers {counted(number, 'clue')},"
                    f" but each must cover {self.per_piece.of('clue')}",
                    cells,
                )


def _item(cell: Cell) -> ConditionItem:
    return ConditionItem("clue", frozenset([cell]))
