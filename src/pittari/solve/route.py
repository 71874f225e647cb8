"""A route is a listing by search: some branches in turn, and the place that it has reached."""

from collections.abc import Callable, Generator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from pittari.cover import jobs, orbits
from pittari.cover.model import Choice, Model
from pittari.cover.orbits import Branch
from pittari.cover.symmetry import Permutation, Symmetry, domain, total_group, with_options
from pittari.engines.kernel import Kernel
from pittari.engines.search.task import SearchTask
from pittari.engines.tasks import Cursor, Searcher, Step
from pittari.runtime.gauge import Gauge
from pittari.runtime.run import Run
from pittari.runtime.scheduler import steps

_LARGEST_BATCH = 2000

Leaders = Callable[[Branch, Sequence[Choice]], Sequence[Choice]]
"""Of some solutions of a branch, this keeps each that stands for its class."""


class Route:
    def __init__(
        self, searcher: Searcher, branches: Sequence[Branch], run: Run, nodes: int = 0
    ) -> None:
        """So many `nodes` were searched by earlier runs."""
        self.searcher = searcher
        self.branches = branches
        self._run = run
        self._tasks = [SearchTask(searcher, branch.job) for branch in branches]
        self.gauge = Gauge(self._tasks, nodes, run, counting=False)

    def steps(self, found: int = 0, batch: int = 0) -> Generator[tuple[int, Step], None, None]:
        """Give each step with its branch's number, in the order that one thread would."""
        run, gauge = self._run, self.gauge
        numbers = {branch.job: number for number, branch in enumerate(self.branches)}
        batch = batch or run.tuning.items_per_batch // (len(self.searcher.model.bounds) + 1)
        for step in steps(self._tasks, run, max(1, min(_LARGEST_BATCH, batch))):
            gauge.nodes += step.nodes
            yield numbers[step.job], step
            found += len(step.solutions) * step.job.weight
            run.report("search", found, gauge.reading)


class Place(NamedTuple):
    """A place is the node at the end of a path in one branch. All before it has been listed."""

    route: Route
    branch: int
    path: Sequence[int] = ()

    def left(self) -> list[Branch]:
        """Give what is still to be listed, as whole branches."""
        left = list(self.route.branches[self.branch :])
        if left:
            begun = SearchTask(self.route.searcher, left[0].job, Cursor(tuple(self.path)))
            left[:1] = [Branch(left[0].group, job, left[0].cosets) for job in begun.jobs()]
        return left

    def recorded(self) -> dict[str, Any]:
        """Write what is left as jobs, each with the symmetries that give its other solutions."""
        searcher, left = self.route.searcher, self.left()
        numbers = {tuple(range(len(searcher.model.bounds))): 0}

        def named(symmetries: Sequence[Symmetry]) -> list[int]:
            return [numbers.setdefault(symmetry.items, len(numbers)) for symmetry in symmetries]

        branches = [
            {
                "group": named(group),
                "cosets": list(map(named, cosets)),
                "jobs": jobs.packed(branch.job for branch in alike),
            }
            for (group, cosets), alike in groupby(left, lambda b: (b.group, b.cosets))
        ]
        blocked = searcher.model.blocked
        return {"branches": branches, "symmetries": list(numbers), "blocked": blocked}


def restored(record: dict[str, Any], model: Model, run: Run) -> list[Branch]:
    maps: list[Permutation] = list(map(tuple, record["symmetries"]))
    symmetries = with_options(model, maps, run.poll)
    branches = []
    for alike in record["branches"]:
        group, *cosets = ([symmetries[n] for n in ns] for ns in (alike["group"], *alike["cosets"]))
        branches += [Branch(group, job, tuple(cosets)) for job in jobs.unpacked(alike["jobs"])]
    return branches


def leaders(model: Model, symmetries: Sequence[Symmetry], kernel: Kernel | None = None) -> Leaders:
    """None is stored: each solution is compared with its own images, and the least one leads.

    Partial symmetries join some classes of the group. The one with the least member then leads.
    """
    group = total_group(model, symmetries)
    boxes = [(s, domain(s.items, model.bounds)) for s in symmetries if s not in group]
    conditions = [
        (symmetry, [(item, b) for item, b in enumerate(box) if b != model.bounds[item]])
        for symmetry, box in boxes
        if box is not None
    ]

    def leads(solution: Choice) -> bool:
        uses = model.uses(solution)
        least = min(symmetry.image(solution) for symmetry in group)
        return all(
            least <= symmetry.image(solution)
            for symmetry, tighter in conditions
            if all(bounds.least <= uses[item] <= bounds.most for item, bounds in tighter)
        )

    def of(branch: Branch, found: Sequence[Choice]) -> Sequence[Choice]:
        if maps := [symmetry.options for symmetry in branch.group[1:]]:
            found = (kernel or orbits).least_in_class(maps, found)
        return list(filter(leads, found)) if conditions else found

    return of
