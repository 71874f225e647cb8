"""Read a cover problem from Python's own containers."""

from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from operator import index as as_integer
from typing import Any

from pittari import limits
from pittari.cover.model import NO_BUDGET
from pittari.errors import InputError, located, suggestion
from pittari.families.amounts import Amount
from pittari.families.cover.rules import CoverRules
from pittari.words import quoted

Option = Iterable[Hashable] | Mapping[Any, Hashable]
Options = Iterable[Option] | Mapping[Any, Option]
Amounts = Mapping[Any, int | str | tuple[int, int | None]]
Costs = Iterable[int] | Mapping[Any, int]

ONCE, AT_MOST_ONCE = Amount(1, 1), Amount(0, 1)


class Builder:
    """A builder collects items, then options, and refuses what a cover problem cannot have."""

    def __init__(self) -> None:
        self.index: dict[Hashable, int] = {}
        self._amounts: list[Amount] = []
        self._optional: set[int] = set()
        self._options: list[tuple[int, ...]] = []
        self._colours: dict[int, tuple[int, ...]] = {}
        self._palettes: dict[int, dict[Hashable, int]] = {}

    def add_item(self, item: Hashable, amount: Amount | None) -> None:
        """With no amount, the item is optional."""
        if item in self.index:
            raise InputError(f"the item {quoted(item)} is listed twice")
        if amount is None:
            self._optional.add(len(self.index))
        self.index[item] = len(self.index)
        self._amounts.append(amount or AT_MOST_ONCE)

    def add_option(self, items: Sequence[Hashable], colours: Sequence[Hashable] = ()) -> None:
        try:
            option = tuple(map(self.index.__getitem__, items))
        except KeyError as error:
            hint = suggestion(error.args[0], [str(item) for item in self.index])
            raise InputError(f"{quoted(error.args[0])} is not among the items; {hint}") from None
        if len(set(option)) < len(option):
            twice = Counter(items).most_common(1)[0][0]
            raise InputError(f"the item {quoted(twice)} is there twice; an option may hold it once")
        if colours and any(colour is not None for colour in colours):
            self._colours[len(self._options)] = tuple(map(self._colour, items, colours))
        self._options.append(option)

    def _colour(self, item: Hashable, colour: Hashable) -> int:
        if colour is None:
            return 0
        if self.index[item] not in self._optional:
            raise InputError(
                f"the item {quoted(item)} has a colour, but only optional (secondary) items can"
            )
        palette = self._palettes.setdefault(self.index[item], {})
        return palette.setdefault(colour, len(palette) + 1)

    def rules(self, names: Sequence[Any], costs: Sequence[int] | None) -> CoverRules:
        require_affordable(costs or ())
        colours = (
            self._colours.get(n) or (0,) * len(o)
            for n, o in enumerate(limits.polled(self._options))
        )
        return CoverRules(
            items=tuple(self.index),
            amounts=tuple(self._amounts),
            optional=frozenset(self._optional),
            names=names,
            options=tuple(self._options),
            colours=tuple(colours) if self._colours else (),
            colour_names={item: tuple(palette) for item, palette in self._palettes.items()},
            costs=None if costs is None else tuple(costs),
        )


def require_affordable(costs: Iterable[int]) -> None:
    if sum(costs) >= NO_BUDGET:
        raise InputError("the costs are too large; together they must be below 2**62")


