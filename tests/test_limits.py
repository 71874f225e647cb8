"""Refusals come before the memory is taken, and a failure to write loses nothing."""

import ast
import os
import re
import subprocess
import sys
import tracemalloc
from pathlib import Path

import pytest

import pittari
from pittari import Chess, Packing, Piece, limits

PAGE = Path(__file__).parents[1] / "docs" / "limits.md"
PITTARI = [sys.executable, "-m", "pittari"]
posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX pipes and limits")


def test_the_manual_lists_the_limits_in_order():
    rows = re.findall(r"(?m)\| ([\d,]+) \|$", PAGE.read_text(encoding="utf-8"))
    stated = [int(number.replace(",", "")) for number in rows]
    assert stated == [value for name, value in vars(limits).items() if re.match("[A-Z]{2}", name)]


def test_no_refusal_has_a_limit_of_its_own_that_the_manual_would_miss():
    limits_used = [
        ast.unparse(node.args[1])
        for path in Path(pittari.__file__).parent.rglob("*.py")
        for text in [path.read_text(encoding="utf-8")]
        for node in (ast.walk(ast.parse(text)) if "limits.require" in text else ())
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "limits.require"
    ]
    assert len(limits_used) > 30
    # A reader is handed one of the two limits on characters as its `limit`.
    assert {used for used in limits_used if not re.fullmatch(r"limits\.\w+", used)} == {"limit"}


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


@pytest.mark.parametrize(
    "make",
    [
        lambda: Packing("1000000x1000000", "#"),
        lambda: Packing("9" * 30 + "x9", "#"),
        lambda: Packing("#" * (limits.CELLS + 1), "#"),
        lambda: Packing("pyramid:1000", "#"),
        lambda: Packing("5x5", {str(n): "1000x1000" for n in range(1000)}),
        lambda: Packing("5x5", "13-ominoes"),
        lambda: Packing("5x5", "99-ominoes"),
        lambda: Packing("5x5", "#", copies=10**5000),
        lambda: Packing("5x5", "#", empty="0.." + "9" * 5000),
        lambda: Packing("5x5", {"A": Piece("#", value=10**5000)}),
        lambda: Packing("240x240", {"A": "60x60", "B": "#./##"}, copies="any").count(),
        lambda: Chess("1000000x1000000", king=1).count(),
        lambda: Chess("5x5", far=1, moves={"far": {"leaps": [10**7, 1]}}),
        lambda: Chess(regions="A" * (limits.CELLS + 1)),
        lambda: pittari.loads("board = " + "[" * 5000 + "]" * 5000),
        lambda: pittari.loads("board = " + "[" * (limits.NESTING + 1) + "]" * (limits.NESTING + 1)),
        lambda: pittari.loads("a." * 50_000 + "a = 1", format="toml"),
    ],
)
def test_refusals_take_little_memory(make):
    tracemalloc.start()
    try:
        with pytest.raises(pittari.InputError, match="the limit"):
            make()
        assert tracemalloc.get_traced_memory()[1] < 20_000_000
    finally:
        tracemalloc.stop()


def test_an_amount_too_large_to_fit_is_no_solution():
    assert Packing("6x10", "pentominoes", copies=10**12).explain().kind == "area"


def test_a_value_too_deep_to_quote():
    with pytest.raises(pittari.InputError, match="is not a cell"):
        Packing(nested(5000), "#")


@pytest.mark.parametrize("name", ["p.toml", "p.dlx", "p"])
def test_a_vast_file_is_refused_unread(tmp_path, name):
    with open(tmp_path / name, "wb") as file:
        file.write(b"board")
        file.truncate(limits.FILE_CHARACTERS + 1)
    with pytest.raises(pittari.InputError, match="256,000,001 characters are more"):
        pittari.load(tmp_path / name)


@posix
@pytest.mark.parametrize(
    "line", ["solve queens:8 --all -o o.jsonl", "show soma -o o.svg", "convert soma o.dlx"]
)
def test_a_full_disk_leaves_the_old_file(command, tmp_path, line):
    import resource

    def full():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

    (tmp_path / (name := line.split()[-1])).write_text("old")
    # Python would leave its own cache of compiled modules cut short.
    done = command(
        *line.split(), preexec_fn=full, env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"}
    )
    assert done.returncode == 2
    assert f"{name}: cannot be written" in done.stderr
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {name: "old"}


def test_a_new_checkpoint_does_not_empty_an_old_listing(command, tmp_path):
    (tmp_path / "s.jsonl").write_text("old")
    done = command("solve", "queens:6", "--all", "-o", "s.jsonl", "--checkpoint", "typo.json")
    assert (done.returncode, (tmp_path / "s.jsonl").read_text()) == (2, "old")
    assert not (tmp_path / "typo.json").exists()


@posix
@pytest.mark.parametrize(
    ("line", "status"),
    [("count soma", 141), ("count missing", 2), ("count --odd", 2), ("solve soma -o s.txt", 0)],
)
def test_closed_pipes_never_pass_for_no_solution(tmp_path, line, status):
    reader, writer = os.pipe()
    os.close(reader)
    run = subprocess.run([*PITTARI, *line.split()], stdout=writer, stderr=writer, cwd=tmp_path)
    os.close(writer)
    assert run.returncode == status
