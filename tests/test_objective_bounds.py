"""The bounds and the changed models that serve an optimum, against brute force."""

import functools
import itertools
import random
from collections import Counter

import pytest

from pittari import Chess, Packing, Piece
from pittari.cover.colours_first import ColoursFirst
from pittari.cover.model import ANY, AT_LEAST_ONCE, AT_MOST_ONCE, ONCE, Bounds, Model
from pittari.cover.relaxation import Relaxation


def random_model(rng):
    bounds = rng.choices([ONCE, AT_MOST_ONCE, AT_MOST_ONCE, AT_LEAST_ONCE, Bounds(1, 3), ANY], k=5)
    options = [tuple(rng.choices(range(5), k=rng.randint(1, 3))) for _ in range(8)]
    return Model(bounds, options), [rng.randint(-20, 50) for _ in options]


def best_gain(model, gains):
    best = None
    for chosen in itertools.product((0, 1), repeat=len(gains)):
        uses = model.uses(itertools.compress(itertools.count(), chosen))
        if all(least <= uses[item] <= most for item, (least, most) in enumerate(model.bounds)):
            gain = sum(itertools.compress(gains, chosen))
            best = gain if best is None else max(best, gain)
    return best


def test_the_relaxation_is_never_below_the_optimum_and_often_meets_it():
    gaps = Counter()
    for seed in range(80):
        model, gains = random_model(rng := random.Random(seed))
        if (best := best_gain(model, gains)) is None:
            continue
        relaxation = Relaxation(model, gains)
        for _ in range(20):
            assert relaxation.bound([rng.randint(-200, 200) for _ in model.bounds], 7) >= best
        steps = itertools.islice(relaxation.steps(), 400)
        gaps[min(bound for _, bound in steps if bound is not None) - best] += 1
    assert min(gaps) == 0
    assert gaps[0] > 10 < gaps.total() - gaps[0]


def test_the_relaxation_proves_what_the_area_cannot(native, tune):
    """Each square covers its share of the 49 cells that are at odd places in both directions."""
    tune(relaxation_share=50, active_inventories=0)
    pieces = {"S": Piece("2x2", copies="any", value=401), "L": Piece("4x4", copies=5, value=1700)}
    notes = Packing("15x15", pieces, most="value").solve().notes
    assert notes == {"optimum": 5 * 1700 + (49 - 5 * 4) * 401, "proved_by": "relaxation"}


CHESS = [
    {"board": "5x4", "rule": "peaceable", "queen": "most"},
    {"board": "5x5", "rule": "peaceable", "queen": "most", "barred": "c3"},
    {"board": "5x5", "rule": "peaceable", "queen": "most", "wrap": "xy"},
    {"board": "4x4", "rule": "peaceable", "rook": "most", "knight": 1},
    {"board": "4x4", "rule": "peaceable", "bishop": "most"},
    {"board": "5x5", "rule": "dominating", "knight": "fewest"},
    {"board": "6x5", "rule": "independent-dominating", "king": "fewest"},
    {"board": "5x4", "rule": "independent", "knight": "most", "rook": 1},
]


@functools.cache
def searched_optimum(**keys):
    return Chess(**keys).solve(engine="search").notes["optimum"]


@pytest.mark.parametrize("keys", CHESS, ids=lambda keys: " ".join(map(str, keys.values())))
@pytest.mark.parametrize(
    "shares", [{"lesser_share": 1e-6}, {"relaxation_share": 1e3}, {"learning_share": 1e3}], ids=str
)
def test_each_method_gives_the_optimum_of_the_plain_search(native, as_if_large, tune, keys, shares):
    optimum = searched_optimum(**keys)
    tune(first_effort=100, optimum_turn=100, question_turn=20, unplanned_nodes=1, **shares)
    tune(bisection_nodes=1, planned_from=1e99, sweep_bits=0, cpsat_from=10**18)
    solutions = [Chess(**keys).solve(threads=threads) for threads in (1, 3)]
    Chess(**keys).check(solutions[0])
    assert solutions[0].notes["optimum"] == optimum
    assert solutions[0] == solutions[1]


@pytest.mark.parametrize("keys", CHESS[:4])
def test_symmetries_carry_the_choices_of_colours_along(keys):
    problem = Chess(**keys).problem.objective.within(Bounds(2, 2)).problem
    made = ColoursFirst(problem.model)
    model, group = made.model, made.group(problem.group(lambda: None))
    assert made.items
    assert len(group) > 2
    for symmetry in group:
        renamed = {}
        for number, image in enumerate(symmetry.options):
            uses = dict(zip(model.options[image], model.colours[image], strict=True))
            assert uses.keys() == {symmetry.items[item] for item in model.options[number]}
            for item, colour in zip(model.options[number], model.colours[number], strict=True):
                new = uses[symmetry.items[item]]
                assert renamed.setdefault((item, colour), new) == new


@pytest.mark.parametrize(("side", "armies"), [(6, 5), (7, 7)])
def test_peaceable_queens(native, side, armies):
    """These are from A250000 in the OEIS."""
    puzzle = Chess(f"{side}x{side}", rule="peaceable", queen="most")
    assert puzzle.solve().notes["optimum"] == armies


def test_clause_learning_can_find_an_optimum_alone(native):
    assert Chess("6x6", rule="dominating", queen="fewest").solve(engine="sat").notes["optimum"] == 3
