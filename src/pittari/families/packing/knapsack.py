"""The knapsack problem of a best fit chooses pieces by area and worth, whatever their shapes.

Every packing is a choice whose areas add up, so no packing is worth more than the best choice. This
also takes in all that the divisors of the sizes can say.
"""

from array import array
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import accumulate, repeat
from typing import NamedTuple

from pittari import limits
from pittari.cover.model import Bounds

Counts = tuple[int, ...]
"""These say how many are taken of each good."""

_NO_WAY = -(2**62)
"""Whatever is added to this, it stays below 0."""


class Good(NamedTuple):
    """A good is some kinds of one size. Beyond the least of each, the dearest are taken first."""

    size: int
    kinds: Sequence[tuple[Bounds, int]]
    """Each has an amount, and the worth of one copy."""

    @property
    def amount(self) -> Bounds:
        return Bounds(*map(sum, zip(*(amount for amount, _ in self.kinds), strict=True)))

    def gains(self, room: int) -> list[int]:
        """Give what 0, 1, 2 and more further copies add, for as many as fit in the room."""
        worths: list[int] = []
        for (least, most), worth in sorted(self.kinds, key=lambda kind: -kind[1]):
            worths += repeat(worth, min(most - least, room // self.size - len(worths)))
        return list(accumulate(worths, initial=0))


class Knapsack:
    def __init__(self, goods: Sequence[Good], area: int) -> None:
        """The goods must fill just the area, so the empty cells are one of them."""
        self._sizes = [good.size for good in goods]
        self._least = [good.amount.least for good in goods]
        self._room = area - sum(good.size * good.amount.least for good in goods)
        self._base = sum(amount.least * worth for good in goods for amount, worth in good.kinds)
        self._gains = [good.gains(self._room) for good in goods]
        self._best = [array("q", [0, *repeat(_NO_WAY, self._room)])]
        """For each good and each room, this is the most that the goods from there on can add."""
        for good in reversed(goods):
            self._best.append(_with_good(self._best[-1], good))
        self._best.reverse()

    @property
    def most(self) -> int | None:
        """Give the worth of the best choice, or None if no choice has the area."""
        best = self._best[0][self._room]
        return self._base + best if best >= 0 else None

    def _steps(self, good: int, room: int) -> Iterator[tuple[int, int, int, int]]:
        """Give each count that leaves a way on, its gain, the room left, and the most in that."""
        size, later, least = self._sizes[good], self._best[good + 1], self._least[good]
        for more, gain in enumerate(self._gains[good][: room // size + 1]):
            if later[left := room - more * size] >= 0:
                yield least + more, gain, left, later[left]

    def falling(self) -> Iterator[tuple[int, Counts]]:
        """Give every choice with its worth, the best first. This is A* with an exact estimate."""
        if self.most is None:
            return
        heap = [(-self.most, 0, Counts(), self._base, self._room)]
        while heap:
            limits.poll()
            _, depth, counts, worth, room = heappop(heap)
            if len(counts) == len(self._sizes):
                yield worth, counts
                continue
            for count, gain, left, more in self._steps(len(counts), room):
                heappush(
                    heap, (-worth - gain - more, depth - 1, (*counts, count), worth + gain, left)
                )

    def worth_just(self, worth: int) -> Iterator[Counts]:
        """Give every choice of this worth. A depth-first search notes the states that have none."""
        dead: set[tuple[int, int, int]] = set()
        stack = [(Counts(), self._room, worth - self._base, -1)]
        found = 0
        while stack and self.most is not None:
            limits.poll()
            counts, room, lack, found_before = stack.pop()
            if found_before == found:
                dead.add((len(counts), room, lack))
            if found_before >= 0 or (len(counts), room, lack) in dead:
                continue
            if len(counts) == len(self._sizes):
                found += 1
                yield counts
                continue
            stack.append((counts, room, lack, found))
            stack += [
                ((*counts, count), left, lack - gain, -1)
                for count, gain, left, more in self._steps(len(counts), room)
                if gain <= lack <= gain + more
            ]


def _with_good(best: "array[int]", good: Good) -> "array[int]":
    """Any number of copies is a sum of batches of 1, 2, 4 and so on, and of what is left over."""
    row = list(best)
    for (least, most), worth in good.kinds:
        left, batch = min(most - least, len(row) // good.size), 1
        while left:
            limits.poll()
            batch = min(batch, left)
            shift, gain = batch * good.size, batch * worth
            pairs = zip(row[shift:], row, strict=False)
            row[shift:] = [old if old > new + gain else new + gain for old, new in pairs]
            left, batch = left - batch, 2 * batch
    return array("q", row)
