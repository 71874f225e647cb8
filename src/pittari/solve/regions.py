"""The separate regions of a board are solved apart, by sharing the pieces out among them.

A search of the whole board fills one region in ever new ways while the fault lies in another. But
all that matters to the later regions is how many of each kind are left. So each region in turn is
asked for a packing within some amounts. If what is left will not do, the amounts are split into
parts that leave out just those counts, as in Lawler's method, and the region is asked again.

One question may be very hard, so each has a limit on its effort. A pass that had to leave one open
proves nothing, and is followed by another with a higher limit.
"""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from itertools import accumulate
from operator import add
from typing import NamedTuple, Protocol

from pittari.cover.model import Bounds
from pittari.cover.problem import Pieces, Problem, Proof, Regions
from pittari.engines.engine import Finder, Finding
from pittari.runtime.run import Run
from pittari.words import counted

Amounts = tuple[Bounds, ...]
"""These are for each kind, and then for the empty cells."""

_UNKNOWN = Finding()


class Decider(Protocol):
    """This answers one question. It is passed in, since its portfolio has this search in it."""

    spent: float

    def advance(self, effort: float) -> Finding: ...

    def close(self) -> None: ...


class _Frame(NamedTuple):
    left: Amounts
    """These are for this region and the later ones together."""
    questions: list[Amounts]
    pieces: Pieces
    """The region before this one has these."""
    doubts: int
    """So many questions had been left open before this region was begun."""


