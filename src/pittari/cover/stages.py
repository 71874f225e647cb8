"""This module compiles a model to the stages of a frontier sweep.

A state is a key: an integer with a field for each item on the frontier. A stage makes one of its
moves, which chooses an option or none. Then the items that no later option holds are checked
and cleared, and their fields go to other items.

- An item that is used at most once has one bit.
- A counted item has a number. If only its lower bound can matter, the number stops there.
- A coloured item has two bits for each bit of its colours: a colour sets one of each pair and
  needs the other clear, and no colour sets and needs both.
- A goal's item has no field. Its uses are costs, so of the ways to a state only the best go on.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from pittari import limits
from pittari.cover.model import NO_BUDGET, Model
from pittari.cover.ordering import Orderer

WORD_BITS = 64


class Field(NamedTuple):
    shift: int
    width: int

    @property
    def mask(self) -> int:
        return ((1 << self.width) - 1) << self.shift

    def read(self, key: int) -> int:
        return key >> self.shift & (1 << self.width) - 1


class Charge(NamedTuple):
    field: Field
    amount: int
    limit: int
    saturates: bool
    """If this is true, the number stops at the limit. If not, a move past it is refused."""


class Move(NamedTuple):
    option: int | None
    clashes: int = 0
    sets: int = 0
    charges: Sequence[Charge] = ()
    cost: int = 0


class Stage(NamedTuple):
    moves: Sequence[Move]
    anchor: int = 0
    """All the options clash with this bit. A state that has it passes with no move."""
    required: int = 0
    floors: Sequence[tuple[Field, int]] = ()
    cleared: int = 0


@dataclass(frozen=True, eq=False, repr=False)
class Program:
    stages: Sequence[Stage]
    """The last has no moves, and the states that reach it are the solutions."""
    bits: int
    priced: bool
    weight: Field
    """A key holds the sum of the model's weights here."""
    budget: float = inf
    """An end that costs more is no solution."""


class _Rule(NamedTuple):
    """This says what a key must remember about an item."""

    width: int
    least: int
    limit: int
    kind: int


_IDLE, _SINGLE, _COUNTED, _SATURATING, _COLOURED = range(5)


class _Fields:
    """This hands out fields, so that no number lies across two words."""

    def __init__(self) -> None:
        self.bits = 0
        self._free: dict[int, list[Field]] = {}

    def take(self, width: int) -> Field:
        if free := self._free.get(width):
            return free.pop()
        if (room := -self.bits % WORD_BITS) < width:
            self._free.setdefault(1, []).extend(Field(self.bits + n, 1) for n in range(room))
            self.bits += room
        self.bits += width
        return Field(self.bits - width, width)

    def give_back(self, field: Field) -> None:
        self._free.setdefault(field.width, []).append(field)


def compile_sweep(model: Model, most_bits: int, poll: Callable[[], None]) -> Program | None:
    """Give the program, or None if its keys would have more than `most_bits`."""
    rules = _rules(model)
    if any(rule.least > rule.limit for rule in rules):
        return Program([Stage([]), Stage([])], 0, bool(model.costs), Field(0, 0))
    groups = _groups(model, rules, poll)
    last = {
        i: at
        for at, (_, group) in enumerate(limits.polled(groups))
        for n in group
        for i in model.options[n]
    }
    fields = _Fields()
    heaviest = sum(max(model.weight([n]) for n in group) for _, group in groups)
    weight = fields.take(heaviest.bit_length())
    placed: dict[int, Field] = {}
    stages = []
    for at, (anchor, group) in enumerate(groups):
        poll()
        items = dict.fromkeys(i for n in group for i in model.options[n] if rules[i].width)
        for item in items:
            if item not in placed:
                placed[item] = fields.take(rules[item].width)
        if fields.bits > most_bits:
            return None
        moves = [_move(model, number, rules, placed, weight) for number in group]
        if anchor is None or not rules[anchor].least:
            moves.append(Move(None))
        anchor_bit = 0 if anchor is None else placed[anchor].mask
        closing = [(rules[item], placed.pop(item)) for item in items if last[item] == at]
        needed = [(rule, field) for rule, field in closing if rule.least]
        stages.append(
            Stage(
                moves,
                anchor_bit,
                required=sum(field.mask for rule, field in needed if rule.kind == _SINGLE),
                floors=[(field, rule.least) for rule, field in needed if rule.kind != _SINGLE],
                cleared=sum(field.mask for _, field in closing),
            )
        )
        for _, field in closing:
            fields.give_back(field)
    if not (model.goal and stages):
        return Program([*stages, Stage([])], fields.bits, bool(model.costs), weight)
    # Every way makes a move at the first stage, so a toll there keeps all costs above 0.
    tolled = [move._replace(cost=move.cost + NO_BUDGET) for move in stages[0].moves]
    stages[0] = stages[0]._replace(moves=tolled)
    least, most = model.bounds[model.goal.item]
    budget = NO_BUDGET + (-least if model.goal.sign > 0 else most)
    return Program([*stages, Stage([])], fields.bits, True, weight, budget)


