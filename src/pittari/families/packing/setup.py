"""Each reader here adds one key of a packing to the rules so far."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from pittari.caches import kept
from pittari.errors import InputError, keyword, located
from pittari.families import cell_lists, schema
from pittari.families.amounts import Amount
from pittari.families.packing import markings
from pittari.families.packing.choices import GOALS
from pittari.families.packing.labels import read_labels
from pittari.families.packing.pieces import Piece, grid_of_sets, read_kinds, some_has_depth
from pittari.families.packing.rules import PackingRules
from pittari.families.packing.sets import PieceSet
from pittari.geometry import shapes
from pittari.geometry.drawing import Figure, from_zero, read_figure, read_wrap, refuse_lone_number
from pittari.geometry.grid import Grid
from pittari.geometry.grids import GRIDS
from pittari.geometry.margins import folded, sides_of
from pittari.geometry.matrices import is_rows
from pittari.words import quoted

_NUMBERS_PER_SPOT = 20


class _Given(NamedTuple):
    keys: Mapping[str, Any]
    board: Figure


def read_rules(fields: schema.Fields, given: Mapping[str, Any]) -> tuple[PackingRules, Figure]:
    """Give the rules, and the board as it was drawn, on which later drawings are laid."""
    keys = schema.with_defaults(fields, given)
    named, drawing = keys["grid"], keys["board"]
    grid = grid_of_sets(keys["pieces"]) if named is None else GRIDS[keyword(named, GRIDS, "grid")]
    if grid is None and is_rows(drawing) and some_has_depth(keys["pieces"]):
        grid = GRIDS["cube"]
    if isinstance(drawing, str) and given.get("optional") is None and given.get("wrap") is None:
        bare, figure = kept(
            (drawing, grid),
            lambda: _bare(keys, grid),
            lambda made: _NUMBERS_PER_SPOT * (len(drawing) + len(made[1].cells)),
        )
    else:
        bare, figure = _bare(keys, grid)
    return schema.read(fields, keys, bare, _Given(keys, figure)), figure


def _bare(keys: Mapping[str, Any], grid: Grid | None) -> tuple[PackingRules, Figure]:
    """Give the rules of the board alone, which many puzzles may share."""
    drawing = keys["board"]
    smallest = isinstance(drawing, str) and drawing.strip().lower() == "smallest"
    with located("board"):
        refuse_lone_number(drawing)
        figure = from_zero(read_figure("1x1" if smallest else drawing, grid))
    optional = figure.optional | markings.read_cells(keys["optional"], figure, (), "optional")
    wraps = read_wrap(keys["wrap"], figure.grid.dimensions)
    figure = folded(figure._replace(optional=optional), wraps)
    bare = PackingRules(
        figure.grid.name, figure.cells, figure.optional, (), Amount(0, 0), smallest=smallest
    )
    return bare, figure


def gathered_pieces(values: list[str]) -> object:
    if len(values) > 1 and is_rows(values) and not any(map(PieceSet.named, values)):
        raise InputError(
            "--pieces may be repeated for sets or layers. Draw flat pieces together, like AAB/ABB."
        )
    return values[0] if len(values) == 1 else values


def pieces(rules: PackingRules, value: object, given: _Given) -> PackingRules:
    copies, mode = given.keys["copies"], given.keys["orientations"]
    shared = Piece(
        orientations=None if mode is None else keyword(mode, shapes.ORIENTATIONS, "orientations"),
        copies=None if Amount.read(copies, "copies") == (1, 1) else copies,
    )
    return replace(rules, kinds=read_kinds(value, given.board.grid, shared))


def wrap(rules: PackingRules, value: object, given: _Given) -> PackingRules:
    if not (value and any(wraps := read_wrap(value, given.board.grid.dimensions))):
        return rules
    sides = sides_of(given.board, wraps)
    return replace(
        rules, periods=tuple(n * joined for n, joined in zip(sides, wraps, strict=False))
    )


def empty(rules: PackingRules, value: object, given: _Given) -> PackingRules:
    if value is None:
        exact = all(kind.copies.exact for kind in rules.kinds)
        value = "any" if exact or rules.optional or given.keys["most"] is not None else 0
    return replace(rules, empty=Amount.read(value, "empty"))


def most(rules: PackingRules, value: object, _: _Given) -> PackingRules:
    """With a goal, the pieces are what there is to choose from."""
    if value is None:
        return rules
    kinds = (
        replace(k, copies=Amount(0, k.copies.most)) if k.copies.exact else k for k in rules.kinds
    )
    return replace(rules, most=keyword(value, GOALS, "most"), kinds=tuple(kinds))


def box(rules: PackingRules, value: object, given: _Given) -> PackingRules:
    if value is None or value is False:
        return rules
    from pittari.families.packing.apart_keys import read_box

    return replace(rules, box=read_box(rules, value, given.board))


def turning(rules: PackingRules, value: object, _: _Given) -> PackingRules:
    if value is None or value is False:
        return rules
    from pittari.families.packing.apart_keys import read_turning

    return replace(rules, turning=read_turning(rules, value))


def take_apart(rules: PackingRules, value: object, _: object = None) -> PackingRules:
    if not isinstance(value, bool):
        raise InputError(f"expected true or false, not {quoted(value)}", ["take_apart"])
    if value := value or bool(rules.box or rules.turning):
        if rules.smallest:
            raise InputError('the board "smallest" cannot be taken apart; give its size')
        if rules.has_several_shapes:
            raise InputError("a piece with several shapes cannot be taken apart; choose one")
        if not (GRIDS[rules.grid].slides or rules.box) or rules.periods or rules.most:
            raise InputError(
                "only packings of cubes or prisms, or of squares in a box, can be taken apart,"
                ' without "wrap" or "most"'
            )
    return rules if value == rules.take_apart else replace(rules, take_apart=value)


def colours(rules: PackingRules, value: object, given: _Given) -> PackingRules:
    if value is None:
        return rules
    return replace(rules, colours=markings.read_colours(value, given.board))


def matches(rules: PackingRules, value: object, _: _Given) -> PackingRules:
    if value is not None:
        rules = replace(rules, matches=markings.read_matches(value))
    if rules.colours:
        markings.refuse_misspelt_colours(rules)
    return rules


def labels(rules: PackingRules, value: object, given: _Given) -> PackingRules:
    return rules if value is None else replace(rules, labels=read_labels(value, given.board))


def position(rules: PackingRules, placed: object, given: _Given) -> PackingRules:
    """Solutions count from 0, so beside negative coordinates a piece's could be in either frame."""
    if given.board.shift and cell_lists.has_coordinates(placed):
        raise InputError(
            "placed: the board has negative coordinates, but solutions count from 0; start the"
            " board's from 0, or draw the pieces in letters"
        )
    if rules.smallest:
        from pittari.families.packing.boxes import require_boxable

        require_boxable(rules)
    return with_position(
        rules, given.board, getattr(placed, "pieces", placed), given.keys["barred"]
    )


