"""A drawing is read as marks at spots. A spot is a column, a row and a layer."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import islice

from pittari import limits
from pittari.errors import InputError
from pittari.geometry.grid import Cell

Marks = dict[Cell, str]

_WIDE_SPACE = "\u3000"
_UNSEEN = "[\u200b-\u200d\u2060\ufe0e\ufe0f\ufeff]"
_DOTS = "[·・･□]"
_FULL_WIDTH = {code + 0xFEE0: code for code in map(ord, "#*?^.01")}
_STRAY_INDENT = 4


def is_drawing(value: object) -> bool:
    layers = [value] if isinstance(value, str) else value
    return isinstance(layers, list | tuple) and all(isinstance(layer, str) for layer in layers)


def read_marks(drawing: str | Sequence[str]) -> tuple[Marks, int]:
    """Give everything in a drawing but spaces, and how much indentation was taken away."""
    texts = [drawing] if isinstance(drawing, str) else drawing
    require_drawable(texts)
    layers = list(map(_rows, texts))
    if not all(map(str.isascii, texts)):
        seen = map(narrowed, _as_seen([row for rows in layers for row in rows]))
        layers = [list(islice(seen, len(rows))) for rows in layers]
    drawn = [row for rows in layers for row in rows if row]
    indent = min(map(_indent, drawn), default=0)
    tops = {next(y for y, row in enumerate(rows) if row) for rows in layers if any(rows)}
    if len(tops) > 1:
        raise InputError(
            "the layers start with different numbers of blank lines, so it is unclear how they"
            " line up; draw an empty row with dots"
        )
    top = min(tops, default=0)
    marks: Marks = {}
    for z, rows in enumerate(layers):
        for y, row in enumerate(rows[top:]):
            limits.poll()
            if "\t" in row:
                place = row_name((0, y, z), len(layers) > 1)
                raise InputError(f"{place}: a tab has no fixed width; use spaces or dots")
            if row:
                marks |= {(x, y, z): mark for x, mark in enumerate(row[indent:]) if mark != " "}
    return marks, indent


def require_drawable(texts: Collection[str]) -> None:
    whole = "\n".join(texts)
    spaces, *ends = map(whole.count, " \r\n/")
    limits.require(len(whole) - spaces - sum(ends), limits.CELLS, "marks in a drawing")
    limits.require(max(ends), limits.CELLS, "rows")


def split_rows(drawing: str) -> list[str]:
    """Split a drawing into rows that have one character for each mark that is seen."""
    if not drawing.isascii():
        import unicodedata

        drawing = unicodedata.normalize("NFC", re.sub(_UNSEEN, "", drawing)).replace("\uff0f", "/")
    return [row.rstrip() for row in re.split(r"\r\n|[\r\n/\v\x85\u2028\u2029]", drawing)]


def narrowed(row: str) -> str:
    """Give each sign and space in a row its usual form."""
    if row.isascii():
        return row
    return re.sub(r"[^\S\t]", " ", re.sub(_DOTS, ".", row)).translate(_FULL_WIDTH)


def _rows(drawing: str) -> list[str]:
    if "\\" in drawing and "\n" in drawing:  # These are edges in a picture of triangles.
        drawing = re.sub(r"[/\\]", " ", drawing)
    elif 0 < drawing.count("/") == drawing.count(" / "):
        raise InputError(
            "it is unclear whether the spaces round / are part of the rows; leave them out, and"
            " draw gaps as dots"
        )
    rows = split_rows(drawing)
    first, *others = rows
    later = min((_indent(row) for row in others if row), default=0)
    if "\n" in drawing and first[:1].strip() and later >= max(_STRAY_INDENT, len(first) + 2):
        raise InputError(
            "the first row is not indented like the others; start it on a line of its own, or draw"
            " gaps as dots"
        )
    return rows


def _as_seen(rows: list[str]) -> list[str]:
    """Among marks that are two columns wide, so is a gap: two spaces, or a letter and a space."""
    from unicodedata import east_asian_width

    chars = set().union(*rows)
    wide = {char for char in chars if east_asian_width(char) in "WF"}
    if wide:  # The font is then East Asian, and its squares are wide too.
        wide |= {char for char in chars if east_asian_width(char) == "A" and not char.isspace()}
    if not wide - {_WIDE_SPACE} or "\t" in chars:
        return rows
    doubled = {ord(char): char + " " for char in wide}
    columns = [re.sub(r"\s", " ", row.translate(doubled)) for row in rows]
    odd = min((_indent(row) for row in columns if row), default=0) % 2
    if any(row[1 - odd :: 2].strip() for row in columns):
        return rows
    return [row[odd::2] for row in columns]


def _indent(row: str) -> int:
    return len(row) - len(row.lstrip(" "))


def no_zeros(marks: Marks) -> Marks:
    """In a drawing in letters, 0 is a dot, unless other digits stand for something."""
    used = set(marks.values())
    if "0" not in used or any(mark.isdigit() for mark in used - {"0"}):
        return marks
    return {spot: "." if mark == "0" else mark for spot, mark in marks.items()}


def row_name(spot: Cell, layered: bool) -> str:
    return f"layer {spot[2] + 1}, " * layered + f"row {spot[1] + 1}"


def closed_up(marks: Marks) -> Marks:
    """Take out the space after each mark, if there is one, as there is in printed solutions."""
    if any(x % 2 for x, _, _ in marks):
        return marks
    return {(x // 2, y, z): mark for (x, y, z), mark in marks.items()}


def write_marks(marks: Mapping[Cell, str], filler: str) -> list[str]:
    """Write the layers from z = 0, each with a line for every row from y = 0."""
    width, height, depth = (max(axis) + 1 for axis in zip(*marks, strict=True))
    return [
        "\n".join(
            "".join(marks.get((x, y, z), filler) for x in range(width)).rstrip() or "."
            for y in range(height)
        )
        for z in range(depth)
    ]
