"""Read which pieces there are, and how they move."""

from collections.abc import Iterable, Mapping
from itertools import permutations, product
from typing import Any

from pittari import limits
from pittari.errors import InputError, keyword, located, suggestion
from pittari.families.amounts import Amount
from pittari.families.chess.rules import ANY_NUMBER, Moves, Unit
from pittari.placements import Cell, is_cell
from pittari.words import quoted

GOALS = ("most", "fewest")

_ANY_WAY = [(1,), (1, 1), (1, 1, 1)]
STANDARD: dict[str, tuple[list[Any], list[Any]]] = {
    "king": (_ANY_WAY, []),
    "queen": ([], _ANY_WAY),
    "rook": ([], [(1,)]),
    "bishop": ([], [(1, 1)]),
    "knight": ([(1, 2)], []),
    "amazon": ([(1, 2)], _ANY_WAY),
    "pawn": ([], []),
    "star": (_ANY_WAY, []),
}


def read_army(
    amounts: Mapping[str, object], moves: object, sides: Iterable[str], dimensions: int
) -> tuple[tuple[Unit, ...], str]:
    """Give the units of each side, and the goal."""
    known = {name: _moves(*steps, dimensions) for name, steps in STANDARD.items()}
    known |= (custom := _custom(moves, dimensions))
    spellings = {name.lower(): name for name in known}
    kinds: dict[str, Unit] = {}
    goals = set()
    with located("chess"):
        for written, value in amounts.items():
            kind = written if written in known else spellings.get(str(written).lower(), "")
            if kind not in known:
                raise InputError(
                    f"unknown piece {quoted(written)}; {suggestion(written, known)}"
                    " (a piece of your own needs a [moves.NAME] table)"
                )
            if kind in kinds:
                raise InputError(f"the {kind} is given twice")
            word = value.strip() if isinstance(value, str) else ""
            if sought := word.isalpha() and word.lower() != "any":
                goals.add(keyword(value, [*GOALS, "any"], kind))
            amount = ANY_NUMBER if sought else Amount.read(value, kind)
            kinds[kind] = Unit(
                kind, "", known[kind], amount, sought, kind == "pawn" and kind not in custom
            )
        if not kinds:
            raise InputError("there are no pieces; add a line such as queen = 8")
        if len(goals) > 1:
            raise InputError('"most" and "fewest" cannot go together; fix one of the amounts')
    units = tuple(unit._replace(side=side) for side in sides for unit in kinds.values())
    return units, "".join(goals)


def _custom(table: object, dimensions: int) -> dict[str, Moves]:
    form = "like camel = { leaps = [1, 3] } or nightrider = { rides = [1, 2] }"
    if not isinstance(table, Mapping):
        raise InputError(f"moves: expected a table of pieces, {form}")
    known = {}
    for name, entry in table.items():
        with located(f"moves.{name}"):
            if not (isinstance(name, str) and name.strip() and isinstance(entry, Mapping)):
                raise InputError(f"write a piece {form}")
            # Files from 0.1, which had no pawn, may define their own.
            if name.lower() in STANDARD.keys() - {"pawn"}:
                raise InputError("this piece is built in; give yours another name")
            steps: dict[str, list[Cell]] = {"leaps": [], "rides": []}
            for key, value in entry.items():
                steps[keyword(key, steps, "key")] += _steps(value, dimensions)
            known[name] = _moves(steps["leaps"], steps["rides"], dimensions)
    return known


def _steps(value: object, dimensions: int) -> list[Cell]:
    several = isinstance(value, list | tuple) and not any(type(part) is int for part in value)
    steps = []
    for step in value if several and isinstance(value, list | tuple) else [value]:
        if not (is_cell(step) and 2 <= len(step) <= dimensions and min(step) >= 0 and any(step)):
            raise InputError(
                f"{quoted(step)} is not a step; write how far it goes along each axis, like [1, 2],"
                " and it is made in every direction"
            )
        limits.require(max(step), limits.CHESS_STEP, "squares in a step")
        steps.append(tuple(step))
    return steps


def _moves(leaps: Iterable[Cell], rides: Iterable[Cell], dimensions: int) -> Moves:
    def every_way(steps: Iterable[Cell]) -> frozenset[Cell]:
        return frozenset(
            signed
            for step in steps
            if len(step) <= dimensions
            for turned in permutations((*step, 0, 0)[:dimensions])
            for signed in product(*({part, -part} for part in turned))
        )

    return Moves(every_way(leaps) - every_way(rides), every_way(rides))
