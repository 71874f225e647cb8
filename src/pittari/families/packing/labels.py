"""Read the words on a board's cells."""

import re
from collections.abc import Sequence

from pittari.errors import InputError
from pittari.families.packing.rules import Notes
from pittari.geometry.drawing import Figure
from pittari.geometry.grid import Cell
from pittari.geometry.marks import is_drawing
from pittari.geometry.matrices import as_lists, is_table, layers_of
from pittari.words import counted, quoted


def reading_order(figure: Figure) -> list[Cell]:
    return sorted(figure.cells, key=lambda cell: figure.grid.spot(cell)[::-1])


def read_labels(value: object, figure: Figure) -> Notes:
    """Read a word for each cell in reading order, or a dot for none. Holes may have dots too."""
    if value is None:
        return ()
    value = as_lists(value)
    if is_table(value):
        rows = [[_word(entry) for entry in row] for layer in layers_of(value) for row in layer]
        words = [word for row in rows for word in row]
    elif isinstance(value, str):
        rows, words = _rows(value), value.split()
    elif isinstance(value, list | tuple):
        words = list(map(_word, value))
        is_text = len(words) != len(figure.cells) and is_drawing(value)
        rows = _rows("\n".join(words)) if is_text else []
    else:
        raise InputError(f"labels: expected a word for each cell, not {quoted(value)}")
    pairs = laid_out(rows, figure) or _in_order(words, rows, figure)
    return tuple(sorted((cell, word) for cell, word in pairs.items() if word != "."))


def _word(entry: object) -> str:
    if not (isinstance(entry, str) or (type(entry) is int and abs(entry) < 10**18)):
        raise InputError(f"labels: expected a word for each cell, not {quoted(entry)}")
    return str(entry)


def _rows(text: str) -> list[list[str]]:
    return list(filter(None, map(str.split, re.split(r"[\r\n/]", text))))


def _in_order(words: list[str], rows: list[list[str]], figure: Figure) -> dict[Cell, str]:
    cells = reading_order(figure)
    if len(words) == len(cells):
        return dict(zip(cells, words, strict=True))
    width = max(cell[0] for cell in cells) + 1
    if pairs := laid_out([words[at : at + width] for at in range(0, len(words), width)], figure):
        return pairs
    raise InputError(
        f"labels: there are {sum(map(len, rows)) or len(words)} for {counted(len(cells), 'cell')},"
        " and they are not laid out like the board; give one for each cell, row by row, and a dot"
        " for none or over a hole"
    )


def laid_out(rows: Sequence[list[str]], figure: Figure) -> dict[Cell, str] | None:
    """Give each cell its word, if the rows are the board's, with or without dots over its holes."""
    grid = figure.grid
    lines: dict[Cell, list[Cell]] = {}
    for cell in reading_order(figure) if rows else ():
        lines.setdefault(grid.spot(cell)[:0:-1], []).append(cell)
    if len(rows) > len(lines):  # A row of holes may be drawn too.
        height = max(spot[1] for spot in (*map(grid.spot, figure.cells), *figure.blanks)) + 1
        places = [divmod(number, height) for number in range(len(rows))]
        if not lines.keys() <= set(places):
            return None
        lines = {place: lines.get(place, []) for place in places}
    if len(rows) != len(lines):
        return None
    pairs: dict[Cell, str] = {}
    for words, cells in zip(rows, lines.values(), strict=True):
        columns = [grid.spot(cell)[0] for cell in cells]
        if len(words) == len(cells):
            columns = list(range(len(cells)))
        elif grid.slanted:
            columns = [(column - columns[0]) // (1 if grid.centres else 2) for column in columns]
        over_holes = set(range(len(words))).difference(columns)
        if max(columns, default=-1) >= len(words) or any(words[x] != "." for x in over_holes):
            return None
        pairs |= {cell: words[x] for cell, x in zip(cells, columns, strict=True)}
    return pairs
