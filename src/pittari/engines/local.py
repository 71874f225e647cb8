"""A local search finds covers by a few options, as in domination. It proves nothing."""

from pittari.cover.model import Model
from pittari.cover.problem import Context, Problem
from pittari.engines import kernel
from pittari.engines.engine import Engine, Finder, Finding
from pittari.engines.search.native import NativeSearcher

_WORK_PER_EFFORT = 100
_MOST_WORK = 2**60


class LocalSearch(Finder):
    """kernel/local/local_search.hpp gives the method. It ends at its first solution."""

    def __init__(self, model: Model, context: Context) -> None:
        self.share = context.tuning.local_search_share
        indexed = NativeSearcher(model, context.kernel, context.tuning).indexed
        self._native = context.kernel.LocalSearch(indexed, context.seed % 2**64)
        self._poll = context.poll

    def advance(self, effort: float) -> Finding:
        choice = self._native.advance(int(min(effort * _WORK_PER_EFFORT, _MOST_WORK)), self._poll)
        self.gave_up = choice is not None
        return Finding() if choice is None else Finding(sorted(choice))


def _finder(problem: Problem, context: Context) -> Finder | None:
    model = problem.model
    suits = model.cardinality_item is not None and not (model.colours or model.costs)
    return LocalSearch(model, context) if suits else None


LOCAL = Engine(
    "local",
    find=_finder,
    obstacle=lambda: "" if kernel.current() else '"local" needs the compiled kernel; use "auto"',
    scope="only covers items at least once with a limited number of options, and has no colours",
)