def _rules(model: Model) -> list[_Rule]:
    colours = [0] * len(model.bounds)
    for option, tints in zip(model.options, model.colours, strict=False):
        for item, colour in zip(option, tints, strict=True):
            colours[item] = max(colours[item], colour)
    rules = []
    for (least, most), holders, highest in zip(
        limits.polled(model.bounds), model.holders, colours, strict=True
    ):
        supply = len(holders)
        if least > min(most, supply):
            rules.append(_Rule(0, least, -1, _IDLE))
        elif (supply <= most and least == 0) or (model.goal and model.goal.item == len(rules)):
            rules.append(_Rule(0, 0, 0, _IDLE))
        elif highest:
            rules.append(_Rule(2 * max(1, (highest - 1).bit_length()), 0, 0, _COLOURED))
        elif most == 1 and len(set(holders)) == supply:
            rules.append(_Rule(1, least, 1, _SINGLE))
        elif supply <= most:
            rules.append(_Rule(least.bit_length(), least, least, _SATURATING))
        else:
            rules.append(_Rule(max(1, most.bit_length()), least, most, _COUNTED))
    return rules


def _groups(
    model: Model, rules: list[_Rule], poll: Callable[[], None]
) -> list[tuple[int | None, list[int]]]:
    """Give the options of each stage, with any single-use item that they share."""
    options = model.options
    if not all(rule.width for rule in rules):
        options = [
            tuple([item for item in option if rules[item].width])
            for option in limits.polled(options)
        ]
    bits = [rule.width // 2 + 1 if rule.kind == _COLOURED else rule.width for rule in rules]
    groups: list[tuple[int | None, list[int]]] = []
    for item, numbers in Orderer(options, bits, poll).best():
        if item is not None and rules[item].kind == _SINGLE:
            groups.append((item, numbers))
        else:
            groups += [(None, [number]) for number in numbers]
    return groups + [(None, [number]) for number, option in enumerate(options) if not option]


def _move(
    model: Model, number: int, rules: list[_Rule], placed: dict[int, Field], weight: Field
) -> Move:
    clashes = sets = 0
    counted = []
    for item, colour in zip(model.options[number], model.colours_of(number), strict=True):
        width, _, _, kind = rules[item]
        if kind == _SINGLE or (kind == _COLOURED and not colour):
            clashes |= placed[item].mask
            sets |= placed[item].mask
        elif kind == _COLOURED:
            rails = (colour - 1) << width // 2 | ~(colour - 1) & (1 << width // 2) - 1
            sets |= rails << placed[item].shift
            clashes |= placed[item].mask ^ rails << placed[item].shift
        elif kind != _IDLE:
            counted.append(item)
    charges = [
        Charge(placed[item], amount, rules[item].limit, rules[item].kind == _SATURATING)
        for item, amount in (Counter(counted).items() if counted else ())
    ]
    if model.weights and model.weights[number]:
        charges.append(Charge(weight, model.weights[number], (1 << weight.width) - 1, False))
    cost = model.cost([number])
    if model.goal:
        cost = -model.goal.sign * model.options[number].count(model.goal.item)
    return Move(number, clashes, sets, charges, cost)
