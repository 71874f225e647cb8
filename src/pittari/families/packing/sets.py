"""Sets of pieces have names, such as "one-sided hexiamonds", "7-cubes" and "pentominoes:LTY"."""

import re
from collections import Counter
from functools import cache
from string import ascii_uppercase
from typing import NamedTuple

from pittari.errors import InputError
from pittari.geometry import shapes
from pittari.geometry.drawing import read_figure
from pittari.geometry.grid import Grid
from pittari.geometry.grids import GRIDS, SQUARE
from pittari.geometry.shapes import Shape
from pittari.words import folded, listed, plain_letters, quoted

_PREFIXES = ["mon", "d", "tr", "tetr", "pent", "hex", "hept", "oct", "non", "dec", "undec", "dodec"]
_NAME = rf"(?:(free|one-sided|fixed)-)?(?:({'|'.join(_PREFIXES)})[aio]?|([1-9]\d?)-?)"
_TETRIS = {"J": "l", "Z": "s"}
"""These mirror images of tetrominoes have letters of their own."""
_MOST_LISTED = 30
_SHORTEST_NAME = 3


@cache
def _drawn(drawing: str, grid: Grid) -> Shape:
    """Only the grids' own drawings come here, so they are few."""
    return read_figure(drawing, grid).cells


class PieceSet(NamedTuple):
    grid: Grid
    size: int
    orientations: str
    """This is empty if the name does not say."""
    chosen: str | None = None
    """This is what follows a colon: the names of the pieces to take, one for each copy."""

    @classmethod
    def named(cls, name: object) -> "PieceSet | None":
        if not isinstance(name, str):
            return None
        name, colon, chosen = plain_letters(name).partition(":")
        word = folded(name)
        # This spares loading every grid.
        if len(word) < _SHORTEST_NAME or not re.match(_NAME, word):
            return None
        for grid in GRIDS.values():
            stem = word.removesuffix(grid.suffix)
            if stem != word and (match := re.fullmatch(_NAME, stem)):
                size = _PREFIXES.index(match[2]) + 1 if match[2] else int(match[3])
                return cls(grid, size, match[1] or "", chosen if colon else None)
        return None

    def members(self) -> dict[str, tuple[Shape, int]]:
        """Give each piece that is taken, and how many times it is named."""
        every = self.every_shape()
        if self.chosen is None:
            return {name: (shape, 1) for name, shape in every.items()}
        numbered = "1" in every
        names = re.findall(r"[^\s,;]+" if numbered else r"[^\s,;]", self.chosen)
        known = list(every)
        if self.size in self.grid.lettered and self.orientations != "fixed":
            every = self._replace(orientations="one-sided").every_shape()
            if self.grid is SQUARE and self.size == 4:
                every |= {name: every[same] for name, same in _TETRIS.items()}
        # Beside capitals, or in a one-sided set, a small letter is a mirror image.
        mirrors = self.orientations == "one-sided" or not self.chosen.islower()
        names = [name if mirrors and name in every else name.upper() for name in names]
        if (stranger := next((n for n in names or [""] if n not in every), None)) is not None:
            choices = listed(known, "or") if len(known) <= _MOST_LISTED else f"1 to {known[-1]}"
            raise InputError(
                f"this set has no piece {quoted(stranger)}; after the colon, use {choices}"
                + ", with commas between" * numbered
            )
        return {name: (every[name], times) for name, times in Counter(names).items()}

    def every_shape(self) -> dict[str, Shape]:
        from pittari.geometry.polyforms import polyforms

        grid, mode = self.grid, self.orientations or self.grid.default_orientations
        lettered = grid.lettered.get(self.size, {}) if mode != "fixed" else {}
        named = {letter: _drawn(drawing, grid) for letter, drawing in lettered.items()}
        if named and mode == "one-sided":
            mirror = next(m for m in grid.motions if m.matrix == ((-1, 0), (0, 1)))
            for letter, shape in list(named.items()):
                mirrored = shapes.normalised(mirror.move(shape), grid)
                if mirrored not in shapes.orientations(shape, grid, mode):
                    named[letter.lower()] = mirrored
        if named:
            return named
        found = polyforms(self.grid, self.size, mode)
        names = ascii_uppercase if len(found) <= 26 else map(str, range(1, len(found) + 1))
        return dict(zip(names, found, strict=False))

    def on(self, grid: Grid) -> dict[str, tuple[Shape, int]]:
        """Flat pieces can be used in space, where their grid is one of its planes."""
        lift = grid.planes.get(self.grid.name)
        if grid is not self.grid and lift is None:
            raise InputError(
                f"these are made of {self.grid.name}s, but the grid is of {grid.name}s"
            )
        return {
            name: (tuple(lift(*cell) for cell in shape) if lift else shape, times)
            for name, (shape, times) in self.members().items()
        }
