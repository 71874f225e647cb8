"""Colours on the edges of pieces and on the border, against a brute force in real coordinates."""

import functools
import itertools
import json
import math
import random
from dataclasses import dataclass, field, replace

import pytest
from grid_brute_force import Tray, centre, motions, paint, plus, random_tray
from rule_checks import assert_crossed, seeds  # noqa: F401

import pittari
from pittari import InputError, InvalidSolutionError, Packing, Piece

PAIR = Packing(
    "2x1", {"A": Piece(edges="RGBY"), "B": Piece(edges="RRGG")}, orientations="one-sided"
)


@functools.cache
def around(grid, cell):
    """Give the neighbours, clockwise from the top."""
    (x, y), gap = centre(grid, cell), 3**-0.5 if grid == "triangle" else 1
    box = [range(v - 1, v + 2) for v in cell[:2]] + [range(2)] * (grid == "triangle")
    near = {c: centre(grid, c) for c in itertools.product(*box)}
    near = {c: at for c, at in near.items() if abs(math.dist(at, (x, y)) - gap) < 1e-6}
    return sorted(
        near, key=lambda c: (math.atan2(near[c][0] - x, y - near[c][1]) + 0.01) % math.tau
    )


def sides(mark):
    return mark.rpartition(":")[2].split(",") if "," in mark else []


def face(mark):
    return mark.rpartition(":")[0] if "," in mark else mark


@functools.cache
def turned(grid, move, cell, mark):
    if not sides(mark):
        return mark
    facing = dict(zip(map(move, around(grid, cell)), sides(mark), strict=True))
    return mark[: mark.find(":") + 1] + ",".join(map(facing.get, around(grid, move(cell))))


@dataclass
class Cards(Tray):
    """The colour of a piece's cell is its whole mark, as a solution has it."""

    border: dict = field(default_factory=dict)  # (cell, side): colour
    mates: dict = field(default_factory=dict)

    def puzzle(self):
        faces = {n: ({c: face(m) for c, m in k[0].items()}, *k[1:]) for n, k in self.kinds.items()}
        plain = Tray.puzzle(replace(self, kinds=faces, placed=frozenset()))
        pieces, blank = dict(plain.pieces), ["."] * len(around(self.grid, self.board[0]))
        for name, (cells, *_) in self.kinds.items():
            order = sorted(cells, key=lambda cell: (cell[1], centre(self.grid, cell)[0]))
            pieces[name] = replace(
                pieces[name], edges=[" ".join(sides(cells[c]) or blank) for c in order]
            )
        border = [
            {"cells": [cell], "edges": [colour if n == side else "." for n in range(len(blank))]}
            for (cell, side), colour in self.border.items()
        ]
        return plain.replace(pieces=pieces, border=border, opposites=self.mates)

    def moved(self, move, pose):
        return self.anchored((move(c), turned(self.grid, move, c, mark)) for c, mark in pose)

    def poses(self, name):
        cells, _, mode, _ = self.kinds[name]
        allowed = [move for move, turns in motions(self.grid) if turns or mode == "free"]
        moves = [lambda cell: cell] if mode == "fixed" else allowed
        return frozenset(self.moved(move, cells.items()) for move in moves)

    def placements(self):
        every = Tray.placements(replace(self, colours={}))
        return [
            p for p in every if all(face(m) in ("", self.colours.get(c, face(m))) for c, m in p[2])
        ]

    def facing(self, cell, side):
        other = around(self.grid, cell)[side]
        return plus(other, (0, 0), self.periods), around(self.grid, other).index(cell)

    def obeys(self, pieces):
        shown = {(c, n): s for p in pieces for c, mark in p[2] for n, s in enumerate(sides(mark))}
        for side, colour in shown.items():
            met = self.border.get(side) or shown.get(self.facing(*side), ".")
            if "." not in (colour, met) and self.mates.get(colour, colour) != met:
                return False
        return True

    def symmetries(self, group):
        single = {"M": ({(0,) * len(self.board[0]): ""}, (0, 1), "free", 1)}
        bare = Tray(self.grid, self.board, single, (0, 99), self.wrap, self.colours, self.barred)
        placements = set(self.placements())
        border = {side: colour for side, colour in self.border.items() if side[0] in self.free}
        for image in bare.symmetries(group):
            to, move = image.cells, image.move

            def moved(piece, to=to, move=move):
                marks = paint((to[c], turned(self.grid, move, c, mark)) for c, mark in piece[2])
                return piece[0], frozenset(map(to.get, piece[1])), marks

            if self.wrap:
                lost = {name for name, *_ in set(map(moved, placements)) - placements}
            else:
                poses = {name: self.poses(name) for name in self.kinds}
                lost = {n for n in poses if {self.moved(move, p) for p in poses[n]} != poses[n]}

            def whole(pieces, moved=moved, lost=lost):
                return frozenset(None if p[0] in lost else moved(p) for p in pieces)

            after = {
                (to[c], around(self.grid, move(c)).index(move(around(self.grid, c)[n]))): colour
                for (c, n), colour in border.items()
            }
            if after == border and whole(self.placed) == self.placed:
                yield whole


