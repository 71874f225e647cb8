"""The page may ask these questions."""

from collections.abc import Callable

from pittari.studio import exports, playing, reading, solving, stepping
from pittari.studio.question import Question

Verb = Callable[[Question], None]

QUICK: dict[str, Verb] = {
    "read": reading.read,
    "write": reading.write,
    "open": reading.open_file,
    "entry": reading.catalog_entry,
    "catalog": solving.catalog_entries,
    "set": reading.piece_set,
    "start": playing.start,
    "export": exports.export,
}
VERBS: dict[str, Verb] = QUICK | {
    "covers": solving.catalog_covers,
    "solutions": solving.solutions,
    "count": solving.count,
    "unique": solving.unique,
    "verdict": playing.verdict,
    "hint": playing.hint,
    "challenge": playing.challenge,
    "level": playing.level,
    "booklet": playing.booklet,
    "steps": stepping.steps,
}
