"""A scene holds what there is to draw, and gives each piece its colour."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from pittari import limits
from pittari.geometry.grid import Cell, Grid, Point
from pittari.render.colours import BARRED, BY_NAME, EMPTY, MARKED_GAP, PALETTE

if TYPE_CHECKING:
    from pittari.render.chess_scene import ChessScene

_LONGEST_NAME = 6
_TOTALS_MARGIN = 0.8


class EdgeScene(NamedTuple):
    """These are the colours on the sides of cells, with "" for none."""

    inside: Mapping[Cell, Sequence[str]]
    border: Mapping[Cell, Sequence[str]]
    letters: Mapping[str, str]
    fills: Mapping[str, str]


class Totals(NamedTuple):
    columns: dict[int, str]
    rows: dict[int, str]
    regions: list[tuple[Collection[Cell], str]]


@dataclass(eq=False, repr=False)
class PackingScene:
    """This is a board, and the pieces on it or beside it."""

    title: str
    grid: Grid
    board: Sequence[Cell]
    kinds: Sequence[str]
    pieces: Sequence[tuple[str, Sequence[Cell]]]
    letters: Sequence[str]
    """Each piece has one letter."""
    marked: frozenset[Cell] = frozenset()
    barred: frozenset[Cell] = frozenset()
    labels: Mapping[Cell, str] = field(default_factory=dict)
    clues: Mapping[Cell, str] = field(default_factory=dict)
    """A drawing shows these even where the cells are covered."""
    totals: Sequence[tuple[Collection[Cell], str]] = ()
    """Each of these groups of cells has a number."""
    is_start: bool = False
    """This is true in the puzzle's own picture, where text lists the totals."""
    possible_letters: frozenset[str] = frozenset()
    """No label may look like one of these."""
    tints: Mapping[Cell, str] = field(default_factory=dict)
    """The puzzle gives these colours to cells of the board."""
    paints: Mapping[Cell, str] = field(default_factory=dict)
    """These are the colours of the pieces' own cells."""
    paint_letters: Mapping[str, str] = field(default_factory=dict)
    has_twins: bool = False
    """This is true if some piece could cover the same cells with its colours another way."""
    edges: "EdgeScene | None" = None
    loose: bool = False
    """This is true if the pieces lie apart, on no board."""

    @cached_property
    def owners(self) -> dict[Cell, int]:
        return {cell: number for number, (_, cells) in enumerate(self.pieces) for cell in cells}

    @cached_property
    def _box(self) -> tuple[Point, Point]:
        points = {point for cell in limits.polled(self.board) for point in self.grid.outline(cell)}
        radius = 0.5 * bool(self.grid.of_balls or self.grid.silhouette)
        xs, ys = ([point[axis] for point in points] for axis in (0, 1))
        radius += 0.25 * bool(self.edges and any(map(any, self.edges.border.values())))
        below, beside = (_TOTALS_MARGIN * bool(totals) for totals in self.strip_totals[:2])
        end = max(xs) + radius + beside, max(ys) + radius + below
        return (min(xs) - radius, min(ys) - radius), end

    @cached_property
    def strip_totals(self) -> "Totals":
        """Sort the totals into those of whole columns, of whole rows, and of other regions."""
        found, is_square = Totals({}, {}, []), self.grid.cubic and self.grid.dimensions == 2
        sizes = [Counter(cell[axis] for cell in self.board if self.totals) for axis in (0, 1)]
        for cells, text in self.totals:
            for axis, strips in enumerate((found.columns, found.rows) if is_square else ()):
                at, *others = {cell[axis] for cell in cells}
                if not others and len(cells) == sizes[axis][at] and at not in strips:
                    strips[at] = text
                    break
            else:
                found.regions.append((cells, text))
        found.regions.sort(key=lambda total: min(self.grid.spot(c)[::-1] for c in total[0]))
        return found

    @property
    def size(self) -> Point:
        """This is the width and height of a layer's picture."""
        (left, top), (right, bottom) = self._box
        return right - left, bottom - top

    def polygon(self, cell: Cell) -> list[Point]:
        left, top = self._box[0]
        return [(x - left, y - top) for x, y in self.grid.outline(cell)]

    def polygons(self, cells: Sequence[Cell]) -> list[list[Point]]:
        """Give the shape of some cells of one piece, or of some free cells."""
        if not (silhouette := self.grid.silhouette):
            return [self.polygon(cell) for cell in limits.polled(cells)]
        (left, top), _ = self._box
        parts = [cells] if cells[0] in self.owners else [[cell] for cell in cells]
        shapes = (shape for part in limits.polled(parts) for shape in silhouette(part))
        return [[(x - left, y - top) for x, y in shape] for shape in shapes]

    @cached_property
    def layers(self) -> dict[int, list[Cell]]:
        layers: dict[int, list[Cell]] = {}
        for cell in limits.polled(self.board):
            layers.setdefault(self.grid.spot(cell)[2], []).append(cell)
        return dict(sorted(layers.items()))

    @cached_property
    def colours(self) -> list[str]:
        """A kind keeps its colour from one solution to the next, unless it has several copies."""
        order = {name: number for number, name in enumerate(self.kinds)}
        earlier: Counter[str] = Counter()
        wishes = []
        for name, _ in self.pieces:
            in_turn = PALETTE[(order[name] + earlier[name] * len(order)) % len(PALETTE)]
            wishes.append(BY_NAME.get(name.lower(), in_turn))
            earlier[name] += 1
        return self._apart(wishes)

    def colour(self, cell: Cell) -> str:
        if cell in self.owners:
            return self.colours[self.owners[cell]]
        return MARKED_GAP if cell in self.marked else BARRED if cell in self.barred else EMPTY

    def name(self, piece: int) -> str:
        """Give the text that a picture writes on a piece."""
        name = self.pieces[piece][0]
        return self.letters[piece] if len(self.kinds) == 1 or len(name) > _LONGEST_NAME else name

    def _apart(self, wishes: list[str]) -> list[str]:
        """Give each piece its wish, unless an earlier piece that touches it has that colour."""
        marks: list[str] = []
        for wish, touching in zip(wishes, self._touching, strict=True):
            if any(other < len(marks) and marks[other] == wish for other in touching):
                near = {marks[other] if other < len(marks) else wishes[other] for other in touching}
                wish = next((mark for mark in PALETTE if mark not in near), wish)
            marks.append(wish)
        return marks

    @cached_property
    def _touching(self) -> list[set[int]]:
        owners, neighbours = self.owners, self.grid.neighbours
        return [
            {owners.get(near, number) for cell in cells for near in neighbours(cell)} - {number}
            for number, (_, cells) in enumerate(self.pieces)
        ]


Scene: TypeAlias = "PackingScene | ChessScene"
