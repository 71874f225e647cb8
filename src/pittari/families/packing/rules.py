"""The rules of a packing are plain data, which the compiler and the checker both read."""

from dataclasses import dataclass, replace
from functools import cached_property
from math import gcd
from typing import TYPE_CHECKING, Any

from pittari import limits
from pittari.families.amounts import Amount
from pittari.families.packing import edge_marks
from pittari.placements import Cell, Placement
from pittari.tolerances import Turning

if TYPE_CHECKING:
    from pittari.families.packing.box import Box
    from pittari.families.packing.conditions.condition import BoardView, Condition, Meetings

Notes = tuple[tuple[Cell, str], ...]
"""Notes are some cells, in sorted order, each with a colour or a label."""


@dataclass(frozen=True)
class Kind:
    """This is a kind of piece. Its copies are interchangeable."""

    name: str
    shape: tuple[Cell, ...]
    copies: Amount
    orientations: str
    colours: Notes = ()
    value: int = 1
    groups: tuple[tuple[int, int | None], ...] = ()
    """In each of these groups, so many copies may stay joined when taken apart. None means all."""
    others: tuple[tuple[Cell, ...], ...] = ()
    """Each copy may have one of these shapes instead. The compiler sees only some of one size."""
    variant_of: str = ""
    """If the compiler made this kind from some shapes of a piece, this is that piece's name."""
    edges: tuple[tuple[Cell, tuple[str, ...]], ...] = ()
    """Each of these cells has a colour or "" for each of its sides, clockwise from the top."""

    @cached_property
    def marks(self) -> Notes:
        """These are the `colours` of a placement that lies as it is drawn, with any edges."""
        if not self.edges:
            return self.colours
        faces, sides = dict(self.colours), dict(self.edges)
        cells = sorted(faces.keys() | sides.keys())
        return tuple((c, edge_marks.joined(faces.get(c, ""), sides.get(c, ()))) for c in cells)

    @property
    def shapes(self) -> tuple[tuple[Cell, ...], ...]:
        return self.shape, *self.others

    @property
    def piece(self) -> str:
        """A solution calls its copies by this name."""
        return self.variant_of or self.name


@dataclass(frozen=True)
class PackingRules:
    """Two packings with equal rules are the same puzzle."""

    grid: str
    cells: tuple[Cell, ...]
    """The barred cells are not among these."""
    optional: frozenset[Cell]
    """These are the `?` cells. If there are any, only they may stay empty."""
    kinds: tuple[Kind, ...]
    empty: Amount
    periods: tuple[int, ...] = ()
    """If the board wraps, each axis has its length here, or 0 if that one does not wrap."""
    colours: Notes = ()
    matches: tuple[tuple[str, tuple[str, ...]], ...] = ()
    """Each colour of a piece may lie on these of the board. By default it is just its own."""
    labels: Notes = ()
    barred: frozenset[Cell] = frozenset()
    placed: tuple[Placement, ...] = ()
    """A coloured piece that names no colours here may lie on its cells in any of its colourings."""
    most: str = ""
    """This is one of GOALS, or empty."""
    total: Amount | None = None
    """The number sought must be within this amount, once that has been narrowed."""
    smallest: bool = False
    """If this is set, the board is the smallest box that holds the pieces, and `cells` is idle."""
    take_apart: bool = False
    """If this is set, only packings that slide apart are solutions."""
    box: "Box | None" = None
    """If there is one, the pieces must come out of it too."""
    turning: Turning | None = None
    conditions: tuple["Condition", ...] = ()
    """These are in the order of their names. A shortcut that makes packings must heed them."""
    whole: tuple[Kind, ...] = ()
    """If the compiler has split some kinds into variants, these are the kinds as they were."""

    @cached_property
    def by_name(self) -> dict[str, Kind]:
        return {kind.name: kind for kind in self.kinds}

    @cached_property
    def taken(self) -> frozenset[Cell]:
        return frozenset(cell for piece in self.placed for cell in piece.cells)

    @cached_property
    def colour_at(self) -> dict[Cell, str]:
        return dict(self.colours)

    @cached_property
    def words_at(self) -> dict[Cell, str]:
        """A picture shows these on the cells that are uncovered: labels, or else clues."""
        clues = [pair for each in reversed(self.conditions) for pair in each.notes().items()]
        return dict([*clues, *self.labels])

    @cached_property
    def has_edges(self) -> bool:
        return any(kind.edges for kind in self.kinds)

    def condition(self, name: str) -> Any:
        """Give the condition that has this name, or None."""
        return next((each for each in self.conditions if each.name == name), None)

    def face(self, mark: str) -> str:
        """Give a cell's own colour, from its entry in the `colours` of a placement."""
        return edge_marks.parted(mark)[0] if self.has_edges else mark

    @property
    def has_several_shapes(self) -> bool:
        return any(kind.others for kind in self.kinds)

    def most_copies(self, kind: Kind) -> int:
        """No solution has more copies of a kind than this."""
        if self.smallest:
            most = kind.copies.most
            return limits.CELLS // len(kind.shape) if most is None else most
        room = len(self.cells) // min(map(len, kind.shapes))
        return room if kind.copies.most is None else min(room, kind.copies.most)

    def may_stay_empty(self, cell: Cell) -> bool:
        return not self.optional or cell in self.optional

    @cached_property
    def _matches(self) -> dict[str, tuple[str, ...]]:
        return dict(self.matches)

    def goes_on(self, piece: str, board: str) -> bool:
        """Tell whether a piece's colour may lie on a colour of the board. Either may be ""."""
        piece = self.face(piece)
        return not (piece and board) or board in self._matches.get(piece, (piece,))

    def worth(self, kind: Kind) -> int:
        """Say what one copy of a kind adds to the number sought."""
        return {"cells": len(kind.shape), "value": kind.value}.get(self.most, 1)

    @cached_property
    def unit(self) -> int:
        """The worth of every kind is a multiple of this."""
        return gcd(*map(self.worth, self.kinds)) or 1

    @cached_property
    def steps(self) -> list[int]:
        """This is each kind's worth in that unit."""
        return [self.worth(kind) // self.unit for kind in self.kinds]

    @property
    def weighted(self) -> bool:
        """Say whether the value is sought, and is more than a count of pieces."""
        return self.most == "value" and max(self.steps) > 1

    def board_for_conditions(self, meetings: "Meetings") -> "BoardView":
        from pittari.families.packing.conditions.condition import BoardView

        kinds = self.whole or self.kinds
        sizes = {kind.name: min(map(len, kind.shapes)) for kind in kinds}
        copies = {kind.name: kind.copies for kind in kinds}
        where = meetings.neighbours, meetings.points, meetings.lines, meetings.facing
        spare = frozenset(filter(self.may_stay_empty, () if self.empty.most == 0 else self.cells))
        return BoardView(self.grid, self.cells, self.periods, *where, sizes, copies, spare, {})

    def without_placed(self) -> "PackingRules":
        """Give the rules of what is left to do: the free cells, and the pieces still in hand."""
        names = [piece.name for piece in self.placed]
        kinds = []
        for kind in self.kinds:
            used, (least, most) = names.count(kind.name), kind.copies
            kinds.append(replace(kind, copies=Amount(max(0, least - used), most and most - used)))
        free = tuple(cell for cell in self.cells if cell not in self.taken)
        return replace(self, cells=free, kinds=tuple(kinds), placed=())
