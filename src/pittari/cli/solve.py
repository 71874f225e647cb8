"""This is the command `solve`."""

import os
import sys
from collections.abc import Generator, Iterator
from contextlib import closing
from itertools import chain, filterfalse, islice
from typing import Any, NamedTuple, cast

import click
from click.core import ParameterSource

import pittari
from pittari.cli import output, signals
from pittari.cli.common import (
    PuzzleCommand,
    Status,
    announced,
    apart_option,
    at_least,
    checkpoint_option,
    chosen_seed,
    json_flag,
    output_option,
    progress_option,
    remark,
    run_options,
    stopped,
    symmetry_option,
)
from pittari.cli.targets import require_replaceable
from pittari.files import drafting, partial_names
from pittari.words import counted, printable

_COUNT = at_least(1)


class _Wanted(NamedTuple):
    """This says which solutions the options ask for."""

    every: bool
    limit: int | None
    distinct: bool
    cheapest: int | None
    random: bool
    shuffle: bool
    seed: int | None
    by_level: bool

    def refuse_clashes(self) -> None:
        given = {
            "--all": self.every,
            "--limit": self.limit,
            "--distinct": self.distinct,
            "--cheapest": self.cheapest,
            "--random": self.random,
            "--shuffle": self.shuffle,
            "--by-level": self.by_level,
        }
        for rivals in (
            "--all --limit --cheapest",
            "--all --random --shuffle",
            "--distinct --random --shuffle --cheapest",
            "--by-level --random --shuffle --cheapest",
        ):
            if len(both := [flag for flag in rivals.split() if given[flag]]) > 1:
                raise click.UsageError(f"{both[0]} and {both[1]} cannot go together.")
        if self.seed is not None and not self.drawn:
            raise click.UsageError("--seed needs --random or --shuffle.")
        if self.distinct and not (self.several or self.by_level):
            raise click.UsageError("--distinct needs --all or --limit.")

    @property
    def drawn(self) -> bool:
        return self.random or self.shuffle

    @property
    def several(self) -> bool:
        return bool(self.every or self.limit or self.cheapest)

    def of(
        self, puzzle: pittari.Puzzle[Any], symmetry: str, form: str, **settings: Any
    ) -> Iterator[Any]:
        if self.random:
            return puzzle.sample(self.limit or 1, seed=chosen_seed(self.seed), **settings)
        if self.shuffle:
            return puzzle.shuffle(self.limit or 1, seed=chosen_seed(self.seed), **settings)
        if self.cheapest:
            return iter(puzzle.cheapest(self.cheapest, **settings))
        if self.by_level:
            every = puzzle.solutions(distinct=self.distinct, symmetry=symmetry, **settings)
            hardest = sorted(
                every, key=lambda s: list(map(int, s.notes["level"].split("."))), reverse=True
            )
            return iter(hardest if self.every else hardest[: self.limit or 1])
        if not self.several:
            return filter(None, (puzzle.solve(**settings) for _ in range(1)))
        limit = self.limit and min(self.limit, sys.maxsize)
        if form == "json":
            return puzzle.json_listing(
                limit=limit, distinct=self.distinct, symmetry=symmetry, **settings
            )
        return islice(
            puzzle.solutions(distinct=self.distinct, symmetry=symmetry, **settings), limit
        )


@click.command(cls=PuzzleCommand)
@click.option("--all", "every", is_flag=True, help="Show every solution.")
@click.option("--limit", type=_COUNT, metavar="N", help="Show up to N solutions.")
@click.option("--distinct", is_flag=True, help="Leave out turns and mirror images of others.")
@click.option("--cheapest", type=_COUNT, metavar="K", help="Show the K cheapest, cheapest first.")
@click.option("--random", is_flag=True, help="Draw solutions, each as likely as any other.")
@click.option("--shuffle", is_flag=True, help="Show varied solutions quickly, not uniformly.")
@click.option("--seed", type=at_least(0), metavar="S", help="Repeat a --random or --shuffle.")
@json_flag("Print one JSON object a solution.")
@output_option("path", "FILE", f"Write {output.ENDINGS}.")
@symmetry_option
@apart_option
@click.option("--by-level", is_flag=True, help="With --take-apart: show the hardest first.")
@checkpoint_option
@run_options
@progress_option
def solve(
    checkpoint: str | None, as_json: bool, path: str | None, symmetry: str, **options: Any
) -> Status:
    """Show one solution, or all of them."""
    wanted = _Wanted(**{name: options.pop(name) for name in _Wanted._fields})
    wanted.refuse_clashes()
    form = output.form_of(path, as_json)
    if wanted.by_level and checkpoint is not None:
        raise click.UsageError("--by-level and --checkpoint cannot go together.")
    given = click.get_current_context().get_parameter_source("symmetry")
    if given is not ParameterSource.DEFAULT and not wanted.distinct:
        raise click.UsageError("--symmetry needs --distinct.")
    if checkpoint is not None and (wanted.several or wanted.drawn):
        if not (wanted.every and path and form in ("json", "text")):
            raise click.UsageError("--checkpoint needs --all, and -o with a .jsonl or .txt file.")
        return _resumable(checkpoint, path, form, wanted.distinct, symmetry, options)
    if path is not None:
        require_replaceable(path, options["source"])
    puzzle = announced(options, symmetry)
    if wanted.by_level and not (isinstance(puzzle, pittari.Packing) and puzzle.rules.take_apart):
        raise click.UsageError("--by-level needs --take-apart.")
    if form in output.PICTURES and isinstance(puzzle, pittari.Cover):
        raise pittari.InputError("a cover problem has no picture; write .jsonl or .txt")
    saving = {} if checkpoint is None else _for_optimum(puzzle, checkpoint, path)
    try:
        tally = _Tally(wanted.of(puzzle, symmetry, form, **options, **saving))
    except _NoSolution:
        return output.no_solution(puzzle, as_json, options)
    if path is None:
        output.write(tally, form, sys.stdout)
        written = None
    else:
        written = _save(puzzle, tally, path) if form == "xmpuzzle" else _write(tally, form, path)
    shown = counted(tally.number, "distinct solution" if wanted.distinct else "solution")
    cut = " (the limit)" if tally.number == wanted.limit and not wanted.drawn else ""
    if path and written:
        kept = f", and left {printable(path)} as it was" * (written != path)
        remark(f"Wrote {shown}{cut} to {printable(written)}{kept}.")
    elif wanted.several:
        remark(f"{shown}{cut}.")
    return stopped(tally.stop, saving) if tally.stop else Status.ANSWERED


