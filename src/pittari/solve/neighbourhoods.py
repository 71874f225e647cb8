"""Large-neighbourhood search keeps most of the best solution, and searches the rest.

It looks for a better solution, or for an equal one to go on from.
"""

import math
from collections.abc import Callable
from random import Random

from pittari.cover.model import Choice, Job
from pittari.cover.problem import Decision
from pittari.engines.search.task import SearchTask
from pittari.engines.tasks import Searcher, Turn
from pittari.runtime.run import Run
from pittari.solve.objective_bounds import ObjectiveBounds


class NeighbourhoodSearch:
    def __init__(
        self, bounds: ObjectiveBounds, searcher: Callable[[Decision], Searcher], run: Run
    ) -> None:
        self._node_cost = max(1.0, bounds.widest.problem.model.entries / run.tuning.usual_entries)
        self._bounds = bounds
        self._searcher = searcher
        self._run = run
        self._random = Random(0)
        self._size = 2
        self._improving = False
        self._credit = 0.0

    def advance(self, effort: float) -> None:
        bounds, each = self._bounds, self._run.tuning.nodes_per_neighbourhood
        self._credit = min(self._credit, 0) + effort * self._run.tuning.neighbourhood_share
        while self._credit > 0 and bounds.best and not bounds.settled:
            self._run.poll()
            self._improving = improving = not self._improving
            order = self._in_some_order(bounds.best)
            self._size = size = max(1, min(self._size, len(order)))
            barred = () if improving or not order else (self._random.choice(order[:size]),)
            decision = bounds.at_least(score := bounds.score + improving)
            job = Job(tuple(order[size:]), barred, budget=bounds.budget(score))
            task = SearchTask(self._searcher(decision), job)
            step = task.advance(Turn(math.inf, 1, each), self._run.poll)
            self._credit -= (step.nodes + each / 4) * self._node_cost
            self._credit -= len(order) * self._run.tuning.effort_per_kept_piece
            if step.solutions:
                bounds.note(decision, step.solutions[0])
            elif improving:
                self._size += -1 if step.rest else 1

    def _in_some_order(self, choice: Choice) -> list[int]:
        """Give the options that place pieces: at random, or by their distance from some cell."""
        random, pieces = self._random, self._bounds.widest.problem.pieces
        spots = {n: random.choice(piece.cells) for n in choice for piece in pieces([n])}
        order = random.sample(list(spots), len(spots))
        if order and random.random() < 0.5:
            centre = spots[order[0]]
            order.sort(key=lambda option: math.dist(centre, spots[option]))
        return order
