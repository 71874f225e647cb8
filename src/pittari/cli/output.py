"""Write solutions to standard output or to a file."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from operator import methodcaller
from typing import Any, TextIO

import click

import pittari
from pittari.cli import progress
from pittari.cli.common import Status, remark
from pittari.errors import missing_extra
from pittari.words import counted

PICTURES = ("svg", "png", "html")
_FORMS = {
    **{f".{form}": form for form in PICTURES},
    ".htm": "html",
    ".json": "json",
    ".jsonl": "json",
    ".txt": "text",
    ".xmpuzzle": "xmpuzzle",
}
ENDINGS = ".svg, .png, .html, .jsonl, .txt or .xmpuzzle"
_PLAIN_WIDTH = 100


def extension(path: str) -> str:
    return os.path.splitext(path)[1].lower()


def form_of(path: str | None, as_json: bool) -> str:
    """Give the form that the options ask for, which is one of the values of `_FORMS`."""
    if path is None:
        return "json" if as_json else "text"
    form = _FORMS.get(extension(path))
    if as_json and form in (*PICTURES, "xmpuzzle"):
        raise click.UsageError(f"--json cannot be written to a .{form} file.")
    if not (as_json or form):
        raise pittari.InputError(f"{path}: unknown kind of file; end the name in {ENDINGS}")
    if form == "png":
        from importlib.util import find_spec

        if not find_spec("resvg_py"):  # This is said before a search that may be long.
            raise missing_extra("png", "a PNG picture")
    return "json" if as_json or not form else form


def require_puzzle_or_picture(path: str | None) -> None:
    if path is None:
        return
    if extension(path) not in (".toml", ".svg", ".png"):
        raise pittari.InputError(
            f"{path}: end the name in .toml, .svg or .png; `pittari convert` writes other files"
        )
    from pittari.cli.targets import require_replaceable

    require_replaceable(path, click.get_current_context().params["source"])


def write(solutions: Iterable[Any], form: str, stream: TextIO) -> None:
    if form == "png":
        stream.buffer.write(pittari.png_sheet(solutions))
        return
    if form in PICTURES:
        stream.writelines((pittari.svg_sheet if form == "svg" else pittari.html_gallery)(solutions))
        return
    lines = (
        map(methodcaller("to_json"), solutions) if form == "json" else _drawings(solutions, stream)
    )
    on_screen = stream.isatty()
    if stream is sys.stdout and not on_screen:
        from pittari.cli.line_buffer import write_promptly

        write_promptly(lines, stream)
        return
    for line in lines:
        if on_screen:
            progress.hide()
        stream.write(line + "\n")


def _drawings(solutions: Iterable[Any], stream: TextIO) -> Iterator[str]:
    for number, solution in enumerate(solutions):
        text = drawn(solution, stream) if isinstance(solution, pittari.Solution) else str(solution)
        yield "\n" * (number > 0) + text


def drawn(
    picture: "pittari.Solution | pittari.Picture | pittari.BoardPuzzle", stream: TextIO
) -> str:
    """Draw a picture as text, in the width and the colours that suit the stream."""
    terminal = stream.isatty()
    width = _PLAIN_WIDTH
    with suppress(OSError):  # Windows' NUL passes for a terminal, but has no size.
        width = (terminal and os.get_terminal_size(stream.fileno()).columns) or width
    colour = (
        terminal
        and not os.environ.get("NO_COLOR")
        and os.environ.get("TERM") != "dumb"
        and stream.encoding.lower().startswith("utf")
    )
    return picture.to_text(colour=colour, width=width)


def echo_json(value: object) -> None:
    import json

    click.echo(json.dumps(value))


def show_partial(picture: "pittari.Picture") -> None:
    """It is a remark, since standard output is for solutions."""
    pieces = counted(len(picture.pieces), "piece")
    remark(f"Partial, and not a solution: the fullest packing so far has {pieces}.")
    remark(drawn(picture, sys.stderr))


def no_solution(puzzle: pittari.Puzzle[Any], brief: bool, settings: dict[str, Any]) -> Status:
    """Say why there is no solution, in a remark, since standard output is for solutions."""
    reason = puzzle.explain(**settings)
    remark(reason.sentence if reason else "No solution.")
    if (
        reason
        and reason.picture
        and (reason.picture.marked or reason.kind in ("orientations", "rule"))
        and not brief
    ):
        remark(drawn(reason.picture, sys.stderr))
    return Status.NO_SOLUTION
