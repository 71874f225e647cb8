"""This module puts the rules of a chess problem into words."""

from math import prod

from pittari.families.chess.rules import Board, ChessRules
from pittari.geometry.drawing import write_wrap
from pittari.words import counted, listed

_RULES = {
    "independent": "none attacks another",
    "own-kind": "none attacks another of its kind",
    "total-dominating": "every square is attacked",
    "dominating": "every empty square is attacked",
    "independent-dominating": "none attacks another, every empty square is attacked",
    "peaceable": "neither army attacks the other",
}
_ATTACKS = {"blocked": "{} block attacks", "through": "attacks pass through {}"}


def clauses(rules: ChessRules) -> list[str]:
    found = [_board(rules.board), _army(rules), _RULES[rules.rule]]
    if list(rules.by_name) == ["star"] and rules.rule == "independent":
        found[-1] = "none touches another"
    if rules.independent and any(unit.is_pawn for unit in rules.units):
        found.append("pawns may be attacked")
    if rules.blocking_matters:
        blockers = "pawns" if rules.independent else "pieces"
        found.append(_ATTACKS[rules.attacks].format(blockers))
    if rules.regions:
        found.insert(2, f"{rules.each} in each row, column and region")
    if rules.placed:
        found.append(f"{len(rules.placed)} placed")
    if rules.barred:
        found.append(f"{counted(len(rules.barred), 'square')} barred")
    return found


def goal(rules: ChessRules) -> str:
    kinds = [unit.kind + "s" for unit in rules.units if unit.sought and unit.side == rules.sides[0]]
    return f"the {rules.goal} {listed(kinds)}"


def _board(board: Board) -> str:
    text = "x".join(map(str, board.sides)) + (" torus" if all(board.wrap) else " board")
    if any(board.wrap) and not all(board.wrap):
        text += f" wrapped in {listed(write_wrap(board.wrap))}"
    if board.holes:
        squares = prod(board.sides) - len(board.holes) - len(board.walls)
        text += f" of {counted(squares, 'square')} (attacks pass over holes)"
    return f"{text} with {counted(len(board.walls), 'wall')}" if board.walls else text


def _army(rules: ChessRules) -> str:
    units = [unit for unit in rules.units if unit.side == rules.sides[0] and not unit.sought]
    parts = [unit.amount.of(unit.kind) for unit in units] + [goal(rules)] * bool(rules.goal)
    if rules.regions and [unit.amount for unit in rules.units] == [(0, None)] and not rules.goal:
        return units[0].kind + "s"
    return listed(parts) + " a side" * (len(rules.sides) > 1)
