"""The workers of a Dask cluster can do the turns of a pool.

A turn changes nothing but gives a result, and each result is taken once. So Dask may run a lost
worker's turns again, and the pool may give a slow one to another, and nothing is counted twice.
"""

from concurrent.futures import Future, InvalidStateError
from contextlib import suppress
from functools import partial
from pickle import dumps
from pkgutil import resolve_name
from threading import Timer
from time import monotonic
from typing import Any
from uuid import uuid4

import distributed

from pittari.cover.problem import Poll
from pittari.engines.tasks import Step, Task, Turn
from pittari.errors import InputError
from pittari.runtime import worker
from pittari.runtime.run import Run
from pittari.words import quoted

_FIRST_TURN_SECONDS = 0.05
_TURNS_PER_SECOND = 200
"""One scheduler and this process can look after about so many."""
_TURNS_OF_PATIENCE = 20
_SECONDS_BETWEEN_ROLL_CALLS = 2
_CONNECT_SECONDS = 10
_MOST_RESENDS = 3


def connected(scheduler: object) -> tuple[Any, bool]:
    """Give a client, and whether it is ours to close."""
    if isinstance(scheduler, distributed.Client):
        return scheduler, False
    if not isinstance(scheduler, str) or not scheduler.strip():
        raise InputError(f"scheduler: expected an address or a Client, not {quoted(scheduler)}")
    try:
        client: Any = distributed.Client
        return client(scheduler, timeout=_CONNECT_SECONDS, set_as_default=False), True
    except (OSError, ValueError, RuntimeError) as error:
        raise InputError(f"scheduler: cannot connect to {quoted(scheduler)}: {error}") from None


class Cluster:
    def __init__(self, run: Run) -> None:
        self._client, self._ours = connected(run.scheduler)
        self._run = run
        self._warn = run.monitor.warn
        self._threads = 0
        self._next_roll_call = 0.0
        self._known: set[str] = set()
        self._awake: list[str] | None = None
        """This is set while a worker is silent, since Dask would give that one every turn."""
        self._model: Any = None
        self._name = uuid4().hex
        self._under_way: dict[Future[Step], Any] = {}
        try:
            self._call_the_roll()
        except BaseException:
            self.close()
            raise

    def _call_the_roll(self) -> None:
        self._next_roll_call = monotonic() + _SECONDS_BETWEEN_ROLL_CALLS
        # The standard library's function is sent by name, so any Python and any pittari can answer.
        ask = partial(self._client.run, resolve_name, "pittari:__version__", on_error="return")
        try:
            threads = self._threads_awake()
            new = [address for address in threads if address not in self._known]
            versions = ask(workers=new) if new else {}
        except (OSError, RuntimeError) as error:
            raise InputError(f"scheduler: the connection is lost: {error}") from None
        for address, version in versions.items():
            if isinstance(version, OSError):  # It has just left.
                continue
            if version != worker.version():
                has = f"pittari {version}" if isinstance(version, str) else "no pittari that loads"
                raise InputError(
                    f"the worker at {address} has {has}, but this is {worker.version()}"
                )
            self._known.add(address)
        self._threads = sum(threads.values())

    def _threads_awake(self) -> dict[str, int]:
        workers = self._client.scheduler_info(n_workers=-1)["workers"]
        if not workers:
            self._warn("The cluster has no workers; waiting for some.")
        elif all(facts["status"] == "paused" for facts in workers.values()):
            self._warn("Dask has paused every worker for lack of memory; waiting for one.")
        latest = max((facts["last_seen"] for facts in workers.values()), default=0)
        threads = {
            address: facts["nthreads"]
            for address, facts in workers.items()
            if latest - facts["last_seen"] < self.patience
        }
        awake = list(threads) if len(threads) < len(workers) else None
        if awake != self._awake:
            # A silent worker may have the only copy of the model.
            self._awake, self._model = awake, None
        return threads

    @property
    def slots(self) -> int:
        """A second turn waits at each thread, to hide the time that messages take."""
        if monotonic() > self._next_roll_call:
            self._call_the_roll()
        return max(1, 2 * self._threads)

    @property
    def _turn_seconds(self) -> float:
        return self._run.tuning.cluster_turn_seconds * max(1, self._threads / _TURNS_PER_SECOND)

    @property
    def patience(self) -> float:
        return _TURNS_OF_PATIENCE * self._turn_seconds

    def submit(self, task: Task, turn: Turn, poll: Poll) -> Future[Step]:
        # Work is split when a turn ends, so turns are short until every thread has some.
        hungry = len(self._under_way) + 1 < self._threads
        turn = turn._replace(seconds=_FIRST_TURN_SECONDS if hungry else self._turn_seconds)
        result: Future[Step] = Future()
        result.add_done_callback(self._forget)
        self._send(result, task, turn, 0)
        return result

    def _send(self, result: Future[Step], task: Task, turn: Turn, resends: int) -> None:
        engine, memory = self._run.engines.searching.name, self._run.memory
        order = worker.Order(worker.version(), self._name, engine, task.position, turn, memory)
        if (model := self._model) is None or model.status == "error":
            # Sent as a task and not as data, it can be sent again if its worker is lost.
            self._model = model = self._remotely(worker.unpack, dumps(task.workload.recipe()))
        remote = self._remotely(worker.advance, order, model)
        self._under_way[result] = remote
        remote.add_done_callback(partial(self._receive, result, task, turn, resends))

    def _remotely(self, *call: object) -> Any:
        return self._client.submit(*call, pure=False, workers=self._awake)

    def _receive(
        self, result: Future[Step], task: Task, turn: Turn, resends: int, remote: Any
    ) -> None:
        if result.done():
            return
        with suppress(InvalidStateError):
            try:
                step, rest = remote.result(self.patience)
                result.set_result(
                    step._replace(rest=None if rest is None else task.workload.task(rest))
                )
            except TimeoutError:
                pass  # Its worker has gone silent, and the pool will recall the turn.
            except distributed.KilledWorker as error:
                if resends == _MOST_RESENDS:
                    result.set_exception(_deadly(error))
                    return
                # Dask blames a turn for the loss of several workers, but a batch system also ends
                # many at once. The wait lets such a wave pass, so that it is blamed only once.
                again = (result, task, turn, resends + 1)
                timer = Timer(self._turn_seconds * 2**resends, self._resend, again)
                timer.daemon = True
                timer.start()
            except (OSError, distributed.CancelledError) as error:
                result.set_exception(InputError(f"scheduler: the connection is lost: {error}"))
            except Exception as error:
                result.set_exception(error)

    def _resend(self, result: Future[Step], task: Task, turn: Turn, resends: int) -> None:
        try:
            if not result.done():
                self._send(result, task, turn, resends)
        except Exception as error:
            with suppress(InvalidStateError):
                result.set_exception(InputError(f"scheduler: the connection is lost: {error}"))

    def _forget(self, result: Future[Step]) -> None:
        if remote := self._under_way.pop(result, None):
            remote.release()

    def close(self) -> None:
        for result in list(self._under_way):
            result.cancel()
        self._model = None
        if self._ours:
            self._client.close()


def _deadly(error: distributed.KilledWorker) -> InputError:
    deaths = (_MOST_RESENDS + 1) * (error.allowed_failures + 1)
    return InputError(
        f"scheduler: {deaths} workers in a row died on the same piece of work, the last at"
        f" {error.last_worker.address}; they may lack memory, and their logs will say"
    )
