"""The disassembler finds whether and how packings of some placed pieces come apart."""

from array import array
from collections.abc import Callable, Hashable, Sequence
from queue import Empty, SimpleQueue
from typing import TYPE_CHECKING, Any, TypeVar

from pittari import limits
from pittari.disassembly.canonical import canonical
from pittari.disassembly.plan import Split
from pittari.disassembly.separation import Separation, may_stay_joined, whole_groups
from pittari.disassembly.slider_cache import PlacedPiece, PlacedPieces, SliderCache
from pittari.errors import MemoryLimitError

if TYPE_CHECKING:
    from pittari.engines.search.filtered import ScreenedTurn
    from pittari.engines.tasks import Traversal

Poll = Callable[[], None]
PieceNumbers = Sequence[int]
"""A packing is given as its placed pieces' numbers. Any higher numbers stand for empty cells."""
_Answer = TypeVar("_Answer")
_SMALL = 64
"""A packing of up to so many cells is planned sooner than its canonical form is found."""
_MOST_TURNED_CELLS = 200_000
"""The outcomes of searches for turns are kept for packings of so many cells in all."""


class Disassembler:
    """Several threads may use one disassembler at once."""

    def __init__(self, placed: PlacedPieces, kernel: Any, memory: int) -> None:
        """Each thread may take `memory` bytes."""
        self._placed = placed
        self._kernel = kernel
        self._memory = memory
        self._idle: SimpleQueue[SliderCache] = SimpleQueue()
        self._turned: dict[Hashable, Split | None] = {}
        """A search for turns is slow, so its outcome is kept for the images and for the plan."""

    def _with_cache(self, work: Callable[[SliderCache], _Answer]) -> _Answer:
        try:
            cache = self._idle.get_nowait()
        except Empty:
            cache = SliderCache(self._placed, self._kernel, self._memory)
        try:
            answer = work(cache)
        except MemoryError:
            raise MemoryLimitError(
                "the pieces reach more positions than the memory allowed holds"
            ) from None
        self._idle.put(cache)
        return answer

    def come_apart(
        self,
        common: PieceNumbers,
        packings: Sequence[PieceNumbers],
        poll: Poll,
        symmetries: Sequence["array[int]"] = (),
    ) -> list[int]:
        """Give the indices of the packings that come apart, when each has the `common` pieces too.

        One may be passed over if a symmetry, a map of numbers, takes it to one that sorts earlier.
        """

        def work(cache: SliderCache) -> list[int]:
            places: Sequence[int] = range(len(packings))
            for screen in cache.screens(common, symmetries):
                places = screen.select(packings, poll)
            return [n for n in places if self._is_confirmed(cache, [*common, *packings[n]], poll)]

        return self._with_cache(work)

    def screened(
        self,
        common: PieceNumbers,
        search: "ScreenedTurn",
        poll: Poll,
        symmetries: Sequence["array[int]"],
    ) -> "Traversal":
        """Take a turn of a search, and keep the solutions that `come_apart` would."""

        def work(cache: SliderCache) -> "Traversal":
            found = search(cache.screens(common, symmetries))
            apart = [s for s in found.solutions if self._is_confirmed(cache, [*common, *s], poll)]
            return found._replace(solutions=apart)

        return self._with_cache(work)

    def _is_confirmed(self, cache: SliderCache, packing: PieceNumbers, poll: Poll) -> bool:
        """Finish testing a packing that any sieve has passed. As in BurrTools, one piece fails."""
        parts = self._parts(packing)
        limits.require(len(parts), limits.SLIDING_PIECES, "pieces to take apart")
        stuck = []
        if not cache.sieve:
            stuck = Separation(cache, parts, cache.bodies(packing), poll).stuck
        elif self._placed.has_limited_groups or self._placed.turning:
            stuck = cache.slider.knots(cache.bodies(packing), whole_groups(parts), poll)
        if self._placed.turning and not may_stay_joined(parts, stuck):
            return self._canonical_plan(cache, packing, poll) is not None
        return len(parts) > 1 and may_stay_joined(parts, stuck)

    def _parts(self, packing: PieceNumbers) -> list[PlacedPiece]:
        """Give the pieces, and then any box, which is a piece with no name."""
        size, at, box = self._placed.size, self._placed.at, self._placed.box
        walls = [PlacedPiece(box[0], "", ())] if box else []
        return [at(number) for number in packing if number < size] + walls

    def plan(self, packing: PieceNumbers, poll: Poll) -> Split | None:
        """Plan the moves for a packing that comes apart, or give None if nothing has to move."""
        parts = self._parts(packing)

        def work(cache: SliderCache) -> Split | None:
            # The level of two pieces is the same however they lie, and so is that of a packing
            # which comes apart by single moves.
            if len(parts) < 3 or sum(len(piece.cells) for piece in parts) <= _SMALL:
                slid = Separation(cache, parts, cache.bodies(packing), poll)
                is_plain = len(parts) < 3 or not slid.plan or slid.plan.level() == [1]
                if is_plain and may_stay_joined(parts, slid.stuck):
                    return slid.plan
            return self._canonical_plan(cache, packing, poll)

        return self._with_cache(work)

    def _canonical_plan(
        self, cache: SliderCache, packing: PieceNumbers, poll: Poll
    ) -> Split | None:
        """The search for turns may miss one, so only this form makes it judge all images alike."""
        parts, (grid, *_, box, turning) = self._parts(packing), self._placed
        form = canonical(parts, grid)
        parts = [parts[n]._replace(cells=c) for n, c in zip(form.places, form.cells, strict=True)]
        bodies = list(map(cache.body_of, form.cells))
        separation = Separation(cache, parts, bodies, poll)
        if turning and not may_stay_joined(parts, separation.stuck):
            from pittari.disassembly.turning import Turner

            key = (
                tuple((tuple(part.cells), part.kind) for part in parts),
                box and form.walls(box[1]),
            )
            try:
                plan = self._turned[key]
            except KeyError:
                turner = Turner(cache, self._kernel, turning, key[1], poll)
                separation = Separation(cache, parts, bodies, poll, turner)
                plan = separation.plan if may_stay_joined(parts, separation.stuck) else None
                if len(self._turned) * sum(map(len, form.cells)) > _MOST_TURNED_CELLS:
                    self._turned.clear()
                self._turned[key] = plan
            return form.restored(plan)
        return form.restored(separation.plan)
