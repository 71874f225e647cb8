"""This module seeks an order of the items that keeps a sweep's frontier small.

Each option is decided at its first item in the order. The frontier is then the items that some
decided options hold and some undecided ones do, and the states grow exponentially with it.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from heapq import heappop, heappush
from itertools import chain
from math import sqrt

from pittari import limits
from pittari.cover.model import Option

Decisions = list[tuple[int | None, list[int]]]
"""Each decision has some options that are decided together, and an item that they share."""

_STATES_PER_ENTRY = 20
"""A sweep this small is over before a better order could be found."""
_HUB_DEGREE = 4
"""An item with this many times the usual neighbours, like a piece's, is left till last."""


class Orderer:
    def __init__(self, options: Sequence[Option], bits: Sequence[int], poll: Callable[[], None]):
        """`bits` is how much a state must remember about each item."""
        self._options = options
        self._bits = bits
        self._poll = poll
        self._holders: list[list[int]] = [[] for _ in limits.polled(bits)]
        for number, option in enumerate(limits.polled(options)):
            for item in option:
                self._holders[item].append(number)
        self._items = [item for item, holders in enumerate(self._holders) if holders]

    @cached_property
    def _near(self) -> list[tuple[int, ...]]:
        options, near = self._options, []
        for item, holders in enumerate(self._holders):
            self._poll()
            others = set(chain.from_iterable(map(options.__getitem__, limits.polled(holders))))
            near.append(tuple(sorted(others - {item})))
        return near

    def best(self) -> Decisions:
        cheap = _STATES_PER_ENTRY * sum(map(len, self._options))
        tried: list[tuple[int, int, Decisions]] = []
        for decisions in chain(map(self._decisions, self._orders()), self._one_by_one()):
            tried.append((self._cost(decisions), len(tried), decisions))
            if tried[-1][0] <= cheap:
                break
        return min(tried)[-1]

    def _one_by_one(self) -> Iterator[Decisions]:
        """Where items are conflicts between a few options, the options' own order is often best."""
        if len(self._options) <= len(self._items):
            yield [
                (None, [number])
                for number, option in enumerate(limits.polled(self._options))
                if option
            ]

    def _orders(self) -> Iterator[list[int]]:
        yield self._items
        if self._items:
            # Items with few neighbours are in corners, and the last one reached is a far one.
            starts = sorted(self._items, key=lambda item: len(self._near[item]))
            yield self._grown(starts, greedy=True)
            yield (outward := self._grown(starts, greedy=False))
            hub = self._hub_degree()
            far = next(item for item in reversed(outward) if len(self._near[item]) <= hub)
            yield self._grown([far, *starts], greedy=True)

    def _hub_degree(self) -> int:
        degrees = sorted(len(self._near[item]) for item in self._items)
        return _HUB_DEGREE * degrees[len(degrees) // 2]

    def _grown(self, starts: list[int], greedy: bool) -> list[int]:
        """Take the frontier's oldest item, or if greedy the one that adds the fewest to it."""
        near, hub = self._near, self._hub_degree()
        unopened = [len(others) for others in near]
        ages: dict[int, int] = {}
        taken: dict[int, None] = {}
        heap: list[tuple[int, int, int]] = []
        changed: set[int] = set()

        def open_item(item: int) -> None:
            ages[item] = len(ages)
            if not greedy:
                heappush(heap, (len(near[item]) > hub, ages[item], item))
                return
            for other in near[item]:
                unopened[other] -= 1
            changed.update(near[item], [item])

        def open_all(items: Sequence[int]) -> None:
            for item in items:
                if item not in ages:
                    open_item(item)
            for item in changed:
                if item in ages and item not in taken:
                    heappush(heap, (unopened[item], ages[item], item))
            changed.clear()

        for start in starts:
            open_all([start])
            while heap:
                item = heappop(heap)[-1]
                if item not in taken:
                    taken[item] = None
                    self._poll()
                    open_all(near[item])
        return list(taken)

    def _decisions(self, order: list[int]) -> Decisions:
        decided = bytearray(len(self._options))
        decisions: Decisions = []
        for item in limits.polled(order):
            if options := [n for n in dict.fromkeys(self._holders[item]) if not decided[n]]:
                decisions.append((item, options))
                for number in options:
                    decided[number] = True
        return decisions

    def _cost(self, decisions: Decisions) -> int:
        """Guess the states. An item is most in doubt when half of its options are decided."""
        options, bits, supplies = self._options, self._bits, list(map(len, self._holders))
        seen, doubts = [0] * len(bits), [0.0] * len(bits)
        doubt, total = 0.0, 0
        for _, numbers in decisions:
            self._poll()
            touched = [item for number in numbers for item in options[number]]
            for item in touched:
                seen[item] += 1
            for item in dict.fromkeys(touched):
                share = seen[item] / supplies[item]
                new = bits[item] * sqrt(4 * share * (1 - share))
                doubt += new - doubts[item]
                doubts[item] = new
            # About 2 ** (3/4 doubt), in whole numbers so that every machine agrees.
            whole, eighths = divmod(max(0, int(6 * doubt)), 8)
            total += (8 + eighths) << whole
        return total // 8
