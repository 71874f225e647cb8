"""The planner chooses how to split a search by symmetry.

Which item is restricted matters as much as the size of the group, and no rule predicts it, so the
candidates are estimated in turn, for as long as that takes a small share of the best one's time.
"""

import math
from collections.abc import Callable, Iterator, Sequence

from pittari.cover.model import Job, Model
from pittari.cover.orbits import Branch, Splitter
from pittari.cover.reduction import reduced, reduction_cost
from pittari.cover.symmetry import Symmetry, total_group
from pittari.engines.search.sizing import Sizer
from pittari.engines.tasks import Searcher
from pittari.runtime.run import Run

Split = list[Branch]


class Planner:
    """This estimates one search, and divides it into jobs."""

    def __init__(
        self, searcher: Searcher, run: Run, whole_classes: bool = False, counting: bool = False
    ) -> None:
        """With `whole_classes`, each class of solutions lies within one job."""
        self.searcher = searcher
        self.sizer = Sizer(searcher, run, counting)
        self._whole_classes = whole_classes
        self._counting = counting
        self.run = run
        self._poll = run.poll
        self._tuning = run.tuning
        self._splits_left = self._tuning.most_splits
        self._first_split_end: float | None = None

    def or_automorphisms(self, group: Sequence[Symmetry], most_steps: int) -> Sequence[Symmetry]:
        """Give the group, or else any that is found, if the search would repay a look."""
        if len(group) > 1 or self._work < self._tuning.least_nodes_for_automorphisms:
            return group
        from pittari.cover.automorphisms import automorphisms

        model = self.searcher.model
        return total_group(model, automorphisms(model, min(self._work / 2, most_steps), self._poll))

    def reduced(self, searcher_of: Callable[[Model], Searcher], symmetries: int) -> "Planner":
        """Give a planner for the reduced model, if the search is long enough to repay that."""
        cost = reduction_cost(self.searcher.model)
        worthwhile = max(self._tuning.small_tree, cost * self._tuning.nodes_per_reduced_node) * max(
            1, symmetries
        )
        if self._work < worthwhile or cost > self._tuning.dearest_reduction:
            return self
        smaller = reduced(self.searcher.model, self._poll)
        if not smaller.blocked:
            return self
        return Planner(searcher_of(smaller), self.run, self._whole_classes, self._counting)

    @property
    def _work(self) -> float:
        return self.sizer.size(Job()) * self.sizer.node_cost

    def branches(self, group: Sequence[Symmetry], job: Job) -> list[Branch]:
        """Split a job into branches that together stand for all of its solutions."""
        cost = self._tuning.nodes_per_split_item * len(self.searcher.model.bounds)
        if self._counting and cost and len(group) > 1:
            # Where a few pieces have a large board, a split gains little and looks at every item.
            size = self.sizer.size(job)
            size *= 1 if self.sizer.bitsliced else self.sizer.node_cost
            self._splits_left = min(self._splits_left, int(size / cost))
        return self._refined(Branch(group, job), 0)

    def branches_to_list(self, group: Sequence[Symmetry]) -> list[Branch]:
        """Where solutions are dense, handing them out is most of the work, so one split will do."""
        tree = self.sizer.probe(Job(), self._tuning.first_probe_nodes, self.sizer.size(Job()))
        if tree.nodes < self._tuning.nodes_per_dense_solution * tree.solutions:
            self._splits_left = 1
        return self.branches(group, Job())

    def _refined(self, branch: Branch, small: float) -> list[Branch]:
        if len(branch.group) <= 1 or self._splits_left == 0 or self._is_overdue:
            return [branch]
        size = self.sizer.size(branch.job)
        dearness = max(1, len(self.searcher.model.options) / self._tuning.options_per_small_tree)
        if size < max(small, self._tuning.small_tree * dearness / self.sizer.node_cost):
            return [branch]
        self._splits_left -= 1
        goal = size / len(branch.group)
        splits = self._splits(branch, goal)
        if self._counting and self._tuning.planning_share * size < self._cost_of_a_look:
            best = next((split for split in splits if split is not None), None)
        else:
            best = self._cheapest(splits, goal)
        if best is None:
            smaller = (
                None if self._whole_classes else Splitter(self.searcher.model, branch).pinned()
            )
            return self._refined(smaller, small) if smaller else [branch]
        self._first_split_end = self._first_split_end or self.sizer.spent
        # Splitting again pays only for a part that is a fair share of the whole.
        small = max(small, goal / 200)
        # The splits may run out, and the last parts have most symmetry to gain from.
        order = -1 if self._counting else 1
        refined = [self._refined(child, small) for child in best[::order]]
        return [part for parts in refined[::order] for part in parts]

    @property
    def _cost_of_a_look(self) -> float:
        jobs = self._tuning.probed_jobs
        return jobs * self.sizer.sample_cost(self._tuning.fewest_probed_nodes / jobs)

    @property
    def _is_overdue(self) -> bool:
        """Splits on items that few solutions use each save little, and could go on and on."""
        if not self._counting or self._first_split_end is None:
            return False
        allowed = self._tuning.splitting_share * self.sizer.size(Job())
        return self.sizer.spent - self._first_split_end > allowed

    def _splits(self, branch: Branch, goal: float) -> Iterator[Split | None]:
        """Yield each candidate's split, or None for one with too many parts."""
        splitter = Splitter(self.searcher.model, branch)
        affordable = goal * self.sizer.node_cost / self._tuning.nodes_per_subset
        subsets = int(min(max(affordable, self._tuning.fewest_subsets), self._tuning.most_subsets))
        for item in splitter.candidates()[: self._tuning.most_candidates]:
            self._poll()
            split = splitter.split(item, subsets)
            self.sizer.spent += self._tuning.nodes_per_planned_job * (
                subsets if split is None else len(split)
            )
            if split is None:
                subsets = max(subsets // 2, self._tuning.fewest_subsets)
            yield split

    def _cheapest(self, splits: Iterator[Split | None], goal: float) -> Split | None:
        sizer = self.sizer
        tried: list[Split] = []
        costs: dict[int, float] = {}

        def affordable(since: float) -> bool:
            return sizer.spent - since < self._tuning.planning_share * max(
                goal / 2, min(costs.values())
            )

        def cost(number: int, effort: int) -> float:
            # The least of many noisy samples is often a fluke. So the order counts too, and a
            # sample of a few jobs is doubted, as it tends to miss the large ones.
            doubt = math.sqrt(1 + number / (40 if sizer.bitsliced else 4))
            doubt *= math.pow(max(1, len(tried[number]) / (self._tuning.probed_jobs * effort)), 0.2)
            return self._cost(tried[number], goal, effort) * doubt

        start = sizer.spent
        for split in splits:
            if split is not None:
                tried.append(split)
                costs[len(costs)] = cost(len(costs), 1)
            if costs and not affordable(start):
                break
        # The leader gets a closer look, and so does each that is close behind.
        start, checked = sizer.spent, set()
        while len(costs) > 1 and affordable(start):
            ranked = sorted(costs, key=costs.__getitem__)
            close = [
                n
                for n in ranked
                if n not in checked and costs[n] <= self._tuning.close_cost * costs[ranked[0]]
            ]
            if not close:
                break
            checked.add(number := close[0])
            costs[number] += (cost(number, self._tuning.closer_look) - costs[number]) * 0.8
        return tried[min(costs, key=costs.__getitem__)] if costs else None

    def _cost(self, split: Split, goal: float, effort: int) -> float:
        nodes = min(
            max(goal / self._tuning.nodes_per_probed_node, self._tuning.fewest_probed_nodes),
            self._tuning.most_probed_nodes,
        )
        # The jobs that force least are often most of the work, so they get a sample of their own.
        depth = min((len(branch.job.forced) for branch in split), default=0)
        large = [branch for branch in split if len(branch.job.forced) == depth]
        small = [branch for branch in split if len(branch.job.forced) > depth]
        total = 0.0
        for part in filter(None, (large, small)):
            wanted = max(effort, min(len(part), self._tuning.probed_jobs * effort))
            some = [part[(2 * number + 1) * len(part) // (2 * wanted)] for number in range(wanted)]
            jobs = [branch.job for branch in some]
            sizes = self.sizer.samples(jobs, nodes * effort / wanted, goal / len(part))
            for branch, size in zip(some, sizes, strict=True):
                # Symmetry that is left will save some work later, though not the whole factor.
                total += size / math.sqrt(len(branch.group)) * len(part) / wanted
        return total