def _for_optimum(puzzle: pittari.Puzzle[Any], checkpoint: str, path: str | None) -> dict[str, Any]:
    from pittari.cli.resumed_file import AnnouncedCheckpoint

    if not puzzle.has_optimum:
        raise click.UsageError("--checkpoint needs --all, or a puzzle with an optimum.")
    if path is not None and os.path.realpath(path) == os.path.realpath(checkpoint):
        raise pittari.InputError(f"{path}: the checkpoint needs a file of its own")
    return {"checkpoint": AnnouncedCheckpoint(checkpoint)}


def _write(tally: "_Tally", form: str, path: str) -> str:
    """Write the solutions and return the path, which after a stop is one where nothing is lost."""
    with drafting(path) as draft:
        output.write(tally, form, draft.stream)
        if tally.stop:
            path = next(filter(draft.loses_nothing_of, chain([path], partial_names(path))))
        draft.publish(path)
    return path


def _save(puzzle: pittari.Puzzle[Any], tally: "_Tally", path: str) -> str:
    """Write a BurrTools file and return its path, which after a stop is one that was free."""
    found = []

    def unless_stopped() -> Iterator[Any]:
        for solution in tally:
            found.append(solution)
            yield solution
        if tally.stop:
            raise tally.stop

    try:
        remarks = pittari.save(puzzle, path, solutions=unless_stopped())
    except pittari.PittariError as error:
        if error is not tally.stop:
            raise
        path = next(filterfalse(os.path.lexists, chain([path], partial_names(path))))
        remarks = pittari.save(puzzle, path, solutions=found)
    for line in remarks:
        remark(line)
    return path


def _resumable(
    checkpoint: str, path: str, form: str, distinct: bool, symmetry: str, options: dict[str, Any]
) -> Status:
    from pittari.cli.resumed_file import ResumedFile

    puzzle, file = announced(options, symmetry), ResumedFile(checkpoint, path, form)
    listing = puzzle.json_listing if form == "json" else puzzle.solutions
    solutions = listing(distinct=distinct, symmetry=symmetry, checkpoint=file, **options)
    try:
        with closing(cast(Generator[Any, None, None], solutions)):
            for solution in signals.whole(solutions):
                text = solution.to_json() if form == "json" else str(solution)
                file.add(text, getattr(solution, "number", 1))  # JsonLines holds many.
    except pittari.StoppedError as stop:
        so_far = "at least " * file.is_ahead + counted(file.number, "solution")
        remark(f"{printable(path)} has {so_far} so far.")
        return stopped(stop, {"checkpoint": checkpoint})
    file.finish()
    if not file.number:
        return output.no_solution(puzzle, True, options)
    remark(f"Wrote {counted(file.number, 'solution')} to {printable(path)}.")
    return Status.ANSWERED


class _NoSolution(Exception):
    pass


class _Tally:
    """This counts solutions as they pass, and holds back a stop so that those found are kept."""

    def __init__(self, solutions: Iterator[Any]) -> None:
        self.number = 0
        self.stop: pittari.PittariError | None = None
        try:
            first = next(solutions, None)
        except pittari.StoppedError as stop:
            if stop.partial is not None:
                output.show_partial(stop.partial)
            if stop.solution is None:
                raise
            self.stop, first, solutions = stop, stop.solution, iter(())
        if first is None:
            raise _NoSolution
        self._solutions = chain([first], solutions)
        notes = getattr(first, "notes", {})
        if "optimum" in notes:
            remark(f"The optimum is {notes['optimum']}, proved.")
        if "proved_by" in notes:
            remark(f"A bound proves it: {pittari.BOUNDS[notes['proved_by']]}.")
        if "proved" in notes:
            remark(
                f"Not proved: the best so far is {notes['best']}; the bound is {notes['bound']}."
            )

    def __iter__(self) -> Iterator[Any]:
        try:
            for solution in signals.whole(self._solutions):
                self.number += getattr(solution, "number", 1)  # JsonLines holds many.
                yield solution
        except (pittari.StoppedError, pittari.MemoryLimitError) as stop:
            self.stop = stop
