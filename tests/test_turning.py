"""Turns are found by the kernel and replayed by the checker, which must agree with geometry too."""

import itertools
import math
import random
from collections import Counter

import pytest
from test_boxes import boxed

from pittari import InputError, InvalidSolutionError, Packing
from pittari.disassembly import disassembler
from pittari.disassembly.turning import Turner
from pittari.disassembly.wording import in_words
from pittari.engines.kernel import available
from pittari.families.packing.turn_replay import Turn, piece_blocks
from pittari.tolerances import Turning

KERNELS = [kernel for kernel in available().values() if kernel]
pytestmark = pytest.mark.skipif(not KERNELS, reason="turning needs the compiled kernel")

QUARTERS = {
    (90, 0, 0): [(1, 0, 0), (0, 0, 1), (0, -1, 0)],
    (0, -90, 0): [(0, 0, 1), (0, 1, 0), (-1, 0, 0)],
    (0, 0, 90): [(0, 1, 0), (-1, 0, 0), (0, 0, 1)],
}
QUARTER = {"pieces": [0], "pivot": [1, 1, 0], "steps": [[0, 0, 90, 0, 0, 0]]}
LIFT = {"pieces": [0], "direction": [0, 0, 1], "distance": None}


def bayonet(**turning):
    """A rod lies across the slot in the lid of a square tray."""
    box = {"top": "b1 b2 b3"}
    return Packing("3x3", {"I": "###"}, box=box, placed=".../III/...", turning=turning)


def is_free(kernel, moving, still, pivot, degrees, turning):
    space = (-math.inf,) * 3, (math.inf,) * 3
    solids = [(cells, *space, turning.play / 2, turning.bevel) for cells in (still, moving)]
    return kernel.Assembly(solids, turning.play).turns_freely(2, pivot, QUARTERS[degrees])


def collides(moving, still, pivot, degrees, turning):
    blocks = (piece_blocks(set(cells), turning) for cells in (moving, still))
    return Turn(pivot, [[*degrees, 0, 0, 0]]).collision(*blocks, lambda: None) is not None


def test_a_rod_that_would_only_just_touch_the_walls_is_refused():
    """Its farthest corner turns on a circle, which fits the tray from a bevel of 0.0659 on."""
    tight, loose = (bayonet(play=0.1, bevel=bevel) for bevel in (0.065, 0.09))
    solution = loose.solve()
    assert [len(move.get("steps", ())) for move in solution.notes["moves"]] == [1, 0]
    loose.check(solution)
    assert tight.replace(turning=tight.rules.turning._asdict() | {"twists": False}).solve() is None
    by_hand = solution.to_dict() | {"moves": [QUARTER, LIFT]}
    bayonet(play=0.1, bevel=0.0661).check(by_hand)
    with pytest.raises(InvalidSolutionError, match="move 1 collides"):
        bayonet(play=0.1, bevel=0.0658).check(by_hand)


@pytest.mark.parametrize("play", [0.08, 0.1, 0.15])
def test_a_cube_turns_between_two_others_only_if_its_corners_are_cut_enough(play):
    half = (1 - play) / 2
    least = half - math.sqrt((1 - half) ** 2 - half**2)
    scene = [(0, 0, 0)], [(-1, 0, 0), (1, 0, 0)], (0, 0, 0), (0, 0, 90)
    assert collides(*scene, Turning(play, least - 1e-4))
    assert not collides(*scene, Turning(play, least + 1e-4))
    for kernel in KERNELS:
        assert not is_free(kernel, *scene, Turning(play, least - 1e-4))
        assert is_free(kernel, *scene, Turning(play, least + 0.02))


def test_the_kernel_and_the_replay_judge_random_turns_alike():
    rng, outcomes = random.Random(1), Counter()
    for _ in range(150):
        moving = [(0, 0, 0)]
        for _ in range(rng.randint(0, 5)):
            axis, start = rng.randrange(3), rng.choice(moving)
            moving.append(
                tuple(at + rng.choice((1, -1)) * (n == axis) for n, at in enumerate(start))
            )
        around = set(itertools.product(range(-2, 3), repeat=3)).difference(moving)
        pivot = [rng.randint(-2, 2) / 2 for _ in range(3)]
        scene = moving, rng.sample(sorted(around), 14), pivot, rng.choice(list(QUARTERS))
        turning = Turning(rng.uniform(0.01, 0.2), rng.uniform(0, 0.25))
        hit = collides(*scene, turning)
        for kernel in KERNELS:
            # The kernel keeps a margin, so it may need a little more play.
            assert (
                not is_free(kernel, *scene, turning)
                if hit
                else is_free(kernel, *scene, turning._replace(play=1.1 * turning.play))
            )
        outcomes[hit] += 1
    assert min(outcomes[True], outcomes[False]) > 25


