"""The values of `forbid` that speak of points and lines, against real coordinates."""

import functools
import itertools
import math
import random
import re
from pathlib import Path

import pytest
from grid_brute_force import AXES, BOXES, centre, plus, solved_tray
from rule_checks import assert_crossed, seeds  # noqa: F401

import pittari
from pittari import InputError, Packing, Piece, Placement
from pittari.families.packing.plain_board import PlainBoard
from pittari.geometry.grids import GRIDS
from pittari.geometry.surroundings import Surroundings

FILES = Path(__file__).parents[2] / "shared" / "rules"
MATS = {"D": "##", "M": "#"}
GRIDS_OF = {
    "corner-touching": {"square", "cube", "hexagon", "triangle"},
    "crossroads": {"square", "cube", "triangle"},
    "fault-lines": {"square", "cube", "triangle"},
}


def laid_out(tray):
    """Give the centres of the board's cells on a few laps, and the cell that each stands for."""
    laps = itertools.product(*({-p, 0, p} for p in tray.periods))
    return [(centre(tray.grid, plus(cell, lap)), cell) for lap in laps for cell in tray.free]


def points(tray):
    """The cells at a point are those whose centres are nearest to it."""
    if tray.grid in ("square", "cube"):
        spots = itertools.product([n - 0.5 for n in range(8)], repeat=AXES[tray.grid])
        spots, reach = [s for s in spots if max(s[2:], default=0) < 3], AXES[tray.grid] ** 0.5 / 2
    else:
        other = "hexagon" if tray.grid == "triangle" else "triangle"
        box = itertools.product(range(-1, 6), range(-1, 6), range(1 + (other == "triangle")))
        spots, reach = [centre(other, cell) for cell in box], 3**-0.5
    every = laid_out(tray)
    return {frozenset(c for at, c in every if math.dist(at, s) < reach + 0.01) for s in spots}


def lines(tray):
    """Each line is the pairs of neighbours that it parts. Laps that share a pair are one line."""
    gap, found = 3**-0.5 if tray.grid == "triangle" else 1, {}
    for (p, a), (q, b) in itertools.permutations(laid_out(tray), 2):
        if a != b and abs(math.dist(p, q) - gap) < 1e-6:
            step = tuple(round(v - u, 4) for u, v in zip(p, q, strict=True))
            if step > (0,) * len(step):
                middle = sum(s * (u + v) for s, u, v in zip(step, p, q, strict=True))
                found.setdefault(step, {}).setdefault(round(middle, 1), set()).add((a, b))
    whole = []
    for parallel in found.values():
        merged = []
        for pairs in parallel.values():
            same = [other for other in merged if other & pairs]
            merged = [other for other in merged if other not in same] + [pairs.union(*same)]
        whole += merged
    return whole


def obeys(rule, places, pieces):
    if rule == "fault-lines":
        return all(any({*pair} <= p[1] for pair in line for p in pieces) for line in places)
    most = 1 if rule == "corner-touching" else 3
    return all(sum(bool(point & piece[1]) for piece in pieces) <= most for point in places)


@pytest.mark.parametrize("rule", GRIDS_OF)
def test_each_is_right_with_wrapping_colours_positions_and_goals(rule, seeds):  # noqa: F811
    changed, boxes = 0, {grid: BOXES[grid] for grid in BOXES if grid in GRIDS_OF[rule]}
    for seed in seeds:
        rng = random.Random(seed)
        for _ in range(1 + 15 * (seed % 2)):  # Half the trays are picked for the rule to bite.
            tray, _, before = solved_tray(rng, twins=seed % 5 == 0, boxes=boxes)
            test = functools.partial(obeys, rule, (lines if "lines" in rule else points)(tray))
            if len(set(map(test, before))) == 2:
                break
        changed += assert_crossed(tray, {"forbid": rule}, test) not in (before, set())
    assert changed


@pytest.mark.parametrize("name", [name for name in GRIDS if GRIDS[name].plain.corner])
@pytest.mark.parametrize("wrap", ["", "x", "xy"])
def test_the_checker_and_the_geometry_agree_on_points_and_lines(name, wrap):
    grid = GRIDS[name]
    sorts = [range(len(grid.centres))] if grid.centres else []
    cells = list(itertools.product(*map(range, (4, 2, 2)[: grid.dimensions]), *sorts))
    rules = Packing(cells, {"A": Piece(cells[:1])}, grid=name, wrap=wrap).rules
    views = PlainBoard(rules), Surroundings(rules.cells, grid, rules.periods)

    def parted(view):
        found = {}
        for cell in cells:
            for near, line in view.lines(cell):
                found.setdefault(line, set()).add((cell, near))
        return sorted(map(sorted, found.values()))

    assert all({*views[0].points(cell)} == {*views[1].points(cell)} for cell in cells)
    assert not grid.plain.strips or parted(views[0]) == parted(views[1])


def test_published_counts(native):
    # OEIS A124997.
    assert Packing("8x8", "##", copies="any", forbid="fault-lines").count().count == 25506
    assert Packing("10x10", "##", copies="any", forbid="fault-lines").count().count == 1759280998
    # Erickson, Ruskey, Schurch and Woodcock count the tatami tilings of a square.
    for n in (3, 4, 7, 12):
        mats = Packing(f"{n}x{n}", MATS, copies="any", forbid="crossroads")
        assert mats.count().count == 2 ** (n - 1) * (3 * n - 4) + 2
    # These are the ways to place kings that do not attack, OEIS A063443.
    kings = Packing("8x8", "#", copies="any", empty="any", forbid="corner-touching")
    assert kings.count(symmetry="none").count == 1355115601


@pytest.mark.parametrize("path", sorted(FILES.glob("*.toml")), ids=str)
def test_files_with_known_answers(path):
    result = pittari.load(path).count()
    wanted = re.search(r"(\d+) solutions, (\d+) distinct", path.read_text()).groups()
    assert (result.count, result.distinct) == tuple(map(int, wanted))


def test_no_solution_names_the_rule_to_drop():
    reason = Packing("6x6", "##", copies="any", forbid="fault-lines").explain()
    assert reason.kind == "rule"
    assert "every grid line cuts a piece" in reason.text
    both = Packing("2x2", "##", copies=2, forbid=["fault-lines", "touching"])
    assert both.explain().kind == "search"


def test_a_move_is_illegal_once_a_line_can_no_longer_be_cut():
    puzzle = Packing("4x2", "##", copies="any", forbid="fault-lines")
    assert puzzle.judge([Placement("A", ((0, 0), (1, 0)))]).state == "legal"
    assert puzzle.judge([Placement("A", ((0, 0), (0, 1)))]).state == "illegal"


@pytest.mark.parametrize("rule", ["crossroads", "fault-lines"])
def test_a_grid_on_which_it_means_nothing_is_refused(rule):
    with pytest.raises(InputError, match=f"{rule}: the hexagon grid has no"):
        Packing("hexagon:3", "trihexes", forbid=rule)
