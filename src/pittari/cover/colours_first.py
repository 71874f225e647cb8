"""In this model, the colours of some items are chosen before any option that needs them.

Between peaceable armies, each line belongs to white or to black. To give a line to one army takes
many squares from the other, and a search soon sees that too few are left. It also decides at once
about all the ways to stand on the squares that remain. The model has a solution just if the first
one has, but may have it many times over.
"""

from collections.abc import Sequence
from dataclasses import replace

from pittari.cover.model import ONCE, Model
from pittari.cover.symmetry import Symmetry


class ColoursFirst:
    def __init__(self, model: Model) -> None:
        self._plain = model
        users: dict[int, dict[int, list[int]]] = {}
        for number, colours in enumerate(model.colours):
            for item, colour in zip(model.options[number], colours, strict=True):
                users.setdefault(item, {}).setdefault(colour, []).append(number)
        sizes = {
            item: min(map(len, by_colour.values()))
            for item, by_colour in users.items()
            if by_colour.keys() == {1, 2}
        }
        # Ties go to the lowest item, so those that decide the most come first.
        self.items = sorted((i for i in sizes if sizes[i] > 1), key=lambda i: (-sizes[i], i))
        """These are only ever used in one of two colours, and several options have each."""
        self._users = users

    @property
    def model(self) -> Model:
        """Its new items and options follow the old ones."""
        plain = self._plain
        choices = list(enumerate(self.items, len(plain.bounds)))
        return replace(
            plain,
            bounds=[*plain.bounds, *[ONCE] * len(choices)],
            options=[*plain.options, *(choice for choice in choices for _ in (1, 2))],
            colours=[*plain.colours, *[(0, 1), (0, 2)] * len(choices)],
        )

    def group(self, symmetries: Sequence[Symmetry]) -> list[Symmetry]:
        """Extend the plain model's symmetries. Where one carries an item, it may swap colours."""
        place = {item: at for at, item in enumerate(self.items)}
        group = []
        for symmetry in symmetries:
            items, options = list(symmetry.items), list(symmetry.options)
            for item in self.items:
                image = symmetry.items[item]
                swaps = symmetry.options[self._users[item][1][0]] in self._users[image][2]
                items.append(len(symmetry.items) + place[image])
                first = len(symmetry.options) + 2 * place[image]
                options += [first + swaps, first + 1 - swaps]
            group.append(Symmetry(tuple(items), tuple(options)))
        return group
