"""Stopping, resuming and dividing a run lose nothing, and count nothing twice."""

import contextlib
import itertools
import json
import math
import random
import re
import resource
import signal
import subprocess
import sys
import threading
import time

import pytest
import test_chess_properties
import test_cover
import test_packing_properties
from models import idle

import pittari
from pittari.cover.model import Job
from pittari.engines.queens import counter as queens
from pittari.engines.search.task import SearchTask
from pittari.engines.tasks import Turn
from pittari.runtime import checkpoint
from pittari.runtime.forecast import Forecast
from pittari.runtime.run import new_run
from pittari.solve import estimate as estimating

EAGER = [
    sys.executable,
    "-c",
    "from pittari import tuning; tuning.DEFAULT = tuning.Tuning(seconds_between_saves=0)\n"
    "from pittari.cli.main import main; main()",
]
"""The command, saving at every chance."""


class After:
    """A cancellation that comes at the n-th look."""

    def __init__(self, looks):
        self._looks = itertools.count(-looks)

    def is_set(self):
        return next(self._looks) >= 0


class AfterLogging(After):
    """Its looks start at the first line of the log, so those of building the problem are free."""

    _begun = False

    def log(self, _line):
        self._begun = True

    def is_set(self):
        return self._begun and super().is_set()


def small_puzzles():
    for seed in range(15):
        yield test_packing_properties.known(seed)[0].puzzle
        yield test_chess_properties.known(seed)[0].puzzle
        yield test_cover.known(seed)[0].cover
    yield lambda: pittari.load("queens:9")
    yield lambda: pittari.load("pentominoes:20x3")
    yield lambda: pittari.Packing("smallest", "tetrominoes")
    yield lambda: pittari.Packing("3x2x2", {"L": "##/#."}, copies=4, take_apart=True)


@pytest.fixture
def tiny_turns(as_if_large, monkeypatch, tune):
    tune(turn_seconds=1e-6, items_per_batch=1)
    monkeypatch.setattr("os.fsync", lambda _descriptor: None)


def test_a_count_that_is_stopped_again_and_again_is_exact(native, tiny_turns, tmp_path):
    stops = 0
    for number, make in enumerate(small_puzzles()):
        for looks in (int(1.5**n) for n in itertools.count(1)):
            settings = {"checkpoint": tmp_path / str(number), "threads": 1 + looks % 3}
            if (result := make().count(cancel=After(looks), **settings)).complete:
                break
            stops += 1
        assert result == make().count() == make().count(**settings)
    assert stops > 100


@pytest.mark.parametrize("distinct", [False, True])
def test_a_listing_that_is_stopped_again_and_again_is_whole(native, tiny_turns, tmp_path, distinct):
    for number, make in enumerate(small_puzzles()):
        found = []
        for looks in (int(2**n) for n in itertools.count(1)):
            settings = {"checkpoint": tmp_path / str(number), "threads": 1 + looks % 3}
            with contextlib.suppress(pittari.StoppedError):
                found.extend(make().solutions(distinct=distinct, cancel=After(looks), **settings))
                break
        assert [s.to_dict() for s in found] == [
            s.to_dict() for s in make().solutions(distinct=distinct)
        ]
        assert not list(make().solutions(distinct=distinct, **settings))


def killed_until_done(arguments, folder, watched="c"):
    """Kill it at a random moment after each run's first change to the checkpoint."""
    rng, saved = random.Random(0), folder / watched
    for kills in range(7):
        before = saved.read_bytes() if saved.exists() else b""
        line = [*EAGER, *arguments, "--checkpoint", "c", "--threads", str(1 + kills % 2)]
        with subprocess.Popen(
            line, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        ) as process:
            while process.poll() is None and (not saved.exists() or saved.read_bytes() == before):
                time.sleep(0.002)
            if kills:  # The first kill comes at once, or a quick run might end without any.
                time.sleep(rng.random() * 0.1)
            if kills < 6:
                process.kill()
            output, errors = process.communicate()
        if process.returncode != -signal.SIGKILL:
            assert (process.returncode, kills > 0) == (0, True), errors
            break
    return output


@pytest.mark.parametrize(("name", "count"), [("queens:17", 95815104), ("pentominoes:3x4x5", 31520)])
def test_a_killed_count_resumes(native, tmp_path, name, count):
    assert json.loads(killed_until_done(["count", name, "--json"], tmp_path))["count"] == str(count)


