"""Imports are most of a small puzzle's time, so a registry holds just where its entries are."""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from importlib import import_module
from operator import attrgetter
from typing import Any, TypeVar

Entry = TypeVar("Entry")


@cache
def imported(address: str) -> Any:
    """Give the object at an address such as "pittari.geometry.grids.cube:CUBE"."""
    module, _, name = address.partition(":")
    return attrgetter(name)(import_module(module))


def once(make: Callable[[], Entry]) -> Callable[[], Entry]:
    """This is `functools.cache` for no arguments. It is ten times as quick to set up."""
    made: list[Entry] = []

    def get() -> Entry:
        if not made:
            made.append(make())
        return made[0]

    return get


class Registry(Mapping[str, Entry]):
    """Each entry is imported when it is first looked up. The names alone import nothing."""

    def __init__(self, addresses: Mapping[str, str]) -> None:
        self.addresses = dict(addresses)

    def __getitem__(self, name: str) -> Entry:
        entry: Entry = imported(self.addresses[name])
        return entry

    def __contains__(self, name: object) -> bool:
        return name in self.addresses

    def __iter__(self) -> Iterator[str]:
        return iter(self.addresses)

    def __len__(self) -> int:
        return len(self.addresses)
