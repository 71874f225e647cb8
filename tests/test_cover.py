import functools
import itertools
import math
import os
import random
import re
import subprocess
import sys
from collections import Counter

import miniexact
import pytest
from covers import random_problem
from listings import assert_written_alike

import pittari
from pittari import Cover


@functools.cache
def known(seed):
    problem = random_problem(random.Random(seed))
    return problem, problem.solutions(), problem.cheapest()


def assert_right(seed, **settings):
    problem, every, cheapest = known(seed)
    cover = problem.cover()
    priced = problem.costs is not None
    optimum = problem.cost(cheapest[0]) if cheapest and priced else None
    result = cover.count(by="p0", **settings)
    assert (result.count, result.distinct) == (len(cheapest), len(cheapest)), problem
    assert result.optimum == optimum, problem
    assert result.by == Counter(sum("p0" in problem.options[n] for n in s) for s in cheapest)
    listed = list(cover.solutions(**settings))
    assert_written_alike(cover, listed, **settings)
    assert sorted(solution.options for solution in listed) == cheapest, problem
    assert cover.solve(**settings) == (listed[0] if listed else None)
    drawn = list(cover.sample(4, seed=seed, **settings))
    assert len(drawn) == 4 * bool(cheapest)
    assert set(drawn) <= set(listed)
    for k in (1, 2, 5, 1000) if priced else ():
        best = cover.cheapest(k, **settings)
        assert [solution.cost for solution in best] == sorted(map(problem.cost, every))[:k], problem
        assert len({solution.options for solution in best} & set(every)) == len(best)


@pytest.mark.parametrize("engine", ["search", "sweep"])
def test_every_verb_agrees_with_brute_force(kernel, engine):
    for seed in {"avx2": range(300), "python": range(100)}.get(kernel, range(100, 200)):
        assert_right(seed, engine=engine)


def test_they_still_do_on_threads_with_the_engines_racing(early_races):
    for seed in range(120):
        assert_right(seed, threads=3)


def test_the_checker_accepts_just_the_solutions():
    for seed in range(60):
        problem, every, _ = known(seed)
        cover, numbers, accepted = problem.cover(), range(len(problem.options)), []
        for chosen in (s for size in range(11) for s in itertools.combinations(numbers, size)):
            try:
                cover.check({"options": chosen})
                accepted.append(chosen)
            except pittari.InvalidSolutionError:
                pass
        assert accepted == every


def by_miniexact(problem):
    exact = set(problem.primary.values()) == {(1, 1)}
    solver = miniexact.miniexacts_c() if exact else miniexact.miniexacts_m()
    items = {item: solver.primary(item, *bounds) for item, bounds in problem.primary.items()}
    items |= {item: solver.secondary(item) for item in problem.secondary}
    colours = {None: 0} | {colour: solver.color(colour) for colour in "abc"}
    for option in problem.options:
        for item, colour in option.items():
            solver.add(items[item], colours[colour])
        solver.add(0)
    while solver.solve() == 10:
        yield tuple(sorted(number - 1 for number in solver.selected_options()))


def test_miniexact_finds_the_same_solutions():
    compared = 0
    for seed in range(600):
        problem = random_problem(random.Random(seed))
        problem.costs = None
        problem.options = [option for option in problem.options if option.keys() & problem.primary]
        if all(any(item in option for option in problem.options) for item in problem.primary):
            ours = sorted(solution.options for solution in problem.cover().solutions())
            assert ours == sorted(by_miniexact(problem)), problem
            compared += bool(ours)
    assert compared > 200


def langford(n):
    spans = ((k, at) for k in range(1, n + 1) for at in range(2 * n - k - 1))
    return Cover([(f"#{k}", at, at + k + 1) for k, at in spans])


def latin_squares(n):
    cells = itertools.product(range(n), repeat=3)
    return Cover([("cell", x, y), ("row", y, s), ("column", x, s)] for x, y, s in cells)


def set_partitions(n):
    return Cover(s for size in range(1, n + 1) for s in itertools.combinations(range(n), size))


@pytest.mark.parametrize(
    ("family", "counts"),
    [
        (langford, {3: 2, 4: 2, 5: 0, 7: 52, 8: 300, 11: 35584, 12: 216288}),  # twice OEIS A014552
        (latin_squares, {1: 1, 2: 2, 3: 12, 4: 576, 5: 161280}),  # OEIS A002860
        (set_partitions, {1: 1, 5: 52, 10: 115975, 14: 190899322}),  # OEIS A000110
    ],
)
def test_published_families(native, family, counts):
    assert {n: family(n).count().count for n in counts} == counts


@pytest.mark.parametrize("engine", ["auto", "search", "sweep"])
def test_an_assignment_problem(native, engine):
    rng = random.Random(5)
    prices = {(worker, -1 - job): rng.randrange(1000) for worker in range(7) for job in range(7)}
    cover = Cover({pair: pair for pair in prices}, costs=prices)
    orders = itertools.permutations(range(-7, 0))
    totals = sorted(sum(prices[pair] for pair in enumerate(order)) for order in orders)
    assert [solution.cost for solution in cover.cheapest(40, engine=engine)] == totals[:40]


