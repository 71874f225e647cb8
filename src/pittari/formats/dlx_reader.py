"""Read Knuth's DLX format, with its colours, multiplicities and costs, and xcover's dialect."""

import re
from collections.abc import Iterator
from itertools import chain

from pittari import limits
from pittari.api.cover import Cover
from pittari.errors import InputError, located
from pittari.families.amounts import Amount
from pittari.families.cover.setup import ONCE, Builder
from pittari.words import quoted

Line = tuple[int, str]

_BOUNDED = re.compile(r"(?:([0-9]{0,18}):)?([0-9]{1,18})\|(.+)")
_COST = re.compile(r"\|[0-9]{1,30}")


def read_dlx(text: str) -> Cover:
    """The options are named by their place in the file, from 1."""
    # Typed in full width, these two would pass for parts of names.
    text = text.replace("\uff5c", "|").replace("\uff1a", ":")
    numbered = enumerate(map(str.strip, text.split("\n")), 1)
    lines = _without_slash_comments((n, line) for n, line in numbered if line and line[0] != "|")
    builder = Builder()
    number, line = next(lines, (0, ""))
    if not line:
        raise InputError("there are no items; the first line that is not a comment must list them")
    hint = " (a comment starts with |, not #)" * (line.split()[0] == "#")
    with located(f"line {number}"):
        _read_items(line, builder)
    costs: list[int | None] = []
    for number, line in limits.polled(lines):
        try:
            costs.append(_read_option(line, builder))
        except InputError as error:
            raise InputError(f"line {number}: {error}{hint}") from None
    priced = any(cost is not None for cost in costs)
    names = range(1, len(costs) + 1)
    return Cover.from_rules(
        builder.rules(names, [cost or 0 for cost in costs] if priced else None), ""
    )


def resembles_dlx(text: str) -> bool:
    """Tell whether the text has a bar or a comment, or its first line has the second's words."""
    if text.startswith("/") or "|" in text or "\uff5c" in text:
        return True
    lines = (match[0].split() for match in re.finditer(r"\S.*", text))
    items, option = next(lines, []), next(lines, [])
    return len(set(items)) == len(items) > 1 and bool(option) and set(option) <= set(items)


def _without_slash_comments(lines: Iterator[Line]) -> Iterator[Line]:
    """xcover's comments start with /, and so may one of Knuth's names. Only items get used."""
    first = next(lines, None)
    while first and first[1].startswith("/") and (second := next(lines, None)):
        names = {token.rpartition("|")[2] for token in first[1].split()}
        used = [token.partition(":")[0] for token in second[1].split() if not _COST.match(token)]
        if names.issuperset(used) and first[1].split()[0].strip("/"):
            return chain([first, second], lines)
        first = second
    return chain([first] if first else [], lines)


def _read_items(line: str, builder: Builder) -> None:
    secondary = False
    for token in limits.polled(line.split()):
        if "|" not in token and ":" not in token:
            builder.add_item(token, None if secondary else ONCE)
            continue
        if token.startswith("|"):
            if secondary:
                raise InputError("there is a second |; one is enough to start the secondary items")
            secondary, token = True, token[1:]
        name, amount = token, ONCE
        if bounded := _BOUNDED.fullmatch(token):
            least, most, name = bounded.groups()
            amount = Amount(int(most if least is None else least or 0), int(most))
            if secondary:
                raise InputError(f"{quoted(token)}: only a primary item can have a multiplicity")
            if int(most) == 0 or amount.least > int(most):
                raise InputError(
                    f"{quoted(token)}: the upper bound must be at least 1 and at least the lower"
                )
        if "|" in name or ":" in name:
            raise InputError(
                f"{quoted(token)}: a name cannot hold : or |; write a multiplicity like 2:5|a, and"
                " put a blank before the | that starts the secondary items"
            )
        if name:
            builder.add_item(name, None if secondary else amount)


def _read_option(line: str, builder: Builder) -> int | None:
    """Add the option, and return its cost if it has one."""
    if ":" not in line and "|" not in line:
        builder.add_option(line.split())
        return None
    items, colours, costs = [], [], []
    for token in line.split():
        name, colon, colour = token.partition(":")
        if _COST.fullmatch(token):
            costs.append(int(token[1:]))
        elif "|" in name:
            raise InputError(
                f"{quoted(token)}: a cost is a blank, | and a whole number from 0, like |3, and a"
                " comment needs a line of its own"
            )
        elif colon and not (name and colour):
            raise InputError(f"{quoted(token)}: a colour is written after its item, like s:A")
        else:
            items.append(name)
            colours.append(colour or None)
    builder.add_option(items, colours)
    return sum(costs) if costs else None
