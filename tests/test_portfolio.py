"""The finders that take turns: right on random puzzles, repeatable, and quick to stop."""

import random
import threading
from collections import Counter
from itertools import islice

import pytest
import test_chess_properties as chess
import test_cover as covers
import test_grid_properties as grids
import test_packing_properties as packings

import pittari
from pittari import Chess, Cover, Packing, limits
from pittari.cover.cliques import Cliques
from pittari.solve.attempt import Attempt

FAMILIES = pytest.mark.parametrize(
    "family", [packings, grids, chess, covers], ids=lambda module: module.__name__[5:]
)


@FAMILIES
def test_every_verb_is_right_when_the_finders_take_turns(native, in_turns, tune, family):
    tune(sat_share_of_tilings=1, first_sweep_share=0.02, most_enumerated=25)
    for seed in range(24):
        family.assert_right(seed, threads=1 + seed % 2)


@pytest.mark.parametrize("family", [packings, grids])
def test_every_verb_is_right_after_a_head_start(native, in_turns, tune, family):
    tune(
        large_model=0,
        large_entries_per_item=0,
        head_start_per_entry=200,
        later_head_start_per_entry=50,
    )
    for seed in range(60, 76):
        family.assert_right(seed, threads=1)


@FAMILIES
@pytest.mark.parametrize("when", ["before", "during"])
def test_counts_are_right_when_clause_learning_wins(native, in_turns, tune, family, when):
    tune(sat_share_of_tilings=1, most_enumerated=40, alone_seconds=0, turn_seconds=1e-6)
    if when == "before":
        tune(long_count=0, enumerating_share=1e6)
    else:
        tune(least_overrun=0, first_try_nodes=0, even_overrun=1e-9, search_share=1e-4)
    log = []
    for seed in range(0, 24, 2):
        family.assert_right(seed, threads=1, log=log.append)
    assert "chosen: sat" in log


def test_clause_learning_alone_lists_and_counts():
    for seed in range(60):
        case, solutions, classes = packings.known(seed)
        puzzle = case.puzzle()
        assert Counter(map(packings.as_set, puzzle.solutions(engine="sat"))) == Counter(solutions)
        symmetry, class_of = list(classes.items())[seed % 3]
        result = puzzle.count(engine="sat", symmetry=symmetry)
        assert (result.count, result.distinct) == (len(solutions), len({*class_of.values()}))
    for seed in range(200):
        problem, every, _ = covers.known(seed)
        if problem.costs is None:
            listed = problem.cover().solutions(engine="sat")
            assert sorted(solution.options for solution in listed) == sorted(every), problem


@pytest.mark.parametrize(
    "puzzle",
    [
        Packing("6x10", "pentominoes"),
        Packing("10x10", {"Y": "####/.#.."}, copies="any"),
        Chess("9x9", {"queen": 5, "knight": 8}),
    ],
    ids=["pentominoes", "one piece", "chess"],
)
def test_the_order_does_not_depend_on_the_threads(native, in_turns, tune, puzzle):
    tune(team_turn=20_000, alone_seconds=0, turn_seconds=0.001)
    one, three = (list(islice(puzzle.solutions(threads=n), 6)) for n in (1, 3))
    assert one == three
    assert len(set(one)) == 6


def test_a_listing_that_the_team_began_is_resumed(native, in_turns, tmp_path):
    puzzle, file = Packing("5x4", "pentominoes", copies="0..1"), tmp_path / "run.json"
    for distinct, total in ((False, 200), (True, 50)):
        given, file = [], file.with_stem(str(distinct))
        for wanted in (3, 7, 20, 999):
            listing = puzzle.solutions(distinct=distinct, checkpoint=file)
            # A solution counts as given only once the next is asked for.
            given += list(islice(listing, wanted + 1))[:wanted]
            listing.close()
        assert len(given) == len(set(given)) == total


def test_a_large_packing_is_solved_without_its_model(native, monkeypatch):
    monkeypatch.setattr(limits, "PLACEMENT_CELLS", 1000)
    puzzle, log = Packing("20x30", "pentominoes", copies=10), []
    puzzle.check(puzzle.solve(log=log.append))
    assert log == ["chosen: beam"]
    assert not puzzle.unique()
    with pytest.raises(pittari.InputError, match="more than the limit"):
        puzzle.count()


def test_a_shuffle_has_a_natural_share_of_each_kind(native):
    puzzle = Packing("60x60", "tetrominoes", copies="any")
    first, second = puzzle.shuffle(2, seed=1)
    assert first != second
    assert first == next(puzzle.shuffle(seed=1, threads=1))
    puzzle.check(first)
    shares = Counter(piece.name for piece in first.pieces)
    assert len(shares) == 5
    assert min(shares.values()) > len(first.pieces) / 30


def unsolvable_but_not_plainly():
    """Only a colouring shows that the hexominoes fill no rectangle, and here it is not tried."""
    return Packing("14x15", "hexominoes")


