"""What small puzzles share must never change an answer."""

import random
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import pytest
from brute_force import solved_case

import pittari
from pittari import caches
from pittari.families.packing import board
from pittari.families.packing.layout import Layout
from pittari.geometry import shapes


def test_unique_agrees_with_brute_force(native):
    for seed in range(30):
        case, solutions = solved_case(random.Random(seed))
        for symmetry in ("all", "rotations", "none"):
            classes = set(case.classes(solutions, symmetry).values())
            assert case.puzzle().unique(symmetry=symmetry) == (len(classes) == 1), (case, symmetry)


def subsets():
    sets = list(combinations("FILNPTUVWXYZ", 4))[::9]
    return [
        pittari.Packing("5x4", f"pentominoes:{''.join(names)}", orientations=mode, wrap=wrap)
        for names in sets
        for mode, wrap in (("free", ""), ("one-sided", "x"))
    ]


def test_unique_agrees_with_a_count_and_past_a_short_search(native, tune):
    expected = [puzzle.count().distinct == 1 for puzzle in subsets()]
    assert len(set(expected)) == 2
    assert [puzzle.unique() for puzzle in subsets()] == expected
    tune(small_tree=30)
    assert [puzzle.unique() for puzzle in subsets()] == expected


def test_threads_share_a_cache_that_keeps_filling(monkeypatch):
    def options(puzzle):
        return Layout(puzzle.rules).options

    with monkeypatch.context() as plain:
        plain.setattr(board, "_SHARED_CELLS", 0)
        plain.setattr(shapes, "_FEW_ANCHORS", 0)
        expected = list(map(options, subsets()))
    for name, value in {"_CAPACITY": 8000, "_values": {}, "_held": 0}.items():
        monkeypatch.setattr(caches, name, value)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(options, subsets())) == expected
    assert caches._held <= 8000


def test_a_board_is_not_taken_for_the_same_drawing_with_other_keys():
    keys = [{}, {"wrap": "x"}, {"optional": "a1"}, {"grid": "cube"}, {"barred": "a1"}]
    rules = [pittari.Packing("3x2", "dominoes", **each).rules for each in [*keys, {}]]
    assert len(set(rules)) == len(keys)
    assert rules[0] == rules[-1]


@pytest.mark.parametrize(
    "piece",
    [
        pittari.Piece(((2, 0), (True, 0)), copies=1),
        pittari.Piece(((2, 0), (1.0, 0)), copies=1),
        pittari.Piece(((2, 0), (1, 0)), copies=True),
    ],
)
def test_a_piece_is_not_taken_for_an_equal_one_of_other_types(piece):
    pittari.Packing("2x1", {"D": pittari.Piece(((2, 0), (1, 0)), copies=1)})
    with pytest.raises(pittari.InputError):
        pittari.Packing("2x1", {"D": piece})
