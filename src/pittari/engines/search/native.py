"""The native search works on bit columns, after a sparse search has made a large problem small."""

from array import array
from collections.abc import Sequence

from pittari import limits
from pittari.cover.model import NEVER, Job, Model
from pittari.cover.problem import Poll
from pittari.engines.kernel import Kernel, NativeModel
from pittari.engines.tasks import Cursor, Probe, Size, Traversal, Turn
from pittari.tuning import Tuning

_BYTES_PER_ENTRY, _BYTES_PER_ITEM = 32, 64
"""The kernel takes about so much to index a model, in one call that cannot be stopped."""
_ROWS_PER_BATCH = 1024


def _flat(rows: Sequence[Sequence[int]], kernel: Kernel) -> tuple[Sequence[int], Sequence[int]]:
    """Give where each row starts, with the end of the last, and the values of them all."""
    starts, values = array("i", [0]), array("i")
    for at in range(0, len(rows), _ROWS_PER_BATCH):
        ends, more = kernel.flattened(rows[at : at + _ROWS_PER_BATCH], len(values))
        starts.frombytes(ends)
        values.frombytes(more)
        limits.poll()
    return starts, values


class NativeSearcher:
    bitsliced = True

    def __init__(self, model: Model, kernel: Kernel, tuning: Tuning) -> None:
        self.model = model
        self._dense_columns = tuning.dense_columns
        self._bitsliced_nodes = tuning.bitsliced_nodes
        bounds, options, colours = model.bounds, model.options, model.colours
        if model.blocked:  # They keep their numbers, but hold just an item that is never used.
            bounds, options, colours = [*bounds, NEVER], list(options), list(colours)
            for number in model.blocked:
                options[number] = (len(model.bounds),)
                colours[number : number + 1] = [(0,)] * bool(colours)
        starts, entries = _flat(options, kernel)
        limits.reserve(_BYTES_PER_ENTRY * len(entries) + _BYTES_PER_ITEM * len(bounds))
        self._native = kernel.Model(
            array("i", [least for least, _ in bounds]),
            array("i", [most for _, most in bounds]),
            starts,
            entries,
            _flat(colours, kernel)[1],
            array("q", model.costs),
            array("q", model.weights),
            model.in_order,
            -1 if model.cardinality_item is None else model.cardinality_item,
        )

    def traverse(
        self, job: Job, start: Cursor, turn: Turn, poll: Poll, screens: Sequence[object] = ()
    ) -> Traversal:
        quota = turn.seconds, turn.nodes, turn.solutions
        found, nodes, solutions, rest, by_weight, sparse_nodes = self._native.traverse(
            job.forced,
            job.barred,
            job.budget,
            start.path,
            start.floor,
            *quota,
            self._dense_columns,
            self._bitsliced_nodes,
            poll,
            screens,
        )
        cursor = rest and Cursor(tuple(rest[0]), rest[1])
        return Traversal(found, nodes, solutions, cursor, by_weight, sparse_nodes)

    def probe(self, job: Job, probe: Probe, poll: Poll) -> Size:
        return Size(
            *self._native.probe(
                job.forced, job.barred, job.budget, *probe, self._dense_columns, poll
            )
        )

    def bitsliced_size(self, job: Job, seed: int) -> float | None:
        return (
            None
            if self.model.costs or self.model.weights
            else self._native.bitsliced_size(job.forced, job.barred, seed)
        )

    @property
    def indexed(self) -> NativeModel:
        """Other engines of the kernel can work on this too."""
        return self._native

    def children(self, job: Job, poll: Poll) -> tuple[bool, Sequence[int]]:
        return self._native.children(job.forced, job.barred, job.budget, poll)

    def children_along(self, job: Job, path: Sequence[int], poll: Poll) -> list[list[int]]:
        return self._native.children_along(job.forced, job.barred, job.budget, path, poll)
