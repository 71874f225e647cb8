"""Put graded challenges and their answers in a booklet."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

from pittari.api.board_puzzle import BoardPuzzle
from pittari.api.challenge import Challenge
from pittari.api.packing import Packing
from pittari.errors import InputError
from pittari.render import booklet
from pittari.render.packing_scenes import tray
from pittari.render.scene import Scene
from pittari.words import counted, printable


def html_booklet(challenges: Iterable[Challenge[BoardPuzzle]]) -> str:
    """Make one HTML page of cards and then their answers, which prints on A4 and on Letter."""
    if not (made := list(challenges)):
        raise InputError("there are no challenges to draw")
    bare = made[0].puzzle.without_placed()
    rules = bare.describe(symmetry=None).removeprefix(printable(f"{bare.title}: "))
    return "".join(booklet.page(list(map(_card, made)), rules))


def _card(challenge: Challenge[BoardPuzzle]) -> booklet.Card:
    puzzle, measured = challenge.puzzle, challenge.difficulty
    return booklet.Card(
        puzzle.position()._scene(),
        _in_hand(puzzle),
        challenge.solution._scene(),
        measured.grade,
        counted(measured.guesses, "guess", "guesses"),
    )


def _in_hand(puzzle: BoardPuzzle) -> list[tuple[Scene, str]]:
    """Where pieces may be left out, all that are at hand are shown, so as to give nothing away."""
    if not isinstance(puzzle, Packing):
        return []
    rules, placed = puzzle.as_drawn().rules, Counter(piece.name for piece in puzzle.placed)
    shown: list[tuple[Scene, str]] = []
    for kind in rules.kinds:
        (least, most), used = kind.copies, placed[kind.name]
        if most != used:
            scene = replace(tray(replace(rules, kinds=(kind,))), kinds=list(rules.by_name))
            shown.append((scene, _how_many(max(0, least - used), most and most - used)))
    return shown


def _how_many(least: int, most: int | None) -> str:
    if least == most:
        return f"\N{MULTIPLICATION SIGN}{least}" * (least > 1)
    return (f"{least}+" if least else "any") if most is None else f"{least}\N{EN DASH}{most}"
