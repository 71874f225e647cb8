"""Find the compiled kernel that suits this machine, and declare the types of what it offers."""

import os
import warnings
from collections.abc import Callable, MutableSequence, Sequence
from functools import cache
from importlib import import_module
from typing import Protocol, cast

from pittari.cover.model import Choice
from pittari.cover.orbits import Rounds
from pittari.cover.problem import Poll
from pittari.errors import InputError, keyword

_VARIABLE = "PITTARI_KERNEL"


class NativeModel(Protocol):
    def traverse(
        self,
        forced: Sequence[int],
        barred: Sequence[int],
        budget: int,
        path: Sequence[int],
        floor: int,
        seconds: float,
        nodes: int,
        solutions: int,
        dense_columns: int,
        bitsliced_nodes: int,
        poll: Poll,
        screens: Sequence[object],
        /,
    ) -> tuple[int, int, list[list[int]], tuple[list[int], int] | None, dict[int, int], int]: ...

    def probe(
        self,
        forced: Sequence[int],
        barred: Sequence[int],
        budget: int,
        descents: int,
        heaviest: float,
        most_nodes: int,
        seed: int,
        dense_columns: int,
        poll: Poll,
        /,
    ) -> tuple[float, int, float]: ...

    def bitsliced_size(
        self, forced: Sequence[int], barred: Sequence[int], seed: int, /
    ) -> float | None: ...

    def children(
        self, forced: Sequence[int], barred: Sequence[int], budget: int, poll: Poll, /
    ) -> tuple[bool, list[int]]: ...

    def children_along(
        self,
        forced: Sequence[int],
        barred: Sequence[int],
        budget: int,
        path: Sequence[int],
        poll: Poll,
        /,
    ) -> list[list[int]]: ...


Words = list[int]
"""These are the 64-bit parts of a number, the lowest first."""
NativeState = tuple[Words, int, Words]


class NativeSweep(Protocol):
    def run(
        self, budget: float, threads: int, poll: Poll, rest: Poll, /
    ) -> tuple[bool, int, int]: ...

    def add(self, stage: int, limbs: int, records: Sequence[int], /) -> None: ...

    def rewind(self, shift: int, fixed: Words, /) -> None: ...

    def is_whole(self) -> bool: ...

    def write_pending(self, write: Callable[[int, int, bytes], object], /) -> None: ...

    def stage(self) -> int: ...

    def work(self) -> int: ...

    def tally(self, absent: Words, telling: Words, /) -> list[tuple[Words, Words]]: ...

    def ends(self) -> list[NativeState]: ...

    def arrivals(
        self, stage: int, targets: list[tuple[int, Words]], poll: Poll, /
    ) -> list[tuple[int, int, NativeState]]: ...


class NativeJsonWriter(Protocol):
    def lines(
        self, rounds: Rounds, solutions: Sequence[Choice], left_out: Sequence[Choice], /
    ) -> tuple[int, str]: ...


class QueensCounter(Protocol):
    """This counts by a sum over slices, which depend on n alone. Threads may share it."""

    @property
    def slice_count(self) -> int: ...

    def count(
        self, first: int, stride: int, slices: int, seconds: float, poll: Poll, /
    ) -> tuple[int, int]:
        """Give the sum, and how many slices it took in before the time ran out."""


class MeetingBoard(Protocol):
    def count(
        self,
        steps: float,
        threads: int,
        memory: int,
        short_list: int,
        report: Callable[[float], None],
        /,
    ) -> tuple[int | None, float, int]:
        """Give the count unless it gave up, the steps taken, and the most bytes held."""


class NativeBeam(Protocol):
    def advance(self, work: int, poll: Poll, /) -> bool:
        """Say whether it has found a solution."""

    def work(self) -> int: ...

    def best(self) -> list[tuple[int, list[int]]]:
        """Give the kind and the cells of each piece in the fullest packing so far."""


class BrickSearch(Protocol):
    @property
    def finished(self) -> bool: ...

    def advance(self, work: int, poll: Poll, /) -> list[tuple[int, list[int], list[int]]] | None:
        """Give the kind, the corner and the sides of each brick in a new packing."""


class NativeLocalSearch(Protocol):
    def advance(self, work: int, poll: Poll, /) -> list[int] | None: ...


class RectangleCounter(Protocol):
    def count(
        self, paths: Sequence[Sequence[int]], seconds: float, nodes: int, poll: Poll, /
    ) -> tuple[int, float, list[list[int]]]:
        """Give the packings found, the nodes, and the paths that are left."""

    def branch(self, paths: Sequence[Sequence[int]], /) -> list[list[int]]: ...

    def probe(self, paths: Sequence[Sequence[int]], seed: int, /) -> tuple[float, int, float]:
        """Give the fields of a Size."""


