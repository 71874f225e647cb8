"""Read text files as people save them: in UTF-8, UTF-16 or UTF-32, with any line ending."""

import io
import json
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count

from pittari import limits
from pittari.errors import InputError

_NOT_TEXT = "[\0\ud800-\udfff]"
_BLOCK = 2**20


@contextmanager
def opened(path: str) -> Iterator[io.BufferedReader]:
    """Open a file, or standard input for "-"."""
    try:
        stream = open(0 if path == "-" else path, "rb", closefd=path != "-")  # noqa: SIM115
    except (OSError, ValueError) as error:
        raise InputError(f"cannot be read: {getattr(error, 'strerror', None) or error}") from None
    with stream:
        yield stream


def lines(stream: io.BufferedReader) -> Iterator[str]:
    """Give the lines of a stream, each ending in a plain newline if it had an ending."""
    text = _decoded(stream)
    for number in count(1):
        parts, size = [], 0
        while part := _checked(text.readline, number):
            parts.append(part)
            limits.require(size := size + len(part), limits.FILE_CHARACTERS, "characters in a line")
            if part.endswith("\n"):
                break
        if not parts:
            return
        yield "".join(parts).removeprefix("\ufeff")  # Joined files each had their mark.


def read(stream: io.BufferedReader, limit: int = limits.PUZZLE_FILE_CHARACTERS) -> str:
    """Read all of a stream, with plain newlines."""
    text = _decoded(stream)
    width = 4 if "32" in text.encoding else 2 if "16" in text.encoding else 1
    with suppress(OSError):  # It need not be a file.
        limits.require(os.fstat(stream.fileno()).st_size // width, limit, "characters")
    parts, size, number = [], 0, 1
    while part := _checked(text.read, number):
        parts.append(part)
        limits.require(size := size + len(part), limit, "characters or more")
        number += part.count("\n")
    return "".join(parts)


def plain_lines(text: str) -> str:
    """Make the newlines plain, and drop any byte-order mark at the start of a line."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.removeprefix("\ufeff").replace("\n\ufeff", "\n")


def _decoded(stream: io.BufferedReader) -> io.TextIOWrapper:
    encoding = json.detect_encoding(stream.peek(4)[:4])
    # A byte that does not decode becomes a lone surrogate, so that its line can be named.
    return io.TextIOWrapper(stream, encoding, errors="surrogateescape")


def _checked(take: Callable[[int], str], line: int) -> str:
    """Take the next block, which starts on `line`, and check that it is text."""
    with suppress(UnicodeError):
        part = take(_BLOCK)
        if (part.isascii() and "\0" not in part) or not (bad := re.search(_NOT_TEXT, part)):
            return part
        line += part.count("\n", 0, bad.start())
    raise InputError(
        f"line {line}: this is not UTF-8 or UTF-16 text; save it as plain text in UTF-8"
    )
