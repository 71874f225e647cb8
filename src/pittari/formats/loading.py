"""Find a puzzle by its path or its name, and read it."""

import io
import os
import re
from collections.abc import Mapping
from contextlib import AbstractContextManager
from typing import Any

from pittari import catalog, limits
from pittari.api.puzzle import Puzzle
from pittari.errors import InputError, keyword, located, suggestion, whole_number
from pittari.words import listed, quoted

FORMATS = {".toml": "toml", ".dlx": "dlx", ".xmpuzzle": "xmpuzzle", ".csv": "csv", ".tsv": "csv"}
"""This gives the format that `load` reads, for each extension."""
_OF_TAKING_APART = ("box", "take_apart", "turning")
_TABLES = {"dlx": "a DLX file", "csv": "a 0/1 matrix", "regions": "a level"}
"""These formats are just lines of words, so one text might be in several."""
_SAID_SO = {
    "dlx": "for a DLX file, give it the extension .dlx",
    "csv": "for a 0/1 matrix, give it the extension .csv, with a name such as r1 before each row",
    "regions": "for a level, give it to --regions",
}
_SNIFFED = 1_000_000
_LIKE_TOML = (
    r"(?im)^[^\S\n]*+(\[[ \t]*(pieces?|chess)\b|\w++ =[ \"]"
    r"|[\"']?\w++[\"']?[^\S\n]*+[=\uff1d]\s*+[\"'\u201c\u2018]"
    r"|(board|title|shape|regions|pieces)(\s*+=|: ))"
)


def load(
    source: str | os.PathLike[str], /, *, problem: int | None = None, **changes: Any
) -> Puzzle[Any]:
    """Read a puzzle from a file, from standard input ("-"), or from the catalog ("queens:8").

    The source may also be the address of a Star Battle on puzz.link.

    If a file has a catalog puzzle's name, write "./name" or "catalog:name". `changes` replace keys
    of a puzzle file, as in `load("soma", board="9x3x1")`; `copies` and `orientations` then hold for
    every piece. `problem`, from 1, picks one of a file that has several.
    """
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"expected a path or a catalog name, not {quoted(source)}")
    path = os.fspath(source)
    with located("standard input" if path == "-" else quoted(path) if "\n" in path else path):
        if isinstance(source, str) and (entry := _catalog_entry(source)) is not None:
            return _read(entry, "toml", problem, changes)
        from pittari.formats import text  # The catalog is spared its imports.

        if path != "-" and not os.path.lexists(path):
            from pittari.families.chess.regions import is_address

            if is_address(path):
                return loads(path, format="regions", problem=problem, **changes)
            raise InputError(_not_found(path))
        form = FORMATS.get(os.path.splitext(path)[1].lower())
        with text.opened(path) as stream:
            if form == "xmpuzzle" or _is_xmpuzzle(stream):
                form, content = "xmpuzzle", _unpacked(stream)
            else:
                toml = form == "toml"
                limit = limits.PUZZLE_FILE_CHARACTERS if toml else limits.FILE_CHARACTERS
                content = text.read(stream, limit)
        if form == "csv":  # A spreadsheet may also hold a level.
            return _read_table(text.plain_lines(content), [form], problem, changes)
        return loads(content, format=form, problem=problem, **changes)


def read_text(source: str | os.PathLike[str] | bytes, /) -> str:
    """Give the text of a file, or of its bytes, as `load` reads it.

    It may be in UTF-8, UTF-16 or UTF-32, and gets plain newlines. A BurrTools file is unpacked.
    """
    from pittari.formats import text

    opened: AbstractContextManager[Any] = (
        io.BufferedReader(io.BytesIO(source))
        if isinstance(source, bytes)
        else text.opened(os.fspath(source))
    )
    with opened as stream:
        return text.plain_lines(_unpacked(stream) if _is_xmpuzzle(stream) else text.read(stream))


def _is_xmpuzzle(stream: io.BufferedReader) -> bool:
    """Say whether it starts like gzip or XML."""
    return stream.peek(5).startswith((b"\x1f\x8b", b"<?xml"))


def _unpacked(stream: io.BufferedReader) -> str:
    from pittari.formats.xmpuzzle.document import unpacked

    return unpacked(stream.read(limits.XML_BYTES + 1))


def _catalog_entry(name: str) -> str | None:
    if catalog.has(name) and os.path.isfile(name) and not name.startswith(catalog.PREFIX):
        raise InputError(
            f"this is both a file and a puzzle of the catalog; write ./{name} for the file, or"
            f" {catalog.PREFIX}{name} for the catalog's"
        )
    return catalog.find(name)


