"""A filtered search lists only the solutions that pass a test, which runs on its threads."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol, runtime_checkable

from pittari.cover.model import Job
from pittari.cover.problem import Poll, Sieve
from pittari.engines.search.native import NativeSearcher
from pittari.engines.tasks import Cursor, Searcher, Traversal, Turn

ScreenedTurn = Callable[[Sequence[object]], Traversal]
"""This takes a turn of the native search, with some of the kernel's solution screens."""


@runtime_checkable
class ScreeningSieve(Protocol):
    """This sieve can also work inside the kernel, so that Python never sees what it rejects."""

    def screened(self, job: Job, search: ScreenedTurn, poll: Poll) -> Traversal:
        """Take the turn, and keep the solutions that pass."""


class FilteredSearcher:
    """Its totals are of all the solutions that it meets, and it lists those that pass."""

    bitsliced = False

    def __init__(self, searcher: Searcher, sieve: Sieve) -> None:
        self.model = searcher.model
        self.probe = searcher.probe
        self.bitsliced_size = searcher.bitsliced_size
        self.children = searcher.children
        self.children_along = searcher.children_along
        self._searcher = searcher
        self._sieve = sieve
        self._screening = sieve if isinstance(sieve, ScreeningSieve) else None

    def traverse(self, job: Job, start: Cursor, turn: Turn, poll: Poll) -> Traversal:
        if not turn.solutions:
            raise AssertionError("a filter sees only what is listed")
        searcher = self._searcher
        # A screen makes a turn longer. One that the clock does not end must end alike on every
        # engine, as choices may depend on it.
        if self._screening and isinstance(searcher, NativeSearcher) and turn.seconds < math.inf:
            search = partial(searcher.traverse, job, start, turn, poll)
            return self._screening.screened(job, search, poll)
        found = searcher.traverse(job, start, turn, poll)
        passed = self._sieve(job, found.solutions, poll)
        return found._replace(solutions=[found.solutions[place] for place in passed])
