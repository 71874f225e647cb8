"""Read the pieces of a packing."""

import marshal
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import KW_ONLY, dataclass, replace
from math import prod
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple, cast

from pittari import limits
from pittari.caches import kept
from pittari.errors import InputError, keyword, located, unknown, whole_number
from pittari.families import schema
from pittari.families.amounts import Amount
from pittari.families.packing.choices import COMMON_SETS
from pittari.families.packing.markings import Colours, read_colours
from pittari.families.packing.rules import Kind, PackingRules
from pittari.families.packing.sets import PieceSet
from pittari.families.schema import Field
from pittari.geometry import shapes
from pittari.geometry.drawing import Drawing, Figure, is_shape, read_figure, read_size
from pittari.geometry.grid import Cell, Grid
from pittari.geometry.grids import SQUARE
from pittari.geometry.lettering import read_shapes
from pittari.geometry.marks import is_drawing
from pittari.geometry.matrices import as_lists, is_bit, is_rows, is_table, joined
from pittari.words import folded, quoted

if TYPE_CHECKING:
    from pittari.families.packing import writing
else:
    writing = schema.Deferred("pittari.families.packing.writing")

_edge_keys = schema.Deferred("pittari.families.packing.edge_keys")


class _Given(NamedTuple):
    figure: Figure
    copies: object
    """These were given for the whole puzzle."""
    times: int


def _copies(kind: Kind, value: object, given: _Given) -> Kind:
    amount = next(each for each in (value, given.copies, 1) if each is not None)
    least, most = Amount.read(amount, "copies")
    return replace(kind, copies=Amount(least * given.times, most and most * given.times))


def _orientations(kind: Kind, value: object, _: _Given) -> Kind:
    mode = kind.orientations if value is None else value
    mode = keyword(mode, shapes.ORIENTATIONS, "orientations")
    return kind if mode == kind.orientations else replace(kind, orientations=mode)


def _colours(kind: Kind, value: object, given: _Given) -> Kind:
    if value is None:
        return kind
    moved = dict(zip(given.figure.cells, kind.shape, strict=True))
    return replace(
        kind, colours=tuple((moved[cell], c) for cell, c in read_colours(value, given.figure))
    )


def _edges(kind: Kind, value: object, given: _Given) -> Kind:
    if value is None:
        return kind
    with located("edges"):
        found: Kind = _edge_keys.of_piece(kind, value, given.figure.grid)
    return found


def _value(kind: Kind, value: object, _: _Given) -> Kind:
    limits.require(points := whole_number(value, 0, "value"), limits.VALUE, "points of value")
    return kind if points == kind.value else replace(kind, value=points)


def _group(kind: Kind, value: object, _: _Given) -> Kind:
    if not isinstance(value, Mapping):
        return (
            kind
            if value is None
            else replace(kind, groups=((whole_number(value, 1, "group"), None),))
        )
    numbers = (
        int(key) if isinstance(key, str) and key.isdecimal() and len(key) < 100 else key
        for key in value
    )
    pairs = zip(numbers, value.values(), strict=True)
    groups = ((whole_number(g, 1, "group"), whole_number(n, 1, "group")) for g, n in pairs)
    return replace(kind, groups=tuple(sorted(groups)))


@dataclass(frozen=True)
class Piece:
    """This is a kind of piece, with the keys that it has in a puzzle file."""

    shape: Annotated[Drawing | None, Field(write=writing.shape, form="drawing")] = None
    _: KW_ONLY
    shapes: Annotated[Sequence[Drawing] | None, Field(write=writing.shapes, form="drawing")] = None
    copies: Annotated[int | str | None, Field(None, _copies, writing.copies)] = None
    orientations: Annotated[str | None, Field(None, _orientations, writing.orientations)] = None
    colours: Annotated[Colours | None, Field(None, _colours, writing.piece_colours)] = None
    edges: Annotated[
        str | Sequence[Any] | None,
        Field(
            None, _edges, lambda kind, rules: kind.edges and _edge_keys.written_edges(kind, rules)
        ),
    ] = None
    group: Annotated[int | Mapping[Any, int] | None, Field(None, _group, writing.group)] = None
    value: Annotated[int, Field(1, _value, lambda k, _: k.value != 1 and k.value)] = 1


