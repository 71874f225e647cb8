"""Runs on a real Dask cluster, on loopback."""

import pickle
import signal
import subprocess
import sys
import time
from types import SimpleNamespace

import pytest
from distributed import Client, KilledWorker, LocalCluster

import pittari
from pittari.runtime import memory, worker


@pytest.fixture(scope="module")
def client():
    settings = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    with LocalCluster(n_workers=0, **settings) as local, Client(local) as client:
        yield client


@pytest.fixture(scope="module")
def started():
    """Workers by name. They have no nanny, as one can fail to restart a worker that is killed."""
    processes = {}
    yield processes
    for process in processes.values():
        process.kill()
        process.wait()


@pytest.fixture(autouse=True)
def workers(client, started):
    """Two that are up, and no other."""
    flags = ["--no-nanny", "--no-dashboard", "--nthreads", "1", "--host", "127.0.0.1"]
    command = [sys.executable, "-m", "distributed.cli.dask_worker", client.scheduler.address]
    while len(up := {name: p for name, p in started.items() if p.poll() is None}) < 2:
        name = f"worker{len(started)}"
        started[name] = subprocess.Popen([*command, *flags, "--name", name])
    while {facts["name"] for facts in client.scheduler_info()["workers"].values()} != set(up):
        time.sleep(0.05)
    return list(up.values())


@pytest.fixture(autouse=True)
def _short_turns(native, tune):
    tune(alone_seconds=0, cluster_turn_seconds=0.05, seconds_between_reports=0)


def once_under_way(action):
    """A progress callback."""
    done = []

    def watch(progress):
        if progress.solutions and not done:
            done.append(action())

    return watch, done


def test_counts_and_listings_are_as_on_one_machine(client, command, tmp_path):
    puzzle = pittari.load("pentominoes:4x15")
    assert list(puzzle.solutions(scheduler=client)) == list(puzzle.solutions())
    assert puzzle.count(scheduler=client, checkpoint=tmp_path / "c") == puzzle.count()
    done = command("count", "queens:17", "--scheduler", client.scheduler.address)
    assert done.stdout == "95815104 solutions, 11977939 distinct\n"


@pytest.mark.parametrize(("name", "count"), [("queens:17", 95815104), ("pentominoes:3x4x5", 31520)])
def test_a_killed_workers_turns_count_once(client, workers, name, count):
    watch, done = once_under_way(lambda: (workers[0].kill(), workers[0].wait()))
    assert pittari.load(name).count(scheduler=client, progress=watch).count == count
    assert done


@pytest.mark.parametrize("which", [0, 1])
def test_a_frozen_workers_turns_go_to_another(client, workers, which):
    """One of the two has the first copy of the model, and Dask prefers it for every turn."""
    watch, done = once_under_way(lambda: workers[which].send_signal(signal.SIGSTOP))
    try:
        result = pittari.load("queens:17").count(scheduler=client, progress=watch, symmetry="none")
    finally:
        workers[which].send_signal(signal.SIGCONT)
    assert (result.count, len(done)) == (95815104, 1)


def test_a_worker_of_another_version_is_refused(client):
    odd = [min(client.nthreads())]

    def set_version(version):
        client.run(lambda: setattr(__import__("pittari"), "__version__", version), workers=odd)

    set_version("0.0.1")
    try:
        with pytest.raises(pittari.InputError, match=r"has pittari 0\.0\.1"):
            pittari.load("queens:18").count(scheduler=client)
    finally:
        set_version(pittari.__version__)


def test_no_code_is_sent_to_workers(client, monkeypatch):
    """Another version of Python may die of it. Plain pickle refuses to carry code."""
    calls = []

    def recording(method):
        def call(function, *arguments, **options):
            calls.append(pickle.dumps(function))
            return method(function, *arguments, **options)

        return call

    monkeypatch.setattr(client, "run", recording(client.run))
    monkeypatch.setattr(client, "submit", recording(client.submit))
    assert pittari.load("queens:12").count(scheduler=client).count == 14200
    assert len(set(calls)) == 3


@pytest.mark.parametrize("victim", [worker.advance, worker.unpack])
@pytest.mark.parametrize("waves", [2, 10**6])
def test_work_that_kills_workers_is_resent_a_few_times(client, monkeypatch, victim, waves):
    """Dask's verdict is raised on the worker, to spare the starting of dozens of them."""
    submit, sent = client.submit, []

    def blame():
        raise KilledWorker("turn", SimpleNamespace(address="tcp://127.0.0.1:1"), 3)

    def failing(function, *arguments, **options):
        if function is victim and len(sent) < waves:
            sent.append(function)
            return submit(blame, pure=False)
        return submit(function, *arguments, **options)

    monkeypatch.setattr(client, "submit", failing)
    puzzle = pittari.load("queens:12")
    if waves == 2:
        assert puzzle.count(scheduler=client).count == 14200
    else:
        with pytest.raises(pittari.InputError, match="16 workers in a row died"):
            puzzle.count(scheduler=client)
        assert len(sent) < 50


@pytest.mark.parametrize("whose", ["user", "dask"])
def test_workers_keep_to_their_memory(client, whose):
    """With no limit, the tables of this count take over 100 MB within a few seconds."""
    allowed = 30 * 2**20

    def held():
        return client.run(memory.resident)

    def limit_by_dask(limits):
        for address, limit in limits.items():
            client.run(
                lambda limit, dask_worker: setattr(
                    dask_worker.memory_manager, "memory_limit", limit
                ),
                limit,
                workers=[address],
            )

    before = held()
    if whose == "dask":
        limit_by_dask({address: int((size + allowed) / 0.8) for address, size in before.items()})
    try:
        limit = 2 * allowed if whose == "user" else None
        result = pittari.load("queens:21").count(scheduler=client, memory=limit, time_limit=2)
    finally:
        limit_by_dask(dict.fromkeys(before))
    assert result.count
    assert all(size - before[address] < 1.2 * allowed for address, size in held().items())
