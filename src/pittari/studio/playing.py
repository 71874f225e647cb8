"""These verbs judge a position that was played by hand, and help with it."""

from collections.abc import Sequence
from typing import Any

import pittari
from pittari import Challenge, Chess, InputError, Placement
from pittari.errors import whole_number
from pittari.placements import plain, read_placements
from pittari.studio.question import Drawn, Question, loaded
from pittari.studio.reading import facts
from pittari.words import printable

_NO_SOLUTION = "the puzzle has no solution, so it makes no challenge"


def _moves(question: Question) -> Sequence[Placement]:
    return read_placements({"pieces": question["moves"]})


def verdict(question: Question) -> None:
    """The attacked squares come first, since the verdict may need a search."""
    puzzle, moves = question.puzzle, _moves(question)
    question.tell({"attacked": puzzle.attacked(moves) if isinstance(puzzle, Chess) else []})
    found = puzzle.judge(moves, foresee=question["foresee"], **question.settings)
    question.tell({"verdict": found.to_dict() | {"text": printable(found.text)}})


def hint(question: Question) -> None:
    if (found := question.puzzle.hint(played=_moves(question), **question.settings)) is None:
        raise InputError("no hint can help, as the puzzle has no solution")
    question.tell({"hint": found.to_dict()})


def challenge(question: Question) -> None:
    """Without a grade, it has as few pieces as will do."""
    if question.fields.get("grade"):
        (card,) = _challenges(question, 1)
        question.tell({"difficulty": str(card.difficulty)})
        _tell_start(question, card.puzzle)
    elif puzzle := question.puzzle.without_placed().challenge(**question.settings):
        _tell_start(question, puzzle)
    else:
        raise InputError(_NO_SOLUTION)


def level(question: Question) -> None:
    (card,) = _levels(question, 1)
    question.tell({"difficulty": str(card.difficulty), "text": pittari.dumps(card.puzzle)})


def booklet(question: Question) -> None:
    """If a `size` is given, the booklet is of new levels."""
    number = whole_number(question["cards"], 1, "cards")
    cards = (_levels if question.fields.get("size") else _challenges)(question, number)
    question.tell({"found": len(cards), "text": pittari.html_booklet(cards)})


def _challenges(question: Question, number: int) -> list[Challenge[Drawn]]:
    puzzle, grade = question.puzzle.without_placed(), question["grade"] or None
    cards: list[Challenge[Any]] = list(puzzle.challenges(number, grade=grade, **question.settings))
    if cards:
        return cards
    if puzzle.solve(**question.settings) is None:
        raise InputError(_NO_SOLUTION)
    raise InputError(f"no {grade} challenge was found; try another grade")


def _levels(question: Question, number: int) -> list[Challenge[Drawn]]:
    size, grade, seed = question["size"], question["grade"] or None, question.fields.get("seed")
    made = pittari.region_levels(
        size, number, each=question["each"], grade=grade, seed=seed, **question.settings
    )
    if cards := list[Challenge[Drawn]](made):
        return cards
    raise InputError("no such level was found; try another size or grade")


def start(question: Question) -> None:
    """The `moves` replace the puzzle's own pieces. It is an error if they break a rule."""
    _tell_start(question, question.puzzle.without_placed().starting_from(_moves(question)))


def _tell_start(question: Question, puzzle: Drawn) -> None:
    draft = pittari.loads_draft(question["text"]) | {"placed": plain(puzzle.placed)}
    text = pittari.dumps_draft(draft, question["text"])
    question.tell({"text": text, "facts": facts(loaded(text))})