def read(
    options: Options,
    items: Iterable[Hashable] | None,
    optional: Iterable[Hashable],
    amounts: Amounts,
    costs: Costs | None,
) -> CoverRules:
    given = listed(options.values() if isinstance(options, Mapping) else options, "options")
    names = tuple(options) if isinstance(options, Mapping) else range(len(given))
    held = [listed(option, "an option") for option in limits.polled(given)]
    if not isinstance(amounts, Mapping):
        raise InputError(f"amounts: expected a dict from item to amount, not {quoted(amounts)}")
    try:
        _refuse_lone_item(optional, held, "optional")
        _refuse_lone_item(items, held, "items")
        loose = dict.fromkeys(listed(optional, "optional"))
        named = (i for option in held for i in option) if items is None else listed(items, "items")
        builder = Builder()
        for item in limits.polled(dict.fromkeys([*named, *amounts, *loose])):
            with located(f"item {quoted(item)}"):
                if item in loose and item in amounts:
                    raise InputError("it cannot be optional and have an amount too")
                amount = Amount.read(amounts[item], "amount") if item in amounts else ONCE
                builder.add_item(item, None if item in loose else amount)
        for name, option, entries in zip(limits.polled(names), given, held, strict=True):
            try:
                builder.add_option(
                    entries, list(option.values()) if isinstance(option, Mapping) else ()
                )
            except InputError as error:
                raise InputError(f"option {quoted(name)}: {error}") from None
    except TypeError as error:
        raise InputError(f"items and colours must be hashable, like tuples: {error}") from None
    return builder.rules(names, None if costs is None else _read_costs(costs, names))


def _refuse_lone_item(value: object, options: list[list[Any]], key: str) -> None:
    """An item such as "mon" or (0, 1) would pass for a collection of others."""
    if isinstance(value, str | tuple) and value and any(value in option for option in options):
        used = {item for option in options for item in option}
        if not used.issuperset(value):
            raise InputError(f"{key}: {quoted(value)} is one item; put it in a list")


def listed(values: object, what: str) -> list[Any]:
    if not isinstance(values, Iterable):
        raise InputError(f"{what} must be a collection, such as a list, not {quoted(values)}")
    if isinstance(values, str) and len(values.split()) > 1:
        raise InputError(
            f"{what}: each letter of {quoted(values)} would be an item; split it into a list"
        )
    # A set of strings has another order in each process, and the order of solutions would follow.
    return sorted(values, key=repr) if isinstance(values, AbstractSet) else list(values)


def _read_costs(costs: Costs, names: Sequence[Any]) -> list[int]:
    if isinstance(costs, Mapping):
        if strangers := costs.keys() - set(names):
            raise InputError(f"costs: there is no option {quoted(min(strangers, key=repr))}")
        values = [costs.get(name, 0) for name in names]
    else:
        values = listed(costs, "costs")
    if len(values) != len(names):
        raise InputError(f"costs: there are {len(values)} for {len(names)} options")
    for name, value in zip(names, values, strict=True):
        if not hasattr(value, "__index__") or value < 0:
            raise InputError(
                f"costs: option {quoted(name)} costs {quoted(value)}, but costs are whole numbers"
                " from 0 up; scale fractions, and add a constant to all the options of an item"
            )
    return list(map(as_integer, values))


def read_matrix(matrix: Any) -> tuple[list[list[int]], int]:
    """Give the columns of each row's ones, and the width. NumPy's and SciPy's matrices will do."""
    if hasattr(matrix, "tolil"):
        sparse = matrix.tolil()
        width = sparse.shape[1]
        rows = [zip(*row, strict=True) for row in zip(sparse.rows, sparse.data, strict=True)]
        return [_ones(number, row) for number, row in enumerate(limits.polled(rows))], width
    plain = matrix.tolist() if hasattr(matrix, "tolist") else matrix
    dense = [listed(row, "a row") for row in listed(plain, "the matrix")]
    width = len(dense[0]) if dense else 0
    for number, row in enumerate(dense):
        if len(row) != width:
            raise InputError(f"row {number} has {len(row)} entries, but row 0 has {width}")
    return [_ones(number, enumerate(row)) for number, row in enumerate(limits.polled(dense))], width


def _ones(row: int, entries: Iterable[tuple[int, object]]) -> list[int]:
    ones = []
    for column, value in entries:
        if value == 1:
            ones.append(int(column))
        elif value != 0:
            raise InputError(f"row {row}, column {column}: {quoted(value)} is neither 0 nor 1")
    return ones
