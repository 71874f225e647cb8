"""This module finds where a packing's pieces fit, and its symmetries.

The items are the cells, then the kinds.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache, cached_property, lru_cache, partial
from itertools import compress, starmap, zip_longest
from math import prod
from operator import add, contains, mul, sub
from typing import Any

from pittari import limits
from pittari.cover.model import ANY, Bounds, Option
from pittari.cover.problem import ItemMap
from pittari.cover.symmetry import NOWHERE, compose
from pittari.families.memo import Memo
from pittari.families.packing.area import possible_amounts
from pittari.families.packing.board import board_of
from pittari.families.packing.partners import Partners, Poses, of_variants
from pittari.families.packing.poses import (
    coloured_poses,
    colourings,
    may_have_twins,
    palette,
    plain_poses,
    turned_mark,
    turned_pose,
)
from pittari.families.packing.rules import PackingRules
from pittari.families.packing.size import require_listable
from pittari.geometry import shapes
from pittari.geometry.grid import Cell, Grid, Motion
from pittari.geometry.grids import GRIDS
from pittari.geometry.shapes import Shape
from pittari.placements import Placement

Colouring = tuple[int, ...]
"""Each cell of an option has its colour's place in the palette, if the piece has colours."""


def has_twin_colourings(rules: PackingRules) -> bool:
    """Tell whether some piece can lie on the same cells in two colourings.

    Only then do the pieces' colours add items and options to the model.
    """
    return any(may_have_twins(rules, kind) for kind in rules.kinds) and bool(Layout(rules).twins)


