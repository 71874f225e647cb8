"""This module states the rules of a chess problem as items over its options.

An item is known by the options that hold it, so equal items merge, and a symmetry of the options
gives one of the items. Every set of items here must therefore have all the board's symmetries.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from pittari import limits
from pittari.cover.model import ANY, AT_LEAST_ONCE, AT_MOST_ONCE, ONCE, Bounds
from pittari.cover.symmetry import compose
from pittari.families.chess import lines
from pittari.families.chess.pawns import Limit, Openings
from pittari.families.chess.placements import ChessPlacements, Group, shared_leaps
from pittari.families.chess.rays import Rays
from pittari.families.chess.rules import Unit
from pittari.families.notation import square_name
from pittari.placements import Cell

_FEW_OPTIONS = 16
"""A poll takes longer than the image of so many."""


class ChessItem(NamedTuple):
    bounds: Bounds
    plain: Group
    colours: tuple[Group, ...] = ()
    """The options of one colour may share the item. The colours are in sorted order."""
    role: str = ""
    """The role keeps the item apart from another that happens to have the same options."""

    def image(self, options: Sequence[int]) -> "ChessItem":
        bounds, plain, colours, role = self
        if colours or len(plain) > _FEW_OPTIONS:
            limits.poll()
            colours = tuple(sorted(tuple(sorted(compose(options, g))) for g in colours))
        return ChessItem(bounds, tuple(sorted(compose(options, plain))), colours, role)


Named = Iterator[tuple[ChessItem, str]]


def rule_items(placements: ChessPlacements, rays: Rays, openings: Openings) -> Named:
    """Yield the items for every rule but the amounts, each with its name."""
    rules = placements.rules
    for units in rules.rivals if rules.independent else ():
        yield from _independent(placements, openings, units)
    yield from limit_items(placements, openings.squares())
    if rules.blocked_rides:
        yield from _squares_and_rays(placements, rays)
        yield from _ray_colours(placements, rays)
    elif not (rules.independent and rules.rivals == [rules.units]):
        for here in placements.at.values():
            yield ChessItem(AT_MOST_ONCE, here), _name(placements, here[0])
    if rules.dominating:
        yield from _dominating(placements, rays)
    if rules.rule == "peaceable":
        yield from _peaceable(placements)
    if rules.rule in ("peaceable", "total-dominating"):
        yield from _ray_marks(placements, rays)
    for _, cell in rules.placed:
        yield ChessItem(ONCE, placements.at[cell]), "@" + _name(placements, placements.at[cell][0])
    yield from _quotas(placements)


def _name(placements: ChessPlacements, placement: int) -> str:
    return square_name(placements.cells[placement], placements.rules.board.sides).replace(" ", "")


def _independent(placements: ChessPlacements, openings: Openings, units: Sequence[Unit]) -> Named:
    """A piece that attacks along a line needs it alone. Those that only stand on it may share it.
    Likewise a piece needs its square alone, and those that leap at a square may share it."""
    rules, own = placements.rules, placements.of(units)
    rides = frozenset.union(*(unit.moves.rides for unit in units))
    if rules.shielded:
        yield from limit_items(placements, openings.attacks(units))
    for step in () if rules.shielded else lines.forward(rides):
        for line in placements.grouped(own, placements.line_of(step)).values():
            limits.poll()
            riders = tuple([n for n in line if step in placements.units[n].moves.rides])
            others = tuple([n for n in line if step not in placements.units[n].moves.rides])
            if riders:
                yield (
                    ChessItem(AT_MOST_ONCE, riders, (others,) if others else ()),
                    _span(placements, line),
                )
    yield from (
        (ChessItem(AT_MOST_ONCE, group), _span(placements, group))
        for group in placements.clusters(units)
    )
    shared, are_all = shared_leaps(units), len(own) == len(placements.cells)
    squares = placements.at if are_all else placements.grouped(own, lambda cell: cell)
    for cell, here in squares.items():
        attackers = tuple(sorted(_leapers(placements, cell, shared, units).difference(here)))
        yield (
            ChessItem(AT_MOST_ONCE, here, (attackers,) if attackers else ()),
            _name(placements, here[0]),
        )


def limit_items(placements: ChessPlacements, found: Iterable[Limit]) -> Named:
    for bounds, group in found:
        pieces = tuple([n for n in group if n < len(placements.cells)])
        yield ChessItem(bounds, group), _span(placements, pieces)


def _span(placements: ChessPlacements, group: Group) -> str:
    return f"{_name(placements, group[0])}-{_name(placements, group[-1])}"


def _dominating(placements: ChessPlacements, rays: Rays) -> Named:
    """Each square needs a guard: a piece that attacks it, or unless the rule is total, one on it.

    With blocking, a square still needs a guard that would attack it on an empty board. The search
    prunes with those items, since they hold only pieces, of which there are few to spend.
    """
    rules, board = placements.rules, placements.rules.board
    limits.require(prod(board.sides), limits.CHESS_PLACEMENTS, "squares to dominate")
    riders = [
        (step, line, placements.grouped(placements.of([unit]), line))
        for unit in rules.units
        for step in lines.forward(unit.moves.rides)
        for line in [placements.line_of(step)]
    ]
    passing, is_total = _passing(rays), rules.rule == "total-dominating"
    for ray, number in rays.numbers.items() if is_total else ():
        if ray.blocker is not None:
            passing.setdefault(ray.blocker, []).append(number)
    size = 0
    for cell in filter(board.has, product(*map(range, board.sides))):
        sure = {*placements.at.get(cell, ()), *_leapers(placements, cell)}
        blockable: set[int] = set()
        for step, line, by_line in riders:
            (blockable if step in rules.blocked_rides else sure).update(by_line.get(line(cell), ()))
        if is_total:
            sure, blockable = (
                some.difference(placements.at.get(cell, ())) for some in (sure, blockable)
            )
        guards = tuple(sorted(sure | blockable))
        limits.require(size := size + len(guards), limits.CHESS_ATTACKS, "attacks on squares")
        limits.poll()
        name = square_name(cell, board.sides).replace(" ", "")
        yield ChessItem(AT_LEAST_ONCE, guards), "x" + name
        if rules.blocked_rides:
            guards = (*sorted(sure), *sorted(passing.get(cell, ())))
            # The upper bound cannot be passed. It keeps the item out of the cardinality bound,
            # which applies only if every guard of the items that it looks at is a piece.
            yield ChessItem(Bounds(1, len(guards) + 1), guards), "+" + name


def _peaceable(placements: ChessPlacements) -> Named:
    """Give an item two colours: for one army's attackers of a place, and for their enemies there.

    The place is a line or a square. Rays see to the rides that can be blocked.
    """
    rules, units = placements.rules, placements.units

    def apart(attackers: Group, place: Group) -> Named:
        limits.poll()
        for side in rules.sides:
            own = tuple([n for n in attackers if units[n].side == side])
            enemies = tuple([n for n in place if units[n].side != side])
            if own and enemies:
                colours = tuple(sorted([own, enemies]))
                yield ChessItem(AT_MOST_ONCE, (), colours), _span(placements, place)

    rides = frozenset.union(*(unit.moves.rides for unit in rules.units))
    for step in lines.forward(rides - rules.blocked_rides):
        for line in placements.grouped(range(len(units)), placements.line_of(step)).values():
            yield from apart(tuple([n for n in line if step in units[n].moves.rides]), line)
    for cell, here in placements.at.items():
        # Nothing can block the first step of a ride, and the search prunes sooner for knowing it.
        beside = {
            n
            for step in rules.blocked_rides
            for n in placements.around(cell, [step])
            if step in units[n].moves.rides
        }
        yield from apart(tuple(sorted(_leapers(placements, cell) | beside.difference(here))), here)


def _ray_marks(placements: ChessPlacements, rays: Rays) -> Named:
    """These items forbid nothing. They tell apart the rays from one square, as a symmetry is
    extended to the options by their uncoloured items."""
    for cell, passing in _passing(rays).items():
        name = square_name(cell, placements.rules.board.sides).replace(" ", "")
        yield ChessItem(ANY, tuple(passing)), "+" + name


def _passing(rays: Rays) -> dict[Cell, list[int]]:
    """Return the numbers of the rays that pass each square."""
    passing: dict[Cell, list[int]] = {}
    for ray, number in limits.polled(rays.numbers.items()):
        for cell in rays.passed[ray]:
            passing.setdefault(cell, []).append(number)
    return passing


def _squares_and_rays(placements: ChessPlacements, rays: Rays) -> Named:
    """Each square has one piece or a vacancy, and one ray in each direction that its piece rides.

    A sweep decides each option at its first item. In this order it chooses a piece and then that
    piece's rays, and does not try every subset of the rays that pass a square.
    """
    leaving: dict[Cell, dict[tuple[str, Cell], list[int]]] = {}
    for (side, cell, step), roles in rays.roles.items():
        if roles.riders and (side, cell, step) not in rays.idle:
            others = sorted([*roles.blockers, *roles.enemies, *roles.vacancy])
            leaving.setdefault(cell, {})[side, step] = others
    for ray, number in limits.polled(rays.numbers.items()):
        leaving[ray.start][ray.side, ray.step].append(number)
    for cell, here in placements.at.items():
        name = _name(placements, here[0])
        yield ChessItem(ONCE, here + rays.vacancy(cell)), name
        for group in leaving.get(cell, {}).values():
            yield ChessItem(ONCE, tuple(group)), ">" + name


def _ray_colours(placements: ChessPlacements, rays: Rays) -> Named:
    """A square has one colour if rays may pass it, and another if it blocks them. An enemy on it
    has neither. Steps that the same pieces ride have the same roles, and so share one item."""
    clear = {roles: [*roles.riders, *roles.vacancy] for roles in rays.roles.values()}
    blocked = {roles: list(roles.blockers) for roles in clear}
    for ray, number in limits.polled(rays.numbers.items()):
        for cell in rays.passed[ray]:
            if cell in placements.at:
                clear[rays.roles[ray.side, cell, ray.step]].append(number)
        if ray.blocker is not None:
            blocked[rays.roles[ray.side, ray.blocker, ray.step]].append(number)
    for roles in clear:
        colours = sorted(tuple(group) for group in (clear[roles], blocked[roles]) if group)
        name = _name(placements, min(roles.riders + roles.blockers + roles.enemies))
        yield ChessItem(AT_MOST_ONCE, roles.enemies, tuple(colours)), "?" + name


def _leapers(
    placements: ChessPlacements,
    cell: Cell,
    but: frozenset[Cell] = frozenset(),
    units: Sequence[Unit] = (),
) -> set[int]:
    """Return the placements that attack a square by a leap, of these units or else of any."""
    return {
        placement
        for unit in units or placements.rules.units
        for placement in placements.around(cell, unit.moves.leaps - but)
        if placements.units[placement] is unit
    }


def _quotas(placements: ChessPlacements) -> Named:
    rules = placements.rules
    places: dict[str, list[int]] = {}
    for mark, cells in rules.regions:
        for x, y in filter(rules.board.has, sorted(cells)):
            for name in (f"x{x}", f"y{y}", f"r{mark}"):
                places.setdefault(name, []).extend(placements.at.get((x, y), ()))
    each = min(rules.each, len(placements.cells) + 1)
    for name, group in places.items():
        yield ChessItem(Bounds(each, each), tuple(sorted(group))), name
