"""Find the squares to point out to someone who plays a chess problem by hand."""

from collections.abc import Iterable

from pittari.errors import InputError, unknown
from pittari.families.chess.checker import attacked_squares, clashing_squares
from pittari.families.chess.rules import ChessRules, Unit
from pittari.placements import Cell, Placement
from pittari.words import quoted


def ruled_out(rules: ChessRules, pieces: Iterable[Placement]) -> tuple[Cell, ...]:
    """Give the attacked squares, and those of the rows, columns and regions that are full."""
    pieces = list(pieces)
    for name, cells in pieces:
        if name not in rules.by_name:
            raise unknown("piece", name, rules.by_name)
        if not _is_square(rules, cells):
            raise InputError(f"the {name} must stand on one square, not on {quoted(cells)}")
    standing = _standing(rules, pieces)
    full = [h for h in _houses(rules, standing) if len(h & standing.keys()) >= rules.each]
    return tuple(sorted(attacked_squares(rules, standing).union(*full)))


def clashes(rules: ChessRules, pieces: Iterable[Placement]) -> tuple[Cell, ...]:
    """Give the squares of wrongly attacked pieces, and of overfull rows, columns and regions."""
    standing = _standing(rules, pieces)
    clashing = clashing_squares(rules, standing)
    overfull = [h for h in _houses(rules, standing) if len(h & standing.keys()) > rules.each]
    attacked = [square for square in standing if square in clashing]
    return (*attacked, *sorted(frozenset().union(*overfull) - clashing))


def _houses(rules: ChessRules, standing: Iterable[Cell]) -> list[frozenset[Cell]]:
    """Give the regions, and if there are any, the rows and columns that hold a piece."""
    regions = [region for _, region in rules.regions]
    squares = frozenset().union(*regions)
    return regions + [
        frozenset(square for square in squares if square[axis] == at[axis])
        for at in standing
        for axis in (0, 1)
    ]


def _standing(rules: ChessRules, pieces: Iterable[Placement]) -> dict[Cell, Unit]:
    """A stranger, or a piece off the board, attacks nothing."""
    return {
        cells[0]: rules.by_name[name]
        for name, cells in pieces
        if name in rules.by_name and _is_square(rules, cells)
    }


def _is_square(rules: ChessRules, cells: tuple[Cell, ...]) -> bool:
    return len(cells) == 1 and rules.board.within(cells[0])
