"""A cover problem asks for options that use each item a permitted number of times."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from pittari import limits

Option = tuple[int, ...]
"""An option holds the numbers of its items. An item that is listed n times is used n times."""

Choice = Sequence[int]
"""A choice holds the numbers of some options."""

UNLIMITED = 2**31 - 1
NO_BUDGET = 2**62
"""All the costs of a model must add up to less than this, and so must all its weights."""


class Bounds(NamedTuple):
    least: int
    most: int

    def __and__(self, other: "Bounds") -> "Bounds":
        if other.least <= self.least and self.most <= other.most:
            return self
        return Bounds(max(self.least, other.least), min(self.most, other.most))

    @property
    def impossible(self) -> bool:
        return self.least > self.most


ONCE = Bounds(1, 1)
AT_MOST_ONCE = Bounds(0, 1)
AT_LEAST_ONCE = Bounds(1, UNLIMITED)
NEVER = Bounds(0, 0)
ANY = Bounds(0, UNLIMITED)


class Goal(NamedTuple):
    """A goal is an item to be used as often as can be, or as seldom."""

    item: int
    sign: int
    """This is 1 for the most, and -1 for the fewest."""


class Job(NamedTuple):
    """A job has the solutions with every forced option and no barred one.

    Each of them stands for `weight` solutions.
    """

    forced: tuple[int, ...] = ()
    barred: tuple[int, ...] = ()
    weight: int = 1
    budget: int = NO_BUDGET
    """No solution may cost more than this."""


@dataclass(frozen=True, eq=False, repr=False)
class Model:
    """A model is the bounds of its items, and the options that use them."""

    bounds: Sequence[Bounds]
    options: Sequence[Option]
    in_order: bool = False
    """Branch on the first item still needed, so that solutions come in lexicographic order."""
    colours: Sequence[tuple[int, ...]] = ()
    """If there are any, each item of each option has a colour from 1, or 0. Any number of options
    may share an item that is otherwise used at most once, if they all give it the same colour."""
    costs: Sequence[int] = ()
    """If there are any, each option has one. The engines need them in rising order, from 0."""
    base_cost: int = 0
    """Every solution costs this much on top of its options."""
    weights: Sequence[int] = ()
    """If there are any, each option has a number from 0. Counts are split by their sum."""
    blocked: Sequence[int] = ()
    """These options are known to be in no solution."""
    goal: Goal | None = None
    """If any, an engine may leave out all solutions but the best. No solution may be better than
    the item's bounds allow, even without them. It cannot go with costs."""

    @cached_property
    def holders(self) -> list[list[int]]:
        """For each item, this lists the options that use it, once for each use."""
        holders: list[list[int]] = [[] for _ in limits.polled(self.bounds)]
        for number, option in enumerate(limits.polled(self.options)):
            for item in option:
                holders[item].append(number)
        return holders

    @cached_property
    def cardinality_item(self) -> int | None:
        """This item most limits how many options can go to the items needed at least once."""
        needs = [item for item, bounds in enumerate(self.bounds) if bounds == AT_LEAST_ONCE]
        useful = {number for item in needs for number in self.holders[item]}
        caps = [
            (self.bounds[item].most, item)
            for item in (self.options[min(useful)] if useful else ())
            if 1 < self.bounds[item].most < len(useful) and useful.issubset(self.holders[item])
        ]
        return min(caps)[1] if caps else None

    @cached_property
    def pieces(self) -> int:
        """So many of the first or the last single-use items share out most options among them."""

        def run_of(items: Iterable[int]) -> int:
            taken, length = set[int](), 0
            for held in takewhile(taken.isdisjoint, map(self.holders.__getitem__, items)):
                taken.update(held)
                length += 1
            return length if 2 * len(taken) > len(self.options) else 0

        single = [n for n, held in enumerate(self.holders) if self.bounds[n].most == 1 < len(held)]
        return max(run_of(single), run_of(reversed(single)))

    @cached_property
    def entries(self) -> int:
        """This is the model's size: the items of all its options, added up."""
        return sum(map(len, self.options))

    @cached_property
    def digest(self) -> str:
        """Checkpoints and parts know a model by this, so that they never go to another."""
        from pittari.digests import stored_digest

        parts = (self.bounds, self.options, self.colours, self.costs, self.weights, self.blocked)
        return stored_digest(self.in_order, self.goal, *map(list, parts))

    def cost(self, choice: Iterable[int]) -> int:
        """Add up the costs of some options, without the base cost."""
        return sum([self.costs[number] for number in choice]) if self.costs else 0

    def weight(self, choice: Iterable[int]) -> int:
        return sum([self.weights[number] for number in choice]) if self.weights else 0

    def colours_of(self, number: int) -> tuple[int, ...]:
        return self.colours[number] if self.colours else (0,) * len(self.options[number])

    def plain_items(self, number: int) -> Sequence[int]:
        if not self.colours:
            return self.options[number]
        uses = zip(self.options[number], self.colours[number], strict=True)
        return [item for item, colour in uses if not colour]

    def plain_options(self) -> Sequence[Sequence[int]]:
        if not self.colours:
            return self.options
        return list(map(self.plain_items, limits.polled(range(len(self.options)))))

    def uses(self, choice: Iterable[int]) -> Counter[int]:
        """Count how often some options use each item without a colour."""
        return Counter([item for number in choice for item in self.plain_items(number)])

    def dead_options(self, job: Job) -> set[int]:
        """Give the options that a job bars or forces, or that need an item which it has filled."""
        dead = {*job.forced, *job.barred, *self.blocked}
        uses = self.uses(job.forced)
        for item, bounds in enumerate(self.bounds):
            if uses[item] >= bounds.most:
                dead.update(self.holders[item])
        return dead