def test_every_way_out_of_a_random_box_is_confirmed_and_images_fare_alike():
    kinds = Counter()
    for seed in range(24):
        puzzle = boxed(seed, turning={"twists": seed % 2 == 0, "bevel": 0.15})
        if puzzle.replace(box=None, turning=None).count().count > 50:
            continue
        found, slid = set(puzzle.solutions()), set(puzzle.replace(turning=None).solutions())
        assert slid <= found
        for solution in sorted(found - slid, key=repr)[:3]:
            puzzle.check(solution)
            kinds.update(
                line.split()[1] for line in str(solution).partition("Level")[2].split("\n")[1:]
            )
        assert puzzle.count(symmetry="none").come_apart == len(found)
        assert puzzle.count().come_apart == len(list(puzzle.solutions(distinct=True)))
    assert kinds.keys() >= {"Give", "Slide", "Take"}, kinds


def test_twists_are_confirmed_in_every_image(monkeypatch):
    """Small puzzles hardly ever need a twist, so the turns about one axis are kept from them."""
    search = Turner._search
    monkeypatch.setattr(
        Turner, "_search", lambda self, known, axes: search(self, known, axes[len(axes) // 3 * 3 :])
    )
    box = {"top": "b1z1 b2z1", "walls": 0.25}
    puzzle = Packing("3x2x2", {"V": "##/#."}, box=box, turning=True)
    twisted = [solution for solution in puzzle.solutions() if "Twist" in str(solution)]
    assert len(twisted) >= 8
    for solution in twisted[:8]:
        puzzle.check(solution)


def test_few_outcomes_of_turns_are_kept_and_forgetting_them_changes_nothing(monkeypatch):
    puzzle = Packing("3x2x2", {"V": "##/#."}, box={"top": "b1z1 b2z1"}, turning=True)
    sizes, plan = [], disassembler.Disassembler._canonical_plan

    def noted(self, *arguments):
        sizes.append(len(self._turned))
        return plan(self, *arguments)

    monkeypatch.setattr(disassembler.Disassembler, "_canonical_plan", noted)
    expected = puzzle.count(threads=1)
    assert max(sizes) > 1
    sizes.clear()
    monkeypatch.setattr(disassembler, "_MOST_TURNED_CELLS", 0)
    assert puzzle.count(threads=1) == expected
    assert max(sizes) == 1


def test_a_failure_names_the_moves_and_claims_nothing():
    puzzle = bayonet(twists=False)
    reason = puzzle.explain()
    assert (reason.kind, reason.sentence[:13]) == ("moves", "No way found:")
    assert "about one axis, with play 0.02 and bevel 0.1" in reason.text
    assert puzzle.count().to_dict()["come_apart_is_exact"] is False
    assert str(puzzle.count()).endswith("0 came apart by the moves tried")
    assert str(puzzle.hint()).startswith("No way to finish it was found.")
    assert puzzle.judge(foresee=True).state == "legal"
    assert bayonet(play=0.1).count().come_apart_is_exact


@pytest.mark.parametrize(
    ("change", "error", "words"),
    [
        ({"steps": [[0, 0, 80, 0, 0, 0]]}, InvalidSolutionError, "does not end on the grid"),
        ({"pivot": [1.5, 1.5, 0]}, InvalidSolutionError, "collides"),
        ({"steps": [[0, 0, 90, 0, 0, 1]]}, InvalidSolutionError, "collides"),
        ({"steps": [[0, 0, 90, 0, 0, 0], [360, 0, 0, 0, 0, 0]]}, InvalidSolutionError, "a twist"),
        ({"steps": [[0, 0, 180, 0, 0, 0]]}, InvalidSolutionError, "move 2 collides"),
        ({"steps": [[0, 0, math.nan, 0, 0, 0]]}, InputError, "not a move"),
        ({"steps": [[0, 0, 90]]}, InputError, "not a move"),
        ({"pivot": None}, InputError, "not a move"),
    ],
)
def test_a_wrong_turn_is_refused(change, error, words):
    puzzle = bayonet(play=0.1, twists=False)
    with pytest.raises(error, match=words):
        puzzle.check(puzzle.solve().to_dict() | {"moves": [QUARTER | change, LIFT]})


def test_a_turn_needs_the_key_and_the_kernel():
    puzzle = bayonet(play=0.1)
    with pytest.raises(InvalidSolutionError, match="no key turning"):
        puzzle.replace(turning=None).check(puzzle.solve().to_dict())
    with pytest.raises(InputError, match="compiled kernel"):
        puzzle.solve(engine="reference")


def test_the_words_give_the_sense_as_it_is_seen():
    """From above, x runs right and y down, so a turn from +x to +y is clockwise."""

    def words(steps, page=tuple):
        return next(in_words([QUARTER | {"steps": steps}], "A", page))

    assert words(QUARTER["steps"]) == "1. Give A a quarter turn clockwise, seen from +z."
    assert "anticlockwise, seen from +z" in words(QUARTER["steps"], lambda c: (c[0], -c[1], c[2]))
    assert "anticlockwise, seen from +x, shifting" in words([[-45, 0, 0, 0, 1, 0]] * 2)
    assert words([[0, 0, 90, 0, 0, 0], [90, 0, 0, 0, 0, 0]]).endswith(
        "a third turn clockwise, seen from +x-y+z."
    )
    assert words([[0, 20, 0, 1, 0, 0], [0, -20, 0, 0, 0, -2]]).endswith(
        "to move by 1 towards +x and by 2 towards -z."
    )
