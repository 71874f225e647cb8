"""Write a puzzle in Knuth's DLX format, for the simplest of his programs that can take it."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count
from math import floor
from typing import NamedTuple

from pittari import limits
from pittari.api.puzzle import Export
from pittari.cover.model import AT_MOST_ONCE, ONCE, Bounds
from pittari.words import counted

_NAME = re.compile(r"(?!/)[!-9;-{}~]{1,8}")
_COLOURS = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"


class _Program(NamedTuple):
    """One of Knuth's programs is compiled for these sizes."""

    name: str
    items: int
    entries: int
    levels: int


_PLAIN = _Program("DLX1", 100_000, 25_000_000, 10_000)
_COLOURED = _Program("DLX2", 100_000, 10_000_000, 5_000)
_BOUNDED = _Program("DLX3", 10_000, 100_000_000, 500)
_PRICED = _Program("DLX5", 100_000, 10_000_000, 5_000)
_LINE_BYTES_PER_ITEM = 9


class DlxWriter:
    def __init__(self, export: Export, title: str) -> None:
        self._model = model = export.model
        self._title = title
        self._given = export.item_names
        self._names, self._fresh = _short_names(export.item_names)
        self._primary: list[str] = []
        self._secondary: list[str] = []
        self._anchors: dict[int, Bounds] = {}
        # An item with many colours becomes several: one for each digit of the colour's number.
        self._digits: dict[int, list[str]] = {}
        for option, colours in zip(limits.polled(model.options), model.colours, strict=False):
            for item, colour in zip(option, colours, strict=True):
                digits = self._digits.setdefault(item, [self._names[item]]) if colour else []
                while colour and colour > len(_COLOURS) ** len(digits):
                    digits.append(next(self._fresh))
        self._written: set[int] = set()
        for item, bounds in enumerate(limits.polled(model.bounds)):
            self._declare(item, bounds)
        self._options = [
            number
            for number, option in enumerate(limits.polled(model.options))
            if all(model.bounds[item].most >= uses for item, uses in Counter(option).items())
        ]
        # An option may use an item several times, as a piece's value does, but a line may not.
        self._repeats = {
            number: extra
            for number in limits.polled(self._options)
            if (extra := self._extra_uses(number))
        }
        # Knuth's programs drop an option that has no primary item. It gets one of its own, which
        # one more option covers when it is not chosen. So does an option with extra uses.
        self._slack = {
            number: next(self._fresh)
            for number in limits.polled(self._options)
            if number in self._repeats or self._anchors.keys().isdisjoint(model.options[number])
        }
        self._own_items: list[str] = []
        self._fillers: list[str] = []
        for number, slack in self._slack.items():
            self._add_fillers(slack, self._repeats.get(number, []))
        if not (self._primary or self._own_items):
            self._add_fillers(next(self._fresh), [])

    def _extra_uses(self, number: int) -> list[int]:
        """List the items of an option, once for each use after the first."""
        uses = Counter(self._model.options[number])
        return [item for item, n in uses.items() if item in self._written for _ in range(n - 1)]

    def _add_fillers(self, slack: str, extra_uses: list[int]) -> None:
        """Each extra use is an option with an item of its own. The filler covers those items, so
        the extra uses are chosen exactly when the filler is not."""
        links = [next(self._fresh) for _ in extra_uses]
        self._own_items += [slack, *links]
        limits.require(len(self._own_items), limits.CELLS, "items")
        self._fillers.append(" ".join([slack, *links]))
        self._fillers += (
            f"{link} {self._names[item]}" for link, item in zip(links, extra_uses, strict=True)
        )

    def _declare(self, item: int, bounds: Bounds) -> None:
        name, supply = self._names[item], len(self._model.holders[item])
        least, most = bounds.least, min(bounds.most, supply)
        if least > most:
            self._primary.append(name)  # It is in no option, so there is no solution.
        elif bounds == AT_MOST_ONCE:
            self._secondary += self._digits.get(item, [name])
            self._written.add(item)
        elif most and (least or most < supply):
            self._primary.append(name if (least, most) == ONCE else f"{least}:{most}|{name}")
            self._anchors[item] = Bounds(least, most)
            self._written.add(item)

    def remarks(self) -> list[str]:
        model = self._model
        bounded = any(bounds != ONCE for bounds in self._anchors.values())
        if bounded and model.costs:
            return ["It has both multiplicities and costs, which none of Knuth's programs takes."]
        simple = _PRICED if model.costs else _COLOURED if any(self._digits.values()) else _PLAIN
        program = _BOUNDED if bounded else simple
        items = len(self._primary) + len(self._own_items) + len(self._secondary)
        entries = sum(len(model.options[number]) + 1 for number in self._options)
        sizes = [
            ("It has {:,} items", items, program.items),
            ("It has {:,} entries", entries + 3 * len(self._fillers), program.entries),
        ]
        if items <= program.items:
            room = _LINE_BYTES_PER_ITEM * program.items
            sizes.append(("Its line of items has {:,} bytes", len(self._item_line()), room))
        remarks = [
            f"{what.format(size)}; as published, {program.name} is built for {most:,}."
            for what, size, most in sizes
            if size > most
        ]
        if (depth := self._depth()) > program.levels:
            who = "DLX3 and SSMCC stop" if bounded else f"{program.name} stops"
            remarks.append(
                f"A search may go {depth:,} levels deep; {who} past {program.levels:,},"
                " unless built with a larger max_level."
            )
        return remarks

    def _depth(self) -> int:
        """Bound the levels of a search.

        There is one for each chosen option, and one for each item that is closed with room to
        spare.
        """
        anchors = self._anchors
        options = [
            anchors.keys() & self._model.options[number] for number in limits.polled(self._options)
        ]
        # An item with a multiplicity often has few uses, which then bound its options.
        counted_apart = {item for item, bounds in anchors.items() if bounds.most > 1}
        rest = [option for option in options if counted_apart.isdisjoint(option)]
        chosen = min(
            self._most_chosen(options),
            self._most_chosen(rest) + sum(anchors[item].most for item in counted_apart),
        )
        spare = sum(bounds.least < bounds.most for bounds in anchors.values())
        return chosen + spare + len(self._own_items)

    def _most_chosen(self, options: list[set[int]]) -> int:
        """Each use of an item accounts for at most its share of the smallest option that has it."""
        smallest: dict[int, int] = {}
        for option in limits.polled(options):
            for item in option:
                smallest[item] = min(len(option), smallest.get(item, len(option)))
        shares = sum(self._anchors[item].most / size for item, size in smallest.items())
        return min(len(options), floor(shares + 1e-6))

    def lines(self) -> Iterator[str]:
        if self._title:
            yield f"| {ascii_only(self._title)}"
        for short, name in zip(self._names, self._given, strict=True):
            if short != name:
                yield f"| {short} is {ascii_only(name)}"
        if self._fillers:
            yield f"| The last {counted(len(self._fillers), 'option')} only take up slack."
        yield self._item_line()
        for number in self._options:
            yield " ".join(self._tokens(number))
        yield from self._fillers

    def _item_line(self) -> str:
        secondary = ["|", *self._secondary] if self._secondary else []
        return " ".join([*self._primary, *self._own_items, *secondary])

    def _tokens(self, number: int) -> Iterator[str]:
        model = self._model
        if number in self._slack:
            yield self._slack[number]
        uses = dict(zip(model.options[number], model.colours_of(number), strict=True))
        for item, colour in uses.items():
            if item in self._written:
                for place, name in enumerate(self._digits.get(item) or [self._names[item]]):
                    digit = (colour - 1) // len(_COLOURS) ** place % len(_COLOURS)
                    yield f"{name}:{_COLOURS[digit]}" if colour else name
        if model.costs:
            yield f"|{model.costs[number]}"


def ascii_only(text: str) -> str:
    """Turn a text into one short line of plain characters, for a comment."""
    return text[:200].encode("unicode_escape").decode()


def _short_names(names: Sequence[str]) -> tuple[list[str], Iterator[str]]:
    """Give names that Knuth's programs accept, and a supply of more."""
    given = set(names)
    fresh = (name for number in count(1) if (name := f"_{number:x}") not in given)
    short: dict[str, None] = {}
    for name in names:
        short[name if _NAME.fullmatch(name) and name not in short else next(fresh)] = None
    return list(short), fresh
