"""A beam search packs tight puzzles without listing placements. It finds, and proves nothing."""

from pittari.cover.problem import Context, Problem
from pittari.engines import kernel
from pittari.engines.engine import Engine, Finder


def _finder(problem: Problem, context: Context) -> Finder | None:
    from pittari.engines.beam.search import BeamFinder

    tiled = problem.shortcuts.tiling()
    return tiled and BeamFinder(tiled, context)


BEAM = Engine(
    "beam",
    find=_finder,
    needs_model=False,
    obstacle=lambda: "" if kernel.current() else '"beam" needs the compiled kernel; use "auto"',
    scope="only packs shapes whose areas add up, with no `forbid` and no best fit",
)
