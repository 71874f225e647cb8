"""Draw cells in space as SVG, seen from above and from the side where x and y are greatest."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import hypot, sqrt
from operator import add

from pittari.geometry.grid import Cell, Grid, Point
from pittari.render import solids
from pittari.render.colours import EMPTY, INK, shaded
from pittari.render.scene import PackingScene
from pittari.render.solids import Vector, dot, mean
from pittari.render.svg_parts import Block, circle, label, moved, point, tiles

_LIGHT = (0.1, 0.55, 1.0)
_BALL_RADIUS = 0.42
_ROD_START = 0.34
"""A rod comes out of a ball this far from its centre."""

Stroke = tuple[float, str]
"""A stroke is its nearness to the eye, and its SVG."""


def on_page(at: Sequence[float]) -> Point:
    return (at[0] - at[1]) * sqrt(3) / 2, (at[0] + at[1]) / 2 - at[2]


def view(scene: PackingScene, solid: Sequence[Cell], hollow: Sequence[Cell] = ()) -> Block:
    """The hollow cells are a floor and walls behind the solid ones."""
    if scene.grid.of_balls:
        behind = "".join(_ball(scene, cell, EMPTY, "#bbb") for cell in hollow)
        strokes = _balls(scene, solid)
    else:
        behind, strokes = _walls(scene, hollow, solid), _blocks(scene, solid)
    drawing = behind + "".join(svg for _, svg in sorted(strokes, key=lambda stroke: stroke[0]))
    xs, ys = zip(
        *(at for cell in (*solid, *hollow) for at in _reach(scene.grid, cell)), strict=True
    )
    return Block(max(xs) - min(xs), max(ys) - min(ys), moved(-min(xs), -min(ys), drawing))


@lru_cache(solids.REMEMBERED)
def _reach(grid: Grid, cell: Cell) -> list[Point]:
    """Give opposite corners of a box round a cell's picture."""
    x, y = on_page(solids.position(grid, cell))
    faces = [] if grid.of_balls else solids.faces(grid, cell)
    corners = {corner for face in faces for corner in face.corners}
    xs, ys = zip(*map(on_page, corners), strict=True) if corners else [(-0.55, 0.55)] * 2
    return [(x + min(xs), y + min(ys)), (x + max(xs), y + max(ys))]


@lru_cache(solids.REMEMBERED)
def _sum(a: Vector, b: Vector) -> Vector:
    # Rounded, so that neighbours' corners are equal.
    return tuple(round(value + 1e-7, 5) for value in map(add, a, b))


def _open_faces(
    scene: PackingScene, cells: Sequence[Cell], inside: set[Cell], side: int
) -> Iterator[tuple[Cell, Vector, list[Vector]]]:
    """Yield the outer faces that look towards the eye if `side` is 1, and away if it is -1."""
    for cell in cells:
        for near, face in _facing(scene.grid, cell, side):
            if near not in inside:
                centre = solids.position(scene.grid, cell)
                yield cell, face.step, [_sum(centre, corner) for corner in face.corners]


@lru_cache(solids.REMEMBERED)
def _facing(grid: Grid, cell: Cell, side: int) -> list[tuple[Cell, solids.Face]]:
    pairs = zip(grid.neighbours(cell), solids.faces(grid, cell), strict=True)
    return [(near, face) for near, face in pairs if side * sum(face.step) > 1e-6]


def _lit(colour: str, normal: Vector) -> str:
    return shaded(colour, min(1, 0.72 + 0.3 * dot(normal, _LIGHT) / hypot(*normal)))


def _walls(scene: PackingScene, hollow: Sequence[Cell], solid: Sequence[Cell]) -> str:
    found = _open_faces(scene, hollow, {*hollow, *solid}, -1)
    return "".join(
        tiles([list(map(on_page, corners))], _lit(EMPTY, tuple(-v for v in step)))
        for _, step, corners in sorted(found, key=lambda face: _nearness(scene, face[0]))
    )


def _nearness(scene: PackingScene, cell: Cell) -> float:
    return round(sum(solids.position(scene.grid, cell)), 6)


def _edges(corners: list[Vector]) -> list[tuple[Vector, ...]]:
    return [tuple(sorted(pair)) for pair in zip(corners, [*corners[1:], corners[0]], strict=True)]


def _blocks(scene: PackingScene, cells: Sequence[Cell]) -> Iterator[Stroke]:
    shown = list(_open_faces(scene, cells, set(cells), 1))
    owner = scene.owners.get
    uses = Counter((owner(cell), edge) for cell, _, corners in shown for edge in _edges(corners))
    fronts: dict[int | None, tuple[float, float, Vector]] = {}
    for cell, step, corners in shown:
        near = _nearness(scene, cell)
        rim = "".join(
            "M" + " ".join(point(on_page(end)) for end in edge)
            for edge in _edges(corners)
            if uses[owner(cell), edge] == 1
        )
        yield near, tiles([list(map(on_page, corners))], _lit(scene.colour(cell), step))
        if rim:
            yield near + 1e-7, f'<path d="{rim}" stroke="{INK}"/>\n'
        front = (near, round((sum(step) + 0.1 * step[2]) / hypot(*step), 6), mean(corners))
        fronts[owner(cell)] = max(front, fronts.get(owner(cell), front))
    for piece, (near, _, middle) in fronts.items():
        yield near + 2e-7, _name(scene, piece, middle)


def _name(scene: PackingScene, piece: int | None, at: Vector) -> str:
    x, y = on_page(at)
    return "" if piece is None else label(scene.name(piece), 1, y, 0.45, x - 0.5)


def _ball(scene: PackingScene, cell: Cell, colour: str, rim: str) -> str:
    centre = on_page(solids.position(scene.grid, cell))
    # The view makes everything longer by this much.
    radius = round(_BALL_RADIUS * sqrt(1.5), 3)
    return circle(centre, radius, f'fill="{colour}" stroke="{rim}" stroke-width=".04"')


def _balls(scene: PackingScene, cells: Sequence[Cell]) -> Iterator[Stroke]:
    """Rods join the balls of a piece."""
    for cell in cells:
        piece, colour = scene.owners.get(cell), scene.colour(cell)
        centre, near = solids.position(scene.grid, cell), _nearness(scene, cell)
        yield near, _ball(scene, cell, colour, INK) + _name(scene, piece, centre)
        for other in scene.grid.neighbours(cell) if piece is not None else ():
            if scene.owners.get(other) == piece and other > cell:
                there = solids.position(scene.grid, other)
                ends = " ".join(
                    point(
                        on_page([a + share * (b - a) for a, b in zip(centre, there, strict=True)])
                    )
                    for share in (_ROD_START, 1 - _ROD_START)
                )
                rod = f'<path d="M{ends}" stroke="{shaded(colour, 0.7)}" stroke-width=".26"/>\n'
                yield (near + _nearness(scene, other)) / 2 + 1e-7, rod
