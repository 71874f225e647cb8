"""What the studio's page is told, without a server."""

import json
import threading
import tomllib
from base64 import b64encode
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

import pittari
from pittari import catalog
from pittari.studio import solving
from pittari.studio.question import Question
from pittari.studio.verbs import VERBS

FIXTURES = Path(__file__).parent / "fixtures"
TRAY = 'board = "3x2"\n[pieces.L]\nshape = "##/#."\ncopies = 2'
GUARDS = 'board = "4x4"\nrule = "dominating"\n[chess]\nqueen = "fewest"'
TEXTS = {name: catalog.find(name) for name in catalog.names()} | {
    "packing": (FIXTURES / "packing-0.1.toml").read_text(encoding="utf-8"),
    "chess": (FIXTURES / "chess-0.1.toml").read_text(encoding="utf-8"),
    "guards": GUARDS,
    "regions": 'regions = "AABB/AABB/CCDD/CCDD"',
    "armies": 'board = "4x4"\nrule = "peaceable"\nplaced = "white-queen@a1"\nchess.queen = 2',
    "walls": 'board = "4x4"\nwalls = "b2"\nbarred = "a1"\nchess.rook = 4',
    "smallest": 'board = "smallest"\npieces = "tetrominoes"',
    "most": 'board = "4x4"\npieces = "tetrominoes"\nmost = "cells"\nwrap = "x"',
    "no gaps": 'board = "##?/##?"\nempty = 0\npieces.D = { shape = "##", copies = "1.." }',
    "apart": "take_apart = true\n" + catalog.find("soma"),
    "twins": 'board = "2x1"\npieces.D = { shape = "##", colours = "RB" }\n'
    'placed = [{ name = "D", cells = [[0, 0], [1, 0]], colours = ["B", "R"] }]',
    "rhombic": 'grid = "rhombic"\nboard = "1x1x1"\npieces.A = [[0, 0, 0, 0], [0, 0, 0, 1]]',
}


def parts(verb, **fields):
    told = []
    fields = json.loads(json.dumps(fields | {"memory": 2**30}))
    VERBS[verb](Question(fields, told.append, threading.Event()))
    return json.loads(json.dumps(told))


def ask(verb, **fields):
    return {key: value for part in parts(verb, **fields) for key, value in part.items()}


def each(key, told):
    return [part[key] for part in told if key in part]


def queens(*squares):
    return [{"name": "queen", "cells": [square]} for square in squares]


# The heptominoes stand for the two larger sets, which take seconds.
@pytest.mark.parametrize("name", sorted(TEXTS.keys() - {"hexacubes", "octominoes"}))
def test_a_draft_holds_the_whole_puzzle_wherever_it_is_drawn(name):
    draft = ask("read", text=TEXTS[name])["draft"]
    cells = [spot["at"] for spot in draft["board"]]
    cells += [cell for piece in draft["placed"] for cell in piece["cells"]]
    for cell in cells:
        cell[0] -= 3
        cell[1] += 1
    assert pittari.loads(ask("write", draft=draft, text="")["text"]) == pittari.loads(TEXTS[name])
    assert ask("write", draft=draft, text=TEXTS[name])["text"] == TEXTS[name]


@pytest.mark.parametrize("name", ["pentominoes", "hexiamonds", "tetrahexes", "soma"])
def test_turns_and_flips_reach_every_pose(name):
    for kind in ask("read", text=TEXTS[name])["facts"]["kinds"]:
        reached = [0]
        for pose in reached:
            reached += {kind["turns"][pose], kind["flips"][pose]}.difference(reached)
        assert len(reached) == len(kind["poses"])


@pytest.mark.parametrize(("distinct", "total"), [(False, 40), (True, 6)])
def test_batches_make_up_the_whole_listing(monkeypatch, distinct, total):
    monkeypatch.setattr(solving, "_MOST_SOLUTIONS", 4)
    found, told = [], [{"end": "more"}]
    while told[-1] == {"end": "more"}:
        told = parts("solutions", text=catalog.find("queens:7"), distinct=distinct, skip=len(found))
        found += each("solution", told)
    assert len(found) == len({tuple(solution["rows"]) for solution in found}) == total


def test_no_solution_has_a_reason_with_cells():
    told = ask("solutions", text='board = "5x4"\npieces = "tetrominoes"', distinct=False, skip=0)
    assert (told["reason"]["kind"], len(told["reason"]["cells"])) == ("colouring", 10)


@pytest.mark.parametrize(
    ("text", "moves", "foresee", "state"),
    [
        ("queens:4", queens([0, 1]), True, "open"),
        ("queens:4", queens([0, 0]), True, "dead"),
        ("queens:4", queens([0, 0]), False, "legal"),
        ("queens:4", queens([0, 0], [1, 1]), False, "illegal"),
        ("queens:4", queens([0, 1], [1, 3], [2, 0], [3, 2]), False, "solved"),
        (GUARDS, queens([0, 0], [2, 2]), False, "solved"),
        (GUARDS, queens([0, 0], [2, 2], [3, 3]), False, "legal"),
        (GUARDS, queens([0, 0], [2, 2], [3, 3]), True, "dead"),
        (TRAY, [{"name": "L", "cells": [[1, 0], [2, 0], [1, 1]]}], True, "dead"),
    ],
)
def test_verdicts(text, moves, foresee, state):
    told = ask("verdict", text=catalog.find(text) or text, moves=moves, foresee=foresee)
    assert told["verdict"]["state"] == state


