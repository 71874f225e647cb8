"""Containers, file systems without locks, and kernels that do not load."""

import errno
import os
import subprocess
import sys

import psutil
import pytest

import pittari
from pittari.engines.kernel import available
from pittari.runtime import machine, memory
from pittari.runtime.lock import locked

fcntl = pytest.importorskip("fcntl")


@pytest.fixture
def container(tmp_path, monkeypatch):
    """Lays out the files of a machine with 64 cores and 8 GB free."""

    def lay_out(cgroup, files):
        files = {f"cgroup/{name}": text for name, text in files.items()}
        files |= {"proc/self/cgroup": cgroup, "proc/meminfo": "MemAvailable:   8000000 kB"}
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text + "\n")

    monkeypatch.setattr(machine, "PROC", str(tmp_path / "proc"))
    monkeypatch.setattr(machine, "CGROUPS", str(tmp_path / "cgroup"))
    monkeypatch.setattr(os, "sched_getaffinity", lambda _pid: range(64), raising=False)
    machine.cpu_quotas.cache_clear()
    yield lay_out
    machine.cpu_quotas.cache_clear()


def version_1(quota):
    return {"cpu,cpuacct/cpu.cfs_quota_us": quota, "cpu,cpuacct/cpu.cfs_period_us": "100000"}


@pytest.mark.parametrize(
    ("cgroup", "files", "cores"),
    [
        ("0::/", {}, 64),
        ("0::/", {"cpu.max": "max 100000"}, 64),
        ("0::/", {"cpu.max": "200000 100000"}, 2),
        ("0::/", {"cpu.max": "10000 100000"}, 1),
        ("0::/", {"cpu.max": "9900000 100000"}, 64),
        ("0::/a/b", {"a/cpu.max": "125000 50000", "a/b/cpu.max": "800000 100000"}, 3),
        ("3:cpuset:/\n2:cpu,cpuacct:/docker/1f", version_1("400000"), 4),
        ("2:cpu,cpuacct:/", version_1("-1"), 64),
    ],
)
def test_threads_keep_to_a_cpu_quota(container, cgroup, files, cores):
    container(cgroup, files)
    assert machine.usable_cores() == cores


@pytest.mark.parametrize(
    ("cgroup", "files", "free"),
    [
        ("0::/", {"memory.max": "max", "memory.high": "max"}, 8_192_000_000),
        (
            "0::/a/b",
            {"a/memory.max": "3000", "a/memory.stat": "anon 1000", "a/b/memory.max": "max"},
            2000,
        ),
        ("0::/", {"memory.max": "9000", "memory.high": "5000", "memory.stat": "anon 1000"}, 4000),
        ("0::/", {"memory.high": "500", "memory.stat": "anon 1000"}, 0),
        (
            "4:memory:/docker/1f",
            {"memory/memory.limit_in_bytes": "7000", "memory/memory.stat": "total_rss 1000"},
            6000,
        ),
    ],
)
def test_memory_keeps_to_a_container(container, monkeypatch, cgroup, files, free):
    container(cgroup, files)
    monkeypatch.setattr(memory, "resident", lambda: 10)
    assert memory.default_limit() == 10 + free // 2


def test_memory_is_measured_without_linuxs_files(container):
    assert 0 < machine.free_memory() <= psutil.virtual_memory().total


def test_resident_memory_is_as_psutil_has_it():
    assert memory.resident() == pytest.approx(psutil.Process().memory_info().rss, rel=0.05)


HOLDER = """
import fcntl, sys
from pittari.runtime.lock import locked

def flock(*_):
    raise OSError(int(sys.argv[2]), "no locks")

if int(sys.argv[2]):
    fcntl.flock = flock
with locked(sys.argv[1]):
    print(flush=True)
    sys.stdin.read()
"""


@pytest.mark.parametrize("lack", [0, errno.ENOSYS, errno.ENOLCK])
def test_a_lock_keeps_others_out_and_does_not_outlast_a_kill(tmp_path, monkeypatch, lack):
    def flock(*_):
        raise OSError(lack, "no locks")

    if lack:
        monkeypatch.setattr(fcntl, "flock", flock)
    path = str(tmp_path / "saved")

    def refusal():
        try:
            with locked(path):
                return None
        except pittari.InputError as error:
            return str(error)

    assert [refusal(), refusal()] == [None, None]
    line = [sys.executable, "-c", HOLDER, path, str(lack)]
    with subprocess.Popen(line, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        assert "another run is using" in refusal()
        holder.kill()
    if lack and (message := refusal()):
        os.remove(message.partition("remove ")[2])
    assert refusal() is None


BROKEN = """
import sys

class Finder:
    def find_spec(name, *_):
        if name == "pittari._kernel_{}":
            raise ImportError("version GLIBCXX_9.9 not found")

sys.meta_path.insert(0, Finder)
from pittari.cli.main import main
main()
"""


@pytest.mark.parametrize("which", [1, -1], ids=["portable", "fastest"])
def test_a_kernel_that_does_not_load_gives_way(monkeypatch, which):
    if len(names := list(available())) < 2:
        pytest.skip("no compiled kernel runs here")
    broken, used = names[which], names[which - 1]

    def count(forced):
        monkeypatch.setenv("PITTARI_KERNEL", forced)
        line = [sys.executable, "-c", BROKEN.format(broken), "count", "queens:6"]
        return subprocess.run(line, capture_output=True, text=True)

    done = count("")
    assert (done.returncode, done.stdout) == (0, "4 solutions, 1 distinct\n")
    assert f"slower {used} kernel" in done.stderr
    assert done.stderr.count("GLIBCXX_9.9") == 1
    done = count(broken)
    assert (done.returncode, "GLIBCXX_9.9" in done.stderr) == (2, True)
    assert "GLIBCXX" not in count("python").stderr
