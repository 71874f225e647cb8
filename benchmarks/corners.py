"""Looks for counts of seeded puzzles where the automatic choice is twice as slow as another.

Usage: python benchmarks/corners.py [--cap SECONDS] [--show] FIRST_SEED [LAST_SEED]
"""

import argparse
import random
from contextlib import suppress
from itertools import combinations, product
from math import inf, prod
from time import process_time
from types import SimpleNamespace

import pittari

BRIEF = 0.2
ENGINES = ("search", "sweep", "meet", "sat", "skyline")
RIVALS = [*({"engine": name} for name in ENGINES), {"symmetry": "none"}]
KINDS = ("king", "queen", "rook", "bishop", "knight", "amazon")
RULES = ("own-kind", "dominating", "total-dominating", "independent-dominating", "peaceable")
SETS = {
    "square": ["dominoes", "trominoes", "tetrominoes", "pentominoes", "hexominoes"],
    "cube": ["dominoes", "tricubes", "tetracubes", "pentacubes"],
    "hexagon": ["trihexes", "tetrahexes"],
    "triangle": ["tetriamonds", "pentiamonds", "hexiamonds"],
}


def packing(rng: random.Random) -> tuple[type, dict]:
    grid = rng.choice(["square"] * 5 + ["cube", "cube", "hexagon", "triangle"])
    deep = grid == "cube"
    sides = [rng.randint(2, 4) if deep else rng.randint(3, 9) for _ in range(2 + deep)]
    if rng.random() < 0.4:
        sides = [sides[0]] * len(sides)
    elif rng.random() < 0.3:
        sides[:2] = rng.randint(10, 40), rng.randint(2, 4)
    area = prod(sides) * (2 if grid == "triangle" else 1)
    names = rng.sample(SETS[grid], rng.randint(1, 2))
    shapes = [piece.shape for name in names for piece in pittari.polyforms(name).values()]
    shapes = rng.sample(shapes, min(len(shapes), rng.choice([1, 2, 3, 5, 8, 12, 20])))
    if grid == "square" and rng.random() < 0.2:
        boxes = {(rng.randint(1, 4), rng.randint(2, 6)) for _ in shapes}
        shapes = [list(product(*map(range, box))) for box in sorted(boxes)]
        sides, area = [side + 4 for side in sides], prod(side + 4 for side in sides)
    if deep:
        shapes = [[(*cell, 0)[:3] for cell in shape] for shape in shapes]
    share = max(1, area // sum(map(len, shapes)))
    amounts = rng.choice([["any"], [share], [f"0..{share + 1}"], ["any", 1, "0..2", "1.."]])
    amounts = rng.choice([amounts] * 4 + [[1], [2]])
    pieces = {
        f"p{n}": {"shape": shape, "copies": rng.choice(amounts), "value": rng.randint(1, 9)}
        for n, shape in enumerate(shapes)
    }
    features = {
        "wrap": rng.choice(["x", "xy"]),
        "empty": rng.choice([1, "0..2", "any"]),
        "most": rng.choice(["cells", "pieces", "value"]),
        "orientations": rng.choice(["one-sided", "fixed"]),
        "forbid": rng.choice(["crossroads", "fault-lines", "corner-touching", "touching"]),
        "barred": [(sides[0] // 2, y) for y in range(rng.choice([1, sides[1]]))],
        "covered": [(0, 0), (sides[0] - 1, sides[1] - 1)],
        "optional": [(x, 0) for x in range(sides[0])],
    }
    keys = dict(rng.sample(sorted(features.items()), rng.choice([0, 1, 1, 2, 3])))
    if rng.random() < 0.1:
        keys["colours"] = pieces["p0"]["colours"] = "chequered"
    if len(shapes) > 1 and rng.random() < 0.1:
        pieces["p1"] = {"shapes": shapes[:2], "copies": pieces["p1"]["copies"]}
    board = "x".join(map(str, sides))
    return pittari.Packing, {"board": board, "grid": grid, "pieces": pieces, **keys}


def cover(rng: random.Random) -> tuple[type, dict]:
    """Its options are random, or local along a line, or all the subsets of one size."""
    items, size = rng.randint(8, 70), rng.randint(2, 5)
    reach = rng.choice([items, items, min(items, 8)])
    starts = [rng.randint(0, items - reach) for _ in range(items * rng.randint(2, 6))]
    options = {tuple(sorted(rng.sample(range(at, at + reach), size))) for at in starts}
    options |= {(item,) for item in range(0, items, rng.choice([1, 3, 100]))}
    if items < 20:
        options = set(combinations(range(items), min(size, 3)))
    some = rng.sample(range(items), rng.randint(1, items // 2))
    features = {
        "optional": some[::2],
        "amounts": {item: rng.choice([2, "1..2", "1..", "0..3"]) for item in some[1::2]},
        "costs": [rng.randint(1, rng.choice([3, 100])) for _ in options],
    }
    keys = dict(rng.sample(sorted(features.items()), rng.randint(0, 2)))
    tinted = keys.get("optional", ()) if rng.random() < 0.5 else ()
    rows = [{i: rng.choice("ab") if i in tinted else None for i in row} for row in sorted(options)]
    if rng.random() < 0.2:  # This is a set cover by a limited number of options.
        rows = [[*row, "limit"] for row in sorted(options)]
        limit = f"0..{items // size + rng.randint(0, 2)}"
        keys = {"amounts": dict.fromkeys(set().union(*options), "1..") | {"limit": limit}}
    return pittari.Cover, {"options": rows, **keys}


def chess(rng: random.Random) -> tuple[type, dict]:
    """It has a few pieces on a large board, or any amounts on a smaller one."""
    kinds = rng.sample(KINDS, rng.choice([1, 1, 1, 2, 2, 3]))
    rule = rng.choice(["independent", rng.choice(RULES)])
    if rng.random() < 0.3 and "dominating" not in rule:
        sides = [rng.randint(8, 40 // len(kinds))] * 2
        amounts = range(1, 6 - len(kinds))
    else:
        side, deep = rng.randint(5, 10 - len(kinds)), (rng.randint(2, 4) for _ in range(3))
        sides = rng.choice([[side, side]] * 3 + [[rng.randint(10, 40), rng.randint(2, 5)], [*deep]])
        best = "fewest" if "dominating" in rule else "most"
        amounts = ["any", best, side // len(kinds), side // 2, f"1..{side}"]
    features = {
        "wrap": rng.choice(["x", "xy"]),
        "attacks": "through",
        "barred": [(x, x % sides[1], 0)[: len(sides)] for x in range(rng.randint(1, sides[0]))],
        "walls": [tuple(side // 2 for side in sides)],
        "pawn": rng.randint(1, 2),
    }
    keys = dict(rng.sample(sorted(features.items()), rng.choice([0, 0, 1, 1, 2])))
    army = {kind: rng.choice(amounts) for kind in kinds}
    return pittari.Chess, {"board": "x".join(map(str, sides)), "rule": rule, **army, **keys}


def puzzle(seed: int) -> tuple[type, dict]:
    return (cover, packing, chess, packing)[seed % 4](random.Random(seed))


def timed(family: type, keys: dict, cap: float, **settings: object) -> tuple[float, float, object]:
    """Give the CPU seconds of the whole count and of its part before `distinct`, and the count."""
    start, marks = process_time(), []
    late = SimpleNamespace(is_set=lambda: process_time() > start + cap)

    def log(line: str) -> None:
        marks.extend([process_time() - start] * ("distinct" in line))

    with suppress(pittari.InputError, pittari.StoppedError):
        result = family(**keys).count(threads=1, cancel=late, memory="1GB", log=log, **settings)
        seconds = process_time() - start if result.complete else inf
        return seconds, min([*marks, seconds]), result.count if result.complete else None
    return 0 if not settings else inf, inf, None


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seeds", type=int, nargs="+")
    parser.add_argument("--cap", type=float, default=1.5, help="CPU seconds for each count")
    parser.add_argument("--show", action="store_true", help="print each puzzle's keys")
    options = parser.parse_args()
    seeds, slow, lost = range(options.seeds[0], options.seeds[-1] + 1), 0, 0
    for seed in seeds:
        family, keys = puzzle(seed)
        if options.show:
            print(keys)
        seconds, counting, count = timed(family, keys, options.cap)
        if seconds < BRIEF:
            continue
        half = min(seconds, options.cap) / 2
        faster = [f"the count alone {counting:.2f}"] * (counting < half)
        for rival in RIVALS:
            other, _, other_count = timed(family, keys, half, **rival)
            if None not in (count, other_count) and count != other_count:
                raise SystemExit(f"seed {seed}: {count} solutions, but {other_count} with {rival}")
            faster += [f"{' '.join(*rival.items())} {other:.2f}"] * (other < half)
        slow, lost = slow + 1, lost + bool(faster)
        if faster:
            print(f"{seed}: {seconds:.2f}, but {', '.join(faster)}: {family(**keys)!r}", flush=True)
    print(f"{len(seeds)} puzzles; {slow} took over {BRIEF} s, and {lost} of those lost")


if __name__ == "__main__":
    main()
