"""This is the command `studio`."""

import os
from contextlib import nullcontext, suppress

import click

import pittari
from pittari import catalog
from pittari.cli import completion
from pittari.cli.common import Status, remark
from pittari.errors import missing_extra


@click.command()
@click.argument("source", metavar="[PUZZLE]", required=False, shell_complete=completion.puzzles)
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="Listen on this port.  [default: 8753, or any if that is taken]",
)
@click.option("--no-browser", is_flag=True, help="Print the address without opening it.")
def studio(source: str | None, port: int | None, no_browser: bool) -> Status:
    """Draw, play and solve puzzles in the browser."""
    try:
        from pittari.studio import launching, server
    except ModuleNotFoundError:
        raise missing_extra("studio", "the studio") from None
    text = None if source is None else _text_of(source)
    running = server.Server(server.listening(port), text)
    with suppress(pittari.StoppedError, KeyboardInterrupt):  # Ctrl-C is the way to end it.
        click.echo(running.url)
        remark("The studio is running. Press Ctrl-C to stop it.")
        opened = launching.browser_opened(running.url, running.secret.used)
        with nullcontext() if no_browser else opened:
            running.serve_until_stopped()
    return Status.ANSWERED


def _text_of(source: str) -> str:
    """A puzzle file keeps its own layout and comments, and need not be finished."""
    from pittari.studio.reading import text_of

    if source.lower().endswith(".toml") and os.path.isfile(source):
        return pittari.read_text(source)
    text = text_of(pittari.load(source))
    return catalog.find(source) or text
