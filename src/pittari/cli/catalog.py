"""These are the commands `list` and `show`."""

import sys
from typing import Any

import click

import pittari
from pittari import catalog
from pittari.cli import output
from pittari.cli.common import (
    PuzzleCommand,
    Status,
    announced,
    output_option,
    puzzle_options,
    remark,
    saved,
)
from pittari.files import replacing
from pittari.words import printable


@click.command("list")
def list_catalog() -> Status:
    """List the puzzles of the catalog."""
    puzzles = {catalog.usage(name): title for name, title in pittari.catalog_puzzles().items()}
    width = max(map(len, puzzles))
    for usage, title in puzzles.items():
        click.echo(f"{usage:{width}}  {title}")
    return Status.ANSWERED


@click.command(cls=PuzzleCommand)
@output_option("path", "FILE", "Write a .toml file or a .svg or .png picture.")
@puzzle_options
def show(path: str | None, **options: Any) -> Status:
    """Show a puzzle's picture, and its file to copy and edit.

    In a pipe the picture is a comment, so the output is itself a puzzle file.
    """
    output.require_puzzle_or_picture(path)
    unchanged = all(value in (None, ()) for key, value in options.items() if key != "source")
    entry = catalog.find(options["source"]) if unchanged and options["source"] else None
    puzzle = announced(options, "all")
    if not isinstance(puzzle, pittari.BoardPuzzle):
        raise pittari.InputError("a cover problem has no picture")
    if path and entry and output.extension(path) == ".toml":
        with replacing(path) as stream:
            stream.write(entry)  # This keeps its comments.
        remark(f"Wrote {printable(path)}.")
        return Status.ANSWERED
    if path:
        saved(puzzle, path)
        return Status.ANSWERED
    picture = output.drawn(puzzle, sys.stdout)
    if not sys.stdout.isatty():
        picture = "\n".join(f"# {line}".rstrip() for line in picture.split("\n"))
    text = entry or pittari.dumps(puzzle)
    sys.stdout.write(picture + "\n\n" + "\n".join(map(printable, text.split("\n"))))
    return Status.ANSWERED
