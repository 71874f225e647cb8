"""A few pieces on a large board, where the last one is judged without being placed."""

from math import comb

import pytest

from pittari import Chess, Packing, Piece

pytestmark = pytest.mark.usefixtures("native")


@pytest.mark.parametrize("n", [17, 40])
def test_two_pieces_meet_their_formulas(n):
    kings = comb(n * n, 2) - 2 * (n - 1) * (2 * n - 1)
    assert int(Chess(f"{n}x{n}", {"king": 2}).count(engine="search")) == kings
    assert int(Chess(f"{n}x{n}", {"king": "0..2"}).count()) == kings + n * n + 1
    queens = n * (n - 1) * (n - 2) * (3 * n - 1) // 6
    assert int(Chess(f"{n}x{n}", {"queen": 2}).count()) == queens


def test_listing_and_splitting_agree_with_the_count():
    puzzle = Packing("17x16", {"D": Piece("##", copies="0..1"), "O": "##/##"}, covered="a1")
    listed = list(puzzle.solutions())
    assert len(set(listed)) == len(listed) == int(puzzle.count(engine="reference"))
    assert puzzle.count(engine="search") == puzzle.count(engine="reference")
    assert puzzle.count(by="D").by == puzzle.count(by="D", engine="reference").by


@pytest.mark.parametrize("army", [{"knight": 3}, {"king": "1..3"}, {"king": 2, "rook": 1}])
def test_the_last_choices_on_lists_give_the_same_classes(army, tune):
    tune(dense_columns=0)
    puzzle = Chess("5x5", army)
    assert puzzle.count(engine="search") == puzzle.count(engine="reference")
