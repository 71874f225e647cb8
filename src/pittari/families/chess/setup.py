"""Each reader here adds one key of a chess problem to the rules so far."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import product
from math import prod
from typing import TYPE_CHECKING, Any, NamedTuple

from pittari import limits
from pittari.errors import InputError, InvalidSolutionError, keyword, located, unknown, whole_number
from pittari.families import cell_lists, notation, schema
from pittari.families.chess import checker
from pittari.families.chess.army import read_army
from pittari.families.chess.rules import ATTACKS, RULES, Board, ChessRules
from pittari.geometry.drawing import (
    Figure,
    from_zero,
    read_figure,
    read_size,
    read_wrap,
    refuse_lone_number,
)
from pittari.geometry.grid import Grid
from pittari.geometry.grids import CUBE, GRIDS, SQUARE
from pittari.geometry.margins import sides_of
from pittari.geometry.matrices import is_rows
from pittari.placements import Cell, Placement, Singles, is_cell
from pittari.words import counted

if TYPE_CHECKING:
    from pittari.families.chess.regions import Level

_ONLY_SQUARES = "chess problems are on squares or cubes"


class _Given(NamedTuple):
    keys: Mapping[str, Any]
    regions: tuple[tuple[str, frozenset[Cell]], ...]
    stars: int
    """The level itself asks for so many in each region."""


def read_rules(fields: schema.Fields, given: Mapping[str, Any]) -> ChessRules:
    keys = schema.with_defaults(fields, given)
    rule = keyword(keys["rule"], RULES, "rule")
    with located("regions"):
        lettered, figure, stars = _level(keys["regions"])
        if lettered and rule == "peaceable":
            raise InputError("they cannot go with two armies")
    drawing, wrap, walls = keys["board"], keys["wrap"], keys["walls"]
    position = [keys["placed"], keys["barred"]]
    grid = _grid(keys["grid"], drawing, wrap, [walls, *position, keys["moves"]])
    board = _board(drawing, grid, figure, wrap, walls, position)
    return schema.read(fields, keys, ChessRules(board, (), rule), _Given(keys, lettered, stars))


def _level(value: object) -> "Level | tuple[tuple[()], None, int]":
    if value is None:
        return (), None, 0
    from pittari.families.chess.regions import read_level

    return read_level(value)


def army(rules: ChessRules, value: Mapping[str, object], given: _Given) -> ChessRules:
    amounts = value or ({"star": "any"} if given.regions else {})
    moves = {} if given.keys["moves"] is None else given.keys["moves"]
    units, goal = read_army(amounts, moves, rules.sides, len(rules.board.sides))
    if rules.rule == "peaceable" and any(unit.is_pawn for unit in units):
        raise InputError(
            "chess: a pawn may be attacked, so it cannot be in a peaceable army; for a piece that"
            " only stands in the way, add stone = {} under [moves]"
        )
    return replace(rules, units=units, goal=goal)


def attacks(rules: ChessRules, value: object, _: _Given) -> ChessRules:
    return replace(rules, attacks=keyword(value, ATTACKS, "attacks"))


def regions(rules: ChessRules, _: object, given: _Given) -> ChessRules:
    if given.regions:
        from pittari.families.chess.regions import require_matching

        with located("regions"):
            require_matching(given.regions, rules.board)
    return replace(rules, regions=given.regions)


def each(rules: ChessRules, value: object, given: _Given) -> ChessRules:
    if rules.regions:
        return replace(rules, each=whole_number(given.stars if value is None else value, 1, "each"))
    if value is not None:
        raise InputError("each: this key needs regions")
    return rules


def position(rules: ChessRules, placed: object, given: _Given) -> ChessRules:
    return with_position(rules, placed, given.keys["barred"])


def _grid(grid: object, board: object, wrap: object, others: list[object]) -> Grid | None:
    """Give the named grid. A list of rows is layers too, if another key needs a third axis."""
    if grid is None:
        wraps_z = isinstance(wrap, str) and "z" in wrap.lower()
        return CUBE if is_rows(board) and (wraps_z or _has_depth(others)) else None
    if (named := GRIDS[keyword(grid, GRIDS, "grid")]) not in (SQUARE, CUBE):
        raise InputError(f"grid: {_ONLY_SQUARES}, so they cannot use the {named.name} grid")
    return named


def _has_depth(value: object) -> bool:
    if isinstance(value, Mapping):
        return any(map(_has_depth, value.values()))
    if isinstance(value, list | tuple):
        return (len(value) == 3 and is_cell(value)) or any(map(_has_depth, value))
    return isinstance(value, str) and bool(re.search("[0-9][zZ][0-9]", value))


def _board(
    drawing: object,
    grid: Grid | None,
    regions: Figure | None,
    wrap: object,
    walls: object,
    others: list[object],
) -> Board:
    """`regions` is the figure that they letter, and `others` are the keys that name squares."""
    with located("board"):
        sides = read_size(drawing)
        figure = (
            None if sides else regions if drawing is None and regions else _figure(drawing, grid)
        )
    wraps = read_wrap(wrap, figure.grid.dimensions if figure else len(sides or ()))
    board = _boxed(figure, wraps) if figure else Board(sides or (), wraps)
    if grid and grid.dimensions != len(board.sides):
        actual = CUBE if grid is SQUARE else SQUARE
        raise InputError(f'grid: this board is on the "{actual.name}" grid; leave the key out')
    if figure and figure.shift and any(map(cell_lists.has_coordinates, [walls, *others])):
        raise InputError(
            "board: it has negative coordinates, but other squares count from 0 at its top left;"
            ' start its own from 0, or name squares like "b4"'
        )
    if regions and (
        prod(board.sides) - len(board.holes) != len(regions.cells)
        or not all(map(board.has, regions.cells))
    ):
        raise InputError("regions: they must letter just the squares of the board; or leave it out")
    with located("walls"):
        if isinstance(walls, str) and walls.strip().lower() == "holes":
            return replace(board, holes=frozenset(), walls=board.holes)
        solid = _squares(walls, board.sides)
    return replace(board, holes=board.holes - solid, walls=solid)


def _figure(drawing: object, grid: Grid | None) -> Figure:
    if drawing is None:
        raise InputError('there is none; put a line such as board = "8x8" at the top')
    refuse_lone_number(drawing)
    if isinstance(drawing, str) and (":" in drawing or set(drawing) & set("^▲▼")):
        raise InputError(f'{_ONLY_SQUARES}; give a size such as "8x8", or draw each square as #')
    figure = from_zero(read_figure(drawing, CUBE if grid is CUBE else None))
    if figure.optional:
        raise InputError('a chess board has no ? cells; to keep pieces off one, use barred = "a1"')
    return figure


def _boxed(figure: Figure, wraps: tuple[bool, ...]) -> Board:
    sides = sides_of(figure, wraps)
    with located("board"):
        limits.require(prod(sides), limits.CELLS, "squares in the box around it")
    return Board(sides, wraps, frozenset(product(*map(range, sides))).difference(figure.cells))


def _squares(value: object, sides: Cell) -> frozenset[Cell]:
    entries = cell_lists.entries(value, sides)
    return frozenset(notation.read_square(entry, sides) for entry in entries)


def with_position(rules: ChessRules, placed: object, barred: object) -> ChessRules:
    """Give the rules with more pieces placed and more squares barred."""
    sides = rules.board.sides
    with located("barred"):
        squares = _squares(barred, sides)
    with located("placed"):
        printed = None
        if isinstance(placed, str):
            from pittari.families.chess.position import printed_position

            printed = printed_position(placed, rules)
        pieces = {*rules.placed, *(_pieces(placed, rules) if printed is None else printed)}
        rules = replace(
            rules,
            placed=tuple(sorted(pieces)),
            barred=rules.barred.union(filter(rules.board.has, squares)),
        )
        _refuse_contradictions(rules)
    return rules


def _pieces(placed: object, rules: ChessRules) -> Iterator[tuple[str, Cell]]:
    sides = rules.board.sides
    if isinstance(placed, Sequence) and all(isinstance(piece, Placement) for piece in placed):
        for name, cells in placed:
            if len(cells) != 1:
                raise InputError(f"the {name} must stand on one square")
            yield _unit(name, rules), notation.read_square(tuple(cells[0]), sides)
    elif isinstance(placed, Mapping):
        for name, squares in placed.items():
            unit = _unit(str(name), rules)
            yield from ((unit, square) for square in _squares(squares, sides))
    elif isinstance(placed, str) and "/" in placed:
        for letter, cell in notation.read_fen(placed, sides):
            side = rules.sides[-1 if letter.islower() else 0]
            yield _unit(f"{side} {notation.KINDS[letter.upper()]}".strip(), rules), cell
    else:
        unit_of = cache(partial(_unit, rules=rules))
        for entry in cell_lists.entries(placed, sides):
            name = ""
            if isinstance(entry, str):
                name, _, entry = entry.rpartition("@")
                if not name and _starts_with_piece(entry, sides):
                    name, entry = entry[0].upper(), entry[1:]
            yield unit_of(name), notation.read_square(entry, sides)


def _starts_with_piece(word: str, sides: Cell) -> bool:
    """Tell whether a word is like Qb4. So is qb4, unless the board has files of two letters."""
    if not (word[:1].upper() in notation.KINDS and word[1:2].isalpha()):
        return False
    return sides[0] <= 26 or (word[0].isupper() and word[1].islower())


def _unit(name: str, rules: ChessRules) -> str:
    """Name the one unit that a name, a kind, a side or a letter can mean."""
    words = notation.KINDS.get(name, name).lower()
    meant = [
        unit.name
        for unit in rules.units
        if words in ("", unit.side, unit.kind.lower(), unit.name.lower())
        or words == f"{unit.side}-{unit.kind}".lower()
    ]
    if name in rules.by_name:
        return name
    if not meant:
        raise unknown("piece", words, rules.by_name)
    if len(meant) > 1:
        raise InputError(f'say which piece stands there, like "{meant[0].replace(" ", "-")}@b4"')
    return meant[0]


def _refuse_contradictions(rules: ChessRules) -> None:
    names, cells = [name for name, _ in rules.placed], [cell for _, cell in rules.placed]
    try:
        checker.check_position(rules, Singles(names, list(zip(*cells, strict=True))))
    except InvalidSolutionError as fault:
        raise InputError(str(fault)) from None
    for name, number in Counter(names).items():
        amount = rules.by_name[name].amount
        if amount.most is not None and number > amount.most:
            raise InputError(f"there are {counted(number, name)}, but the puzzle has {amount}")
    for place, number in checker.tallies(rules, cells):
        if number > rules.each:
            raise InputError(f"{place} has {number} pieces, but must have {rules.each}")
