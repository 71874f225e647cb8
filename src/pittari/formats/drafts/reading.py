"""This module reads the draft of a file that need not be a whole puzzle yet.

Each drawing is read by itself, and every other value is kept as it was written.
"""

import json
from contextlib import suppress
from math import prod
from typing import Any

from pittari import limits
from pittari.api.chess import Chess
from pittari.api.packing import Packing
from pittari.errors import InputError, keyword, located
from pittari.families import cell_lists, notation
from pittari.families.chess.regions import read_level
from pittari.families.packing import markings
from pittari.families.packing.labels import read_labels
from pittari.families.packing.pieces import grid_of_sets
from pittari.families.packing.sets import PieceSet
from pittari.families.schema import spelt
from pittari.formats.drafts import cell_keys
from pittari.formats.drafts.making import (
    OF_CHESS,
    OF_PACKING,
    OF_PIECE,
    Json,
    margins_of,
    spots,
    to_draft,
    without,
)
from pittari.formats.puzzle_file import read_puzzle
from pittari.formats.text import plain_lines
from pittari.formats.toml_syntax import parse
from pittari.geometry.drawing import from_zero, read_figure, read_wrap, write_wrap
from pittari.geometry.grid import Grid
from pittari.geometry.grids import GRIDS, SQUARE
from pittari.geometry.margins import folded, sides_of, write_board
from pittari.placements import plain, read_placements
from pittari.words import quoted

SHARED = ("copies", "orientations")
"""These keys of the whole puzzle hold for each piece that has none of its own."""


def loads_draft(text: str) -> Json:
    """Give the draft of a puzzle file, even of an unfinished one or one with a misspelt key.

    It raises `InputError` if the text is not TOML, or if a drawing in it cannot be read.
    """
    table = spelt(parse(text := plain_lines(text)))
    draft = _chess(table) if "chess" in table or "regions" in table else _packing(table)
    draft |= {"title": _typed(table, "title", ""), "placed": _placed(text, table, draft)}
    # TOML has dates and infinities, which JSON has not.
    data: Json = json.loads(json.dumps(draft, default=str), parse_constant=str)
    return data


def _typed(table: Json, key: str, default: Any) -> Any:
    if type(value := table.get(key, default)) is not type(default):
        raise InputError(f"{quoted(value)} cannot be its value", [key])
    return value


def _named_grid(table: Json) -> Grid | None:
    return GRIDS[keyword(table["grid"], GRIDS, "grid")] if "grid" in table else None


def _packing(table: Json) -> Json:
    grid = _named_grid(table) or grid_of_sets(table.get("pieces"))
    drawing = table.get("board", "")
    smallest = isinstance(drawing, str) and drawing.strip().lower() == "smallest"
    with located("board"):
        figure = None if smallest or drawing == "" else from_zero(read_figure(drawing, grid))
    grid = figure.grid if figure else grid or SQUARE
    wraps = read_wrap(table.get("wrap", ""), grid.dimensions)
    pieces = _pieces(table, grid)
    board, rest = [], without(table, [*OF_PACKING, *SHARED])
    if figure:
        optional = markings.read_cells(table.get("optional", ()), figure, (), "optional")
        figure = folded(figure._replace(optional=figure.optional | optional), wraps)
        labels = read_labels(table.get("labels"), figure)
        barred = markings.read_cells(table.get("barred", ()), figure, labels, "barred")
        roles = dict.fromkeys(figure.optional, "optional")
        roles |= dict.fromkeys(barred, "barred")
        colours = dict(markings.read_colours(table.get("colours"), figure))
        board = spots(figure.cells, role=roles, label=dict(labels), colour=colours)
        periods = [side * wrap for side, wrap in zip(sides_of(figure, wraps), wraps, strict=True)]
        rest |= margins_of(figure.cells, periods, grid)
        rest |= cell_keys.in_coordinates(table, figure, labels, [p["name"] for p in pieces])
    return {
        "grid": grid.name,
        "board": board,
        "wrap": write_wrap(wraps),
        "pieces": pieces,
        "empty": str(table.get("empty", "")),
        "goal": "smallest" if smallest else _typed(table, "most", ""),
        "chess": None,
        "rest": rest,
    }


def names_each_piece(pieces: object) -> bool:
    """Say whether the value of `pieces` is a table with an entry for each, and none for a set."""
    return isinstance(pieces, dict) and not any(
        PieceSet.named(name)
        and not (isinstance(entry, dict) and entry.keys() & {"shape", "shapes"})
        for name, entry in pieces.items()
    )


