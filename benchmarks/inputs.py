"""Puzzle files that are made for the benchmark, as lines."""

import random
import sys
import tomllib
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import combinations, islice
from pathlib import Path

import pittari

TETROMINOES = {"I": "####", "O": "##/##", "T": "###/.#.", "L": "###/#..", "S": ".##/##."}


def _tiling(board: str, shapes: dict[str, str]) -> Iterator[str]:
    yield f'board = "{board}"'
    for name, shape in shapes.items():
        yield f'pieces.{name} = {{ shape = "{shape}", copies = "any" }}'


def dominoes(board: str) -> Iterator[str]:
    return _tiling(board, {"D": "##"})


def tetrominoes(board: str) -> Iterator[str]:
    return _tiling(board, TETROMINOES)


def pentominoes(board: str) -> Iterator[str]:
    yield f'board = "{board}"\npieces = "pentominoes"'


def pentominoes_and_square() -> Iterator[str]:
    yield pittari.dumps(pittari.Packing("8x8", pittari.polyforms("pentominoes") | {"O": "2x2"}))


def y_pentominoes(board: str, copies: str) -> Iterator[str]:
    yield f'board = "{board}"\npieces.Y = {{ shape = "####/..#.", copies = {copies} }}'


def langford(size: str) -> Iterator[str]:
    n = int(size)
    yield " ".join([*(f"n{k}" for k in range(1, n + 1)), *(f"s{at}" for at in range(2 * n))])
    for k in range(1, n + 1):
        yield from (f"n{k} s{at} s{at + k + 1}" for at in range(2 * n - k - 1))


def queens(size: str) -> Iterator[str]:
    """As DLX with the middle lines first, which suits Knuth's programs best."""
    n = int(size)
    middle_first = sorted(range(n), key=lambda line: abs(2 * line - n + 1))
    diagonals = (f"a{line} b{line}" for line in range(2 * n - 1))
    yield " ".join([*(f"r{line} c{line}" for line in middle_first), "|", *diagonals])
    yield from (f"r{y} c{x} a{x + y} b{n - 1 - y + x}" for y in range(n) for x in range(n))


def dlx(puzzle: str) -> Iterator[str]:
    pittari.save(pittari.load(puzzle), file := Path("converted.dlx"))
    yield from file.read_text().splitlines()


def cells_only(puzzle: str) -> Iterator[str]:
    """As DLX without the pieces' items, which a tiling by one shape does not need."""
    rows = (line.split() for line in dlx(puzzle) if not line.startswith("|"))
    return (" ".join(item for item in row if "," in item) for row in rows)


def polycube(puzzle: str) -> Iterator[str]:
    """For a box. That program likes its longest side first, and an empty cell as a piece."""
    rules = pittari.load(puzzle).rules
    sides = sorted((max(axis) + 1 for axis in zip(*rules.cells, strict=True)), reverse=True)
    yield "D:xDim={}:yDim={}:zDim={}".format(*sides, 1)
    pieces = [
        (kind.name + str(copy or ""), kind.shape)
        for kind in rules.kinds
        for copy in range(kind.copies.least)
    ]
    spare = len(rules.cells) - sum(len(shape) for _, shape in pieces)
    for name, shape in pieces + [(f"gap{number}", [(0, 0)]) for number in range(spare)]:
        yield f"C:name={name}:layout=" + ", ".join("{} {} {}".format(*cell, 0) for cell in shape)
    yield "~D"


def matching(side: str) -> Iterator[str]:
    """Pairs of neighbours on a square grid, as DLX: about 2 * side**2 options."""
    n = int(side)
    yield " ".join(f"i{cell}" for cell in range(n * n))
    yield from (f"i{cell} i{cell + 1}" for cell in range(n * n) if cell % n < n - 1)
    yield from (f"i{cell} i{cell + n}" for cell in range(n * n - n))


def chess(board: str, *lines: str) -> Iterator[str]:
    """Each line is key=value, for the file or for its [chess] table."""
    yield f'board = "{board}"'
    for key, value in (line.split("=") for line in lines):
        yield f'{key if key in ("rule", "wrap") else "chess." + key} = "{value}"'


def half_of_queens(size: str) -> Iterator[str]:
    n = int(size)
    solution = next(pittari.load(f"queens:{n}").shuffle(seed=1))
    kept = random.Random(1).sample(list(solution.pieces), n // 2)
    yield f"placed = {[list(piece.cells[0]) for piece in kept]}"
    yield from chess(f"{n}x{n}", f"queen={n}")


def heptominoes(board: str, number: str) -> Iterator[str]:
    shapes = random.Random(1).choices(
        list(pittari.polyforms("heptominoes").values()), k=int(number)
    )
    yield f'board = "{board}"'
    for name, piece in enumerate(shapes):
        yield f"pieces.p{name} = {list(map(list, piece.shape))}"


def shuffled(file: str, seed: str) -> Iterator[str]:
    """The same puzzle with its pieces or options in another order, or its regions turned."""
    rng, text = random.Random(seed), Path(file).read_text(encoding="utf-8")
    if file.endswith(".dlx"):
        items, *options = (line for line in text.splitlines() if not line.startswith("|"))
        yield from [items, *rng.sample(options, len(options))]
    elif rows := (keys := tomllib.loads(text)).pop("regions", "").split():
        for _ in range(int(seed)):
            rows = list(map("".join, zip(*rows[::-1], strict=True)))
        rows = rows[::-1] if int(seed) // 4 % 2 else rows
        yield from [*(f"{key} = {value}" for key, value in keys.items()), 'regions = """']
        yield from [*rows, '"""']
    elif isinstance(puzzle := pittari.load(file), pittari.Packing):
        pieces = list(puzzle.pieces.items())
        yield pittari.dumps(puzzle.replace(pieces=dict(rng.sample(pieces, len(pieces)))))
    else:
        yield text


def iterated(puzzle: str, number: str) -> Iterator[str]:
    """Not a file: making it is what is timed."""
    listed = sum(1 for _ in islice(pittari.load(puzzle).solutions(), int(number)))
    if listed != int(number):
        sys.exit(f"{puzzle} has only {listed} solutions")
    yield number


def compiled() -> Iterator[str]:
    """Not a file: making it is what is timed."""
    yield str(len(pittari.Packing("100x100", "pentominoes").problem.model.options))


def every_date() -> Iterator[str]:
    """Not a file: making it is what is timed."""
    days = (date(2024, 1, 1) + timedelta(number) for number in range(366))
    total = sum(pittari.load(f"calendar:{day:%m-%d}").count(threads=1).count for day in days)
    if total != 24405:  # github.com/anowell/today-puzzle
        sys.exit(f"the dates have {total} solutions")
    yield str(total)


def unique_subsets() -> Iterator[str]:
    """Not a file: making it is what is timed."""
    subsets = combinations(pittari.polyforms("pentominoes").items(), 7)
    total = sum(pittari.Packing("5x7", dict(pieces)).unique(threads=1) for pieces in subsets)
    if total != 60:  # The release agrees.
        sys.exit(f"{total} subsets are unique")
    yield str(total)


if __name__ == "__main__":
    sys.stdout.writelines(line + "\n" for line in globals()[sys.argv[1]](*sys.argv[2:]))
