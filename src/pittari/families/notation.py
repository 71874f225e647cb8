"""In chess notation a1 is at the bottom left, file aa follows z, and b4z2 is in layer 2."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from operator import lt
from string import ascii_lowercase

from pittari.errors import InputError
from pittari.placements import Cell
from pittari.words import plain_letters, quoted

_EMPTY_BOARD = list("/".join(["." * 8] * 8))
LETTERS = {
    "king": "K",
    "queen": "Q",
    "rook": "R",
    "bishop": "B",
    "knight": "N",
    "pawn": "P",
    "amazon": "A",
}
KINDS = {letter: kind for kind, letter in LETTERS.items()}

Squares = str | Iterable[str | Iterable[int]]

_SQUARE = r"([a-z]{1,12})([0-9]{1,18})(?:z([0-9]{1,18}))?"


def file_name(x: int) -> str:
    return (file_name(x // 26 - 1) if x >= 26 else "") + ascii_lowercase[x % 26]


def square_name(cell: Cell, sides: Cell) -> str:
    """Name a square in chess notation where its file has one letter, and else by coordinates."""
    if not (len(cell) == len(sides) and 0 <= cell[0] < 26 and 0 <= cell[1] < sides[1]):
        return str(list(cell))
    return f"{file_name(cell[0])}{sides[1] - cell[1]}" + "".join(f"z{z}" for z in cell[2:])


def read_square(entry: str | Cell, sides: Cell) -> Cell:
    """Read a square, which must lie in the board's box."""
    cell = entry if isinstance(entry, tuple) else _coordinates(entry, sides[1])
    if len(cell) == len(sides) and min(cell) >= 0 and all(map(lt, cell, sides)):
        return cell
    shown = entry if isinstance(entry, str) else quoted(list(entry))
    if len(cell) != len(sides):
        form = '"b4z0" or [1, 4, 0]' if len(sides) == 3 else '"b4" or [1, 4]'
        raise InputError(f"{shown}: a square of this board is written like {form}")
    raise InputError(f"{shown} is off the {'x'.join(map(str, sides))} board")


def _coordinates(word: str, height: int) -> Cell:
    if not (match := re.fullmatch(_SQUARE, plain_letters(word).lower())):
        raise InputError(f'{quoted(word)} is not a square; write it like "b4"')
    file = 0
    for letter in match[1]:
        file = 26 * file + ascii_lowercase.index(letter) + 1
    return file - 1, height - int(match[2]), *([int(match[3])] if match[3] else [])


def read_fen(text: str, sides: Cell) -> Iterator[tuple[str, Cell]]:
    """Yield each piece's letter and square. The fields after the first are ignored."""
    ranks = text.split()[0].split("/")
    for y, rank in enumerate(ranks):
        x = 0
        for run in re.findall(r"[0-9]{1,9}|.", rank):
            if run.upper() in KINDS:
                yield run, (x, y)
            elif not (run.isascii() and run.isdigit()):
                raise InputError(f"the FEN has {quoted(run)}; its pieces are {' '.join(KINDS)}")
            x += int(run) if run.isdigit() else 1
        if (x, len(ranks)) != sides:
            size = "x".join(map(str, sides))
            raise InputError(f"the FEN has {len(ranks)} ranks, one {x} long, on a board of {size}")


def fen(letters: Iterable[tuple[Cell, str]]) -> str:
    """Write the FEN of some pieces on an 8x8 board."""
    squares = _EMPTY_BOARD.copy()
    for (x, y), letter in letters:
        squares[9 * y + x] = letter
    return "/".join(map(_rank, "".join(squares).split("/"))) + " w - - 0 1"


@lru_cache(4096)
def _rank(squares: str) -> str:
    return re.sub(r"\.+", lambda gap: str(len(gap[0])), squares)
