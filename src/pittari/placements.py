"""A placement is a piece on a board. These functions read and write placements as JSON."""

import operator
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, TypeGuard, overload

from pittari.errors import InputError
from pittari.words import quoted

Cell = tuple[int, ...]


def is_cell(value: object) -> TypeGuard[Sequence[int]]:
    """Tell whether a user's value is coordinates, on any number of axes."""
    return isinstance(value, list | tuple) and all(type(part) is int for part in value)


class _Pair(NamedTuple):
    name: str
    cells: tuple[Cell, ...]


class Placement(_Pair):
    """A placement is one piece on the board. It unpacks as its name and its cells.

    A piece with colours has one for each cell, in the same order, with "" for none. Two placements
    are equal only if their colours are too.

    >>> name, cells = piece = Placement("D", ((0, 0), (1, 0)), ("red", "blue"))
    >>> piece.colours, piece == Placement(name, cells)
    (('red', 'blue'), False)
    """

    __slots__ = ()
    colours: tuple[str, ...] = ()

    def __new__(
        cls, name: str, cells: tuple[Cell, ...], colours: Sequence[str] = ()
    ) -> "Placement":
        if not colours:
            return tuple.__new__(Placement, (name, cells))
        if len(colours) != len(cells):
            raise InputError(f'piece {quoted(name)} needs a colour for each cell, or "" for none')
        if not any(colours):
            return Placement(name, cells)
        piece = tuple.__new__(_Coloured, (name, cells))
        vars(piece)["colours"] = tuple(colours)
        return piece

    def _asdict(self) -> dict[str, Any]:
        return super()._asdict() | ({"colours": self.colours} if self.colours else {})

    def _replace(self, **changes: Any) -> "Placement":
        return Placement(**self._asdict() | changes)

    __replace__ = _replace

    def in_order(self) -> "Placement":
        """Return the same piece with its cells sorted, as solutions have them."""
        colours = [colour for _, colour in sorted(zip(self.cells, self.colours, strict=False))]
        return Placement(self.name, tuple(sorted(self.cells)), colours)

    def is_among(self, placed: Container["Placement"]) -> bool:
        """Tell whether this is one of some placed pieces, which may leave their colours open."""
        return self in placed or Placement(*self) in placed


def _with_colours(compare: Callable[[Any, Any], bool]) -> Callable[[Any, Any], Any]:
    def method(piece: Placement, other: object) -> Any:
        if not isinstance(other, tuple):
            return NotImplemented
        return compare((piece[:], piece.colours), (other[:], getattr(other, "colours", ())))

    return method


class _Coloured(Placement):
    """Colours need slower comparisons, so only the pieces that have them are of this class."""

    __eq__, __ne__ = _with_colours(operator.eq), _with_colours(operator.ne)
    __lt__, __le__ = _with_colours(operator.lt), _with_colours(operator.le)
    __gt__, __ge__ = _with_colours(operator.gt), _with_colours(operator.ge)

    def __hash__(self) -> int:
        return hash((*self, self.colours))

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a placement cannot be changed")

    def __reduce__(self) -> tuple[Any, ...]:
        return Placement, (*self, self.colours)

    def __repr__(self) -> str:
        return f"Placement(name={self.name!r}, cells={self.cells!r}, colours={self.colours!r})"


class Singles(Sequence[Placement]):
    """This holds pieces of one cell each by axis, so that a million take a few megabytes."""

    def __init__(self, names: Sequence[str], axes: Sequence[Sequence[int]]) -> None:
        self.names = names
        self.axes = axes

    def cell(self, number: int) -> Cell:
        return tuple([axis[number] for axis in self.axes])

    def cells(self) -> Iterator[Cell]:
        return zip(*self.axes, strict=True)

    def __len__(self) -> int:
        return len(self.names)

    def __iter__(self) -> Iterator[Placement]:
        return map(Placement, self.names, zip(self.cells()))

    @overload
    def __getitem__(self, index: int) -> Placement: ...

    @overload
    def __getitem__(self, index: slice) -> "Singles": ...

    def __getitem__(self, index: int | slice) -> "Placement | Singles":
        if isinstance(index, slice):
            return Singles(self.names[index], [axis[index] for axis in self.axes])
        return Placement(self.names[index], (self.cell(index),))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Singles | tuple):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"<{len(self)} pieces>"


def plain(pieces: Iterable[Placement]) -> list[dict[str, Any]]:
    """Return the pieces as JSON has them."""
    return [
        {"name": piece.name, "cells": list(map(list, piece.cells))}
        | ({"colours": list(piece.colours)} if piece.colours else {})
        for piece in pieces
    ]


def dumped(value: object) -> str:
    import json

    return json.dumps(value)


def read_json(text: str) -> dict[str, Any] | None:
    """Return the solution or the challenge in a line of JSON, or None if it is not an object."""
    if not text.lstrip().startswith("{"):
        return None
    import json

    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError("expected one JSON object, as `solve --json` prints it") from None
    return {"pieces": found.get("pieces", found.get("placed"))}


def read_placements(solution: object) -> Sequence[Placement]:
    form = '{"pieces": [{"name": "Q", "cells": [[0, 0], ...]}, ...]}'
    pieces = solution.get("pieces") if isinstance(solution, dict) else None
    if isinstance(pieces, Singles):
        return pieces
    if not isinstance(pieces, list | tuple):
        raise InputError(f"a solution is written {form}")
    for piece in pieces:
        if not (
            isinstance(piece, dict)
            and isinstance(piece.get("name"), str)
            and isinstance(piece.get("cells"), list | tuple)
            and all(map(is_cell, piece["cells"]))
        ):
            raise InputError(f"{quoted(piece)} is not a placed piece; a solution is written {form}")
        colours = piece.get("colours", ())
        if not (isinstance(colours, list | tuple) and all(isinstance(c, str) for c in colours)):
            raise InputError(f'{quoted(colours)} is not a colour for each cell, like ["red", ""]')
    return [
        Placement(piece["name"], tuple(map(tuple, piece["cells"])), piece.get("colours", ()))
        for piece in pieces
    ]
