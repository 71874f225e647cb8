"""This module counts solutions, and their classes by Burnside's lemma."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from pittari.cover.model import NO_BUDGET, Model
from pittari.cover.problem import Optimum, Problem
from pittari.cover.symmetry import Symmetry, total_group
from pittari.errors import InputError, StoppedError, whole_number
from pittari.runtime.run import Run
from pittari.solve import checks, objective
from pittari.solve.census import Census
from pittari.solve.enumeration import Enumeration
from pittari.solve.result import Part, Result

if TYPE_CHECKING:
    from fractions import Fraction

ClassCount: TypeAlias = "int | Fraction"
"""Only a part of a count can have a fraction of a class."""

Weigher = Callable[[Problem], Iterable[int]]
"""This gives a number for each option of a problem's model. A count is split by their sums."""


class PartWanted(NamedTuple):
    number: int
    of: int
    question: object
    """All the parts of a count must have been asked the same."""


def count(
    problem: Problem,
    run: Run,
    symmetry: str,
    weigh: Weigher | None = None,
    part: PartWanted | None = None,
) -> Result:
    """Count the solutions and their classes. A stop gives an incomplete result."""
    checks.require(problem, run, "count")
    try:
        if checks.is_refuted(problem, run):
            return _nothing(problem, weigh, part)
        if problem.objective is None:
            return _count(problem, run, symmetry, weigh, part)
        optimum = objective.optimum(problem, run)
    except StoppedError as stop:
        return stopped(problem, stop)
    if optimum is None:
        return _nothing(problem, weigh, part)
    result = _count(optimum.problem, checks.able_to("count", run), symmetry, weigh, part)
    return at_optimum(
        replace(result, count=result.count if part else max(result.count, 1)), optimum
    )


def stopped(problem: Problem, stop: StoppedError, found: int = 0) -> Result:
    result = Result(count=found, distinct=None, complete=False, best=stop.best, bound=stop.bound)
    return replace(result, goal=problem.objective.words) if problem.objective else result


def at_optimum(result: Result, optimum: Optimum | None) -> Result:
    if optimum is None:
        return result
    proved_by = None if result.part else optimum.proved_by or None
    return replace(result, optimum=optimum.value, goal=optimum.words, proved_by=proved_by)


def count_up_to(problem: Problem, run: Run, symmetry: str, limit: int) -> Result:
    """Stop at the limit. Only a count that stays below it is complete."""
    from pittari.solve.found import one_by_one
    from pittari.solve.solutions import solutions

    if problem.filter:
        raise InputError("limit: this cannot go with taking apart; use `unique` or `solutions`")
    number, cost = 0, None
    try:
        for found in one_by_one(solutions(problem, run), run):
            if not number and found.choice is not None and (model := found.problem.model).costs:
                cost = model.base_cost + model.cost(found.choice)
            if (number := number + 1) == limit:
                break
    except StoppedError as stop:
        return stopped(problem, stop, number)
    if 1 < number < limit:  # Only the classes are still to be counted.
        result = count(problem, run, symmetry)
        return replace(result, count=number)
    complete = number < limit
    result = Result(
        count=number, distinct=number if complete else None, complete=complete, optimum=cost
    )
    return at_optimum(result, objective.optimum(problem, run) if problem.objective else None)


def _nothing(problem: Problem, weigh: Weigher | None, part: PartWanted | None) -> Result:
    result = Result(
        count=0, distinct=0, by={} if weigh else None, come_apart=0 if problem.filter else None
    )
    return _as_part(result, part, 0, []) if part else result


def _count(
    problem: Problem, run: Run, symmetry: str, weigh: Weigher | None, part: PartWanted | None
) -> Result:
    if problem.filter:
        if weigh or part:
            raise InputError("a count that takes packings apart has no parts, and no `by`")
        result = _filtered(problem, run, symmetry)
        is_exact = problem.unpassed.is_certain or result.come_apart == result.distinct
        return replace(result, come_apart_is_exact=is_exact)
    if weigh or part:
        return _by_census(problem, run, symmetry, weigh, part, None)
    with closing(Enumeration(problem, run)) as rival:
        result = Result(count=0, distinct=None, complete=False)
        with suppress(StoppedError):
            rival.before_model()
            if not rival.is_complete:
                result = _by_census(problem, run, symmetry, None, None, rival)
            if rival.is_complete:
                return Result(count=rival.total, distinct=rival.classes(symmetry), method="find")
        return replace(result, count=max(result.count, rival.total))


