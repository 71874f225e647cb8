"""tomlkit cannot make these edits of a TOML text, or not without moving or losing a comment."""

import re
import tomllib
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from difflib import SequenceMatcher
from typing import Any

import tomlkit

from pittari.formats.toml_writer import toml_value, write_puzzle

_TOKEN = re.compile(
    r'"""(?:[^\\]|\\.)*?"{3,5}|"(?:[^"\\\n]|\\.)*+"|'
    r"'''.*?'{3,5}|'[^'\n]*+'|#[^\n]*+|[\w-]++|[\[\]{}\n]",
    re.DOTALL,
)


def _statements(text: str) -> list[str]:
    """Cut a text into its lines, but keep whole each value that takes several."""
    found, start, depth = [], 0, 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if token[0] == "\n" and not depth:
            found.append(text[start : token.end()])
            start = token.end()
    return [*found, text[start:] + "\n"] if text[start:] else found


def _comments(text: str) -> list[str]:
    return [token.rstrip() for token in _TOKEN.findall(text) if token.startswith("#")]


def with_comments(text: str, earlier: str) -> str:
    """Put back, each on a line of its own and near its place, the comments that a text has lost."""
    if not (lost := Counter(_comments(earlier)) - Counter(_comments(text))):
        return text
    old, new, merged = _statements(earlier), _statements(text), []
    for _, first, last, start, end in SequenceMatcher(None, old, new, False).get_opcodes():
        here = Counter(_comments("".join(old[first:last])))
        missing = (here - Counter(_comments("".join(new[start:end])))) & lost
        lost -= missing
        merged += [*(comment + "\n" for comment in missing.elements()), *new[start:end]]
    return "".join(merged)


def with_keys(text: str, keys: Mapping[str, Any]) -> str:
    """Add keys of a puzzle file: the title first, tables last, and others after the last such."""
    if not keys:
        return text
    lines = _statements(text)
    starts = [line.lstrip()[:1] for line in lines]
    head = starts.index("[") if "[" in starts else len(lines)
    values = [number for number in range(head) if starts[number] not in ("", "#")]
    after = values[-1] + 1 if values else starts[:head].index("") if "" in starts[:head] else head
    first = values[0] if values else after
    for key, value in keys.items():
        if key in ("pieces", "chess"):
            lines += ["\n"] * bool(lines and lines[-1].strip()) + [write_puzzle({key: value})]
        else:
            line = tomlkit.dumps({key: toml_value(key, value)})
            lines.insert(first if key == "title" else after, line)
            after += 1
    return "".join(lines)


def renamed(text: str, old: str, new: str) -> str:
    """Give a piece another name where it stands. Nothing changes if it is named in several keys."""
    name, wanted = tomlkit.key(new).as_string(), tomllib.loads(text)
    if not isinstance(pieces := wanted.get("pieces"), dict) or old not in pieces:
        return text
    wanted["pieces"] = {new if key == old else key: value for key, value in pieces.items()}
    for token in _TOKEN.finditer(text):
        if token[0] in (old, f"'{old}'", tomlkit.string(old).as_string()):
            attempt = text[: token.start()] + name + text[token.end() :]
            with suppress(tomllib.TOMLDecodeError):
                if tomllib.loads(attempt) == wanted:
                    return attempt
    return text
