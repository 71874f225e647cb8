"""This code runs on a worker of a cluster."""

import pickle
from dataclasses import dataclass
from importlib import import_module
from threading import Lock
from typing import Any

import distributed

from pittari.engines.tasks import Recipe, Step, Turn, Workload
from pittari.errors import InputError
from pittari.runtime.memory import resident, spare
from pittari.runtime.run import Run, new_run

_MOST_KEPT = 4
_SHARE_OF_HEADROOM = 0.7
"""The rest is for Dask's own messages, and for what the allocator holds back."""
_prepared: dict[str, Workload] = {}
_preparing = Lock()


@dataclass(frozen=True)
class Order:
    version: str
    name: str
    """A worker keeps the problem's workload under this name."""
    engine: str
    position: Any
    turn: Turn
    memory: int | None
    """This is the user's limit in bytes, which holds for each worker."""


def version() -> str:
    return str(import_module("pittari").__version__)


def unpack(data: bytes) -> Any:
    """A recipe comes pickled, since Dask would walk every tuple of a model in search of tasks."""
    return pickle.loads(data)


def advance(order: Order, recipe: Recipe) -> tuple[Step, Any]:
    """Give the step, and apart from it the position of what is left."""
    if order.version != version():
        raise InputError(f"a worker has pittari {version()}, but this is {order.version}")
    # The threads share one engine, so that its tables are in memory only once.
    with _preparing:
        if (workload := _prepared.get(order.name)) is None:
            for old in list(_prepared)[:-_MOST_KEPT]:
                del _prepared[old]
            workload = _prepared[order.name] = _prepare(order, recipe)
    step = workload.task(order.position).advance(order.turn, lambda: None)
    return step._replace(rest=None), step.rest and step.rest.position


def _prepare(order: Order, recipe: Recipe) -> Workload:
    host = distributed.get_worker()
    run = new_run(engine=order.engine, threads=host.state.nthreads)
    return recipe(run.searcher, _Host(run, _room(host, order.memory)))


class _Host:
    """This is a run's context, with the memory that this worker can give."""

    seed = 0

    def __init__(self, run: Run, room: int) -> None:
        self.poll, self.log, self.tuning = run.poll, run.log, run.tuning
        self.threads, self.kernel = run.threads, run.kernel
        self._room = room

    def spare_memory(self) -> int:
        return self._room


def _room(host: distributed.Worker, memory: int | None) -> int:
    """Give the bytes for tables. Dask pauses a worker near its limit, for good if they stay."""
    manager = host.memory_manager
    if not manager.memory_limit:
        return spare(memory)
    headroom = manager.memory_limit * (manager.memory_pause_fraction or 1) - resident()
    return min(spare(memory), max(0, int(headroom * _SHARE_OF_HEADROOM)))
