"""Read what is marked on cells: their colours, and which of them are barred."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence

from pittari.errors import InputError, located, suggestion, unknown
from pittari.families import cell_lists, notation
from pittari.families.packing.labels import laid_out
from pittari.families.packing.rules import Notes, PackingRules
from pittari.geometry.drawing import Figure
from pittari.geometry.grid import Cell
from pittari.geometry.lettering import read_overlay
from pittari.geometry.margins import sides_of
from pittari.geometry.marks import is_drawing
from pittari.geometry.matrices import as_lists, is_bit, is_rows, is_table, joined, layers_of
from pittari.words import folded, plain_letters, quoted

Colours = str | Sequence[str] | Mapping[str, Iterable[Sequence[int]]]


def read_colours(value: object, figure: Figure) -> Notes:
    with located("colours"):
        if value is None:
            return ()
        if isinstance(value, str) and folded(value) in ("chequered", "checkered"):
            return _chequered(figure)
        if isinstance(value, str) and _is_word(value.strip()):
            raise InputError(
                f'{quoted(value)} would be a colour for each letter; write "chequered", or draw'
                ' each cell in a capital, like "RRB"'
            )
        value = as_overlay(value, figure)
        if is_table(value):
            return _named_colours(value, figure)
        if isinstance(value, str | list | tuple) and is_drawing(value):
            return tuple(sorted(read_overlay(value, figure).items()))
        if not isinstance(value, Mapping):
            raise InputError('expected a drawing in letters, "chequered", or cells by colour')
        colours: dict[Cell, str] = {}
        cells = set(figure.cells)
        for colour, entries in value.items():
            for entry in _entries(entries, figure):
                cell = () if isinstance(entry, str) else _moved(entry, figure)
                if cell not in cells or cell in colours:
                    raise InputError(f"{quoted(entry)} is not a cell, or has two colours")
                colours[cell] = str(colour)
        return tuple(sorted(colours.items()))


def as_overlay(value: object, figure: Figure) -> object:
    """Turn a list of rows, or a matrix of letters or digits, into a drawing in letters."""
    value = as_lists(value)
    if is_rows(value) and figure.grid.dimensions == 2:
        return joined(value)
    if not is_table(value) or figure.grid.slanted:
        return value
    layers = layers_of(value)
    marks = [mark for layer in layers for row in layer for mark in row]
    if all(len(m) == 1 if isinstance(m, str) else type(m) is int and 0 <= m < 10 for m in marks):
        texts = [
            joined(["".join(map(str, row)).replace(" ", ".") for row in layer]) for layer in layers
        ]
        return texts if layers is value else texts[0]
    if figure.grid.dimensions == 3 and layers is not value and all(map(is_rows, value)):
        return list(map(joined, value))
    return value


def _named_colours(matrix: Sequence[Sequence[object]], figure: Figure) -> Notes:
    """The matrix has a word or a number for each cell."""
    rows = [row for layer in layers_of(matrix) for row in layer]
    named = all(isinstance(name, str) or name in range(10**6) for row in rows for name in row)
    if not (named and (colours := laid_out([[str(n) for n in row] for row in rows], figure))):
        raise InputError("a matrix needs a colour for each cell, and a dot over each hole")
    return tuple(sorted(pair for pair in colours.items() if pair[1] not in ("", ".")))


def _entries(value: object, figure: Figure) -> Iterator[str | Cell]:
    """A mask can lie only on squares or cubes, and starts at their top left."""
    masks = figure.grid.cubic and not figure.shift
    value = as_lists(value)
    may_be_mask = masks and is_table(value) and all(map(is_bit, layers_of(value)[0][0]))
    return cell_lists.entries(value, sides_of(figure) if may_be_mask else ())


def _moved(cell: Cell, figure: Figure) -> Cell:
    """Coordinates are those in which the board was given, so they move with it."""
    if len(cell) != len(figure.shift):
        return cell
    return tuple(value + by for value, by in zip(cell, figure.shift, strict=True))


def _is_word(text: str) -> bool:
    letters = set(text.lower())
    return text.isalpha() and text[1:].islower() and len(letters) > 2 and bool(letters & {*"aeiou"})


def read_matches(value: object) -> tuple[tuple[str, tuple[str, ...]], ...]:
    lists = value.values() if isinstance(value, Mapping) else [None]
    if not isinstance(value, Mapping) or not all(
        isinstance(each, list | tuple) and all(isinstance(c, str) for c in each) for each in lists
    ):
        raise InputError(
            'matches: expected the colours that each may lie on, like { red = ["red", "pink"] }'
        )
    pairs = ((str(colour), tuple(sorted(set(others)))) for colour, others in value.items())
    return tuple(sorted(pair for pair in pairs if pair[1] != pair[:1]))


def refuse_misspelt_colours(rules: PackingRules) -> None:
    """A colour that nothing has is harmless, unless it seems to stand for one that something has.

    Numbers are never misspelt, and BurrTools' files number colours that a problem does not use.
    """
    on_board = {colour for _, colour in rules.colours}
    on_pieces = {colour for kind in rules.kinds for _, colour in kind.colours}
    matches = dict(rules.matches)
    in_lower_case = {colour.lower(): colour for colour in sorted(on_board)}
    for colour in sorted(on_pieces - on_board - matches.keys()):
        if other := in_lower_case.get(colour.lower()):
            raise InputError(
                f"colours: a piece has {quoted(colour)} and the board {quoted(other)}; write them"
                f" in the same case, or if they differ add matches = {{ {quoted(colour)} = [] }}"
            )
    for colour, others in rules.matches if on_pieces and on_board else ():
        if colour not in on_pieces:
            _refuse_colour(colour, on_pieces, on_pieces.isdisjoint(matches), "no piece has")
        for other in others if colour in on_pieces else ():
            if other != colour and other not in on_board:
                _refuse_colour(
                    other, on_board, on_board.isdisjoint(others), "no cell of the board has"
                )


def _refuse_colour(colour: str, used: Collection[str], is_vital: bool, owner: str) -> None:
    hint = suggestion(colour, sorted(used))
    if not colour.isdecimal() and (is_vital or hint.startswith("did you mean")):
        raise InputError(f"matches: {owner} the colour {quoted(colour)}; {hint}")


def _chequered(figure: Figure) -> Notes:
    grid = figure.grid
    if not grid.chequer:
        raise InputError(f"two colours cannot take turns on the {grid.name} grid; draw them")
    return tuple((cell, "BW"[grid.chequer(cell) % 2]) for cell in figure.cells)


def read_cells(value: object, figure: Figure, labels: Notes, key: str) -> frozenset[Cell]:
    """Read cells by label, by coordinates, or on squares and cubes by their names in chess."""
    if isinstance(value, tuple) and not value:
        return frozenset()
    by_label: dict[str, list[Cell]] = {}
    for cell, label in labels:
        by_label.setdefault(plain_letters(label).lower(), []).append(cell)
    cells, found = set(figure.cells), set()
    with located(key):
        for entry in _entries(value, figure):
            if isinstance(entry, str) and (word := plain_letters(entry).lower()) in by_label:
                found.update(by_label[word])
                continue
            if not isinstance(entry, str):
                cell = _moved(entry, figure)
            elif labels:
                raise unknown("label", entry, [label for _, label in labels])
            elif figure.grid.cubic:
                cell = notation.read_square(entry, sides_of(figure))
            else:
                raise InputError(
                    f"{quoted(entry)}: on this grid, name cells by coordinates or labels"
                )
            if cell not in cells:
                raise InputError(f"{quoted(entry)} is not a cell of the board")
            found.add(cell)
    return frozenset(found)
