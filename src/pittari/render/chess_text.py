"""This module draws a chess position as plain letters, or as symbols on coloured squares."""

from string import ascii_lowercase

from pittari.families.chess.showing import Figurine, fen_of
from pittari.geometry.grid import Cell
from pittari.geometry.printout import fitted
from pittari.render.chess_scene import ChessScene
from pittari.render.text_parts import painted, side_by_side
from pittari.words import printable

_LARGEST_SIDE = 200
# Each kind has a filled symbol, then an outlined one.
_SYMBOLS = {
    "king": "♚♔",
    "queen": "♛♕",
    "rook": "♜♖",
    "bishop": "♝♗",
    "knight": "♞♘",
    "pawn": "♟♙",
    "star": "★☆",
}


def lines(scene: ChessScene, colour: bool, width: int) -> list[str]:
    top = [scene.caption] if scene.caption else []
    if max(scene.sides) > _LARGEST_SIDE:
        places = (f"{scene.figures[name].plain}{list(cells[0])}" for name, cells in scene.pieces)
        return top or [" ".join(places) or "no pieces"]
    columns = scene.sides[0]
    labelled = colour and columns <= len(ascii_lowercase)
    blocks = [_layer(scene, layer, colour, labelled) for layer in scene.layers]
    each = 3 * columns + 4 * labelled if colour else 2 * columns
    board = side_by_side(blocks, range(len(blocks)), each, width)
    fen = fen_of(scene.rules, scene.pieces)
    return [*top, *board, *_legend(scene), *([f"FEN {fen}"] if fen else [])]


def _layer(scene: ChessScene, layer: Cell, colour: bool, labelled: bool) -> list[str]:
    columns, rows = scene.size
    square = _painted_square if colour else _plain_square
    block = ["".join(square(scene, (x, y, *layer)) for x in range(columns)) for y in range(rows)]
    if not labelled:
        return block
    files = "".join(f" {letter} " for letter in ascii_lowercase[:columns])
    return [*(f"{rows - y:>3} {line}" for y, line in enumerate(block)), "    " + files]


def _plain_square(scene: ChessScene, cell: Cell) -> str:
    if cell in scene.standing:
        return scene.standing[cell].plain + ("*" if cell in scene.marked else " ")
    board = scene.rules.board
    if not board.has(cell) or cell in scene.rules.barred:
        return "  " if cell in board.holes else "# " if cell in board.walls else "x "
    mark = scene.regions.get(cell, ".")
    # Region letters are small, so that the pieces stand out.
    return fitted(mark.lower()[0] if mark.isalnum() else ".", 2)


def _painted_square(scene: ChessScene, cell: Cell) -> str:
    if cell in scene.rules.board.holes:
        return "   "
    figure = scene.standing.get(cell)
    mark = _symbol(figure) if figure else "×" if cell in scene.rules.barred else " "
    return painted(f"[{mark}]" if cell in scene.marked else f" {mark} ", scene.colour(cell))


def _symbol(figure: Figurine) -> str:
    symbols = _SYMBOLS.get(figure.kind)
    return symbols[figure.side == "white"] if symbols else figure.plain


def _legend(scene: ChessScene) -> list[str]:
    odd = {f.letter: f.kind for f in scene.figures.values() if f.kind not in _SYMBOLS}
    return ["  ".join(f"{letter}={printable(kind)}" for letter, kind in odd.items())] if odd else []
