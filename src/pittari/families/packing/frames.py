"""Tell drawings from coordinates, which mean something only in a puzzle's own frame."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from pittari.errors import InputError
from pittari.families.packing.pieces import Piece
from pittari.geometry.grid import Grid
from pittari.placements import Placement, is_cell

_WITH_CELLS = ("board", "pieces", "optional", "colours", "labels", "barred", "placed")
_OF_RULES = ("clues", "covered")


def is_by_the_page(changes: Mapping[str, Any], grid: Grid) -> bool:
    """Say whether some keys are free of coordinates. The two cannot be read in one frame."""
    values = list(map(changes.get, (*_WITH_CELLS, *_OF_RULES)))
    for value in filter(None, map(changes.get, ("quotas", "border"))):
        values.append("drawn" if isinstance(value, Mapping) else value)  # These name rows or sides.
    if isinstance(box := changes.get("box"), Mapping):
        values += [cells for cells in box.values() if isinstance(cells, Collection)]
    values.append("drawn" if box else None)  # Its back and front are those of the page.
    found = {drawn for value in values for drawn in _drawn(value, grid.width)}
    if len(found) > 1:
        raise InputError(
            "in a puzzle from BurrTools, y runs up in coordinates but down in drawings;"
            " give only one of the two, or change as_drawn(), where it runs down in both"
        )
    return False not in found


def with_grid(changes: Mapping[str, Any], grid: Grid) -> Mapping[str, Any]:
    """Keep the grid for new cells, since they may replace the name of a set that implied it."""
    has_cells = any(False in _drawn(changes.get(key), grid.width) for key in ("board", "pieces"))
    is_implied = grid.name not in ("square", "cube")
    return {"grid": grid.name, **changes} if has_cells and is_implied else changes


def _drawn(value: Any, width: int) -> Iterator[bool]:
    """Give True for each drawing, matrix or name in a value, and False for any coordinates."""
    value = getattr(value, "pieces", value)
    value = vars(value) if isinstance(value, Piece) else value
    if isinstance(value, Mapping):
        own = [key for key in ("shape", "shapes", "cells") if key in value]
        for key in [*own, "colours"] if "shape" in own else own or value:
            yield from _drawn(value.get(key), width)
    elif isinstance(value, Placement):
        yield False
    elif isinstance(value, str) or hasattr(value, "tolist"):
        yield from [getattr(value, "shape", ())[1:] != (width,)] * bool(len(value))
    elif isinstance(value, Collection):
        for entry in [value] if all(type(part) is int for part in value) else value:
            if isinstance(entry, list | tuple) and not isinstance(entry, Placement):
                if entry:
                    yield not (len(entry) == width and is_cell(entry))
            else:
                yield from _drawn(entry, width)
