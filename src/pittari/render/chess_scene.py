"""A scene holds what there is to draw of a chess position."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from pittari.families.chess.rules import ChessRules
from pittari.families.chess.showing import Figurine, figures, rows_of
from pittari.geometry.grid import Cell
from pittari.placements import Placement
from pittari.render.colours import DARK_SQUARE, LIGHT_SQUARE, PALETTE, WALL


@dataclass(frozen=True)
class ChessScene:
    rules: ChessRules
    title: str
    pieces: Sequence[Placement]
    marked: frozenset[Cell]

    @property
    def sides(self) -> Cell:
        return self.rules.board.sides

    @cached_property
    def caption(self) -> str:
        return ("" if self.sides[1] < 10 else " ").join(map(str, rows_of(self.rules, self.pieces)))

    @cached_property
    def regions(self) -> dict[Cell, str]:
        return {cell: mark for mark, cells in self.rules.regions for cell in cells}

    @cached_property
    def figures(self) -> dict[str, Figurine]:
        return figures(self.rules)

    @cached_property
    def given(self) -> frozenset[Cell]:
        """These squares hold the pieces that were there at the start."""
        return frozenset(cell for _, cell in self.rules.placed)

    @property
    def size(self) -> Cell:
        return self.sides[:2]

    @property
    def layers(self) -> list[Cell]:
        """Return what follows x and y in the squares of each layer."""
        return [(z,) for z in range(self.sides[2])] if len(self.sides) > 2 else [()]

    @cached_property
    def standing(self) -> dict[Cell, Figurine]:
        return {cells[0]: self.figures[name] for name, cells in self.pieces}

    @cached_property
    def _region_colours(self) -> dict[str, str]:
        marks = sorted(set(self.regions.values()))
        return {mark: PALETTE[number % len(PALETTE)] for number, mark in enumerate(marks)}

    def colour(self, cell: Cell) -> str:
        if cell in self.rules.board.walls:
            return WALL
        if self.regions:
            return self._region_colours[self.regions[cell]]
        # a1 is dark.
        return DARK_SQUARE if (sum(cell) + self.sides[1]) % 2 else LIGHT_SQUARE
