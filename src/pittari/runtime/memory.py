"""This module works out how much memory a run may take."""

import os
import re
from collections.abc import Callable
from functools import lru_cache
from time import monotonic

from pittari import limits
from pittari.errors import InputError, MemoryLimitError
from pittari.runtime.machine import free_memory
from pittari.words import quoted

_UNITS = "BKMGT"
_SIZE = r"\s*(\d{1,15}(?:\.\d+)?)\s*([KMGT])(?:I?B)?\s*"
_LARGEST = 2**60
_ALLOCATOR_SHARE = 0.1
_SECONDS_BETWEEN_LOOKS = 0.01
_SLIGHT = 2**20
_ALWAYS_ALLOWED = 32 * 2**20
"""The interpreter alone varies by nearly this much, so a smaller growth says nothing."""


def read_bytes(value: object) -> int:
    if type(value) is int and value > 0:
        return min(value, _LARGEST)
    if isinstance(value, str) and (match := re.fullmatch(_SIZE, value.upper())) and float(match[1]):
        return min(int(float(match[1]) * 1024 ** _UNITS.index(match[2])), _LARGEST)
    raise InputError(f'memory: {quoted(value)} is not a size; write it like "500MB" or "2GB"')


def written(size: float) -> str:
    power = min(max(int(size), 1).bit_length() - 1, 40) // 10
    return f"{size / 1024**power:.4g} {_UNITS[power]}{'B' * (power > 0)}"


def default_limit() -> int:
    """Give the bytes that the process holds, plus half of those that are free."""
    return resident() + free_memory() // 2


def for_tables(limit: int) -> int:
    """Give what is left of a limit for a sweep. A large host program takes at most half of it."""
    return int((limit - min(resident(), limit // 2)) * (1 - _ALLOCATOR_SHARE))


def spare(limit: int | None) -> int:
    """Give the bytes for tables, under the user's limit or else the default."""
    return for_tables(limit or default_limit())


def watcher(limit: int | None) -> Callable[[], None]:
    """Make a check that raises once the process has grown by more than a limit allows."""
    start, due, allowed = 0, 0.0, 0

    def check() -> None:
        nonlocal start, due, allowed
        if not (coming := limits.reserved()) and monotonic() < due:
            return
        due = (now := monotonic()) + _SECONDS_BETWEEN_LOOKS
        held = resident() if coming > _SLIGHT else _resident_in(now // _SECONDS_BETWEEN_LOOKS)
        start = start or held
        if (growth := held + coming - start) > _ALWAYS_ALLOWED:
            allowed = allowed or limit or default_limit()
            if growth > allowed - min(start, allowed // 2):
                raise MemoryLimitError(
                    f"building the problem needs more than the {written(allowed)} of memory"
                    " allowed; raise the memory limit"
                )

    return check


@lru_cache(maxsize=1)
def _resident_in(_period: float) -> int:
    """Runs that are shorter than the time between looks share one look."""
    return resident()


def resident() -> int:
    """Give the bytes that this process holds. A call takes some microseconds."""
    try:
        with open("/proc/self/statm", "rb", buffering=0) as file:
            return int(file.read(100).split()[1]) * os.sysconf("SC_PAGE_SIZE")
    except OSError:
        # Importing psutil takes longer than many a puzzle, so Linux is asked directly.
        import psutil

        return psutil.Process().memory_info().rss
