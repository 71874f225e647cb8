"""A search is done as tasks. What is left of a job is a cursor, and is saved as jobs."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from pittari.cover import jobs
from pittari.cover.model import Job, Model
from pittari.cover.problem import Context, Poll
from pittari.engines.rng import Rng
from pittari.engines.search.sizing import Sizer
from pittari.engines.tasks import Cursor, Recipe, Searcher, Size, Step, Task, Turn

_JOBS_PER_PART, _MOST_JOBS = 100, 300_000
"""These say how a count is divided into parts, so they belong to the format of parts."""
_NODES_PER_SAMPLE = 12_000


class SearchTask(NamedTuple):
    searcher: Searcher
    job: Job
    cursor: Cursor = Cursor()

    @property
    def known_nodes(self) -> None:
        return None

    @property
    def workload(self) -> "Jobs":
        return Jobs(self.searcher)

    @property
    def position(self) -> tuple[Job, Cursor]:
        return self.job, self.cursor

    @property
    def depth(self) -> int:
        return len(self.job.forced)

    def advance(self, turn: Turn, poll: Poll) -> Step:
        job = self.job
        found, nodes, solutions, cursor, parts, _ = self.searcher.traverse(
            job, self.cursor, turn, poll
        )
        if job.forced:
            solutions = [[*job.forced, *solution] for solution in solutions]
        rest = None if cursor is None else self._replace(cursor=cursor)
        forced = self.searcher.model.weight(job.forced)
        by_weight = {forced + weight: part * job.weight for weight, part in parts.items()}
        return Step(found * job.weight, rest, nodes, solutions, job, by_weight or None)

    def halves(self) -> tuple[Task, Task] | None:
        path, floor = self.cursor
        if floor >= len(path):
            return None
        later = Cursor((*path[:floor], path[floor] + 1), floor)
        return self._replace(cursor=Cursor(path, floor + 1)), self._replace(cursor=later)

    def jobs(self) -> list[Job]:
        """Turn what is left into jobs, in the order that the search would take them.

        Each node on the path leaves a job for each of its later children, and the node at the end
        is a job itself. They have each solution once, whatever tree they are searched in.
        """
        (path, floor), job = self.cursor, self.job
        levels = self.searcher.children_along(job, path, lambda: None) if path else []
        later: list[list[Job]] = []
        for depth, options in enumerate(levels):
            at = bisect_left(options, path[depth])
            on_path = path[depth] in options[at : at + 1]
            if depth >= floor:
                later.append(list(jobs.children(job, options, at + on_path)))
            if not on_path:
                break
            job = next(jobs.children(job, options, at))
        else:
            later.append([job])
        return [job for level in reversed(later) for job in level]


class Jobs(NamedTuple):
    """This is the workload of a search."""

    searcher: Searcher
    kind: str = "jobs"

    def task(self, position: tuple[Job, Cursor]) -> Task:
        return SearchTask(self.searcher, *position)

    def recipe(self) -> Recipe:
        # A copy leaves the model's cached tables behind.
        return partial(_set_up, replace(self.searcher.model))

    def recorded(self, tasks: Sequence[SearchTask]) -> Any:
        return jobs.packed(job for task in tasks for job in task.jobs())

    def restored(self, record: Any) -> list[Task]:
        return [SearchTask(self.searcher, job) for job in jobs.unpacked(record)]

    def share(self, tasks: Sequence[SearchTask], index: int, parts: int, poll: Poll) -> list[Task]:
        """The jobs are cut into many small ones, which are dealt out in a fixed random order."""
        pieces = self._cut([t.job for t in tasks], min(parts * _JOBS_PER_PART, _MOST_JOBS), poll)
        rng = Rng(0)
        pieces.sort(key=lambda _job: rng.below(2**30))
        return [SearchTask(self.searcher, job) for job in pieces[index - 1 :: parts]]

    def share_key(self, model: Model, tasks: Sequence[SearchTask]) -> str:
        from pittari.digests import stored_digest

        whole = {"jobs": [t.job for t in tasks], "rests": [[n, 0] for n in range(len(tasks))]}
        return stored_digest(f"count {model.digest}", whole)

    def _cut(self, whole: list[Job], wanted: int, poll: Poll) -> list[Job]:
        """Replace each job by those of its root's children, the shallowest first."""
        leaves: list[Job] = []
        queue = sorted(whole, key=lambda job: len(job.forced))
        for at, job in enumerate(queue):
            if len(queue) - at + len(leaves) >= wanted:
                return leaves + queue[at:]
            poll()
            solved, options = self.searcher.children(job, poll)
            if solved:
                leaves.append(job._replace(barred=(*job.barred, *options)))
            queue += jobs.children(job, options)
        return leaves

    def sampler(
        self, context: Context, counting: bool
    ) -> Callable[[SearchTask, float | None], Size]:
        sizer = Sizer(self.searcher, context, counting)

        def sample(task: SearchTask, expected: float | None) -> Size:
            job = task.job
            expected = sizer.size(job) if expected is None else expected
            nodes, spent, solutions = sizer.probe(job, _NODES_PER_SAMPLE, expected)
            return Size(sum(sizer.bitsliced_sizes([job])) or nodes, spent, solutions * job.weight)

        return sample


def _set_up(model: Model, searcher_of: Callable[[Model], Searcher], _context: Context) -> Jobs:
    return Jobs(searcher_of(model))
