"""This filter keeps the packings whose pieces come apart, and out of any box."""

from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Any

from pittari import limits
from pittari.cover.model import Choice
from pittari.cover.problem import Context, Sieve
from pittari.cover.symmetry import Symmetry
from pittari.disassembly import plan
from pittari.disassembly.disassembler import Disassembler
from pittari.disassembly.sieve import SlidingSieve
from pittari.disassembly.slider_cache import PlacedPiece, PlacedPieces, require_short
from pittari.errors import InputError
from pittari.families.packing.box import in_space
from pittari.families.packing.layout import Layout
from pittari.geometry import shapes
from pittari.geometry.grids import GRIDS


class ComesApart:
    def __init__(self, layout: Layout, context: Context) -> None:
        kinds, box, turning = layout.rules.by_name, layout.rules.box, layout.rules.turning
        if turning and not context.kernel:
            raise InputError("turning needs the compiled kernel")
        spread = max(shapes.extent(layout.cells))
        limits.require(spread, limits.SLIDING_SPREAD, "cells along a board that is taken apart")
        for kind in compress(kinds.values(), layout.usable):
            require_short(kind.shape)

        def part(number: int) -> PlacedPiece:
            name, cells = layout.placements[number]
            return PlacedPiece(
                list(map(in_space, cells)) if box else cells, name, kinds[name].groups
            )

        has_limited_groups = any(most for kind in kinds.values() for _, most in kind.groups)
        grid = GRIDS["cube"] if box else layout.grid
        parts = PlacedPieces(grid, len(layout.options), part, has_limited_groups, turning=turning)
        if box:
            lowest, highest = (tuple(at - 0.5 for at in corner) for corner in box.outside)
            parts = parts._replace(box=(box.cells, (lowest, highest)))
        self._disassembler = Disassembler(
            parts, context.kernel, context.spare_memory() // context.threads
        )
        self._poll = context.poll

    def sieve(self, group: Sequence[Symmetry] = ()) -> Sieve:
        return SlidingSieve(self._disassembler, group)

    def notes(self, choice: Choice) -> Mapping[str, Any]:
        return plan.notes(self._disassembler.plan(choice, self._poll))
