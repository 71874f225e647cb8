"""This module chooses between the search and the sweep.

Probes estimate a search well enough, but nothing estimates a sweep. So the sweep is tried, with
as much work as the search is expected to take, and gives up as soon as it is on course to need
more. Where it is no use, its states multiply at once and it gives up early. If the search then
runs far past its estimate, the sweep is tried again. Work is counted, never timed, so the choice
is the same on every machine that has the memory.
"""

import math
from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from pittari.cover.model import Model
from pittari.engines.search.sizing import Sizer
from pittari.engines.sweep.tables import Tables
from pittari.errors import MemoryLimitError
from pittari.runtime import memory
from pittari.runtime.monitor import Reading
from pittari.runtime.run import Run

if TYPE_CHECKING:
    from pittari.cover.stages import Program
    from pittari.engines.sweep.sweeper import Effort, Sweeper

HOPELESS_NODES = 1e15
_LONG_SEARCH = 1e8


def is_forced(run: Run) -> bool:
    """Say whether the user's engine sweeps, so that nothing is to be searched."""
    return bool(run.engines.forced and run.engines.forced.sweep)


class SweepTrial:
    """Each method gives the tables if the sweep finishes, and None if the search must go on."""

    def __init__(self, model: Model, run: Run, keep: bool, repeatable: bool = False) -> None:
        """`keep` keeps the tables that solutions are read from. With `repeatable`, a lack of
        memory stops the run, since the search would number the solutions in another way."""
        self._model = model
        self._run = run
        self._keep = keep
        self._repeatable = repeatable
        self._engine = next(run.engines.offering("sweep"), None)
        self._steps_per_node = run.tuning.sweep_steps_per_node
        self._spent = 0
        self._budget = 0.0
        self.work = 0.0
        """The attempts so far did as much as a search would in so many nodes."""
        self._next_try = math.inf
        self._postponed = 0.0

    def postpone(self, nodes: float) -> None:
        """Start only if the search is not over after a short try."""
        self._postponed, self._next_try = nodes, self._run.tuning.first_try_nodes

    def start(
        self, nodes: float, sizer: Sizer | None = None, is_last: bool = True
    ) -> Tables | None:
        """Sweep if that may beat a search of about so many nodes, as the sizer prices them."""
        run, tuning = self._run, self._run.tuning
        if run.engines.forced:
            return self.attempt(math.inf)
        self._price_nodes(sizer)
        run.log(f"search: about {nodes:.1e} nodes")
        self._next_try = max(worthwhile := self._worthwhile(), nodes * tuning.sweep_retry_growth)
        if nodes < worthwhile:
            run.log("sweep: not tried, as setting it up would not pay for so small a search")
        elif tables := self.attempt(nodes / self._handicap):
            return tables
        if is_last:
            run.log("chosen: search")
        return None

    def glance(self, nodes: float, sizer: Sizer) -> Tables | None:
        """Sweep if that is over sooner than a search of about so many nodes could be planned."""
        tuning = self._run.tuning
        self._price_nodes(sizer)
        if self._run.engines.forced or nodes < tuning.first_try_nodes or nodes < self._worthwhile():
            return None
        return self.attempt(min(nodes * tuning.sweep_glance_share, tuning.first_try_nodes))

    def revise(self, nodes: float) -> Tables | None:
        """Sweep again if the search now looks far longer than it did."""
        if self._run.engines.forced or 4 * nodes < self._next_try or nodes < self._worthwhile():
            return None
        self._next_try = nodes * self._run.tuning.sweep_retry_growth
        return self.attempt(nodes / self._handicap)

    def _price_nodes(self, sizer: Sizer | None) -> None:
        """Nodes are dearer in a large model, but so are tables that must be kept."""
        tuning = self._run.tuning
        steps = tuning.sweep_steps_per_node * (sizer.leaf_discount if sizer else 1)
        steps = tuning.sweep_steps_per_bitsliced_node if sizer and sizer.bitsliced else steps
        dearness = max(1, math.sqrt(self._model.entries / tuning.usual_entries))
        dearness *= 1 if self._model.cardinality_item is None else tuning.bounded_node_cost
        self._steps_per_node = steps * (1 if self._keep else dearness)

    @property
    def _handicap(self) -> float:
        """Each single piece can double the states, so a count's sweep is less likely to win."""
        most = 1 if self._keep else self._run.tuning.most_sweep_handicap
        return min(most, math.sqrt(1 + self._model.pieces**2 / 8))

    def _worthwhile(self) -> float:
        """Give the least search, in nodes, that repays the risk of setting up a sweep in vain."""
        tuning, model = self._run.tuning, self._model
        odds = 10 if self._keep else 2 * self._handicap**2
        effort = tuning.small_search + odds * tuning.nodes_per_sweep_entry * model.entries
        return effort * tuning.sweep_steps_per_node / self._steps_per_node

    def charge(self, nodes: int) -> Tables | None:
        """Note the search's progress, and sweep again if it is far past its estimate."""
        self._spent += nodes
        if self._postponed and self._spent >= self._next_try:
            nodes_in_all, self._postponed = self._postponed, 0
            return self.start(nodes_in_all)
        while self._spent >= (expected := self._next_try):
            self._next_try *= self._run.tuning.sweep_retry_growth
            self._run.log(f"search: past {expected:.1e} nodes and not finished")
            if tables := self.attempt(expected):
                return tables
        return None

    @cached_property
    def _program(self) -> "Program | None":
        from pittari.cover.stages import compile_sweep

        run = self._run
        bits = run.tuning.forced_sweep_bits if run.engines.forced else run.tuning.sweep_bits
        return compile_sweep(self._model, bits, run.poll)

    def resume(self) -> Tables | None:
        """Go on with any sweep of this model that the run's checkpoint has saved."""
        checkpoint = self._run.checkpoint
        if not (checkpoint and checkpoint.sweeping == self._name):
            return None
        return self.attempt(math.inf if is_forced(self._run) else 0)

    def forget(self) -> None:
        """Remove any such sweep."""
        if (checkpoint := self._run.checkpoint) and checkpoint.sweeping == self._name:
            from pittari.runtime.saved_sweep import discard

            discard(checkpoint)

    @property
    def _name(self) -> str:
        return f"count {self._model.digest}"

    def attempt(self, nodes: float) -> Tables | None:
        """Sweep, with the work that a search would do in so many nodes, or that a saved one had."""
        run, steps = self._run, self._steps_per_node
        if not (self._engine and self._engine.sweep):
            return None
        if (program := self._program) is None:
            if math.isinf(nodes):
                raise MemoryLimitError(
                    'the frontier is too wide for a sweep; use the engine "auto"'
                )
            self._give_up("the frontier is too wide")
            return None
        if nodes >= _LONG_SEARCH:
            self._warn()
        limit = run.memory or memory.default_limit()
        if self._model.cardinality_item is not None and not self._keep:
            # In a covering few fronts are dead, so a wide one has far too many states.
            steps *= min(1, run.tuning.covering_front_bits / max(1, program.bits)) ** 4
        self._budget = nodes * steps
        try:
            sweeper = self._engine.sweep(program, self._keep, memory.for_tables(limit), run)
            effort = self._swept(sweeper, program)
        except MemoryError:
            sweeper = None
        if sweeper is None:
            self._lack_memory(limit, self._budget / steps)
            return None
        self.work += effort.work / steps
        size = f"{len(program.stages):,} stages, a frontier of {program.bits} bits"
        if not effort.finished:
            run.log(f"sweep: {size}; given up, on course to be slower than the search")
            self.forget()
            return None
        run.log(f"sweep: {size}, {effort.work:.1e} steps in {memory.written(effort.peak_bytes)}")
        run.log(f"chosen: {self._engine.name}")
        return Tables(program, sweeper, run.poll)

    def _swept(self, sweeper: "Sweeper", program: "Program") -> "Effort":
        run = self._run
        poll = _watched(sweeper, program, run)
        if self._keep or not run.checkpoint:
            return sweeper.run(self._budget, run.threads, poll)
        from pittari.runtime.saved_sweep import SavedSweep

        saved = SavedSweep(run, self._name, program, sweeper)
        if notes := saved.restore():
            run.log("resumed, in the middle of a sweep")
            self._budget = max(self._budget, float(notes["work left"]))
        with saved.saving(lambda: {"work left": str(self._budget - sweeper.work())}) as rest:
            return sweeper.run(self._budget, run.threads, poll, rest)

    def _warn(self) -> None:
        warn = self._run.monitor.warn
        if self._run.checkpoint and self._keep:
            warn("Trying a sweep, which saves nothing until it ends. A search is saved as it goes.")
        if self._run.scheduler is not None:
            warn("Trying a sweep, which runs on this machine alone. A search uses the cluster.")

    def _lack_memory(self, limit: int, nodes: float) -> None:
        shortage = f"needs more than the {memory.written(limit)} of memory allowed"
        if nodes >= HOPELESS_NODES:
            search = "" if math.isinf(nodes) else ", and a search would take years"
            raise MemoryLimitError(f"the sweep {shortage}{search}; raise the memory limit")
        if self._repeatable:
            raise MemoryLimitError(
                f"the sweep {shortage}, and a search would draw another solution from this seed;"
                ' raise the memory limit, or use the engine "search"'
            )
        self._give_up(f"it {shortage}")

    def _give_up(self, reason: str) -> None:
        self._run.log(f"sweep: given up, as {reason}")
        self._next_try = math.inf


def _watched(sweeper: "Sweeper", program: "Program", run: Run) -> Callable[[], None]:
    """Make a poll that also reports. Early stages are cheap, so the later half sets the pace."""
    stages, times = len(program.stages), [(run.monitor.seconds, 0)]

    def reading() -> Reading:
        times.append((run.monitor.seconds, sweeper.stage()))
        (then, earlier), (now, stage) = times[(len(times) - 1) // 2], times[-1]
        return stage / stages, (stages - stage) * (now - then) / max(1, stage - earlier)

    def poll() -> None:
        run.poll()
        run.report("sweep", 0, reading)

    return poll
