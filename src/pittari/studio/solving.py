"""These verbs give solutions, counts and reasons."""

from contextlib import suppress
from itertools import islice

import pittari
from pittari import Reason, Solution, StoppedError, TimeLimitError, catalog
from pittari.placements import plain
from pittari.studio import reading
from pittari.studio.question import Drawn, Json, Question, drawable

_MOST_SOLUTIONS = 500
_MOST_CELLS = 100_000
_COVER_SECONDS = 2


def solutions(question: Question) -> None:
    """Send the next batch after `skip`. It ends with "more" or "all" unless it is stopped."""
    told = cells = 0
    try:
        for solution in islice(
            question.puzzle.solutions(distinct=question["distinct"], **question.settings),
            question["skip"],
            None,
        ):
            if told == _MOST_SOLUTIONS or cells > _MOST_CELLS:
                question.tell({"end": "more"})
                return
            question.tell({"solution": _shown(solution)})
            told += 1
            cells += sum(len(piece.cells) for piece in solution.pieces)
    except StoppedError as stop:
        if stop.solution:
            question.tell({"solution": _shown(stop.solution)})
        elif stop.partial:
            question.tell({"partial": plain(stop.partial.pieces)})
        raise
    if not (told or question["skip"]):
        question.tell({"reason": _told(question.puzzle.explain(**question.settings))})
    question.tell({"end": "all"})


def _shown(solution: Solution) -> Json:
    return {"empty": []} | solution.to_dict()


def _told(reason: Reason | None) -> Json:
    assert reason
    pieces = plain(reason.picture.pieces) if reason.picture else None
    return reason.to_dict() | {"pieces": pieces, "sentence": reason.sentence}


def count(question: Question) -> None:
    result = question.puzzle.count(**question.settings)
    question.tell({"result": result.to_dict() | {"goal": result.goal}})


def unique(question: Question) -> None:
    """Tell none, one and several apart. A turned solution is another, as a player sees it."""
    found = list(islice(question.puzzle.solutions(**question.settings), 2))
    question.tell({"found": len(found)})


def catalog_entries(question: Question) -> None:
    for name in catalog.names():
        form = catalog.usage(name).partition(":")[2]
        question.tell({"entry": {"name": name, "form": form, "facts": reading.facts(_entry(name))}})


def catalog_covers(question: Question) -> None:
    """Give a solution of each of some entries, for its picture. The small ones come first."""
    puzzles = {name: _entry(name) for name in catalog.names() if name in question["names"]}
    for name, puzzle in sorted(puzzles.items(), key=lambda entry: len(entry[1].board)):
        pieces = puzzle.placed
        with suppress(TimeLimitError):
            found = puzzle.solve(time_limit=_COVER_SECONDS, cancel=question.cancel)
            pieces = tuple(found.pieces) if found else pieces
        question.tell({"cover": {"name": name, "pieces": plain(pieces)}})


def _entry(name: str) -> Drawn:
    return drawable(pittari.load(catalog.PREFIX + name))
