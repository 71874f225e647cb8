"""Each writer here gives one key of a packing or of a piece, and leaves out its default."""

from collections.abc import Sequence
from contextlib import suppress
from string import ascii_lowercase
from typing import Any, NamedTuple

from pittari.errors import InputError
from pittari.families import schema
from pittari.families.notation import square_name
from pittari.families.packing import markings
from pittari.families.packing.box import SIDES
from pittari.families.packing.labels import reading_order
from pittari.families.packing.poses import is_in_doubt
from pittari.families.packing.rules import Kind, Notes, PackingRules
from pittari.families.packing.saved import saved_drawing
from pittari.geometry.drawing import Figure, read_figure, write_wrap
from pittari.geometry.grids import GRIDS
from pittari.geometry.lettering import write_figure, write_overlay
from pittari.geometry.margins import write_board
from pittari.placements import Cell, Placement, plain


class _Board(NamedTuple):
    drawing: object
    figure: Figure
    """This is the board as the drawing reads back."""
    unmarked: Sequence[Cell]
    """The drawing cannot show that these cells are optional."""


def keys(fields: schema.Fields, rules: PackingRules, figure: Figure) -> dict[str, Any]:
    if rules.total:
        raise InputError("a file cannot fix the number sought; write the puzzle that seeks it")
    drawing = write_board(figure, rules.periods)
    again = read_figure(drawing, figure.grid)
    unmarked = sorted(figure.optional - again.optional)
    return schema.written(
        fields, rules, _Board(drawing, again._replace(optional=figure.optional), unmarked)
    )


def board(_: PackingRules, board: _Board) -> object:
    return board.drawing


def optional(_: PackingRules, board: _Board) -> object:
    return list(map(list, board.unmarked))


def wrap(rules: PackingRules, _: _Board) -> object:
    return write_wrap(rules.periods)


def empty(rules: PackingRules, board: _Board) -> object:
    exact = all(kind.copies.exact for kind in rules.kinds)
    loose = rules.optional if board.figure.optional else rules.most or exact
    return rules.empty != (0, None if loose else 0) and rules.empty.written()


def colours(rules: PackingRules, board: _Board) -> object:
    return _colours(rules.colours, board.figure)


def matches(rules: PackingRules, _: _Board) -> object:
    return {colour: list(others) for colour, others in rules.matches}


def labels(rules: PackingRules, board: _Board) -> object:
    words = dict(rules.labels)
    return words and [words.get(cell, ".") for cell in reading_order(board.figure)]


def box(rules: PackingRules, _: _Board) -> object:
    if not (box := rules.box):
        return None
    width, table = GRIDS[rules.grid].dimensions, dict[str, Any]()
    sides = tuple(span.stop for span in box.spans[:width])
    for side, way in SIDES.items():
        cells = [cell[:width] for cell, step in sorted(box.gaps) if step == way]
        # A few small coordinates could be taken for a matrix, so names are better.
        if cells and not rules.labels and sides[0] <= len(ascii_lowercase):
            table[side] = " ".join(square_name(cell, sides) for cell in cells)
        elif cells or way in box.open_sides:
            table[side] = list(map(list, cells)) or "open"
    return table | ({"walls": box.walls} if box.walls != 1 else {})


def turning(rules: PackingRules, _: _Board) -> object:
    return rules.turning and rules.turning._asdict()


def take_apart(rules: PackingRules, _: _Board) -> object:
    return rules.take_apart and not (rules.box or rules.turning)


def barred(rules: PackingRules, _: _Board) -> object:
    return sorted(map(list, rules.barred))


def placed(rules: PackingRules, board: _Board) -> object:
    """Return a drawing if one reads back as the same pieces, and else a list."""
    if rules.placed and (drawing := saved_drawing(rules, board.figure)):
        return drawing
    return plain(p if is_in_doubt(rules, p) else Placement(*p) for p in rules.placed)


def shape(kind: Kind, rules: PackingRules) -> Any:
    return not kind.others and write_figure(Figure(GRIDS[rules.grid], kind.shape))


def shapes(kind: Kind, rules: PackingRules) -> object:
    return kind.others and [write_figure(Figure(GRIDS[rules.grid], s)) for s in kind.shapes]


def copies(kind: Kind, rules: PackingRules) -> object:
    return kind.copies != (0 if rules.most else 1, 1) and kind.copies.written()


def orientations(kind: Kind, rules: PackingRules) -> object:
    return kind.orientations != GRIDS[rules.grid].default_orientations and kind.orientations


def piece_colours(kind: Kind, rules: PackingRules) -> object:
    return kind.colours and _colours(
        kind.colours, read_figure(shape(kind, rules), GRIDS[rules.grid])
    )


def group(kind: Kind, _: PackingRules) -> object:
    return kind.groups and ({str(g): n for g, n in kind.groups if n} or kind.groups[0][0])


def _colours(colours: Notes, figure: Figure) -> object:
    if colours and figure.grid.drawable and all(len(c) == 1 and c.isalnum() for _, c in colours):
        drawing = write_overlay(dict(colours), figure)
        with suppress(InputError):
            if markings.read_colours(drawing, figure) == colours:
                return drawing
    names = sorted({colour for _, colour in colours})
    return {name: [list(cell) for cell, colour in colours if colour == name] for name in names}