def random_cards(rng):
    while True:
        try:
            tray = Cards(**vars(random_tray(rng, twins=rng.random() < 0.15)))
            if tray.grid in ("cube", "sphere"):
                continue
            tray.placed, colours = frozenset(), rng.choice(["ab", "ab.", "abc", "a.."])
            tray.board = [cell for cell in tray.board if cell[0] < 2 + (tray.grid == "square")]
            tray.board = [cell for cell in tray.board if cell[1] < 2]
            tray.barred &= set(tray.board[1:])
            tray.colours = {c: colour for c, colour in tray.colours.items() if c in tray.board}
            for cells, *_ in tray.kinds.values():
                for cell, own in cells.items():
                    edges = [
                        "." if c in cells else rng.choice(colours) for c in around(tray.grid, cell)
                    ]
                    if set(edges) != {"."}:
                        cells[cell] = f"{own}:" * bool(own) + ",".join(edges)
            used = {s for kind in tray.kinds.values() for m in kind[0].values() for s in sides(m)}
            if rng.random() < 0.5 and {"a", "b"} <= used:
                tray.mates = {"a": "b", "b": "a"}
            every = itertools.product(tray.board, range(len(around(tray.grid, tray.board[0]))))
            outer = [side for side in every if tray.facing(*side)[0] not in tray.board]
            tray.border = dict.fromkeys(rng.choice([[], [], outer, outer[:1]]), "a")
            if rng.random() < 0.3:
                tray.placed = rng.choice(tray.packings())[0]
            legal = tray.legal()
            if "a" in used and 2 <= sum(map(tray.obeys, legal)) < min(len(legal), 200):
                return tray
        except OverflowError:
            continue


def test_it_is_right_with_wrapping_colours_positions_and_goals(seeds):  # noqa: F811
    solved = 0
    for seed in seeds:
        tray = random_cards(random.Random(seed))
        if assert_crossed(tray, {}, tray.obeys):
            solved += 1
            solution = (puzzle := tray.puzzle()).solve()
            if not tray.wrap and solution.pieces:
                for text in (solution.to_text(), solution.to_text(colour=True)):
                    assert set(puzzle.starting_from(text).placed) == set(solution.pieces)
    assert solved >= 5


def test_a_mirror_turns_tiles_into_other_tiles(native):
    tiles = {
        min(t[n:] + t[:n] for n in range(4))
        for t in map("".join, itertools.product("abc", repeat=4))
    }
    pieces = {tile: Piece(edges=tile, copies="0..1") for tile in sorted(tiles)}
    puzzle = Packing("2x2", pieces, orientations="one-sided", border="a")
    # The four inner edges say all, so long as no tile is needed twice.
    rings = [
        r for r in itertools.product("abc", repeat=4) if len({*itertools.pairwise(r + r[:1])}) == 4
    ]
    rings = [
        r
        for r in rings
        if len({("aa" + x + y).strip("a") for x, y in itertools.pairwise(r + r[:1])}) == 4
    ]
    classes = {min(way[n:] + way[:n] for way in (r, r[::-1]) for n in range(4)) for r in rings}
    assert (puzzle.count().count, puzzle.count().distinct) == (len(rings), len(classes))


