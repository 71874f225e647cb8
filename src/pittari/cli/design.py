"""This is the command `design`."""

from typing import Any

import click

import pittari
from pittari.cli import output, progress, signals, values
from pittari.cli.common import (
    PuzzleCommand,
    Status,
    announced,
    apart_option,
    at_least,
    checkpoint_option,
    json_flag,
    loaded,
    output_option,
    progress_option,
    remark,
    run_options,
    stopped,
    symmetry_option,
)
from pittari.words import counted, printable


@click.command(cls=PuzzleCommand, short_help="Search for a good set of pieces, or cells to block.")
@click.option(
    "--goal",
    type=click.Choice(pittari.DESIGN_GOALS, case_sensitive=False),
    default="unique",
    help="List all with one solution, or with any; or seek the best.  [default: unique]",
)
@click.option("--size", type=at_least(1), metavar="N", help="Try only the sets of N pieces.")
@click.option("--block", type=at_least(1), metavar="N", help="Choose N cells to block, not pieces.")
@click.option(
    "--also",
    multiple=True,
    metavar="BOARD",
    help="The set must solve this board too, or the file's problem of this number.",
)
@click.option("--limit", type=at_least(1), metavar="N", help="Stop after N finds.")
@output_option("folder", "FOLDER", "Write each find there, as a new puzzle file.")
@json_flag("Print one JSON object for each find.")
@symmetry_option
@apart_option
@checkpoint_option
@run_options
@progress_option
def design(also: tuple[str, ...], folder: str | None, as_json: bool, **options: Any) -> Status:
    """Try each set of pieces that the puzzle allows, or each choice of cells to block."""
    given = dict(options)
    puzzle = announced(options, options["symmetry"])
    if not isinstance(puzzle, pittari.Packing):
        raise click.UsageError("A design needs a packing.")
    with signals.limited(dict(options)):
        others = [_other_board(puzzle, board, given) for board in also]
    best: list[pittari.Design] = []
    number = solutions = 0
    try:
        for found in signals.whole(pittari.design(puzzle, also=others, **options)):
            _show(found, folder, as_json)
            number, solutions = number + 1, solutions + sum(found.solutions)
            if found.rank:
                best = [*best, found] if best and best[0].rank == found.rank else [found]
    except (pittari.StoppedError, pittari.MemoryLimitError) as stop:
        if best:
            remark(f"The best so far is {best[0]}.")
        return stopped(stop, options)
    is_cut = options["limit"] is not None and number >= options["limit"]
    if best:
        ties = f", and {counted(len(best) - 1, 'other')} as good" * (len(best) > 1)
        remark(f"The best{' so far' * is_cut} is {best[0]}{ties}.")
    else:
        scope = " (the limit)" if is_cut else " in this run" * bool(options["checkpoint"])
        remark(f"{counted(number, 'design')}{scope}, with {counted(solutions, 'solution')}.")
    return Status.ANSWERED


def _other_board(puzzle: pittari.Packing, board: str, options: dict[str, Any]) -> Any:
    if not board.isdecimal():
        return puzzle.without_placed().replace(board=values.text_of(board, "--also"), barred=None)
    if options["source"] in (None, "-"):
        raise click.UsageError("--also with a number needs a file that has several problems.")
    return loaded(options | {"problem": int(board), "board": None, "placed": (), "barred": ()})


def _show(found: "pittari.Design", folder: str | None, as_json: bool) -> None:
    paths = [] if folder is None else pittari.save_design(found, folder)
    progress.hide()
    if as_json:
        output.echo_json(found.to_dict() | ({"files": paths} if paths else {}))
    else:
        click.echo(str(found) + printable(f" ({', '.join(paths)})") * bool(paths))
