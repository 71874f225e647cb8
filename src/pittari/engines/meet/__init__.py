"""Meeting in the middle counts the tilings of two halves of a board, and pairs them up."""

from collections.abc import Sequence

from pittari.cover.model import Model
from pittari.cover.problem import Context
from pittari.cover.symmetry import Symmetry
from pittari.engines import kernel
from pittari.engines.engine import Engine, Tabulator


def _tabulator(model: Model, group: Sequence[Symmetry], context: Context) -> Tabulator:
    from pittari.engines.meet.native import NativeMeeting

    return NativeMeeting(model, group, context)


MEET = Engine(
    "meet",
    tabulate=_tabulator,
    obstacle=lambda: "" if kernel.current() else '"meet" needs the compiled kernel; use "auto"',
    scope="only counts plain packings of narrow boards, with up to 22 single pieces",
)
