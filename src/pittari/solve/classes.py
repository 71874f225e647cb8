"""The classes of a few solutions are told apart, without the model where the family allows."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from itertools import chain

from pittari.cover.model import Bounds, Choice
from pittari.cover.symmetry import Permutation, compose, domain
from pittari.solve.attempt import Attempt
from pittari.solve.found import Found


class Classes:
    def __init__(self, attempt: Attempt, symmetry: str) -> None:
        self._attempt = attempt
        self._symmetry = symmetry
        self._met: set[Hashable] = set()

    @cached_property
    def _maps(self) -> dict[Permutation, list[tuple[int, Bounds]]]:
        problem = self._attempt.problem
        bounds = problem.encoding.bounds
        return {
            items: [(n, b) for n, b in enumerate(domain(items, bounds) or ()) if b != bounds[n]]
            for items in problem.item_maps(self._symmetry)
        }

    def is_new(self, found: Found) -> bool:
        """Say whether it is the first of its class. A class is known by its least member."""
        before = len(self._met)
        self._met.add(self._least_member(found))
        return len(self._met) > before

    def _least_member(self, found: Found) -> Hashable:
        if box := self._attempt.box_symmetry:
            return box.class_of(found.pieces, self._symmetry)
        options = self._options(found)
        return min(
            tuple(sorted(tuple(sorted(compose(items, option))) for option in options))
            for items in self._defined(options)
        )

    def members(self, found: Found) -> Iterator[Choice]:
        """Give every solution of its class."""
        attempt, defined = self._attempt, set(self._defined(self._options(found)))
        choice = attempt.choice_of(found)
        for symmetry in attempt.problem.symmetries(self._symmetry, attempt.run.poll):
            if symmetry.items in defined:
                yield symmetry.image(choice)

    def _options(self, found: Found) -> list[Sequence[int]]:
        problem = self._attempt.problem
        if items_of := problem.shortcuts.items_of:
            return list(map(items_of, found.pieces))
        return list(map(problem.model.plain_items, self._attempt.choice_of(found)))

    def _defined(self, options: Sequence[Sequence[int]]) -> Iterator[Permutation]:
        """A partial symmetry has an image only for the solutions within its domain."""
        uses = Counter(chain.from_iterable(options))
        for items, tighter in self._maps.items():
            if all(least <= uses[item] <= most for item, (least, most) in tighter):
                yield items
