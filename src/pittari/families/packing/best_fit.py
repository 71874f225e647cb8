"""A best fit seeks the most cells covered, the most pieces, or the most value."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from typing import TYPE_CHECKING, Protocol, cast

from pittari.cover.model import Bounds
from pittari.cover.problem import Decision, Inventory, Problem, Reach
from pittari.families.amounts import Amount
from pittari.families.packing.area import least_area, most_gain
from pittari.families.packing.inventories import Inventories
from pittari.families.packing.layout import Layout
from pittari.families.packing.model import PackingModel
from pittari.families.packing.rules import PackingRules

if TYPE_CHECKING:
    from pittari.cover.pricing import Priced


class Compiler(Protocol):
    def __call__(self, rules: PackingRules, layout: Callable[[], Layout] | None = ...) -> Problem:
        """Compile rules, with a layout that is shared if one is given."""


class BestFit:
    """The number sought is that of the empty cells, or else the pieces' worth in its own unit."""

    def __init__(self, rules: PackingRules, layout: Callable[[], Layout], make: Compiler) -> None:
        self._rules = rules
        self._layout = layout
        self._make = make
        self._by_gaps = rules.most == "cells"
        self._with_gaps = lru_cache(maxsize=4)(self._priced_with_gaps)

    def _number(self, worth: int) -> int:
        return len(self._rules.cells) - worth if self._by_gaps else worth // self._rules.unit

    @cached_property
    def _inventories(self) -> Inventories | None:
        amounts = self._layout().amounts
        found = Inventories(self._layout(), amounts) if amounts else None
        return found if found and found.knapsack else None

    @cached_property
    def _goods(self) -> list[tuple[Bounds, int, int]]:
        rules = self._rules
        rows = zip(self._layout().amounts or (), rules.kinds, strict=False)
        return [(amount, len(kind.shape), rules.worth(kind)) for amount, kind in rows]

    def reach(self) -> Reach:
        if not (amounts := self._layout().amounts):
            return Reach(0, 0)
        area, knapsack = len(self._rules.cells), self._inventories and self._inventories.knapsack
        best = knapsack.most if knapsack else None
        if best is None:
            best = most_gain(self._goods, area - amounts[-1].least)
        if self._by_gaps:
            return Reach(self._number(best), amounts[-1].most, "area")
        return Reach(0, self._number(best), "area")

    def inventories(self) -> Iterator[Inventory] | None:
        if (found := self._inventories) is None:
            return None
        return (
            Inventory(self._number(worth), partial(self._plain, rules), found.named)
            for worth, rules in found.falling()
        )

    def _plain(self, rules: Callable[[], PackingRules]) -> Problem:
        return self._make(rules())

    def within(self, numbers: Bounds) -> Decision:
        rules, layout = self._rules, self._layout()
        if rules.weighted:
            least = numbers.least * rules.unit
            gaps = len(rules.cells) - least_area(rules, layout.amounts or (), least)
            problem = self._with_gaps(gaps)
            return Decision(problem, (), len(problem.model.options), self._priced.pricing)
        area = len(rules.cells)
        worths = sorted(area - n if self._by_gaps else n * rules.unit for n in numbers)
        problem = self._make(replace(rules, total=Amount(*worths)), self._layout)
        return Decision(problem, cast(PackingModel, problem.encoding).totals, len(layout.options))

    def _priced_with_gaps(self, most: int) -> Problem:
        item = len(self._rules.cells) + len(self._rules.kinds)
        return self._priced.narrowed(item, Bounds(0, most))

    @cached_property
    def _priced(self) -> "Priced":
        """A cell has the price of the last piece in the fractional knapsack, and each kind that is
        worth more than its cells has the difference as its own price."""
        from pittari.cover.pricing import Priced

        rules, layout, price = self._rules, self._layout(), self._cell_price()
        whole, area = self._make(rules, self._layout), len(rules.cells)
        gains = [rules.steps[option[-1] - area] * price.denominator for option in layout.options]
        prices = [price.numerator] * area + [
            max(0, steps * price.denominator - len(kind.shape) * price.numerator) * usable
            for kind, steps, usable in zip(rules.kinds, rules.steps, layout.usable, strict=True)
        ]
        return Priced(whole, gains, prices, price.denominator)

    def _cell_price(self) -> Fraction:
        rules, amounts = self._rules, self._layout().amounts
        if not amounts:
            return Fraction(0)
        room = len(rules.cells) - amounts[-1].least
        room -= sum(amount.least * size for amount, size, _ in self._goods)
        offers = [
            (Fraction(worth // rules.unit, size), (most - least) * size, kind.copies.most is None)
            for kind, ((least, most), size, worth) in zip(rules.kinds, self._goods, strict=True)
            if most
        ]
        for density, cells, unlimited in sorted(offers, reverse=True):
            if unlimited or (room := room - cells) < 0:
                return density
        return Fraction(0)
