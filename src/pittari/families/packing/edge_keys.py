"""Read and write the colours on the edges of pieces and on the border, and their opposites."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from pittari.errors import InputError, keyword, located, suggestion
from pittari.families.packing import edge_marks, markings
from pittari.families.packing.conditions.edges import Edges, Side
from pittari.families.packing.labels import reading_order
from pittari.families.packing.poses import edge_colours, face_colours
from pittari.families.packing.rules import Kind, PackingRules
from pittari.geometry import sides
from pittari.geometry.drawing import Figure
from pittari.geometry.grid import Cell, Grid
from pittari.geometry.grids import GRIDS
from pittari.geometry.surroundings import Surroundings
from pittari.words import counted, quoted

_WAYS = ("top", "right", "bottom", "left")


def of_piece(kind: Kind, value: object, grid: Grid) -> Kind:
    """There is an entry for each cell in reading order. A piece of one cell needs no list."""
    if not grid.plain.sides:
        raise InputError(f"the sides of cells can have no colours on the {grid.name} grid")
    if kind.others:
        raise InputError("they lie on one shape, so a piece with several can have none")
    cells = reading_order(Figure(grid, kind.shape))
    entries = value.split("/") if isinstance(value, str) else value
    if not isinstance(entries, list | tuple):
        raise InputError(f'expected colours such as "red blue red green", not {quoted(value)}')
    if len(cells) == 1 < len(entries):
        entries = [entries]
    if len(entries) != len(cells):
        raise InputError(
            f"there are {len(entries)} for {counted(len(cells), 'cell')}; give the sides of each"
            ' cell in reading order, like "R.GB/RBG."'
        )
    edges = []
    for cell, entry in zip(cells, entries, strict=True):
        near = sides.across(cell, grid)
        own = _colours(entry, len(near))
        if any(colour and other in cells for colour, other in zip(own, near, strict=True)):
            raise InputError(f"{quoted(entry)} colours a side inside the piece; write a dot there")
        edges += [(cell, own)] * any(own)
    return replace(kind, edges=tuple(sorted(edges)))


def _colours(value: object, number: int) -> tuple[str, ...]:
    """Read so many words, or as many letters."""
    words: Any = value.replace(",", " ").split() if isinstance(value, str) else value
    if isinstance(value, str) and len(words) == 1 and len(words[0]) == number:
        words = list(words[0])
    if not isinstance(words, list | tuple) or len(words) != number:
        raise InputError(
            f"expected a colour or a dot for each of {counted(number, 'side')}, not {quoted(value)}"
        )
    return tuple("" if word in (".", "") else _colour(word) for word in words)


def _colour(value: object) -> str:
    word = str(value) if type(value) is int and abs(value) < 10**18 else value
    if not isinstance(word, str) or word == "." or word.split() != [word] or set(word) & {*",:/"}:
        raise InputError(f"{quoted(value)} is not a colour; use one word, without , : or /")
    return word


def written_edges(kind: Kind, rules: PackingRules) -> object:
    grid, own = GRIDS[rules.grid], dict(kind.edges)
    cells = reading_order(Figure(grid, kind.shape))
    return " / ".join(_written(own.get(c) or [""] * len(grid.steps[0])) for c in cells)


def _written(colours: Sequence[str]) -> str:
    return " ".join(colour or "." for colour in colours)


def condition(rules: PackingRules, border: object, opposites: object, board: Figure) -> Edges:
    colours = edge_colours(rules.kinds)
    for colour in face_colours(rules.kinds):
        if set(colour) & set(edge_marks.SEPARATORS):
            raise InputError(f"colours: beside edges, {quoted(colour)} may have no , or :")
    pieces = tuple(sorted(kind.name for kind in rules.kinds if kind.edges))
    edges = Edges("edges", pieces, tuple(colours))
    with located("border"):
        if isinstance(border, str | int):
            edges = replace(edges, all_round=_colour(border))
        elif border is not None:
            edges = replace(
                edges, border=tuple(sorted(dict(_border(border, rules, board)).items()))
            )
    outer = {edges.all_round, *(colour for _, colour in edges.border)} - {""}
    with located("opposites"):
        edges = replace(edges, opposites=_opposites(opposites, colours, outer))
    for colour in sorted(outer):
        hint = suggestion(colour, colours)
        if edges.mate(colour) not in colours and colour not in colours and "did you mean" in hint:
            raise InputError(f"border: no edge has the colour {quoted(colour)}; {hint}")
    return edges


def _opposites(
    value: object, colours: Collection[str], outer: Collection[str]
) -> tuple[tuple[str, str], ...]:
    if not isinstance(table := {} if value is None else value, Mapping):
        raise InputError('expected the pairs that meet, like { head = "tail" }')
    mates: dict[str, str] = {}
    for one, other in (map(_colour, pair) for pair in table.items()):
        if mates.setdefault(one, other) != other or mates.setdefault(other, one) != one:
            raise InputError(f"{quoted(one)} or {quoted(other)} has two opposites")
    # A colour that nothing has is harmless, unless it may be a slip for one without an opposite.
    if single := [colour for colour in colours if colour not in mates]:
        for colour in sorted(mates.keys() - {*colours, *outer}):
            raise InputError(
                f"no edge has the colour {quoted(colour)}; {suggestion(colour, single)}"
            )
    return tuple(sorted(pair for pair in mates.items() if pair[0] < pair[1]))


def _border(value: object, rules: PackingRules, board: Figure) -> Iterator[tuple[Side, str]]:
    facing = Surroundings(board.cells, board.grid, rules.periods).facing
    if isinstance(value, Mapping):
        if not board.grid.cubic:
            raise InputError("only squares have a top, right, bottom and left; list the cells")
        letters = {".", *map(str.lower, edge_colours(rules.kinds))}
        for way, entry in value.items():
            number = _WAYS.index(keyword(way, _WAYS, "key"))
            cells = sorted(
                (c for c in board.cells if not facing(c)[number]), key=lambda c: c[number % 2]
            )
            if not cells:
                raise InputError(f"the board wraps, so it has no {_WAYS[number]}")
            is_one = isinstance(entry, int) or (
                isinstance(entry, str)
                and len(entry.split()) == 1
                and not (len(entry) == len(cells) and set(entry.lower()) <= letters)
            )
            own = [_colour(entry)] * len(cells) if is_one else _colours(entry, len(cells))
            yield from (((c, number), own) for c, own in zip(cells, own, strict=True) if own)
        return
    if not (isinstance(value, list | tuple) and all(isinstance(e, Mapping) for e in value)):
        raise InputError('expected one colour, or a table such as { top = "red", left = "a b c" }')
    for entry in value:
        keys = {keyword(key, ("cells", "edges"), "key"): each for key, each in entry.items()}
        for cell in markings.read_cells(keys.get("cells"), board, rules.labels, "cells"):
            for number, colour in enumerate(_colours(keys.get("edges"), len(facing(cell)))):
                if colour and facing(cell)[number]:
                    raise InputError(f"{quoted(keys['edges'])} colours a side inside the board")
                yield from [((cell, number), colour)] * bool(colour)


def own_condition(rules: PackingRules) -> Edges:
    return next(each for each in rules.conditions if isinstance(each, Edges))


def every_colour(rules: PackingRules) -> list[str]:
    edges = own_condition(rules)
    return sorted({*edges.colours, edges.all_round, *(c for _, c in edges.border)} - {""})


def written_border(rules: PackingRules) -> object:
    edges, number = own_condition(rules), len(GRIDS[rules.grid].steps[0])
    groups: dict[str, list[Cell]] = {}
    for cell in sorted({cell for (cell, _), _ in edges.border}):
        text = _written([edges.border_at((cell, n)) for n in range(number)])
        groups.setdefault(text, []).append(cell)
    entries = [{"cells": list(map(list, cells)), "edges": text} for text, cells in groups.items()]
    return edges.all_round or entries