class Layout:
    """A layout does not depend on the number sought, so it serves many models."""

    def __init__(self, rules: PackingRules) -> None:
        self.rules = rules
        self.grid = GRIDS[rules.grid]
        self._board = board_of(rules)
        self.cells, self._numbers = self._board.cells, self._board.numbers
        self._palette = palette(rules.kinds)
        self._poses = [
            coloured_poses(kind, rules.grid, self._palette)
            if rules.colours or len(self._palette) > 1
            else plain_poses(kind, rules.grid)
            for kind in rules.kinds
        ]
        self._fits = list(map(self._board.fit, self._poses))
        self.fitting = [fit.plain for fit in self._fits]
        """These are each kind's poses that lie somewhere on the free cells, colours aside."""
        names = [piece.name for piece in rules.placed]
        self.limits = [
            Bounds(names.count(kind.name), ANY.most if fitting else names.count(kind.name))
            for kind, fitting in zip(rules.kinds, self.fitting, strict=True)
        ]
        self.amounts = possible_amounts(rules, self.limits)
        self.usable = [bool(self.amounts and self.amounts[k].most) for k in range(len(rules.kinds))]

    @property
    def options(self) -> list[Option]:
        """List the placements of each usable kind in turn. Twins have the same items here."""
        return self._table[0]

    @cached_property
    def _table(self) -> tuple[list[Option], dict[int, Colouring]]:
        options: list[Option] = []
        colours: dict[int, Colouring] = {}
        size = 0
        require_listable(self.rules, list(compress(self.rules.kinds, self.usable)))
        for number, kind in enumerate(self.rules.kinds):
            if self.usable[number]:
                found, tints = self._ways(number, size)
                colours.update(enumerate(limits.polled(tints), len(options)))
                options += found
                size += len(found) * len(kind.shape)
        return options, colours

    @cached_property
    def entries(self) -> int:
        """This is about the number of items in all the options. It is found without them."""
        return int(
            sum(fit.entries for fit in compress(self._fits, self.usable)) * self._board.filled
        )

    def items_of(self, piece: Placement) -> Option:
        return *map(self._numbers.__getitem__, piece.cells), self._kind_items[piece.name]

    @cached_property
    def _kind_items(self) -> dict[str, int]:
        return {name: item for item, name in enumerate(self.rules.by_name, len(self.cells))}

    def options_of(self, number: int) -> list[Option]:
        """Return the places where a kind can lie, each once whatever its colours."""
        return list(dict.fromkeys(limits.polled(self._ways(number)[0])))

    def _ways(self, number: int, size: int = 0) -> tuple[list[Option], list[Colouring]]:
        """Return a kind's options, and if it has colours, the colouring of each."""
        rules, item, kind = self.rules, len(self.cells) + number, self.rules.kinds[number]
        placed = [piece for piece in rules.placed if piece.name == kind.name]
        if kind.marks:
            placed = [way for piece in placed for way in colourings(rules, piece)]
        options = [(*map(self._numbers.__getitem__, piece.cells), item) for piece in placed]
        tints = [tuple(map(self._palette.index, p.colours)) for p in placed if kind.marks]
        poses = self._fits[number].coloured
        if not kind.marks:
            options += self._board.options(poses, item, size)
        for pose in poses if kind.marks else ():
            found = self._board.options((pose,), item, size)
            size += len(pose) * len(found)
            options += self._matching(pose, limits.polled(found)) if rules.colours else found
            tints += [tuple(cell[-1] for cell in pose)] * (len(options) - len(tints))
        if not (rules.periods or rules.colours):
            return options, tints
        # Round a seam, several poses can be the same placement.
        if not kind.marks:
            return list({tuple(sorted(option)): None for option in limits.polled(options)}), []
        ways = dict.fromkeys(map(_by_cell, limits.polled(options), tints))
        return [(*cells, item) for cells, _ in limits.polled(ways)], [tint for _, tint in ways]

    @cached_property
    def twins(self) -> dict[int, list[int]]:
        """Give the kinds that can lie on the same cells in two colourings, with their colours.

        One colour is left out, since the cells that have none of the others must have that one.
        Colours on edges are left out too, since the items of their condition tell those apart.
        """
        found = {}
        for number, kind in enumerate(self.rules.kinds):
            if self.usable[number] and may_have_twins(self.rules, kind) and self._has_twins(number):
                found[number] = sorted({self._faces[c[-1]] for c in self._poses[number][0]})[1:]
        return found

    @cached_property
    def _faces(self) -> list[int]:
        """For each entry of the palette, this numbers the colour of the cell itself."""
        faces = list(map(self.rules.face, self._palette))
        return list(map(sorted(set(faces)).index, faces))

    def _has_twins(self, number: int) -> bool:
        rules = self.rules
        if rules.periods or rules.colours:
            options = self._ways(number)[0]
            return len(set(limits.polled(options))) < len(options)
        # A plain board may be too large to list, and there the poses tell.
        placed = (piece for piece in rules.placed if piece.name == rules.kinds[number].name)
        return len(self.fitting[number]) < len(self._fits[number].coloured) or any(
            len(colourings(rules, piece)) > 1 for piece in placed
        )

    def twin_marks(self, number: int) -> list[int]:
        """Return what tells an option from its twins: numbers for pairs of a colour and a cell."""
        *cells, item = self.options[number]
        area = len(self.cells)
        if (colours := self.twins.get(item - area)) is None:
            return []
        pairs = zip(cells, map(self._faces.__getitem__, self._table[1][number]), strict=True)
        return [colours.index(tint) * area + cell for cell, tint in pairs if tint in colours]

    @cached_property
    def _colours(self) -> list[str]:
        colours = dict(self.rules.colours)
        return [colours.get(cell, "") for cell in limits.polled(self.cells)]

    def _matching(self, pose: Shape, options: Iterable[Option]) -> Iterator[Option]:
        allowed = [self._suiting[cell[-1]] for cell in pose]
        return (option for option in options if all(map(contains, allowed, option)))

    @cached_property
    def _suiting(self) -> list[frozenset[int]]:
        """Give for each colour of a piece the cells that it may lie on."""
        return [
            frozenset(n for n, other in enumerate(self._colours) if self.rules.goes_on(own, other))
            for own in self._palette
        ]

    @cached_property
    def placements(self) -> Memo[Placement]:
        return Memo(self._placement, len(self.options))

    def _placement(self, number: int) -> Placement:
        *items, kind_item = self.options[number]
        name = self.rules.kinds[kind_item - len(self.cells)].piece
        cells = compose(self.cells, items)
        if tints := self._table[1].get(number):
            return Placement(name, cells, compose(self._palette, tints)).in_order()
        return Placement(name, tuple(sorted(cells)))

    @cached_property
    def symmetry_size(self) -> int:
        """Say about how many numbers the symmetries take to hold."""
        shifts = prod(filter(None, self.rules.periods))
        return shifts * len(self.grid.motions) * len(self.cells) * (1 + sum(map(len, self.fitting)))

    def symmetries(self) -> Iterator[tuple[Motion, ItemMap]]:
        rules, area = self.rules, len(self.cells)
        if rules.periods:
            limits.require(self.symmetry_size, limits.SYMMETRY_SIZE, "symmetries times places")
        marks = []
        if rules.optional or rules.colours:
            optional = map(rules.optional.__contains__, limits.polled(self.cells))
            marks = list(zip(optional, self._colours, strict=True))
        symmetries = [
            (motion, image)
            for motion, image in self._board.symmetries()
            if (not marks or [marks[number] for number in limits.polled(image)] == marks)
            and self._keeps_box(motion, self.cells[image[0]])
        ]
        # Symmetries with one motion differ by a shift, which carries each kind to itself.
        unshifted = dict(symmetries)
        of_motion = dict(zip(unshifted, self._partners(list(unshifted.items())), strict=True))
        for motion, image in symmetries:
            limits.poll()
            partners = of_motion[motion]
            if not rules.placed or self._keeps_placed(motion, image, partners):
                kinds = [
                    area + kind
                    if not self.usable[kind]
                    else area + other
                    if other is not None and self.usable[other] and self._part_alike(kind, other)
                    else NOWHERE
                    for kind, other in enumerate(partners)
                ]
                yield motion, ItemMap((*image, *kinds), motion.mirrors)

    def _keeps_box(self, motion: Motion, image_of_first: Cell) -> bool:
        if not (box := self.rules.box):
            return True
        width = self.grid.dimensions

        def turned(way: Cell) -> Cell:
            return *(sum(map(mul, row, way)) for row in motion.matrix), *way[width:]

        shift = *map(sub, image_of_first, turned(self.cells[0])), 0
        walls = {tuple(map(add, turned(cell), shift)) for cell in box.cells}
        return walls == set(box.cells)

    def _part_alike(self, kind: int, other: int) -> bool:
        """Kinds in different groups may come apart differently, so they are never partners."""
        kinds = self.rules.kinds
        return not self.rules.take_apart or set(kinds[kind].groups) == set(kinds[other].groups)

    def _partners(self, symmetries: Sequence[tuple[Motion, list[int]]]) -> list[list[int | None]]:
        """Give each kind's image under each symmetry. Kinds of different worth never pair."""
        rules, kinds = self.rules, self.rules.kinds
        if len(symmetries) == 1 or all(kind.orientations == "free" for kind in kinds):
            return [list(range(len(kinds)))] * len(symmetries)
        images: list[Callable[[Poses], Poses]]
        poses: list[Poses]
        if rules.periods:
            # Round a short seam, different poses cover the same cells, so only the cells can tell.
            blank = Layout(replace(rules, placed=())) if rules.placed else self
            poses = [blank.painted_placements(k) for k in range(len(kinds))]
            images = [cache(partial(_renumbered, self._painted_image(*s))) for s in symmetries]
            families: list[Any] = [frozenset(image(ways) for image in images) for ways in poses]
        else:
            poses = [
                frozenset(ways if n.most else ())
                for ways, n in zip(self._poses, self.limits, strict=True)
            ]
            images = [partial(self._turned, motion) for motion, _ in symmetries]
            families = [self._family(ways[0]) for ways in self._poses]
        keys = list(zip(families, map(len, poses), map(rules.worth, kinds), strict=True))
        if rules.whole:
            return of_variants(rules, poses, keys, images)
        partners = Partners(poses, [kind.copies for kind in kinds], keys)
        return list(map(partners.under, images))

    def _turned(self, motion: Motion, poses: Poses) -> Poses:
        if not self.rules.has_edges:
            return _turned(motion, poses)
        limits.poll()
        return frozenset(turned_pose(motion, pose, self._palette) for pose in poses)

    def _family(self, pose: Shape) -> Shape:
        if self.rules.has_edges:
            return min(turned_pose(motion, pose, self._palette) for motion in self.grid.motions)
        return min(shapes.orientations(pose, self.grid, "free"))

    def _painted_image(self, motion: Motion, image: Sequence[int]) -> list[int]:
        """Say where a symmetry takes each pair of a colour and a cell."""
        area, marks = len(self.cells), self._palette
        if not self.rules.has_edges:
            return [start + to for start in range(0, len(marks) * area, area) for to in image]
        numbers = {mark: number for number, mark in enumerate(marks)}
        sorts = {cell[self.grid.dimensions :]: cell for cell in self.cells}
        found = []
        for mark in limits.polled(marks):
            tints = {sort: numbers[turned_mark(motion, c, mark)] for sort, c in sorts.items()}
            pairs = zip(self.cells, image, strict=True)
            found += [tints[cell[self.grid.dimensions :]] * area + to for cell, to in pairs]
        return found

    def painted_placements(self, number: int) -> Poses:
        """Return a kind's placements, with a number for each pair of a colour and a cell."""
        (options, tints), area = self._ways(number), len(self.cells)
        if not tints:
            return frozenset(frozenset(option[:-1]) for option in limits.polled(options))
        return frozenset(
            frozenset(tint * area + cell for cell, tint in zip(option, colours, strict=False))
            for option, colours in zip(limits.polled(options), tints, strict=True)
        )

    def _keeps_placed(
        self, motion: Motion, image: Sequence[int], partners: Sequence[int | None]
    ) -> bool:
        kinds = list(self.rules.by_name)
        number = self._numbers.__getitem__
        placed = {
            (kinds.index(p.name), frozenset(zip_longest(map(number, p.cells), p.colours)))
            for p in self.rules.placed
        }

        def moved(n: int, mark: str | None) -> tuple[int, str | None]:
            is_edged = mark and self.rules.has_edges
            return image[n], turned_mark(motion, self.cells[n], mark or "") if is_edged else mark

        return all((partners[k], frozenset(starmap(moved, cells))) in placed for k, cells in placed)


def _by_cell(option: Option, colours: Colouring) -> tuple[Option, Colouring]:
    cells, colours = zip(*sorted(zip(option, colours, strict=False)), strict=True)
    return cells, colours


def _renumbered(image: Sequence[int], placements: Poses) -> Poses:
    limits.poll()
    return frozenset(
        frozenset([image[number] for number in cells]) for cells in limits.polled(placements)
    )


def _turned(motion: Motion, poses: Poses) -> Poses:
    """There is one pose, or else they are closed under the turns, and all mirrors act alike."""
    limits.poll()
    if len(poses) == 1:
        return frozenset([shapes.normalised(motion.move(min(poses)), motion.grid)])
    return _mirrored(poses, motion.grid) if motion.mirrors else poses


@lru_cache(maxsize=1024)
def _mirrored(poses: Poses, grid: Grid) -> Poses:
    mirror = next(motion for motion in grid.motions if motion.mirrors)
    moved = shapes.normalised(mirror.move(min(poses)), grid)
    return poses if moved in poses else frozenset(shapes.orientations(moved, grid, "one-sided"))
