"""This module gives the keys of a draft's puzzle file."""

from collections.abc import Sequence
from math import prod
from operator import add

from pittari import limits
from pittari.errors import InputError
from pittari.families.packing.labels import reading_order
from pittari.formats.drafts import cell_keys
from pittari.formats.drafts.making import Json, without
from pittari.geometry import shapes
from pittari.geometry.drawing import Figure
from pittari.geometry.grid import Cell, Grid
from pittari.geometry.grids import GRIDS
from pittari.geometry.margins import sides_of, write_board
from pittari.geometry.marks import write_marks


class _Drawing:
    """These are the cells of a draft's board or piece, moved to touch the axes."""

    def __init__(self, drawn: list[Json], grid: Grid, margins: Sequence[int] = ()) -> None:
        self.grid = grid
        cells = [tuple(spot["at"]) for spot in drawn]
        self._shift = [-low for low in shapes.corner(cells)[: grid.dimensions]]
        self.spots = dict(sorted(zip(self.moved(cells), drawn, strict=True), key=lambda p: p[0]))
        optional = frozenset(map(tuple, self.cells_by("role").get("optional", ())))
        self.figure = Figure(grid, tuple(self.spots), optional)
        periods = list(map(add, sides_of(self.figure), [*margins, 0, 0, 0]))
        limits.require(prod(periods) if any(margins) else 0, limits.CELLS, "cells")
        self.written = write_board(self.figure, periods) if drawn else ""

    def moved(self, cells: list[Cell]) -> list[Cell]:
        return shapes.shifted(cells, self._shift)

    def cells_by(self, mark: str) -> dict[str, list[list[int]]]:
        found: dict[str, list[list[int]]] = {}
        for cell, spot in self.spots.items():
            if spot.get(mark):
                found.setdefault(spot[mark], []).append(list(cell))
        return found


def keys_of(draft: Json) -> Json:
    """Drafts that differ only in where they lie, or in the order of cells, have the same keys."""
    margins = zip("xyz", draft["rest"].get("margins", ()), strict=False)
    wrapped = [margin if axis in draft["wrap"] else 0 for axis, margin in margins]
    board = _Drawing(draft["board"], GRIDS[draft["grid"]], wrapped)
    placed = [
        {"name": piece["name"], "cells": list(map(list, board.moved(piece["cells"])))}
        | ({"colours": piece["colours"]} if piece.get("colours") else {})
        for piece in sorted(draft["placed"], key=lambda piece: list(map(list, piece["cells"])))
    ]
    keys: Json = {"title": draft["title"], "grid": draft["grid"] != "square" and draft["grid"]}
    keys |= {"board": board.written, "wrap": draft["wrap"]}
    keys["barred"] = board.cells_by("role").get("barred")
    keys |= (_chess_keys if draft["chess"] else _packing_keys)(draft, board, placed)
    return {k: v for k, v in keys.items() if v or type(v) is int or k == "chess"}


def _amount(typed: str) -> int | str:
    return int(typed) if typed.isascii() and typed.isdigit() and len(typed) < 19 else typed


def _packing_keys(draft: Json, board: _Drawing, placed: list[Json]) -> Json:
    pieces: Json = {}
    for piece in draft["pieces"]:
        if piece["name"] in pieces:
            raise InputError(f"two pieces are named {piece['name']}")
        pieces[piece["name"]] = _piece_keys(piece, board.grid)
    if draft["goal"] == "smallest":
        rest = without(draft["rest"], ["margins", "matches"])  # These two are about the board.
        filled = {"empty": 0} if _amount(draft["empty"]) == 0 else {}
        return {"board": "smallest", **filled, "wrap": "", "barred": None, **rest, "pieces": pieces}
    labels = [board.spots[cell].get("label", ".") for cell in reading_order(board.figure)]
    listed = bool(board.written) and not isinstance(board.written[0], str)
    return {
        "optional": bool(listed or board.grid.art) and board.cells_by("role").get("optional"),
        "empty": _amount(draft["empty"]),
        "most": draft["goal"],
        "colours": board.cells_by("colour"),
        **without(draft["rest"], ["margins"]),
        **cell_keys.moved(draft["rest"], {tuple(s["at"]): cell for cell, s in board.spots.items()}),
        "labels": bool(board.cells_by("label")) and labels,
        "placed": placed,
        "pieces": pieces,
    }


def _piece_keys(piece: Json, grid: Grid) -> Json:
    shape = _Drawing(piece["shape"], grid)
    others = [_Drawing(other, grid).written for other in piece.get("others", ())]
    keys: Json = {"shapes": [shape.written, *others]} if others else {"shape": shape.written}
    if piece["copies"] != "1":
        keys["copies"] = _amount(piece["copies"])
    if piece["orientations"] != grid.default_orientations:
        keys["orientations"] = piece["orientations"]
    if colours := shape.cells_by("colour"):
        keys["colours"] = colours
    return {**keys, **piece["rest"]}


def _chess_keys(draft: Json, board: _Drawing, placed: list[Json]) -> Json:
    chess, names = draft["chess"], dict.fromkeys(piece["name"] for piece in placed)
    letters = {(*c[:2], 0): spot.get("region") or "." for c, spot in board.spots.items()}
    is_level = bool(chess.get("level") or board.cells_by("region"))
    return {
        "rule": chess["rule"] != "independent" and chess["rule"],
        "regions": is_level and (write_marks(letters, ".")[0] if letters else "."),
        "each": is_level and chess["each"] != 1 and chess["each"],
        "walls": board.cells_by("role").get("wall"),
        "placed": {name: [p["cells"][0] for p in placed if p["name"] == name] for name in names},
        "chess": {unit["kind"]: _amount(unit["amount"]) for unit in chess["army"]},
        **without(draft["rest"], ["margins"]),
    }
