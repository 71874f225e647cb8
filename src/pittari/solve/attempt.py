"""The ways to a solution share an attempt. Each part of it is built only if one asks for it."""

import math
from collections.abc import Hashable, Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from pittari import limits
from pittari.cover.model import Choice, Job, Model
from pittari.cover.orbits import Branch
from pittari.cover.problem import Filter, Pieces, Problem, Sieve
from pittari.engines.engine import Finding
from pittari.engines.search.sizing import Sizer
from pittari.engines.search.task import SearchTask
from pittari.engines.tasks import Cursor, Searcher, Traversal, Turn
from pittari.placements import Placement, Singles
from pittari.runtime.run import Run
from pittari.solve.found import Found
from pittari.solve.splitting import Planner

if TYPE_CHECKING:
    from pittari.cover.bricks import BoxSymmetry


class Attempt:
    """This holds one problem's searcher, its estimates, and the solutions given so far."""

    def __init__(self, problem: Problem, run: Run) -> None:
        self.problem = problem
        self.run = run
        self.may_search = not run.engines.forced or bool(run.engines.forced.search)
        self.given: dict[Hashable, Found] = {}
        """These solutions have been found one by one, and handed on."""
        self.partial: Pieces = ()
        """These are the most pieces that some finder has fitted together."""

    @cached_property
    def filter(self) -> Filter | None:
        return self.problem.filter(self.run) if self.problem.filter else None

    def searcher_of(self, model: Model, sieve: Sieve | None = None) -> Searcher:
        """The model must number its options as the problem's does."""
        if self.filter is None:
            return self.run.searcher(model)
        from pittari.engines.search.filtered import FilteredSearcher

        return FilteredSearcher(self.run.searcher(model), sieve or self.filter.sieve())

    @cached_property
    def searcher(self) -> Searcher:
        return self.searcher_of(self.problem.model)

    @cached_property
    def planner(self) -> Planner:
        return Planner(self.searcher, self.run)

    @property
    def size(self) -> float:
        """This is about the number of nodes in the whole search."""
        return self.planner.sizer.size(Job())

    @cached_property
    def rough_size(self) -> float:
        """This is a poorer estimate, which takes less time than the short search."""
        return Sizer(self.searcher, self.run).size(Job(), self.short_nodes / 8)

    @cached_property
    def branches_to_all(self) -> list[Branch]:
        """This splits the search by symmetry, so that a job's solutions stand for their images."""
        # A search that will never end gains nothing from symmetry, and a split could start it in a
        # part that has no solutions.
        if not self.in_any_order or self.size > self.run.tuning.endless_nodes:
            return [Branch([])]
        return self.planner.branches_to_list(self.problem.group(self.run.poll))

    @property
    def is_large(self) -> bool:
        """This says that building the model takes longer than a look without it."""
        tuning, shortcuts = self.run.tuning, self.problem.shortcuts
        if self.run.engines.forced:
            return False
        if shortcuts.coarse() or (entries := shortcuts.entries()) > limits.PLACEMENT_CELLS:
            return True
        return entries >= tuning.large_model and (
            entries >= tuning.large_entries_per_item * len(self.problem.encoding.bounds)
        )

    @cached_property
    def box_symmetry(self) -> "BoxSymmetry | None":
        """Where it is given, this tells classes apart without a look at the board's cells."""
        bricks = self.problem.shortcuts.coarse()
        return bricks and bricks.symmetry

    @property
    def begins_on_lists(self) -> bool:
        return len(self.problem.model.bounds) > self.run.tuning.dense_columns

    @cached_property
    def opening(self) -> Traversal:
        """This is the search's first descent, and a little more."""
        turn = Turn(math.inf, 1, self._opening_nodes)
        return self.searcher.traverse(Job(), Cursor(), turn, self.run.poll)

    @property
    def _opening_nodes(self) -> int:
        return 4 * len(self.problem.model.bounds)

    @cached_property
    def _sparse_share(self) -> float:
        """Many a search begins on lists, but meets nearly all its dead ends on bit columns."""
        return self.opening.sparse_nodes / max(1, self.opening.nodes) if self.begins_on_lists else 0

    @property
    def is_sparse(self) -> bool:
        """This says that the search works on lists, where nodes are dear and estimates poor."""
        return self._sparse_share >= self.run.tuning.least_sparse_share

    @cached_property
    def node_cost(self) -> float:
        """This is about the effort of one node, which grows with the model."""
        tuning, model = self.run.tuning, self.problem.model
        dense = max(1, math.sqrt(model.entries / tuning.usual_entries))
        if not self._sparse_share:
            return dense
        # Choosing an option removes all that share an item with it.
        removed = model.entries**2 / len(model.options) / len(model.bounds)
        sparse = max(tuning.sparse_node_cost, removed * tuning.effort_per_removal)
        return dense + self._sparse_share * sparse

    @property
    def in_any_order(self) -> bool:
        """Where solutions are promised in order, only the search itself may find the first."""
        return not self.problem.model.in_order

    @property
    def needs_help(self) -> bool:
        """The search needs none if it is short, or if solutions come readily."""
        if self.problem.filter:
            return False
        return self.is_large or (self.in_any_order and not self.is_plentiful)

    @cached_property
    def is_plentiful(self) -> bool:
        return self.finds_plenty(self.searcher)

    def finds_plenty(self, searcher: Searcher) -> bool:
        tuning, task = self.run.tuning, SearchTask(searcher, Job())
        step = task.advance(Turn(math.inf, tuning.plenty, self.short_nodes), self.run.poll)
        return step.rest is None or step.total >= tuning.plenty

    @property
    def short_nodes(self) -> int:
        """On a large model the nodes are dear, but a first descent must always be afforded."""
        tuning = self.run.tuning
        cost = max(self.node_cost, tuning.sparse_node_cost * bool(self._sparse_share))
        return max(int(tuning.first_try_nodes / max(1, cost / 2)), self._opening_nodes)

    def if_new(self, finding: Finding) -> Iterator[Found]:
        """Give its solution, unless that was given before, by whatever means."""
        if not finding.solved:
            return
        pieces = finding.pieces or ()
        if isinstance(pieces, Singles) and not self.given:
            # There may be millions, so they get a key only if another solution is wanted.
            yield (found := Found(self.problem, finding.choice, pieces))
            self.given[frozenset(pieces)] = found
            return
        found = Found(self.problem, finding.choice, tuple(pieces))
        on_a_board = self.problem.starting_from is not None
        key = frozenset(found.pieces) if on_a_board else tuple(found.choice or ())
        if self.given.setdefault(key, found) is found:
            yield found

    def choice_of(self, found: Found) -> Choice:
        """Find the options of a solution that was made without the model. Its pieces decide all."""
        if found.choice is not None:
            return found.choice
        others = dict(self._options)
        forced = tuple(others.pop(piece) for piece in found.pieces)
        task = SearchTask(self.run.searcher(self.problem.model), Job(forced, (*others.values(),)))
        return sorted(task.advance(Turn(math.inf, 1), self.run.poll).solutions[0])

    @cached_property
    def _options(self) -> dict[Placement, int]:
        options = {}
        for option in range(len(self.problem.model.options)):
            self.run.poll()
            options.update(dict.fromkeys(self.problem.pieces([option]), option))
        return options
