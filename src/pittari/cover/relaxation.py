"""The linear relaxation bounds what options can gain, by letting them be chosen in fractions.

Give each item any price. A solution gains what its uses of items are priced at, plus what its
options gain beyond that. The items' bounds limit the first part, and the second is at most the sum
over all the options that gain more than their price. That is the Lagrangian bound. It is worked out
in whole numbers, so it is sound whatever the prices are, and floating point only picks good ones.

They come from the primal-dual hybrid gradient method, with Pock and Chambolle's step sizes and
restarted Halpern iteration. Items that colour refinement cannot tell apart would get the same
price, so one stands for all, and likewise for options. Uses with a colour are left out, which only
loosens the bound.
"""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence

from pittari import limits
from pittari.cover.model import Bounds, Model
from pittari.cover.symmetry import compose

_PRECISION = 2**30
_FIRST_EPOCH, _EPOCH_GROWTH, _EPOCHS = 30, 1.25, 24
_STILL = 1e-9
_EFFORT_PER_ENTRY, _EFFORT_PER_NUMBER = 0.3, 8
_EFFORT_PER_REFINED_ENTRY = 2

Lists = Sequence[Sequence[int]]


class Relaxation:
    def __init__(self, model: Model, gains: Sequence[int]) -> None:
        self._gains = gains
        self._options = list(map(model.plain_items, range(len(model.options))))
        self._holders: list[list[int]] = [[] for _ in model.bounds]
        for number, option in enumerate(limits.polled(self._options)):
            for item in option:
                self._holders[item].append(number)
        pairs = zip(model.bounds, self._holders, strict=True)
        self._bounds = [Bounds(least, min(most, len(held))) for (least, most), held in pairs]
        self._entries = model.entries

    def bound(self, prices: Sequence[int], scale: int) -> int:
        """No solution gains more than this. Each price is taken as so many parts in `scale`."""
        pairs = zip(prices, self._bounds, strict=True)
        priced = sum(price * (most if price > 0 else least) for price, (least, most) in pairs)
        beyond = sum(
            max(0, scale * gain - sum(compose(prices, option)))
            for gain, option in zip(self._gains, limits.polled(self._options), strict=True)
        )
        return (priced + beyond) // scale

    def steps(self) -> Iterator[tuple[float, int | None]]:
        """Give the effort of each step, and now and then a bound. End when it stops improving."""
        items, options = _classes(self._bounds), _classes(self._gains)
        known = 0
        while known < (known := len(set(items)) + len(set(options))):
            options = _classes(zip(options, _neighbours(self._options, items), strict=True))
            items = _classes(zip(items, _neighbours(self._holders, options), strict=True))
            yield _EFFORT_PER_REFINED_ENTRY * self._entries, None
        rows, columns = _leaders(items), _leaders(options)
        unit = max(map(abs, self._gains), default=0) or 1
        solver = _HybridGradient(
            [compose(options, self._holders[item]) for item in rows],
            [compose(items, self._options[option]) for option in columns],
            compose(self._bounds, rows),
            [self._gains[option] / unit for option in columns],
        )
        for epoch in range(_EPOCHS):
            for _ in solver.epoch(int(_FIRST_EPOCH * _EPOCH_GROWTH**epoch)):
                yield solver.effort, None
            prices = [round(price * unit * _PRECISION) for price in solver.prices]
            yield self._entries, self.bound(compose(prices, items), _PRECISION)
            if solver.moved < _STILL:
                return


def _classes(marks: Iterable[Hashable]) -> list[int]:
    numbers: dict[Hashable, int] = {}
    return [numbers.setdefault(mark, len(numbers)) for mark in marks]


def _neighbours(lists: Lists, classes: Sequence[int]) -> Iterator[Hashable]:
    return (tuple(sorted(compose(classes, members))) for members in limits.polled(lists))


def _leaders(classes: Sequence[int]) -> list[int]:
    """Give a member of each class, in the order of the classes."""
    return list({number: member for member, number in enumerate(classes)}.values())


class _HybridGradient:
    def __init__(
        self, rows: Lists, columns: Lists, bounds: Sequence[Bounds], gains: Sequence[float]
    ) -> None:
        self._rows = list(zip(rows, bounds, strict=True))
        self._columns = list(zip(columns, gains, strict=True))
        self._shares = [0.0] * len(columns)
        self._weight = 1.0
        """This makes the steps of the shares longer, and those of the prices shorter."""
        self.prices = [0.0] * len(rows)
        self.moved = math.inf
        self.effort = _EFFORT_PER_NUMBER * (len(rows) + len(columns))
        self.effort += int(_EFFORT_PER_ENTRY * sum(map(len, [*rows, *columns])))

    def _step(self, shares: list[float], prices: list[float]) -> tuple[list[float], list[float]]:
        """Give the reflection of a point in the one that a step leads to."""
        weight, new_shares, new_prices = self._weight, [], []
        for share, (items, gain) in zip(shares, self._columns, strict=True):
            new = share + weight * (gain - sum(map(prices.__getitem__, items))) / (len(items) or 1)
            new_shares.append((0.0 if new < 0 else 2.0 if new > 1 else 2 * new) - share)
        for price, (options, (least, most)) in zip(prices, self._rows, strict=True):
            length = weight * (len(options) or 1)
            uses = price * length + sum(map(new_shares.__getitem__, options))
            excess = uses - most if uses > most else uses - least if uses < least else 0
            new_prices.append(2 * excess / length - price)
        return new_shares, new_prices

    def epoch(self, steps: int) -> Iterator[None]:
        shares, prices = self._shares, self.prices
        for step in range(2, steps + 2):
            limits.poll()
            new_shares, new_prices = self._step(shares, prices)
            shares = _between(new_shares, self._shares, 1 / step)
            prices = _between(new_prices, self.prices, 1 / step)
            yield
        new_shares, new_prices = self._step(shares, prices)
        shares, prices = _between(shares, new_shares, 0.5), _between(prices, new_prices, 0.5)
        primal = _distance(shares, self._shares, (items for items, _ in self._columns))
        dual = _distance(prices, self.prices, (options for options, _ in self._rows))
        if min(primal, dual) > _STILL:
            self._weight = math.sqrt(self._weight * primal / dual)
        self._shares, self.prices, self.moved = shares, prices, max(primal, dual)


def _between(first: list[float], second: list[float], way: float) -> list[float]:
    return [a + way * (b - a) for a, b in zip(first, second, strict=True)]


def _distance(first: list[float], second: list[float], lists: Iterable[Sequence[int]]) -> float:
    rows = zip(first, second, lists, strict=True)
    return math.sqrt(sum((a - b) * (a - b) * len(members) for a, b, members in rows))
