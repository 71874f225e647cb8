"""A count can be split by the set of pieces that each solution uses."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace

from pittari.cover.problem import Pieces, Problem
from pittari.errors import StoppedError
from pittari.placements import Placement, dumped
from pittari.runtime.run import Run
from pittari.solve import count
from pittari.solve.found import one_by_one
from pittari.solve.result import Result
from pittari.solve.solutions import solutions

_MOST_CODES = 2**36
"""The weights of all the options must add up to less than 2**62, and there are fewer than 2**26."""


class PieceSet(tuple[str, ...]):
    """These are the names of some pieces in sorted order, each as often as it is used."""

    __slots__ = ()

    @classmethod
    def of(cls, pieces: Pieces) -> "PieceSet":
        return cls(sorted([piece.name for piece in pieces]))

    def __str__(self) -> str:
        """A name that is not one word is quoted, so that no two sets read alike."""
        return " ".join(
            (name if re.fullmatch(r"\w+", name) else dumped(name)) + f"*{copies}" * (copies > 1)
            for name, copies in Counter(self).items()
        )


class SetCode:
    """A set is a mixed-radix number with a digit for each kind, so any engine can add it up."""

    def __init__(self, most: Mapping[str, int]) -> None:
        self._radices = {name: most[name] + 1 for name in sorted(most)}
        self._units, unit = dict[str, int](), 1
        for name, radix in self._radices.items():
            self._units[name], unit = unit, unit * radix
        self.fits = unit <= _MOST_CODES

    def __call__(self, piece: Placement) -> int:
        return self._units[piece.name]

    def decoded(self, result: Result) -> Result:
        counts = ((self._set(code), ways) for code, ways in (result.by or {}).items())
        return _with_sets(result, counts)

    def _set(self, code: int) -> PieceSet:
        return PieceSet(
            name
            for name, radix in self._radices.items()
            for _ in range(code // self._units[name] % radix)
        )


def count_by_listing(problem: Problem, run: Run, symmetry: str) -> Result:
    """Where there are too many sets for a code, each solution is looked at."""
    tally: Counter[PieceSet] = Counter()
    result = Result(count=0, distinct=None, complete=False)
    with suppress(StoppedError):
        for found in one_by_one(solutions(problem, run), run):
            tally[PieceSet.of(found.pieces)] += 1
        result = count.count(problem, run, symmetry)
    return _with_sets(replace(result, count=tally.total()), tally.items())


def _with_sets(result: Result, counts: Iterable[tuple[PieceSet, int]]) -> Result:
    return replace(result, by=dict(sorted(counts)))