def test_a_star_rules_out_its_row_column_and_region():
    star = {"name": "star", "cells": [[0, 0]]}
    told = ask("verdict", text='regions = "AABB/AABB/CADD/CCDD"', moves=[star], foresee=False)
    out = {(n, 0) for n in range(4)} | {(0, n) for n in range(4)} | {(1, 1), (1, 2)}
    assert set(map(tuple, told["attacked"])) == out


@pytest.mark.parametrize("text", [catalog.find("queens:6"), GUARDS])
def test_hints_lead_from_any_position_to_a_solution(text):
    moves = queens([0, 0], [1, 1], [3, 0])
    while (hint := ask("hint", text=text, moves=moves)["hint"])["place"] or hint["take_back"]:
        moves = [move for move in [*moves, hint["place"]] if move and move not in hint["take_back"]]
    assert ask("verdict", text=text, moves=moves, foresee=False)["verdict"]["state"] == "solved"


@pytest.mark.parametrize(
    "text",
    [catalog.find("queens:6"), TRAY, GUARDS, TEXTS["no gaps"], 'board = "3x2"\npieces.L = "##/#."'],
)
def test_the_steps_find_just_the_solutions(text):
    puzzle, path, found = pittari.loads(text), [], 0
    for node in each("node", parts("steps", text=text)):
        path[node["depth"] :] = [node["piece"]]
        if node["solved"]:
            puzzle.check({"pieces": list(filter(None, path))})
            found += 1
    assert found == puzzle.count().count


@pytest.mark.parametrize(("front", "solutions"), [("###/###/###", 0), ("###/#.#/###", 6)])
def test_the_steps_count_only_the_packings_that_slide_apart(front, solutions):
    cage = [front, "###/#.#/###", "###/###/###"]
    plug = "##" if "." in front else "#"
    text = pittari.dumps(pittari.Packing("3x3x3", {"C": cage, "P": plug}, take_apart=True))
    assert sum(node["solved"] for node in each("node", parts("steps", text=text))) == solutions


def test_a_burrtools_file_opens_as_it_was_saved():
    data = ask("export", text=TEXTS["soma"], format="xmpuzzle")["data"]
    told = ask("open", data=data, problem=1)
    assert told["problems"] == ["Soma cube"]
    assert pittari.loads(told["text"]).describe() == pittari.load("soma").describe()


def test_a_puzzle_file_opens_with_its_comments_and_mistakes():
    text = "# まだ\nbored = 1\n"
    assert ask("open", data=b64encode(text.encode("utf-16")).decode(), problem=1)["text"] == text


@pytest.mark.parametrize("pieces", ['"3x3x3"', '"3x3x2"', '{ shape = "#", copies = "20.." }'])
def test_a_solid_box_comes_back_solid_from_a_burrtools_file(pieces):
    text = f'board = "3x3x3"\nempty = "0..9"\npieces.A = {pieces}'
    data = ask("export", text=text, format="xmpuzzle")["data"]
    again = pittari.loads(ask("open", data=data, problem=1)["text"])
    assert not again.rules.optional
    assert again.count().count == pittari.loads(text).count().count


def test_a_stroke_keeps_the_other_problems_of_a_file():
    text = 'board = "2x2"\npieces = "dominoes"\ncopies = "any"\n[problems.2]\nboard = "3x2"\n'
    draft = ask("read", text=text)["draft"]
    draft["board"] += [{"at": [x, y]} for x in (2, 3) for y in (0, 1)]
    draft["pieces"][0]["copies"] = "2.."
    changed = ask("write", text=text, draft=draft)["text"]
    assert [pittari.loads(changed, problem=n).count().count for n in (1, 2)] == [5, 3]


def test_a_grade_that_cannot_be_dealt_is_reported():
    with pytest.raises(pittari.InputError, match="no expert challenge"):
        ask("challenge", text=TRAY, grade="expert")
    with pytest.raises(pittari.InputError, match="no solution"):
        ask("booklet", text=TRAY.replace("3x2", "6x1"), grade="", cards=6)


def test_an_illegal_position_is_no_start():
    with pytest.raises(pittari.InputError, match="attack each other"):
        ask("start", text=TEXTS["queens"], moves=queens([0, 0], [1, 1]))


@pytest.mark.parametrize(
    "text", ['placed = "b4"\n' + TEXTS["queens"], 'placed = "LL./L.."\n' + TRAY]
)
def test_a_placed_piece_is_there_from_the_first_step(text):
    nodes, (given,) = each("node", parts("steps", text=text)), pittari.loads(text).placed
    assert list(map(list, given.cells)) not in [n["piece"]["cells"] for n in nodes if n["piece"]]
    assert sum(node["solved"] for node in nodes) == pittari.loads(text).count().count


@pytest.mark.parametrize(("name", "stars"), [("daily-queens", 1), ("star-battle", 2)])
def test_the_levels_of_the_catalog_are_unique_by_brute_force(name, stars):
    rows = tomllib.loads(TEXTS[name])["regions"].split()
    choices = [c for c in combinations(range(len(rows)), stars) if stars == 1 or c[1] - c[0] > 1]

    def ways(y, above, used):
        if any(n > stars for n in used.values()):
            return 0
        if any(used[region] < stars for region in set("".join(rows[:y])) - set("".join(rows[y:]))):
            return 0
        return y == len(rows) or sum(
            ways(y + 1, row, used + Counter([*row, *(rows[y][x] for x in row)]))
            for row in choices
            if all(abs(x - other) > 1 for x in row for other in above)
        )

    assert ways(0, (), Counter()) == ask("unique", text=TEXTS[name])["found"] == 1