def _by_census(
    problem: Problem,
    run: Run,
    symmetry: str,
    weigh: Weigher | None,
    part: PartWanted | None,
    rival: Enumeration | None,
) -> Result:
    """If the enumeration wins, the classes are left to that."""
    censuses: list[Census] = []
    classes = None
    try:
        model = countable(problem, weigh)
        censuses.append(census := Census(model, run, part and part[:2], rival))
        symmetries = problem.symmetries(symmetry, run.poll)
        census.take(total_group(model, symmetries), problem)
        if not (rival and rival.is_complete):
            classes = classes_of(model, symmetries, census.total, run, part, censuses)
    except StoppedError:
        if not censuses:
            return Result(count=0, distinct=None, complete=False)
    result = replace(census.so_far(), method=_method_of(census))
    if weigh:
        result = replace(result, by=dict(sorted((+census.by_weight).items())))
    if classes is not None and part:
        return _as_part(result, part, classes, [each.key for each in censuses if each.key])
    return result if classes is None else completed(result, classes)


def _filtered(problem: Problem, run: Run, symmetry: str) -> Result:
    from pittari.solve.filtered_census import FilteredCensus

    census, classes = FilteredCensus(problem, run), None
    with suppress(StoppedError):
        symmetries = problem.symmetries(symmetry, run.poll)
        for _ in census.steps(symmetries):
            pass
        classes = classes_of(problem.model, symmetries, census.total, run)
    result = replace(census.so_far(), method="search")
    return result if classes is None else completed(result, classes)


def _method_of(census: Census) -> str:
    """A count that a checkpoint had finished has none."""
    if census.tables:
        return "sweep"
    if census.is_tabulated:
        return "tabulate"
    if not (census.gauge and census.gauge.tasks):
        return ""
    return "search" if census.gauge.tasks[0].workload.kind == "jobs" else "counter"


def countable(problem: Problem, weigh: Weigher | None = None) -> Model:
    """Build the model for a count. That shows no order, so its search may branch as it likes."""
    model = replace(problem.model, in_order=False) if problem.model.in_order else problem.model
    if weigh is None:
        return model
    weights = [whole_number(weight, 0, "by") for weight in weigh(problem)]
    if sum(weights) >= NO_BUDGET:
        raise InputError("by: the numbers are too large; together they must be below 2**62")
    return replace(model, weights=weights)


def completed(result: Result, classes: ClassCount) -> Result:
    if classes != int(classes):
        raise AssertionError(f"the classes came to {classes}; this is a fault in pittari")
    return replace(result, distinct=int(classes), complete=True)


def _as_part(result: Result, part: PartWanted, classes: ClassCount, keys: list[str]) -> Result:
    from pittari.digests import checksum

    share = Part(part.number, part.of, checksum(part.question, keys), classes)
    return replace(result, distinct=None, complete=False, part=share)


def classes_of(
    model: Model,
    symmetries: Sequence[Symmetry],
    total: int,
    run: Run,
    part: PartWanted | None = None,
    censuses: list[Census] | None = None,
) -> ClassCount:
    """Count the solutions that each symmetry fixes. Those counts are added to `censuses`."""
    if len(symmetries) == 1 or not (total or part):
        return total
    from pittari.cover.burnside import terms

    classes, whole, run = 0, 1, run._replace(stage="symmetry")
    for term in terms(model, symmetries):
        whole = term.whole
        if term.model is model:
            classes += term.share * total
            continue
        run.log("for the distinct count, the solutions that have some symmetry:")
        census = Census(term.model, run, part and part[:2]).take(term.group)
        classes += term.share * census.total
        if censuses is not None:
            censuses.append(census)
    if classes % whole == 0:
        return classes // whole
    from fractions import Fraction

    return Fraction(classes, whole)
