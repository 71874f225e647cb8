"""The ways to a first solution, and to the next few, are tried in this order.

1. A short proof that there is none, or a construction, from the family.
2. If the model would be large, the finders that need none, for a head start.
3. A short search.
4. Unless the search needs no help, all the finders in turns with the search, its restarts and the
   sweep. This ends if the search keeps finding.

Whatever is left is then listed by the search alone, or from the sweep's tables.
"""

import math
from collections.abc import Generator
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from pittari.cover.model import Choice, Job
from pittari.cover.orbits import Branch
from pittari.cover.problem import Pieces, Problem, Proof
from pittari.engines.engine import Finding
from pittari.engines.search.task import SearchTask
from pittari.engines.sweep.tables import Tables
from pittari.engines.tasks import Turn
from pittari.errors import InputError
from pittari.runtime.monitor import Monitor
from pittari.runtime.run import Run
from pittari.solve.attempt import Attempt
from pittari.solve.checks import is_refuted
from pittari.solve.found import Found
from pittari.solve.sweeping import SweepTrial
from pittari.words import counted

if TYPE_CHECKING:
    from pittari.solve.team import Member, Team

UNKNOWN = Finding()


class Rest(NamedTuple):
    """This is what is left when the portfolio ends. With no field set, it is the whole search."""

    nothing: bool = False
    tables: Tables | None = None
    branches: list[Branch] | None = None


Portfolio = Generator[Found, None, Rest]
"""This gives some solutions, each once, and returns what is left."""


def portfolio(attempt: Attempt, known: Pieces | None = None) -> Portfolio:
    """Try each way to a solution, in the order above. A `known` solution comes first."""
    problem, run = attempt.problem, attempt.run
    opening = without_model(attempt) if known is None else Finding(pieces=known)
    yield from attempt.if_new(opening)
    if opening.exhausted:
        return Rest(nothing=True)
    if run.engines.forced and run.engines.forced.sweep:
        return Rest(tables=SweepTrial(problem.model, run, keep=True).start(math.inf))
    if not attempt.may_search:
        return (yield from _alone(attempt))
    if not attempt.is_large:
        return (yield from _with_model(attempt, None))
    with closing(_team(attempt)) as team:
        rest = yield from head_start(attempt, team, run.tuning.head_start_per_entry)
        return rest or (yield from _with_model(attempt, team))


def short_proof(attempt: Attempt) -> Finding:
    return Finding(exhausted=is_refuted(attempt.problem, attempt.run))


def without_model(attempt: Attempt) -> Finding:
    problem, run = attempt.problem, attempt.run
    if (proof := short_proof(attempt)).exhausted:
        return proof
    if run.engines.forced or problem.filter or not problem.shortcuts.construct:
        return UNKNOWN
    made = problem.shortcuts.construct(run)
    return Finding(exhausted=True) if isinstance(made, Proof) else Finding(pieces=made)


def _team(attempt: Attempt) -> "Team":
    """An easy puzzle never gets here, and so is spared the imports."""
    from pittari.solve.team import Member, Team

    # Of the finders that need no model, those that only find work on cells.
    coarse = attempt.problem.shortcuts.coarse()
    team = Team(attempt, lambda engine: not engine.needs_model and (engine.refutes or not coarse))
    if not attempt.run.engines.forced and (regions := attempt.problem.shortcuts.regions()):
        from pittari.solve.regions import RegionSearch

        make = partial(RegionSearch, regions, Decider)
        team.join(Member("regions", make, refutes=True, runs_ahead=False))
    return team


def head_start(
    attempt: Attempt, team: "Team", effort: float, to_count: bool = False
) -> Generator[Found, None, Rest | None]:
    """Work for an `effort` for each entry of the model, and then build the model.

    This ends after a few solutions, since whoever asks for more may want a great many. But where
    the model is past the limits, these finders are all that there is.
    """
    problem, tuning = attempt.problem, attempt.run.tuning
    entries = problem.shortcuts.entries()
    worth = entries // tuning.entries_per_solution if problem.shortcuts.coarse() else 0
    for _ in range(max(tuning.plenty, min(worth, tuning.too_many_to_enumerate)) + 1):
        if attempt.given:
            effort = min(effort, tuning.later_head_start_per_entry)
        finding = team.advance(effort * entries)
        yield from attempt.if_new(finding)
        if finding.exhausted:
            return Rest(nothing=True)
        if not finding.solved:
            break
    try:
        problem.model  # noqa: B018 (Building it shows whether it is within the limits.)
    except InputError:
        hopeless = to_count and len(attempt.given) > tuning.too_many_to_enumerate
        if hopeless or not (yield from team.until_exhausted()):
            raise
        return Rest(nothing=True)
    return None


def _alone(attempt: Attempt) -> Portfolio:
    from pittari.solve.team import Team

    with closing(Team(attempt)) as team:
        yield from team.forced()
    return Rest(nothing=True)


def short_search(attempt: Attempt, nodes: int) -> Finding:
    """Search for one solution, for so many nodes. It usually comes long before a plan would."""
    run = attempt.run
    step = SearchTask(attempt.searcher, Job()).advance(Turn(math.inf, 1, nodes), run.poll)
    if step.solutions or step.rest is None:
        run.log(f"chosen: search, which had an answer within {counted(step.nodes, 'node')}")
    return Finding(next(map(sorted, step.solutions), None), exhausted=step.rest is None)


