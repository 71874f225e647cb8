"""The symmetries of a chess problem follow from its marked squares, so any size is cheap."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import product
from math import prod
from typing import NamedTuple

from pittari import limits
from pittari.families.chess.rules import ChessRules, Unit
from pittari.geometry.grids import CUBE, SQUARE
from pittari.placements import Cell


class BoardSymmetry(NamedTuple):
    axes: tuple[tuple[int, int, int, int], ...]
    """Each axis has the axis that it is read from, a sign, an offset, and a period or 0."""
    swaps: bool
    """This is true if the armies change colours."""
    mirrors: bool

    def image(self, cell: Cell) -> Cell:
        return tuple(
            [
                (sign * cell[axis] + offset) % period if period else sign * cell[axis] + offset
                for axis, sign, offset, period in self.axes
            ]
        )

    def images(self, cells: Collection[Cell]) -> Iterator[Cell]:
        """Move many cells an axis at a time, which is several times as quick."""
        columns = []
        for axis, sign, offset, period in self.axes:
            column = [sign * cell[axis] + offset for cell in limits.polled(cells)]
            columns.append([value % period for value in column] if period else column)
        return zip(*columns, strict=True)

    def turned(self, step: Cell) -> Cell:
        """Return the image of a step, which no shift changes."""
        return tuple([sign * step[axis] for axis, sign, _, _ in self.axes])

    def on_axes(self, coordinates: list[tuple[int, int]]) -> tuple[int, ...]:
        """Permute the armies, the directions and some pairs of an axis and a value.

        That is a far shorter permutation than of the squares, and it composes in the same way.
        """
        first = 2 + 2 * len(self.axes)
        numbers = {pair: number for number, pair in enumerate(coordinates, first)}
        moved = [int(self.swaps), 1 - self.swaps, *[0] * (first - 2 + len(coordinates))]
        for to, (axis, sign, offset, period) in enumerate(self.axes):
            moved[2 + 2 * axis : 4 + 2 * axis] = [2 + 2 * to, 3 + 2 * to][::sign]
            for (own, value), number in numbers.items():
                if own == axis:
                    image = sign * value + offset
                    moved[number] = numbers[to, image % period if period else image]
        return tuple(moved)


class Symmetries:
    def __init__(self, rules: ChessRules) -> None:
        self._rules = rules
        board = rules.board
        self._low = [0] * len(board.sides)
        if board.holes:
            drawn = [
                c for c in limits.polled(product(*map(range, board.sides))) if c not in board.holes
            ]
            lows = map(min, zip(*drawn, strict=True))
            self._low = [0 if wraps else low for low, wraps in zip(lows, board.wrap, strict=True)]
        holes = (cell for cell in board.holes if min(map(int.__sub__, cell, self._low)) >= 0)
        self._marks: dict[Cell, object] = dict.fromkeys(holes, "hole")
        self._marks |= dict.fromkeys(board.walls, "wall") | dict.fromkeys(rules.barred, "barred")
        self._marks |= {cell: rules.by_name[name] for name, cell in rules.placed}
        self._swapped: dict[object, object] = dict(
            zip(rules.units, swapped_units(rules), strict=True)
        )

    def __iter__(self) -> Iterator[BoardSymmetry]:
        """Yield every symmetry, starting with the identity."""
        for motion in self._turns():
            yield from filter(self._keeps, self._shifted(motion))

    def size(self, symmetry: str) -> int:
        """Count the different symmetries in the group "all", "rotations" or "none"."""
        if symmetry == "none":
            return 1
        board = self._rules.board
        uniform = not (self._marks or self._rules.regions)
        steps = [axis for axis, side in enumerate(board.sides) if side > self._low[axis] + 1]
        frame = [tuple(v + (a == step) for a, v in enumerate(self._low)) for step in [-1, *steps]]
        different = {
            (*map(motion.image, frame), motion.swaps)
            for motion in (self._turns() if uniform else self)
            if symmetry == "all" or not motion.mirrors
        }
        periods = (side for side, wraps in zip(board.sides, board.wrap, strict=True) if wraps)
        return len(different) * (prod(periods) if uniform else 1)

    def _turns(self) -> Iterator[BoardSymmetry]:
        """Yield the symmetries of the box, with no shift along a wrapped axis."""
        (sides, wrap), low = (self._rules.board.sides, self._rules.board.wrap), self._low
        units = [tuple(int(a == b) for a in range(len(sides))) for b in range(len(sides))]
        for turn in (SQUARE if len(sides) == 2 else CUBE).motions:
            axes = []
            for to, row in enumerate(zip(*turn.move(units), strict=True)):
                axis, sign = next((axis, sign) for axis, sign in enumerate(row) if sign)
                if (sides[to] - low[to], wrap[to]) == (sides[axis] - low[axis], wrap[axis]):
                    offset = low[to] + (-low[axis] if sign > 0 else sides[axis] - 1)
                    axes.append((axis, sign, 0, sides[to]) if wrap[to] else (axis, sign, offset, 0))
            if len(axes) == len(sides):
                for swaps in (False, True)[: len(self._rules.sides)]:
                    yield BoardSymmetry(tuple(axes), swaps, turn.mirrors or swaps)

    def _shifted(self, motion: BoardSymmetry) -> Iterator[BoardSymmetry]:
        periods = [period for *_, period in motion.axes]
        shifts: Iterable[Cell] = product(*(range(period or 1) for period in periods))
        if self._marks and any(periods):
            # A square with the rarest mark must land on another like it.
            rarest = Counter(self._marks.values()).most_common()[-1][0]
            start = motion.image(next(c for c, mark in self._marks.items() if mark == rarest))
            wanted = self._mark_after(rarest, motion)
            ends = (cell for cell, mark in self._marks.items() if mark == wanted)
            shifts = sorted(
                {
                    tuple(p and (b - a) % p for a, b, p in zip(start, end, periods, strict=True))
                    for end in ends
                }
            )
        for shift in shifts:
            axes = zip(motion.axes, shift, strict=True)
            yield motion._replace(axes=tuple((a, s, o + by, p) for (a, s, o, p), by in axes))

    def _mark_after(self, mark: object, motion: BoardSymmetry) -> object:
        return self._swapped.get(mark, mark) if motion.swaps else mark

    def _keeps(self, motion: BoardSymmetry) -> bool:
        limits.poll()
        if not motion.swaps and all(to[:3] == (n, 1, 0) for n, to in enumerate(motion.axes)):
            return True
        regions = {cells for _, cells in self._rules.regions}
        return all(
            self._marks.get(motion.image(cell)) == self._mark_after(mark, motion)
            for cell, mark in limits.polled(self._marks.items())
        ) and all(frozenset(motion.images(cells)) in regions for cells in regions)


def swapped_units(rules: ChessRules) -> tuple[Unit, ...]:
    """Return for each unit the unit of the same kind in the other army."""
    half = len(rules.units) // len(rules.sides)
    return rules.units[half:] + rules.units[:half]
