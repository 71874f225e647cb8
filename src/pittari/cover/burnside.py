"""The number of classes of solutions is a weighted sum of plain counts.

A solution s whose image is a solution under d(s) symmetries, and which f(s) of them fix, is in a
class of d(s)/f(s). So the number of classes is the sum of f(s)/d(s) over all s. Where every
symmetry is total, d is constant and this is Burnside's lemma. Otherwise d depends only on which
of a few boxes of bounds s lies in, and inclusion and exclusion writes 1/d(s) as a sum over them.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import gcd, lcm
from typing import NamedTuple

from pittari import limits
from pittari.cover.model import NEVER, Bounds, Model, Option
from pittari.cover.symmetry import (
    NOWHERE,
    Box,
    Permutation,
    Symmetry,
    compose,
    domain,
    generators,
    keeps,
    overlap,
)


class Term(NamedTuple):
    share: int
    whole: int
    """The share is out of this, which is the same in all the terms."""
    model: Model
    group: Sequence[Symmetry]
    """These symmetries of the model speed its count. There may be none."""


def terms(model: Model, symmetries: Sequence[Symmetry]) -> Iterator[Term]:
    """Yield problems whose counts, each times its share, add up to the number of classes.

    The model must have no costs: no puzzle with a symmetry has them.
    """
    shares, whole = _boxes(model, symmetries)
    for box, share in shares:
        within = model if box == tuple(model.bounds) else replace(model, bounds=box, weights=())
        group = [symmetry for symmetry in symmetries if keeps(symmetry, box)]
        (_, identities), *others = _conjugacy_classes(symmetries, group, box)
        yield Term(share * identities, whole, within, group)
        for symmetry, size in others:
            if not _plainly_fixes_nothing(within, symmetry):
                yield Term(share * size, whole, fixed_by(within, symmetry), [])


def _boxes(model: Model, symmetries: Sequence[Symmetry]) -> tuple[list[tuple[Box, int]], int]:
    """Give each box with its share, and the denominator that the shares have in common."""
    whole = tuple(model.bounds)
    domains = [whole if keeps(s, whole) else domain(s.items, whole) for s in symmetries]
    proper = dict.fromkeys(box for box in domains if box is not None and box != whole)
    boxes = [whole]
    for box in boxes:
        for other in proper:
            limits.poll()
            if (common := overlap(box, other)) is not None and common not in boxes:
                boxes.append(common)

    def inside(inner: Box, outer: Box | None) -> bool:
        limits.poll()
        return outer is whole or (outer is not None and overlap(inner, outer) == inner)

    defined = {box: sum(inside(box, other) for other in domains) for box in boxes}
    denominator = lcm(*defined.values())
    shares: dict[Box, int] = {}
    for box in sorted(boxes, key=lambda box: sum(b.least - b.most for b in box)):
        wider = sum(share for other, share in shares.items() if inside(box, other))
        shares[box] = denominator // defined[box] - wider
    return [(box, share) for box, share in shares.items() if share], denominator


def _conjugacy_classes(
    symmetries: Sequence[Symmetry], group: Sequence[Symmetry], box: Box
) -> list[tuple[Symmetry, int]]:
    """Give one symmetry of each class, and its size. Conjugates fix equally many solutions."""
    usable = {item for item, bounds in enumerate(box) if bounds.most > 0}

    def narrowed(items: Permutation) -> Permutation:
        limits.poll()
        if len(usable) == len(items):
            return items
        return tuple(
            [to if to in usable and n in usable else NOWHERE for n, to in enumerate(items)]
        )

    def renaming(items: Permutation) -> Callable[[Permutation], Permutation]:
        names = [to if n in usable else n for n, to in enumerate(items)]
        inverse = sorted(range(len(names)), key=names.__getitem__)
        names.append(NOWHERE)  # As an index, NOWHERE is the last.
        return lambda other: compose(names, compose(other, inverse))

    renamings = list(map(renaming, generators([symmetry.items for symmetry in group])))
    leaders: dict[Permutation, Symmetry] = {}
    sizes: dict[Symmetry, int] = {}
    for symmetry in symmetries:
        key = narrowed(symmetry.items)
        fresh = _same_cycles(key) if key not in leaders and symmetry in group else [key]
        while fresh:
            if (conjugate := fresh.pop()) not in leaders:
                limits.poll()
                leaders[conjugate] = symmetry
                fresh += [renamed(conjugate) for renamed in renamings]
        sizes[leaders[key]] = sizes.get(leaders[key], 0) + 1
    return list(sizes.items())


def _same_cycles(items: Permutation) -> list[Permutation]:
    """Give the powers of a symmetry that have it as a power in turn. They fix the same."""
    powers, extended = [items], (*items, NOWHERE)
    while (power := compose(extended, powers[-1])) != items:
        limits.poll()
        powers.append(power)
    return [power for exponent, power in enumerate(powers, 1) if gcd(exponent, len(powers)) == 1]


def _plainly_fixes_nothing(model: Model, symmetry: Symmetry) -> bool:
    """An item that stays put and is used once needs an option that stays put."""
    return any(
        image == item
        and model.bounds[item] == (1, 1)
        and all(symmetry.options[option] != option for option in model.holders[item])
        for item, image in enumerate(symmetry.items)
    )


def fixed_by(model: Model, symmetry: Symmetry) -> Model:
    """Make a problem with one solution for each solution that the symmetry fixes.

    Its options are cycles of options. Such a solution uses all items of a cycle equally often, so
    one item stands for each cycle, with the bounds of them all.
    """
    bounds: list[Bounds] = []
    renumbered: dict[int, int] = {}
    for cycle, closed in _cycles(symmetry.items):
        renumbered[cycle[0]] = len(bounds)
        common = model.bounds[cycle[0]] if closed else NEVER
        for item in cycle:
            if model.bounds[item] != common:
                common &= model.bounds[item]
        bounds.append(common)
    options: list[Option] = []
    colours: list[tuple[int, ...]] = []
    plain_options, mosts = model.plain_options(), [most for _, most in bounds]
    for cycle, closed in _cycles(symmetry.options):
        if not closed:
            continue
        limits.poll()
        plain = [renumbered[i] for n in cycle for i in plain_options[n] if i in renumbered]
        if model.colours:
            tinted = _coloured_uses(model, cycle, renumbered)
            if _may_be_chosen(option := (*plain, *[item for item, _ in tinted]), mosts):
                options.append(option)
                colours.append((0,) * len(plain) + tuple([colour for _, colour in tinted]))
        elif _may_be_chosen(plain, mosts):
            options.append(tuple(plain))
    goal = model.goal and model.goal._replace(item=renumbered[model.goal.item])
    return Model(bounds, options, colours=colours if model.colours else (), goal=goal)


def _coloured_uses(
    model: Model, cycle: list[int], renumbered: dict[int, int]
) -> list[tuple[int, int]]:
    uses = (use for n in cycle for use in zip(model.options[n], model.colours[n], strict=True))
    return sorted({(renumbered[i], colour) for i, colour in uses if colour and i in renumbered})


def _may_be_chosen(option: Sequence[int], mosts: Sequence[int]) -> bool:
    """Say whether the option alone keeps within every item's upper bound."""
    uses: dict[int, int] = {}
    for item in option:
        uses[item] = used = uses.get(item, 0) + 1
        if used > mosts[item]:
            return False
    return True


def _cycles(mapping: Permutation) -> Iterator[tuple[list[int], bool]]:
    """Yield the numbers in runs that follow the mapping, and whether each returns to its start."""
    seen = bytearray(len(mapping))
    for start in limits.polled(range(len(mapping))):
        if seen[start]:
            continue
        run, at = [], start
        while at != NOWHERE and not seen[at]:
            seen[at] = True
            run.append(at)
            at = mapping[at]
        yield run, at == start
