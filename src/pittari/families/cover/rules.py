"""The rules of a cover problem are plain data, which the compiler and the checker both read."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from pittari.errors import InvalidSolutionError
from pittari.families.amounts import Amount
from pittari.words import quoted


@dataclass(frozen=True)
class CoverRules:
    """Items and options go by their numbers, which index `items` and `names`."""

    items: tuple[Hashable, ...]
    amounts: tuple[Amount, ...]
    optional: frozenset[int]
    names: Sequence[Any] = field(hash=False)
    options: tuple[tuple[int, ...], ...]
    colours: tuple[tuple[int, ...], ...]
    """If there are any, each item of each option has its place in `colour_names` from 1, or 0."""
    colour_names: Mapping[int, tuple[Hashable, ...]] = field(hash=False)
    costs: tuple[int, ...] | None
    given: frozenset[int] = frozenset()
    """Every solution has these options."""
    barred: frozenset[int] = frozenset()

    @cached_property
    def choosable(self) -> list[int]:
        """List the options that are given or have a primary item, as Knuth's programs ask."""
        return [
            number
            for number, option in enumerate(self.options)
            if not self.optional.issuperset(option) or number in self.given
        ]

    def numbers(self, names: Iterable[object]) -> list[int]:
        """Find options by name. Things may be equal, so each mention takes the next of its name."""
        numbers = []
        mentions: Counter[int] = Counter()
        for name in names:
            if not (named := self._named(name)):
                raise InvalidSolutionError(f"there is no option {quoted(name)}")
            numbers.append(named[min(mentions[named[0]], len(named) - 1)])
            mentions[named[0]] += 1
        return numbers

    def _named(self, name: object) -> Sequence[int]:
        if isinstance(self.names, range):
            return [self.names.index(name)] if type(name) is int and name in self.names else []
        if self._by_name is not None:
            with suppress(TypeError):
                return self._by_name.get(name, ())
        return [number for number, other in enumerate(self.names) if other == name]

    @cached_property
    def _by_name(self) -> dict[object, list[int]] | None:
        """This is None if some names cannot be hashed, as the things of `from_conflicts` may."""
        numbers: dict[object, list[int]] = {}
        try:
            for number, name in enumerate(self.names):
                numbers.setdefault(name, []).append(number)
        except TypeError:
            return None
        return numbers

    def uses(self, option: int) -> Iterator[tuple[Hashable, Hashable]]:
        """Give an option's items as the user named them, each with its colour or None."""
        for place, item in enumerate(self.options[option]):
            colour = self.colours[option][place] if self.colours else 0
            yield self.items[item], self.colour_names[item][colour - 1] if colour else None
