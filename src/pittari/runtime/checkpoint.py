"""A checkpoint file is one JSON object. It is replaced whole, and used by one run at a time.

It holds entries by name. A run claims each entry as it comes to that part of its work, so an entry
that is left over belongs to another search, and the file is refused.
"""

import hashlib
import json
import os
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from time import monotonic
from typing import Any

from pittari import tuning
from pittari.errors import InputError, located
from pittari.files import replacing
from pittari.runtime.lock import locked
from pittari.words import quoted

FORMAT, VERSION = "pittari checkpoint", 2
SWEEP_ENTRY = "sweep"
"""This entry stands for a sweep that is saved beside the checkpoint. It needs no claim."""
OF_ANOTHER_SEARCH = (
    "is not of this search; resume it with the version of pittari that wrote it, or remove it to"
    " start again"
)
_RUN_PER_SAVE = 200
"""A slow save makes the next one wait, so that saving stays a small share of the run."""

Question = Mapping[str, object]
"""This says what a run is asked: the puzzle, the command, and the options that change answers."""

Migration = Callable[[Question, dict[str, Any]], dict[str, Any]]
"""This turns the question and the entries of a version 1 file into today's entries."""


class Checkpoint:
    """This is a checkpoint file. Subclass it to keep a file of your own in step with a listing."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = os.fspath(path)
        self.entries: dict[str, Any] = {}
        self._drafts: dict[str, Callable[[], Any]] = {}
        self._unclaimed: set[str] = set()
        self._question: Question = {}
        self._due = 0.0
        self._warn: Callable[[str], object] = print
        self._failing = self._refused = False

    @contextmanager
    def opened(
        self, question: Question, warn: Callable[[str], object], migrate: Migration
    ) -> Iterator[None]:
        """Take the file for a run, and save it when that ends in any way."""
        self._question, self._warn = question, warn
        with locked(self.path):
            with located(self.path):
                self.entries = self._read(migrate) if os.path.lexists(self.path) else {}
            self._unclaimed, self._refused = self.entries.keys() - {SWEEP_ENTRY}, False
            self.begin()
            if not self.entries:  # A long run should learn at once that it cannot save.
                self._write()
            try:
                yield
            finally:
                self.save()

    def begin(self) -> None:
        """This is called once the entries are read, and before anything is written."""

    def before_saving(self) -> None:
        """This is called so that whatever the entries speak of can be made to last."""

    @property
    def given(self) -> int:
        """So many solutions of a listing have been dealt with."""
        return int((self.get("listing") or {}).get("given", 0))

    @property
    def sweeping(self) -> str | None:
        """This names the count whose sweep is saved, if there is one."""
        return self.entries.get(SWEEP_ENTRY)

    def get(self, name: str) -> Any:
        """Claim an entry, and give it, or None if there is none."""
        self._unclaimed.discard(name)
        return self._drafts[name]() if name in self._drafts else self.entries.get(name)

    def begin_afresh(self) -> None:
        """Work is saved in the order that it is done, so no entry may be left at new work."""
        if self._unclaimed:
            raise self.refusal(f"what it holds {OF_ANOTHER_SEARCH}")

    def refusal(self, cause: str) -> InputError:
        """Give the error for a file that cannot be resumed, which is then left as it is."""
        self._refused = True
        return InputError(cause, (self.path,))

    def note(self, name: str, entry: Callable[[], Any]) -> None:
        """Set an entry, which is only worked out if it is saved."""
        self._drafts[name] = entry
        if monotonic() > self._due and not self._unclaimed:
            self.save()

    def keep_only(self, name: str) -> None:
        """Drop the entries of a part of the work that is over, but for one that sums it up."""
        names = (name, SWEEP_ENTRY)
        self._drafts = {key: entry for key, entry in self._drafts.items() if key in names}
        self.entries = {key: entry for key, entry in self.entries.items() if key in names}
        self._unclaimed.clear()

    @property
    def is_sound(self) -> bool:
        """Say whether the last save went through."""
        return not (self._failing or self._refused)

    def save(self) -> None:
        """A full disk must not end a long run. The last good file stays."""
        try:
            if not self._refused:
                self._write()
        except (InputError, OSError) as error:
            self._due = monotonic() + tuning.DEFAULT.seconds_between_saves
            if not self._failing:
                self._warn(f"The checkpoint was not saved, and the last one stays: {error}")
            self._failing = True

    def _write(self) -> None:
        started = monotonic()
        self.entries |= {name: entry() for name, entry in self._drafts.items()}
        self._drafts.clear()
        self.before_saving()
        body = {"question": self._question, "entries": self.entries}
        head = {"format": FORMAT, "version": VERSION, "sha256": _sum(body)}
        with replacing(self.path, durable=True) as stream:
            stream.write(json.dumps(head | body, separators=(",", ":")) + "\n")
        self._failing = False
        wait = tuning.DEFAULT.seconds_between_saves
        self._due = monotonic() + (wait and max(wait, _RUN_PER_SAVE * (monotonic() - started)))

    def _read(self, migrate: Migration) -> dict[str, Any]:
        try:
            if not os.path.isfile(self.path):
                raise InputError("this is not an ordinary file")
            with open(self.path, "rb") as file:
                start = file.read(len(FORMAT) + 20)
                if FORMAT.encode() not in start:
                    raise InputError(
                        "this is not a checkpoint; name a file that does not exist yet"
                    )
                saved = json.loads(start + file.read())
            if (version := saved["version"]) not in (1, VERSION):
                raise InputError(
                    f"its format is version {quoted(version)}; upgrade pittari to read it"
                )
            body = {key: saved[key] for key in ("question", "entries")}
            if saved["sha256"] != _sum(body) or {dict} != set(map(type, body.values())):
                raise ValueError
        except InputError:
            raise
        except OSError as error:
            raise InputError(f"cannot be read: {error.strerror}") from None
        except (ValueError, KeyError, TypeError, RecursionError):
            raise InputError("this checkpoint is damaged; remove it to start again") from None
        if version == 1:
            return migrate(body["question"], body["entries"])
        require_same(body["question"], self._question)
        return dict(body["entries"])


def require_same(saved: Question, asked: Question) -> None:
    for key, value in asked.items():
        if (other := saved.get(key)) != value:
            was = "" if key == "puzzle" else f" ({quoted(other)}, not {quoted(value)})"
            raise InputError(f"this checkpoint is for another {key}{was}")


def _sum(body: object) -> str:
    return hashlib.sha256(json.dumps(body, separators=(",", ":")).encode()).hexdigest()
