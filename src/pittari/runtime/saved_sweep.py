"""A sweep under way is saved in a file beside the checkpoint, since it may take gigabytes.

The file has a line of JSON, then blocks of pending records, then a SHA-256 of all that. It is
replaced whole, and holds all that the sweep needs. The checkpoint only says whose it is, so a kill
between the two saves cannot put them out of step.
"""

import hashlib
import json
import os
import struct
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from time import monotonic
from typing import Any, BinaryIO

from pittari.cover.stages import Program
from pittari.digests import checksum
from pittari.engines.sweep.sweeper import Sweeper
from pittari.errors import InputError, StoppedError
from pittari.files import replacing
from pittari.runtime.checkpoint import SWEEP_ENTRY, Checkpoint
from pittari.runtime.run import Run

_START = b'{"format":"pittari sweep"'
_BLOCK = struct.Struct("<QQQ")
"""A block starts with its stage, its number of limbs, and its bytes."""
_SUM_BYTES = hashlib.sha256().digest_size
_BYTES_PER_READ = 2**20
_RUN_PER_SAVE = 20
"""A slow save makes the next one wait, so that saving stays a small share of the run."""


class SavedSweep:
    def __init__(self, run: Run, owner: str, program: Program, sweeper: Sweeper) -> None:
        """`owner` names the count that the sweep is for."""
        assert run.checkpoint
        self._run, self._checkpoint = run, run.checkpoint
        self._owner, self._program, self._sweeper = owner, program, sweeper
        self._path = _path_beside(run.checkpoint)
        self._due = monotonic() + run.tuning.seconds_between_saves
        if os.path.lexists(self._path) and not _is_ours(self._path):
            raise run.checkpoint.refusal(
                f"a sweep is saved in {self._path}, but that is some other file; move it, or name"
                " another checkpoint"
            )

    @cached_property
    def _digest(self) -> str:
        """Records mean the same only to the same program."""
        digest = hashlib.sha256()
        for moves, anchor, required, floors, cleared in self._program.stages:
            masks = [(hex(m.clashes), hex(m.sets), m.charges, m.cost) for m in moves]
            digest.update(checksum(masks, floors, *map(hex, (anchor, required, cleared))).encode())
            self._run.poll()
        return checksum(self._owner, self._program.bits, sys.byteorder, digest.hexdigest())

    def restore(self) -> Any:
        """Give the sweeper any saved records, and return the notes that were saved with them."""
        if self._checkpoint.sweeping != self._owner:
            return None
        try:
            with open(self._path, "rb") as file:
                end = self._checked_length(file)
                head = json.loads(file.readline())
                if head["program"] != self._digest:
                    self._run.monitor.warn(f"{self._path} is of another sweep. This starts again.")
                    return None
                self._sweeper.add(0, 1, b"")  # There may be no state left.
                while file.tell() < end:
                    self._run.poll()
                    stage, limbs, size = _BLOCK.unpack(file.read(_BLOCK.size))
                    self._sweeper.add(stage, limbs, file.read(size))
                return head["notes"]
        except FileNotFoundError:
            self._run.monitor.warn(f"{self._path} is missing, so the sweep starts again.")
            return None
        except StoppedError:
            raise
        except (OSError, ValueError, LookupError, TypeError, struct.error) as error:
            fault = f"cannot be read: {error.strerror}" if isinstance(error, OSError) else ""
            raise self._checkpoint.refusal(
                f"{self._path} {fault or 'is damaged'}; remove it to start the sweep again"
            ) from None

    def _checked_length(self, file: BinaryIO) -> int:
        end, digest = os.fstat(file.fileno()).st_size - _SUM_BYTES, hashlib.sha256()
        while block := file.read(max(0, min(_BYTES_PER_READ, end - file.tell()))):
            self._run.poll()
            digest.update(block)
        if file.read() != digest.digest():
            raise ValueError
        file.seek(0)
        return end

    @contextmanager
    def saving(self, notes: Callable[[], Any]) -> Iterator[Callable[[], None]]:
        """Give the function for the sweeper to call at rest. If the run is stopped, save too."""
        self._digest  # noqa: B018 (After a stop it could not be worked out, since that polls.)
        try:
            yield lambda: self.save(notes()) if monotonic() >= self._due else None
        except StoppedError:
            if self._sweeper.is_whole():
                self.save(notes())
            raise

    def save(self, notes: Any) -> None:
        started = monotonic()
        try:
            with replacing(self._path, durable=True) as stream:
                self._write(stream.buffer, notes)
        except InputError as error:  # A full disk must not end a long run.
            self._run.monitor.warn(f"The sweep was not saved, and any earlier save stays: {error}")
        else:
            if self._checkpoint.sweeping != self._owner:
                self._checkpoint.entries[SWEEP_ENTRY] = self._owner
                self._checkpoint.save()
        wait = self._run.tuning.seconds_between_saves
        self._due = monotonic() + (wait and max(wait, _RUN_PER_SAVE * (monotonic() - started)))

    def _write(self, file: BinaryIO, notes: Any) -> None:
        digest = hashlib.sha256()

        def put(data: bytes) -> None:
            digest.update(data)
            file.write(data)

        def put_block(stage: int, limbs: int, records: bytes) -> None:
            put(_BLOCK.pack(stage, limbs, len(records)) + records)

        head = {"format": "pittari sweep", "program": self._digest, "notes": notes}
        put(json.dumps(head, separators=(",", ":")).encode() + b"\n")
        self._sweeper.write_pending(put_block)
        file.write(digest.digest())


def discard(checkpoint: Checkpoint) -> None:
    """Remove the saved sweep, once the checkpoint holds whatever has come of it."""
    checkpoint.save()
    if checkpoint.is_sound:
        if _is_ours(path := _path_beside(checkpoint)):
            with suppress(OSError):
                os.remove(path)
        del checkpoint.entries[SWEEP_ENTRY]


def _path_beside(checkpoint: Checkpoint) -> str:
    return checkpoint.path + ".sweep"


def _is_ours(path: str) -> bool:
    if os.path.isfile(path):
        with suppress(OSError), open(path, "rb") as file:
            return file.read(len(_START)) == _START
    return False
