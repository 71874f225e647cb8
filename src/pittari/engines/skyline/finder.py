"""This runs the kernel's search for bricks, which kernel/skyline/brick_search.hpp describes."""

from collections.abc import Iterator
from itertools import chain
from math import prod
from operator import add, itemgetter

from pittari.cover.bricks import Block, Bricks, Packing
from pittari.cover.problem import Context
from pittari.engines.engine import Finder, Finding
from pittari.engines.kernel import BrickSearch
from pittari.engines.skyline.kinds import Kinds

_WORK_PER_EFFORT = 100
_MOST_WORK = 2**60
# The kernel counts volumes in 32 bits, and makes tables of kinds by lengths before it first polls.
_MOST_VOLUME = 2**29
_MOST_TABLE = 2**24
_LONGEST = 2**16


def finder_of(bricks: Bricks, context: Context) -> Finder | None:
    """Give None if the packing is too large for the kernel."""
    if bricks.waste.impossible:
        return _Impossible()
    longest = min(_LONGEST, _MOST_TABLE // (len(bricks.kinds) or 1))
    if max(bricks.sides) > longest or prod(bricks.sides) > _MOST_VOLUME:
        return None
    axes, sides, groups, kinds = Kinds.of(bricks)
    turned = itemgetter(*axes)
    search = context.kernel.brick_search(
        sides,
        kinds,
        [(turned(low), turned(tuple(map(add, low, own)))) for low, own in bricks.blocked],
        tuple(bricks.waste),
        context.seed % 2**64,
        min(context.tuning.skyline_bytes, context.spare_memory() // 2),
    )
    return search and _BrickFinder(bricks, search, axes, groups, context)


def _next_order(labels: list[int]) -> bool:
    """Step to the next permutation. After the last, go back to the first and give False."""
    rises = (at for at in reversed(range(len(labels) - 1)) if labels[at] < labels[at + 1])
    at = next(rises, -1)
    labels[at + 1 :] = reversed(labels[at + 1 :])
    if at >= 0:
        other = next(n for n in range(at + 1, len(labels)) if labels[n] > labels[at])
        labels[at], labels[other] = labels[other], labels[at]
    return at >= 0


class _Impossible(Finder):
    def advance(self, effort: float) -> Finding:
        return Finding(exhausted=True)


class _BrickFinder(Finder):
    """Without waste it gives every solution once. With waste it gives a few, and then gives up."""

    def __init__(
        self,
        bricks: Bricks,
        search: BrickSearch,
        axes: list[int],
        groups: list[list[int]],
        context: Context,
    ) -> None:
        self._bricks = bricks
        self._search = search
        self._back = itemgetter(*map(axes.index, range(3)))
        self._groups = groups
        self._poll = context.poll
        self._ready: Iterator[Packing] = iter(())
        self._mirrors = [not bricks.blocked and context.seed >> axis & 1 for axis in range(3)]
        """With a seed, the search may start from any corner."""
        self._given = 0
        self._most = context.tuning.skyline_further_solutions
        self._effort_left = context.tuning.skyline_further_effort
        if bricks.is_coarse:
            self.share = context.tuning.skyline_share_of_coarse

    def advance(self, effort: float) -> Finding:
        if self._given and self._bricks.waste.most:
            return self._further(effort)
        return self._next(effort)

    def _further(self, effort: float) -> Finding:
        """Here an exhausted search proves nothing, since it has left out loose packings."""
        effort = min(effort, self._effort_left)
        finding = Finding() if self.gave_up else self._next(effort)
        self._effort_left -= 0 if finding.solved else effort
        self.gave_up |= finding.exhausted or self._effort_left <= 0 or self._given > self._most
        return finding._replace(exhausted=False)

    def _next(self, effort: float) -> Finding:
        if (packing := next(self._ready, None)) is None:
            work = max(1, int(min(effort * _WORK_PER_EFFORT, _MOST_WORK)))
            if (found := self._search.advance(work, self._poll)) is None:
                return Finding(exhausted=self._search.finished)
            self._ready = self._named(found)
            packing = next(self._ready)
        self._given += 1
        return Finding(pieces=self._bricks.pieces(packing))

    def _mirrored(self, block: Block) -> Block:
        axes = zip(self._mirrors, self._bricks.sides, *block, strict=True)
        corner = (room - at - side if mirror else at for mirror, room, at, side in axes)
        return Block(tuple(corner), block.sides)

    def _named(self, found: list[tuple[int, list[int], list[int]]]) -> Iterator[Packing]:
        """Give every way to share each group's blocks among its kinds."""
        kinds, blocks = self._bricks.kinds, [list[Block]() for _ in self._groups]
        for number, corner, sides in found:
            blocks[number].append(self._mirrored(Block(self._back(corner), self._back(sides))))
        labels = [
            [kind for kind in group for _ in range(kinds[kind].copies.most)][: len(taken)]
            for group, taken in zip(self._groups, blocks, strict=True)
        ]
        while True:
            yield list(zip(chain(*labels), chain(*blocks), strict=True))
            if not any(map(_next_order, labels)):
                return
