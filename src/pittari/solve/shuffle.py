"""A shuffle gives varied solutions quickly. Nothing is counted, so some are likelier."""

from collections.abc import Generator, Iterable, Mapping, Sequence
from copy import copy
from dataclasses import replace
from functools import cached_property
from itertools import islice
from random import Random
from typing import Any

from pittari.cover.model import Bounds, Choice, Job, Model
from pittari.cover.problem import Context, Filter, ItemMap, Pieces, Poll, Problem, Sieve
from pittari.cover.symmetry import Symmetry, compose
from pittari.runtime.run import Run
from pittari.solve import checks, objective
from pittari.solve.found import Found
from pittari.solve.listing import first_solution


def shuffle(
    problem: Problem, run: Run, size: int, seed: int | None
) -> Generator[Found, None, None]:
    notes = {}
    if problem.objective:
        if (best := objective.optimum(problem, run)) is None:
            return
        problem, notes = best.problem, best.notes
    random, vary = Random(seed), problem.shortcuts.vary
    if vary and not (run.engines.forced or problem.filter):
        for pieces in islice(vary(random.getrandbits(64) if seed is None else seed, run), size):
            size -= 1
            yield Found(problem, None, pieces, notes)
    for _ in range(size):
        if (found := shuffled_solution(problem, random, run)) is None:
            return
        yield found._replace(notes={**notes, **found.notes})


def shuffled_solution(problem: Problem, random: Random, run: Run) -> Found | None:
    """Give the first solution, with the options in a random order and a random seed for finders."""
    view, seed = _Reordered(problem, random), copy(random).getrandbits(62)
    other = replace(
        problem,
        encode=lambda: view,
        filter=view.filter if problem.filter else None,
        shortcuts=problem.shortcuts._replace(construct=None),
    )
    found = first_solution(other, checks.able_to("find", run)._replace(seed=seed))
    if found is None:
        return None
    if found.choice is None:  # No order may have been drawn, and the next seed must differ.
        random.random()
    return found._replace(problem=problem, choice=found.choice and view.original(found.choice))


class _Reordered:
    """This is a problem's encoding, decoder and filter, with the options in another order."""

    _filter: Filter

    def __init__(self, problem: Problem, random: Random) -> None:
        self._problem = problem
        self._random = random
        self.decoder = self

    @cached_property
    def _order(self) -> list[int]:
        model = self._problem.model
        order = self._random.sample(range(len(model.options)), len(model.options))
        # The engines need costs to run from cheap to dear.
        return sorted(order, key=model.costs.__getitem__) if model.costs else order

    @cached_property
    def model(self) -> Model:
        model, order = self._problem.model, self._order
        colours = compose(model.colours, order) if model.colours else ()
        options = compose(model.options, order)
        return replace(model, options=options, colours=colours, in_order=False)

    @property
    def bounds(self) -> Sequence[Bounds]:
        return self._problem.encoding.bounds

    def item_maps(self) -> Iterable[ItemMap]:
        return self._problem.encoding.item_maps()

    def item_names(self) -> list[str]:
        return self._problem.encoding.item_names()

    def original(self, choice: Choice) -> list[int]:
        return sorted(compose(self._order, choice))

    def pieces(self, choice: Choice) -> Pieces:
        return self._problem.pieces(self.original(choice))

    def filter(self, context: Context) -> "_Reordered":
        assert self._problem.filter
        self._filter = self._problem.filter(context)
        return self

    def notes(self, choice: Choice) -> Mapping[str, Any]:
        return self._filter.notes(self.original(choice))

    def sieve(self, group: Sequence[Symmetry] = ()) -> Sieve:
        sieve = self._filter.sieve()

        def reordered(job: Job, found: Sequence[Choice], poll: Poll) -> Sequence[int]:
            forced = Job(compose(self._order, job.forced))
            return sieve(forced, list(map(self.original, found)), poll)

        return reordered
