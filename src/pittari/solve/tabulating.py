"""The engines that count in one go, with tables, are tried before a long search.

Like the sweep, such an engine gets the effort that the search is expected to take, and gives up as
soon as it is on course to need more. It saves nothing and uses no cluster, so a run that wants
either lets it take only a short time.
"""

import math
from collections.abc import Callable, Sequence

from pittari.cover.model import Model
from pittari.cover.symmetry import Symmetry
from pittari.engines.engine import Tabulator
from pittari.errors import MemoryLimitError
from pittari.runtime import memory
from pittari.runtime.monitor import Reading
from pittari.runtime.run import Run

_ITEMS_PER_WORD, _ITEMS_PER_FACTOR, _DEAREST = 64, 16, 4
"""A search whose nodes take more than one word runs past its expected effort, by up to so much."""


class TableTrial:
    def __init__(self, model: Model, group: Sequence[Symmetry], effort: float, run: Run) -> None:
        """The search is expected to take so much effort."""
        tuning, self._run = run.tuning, run
        effort *= min(max(1, (len(model.bounds) - _ITEMS_PER_WORD) / _ITEMS_PER_FACTOR), _DEAREST)
        self._search_effort = effort
        worthwhile = tuning.small_search + tuning.tabulating_effort_per_entry * model.entries
        engines = (
            run.engines.offering("tabulate") if effort >= worthwhile or run.engines.forced else ()
        )
        self._untried = [(e.name, e.tabulate(model, group, run)) for e in engines if e.tabulate]
        if run.checkpoint or run.scheduler is not None:
            effort = min(effort, tuning.unsaved_effort)
        self._effort = math.inf if run.engines.forced else effort

    @property
    def is_over(self) -> bool:
        return not self._untried

    @property
    def is_possible(self) -> bool:
        return any(tabulator.can_count for _, tabulator in self._untried)

    @property
    def comes_first(self) -> bool:
        """Say whether it is to be tried before the sweep."""
        return any(tabulator.beats_the_sweep(self._search_effort) for _, tabulator in self._untried)

    def count(self) -> int | None:
        """Give None if another way must count. Each engine is tried only once."""
        while self._untried:
            name, tabulator = self._untried.pop(0)
            if tabulator.can_count and (total := self._attempt(name, tabulator)) is not None:
                return total
        return None

    def _attempt(self, name: str, tabulator: Tabulator) -> int | None:
        run = self._run
        if run.engines.forced and (run.checkpoint or run.scheduler is not None):
            run.monitor.warn(f'The engine "{name}" saves nothing, and runs on this machine alone.')
        try:
            total, effort, peak_bytes = tabulator.count(self._effort, self._reporter())
        except MemoryError:
            if run.engines.forced:
                raise MemoryLimitError(
                    f'"{name}" needs more memory than is allowed; use the engine "auto"'
                ) from None
            run.log(f"{name}: given up, as it needs more memory than is allowed")
            return None
        if total is None and run.engines.forced:
            raise run.engines.refusal("cannot count a puzzle that may have so many solutions")
        if total is None:
            run.log(f"{name}: given up, after an effort of {effort:.1e}")
        else:
            run.log(f"{name}: an effort of {effort:.1e}, in {memory.written(peak_bytes)}")
            run.log(f"chosen: {name}")
        return total

    def _reporter(self) -> Callable[[float], None]:
        run, started = self._run, self._run.monitor.seconds

        def report(share: float) -> None:
            def reading() -> Reading:
                return share, (run.monitor.seconds - started) * (1 - share) / max(share, 1e-3)

            run.poll()
            run.report("sweep", 0, reading)

        return report
