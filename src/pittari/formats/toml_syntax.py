"""Parse TOML, and say what was probably meant where it is not valid."""

import re
import tomllib
from typing import Any

from pittari import limits
from pittari.errors import InputError
from pittari.words import quoted

_CURLY = "[\u2018-\u201f\uff02\uff07]"
_KEY = r"""[ \t]*+(?:[\w-]++|"[^"\n]{0,99}+"|'[^'\n]{0,99}+')[ \t]*+"""
_DEEP_KEY = rf"(?m)(?:^[ \t\[]*+|[{{,]){_KEY}(?:\.{_KEY}){{{limits.NESTING},}}+[=\]]"
_ROW_BESIDE_QUOTES = (
    r"""(?im)^[ \t]*+(?:board|shape|pieces|placed|colou?rs)[ \t]*+=[ \t]*+(?:"{3}|'{3})"""
    r"""[^\n"'\\]++\n(?: [^\n"']*+\n)*?(?: ++[^\n"' ][^\n"']*+\n? *+)(?:"{3}|'{3})"""
)


def parse(text: str) -> dict[str, Any]:
    limits.require(len(text), limits.PUZZLE_FILE_CHARACTERS, "characters")
    # Spaces after opening quotes would count as a drawing's first line.
    text = "\n".join(map(str.rstrip, text.split("\n")))
    # The parser's time and memory grow with the square of a dotted key's length.
    if text.count(".") >= limits.NESTING and re.search(_DEEP_KEY, text):
        raise _too_deep()
    try:
        table = tomllib.loads(text)
    except RecursionError:
        raise _too_deep() from None
    except tomllib.TOMLDecodeError as error:
        raise InputError(_syntax_message(str(error), text)) from None
    except ValueError:
        raise InputError("a number has too many digits") from None
    _refuse_depth(table)
    if "\n " in text and (match := re.search(_ROW_BESIDE_QUOTES, text)):
        raise InputError(
            f"line {_line_at(text, match.start())}: the first row is beside the quotes and the"
            " others are indented, so it is unclear how they line up; start it on a line of its own"
        )
    return table


def _refuse_depth(table: dict[str, Any]) -> None:
    level: list[Any] = [table]
    for _ in range(limits.NESTING + 1):
        inner = (v for each in level for v in (each.values() if isinstance(each, dict) else each))
        level = [value for value in inner if isinstance(value, dict | list)]
    if level:
        raise _too_deep()


def _too_deep() -> InputError:
    return InputError(f"brackets or keys are nested too deeply; the limit is {limits.NESTING}")


def _line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1


def _syntax_message(complaint: str, text: str) -> str:
    cause, _, place = complaint.rpartition(" (at ")
    cause = cause[:1].lower() + cause[1:]
    lines = text.rstrip("\n").split("\n")
    match = re.match(r"line (\d+)", place)
    number = min(int(match[1]), len(lines)) if match else len(lines)
    if curly := re.search(f"(?m){_CURLY}{{3}}$", text):
        number = min(number, _line_at(text, curly.start()))
    elif match is None and text.count('"""') % 2:
        opening = _line_at(text, text.rindex('"""'))
        return f'line {opening}: this drawing never ends; close it with """'
    if "'\\'" in cause:  # It is reported after the character that follows.
        number = _line_at(text, text.rfind("\\", 0, len("\n".join(lines[:number]))))
    line = lines[number - 1].strip(" \t")
    return f"line {number}: {quoted(line)} is not valid TOML: {_likely_fix(line[:1000], cause)}"


def _likely_fix(line: str, cause: str) -> str:
    bare = re.sub(r'"[^"]*"', '""', line)
    if re.search(_CURLY, bare):
        return 'it has curly quotes; use straight ones (")'
    if line.startswith("```"):
        return "it is Markdown's fence round the text; remove it"
    if "twice" in cause or "overwrite" in cause:
        return "this name or key is given twice; remove one, or rename it"
    if "'\\'" in cause:
        return "a drawing with \\ in it goes between triple single quotes (''')"
    if odd := re.search(r"[^\w\t -~×]", bare.partition("#")[0]):
        return f"it has {_named(odd[0])}; type an ordinary character in its place"
    if match := re.fullmatch(r"\[pieces\.([^\"]*[^A-Za-z0-9_\"-][^\"]*)\]", line):
        return f'such a name needs quotes, like [pieces."{match[1]}"]'
    if (match := re.match(r"([^=\"]*[^\s=\"])\s*=", line)) and re.search(r"[^!-~]|'", match[1]):
        return f'such a name needs quotes, like "{match[1]}" = ...'
    if match := re.fullmatch(r"([\w-]+)\s*=\s*([^\s\"'\[{][^\"']*)", line):
        return f'text needs quotes, like {match[1]} = "{match[2]}"'
    if line.count('"') == 1 or line.endswith("="):
        return 'a drawing of several lines goes between triple quotes (""")'
    if re.match(r"[\w-]+\s*:", line):
        return "write = between a key and its value"
    if bare.count("{") > bare.count("}"):
        return "a table in { } must be on one line"
    return cause


def _named(char: str) -> str:
    import unicodedata

    return f"the character U+{ord(char):04X} {unicodedata.name(char, '')}".rstrip()
