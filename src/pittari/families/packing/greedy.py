"""A greedy heuristic finds a first solution of a loose packing, without a search.

A search of such a board gets lost proving things about holes. This fills it row by row, each time
with the piece that touches the most. Kinds that were left over are favoured in the next try.
"""

from collections.abc import Callable
from itertools import accumulate
from operator import mul
from random import Random
from typing import NamedTuple

from pittari import limits
from pittari.cover.problem import Context
from pittari.families.packing.layout import Layout
from pittari.families.packing.poses import in_some_colouring
from pittari.families.packing.size import GREEDY_BOX
from pittari.geometry import shapes
from pittari.placements import Cell, Placement
from pittari.tuning import Tuning

_LEAST_SPARE_SHARE = 0.02
_POSES_TRIED = 60_000_000
_FAVOUR, _NOISE = 0.03, 0.02


class _Pose(NamedTuple):
    """Sets of cells are bits, counted from a fixed way before the pose's first."""

    body: int
    halo: int
    touches: float
    """Each cell that the pose touches adds this to its score."""


def _suits(layout: Layout, tuning: Tuning) -> bool:
    rules, amounts = layout.rules, layout.amounts
    free = len(rules.cells) - len(rules.taken)
    if rules.periods or rules.colours or not amounts or free < tuning.greedy_cells:
        return False
    return amounts[-1].most >= _LEAST_SPARE_SHARE * free and any(layout.fitting)


def greedy_solution(layout: Layout, context: Context) -> list[Placement] | None:
    """Give a solution if one is found. A failure does not prove that there is none."""
    if not _suits(layout, context.tuning):
        return None
    packer = _Packer(layout)
    if packer.box > GREEDY_BOX or (pieces := packer.solution(context)) is None:
        return None
    return [in_some_colouring(layout.rules, piece) for piece in pieces]


class _Packer:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._rules = layout.rules.without_placed()
        grid, cells = layout.grid, self._rules.cells
        extent, self._corner = shapes.extent(cells), shapes.corner(cells)[: grid.dimensions]
        self._reach = max(max(shapes.extent(pose)) for poses in layout.fitting for pose in poses)
        # The short sides vary fastest, and a margin keeps each row from running into the next.
        axes = [
            *range(grid.dimensions, grid.width),
            *sorted(range(grid.dimensions), key=extent.__getitem__),
        ]
        sizes = [
            extent[axis] + self._reach if axis < grid.dimensions else len(grid.centres)
            for axis in axes
        ]
        *strides, self.box = accumulate(sizes, mul, initial=1)
        self._strides = [strides[axes.index(axis)] for axis in range(grid.width)]
        self._lead = 2 * sum(self._strides)

    def _key(self, cell: Cell) -> int:
        return sum(map(mul, cell, self._strides))

    def _poses(self, variant: Cell) -> list[list[_Pose]]:
        """Give each kind's poses whose first cell is of this sort."""
        grid, found = self._layout.grid, []
        for poses in self._layout.fitting:
            found.append(of_kind := list[_Pose]())
            for pose in poses:
                limits.poll()
                if (first := min(pose, key=self._key))[grid.dimensions :] == variant:
                    halo = {near for cell in pose for near in grid.neighbours(cell)} - set(pose)
                    start = self._key(first) - self._lead
                    bits = (sum(1 << self._key(c) - start for c in part) for part in (pose, halo))
                    of_kind.append(_Pose(next(bits), next(bits), 1 / len(halo)))
        return found

    def solution(self, context: Context) -> list[Placement] | None:
        rules, dimensions = self._rules, self._layout.grid.dimensions
        origin = self._key(self._corner)
        cells = dict(
            sorted((self._key(cell) - origin, cell) for cell in limits.polled(rules.cells))
        )
        poses = {variant: self._poses(variant) for variant in {c[dimensions:] for c in rules.cells}}
        work = len(cells) * (10 + sum(map(len, self._layout.fitting)))
        random, favours = Random(0), [0.0] * len(rules.kinds)
        for attempt in range(max(3, min(context.tuning.greedy_tries, _POSES_TRIED // work))):
            wishes = [favour + _NOISE * random.random() * (attempt > 0) for favour in favours]
            pieces, lacking = self._fill(cells, poses, wishes, context.poll)
            if pieces is not None:
                return [*self._layout.rules.placed, *pieces]
            favours = [
                f + _FAVOUR * random.random() * (n > 0)
                for f, n in zip(favours, lacking, strict=True)
            ]
        return None

    def _fill(
        self,
        cells: dict[int, Cell],
        poses: dict[Cell, list[list[_Pose]]],
        wishes: list[float],
        poll: Callable[[], None],
    ) -> tuple[list[Placement] | None, list[int]]:
        """Give the pieces if they are a solution, and how many of each kind are still needed."""
        rules, lead, dimensions = self._rules, self._lead, self._layout.grid.dimensions
        needed = [kind.copies.least for kind in rules.kinds]
        allowed = [
            len(cells) if kind.copies.most is None else kind.copies.most for kind in rules.kinds
        ]
        window = (1 << 2 * lead * (self._reach + 1)) - 1
        free = "".join("01"[key in cells] for key in limits.polled(range(max(cells), -1, -1)))
        blocked = ~(int(free, 2) << lead)
        pieces, empty, at = [], len(cells), 0
        for key, cell in limits.polled(cells.items()):
            blocked, at = blocked >> key - at, key
            if blocked >> lead & 1:
                continue
            poll()
            must = not rules.may_stay_empty(cell)
            extra = must or (rules.empty.most is not None and empty > rules.empty.most)
            kinds = [k for k, n in enumerate(needed) if n > 0 or (extra and allowed[k])]
            near = blocked & window
            fits = [
                ((near & halo).bit_count() * touches + wishes[k] + (needed[k] > 0), k, body)
                for k in kinds
                for body, halo, touches in poses[cell[dimensions:]][k]
                if not near & body
            ]
            if not fits and must:
                return None, needed
            _, k, body = max(fits, default=(0, 0, 1 << lead))
            blocked |= body
            if fits:
                spots = (key + bit - lead for bit in range(body.bit_length()) if body >> bit & 1)
                pieces.append(
                    Placement(rules.kinds[k].name, tuple(sorted(map(cells.__getitem__, spots))))
                )
                needed[k] -= 1
                allowed[k] -= 1
                empty -= body.bit_count()
        return pieces if max(needed) <= 0 and rules.empty.allows(empty) else None, needed
