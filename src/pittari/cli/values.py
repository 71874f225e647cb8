"""Read the options that change a puzzle. A drawing may be typed, or be in a file."""

import os
import re
from collections.abc import Callable
from typing import Any

import pittari
from pittari.errors import InputError, located

_FILE_NAME = r"(?is).*\w\.(txt|text|csv|tsv|jsonl?)"


def options() -> dict[str, Any]:
    """Give the `option` of each field that has one, by its key."""
    fields = [*pittari.Packing.fields.items(), *pittari.Chess.fields.items()]
    return {key: field.option for key, field in fields if field.option}


def flag(key: str) -> str:
    name: str = options()[key].flag or key
    return "--" + name.replace("_", "-")


def taken_from(given: dict[str, Any]) -> dict[str, Any]:
    """Take the options that stand for keys out of a dict, and give those keys."""
    keys = {}
    for key, option in options().items():
        if (value := given.pop(key, None)) in (None, ()):
            continue
        typed = list(value) if option.repeats else [value]
        if option.resembles:
            typed = [_of_any_file(each, key, option.resembles) for each in typed]
        elif option.from_file:
            typed = [text_of(each, flag(key)) for each in typed]
        keys[key] = option.gather(typed) if option.repeats else typed[0]
    return keys


def text_of(value: str, option: str) -> str:
    """Give the value, or the text of the file that it names if it ends like a text file's name."""
    if re.fullmatch(_FILE_NAME, value) and "\n" not in value:
        return _contents(value, option)
    if os.path.splitext(value)[1] and os.path.isfile(value):
        raise InputError(
            f"{option} {value}: only a .txt, .csv, .tsv or .json file is read; rename it, or"
            f' give its text, as in {option} "$(cat {value})"'
        )
    return value


def _contents(path: str, option: str) -> str:
    with located(f"{option} {path}"):
        # On a line of its own, the first row's indentation counts like the others'.
        return "\n" + pittari.read_text(path)


def _of_any_file(value: str, key: str, is_level: Callable[[str], bool]) -> str:
    """A file of regions may have any name, since hardly any name is itself a level."""
    if value != "-" and (not os.path.exists(value) or os.path.isdir(value)):
        return text_of(value, flag(key))
    if is_level(value) and not re.fullmatch(_FILE_NAME, value) and value[:1].isalnum():
        raise InputError(
            f"{flag(key)} {value} is both a file and a level; write ./{value}"
            f" for the file, or {value}/ for the level"
        )
    return _contents(value, flag(key))
