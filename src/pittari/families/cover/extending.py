"""Make a cover problem from another puzzle's model, and add items and options to one."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pittari.cover.model import UNLIMITED, Model
from pittari.errors import InputError
from pittari.families.amounts import Amount
from pittari.families.cover import setup
from pittari.families.cover.rules import CoverRules
from pittari.words import quoted


def rules_of(model: Model, items: Sequence[Hashable], names: Sequence[Hashable]) -> CoverRules:
    """Only coloured items become optional, as an option with no other item is never chosen."""
    highest: dict[int, int] = {}
    for option, colours in zip(model.options, model.colours, strict=False):
        highest |= {i: max(c, highest.get(i, 0)) for i, c in zip(option, colours, strict=True) if c}
    amounts = [Amount(least, None if most == UNLIMITED else most) for least, most in model.bounds]
    rules = CoverRules(
        tuple(items),
        tuple(amounts),
        frozenset(highest),
        tuple(names),
        tuple(map(tuple, model.options)),
        tuple(model.colours),
        {item: tuple(range(1, last + 1)) for item, last in highest.items()},
        None,
    )
    if unanchored := set(range(len(names))).difference(rules.choosable):
        uses = {names[number]: ["chosen"] for number in unanchored}
        return extended(rules, {}, uses, (), {"chosen": "any"}, None)
    return rules


def extended(
    rules: CoverRules,
    options: Mapping[Any, setup.Option],
    uses: Mapping[Any, setup.Option] | Callable[[Any], setup.Option] | None,
    optional: Iterable[Hashable],
    amounts: setup.Amounts,
    costs: Mapping[Any, int] | None,
) -> CoverRules:
    """The additions are read as a problem of their own, and then joined to the rules."""
    if not isinstance(options, Mapping):
        raise InputError(f"expected a dict by name, not {quoted(options)}", ["options"])
    known = set(rules.names)
    if twice := known & options.keys():
        raise InputError(f"there is an option {quoted(min(twice, key=repr))} already", ["options"])
    if isinstance(uses, Mapping) and (strangers := uses.keys() - known):
        raise InputError(f"there is no option {quoted(min(strangers, key=repr))}", ["uses"])
    if len(known) < len(rules.names):
        raise InputError("some options have equal names, so they cannot be told apart")
    more = uses if callable(uses) else (uses or {}).get
    added = {name: more(name) or () for name in rules.names} | dict(options)
    loose = [*setup.listed(optional, "optional"), *(rules.items[n] for n in rules.optional)]
    return _joined(rules, setup.read(added, None, loose, amounts, costs), {*loose, *amounts})


def _joined(rules: CoverRules, added: CoverRules, stated: set[Hashable]) -> CoverRules:
    """An item that both have keeps its amount, unless the additions state another."""
    numbers = {item: n for n, item in enumerate(dict.fromkeys([*rules.items, *added.items]))}
    amounts = dict(enumerate(rules.amounts))
    for item, amount in zip(added.items, added.amounts, strict=True):
        if item in stated or numbers[item] not in amounts:
            amounts[numbers[item]] = amount
    palettes = {
        item: {c: n for n, c in enumerate(of, 1)} for item, of in rules.colour_names.items()
    }
    options, colours = [], []
    for number, name in enumerate(added.names):
        old = rules.options[number] if number < len(rules.options) else ()
        option = list(old)
        tints = list(rules.colours[number] if old and rules.colours else [0] * len(old))
        for item, colour in added.uses(number):
            if numbers[item] in old:
                raise InputError(f"option {quoted(name)} holds the item {quoted(item)} already")
            option.append(numbers[item])
            palette = {} if colour is None else palettes.setdefault(option[-1], {})
            tints.append(0 if colour is None else palette.setdefault(colour, len(palette) + 1))
        options.append(tuple(option))
        colours.append(tuple(tints))
    costs = added.costs
    if rules.costs is not None:
        old_costs = [*rules.costs, *[0] * (len(options) - len(rules.costs))]
        costs = tuple(map(sum, zip(old_costs, costs or [0] * len(options), strict=True)))
        setup.require_affordable(costs)
    return replace(
        rules,
        items=tuple(numbers),
        amounts=tuple(amounts[number] for number in range(len(numbers))),
        optional=frozenset(numbers[added.items[number]] for number in added.optional),
        names=added.names,
        options=tuple(options),
        colours=tuple(colours) if palettes else (),
        colour_names={item: tuple(palette) for item, palette in palettes.items()},
        costs=costs,
    )
