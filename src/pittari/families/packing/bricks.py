"""A packing is told by the sides of its pieces, where they are all solid rectangles or boxes."""

from collections import Counter
from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import compress, permutations, product, starmap
from math import prod
from operator import add, le, sub

from pittari.cover.bricks import Block, Brick, Bricks, Packing, Triple
from pittari.cover.model import ANY, NEVER, Bounds
from pittari.families.packing.area import possible_amounts
from pittari.families.packing.rules import Kind, PackingRules
from pittari.geometry import shapes
from pittari.geometry.grid import Motion
from pittari.geometry.grids import GRIDS
from pittari.placements import Cell, Placement

# Holes are listed cell by cell, so a board may have only so many for each cell of its own.
_MOST_HOLES = 3
# Solutions that have a piece in the same place share its cells.
_PIECES_KEPT = 256


def bricks_of(rules: PackingRules) -> Bricks | None:
    """Give None if a piece in hand is no solid box, or if there is any further rule."""
    used = Counter(piece.name for piece in rules.placed)
    in_hand = (kind for kind in rules.kinds if kind.copies.most != used[kind.name])
    if not (GRIDS[rules.grid].cubic and all(_is_solid(kind.shape) for kind in in_hand)):
        return None
    if rules != _plain(rules):
        return None
    box = _Box(rules)
    return box.bricks() if prod(box.sides) <= (1 + _MOST_HOLES) * len(rules.cells) else None


def _plain(rules: PackingRules) -> PackingRules:
    """Copy just the rules that are understood here, so that any other makes a difference."""
    kinds = tuple(
        Kind(k.name, k.shape, k.copies, k.orientations, value=k.value) for k in rules.kinds
    )
    return PackingRules(
        grid=rules.grid,
        cells=rules.cells,
        optional=frozenset(),
        kinds=kinds,
        empty=rules.empty,
        labels=rules.labels,
        barred=rules.barred,
        placed=rules.placed,
    )


def _is_solid(cells: Collection[Cell]) -> bool:
    return prod(shapes.extent(cells)) == len(cells)


def _cells(corner: Cell, sides: Cell) -> Iterator[Cell]:
    """They come in sorted order, with as many axes as the corner has."""
    return product(*map(range, corner, map(add, corner, sides)))


def _blocks(cells: Iterable[Cell]) -> Iterator[list[Cell]]:
    """Cut some cells into boxes, greedily. Give the least and the greatest cell of each."""
    left = set(cells)
    for corner in sorted(left):
        if corner in left:
            sides = [1] * len(corner)
            for axis in range(len(corner)):
                face = list(_cells(corner, tuple(sides)))
                while left.issuperset(face := shapes.shifted(face, [0] * axis + [1])):
                    sides[axis] += 1
            block = list(_cells(corner, tuple(sides)))
            left.difference_update(block)
            yield [block[0], block[-1]]


class _Box:
    """This is the smallest box around a board. It converts between its blocks and the cells."""

    def __init__(self, rules: PackingRules) -> None:
        self._rules = rules
        self._origin = shapes.corner(rules.cells)
        self.sides = self._around(rules.cells).sides

    def _around(self, cells: Collection[Cell]) -> Block:
        corner = tuple(map(sub, shapes.corner(cells), self._origin))
        return Block((*corner, 0)[:3], (*shapes.extent(cells), 1)[:3])

    def _poses(self, kind: Kind) -> list[Triple]:
        """Turns alone put a box's sides in any order, so a flip adds nothing."""
        sides = shapes.extent(kind.shape)
        orders = {sides} if kind.orientations == "fixed" else set(permutations(sides))
        return sorted((*order, 1)[:3] for order in orders)

    @cached_property
    def _holes(self) -> set[Cell]:
        if prod(self.sides) == len(self._rules.cells):
            return set()
        return set(_cells(self._origin, self.sides)).difference(self._rules.cells)

    def bricks(self) -> Bricks:
        rules = self._rules
        rest = rules.without_placed() if rules.placed else rules
        poses = [[p for p in self._poses(k) if all(map(le, p, self.sides))] for k in rest.kinds]
        amounts = possible_amounts(rest, [ANY if fitting else NEVER for fitting in poses])
        *copies, waste = amounts or [Bounds(1, 0)]
        # In this order, the search does not depend on how the pieces were listed.
        usable = [number for number, bounds in enumerate(copies) if bounds.most]
        usable.sort(key=lambda number: (poses[number], copies[number]))

        @lru_cache(_PIECES_KEPT)
        def piece(kind: int, block: Block) -> Placement:
            corner = tuple(map(add, self._origin, block.corner))
            return Placement(rules.kinds[usable[kind]].name, tuple(_cells(corner, block.sides)))

        def pieces(packing: Packing) -> tuple[Placement, ...]:
            laid = starmap(piece, packing)
            return tuple(sorted([*map(Placement.in_order, rules.placed), *laid]))

        kinds = [Brick(copies[number], poses[number]) for number in usable]
        blocked = list(map(self._around, _blocks(self._holes | rules.taken)))
        # Pieces that cannot turn may stand in for each other, which only the model's maps know.
        turning = all(kind.orientations != "fixed" for kind in rules.kinds)
        symmetry = self if turning and not blocked else None
        return Bricks(self.sides, kinds, blocked, waste, pieces, symmetry)

    def order(self, symmetry: str) -> int:
        """Along an axis with just one cell, a motion moves nothing."""
        long = [side > 1 for side in self.sides]
        return len({tuple(compress(motion.matrix, long)) for motion in self._among(symmetry)})

    def class_of(self, pieces: Sequence[Placement], symmetry: str) -> Hashable:
        """Give the least of a solution's images. A block's first and last cells tell it all."""
        blocks = [(name, self._around([min(cells), max(cells)])) for name, cells in pieces]
        return min(
            tuple(sorted((name, self._moved(motion, block)) for name, block in blocks))
            for motion in self._among(symmetry)
        )

    def _among(self, symmetry: str) -> list[Motion]:
        if symmetry == "none":
            return self._motions[:1]
        return [motion for motion in self._motions if symmetry == "all" or not motion.mirrors]

    def _moved(self, motion: Motion, block: Block) -> Block:
        corner, sides = list(block.corner), list(block.sides)
        for axis, row in enumerate(motion.matrix):
            source = row.index(sign := sum(row))
            start, sides[axis] = block.corner[source], block.sides[source]
            corner[axis] = start if sign > 0 else self.sides[source] - start - sides[axis]
        return Block(tuple(corner), tuple(sides))

    @cached_property
    def _motions(self) -> list[Motion]:
        whole = Block((0, 0, 0), self.sides)
        return [m for m in GRIDS[self._rules.grid].motions if self._moved(m, whole) == whole]
