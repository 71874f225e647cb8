"""Each writer here gives one key of a chess problem, and leaves out its default."""

from collections.abc import Iterable
from itertools import product
from typing import Any

from pittari.errors import InputError
from pittari.families import schema
from pittari.families.chess.army import STANDARD
from pittari.families.chess.rules import ANY_NUMBER, Board, ChessRules
from pittari.families.notation import square_name
from pittari.geometry.drawing import Figure, write_wrap
from pittari.geometry.grids import CUBE, SQUARE
from pittari.geometry.margins import write_board
from pittari.geometry.marks import write_marks
from pittari.placements import Cell


def keys(fields: schema.Fields, rules: ChessRules) -> dict[str, Any]:
    if rules.total != ANY_NUMBER:
        raise InputError("a file cannot fix the number sought; write the puzzle that seeks it")
    return schema.written(fields, rules, rules.board)


def board(_: ChessRules, board: Board) -> object:
    if not board.holes:
        return "x".join(map(str, board.sides))
    cells = tuple(c for c in product(*map(range, board.sides)) if c not in board.holes)
    periods = [side * wraps for side, wraps in zip(board.sides, board.wrap, strict=True)]
    return write_board(Figure(SQUARE if len(board.sides) == 2 else CUBE, cells), periods)


def army(rules: ChessRules, _: Board) -> object:
    return {unit.kind: rules.goal if unit.sought else unit.amount.written() for unit in rules.units}


def wrap(_: ChessRules, board: Board) -> object:
    return write_wrap(board.wrap)


def regions(rules: ChessRules, _: Board) -> object:
    marks = {(*cell, 0): mark for mark, cells in rules.regions for cell in cells}
    return marks and write_marks(marks, ".")[0]


def walls(_: ChessRules, board: Board) -> object:
    return _squares(board.walls, board)


def barred(rules: ChessRules, board: Board) -> object:
    return _squares(rules.barred, board)


def placed(rules: ChessRules, board: Board) -> object:
    names = sorted({name for name, _ in rules.placed})
    return {n: _squares((c for other, c in rules.placed if other == n), board) for n in names}


def moves(rules: ChessRules, _: Board) -> object:
    return {
        unit.kind: {"leaps": _steps(unit.moves.leaps), "rides": _steps(unit.moves.rides)}
        for unit in rules.units
        if unit.kind not in STANDARD or (unit.kind == "pawn" and not unit.is_pawn)
    }


def _squares(cells: Iterable[Cell], board: Board) -> object:
    if board.sides[0] > 26:
        return sorted(map(list, cells))
    return " ".join(square_name(cell, board.sides) for cell in sorted(cells))


def _steps(steps: Iterable[Cell]) -> list[list[int]]:
    return sorted(map(list, {tuple(sorted(map(abs, step))) for step in steps}))
