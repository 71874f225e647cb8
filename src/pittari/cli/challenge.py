"""This is the command `challenge`."""

import os
import sys
from collections.abc import Iterator
from itertools import chain, filterfalse
from typing import Any

import click

import pittari
from pittari.cli import output, progress, values
from pittari.cli.clues import on_a_board
from pittari.cli.common import (
    PuzzleCommand,
    Status,
    at_least,
    chosen_seed,
    json_flag,
    output_option,
    progress_option,
    remark,
    run_options,
    saved,
    stopped,
)
from pittari.cli.targets import require_replaceable
from pittari.files import partial_names, replacing
from pittari.words import counted, printable

Card = pittari.Challenge[pittari.BoardPuzzle]

_BOOKLETS = (".html", ".htm")


@click.command(cls=PuzzleCommand, short_help="Make starting positions with just one completion.")
@click.option(
    "--limit", type=at_least(1), metavar="N", help="Make N different ones, from easy to hard."
)
@click.option(
    "--grade",
    type=click.Choice(pittari.GRADES, case_sensitive=False),
    help="Make only those of this grade.",
)
@click.option(
    "--new-regions",
    "size",
    type=at_least(1),
    metavar="SIZE",
    help="In place of PUZZLE: make levels of Queens, or with --each 2 of Star Battle.",
)
@click.option("--seed", type=at_least(0), metavar="S", help="Make the same again.")
@output_option(
    "path",
    "FILE",
    "Write a .html booklet; or for one, a .toml puzzle file, or a .svg or .png picture.",
)
@json_flag("Print one JSON object for each.")
@run_options
@progress_option
def challenge(
    limit: int | None,
    grade: str | None,
    size: int | None,
    seed: int | None,
    path: str | None,
    as_json: bool,
    **options: Any,
) -> Status:
    """Make a starting position with exactly one completion, or many of graded difficulty."""
    is_booklet = path is not None and output.extension(path) in _BOOKLETS
    if path is not None:
        if not is_booklet and (limit or 1) > 1:
            raise click.UsageError("Several challenges go in a booklet; end the name in .html.")
        if not is_booklet and output.extension(path) not in (".toml", ".svg", ".png"):
            raise pittari.InputError(f"{path}: end the name in .toml, .svg, .png or .html")
        require_replaceable(path, options["source"])
    number, puzzle = limit or 1, None
    cards: Iterator[Card]
    if size:
        each, seed = _stars_in_each(options), chosen_seed(seed)
        cards = pittari.region_levels(size, number, each=each, grade=grade, seed=seed, **options)
    else:
        puzzle, seed = on_a_board(options), chosen_seed(seed)
        if not (limit or grade or is_booklet):
            return _leanest(puzzle, seed, path, as_json, options)
        cards = puzzle.challenges(number, grade=grade, seed=seed, **options)
    made, stop = _gathered(cards)
    if puzzle and not (made or stop) and puzzle.solve(**options) is None:
        return output.no_solution(puzzle, as_json, options)
    progress.hide()
    for index, card in enumerate(made if as_json or not is_booklet else (), 1):
        _show(index, card, as_json)
    if path and made:
        if len(made) < number:  # Fewer than were asked for must not replace an earlier file.
            path = next(filterfalse(os.path.lexists, chain([path], partial_names(path))))
        _write(made, path, is_booklet)
    if len(made) == number:
        return Status.ANSWERED
    found = counted(len(made), f"{grade} challenge" if grade else "challenge")
    return stopped(f"{stop or 'no more could be found'}, after {found}", {})


def _gathered(cards: Iterator[Card]) -> tuple[list[Card], pittari.PittariError | None]:
    made: list[Card] = []
    try:
        made.extend(cards)
    except (pittari.StoppedError, pittari.MemoryLimitError) as stop:
        return made, stop
    return made, None


def _write(made: list[Card], path: str, is_booklet: bool) -> None:
    if not is_booklet:
        saved(made[0].puzzle, path)
        return
    page = pittari.html_booklet(made)
    with replacing(path) as stream:
        stream.write(page)
    remark(f"Wrote {counted(len(made), 'challenge')}, with answers, to {printable(path)}.")


def _stars_in_each(options: dict[str, Any]) -> int:
    """Take the options of the puzzle out of the dict. A new level can use just one of them."""
    each: int = options.pop("each") or 1
    given = [options.pop(key, None) for key in ("source", "problem", *values.options())]
    if any(given):
        raise click.UsageError("--new-regions takes no PUZZLE, and no change to one but --each.")
    return each


def _leanest(
    puzzle: pittari.BoardPuzzle, seed: int, path: str | None, as_json: bool, options: dict[str, Any]
) -> Status:
    if (made := puzzle.challenge(seed=seed, **options)) is None:
        return output.no_solution(puzzle, as_json, options)
    progress.hide()
    if as_json:
        output.echo_json({"placed": [piece._asdict() for piece in made.placed]})
    else:
        click.echo(output.drawn(made.position(), sys.stdout))
    remark(f"{counted(len(made.placed), 'piece')} placed, and one completion.")
    if path:
        saved(made, path)
    return Status.ANSWERED


def _show(index: int, card: Card, as_json: bool) -> None:
    """A new level is shown in the letters that `--regions` takes."""
    keys = card.to_dict()
    if as_json:
        output.echo_json(keys)
        return
    level = keys.get("regions", "").replace("/", "\n")
    picture = level or output.drawn(card.puzzle.position(), sys.stdout)
    click.echo("\n" * (index > 1) + f"{index}. {card.difficulty}\n{picture}")
