"""The sieve keeps the solutions of a job that come apart, and need keep only one of each class."""

from array import array
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from pittari.cover.model import Choice, Job
from pittari.cover.problem import Poll
from pittari.cover.symmetry import Symmetry
from pittari.disassembly.disassembler import Disassembler

if TYPE_CHECKING:
    from pittari.engines.search.filtered import ScreenedTurn
    from pittari.engines.tasks import Traversal


class SlidingSieve:
    def __init__(self, disassembler: Disassembler, group: Sequence[Symmetry]) -> None:
        @cache
        def table(number: int) -> "array[int]":
            return array("i", group[number].options)

        @lru_cache
        def symmetries_of(job: Job) -> list["array[int]"]:
            sets = sorted(job.forced), sorted(set(job.barred))
            return [
                table(number)
                for number in range(1, len(group))
                if all(group[number].image(options) == options for options in sets)
            ]

        self._disassembler = disassembler
        self._symmetries_of = symmetries_of

    def __call__(self, job: Job, found: Sequence[Choice], poll: Poll) -> list[int]:
        return self._disassembler.come_apart(job.forced, found, poll, self._symmetries_of(job))

    def screened(self, job: Job, search: "ScreenedTurn", poll: Poll) -> "Traversal":
        return self._disassembler.screened(job.forced, search, poll, self._symmetries_of(job))
