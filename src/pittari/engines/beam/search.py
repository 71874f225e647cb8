"""This module drives the kernel's beam search, which kernel/beam/beam.hpp describes."""

from contextlib import suppress

from pittari.cover.problem import Context, Pieces, Poll
from pittari.cover.tiling import Tile, Tiled, Tiling
from pittari.engines.engine import Finder, Finding
from pittari.engines.kernel import Kernel, NativeBeam

_LARGEST = 2**63 - 1
_WORK_PER_EFFORT = 70


class BeamSearch:
    """This looks for one solution, a little at a time. It can never tell that there is none.

    The solution, and the work done before it is found, depend only on the tiling, the seed and the
    memory allowed. They do not depend on the kernel's variant or on how the effort is divided.
    One search must not be used by two threads at once, but searches can run side by side.
    """

    def __init__(self, tiling: Tiling, kernel: Kernel, *, seed: int, memory: int) -> None:
        self._native: NativeBeam | None = None
        with suppress(MemoryError):
            self._native = kernel.Beam(*tiling, seed % 2**64, min(memory, _LARGEST))
        self.stopped = self._native is None
        """It gives up if `memory` bytes are too few for its tables."""

    @property
    def work(self) -> int:
        """This is the effort spent so far, in units of about one table look-up."""
        return self._native.work() if self._native else 0

    def advance(self, effort: int, poll: Poll) -> list[Tile] | None:
        """Do about so much more work. If `poll` raises an error, a later call carries on."""
        if self._native is None or self.stopped:
            return None
        try:
            solved = self._native.advance(min(effort, _LARGEST), poll)
        except MemoryError:
            self.stopped = True
            return None
        return self.best() if solved else None

    def best(self) -> list[Tile]:
        """Give the solution, or else the partial packing that has covered the most so far."""
        found = self._native.best() if self._native else []
        return [Tile(kind, tuple(cells)) for kind, cells in found]


class BeamFinder(Finder):
    """After each solution it starts again from the next seed, so it may give one twice."""

    def __init__(self, tiled: Tiled, context: Context) -> None:
        self._tiled = tiled
        self._context = context
        self._seed = context.seed
        self._search: BeamSearch | None = None

    def advance(self, effort: float) -> Finding:
        context = self._context
        if self._search is None:
            memory = min(context.tuning.beam_bytes, context.spare_memory() // 2)
            tiling = self._tiled.tiling
            self._search = BeamSearch(tiling, context.kernel, seed=self._seed, memory=memory)
        tiles = self._search.advance(int(min(effort * _WORK_PER_EFFORT, _LARGEST)), context.poll)
        self.gave_up = self._search.stopped
        if tiles is None:
            return Finding()
        self._search, self._seed = None, self._seed + 1
        return Finding(pieces=self._tiled.pieces(tiles))

    @property
    def partial(self) -> Pieces:
        return self._tiled.pieces(self._search.best()) if self._search else ()

    @property
    def placed(self) -> int:
        # The last kind is the empty cell.
        empty, tiles = len(self._tiled.tiling.amounts) - 1, self._search and self._search.best()
        return self._tiled.placed + sum(tile.kind < empty for tile in tiles or ())
