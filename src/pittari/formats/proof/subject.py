"""A subject is a puzzle as a proof speaks of it, with the way to and from its solutions in JSON."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from pittari.api.cases import Case, Choices, cases
from pittari.api.claim import Claim
from pittari.api.cover import Cover
from pittari.api.puzzle import Puzzle
from pittari.cover.problem import Series
from pittari.errors import InputError, InvalidSolutionError
from pittari.families.cover.rules import CoverRules
from pittari.families.packing.arithmetic import worth
from pittari.families.packing.rules import PackingRules
from pittari.placements import read_placements


class Subject:
    def __init__(self, puzzle: Puzzle[Any]) -> None:
        puzzle = puzzle.as_drawn()
        self.is_renamed = isinstance(puzzle, Cover) and not _are_plain(puzzle.rules.names)
        """A cover's options go by their places from 0, unless JSON keeps their names apart."""
        if isinstance(puzzle, Cover) and self.is_renamed:
            names = range(len(puzzle.rules.names))
            puzzle = Cover.from_rules(replace(puzzle.rules, names=names), puzzle.title)
        self.puzzle = puzzle
        self._problem = problem = puzzle.problem
        self._rules = rules = problem.rules
        if problem.filter:
            raise InputError("a formula cannot say that pieces slide apart; leave out take_apart")
        self._numbers = {name: n for n, name in enumerate(getattr(rules, "names", ()))}
        self.has_objective = puzzle.has_optimum

    def record(self, solution: Any) -> dict[str, Any]:
        """Give a solution for JSON. What it says of itself, such as "optimum", is left out."""
        if isinstance(self._rules, CoverRules):
            return {"options": list(solution.options)}
        return {k: value for k, value in solution.to_dict().items() if k not in solution.notes}

    def choices(self, record: dict[str, Any]) -> Choices:
        """Check a solution, and give its choices."""
        self.puzzle.check(record)
        if isinstance(self._rules, CoverRules):
            return frozenset(map(self._numbers.__getitem__, record["options"]))
        solution = frozenset(piece.in_order() for piece in read_placements(record))
        if (total := self._rules.total) and not total.allows(value := self.value(solution)):
            raise InvalidSolutionError(f"it reaches {value}, but the puzzle asks for {total}")
        return solution

    def claim(self, solutions: Sequence[Choices], complete: bool) -> Claim:
        """Only the claim of an optimum can be less than complete."""
        if not (self.has_objective and solutions):
            return Claim(solutions=len(solutions))
        value, goal = self.value(solutions[0]), self.goal(solutions[0])
        return Claim(solutions=len(solutions), complete=complete, optimum=value, goal=goal)

    def value(self, solution: Choices) -> int:
        """Give the number sought, as a solution has it."""
        rules = self._rules
        if isinstance(objective := self._problem.objective, Series):
            return objective.around(list(solution)).value
        if isinstance(rules, CoverRules):
            return sum(rules.costs[number] for number in solution) if rules.costs else 0
        if isinstance(rules, PackingRules):
            return sum(worth(rules, piece.name, len(piece.cells)) for piece in solution)
        units = (rules.by_name[piece.name] for piece in solution)
        return sum(unit.sought and unit.side == rules.sides[0] for unit in units)

    def goal(self, solution: Choices) -> str:
        if isinstance(objective := self._problem.objective, Series):
            return objective.around(list(solution)).words
        return objective.words if objective else "the least cost"

    def cases(self, solutions: Sequence[Choices], complete: bool) -> Iterator[Case]:
        """With an objective, the solutions must all have the same value."""
        if self.has_objective and solutions:
            return cases(self._problem, self.value(solutions[0]), solutions if complete else ())
        if getattr(self._rules, "smallest", False):
            raise InputError("a formula speaks of one box, so none can show that no box will do")
        return iter([Case("", self._problem, None, solutions)])


def _are_plain(names: Sequence[Hashable]) -> bool:
    return {*map(type, names)} <= {int, str} and len(set(names)) == len(names)
