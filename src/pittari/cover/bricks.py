"""A packing of rectangles in a rectangle, or of bricks in a box, is told by sides alone.

Everything has three axes, so a rectangle has a side of 1.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from math import gcd, prod
from typing import NamedTuple, Protocol

from pittari.cover.model import Bounds
from pittari.placements import Placement

Triple = tuple[int, ...]

_COARSE_VOLUME = 12
_COARSE_ENTRIES = 30_000_000


class Block(NamedTuple):
    corner: Triple
    """This is its least cell. The box's own is the origin."""
    sides: Triple


class Brick(NamedTuple):
    """This is a kind of brick. Its copies are interchangeable."""

    copies: Bounds
    poses: Sequence[Triple]
    """These are its sides in each way that it may lie. There is one at least, and all fit."""


Packing = Iterable[tuple[int, Block]]
"""Each brick has the number of its kind, and the room that it takes."""


class BoxSymmetry(Protocol):
    """Each method takes one of SYMMETRIES."""

    def order(self, symmetry: str) -> int:
        """Say how many symmetries move the cells in different ways."""

    def class_of(self, pieces: Sequence[Placement], symmetry: str) -> Hashable:
        """This is equal for two solutions just if they are of one class."""


class Bricks(NamedTuple):
    sides: Triple
    kinds: Sequence[Brick]
    blocked: Sequence[Block]
    """These are the holes and the placed pieces. They do not overlap."""
    waste: Bounds
    """So many other cells stay empty. It is impossible if the volumes cannot add up."""
    pieces: Callable[[Packing], Sequence[Placement]]
    """This turns a packing into a solution, with the placed pieces."""
    symmetry: BoxSymmetry | None
    """This is given if the puzzle has just the symmetries of its box."""

    @property
    def entries(self) -> int:
        """This is the size that the model would have if nothing were blocked."""
        return sum(
            (prod(pose) + 1)
            * prod(side - own + 1 for side, own in zip(self.sides, pose, strict=True))
            for kind in self.kinds
            for pose in kind.poses
        )

    @property
    def is_coarse(self) -> bool:
        """This says that the bricks are so large that methods which work on cells do badly."""
        volume = sum(kind.copies.most * prod(kind.poses[0]) for kind in self.kinds)
        number = sum(kind.copies.most for kind in self.kinds)
        return volume > _COARSE_VOLUME * number or self.entries > _COARSE_ENTRIES

    @property
    def missing_divisor(self) -> int | None:
        """This n divides a side of every brick, but none of the box, so they cannot fill it.

        This is de Bruijn's theorem. Colour the cells by the sum of their coordinates, modulo n.
        Each brick has the colours equally, and a box with no such side does not.
        """
        if self.blocked or self.waste.most or not self.kinds:
            return None
        divisors = set(self.kinds[0].poses[0])
        for kind in self.kinds:
            divisors = {gcd(divisor, side) for divisor in divisors for side in kind.poses[0]}
        return min((n for n in divisors if all(side % n for side in self.sides)), default=None)
