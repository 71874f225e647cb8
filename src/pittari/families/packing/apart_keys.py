"""Read the keys `box` and `turning`. Each of them implies `take_apart`."""

import re
from collections.abc import Mapping
from dataclasses import replace

from pittari.errors import InputError, keyword, located
from pittari.families.packing import markings
from pittari.families.packing.box import SIDES, Box, in_space
from pittari.families.packing.rules import PackingRules
from pittari.families.schema import spelt
from pittari.geometry.drawing import Figure
from pittari.geometry.grids import GRIDS
from pittari.placements import Cell
from pittari.tolerances import Turning
from pittari.words import folded, quoted

_THINNEST_WALL = 0.05
_PLAY = 0.005, 0.25
_BEVEL = 0, 0.25


def read_box(rules: PackingRules, value: object, board: Figure) -> Box:
    with located("box"):
        if not board.grid.cubic:
            raise InputError("only a board of squares or cubes can have one")
        if isinstance(value, str):
            value = re.findall(r"[^\s,]+", value)
        if isinstance(value, list | tuple):
            value = {keyword(side, SIDES, "side"): "open" for side in value}
        if not isinstance(value, Mapping):
            raise InputError(f'expected the open sides, like "top", not {quoted(value)}')
        table = spelt(value, [*SIDES, "walls"])
        walls = _number(table.pop("walls", 1), "walls", _THINNEST_WALL, 1)
        table = {side: cells for side, cells in table.items() if cells is not False}
        whole = {side for side, cells in table.items() if _is_open(cells)}
        box = Box(frozenset(map(in_space, board.cells)), frozenset(map(SIDES.__getitem__, whole)))
        gaps: set[tuple[Cell, Cell]] = set()
        for side in (side for side in table if side not in whole):
            for cell in sorted(markings.read_cells(table[side], board, rules.labels, side)):
                if not box.cavity.isdisjoint(box.beyond(in_space(cell), SIDES[side])):
                    raise InputError(f"{side}: {list(cell)} is not at the {side} of the board")
                gaps.add((in_space(cell), SIDES[side]))
        if not (whole or gaps):
            raise InputError('it has no opening; name a side, like top = "open" or top = "a1 b1"')
        if not (box := replace(box, gaps=frozenset(gaps), walls=walls)).cells:
            raise InputError("it has no wall left; name only the sides that are open")
        return box


def _is_open(value: object) -> bool:
    return value is True or (isinstance(value, str) and folded(value) == "open")


def read_turning(rules: PackingRules, value: object) -> Turning:
    with located("turning"):
        if not GRIDS[rules.grid].cubic:
            raise InputError("only pieces of squares or cubes can turn")
        if value is True:
            return Turning()
        if not isinstance(value, Mapping):
            raise InputError(
                f"expected true, or a table like {{ play = 0.02 }}, not {quoted(value)}"
            )
        table = Turning()._asdict() | spelt(value, Turning._fields)
        if not isinstance(twists := table["twists"], bool):
            raise InputError(f"twists: expected true or false, not {quoted(twists)}")
        play = _number(table["play"], "play", *_PLAY)
        return Turning(play, _number(table["bevel"], "bevel", *_BEVEL), twists)


def _number(value: object, key: str, least: float, most: float) -> float:
    if isinstance(value, bool) or not (isinstance(value, int | float) and least <= value <= most):
        raise InputError(
            f"{key}: expected a share of a cell, from {least} to {most}, not {quoted(value)}"
        )
    return float(value)
