"""The skyline search packs rectangles or bricks by their sides, and lists no cells."""

from pittari.cover.problem import Context, Problem
from pittari.engines import kernel
from pittari.engines.engine import Engine, Finder
from pittari.engines.tasks import Task


def _finder(problem: Problem, context: Context) -> Finder | None:
    if (bricks := problem.shortcuts.bricks()) is None:
        return None
    from pittari.engines.skyline.finder import finder_of

    return finder_of(bricks, context)


def _counter(problem: Problem, context: Context) -> Task | None:
    """Small bricks, and many copies of few kinds, are left to the sweep."""
    tuning = context.tuning
    if (bricks := problem.shortcuts.coarse()) is None:
        return None
    if sum(kind.copies.most for kind in bricks.kinds) > tuning.skyline_copies * len(bricks.kinds):
        return None
    from pittari.engines.skyline.counter import whole_count

    return whole_count(bricks, context)


SKYLINE = Engine(
    "skyline",
    counter=_counter,
    find=_finder,
    refutes=True,
    enumerates=True,
    needs_model=False,
    obstacle=lambda: "" if kernel.current() else '"skyline" needs the compiled kernel; use "auto"',
    scope="only packs plain rectangles or boxes, on a board of squares or cubes",
)