PIECE_FIELDS = schema.fields_of(Piece)
# Keep `help(Piece)` free of the readers and writers.
Piece.__init__.__annotations__ |= {key: field.type for key, field in PIECE_FIELDS.items()}

Pieces = Mapping[str, Piece | Drawing | int] | str | Sequence[str]


class _Entry(NamedTuple):
    name: str
    piece: Piece
    size: int = 0
    """If the piece is from a set, each piece of that set has so many cells."""
    times: int = 1
    """The piece was named so often after its set."""


_SEVERAL = 'draw each in a letter of its own, like "AAB/ABB", or name them in a table'


def polyforms(name: str) -> dict[str, Piece]:
    """Give the pieces of a named set, with their cells as coordinates.

    >>> len(polyforms("hexominoes")), len(polyforms("one-sided tetrahexes"))
    (35, 10)
    >>> {name: piece.copies for name, piece in polyforms("tetrominoes:IIO").items()}
    {'I': 2, 'O': None}
    """
    if (found := PieceSet.named(name)) is None:
        raise _no_such_set(name)
    mode = found.orientations or None
    return {
        key: Piece(shape, copies=times if times > 1 else None, orientations=mode)
        for key, (shape, times) in found.members().items()
    }


def _no_such_set(name: object) -> InputError:
    name = name.partition(":")[0] if isinstance(name, str) else name
    plurals = (name + ending for ending in ("s", "es") if isinstance(name, str))
    known = list(filter(PieceSet.named, plurals)) or COMMON_SETS
    return unknown("set", name, known)


def grid_of_sets(pieces: object) -> Grid | None:
    """Give the grid that the names of any sets call for. Polyominoes fit several."""
    names = [pieces] if isinstance(pieces, str) else pieces
    found = map(PieceSet.named, names if isinstance(names, Mapping | list | tuple) else ())
    return next((each.grid for each in found if each and each.grid is not SQUARE), None)


def some_has_depth(pieces: object) -> bool:
    """Say whether a piece is given in a form that only space can hold. Faults are met later."""
    for name, entry in pieces.items() if isinstance(pieces, Mapping) else ():
        with suppress(InputError):
            drawings = _drawings(_as_piece(name, entry), SQUARE)
            if any(read_figure(drawing).grid.dimensions == 3 for drawing in drawings):
                return True
    return False


def read_kinds(pieces: object, grid: Grid, defaults: Piece) -> tuple[Kind, ...]:
    """`defaults` has the keys that were given for the whole puzzle."""
    entries, area = [], 0
    for entry in _entries(pieces, grid):
        entries.append(entry)
        several = entry.piece.shapes if isinstance(entry.piece.shapes, list | tuple) else ()
        area += sum(map(_area, (entry.piece.shape, *several)))
        limits.require(area, limits.CELLS, "cells in the pieces")
    if not entries:
        raise InputError("pieces: expected at least one piece, each with a name and a shape")
    shared = Counter(entry.name for entry in entries)
    kinds: dict[str, Kind] = {}
    for name, piece, size, times in entries:
        if size and shared[name] > 1:
            name = f"{size}.{name}" if name.isdigit() else f"{name}{size}"
        if not isinstance(name, str) or not name.strip():
            raise InputError(
                f"pieces: {quoted(name)} is not a name; use some text, such as a letter"
            )
        if name in kinds:
            raise InputError(f"pieces: two are named {quoted(name)}; for more of a set, use copies")
        kinds[name] = _kept_kind(name, piece, grid, defaults, times)
    _refuse_unused([entry.piece for entry in entries], defaults)
    return tuple(kinds.values())


