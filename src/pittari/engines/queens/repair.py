"""This is local search for n queens in plain Python. kernel/queens/repair.hpp has the method."""

from collections.abc import MutableSequence, Sequence

from pittari.cover.problem import Poll
from pittari.engines.rng import Rng

_TRIES_PER_COLUMN = 64
_HARM_ODDS_PER_COLUMN = 8


def repair_queens(
    rows: MutableSequence[int], barred: Sequence[int], seed: int, swaps: int, poll: Poll, /
) -> bool:
    """Fill in the rows that are -1. Give False if the swaps ran out, which proves nothing."""
    repair = _Repair(rows, barred, seed)
    return repair.mend(repair.deal(poll), swaps, poll)


class _Repair:
    def __init__(self, rows: MutableSequence[int], barred: Sequence[int], seed: int) -> None:
        self._rows = rows
        self._barred = frozenset(barred)
        self._n = len(rows)
        self._below = Rng(seed).below
        self._rising, self._falling = [0] * (2 * self._n), [0] * (2 * self._n)
        self._free = [x for x, y in enumerate(rows) if y < 0]

    def deal(self, poll: Poll) -> list[int]:
        """Place the free queens, and give the suspects: at least one of every two that clash."""
        free, below = self._free, self._below
        spare = sorted(set(range(self._n)).difference(self._rows))
        for x, y in enumerate(self._rows):
            if y >= 0:
                self._put(x, y)
        for left in range(len(free), 1, -1):
            other = below(left)
            free[left - 1], free[other] = free[other], free[left - 1]
        suspects = []
        for x in free:
            poll()
            for _ in range(_TRIES_PER_COLUMN):
                if not self._clashes(x, spare[pick := below(len(spare))]):
                    break
            if self._put(x, spare[pick]):
                suspects.append(x)
            spare[pick] = spare[-1]
            spare.pop()
        return suspects

    def mend(self, suspects: list[int], swaps: int, poll: Poll) -> bool:
        rows, free, below = self._rows, self._free, self._below
        for _ in range(swaps):
            if not suspects:
                break
            poll()
            x = suspects[pick := below(len(suspects))]
            if self._clashes(x, y := rows[x]) == 2:  # It is alone on its two diagonals.
                suspects[pick] = suspects[-1]
                suspects.pop()
            elif (u := free[below(len(free))]) != x:
                v = rows[u]
                harm = -self._lift(x) - self._lift(u) + self._put(x, v) + self._put(u, y)
                if harm > 1 or (harm == 1 and below(_HARM_ODDS_PER_COLUMN * len(free))):
                    self._lift(x)
                    self._lift(u)
                    self._put(x, y)
                    self._put(u, v)
                elif self._clashes(u, y) > 2 and u not in suspects:
                    suspects.append(u)
        return not suspects

    def _clashes(self, x: int, y: int) -> int:
        return self._rising[x + y] + self._falling[x - y] + (x * self._n + y in self._barred)

    def _put(self, x: int, y: int) -> int:
        found = self._clashes(x, y)
        self._rows[x] = y
        self._rising[x + y] += 1
        self._falling[x - y] += 1
        return found

    def _lift(self, x: int) -> int:
        y = self._rows[x]
        self._rising[x + y] -= 1
        self._falling[x - y] -= 1
        return self._clashes(x, y)
