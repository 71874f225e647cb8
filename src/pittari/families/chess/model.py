"""This module compiles a chess problem to a model.

The placements are its first options. Those that follow them are determined by the pieces.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

from pittari import limits
from pittari.cover.model import ANY, AT_MOST_ONCE, ONCE, UNLIMITED, Bounds, Goal, Model
from pittari.cover.problem import ItemMap
from pittari.cover.symmetry import Permutation, extended
from pittari.families.amounts import Amount
from pittari.families.chess import tiles
from pittari.families.chess.decoder import ChessDecoder
from pittari.families.chess.items import ChessItem, limit_items, rule_items
from pittari.families.chess.pawns import Openings
from pittari.families.chess.placements import ChessPlacements, Group
from pittari.families.chess.rays import Rays
from pittari.families.chess.rules import ChessRules, Unit
from pittari.families.chess.symmetries import Symmetries
from pittari.families.chess.tiles import Tiling

_TILES_PER_GAP = 3


class ChessEncoding:
    """This part of a model does not depend on the number sought, so many models share it."""

    def __init__(self, rules: ChessRules) -> None:
        self.rules = rules
        self.placements = ChessPlacements(rules)
        self.rays = Rays(self.placements)
        self.openings = Openings(self.placements, self.rays.end)
        self.items = dict(limits.polled(rule_items(self.placements, self.rays, self.openings)))
        self.sought = tuple(unit for unit in rules.units if unit.sought)
        self._tilings: dict[tuple[Unit, ...], list[Tiling]] = {}

    @cached_property
    def decoder(self) -> ChessDecoder:
        return ChessDecoder(self.placements)

    @cached_property
    def symmetry_size(self) -> int:
        return Symmetries(self.rules).size("all") * self.openings.end

    @cached_property
    def symmetries(self) -> list[tuple[Permutation, bool]]:
        """Each symmetry is a permutation of the options, with whether it mirrors."""
        limits.require(self.symmetry_size, limits.SYMMETRY_SIZE, "symmetries times places")
        parts = self.placements, self.rays, self.openings
        pairs = sorted({pair for cell in self.placements.at for pair in enumerate(cell)})
        every = [(s.on_axes(pairs), s) for s in limits.polled(Symmetries(self.rules))]
        known = dict(every)
        maps = extended(list(known), lambda key: sum((p.image(known[key]) for p in parts), ()))
        return [(maps[key], symmetry.mirrors) for key, symmetry in every]

    @property
    def can_shrink(self) -> bool:
        """Say whether two peaceable armies stay so when a sought piece is taken from each.

        They do unless that piece may be a blocker, which shields an enemy from a rider.
        """
        return all(self.rules.blocked_rides <= unit.moves.rides for unit in self.sought)

    def tilings(self, units: tuple[Unit, ...]) -> list[Tiling]:
        def symmetries() -> Iterator[Permutation]:
            yield from (options for options, _ in self.symmetries)

        are_rivals = any(set(units) <= set(group) for group in self.rules.rivals)
        if not (self.rules.independent and are_rivals) or self.rules.regions:
            return []
        if units not in self._tilings:
            few = self.symmetry_size <= limits.SYMMETRY_SIZE // 10
            self._tilings[units] = tiles.tilings(
                self.placements, units, symmetries() if few else None
            )
        return self._tilings[units]

    def reach(self) -> Bounds:
        """Return bounds that hold the optimum, if there is one."""
        rules = self.rules
        placed = [rules.by_name[name] for name, _ in rules.placed]
        least = max(sum(u.sought and u.side == side for u in placed) for side in rules.sides)
        squares = len({self.placements.cells[n] for n in self.placements.of(self.sought)})
        most = min([squares // len(rules.sides), *map(len, self.tilings(self.sought))])
        lone = rules.rule == "peaceable" and rules.goal == "fewest" and self.can_shrink
        return Bounds(least, least if lone else max(least, most))


class _Gaps(NamedTuple):
    """This item counts the empty tiles of a tiling."""

    bounds: Bounds
    tiling: Tiling

    def image(self, placements: Sequence[int]) -> "_Gaps":
        return _Gaps(self.bounds, tiles.image(self.tiling, placements))


class ChessModel:
    def __init__(self, encoding: ChessEncoding, total: Amount, in_order: bool) -> None:
        """`total` is the number of sought pieces in each army."""
        self._encoding = encoding
        rules, placements = encoding.rules, encoding.placements
        self._tiles: dict[Group, list[_Gaps]] = {}
        counts: dict[ChessItem, str] = {}
        for unit in rules.units:
            bounds = _bounds(unit.amount)
            tiled = self._tile((unit,), bounds)
            counts[ChessItem(ANY if tiled else bounds, placements.of([unit]), role="unit")] = (
                unit.name
            )
        totals = []
        for side in rules.sides if rules.goal else ():
            sought = tuple(unit for unit in encoding.sought if unit.side == side)
            self._tile(sought, _bounds(total))
            totals.append(ChessItem(_bounds(total), placements.of(sought), role="total"))
            counts[totals[-1]] = f"{side} total".strip()
        if len(rules.units) > 1:
            amounts = [unit.amount for unit in rules.units if not unit.sought]
            amounts += [total] * len(totals)
            every = Bounds(
                *(min(sum(part), UNLIMITED) for part in zip(*map(_bounds, amounts), strict=True))
            )
            self._tile(rules.units, every)
            if rules.dominating:
                counts[ChessItem(every, placements.of(rules.units), role="all")] = "all"
        if rules.shielded:
            counts |= self._full_lines(total)
        self._size = encoding.openings.end
        # A search for the optimum can try one size at a time if the armies can shrink. Without
        # that, or with no size asked for, as in a hint, the model itself must keep them equal.
        one_at_a_time = total.most is not None and encoding.can_shrink
        levelled = len(totals) > 1 and total.least != total.most and not one_at_a_time
        if levelled:
            counts |= self._levels(totals)
        self._names = self._with_tiles(encoding.items | counts)
        self._numbers = {item: number for number, item in enumerate(limits.polled(self._names))}
        self.totals = [self._numbers[item] for item in (totals[:1] if levelled else totals)]
        """These items count the sought pieces. If there are two, the model does not make them
        equal, but a solution for one number leads to a solution for each lower number."""
        goal = Goal(self.totals[0], 1 if rules.goal == "most" else -1) if len(totals) == 1 else None
        self.model = self._model(in_order, goal)

    @property
    def bounds(self) -> Sequence[Bounds]:
        return self.model.bounds

    def _full_lines(self, total: Amount) -> dict[ChessItem, str]:
        encoding, found = self._encoding, dict[ChessItem, str]()
        pawn = next(unit for unit in encoding.rules.units if unit.is_pawn)
        most_pawns = _bounds(total if pawn.sought else pawn.amount).most
        for unit in encoding.rules.units:
            least = total.least if encoding.sought == (unit,) else unit.amount.least
            lines = encoding.openings.full_lines(unit, least, most_pawns)
            found.update(limit_items(encoding.placements, lines))
        return found

    def _levels(self, totals: Sequence[ChessItem]) -> dict[ChessItem, str]:
        """Add options and return items that make the armies equal, whatever their size.

        The size is written in unary. Each possible size is either reached or missed, a size that
        is missed has none reached above it, and each army makes up the top size with the misses.
        """
        least, most = totals[0].bounds
        cells = self._encoding.placements.cells
        top = min(most, len({cells[n] for total in totals for n in total.plain}) // 2)
        first, self._size = self._size, self._size + 2 * max(0, top - least)
        misses = tuple(range(first, self._size, 2))
        items = {ChessItem(ONCE, (miss, miss + 1)): "level" for miss in misses}
        items |= {ChessItem(AT_MOST_ONCE, (miss, miss + 3)): "order" for miss in misses[:-1]}
        return items | {
            ChessItem(Bounds(top, top), total.plain + misses, role="level"): "equal"
            for total in totals
        }

    def _tile(self, units: tuple[Unit, ...], amount: Bounds) -> bool:
        """Add the tilings that are tight enough to help, and say whether there are any."""
        tight = False
        for tiling in self._encoding.tilings(units) if amount.least else ():
            gaps = Bounds(max(0, len(tiling) - amount.most), len(tiling) - amount.least)
            if gaps.most * _TILES_PER_GAP <= len(tiling):
                tight = True
                counter = _Gaps(Bounds(1, 0) if gaps.most < 0 else gaps, tiling)
                for tile in tiling or [()]:
                    self._tiles.setdefault(tile, []).append(counter)
        return tight

    def _with_tiles(self, items: dict[ChessItem, str]) -> dict[ChessItem | _Gaps, str]:
        """Tiles come first, which for queens puts the columns first."""
        names: dict[ChessItem | _Gaps, str] = {}
        for tile in limits.polled(self._tiles):
            names[ChessItem(ONCE, tile, role="tile")] = items.pop(
                ChessItem(AT_MOST_ONCE, tile), "tile"
            )
        names.update(limits.polled(items.items()))
        return names | {gaps: "gaps" for counters in self._tiles.values() for gaps in counters}

    def _model(self, in_order: bool, goal: Goal | None) -> Model:
        options: list[list[int]] = [[] for _ in limits.polled(range(self._size))]
        colours: list[list[int]] = [[] for _ in limits.polled(options)]
        for number, item in enumerate(self._names):
            limits.poll()
            for colour, group in enumerate(
                (item.plain, *item.colours) if isinstance(item, ChessItem) else ()
            ):
                for option in limits.polled(group):
                    options[option].append(number)
                    colours[option].append(colour)
        for number, counters in enumerate(self._tiles.values()):
            if all(gaps.bounds.most for gaps in counters):
                options.append([number, *{self._numbers[gaps]: None for gaps in counters}])
                colours.append([0] * len(options[-1]))
        return Model(
            [item.bounds for item in self._names],
            list(map(tuple, limits.polled(options))),
            in_order=in_order,
            colours=list(map(tuple, limits.polled(colours))) if any(map(any, colours)) else (),
            goal=goal,
        )

    def item_maps(self) -> Iterator[ItemMap]:
        def look_up(options: Permutation) -> Permutation:
            if options is symmetries[0][0]:
                return tuple(self._numbers.values())
            options += tuple(range(len(options), self._size))  # No symmetry moves a level.
            return tuple(
                [self._numbers[item.image(options)] for item in limits.polled(self._names)]
            )

        symmetries = self._encoding.symmetries
        maps = extended([options for options, _ in symmetries], look_up)
        return (ItemMap(maps[options], mirrors) for options, mirrors in symmetries)

    def item_names(self) -> list[str]:
        return list(self._names.values())

    @property
    def decoder(self) -> ChessDecoder:
        return self._encoding.decoder


def _bounds(amount: Amount) -> Bounds:
    most = UNLIMITED if amount.most is None else min(amount.most, UNLIMITED)
    return Bounds(min(amount.least, UNLIMITED - 1), most)
