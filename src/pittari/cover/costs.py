"""This module prepares a model with costs for the engines."""

from dataclasses import replace

from pittari.cover.model import Model


def cheap_first(model: Model) -> tuple[Model, list[int]]:
    """Give the same model with its options from cheap to dear, and the old number of each.

    Every solution uses an item with equal bounds that many times. So an amount can be taken off
    all the item's options and added to the base cost, and no solution's cost changes. What is left
    on an option says better how much it would add, which is what lets a search prune.
    """
    costs = list(model.costs)
    base = model.base_cost
    exact = [
        (bounds.least, holders)
        for bounds, holders in zip(model.bounds, model.holders, strict=True)
        if 0 < bounds.least == bounds.most and holders
    ]
    # A fair share first, so that the early items do not leave nothing for the later ones.
    sharers = [0] * len(costs)
    for _, holders in exact:
        for option in holders:
            sharers[option] += 1
    for fair in (True, False):
        for times, holders in exact:
            tax = min(costs[option] // (sharers[option] if fair else 1) for option in holders)
            base += times * tax
            for option in holders:
                costs[option] -= tax
                sharers[option] -= 1
    order = sorted(range(len(costs)), key=costs.__getitem__)
    priced = replace(
        model,
        options=[model.options[old] for old in order],
        colours=[model.colours[old] for old in order] if model.colours else (),
        costs=[costs[old] for old in order],
        base_cost=base,
    )
    return priced, order
