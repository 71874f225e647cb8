"""This engine does conflict-driven clause learning, by CaDiCaL through python-sat."""

from functools import cache
from typing import TYPE_CHECKING

from pittari.cover.problem import Context, Problem
from pittari.engines.engine import Engine, Finder, Refuter

if TYPE_CHECKING:
    from pittari.cover.plain_cnf import PlainFormula


@cache
def _obstacle() -> str:
    try:
        import pysat.solvers  # noqa: F401
    except Exception as error:
        return f'"sat" needs python-sat, which does not load: {error}'
    return ""


def _finder(problem: Problem, context: Context) -> Finder | None:
    from pittari.cover import cnf
    from pittari.engines.sat.finder import ClauseLearning

    model = problem.model
    if model.costs or (size := cnf.rough_size(model)) > context.tuning.most_clauses:
        return None
    return ClauseLearning(model, size, context)


def _refuter(formula: "PlainFormula", context: Context) -> Refuter:
    from pittari.engines.sat.refuter import LearningRefuter

    return LearningRefuter(formula, context)


SAT = Engine(
    "sat",
    find=_finder,
    prove=_refuter,
    refutes=True,
    enumerates=True,
    obstacle=_obstacle,
    scope="takes no costs, and no problem of many millions of clauses",
)