def test_a_stop_gives_the_fullest_partial_packing(native, tune):
    tune(most_cells_without_proof=1000, seconds_between_reports=0)
    cancel, reports = threading.Event(), []

    def progress(report):
        reports.append(report)
        if (report.placed or 0) >= 33:
            cancel.set()

    with pytest.raises(pittari.StoppedError) as stop:
        unsolvable_but_not_plainly().solve(cancel=cancel, progress=progress)
    assert reports[-1].stage == "finding"
    pieces = stop.value.partial.pieces
    assert len(pieces) == len({piece.name for piece in pieces}) >= 33
    assert len({cell for piece in pieces for cell in piece.cells}) == 6 * len(pieces)
    assert stop.value.solution is None


def pigeons(n):
    """Clause learning takes very long to see that n + 1 pigeons do not fit in n holes."""
    options = [[f"pigeon {p}", f"hole {h}"] for p in range(n + 1) for h in range(n)]
    return Cover(options, optional=[f"hole {h}" for h in range(n)])


@pytest.mark.parametrize("engine", ["sat", "auto"])
def test_a_cancel_stops_every_finder_and_its_threads(native, tune, engine):
    tune(seconds_between_reports=0, first_sweep_share=0, sweep_share=0)
    cancel, reports, before = threading.Event(), [], threading.active_count()

    def progress(report):
        reports.append(report)
        if len(reports) == 12:
            cancel.set()

    with pytest.raises(pittari.StoppedError, match="cancelled"):
        pigeons(30).solve(engine=engine, threads=2, cancel=cancel, progress=progress)
    assert len(reports) <= 14
    assert threading.active_count() <= before


def test_cpsat_joins_where_it_is_installed(native, tune):
    pytest.importorskip("ortools")
    tune(cpsat_from=50_000, first_sweep_share=0, sweep_share=0, unpausable_share=1)
    log = []
    assert pigeons(30).solve(log=log.append) is None
    assert log[-1] == "chosen: cpsat"


def test_an_easy_puzzle_needs_no_team(native, monkeypatch):
    monkeypatch.setattr("pittari.solve.team.Team.__init__", None)
    for name in ("nine-questions", "pentominoes", "soma", "queens:8", "kanoodle"):
        puzzle = pittari.load(name)
        assert not Attempt(puzzle.problem, pittari.runtime.run.new_run()).is_large
        assert puzzle.solve()
        assert not puzzle.unique()
    assert pittari.load("nine-questions").count().count == 16


def test_a_hint_on_a_large_set_takes_back_the_fewest(native):
    puzzle = Packing("18x20", "one-sided hexominoes")
    solution = puzzle.solve().pieces
    good = [piece for piece in solution if min(piece.cells) > (12, 0)][:3]
    bent = next(
        piece
        for piece in puzzle.starting_from(good).placements()
        if {(1, 0), (0, 1)} <= {*piece.cells} and (0, 0) not in piece.cells
    )
    assert puzzle.hint([*good, bent]).take_back == (bent,)
    assert puzzle.starting_from([*good, bent]).hint().take_back == (bent,)


def test_hints_by_subsets_take_back_as_few_as_hints_by_the_model(native, tune):
    rng, puzzle, positions = random.Random(0), Packing("6x5", "pentominoes", copies="0..1"), []
    for _ in range(12):
        position = puzzle
        for name in rng.sample(list(puzzle.pieces), 4):
            if free := [piece for piece in position.placements() if piece.name == name]:
                position = position.starting_from([rng.choice(free)])
        positions.append(position)
    by_model = [len(position.hint().take_back) for position in positions]
    tune(large_model=0, large_entries_per_item=0, head_start_per_entry=100, team_turn=5000)
    assert [len(position.hint().take_back) for position in positions] == by_model
    assert max(by_model) > 1


def random_regions(rng, side):
    """Each region starts as a row, and then trades squares with its neighbours."""
    rows = [[chr(65 + y)] * side for y in range(side)]
    for _ in range(side * side):
        x, y = rng.randrange(side), rng.randrange(side - 1)
        source, target = rng.sample([y, y + 1], 2)
        if x:  # The first column keeps every region alive.
            rows[target][x] = rows[source][x]
    return "/".join(map("".join, rows))


def test_implied_bounds_on_pairs_of_lines_lose_no_solution(native):
    rng, counts = random.Random(0), []
    for side in (8, 9, 9, 9, 9, 9, 9, 9):
        puzzle = pittari.loads("", regions=random_regions(rng, side), each=2)
        assert len(list(Cliques(puzzle.problem.model).tight_pairs())) >= 2 * (side - 1)
        counts.append(puzzle.count(engine="search").count)
        assert puzzle.count(engine="sat").count == counts[-1]
    assert min(counts) == 0 < sorted(counts)[-2]


@pytest.mark.parametrize(("side", "queens", "is_sparse"), [(13, 7, False), (40, 26, True)])
def test_a_node_is_priced_by_where_the_search_works(native, side, queens, is_sparse):
    puzzle = Chess(f"{side}x{side}", queen=queens, rule="dominating")
    attempt = Attempt(puzzle.problem, pittari.runtime.run.new_run())
    assert attempt.begins_on_lists
    assert attempt.is_sparse == (attempt.node_cost > 10) == is_sparse
