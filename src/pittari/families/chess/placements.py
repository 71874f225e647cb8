"""A placement is one unit on one square that it may take. Each is an option of the model."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from math import prod
from operator import mul

from pittari import limits
from pittari.families.chess import lines
from pittari.families.chess.rules import ChessRules, Unit
from pittari.families.chess.symmetries import BoardSymmetry, swapped_units
from pittari.geometry import shapes
from pittari.placements import Cell

Group = tuple[int, ...]
"""A group holds numbers of options, in rising order."""


class ChessPlacements:
    """This numbers the placements of a problem, less those that its placed pieces rule out."""

    def __init__(self, rules: ChessRules) -> None:
        self.rules = rules
        self._finders: dict[Cell, Callable[[Cell], Cell]] = {}
        self._clusters: dict[tuple[Unit, ...], list[Group]] = {}
        placed = {cell: rules.by_name[name] for name, cell in rules.placed}
        squares = [
            cell
            for cell in limits.polled(product(*open_ranges(rules)))
            if rules.board.has(cell) and cell not in rules.barred and cell not in placed
        ]
        placements = list(placed.items())
        for unit in rules.units:
            if unit.amount.most != 0:
                placements += [
                    (cell, unit) for cell in limits.polled(self._clear_of(placed, unit, squares))
                ]
        # A sweep follows this order, so the short sides vary fastest.
        sides = rules.board.sides
        axes = sorted(range(len(sides)), key=lambda axis: -sides[axis])
        strides = [prod(sides[a] for a in axes[axes.index(axis) + 1 :]) for axis in sorted(axes)]
        keys = shapes.keys([cell for cell, _ in placements], strides)
        order = sorted(range(len(keys)), key=keys.__getitem__)
        placements = [placements[n] for n in limits.polled(order)]
        self.cells = [cell for cell, _ in placements]
        self.units = [unit for _, unit in placements]
        self.at: dict[Cell, Group] = self.grouped(range(len(placements)), lambda cell: cell)

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_finders": {}}  # A local function cannot be pickled.

    def line_of(self, step: Cell) -> Callable[[Cell], Cell]:
        if step not in self._finders:
            self._finders[step] = lines.line_finder(self.rules.board, step)
        return self._finders[step]

    def _clear_of(self, placed: dict[Cell, Unit], unit: Unit, squares: list[Cell]) -> list[Cell]:
        """Return the squares where the unit is not sure to clash with a placed piece."""
        rules = self.rules
        if rules.allows_attacks:
            return squares
        for rival in next((group for group in rules.rivals if unit in group), ()):
            cells = [cell for cell, other in placed.items() if other is rival]
            if cells and (not unit.side or unit.side != rival.side):
                rides = unit.moves.rides | rival.moves.rides
                # A blocker could yet come between, except on the first step of a ride.
                blockable = rides if rules.shielded else rides & rules.blocked_rides
                leaps = unit.moves.leaps | rival.moves.leaps | blockable
                hit = {lines.moved(self.rules.board, c, leap) for c in cells for leap in leaps}
                squares = [cell for cell in squares if cell not in hit]
                for step in lines.forward(rides - blockable):
                    line = self.line_of(step)
                    taken = set(map(line, cells))
                    squares = [cell for cell in limits.polled(squares) if line(cell) not in taken]
        return squares

    def of(self, units: Iterable[Unit]) -> Group:
        names = {unit.name for unit in units}
        return tuple([n for n, unit in enumerate(self.units) if unit.name in names])

    def grouped(self, placements: Iterable[int], key: Callable[[Cell], Cell]) -> dict[Cell, Group]:
        groups: dict[Cell, list[int]] = {}
        for placement in limits.polled(placements):
            groups.setdefault(key(self.cells[placement]), []).append(placement)
        return {name: tuple(group) for name, group in limits.polled(groups.items())}

    def around(self, cell: Cell, steps: Iterable[Cell]) -> set[int]:
        """Return the placements on the squares that these steps lead to."""
        board = self.rules.board
        return {
            placement
            for step in steps
            for placement in self.at.get(lines.moved(board, cell, step), ())
        }

    def lines(self, units: Sequence[Unit]) -> Iterator[list[Group]]:
        """For each step that all these units ride, yield their placements grouped by line.

        Each group holds one piece at most, so there are none if pawns can divide a line.
        """
        placements = self.of(units)
        rides = frozenset.intersection(*(unit.moves.rides for unit in units))
        for step in () if self.rules.shielded else lines.forward(rides):
            yield list(self.grouped(placements, self.line_of(step)).values())

    def clusters(self, units: Sequence[Unit]) -> list[Group]:
        """Return cliques of the attack graph that cover every leap which all these units make."""
        if (key := tuple(units)) not in self._clusters:
            self._clusters[key] = self._cliques(units)
        return self._clusters[key]

    def _cliques(self, units: Sequence[Unit]) -> list[Group]:
        board, at = self.rules.board, self.grouped(self.of(units), lambda cell: cell)
        periods = list(map(mul, board.sides, board.wrap))
        reach = 1 if board.walls or self.rules.shielded else 3

        def attacks(step: Cell) -> bool:
            return all(
                step in leaps
                or any(
                    tuple(n * v for v in ride) == step
                    for ride in rides
                    for n in range(1, reach + 1)
                )
                for leaps, rides in (unit.moves for unit in units)
            )

        found: dict[Group, None] = {}
        for shape in lines.clusters(shared_leaps(units), attacks) if at else ():
            corners: dict[Cell, Group] = {}
            for step in shape:
                moved = shapes.shifted(at, [-part for part in step], periods)
                for corner, group in zip(limits.polled(moved), at.values(), strict=True):
                    corners[corner] = corners.get(corner, ()) + group
            # Round a short seam, two steps can lead to one square.
            found |= {tuple(sorted({*corners[c]})): None for c in limits.polled(sorted(corners))}
        holding: dict[int, list[set[int]]] = {}
        for members in map(set, limits.polled(found)):
            for placement in members:
                holding.setdefault(placement, []).append(members)
        return [
            g
            for g in limits.polled(found)
            if len(g) > 1 and not any(map(set(g).__lt__, holding[g[0]]))
        ]

    def image(self, symmetry: BoardSymmetry) -> tuple[int, ...]:
        """Return the placement that the symmetry takes each placement to."""
        rules = self.rules
        after = swapped_units(rules) if symmetry.swaps else rules.units
        names = {unit.name: other.name for unit, other in zip(rules.units, after, strict=True)}
        there = limits.polled(map(self.at.__getitem__, symmetry.images(self.cells)))
        if len(rules.units) == 1:
            return tuple([group[0] for group in there])
        return tuple(
            next(n for n in group if self.units[n].name == names[unit.name])
            for group, unit in zip(there, self.units, strict=True)
        )


def shared_leaps(units: Sequence[Unit]) -> frozenset[Cell]:
    """Return the steps that all the units make, less those that they all repeat."""
    steps = frozenset.intersection(*(unit.moves.leaps | unit.moves.rides for unit in units))
    return steps - frozenset.intersection(*(unit.moves.rides for unit in units))


def open_ranges(rules: ChessRules) -> list[Sequence[int]]:
    """Return the values that a free square can have on each axis. A placed queen uses one up."""
    ranges: list[Sequence[int]] = [range(side) for side in rules.board.sides]
    if rules.only_queens and rules.placed and max(rules.board.sides) <= limits.CELLS:
        taken = zip(*(cell for _, cell in rules.placed), strict=True)
        ranges = [sorted(set(r).difference(used)) for r, used in zip(ranges, taken, strict=True)]
    size = prod(map(len, ranges)) * len(rules.units)
    limits.require(size, limits.CHESS_PLACEMENTS, "places for a piece to search")
    return ranges
