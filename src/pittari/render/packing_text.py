"""Draw a packing as plain letters, or outlined and coloured for a terminal."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby
from string import ascii_letters

from pittari import limits
from pittari.geometry import printout, shapes
from pittari.geometry.grid import Cell, LineArt, Stroke
from pittari.geometry.printout import JUNCTIONS, Style, fitted
from pittari.render.colours import MARKED
from pittari.render.scene import PackingScene
from pittari.render.text_parts import painted, side_by_side, slope
from pittari.words import printable

Layer = dict[Cell, Cell]
"""A layer has the cell at each column and row."""

_EMPTY, _OUTSIDE = -1, -2


def lines(scene: PackingScene, colour: bool, width: int) -> list[str]:
    """Where the pieces' cells do not tell how their colours lie, a second picture does."""
    names = [name for name, _ in scene.pieces]
    legend = _legend(zip(names, scene.letters, strict=True)) if len(scene.kinds) > 1 else ""
    found = _picture(scene, colour, width) + [legend] * bool(legend)
    if scene.is_start:
        found += _totals(scene, width)
    if scene.edges and (scene.edges.inside or any(map(any, scene.edges.border.values()))):
        from pittari.render.edges import as_text

        found.append(f"{printout.EDGES_HEADING} {_legend(scene.edges.letters.items())}")
        found += as_text(scene, scene.edges, colour)
    if not scene.has_twins:
        return found
    paints = {cell: scene.paint_letters[paint] for cell, paint in scene.paints.items()}
    bare = replace(scene, labels={}, marked=frozenset())
    heading = f"{printout.COLOURS_HEADING} {_legend(scene.paint_letters.items())}"
    return [*found, heading, *_picture(bare, colour, width, paints)]


def _totals(scene: PackingScene, width: int) -> Iterator[str]:
    """Regions are lettered. Those that overlap go into separate pictures."""
    columns, rows, regions = scene.strip_totals
    for noun, axis, strips in (("rows", 1, rows), ("columns", 0, columns)):
        if strips:
            places = range(max(cell[axis] for cell in scene.board) + 1)
            yield f"covered in {noun}: " + " ".join(strips.get(at, "any") for at in places)
    while regions:
        letters: dict[Cell, str] = {}
        shown, later = list[str](), []
        for cells, text in limits.polled(regions):
            if len(shown) < len(ascii_letters) and letters.keys().isdisjoint(cells):
                letters |= dict.fromkeys(cells, letter := ascii_letters[len(shown)])
                shown.append(f"{letter}={text}")
            else:
                later.append((cells, text))
        yield "covered in regions: " + "  ".join(shown)
        bare = replace(scene, pieces=(), labels={}, marked=frozenset(), tints=letters)
        yield from _picture(bare, False, width)
        regions = later


def _picture(
    scene: PackingScene, colour: bool, width: int, paints: Mapping[Cell, str] | None = None
) -> list[str]:
    spots = list(map(scene.grid.spot, limits.polled(scene.board)))
    (left, top, _), (columns, rows, _) = shapes.corner(spots), shapes.extent(spots)
    limits.require(columns * rows, limits.CELLS, "squares to draw")
    layers: dict[int, Layer] = {z: {} for z in scene.layers}
    for cell, (x, y, z) in zip(limits.polled(scene.board), spots, strict=True):
        layers[z][x - left, y - top] = cell
    pen = _Pen(scene, colour, columns, rows, paints)
    if scene.grid.art:
        return pen.line_art(scene.grid.art)
    if scene.grid.marks:
        draw, each = pen.triangles, 2 * columns + 1
    elif scene.grid.slanted:
        draw, each = pen.hexagons, columns + 1
    elif colour and 4 * columns + 1 <= width:
        draw, each = pen.outlined, 4 * columns + 1
    else:
        draw, each = pen.compact, pen.squares.width * columns
    return side_by_side(list(map(draw, layers.values())), list(layers), each, width)