def test_a_killed_listing_has_every_solution_once(native, tmp_path):
    killed_until_done(["solve", "pentominoes:3x4x5", "--all", "-o", "s.jsonl"], tmp_path)
    expected = [solution.to_json() for solution in pittari.load("pentominoes:3x4x5").solutions()]
    assert (tmp_path / "s.jsonl").read_text().splitlines() == expected


def disk_of(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_a_full_disk_loses_nothing(native, command, tmp_path):
    line = ["solve", "queens:10", "--all", "-o", "s.txt", "--checkpoint", "c"]
    full = subprocess.run(
        [*EAGER, *line],
        cwd=tmp_path,
        preexec_fn=disk_of(50_000),
        capture_output=True,
        text=True,
        check=False,
    )
    assert (full.returncode, "s.txt: cannot be written" in full.stderr) == (2, True)
    assert command(*line).returncode == 0
    assert (tmp_path / "s.txt").read_text() == command("solve", "queens:10", "--all").stdout

    counted = command("count", "soma", "--checkpoint", "d", preexec_fn=disk_of(300))
    assert (counted.stdout, "was not saved" in counted.stderr) == (
        "11520 solutions, 240 distinct\n",
        True,
    )
    assert command("count", "soma", "--checkpoint", "d").stdout == counted.stdout


def test_a_listing_whose_file_was_changed_is_refused(native, command, tmp_path):
    line = ["solve", "queens:6", "--all", "-o", "s.jsonl", "--checkpoint", "c"]
    assert command(*line).returncode == 0
    short = (tmp_path / "s.jsonl").read_bytes()[:-9]
    (tmp_path / "s.jsonl").write_bytes(short)
    assert "not as the checkpoint left it" in command(*line).stderr
    assert (tmp_path / "s.jsonl").read_bytes() == short


def test_a_foreign_damaged_or_busy_checkpoint_is_refused_and_untouched(command, tmp_path):
    path, puzzle = tmp_path / "c", pittari.load("queens:6")
    puzzle.count(checkpoint=path)
    good = path.read_bytes()

    def refusal(content, attempt):
        path.write_bytes(content)
        with pytest.raises(pittari.InputError) as error:
            attempt()
        assert path.read_bytes() == content
        return str(error.value)

    def same():
        puzzle.count(checkpoint=path)

    assert "another puzzle" in refusal(
        good, lambda: pittari.load("queens:7").count(checkpoint=path)
    )
    assert "another symmetry" in refusal(
        good, lambda: puzzle.count(checkpoint=path, symmetry="none")
    )
    assert "another part" in refusal(good, lambda: puzzle.count(checkpoint=path, part=(1, 2)))
    assert "another command" in refusal(good, lambda: next(puzzle.solutions(checkpoint=path)))
    assert "damaged" in refusal(good.replace(b'"4"', b'"5"'), same)
    assert "upgrade" in refusal(good.replace(b'"version":2', b'"version":3'), same)
    assert "not a checkpoint" in refusal(b'board = "8x8"', same)
    for length in range(0, len(good) - 1, 13):
        assert refusal(good[:length], same)
    path.write_bytes(good)
    with checkpoint.Checkpoint(path).opened({}, print, None):
        busy = command("count", "queens:6", "--checkpoint", "c")
    assert (busy.returncode, "another run is using" in busy.stderr) == (2, True)


def test_what_cannot_be_saved_is_said_first(native, tmp_path):
    with pytest.warns(RuntimeWarning, match="sweep, which saves nothing"):
        next(
            pittari.Packing("10x10", "##", copies="any").solutions(
                engine="sweep", checkpoint=tmp_path / "a"
            )
        )


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_gives_what_is_known(native, tmp_path, number):
    line = [*EAGER, "count", "queens:24", "--json", "--checkpoint", "c"]
    with subprocess.Popen(
        line, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as process:
        while not (tmp_path / "c").exists() or '"found":[[0,"' not in (tmp_path / "c").read_text():
            time.sleep(0.01)
        process.send_signal(number)
        output, errors = process.communicate()
    assert (process.returncode, json.loads(output)["complete"]) == (130, False)
    assert b"The same command resumes" in errors


@pytest.mark.parametrize("parts", [1, 3, 8])
def test_parts_add_up(native, as_if_large, parts):
    for make in itertools.islice(small_puzzles(), parts, None, 3):
        if getattr(make().rules, "take_apart", False):
            continue
        by = (
            None
            if isinstance(make(), pittari.Cover)
            else next(iter(make().pieces))
            if parts == 3
            else None
        )
        results = [make().count(part=(index, parts), by=by) for index in range(parts, 0, -1)]
        assert not any(result.complete for result in results)
        assert pittari.merge(json.loads(json.dumps(r.to_dict())) for r in results) == make().count(
            by=by
        )


def test_merge_refuses_missing_repeated_and_foreign_parts(native, command, tmp_path):
    for index in (1, 2, 3):
        (tmp_path / f"{index}").write_text(
            command("count", "queens:9", "--part", f"{index}/3").stdout
        )
    (tmp_path / "other").write_text(command("count", "queens:10", "--part", "3/3").stdout)
    (tmp_path / "edited").write_text(
        (tmp_path / "3").read_text().replace('"count": "', '"count": "1')
    )
    (tmp_path / "cut").write_text(
        command("count", "queens:30", "--part", "3/3", "--time-limit", 0.01).stdout
    )
    assert command("merge", 3, 1, 2).stdout == "352 solutions, 46 distinct\n"
    for files, message in {
        "1 3": "of the 3 parts, 2 is missing",
        "1 2 2 3": "2 is given more than once",
        "1 2 other": "not of the same count",
        "1 2 edited": "edited: a part is damaged",
        "1 2 cut": "not a finished part",
    }.items():
        done = command("merge", *files.split())
        assert (done.returncode, message in done.stderr) == (2, True), done.stderr


@pytest.mark.parametrize("joined", [queens.JOINED, ()])
def test_queens_resume_with_other_memory_and_threads(
    native, tiny_turns, tune, monkeypatch, tmp_path, joined
):
    monkeypatch.setattr(queens, "JOINED", joined)
    tune(queens_bytes_per_thread=(0, 2**26))
    monkeypatch.setattr(queens, "hands", lambda _n: 2)
    monkeypatch.setattr(queens, "sliced_rows", lambda _n: 0)
    puzzle, partial_counts = pittari.load("queens:8"), set()
    for turn in itertools.count():
        settings = {"threads": 1 + turn % 3, "memory": ["1KB", "1GB"][turn % 2]}
        cancel = AfterLogging(int(1.3**turn))
        result = puzzle.count(checkpoint=tmp_path / "c", cancel=cancel, log=cancel.log, **settings)
        if result.complete:
            break
        partial_counts.add(result.count)
    assert (result.count, result.distinct) == (92, 12)
    assert partial_counts - {0, 92}


def test_progress_is_reported_and_a_run_can_be_cancelled(native, tune):
    tune(seconds_between_reports=0, first_forecast_seconds=0)
    seen, cancel = [], threading.Event()

    def watch(progress):
        seen.append(progress)
        if progress.stage == "search" and progress.share > 0.2:
            cancel.set()

    result = pittari.load("bedlam").count(progress=watch, cancel=cancel, threads=1)
    assert not result.complete
    assert 0 < result.count < 460464
    assert seen[-1].solutions == result.count
    assert seen[-1].remaining > 0


def test_a_forecast_is_near_the_truth(native):
    model = pittari.load("pentominoes:4x15").problem.model
    search = SearchTask((run := new_run()).searcher(model), Job())
    for task in (search, queens.Slices.of(14, run).whole()):
        truth, forecast = task.advance(Turn(math.inf), idle), Forecast([task], run, counting=True)
        for _ in range(200):
            forecast._sample(forecast._strata[0])
        for guess, value in [(forecast.nodes, truth.nodes), (forecast.solutions, truth.total)]:
            assert abs(guess.mean - value) <= 3 * guess.error < value / 2


def test_an_estimate_is_exact_if_the_count_ends_and_else_a_range(native, command):
    assert pittari.load("queens:8").estimate(seconds=60).result.count == 92
    found = pittari.load("queens:20").estimate(seconds=0.2)
    assert 10 < found.seconds.low < found.seconds.likely < found.seconds.high
    assert re.match(r"time: about .*\nsolutions: ", str(found))
    assert json.loads(command("estimate", "soma", "--json").stdout)["solutions"]["high"] >= 11520


def test_a_sweep_that_will_be_given_up_is_estimated_as_the_search(native, monkeypatch):
    for name, value in {"_SWEEPING_SHARE": 0, "_LOSING_SHARE": 0, "_STEADY_STAGES": 99}.items():
        monkeypatch.setattr(estimating, name, value)
    assert pittari.Packing("8x8", "pentominoes").estimate(threads=1).method == "search"


def test_the_range_of_a_sweep_allows_for_a_search_that_may_replace_it():
    alone = estimating._of_sweep(spent=2, left=25, rival=math.inf)
    assert alone.high < 200
    assert estimating._of_sweep(spent=2, left=25, rival=1e9) == alone
    assert estimating._of_sweep(spent=2, left=25, rival=300).high > 300 + alone.high
