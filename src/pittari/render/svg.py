"""Draw scenes as SVG, in one picture or a numbered sheet of many. A cell is one unit wide."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from math import ceil, inf, sqrt
from tempfile import SpooledTemporaryFile

from pittari.errors import InputError
from pittari.render import views
from pittari.render.colours import INK
from pittari.render.scene import Scene
from pittari.render.svg_parts import Block, escaped, in_column, in_rows, label, moved, number

STYLE = (
    f'fill="{INK}" font-family="Helvetica, Arial, DejaVu Sans, Liberation Sans, sans-serif"'
    ' text-anchor="middle" stroke-linecap="round" stroke-width=".07"'
)
_MARGIN = 0.5
_LINE = 0.9
"""This is the height of a line of text."""
_CAPTION = 0.72
_LAYERS_WIDTH = 40
_SHEET_WIDTH = 90
_LOOK_AHEAD = 500
_PIXELS_PER_CELL = 40
_MOST_PIXELS = 2400


def first_scenes(scenes: Iterator[Scene], most: int) -> list[Scene]:
    if not (start := list(islice(scenes, most))):
        raise InputError("there are no solutions to draw")
    return start


def sheet(scenes: Iterable[Scene]) -> Iterator[str]:
    scenes = iter(scenes)
    start = first_scenes(scenes, _LOOK_AHEAD)
    if len(start) == 1:
        yield column(start)
        return
    title = start[0].title
    width, height, _ = _compact(start[0])
    # Solutions must stand further apart than the layers of one.
    side = 2 * _MARGIN if len(start[0].layers) > 1 else _MARGIN
    step_x, step_y = width + 2 * side, height + 2 * _MARGIN + _CAPTION
    across = min(ceil(sqrt(len(start) * step_y / step_x)), len(start), _SHEET_WIDTH // step_x)
    across = max(1, int(across))
    top = _LINE if title else 0
    # The header needs the number of pictures, and a long sheet must not be held in memory.
    with SpooledTemporaryFile(2**22, "w+", encoding="utf-8") as body:
        for index, scene in enumerate(chain(start, scenes)):
            row, place = divmod(index, across)
            x, y = place * step_x + side, top + row * step_y + _MARGIN
            caption = views.caption(scene) or str(index + 1)
            body.write(moved(x, y, _captioned(_compact(scene), caption).svg))
        yield _header(title, across * step_x, top + (row + 1) * step_y)
        body.seek(0)
        yield from body
    yield "</svg>\n"


def column(scenes: Sequence[Scene]) -> str:
    """Draw scenes of any sizes one below another, under the first one's title."""
    title = scenes[0].title
    width, height, svg = in_column(map(_full, scenes))
    top = _MARGIN + _LINE * bool(title)
    header = _header(title, width + 2 * _MARGIN, top + height + _MARGIN)
    return header + moved(_MARGIN, top, svg) + "</svg>\n"


def inline(view: Block, name: str, edge: float, attributes: str = "") -> str:
    """Give a view as an element of a web page, with an edge for a chess board's coordinates."""
    box = " ".join(map(number, (-edge, -edge, view.width + 2 * edge, view.height + 2 * edge)))
    return (
        f'<svg viewBox="{box}"{attributes} role="img" aria-label="{name}" {STYLE}>\n'
        f"{view.svg}</svg>"
    )


def _header(title: str, width: float, height: float) -> str:
    scale = min(_PIXELS_PER_CELL, _MOST_PIXELS / width)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {number(width)} {number(height)}"'
        f' width="{ceil(width * scale)}" height="{ceil(height * scale)}" {STYLE}>\n'
        f"<title>{escaped(title or 'Solution')}</title>\n"
        f'<rect width="{number(width)}" height="{number(height)}" fill="#fff"/>\n'
        + label(title, width, 0.7, 0.55)
    )


def _captioned(picture: Block, caption: str) -> Block:
    width, height, svg = picture
    return Block(
        width, height + _CAPTION * bool(caption), svg + label(caption, width, height + 0.7, 0.5)
    )


def _compact(scene: Scene) -> Block:
    return in_rows([*views.in_space(scene), in_rows(views.layers(scene), _LAYERS_WIDTH)], inf)


def _full(scene: Scene) -> Block:
    rows = [in_rows(views.layers(scene), _LAYERS_WIDTH)]
    if in_space := views.in_space(scene, exploded=True):
        rows.insert(0, in_rows(in_space, inf, gap=2))
    return _captioned(in_column(rows), views.caption(scene))
