"""The gains of options are turned into costs, by the duality of linear programs.

Give each item a price, such that no option gains more than its items' prices add up to. An option's
cost is the difference, which is its reduced cost. Each use that an item could have had but did not
costs the item's price. Then a solution's gain and its cost always add up to the same number, so a
search within a budget is a search for some gain, and it prunes as soon as too much is wasted.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from pittari.cover.model import AT_MOST_ONCE, Bounds, Choice, Model
from pittari.cover.problem import Pieces, PlainEncoding, Pricing, Problem
from pittari.cover.symmetry import NOWHERE, Permutation, Symmetry, compose, keeps


class Priced:
    def __init__(
        self, problem: Problem, gains: Sequence[int], prices: Sequence[int], scale: int
    ) -> None:
        """Both lists may stop early, and go on with 0. Both are `scale` times the true numbers.
        Every symmetry of the problem must keep them, and it may have no filter."""
        self._problem, model = problem, problem.model
        prices = [*prices, *[0] * (len(model.bounds) - len(prices))]
        bounds, options = list(model.bounds), list(model.options)
        costs = [sum(compose(prices, option)) for option in options]
        for number, gain in enumerate(gains):
            costs[number] -= gain
        self._once: dict[int, int] = {}
        """For an item with several numbers of uses to forgo, another allows just one of them."""
        for item, (least, most) in enumerate(model.bounds):
            if prices[item] and least < most:
                bounds[item] = Bounds(most, most)
                if most - least > 1:
                    self._once[item] = len(bounds)
                    bounds.append(AT_MOST_ONCE)
                once = (self._once[item],) if item in self._once else ()
                for forgone in range(1, most - least + 1):
                    options.append((item,) * forgone + once)
                    costs.append(forgone * prices[item])
        order = sorted(range(len(options)), key=costs.__getitem__)
        assert min(costs, default=0) >= 0, "no option may gain more than its price"
        colours = [*model.colours, *((0,) * len(o) for o in options[len(model.options) :])]
        self._model = Model(
            bounds,
            compose(options, order),
            colours=compose(colours, order) if model.colours else (),
            costs=compose(costs, order),
        )
        self._order = order
        top = sum(price * most for price, (_, most) in zip(prices, model.bounds, strict=True))
        self.pricing = Pricing(top, scale)

    def narrowed(self, item: int, bounds: Bounds) -> Problem:
        """Give the problem with costs, and with closer bounds on an item that has no price."""
        box = list(self._model.bounds)
        box[item] &= bounds
        encoding = PlainEncoding(replace(self._model, bounds=box), self, lambda: self._maps)
        return Problem(lambda: encoding)

    def pieces(self, choice: Choice) -> Pieces:
        end = len(self._problem.model.options)
        return self._problem.pieces(sorted(n for n in compose(self._order, choice) if n < end))

    @cached_property
    def _maps(self) -> list[Permutation]:
        return list(self._extended_maps())

    def _extended_maps(self) -> Iterator[Permutation]:
        for items in self._problem.item_maps(None):
            if keeps(Symmetry(items, ()), self._problem.model.bounds):
                yield *items, *(self._once.get(items[item], NOWHERE) for item in self._once)
