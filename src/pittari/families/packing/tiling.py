"""This module describes a packing as a Tiling, and turns tiles back into placements."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate, product
from operator import mul, sub
from typing import NamedTuple

from pittari.cover.model import ANY, Bounds
from pittari.cover.tiling import MOST_COLOURS, Neighbourhood, Pose, Tile, Tiling
from pittari.families.packing.area import possible_amounts
from pittari.families.packing.poses import coloured_poses, in_some_colouring, plain_poses
from pittari.families.packing.rules import Kind, PackingRules
from pittari.geometry import shapes
from pittari.geometry.grid import Cell, Grid, Motion
from pittari.geometry.grids import GRIDS
from pittari.placements import Placement

_LARGEST_BOX = 2_000_000
_MOST_CELL_PAIRS = 50_000_000
"""This bounds the pairs within all poses. A search reads them all before it can be stopped."""
_STENCIL, _LARGEST_STENCIL = 12, 18


def tiling_of(rules: PackingRules) -> Tiling | None:
    """Describe what is left to do after the placed pieces.

    None proves nothing. It means that no cell is free, that the area cannot add up, that there is a
    total or a condition, that there are too many colours, or that something is too large.
    """
    rest, grid = rules.without_placed(), GRIDS[rules.grid]
    if not rest.cells or rules.total is not None or rules.conditions:
        return None
    fitter = shapes.Fitter(dict.fromkeys(rest.cells, 0), grid, rules.periods)
    palette = sorted({"", *(colour for kind in rules.kinds for _, colour in kind.colours)})
    fitting = [list(filter(fitter.fits, _poses(rules, kind, palette))) for kind in rest.kinds]
    amounts = possible_amounts(rest, [ANY if poses else Bounds(0, 0) for poses in fitting])
    painted = dict(rules.colours)
    marks = [(painted.get(cell, ""), rules.may_stay_empty(cell)) for cell in rest.cells]
    colours = {mark: number for number, mark in enumerate(dict.fromkeys(marks))}
    if amounts is None or len(colours) > MOST_COLOURS:
        return None
    usable = [(k, pose) for k, poses in enumerate(fitting) if amounts[k].most for pose in poses]
    box = _Box(rest, [pose for _, pose in usable])
    if box.size > _LARGEST_BOX or sum(len(pose) ** 2 for _, pose in usable) > _MOST_CELL_PAIRS:
        return None

    suits = [sum(rules.goes_on(own, c) << n for (c, _), n in colours.items()) for own in palette]
    poses = [
        Pose(k, box.offsets(pose), tuple(suits[cell[-1]] for cell in pose if rules.colours))
        for k, pose in usable
    ]
    if amounts[-1].most:
        spare = sum(optional << number for (_, optional), number in colours.items())
        poses += [Pose(len(fitting), (sort,), (spare,)) for sort in range(box.sorts)]
    surroundings, symmetries = _surroundings(grid)
    turnable = all(kind.orientations != "fixed" for kind in rules.kinds)
    return Tiling(
        box.size,
        box.positions(rest.cells),
        tuple(map(colours.__getitem__, marks)),
        box.images(rest.cells),
        tuple(amounts),
        tuple(poses),
        tuple(
            Neighbourhood(box.offsets(stencil, sort), adjacent, box.offsets(touching, sort))
            for sort, (stencil, adjacent, touching) in enumerate(surroundings)
        ),
        symmetries if turnable else symmetries[:1],
    )


def placements_of(rules: PackingRules, tiles: Iterable[Tile]) -> list[Placement]:
    """Give the placed pieces, and then the tiles of `tiling_of(rules)` that are not empty cells."""
    cells = rules.without_placed().cells
    found = (
        Placement(rules.kinds[kind].name, tuple(sorted(cells[index] for index in indices)))
        for kind, indices in tiles
        if kind < len(rules.kinds)
    )
    return sorted(in_some_colouring(rules, piece) for piece in (*rules.placed, *found))


def _poses(rules: PackingRules, kind: Kind, palette: Sequence[str]) -> tuple[shapes.Shape, ...]:
    """If colours matter, each cell's colour is one more coordinate."""
    if rules.colours:
        return coloured_poses(kind, rules.grid, palette)
    return plain_poses(kind, rules.grid)


