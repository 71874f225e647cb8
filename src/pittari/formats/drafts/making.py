"""This module makes the draft of a whole puzzle."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any

from pittari.api.chess import Chess
from pittari.api.packing import Packing
from pittari.errors import InputError
from pittari.geometry import shapes
from pittari.geometry.grid import Cell, Grid
from pittari.geometry.grids import CUBE, GRIDS, SQUARE
from pittari.placements import plain

Json = dict[str, Any]

# A draft spells out these keys. Any other is carried through untouched, as the draft's `rest`.
_EDITED = ("title", "grid", "board", "wrap", "barred", "placed")
OF_PACKING = (*_EDITED, "optional", "empty", "most", "colours", "labels", "pieces")
OF_CHESS = (*_EDITED, "rule", "regions", "each", "walls", "chess")
OF_PIECE = ("shape", "shapes", "copies", "orientations", "colours")


def to_draft(puzzle: Packing | Chess) -> Json:
    """Give a puzzle as data that JSON can hold, with an entry for each cell of each drawing."""
    if not isinstance(puzzle, Packing | Chess):
        raise InputError("only a puzzle with a board has a draft")
    puzzle = puzzle.as_drawn()
    keys = puzzle.file_keys()
    own = _chess(puzzle, keys) if isinstance(puzzle, Chess) else _packing(puzzle, keys)
    shared = {"title": puzzle.title, "wrap": keys.get("wrap", ""), "placed": plain(puzzle.placed)}
    return shared | own


def spots(cells: Iterable[Cell], **marks: Mapping[Cell, str]) -> list[Json]:
    return [
        {"at": cell} | {key: values[cell] for key, values in marks.items() if cell in values}
        for cell in cells
    ]


def without(keys: Json, names: Sequence[str]) -> Json:
    return {name: value for name, value in keys.items() if name not in names}


def margins_of(cells: Sequence[Cell], periods: Sequence[int], grid: Grid) -> Json:
    """A draft has only cells, so the blank lines round a wrapped axis are kept as numbers."""
    spanned = shapes.sides(shapes.normalised(cells, grid), grid) if any(periods) else ()
    sides = zip(periods, spanned, strict=False)
    margins = [period and period - side for period, side in sides]
    return {"margins": margins} if any(margins) else {}


def _packing(puzzle: Packing, keys: Json) -> Json:
    rules = puzzle.rules
    roles = dict.fromkeys(rules.optional, "optional")
    roles |= dict.fromkeys(rules.barred, "barred")
    cells = () if puzzle.rules.smallest else sorted([*rules.cells, *rules.barred])
    return {
        "grid": rules.grid,
        "board": spots(cells, role=roles, label=dict(rules.labels), colour=dict(rules.colours)),
        "pieces": [
            {
                "name": kind.name,
                "shape": spots(kind.shape, colour=dict(kind.colours)),
                **({"others": list(map(spots, kind.others))} if kind.others else {}),
                "copies": str(keys["pieces"][kind.name].get("copies", 1)),
                "orientations": kind.orientations,
                "rest": without(keys["pieces"][kind.name], OF_PIECE),
            }
            for kind in rules.kinds
        ],
        "empty": str(keys.get("empty", "")),
        "goal": "smallest" if puzzle.rules.smallest else rules.most,
        "chess": None,
        "rest": without(keys, OF_PACKING) | margins_of(cells, rules.periods, GRIDS[rules.grid]),
    }


def _chess(puzzle: Chess, keys: Json) -> Json:
    rules, board = puzzle.rules, puzzle.rules.board
    cells = [cell for cell in product(*map(range, board.sides)) if cell not in board.holes]
    periods = [side * wraps for side, wraps in zip(board.sides, board.wrap, strict=True)]
    roles = dict.fromkeys(rules.barred, "barred") | dict.fromkeys(board.walls, "wall")
    regions = {cell: letter for letter, region in rules.regions for cell in region}
    grid = SQUARE if len(board.sides) == 2 else CUBE
    army = [{"kind": kind, "amount": str(amount)} for kind, amount in keys["chess"].items()]
    return {
        "grid": grid.name,
        "board": spots(cells, role=roles, region=regions),
        "pieces": [],
        "empty": "",
        "goal": "",
        "chess": {"rule": rules.rule, "army": army, "each": rules.each or 1}
        | {"level": bool(rules.regions)},
        "rest": without(keys, OF_CHESS) | margins_of(cells, periods, grid),
    }
