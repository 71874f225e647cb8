"""A team's finders take turns on one problem, on as many threads as there are.

Each finder gets the same efforts in the same order whatever the others do, and its answers are read
in a fixed order. So a thread may do a finder's next turn ahead of time, and the result never
depends on the threads or the clock.
"""

import math
import os
from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import cached_property, partial
from typing import TYPE_CHECKING

from pittari import limits
from pittari.engines.engine import Engine, Finder, Finding
from pittari.errors import StoppedError
from pittari.runtime.machine import require_process
from pittari.runtime.monitor import Monitor, Reading
from pittari.runtime.run import Run
from pittari.solve.attempt import Attempt
from pittari.solve.found import Found

# On one thread this library is never needed, and it takes long to import.
if TYPE_CHECKING:
    from concurrent.futures import Future, ThreadPoolExecutor

_WAIT_SECONDS = 0.02


@dataclass(eq=False)
class Member:
    name: str
    make: Callable[[Run], Finder | None]
    """This is called at its first turn, so a finder that is never needed costs nothing."""
    enumerates: bool = False
    refutes: bool = False
    runs_ahead: bool = True
    finder: Finder | None = None
    ahead: "Future[tuple[Finding, int]] | None" = None
    findings: int = 0


class _TeamMonitor(Monitor):
    """The finders' threads report nothing, and stop when the team does."""

    def __init__(self, outer: Monitor) -> None:
        super().__init__(outer=outer)
        self.closed = False

    def poll(self) -> None:
        if self.closed:
            from concurrent.futures import CancelledError

            raise CancelledError
        super().poll()


