"""A draft does not spell these keys out, but their cells must stay with a board that grows.

In a draft they name cells by coordinates. Quotas of whole rows, and a border by sides, do not
depend on where the board lies, so they stay as they were written.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from pittari.api.packing import Packing
from pittari.errors import InputError
from pittari.families.packing import markings
from pittari.families.packing.rules import Notes
from pittari.formats.drafts.making import Json
from pittari.geometry.drawing import Figure
from pittari.geometry.grid import Cell
from pittari.placements import is_cell
from pittari.words import folded

_GROUPS = ("quotas", "border")
CELL_KEYS = ("clues", "covered", *_GROUPS, "box")


def in_coordinates(table: Json, figure: Figure, labels: Notes, names: Sequence[str]) -> Json:
    """Any that cannot be read is left out."""

    def cells(value: object) -> list[list[int]]:
        return sorted(map(list, markings.read_cells(value, figure, labels, "cells")))

    found: Json = {}
    for key in table.keys() & CELL_KEYS:
        value = table[key]
        with suppress(InputError):
            if key == "covered":
                found[key] = cells(value)
            elif key == "box" and isinstance(value, dict):
                found[key] = {k: cells(own) if _is_gap(own) else own for k, own in value.items()}
            elif key == "clues" and isinstance(value, dict):
                found[key] = {word: cells(own) for word, own in value.items()}
            elif key == "clues":
                keys: Json = {k: table[k] for k in ("board", "labels", "clues") if k in table}
                pieces: Json = {name: {(0,) * figure.grid.width} for name in names}
                found[key] = (
                    Packing(pieces=pieces, grid=figure.grid.name, **keys).file_keys().get(key)
                )
            elif _has_groups(value):
                found[key] = [group | {"cells": cells(group["cells"])} for group in value]
    return found


def moved(rest: Json, places: Mapping[Cell, Cell]) -> Json:
    """`places` says where each cell of the board goes. A cell that is gone takes its part along."""

    def cells(value: Any) -> Any:
        if not (isinstance(value, list) and all(map(is_cell, value))):
            return value
        return sorted(list(places[cell]) for cell in map(tuple, value) if cell in places)

    found: Json = {"covered": cells(rest["covered"])} if "covered" in rest else {}
    if isinstance(rest.get("clues"), dict):
        found["clues"] = {word: own for word, at in rest["clues"].items() if (own := cells(at))}
    if isinstance(rest.get("box"), dict):
        found["box"] = {side: own for side, at in rest["box"].items() if (own := cells(at))}
    for key in _GROUPS:
        if _has_groups(rest.get(key)):
            found[key] = [group | {"cells": cells(group["cells"])} for group in rest[key]]
    return found


def _is_gap(value: object) -> bool:
    return isinstance(value, list) or (isinstance(value, str) and folded(value) != "open")


def _has_groups(value: object) -> bool:
    return isinstance(value, list) and all(isinstance(g, dict) and "cells" in g for g in value)
