"""Each row, column or region holds so many covered cells.

Each is an item, which a piece uses once for every cell that it has there.
"""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Self, cast

from pittari import limits
from pittari.errors import InputError, InvalidSolutionError, keyword, located, unknown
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

Quota = tuple[tuple[Cell, ...], Amount]

_FORM = 'expected a table such as { rows = [2, 1], columns = 1, regions = "AB/AB", each = 1 }'


@dataclass(frozen=True)
class Quotas(KeyedCondition):
    quotas: tuple[Quota, ...]
    """These are in order, and none comes twice."""

    @classmethod
    def read(cls, value: object, reader: Reader) -> Self | None:
        if isinstance(value, Mapping):
            groups = _of_table(value, reader)
        elif isinstance(value, list | tuple) and all(isinstance(e, Mapping) for e in value):
            groups = _of_list(value, reader)
        else:
            raise InputError(_FORM)
        return cls("quotas", quotas) if (quotas := _in_order(groups)) else None

    def written(self) -> object:
        return [
            {"cells": list(map(list, cells)), "covered": amount.written()}
            for cells, amount in self.quotas
        ]

    def totals(self) -> Sequence[tuple[Collection[Cell], str]]:
        return [(cells, str(amount.written())) for cells, amount in self.quotas if cells]

    def words(self) -> str:
        return (
            counted(len(self.quotas), "quota of covered cells is", "quotas of covered cells are")
            + " met"
        )

    def moved(self, move: BoardMap) -> Self:
        return replace(self, quotas=_in_order((move.cells(cells), n) for cells, n in self.quotas))

    def _items_by_cell(self, board: BoardView) -> dict[Cell, list[ConditionItem]]:
        if Quotas not in board.memo:
            found: dict[Cell, list[ConditionItem]] = {}
            for item in self.items(board):
                for cell in item.cells:
                    found.setdefault(cell, []).append(item)
            board.memo[Quotas] = found
        return cast(dict[Cell, list[ConditionItem]], board.memo[Quotas])

    def items(self, board: BoardView) -> Mapping[ConditionItem, Amount]:
        free, found = frozenset(board.cells), {}
        for cells, (least, most) in limits.polled(self.quotas):
            item = ConditionItem(f"quota-{least}-{most}", own := free.intersection(cells))
            bound = None if most is None or most > len(own) else most
            found[item] = Amount(min(least, len(own) + 1), bound)
        return found

    def counts(self, board: BoardView, piece: Placement) -> Iterable[ConditionItem]:
        by_cell = self._items_by_cell(board)
        return [item for cell in piece.cells for item in by_cell.get(cell, ())]

    def check(self, board: BoardView, pieces: Sequence[Placement], complete: bool) -> None:
        covered = {cell for _, cells in pieces for cell in cells}
        for cells, amount in self.quotas:
            number = len(covered.intersection(cells))
            if not amount.allows(number) and (complete or number > amount.least):
                span = f" from {list(cells[0])} to {list(cells[-1])}" if cells else ""
                raise InvalidSolutionError(
                    f"the group of cells{span} has {number} covered, but its quota is {amount}",
                    cells,
                )


def _in_order(groups: Iterable[tuple[Collection[Cell], Amount]]) -> tuple[Quota, ...]:
    """A quota of any number is left out, so that it breaks no symmetry."""
    quotas = {
        (tuple(sorted(cells)), n)
        for cells, n in groups
        if n.least or (cells and n.most is not None)
    }
    return tuple(sorted(quotas, key=lambda quota: (quota[0], str(quota[1]))))


def _of_list(
    entries: Sequence[Mapping[str, object]], reader: Reader
) -> Iterator[tuple[Collection[Cell], Amount]]:
    for entry in entries:
        keys = {keyword(key, ("cells", "covered"), "key"): value for key, value in entry.items()}
        if len(keys) != 2:
            raise InputError('write each like { cells = "a1 a2 b2", covered = 2 }')
        yield reader(keys["cells"]), Amount.read(keys["covered"], "covered")


def _of_table(
    table: Mapping[str, object], reader: Reader
) -> Iterator[tuple[Collection[Cell], Amount]]:
    known = ("columns", "rows", "regions", "each")
    keys = {keyword(key, known, "key"): value for key, value in table.items()}
    for axis, key in enumerate(known[:2]):
        if key in keys:
            strips, value = reader.strips(axis), keys[key]
            value = value.tolist() if hasattr(value, "tolist") else value
            if not isinstance(value, list | tuple):
                strips = list(filter(None, strips))
                value = [value] * len(strips)
            if len(value) != len(strips):
                raise InputError(
                    f"{key}: there are {len(value)} for {counted(len(strips), key[:-1])};"
                    ' give one for each, and "any" for none'
                )
            yield from zip(strips, (Amount.read(entry, key) for entry in value), strict=True)
    if ("regions" in keys) != ("each" in keys):
        raise InputError("regions and each go together; each says how many cells are covered")
    if "regions" in keys:
        regions: dict[str, list[Cell]] = {}
        with located("regions"):
            for cell, word in reader.words(keys["regions"]).items():
                regions.setdefault(word, []).append(cell)
        if not isinstance(each := keys["each"], Mapping):
            each = dict.fromkeys(regions, each)
        for name, amount in each.items():
            if (name := str(name)) not in regions:
                raise unknown("region", name, regions, ["each"])
            yield regions[name], Amount.read(amount, "each")