def test_names_colours_and_any_hashable_item():
    cover = Cover(
        {
            "x": {(0, 1): None, "lamp": "on"},
            "y": {2.5: None, "lamp": "on"},
            "z": {2.5: None, "lamp": 0},
        },
        optional=["lamp"],
    )
    (solution,) = cover.solutions()
    assert (solution.options, solution.colours, solution.cost) == (("x", "y"), {"lamp": "on"}, None)
    cover.check(solution)
    assert Cover([["a"]], items="ab").solve() is None
    assert Cover([]).solve().options == ()


def test_sets_of_strings_give_one_order_in_every_process():
    code = (
        "import itertools, pittari;"
        "print(list(pittari.Cover(map(set, itertools.combinations('abcdef', 2))).solutions()))"
    )
    runs = ({**os.environ, "PYTHONHASHSEED": seed} for seed in "123")
    assert len({subprocess.check_output([sys.executable, "-c", code], env=e) for e in runs}) == 1


def test_from_a_matrix():
    rows = ["0010110", "1001001", "0110010", "1001000", "0100001", "0001101"]  # Knuth's example
    assert Cover.from_matrix([map(int, row) for row in rows]).solve().options == (0, 3, 4)
    assert Cover.from_matrix([[1, 0]]).solve() is None
    assert Cover.from_matrix([[True, False]], optional=[1]).count().count == 1


@pytest.mark.parametrize("seed", range(30))
def test_choosing_things_without_conflict(seed):
    rng = random.Random(seed)
    things, density, k = list(range(11)), rng.random(), rng.randint(0, 4)
    edges = {pair for pair in itertools.combinations(things, 2) if rng.random() < density}
    cover = Cover.from_conflicts(things, lambda a, b: (a, b) in edges, k)
    sets = itertools.combinations(things, k)
    expected = [chosen for chosen in sets if edges.isdisjoint(itertools.combinations(chosen, 2))]
    assert sorted(solution.options for solution in cover.solutions()) == expected


def test_nine_questions_as_conflicts(native):
    options = pittari.load("nine-questions").problem.model.options
    marks = [set(option[:-1]) for option in options if len(option) == 8]
    cover = Cover.from_conflicts(marks, set.intersection, 9)
    assert cover.count().count == 16
    solution = cover.solve()
    assert len(set().union(*solution.options)) == 63
    cover.check(solution)


@pytest.mark.parametrize("thing", ["a", ["a"]], ids=["hashable", "unhashable"])
def test_each_mention_of_equal_things_takes_the_next(thing):
    cover = Cover.from_conflicts([thing, "b", thing], lambda *_: False, 2)
    cover.check({"options": [thing, thing]})
    assert cover.starting_from([thing, thing]).rules.given == {0, 2}
    with pytest.raises(pittari.InvalidSolutionError, match="chosen twice"):
        cover.check({"options": [thing] * 3})
    for stranger in ("c", ["c"]):
        with pytest.raises(pittari.InvalidSolutionError, match="no option"):
            cover.check({"options": [stranger]})


def test_a_name_is_not_compared_with_every_other():
    compared = []

    class Name(int):
        __hash__ = int.__hash__

        def __eq__(self, other):
            compared.append(other)
            return int(self) == int(other)

    cover = Cover({Name(number): [number] for number in range(300)})
    cover.check({"options": list(range(300))})
    assert cover.starting_from(barred=range(300)).solve() is None
    assert len(compared) <= 2 * 300


def test_things_that_never_conflict(kernel):
    assert Cover.from_conflicts(range(80), lambda *_: False, 40).count().count == math.comb(80, 40)


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: Cover([["a", "a"]]), 'option 0: the item "a" is there twice'),
        (lambda: Cover([["cat"]], items=["cats"]), 'did you mean "cats"?'),
        (lambda: Cover([{"a": "red"}]), "only optional (secondary) items can"),
        (lambda: Cover([[["a"]]]), "must be hashable"),
        (lambda: Cover([1, 2]), "an option must be a collection"),
        (lambda: Cover(["a"], amounts={"a": (2, 1)}), "from 2 up"),
        (lambda: Cover(["a"], amounts={"a": 2}, optional="a"), "optional and have an amount"),
        (lambda: Cover(["a"], costs=[1, 2]), "2 for 1 options"),
        (lambda: Cover(["a"], costs=[0.5]), "scale fractions"),
        (lambda: Cover(["a"], costs=[-1]), "from 0 up"),
        (lambda: Cover(["a"], costs={1: 1}), "no option 1"),
        (lambda: Cover(["a"], costs=[2**62]), "too large"),
        (lambda: Cover(["a"]).count(by="b"), 'no item "b"'),
        (lambda: Cover(["a"]).count(by=lambda _: -1), "from 0 up"),
        (lambda: Cover.from_matrix([[1, 2]]), "row 0, column 1: 2 is neither 0 nor 1"),
        (lambda: Cover.from_matrix([[1, 0], [1]]), "row 1 has 1 entries"),
        (lambda: Cover.from_matrix([[1]], optional=[1]), "no column 1"),
    ],
)
def test_bad_problems(build, message):
    with pytest.raises(pittari.InputError, match=re.escape(message)):
        build()
