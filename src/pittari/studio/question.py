"""A verb sees each question from the page in this form."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cached_property, lru_cache
from math import prod
from threading import Event
from typing import Any

import pittari
from pittari import Chess, InputError, Packing, Progress, Settings
from pittari.words import digits

Json = dict[str, Any]
Drawn = Packing | Chess

MOST_CELLS = 20_000
MOST_KINDS = 500
_AGES = 1e18
"""The page is told of no more remaining seconds than this."""


@dataclass(frozen=True)
class Question:
    fields: Json
    tell: Callable[[Json], None]
    """This sends the page a part of the answer."""
    cancel: Event

    def __getitem__(self, name: str) -> Any:
        if name not in self.fields:
            raise InputError(f"the question has no {name}")
        return self.fields[name]

    @cached_property
    def puzzle(self) -> Drawn:
        puzzle = loaded(self["text"])
        if self.fields.get("apart") and isinstance(puzzle, Packing):
            return puzzle.taken_apart()
        return puzzle

    @property
    def settings(self) -> Settings:
        return {
            "cancel": self.cancel,
            "memory": self["memory"],
            "progress": self._report,
        }

    def _report(self, progress: Progress) -> None:
        report = asdict(progress) | {"solutions": digits(progress.solutions)}
        if not (progress.remaining or 0) < _AGES:  # It may be infinite, which JSON cannot say.
            report |= {"share": 0, "remaining": _AGES}
        self.tell({"progress": report})


@lru_cache(maxsize=1)
def loaded(text: str) -> Drawn:
    """The last is kept, since it remembers its optimum from one move to the next."""
    return drawable(pittari.loads(text, format="toml"))


def drawable(puzzle: pittari.Puzzle[Any]) -> Drawn:
    """Give the same puzzle, unless the page could not show it."""
    if isinstance(puzzle, Chess):
        cells, kinds = prod(puzzle.rules.board.sides), len(puzzle.rules.units)
    elif isinstance(puzzle, Packing):
        rules = puzzle.rules
        pieces = sum(
            len(k.shape) * (k.copies.least if puzzle.rules.smallest else 1) for k in rules.kinds
        )
        cells, kinds = max(len(rules.cells) + len(rules.barred), pieces), len(rules.kinds)
    else:
        raise InputError("a cover problem has no picture, so the studio cannot show it")
    require_few(cells, kinds)
    return puzzle


def require_few(cells: int, kinds: int) -> None:
    for size, limit, what in (cells, MOST_CELLS, "cells"), (kinds, MOST_KINDS, "kinds of piece"):
        if size > limit:
            raise InputError(
                f"{f'{size:,}' if size < 10**40 else 'countless'} {what} are more than the limit"
                f" of {limit:,} in the studio; the command line takes more"
            )
