"""This module writes a model as a formula in conjunctive normal form.

Variable k says that option k is chosen, from 1. Every other variable is defined by an equivalence,
so the formula has exactly one satisfying assignment for each solution. Bounds on an item's uses are
stated with Bailleux and Boufkhad's totaliser, which adds the uses up in unary, in a balanced tree.
"""

from collections.abc import Generator, Iterator, Sequence
from itertools import combinations

from pittari import limits
from pittari.cover.cliques import Cliques, Group
from pittari.cover.model import UNLIMITED, Model

Clause = Sequence[int]

_MOST_PAIRWISE = 4
"""In a longer list, the tree's own variables give a solver shorter reasons than pairs would."""


def rough_size(model: Model) -> int:
    """Say about how many clauses a model takes, without making them."""
    return sum(
        4 * len(held) * min(len(held), most if most < len(held) else least)
        for (least, most), held in zip(model.bounds, model.holders, strict=True)
    )


class Formula:
    def __init__(self, model: Model) -> None:
        self._model = model
        self.variables = len(model.options)
        """This grows as the clauses are made."""
        self._any: dict[Group, int] = {}

    def clauses(self) -> Iterator[Clause]:
        model = self._model
        uses: list[dict[int, list[int]]] = [{} for _ in model.bounds]
        for number, option in enumerate(limits.polled(model.options)):
            for item, colour in zip(option, model.colours_of(number), strict=True):
                uses[item].setdefault(colour, []).append(number + 1)
        pairs: dict[tuple[int, int], None] = {}
        cliques = Cliques(model) if any(most > 1 for _, most in model.bounds) else None
        for item, ((least, most), by_colour) in enumerate(zip(model.bounds, uses, strict=True)):
            literals = by_colour.pop(0, [])
            if cliques and cliques.is_counted(item):
                literals = yield from self._grouped(cliques.groups(model.holders[item]))
            for same in by_colour.values():
                literals.append(some := self._new())
                yield -some, *same
                yield from ((-literal, some) for literal in same)
            if most == 1 and len(literals) <= _MOST_PAIRWISE:
                pairs |= dict.fromkeys(combinations(literals, 2))
                most = UNLIMITED if least <= most else most
            yield from self._between(least, most, literals)
        yield from ((-first, -second) for first, second in pairs)
        for (least, most), groups in cliques.tight_pairs() if cliques else ():
            yield from self._between(least, most, (yield from self._grouped(groups)))

    def _grouped(self, groups: Sequence[Group]) -> Generator[Clause, None, list[int]]:
        """Define a literal for each group of options, which says that one of them is chosen."""
        for group in groups:
            if len(group) > 1 and group not in self._any:
                self._any[group] = some = self._new()
                yield -some, *(option + 1 for option in group)
                yield from ((-option - 1, some) for option in group)
        return [self._any.get(group, group[0] + 1) for group in groups]

    def _new(self) -> int:
        self.variables += 1
        return self.variables

    def _between(self, least: int, most: int, literals: list[int]) -> Iterator[Clause]:
        if least > min(most, len(literals)):
            # Some readers refuse an empty clause.
            yield from [[contradiction := self._new()], [-contradiction]]
            return
        if least:
            yield literals
        if most >= len(literals) and least <= 1:
            return
        if most == 0:
            yield from ([-literal] for literal in literals)
            return
        height = most if most < len(literals) else least
        totals = [[literal] for literal in literals]
        while len(totals) > 1:
            sums = []
            for left, right in zip(totals[::2], totals[1::2], strict=False):
                total = [self._new() for _ in range(min(height, len(left) + len(right)))]
                yield from _sum(left, right, total, most)
                sums.append(total)
            totals = sums + totals[2 * len(sums) :]
        if least:
            yield [totals[0][least - 1]]


def _sum(left: list[int], right: list[int], total: list[int], most: int) -> Iterator[Clause]:
    """In each list, the literal at n says that more than n are chosen. The total stops at its
    length, and may never pass `most`."""
    for a in range(len(left) + 1):
        for b in range(min(len(right), len(total) + 1 - a) + 1):
            both = [-literal for literal in (*left[a - 1 : a], *right[b - 1 : b])]
            if a + b > most:
                yield both
            elif 0 < a + b <= len(total):
                yield *both, total[a + b - 1]
            if a + b < len(total):
                yield *left[a : a + 1], *right[b : b + 1], -total[a + b]
