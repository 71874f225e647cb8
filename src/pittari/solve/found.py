"""The verbs hand solutions on in these forms. Only the API makes them into objects for users."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import chain, filterfalse, repeat
from types import MappingProxyType
from typing import Any, NamedTuple

from pittari.cover import orbits
from pittari.cover.model import Choice
from pittari.cover.problem import Pieces, Problem
from pittari.runtime.run import Run

Notes = Mapping[str, Any]
NO_NOTES: Notes = MappingProxyType({})


class Found(NamedTuple):
    """This is one solution: sorted options of the problem's model, or the pieces themselves."""

    problem: Problem
    choice: Choice | None
    made: Pieces | None = None
    notes: Notes = NO_NOTES

    @property
    def pieces(self) -> Pieces:
        return (self.made or ()) if self.choice is None else self.problem.pieces(self.choice)


class Batch(NamedTuple):
    """A batch is many solutions: the images of some choices, but for those given before.

    Without any rounds, the choices are the solutions, and must be sorted.
    """

    problem: Problem
    choices: Sequence[Choice]
    rounds: orbits.Rounds = ()
    left_out: Sequence[Choice] = ()
    notes: Notes = NO_NOTES
    dealt_with: Callable[[int], None] | None = None
    """If this is set, a checkpoint waits to be told that so many solutions have all been used."""

    def expanded(self, run: Run) -> Iterable[Choice]:
        choices: Iterable[Choice] = self.choices
        if self.rounds:
            images = run.kernel.images if run.kernel else orbits.images
            choices = chain.from_iterable(map(images, repeat(self.rounds), choices))
        return filterfalse(self.left_out.__contains__, choices) if self.left_out else choices


def one_by_one(listing: Iterable[Found | Batch], run: Run) -> Iterator[Found]:
    for part in listing:
        if isinstance(part, Found):
            yield part
        else:
            yield from (Found(part.problem, c, None, part.notes) for c in part.expanded(run))
