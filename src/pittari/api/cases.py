"""A claim about a puzzle rests on some solutions, and on cases that must each be refuted.

The writer of a proof and its checker both take the cases from here.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from pittari import limits
from pittari.cover.plain_cnf import PlainFormula
from pittari.cover.problem import Problem, Series
from pittari.errors import DisagreementError
from pittari.families.chess.rules import ChessRules
from pittari.families.chess.statement import chess_statement
from pittari.families.cover.rules import CoverRules
from pittari.families.cover.statement import cover_statement
from pittari.families.packing.arguments import find_argument
from pittari.families.packing.rules import PackingRules
from pittari.families.packing.statement import packing_statement

Choices = frozenset[Any]
"""A solution is a set of placements, or of the numbers of a cover's options."""

_STATEMENTS: dict[type, Any] = {
    PackingRules: packing_statement,
    ChessRules: chess_statement,
    CoverRules: cover_statement,
}


class Case(NamedTuple):
    """This says that a problem has no solution but those listed."""

    name: str
    """It is a box's sides, or empty for the puzzle itself."""
    problem: Problem
    reach: int | None = None
    """If this is set, the case speaks only of solutions that are at least so good."""
    listed: Sequence[Choices] = ()

    @property
    def may_have_argument(self) -> bool:
        return isinstance(self.problem.rules, PackingRules) and not self.listed

    def argument(self) -> dict[str, Any] | None:
        """Look for an area or colouring argument."""
        return find_argument(self.problem.rules, self.reach) if self.may_have_argument else None

    def formula(self) -> PlainFormula:
        rules = self.problem.rules
        statement = _STATEMENTS[type(rules)](rules, self.reach)
        try:
            listed = [frozenset(map(statement.variables.__getitem__, s)) for s in self.listed]
        except KeyError:
            raise DisagreementError("a solution has a piece that the formula lacks") from None
        return PlainFormula(statement, dict.fromkeys(listed))


def cases(problem: Problem, optimum: int, every: Sequence[Choices] = ()) -> Iterator[Case]:
    """Give the cases that nothing beats an optimum, and that only those listed reach it, if any."""
    objective, rules = problem.objective, problem.rules
    if isinstance(objective, Series):
        for box in takewhile(lambda box: box.value < optimum, objective.rising(limits.poll)):
            yield Case(_sides(box.problem), box.problem)
        if every:
            smallest = objective.around(list(every[0])).problem
            yield Case(_sides(smallest), smallest, None, every)
    elif every:
        yield Case("", problem, optimum, every)
    else:
        is_most = isinstance(rules, PackingRules) or getattr(rules, "goal", "") == "most"
        yield Case("", problem, optimum + 1 if is_most else optimum - 1)


def _sides(box: Problem) -> str:
    return "x".join(str(last + 1) for last in box.rules.cells[-1])
