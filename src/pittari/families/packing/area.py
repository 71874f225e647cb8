"""The area alone bounds how many of each piece, and how many gaps, there can be."""

from collections.abc import Sequence
from itertools import compress
from math import gcd, lcm
from operator import mul, sub

from pittari.cover.model import Bounds
from pittari.families.amounts import Amount
from pittari.families.packing.rules import PackingRules

_ROUNDS = 4


def declared_amounts(rules: PackingRules) -> list[Bounds]:
    """Bound each kind and then the empty cells, each within what the board could hold."""
    area = len(rules.cells)
    bounds = [_capped(kind.copies, area // len(kind.shape)) for kind in rules.kinds]
    spare = sum(map(rules.may_stay_empty, rules.cells)) if rules.optional else area
    return [*bounds, _capped(rules.empty, spare)]


def possible_amounts(rules: PackingRules, limits: Sequence[Bounds] = ()) -> list[Bounds] | None:
    """Give the declared amounts within any further limits, or None if the area cannot add up.

    No solution is lost: sizes times amounts, plus the empty cells, always equal the board.
    """
    area = len(rules.cells)
    sizes = [*(len(kind.shape) for kind in rules.kinds), 1]
    bounds = declared_amounts(rules)
    bounds[: len(limits)] = map(Bounds.__and__, bounds, limits)
    for _ in range(_ROUNDS):
        leasts, mosts = zip(*bounds, strict=True)
        spare = area - sum(map(mul, leasts, sizes))
        excess = sum(map(mul, mosts, sizes)) - area
        widths = list(map(sub, mosts, leasts))
        step, slack = gcd(*compress(sizes, widths)), min(spare, excess)
        if slack < 0 or (step and spare % step) or min(widths) < 0:
            return None
        if max(map(mul, widths, sizes)) <= slack:
            return bounds
        for at in compress(range(len(sizes)), widths):
            bounds[at] &= Bounds(mosts[at] - excess // sizes[at], leasts[at] + spare // sizes[at])
    return None if any(b.impossible for b in bounds) else bounds


def _capped(amount: Amount, most: int) -> Bounds:
    return Bounds(amount.least, most if amount.most is None else min(amount.most, most))


def most_gain(goods: Sequence[tuple[Bounds, int, int]], room: int) -> int:
    """Give the most that goods could gain in so much room if they could be cut, rounded down.

    Each has an amount, a size and a gain.
    """
    scale = lcm(*(size for _, size, _ in goods))
    goods = sorted(goods, key=lambda good: -good[2] * (scale // good[1]))
    total = sum(amount.least * gain for amount, _, gain in goods)
    room -= sum(amount.least * size for amount, size, _ in goods)
    for (least, most), size, gain in goods:
        taken = max(0, min(room, (most - least) * size))
        total += taken * gain // size  # At most one good is cut, so this rounds only once.
        room -= taken
    return total


def least_area(rules: PackingRules, amounts: Sequence[Bounds], worth: int) -> int:
    """Pieces that are worth so much cover at least this."""
    kinds = zip(rules.kinds, amounts, strict=False)
    goods = [(a, rules.worth(kind), -len(kind.shape)) for kind, a in kinds if rules.worth(kind)]
    return -most_gain(goods, worth)
