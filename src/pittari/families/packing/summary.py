"""Put a packing's rules into words. A silent default is a common cause of "no solution"."""

from itertools import zip_longest
from math import prod

from pittari.cover.model import Bounds
from pittari.cover.problem import Proof
from pittari.families.amounts import Amount
from pittari.families.packing.area import possible_amounts
from pittari.families.packing.rules import PackingRules
from pittari.geometry import shapes
from pittari.geometry.drawing import write_wrap
from pittari.geometry.grids import GRIDS
from pittari.tolerances import Turning
from pittari.words import counted, listed

_MOVES = {
    2: {"free": "flips allowed", "one-sided": "no flips", "fixed": "no turns or flips"},
    3: {"free": "mirror images allowed", "one-sided": "no mirror images", "fixed": "no turns"},
}
_MOST_NAMES = 4


def clauses(rules: PackingRules) -> list[str]:
    found = [_board(rules), _pieces(rules), _moves(rules), _gaps(rules)]
    if rules.smallest:
        found = ["the smallest box", *found[1:3]] + ["no cell stays empty"] * (
            rules.empty.most == 0
        )
    tinted = any(kind.colours for kind in rules.kinds)
    if tinted or rules.colours:
        lacking = "the pieces have" if rules.colours else "the board has"
        found.append("colours must match" if tinted and rules.colours else f"{lacking} no colours")
    found += [condition.words() for condition in rules.conditions]
    found += filter(None, [GRIDS[rules.grid].caveat])
    if rules.placed:
        found.append(f"{len(rules.placed)} placed")
    return found + [goal(rules)] * bool(rules.most) + _moves_apart(rules)


def _moves_apart(rules: PackingRules) -> list[str]:
    way = "out of the box" if rules.box else "apart"
    if rules.turning:
        play, bevel, twists = rules.turning
        moves = "slide, turn or twist" if twists else "slide or turn"
        return [f"must {moves} {way} (play {play:g}, bevel {bevel:g})"]
    return [f"must slide {way}"] * rules.take_apart


def moves_tried(turning: Turning) -> str:
    moves = "slides, and turns of pieces and groups about " + (
        "any axes" if turning.twists else "one axis"
    )
    return f"{moves}, with play {turning.play:g} and bevel {turning.bevel:g}"


def unpassed(rules: PackingRules) -> Proof:
    way = "out of the box" if rules.box else "apart"
    if not rules.turning:
        return Proof("search", f"the pieces fit, but no packing slides {way}")
    tried = moves_tried(rules.turning)
    return Proof(
        "moves", f"the pieces fit, but no packing came {way} by {tried}; other moves may do it"
    )


def goal(rules: PackingRules) -> str:
    return f"the most {rules.most}" + " covered" * (rules.most == "cells")


def _board(rules: PackingRules) -> str:
    extent = shapes.extent(rules.cells)
    grid = GRIDS[rules.grid]
    named = grid.name if grid.drawable else f"{grid.name} cell"
    noun = "cell" if grid.cubic else grid.noun or named
    extent = tuple(map(max, zip_longest(extent, rules.periods, fillvalue=0)))
    if noun == "cell" and prod(extent) == len(rules.cells):
        text = "x".join(map(str, extent)) + " board"
    else:
        text = f"board of {counted(len(rules.cells), noun)}"
    wrapped = write_wrap(rules.periods)
    return f"{text} wrapped in {listed(wrapped)}" if wrapped else text


def _pieces(rules: PackingRules) -> str:
    mosts = [kind.copies.most for kind in rules.kinds]
    most = None if None in mosts else sum(filter(None, mosts))
    text = Amount(sum(kind.copies.least for kind in rules.kinds), most).of("piece")
    grid = GRIDS[rules.grid]
    # Spaces between the marks of a drawing disconnect it, which is easy to do by accident.
    broken = [
        kind.name
        for kind in rules.kinds
        if any(len(shapes.parts(s, grid)) > 1 for s in kind.shapes)
    ]
    several = [kind.name for kind in rules.kinds if kind.others]
    remarks = ((broken, "disconnected"), (several, "with several shapes"))
    inside = "; ".join(f"{_names(names)} {words}" for names, words in remarks if names)
    return f"{text} ({inside})" if inside else text


def _moves(rules: PackingRules) -> str:
    words = _MOVES[GRIDS[rules.grid].dimensions]
    names: dict[str, list[str]] = {}
    for kind in rules.kinds:
        names.setdefault(kind.orientations, []).append(kind.name)
    usual, *others = sorted(names, key=lambda mode: -len(names[mode]))
    exceptions = "; ".join(f"{_names(names[mode])}: {words[mode]}" for mode in others)
    return f"{words[usual]} ({exceptions})" if others else words[usual]


def amounts_of(rules: PackingRules) -> list[Bounds] | None:
    """Give what the area allows, where a piece may have shapes of several sizes."""
    if not rules.has_several_shapes:
        return possible_amounts(rules)
    from pittari.families.packing.variants import split

    return possible_amounts(split(rules))


def _gaps(rules: PackingRules) -> str:
    amounts = amounts_of(rules)
    if amounts is None:
        return f"{_empty(rules.empty, rules)} (the areas do not add up)"
    least, most = amounts[-1]
    unlimited = least == 0 and most == len(rules.optional or rules.cells)
    return _empty(Amount(least, None if unlimited else most), rules)


def _empty(amount: Amount, rules: PackingRules) -> str:
    cell = "? cell" if rules.optional else "cell"
    if amount.most == 0:
        return "no cell stays empty"
    if amount == (0, None):
        return f"any {cell} may stay empty"
    return f"{amount.of(cell + ' stays', cell + 's stay')} empty"


def _names(names: list[str]) -> str:
    return " ".join(names) if len(names) <= _MOST_NAMES else counted(len(names), "kind")
