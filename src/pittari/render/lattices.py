"""Give the shapes of each grid's cells as plain data, for a program that knows no grid."""

from collections.abc import Sequence
from math import hypot
from operator import sub
from typing import Any

from pittari.geometry.grid import Cell, Grid
from pittari.render import solids

Json = dict[str, Any]


def lattice(grid: Grid) -> Json:
    """A cell's outline is that of its variant, moved along the axes by its coordinates."""
    origin = (0,) * grid.width

    def first_corner(cell: Cell) -> tuple[float, ...]:
        return (*grid.outline(cell)[0], grid.spot(cell)[2])

    steps = [tuple(int(a == b) for b in range(grid.width)) for a in range(grid.dimensions)]
    variants = [(*origin[:-1], number) for number in range(len(grid.centres) or 1)]
    return {
        "axes": [
            [a - b for a, b in zip(first_corner(step), first_corner(origin), strict=True)]
            for step in steps
        ],
        "variants": [{"corners": grid.outline(c), "layer": grid.spot(c)[2]} for c in variants],
        "solid": _solid(grid, steps, variants) if grid.dimensions == 3 else None,
        "reaches": list(grid.reaches),
        "suffix": grid.suffix,
        "drawable": grid.drawable,
        "orientations": grid.default_orientations,
    }


def _solid(grid: Grid, steps: Sequence[Cell], variants: Sequence[Cell]) -> Json:
    """Give the cells' true shapes, turned so that their layers are level. A ball has no faces."""
    start = solids.position(grid, variants[0])
    axes = [list(map(sub, solids.position(grid, step), start)) for step in steps]
    frame: list[list[float]] = []
    for axis in axes:
        for other in frame:
            axis = [a - solids.dot(axis, other) * b for a, b in zip(axis, other, strict=True)]
        frame.append(_unit(axis))
    if solids.is_mirrored(grid):
        frame[1] = [-value for value in frame[1]]

    def level(at: Sequence[float]) -> list[float]:
        return [solids.dot(at, axis) for axis in frame]

    def faces(cell: Cell) -> list[Json]:
        if grid.of_balls:
            return []
        return [
            {"near": near, "normal": _unit(level(step)), "corners": list(map(level, corners))}
            for near, (step, corners) in zip(
                grid.neighbours(cell), solids.faces(grid, cell), strict=True
            )
        ]

    return {
        "axes": list(map(level, axes)),
        "variants": [
            {"centre": level(solids.position(grid, cell)), "faces": faces(cell)}
            for cell in variants
        ],
    }


def _unit(vector: Sequence[float]) -> list[float]:
    return [value / hypot(*vector) for value in vector]
