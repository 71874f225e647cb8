"""A best fit is a series of plain packings, one for each choice of pieces, the best first.

Kinds that differ only in their names and values lie alike, so they are packed as one kind, and the
dearest are the ones used. One class of kinds with the same size and worth is left open, since the
area says how many of those there are.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, partial

from pittari.cover.model import Bounds
from pittari.cover.problem import Pieces
from pittari.families.amounts import Amount
from pittari.families.packing.knapsack import Counts, Good, Knapsack
from pittari.families.packing.layout import Layout
from pittari.families.packing.rules import PackingRules
from pittari.placements import Placement

_LARGEST_TABLE = 5_000_000
"""The knapsack takes about a second for so many kinds times cells."""

Group = list[int]
"""These kinds lie alike. The dearest come first."""


class Inventories:
    def __init__(self, layout: Layout, amounts: Sequence[Bounds]) -> None:
        self._rules = rules = layout.rules
        self._amounts = amounts
        apart = set(rules.by_name if rules.conditions else ())
        apart.update(piece.name for piece in rules.placed)
        alike: dict[Hashable, Group] = {}
        for number, kind in sorted(enumerate(rules.kinds), key=lambda k: -rules.worth(k[1])):
            if amounts[number].most:
                alone = kind.name in apart or kind.colours
                key = kind.name if alone else frozenset(layout.fitting[number])
                alike.setdefault(key, []).append(number)
        classes: dict[tuple[int, ...], list[Group]] = {}
        for group in alike.values():
            if len(worths := {rules.worth(rules.kinds[number]) for number in group}) == 1:
                classes.setdefault((len(rules.kinds[group[0]].shape), *worths), []).append(group)
        left_open = max(classes.values(), key=len, default=[])
        self._goods = [[group] for group in alike.values() if group not in left_open]
        self._goods += [left_open] * bool(left_open)
        # Of equal choices, those with few large pieces come first, as they are easier to pack.
        self._goods.sort(key=lambda groups: -len(rules.kinds[groups[0][0]].shape))

    def _good(self, kinds: Sequence[int]) -> Good:
        rules = self._rules
        offers = [(self._amounts[number], rules.worth(rules.kinds[number])) for number in kinds]
        return Good(len(rules.kinds[kinds[0]].shape), offers)

    @cached_property
    def knapsack(self) -> Knapsack | None:
        """This is None if it would take too long."""
        area = len(self._rules.cells)
        batches = sum((most - least).bit_length() for least, most in self._amounts)
        if area * batches > _LARGEST_TABLE:
            return None
        goods = [self._good([kind for group in groups for kind in group]) for groups in self._goods]
        return Knapsack([*goods, Good(1, [(self._amounts[-1], 0)])], area)

    def falling(self) -> Iterator[tuple[int, Callable[[], PackingRules]]]:
        assert self.knapsack
        for worth, counts in self.knapsack.falling():
            yield worth, partial(self._plain, counts)

    def _plain(self, counts: Counts) -> PackingRules:
        rules, copies = self._rules, {}
        for groups, count in zip(self._goods, counts, strict=False):
            for group in groups:
                amount = self._good(group).amount & Bounds(count * (len(groups) == 1), count)
                copies[group[0]] = Amount(*amount)
        kinds = [
            replace(kind, copies=copies.get(number, Amount(0, 0)), value=1)
            for number, kind in enumerate(rules.kinds)
        ]
        # A condition may name a kind of which none is used.
        used = kinds if rules.conditions else [kind for kind in kinds if kind.copies.most] or kinds
        return replace(rules, kinds=tuple(used), most="", empty=Amount(counts[-1], counts[-1]))

    def named(self, pieces: Pieces) -> Pieces:
        """Turn a solution of one of the plain packings into one of the best fit."""
        kinds, amounts, names = self._rules.kinds, self._amounts, {}
        for group in (group for groups in self._goods for group in groups):
            needed = [kinds[n].name for n in group for _ in range(amounts[n].least)]
            spare = [kinds[n].name for n in group for _ in range(amounts[n].least, amounts[n].most)]
            names[kinds[group[0]].name] = iter(needed + spare)
        order = {kind.name: number for number, kind in enumerate(kinds)}
        renamed = [Placement(next(names[p.name]), p.cells, p.colours) for p in pieces]
        return tuple(sorted(renamed, key=lambda piece: order[piece.name]))
