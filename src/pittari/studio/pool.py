"""Child processes answer the page's questions, so that any of them can really be stopped.

Even reading a puzzle can take minutes and gigabytes. A child is asked to stop first, since it may
have a best solution to give, and is killed if it does not.
"""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic
from typing import Any

import psutil

from pittari.studio.verbs import QUICK
from pittari.studio.worker import END, STOP

Send = Callable[[bytes], Awaitable[None]]

_WATCH_SECONDS = 0.05
_MOST_IDLE = 3
_IDLE_BYTES = 200 * 2**20
_CHUNK_BYTES = 2**18


@dataclass(frozen=True)
class Limits:
    request_bytes: int = 8 * 2**20
    searches: int = 4
    """So many may run at once. As many quick questions may run beside them."""
    search_seconds: float = 600
    quick_seconds: float = 30
    memory: int = 2 * 2**30
    """Each child may use so many bytes."""
    grace_seconds: float = 2
    """A child that is asked to stop has so long to give what it has found."""
    queue_seconds: float = 1
    """After so long the page is told to ask again, so that a wait holds none of its connections."""


class Pool:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._slots = {quick: asyncio.Semaphore(limits.searches) for quick in (False, True)}
        self._idle: list[Process] = []
        self._busy: set[Process] = set()
        self._searching: set[asyncio.Event] = set()

    def stop_searches(self) -> None:
        """Those that are waiting for their turn are spared."""
        for stop in self._searching:
            stop.set()

    async def answer(self, question: dict[str, Any], send: Send, stop: asyncio.Event) -> None:
        """Send the answer as lines of JSON."""
        limits, quick = self.limits, question["verb"] in QUICK
        try:
            await asyncio.wait_for(self._slots[quick].acquire(), limits.queue_seconds)
        except TimeoutError:
            await send(
                _line(busy=f"the studio has no room for more than {limits.searches} at once")
            )
            return
        if not quick:
            await send(_line(begun=True))
            self._searching.add(stop)
        try:
            if not stop.is_set():
                seconds = limits.quick_seconds if quick else limits.search_seconds
                await self._ask(question | {"memory": limits.memory // 2}, seconds, send, stop)
        finally:
            self._searching.discard(stop)
            self._slots[quick].release()

    async def _ask(
        self, question: dict[str, Any], seconds: float, send: Send, stop: asyncio.Event
    ) -> None:
        self._idle = [child for child in self._idle if child.returncode is None]
        child = self._idle.pop() if self._idle else await _spawned()
        self._busy.add(child)
        _write(child, json.dumps(question).encode() + b"\n")
        watch = _Watch(child, seconds, self.limits, stop)
        watching = asyncio.create_task(watch.run())
        finished = False
        try:
            finished = await _relay(child, send)
        finally:
            watching.cancel()
            self._busy.discard(child)
            fit = finished and not watch.killed and _resident(child) < _IDLE_BYTES
            if fit and len(self._idle) < _MOST_IDLE:
                self._idle.append(child)
            else:
                await _end(child)
        if watch.fault or not (finished or stop.is_set()):
            fault = watch.fault or "the search ended unexpectedly"
            await send(_line(error=fault, limit=bool(watch.fault)))

    async def close(self) -> None:
        for child in self._busy:
            _kill(child)
        while self._idle:
            await _end(self._idle.pop())


class _Watch:
    """This holds a child to its limits."""

    def __init__(self, child: Process, seconds: float, limits: Limits, stop: asyncio.Event) -> None:
        self._child, self._seconds, self._stop = child, seconds, stop
        self._memory, self._grace = limits.memory, limits.grace_seconds
        self.fault = ""
        self.killed = False

    async def run(self) -> None:
        deadline = monotonic() + self._seconds
        while not (self._stop.is_set() or self.fault):
            await asyncio.sleep(_WATCH_SECONDS)
            if _resident(self._child) > self._memory:
                self.fault = f"stopped at the studio's memory limit of {self._memory >> 20} MB"
                self._kill()
            elif monotonic() > deadline:
                self.fault = f"stopped at the studio's time limit of {self._seconds:g} s"
                self.fault += "; the command line has none"
        _write(self._child, STOP)
        await asyncio.sleep(self._grace)
        self._kill()

    def _kill(self) -> None:
        self.killed = True
        _kill(self._child)


async def _spawned() -> Process:
    # -P keeps the working folder off the path. In a session of its own, it misses Ctrl-C.
    command = [sys.executable, "-P", "-m", "pittari.studio.worker"]
    return await asyncio.create_subprocess_exec(
        *command, stdin=PIPE, stdout=PIPE, start_new_session=True
    )


async def _relay(child: Process, send: Send) -> bool:
    """Pass on whole lines, and say whether the answer came to its end."""
    assert child.stdout
    held = bytearray()
    while chunk := await child.stdout.read(_CHUNK_BYTES):
        held += chunk
        if held.endswith(END):
            await send(bytes(held.removesuffix(END)))
            return True
        if b"\n" in chunk:
            whole = held.rindex(b"\n") + 1
            await send(bytes(held[:whole]))
            del held[:whole]
    return False


def _write(child: Process, line: bytes) -> None:
    if child.stdin and not child.stdin.is_closing():
        child.stdin.write(line)


def _resident(child: Process) -> int:
    try:
        return psutil.Process(child.pid).memory_info().rss
    except psutil.Error:
        return 0


def _kill(child: Process) -> None:
    with suppress(ProcessLookupError):
        child.kill()


async def _end(child: Process) -> None:
    _kill(child)
    await child.communicate()


def _line(**news: object) -> bytes:
    return json.dumps(news).encode() + b"\n"
