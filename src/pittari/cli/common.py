"""The commands share these exit statuses, options and remarks."""

import os
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import IntEnum
from functools import partial
from typing import Any, TypeVar

import click

import pittari
from pittari.cli import completion, progress, signals, values
from pittari.errors import located
from pittari.words import printable

Command = TypeVar("Command", bound=Callable[..., Any])


class Status(IntEnum):
    ANSWERED = 0
    NO_SOLUTION = 1
    BAD_INPUT = 2
    STOPPED = 3
    FAULT = 70
    INTERRUPTED = 130
    CLOSED_PIPE = 141


PUZZLE = (
    "PUZZLE is a .toml, .dlx, .csv or .xmpuzzle file, a file of regions or their puzz.link address,"
    " - for standard input, or a catalog name, such as nine-questions, queens:8 or"
    " pentominoes:6x10. None is needed with --board and --pieces, or with --regions."
)


def at_least(least: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        with suppress(ValueError):
            if (number := int(text)) >= least:
                return number
        raise click.BadParameter(f"expected a whole number from {least} up, not {text!r}.")

    return read


def measured_in(unit: str, *, or_zero: bool = False) -> Callable[[str], float]:
    def read(text: str) -> float:
        with suppress(ValueError):
            if (number := float(text)) > 0 or (or_zero and number == 0):
                return number
        span = "from 0 up" if or_zero else "above 0"
        raise click.BadParameter(f"expected a plain number of {unit} {span}, not {text!r}.")

    return read


class PuzzleOption(click.Option):
    """An option of this class changes the puzzle."""


class RunOption(click.Option):
    """An option of this class changes how the answer is found, but not the answer."""


_SECTIONS: Mapping[type, str] = {
    click.Option: "Options",
    PuzzleOption: "Changes to the puzzle",
    RunOption: "The run",
}


class PuzzleCommand(click.Command):
    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(PUZZLE)
        for kind, heading in _SECTIONS.items():
            options = (option for option in self.get_params(ctx) if type(option) is kind)
            if rows := [row for option in options if (row := option.get_help_record(ctx))]:
                with formatter.section(heading):
                    formatter.write_dl(rows, col_max=22)


def json_flag(help: str) -> Callable[[Command], Command]:
    return click.option("--json", "as_json", is_flag=True, help=help)


def output_option(name: str, metavar: str, help: str, **more: Any) -> Callable[[Command], Command]:
    return click.option(
        "-o", "--output", name, metavar=metavar, shell_complete=completion.files, help=help, **more
    )


json_option = json_flag("Print one JSON object.")
apart_option = click.option("--take-apart", is_flag=True, help=values.options()["take_apart"].help)
checkpoint_option = click.option(
    "--checkpoint",
    cls=RunOption,
    metavar="FILE",
    shell_complete=completion.files,
    help="Save every few seconds. The same command resumes.",
)


symmetry_option = click.option(
    "--symmetry",
    type=click.Choice(pittari.SYMMETRIES, case_sensitive=False),
    default="all",
    help="The symmetries that make two solutions the same.  [default: all]",
)
progress_option = click.option(
    "--progress/--no-progress",
    cls=RunOption,
    default=True,
    callback=lambda _context, _option, shown: (
        progress.show if shown and progress.wanted() else None
    ),
    help="Show a bar on a terminal, after a second.",
)


def run_options(command: Command) -> Command:
    option = partial(click.option, cls=RunOption)
    options = [
        option(
            "--threads",
            type=at_least(1),
            metavar="N",
            help="Use N threads.  [default: all that the process may use]",
        ),
        option(
            "--time-limit",
            type=measured_in("seconds"),
            metavar="SECONDS",
            help="Stop after this long, with status 3.",
        ),
        option(
            "--memory",
            metavar="SIZE",
            help="Keep within SIZE, such as 2GB.  [default: half of what is free]",
        ),
        option(
            "--engine",
            type=click.Choice(pittari.engine_names(), case_sensitive=False),
            default="auto",
            help="Force an engine.  [default: auto]",
        ),
        option(
            "--scheduler", metavar="ADDRESS", help="Search on the workers of this Dask scheduler."
        ),
        option(
            "-v",
            "--verbose",
            "log",
            is_flag=True,
            callback=lambda _context, _option, verbose: remark if verbose else None,
            help="Say which engine is chosen, and why.",
        ),
    ]
    for add in reversed(options):
        command = add(command)
    return puzzle_options(command)


def puzzle_options(command: Command) -> Command:
    """Add the puzzle, and an option for each key that has one.

    Only some commands can take a puzzle apart, and they add that option themselves.
    """
    for key, option in reversed(values.options().items()):
        if key == "take_apart":
            continue
        offers = completion.files if option.resembles else completion.one_of(option.choices)
        command = click.option(
            values.flag(key),
            key,
            cls=PuzzleOption,
            default=() if option.repeats else None,
            is_flag=not option.metavar or None,
            metavar=option.metavar or None,
            multiple=option.repeats,
            type=at_least(1) if option.metavar == "N" else None,
            shell_complete=offers if option.resembles or option.choices else None,
            help=option.help,
        )(command)
    command = click.option(
        "--problem",
        cls=PuzzleOption,
        type=at_least(1),
        metavar="N",
        help="Take problem N of a file that has several.  [default: 1]",
    )(command)
    return click.argument(
        "source", metavar="[PUZZLE]", required=False, shell_complete=completion.puzzles
    )(command)


def _needs_no_source(options: dict[str, Any]) -> bool:
    return bool((options["board"] and options["pieces"]) or options["regions"])


def loaded(options: dict[str, Any]) -> pittari.Puzzle[Any]:
    """Load the puzzle that some options give, and take those options out of the dict."""
    if options["source"] is None and not _needs_no_source(options):
        raise click.UsageError("Give a PUZZLE, or both --board and --pieces.")
    source, placed, barred = (options.pop(key) for key in ("source", "placed", "barred"))
    take_apart = options.pop("take_apart", False)
    changes = {"problem": options.pop("problem"), **values.taken_from(options)}
    puzzle = pittari.loads("", **changes) if source is None else pittari.load(source, **changes)
    if take_apart:
        if not isinstance(puzzle, pittari.Packing):
            raise click.UsageError("--take-apart needs a packing.")
        puzzle = puzzle.taken_apart()
    if not (placed or barred):
        return puzzle
    if not isinstance(puzzle, pittari.Packing | pittari.Chess):
        raise click.UsageError("--place and --bar need a puzzle with a board.")
    puzzle = puzzle.starting_from(barred=barred)
    for position in placed:
        puzzle = puzzle.starting_from(values.text_of(position, "--place"))
    return puzzle


def last_argument(value: str | None, options: dict[str, Any], name: str) -> str:
    """Give the argument after PUZZLE, which is the only one if the options give the puzzle."""
    if value is None and _needs_no_source(options):
        value, options["source"] = options["source"], None
    if value is None:
        raise click.UsageError(f"Missing argument '{name}'.")
    return value


def chosen_seed(seed: int | None) -> int:
    if seed is None:
        seed = int.from_bytes(os.urandom(4))
        remark(f"To get the same again, add --seed {seed}")
    return seed


def remark(text: str) -> None:
    """If nobody reads remarks, the answer and its status still stand."""
    progress.hide()
    try:
        click.echo(text, err=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


def saved(puzzle: pittari.Puzzle[Any], path: str, **details: Any) -> None:
    for line in pittari.save(puzzle, path, **details):
        remark(line)
    remark(f"Wrote {printable(path)}.")


def stopped(cause: object, settings: dict[str, Any]) -> Status:
    resume = " The same command resumes it." if settings.get("checkpoint") else ""
    remark(f"Not finished: {'interrupted' if signals.received() else cause}.{resume}")
    return Status.INTERRUPTED if signals.received() else Status.STOPPED


def announced(options: dict[str, Any], symmetry: str | None) -> pittari.Puzzle[Any]:
    """Load a puzzle, and say which rules apply; without a `symmetry`, leave that out."""
    source = options["source"] or "the puzzle"
    with signals.limited(options):
        puzzle = loaded(options)
        with located(source):
            line = puzzle.describe(symmetry=symmetry)
    remark(line)
    if pittari.kernel_name() == "python":
        remark("Running on the Python engine, which is far slower than the compiled kernel.")
    return puzzle
