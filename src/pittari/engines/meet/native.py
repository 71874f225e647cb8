"""The kernel's meeting in the middle, which kernel/meet/join.hpp describes."""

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

    @property
    def beats_the_sweep(self) -> bool:
        """The sweep has a state for each front with each set of the pieces."""
        return self._model.pieces > _FEW_PIECES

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