class RegionSearch(Finder):
    def __init__(
        self, regions: Regions, decider: Callable[[Problem, Run], Decider], run: Run
    ) -> None:
        self._decider = decider
        self._regions = regions
        self._run = run
        rooms = [*regions.rooms, [0] * len(regions.amounts)]
        self._rooms_from = list(accumulate(rooms[::-1], lambda a, b: list(map(add, a, b))))[::-1]
        self._areas_from = list(accumulate(map(len, regions.cells[::-1])))[::-1]
        self._packed: list[dict[Amounts, Finding]] = [{} for _ in regions.cells]
        """Each region's packings so far go by their counts."""
        self._refuted: list[list[Amounts]] = [[] for _ in regions.cells]
        self._dead: set[tuple[int, Amounts]] = set()
        self._limit = run.tuning.first_region_effort
        self._spent = self._paid = 0.0
        self._steps = self._search()
        self.proof: Proof | None = None
        """This is set once it has shown that there is no solution."""

    def advance(self, effort: float) -> Finding:
        self._paid += effort
        while self._spent < self._paid:
            if (finding := next(self._steps, Finding(exhausted=True))) != _UNKNOWN:
                return finding
        # Where the regions compete for pieces, a long try suggests that this will not work.
        tuning = self._run.tuning
        if self._spent > tuning.region_patience and self._binding(0, self._all):
            self.share = tuning.later_region_share
        return _UNKNOWN

    def close(self) -> None:
        self._steps.close()

    @property
    def _all(self) -> Amounts:
        return self._within(0, self._regions.amounts)

    def _search(self) -> Generator[Finding, None, None]:
        regions = self._regions
        while True:
            for number, cells in enumerate(regions.cells):
                if (yield from self._asked(number, alone := self._alone(number))).exhausted:
                    text = f"the marked region of {counted(len(cells), 'cell')} is sealed off"
                    needs = any(least for least, _ in alone) or alone[-1].most
                    why = "it cannot take its share" if needs else "the pieces cannot fill it"
                    self.proof = Proof("region", f"{text}, and {why}", cells)
                    return
            if (finding := (yield from self._shared())).exhausted:
                text = f"the pieces cannot be shared among the {len(regions.cells)} sealed regions"
                self.proof = Proof("region", text, [c for r in regions.cells[:-1] for c in r])
                return
            if finding.solved:
                yield finding
                return
            self._limit *= self._run.tuning.effort_growth

    def _shared(self) -> Generator[Finding, None, Finding]:
        """Make one pass, depth first."""
        regions, doubts = self._regions, 0
        end = self._spent + self._run.tuning.questions_per_region * len(regions.cells) * self._limit
        stack = [self._frame(0, self._all, (), 0)]
        while stack and self._spent < end:
            number, frame = len(stack) - 1, stack[-1]
            if not frame.questions:
                if stack.pop().doubts == doubts:
                    self._dead.add((number, frame.left))
                continue
            finding = yield from self._asked(number, asked := frame.questions.pop())
            doubts += finding == _UNKNOWN
            if (pieces := finding.pieces) is None:
                continue
            if len(stack) == len(regions.cells):
                earlier = (piece for each in stack for piece in each.pieces)
                return Finding(pieces=tuple(sorted([*regions.placed, *earlier, *pieces])))
            counts = regions.counts(number, pieces)
            frame.questions.extend(_without(asked, counts, self._binding(number, frame.left)))
            pairs = zip(frame.left, counts, strict=True)
            left = self._within(number + 1, [Bounds(a - n, b - n) for (a, b), n in pairs])
            if (number + 1, left) not in self._dead:
                stack.append(self._frame(number + 1, left, pieces, doubts))
        return Finding(exhausted=not (stack or doubts))

    def _frame(self, number: int, left: Amounts, pieces: Pieces, doubts: int) -> _Frame:
        """A fair share is asked for first, so that the awkward pieces are not left to the end."""
        own = self._own(number, left, self._rooms_from[number + 1])
        area, whole = len(self._regions.cells[number]), self._areas_from[number]
        fair, binding = list(own), self._binding(number, left)
        for kind in binding:
            least, most = left[kind]
            fair[kind] &= Bounds(least * area // whole, -(-most * area // whole))
        return _Frame(left, list(dict.fromkeys([own, tuple(fair)])), pieces, doubts)

    def _alone(self, number: int) -> Amounts:
        pairs = zip(self._rooms_from[0], self._regions.rooms[number], strict=True)
        return self._own(number, self._all, [every - own for every, own in pairs])

    def _own(self, number: int, left: Amounts, elsewhere: Sequence[int]) -> Amounts:
        """Give what a region may have, if the others have room for so many."""
        rows = zip(left, self._regions.rooms[number], elsewhere, strict=True)
        return tuple(Bounds(a - others, b) & Bounds(0, room) for (a, b), room, others in rows)

    def _within(self, number: int, amounts: Sequence[Bounds]) -> Amounts:
        pairs = zip(amounts, self._rooms_from[number], strict=True)
        return tuple(amount & Bounds(0, room) for amount, room in pairs)

    def _binding(self, number: int, left: Amounts) -> list[int]:
        """Give the kinds of which the count in one region makes a difference to the later ones."""
        rooms = self._rooms_from[number]
        return [kind for kind, amount in enumerate(left) if amount != (0, rooms[kind])]

    def _asked(self, number: int, amounts: Amounts) -> Generator[Finding, None, Finding]:
        tuning = self._run.tuning
        self._run.poll()
        packed, refuted = self._packed[number], self._refuted[number]
        self._spent += tuning.effort_per_known_answer * (10 + len(packed) + len(refuted))
        yield _UNKNOWN
        if any(a.impossible for a in amounts) or any(_inside(amounts, box) for box in refuted):
            return Finding(exhausted=True)
        if known := next((packed[box] for box in packed if _inside(box, amounts)), None):
            return known
        finding = _UNKNOWN
        with closing(self._decider(self._regions.problem(number, amounts), self._run)) as decider:
            end = None
            while finding == _UNKNOWN and (end is None or decider.spent < end):
                before, finding = decider.spent, decider.advance(tuning.team_turn)
                self._spent += decider.spent - before
                end = end or decider.spent + self._limit
                yield _UNKNOWN
        if finding.pieces is not None:
            counts = self._regions.counts(number, finding.pieces)
            packed[tuple(map(Bounds, counts, counts))] = finding
        elif finding.exhausted:
            refuted.append(amounts)
        return finding


def _inside(inner: Amounts, outer: Amounts) -> bool:
    return all(c <= a and b <= d for (a, b), (c, d) in zip(inner, outer, strict=True))


def _without(amounts: Amounts, counts: Sequence[int], kinds: Sequence[int]) -> Iterator[Amounts]:
    """Split some amounts into parts that allow all but these counts of these kinds."""
    part = list(amounts)
    for kind in kinds:
        (least, most), count = amounts[kind], counts[kind]
        for other in (Bounds(least, count - 1), Bounds(count + 1, most)):
            if not other.impossible:
                part[kind] = other
                yield tuple(part)
        part[kind] = Bounds(count, count)
