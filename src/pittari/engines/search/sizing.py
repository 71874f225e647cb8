"""Knuth's estimator gives the number of nodes in a job. It is seeded, so it is repeatable."""

import math
from functools import cached_property

from pittari.cover.model import Job
from pittari.cover.problem import Context
from pittari.engines.tasks import Probe, Searcher, Size

_ONE_DESCENT = Probe(descents=1, heaviest=1e300, most_nodes=1, seed=0)
_VAST_TREE = 1e20


class Sizer:
    def __init__(self, searcher: Searcher, context: Context, counting: bool = False) -> None:
        """Probes give the same on every kernel, and so then does the order of a listing. A count
        shows no order, so with `counting` the kernel's quicker and closer estimates are used."""
        self._searcher = searcher
        self._poll = context.poll
        self._tuning = context.tuning
        self._seed = 0
        self._sizes: dict[Job, float] = {}
        self.bitsliced = counting and searcher.bitsliced
        """This stays true while the bit-sliced counter could take every job that was sampled."""
        self.spent = 0.0
        """This is the effort so far, in the time of the search's own nodes."""

    @property
    def node_cost(self) -> float:
        """A node of a search on bit columns costs 1."""
        return self._tuning.bitsliced_node_cost if self.bitsliced else self._width

    @cached_property
    def _width(self) -> float:
        """Long options on many items, as in a large burr, make every node dear."""
        tuning, model = self._tuning, self._searcher.model
        if len(model.bounds) <= tuning.dense_columns or not model.options:
            return 1
        length = model.entries / len(model.options)
        live_entries = model.entries - length * len(model.blocked)
        return max(1, live_entries / tuning.wide_entries) if length >= tuning.long_option else 1

    @cached_property
    def _nodes_per_descent(self) -> int:
        return max(10, self._searcher.probe(Job(), _ONE_DESCENT, self._poll).spent)

    def size(self, job: Job, effort: float = math.inf) -> float:
        """Give a rough estimate of the job's nodes. No probe begins once `effort` is spent."""
        if job not in self._sizes:
            # A probe that expects too small a tree stops forking early, and then usually guesses
            # low. So probe again, expecting what the last one found, until they agree.
            tuning, first = self._tuning, self._tuning.first_probe_nodes
            expected = 100.0 * first
            for _ in range(tuning.most_first_probes):
                nodes = first + min(expected / tuning.nodes_per_first_probed_node, 20 * first)
                size = self.sample(job, nodes, expected)
                if (
                    size < 2 * expected
                    or size > _VAST_TREE
                    or self.bitsliced
                    or self.spent > effort
                ):
                    break
                expected = size
            self._sizes[job] = min(size, 1e100)
        return self._sizes[job]

    def sample(self, job: Job, nodes: float, expected: float) -> float:
        """Make one fresh estimate, by the bit-sliced counter or else by a probe."""
        size = self.bitsliced_size(job)
        return self.probe(job, nodes, expected).nodes if size is None else size

    def bitsliced_size(self, job: Job) -> float | None:
        """Make one fresh estimate, if the bit-sliced counter would count the job."""
        if self.bitsliced:
            self._poll()
            self._seed += 1
            options = len(self._searcher.model.options)
            self.spent += self._tuning.bitsliced_probe_nodes_per_option * options
            if (size := self._searcher.bitsliced_size(job, self._seed)) is not None:
                return size
            self.bitsliced = False
        return None

    def probe(self, job: Job, nodes: float, expected: float) -> Size:
        """Visit about so many nodes of a tree that is expected to have so many."""
        self._poll()
        self._seed += 1
        descents = max(1, int(nodes / self._nodes_per_descent))
        probe = Probe(descents, max(1, expected / nodes), int(3 * nodes), self._seed)
        size = self._searcher.probe(job, probe, self._poll)
        self.spent += self._tuning.probed_node_cost * size.spent
        return size
