"""Turn conflicts between pairs into items.

Things that all conflict with each other can share one item, to be used at most once. Few large
groups make a much smaller problem than one item for each pair.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import TypeVar

Thing = TypeVar("Thing")


def cliques(things: Sequence[Thing], conflict: Callable[[Thing, Thing], object]) -> list[list[int]]:
    """Cover the conflict graph with cliques, so that things conflict just when they share one."""
    rivals = [0] * len(things)
    for (a, first), (b, second) in combinations(enumerate(things), 2):
        if conflict(first, second):
            rivals[a] |= 1 << b
            rivals[b] |= 1 << a
    apart = rivals.copy()  # No group has these conflicts yet.
    groups = []
    for start in range(len(things)):
        while apart[start]:
            members = 1 << start
            candidates, joining = rivals[start], next(_numbers(apart[start]))
            while True:
                members |= 1 << joining
                if not (candidates := candidates & rivals[joining]):
                    break
                joining = max(
                    (
                        (apart[other] & members).bit_count(),
                        (rivals[other] & candidates).bit_count(),
                        other,
                    )
                    for other in _numbers(candidates)
                )[-1]
            groups.append(list(_numbers(members)))
            for member in groups[-1]:
                apart[member] &= ~members
    return groups


def _numbers(bits: int) -> Iterator[int]:
    while bits:
        yield (bits & -bits).bit_length() - 1
        bits &= bits - 1
