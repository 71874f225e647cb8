"""Make many starting positions with one completion each, graded by their difficulty."""

from collections.abc import Generator, Iterator, Sequence
from math import inf
from random import Random
from typing import NamedTuple

from pittari.cover.model import Choice, Job
from pittari.cover.problem import Problem, Series
from pittari.engines.search.task import SearchTask
from pittari.engines.tasks import Searcher, Task, Turn
from pittari.runtime.run import Run
from pittari.solve import objective
from pittari.solve.attempt import Attempt
from pittari.solve.difficulty import GRADES, MOST_GUESSES, Difficulty, Grader
from pittari.solve.found import Found
from pittari.solve.shuffle import shuffled_solution
from pittari.solve.solutions import solve

# A seed's challenges depend on these two numbers.
_PATIENCE = 30
"""A grade is given up after so many failures in a row."""
_MOST_FAIR_GUESSES = 10_000
"""No challenge is made much harder than this, since no person could finish it."""


class Graded(NamedTuple):
    """This holds no model, since many would fill the memory."""

    difficulty: Difficulty
    solution: Found


def difficulty(problem: Problem, run: Run) -> Difficulty:
    """The placed pieces cost no step."""
    problem = objective.settled(problem, run) or problem
    placed, options = set(problem.placed), range(len(problem.model.options))
    given = [n for n in options if placed.intersection(problem.pieces([n]))] if placed else []
    return Grader(problem.model, run.poll).measure(given)


def graded(problem: Problem, run: Run) -> Graded:
    """Measure and solve a problem that is known to have a solution."""
    found = solve(problem, run)
    assert found
    assert problem.starting_from
    unbuilt = problem.starting_from(problem.placed)
    return Graded(difficulty(problem, run), Found(unbuilt, None, tuple(found.pieces), found.notes))


def up_to_two(searcher: Searcher, forced: Sequence[int], run: Run) -> list[Choice]:
    """Give two of the solutions that have some options, or all if there are fewer."""
    found: list[Choice] = []
    task: Task | None = SearchTask(searcher, Job(tuple(forced)))
    while task and len(found) < 2:
        step = task.advance(Turn(inf, 2), run.poll)
        found, task = [*found, *step.solutions], step.rest
    return found[:2]


def challenges(
    problem: Problem, grade: str | None, seed: int | None, run: Run
) -> Generator[Graded, None, None]:
    """The grades take turns, and one that yields nothing new leaves its share to the others."""
    if (settled := objective.settled(problem, run)) is None:
        return
    if isinstance(problem.objective, Series):
        problem = settled  # Clues belong to one board.
    maker = _Maker(problem, settled, Random(seed), run.quiet())
    grades = [grade] if grade else list(GRADES)
    for wanted in grades:
        if made := maker.of_grade(wanted):
            yield made
            grades.append(wanted)


class _Maker:
    """Clues are forced options of one model, so trying a position builds nothing."""

    def __init__(self, problem: Problem, settled: Problem, random: Random, run: Run) -> None:
        self._problem, self._settled, self._random, self._run = problem, settled, random, run
        self._attempt = Attempt(settled, run)
        self._grader = Grader(settled.model, run.poll)
        self._seen: set[frozenset[int]] = set()
        self._spare: dict[str, list[Graded]] = {grade: [] for grade in GRADES}
        """These came out at another grade than was wanted."""

    def of_grade(self, grade: str) -> Graded | None:
        assert self._problem.starting_from
        for solution in () if self._spare[grade] else self._solutions():
            clues = self._thinned(solution, min(MOST_GUESSES[grade], _MOST_FAIR_GUESSES))
            if frozenset(clues) not in self._seen:
                self._seen.add(frozenset(clues))
                made = graded(self._problem.starting_from(self._settled.pieces(clues)), self._run)
                self._spare[made.difficulty.grade].append(made)
                if self._spare[grade]:
                    break
        return self._spare[grade].pop() if self._spare[grade] else None

    def _solutions(self) -> Iterator[list[int]]:
        """Give the options that place the pieces of some random solutions."""
        for _ in range(_PATIENCE):
            if (found := shuffled_solution(self._settled, self._random, self._run)) is None:
                return
            clues = self._of_pieces(self._attempt.choice_of(found))
            # Where pieces may be left out, a solution can be part of a larger one.
            while larger := [
                more
                for more in map(self._of_pieces, self._completions(clues))
                if len(more) > len(clues)
            ]:
                clues = larger[0]
            yield clues

    def _of_pieces(self, choice: Choice) -> list[int]:
        return [option for option in sorted(choice) if self._settled.pieces([option])]

    def _completions(self, clues: Sequence[int]) -> list[Choice]:
        return up_to_two(self._attempt.searcher, clues, self._run)

    def _thinned(self, clues: list[int], most_guesses: float) -> list[int]:
        """Take away each piece that the others imply, unless that needs too many guesses."""
        placed = set(self._problem.placed)
        order = [n for n in clues if not self._settled.pieces([n])[0].is_among(placed)]
        self._random.shuffle(order)
        for option in order:
            fewer = [n for n in clues if n != option]
            is_implied = len(self._completions(fewer)) == 1
            if is_implied and self._grader.measure(fewer, most_guesses).guesses <= most_guesses:
                clues = fewer
        return clues
