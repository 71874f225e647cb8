"""This module compiles a packing to a model.

The items are the cells, then one for each kind, one for the empty cells, and any that count the
number sought. Leaving a cell empty is an option like any other, so gaps are a budget that the
search spends.

Twins are placements that differ only in their colours. If there are any, an item follows for each
cell in each of some colours. These constrain nothing: they tell twins apart, so that a symmetry
can carry each to the right image.
"""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from pittari import limits
from pittari.cover.model import ANY, AT_MOST_ONCE, NEVER, ONCE, Bounds, Model
from pittari.cover.problem import ItemMap
from pittari.families.packing.area import least_area, possible_amounts
from pittari.families.packing.decoder import PackingDecoder
from pittari.families.packing.layout import Layout
from pittari.families.packing.rules import PackingRules
from pittari.geometry.grid import Motion

if TYPE_CHECKING:
    from pittari.families.packing.tally import Tally

# On a board emptier than this, it is quicker to ask where a piece goes than what covers a cell.
_LOOSE_SHARE = 1 / 3
# Where other cells must be covered, they lead the search, and only a tight budget prunes more.
_MANY_GAPS = 8
_IMPOSSIBLE = Bounds(1, 0)


class PackingModel:
    def __init__(self, layout: Layout, rules: PackingRules, points: bool = False) -> None:
        """The rules are the layout's, but for their total. With `points`, one item counts it."""
        self._layout = layout
        self.cells = layout.cells
        """These are the first items."""
        self._rules = rules
        self._gap_item = len(layout.cells) + len(rules.kinds)
        self._tally: Tally | None = None
        if rules.weighted and rules.total and layout.amounts and not points:
            from pittari.families.packing.tally import tally

            self._tally = tally(rules, layout.amounts, self._gap_item + 1)
        self._scored = rules.most in ("pieces", "value") and not self._tally
        if rules.weighted and not (points or (rules.total and layout.amounts)):
            self._scored = False
        self.totals = [self._gap_item + self._scored]
        """This item counts the gaps, or else the pieces or their value."""
        self._counters = len(self._tally.bounds) if self._tally else int(self._scored)
        self._first_mark = self._gap_item + 1 + self._counters
        self._mark_colours = max(map(len, layout.twins.values()), default=0)
        self.bounds = self._bounds() + [ANY] * (self._mark_colours * len(layout.cells))

    @cached_property
    def _spare(self) -> list[int]:
        rules, cells = self._rules, enumerate(self.cells)
        return [n for n, cell in cells if rules.may_stay_empty(cell) and cell not in rules.taken]

    def _bounds(self) -> list[Bounds]:
        rules, amounts = self._rules, self._amounts()
        cells = [ONCE] * len(self._layout.cells)
        totals = [ANY] * self._scored
        if self._tally:
            return cells + self._tally.amounts + self._tally.bounds
        if amounts is None:
            return [
                *cells,
                *[NEVER] * len(rules.kinds),
                _IMPOSSIBLE if rules.total else NEVER,
                *totals,
            ]
        if self._scored and rules.total:
            unit = rules.unit
            totals = [Bounds(rules.total.least // unit, (rules.total.most or 0) // unit)]
        if rules.weighted and not self._scored:
            pairs = zip(amounts, rules.kinds, strict=False)
            kinds = [ANY if own.most and kind.copies == (0, None) else own for own, kind in pairs]
            return cells + kinds + amounts[-1:]
        gaps_implied = rules.empty == (0, None) or all(b.least == b.most for b in amounts[:-1])
        many = _MANY_GAPS if rules.optional else _LOOSE_SHARE * len(cells)
        if gaps_implied and amounts[-1].least > many and not rules.most:
            for number in self._spare:
                cells[number] = AT_MOST_ONCE
            return [*cells, *amounts[:-1], NEVER]
        return cells + (amounts if rules.most else self._without_idle_counts(amounts)) + totals

    def _amounts(self) -> list[Bounds] | None:
        rules, layout = self._rules, self._layout
        if not (rules.total and layout.amounts):
            return layout.amounts
        area, (least, most) = len(rules.cells), rules.total
        if rules.most != "cells":
            gaps = Bounds(0, area - least_area(rules, layout.amounts, least))
        else:
            gaps = Bounds(area - (most or 0), area - least)
        return possible_amounts(rules, [*layout.limits, gaps])

    def _without_idle_counts(self, amounts: list[Bounds]) -> list[Bounds]:
        """Drop the bounds that hold anyway once every cell is covered, and that prune nothing."""
        declared = [*(kind.copies for kind in self._rules.kinds), self._rules.empty]
        alone = sum(bounds.most > 0 for bounds in amounts) == 1
        unconstrained = all(amount.least == 0 for amount in declared)
        return [
            ANY if bounds.most and (alone or (unconstrained and amount.most is None)) else bounds
            for bounds, amount in zip(amounts, declared, strict=True)
        ]

    @cached_property
    def model(self) -> Model:
        rules, options = self._rules, self._layout.options
        if self._counters:
            area = len(rules.cells)
            tails = self._tally.tails if self._tally else [(*self.totals,) * n for n in rules.steps]
            size = sum(len(tails[option[-1] - area]) for option in options)
            limits.require(size, limits.PLACEMENT_CELLS, "cells in all placements")
            options = [option + tails[option[-1] - area] for option in options]
        if self._mark_colours:
            options = [
                (*option, *(self._first_mark + mark for mark in self._layout.twin_marks(number)))
                for number, option in enumerate(options)
            ]
        if self.bounds[self._gap_item].most:
            options = options + [(number, self._gap_item) for number in self._spare]
        return Model(self.bounds, options + self._tally.options if self._tally else options)

    def item_maps(self) -> Iterator[ItemMap]:
        return (items for _, items in self.symmetries())

    def symmetries(self) -> Iterator[tuple[Motion, ItemMap]]:
        rest, area = range(self._gap_item, self._first_mark), len(self._layout.cells)
        starts = range(self._first_mark, len(self.bounds), area)
        for motion, (items, mirrors) in self._layout.symmetries():
            marks = (start + cell for start in starts for cell in items[:area])
            yield motion, ItemMap((*items, *rest, *marks), mirrors)

    def item_names(self) -> list[str]:
        cells = [",".join(map(str, cell)) for cell in self._layout.cells]
        marks = [f"{cell}c{colour + 1}" for colour in range(self._mark_colours) for cell in cells]
        return [*cells, *self._rules.by_name, "empty", *["total"] * self._counters, *marks]

    @cached_property
    def decoder(self) -> PackingDecoder:
        loose = AT_MOST_ONCE in self.bounds[: len(self._layout.cells)]
        gaps = self.bounds[self._gap_item].most or loose
        return PackingDecoder(self._layout, self._spare if gaps else [], loose)
