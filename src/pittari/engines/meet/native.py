"""This module drives the kernel's meeting in the middle, which kernel/meet/join.hpp describes."""

from array import array
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain

from pittari.cover.model import Model
from pittari.cover.problem import Context
from pittari.cover.symmetry import Symmetry
from pittari.engines.engine import Tabulated
from pittari.engines.meet.board import Board, board_of

_STEPS_PER_EFFORT = 100
_FEW_PIECES = 4
_LONGEST_SEARCH = 1e18
"""A longer one is likely to have more solutions than 64 bits can count."""
_NARROWER = 4
"""A front with so many bits fewer makes up for the sweep's dead fronts."""


class NativeMeeting:
    def __init__(self, model: Model, group: Sequence[Symmetry], context: Context) -> None:
        self._model = model
        self._group = group
        self._context = context

    @cached_property
    def _board(self) -> Board | None:
        return board_of(self._model, self._group)

    @property
    def can_count(self) -> bool:
        return self._board is not None

    def beats_the_sweep(self, effort: float) -> bool:
        """The sweep has a state for each front with each set of the pieces, and keeps dead fronts.

        But it may find a narrower order, and its counts may have any size.
        """
        if self._model.pieces > _FEW_PIECES:
            return True
        if effort > _LONGEST_SEARCH or not self._board:
            return False
        if (bits := self._board.front_bits) < self._context.tuning.wide_front_bits:
            return False
        from pittari.cover.stages import compile_sweep

        return compile_sweep(self._model, bits - _NARROWER, self._context.poll) is None

    def count(self, effort: float, report: Callable[[float], None]) -> Tabulated:
        board, context = self._board, self._context
        assert board
        native = context.kernel.MeetingBoard(
            array("Q", chain.from_iterable(board.moves)), *board[1:]
        )
        total, steps, peak_bytes = native.count(
            effort * _STEPS_PER_EFFORT,
            context.threads,
            context.spare_memory(),
            context.tuning.short_list_of_halves,
            report,
        )
        return Tabulated(total, steps / _STEPS_PER_EFFORT, peak_bytes)