def _refuse_unused(pieces: list[Piece], defaults: Piece) -> None:
    """A key of the whole puzzle would be ignored if every piece had another value of its own."""
    readers: dict[str, Callable[[Any], object]] = {
        "copies": lambda value: Amount.read(value, "copies"),
        "orientations": folded,
    }
    for key, read in readers.items():
        if (shared := getattr(defaults, key)) is None:
            continue
        own = [getattr(piece, key) for piece in pieces]
        if None not in own and read(shared) not in map(read, own):
            raise InputError(
                f"{key}: {quoted(shared)} applies to no piece, since each has its own, or has it"
                " from its set's name; remove one or the other"
            )


def for_every_piece(pieces: object, changes: Mapping[str, Any]) -> object:
    """Give the pieces, with any change of `copies` or `orientations` in place of their own."""
    keys = {key: changes[key] for key in ("copies", "orientations") if key in changes}
    names = [pieces] if isinstance(pieces, str) else pieces
    if keys and isinstance(names, list | tuple) and all(map(PieceSet.named, names)):
        pieces = dict.fromkeys(names, Piece()) if len(set(names)) == len(names) else pieces
    if not (keys and isinstance(pieces, Mapping)):
        return pieces
    return {name: replace(_as_piece(name, entry), **keys) for name, entry in pieces.items()}


def _area(shape: object) -> int:
    """Measure a size or coordinates before they are built. A drawing is no larger than its file."""
    if isinstance(shape, list | tuple):
        return len(shape)
    with suppress(InputError):
        if sides := read_size(shape):
            return prod(sides)
    return 0


def _entries(pieces: object, grid: Grid) -> Iterator[_Entry]:
    pieces = as_lists(pieces)
    is_matrix = is_table(pieces) and all(is_bit(entry) for row in pieces for entry in row)
    if is_matrix or (isinstance(pieces, str) and is_shape(pieces, grid)):
        yield _Entry("A", Piece(cast(Drawing, pieces)))
    elif isinstance(pieces, str | list | tuple) and is_drawing(pieces):
        names = [pieces] if isinstance(pieces, str) else pieces
        if not any(PieceSet.named(name) or _is_word(name) for name in names):
            with located("pieces"):
                found = _lettered(names, grid)
            yield from (
                _Entry(letter, Piece(tuple(sorted(cells)))) for letter, cells in found.items()
            )
            return
        for name in names:
            with located("pieces"):
                yield from _of_set(name, Piece(), grid)
    elif isinstance(pieces, Mapping):
        for name, entry in pieces.items():
            piece = _as_piece(name, entry)
            if piece.shape is None and piece.shapes is None and PieceSet.named(name):
                with located(f"pieces.{name}"):
                    yield from _of_set(name, piece, grid)
            else:
                yield _Entry(name, piece)
    elif pieces:
        raise InputError('pieces: give each a name, as in {"A": Piece("##/#.")}')


def _as_piece(name: object, entry: Any) -> Piece:
    """A bare value is a shape, or beside the name of a set its copies."""
    if isinstance(entry, Piece):
        return entry
    if isinstance(entry, Mapping) and all(isinstance(key, str) for key in entry):
        with located(f"pieces.{name}"):
            return Piece(
                **{keyword(schema.spelling(k), PIECE_FIELDS, "key"): v for k, v in entry.items()}
            )
    return Piece(copies=entry) if PieceSet.named(name) and not _is_drawn(entry) else Piece(entry)


def _lettered(layers: Sequence[str], grid: Grid) -> dict[str, list[Cell]]:
    if any(map(is_shape, layers)) and not any(map(str.isalpha, "".join(layers).replace("x", ""))):
        raise InputError(f"a list cannot hold shapes; {_SEVERAL}")
    if grid.dimensions == 2 and len(layers) > 1:
        if not is_rows(layers):
            raise InputError(
                'a list of drawings is layers, but the grid is flat; set grid = "cube"'
            )
        found = read_shapes(joined(layers), grid)
    else:
        found = read_shapes(layers[0] if len(layers) == 1 else layers, grid)
    cells = [cell for shape in found.values() for cell in shape]
    one_row = len({cell[1] for cell in cells}) == 1
    # Read as a drawing, a list of names such as "FILN" would be pieces of one cell.
    if found and (len(cells) < 1.5 * len(found) if one_row else len(cells) == len(found)):
        raise InputError(
            f'{quoted(" ".join(layers))} is neither a set, such as "pentominoes", nor a drawing of'
            f" pieces; {_SEVERAL}"
        )
    return found


