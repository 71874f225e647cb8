"""Read the regions of a level of Star Battle or Queens, from a grid or a puzz.link address."""

import re
from itertools import product
from math import isqrt
from string import ascii_letters
from typing import NamedTuple

from pittari import limits
from pittari.errors import InputError
from pittari.families.chess.rules import Board
from pittari.geometry.drawing import Figure
from pittari.geometry.grids import SQUARE
from pittari.geometry.marks import (
    Marks,
    is_drawing,
    narrowed,
    no_zeros,
    require_drawable,
    split_rows,
)
from pittari.geometry.matrices import as_lists, is_table
from pittari.placements import Cell
from pittari.words import counted, quoted

Regions = tuple[tuple[str, frozenset[Cell]], ...]

_TITLE_LINES = 4
_LONGEST_FILE = 100_000
_LETTERS = ascii_letters.swapcase()
_ADDRESS = re.compile(r"(?i)\s*(?:https?://\S*|[\w.-]+/[\w.]*\?\S*)\s*")
_STAR_BATTLE = re.compile(
    r"\?starbattle(?:_edit|_play)?/(?:v:[^/]*/)?([0-9]{1,3})/([0-9]{1,3})/([0-9]{1,3})/([0-9a-v]*)/?$"
)


class Level(NamedTuple):
    regions: Regions
    figure: Figure
    """These squares have a region."""
    stars: int
    """Each region holds so many stars. Only an address can say that it is more than 1."""


def is_address(value: object) -> bool:
    return isinstance(value, str) and bool(_ADDRESS.fullmatch(value))


def resembles_level(text: str) -> bool:
    """Tell whether a text is an address, or roughly a square of letters of side 3 or more."""
    if len(text) > _LONGEST_FILE or "|" in text:
        return False
    if is_address(text):
        return True
    try:
        rows = _rows(text)
    except InputError:
        return False
    marks = [mark for row in rows for mark in row]
    # A slip of the hand may leave one row short or long.
    square = len(rows) > 2 and sum(len(row) != len(rows) for row in rows) <= 1
    letters = all(mark.isalnum() or mark == "." or not mark.isascii() for mark in marks)
    return square and letters and 2 < len(set(marks)) < len(marks)


def read_level(value: object) -> Level:
    if isinstance(value, str) and is_address(value):
        marks, stars = _decoded(value.strip())
    else:
        marks, stars = _drawn(_as_text(as_lists(value))), 1
    regions: dict[str, set[Cell]] = {}
    for cell, mark in marks.items():
        if mark != ".":
            regions.setdefault(mark, set()).add(cell)
    if not regions:
        raise InputError("there are none; draw each square as the letter of its region")
    squares = tuple(sorted(cell for cells in regions.values() for cell in cells))
    blanks = frozenset(cell for cell, mark in marks.items() if mark == ".")
    lettered = tuple((mark, frozenset(cells)) for mark, cells in sorted(regions.items()))
    return Level(lettered, Figure(SQUARE, squares, blanks=blanks), stars)


def require_matching(regions: Regions, board: Board) -> None:
    """Each row, column and region holds the same number, so there must be equally many of them."""
    squares = {mark: list(filter(board.has, cells)) for mark, cells in regions}
    sizes = {mark: len(cells) for mark, cells in squares.items() if cells}
    columns, rows = (len({c[axis] for cells in squares.values() for c in cells}) for axis in (0, 1))
    if rows != columns:
        raise InputError(
            f"it has {counted(rows, 'row')} and {counted(columns, 'column')}, but a level needs"
            ' equally many; separate its rows like "AAB/ABB/CCC"'
        )
    if len(sizes) != rows:
        smallest = min(sizes, key=sizes.__getitem__)
        hint = f"; the smallest is {quoted(smallest)}" * (len(sizes) > rows)
        raise InputError(
            f"it has {counted(len(sizes), 'region')} for {counted(rows, 'row')}, but a level"
            f" needs equally many{hint}"
        )


def _as_text(value: object) -> str:
    if isinstance(value, list | tuple) and is_drawing(value):
        return "\n".join(row.rstrip("\r\n") for row in value)
    rows = value if is_table(value) else [value]
    if is_table(rows) and all(_is_mark(mark) for row in rows for mark in row):
        words = ([m if isinstance(m, str) else str(int(m)) for m in row] for row in rows)
        return "\n".join(map(" ".join, words))
    if not isinstance(value, str):
        raise InputError(f'expected a drawing in letters, like "AAB/ABB/CCC", not {quoted(value)}')
    return value


def _is_mark(mark: object) -> bool:
    """Tell whether an entry of a matrix is a letter or a small number."""
    if isinstance(mark, str):
        return len(mark) == 1 or (mark.isdecimal() and len(mark) == 2)
    return type(mark) in (int, float) and mark in range(100)