class Team:
    """This gives its members turns, in a fixed order, until one has an answer."""

    def __init__(
        self, attempt: Attempt, wanted: Callable[[Engine], bool] = bool, least_share: float = 0
    ) -> None:
        """It starts with the engines that are `wanted`, and keeps those that suit well enough."""
        self._attempt = attempt
        self._least_share = least_share
        self._monitor = _TeamMonitor(attempt.run.monitor)
        self._process = os.getpid()
        self._threads: ThreadPoolExecutor | None = None
        self._members: list[Member] = []
        self._turn = self._turns = self._placed = 0
        self._fullest: Finder | None = None
        self.spent = 0.0
        """A member with a share of 1 has had this much effort."""
        self.last: Member | None = None
        """This member gave the latest answer."""
        self.reading: Callable[[], Reading] | None = None
        self.invite(wanted)

    def invite(self, wanted: Callable[[Engine], bool]) -> None:
        """Let those engines join. None of them can apply a filter."""
        for engine in self._attempt.run.engines.declaring("find"):
            if wanted(engine) and not self._attempt.problem.filter:
                make = partial(_made if engine.pausable else _LongTurns, engine, self._attempt)
                self.join(Member(engine.name, make, engine.enumerates, engine.refutes))

    def join(self, *members: Member, first: bool = False) -> None:
        if first:
            self._turn = len(self._members)
        self._members += members

    @property
    def is_empty(self) -> bool:
        return not self._members

    def advance(self, effort: float) -> Finding:
        """Work until there is a solution, or none is left, or the effort is spent."""
        end = self.spent + effort
        while self._members and self.spent < end:
            self._turn %= len(self._members)
            if (finding := self._next(self._members[self._turn])) != Finding():
                return finding
        return Finding()

    def until_exhausted(self) -> Generator[Found, None, bool]:
        """Say whether every solution was given. If not, the finders have all given up."""
        while (finding := self.advance(math.inf)) != Finding():
            yield from self._attempt.if_new(finding)
            if finding.exhausted:
                return True
        return False

    def forced(self) -> Generator[Found, None, None]:
        """Give every solution, where the user has chosen the only member."""
        engines = self._attempt.run.engines
        if (yield from self.until_exhausted()):
            return
        if self.last is None and engines.forced:
            raise engines.refusal(engines.forced.scope or "cannot solve this puzzle")
        raise StoppedError(f'the engine "{engines.name}" gave up without an answer')

    def _next(self, member: Member) -> Finding:
        run = self._attempt.run
        if member.finder is None:
            member.finder = member.make(run._replace(monitor=self._monitor, checkpoint=None))
        if (finder := member.finder) is None or finder.share < self._least_share:
            self._members.remove(member)
            return Finding()
        limits.poll()
        (finding, placed), self.last = self._answer(member, finder), member
        if placed > self._placed:
            self._placed, self._fullest = placed, finder
        run.report("finding", len(self._attempt.given), self.reading, self._placed or None)
        # One that enumerates keeps its turn for several finds, since each find may be very quick.
        member.findings += finding.solved
        if not (
            finding.solved and member.enumerates and member.findings % run.tuning.finds_per_turn
        ):
            self.spent += run.tuning.team_turn / len(self._members)
            self._turn, self._turns = self._turn + 1, self._turns + 1
        proved = member.enumerates or (member.refutes and not member.findings)
        if finding.exhausted or (member.ahead is None and finder.gave_up):
            self._members.remove(member)
        finding = finding._replace(exhausted=finding.exhausted and proved)
        if finding != Finding() and member.findings == finding.solved:
            run.log(f"chosen: {member.name}")
        return finding

    def _answer(self, member: Member, finder: Finder) -> tuple[Finding, int]:
        run = self._attempt.run
        turn = partial(_turn, finder, run.tuning.team_turn * finder.share)
        if self._threads:
            require_process(self._process)
        if member.ahead is None and self._fullest is None:
            self._fullest = finder
        if member.ahead:
            from concurrent.futures import wait

            while not wait([member.ahead], _WAIT_SECONDS).done:
                run.poll()
                limits.poll()
        answer, member.ahead = member.ahead.result() if member.ahead else turn(), None
        # Many a puzzle is over within the first turns, before threads could start.
        shared = run.threads > 1 and self._turns >= len(self._members) > 1
        if shared and member.runs_ahead and answer[0] == Finding() and not finder.gave_up:
            from concurrent.futures import ThreadPoolExecutor

            self._threads = self._threads or ThreadPoolExecutor(run.threads, "pittari")
            member.ahead = self._threads.submit(turn)
        return answer

    def close(self) -> None:
        self._monitor.closed = True
        if os.getpid() != self._process:
            return
        if self._threads:
            self._threads.shutdown(cancel_futures=True)
        for member in self._members:
            if member.finder:
                member.finder.close()
        self._monitor.closed = False  # A sweep's tables outlive the team, and still poll.
        if self._fullest and not self._attempt.given:
            self._attempt.partial = self._fullest.partial


def _made(engine: Engine, attempt: Attempt, run: Run) -> Finder | None:
    """Asking about an obstacle may load a library, so it waits until the engine has its turn."""
    return engine.find(attempt.problem, run) if engine.find and not engine.obstacle() else None


def _turn(finder: Finder, effort: float) -> tuple[Finding, int]:
    return finder.advance(effort), finder.placed


class _LongTurns(Finder):
    """This saves up the effort of a finder that cannot be paused, and spends ever more at once."""

    def __init__(self, engine: Engine, attempt: Attempt, run: Run) -> None:
        self.share = run.tuning.unpausable_share
        self._make = partial(_made, engine, attempt, run)
        self._growth = run.tuning.effort_growth
        self._saved = math.inf if run.engines.forced else 0
        self._due: float = run.tuning.cpsat_from
        small = attempt.problem.model.entries <= run.tuning.most_unpausable_entries
        self._may_run = small or bool(run.engines.forced)

    @cached_property
    def _finder(self) -> Finder | None:
        return self._make() if self._may_run else None

    def advance(self, effort: float) -> Finding:
        self._saved += effort
        if self._saved < self._due:
            return Finding()
        finding = self._finder.advance(self._saved) if self._finder else Finding()
        self.gave_up = not self._finder or finding.solved or math.isinf(self._saved)
        self._saved, self._due = 0, self._due * self._growth
        return finding
