"""The built-in puzzles are ordinary puzzle files. answers.tsv is for readers and tests.

A file may take an argument, as in "queens:8". Its first line then gives the default, as
`# argument: 8`, and `${argument}` stands wherever the value goes. The default also says what sort
of value it is: a number, a size, capital letters, or a fixed number of squares such as "A1,B2".
With "today" it is a date, which goes in as "Jan 25", and with "this-day" one that goes in as
"Sat Jan 25". `${length}` stands for the number of letters.
"""

import os
import re
import time
from functools import cache

from pittari.errors import InputError
from pittari.words import plain_letters, quoted

_FOLDER = os.path.dirname(__file__)
PREFIX = "catalog:"
"""This may stand before a catalog name, to tell it from a file's."""
_HEADER = re.compile(r"# argument: (\S+)\n")
_NUMBER = r"[1-9][0-9]{0,17}"
_SIZE = f"{_NUMBER}(x{_NUMBER}){{1,2}}"
_DATE = r"([0-9]{1,2})-([0-9]{1,2})"
_MONTHS = {
    "Jan": 31, "Feb": 29, "Mar": 31, "Apr": 30, "May": 31, "Jun": 30,
    "Jul": 31, "Aug": 31, "Sep": 30, "Oct": 31, "Nov": 30, "Dec": 31,
}  # fmt: skip
_WEEKDAYS = ("Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun")


def names() -> list[str]:
    return list(_names())


@cache
def _names() -> list[str]:
    files = os.listdir(_FOLDER)
    return sorted(file.removesuffix(".toml") for file in files if file.endswith(".toml"))


def usage(name: str) -> str:
    """Give a puzzle's name, with the form of its argument if it takes one."""
    header = _HEADER.match(_text(name))
    return name + (":" + _form(header[1]) if header else "")


def has(request: str) -> bool:
    return _parts(request)[0] in names()


def _parts(request: str) -> tuple[str, str, str]:
    return plain_letters(request).lower().removeprefix(PREFIX).partition(":")


def find(request: str) -> str | None:
    """Give the text of the puzzle file for "name" or "name:argument", or None if there is none."""
    name, colon, argument = _parts(request)
    if name not in names():
        return None
    text = _text(name)
    header = _HEADER.match(text)
    if header is None:
        if colon:
            raise InputError(f"this puzzle takes no argument; write just {name}")
        return text
    default = header[1]
    value = _FORMS[_form(default)](argument.strip() if colon else default, name, default)
    return text[header.end() :].replace("${argument}", value).replace("${length}", str(len(value)))


@cache
def _text(name: str) -> str:
    with open(os.path.join(_FOLDER, name + ".toml"), encoding="utf-8") as file:
        return file.read()


def _form(default: str) -> str:
    if default[0].isdigit():
        return "N" if default.isdigit() else "SIZE"
    if default.isupper():
        return "LETTERS" if default.isalpha() else "SQUARES"
    return "MM-DD" if default == "today" else "YYYY-MM-DD"


def _size(argument: str, name: str, default: str) -> str:
    argument = re.sub(" *[x×*] *", "x", argument.replace("✕", "x"))
    if not re.fullmatch(_NUMBER if default.isdigit() else _SIZE, argument):
        raise InputError(f"{quoted(argument)} is not a size; write it like {name}:{default}")
    return argument


def _letters(argument: str, name: str, default: str) -> str:
    letters = re.sub("[ ,]", "", argument).upper()
    if not re.fullmatch("[A-Z]+", letters):
        raise InputError(f"{quoted(argument)} is not some letters; write it like {name}:{default}")
    return letters


def _squares(argument: str, name: str, default: str) -> str:
    squares, wanted = re.findall("[A-Z][0-9]", argument.upper()), default.count(",") + 1
    is_all = "".join(squares) == re.sub("[ ,]", "", argument).upper()
    if not (is_all and len(set(squares)) == len(squares) == wanted):
        raise InputError(
            f"{quoted(argument)} is not {wanted} different squares; write it like {name}:{default}"
        )
    return " ".join(squares)


def _date(argument: str, name: str, _: str) -> str:
    match = re.fullmatch(_DATE, time.strftime("%m-%d") if argument == "today" else argument)
    for number, (month, days) in enumerate(_MONTHS.items(), 1):
        if match and int(match[1]) == number and 1 <= int(match[2]) <= days:
            return f"{month} {int(match[2])}"
    raise InputError(f"{quoted(argument)} is not a date; write the month first, like {name}:01-25")


def _date_with_weekday(argument: str, name: str, default: str) -> str:
    from datetime import date, datetime

    is_today = argument in ("today", default)
    try:
        day = date.today() if is_today else datetime.strptime(argument, "%Y-%m-%d")
    except ValueError:
        raise InputError(
            f"{quoted(argument)} is not a date; write the year first, like {name}:2025-01-25"
        ) from None
    return f"{_WEEKDAYS[day.weekday()]} {list(_MONTHS)[day.month - 1]} {day.day}"


_FORMS = {
    "N": _size,
    "SIZE": _size,
    "LETTERS": _letters,
    "SQUARES": _squares,
    "MM-DD": _date,
    "YYYY-MM-DD": _date_with_weekday,
}
"""Each reader takes an argument, the puzzle's name and the default, and gives the value."""