def _rows(drawing: str) -> list[list[str]]:
    """Give the squares of each row. One line of a square number of them is cut into rows."""
    require_drawable([drawing])
    if drawing.lstrip()[:1] + drawing.rstrip()[-1:] == "[]":  # Programs print matrices so.
        drawing = re.sub(r"[\[\]\"']", "", re.sub(r"\][\s,]*", "\n", drawing))
    rows = _squares(_untitled(list(map(narrowed, split_rows(drawing.strip().strip("/"))))))
    if len(rows) == 1 or all(len(row) == 1 for row in rows):
        line = [mark for row in rows for mark in row]
        if (side := isqrt(len(line))) ** 2 == len(line) > 0:
            rows = [line[start : start + side] for start in range(0, len(line), side)]
    return rows


def _drawn(drawing: str) -> Marks:
    rows = _rows(drawing)
    marks: Marks = {}
    for y, row in enumerate(rows):
        if len(row) != len(rows[0]):
            raise InputError(
                f"row {y + 1} has {counted(len(row), 'square')}, but row 1 has {len(rows[0])};"
                " draw . where there is none"
            )
        marks |= {(x, y): mark for x, mark in enumerate(row)}
    return no_zeros(marks)


def _untitled(lines: list[str]) -> list[str]:
    """Lines above a square grid are its title, if each has another width and other signs."""
    if len(lines) > len(_LETTERS) + _TITLE_LINES:
        return lines
    lines = [line for line in lines if line.strip(" \t,;")]
    for skip in range(1, min(_TITLE_LINES, len(lines) - 3) + 1):
        rows, signs = _squares(lines[skip:]), set("".join(lines[skip:]) + " ")
        if all(len(row) == len(rows) for row in rows):
            titles = (len(_squares([t])[0]) != len(rows) and set(t) - signs for t in lines[:skip])
            return lines[skip:] if all(titles) else lines
    return lines


def _squares(rows: list[str]) -> list[list[str]]:
    """A letter is a square. So is a number, in a table of them, and it then gets a letter."""
    table = list(filter(None, (re.sub('[,;"]', " ", row).split() for row in rows))) or [[]]
    words = {word for row in table for word in row}
    numbers = sorted(words - {"."}, key=lambda word: (len(word), word))
    is_numbers = len(table[0]) > 1 and all(word.isdecimal() and len(word) < 3 for word in numbers)
    if is_numbers and any(len(word) > 1 for word in numbers):
        if len(numbers) > len(_LETTERS):
            raise InputError(f"a table may have {len(_LETTERS)} numbers; draw more in letters")
        letters = dict(zip(numbers, _LETTERS, strict=False))
        return [[letters.get(word, ".") for word in row] for row in table]
    return [list("".join(row)) for row in table]


def _decoded(address: str) -> tuple[Marks, int]:
    """The address ends in the columns, the rows, the stars, and a bit for each inner edge.

    The bits are in base 32, highest first. Those of the edges between columns come first, row by
    row, and those of the edges between rows start at a new digit.
    """
    if not (match := _STAR_BATTLE.search(address)):
        raise InputError(
            "only the address of a Star Battle on puzz.link can be read, like"
            " https://puzz.link/p?starbattle/5/5/1/9aj2c3o4; nothing is fetched"
        )
    columns, rows, stars = map(int, match.groups()[:3])
    limits.require(columns * rows, limits.CELLS, "squares")
    squares = [(x, y) for y, x in product(range(rows), range(columns))]
    across = [((x, y), (x + 1, y)) for x, y in squares if x + 1 < columns]
    down = [((x, y), (x, y + 1)) for x, y in squares if y + 1 < rows]
    first, second = (-(-len(edges) // 5) for edges in (across, down))
    if len(match[4]) != first + second:
        raise InputError(
            f"the address ends in {counted(len(match[4]), 'character')}, but the borders of a"
            f" {columns}x{rows} level take {first + second}; copy all of it, and no more"
        )
    bits = "".join(f"{int(digit, 32):05b}" for digit in match[4])
    borders = dict(zip(across, bits, strict=False)) | dict(
        zip(down, bits[5 * first :], strict=False)
    )
    beside: dict[Cell, list[Cell]] = {square: [] for square in squares}
    for (one, other), bit in borders.items():
        if bit == "0":
            beside[one].append(other)
            beside[other].append(one)
    return _flood_filled(beside), stars


def _flood_filled(beside: dict[Cell, list[Cell]]) -> Marks:
    """Each connected part gets the next letter."""
    marks: Marks = {}
    letters = iter(_LETTERS)
    for start in beside:
        if start not in marks:
            if (letter := next(letters, None)) is None:
                raise InputError(f"an address may have {len(_LETTERS)} regions")
            marks[start], part = letter, [start]
            for square in part:
                fresh = [near for near in beside[square] if near not in marks]
                marks |= dict.fromkeys(fresh, letter)
                part += fresh
    return marks
