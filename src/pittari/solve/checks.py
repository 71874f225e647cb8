"""Every verb first sees that the engine can do it, and looks for a short proof."""

from pittari.cover.problem import Problem
from pittari.errors import InputError
from pittari.runtime.run import Run


def require(problem: Problem, run: Run, ability: str) -> None:
    """Refuse a forced engine that lacks an ability.

    An engine that optimises may be forced on any verb, and leaves the rest to the others.
    """
    engines = run.engines
    if problem.filter and engines.forced and not engines.forced.search:
        raise engines.refusal("cannot take packings apart, as only a search sees each one")
    if problem.filter and run.scheduler is not None:
        raise InputError("packings are taken apart on one machine, not on a cluster")
    if not (problem.objective and engines.can("optimise")):
        engines.require(ability)


def able_to(ability: str, run: Run) -> Run:
    """Give the run for the work that follows an optimum."""
    return run if run.engines.can(ability) else run.with_any_engine()


def is_refuted(problem: Problem, run: Run) -> bool:
    """Say whether a short proof shows that there is no solution. A forced engine gets no help."""
    refute = problem.shortcuts.refute
    if proof := refute and not run.engines.forced and refute(run):
        run.log(f"chosen: a short proof, as {proof.text}")
    return bool(proof)
