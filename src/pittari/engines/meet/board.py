"""A model's items are sorted into cells, counters and single pieces, for kernel/meet/board.hpp.

Any such sorting gives the right count. It is a good one if each option's cells are near each other
in the order of the items, as they are in a packing.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pittari import limits
from pittari.cover.model import ONCE, Bounds, Model
from pittari.cover.symmetry import Symmetry

_KEY_BITS, _MOST_PIECES, _NO_PIECE, _MOST_WEIGHT = 64, 22, 31, 127


class Move(NamedTuple):
    cell: int
    clashes: int
    adds: int
    piece: int = _NO_PIECE
    weight: int = 1


class Board(NamedTuple):
    moves: Sequence[Move]
    cells: int
    pieces: int
    window_bits: int
    start: int
    ranges: Sequence[tuple[int, int, int]]

    @property
    def front_bits(self) -> int:
        """Count the bits of a key that are ever used."""
        window = (1 << self.window_bits) - 1
        span = max((move.clashes & window for move in self.moves), default=0).bit_length()
        return span + sum(mask.bit_count() for mask, _, _ in self.ranges)


_IMPOSSIBLE = Board(moves=(), cells=1, pieces=0, window_bits=1, start=0, ranges=())


class _Counters:
    """Each counter gets a field at the top of the key, whose top bit is set when it is full.

    An option that takes several of it may overfill it once, which the last check finds.
    """

    def __init__(self, bounds: dict[int, Bounds]) -> None:
        self.shift, self.start = _KEY_BITS, 0
        self.ranges: list[tuple[int, int, int]] = []
        self.moves: dict[int, tuple[int, int]] = {}
        """Each counter has the bit that it clashes with, and the number that it adds."""
        for item, (least, most) in bounds.items():
            width = (most - 1).bit_length()
            self.shift = max(0, self.shift - width - 1)
            unit, full = 1 << self.shift, 1 << width
            self.start += (full - most) * unit
            self.ranges.append(((2 * full - 1) * unit, (full - most + least) * unit, full * unit))
            self.moves[item] = full * unit, unit


def board_of(model: Model, group: Sequence[Symmetry]) -> Board | None:
    """Give None for a model with colours, costs or weights, or whose fronts are too wide."""
    if model.colours or model.costs or model.weights or model.goal:
        return None
    bounds, holders = model.bounds, model.holders
    if any(least > min(most, len(holders[item])) for item, (least, most) in enumerate(bounds)):
        return _IMPOSSIBLE
    # An item rules out nothing if it is not needed, and all its options cannot overfill it.
    binding = [
        item
        for item, (least, most) in enumerate(bounds)
        if most and (least or most < len(holders[item]))
    ]
    single = [item for item in binding if bounds[item].most == 1]
    pieces = single_pieces(model)
    cells = {item: n for n, item in enumerate(item for item in single if item not in pieces)}
    weights = dict.fromkeys(_usable(model), 1)
    counted = [item for item in binding if bounds[item].most > 1]
    if restricted := _restriction(model, group, cells, pieces):
        item, orbits = restricted
        for number in holders[item]:
            weights[number] = weights.get(number, 0) * orbits.get(number, 0)
        if item in pieces:
            # As a counter it is part of the front, which is dead once its last place has passed.
            pieces = {other: n for n, other in enumerate(p for p in pieces if p != item)}
            counted.append(item)
    counters = _Counters({item: bounds[item] & Bounds(0, len(holders[item])) for item in counted})
    window_bits = min(counters.shift, _KEY_BITS - 1)
    if len(pieces) > _MOST_PIECES or not (cells and window_bits):
        return None
    moves = [Move(cell, 1, 1) for item, cell in cells.items() if not bounds[item].least]
    for number, weight in limits.polled(weights.items()):
        if not weight:
            continue
        option = model.options[number]
        own = [cells[item] for item in option if item in cells]
        if not own or max(own) - min(own) >= window_bits:
            return None
        first, piece = min(own), _NO_PIECE
        clashes = adds = sum([1 << cell - first for cell in own])
        for item in option:
            if item in counters.moves:
                flag, unit = counters.moves[item]
                clashes, adds = clashes | flag, adds + unit
            piece = pieces.get(item, piece)
        moves.append(Move(first, clashes, adds, piece, weight))
    return Board(moves, len(cells), len(pieces), window_bits, counters.start, counters.ranges)


def single_pieces(model: Model) -> dict[int, int]:
    """Number the items that look like pieces. They come last in a packing, or first."""
    items = range(len(model.bounds))
    return max(_pieces(model, reversed(items)), _pieces(model, items), key=len)


def _pieces(model: Model, items: Iterable[int]) -> dict[int, int]:
    """Take the first few single items, for as long as each is needed and no option has two."""
    pieces: dict[int, int] = {}
    taken: set[int] = set()
    for item in (item for item in items if model.bounds[item].most == 1):
        if model.bounds[item] != ONCE or not taken.isdisjoint(model.holders[item]):
            break
        pieces[item] = len(pieces)
        taken.update(model.holders[item])
    return pieces if len(pieces) > 1 else {}


def _usable(model: Model) -> list[int]:
    dead = {*model.blocked}
    for item, bounds in enumerate(model.bounds):
        dead.update(() if bounds.most else model.holders[item])
    for number, option in enumerate(limits.polled(model.options)):
        if len(set(option)) < len(option) and any(
            option.count(item) > model.bounds[item].most for item in option
        ):
            dead.add(number)
    return [number for number in range(len(model.options)) if number not in dead]


def _restriction(
    model: Model, group: Sequence[Symmetry], cells: dict[int, int], pieces: dict[int, int]
) -> tuple[int, dict[int, int]] | None:
    """Choose an item that is used once, and give the options that stand for its orbits, with sizes.

    The symmetries must keep the item. Then the options of one orbit are in equally many solutions.
    The best piece is the one that is sure to be placed soonest.
    """
    if not 1 < len(group) <= _MOST_WEIGHT:
        return None

    def is_kept(item: int) -> bool:
        return model.bounds[item] == ONCE and all(s.items[item] == item for s in group)

    def first_cell(number: int) -> int:
        return min((cells[item] for item in model.options[number] if item in cells), default=0)

    def orbits(item: int) -> dict[int, int]:
        sizes: dict[int, int] = {}
        seen: set[int] = set()
        for number in sorted(limits.polled(model.holders[item]), key=first_cell):
            if number not in seen:
                seen |= (orbit := {symmetry.options[number] for symmetry in group})
                sizes[number] = len(orbit)
        return sizes

    if choices := [(item, orbits(item)) for item in filter(is_kept, pieces)]:
        return min(choices, key=lambda choice: (max(map(first_cell, choice[1])), len(choice[1])))
    item = max(filter(is_kept, cells), key=lambda item: len(model.holders[item]), default=None)
    return None if item is None else (item, orbits(item))