def loads(
    source: str, /, *, format: str | None = None, problem: int | None = None, **changes: Any
) -> Puzzle[Any]:
    """Read a puzzle from the text of a file.

    The format is "toml", "dlx", "xmpuzzle", "csv" or "regions". By default the text tells which.
    """
    from pittari.formats import text

    if not isinstance(source, str):
        raise InputError(f"expected the text of a puzzle file, not {quoted(source)}")
    limits.require(len(source), limits.FILE_CHARACTERS, "characters")
    source = text.plain_lines(source)
    known = dict.fromkeys([*FORMATS.values(), *_TABLES])
    format = _format_of(source) if format is None else keyword(format, known, "format")
    if format is None:
        return _read_table(source, ["dlx", "csv"], problem, changes)
    return _read(source, format, problem, changes)


def _read(source: str, format: str, problem: int | None, changes: Mapping[str, Any]) -> Puzzle[Any]:
    problem = None if problem is None else whole_number(problem, 1, "problem")
    # BurrTools' files do not say how the pieces come apart, so those keys may be added.
    fixed = changes.keys() - (_OF_TAKING_APART if format == "xmpuzzle" else ())
    if fixed and format not in ("toml", "regions"):
        raise InputError(f"the {min(fixed)} of a .{format} file cannot be changed")
    if format == "xmpuzzle":
        from pittari.formats.xmpuzzle.reader import read_xmpuzzle

        packing = read_xmpuzzle(source, problem or 1)
        return packing.replace(**changes) if changes else packing
    if format != "toml" and (problem or 1) > 1:
        raise InputError(f"there is no problem {problem}; it has one")
    if format in ("toml", "regions"):
        from pittari.formats.puzzle_file import read_puzzle

        if format == "regions":
            return read_puzzle("", {"regions": source, **changes})
        return read_puzzle(source, changes, problem or 1)
    if format == "csv":
        from pittari.formats.csv_reader import read_csv

        return read_csv(source)
    from pittari.formats.dlx_reader import read_dlx

    return read_dlx(source)


def _read_table(
    source: str, covers: list[str], problem: int | None, changes: Mapping[str, Any]
) -> Puzzle[Any]:
    """Lines of words are a level, or in one of the formats of `covers`. Just one may read them."""
    from pittari.families.chess.regions import resembles_level
    from pittari.formats.csv_reader import resembles_matrix
    from pittari.formats.dlx_reader import resembles_dlx

    tests = {"dlx": resembles_dlx, "csv": resembles_matrix, "regions": resembles_level}
    formats = [each for each in (*covers, "regions") if tests[each](source)]
    if not formats:  # Only the message is at stake.
        is_lettered = covers == ["csv"] and source.strip() and not re.search("[01]", source)
        formats = ["regions"] if is_lettered and "\n" in source.strip() else covers[:1]
    if len(formats) > 1:
        valid = [each for each in formats if _is_valid(source, each)]
        if len(valid) > 1:
            raise InputError(
                f"it is unclear whether this is {listed([_TABLES[each] for each in valid], 'or')};"
                f" {'; '.join(_SAID_SO[each] for each in valid)}"
            )
        formats = valid or formats
    if formats[:1] == covers:
        return _read(source, formats[0], problem, changes)
    with located(f"taken for {_TABLES[formats[0]]}"):
        return _read(source, formats[0], problem, changes)


def _is_valid(source: str, format: str) -> bool:
    try:
        _read(source, format, None, {})
    except InputError:
        return False
    return True


def _format_of(source: str) -> str | None:
    """Tell a text's format, or give None if it is just lines of words."""
    start = source[:_SNIFFED].lstrip()
    if start.startswith(("<?xml", "<puzzle ")):
        return "xmpuzzle"
    if start.startswith(("{\\rtf", "%PDF-")):
        raise InputError("this is a formatted document; save it as plain text")
    if re.match(r'\[?\s*\{\s*"', start):
        raise InputError("this is JSON, but a puzzle is a TOML, DLX, CSV or BurrTools file")
    if re.fullmatch(r"[#*■.?\s]+", start) and len(start.split()) > 1:
        raise InputError('this is only a drawing; put it between board = """ and """')
    return "toml" if re.search(_LIKE_TOML, start) or not start else None


def catalog_puzzles() -> dict[str, str]:
    """Give the title of each puzzle of the catalog, by a name that `load` takes."""
    import tomllib

    # The large sets take seconds to build, so only their files are read.
    return {name: tomllib.loads(catalog.find(name) or "")["title"] for name in catalog.names()}


def _not_found(path: str) -> str:
    if "\n" in path:
        return "there is no such file; for the text of a puzzle, use loads()"
    if os.path.lexists(path + ".toml"):
        return f"there is no such file; did you mean {quoted(path + '.toml')}?"
    if os.sep in path or "." in path:
        return "there is no such file"
    name = path.removeprefix(catalog.PREFIX).partition(":")[0]
    return f"there is no such file or catalog puzzle; {suggestion(name, catalog.names())}"