def _pieces(table: Json, grid: Grid) -> list[Json]:
    pieces, shared = table.get("pieces", {}), {key: table[key] for key in SHARED if key in table}
    if not names_each_piece(pieces):
        alone = Packing([(0,) * grid.width], pieces, grid=grid.name, **shared)
        return list(to_draft(alone)["pieces"])
    return [
        _piece(name, shared | (spelt(own) if isinstance(own, dict) else {"shape": own}), grid)
        for name, own in pieces.items()
    ]


def _piece(name: str, keys: Json, grid: Grid) -> Json:
    def drawn(drawing: object, colours: object = None) -> list[Json]:
        if drawing == "":
            return []
        figure = read_figure(drawing, grid)
        return spots(figure.cells, colour=dict(markings.read_colours(colours, figure)))

    with located(f"pieces.{name}"):
        if {"shape", "shapes"} <= keys.keys():
            raise InputError("give a shape or shapes, but not both")
        # Edges without a shape are those of one cell.
        alone = keys.get("shape", {(0,) * grid.width} if "edges" in keys else "")
        first, *rest = _typed(keys, "shapes", []) or [alone]
        shape, others = drawn(first, keys.get("colours")), list(map(drawn, rest))
    return {
        "name": name,
        "shape": shape,
        **({"others": others} if others else {}),
        "copies": str(keys.get("copies", 1)),
        "orientations": _typed(keys, "orientations", grid.default_orientations),
        "rest": without(keys, OF_PIECE),
    }


def _chess(table: Json) -> Json:
    keys = {key: table[key] for key in ("grid", "board", "wrap", "walls", "barred") if key in table}
    _typed(table, "moves", {})
    regions, stars = {}, 1
    # A level that has no region yet is all dots.
    if "regions" in table and str(table["regions"]).strip("./ \n"):
        with located("regions"):
            lettered, figure, stars = read_level(table["regions"])
        regions = {cell: letter for letter, cells in lettered for cell in cells}
        sides = sides_of(figure, read_wrap(keys.get("wrap", ""), 2))
        keys.setdefault("board", write_board(figure, sides))
    if keys.get("board", "") == "":
        grid = _named_grid(table) or SQUARE
        wrap = write_wrap(read_wrap(keys.get("wrap", ""), grid.dimensions))
        draft: Json = {"grid": grid.name, "board": [], "wrap": wrap, "rest": {}}
    else:
        bare = Chess(pieces={"king": "any"}, **keys)
        limits.require(prod(bare.rules.board.sides), limits.CELLS, "squares")
        draft = to_draft(bare)
    army = _typed(table, "chess", {"star": "any"})
    return draft | {
        "board": [
            spot | ({"region": regions[spot["at"]]} if spot["at"] in regions else {})
            for spot in draft["board"]
        ],
        "pieces": [],
        "empty": "",
        "goal": "",
        "chess": {
            "rule": _typed(table, "rule", "independent"),
            "army": [{"kind": kind, "amount": str(amount)} for kind, amount in army.items()],
            "each": _typed(table, "each", stars),
            "level": "regions" in table,
        },
        "rest": without(table, OF_CHESS) | draft["rest"],
    }


def _placed(text: str, table: Json, draft: Json) -> list[Json]:
    """The pieces may be too many, or break a rule, as long as it is plain where they stand."""
    if "placed" not in table:
        return []
    with suppress(InputError):
        puzzle = read_puzzle(text, {})
        assert isinstance(puzzle, Packing | Chess)
        return plain(puzzle.placed)
    placed = table["placed"]
    keys: Json = {key: table[key] for key in ("grid", "board", "wrap", "placed") if key in table}
    with located("placed"):
        if not draft["board"]:
            raise InputError("there is no board for them")
        if draft["chess"] and isinstance(placed, dict):
            cells = (spot["at"] for spot in draft["board"])
            sides = tuple(max(axis) + 1 for axis in zip(*cells, strict=True))
            return [
                {"name": name, "cells": [notation.read_square(entry, sides)]}
                for name, squares in placed.items()
                for entry in cell_lists.entries(squares, sides)
            ]
        if isinstance(placed, list) and all(isinstance(piece, dict) for piece in placed):
            return plain(read_placements({"pieces": placed}))
    if draft["chess"]:
        army = {unit["kind"]: "any" for unit in draft["chess"]["army"]}
        rule = "peaceable" if draft["chess"]["rule"] == "peaceable" else "dominating"
        return plain(Chess(pieces=army, rule=rule, moves=table.get("moves"), **keys).placed)
    shapes = {p["name"]: [spot["at"] for spot in p["shape"]] for p in draft["pieces"] if p["shape"]}
    keys |= {"grid": draft["grid"], "copies": "any", "orientations": "free"}
    return plain(Packing(pieces=shapes, **keys).placed)
