"""The page's text, draft or file is turned into all that it shows of a puzzle."""

import dataclasses
import hashlib
import json
from base64 import b64decode
from contextlib import suppress
from itertools import zip_longest
from typing import Any

import pittari
from pittari import Chess, InputError, Packing, catalog
from pittari.studio.question import Drawn, Json, Question, drawable, loaded, require_few
from pittari.words import counted, printable, quoted

_PIECE_KEYS = {field.name for field in dataclasses.fields(pittari.Piece)}


def read(question: Question) -> None:
    """A text that is no puzzle may still have a draft, or be a level in bare letters."""
    text, draft = question["text"], None
    try:
        puzzle = question.puzzle
    except InputError:
        with suppress(InputError):
            draft = _draft(text)
        if draft is None and pittari.resembles_level(text):
            question.tell({"level": _level(text)})
        question.tell({"draft": draft, "todo": draft and _todo(draft)})
        raise
    question.tell({"facts": facts(puzzle)})
    question.tell({"draft": pittari.loads_draft(text)})


def _draft(text: str) -> Json:
    draft = pittari.loads_draft(text)
    require_few(len(draft["board"]), len(draft["pieces"]))
    return draft


def _level(text: str) -> str:
    return text_of(pittari.loads(text, format="regions"))


def write(question: Question) -> None:
    """The text comes first, since even an unfinished draft has one."""
    text = pittari.dumps_draft(question["draft"], question["text"])
    question.tell({"text": text, "todo": _todo(question["draft"])})
    question.tell({"facts": facts(loaded(text))})


def _todo(draft: Json) -> str:
    """Say what is still to be drawn, unless the file has a key that may be a misspelling of it."""
    known = {"margins", "problems", *(Chess if draft["chess"] else Packing).fields}
    pieces = draft["pieces"]
    if draft["rest"].keys() - known or any(piece["rest"].keys() - _PIECE_KEYS for piece in pieces):
        return ""
    if not draft["board"] and draft["goal"] != "smallest":
        return "Paint a board first."
    if chess := draft["chess"]:
        bare = sum(not spot.get("region") for spot in draft["board"])
        if bare and (chess.get("level") or bare < len(draft["board"])):
            return f"Give every square a region: {counted(bare, 'square')} to go."
        return ""
    for piece in pieces:
        if not all([piece["shape"], *piece.get("others", ())]):
            return printable(f"Paint the piece {piece['name']}, or remove it.")
    return "" if pieces else "Add a piece, and paint it."


def open_file(question: Question) -> None:
    """A puzzle file keeps its own text, comments and mistakes included."""
    text = pittari.read_text(b64decode(question["data"]))
    if pittari.resembles_level(text):
        text = _level(text)
    if not text.lstrip().startswith("<"):
        question.tell({"text": text})
        return
    question.tell({"problems": list(map(printable, pittari.problem_names(text)))})
    puzzle = pittari.loads(text, format="xmpuzzle", problem=question["problem"])
    remarks = puzzle.origin.remarks() if puzzle.origin else []
    question.tell({"text": text_of(puzzle), "remarks": remarks})


def text_of(puzzle: pittari.Puzzle[Any]) -> str:
    """BurrTools can allow gaps only by making every cell optional, but here a plain board does."""
    draft = pittari.loads_draft(text := pittari.dumps(drawable(puzzle)))
    if {spot.get("role") for spot in draft["board"]} != {"optional"}:
        return text
    board = [spot | {"role": None} for spot in draft["board"]]
    return pittari.dumps_draft(draft | {"board": board, "empty": draft["empty"] or "any"}, text)


def catalog_entry(question: Question) -> None:
    if (text := catalog.find(question["name"])) is None:
        raise InputError(f"the catalog has no {quoted(question['name'])}")
    question.tell({"text": text})


def piece_set(question: Question) -> None:
    puzzle = drawable(Packing("1x1", question["name"], grid=question["grid"]))
    question.tell({"set": pittari.to_draft(puzzle)["pieces"]})


def facts(puzzle: Drawn) -> Json:
    own = _chess_facts(puzzle) if isinstance(puzzle, Chess) else _packing_facts(puzzle)
    rules = puzzle.describe().removeprefix(printable(f"{puzzle.title}: "))
    key = hashlib.sha256(json.dumps(puzzle.file_keys()).encode()).hexdigest()[:20]
    return {"draft": pittari.to_draft(puzzle), "rules": rules, "key": key, **own}


def _packing_facts(puzzle: Packing) -> Json:
    rules = puzzle.rules
    return {
        "kinds": [
            {"name": kind.name, **kind.copies._asdict(), **_poses(puzzle, kind.name)}
            for kind in rules.kinds
        ],
        "periods": rules.periods,
        "balanced": puzzle.area_adds_up,
        "slides": _may_slide(puzzle),
        "apart": rules.take_apart,
        "box": rules.box and {"cells": rules.box.cells, "outside": rules.box.outside},
    }


def _poses(puzzle: Packing, name: str) -> Json:
    pieces, turns, flips = zip(*puzzle.poses(name), strict=True)
    poses = [
        [{"at": cell, "colour": colour or ""} for cell, colour in zip_longest(p.cells, p.colours)]
        for p in pieces
    ]
    return {"poses": poses, "turns": turns, "flips": flips}


def _may_slide(puzzle: Packing) -> bool:
    try:
        puzzle.taken_apart()
    except InputError:
        return False
    return True


def _chess_facts(puzzle: Chess) -> Json:
    letters = puzzle.letters
    upright = {"poses": [[{"at": [0] * len(puzzle.rules.board.sides)}]], "turns": [0], "flips": [0]}
    return {
        "kinds": [
            {"name": name, **unit.amount._asdict(), **upright}
            | {"figure": {"kind": unit.kind, "letter": letters[name], "side": unit.side}}
            for name, unit in puzzle.pieces.items()
        ],
        "periods": [],
        "balanced": True,
        "slides": False,
        "apart": False,
        "box": None,
    }
