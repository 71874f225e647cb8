"""This is the command `convert`."""

import os
import shlex
from collections.abc import Iterator
from typing import Any

import click

import pittari
from pittari.cli import completion
from pittari.cli.common import (
    PuzzleCommand,
    Status,
    announced,
    apart_option,
    last_argument,
    measured_in,
    output_option,
    progress_option,
    run_options,
    saved,
)
from pittari.cli.output import extension, no_solution
from pittari.cli.targets import require_replaceable
from pittari.words import printable

_LENGTH, _OR_ZERO = measured_in("millimetres"), measured_in("millimetres", or_zero=True)
_MAKING = "make", "unit", "clearance", "bevel", "balls", "wall", "kerf"


@click.command(cls=PuzzleCommand, short_help="Write another kind of file, or parts to make.")
@run_options
@progress_option
@click.argument("path", metavar="OUT", required=False, shell_complete=completion.files)
@output_option("output", "OUT", "Name OUT as an option.")
@click.option(
    "--make",
    type=click.Choice(["pieces", "tray", "solution"], case_sensitive=False),
    multiple=True,
    callback=lambda _context, _option, things: things or None,
    help="What to print or cut; repeat it to add the tray.  [default: pieces]",
)
@click.option("--unit", type=_LENGTH, metavar="MM", help="A cell's size.  [default: 10]")
@click.option(
    "--clearance",
    type=_OR_ZERO,
    metavar="MM",
    help="The gap between two pieces, or a piece and the tray.  [default: 0.2]",
)
@click.option("--bevel", type=_OR_ZERO, metavar="MM", help="Cut back the printed pieces' edges.")
@click.option("--balls", is_flag=True, help="Print squares, hexagons or cubes as joined balls.")
@click.option(
    "--wall",
    type=_LENGTH,
    metavar="MM",
    help="The tray's thickness.  [default: a fifth of a cell; for a laser, a whole one]",
)
@click.option(
    "--kerf",
    type=_OR_ZERO,
    metavar="MM",
    help="Write the .svg file for a laser cutter, whose cut is so wide.",
)
@apart_option
def convert(path: str | None, output: str | None, **options: Any) -> Status:
    """Write a puzzle as another kind of file.

    OUT ends in .toml; .xmpuzzle for BurrTools; .stl or .3mf for a 3-D printer; .svg or .png for
    a picture; .svg with --kerf for a laser cutter; .dlx for Knuth's programs; or .cnf for SAT
    solvers and model counters. For those last two, any optimum is found first, within the limits
    of the run.
    """
    path = _target(path, output, options)
    making = {key: options.pop(key) for key in _MAKING}
    assembles = "solution" in (making["make"] or ())
    if options["take_apart"] and not assembles:
        raise click.UsageError("--take-apart needs --make solution.")
    _refuse_idle(extension(path), making)
    require_replaceable(path, options["source"])
    puzzle = announced(options, None)
    saved(
        puzzle, path, solutions=_solution(puzzle, options) if assembles else (), **making, **options
    )
    return Status.ANSWERED


def _refuse_idle(ending: str, making: dict[str, Any]) -> None:
    """Name an option that the file has no use for. `save` refuses those that clash."""
    given = [key for key, value in making.items() if value is not None and value is not False]
    if "kerf" in given and ending != ".svg":
        raise click.UsageError("--kerf needs a .svg file.")
    if given and "kerf" not in given and ending not in (".stl", ".3mf"):
        or_cut = ", or a .svg file with --kerf" * (given[0] not in ("bevel", "balls"))
        raise click.UsageError(f"--{given[0]} needs a .stl or .3mf file{or_cut}.")


def _solution(puzzle: pittari.Puzzle[Any], settings: dict[str, Any]) -> Iterator[pittari.Solution]:
    """This is lazy, so that `save` can refuse bad options before the search."""
    if (solution := puzzle.solve(**settings)) is None:
        raise click.exceptions.Exit(no_solution(puzzle, False, settings))
    yield solution


def _target(argument: str | None, output: str | None, options: dict[str, Any]) -> str:
    if output is not None:
        if argument is not None:
            raise click.UsageError("Give OUT as an argument or with -o, not both.")
        return output
    path = last_argument(argument, options, "OUT")
    if argument is None and os.path.exists(path) and extension(path) in pittari.FORMATS:
        name = printable(shlex.quote(path))
        raise click.UsageError(
            f"{name} exists, and could be the PUZZLE or OUT. To read it, write"
            f" `convert {name} OUT ...`; to replace it, write `convert -o {name} ...`."
        )
    return path
