"""The canonical form of an assembly is the same however it is turned or mirrored.

Several shortest ways can leave the pieces in different places, and so give different later numbers
of a level. Which way is found depends on the order of pieces and directions. Planning for the
canonical form makes that order, and so the level, a property of the assembly.
"""

from collections.abc import Sequence
from operator import add, mul, sub
from typing import NamedTuple, TypeVar

from pittari.disassembly.plan import SlidingMove, Split, TurningMove
from pittari.disassembly.slider_cache import PlacedPiece, Walls
from pittari.geometry import shapes
from pittari.geometry.grid import Cell, Grid, Motion

Number = TypeVar("Number", int, float)


class Canonical(NamedTuple):
    cells: list[list[Cell]]
    """These are the cells of each piece, in canonical order."""
    places: list[int]
    """Each of those pieces has this place in the assembly."""
    motion: Motion
    shift: Sequence[int]
    """The motion and then this shift take the assembly to this form."""

    def walls(self, walls: Walls) -> Walls:
        corners = [tuple(map(add, _turned(self.motion, at), self.shift)) for at in walls]
        return tuple(map(min, *corners)), tuple(map(max, *corners))

    def restored(self, split: Split | None) -> Split | None:
        """Turn a plan for this form into one for the assembly as it lies."""
        if split is None:
            return None
        ways = [way.step for way in self.motion.grid.slides]
        ways += [tuple(-by for by in way) for way in ways]
        back = {_turned(self.motion, way): way for way in ways}
        moves = [
            SlidingMove(self._own(move.pieces), back[move.direction], move.distance)
            if isinstance(move, SlidingMove)
            else self._restored_turn(move)
            for move in split.moves
        ]
        parts = self.restored(split.left), self.restored(split.freed)
        return Split(self._own(split.pieces), moves, *parts)

    def _restored_turn(self, turn: TurningMove) -> TurningMove:
        """The transpose undoes a motion of cubes. A mirror reverses the sense of a turn."""

        def back(way: Sequence[float], sign: int = 1) -> tuple[float, ...]:
            columns = zip(*self.motion.matrix, strict=True)
            return tuple(sign * sum(map(mul, c, way)) or 0 for c in columns)

        sense = -1 if self.motion.mirrors else 1
        steps = tuple((*back(step[:3], sense), *back(step[3:])) for step in turn.steps)
        pivot = back(list(map(sub, turn.pivot, self.shift)))
        return TurningMove(self._own(turn.pieces), pivot, steps)

    def _own(self, pieces: Sequence[int]) -> tuple[int, ...]:
        return tuple(sorted(self.places[piece] for piece in pieces))


def canonical(pieces: Sequence[PlacedPiece], grid: Grid) -> Canonical:
    """The pieces' centres of mass rule out most motions, before any cell has to be moved."""
    sizes = [len(piece.cells) for piece in pieces]
    sums = [list(map(sum, zip(*map(grid.centre, p.cells), strict=True))) for p in pieces]
    size, total = sum(sizes), list(map(sum, zip(*sums, strict=True)))
    masses = [
        tuple(size * own - cells * whole for own, whole in zip(at, total, strict=True))
        for cells, at in zip(sizes, sums, strict=True)
    ]
    outlines = [sorted(_turned(motion, at) for at in masses) for motion in grid.motions]
    least = min(outlines)
    forms = []
    for motion in (
        m for m, outline in zip(grid.motions, outlines, strict=True) if outline == least
    ):
        moved = [motion.move(piece.cells) for piece in pieces]
        shift = [-low for low in shapes.corner(map(shapes.corner, moved))[: grid.dimensions]]
        moved = [sorted(shapes.shifted(cells, shift)) for cells in moved]
        places = sorted(range(len(pieces)), key=moved.__getitem__)
        groups = [
            (not pieces[n].kind, [(group, most or 0) for group, most in pieces[n].groups])
            for n in places
        ]
        forms.append((Canonical([moved[n] for n in places], places, motion, shift), groups))
    return min(forms, key=lambda form: (form[0].cells, form[1]))[0]


def _turned(motion: Motion, way: Sequence[Number]) -> tuple[Number, ...]:
    return tuple([sum(map(mul, row, way)) for row in motion.matrix])
