"""Each thread has a slider, which learns shapes as it meets them, as few are in any packing."""

from collections.abc import Callable, Sequence
from functools import cache
from operator import mul
from typing import Any, NamedTuple

from pittari import limits
from pittari.disassembly.reference import Body, ReferenceSlider
from pittari.geometry import shapes
from pittari.geometry.grid import Cell, Grid
from pittari.tolerances import Turning


class PlacedPiece(NamedTuple):
    cells: Sequence[Cell]
    kind: str
    groups: Sequence[tuple[int, int | None]]
    """In each of these groups, so many copies of its kind may stay joined. None means all."""


Walls = tuple[tuple[float, ...], tuple[float, ...]]
"""A box ends at these two corners. Here the centres of cells have whole coordinates."""


class PlacedPieces(NamedTuple):
    grid: Grid
    size: int
    at: Callable[[int], PlacedPiece]
    has_limited_groups: bool
    """This is true if some group takes only so many copies of a kind."""
    box: tuple[Sequence[Cell], Walls] | None = None
    turning: Turning | None = None


def require_short(cells: Sequence[Cell]) -> None:
    length = max(shapes.extent(cells))
    limits.require(length, limits.SLIDING_LENGTH, "cells along a piece that is to slide")


class SliderCache:
    def __init__(self, placed: PlacedPieces, kernel: Any, memory: int) -> None:
        self._placed = placed
        self._kernel = kernel
        self.directions = placed.grid.slides
        ways = [(way.step, way.to_lines) for way in self.directions]
        self.slider: Any = (kernel.Slider if kernel else ReferenceSlider)(ways, memory)
        self._line_points = cache(self._on_lines)  # Shapes share most of their cells.
        self._shapes: dict[shapes.Shape, int] = {}
        self._by_number: list[shapes.Shape] = []
        self._bodies: dict[int, Body] = {}
        self._groups: dict[int, int] = {}
        self._walls = [self.body_of(placed.box[0])] if placed.box else []
        self.sieve = kernel and kernel.SlideSieve(
            self.slider, placed.size, self._walls, not placed.turning
        )

    def _on_lines(self, cell: Cell) -> list[Cell]:
        """For each direction, return the cell's line and its position along that line."""
        kind = cell[3] if self._placed.grid.centres else 0
        return [
            tuple(sum(map(mul, row, cell)) + by for row, by in zip(rows, adds[kind], strict=True))
            for _, rows, adds in self.directions
        ]

    def body(self, number: int) -> Body:
        if number not in self._bodies:
            self._bodies[number] = self.body_of(self._placed.at(number).cells)
        return self._bodies[number]

    def bodies(self, packing: Sequence[int]) -> list[Body]:
        """Give those of a packing's pieces, and then that of any box."""
        return [self.body(n) for n in packing if n < self._placed.size] + self._walls

    def body_of(self, cells: Sequence[Cell]) -> Body:
        shape = shapes.normalised(cells, self._placed.grid)
        if shape not in self._shapes:
            require_short(shape)
            self.slider.add_shape(list(zip(*map(self._line_points, shape), strict=True)))
            self._shapes[shape] = len(self._shapes)
            self._by_number.append(shape)
        return self._shapes[shape], shapes.corner(cells)[:3]

    def cells_of(self, body: Body) -> list[Cell]:
        return shapes.shifted(self._by_number[body[0]], body[1])

    def screens(self, common: Sequence[int], symmetries: Sequence[Sequence[int]]) -> list[Any]:
        """Give any kernel's screen for the packings that hold the `common` pieces."""
        if not self.sieve:
            return []
        return [self._kernel.SlideScreen(self.sieve, common, symmetries, self._describe)]

    def _describe(self, number: int) -> tuple[int, Cell, list[int]]:
        """Describe a placed piece for the sieve, which wants small numbers for the groups."""
        known, groups = self._groups, self._placed.at(number).groups
        return *self.body(number), [known.setdefault(group, len(known)) for group, _ in groups]
