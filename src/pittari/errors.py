"""These are the package's exceptions, and helpers that say where and what went wrong."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any

from pittari.words import folded, listed, printable, quoted

_MOST_COMPARED = 5000
_LONGEST_COMPARED = 100
_MOST_LISTED = 15


class PittariError(Exception):
    """This is the base of every exception that pittari raises on purpose."""

    def __str__(self) -> str:
        return printable(super().__str__())


class InputError(PittariError, ValueError):
    """A puzzle, a file or an argument cannot be used. The message says why.

    `cause` is what is wrong, and `where` is the file, line and key that it is in, outermost first.
    """

    def __init__(self, cause: str, where: Sequence[str] = ()) -> None:
        super().__init__(": ".join([*where, cause]))
        self.cause = cause
        self.where = tuple(where)


class InvalidSolutionError(PittariError):
    """A solution breaks one of the puzzle's rules. The message says which.

    `cells` are those that the message speaks of, if it speaks of any.
    """

    def __init__(self, message: str, cells: Iterable[tuple[int, ...]] = ()) -> None:
        super().__init__(message)
        self.cells = tuple(cells)


class DisagreementError(PittariError):
    """Two ways to one answer differ, so neither is given. Pittari or the machine is at fault."""


class StoppedError(PittariError):
    """The run was cancelled, or ran out of time, before it was over.

    If the most or the fewest were sought, `solution` is the best so far, with `best` of them, and
    no solution can do better than `bound`.
    """

    solution: Any = None
    partial: Any = None
    """If a first solution was sought, this is a picture of the most pieces that fitted, or None."""
    best: int | None = None
    bound: int | None = None


class TimeLimitError(StoppedError, TimeoutError):
    """The time ran out."""


class MemoryLimitError(PittariError, MemoryError):
    """The answer cannot be found within the memory allowed."""


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put a file, line or key in front of any InputError raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(error.cause, (place, *error.where)) from None


def missing_extra(extra: str, what: str) -> InputError:
    """Make the error for `what`, such as "a PNG picture", when the extra that it needs is absent.

    The advice installs from a clone, since the package is in no public index.
    """
    return InputError(
        f'{what} needs an extra; in a clone of pittari, run: pip install ".[{extra}]"'
    )


def suggestion(word: object, known: Collection[str]) -> str:
    """Say what the writer of an unknown word probably meant."""
    import difflib

    word = word if isinstance(word, str) else quoted(word)
    close = [other for other in known if other.lower() == word.lower()]
    if not close and len(word) <= _LONGEST_COMPARED:
        some = {other.lower(): other for other in islice(known, _MOST_COMPARED)}
        close = [some[other] for other in difflib.get_close_matches(word.lower(), some, n=1)]
    if close:
        return f"did you mean {quoted(close[0])}?"
    if not 0 < len(known) <= _MOST_LISTED:
        return "check its spelling"
    return "use " + listed([quoted(choice) for choice in known], "or")


def unknown(
    noun: str, name: object, known: Collection[str], where: Sequence[str] = ()
) -> InputError:
    """Make the error for a name that none of the puzzle's pieces, labels or the like has."""
    return InputError(f"there is no {noun} {quoted(name)}; {suggestion(name, known)}", where)


def keyword(value: object, known: Collection[str], key: str) -> str:
    """Read one of the known words, in any letter case."""
    word = folded(value) if isinstance(value, str) else None
    if word is None or word not in known:
        raise InputError(f"{key}: unknown value {quoted(value)}; {suggestion(value, known)}")
    return word


def whole_number(value: object, least: int, key: str) -> int:
    """Read an int, or the like of one, such as NumPy's."""
    if not hasattr(value, "__index__") or (number := int(value.__index__())) < least:
        raise InputError(f"{key}: expected a whole number from {least} up, not {quoted(value)}")
    return number
