"""Input past these sizes is refused, and these checks keep a build within a run's limits.

docs/limits.md lists the sizes for users, in the same order.
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import chain, compress
from typing import TypeVar

from pittari.errors import InputError

PUZZLE_FILE_CHARACTERS = 32_000_000
FILE_CHARACTERS = 256_000_000
"""This bounds any other text file, or one line of solutions."""
NESTING = 32
XML_BYTES = 64 * 2**20
XML_TAGS = 4_000_000
XML_COLOURS = 63
ARRAY_ENTRIES = 16_000_000

CELLS = 4_000_000
BOXED_CELLS = 2_000_000
COORDINATE = 1_000_000_000
NAMED_SIDE = 200
AMOUNT_DIGITS = 30
VALUE = 100_000
POLYFORMS = 1_000_000
CHESS_STEP = 1_000_000

PLACEMENT_CELLS = 100_000_000
"""This bounds the cells of all the ways to place every piece, added up."""
SYMMETRY_SIZE = 40_000_000
"""This bounds symmetries times options. Only a wrapped board has so many."""
CHESS_PLACEMENTS = 1_000_000
"""This bounds squares times kinds of piece, where a chess problem is searched."""
CHESS_ATTACKS = 20_000_000
SLIDING_PIECES = 64
SLIDING_LENGTH = 250
SLIDING_SPREAD = 1_000_000
"""kernel/disassembly/place.hpp holds no greater offset."""
TURNING_IN_ANY_GROUP = 7
"""Of up to so many interlocked pieces, any group may turn. Of more, one piece or two may."""
TURNING_POSITIONS = 20_000
"""Turns are tried from so many of the positions that slides join."""
TURNING_POSES_PER_FLOOD = 30_000
TURNING_POSES = 300_000
"""The search for turns gives up on some pieces after so many poses, and so does that for twists."""

PROOF_PIECES = 5_000_000
"""This bounds the pieces of all the solutions that a proof lists, added up."""
PROOF_LITERALS = 50_000_000

PRINTED_CELLS = 100_000
PRINTED_BALLS = 1000
PNG_SOLUTIONS = 1000


def require(size: int, limit: int, what: str, remark: str = "") -> None:
    if size > limit:
        shown = f"{size:,}" if size < 10**40 else "countless"
        raise InputError(f"{shown} {what} are more than the limit of {limit:,}{remark}")


_Item = TypeVar("_Item")
_BETWEEN_POLLS = (True,) * 1024
_SIZED = (list, tuple, dict, range)

_coming: ContextVar[int] = ContextVar("coming", default=0)
_check: ContextVar[Callable[[], None] | None] = ContextVar("check", default=None)


@contextmanager
def watched(check: Callable[[], None]) -> Iterator[None]:
    """Within this, `poll` calls `check`, which raises if a run's time or memory is used up."""
    token = _check.set(check)
    try:
        yield
    finally:
        _check.reset(token)


def poll() -> None:
    """Code that builds a problem calls this often. It is not handed a run, as it builds lazily."""
    if check := _check.get():
        check()


def polled(items: Iterable[_Item]) -> Iterable[_Item]:
    """Give the same items, with a poll after every thousand or so. Each costs some nanoseconds."""
    if isinstance(items, _SIZED) and len(items) <= len(_BETWEEN_POLLS):
        return items
    return compress(items, chain.from_iterable(_polling()))


def _polling() -> Iterator[tuple[bool, ...]]:
    while True:
        yield _BETWEEN_POLLS
        poll()


def reserve(size: int) -> None:
    """Poll as if so many more bytes were held, before a step that cannot be stopped takes them."""
    token = _coming.set(size)
    try:
        poll()
    finally:
        _coming.reset(token)


def reserved() -> int:
    """A check of memory adds these bytes to those that the process holds."""
    return _coming.get()