class _Box:
    """This numbers the positions in a box that holds the board and a margin."""

    def __init__(self, rules: PackingRules, poses: Sequence[shapes.Shape]) -> None:
        grid = GRIDS[rules.grid]
        axes = range(grid.dimensions)
        self.sorts = len(grid.centres) or 1
        self._periods = rules.periods or (0,) * grid.dimensions
        # Poses touch every axis, so their largest coordinates are how far they reach.
        reach = [max((cell[a] for pose in poses for cell in pose), default=0) for a in axes]
        near = [cell for one in _surroundings(grid)[0] for cell in (*one.stencil, *one.touching)]
        radius = max(abs(cell[a]) for cell in near for a in axes)
        corner, extent = shapes.corner(rules.cells), shapes.extent(rules.cells)
        self._spans = [
            range(corner[a] - reach[a] - radius, corner[a] + extent[a] + reach[a] + radius)
            for a in axes
        ]
        sizes = (len(span) + 2 * radius for span in self._spans)
        *strides, self.size = accumulate(sizes, mul, initial=self.sorts)
        self._strides = [*strides, 1][: grid.width]
        self._origin = sum(map(mul, (span.start - radius for span in self._spans), strides))

    def offsets(self, cells: Iterable[Cell], start: int = 0) -> tuple[int, ...]:
        return tuple([sum(map(mul, cell, self._strides)) - start for cell in cells])

    def positions(self, cells: Iterable[Cell]) -> tuple[int, ...]:
        return self.offsets(cells, self._origin)

    def images(self, cells: Sequence[Cell]) -> tuple[tuple[int, int], ...]:
        """Say where the cells appear again in the margin past a seam."""
        found: list[tuple[int, int]] = []
        for index, cell in enumerate(cells if any(self._periods) else ()):
            values = (
                span[(value - span.start) % period :: period] if period else [value]
                for value, span, period in zip(cell, self._spans, self._periods, strict=False)
            )
            copies = ((*place, *cell[len(place) :]) for place in product(*values))
            found += ((at, index) for at in self.positions(c for c in copies if c != cell))
        return tuple(found)


class _Surroundings(NamedTuple):
    """This is the Neighbourhood of a cell at the origin, as cells."""

    stencil: list[Cell]
    adjacent: int
    touching: list[Cell]


@cache
def _surroundings(grid: Grid) -> tuple[list[_Surroundings], tuple[tuple[int, ...], ...]]:
    """Give the surroundings of each sort of cell, and a stencil's symmetries, the identity first.

    Where the motions take the first sort to all others, each stencil is an image of the first, so
    that a pattern means the same for every sort.
    """
    origin = (0,) * grid.dimensions
    homes = [(*origin, sort) for sort in range(len(grid.centres))] or [origin]
    first = _around(grid, homes[0])
    images = [
        _moved(motion, [homes[0], *first.stencil, *first.touching]) for motion in grid.motions
    ]
    size, by_home = len(first.stencil), {image[0]: image[1:] for image in reversed(images)}
    if len(by_home) < len(homes):
        each = [_around(grid, home) for home in homes]
        size = min(len(one.stencil) for one in each)
        return [one._replace(stencil=one.stencil[:size]) for one in each], (tuple(range(size)),)
    stencils = [image[1 : size + 1] for image in images if image[0] == homes[0]]
    closed = [stencil for stencil in stencils if set(stencil) == set(first.stencil)]
    return (
        [_Surroundings(by_home[h][:size], first.adjacent, by_home[h][size:]) for h in homes],
        tuple(tuple(map(first.stencil.index, stencil)) for stencil in closed),
    )


def _moved(motion: Motion, cells: Sequence[Cell]) -> list[Cell]:
    """Give the cells after a motion, shifted so that the first is at the origin."""
    moved = motion.move(cells)
    return shapes.shifted(moved, [-value for value in moved[0][: motion.grid.dimensions]])


def _around(grid: Grid, home: Cell) -> _Surroundings:
    adjacent = grid.neighbours(home)
    near = set(adjacent)
    for _ in range(2 if len(adjacent) <= 6 else 1):
        near.update(*map(grid.neighbours, list(near)))
    # The sum over all motions is a measure of squared length that every motion keeps.
    rows = [row for motion in grid.motions for row in motion.matrix]
    axes = range(grid.dimensions)
    form = [(a, b, sum(row[a] * row[b] for row in rows)) for a in axes for b in axes]
    distances = {}
    for cell in sorted(near - {home}):
        step = list(map(sub, grid.centre(cell), grid.centre(home)))
        distances[cell] = sum(weight * step[a] * step[b] for a, b, weight in form)
    others = sorted((cell for cell in distances if cell not in adjacent), key=distances.__getitem__)
    cells = [*adjacent, *others]
    # A stencil ends with a whole shell of cells that are equally far, so that it is symmetric.
    ends = [n for n in range(1, len(cells)) if distances[cells[n - 1]] != distances[cells[n]]]
    size = next((n for n in ends if _STENCIL <= n <= _LARGEST_STENCIL), _STENCIL)
    corner = distances[adjacent[0]] * (4 if grid.centres else grid.dimensions)
    touching = [*adjacent, *(cell for cell in others if distances[cell] <= corner)]
    return _Surroundings(cells[:size], len(adjacent), touching)
