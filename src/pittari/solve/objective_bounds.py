"""An optimum lies between the best solution so far and a bound that none can beat."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import Any

from pittari import limits
from pittari.cover.model import NO_BUDGET, Bounds, Choice
from pittari.cover.problem import Decision, Pieces, Reach
from pittari.placements import Placement, plain, read_placements


class ObjectiveBounds:
    """A score is the number sought, times -1 if the fewest are wanted."""

    def __init__(self, within: Callable[[Bounds], Decision], sign: int, reach: Reach) -> None:
        """With several totals, a solution must also lead to one for each lower score."""
        self._within = lru_cache(maxsize=6)(within)
        self.sign = sign
        self.floor, self.bound = sorted([sign * reach.least, sign * reach.most])
        """No solution scores more than the bound."""
        self.proved_by = reach.proved_by
        """This names what gave the bound, unless that was a search."""
        self._top = self.bound
        self.score = self.floor - 1
        self.pieces: Pieces | None = None
        self._best: Choice | None = None

    @cached_property
    def widest(self) -> Decision:
        return self.between(self.floor, self._top)

    @property
    def settled(self) -> bool:
        return self.score >= self.bound

    @property
    def best(self) -> Choice | None:
        """This has only options that all the decision problems have in common."""
        if self._best is None and self.pieces is not None:
            self._best = sorted(map(self._options.__getitem__, self.pieces))
        return self._best

    @cached_property
    def _options(self) -> dict[Placement, int]:
        options = {}
        for option in range(self.widest.common):
            limits.poll()
            options.update(dict.fromkeys(self.widest.problem.pieces([option]), option))
        return options

    def between(self, low: int, high: int) -> Decision:
        return self._within(Bounds(*sorted([self.sign * low, self.sign * high])))

    def at_least(self, score: int) -> Decision:
        """Give a problem that has a solution within `budget` just if this score can be reached."""
        return self.between(score, score if len(self.widest.totals) > 1 else self._top)

    def budget(self, score: int) -> int:
        pricing = self.widest.pricing
        return pricing.top - pricing.scale * score if pricing else NO_BUDGET

    def note(self, decision: Decision, choice: Choice) -> None:
        """Keep a solution, unless a better one is known. Options past the model's are ignored."""
        model, pricing = decision.problem.model, decision.pricing
        choice = [option for option in choice if option < len(model.options)]
        if pricing:
            score = (pricing.top - model.cost(choice)) // pricing.scale
        else:
            score = self.sign * model.uses(choice)[decision.totals[0]]
        if score >= self.score:
            best = sorted(n for n in choice if n < decision.common)
            self.score, self.pieces, self._best = score, decision.problem.pieces(best), best

    def note_pieces(self, score: int, pieces: Pieces) -> None:
        if score >= self.score:
            self.score, self.pieces, self._best = score, pieces, None

    def rule_out(self, score: int, proved_by: str = "") -> None:
        if score <= self.bound:
            self.bound, self.proved_by = score - 1, proved_by

    def draft(self) -> Callable[[], dict[str, Any]]:
        """Give a function that writes for JSON what is known now."""
        known = {"score": self.score, "bound": self.bound, "proved_by": self.proved_by}
        pieces = self.pieces
        return lambda: known | {"pieces": None if pieces is None else plain(pieces)}

    def restore(self, saved: dict[str, Any]) -> None:
        if saved["pieces"] is not None:
            self.note_pieces(saved["score"], tuple(read_placements(saved)))
        self.rule_out(saved["bound"] + 1, saved["proved_by"])