def _is_word(text: str) -> bool:
    """Tell a misspelt set from one row of a drawing, in which a letter's cells are side by side."""
    text = text.partition(":")[0]
    return "/" not in text and "\n" not in text.strip() and len(set(text) & set("aeiouy")) > 1


def _is_drawn(entry: object) -> bool:
    """Tell whether an entry is a shape, and not the copies of a set."""
    if isinstance(entry, str):
        return "#" in entry or bool(read_size(entry))
    return is_table(entry := as_lists(entry)) or is_drawing(entry)


def _of_set(name: str, model: Piece, grid: Grid) -> Iterator[_Entry]:
    if (found := PieceSet.named(name)) is None:
        raise _no_such_set(name)
    if model.colours is not None or model.edges is not None:
        raise InputError("a whole set cannot have colours or edges")
    mode = model.orientations or found.orientations or None
    for key, (cells, times) in found.on(grid).items():
        yield _Entry(key, replace(model, shape=cells, orientations=mode), found.size, times)


def _kept_kind(name: str, piece: Piece, grid: Grid, defaults: Piece, times: int) -> Kind:
    def read() -> Kind:
        with located(f"pieces.{name}"):
            return _kind(name, piece, grid, defaults, times)

    given = (name, times, *vars(piece).values(), defaults.copies, defaults.orientations)
    try:
        hash(given)  # This rules out lists and arrays, whose bytes would not tell their form.
        written = marshal.dumps(given, 2)  # Unlike `==`, this tells 1 from True and from 1.0.
    except (TypeError, ValueError):
        return read()
    return kept((grid, written), read, lambda k: len(written) + 10 * sum(map(len, k.shapes)))


def _kind(name: str, piece: Piece, grid: Grid, defaults: Piece, times: int) -> Kind:
    with located("shape" if piece.shapes is None else "shapes"):
        figure, *more = figures = [read_figure(drawing, grid) for drawing in _drawings(piece, grid)]
        if any(each.optional for each in figures):
            raise InputError("only a board can have ? cells; draw a piece's cells as #")
        if piece.shapes is not None and piece.shape is not None:
            raise InputError("give a shape or shapes, but not both")
        if more and piece.colours is not None:
            raise InputError("colours lie on one shape, so a piece with several can have none")
    first, *others = dict.fromkeys(shapes.normalised(each.cells, grid) for each in figures)
    usual = defaults.orientations or grid.default_orientations
    bare = Kind(name, first, Amount(1, 1), usual, others=tuple(others))
    return schema.read(PIECE_FIELDS, vars(piece), bare, _Given(figure, defaults.copies, times))


def _drawings(piece: Piece, grid: Grid) -> Sequence[Any]:
    if piece.shapes is None:
        if piece.shape is None and piece.edges is not None:
            return [{(0,) * grid.width}]
        if piece.shape is None:
            raise InputError('there is none; add a line such as shape = "2x1"')
        return [piece.shape]
    if not (isinstance(piece.shapes, list | tuple) and piece.shapes):
        raise InputError(f'expected a list such as ["4x1", "2x2"], not {quoted(piece.shapes)}')
    return piece.shapes


def piece_of(kind: Kind, rules: PackingRules) -> Piece:
    """Turn a kind back into the piece that a user could have given for it."""
    colours: dict[str, list[Cell]] = {}
    for cell, colour in kind.colours:
        colours.setdefault(colour, []).append(cell)
    shares = {group: most for group, most in kind.groups if most}
    return Piece(
        None if kind.others else kind.shape,
        shapes=kind.shapes if kind.others else None,
        copies=kind.copies.written(),
        orientations=kind.orientations,
        colours=colours or None,
        edges=_edge_keys.written_edges(kind, rules) if kind.edges else None,
        value=kind.value,
        group=shares or (kind.groups[0][0] if kind.groups else None),
    )
