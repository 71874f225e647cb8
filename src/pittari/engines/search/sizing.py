"""Knuth's estimator gives the number of nodes in a job. It is seeded, so it is repeatable."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from typing import TypeVar

from pittari.cover.model import Job
from pittari.cover.problem import Context
from pittari.engines.tasks import Probe, Searcher, Size

_ONE_DESCENT = Probe(descents=1, heaviest=1e300, most_nodes=1, seed=0)
_VAST_TREE = 1e20
_FIRST_GROWTH = 100.0
"""A first probe expects a tree of so many times the nodes that it visits."""

_Sample = TypeVar("_Sample")


class Sizer:
    def __init__(self, searcher: Searcher, context: Context, counting: bool = False) -> None:
        """Probes give the same on every kernel, and so then does the order of a listing. A count
        shows no order, so with `counting` the kernel's quicker and closer estimates are used."""
        self._searcher = searcher
        self._poll = context.poll
        self._tuning = context.tuning
        self._threads = context.threads
        self._seed = 0
        self._sizes: dict[Job, float] = {}
        self.bitsliced = counting and searcher.bitsliced
        """This stays true while the bit-sliced counter could take every job that was sampled."""
        self._counts_natively = self.bitsliced
        self.leaf_discount = 1.0
        """A node costs this share of the usual, if most are leaves that a count takes in bulk."""
        self.spent = 0.0
        """This is the effort so far, in the time of the search's own nodes."""

    @property
    def node_cost(self) -> float:
        """A node of a search on bit columns costs 1."""
        if self.bitsliced:
            return self._tuning.bitsliced_node_cost
        return self.leaf_discount * self._width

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

    @cached_property
    def first_guess(self) -> float:
        """This is the whole search's size by one sample, which is usually too low."""
        expected = _FIRST_GROWTH * self._tuning.first_probe_nodes
        if known := self.bitsliced_sizes([Job()]):
            return known[0]
        nodes, _, leaves = self.probe(Job(), self._nodes_to_visit(expected), expected)
        if self._counts_natively and nodes / 2 < leaves:
            self.leaf_discount = self._discount()
        return nodes

    def size(self, job: Job, effort: float = math.inf) -> float:
        """Give a rough estimate of the job's nodes. No probe begins once `effort` is spent."""
        if job not in self._sizes:
            # A probe that expects too small a tree stops forking early, and then usually guesses
            # low. So probe again, expecting what the last one found, until they agree.
            expected = _FIRST_GROWTH * self._tuning.first_probe_nodes
            size = self.first_guess if job == Job() else self._guess(job, expected)
            for _ in range(1, self._tuning.most_first_probes):
                is_close = self.bitsliced or self.leaf_discount < 1
                if is_close or self.spent > effort or not 2 * expected <= size <= _VAST_TREE:
                    break
                expected, size = size, self._guess(job, size)
            self._sizes[job] = min(size, 1e100)
        return self._sizes[job]

    def known_nodes(self, jobs: Iterable[Job]) -> float:
        """Add up the sizes of those jobs that have been estimated."""
        return sum(self._sizes.get(job, 0) for job in jobs)

    def _guess(self, job: Job, expected: float) -> float:
        return self.samples([job], self._nodes_to_visit(expected), expected)[0]

    def _nodes_to_visit(self, expected: float) -> float:
        first = self._tuning.first_probe_nodes
        return first + min(expected / self._tuning.nodes_per_first_probed_node, 20 * first)

    def samples(self, jobs: Sequence[Job], nodes: float, expected: float) -> list[float]:
        """Make a fresh estimate of each job, by the bit-sliced counter or else by a probe."""
        if known := self.bitsliced_sizes(jobs):
            return known
        return [size.nodes for size in self._probes(jobs, nodes, expected)]

    def _discount(self) -> float:
        """Where one item fixes the number of options, few nodes lie above the last choice."""
        model = self._searcher.model
        for (least, most), held in zip(model.bounds, model.holders, strict=True):
            if 0 < least == most and len(held) == len(model.options) and not model.weights:
                return min(1, self._tuning.last_choice_cost * most / len(held))
        return 1

    def sample_cost(self, nodes: float) -> float:
        """Say what `spent` grows by, for a sample of about so many nodes."""
        tuning, options = self._tuning, len(self._searcher.model.options)
        if self.bitsliced:
            return tuning.bitsliced_probe_nodes_per_option * options
        return tuning.probed_node_cost * nodes / self.leaf_discount

    def probe(self, job: Job, nodes: float, expected: float) -> Size:
        return self._probes([job], nodes, expected)[0]

    def bitsliced_sizes(self, jobs: Sequence[Job]) -> list[float]:
        """Make a fresh estimate of each job, if the bit-sliced counter would count them all."""
        if not self.bitsliced:
            return []
        self.spent += self.sample_cost(0) * len(jobs)
        sizes = self._each(self._searcher.bitsliced_size, jobs, 0)
        known = [size for size in sizes if size is not None]
        self.bitsliced = len(known) == len(jobs)
        return known if self.bitsliced else []

    def _probes(self, jobs: Sequence[Job], nodes: float, expected: float) -> list[Size]:
        """Visit about so many nodes of each job, which is expected to have so many."""
        shape = max(1, int(nodes / self._nodes_per_descent)), max(1, expected / nodes)

        def probe(job: Job, seed: int) -> Size:
            return self._searcher.probe(job, Probe(*shape, int(3 * nodes), seed), self._poll)

        sizes = self._each(probe, jobs, nodes)
        visited = sum(size.spent for size in sizes)
        self.spent += self._tuning.probed_node_cost * visited / self.leaf_discount
        return sizes

    def _each(
        self, sample: Callable[[Job, int], _Sample], jobs: Sequence[Job], nodes: float
    ) -> list[_Sample]:
        """The seeds go by the jobs' order, so the threads change nothing."""
        self._poll()
        seeds = range(self._seed + 1, self._seed + 1 + len(jobs))
        self._seed += len(jobs)
        threads = min(self._threads, len(jobs))
        if threads < 2 or self.sample_cost(nodes) * self.node_cost < self._tuning.threaded_sample:
            return list(map(sample, jobs, seeds))
        from concurrent.futures import ThreadPoolExecutor

        with ThreadPoolExecutor(threads, "pittari") as executor:
            return list(executor.map(sample, jobs, seeds))
