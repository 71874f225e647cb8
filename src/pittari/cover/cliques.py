"""A clique is a group of options that exclude each other, so it uses an item at most once.

Counting the groups that are used, in place of the options, lets a SAT solver see how little room
an item has (Bofill, Coll, Suy and Villaret's encoding with at-most-one groups). Two items together
may have far less room than they have apart: two rows of a Star Battle hold ten stars in eleven
blocks of 2x2. That follows from the model, but clause learning takes very long to find it out.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations

from pittari.cover.model import Bounds, Model

Group = tuple[int, ...]

_LARGEST_GROUP = 32
_MOST_PAIRED_OPTIONS = 500
_MOST_ROOM = 1.25
"""A pair of items is worth stating if it has at most so many groups for each use that it needs."""


class Cliques:
    def __init__(self, model: Model) -> None:
        self._model = model
        self._cliques_of: list[list[list[int]]] = [[] for _ in model.options]
        self._coloured = {
            item
            for option, colours in zip(model.options, model.colours, strict=False)
            for item, colour in zip(option, colours, strict=True)
            if colour
        }
        self._cliques = [
            held
            for item, held in enumerate(model.holders)
            if model.bounds[item].most == 1
            and 1 < len(held) <= _LARGEST_GROUP
            and item not in self._coloured
        ]
        for clique in self._cliques:
            for option in clique:
                self._cliques_of[option].append(clique)

    def is_counted(self, item: int) -> bool:
        """Say whether an item may be used several times, and by each option only once."""
        held, (least, most) = self._model.holders[item], self._model.bounds[item]
        binds = least > 1 or 1 < most < len(held)
        return binds and item not in self._coloured and len(set(held)) == len(held)

    def groups(self, options: Iterable[int]) -> list[Group]:
        """Divide some options into groups, greedily."""
        left, groups = set(ordered := sorted(options)), []
        for option in ordered:
            if option in left:
                ways = map(left.intersection, self._cliques_of[option])
                left -= (group := max(ways, key=len, default={option}))
                groups.append(tuple(sorted(group)))
        return groups

    def tight_pairs(self) -> Iterator[tuple[Bounds, list[Group]]]:
        """Give the joint bounds and the groups of two items, where those leave little room."""
        model = self._model
        needed = {
            item
            for item, held in enumerate(model.holders)
            if model.bounds[item].least > 1
            and len(held) <= _MOST_PAIRED_OPTIONS
            and self.is_counted(item)
        }
        links: Counter[tuple[int, int]] = Counter()
        for clique in self._cliques if needed else ():
            met = Counter(item for o in clique for item in needed.intersection(model.options[o]))
            pairs = combinations(sorted(met), 2)
            links.update((a, b) for a, b in pairs if met[a] + met[b] == len(clique))
        for (a, b), shared in links.items():
            first, second = model.bounds[a], model.bounds[b]
            least, options = first.least + second.least, [*model.holders[a], *model.holders[b]]
            if 2 * shared >= least and len(set(options)) == len(options):
                groups = self.groups(options)
                if len(groups) <= _MOST_ROOM * least:
                    yield Bounds(least, first.most + second.most), groups
