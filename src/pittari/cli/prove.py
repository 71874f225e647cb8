"""This is the command `prove`."""

from typing import Any

import click

import pittari
from pittari.cli import progress
from pittari.cli.common import (
    PuzzleCommand,
    Status,
    announced,
    json_option,
    output_option,
    progress_option,
    remark,
    run_options,
)
from pittari.cli.output import echo_json
from pittari.words import printable


@click.command(cls=PuzzleCommand, short_help="Write evidence that others can check.")
@output_option("folder", "DIR", "Write to this folder, which must be new or empty.", required=True)
@click.option("--all", "every", is_flag=True, help="With an optimum: list all that reach it, too.")
@json_option
@run_options
@progress_option
def prove(folder: str, every: bool, as_json: bool, **settings: Any) -> Status:
    """Prove that there is no solution, that those listed are all, or what the optimum is.

    The folder gets the solutions, a formula in CNF with its proof in DRAT, any area or colouring
    argument, and a note on how to check them. The status is 0 whatever is proved.
    """
    claim = pittari.prove(announced(settings, None), folder, every=every, **settings)
    progress.hide()
    if as_json:
        echo_json(claim.to_dict())
    else:
        click.echo(claim)
    remark(f"Wrote {printable(folder)}. Its README.txt says how to check it.")
    return Status.ANSWERED
