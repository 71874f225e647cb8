"""The command announces its checkpoints, and keeps a file of solutions in step with one."""

import os
import zlib
from typing import NamedTuple

import pittari
from pittari.cli.common import remark
from pittari.files import drafting, partial_names
from pittari.words import printable

_NAME = "file"
_BLOCK = 2**20
_MOST_WAITING_BYTES = 60_000


class _State(NamedTuple):
    length: int
    checksum: int
    waiting: list[bytes]


class AnnouncedCheckpoint(pittari.Checkpoint):
    """A mistyped name starts afresh, and only this remark tells the two apart."""

    def begin(self) -> None:
        path = printable(self.path)
        remark(f"Resuming from {path}." if self.entries else f"Starting a new checkpoint, {path}.")


class ResumedFile(AnnouncedCheckpoint):
    """The checkpoint holds the file's length and checksum, and a resumed run writes on from there.

    The file may be longer than that. What lies beyond stays for as long as the run finds the same
    again, as it does after a kill. Anything else is moved to a file beside it.
    """

    def __init__(self, checkpoint: str, path: str, form: str) -> None:
        super().__init__(checkpoint)
        if os.path.realpath(checkpoint) == os.path.realpath(path):
            raise pittari.InputError(f"{path}: the checkpoint needs a file of its own")
        self._output = path
        self._form = form
        self._descriptor = -1
        self.number = self._waiting_bytes = 0
        # One value, so that an interrupt cannot come between its parts.
        self._state = _State(0, 0, [])

    def begin(self) -> None:
        saved = self.get(_NAME) or {"form": self._form, "length": 0, "sum": 0}
        self.number = self.given
        if saved["form"] != self._form or (self.number and not saved["length"]):
            raise pittari.InputError(f"{self.path}: this checkpoint is for another kind of output")
        if (
            _NAME not in self.entries
            and os.path.isfile(self._output)
            and os.path.getsize(self._output)
        ):
            # It is written in place, so a mistyped checkpoint would wipe out a long run's work.
            raise pittari.InputError(
                f"{self._output}: it exists, but {self.path} is a new checkpoint; remove the file,"
                " or name the checkpoint that goes with it"
            )
        length = checksum = 0
        try:
            flags = os.O_RDWR | getattr(os, "O_BINARY", 0) | (0 if saved["length"] else os.O_CREAT)
            self._descriptor = os.open(self._output, flags, 0o666)
            while block := os.read(self._descriptor, min(_BLOCK, saved["length"] - length)):
                length, checksum = length + len(block), zlib.crc32(block, checksum)
            if (length, checksum) != (saved["length"], saved["sum"]):
                raise pittari.InputError(
                    f"{self._output}: it is not as the checkpoint left it; to start again, remove"
                    f" it and {self.path}"
                )
        except OSError as error:
            raise pittari.InputError(
                f"{self._output}: cannot be opened: {error.strerror}"
            ) from None
        self._state = _State(length, checksum, [])
        super().begin()

    def add(self, text: str, number: int) -> None:
        """Add the text of so many solutions."""
        if self._waiting_bytes >= _MOST_WAITING_BYTES:
            self.flush()
        gap = "\n" if self.number and self._form == "text" else ""
        self._state.waiting.append(f"{gap}{text}\n".encode(errors="backslashreplace"))
        self.number += number
        self._waiting_bytes += len(text)

    def flush(self) -> None:
        length, checksum, waiting = self._state
        data = b"".join(waiting)
        try:
            os.lseek(self._descriptor, length, os.SEEK_SET)
            if not data.startswith(os.read(self._descriptor, len(data))):
                self._move_the_rest()
            os.lseek(self._descriptor, length, os.SEEK_SET)
            rest = memoryview(data)
            while rest:
                rest = rest[os.write(self._descriptor, rest) :]
        except OSError as error:
            raise pittari.InputError(
                f"{self._output}: cannot be written: {error.strerror}"
            ) from None
        self._state = _State(length + len(data), zlib.crc32(data, checksum), [])
        self._waiting_bytes = 0

    @property
    def is_ahead(self) -> bool:
        """Tell whether the file holds more than the run has come to."""
        return self._descriptor >= 0 and os.fstat(self._descriptor).st_size > self._state.length

    def finish(self) -> None:
        self.flush()
        if self.is_ahead:
            self._move_the_rest()

    def _move_the_rest(self) -> None:
        with drafting(self._output) as draft:
            os.lseek(self._descriptor, self._state.length, os.SEEK_SET)
            while block := os.read(self._descriptor, _BLOCK):
                draft.stream.buffer.write(block)
            path = next(filter(draft.loses_nothing_of, partial_names(self._output)))
            draft.publish(path)
        os.ftruncate(self._descriptor, self._state.length)
        output, path = printable(self._output), printable(path)
        remark(f"The end of {output} was not what this run finds, and was moved to {path}.")

    def before_saving(self) -> None:
        # The listing counts a solution only when the next is asked for.
        if self.number > self.given:
            self._state.waiting.pop()
            self.number = self.given
        self.flush()
        os.fsync(self._descriptor)
        self.entries[_NAME] = {
            "form": self._form,
            "length": self._state.length,
            "sum": self._state.checksum,
        }
