"""This puts a problem's bricks in the form that the kernel takes."""

from collections.abc import Hashable
from operator import itemgetter
from typing import NamedTuple

from pittari.cover.bricks import Bricks, Triple


class Kinds(NamedTuple):
    """The kernel takes kinds that lie alike and have exact numbers as one."""

    axes: list[int]
    """The longest side is filled last, which keeps the front short."""
    sides: Triple
    groups: list[list[int]]
    merged: list[tuple[int, int, list[Triple]]]
    """Each group has its least and most copies, and its poses."""

    @classmethod
    def of(cls, bricks: Bricks) -> "Kinds":
        axes = sorted(range(3), key=bricks.sides.__getitem__)
        groups: dict[Hashable, list[int]] = {}
        for number, ((least, most), poses) in enumerate(bricks.kinds):
            groups.setdefault(tuple(poses) if least == most else number, []).append(number)
        turned, merged = itemgetter(*axes), []
        for group in groups.values():
            least, most = map(sum, zip(*(bricks.kinds[kind].copies for kind in group), strict=True))
            merged.append((least, most, sorted(map(turned, bricks.kinds[group[0]].poses))))
        return cls(axes, turned(bricks.sides), list(groups.values()), merged)
