"""Read an exact cover problem from a 0/1 matrix in a CSV file."""

import csv
import io
from collections.abc import Hashable, Sequence
from functools import lru_cache

from pittari.api.cover import Cover
from pittari.errors import InputError
from pittari.words import counted, quoted

Row = tuple[int, list[str]]
"""A row is a line's number and its fields."""

_DELIMITERS = ",;\t "
_WORDS = {"": 0, "false": 0, "true": 1}


def read_csv(text: str) -> Cover:
    """The columns are the items, and the rows the options. Without names, both count from 1."""
    rows = _rows(text)
    header = rows.pop(0) if rows and _is_header(rows[0][1]) else None
    if not rows:
        raise InputError("there are no rows of zeros and ones")
    width = len(rows[0][1])
    for number, fields in rows:
        if len(fields) != width:
            raise InputError(
                f"line {number} has {counted(len(fields), 'field')}, but line {rows[0][0]} has"
                f" {width}"
            )
    firsts = [fields[0] for _, fields in rows]
    cornerless = header is not None and (len(header[1]) == width - 1 or not header[1][0])
    skip = int(width > 1 and (cornerless or _are_names(firsts)))
    items: Sequence[Hashable] = range(1, width - skip + 1)
    if header:
        if len(header[1]) not in (width, width - skip):
            raise InputError(
                f"line {header[0]} names {counted(len(header[1]), 'column')}, but line"
                f" {rows[0][0]} has {width}"
            )
        items = _distinct(header[1][skip - width :], "columns")
    names = _distinct(firsts, "rows") if skip else range(1, len(rows) + 1)
    gaps = not _writes_zeros([(number, fields[skip:]) for number, fields in rows])
    options = [[items[at - skip] for at in _ones(row, skip, gaps)] for row in rows]
    return Cover(dict(zip(names, options, strict=True)), items=items)


def resembles_matrix(text: str) -> bool:
    """Tell whether the last line is of zeros and ones, perhaps after its name."""
    fields = _fields(_last_line(text), _delimiter(text))
    return len(fields) > 1 and any(fields[1:]) and all(map(_is_bit, fields[1:]))


def _last_line(text: str) -> str:
    return text.rstrip(_DELIMITERS + '\n"').rpartition("\n")[2][:100_000]


def _fields(line: str, delimiter: str) -> list[str]:
    fields = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    return [field.strip() for field in fields]


def _delimiter(text: str) -> str:
    """Pick the delimiter that leaves least of the last line unexplained, then gives most fields."""

    def fit(delimiter: str) -> tuple[int, int, bool]:
        fields = _fields(_last_line(text), delimiter)
        strangers = sum(len(field) for field in fields if not _is_bit(field))
        return -strangers, len(fields), delimiter != " " and delimiter in text

    return max(_DELIMITERS, key=fit)


def _rows(text: str) -> list[Row]:
    """Give the rows that are not blank, a title or a comment, without any blank columns."""
    delimiter = _delimiter(text)
    lines = (line.strip() for line in io.StringIO(text)) if delimiter == " " else io.StringIO(text)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [field.strip() for field in fields]) for fields in reader]
    except csv.Error as error:
        raise InputError(f"line {reader.line_num}: {error}") from None
    rows = [row for row in rows if any(row[1])]
    if _writes_zeros(rows):
        used = {at for _, fields in rows for at, field in enumerate(fields) if field}
        rows = [(n, [field for at, field in enumerate(row) if at in used]) for n, row in rows]
    while len(rows) > 1 and _is_title(rows[0][1], len(rows[-1][1])):
        del rows[0]
    return rows


def _is_title(fields: list[str], width: int) -> bool:
    alone = width > 1 and not (_is_bit(fields[0]) or any(fields[1:]))
    return alone or (fields[0].startswith("#") and len(fields) != width)


def _writes_zeros(rows: list[Row]) -> bool:
    """If a table has no zeros, its blanks stand for them."""
    return any(field and _bit(field) == 0 for _, fields in rows for field in fields)


@lru_cache(64)
def _bit(field: str) -> int | None:
    try:
        return {0.0: 0, 1.0: 1}.get(float(field.replace(",", ".")))
    except ValueError:
        return _WORDS.get(field.lower())


def _is_bit(field: str) -> bool:
    return _bit(field) is not None


def _is_header(fields: list[str]) -> bool:
    """The first field is left out where it may be a row's name, or the corner above those."""
    if fields == ["", "0", "1"][: max(2, len(fields))]:  # So pandas heads a narrow table.
        return True
    return _are_names(fields) or (len(fields) > 1 and _are_names(fields[1:]))


def _are_names(fields: list[str]) -> bool:
    """Names are words, or numbers that count up. Other numbers are more likely slips."""
    if all(map(_is_bit, fields)):
        return False
    counting = ([str(start + n) for n in range(len(fields))] for start in (0, 1))
    words = all(any(map(str.isalpha, field)) and not _is_bit(field) for field in fields)
    return words or fields in counting or (len(fields) > 2 and not any(map(_is_bit, fields)))


def _distinct(names: list[str], what: str) -> list[str]:
    seen = set()
    for name in names:
        if name in seen:
            raise InputError(f"two {what} are named {quoted(name)}; rename one")
        seen.add(name)
    return names


def _ones(row: Row, skip: int, gaps: bool) -> list[int]:
    """With `gaps`, an empty field is 0. Otherwise its value is missing."""
    number, fields = row
    bits = [_bit(field) if field or gaps else None for field in fields]
    if None in bits[skip:]:
        at = bits.index(None, skip)
        raise InputError(f"line {number}, column {at + 1}: {quoted(fields[at])} is neither 0 nor 1")
    return [at for at in range(skip, len(bits)) if bits[at]]
