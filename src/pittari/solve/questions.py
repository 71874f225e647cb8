"""These methods work on an optimum in turns, and go on each time from where they were."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from pittari.cover.problem import Decision
from pittari.engines.engine import Finding
from pittari.runtime.run import Run
from pittari.solve.attempt import Attempt
from pittari.solve.objective_bounds import ObjectiveBounds

if TYPE_CHECKING:
    from pittari.solve.team import Team


class Answerer(Protocol):
    def advance(self, effort: float) -> Finding: ...

    def close(self) -> None: ...


@dataclass(eq=False)
class Question:
    """This asks whether some score can be reached, and starts afresh when that score changes."""

    _bounds: ObjectiveBounds
    _score: Callable[[], int]
    _answerer: Callable[[Decision, int], Answerer]
    """An answerer is made from a decision problem and its budget."""
    _run: Run
    _asked: tuple[int, Decision, Answerer] | None = None
    _credit: float = 0

    def advance(self, effort: float) -> None:
        bounds, turn = self._bounds, self._run.tuning.question_turn
        self._credit += effort
        while self._credit > 0 and not bounds.settled:
            self._run.poll()
            if not self._asked or self._asked[0] != self._score():
                self.close()
                decision = bounds.at_least(score := self._score())
                self._asked = score, decision, self._answerer(decision, bounds.budget(score))
            score, decision, answerer = self._asked
            self._credit -= turn
            finding = answerer.advance(turn)
            if finding.choice is not None:
                bounds.note(decision, finding.choice)
            elif finding.exhausted:
                bounds.rule_out(score)

    def close(self) -> None:
        if self._asked:
            self._asked[2].close()


class EngineTeam:
    """These are the finders on a model. They load only after some effort has been saved."""

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self._team: Team | None = None
        self._paid = 0.0 if attempt.run.engines.forced else -attempt.run.tuning.optimum_turn

    def advance(self, effort: float) -> Finding:
        self._paid += effort
        if self._paid <= 0:
            return Finding()
        from pittari.solve.team import Team

        engines = self._attempt.run.engines
        team = self._team or Team(self._attempt, lambda e: e.pausable and e.needs_model)
        self._team = team
        if team.is_empty and engines.forced:
            raise engines.refusal(engines.forced.scope or "cannot solve this puzzle")
        return team.advance(self._paid - team.spent)

    def close(self) -> None:
        if self._team:
            self._team.close()


class Relaxing:
    """This lowers the bound to that of the linear relaxation."""

    def __init__(self, bounds: ObjectiveBounds, run: Run) -> None:
        self._bounds = bounds
        self._run = run
        self._credit = -float(bounds.widest.problem.model.entries)
        self._efforts = self._steps()

    def advance(self, effort: float) -> None:
        self._credit += effort * self._run.tuning.relaxation_share
        while self._credit > 0 and not self._bounds.settled:
            self._run.poll()
            self._credit -= next(self._efforts, self._credit)

    def _steps(self) -> Iterator[float]:
        from pittari.cover.relaxation import Relaxation

        bounds, widest = self._bounds, self._bounds.widest
        model, (top, scale) = widest.problem.model, widest.pricing or (0, 1)
        if widest.pricing:
            gains = [-cost for cost in model.costs]
        else:
            gains = [bounds.sign * option.count(widest.totals[0]) for option in model.options]
        for effort, gain in Relaxation(model, gains).steps():
            if gain is not None:
                bounds.rule_out((top + gain) // scale + 1, "relaxation")
            yield effort
