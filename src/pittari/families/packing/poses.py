"""This module lists the ways that a piece can lie, with its colours."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

from pittari.families.packing import edge_marks
from pittari.families.packing.rules import Kind, PackingRules
from pittari.geometry import shapes
from pittari.geometry.grid import Cell, Motion
from pittari.geometry.grids import GRIDS
from pittari.geometry.shapes import Shape
from pittari.placements import Placement


def palette(kinds: Sequence[Kind]) -> list[str]:
    """Return the colours that these kinds have, after "", which stands for none.

    A cell with coloured edges has one for each way that it can lie.
    """
    marks = (mark for kind in kinds if kind.edges for _, mark in kind.marks)
    own = (colour for kind in kinds for _, colour in kind.marks)
    return sorted({"", *own, *chain.from_iterable(map(edge_marks.every_way, marks))})


def face_colours(kinds: Sequence[Kind]) -> list[str]:
    return sorted({colour for kind in kinds for _, colour in kind.colours})


def edge_colours(kinds: Sequence[Kind]) -> list[str]:
    return sorted({colour for kind in kinds for _, own in kind.edges for colour in own} - {""})


def turned_mark(motion: Motion, cell: Cell, mark: str) -> str:
    """Give the mark of a cell after a motion, in a puzzle with coloured edges."""
    from pittari.geometry import sides

    return edge_marks.moved(mark, sides.images(motion, cell))


def turned_pose(motion: Motion, pose: Shape, colours: Sequence[str]) -> Shape:
    """Move a pose, in a puzzle with coloured edges. The colours are a palette."""
    marks = (turned_mark(motion, cell, colours[cell[-1]]) for cell in pose)
    pairs = zip(motion.move(pose), marks, strict=True)
    cells = [(*cell[:-1], bisect_left(colours, mark)) for cell, mark in pairs]
    return shapes.normalised(cells, motion.grid)


def plain_poses(kind: Kind, grid: str) -> tuple[Shape, ...]:
    """Return the poses of all its shapes, without colours."""
    if not kind.others:
        return shapes.orientations(kind.shape, GRIDS[grid], kind.orientations)
    each = (shapes.orientations(shape, GRIDS[grid], kind.orientations) for shape in kind.shapes)
    return tuple(dict.fromkeys(chain.from_iterable(each)))


def coloured_poses(kind: Kind, grid: str, colours: Sequence[str]) -> tuple[Shape, ...]:
    """Return the poses with each cell's place among the colours as one more coordinate."""
    if kind.others:
        return tuple(tuple((*cell, 0) for cell in pose) for pose in plain_poses(kind, grid))
    own = dict(kind.marks)
    shape = tuple((*cell, colours.index(own.get(cell, ""))) for cell in kind.shape)
    if kind.edges and kind.orientations != "fixed":
        motions = (m for m in GRIDS[grid].motions if kind.orientations == "free" or not m.mirrors)
        return tuple(dict.fromkeys(turned_pose(motion, shape, colours) for motion in motions))
    return shapes.orientations(shape, GRIDS[grid], kind.orientations)


def may_have_twins(rules: PackingRules, kind: Kind) -> bool:
    """Tell quickly whether a kind might cover the same cells in two colourings."""
    if not kind.marks:
        return False
    bare = shapes.orientations(kind.shape, GRIDS[rules.grid], kind.orientations)
    return bool(rules.periods) or len(_poses(kind, rules.grid)) > len(bare)


def placements_over(rules: PackingRules, kind: Kind, cell: Cell) -> Iterator[Placement]:
    """Yield each way to cover a cell that suits the board's colours. It may leave the board."""
    dimensions = GRIDS[rules.grid].dimensions
    for pose, colours in _poses(kind, rules.grid):
        for own in pose:
            if own[dimensions:] == cell[dimensions:]:
                yield from _laid(rules, Placement(kind.name, pose, colours), own, cell)


def colourings(rules: PackingRules, piece: Placement) -> list[Placement]:
    """Return each way that a piece can lie on just its cells, with its colours if it names any."""
    cells = tuple(sorted(piece.cells))
    found = {
        way
        for pose, colours in _poses(rules.by_name[piece.name], rules.grid)
        for start in (cells if rules.periods else cells[:1])
        for way in _laid(rules, Placement(piece.name, pose, colours), pose[0], start)
        if way.cells == cells
    }
    return sorted(found & {piece.in_order()} if piece.colours else found)


def in_some_colouring(rules: PackingRules, piece: Placement) -> Placement:
    """Return a legal piece with colours, if its kind has any."""
    return colourings(rules, piece)[0] if rules.by_name[piece.name].colours else piece


def is_in_doubt(rules: PackingRules, piece: Placement) -> bool:
    """Tell whether a piece's cells leave open which way its colours lie."""
    kind = rules.by_name[piece.name]
    return may_have_twins(rules, kind) and len(colourings(rules, Placement(*piece))) > 1


def settled(rules: PackingRules, piece: Placement) -> Placement:
    """Return a legal piece with its colours filled in, if they can lie in only one way."""
    if piece.colours or not rules.by_name[piece.name].marks:
        return piece
    first, *others = colourings(rules, piece)
    return piece if others else first


def _laid(rules: PackingRules, pose: Placement, own: Cell, cell: Cell) -> Iterator[Placement]:
    """Yield the pose moved so that one of its cells is at another's place, if it may lie so."""
    step = [cell[axis] - own[axis] for axis in range(GRIDS[rules.grid].dimensions)]
    cells = shapes.shifted(pose.cells, step, rules.periods)
    under = (rules.colour_at.get(at, "") for at in cells)
    if len(set(cells)) == len(cells) and all(map(rules.goes_on, pose.colours, under)):
        yield pose._replace(cells=tuple(cells)).in_order()


@lru_cache(maxsize=1024)
def _poses(kind: Kind, grid: str) -> list[tuple[Shape, tuple[str, ...]]]:
    colours = palette([kind])
    return [
        (tuple(cell[:-1] for cell in pose), tuple(colours[cell[-1]] for cell in pose))
        for pose in coloured_poses(kind, grid, colours)
    ]