@dataclass
class _Pen:
    _scene: PackingScene
    _colour: bool
    _columns: int
    _rows: int
    _paints: Mapping[Cell, str] | None
    """If there are these letters, it writes them in place of the pieces' own."""

    @cached_property
    def squares(self) -> Style:
        has_labels = self._scene.labels.keys() - self._scene.owners.keys()
        return printout.WIDE if has_labels else printout.COMPACT

    def _owner(self, cell: Cell | None) -> int:
        return _OUTSIDE if cell is None else self._scene.owners.get(cell, _EMPTY)

    def _mark(self, cell: Cell | None, style: Style) -> str:
        scene, dot = self._scene, "·" if style is printout.OUTLINED else "."
        if cell is None:
            return ""
        if cell in scene.owners and self._paints is not None:
            return self._paints.get(cell, dot)
        if cell in scene.owners:
            return scene.letters[scene.owners[cell]] + "*" * (cell in scene.marked)
        if cell in scene.marked:
            return "*"
        if cell in scene.labels:
            return style.label(scene.labels[cell], scene.possible_letters)
        tint = "" if scene.pieces else printable(scene.tints.get(cell, ""))[:1]
        return "" if cell in scene.barred else tint or dot

    def _shade(self, cell: Cell | None) -> str | None:
        if (owner := self._owner(cell)) >= 0:
            return self._scene.colours[owner]
        return MARKED if cell in self._scene.marked else None

    def _filled(self, text: str, cell: Cell | None) -> str:
        shade = self._colour and self._shade(cell)
        return painted(text, shade) if shade else text

    def compact(self, layer: Layer) -> list[str]:
        rows, width = [], self.squares.width
        for y in range(self._rows):
            limits.poll()
            cells = [layer.get((x, y)) for x in range(self._columns)]
            marks = (self._filled(fitted(self._mark(c, self.squares), width), c) for c in cells)
            rows.append("".join(marks))
        return rows

    def hexagons(self, layer: Layer) -> list[str]:
        def part(x: int, y: int) -> str:
            if cell := layer.get((x, y)):
                return self._filled(fitted(self._mark(cell, printout.HEXAGONS), 2), cell)
            return "" if (x - 1, y) in layer else " "

        return ["".join(part(x, y) for x in range(self._columns + 1)) for y in range(self._rows)]

    def triangles(self, layer: Layer) -> list[str]:
        """Draw each triangle as a letter between two slopes, which are left out inside a piece.

        A star or a dot after a letter takes the place of the next slope.
        """

        def part(x: int, y: int) -> str:
            before, cell = layer.get((x - 1, y)), layer.get((x, y))
            rising = bool(cell[-1]) if cell else bool(before and not before[-1])
            if (last := self._mark(before, printout.TRIANGLES))[1:] in ("*", "."):
                edge = self._filled(last[1], before)
            elif self._owner(before) == self._owner(cell) != _EMPTY:
                edge = self._filled(" ", cell)
            elif self._colour and (self._shade(before) or self._shade(cell)):
                edge = slope(rising, self._shade(before), self._shade(cell))
            else:
                edge = "/" if rising else "\\"
            mark = self._mark(cell, printout.TRIANGLES)
            return edge + self._filled(fitted(mark, 1), cell) * (x < self._columns)

        return ["".join(part(x, y) for x in range(self._columns + 1)) for y in range(self._rows)]

    def line_art(self, art: LineArt) -> list[str]:
        scene, (style,) = self._scene, printout.styles(self._scene.grid)
        board = [c for c in scene.board if c not in scene.barred or self._mark(c, style)]
        page = dict(art.strokes(board, lambda a, b: self._owner(a) == self._owner(b) >= 0))
        for cell in limits.polled(board):
            x, y, _ = scene.grid.spot(cell)
            mark = fitted(self._mark(cell, style), style.width)
            page[style.across * x, y] = Stroke(mark.rstrip() or " ", cell)
            if not mark.endswith(" "):
                page[style.across * x + 1, y] = Stroke("", cell)
        (left, top), (columns, rows) = shapes.corner(page), shapes.extent(page)
        found = []
        for y in limits.polled(range(top, top + rows)):
            row = (page.get((x, y), Stroke(" ", ())) for x in range(left, left + columns))
            runs = groupby(row, lambda stroke: stroke.cell)
            found.append("".join(self._filled("".join(s for s, _ in run), c) for c, run in runs))
        return found

    def outlined(self, layer: Layer) -> list[str]:
        """Cells are three characters wide, with a line of characters between for the outlines."""
        found = []
        for y in range(self._rows + 1):
            edge = body = ""
            for x in range(self._columns + 1):
                cell = layer.get((x, y))
                around = ((x, y), (x - 1, y), (x, y - 1), (x - 1, y - 1))
                here, left, above, diagonal = (self._owner(layer.get(spot)) for spot in around)
                arms = (diagonal != above, left != here, diagonal != left, above != here)
                junction = JUNCTIONS[sum(arm << place for place, arm in enumerate(arms))]
                inside = cell if here >= 0 else None
                edge += junction if any(arms) else self._filled(" ", inside)
                body += "│" if left != here else self._filled(" ", inside)
                if x < self._columns:
                    edge += "───" if above != here else self._filled("   ", inside)
                    mark = self._mark(cell, printout.OUTLINED)
                    has_room = fitted(mark, 3).endswith(" ")
                    body += self._filled(fitted(" " * has_room + mark, 3), cell)
            found += [edge, body]
        return found[:-1]


def _legend(pairs: Iterable[tuple[str, str]]) -> str:
    """Say which name each letter stands for, where that is not plain."""
    letters: dict[str, dict[str, None]] = {}
    for name, letter in pairs:
        if letter != name:
            letters.setdefault(name, {})[letter] = None
    return "  ".join(f"{''.join(marks)}={printable(name)}" for name, marks in letters.items())
