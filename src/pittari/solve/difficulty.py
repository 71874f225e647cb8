"""Difficulty is the work of a careful person who always looks where there is least choice.

That is Knuth's minimum-remaining-values rule. This search shares nothing with the engines, so no
tuning of theirs changes a grade.
"""

from collections.abc import Iterable
from math import inf
from typing import Any, NamedTuple

from pittari.cover.model import Model
from pittari.cover.problem import Poll
from pittari.words import counted

MOST_GUESSES = {"easy": 0, "medium": 10, "hard": 100, "expert": inf}
GRADES = tuple(MOST_GUESSES)


class Difficulty(NamedTuple):
    """These are the steps that it takes to try everything. More guesses sort as harder."""

    guesses: int
    """So many steps were one of several ways."""
    forced: int
    """So many steps were the only way."""

    @property
    def grade(self) -> str:
        return next(grade for grade, most in MOST_GUESSES.items() if self.guesses <= most)

    def to_dict(self) -> dict[str, Any]:
        return {"grade": self.grade, "guesses": self.guesses, "forced": self.forced}

    def __str__(self) -> str:
        guesses = counted(self.guesses, "guess", "guesses")
        return f"{self.grade}: {guesses}, {counted(self.forced, 'forced step')}"


class Grader:
    """A position is the options that still fit, as bits, and how often each item is used."""

    def __init__(self, model: Model, poll: Poll) -> None:
        self._model, self._poll = model, poll
        self._holders = [_bits(set(holders), len(model.options)) for holders in model.holders]
        self._needed = [(item, least) for item, (least, _) in enumerate(model.bounds) if least]
        self._plain = model.plain_options()
        self._coloured: dict[tuple[int, int], int] = {}
        self._repeaters: dict[int, list[int]] = {}
        """These options use an item more than once."""
        for number, option in enumerate(model.options):
            poll()
            for use in zip(option, model.colours[number], strict=True) if model.colours else ():
                self._coloured[use] = self._coloured.get(use, 0) | 1 << number
            if len(set(option)) < len(option):
                for item in {item for item in option if option.count(item) > 1}:
                    self._repeaters.setdefault(item, []).append(number)
        self._start = _bits(set(range(len(model.options))) - {*model.blocked}, len(model.options))
        for item, bounds in enumerate(model.bounds):
            self._start &= ~self._too_large(item, bounds.most)

    def measure(self, given: Iterable[int], most_guesses: float = inf) -> Difficulty:
        """Start with some options chosen. The work stops once there are too many guesses."""
        live, uses = self._start, [0] * len(self._model.bounds)
        for option in given:
            live = self._choose(option, live, uses)
        guesses, forced, stack = 0, 0, [(live, uses)]
        while stack and guesses <= most_guesses:
            self._poll()
            live, uses = stack.pop()
            ways, options = self._least_choice(live, uses)
            guesses, forced = guesses + ways * (ways > 1), forced + (ways == 1)
            for _ in range(ways):
                first, after = options & -options, uses.copy()
                stack.append((self._choose(first.bit_length() - 1, live, after), after))
                options, live = options ^ first, live ^ first
        return Difficulty(guesses, forced)

    def _least_choice(self, live: int, uses: list[int]) -> tuple[int, int]:
        """Give the fewest ways in which some need can be met next, and the options that meet it."""
        fewest, best = 0, 0
        for item, least in self._needed:
            if (need := least - uses[item]) > 0:
                options = live & self._holders[item]
                # If k more are needed, the first of them cannot be among the last k - 1 options.
                ways = options.bit_count() - (0 if item in self._repeaters else need - 1)
                if ways <= 0:
                    return 0, 0
                if ways < fewest or not fewest:
                    fewest, best = ways, options
        return fewest, best

    def _choose(self, option: int, live: int, uses: list[int]) -> int:
        model, gone = self._model, 1 << option
        for item in self._plain[option]:
            uses[item] += 1
            gone |= self._too_large(item, model.bounds[item].most - uses[item])
        if model.colours:
            for item, colour in zip(model.options[option], model.colours[option], strict=True):
                if colour:
                    gone |= self._holders[item] & ~self._coloured[item, colour]
        return live & ~gone

    def _too_large(self, item: int, room: int) -> int:
        """Give the options that would use an item more often than there is room for."""
        if room <= 0:
            return self._holders[item]
        options = self._model.options
        return sum(1 << n for n in self._repeaters.get(item, ()) if options[n].count(item) > room)


def _bits(numbers: Iterable[int], size: int) -> int:
    packed = bytearray(size // 8 + 1)
    for number in numbers:
        packed[number >> 3] |= 1 << (number & 7)
    return int.from_bytes(packed, "little")