def test_the_checker_needs_to_know_how_a_piece_lies():
    solution = json.loads(PAIR.solve().to_json())
    PAIR.check(solution)
    solution["pieces"][0]["colours"] = ["R,Y,B,G"]
    with pytest.raises(InvalidSolutionError, match="flipped"):
        PAIR.check(solution)
    del solution["pieces"][0]["colours"]
    with pytest.raises(InvalidSolutionError, match="how its edges lie"):
        PAIR.check(solution)


def test_the_border_may_be_given_by_its_sides():
    assert PAIR.count().count == 8
    assert PAIR.replace(border={"left": "B", "top": "Y ."}).count().count == 2
    assert PAIR.replace(border={"top": "Y."}) == PAIR.replace(
        border=[{"cells": "a1", "edges": "Y..."}]
    )
    assert PAIR.replace(border="R").explain().text.endswith("edges suit the border")


def test_a_player_turns_the_edges_with_the_piece():
    poses = PAIR.poses("A")
    assert poses[poses[0].turned].piece.colours == ("Y,R,G,B",)


def test_other_formats_hold_it_or_say_that_they_cannot():
    puzzle = PAIR.replace(border={"left": "B"}, opposites={"R": "G"})
    assert pittari.loads(pittari.to_bytes(puzzle, "dlx")[0].decode()).count().count == 2
    assert puzzle.to_cover().count().count == 2
    assert pittari.loads(pittari.dumps_draft(pittari.to_draft(puzzle))) == puzzle
    with pytest.raises(InputError, match="cannot hold the rule that edges match"):
        pittari.to_bytes(PAIR, "xmpuzzle")


def test_a_colour_stays_text_in_a_picture():
    puzzle = Packing("1x1", {"A": Piece(edges=["<b>", "&", "\x1b", "."])})
    assert "<b>" not in puzzle.solve().to_svg()
    assert "\x1b" not in puzzle.solve().to_text()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"pieces": {"A": Piece(edges="RGB")}}, "each of 4 sides"),
        ({"pieces": {"A": Piece(edges=5)}}, "expected colours"),
        ({"pieces": {"A": Piece(edges="a:b c d e")}}, "not a colour"),
        ({"pieces": {"A": Piece("##", edges="RGBY")}}, "there are 1 for 2 cells"),
        ({"pieces": {"A": Piece("##", edges="RGBY/R.B.")}}, "inside the piece"),
        ({"pieces": {"A": Piece(shapes=["#", "##"], edges="RGBY")}}, "one shape"),
        ({"pieces": {"A": "##"}, "border": "R"}, "needs pieces with edges"),
        ({"board": "2x2x2"}, "on the cube grid"),
        ({"board": "smallest"}, "goes only with"),
        ({"opposites": {"R": "G", "B": "G"}}, "two opposites"),
        ({"opposites": {"R": "r"}}, 'no edge has the colour "r"'),
        ({"opposites": "RG"}, "expected the pairs"),
        ({"border": "r"}, 'no edge has the colour "r"'),
        ({"border": {"up": "R"}}, "border: "),
        ({"border": {"top": "R G B"}}, "each of 2 sides"),
        ({"border": {"left": "R"}, "wrap": "x"}, "has no left"),
        ({"border": [{"cells": "a1", "edges": "RRRR"}]}, "inside the board"),
    ],
)
def test_bad_input_is_refused(changes, message):
    with pytest.raises(InputError, match=message):
        PAIR.replace(**changes)
