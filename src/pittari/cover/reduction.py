"""This preprocessing blocks each option that would leave some needed item without any."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, reduce
from itertools import chain
from operator import or_

from pittari import limits
from pittari.cover.model import Model

_FRUITFUL_SHARE = 0.05
_STRIDE = 17
_KEPT_BITS = 100_000_000
_ONE = ord("1")


def reduction_cost(model: Model) -> float:
    """Say about how many nodes a search would visit in the time that `reduced` takes."""
    return len(model.options) * (20 + len(model.bounds) * len(model.options) / 40_000)


def reduced(model: Model, poll: Callable[[], None]) -> Model:
    """Each round judges all the options alike, so the blocked ones have the model's symmetries."""
    limits.reserve(sum(held[-1] for held in model.holders if held) // 7)
    columns = [_as_bits(held) for held in model.holders]
    needed = [item for item, bounds in enumerate(model.bounds) if bounds.least]
    alive = (1 << len(model.options)) - 1
    blocked: set[int] = set()
    exclusive = [held if b.most == 1 else 0 for held, b in zip(columns, model.bounds, strict=True)]

    @lru_cache(maxsize=_KEPT_BITS // (1 + len(model.options)))
    def rivals(number: int) -> int:
        return reduce(or_, map(exclusive.__getitem__, model.plain_items(number)), 0)

    def starving(item: int) -> int:
        """Give the options that clash with all of the item's, and do not hold it."""
        poll()
        suspects, held = alive & ~columns[item], model.holders[item]
        # Options that are far apart have few rivals in common.
        for number in chain.from_iterable(held[first::_STRIDE] for first in range(_STRIDE)):
            if number not in blocked and not (suspects := suspects & rivals(number)):
                break
        return suspects

    while True:
        fresh = reduce(or_, map(starving, needed), 0)
        alive ^= fresh
        blocked.update(at for at, digit in enumerate(reversed(f"{fresh:b}")) if digit == "1")
        if fresh.bit_count() <= _FRUITFUL_SHARE * alive.bit_count():
            return replace(model, blocked=tuple(sorted(blocked)))


def _as_bits(rising: list[int]) -> int:
    limits.poll()
    digits = bytearray(b"0") * (rising[-1] + 1 if rising else 1)
    for number in rising:
        digits[~number] = _ONE
    return int(digits, 2)