class Kernel(Protocol):
    """kernel/bindings/module.cpp defines this module. Its flat arrays must be `array`s."""

    Beam: Callable[..., NativeBeam]
    """It takes the fields of a Tiling, a seed, and the bytes allowed."""
    LocalSearch: Callable[[NativeModel, int], NativeLocalSearch]
    MeetingBoard: Callable[..., MeetingBoard]
    """It takes the fields of a Board of engines/meet/board.py."""
    QueensBorders: Callable[[int, int], QueensCounter]
    QueensJoin: Callable[[int, int, int, int], QueensCounter]

    def repair_queens(
        self,
        rows: MutableSequence[int],
        barred: Sequence[int],
        seed: int,
        swaps: int,
        poll: Poll,
        /,
    ) -> bool: ...

    def brick_search(
        self,
        sides: Sequence[int],
        kinds: Sequence[tuple[int, int, Sequence[Sequence[int]]]],
        blocks: Sequence[tuple[Sequence[int], Sequence[int]]],
        waste: tuple[int, int],
        seed: int,
        memory: int,
        /,
    ) -> BrickSearch | None: ...

    def flattened(self, rows: Sequence[Sequence[int]], start: int, /) -> tuple[bytes, bytes]: ...

    def rectangle_counter(
        self,
        sides: Sequence[int],
        kinds: Sequence[tuple[int, int, Sequence[Sequence[int]]]],
        memory: int,
        /,
    ) -> RectangleCounter | None: ...

    def Model(
        self,
        least: Sequence[int],
        most: Sequence[int],
        starts: Sequence[int],
        entries: Sequence[int],
        colours: Sequence[int],
        costs: Sequence[int],
        weights: Sequence[int],
        in_order: bool,
        cardinality_item: int,
        /,
    ) -> NativeModel: ...

    def Sweep(
        self, code: Sequence[int], key_bits: int, priced: bool, keep: bool, memory: int, /
    ) -> NativeSweep: ...

    def JsonWriter(
        self, members: Sequence[tuple[str, Callable[[int], str], str | None]], options: int, /
    ) -> NativeJsonWriter: ...

    def images(self, rounds: Rounds, solution: Choice, /) -> list[Choice]: ...

    def least_in_class(
        self, maps: list[tuple[int, ...]], solutions: Sequence[Choice], /
    ) -> list[Choice]: ...

    def runs_avx2(self) -> bool: ...

    def runs_avx512(self) -> bool: ...


NAMES = ("python", "portable", "avx2", "avx512")
"""These are the code paths, slowest first."""

_failures: dict[str, str] = {}
"""This says why each kernel that is installed did not load."""


@cache
def _load(name: str) -> Kernel | None:
    """Give a compiled kernel if it runs here. The portable one says which others can."""
    if name != "portable" and not _load("portable"):
        return None
    module = f"pittari._kernel_{name}"
    try:
        if name != "portable" and not getattr(_load("portable"), f"runs_{name}")():
            return None
        return cast(Kernel, import_module(module))
    except (ImportError, OSError, AttributeError, RuntimeError, SystemError) as error:
        if not (isinstance(error, ModuleNotFoundError) and error.name == module):
            _failures[name] = f"the {name} kernel is installed but does not load ({error})"
        return None


def available() -> dict[str, Kernel | None]:
    """Give the code paths that run here, slowest first."""
    return {"python": None} | {name: kernel for name in NAMES[1:] if (kernel := _load(name))}


@cache
def _fastest() -> str:
    """The result is cached so that the warning is given once."""
    name = next(filter(_load, reversed(NAMES[1:])), "python")
    for failed, failure in _failures.items():
        if NAMES.index(failed) > NAMES.index(name):
            advice = f"Using the slower {name} kernel, since {failure}. Install pittari again."
            warnings.warn(advice, RuntimeWarning, stacklevel=2)
    return name


def kernel_name() -> str:
    """Name the code path that runs: "avx512", "avx2", "portable" or "python".

    PITTARI_KERNEL overrides it.
    """
    if not (forced := os.environ.get(_VARIABLE)):
        return _fastest()
    name = keyword(forced, NAMES, _VARIABLE)
    if name != "python" and not _load(name):
        unable = "this processor" if _load("portable") else "this installation"
        failure = _failures.get(name) or _failures.get("portable")
        cause = failure or f"{unable} cannot run the {name} kernel"
        raise InputError(f"{_VARIABLE}: {cause}; unset the variable")
    return name


def current() -> Kernel | None:
    return None if (name := kernel_name()) == "python" else _load(name)
