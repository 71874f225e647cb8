"""Read the keys that name some cells of a board: by words, by coordinates or by a mask."""

import re
from collections.abc import Iterable, Iterator, Mapping
from operator import ge

from pittari.errors import InputError
from pittari.geometry.matrices import as_lists, is_bit, is_table, layers_of
from pittari.placements import Cell, is_cell
from pittari.words import quoted

_SEPARATOR = r"[\s,;、\uff0c]+"


def entries(value: object, sides: Cell = ()) -> Iterator[str | Cell]:
    """Yield the words of some text, or the words and coordinates in a list.

    Given the sides of a board of squares or cubes, the ones of a mask over it are read too.
    """
    value = as_lists(value)
    if sides and (masked := _masked(value, sides)) is not None:
        yield from masked
        return
    if isinstance(value, Mapping) or not isinstance(value, Iterable):
        raise InputError(f'expected squares such as "b4 d5", not {quoted(value)}')
    for entry in [value] if isinstance(value, str) else value:
        if isinstance(entry, str):
            yield from filter(None, re.split(_SEPARATOR, entry))
        elif is_cell(entry):
            yield tuple(entry)
        else:
            raise InputError(f'{quoted(entry)} is not a square; write it like "b4" or [1, 4]')


def _masked(value: object, sides: Cell) -> list[Cell] | None:
    """Give the ones of a matrix that covers the board, unless it also lists distinct cells."""
    if not is_table(value):
        return None
    layers = layers_of(value)
    rows = [row for layer in layers for row in layer]
    bits = [bit for row in rows for bit in row]
    if len(set(map(len, rows))) > 1 or not all(map(is_bit, bits)):
        return None
    shape = (len(rows[0]), min(map(len, layers)), len(layers))
    covers = all(map(ge, shape, sides)) and (len(sides) == 3 or len(layers) == 1)
    if layers is not value and all(type(bit) is int for bit in bits):
        are_cells = shape[0] == len(sides) and len(set(map(tuple, rows))) == len(rows)
        if are_cells or not covers:
            return None
    if not covers:
        raise InputError(f"a mask must cover the {'x'.join(map(str, sides))} board")
    return [
        (x, y, z)[: len(sides)]
        for z, layer in enumerate(layers)
        for y, row in enumerate(layer)
        for x, bit in enumerate(row)
        if bit
    ]


def has_coordinates(value: object) -> bool:
    """Tell whether some cells are named by numbers, at any depth of lists and tables."""
    if isinstance(value, Mapping):
        return any(map(has_coordinates, value.values()))
    if isinstance(value, str) or not isinstance(value, Iterable):
        return hasattr(value, "__index__")
    return isinstance(value, Iterator) or any(map(has_coordinates, value))
