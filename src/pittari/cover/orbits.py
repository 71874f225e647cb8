"""Orbital branching splits a problem into jobs, so that symmetric parts are searched once.

Take the orbits of an item's options in turn. A solution meets some orbit first, in some subset.
A symmetry carries the solutions that meet it in one subset one to one onto those that meet it in
that subset's image, so one subset of each class is enough, and its stabiliser can split it again.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice

from pittari import limits
from pittari.cover.model import ONCE, Choice, Job, Model
from pittari.cover.symmetry import Permutation, Symmetry, compose

Subset = tuple[int, ...]

Rounds = Sequence[Sequence[Permutation]]
"""One map of each round, in turn, gives each solution that one of a job stands for."""


_WHOLE = Job()


class Branch:
    def __init__(
        self,
        group: Sequence[Symmetry],
        job: Job = _WHOLE,
        cosets: tuple[Sequence[Symmetry], ...] = (),
    ) -> None:
        self.group = group
        """These symmetries map the job onto itself."""
        self.job = job
        self.cosets = cosets
        """Each split so far has the symmetries that lead to the parts left out."""

    def narrowed(
        self, forced: Choice, barred: Choice, cosets: Sequence[Symmetry], group: Sequence[Symmetry]
    ) -> "Branch":
        job = self.job
        weight = job.weight * len(cosets)
        job = Job((*job.forced, *forced), (*job.barred, *barred), weight, job.budget)
        return Branch(group, job, (*self.cosets, cosets))

    @cached_property
    def rounds(self) -> Rounds:
        return [[s.options for s in cosets] for cosets in reversed(self.cosets) if len(cosets) > 1]


def images(rounds: Rounds, solution: Choice) -> list[Choice]:
    """List the solutions that one stands for, with sorted options. The kernel does this too."""
    found = [solution]
    for maps in rounds:
        found = [compose(mapping, options) for options in found for mapping in maps]
    return list(map(sorted, found))


def least_in_class(maps: Sequence[Permutation], solutions: Sequence[Choice]) -> list[Choice]:
    """Keep the solutions, sorted, that no map carries to a lesser one. The kernel does this too."""
    return [s for s in map(sorted, solutions) if all(s <= sorted(compose(m, s)) for m in maps)]


def by_least_option(model: Model, group: Sequence[Symmetry]) -> list[Branch]:
    """Divide the least solutions of all the classes by their least option, in rising order.

    That option is the least of its orbit, and such a solution has no option of an earlier orbit.
    """
    if not model.bounds[0].least:
        return [Branch(group)]
    branches, needed = [], set(model.holders[0])
    barred: set[int] = set()
    for option in range(len(model.options)):
        if needed <= barred:
            break
        if option not in barred:
            limits.poll()
            branches.append(Branch(group, Job((option,), tuple(sorted(barred)))))
            barred.update(symmetry.options[option] for symmetry in group)
    return branches


class Splitter:
    """This finds the ways to split one branch."""

    def __init__(self, model: Model, branch: Branch) -> None:
        self._model = model
        self._branch = branch
        self._dead = model.dead_options(branch.job)
        self._uses = model.uses(branch.job.forced)

    def _live(self, item: int) -> list[int]:
        return [option for option in self._model.holders[item] if option not in self._dead]

    def _needed(self, item: int) -> bool:
        return self._uses[item] < self._model.bounds[item].least

    def candidates(self) -> list[int]:
        """List the items worth trying. Those that are tight and have a small orbit come first.

        An exact item that every symmetry keeps, such as a piece, makes the fewest jobs.
        """
        ranks = []
        for item in range(len(self._model.bounds)):
            limits.poll()
            orbit = {symmetry.items[item] for symmetry in self._branch.group}
            if item == min(orbit) and (live := len(self._live(item))):
                simple = len(orbit) == 1 and self._model.bounds[item] == ONCE
                ranks.append((not self._needed(item), not simple, live * live * len(orbit), item))
        return [rank[-1] for rank in sorted(ranks)]

    def pinned(self) -> Branch | None:
        """Give the branch with just the stabiliser of one item, if that is a smaller group.

        With a large group, such as a torus has, every orbit has too many subsets to split on.
        """
        group = self._branch.group
        for item in self.candidates():
            if 1 < len(kept := [s for s in group if s.items[item] == item]) < len(group):
                return Branch(kept, self._branch.job, self._branch.cosets)
        return None

    def split(self, item: int, most_subsets: int) -> list[Branch] | None:
        """Give branches that stand for just this one's solutions, or None if there are too many."""
        branch, group = self._branch, self._branch.group
        orbits = self._orbits(item)
        branches = []
        if self._model.bounds[item] == ONCE and all(s.items[item] == item for s in group):
            # Just one of its options is chosen. Where no symmetry fixes that one, barring the
            # rest of each orbit is enough, and leaves the search free to choose its own order.
            leaders = {orbit[0] for orbit in orbits if len(orbit) == len(group)}
            others = [option for orbit in orbits for option in orbit if option not in leaders]
            if leaders:
                branches.append(branch.narrowed((), others, group, group[:1]))
            orbits = [orbit for orbit in orbits if len(orbit) < len(group)]
        subsets = []
        for orbit in orbits:
            subsets.append(list(islice(self._subsets(orbit, (), self._uses), most_subsets + 1)))
            most_subsets -= len(subsets[-1])
            if most_subsets < 0:
                return None
        barred: list[int] = []
        for orbit, of_orbit in zip(orbits, subsets, strict=True):
            barred += orbit
            branches += self._classes(of_orbit, barred)
        if not self._needed(item):
            branches.append(branch.narrowed((), barred, group[:1], group))
        return sorted(branches, key=lambda branch: len(branch.group))

    def _orbits(self, item: int) -> list[list[int]]:
        orbits = []
        seen: set[int] = set()
        for option in limits.polled(self._live(item)):
            if option not in seen:
                orbits.append(sorted({s.options[option] for s in self._branch.group}))
                seen.update(orbits[-1])
        return orbits

    def _subsets(
        self, options: list[int], chosen: Subset, uses: dict[int, int]
    ) -> Iterator[Subset]:
        """Yield the ways to add some of the options to those chosen, with none on a full item."""
        model = self._model
        for at, option in enumerate(options, 1):
            yield (*chosen, option)
            if at == len(options):
                return
            limits.poll()
            more = {item: uses.get(item, 0) + 1 for item in model.plain_items(option)}
            full = {item for item, used in more.items() if used >= model.bounds[item].most}
            if later := [other for other in options[at:] if full.isdisjoint(model.options[other])]:
                yield from self._subsets(later, (*chosen, option), {**uses, **more})

    def _classes(self, subsets: list[Subset], barred: list[int]) -> Iterator[Branch]:
        """Yield a branch for one subset of each class, which forces it and bars the others."""
        seen: set[Subset] = set()
        for subset in subsets:
            if subset not in seen:
                limits.poll()
                images = [(tuple(s.image(subset)), s) for s in self._branch.group]
                cosets = dict(reversed(images))
                seen.update(cosets)
                yield self._branch.narrowed(
                    subset,
                    [option for option in barred if option not in subset],
                    [symmetry for image, symmetry in images if cosets[image] is symmetry],
                    [symmetry for image, symmetry in images if image == subset],
                )