def with_position(
    rules: PackingRules, board: Figure, placed: object, barred: object, may_be_saved: bool = True
) -> PackingRules:
    if _is_nothing(placed) and _is_nothing(barred):
        return rules
    if rules.smallest:
        from pittari.families.packing.boxes import ample_box, in_box

        if not _is_nothing(barred):
            raise InputError('the board "smallest" has no cells to bar; give its size', ["barred"])
        ample = in_box(rules, ample_box(rules))
        board = Figure(board.grid, ample.cells)
        return replace(rules, placed=with_position(ample, board, placed, (), may_be_saved).placed)
    if bars := markings.read_cells(barred, board, rules.labels, "barred"):
        cells = tuple(cell for cell in rules.cells if cell not in bars)
        if not cells:
            raise InputError("barred: no cell is left")
        if rules.optional and rules.optional <= bars:  # With no ? cell left, none may stay empty.
            rules = replace(rules, empty=Amount(rules.empty.least, 0))
        rules = replace(
            rules, cells=cells, optional=rules.optional - bars, barred=rules.barred | bars
        )
    placed = markings.as_overlay(placed, board)
    if _is_nothing(placed) and (rules.smallest or not rules.placed):
        return rules
    from pittari.families.packing.position import with_placed

    return with_placed(rules, placed, board, may_be_saved)


def _is_nothing(value: object) -> bool:
    return isinstance(value, str | list | tuple) and not value
