"""An engine declares here what it can do. The verbs know engines only through this."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from pittari.cover.model import Choice, Model
from pittari.cover.problem import Context, Pieces, Problem
from pittari.cover.symmetry import Symmetry
from pittari.engines.tasks import Searcher, Task
from pittari.errors import DisagreementError

if TYPE_CHECKING:
    from pittari.cover.plain_cnf import PlainFormula
    from pittari.cover.stages import Program
    from pittari.engines.sweep.sweeper import Sweeper

ABILITIES = ("find", "refute", "count", "list", "optimise")


class Finding(NamedTuple):
    """A finding is the outcome of a look for one solution. With no field set, it says "unknown"."""

    choice: Choice | None = None
    pieces: Pieces | None = None
    """This stands in for `choice`, where a solution was made without the model."""
    exhausted: bool = False
    """This says that there is no solution besides any that is given here."""

    @property
    def solved(self) -> bool:
        return self.choice is not None or self.pieces is not None


class Finder(ABC):
    """A finder looks for solutions, and can be paused. The same efforts give the same finds."""

    share = 1.0
    """This says how well it suits the problem, as a share of the effort that the best deserves."""

    gave_up = False
    """It sets this when it can do no more, and has proved nothing."""

    @abstractmethod
    def advance(self, effort: float) -> Finding:
        """Go on looking, for an effort that is counted, in units of about 100 ns."""

    @property
    def partial(self) -> Pieces:
        """These are the most pieces that it has placed together so far, if it can tell."""
        return ()

    @property
    def placed(self) -> int:
        """This is the length of `partial`. It is read after every turn, so it must be quick."""
        return len(self.partial)

    def close(self) -> None:  # noqa: B027 (Most finders hold no threads.)
        """This is called when it will get no more turns."""


class Score(NamedTuple):
    """A score is the outcome of a look for the best solution."""

    choice: Choice | None = None
    bound: int | None = None
    """No solution scores more."""
    settled: bool = False
    """This says that the choice is the best, or that there is none."""


class Tabulated(NamedTuple):
    total: int | None
    """This is None if it gave up."""
    effort: float
    peak_bytes: int


class Tabulator(Protocol):
    """This counts one model in one go, or gives up. It raises MemoryError if it lacks room."""

    @property
    def can_count(self) -> bool: ...

    def beats_the_sweep(self, effort: float) -> bool:
        """Say whether it should be tried first, where a search would take so much effort."""

    def count(self, effort: float, report: Callable[[float], None]) -> Tabulated:
        """It often reports the share that is done. To stop it, raise from there."""


class Optimiser(Protocol):
    @property
    def score(self) -> Score:
        """This is up to date even after `improve` was stopped."""

    def improve(self, effort: float) -> None: ...


class Refuter(ABC):
    """This works in turns on a proof, in DRAT, that a formula cannot be satisfied."""

    @abstractmethod
    def advance(self, effort: float) -> bool:
        """Go on for some effort, and say whether the proof is complete."""

    @abstractmethod
    def lines(self) -> Iterator[str]:
        """Give the lines of the complete proof, each with its ending."""

    @abstractmethod
    def close(self) -> None: ...

    @staticmethod
    def satisfied() -> DisagreementError:
        """Give the error for a formula that can be satisfied after all."""
        return DisagreementError("the proof met a solution that the search had missed")


class Engine(NamedTuple):
    """An engine fills in the methods that it has, and its abilities follow from those."""

    name: str
    search: Callable[[Model, Context], Searcher] | None = None
    """A backtracking search takes jobs, so it gets symmetry, threads, checkpoints and filters."""
    sweep: "Callable[[Program, bool, int, Context], Sweeper] | None" = None
    """A sweep is given its program, whether to keep its tables, and its bytes of memory."""
    tabulate: Callable[[Model, Sequence[Symmetry], Context], Tabulator] | None = None
    """A tabulator is given the model's group too."""
    counter: Callable[[Problem, Context], Task | None] | None = None
    """A special counter gives None for a problem that it does not know."""
    find: Callable[[Problem, Context], Finder | None] | None = None
    """This too may give None. If the model has costs, a finder must give a cheapest solution."""
    optimise: Callable[[Model, Sequence[int], int, Context], Optimiser] | None = None
    """An optimiser is given the items that count the score, and its sign."""
    prove: "Callable[[PlainFormula, Context], Refuter] | None" = None
    """A refuter writes a proof that others can check."""
    refutes: bool = False
    """This says that its finder can prove that there is no solution."""
    enumerates: bool = False
    """This says that its finder never gives a solution twice, and is exhausted only after all."""
    needs_model: bool = True
    """Where this is false, its finder can start before the model is built, or without one."""
    pausable: bool = True
    """Where this is false, its finder starts afresh at each call, so it gets a few long turns."""
    automatic: Sequence[str] = (
        "search",
        "sweep",
        "tabulate",
        "counter",
        "find",
        "optimise",
        "prove",
    )
    """These methods may run when no engine is forced."""
    branching: str = ""
    """Searches that give the same name here walk the same tree."""
    native: bool = True
    """Where this is false, forcing the engine keeps the whole run in Python."""
    obstacle: Callable[[], str] = str
    """This says why it cannot run here, or nothing if it can."""
    scope: str = ""
    """This says which problems it takes, if not all."""

    @property
    def abilities(self) -> set[str]:
        if self.search or self.sweep:
            return set(ABILITIES)
        counts = self.tabulate or self.counter or self.enumerates
        methods = (self.find, self.refutes, counts, self.enumerates, self.optimise)
        return {ability for ability, method in zip(ABILITIES, methods, strict=True) if method}
