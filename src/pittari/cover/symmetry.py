"""The symmetries of a cover problem are maps of its items and options.

A symmetry may be partial: a mirror has no image for a piece without a partner, and can carry a
solution to a non-solution when the partners' bounds differ.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count, filterfalse, repeat, starmap
from operator import gt, itemgetter
from typing import TypeVar

from pittari import limits
from pittari.cover.model import NEVER, Bounds, Choice, Model

NOWHERE = -1

Value = TypeVar("Value")

Permutation = tuple[int, ...]
"""A permutation says where each number goes, which may be NOWHERE."""

Box = tuple[Bounds, ...]
"""A box has bounds for every item."""


class Symmetry:
    def __init__(self, items: Permutation, options: Permutation) -> None:
        self.items = items
        self.options = options

    def image(self, choice: Choice) -> list[int]:
        return sorted(compose(self.options, choice))


def domain(items: Permutation, box: Sequence[Bounds]) -> Box | None:
    """Give the bounds met by just the solutions whose image is one, or None if there are none."""
    limits.poll()
    reached = set(items)
    if any(box[item].least > 0 for item in filterfalse(reached.__contains__, range(len(box)))):
        return None
    return overlap(box, compose([*box, NEVER], items))  # As an index, NOWHERE is the last.


def overlap(first: Sequence[Bounds], second: Sequence[Bounds]) -> Box | None:
    if (box := tuple(first)) != tuple(second):
        box = tuple(a if a == b else a & b for a, b in zip(limits.polled(box), second, strict=True))
    return None if any(starmap(gt, box)) else box


def keeps(symmetry: Symmetry, box: Sequence[Bounds]) -> bool:
    """Say whether the symmetry carries every solution within the bounds to another."""
    limits.poll()
    images = compose([*box, None], symmetry.items)
    return images == tuple(box) or all(
        bounds.most == 0 or image == bounds
        for image, bounds in zip(limits.polled(images), box, strict=True)
    )


def total_group(model: Model, symmetries: Sequence[Symmetry]) -> list[Symmetry]:
    """Give the symmetries that carry every solution to a solution of the same weight."""
    weights = model.weights
    return [
        symmetry
        for symmetry in symmetries
        if keeps(symmetry, model.bounds)
        and all(
            weights[to] == weight for to, weight in zip(symmetry.options, weights, strict=False)
        )
    ]


def with_options(
    model: Model, item_maps: Sequence[Permutation], poll: Callable[[], None]
) -> list[Symmetry]:
    """Extend maps of the items, the identity first, to the options.

    No two options may use the same items without a colour.
    """
    identity = Symmetry(item_maps[0], tuple(limits.polled(range(len(model.options)))))
    if len(item_maps) == 1:
        return [identity]
    plain = model.plain_options()
    index = dict(zip(map(tuple, map(sorted, limits.polled(plain))), count()))

    def look_up(items: Permutation) -> Permutation:
        poll()
        if items == identity.items:
            return identity.options
        moved = map(partial(map, list(items).__getitem__), limits.polled(plain))
        return tuple(map(index.get, map(tuple, map(sorted, moved)), repeat(NOWHERE)))

    whole = extended([items for items in item_maps if NOWHERE not in items], look_up)
    return [Symmetry(items, whole.get(items) or look_up(items)) for items in item_maps]


def extended(
    maps: Sequence[Permutation], look_up: Callable[[Permutation], Permutation]
) -> dict[Permutation, Permutation]:
    """Work out what each of some permutations, the identity first, does to something else.

    Composing is far cheaper than looking up, so only generators are looked up.
    """
    group = {maps[0]: look_up(maps[0])}
    spanning: list[tuple[Permutation, Permutation]] = []
    for mapping in maps:
        if mapping in group:
            continue
        spanning.append((mapping, look_up(mapping)))
        members = list(group)
        for member in members:
            for generator, action in spanning:
                limits.poll()
                if (product := compose(generator, member)) not in group:
                    group[product] = compose(action, group[member])
                    members.append(product)
    return group


def generators(group: Sequence[Permutation]) -> list[Permutation]:
    """Give a few members of a group, of which all the others are products."""
    found = [mapping for mapping in group if NOWHERE in mapping]

    def note(mapping: Permutation) -> Permutation:
        found.append(mapping)
        return ()

    extended([mapping for mapping in group if NOWHERE not in mapping], note)
    return found


def compose(outer: Sequence[Value], inner: Sequence[int]) -> tuple[Value, ...]:
    return itemgetter(*inner)(outer) if len(inner) > 1 else tuple([outer[n] for n in inner])
