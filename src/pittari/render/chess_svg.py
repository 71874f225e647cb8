"""This module draws one layer of a chess position as SVG. Pieces are paths, and need no font."""

from collections.abc import Sequence
from itertools import product
from string import ascii_lowercase

from pittari.families.chess.showing import Figurine
from pittari.geometry.grid import Cell, Point
from pittari.geometry.grids import SQUARE
from pittari.render.chess_scene import ChessScene
from pittari.render.colours import DARK_SQUARE, INK, LIGHT_SQUARE
from pittari.render.svg_parts import label, moved, note, outline, tiles


def _disc(x: float, y: float, radius: float) -> str:
    arc = f"a{radius} {radius} 0 0 0"
    return f"M{x - radius:.2f} {y}{arc} {2 * radius} 0{arc} {-2 * radius} 0z"


_BASE = "M.25 .86h.5v-.09h-.5z"
GLYPHS = {
    "king": _BASE + "M.3 .77l-.12-.24q0-.2 .27-.11v-.11h-.09v-.09h.09v-.1h.1v.1h.09v.09h-.09v.11"
    "q.27-.09 .27 .11l-.12 .24z",
    "queen": _BASE + "M.27 .77l-.12-.41 .21 .21 .14-.34 .14 .34 .21-.21-.12 .41z"
    + _disc(0.14, 0.31, 0.055) + _disc(0.5, 0.18, 0.055) + _disc(0.86, 0.31, 0.055),
    "rook": _BASE + "M.32 .77l.03-.35-.08-.06v-.17h.11v.08h.07v-.08h.1v.08h.07v-.08h.11v.17"
    "l-.08 .06 .03 .35z",
    "bishop": _BASE + "M.37 .77l.04-.13q-.22-.17 .09-.41l.07 .06-.08 .15 .04 .02 .08-.12"
    "q.15 .18-.02 .3l.04 .13z" + _disc(0.5, 0.18, 0.05),
    "knight": _BASE
    + "M.3 .77q0-.17 .2-.3l-.13 .04-.08 .07-.1-.08 .16-.24 .03-.12 .1 .08q.3 .06 .25 .55z",
    "pawn": _BASE + "M.34 .77q.1-.1 .1-.25h-.06v-.06h.24v.06h-.06q0 .15 .1 .25z"
    + _disc(0.5, 0.36, 0.1),
    "star": "M.5 .15l.1 .24 .26 .02-.2 .17 .06 .25-.22-.13-.22 .13 .06-.25-.2-.17 .26-.02z",
}  # fmt: skip
_LARGEST_BY_SQUARE = 100


def layer(scene: ChessScene, depth: Cell) -> str:
    here = [(cell, figure) for cell, figure in scene.standing.items() if cell[2:] == depth]
    crosses = "".join(
        f"M{x}.35 {y}.35l.3 .3m0-.3l-.3 .3"
        for x, y, *z in sorted(scene.rules.barred)
        if tuple(z) == depth
    )
    parts = [
        _board(scene, depth),
        f'<path d="{crosses}" stroke="{INK}" stroke-width=".04"/>\n' if crosses else "",
        *(moved(cell[0], cell[1], _piece(figure, _frame(scene, cell))) for cell, figure in here),
    ]
    return "".join(parts) + _coordinates(scene)


def _board(scene: ChessScene, depth: Cell) -> str:
    (width, height), board = scene.size, scene.rules.board
    is_chequered = not (board.holes or board.walls or scene.regions)
    if max(width, height) > _LARGEST_BY_SQUARE and is_chequered:
        box = f'<rect width="{width}" height="{height}"'
        odd = height + sum(depth) + 1
        dark = "".join(f"M{(y + odd) % 2} {y}.5H{width}" for y in range(height))
        return (
            f'{box} fill="{LIGHT_SQUARE}"/>\n<path d="{dark}" stroke="{DARK_SQUARE}"'
            ' stroke-width="1"'
            f' stroke-dasharray="1" stroke-linecap="butt"/>\n{box} fill="none" stroke="{INK}"/>\n'
        )
    by_colour: dict[str, list[Sequence[Point]]] = {}
    by_region: dict[str | None, list[Sequence[Point]]] = {}
    for square in product(range(width), range(height)):
        if (cell := (*square, *depth)) not in board.holes:
            by_colour.setdefault(scene.colour(cell), []).append(SQUARE.outline(square))
            by_region.setdefault(scene.regions.get(cell), []).append(SQUARE.outline(square))
    fills = "".join(tiles(cells, colour) for colour, cells in by_colour.items())
    return f'{fills}<path d="{"".join(map(outline, by_region.values()))}" stroke="{INK}"/>\n'


def _frame(scene: ChessScene, cell: Cell) -> str:
    colour = "#ff8787" if cell in scene.marked else "#87d7ff" if cell in scene.given else ""
    return f'<rect x=".06" y=".06" width=".88" height=".88" rx=".1" fill="{colour}"/>\n' * bool(
        colour
    )


def _piece(figure: Figurine, frame: str) -> str:
    body, mark = ("#fff", INK) if figure.side == "white" else (INK, "#fff")
    shape = GLYPHS.get(figure.kind)
    letter = "" if shape else f'<g fill="{mark}">{label(figure.letter, 1, 0.5, 0.45)}</g>\n'
    return (
        f'{frame}<path d="{shape or _disc(0.5, 0.5, 0.34)}" fill="{body}" stroke="{INK}"'
        f' stroke-width=".03" stroke-linejoin="round"/>\n{letter}'
    )


def _coordinates(scene: ChessScene) -> str:
    width, height = scene.size
    if max(width, height) > len(ascii_lowercase):
        return ""
    files = (label(ascii_lowercase[x], 1, height + 0.2, 0.26, x) for x in range(width))
    ranks = (label(str(height - y), 0.4, y + 0.5, 0.26, -0.42) for y in range(height))
    return note("".join([*files, *ranks]))
