"""The browser saves these files of the puzzle itself. The page makes those of what it shows."""

from base64 import b64encode

import pittari
from pittari import InputError
from pittari.studio.question import Question
from pittari.words import quoted


def export(question: Question) -> None:
    if (form := question["format"]) not in ("xmpuzzle", "svg", "png"):
        raise InputError(f"there is no format {quoted(form)}")
    data, remarks = pittari.to_bytes(question.puzzle, form)
    question.tell({"data": b64encode(data).decode(), "remarks": remarks})
