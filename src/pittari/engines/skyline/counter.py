"""This runs the kernel's count of rectangles, which kernel/skyline/counter.hpp describes."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from math import factorial, prod
from typing import Any, NamedTuple

from pittari.cover.bricks import Bricks
from pittari.cover.model import Model
from pittari.cover.problem import Context, Poll
from pittari.engines.kernel import RectangleCounter
from pittari.engines.skyline.kinds import Kinds
from pittari.engines.tasks import Recipe, Size, Step, Task, Turn
from pittari.errors import InputError

Paths = Sequence[Sequence[int]]

_PATHS_PER_PART = 64


def whole_count(bricks: Bricks, context: Context) -> Task | None:
    """Give None unless exact copies of rectangles fill a whole rectangle, of a moderate size."""
    copies = [kind.copies for kind in bricks.kinds]
    if bricks.blocked or bricks.waste != (0, 0) or min(bricks.sides) > 1:
        return None
    if not copies or any(least != most for least, most in copies):
        return None
    kinds = Kinds.of(bricks)
    namings = prod(factorial(most) for _, most, _ in kinds.merged)
    namings //= prod(factorial(most) for _, most in copies)
    if (subtrees := _set_up(kinds, namings, context)) is None:
        return None
    # The memo holds only counts that fit in a word, whereas the sweep's have any size.
    *_, packings = subtrees.counter.probe([()], 0)
    return subtrees.task([()]) if packings <= context.tuning.skyline_packings else None


def _set_up(kinds: Kinds, namings: int, context: Context) -> "Subtrees | None":
    memory = min(context.tuning.skyline_bytes, context.spare_memory() // 2 // context.threads)
    counter = context.kernel.rectangle_counter(kinds.sides, kinds.merged, memory)
    return Subtrees(counter, kinds, namings) if counter else None


class Subtrees(NamedTuple):
    """This is the workload of a count. Its paths are part of the checkpoint format."""

    counter: RectangleCounter
    kinds: Kinds
    namings: int
    """There are so many ways to share a packing's bricks among the kinds that lie alike."""
    kind: str = "skyline"

    def task(self, position: Paths) -> "SubtreeTask":
        return SubtreeTask(self, position)

    def recipe(self) -> Recipe:
        return partial(_on_a_worker, self.kinds, self.namings)

    def recorded(self, tasks: Sequence["SubtreeTask"]) -> Any:
        return [list(path) for task in tasks for path in task.position]

    def restored(self, record: Any) -> list[Task]:
        return [self.task(record)]

    def share(self, tasks: Sequence[Any], index: int, parts: int, poll: Poll) -> list[Task]:
        return [self.task(self._cut(tasks, parts, poll)[index - 1 :: parts])]

    def share_key(self, model: Model, tasks: Sequence["SubtreeTask"]) -> str:
        """Parts add up only if they were cut from one tree, so this has a sample of its paths."""
        from pittari.digests import checksum

        return checksum(self.kind, model.digest, self._cut(tasks, 1, lambda: None))

    def _cut(self, tasks: Sequence["SubtreeTask"], parts: int, poll: Poll) -> Paths:
        paths: Paths = self.recorded(tasks)
        while (
            len(paths) < _PATHS_PER_PART * parts and (more := self.counter.branch(paths)) != paths
        ):
            poll()
            paths = more
        return paths

    def sampler(
        self, context: Context, counting: bool
    ) -> Callable[["SubtreeTask", float | None], Size]:
        seeds = count()

        def sample(task: SubtreeTask, _expected: float | None) -> Size:
            context.poll()
            nodes, spent, found = self.counter.probe(task.position, next(seeds))
            return Size(nodes, spent, found * self.namings)

        return sample


def _on_a_worker(kinds: Kinds, namings: int, _searcher_of: object, context: Context) -> Subtrees:
    if not (subtrees := context.kernel and _set_up(kinds, namings, context)):
        raise InputError("a worker has no compiled kernel to count rectangles")
    return subtrees


class SubtreeTask(NamedTuple):
    workload: Subtrees
    position: Paths

    @property
    def depth(self) -> int:
        return 0

    @property
    def known_nodes(self) -> None:
        return None

    def advance(self, turn: Turn, poll: Poll) -> Step:
        work = self.workload
        found, nodes, left = work.counter.count(self.position, turn.seconds, turn.nodes, poll)
        return Step(found * work.namings, work.task(left) if left else None, int(nodes))

    def halves(self) -> tuple[Task, Task] | None:
        """A turn leaves its paths from the deepest up, so alternate ones make like halves."""
        paths, task = self.position, self.workload.task
        return (task(paths[::2]), task(paths[1::2])) if len(paths) > 1 else None
