"""A piece with several shapes is compiled as several kinds, its variants, that share its copies.

Each variant has one size, so every argument by area holds for it. A variant may have several shapes
of that size. But where a symmetry might turn only some of them into shapes of the piece, each is a
variant of its own, since a symmetry has an image for all the placements of a kind or for none.
"""

from collections.abc import Callable
from dataclasses import replace

from pittari.cover.problem import Extreme, Problem, Proof
from pittari.families.amounts import Amount
from pittari.families.packing.conditions.shared_copies import SharedCopies
from pittari.families.packing.poses import colourings
from pittari.families.packing.rules import Kind, PackingRules
from pittari.geometry import shapes
from pittari.geometry.grids import GRIDS
from pittari.geometry.shapes import Shape
from pittari.words import counted


def split(rules: PackingRules) -> PackingRules:
    """Give the same rules back if no piece needs more than one variant."""
    if rules.whole:
        return rules
    variants = {kind.name: _variants(kind, rules) for kind in rules.kinds}
    if not (several := tuple(name for name, own in variants.items() if len(own) > 1)):
        return rules
    least, most = _area(rules)
    area, empty = len(rules.cells), rules.empty
    flat = replace(
        rules,
        kinds=tuple(variant for own in variants.values() for variant in own),
        whole=rules.kinds,
        conditions=(*rules.conditions, SharedCopies("shapes", several)),
        empty=Amount(
            empty.least if most is None else max(empty.least, area - most),
            min(area if empty.most is None else empty.most, area - least) if least else empty.most,
        ),
    )
    placed = (
        next(
            way for kind in variants[p.name] if colourings(flat, way := p._replace(name=kind.name))
        )
        for p in rules.placed
    )
    return replace(flat, placed=tuple(placed))


def _variants(kind: Kind, rules: PackingRules) -> list[Kind]:
    """Round a seam, two shapes can cover the same cells, so those of one size stay together."""
    groups: dict[object, list[Shape]] = {}
    for shape in kind.shapes if kind.others else ():
        by_size = kind.orientations == "free" or rules.periods
        key = (
            len(shape)
            if by_size
            else min(shapes.orientations(shape, GRIDS[rules.grid], kind.orientations))
        )
        groups.setdefault(key, []).append(shape)
    if len(groups) < 2:
        return [kind]
    mark = "/" * max(map(len, rules.by_name))  # So no piece has the name of a variant.
    return [
        replace(
            kind,
            name=f"{kind.name}{mark}{number}",
            shape=first,
            others=tuple(others),
            copies=Amount(0, kind.copies.most),
            variant_of=kind.name,
        )
        for number, (first, *others) in enumerate(groups.values(), 1)
    ]


def _area(rules: PackingRules) -> tuple[int, int | None]:
    """Give the fewest cells that the pieces cover, and the most if there is a limit."""
    least = sum(kind.copies.least * min(map(len, kind.shapes)) for kind in rules.kinds)
    most = sum((kind.copies.most or 0) * max(map(len, kind.shapes)) for kind in rules.kinds)
    return least, None if any(kind.copies.most is None for kind in rules.kinds) else most


def area_proof(rules: PackingRules) -> Proof | None:
    """The proofs about variants would count a piece once for each of its shapes."""
    (least, most), area, empty = _area(rules), len(rules.cells), rules.empty
    room = f"the board has {counted(area, 'cell')}"
    if least > area - empty.least:
        text = f"even in their smallest shapes the pieces need {counted(least, 'cell')}, but {room}"
        return Proof("area", text + f", and {empty.least} must stay empty" * (empty.least > 0))
    gaps = min(area if empty.most is None else empty.most, len(rules.optional or rules.cells))
    if most is not None and most < area - gaps:
        text = f"even in their largest shapes the pieces cover {counted(most, 'cell')}, but {room}"
        return Proof("area", f"{text}, and {f'only {gaps}' if gaps else 'none'} may stay empty")
    return None


def as_whole(
    flat: Problem, rules: PackingRules, own: Callable[[PackingRules, Problem], Problem]
) -> Problem:
    """Turn the problem of the variants into that of some rules. `own` restores what quotes them."""
    shortcuts, objective = flat.shortcuts._replace(items_of=None), flat.objective
    if proof := area_proof(rules):
        shortcuts = shortcuts._replace(refute=lambda _: proof, explain=lambda: proof)
    if isinstance(objective, Extreme):
        flat_at = objective.at

        def at(value: int) -> Problem:
            return as_whole(flat_at(value), replace(rules, total=Amount(value, value)), own)

        objective = objective._replace(at=at, inventories=lambda: None, at_in_version_1=None)
    return own(rules, replace(flat, objective=objective, shortcuts=shortcuts))
