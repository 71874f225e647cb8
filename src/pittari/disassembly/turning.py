"""Find turns and slides that bring interlocked pieces to where slides alone can split them.

The search is breadth first over positions on the grid. The slider gives all that slides reach from
one, and kernel/turning/flood.hpp those that a group can turn to. Turns about one axis are tried
throughout before any twist, since they are quicker to find and easier to follow. A flood may miss a
way, so a failure proves nothing.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from operator import add, mul, sub
from typing import Any, NamedTuple

from pittari import limits
from pittari.disassembly.plan import SlidingMove, TurningMove
from pittari.disassembly.slider_cache import SliderCache, Walls
from pittari.geometry import shapes
from pittari.geometry.grid import Cell
from pittari.tolerances import Turning

Move = SlidingMove | TurningMove
Position = tuple[shapes.Shape, ...]
"""A position has the cells of each piece, in sorted order. The first piece never moves."""
Point = Sequence[float]
RigidMotion = tuple[Sequence[Point], Point]
"""This is where a rotation takes the three axes, and then a shift."""

_AXES = (1, 0, 0), (0, 1, 0), (0, 0, 1)
_OPEN_SPACE: Walls = (-math.inf,) * 3, (math.inf,) * 3
_DIGITS = 7


class _Leg(NamedTuple):
    """A leg is a proved way for a group, from one position to another."""

    start: Position
    end: Position
    group: int
    base: Position
    """The poses and the landings are relative to this position, where the flood began."""
    poses: Sequence[RigidMotion]
    landings: tuple[RigidMotion, RigidMotion]


class Turner:
    def __init__(
        self,
        cache: SliderCache,
        kernel: Any,
        turning: Turning,
        walls: Walls | None,
        poll: Callable[[], None],
    ) -> None:
        self._cache = cache
        self._kernel = kernel
        self._turning = turning
        self._walls = walls
        self._in_box = False
        self._poll = poll

    def unlock(
        self, cells: Sequence[Sequence[Cell]], in_box: bool
    ) -> tuple[list[Move], Position] | None:
        """Give moves that end with a turn, and where they leave the pieces. Any box comes first."""
        self._in_box = in_box
        start = tuple(tuple(sorted(piece)) for piece in cells)
        legs_to: dict[Position, tuple[_Leg, ...]] = dict.fromkeys(self._slid(start) or (), ())
        legs = self._search(legs_to, _AXES)
        if not legs and self._turning.twists:
            legs = self._search(legs_to, [(1, 1, 1)])
        return self._moves(start, legs) if legs else None

    def _search(
        self, legs_to: dict[Position, tuple[_Leg, ...]], freedoms: Sequence[Cell]
    ) -> Sequence[_Leg]:
        """Add to the positions that are known, until slides can split one."""
        queue, left = list(legs_to), limits.TURNING_POSES
        flooded: set[tuple[Position, int, Cell]] = set()
        for base in queue:
            assembly = self._assembly(base)
            for group, axes in ((g, axes) for g in _groups(len(base)) for axes in freedoms):
                if (base, group, axes) in flooded:
                    continue
                flood = assembly.flood(group, _pivot(base, group), axes)
                while landing := flood.next(min(left, limits.TURNING_POSES_PER_FLOOD), self._poll):
                    if (end := _landed(base, group, landing)) not in legs_to:
                        if not (found := flood.legs(self._poll)):
                            continue
                        legs = *legs_to[base], *_legs(base, group, found)
                        if (component := self._slid(end)) is None:
                            return legs
                        legs_to |= dict.fromkeys(component, legs)
                        queue += component
                    flood.settle()
                    # A flood from there would cover the same ground.
                    flooded.add((end, group, axes))
                if (left := left - flood.poses_tried) <= 0:
                    return ()
        return ()

    def _slid(self, start: Position) -> dict[Position, tuple[Move, ...]] | None:
        """Give the slides to each position that slides reach, or None if they split the pieces."""
        slider = self._cache.slider
        if slider.shortest_split(list(map(self._cache.body_of, start)), self._poll):
            return None
        found: list[tuple[Position, tuple[Move, ...]]] = [(start, ())]
        for parent, chosen, axis, distance in slider.reached(limits.TURNING_POSITIONS):
            self._poll()
            sign, group = (-1, ~chosen) if chosen & 1 else (1, chosen)
            step = tuple(sign * by for by in _AXES[axis])
            before, slides = found[parent]
            after = _landed(before, group, (_AXES, [distance * by for by in step]))
            found.append((after, (*slides, SlidingMove(_members(start, group), step, distance))))
        return dict(found)

    def _moves(self, at: Position, legs: Sequence[_Leg]) -> tuple[list[Move], Position] | None:
        """Wherever slides can stand in for some legs, they do."""
        moves: list[Move] = []
        while (component := self._slid(at)) is not None:
            if not (onward := [n for n, leg in enumerate(legs) if leg.start in component]):
                return None  # The slides that led here are beyond the limit of a component.
            leg, *legs = legs[onward[-1] :]
            moves += [*component[leg.start], self._turn(leg)]
            at = leg.end
        return moves, at

    def _assembly(self, position: Position) -> Any:
        play, bevel, _ = self._turning
        solids = [(cells, *_OPEN_SPACE, play / 2, bevel) for cells in position]
        if self._walls and self._in_box:
            solids[0] = (position[0], *self._walls, 0, 0)
        return self._kernel.Assembly(solids, play)

    def _turn(self, leg: _Leg) -> TurningMove:
        pieces = _members(leg.start, leg.group)
        if fixed := _fixed_turn(*leg.landings):
            through, rotation, degrees = fixed
            if self._assembly(leg.start).turns_freely(leg.group, through, rotation):
                return TurningMove(pieces, _plain(through), (_plain([*degrees, 0, 0, 0]),))
        pivot = _pivot(leg.base, leg.group)
        steps = self._assembly(leg.base).steps(leg.group, pivot, leg.poses, self._poll)
        path = tuple(_plain([*map(math.degrees, turn), *shift]) for turn, shift in steps)
        return TurningMove(pieces, _plain(leg.poses[0][1]), path)


def _legs(
    base: Position, group: int, found: Sequence[tuple[Sequence[RigidMotion], RigidMotion]]
) -> Iterator[_Leg]:
    before: RigidMotion = _AXES, (0, 0, 0)
    for poses, after in found:
        ends = _landed(base, group, before), _landed(base, group, after)
        yield _Leg(*ends, group, base, poses, (before, after))
        before = after


def _fixed_turn(
    before: RigidMotion, after: RigidMotion
) -> tuple[Point, Sequence[Point], Point] | None:
    """If a quarter turn about a fixed line leads from one landing to the other, give it.

    It comes as a point of the line, the rotation, and its axis times its degrees.
    """
    rotation = [_turned(after[0], row) for row in zip(*before[0], strict=True)]
    shift = list(map(sub, after[1], _turned(rotation, before[1])))
    axis = [(rotation[n - 2][n - 1] - rotation[n - 1][n - 2]) / 2 for n in range(3)]
    if max(map(abs, axis)) != 1 or sum(map(mul, axis, shift)):
        return None
    through = [both / 2 for both in map(add, shift, _turned(rotation, shift))]
    return through, rotation, [90 * part for part in axis]


def _plain(numbers: Point) -> tuple[float, ...]:
    rounded = (round(number, _DIGITS) for number in numbers)
    return tuple(int(number) if number == int(number) else number for number in rounded)


def _groups(size: int) -> Iterator[int]:
    """Groups are bits. Turning all the others is the same as turning the first piece."""
    for members in range(1, size) if size <= limits.TURNING_IN_ANY_GROUP else (1, 2, size - 1):
        yield from (sum(1 << n for n in some) for some in combinations(range(1, size), members))


def _members(position: Position, group: int) -> tuple[int, ...]:
    return tuple(n for n in range(len(position)) if group >> n & 1)


def _pivot(position: Position, group: int) -> Point:
    cells = [cell for n in _members(position, group) for cell in position[n]]
    return [(min(axis) + max(axis)) / 2 for axis in zip(*cells, strict=True)]


def _turned(rotation: Sequence[Point], point: Point) -> list[float]:
    return [sum(map(mul, row, point)) for row in zip(*rotation, strict=True)]


def _landed(position: Position, group: int, landing: RigidMotion) -> Position:
    (a, b, c), (d, e, f), (g, h, i), (dx, dy, dz) = (map(int, v) for v in (*landing[0], landing[1]))

    def moved(x: int, y: int, z: int) -> Cell:
        return a * x + d * y + g * z + dx, b * x + e * y + h * z + dy, c * x + f * y + i * z + dz

    return tuple(
        tuple(sorted([moved(*cell) for cell in cells])) if group >> n & 1 else cells
        for n, cells in enumerate(position)
    )
