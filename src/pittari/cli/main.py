"""The entry point turns every outcome into an exit status."""

import atexit
import errno
import gc
import io
import os
import sys
import warnings
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

import click

import pittari
from pittari import catalog
from pittari.cli import progress, signals
from pittari.cli.common import PUZZLE, Status, remark, stopped
from pittari.words import printable

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)

# Only the module of the command that runs is imported.
_COMMANDS = {
    "solve": "solve",
    "count": "count",
    "estimate": "count",
    "merge": "count",
    "sequence": "sequence",
    "hint": "clues",
    "unique": "clues",
    "challenge": "challenge",
    "design": "design",
    "prove": "prove",
    "check": "check",
    "convert": "convert",
    "show": "catalog",
    "list": "catalog",
    "studio": "studio",
}


def _show_version(context: click.Context, _option: click.Parameter, wanted: bool) -> None:
    if wanted:
        click.echo(f"pittari {pittari.__version__} ({pittari.kernel_name()} kernel)")
        context.exit()


class _Group(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        # A misspelt name loads them all, for click to suggest one.
        for module in [_COMMANDS[cmd_name]] if cmd_name in _COMMANDS else _COMMANDS.values():
            for value in vars(import_module(f"pittari.cli.{module}")).values():
                if isinstance(value, click.Command):
                    self.add_command(value)
        return super().get_command(ctx, cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        word = args[0]
        if word not in _COMMANDS and not ctx.resilient_parsing:
            if word == "help":
                ctx.fail(f"Write `{printable(' '.join(['pittari', *args[1:2], '--help']))}`.")
            if os.path.isfile(word) or word.partition(":")[0] in catalog.names():
                ctx.fail(f"A command comes first, as in `pittari solve {printable(word)}`.")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        # Left to click, both of these would exit with 1, which means "no solution".
        try:
            status = super().invoke(ctx)
            sys.stdout.flush()
        except KeyboardInterrupt:
            remark("Interrupted.")
            return Status.INTERRUPTED
        except OSError as error:
            if error.errno not in _CLOSED_PIPE:
                raise
            _discard_output()
            return Status.CLOSED_PIPE
        return status


@click.group(
    cls=_Group,
    help=f"Solve placement and packing puzzles.\n\n{PUZZLE}",
    epilog="To begin, try `pittari solve soma`, or `pittari show kanoodle` for a file to edit.",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.option(
    "--version",
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_version,
    help="Show the version and the kernel that runs.",
)
def pittari_command() -> None:
    pass


def _discard_output() -> None:
    """Python flushes standard output as it exits, and would complain again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main() -> NoReturn:
    if reconfigure := getattr(sys.stdout, "reconfigure", None):
        reconfigure(errors="backslashreplace")
    warnings.showwarning = lambda message, *_where, **_more: remark(printable(str(message)))
    try:
        signals.install()
        status = pittari_command.main(prog_name="pittari", standalone_mode=False)
    except click.ClickException as error:
        error.show(message := io.StringIO())
        remark(message.getvalue().rstrip("\n"))
        status = Status.BAD_INPUT
    except pittari.InputError as error:
        remark(f"Error: {error}")
        status = Status.BAD_INPUT
    except (pittari.StoppedError, pittari.MemoryLimitError) as error:
        status = stopped(error, {})
    except pittari.DisagreementError as error:
        remark(f"DISAGREEMENT, so there is no answer: {error}. Please report this.")
        status = Status.FAULT
    except MemoryError:
        remark("Not finished: out of memory.")
        status = Status.STOPPED
    except OSError as error:
        remark(f"Error: {error.strerror or error}")
        _discard_output()
        # After SIGHUP the terminal is gone, and writing to it fails.
        status = Status.INTERRUPTED if signals.received() else Status.BAD_INPUT
    except Exception:
        sys.excepthook(*sys.exc_info())
        status = Status.FAULT
    progress.hide()
    gc.freeze()  # This spares a last collection of everything.
    sys.exit(status)


def as_process() -> NoReturn:
    """Run the command, and skip the freeing of every module, which takes some milliseconds."""
    status: list[int] = []

    @atexit.register  # It runs after the threads have ended, and after all later handlers.
    def leave() -> None:
        with suppress(OSError, IndexError):
            for stream in filter(None, (sys.stdout, sys.stderr)):
                stream.flush()
            os._exit(status[0])

    try:
        main()
    except SystemExit as end:
        if isinstance(end.code, int):
            status.append(end.code)
        raise
