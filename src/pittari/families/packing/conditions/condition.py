"""Every side condition provides this interface.

A condition is frozen data in the rules. It imports no geometry: the compiler and the checker each
lend it their own view of the board, so that its `check` stays a second opinion.

To add one, write its class and register it with one line. A value of `forbid` goes into
`keys.FORBIDDEN`. One with a key of its own goes into the packing's table, as `keys.field(...)`.
Both take an address, "module:name", so that only a puzzle with the condition imports it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, Self

from pittari.families.amounts import Amount
from pittari.placements import Cell, Placement
from pittari.plain_grid import PlainGrid


class Meetings(Protocol):
    """This says where the cells of a board meet. `BoardView` explains each part."""

    @property
    def neighbours(self) -> Callable[[Cell], Collection[Cell]]: ...

    @property
    def points(self) -> Callable[[Cell], Collection[frozenset[Cell]]]: ...

    @property
    def lines(self) -> Callable[[Cell], Collection[tuple[Cell, Hashable]]]: ...

    @property
    def facing(self) -> Callable[[Cell], Sequence[tuple[Cell, int] | None]]: ...


class BoardView(NamedTuple):
    grid: str
    cells: Sequence[Cell]
    periods: Sequence[int]
    neighbours: Callable[[Cell], Collection[Cell]]
    """This gives the other cells of the board that share an edge or a face, across seams too."""
    points: Callable[[Cell], Collection[frozenset[Cell]]]
    """This gives, for each corner of a cell, the cells of the board that meet there."""
    lines: Callable[[Cell], Collection[tuple[Cell, Hashable]]]
    """This gives each neighbour of a cell, with a name for the grid line between them."""
    facing: Callable[[Cell], Sequence[tuple[Cell, int] | None]]
    """This gives, for each side of a cell, the neighbour and side that it meets, if any."""
    sizes: Mapping[str, int]
    copies: Mapping[str, Amount]
    spare: frozenset[Cell]
    """These cells may stay empty."""
    memo: dict[type, object]
    """A condition may keep here, under its class, what it has worked out about the board."""


class BoardMap(NamedTuple):
    """This is a symmetry of the board, or a change of its coordinates."""

    cell: Callable[[Cell], Cell]
    """A barred cell counts as a hole, so a symmetry takes it to (), which is no cell."""
    piece: Callable[[str], str | None]
    """This names the kind that stands in for a kind's image, if any does."""
    side: Callable[[Cell, int], int]
    """This gives the number that a side of a cell has in that cell's image."""

    def cells(self, cells: Iterable[Cell]) -> frozenset[Cell]:
        return frozenset(filter(None, map(self.cell, cells)))


class ConditionItem(NamedTuple):
    """A condition names its items by what they are about, so that a symmetry can move them."""

    role: str
    cells: frozenset[Cell] = frozenset()
    piece: str | None = ""
    others: frozenset[frozenset[Cell]] = frozenset()
    """It is about these groups of cells too."""
    side: int | None = None
    """It is about this side of its one cell."""

    def image(self, move: BoardMap) -> "ConditionItem":
        cells, others = move.cells(self.cells), frozenset(map(move.cells, self.others))
        side = None if self.side is None else move.side(min(self.cells), self.side)
        return ConditionItem(self.role, cells, self.piece and move.piece(self.piece), others, side)


Uses = Mapping[ConditionItem, int]
"""An option uses each of these items once, with a colour from 1, or with 0 for none."""


@dataclass(frozen=True)
class Condition(ABC):
    name: str
    """This is its key, or its word after `forbid`."""

    @abstractmethod
    def words(self) -> str:
        """Give a clause for `describe`, such as "no pieces touch"."""

    def unsuited(self, grid: PlainGrid) -> str:
        """If it means nothing on a grid, say why, in words that follow "the cube grid"."""
        return "" if grid.contacts else "does not say which cells touch"

    @abstractmethod
    def moved(self, move: BoardMap) -> Self | None:
        """Give the condition that the images of its solutions meet, or None if there is none.

        A symmetry keeps the condition if it gives the same one as the identity does.
        """

    @abstractmethod
    def items(self, board: BoardView) -> Mapping[ConditionItem, Amount]:
        """Give its items and their amounts. One that takes colours is used at most once."""

    def uses(self, board: BoardView, piece: Placement) -> Uses:
        """Give the items that a piece uses once when it lies there."""
        return {}

    def counts(self, board: BoardView, piece: Placement) -> Iterable[ConditionItem]:
        """Give further items that it uses without a colour, each as often as it does."""
        return ()

    def looser(self) -> "tuple[str, Condition | None] | None":
        """Give a rule of this that "no solution" may blame, and what is left without it."""
        return self.words(), None

    def notes(self) -> Mapping[Cell, str]:
        """Give the words that a picture shows on some cells."""
        return {}

    def totals(self) -> Sequence[tuple[Collection[Cell], str]]:
        """Give groups of cells that a picture shows, each with a number."""
        return ()

    def helpers(self, board: BoardView) -> Iterable[Uses]:
        """Give options that place no piece. Each needs its own set of items without a colour.

        The pieces must decide which helpers are chosen, or a packing would be counted twice.
        """
        return ()

    @abstractmethod
    def check(self, board: BoardView, pieces: Sequence[Placement], complete: bool) -> None:
        """Raise InvalidSolutionError if the pieces break it, without a look at the items.

        Unless they are `complete`, only a fault that no more pieces could mend counts.
        """


class Invariant(Condition):
    """A condition of this sort is its own image under every symmetry of the board."""

    def moved(self, move: BoardMap) -> Self:
        return self


class Reader(Protocol):
    """This reads the parts of a key's value that speak of the board."""

    keys: Mapping[str, Any]
    """These are all the keys of the puzzle, as they were given."""
    board: Sequence[Cell]
    names: Collection[str]

    def __call__(self, value: object) -> frozenset[Cell]:
        """Read cells that are named as barred ones are."""

    def words(self, value: object) -> dict[Cell, str]:
        """Read words or letters that are laid out like the board."""

    def strips(self, axis: int) -> list[list[Cell]]:
        """Give the board's columns for the axis 0, or its rows for 1."""


class KeyedCondition(Condition):
    """A condition of this sort has a key of its own. By default it suits every grid."""

    def unsuited(self, grid: PlainGrid) -> str:
        return ""

    @classmethod
    @abstractmethod
    def read(cls, value: object, reader: Reader) -> Self | None:
        """Give None if the value asks for nothing."""

    @abstractmethod
    def written(self) -> object:
        """Give the key's value in a puzzle file."""
