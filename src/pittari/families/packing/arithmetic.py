"""Check an area or colouring argument by arithmetic alone.

An argument gives each free cell a whole number as its weight. The pieces and the empty cells must
then make up the board's weight, and the check shows that they cannot: they weigh too much, or too
little, or leave the wrong remainder. Any further rules only take solutions away, so they are left
out. Like the checker of solutions, this shares no code with the geometry, the compiler or the
engines.
"""

from collections.abc import Iterable, Mapping, Sequence
from math import gcd
from typing import Any, NamedTuple

from pittari import limits
from pittari.errors import InputError, InvalidSolutionError
from pittari.families.packing.checker import placements
from pittari.families.packing.rules import Kind, PackingRules
from pittari.placements import Cell
from pittari.words import counted, listed, quoted

_ROUNDS = 10
_LARGEST_TABLE = 10_000_000
"""The table of a knapsack takes a few seconds for so many entries."""
_MOST_SHOWN = 6


class Part(NamedTuple):
    """A part is a kind of piece or the empty cells, with its possible numbers and weights."""

    name: str
    least: int
    most: int
    weights: frozenset[int]


class Remainder:
    """This is what is left to do in a packing, once its placed pieces are taken away."""

    def __init__(self, rules: PackingRules, reach: int | None) -> None:
        """With `reach`, only solutions with at least so many of what is sought are in question."""
        self.rules = left = rules.without_placed()
        self.area = len(left.cells)
        self.spare = list(filter(left.may_stay_empty, limits.polled(left.cells)))
        self.parts = list(map(self._part, left.kinds))
        """Their weights are their sizes, and the empty cells come last."""
        most = len(self.spare) if left.empty.most is None else min(len(self.spare), left.empty.most)
        self.parts.append(Part("the empty cells", left.empty.least, most, frozenset([1])))
        if reach is not None:
            reach -= sum(worth(rules, piece.name, len(piece.cells)) for piece in rules.placed)
        self.conflict = self._by_area() or self._knapsack(reach) or self._narrow()
        """If the area alone cannot add up, this says why. Else the parts have been narrowed."""

    def _part(self, kind: Kind) -> Part:
        fits = any(placements(self.rules, kind))
        most, sizes = self.rules.most_copies(kind), frozenset(map(len, kind.shapes))
        if fits and kind.copies.least > most:  # The sum of the areas says this more clearly.
            most = kind.copies.least
        return Part(f"piece {quoted(kind.name)}", kind.copies.least, most * fits, sizes)

    def _by_area(self) -> str:
        why = mismatch(self.parts, self.area)
        return why and f"With a weight of 1 on each cell, {why}"

    def _narrow(self) -> str:
        """No part can take more room than the others leave, or less than they need it to."""
        for _ in range(_ROUNDS):
            if why := self._by_area():
                return why
            spare = self.area - sum(part.least * min(part.weights) for part in self.parts)
            excess = sum(part.most * max(part.weights) for part in self.parts) - self.area
            self.parts = [
                part._replace(
                    least=max(part.least, part.most - excess // max(part.weights)),
                    most=min(part.most, part.least + spare // min(part.weights)),
                )
                for part in self.parts
            ]
        return ""

    def _knapsack(self, reach: int | None) -> str:
        """Keep only the numbers of empty cells that some choice of pieces would leave."""
        *pieces, gaps = self.parts
        if reach is not None and self.rules.most == "cells":
            gaps, reach = gaps._replace(most=min(gaps.most, self.area - reach)), None
        if gaps.least > gaps.most:
            return (
                f"At least {counted(gaps.least, 'cell')} must stay empty, so no more are covered."
            )
        if (best := self._best_worths(pieces)) is not None:
            left = [self.area - area for area in best if reach is None or best[area] >= reach]
            if not (left := [n for n in left if gaps.least <= n <= gaps.most]):
                worthy = "" if reach is None else f" and is worth {reach} or more"
                return f"By area, no choice of the pieces leaves {_span(gaps)} cells empty{worthy}."
            gaps = gaps._replace(least=min(left), most=max(left))
        self.parts[-1] = gaps
        return ""

    def _best_worths(self, pieces: Sequence[Part]) -> dict[int, int] | None:
        """For each area that pieces can make up, give the most that they can be worth.

        A piece with several sizes is allowed all its copies in each, which can only help it.
        """
        batches, best = [], {0: 0}
        for kind, (_, least, most, sizes) in zip(self.rules.kinds, pieces, strict=True):
            for size in sorted(sizes):
                needed, each = least * (len(sizes) == 1), worth(self.rules, kind.name, size)
                best = {area + needed * size: gain + needed * each for area, gain in best.items()}
                batches += [(n * size, n * each) for n in _batches(most - needed)]
        if len(batches) * self.area > _LARGEST_TABLE:
            return None
        for size, gain in batches:
            for area, other in limits.polled(list(best.items())):
                if area + size <= self.area and best.get(area + size, -1) < other + gain:
                    best[area + size] = other + gain
        return best

    def covered(self, weights: Mapping[Cell, int], other: int) -> list[set[tuple[int, int]]]:
        """For each part, give the size and the weight of each way that it can lie."""
        ways: list[Iterable[Sequence[Cell]]] = [
            (piece.cells for piece in placements(self.rules, kind)) for kind in self.rules.kinds
        ]
        ways.append([cell] for cell in self.spare)
        return [
            {(len(cells), sum([weights.get(cell, other) for cell in cells])) for cells in of_part}
            if part.most
            else set()
            for part, of_part in zip(self.parts, ways, strict=True)
        ]


def worth(rules: PackingRules, name: str, size: int) -> int:
    """Say what a piece of some size adds to the number sought."""
    return size if rules.most == "cells" else rules.worth(rules.by_name[name])


def _batches(number: int) -> list[int]:
    """Any number up to this one is a sum of some of these."""
    powers = [1 << n for n in range((number + 1).bit_length() - 1)]
    return [*powers, number - sum(powers)] if number > sum(powers) else powers


def mismatch(parts: Sequence[Part], total: int) -> str:
    """Say why the parts cannot weigh the total, or nothing if this arithmetic cannot tell."""
    for name, least, most, _ in parts:
        if least > most:
            return f"for {name}, at least {least} must be used, but there is room for {most}."
    used = [part for part in parts if part.most]
    low = sum(min(n * min(part.weights) for n in (part.least, part.most)) for part in used)
    high = sum(max(n * max(part.weights) for n in (part.least, part.most)) for part in used)
    base = sum(part.least * min(part.weights) for part in used)
    steps = [weight - min(part.weights) for part in used for weight in part.weights]
    step = gcd(*steps, *(min(part.weights) for part in used if part.least < part.most))
    if not low <= total <= high:
        verdict = low if low == high else f"at least {low}" if total < low else f"at most {high}"
    elif step and (total - base) % step:
        verdict = f"a multiple of {step}" + f" plus {base % step}" * bool(base % step)
    else:
        return ""
    rows = [f"  {p.name}: {_span(p)}, each of weight {_choices(p.weights)}" for p in used]
    text = f"the board weighs {total}, but what lies on it weighs {verdict}."
    return "\n".join([text, *["The rules and the area allow these:"] * bool(rows), *rows])


def _span(part: Part) -> str:
    return str(part.least) if part.least == part.most else f"{part.least} to {part.most}"


def _choices(weights: frozenset[int]) -> str:
    if len(weights) > _MOST_SHOWN:
        step = gcd(*(weight - min(weights) for weight in weights))
        return f"{min(weights)} to {max(weights)}, in steps of {step}"
    return listed(list(map(str, sorted(weights))), "or")


def check_argument(rules: PackingRules, argument: object) -> str:
    """Give the arithmetic in words, or raise InvalidSolutionError if it shows nothing."""
    reach, weights, other = read_argument(argument)
    if reach is not None and not rules.most:
        raise InvalidSolutionError('the argument has "at_least", but the puzzle seeks no number')
    left = Remainder(rules, reach)
    if strangers := weights.keys() - set(left.rules.cells):
        raise InvalidSolutionError(f"{list(min(strangers))} is not a free cell of the board")
    if left.conflict:
        return left.conflict
    parts = [
        part._replace(weights=frozenset(weight for _, weight in ways))
        for part, ways in zip(left.parts, left.covered(weights, other), strict=True)
    ]
    if why := mismatch(parts, sum(weights.values()) + other * (left.area - len(weights))):
        return f"By these weights, {why}"
    raise InvalidSolutionError("the argument does not hold: by its weights, the pieces may fit")


def read_argument(argument: Any) -> tuple[int | None, dict[Cell, int], int]:
    """Give the number in question, the weights of some cells, and the weight of the others."""
    try:
        reach, other = argument.get("at_least"), argument.get("other_cells", 0)
        colours = [(colour["weight"], colour["cells"]) for colour in argument.get("colours", ())]
        pairs = [(tuple(cell), weight) for weight, cells in colours for cell in cells]
        numbers = [0 if reach is None else reach, other, *(n for c, w in pairs for n in (w, *c))]
        is_sound = argument["argument"] in ("area", "colouring") and all(
            type(number) is int and abs(number) < 10**limits.AMOUNT_DIGITS for number in numbers
        )
    except (AttributeError, KeyError, TypeError):
        is_sound = False
    if not is_sound:
        raise InputError(
            'an argument is written {"argument": "colouring", "colours": [{"weight": 1, "cells":'
            ' [[0, 0], ...]}, ...], "other_cells": -1}, in whole numbers'
        )
    if len(weights := dict(pairs)) < len(pairs):
        raise InputError("the argument names a cell twice")
    return reach, weights, other
