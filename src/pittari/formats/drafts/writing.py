"""A draft is written into its puzzle file with as little change to the text as will do."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError
from tomlkit.items import InlineTable

from pittari.api.board_puzzle import BoardPuzzle
from pittari.errors import InputError
from pittari.families.schema import spelling
from pittari.formats import toml_editing
from pittari.formats.drafts.cell_keys import moved
from pittari.formats.drafts.keys import keys_of
from pittari.formats.drafts.making import Json
from pittari.formats.drafts.reading import SHARED, loads_draft, names_each_piece
from pittari.formats.puzzle_file import read_puzzle
from pittari.formats.text import plain_lines
from pittari.formats.toml_syntax import parse
from pittari.formats.toml_writer import toml_value, write_puzzle

_MARKS = {"optional", "barred", "colours", "labels", "placed", "walls", "regions", "each"}
"""What these keys say may depend on how the board is written."""
_DRAWN = {"shape", "shapes", "colours"}
"""These keys of a piece are rewritten together."""


def dumps_draft(draft: Json, text: str = "") -> str:
    """Give the puzzle file of a draft. It is valid only once the draft is a whole puzzle.

    If the `text` of an earlier file is given, it is edited in place. Its comments all stay, and so
    does the spelling of what has not changed.
    """
    parse(text := plain_lines(text))  # What is not even TOML must not be overwritten.
    keys = keys_of(draft)
    for attempt in _attempts(text, keys):
        with suppress(InputError):
            if _in_order(keys_of(loads_draft(attempt))) == _in_order(keys):
                return toml_editing.with_comments(attempt, text)
    return toml_editing.with_comments(write_puzzle(keys), text)


def _in_order(keys: Json) -> tuple[object, ...]:
    return keys, list(keys.get("pieces", ())), list(keys.get("chess", ()))


def _attempts(text: str, keys: Json) -> Iterator[str]:
    """Each changes more than the last. A new board may also change what the other keys mean."""
    neat = _neat(keys)
    with suppress(InputError, TOMLKitError):
        if parse(text):
            old = keys_of(loads_draft(text))
            changed = {key for key in old | keys if old.get(key) != keys.get(key)}
            if _in_order(old)[1:] != _in_order(keys)[1:]:
                changed |= {"pieces", "chess"}
            yield _edited(text, old, keys, neat, changed)
            changed |= _MARKS | {"grid", "board", *moved(keys, {})}
            for spelt in (neat, keys):
                yield _edited(text, old, keys, spelt, changed)
    yield write_puzzle(neat)


def _neat(keys: Json) -> Json:
    """A whole puzzle has drawings and the names of squares, where a draft has coordinates."""
    with suppress(InputError):
        puzzle = read_puzzle(write_puzzle(keys), {})
        assert isinstance(puzzle, BoardPuzzle)
        written = puzzle.file_keys()
        keys = keys | {key: written[key] for key in _MARKS & keys.keys() & written.keys()}
        if "pieces" in keys:
            keys["pieces"] = {
                name: piece | {k: v for k, v in written["pieces"][name].items() if k == "colours"}
                for name, piece in keys["pieces"].items()
            }
    return keys


def _edited(text: str, old: Json, new: Json, spelt: Json, changed: Collection[str]) -> str:
    """`old` and `new` are the keys of the two drafts, and `spelt` has the values to write."""
    was, now = list(old.get("pieces", ())), list(new.get("pieces", ()))
    for before, after in zip(was, now, strict=True) if len(was) == len(now) else ():
        if before not in now and after not in was:
            text = toml_editing.renamed(text, before, after)
            old = old | {"pieces": {after: old["pieces"][before], **old["pieces"]}}
    document, added = tomlkit.parse(text), {}
    written = {spelling(key): key for key in document}
    for key in (key for key in [*spelt, *written.keys() - spelt.keys()] if key in changed):
        table = document[written[key]] if key in written else None
        is_shared = key == "pieces" and not written.keys().isdisjoint(SHARED)
        if key == "pieces" and key in new and names_each_piece(table) and not is_shared:
            if more := _edit_pieces(table, old.get(key, {}), new[key], spelt[key]):
                added[key] = more
        elif key == "chess" and key in new and isinstance(table, dict):
            for kind in old[key] | new[key]:
                if old[key].get(kind) != new[key].get(kind):
                    _set(table, kind, new[key].get(kind))
        elif key in written and key in spelt and key not in ("pieces", "chess"):
            _set(document, written[key], _value(key, spelt[key], table))
        else:
            for gone in written.keys() & [key, *(SHARED if is_shared else ())]:
                del document[written[gone]]
            added |= {key: spelt[key]} if key in spelt else {}
    return toml_editing.with_keys(tomlkit.dumps(document), added)


def _edit_pieces(table: Any, old: Json, new: Json, spelt: Json) -> Json:
    """Give the new pieces that are to have tables of their own, at the end of the file."""
    more = {}
    for name in table.keys() - new.keys():
        del table[name]
    for name, keys in spelt.items():
        entry = table.get(name)
        if entry is not None and old[name] == new[name]:
            continue
        if isinstance(entry, dict):
            written = {spelling(key): key for key in entry}
            changed = {k for k in old[name] | keys if old[name].get(k) != new[name].get(k)}
            changed |= _DRAWN if changed & _DRAWN else set()
            for key in sorted(changed, key=lambda key: (key != "shape", key)):
                own = written.get(key, key)
                like = "/" if isinstance(entry, InlineTable) else entry.get(own)
                _set(entry, own, _value(key, keys[key], like) if key in keys else None)
            continue
        # It is written in the manner of the last piece, or as it was.
        model = list(table.values())[-1] if entry is None and table else entry
        if model is None or (isinstance(model, dict) and not isinstance(model, InlineTable)):
            more[name] = keys
        elif keys.keys() == {"shape"}:
            table[name] = _value("shape", keys["shape"], entry or "/")
        else:
            inline = tomlkit.inline_table()
            inline.update({key: _value(key, value, "/") for key, value in keys.items()})
            table[name] = inline
    return more


def _value(key: str, value: object, like: object) -> object:
    """A drawing stays on one line, with slashes, if the one that it replaces was so."""
    if isinstance(value, str) and isinstance(like, str) and "/" in like and key != "title":
        value = value.replace("\n", "/")
    return toml_value(key, value)


def _set(table: Any, key: str, value: object) -> None:
    if value is not None:
        table[key] = value
    elif key in table:
        del table[key]