def _with_model(attempt: Attempt, team: "Team | None") -> Portfolio:
    if attempt.problem.model.costs:
        return Rest()
    if attempt.begins_on_lists and attempt.opening.solutions:  # A second descent would be dear.
        finding = Finding(sorted(attempt.opening.solutions[0]))
        attempt.run.log("chosen: search, which had an answer at once")
    else:
        finding = short_search(attempt, attempt.short_nodes)
    yield from attempt.if_new(finding)
    if finding.exhausted or not attempt.in_any_order or (finding.solved and attempt.is_plentiful):
        return Rest(nothing=finding.exhausted)
    with closing(team or _team(attempt)) as team:
        return (yield from _in_turns(attempt, team))


def _join_with_model(attempt: Attempt, team: "Team") -> tuple["Member", "Member"]:
    """Bring in all the other members, and give the search and the sweep."""
    from pittari.solve.members import Restarts, Search, Sweep
    from pittari.solve.team import Member

    run, tuning = attempt.run, attempt.run.tuning
    search = Member("search", partial(Search, attempt), True)
    sweep = Member("sweep", partial(Sweep, attempt), True)
    search.runs_ahead = False  # It has threads of its own.
    team.invite(lambda engine: engine.needs_model)
    team.join(Member("restarts", partial(Restarts, attempt)))
    sweeps = not attempt.problem.filter and any(run.engines.offering("sweep"))
    # A search that may soon be over goes first, since the others take a while to set up.
    team.join(search, *[sweep] * sweeps, first=attempt.rough_size < tuning.stuck_nodes)
    team.reading = lambda: (
        search.finder.reading() if isinstance(search.finder, Search) else (None, None)
    )
    return search, sweep


def _in_turns(attempt: Attempt, team: "Team") -> Portfolio:
    from pittari.solve.members import Search, Sweep

    tuning = attempt.run.tuning
    search, sweep = _join_with_model(attempt, team)
    while len(attempt.given) < tuning.most_enumerated:
        finding = team.advance(math.inf)
        if team.last is sweep and isinstance(sweep.finder, Sweep):
            return Rest(tables=sweep.finder.tables)
        yield from attempt.if_new(finding)
        if finding.exhausted:
            return Rest(nothing=True)
        if search.findings >= tuning.findings_to_hand_over and isinstance(search.finder, Search):
            return Rest(branches=search.finder.left())
    return Rest()


def by_restarts(attempt: Attempt, nodes: float) -> Choice | None:
    """Look for a solution by randomised restarts. None proves nothing."""
    from pittari.solve.members import restarts

    for choice, spent in restarts(attempt.searcher, attempt.run):
        if choice is not None or (nodes := nodes - spent) <= 0:
            break
    return choice


def quickly(problem: Problem, run: Run) -> Pieces | None:
    """Give a solution if one comes within a fraction of a second. None proves nothing."""
    attempt = Attempt(problem, run.with_any_engine() if run.kernel else run)
    nodes = run.tuning.quick_try_nodes // (1 if run.kernel else 100)
    finding = without_model(attempt)
    if finding == UNKNOWN and run.kernel and problem.shortcuts.coarse():
        with closing(_team(attempt)) as team:
            return team.advance(run.tuning.team_turn).pieces
    if finding == UNKNOWN:
        finding = short_search(attempt, nodes)
    if finding == UNKNOWN:
        finding = Finding(by_restarts(attempt, nodes))
    return finding.pieces if finding.choice is None else problem.pieces(finding.choice)


class Decider:
    """This is the portfolio for one solution, in turns. It serves larger work, so logs nothing."""

    def __init__(self, problem: Problem, run: Run) -> None:
        tuning = run.tuning._replace(
            greedy_tries=run.tuning.brief_greedy_tries,
            most_cells_without_proof=run.tuning.brief_most_cells_without_proof,
        )
        quiet = Monitor(outer=run.monitor)
        self._attempt = Attempt(problem, run._replace(monitor=quiet, tuning=tuning))
        self._steps = self._decide()
        self.spent = 0.0

    def advance(self, effort: float) -> Finding:
        """A solution comes as its pieces. A first turn, however short, has a short look."""
        end = self.spent + effort
        while (finding := next(self._steps)) == UNKNOWN and self.spent < end:
            pass
        if finding.choice is not None:
            return Finding(pieces=self._attempt.problem.pieces(finding.choice))
        return Finding(pieces=finding.pieces) if finding.solved else finding

    def close(self) -> None:
        self._steps.close()

    def _decide(self) -> Generator[Finding, None, None]:
        attempt, problem, tuning = self._attempt, self._attempt.problem, self._attempt.run.tuning
        entries = problem.shortcuts.entries()
        self.spent = tuning.effort_per_problem + tuning.effort_per_built_entry * entries
        finding = without_model(attempt)
        yield self._short_search() if finding == UNKNOWN and not attempt.is_large else finding
        from pittari.solve.members import Sweep

        with closing(_team(attempt)) as team:
            if attempt.is_large:
                head_start = tuning.head_start_per_entry * entries
                while team.spent < head_start and not team.is_empty:
                    yield self._turn(team)
                yield self._short_search()
            yield Finding(exhausted=bool(problem.shortcuts.explain and problem.shortcuts.explain()))
            _, sweep = _join_with_model(attempt, team)
            while True:
                finding = self._turn(team)
                if isinstance(sweep.finder, Sweep) and (tables := sweep.finder.tables):
                    swept = team.last is sweep and tables.total
                    finding = Finding(next(tables.solutions([0]))) if swept else finding
                yield finding

    def _short_search(self) -> Finding:
        tuning, model = self._attempt.run.tuning, self._attempt.problem.model
        nodes = max(tuning.bisection_nodes, 4 * len(model.bounds))
        self.spent += nodes * self._attempt.node_cost
        return short_search(self._attempt, nodes)

    def _turn(self, team: "Team") -> Finding:
        self.spent += (effort := self._attempt.run.tuning.team_turn)
        self._attempt.run.poll()
        return team.advance(effort)
