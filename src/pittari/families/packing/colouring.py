"""A colouring argument darkens some cells, and shows that the pieces cannot cover that many."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import product
from math import gcd
from operator import mul

from pittari import limits
from pittari.cover.model import Bounds
from pittari.families.packing.area import most_gain
from pittari.families.packing.rules import PackingRules
from pittari.geometry.grid import Cell, Grid
from pittari.geometry.shapes import Shape

Pattern = Callable[[Cell], int]
"""A pattern gives each cell a class. A shift of the board only renames the classes."""

Part = tuple[Bounds, int, set[int]]
"""A part is the amount of a kind, its size, and how many dark cells one copy may cover."""

_LONGEST_REPEAT = {2: 8, 3: 4}
_MOST_WORK = 3_000_000
_WORK_PER_CELL = 100
"""Before a search, which is likely to succeed, the work is kept in proportion to the board."""
_SMALL_BOARD = 200
"""The search of a board with fewer cells may be over in a moment, so it gets less work still."""


def colouring(
    rules: PackingRules,
    grid: Grid,
    poses: Sequence[Sequence[Shape]],
    amounts: Sequence[Bounds],
    thorough: bool,
) -> tuple[list[Cell], str] | None:
    """Give the dark cells, and how many of them the pieces and the gaps must make up."""
    sizes = [len(kind.shape) for kind in rules.kinds]
    spare = list(
        filter(rules.may_stay_empty, limits.polled(rules.cells if amounts[-1].most else ()))
    )
    work = len(rules.cells) + sum(size * len(ways) for size, ways in zip(sizes, poses, strict=True))
    area = len(rules.cells)
    allowed = _WORK_PER_CELL * area * min(1, (area / _SMALL_BOARD) ** 2)
    for number, (pattern, classes) in enumerate(_patterns(grid, rules.periods, max(sizes))):
        if number > 1 and number * work > (_MOST_WORK if thorough else min(_MOST_WORK, allowed)):
            break
        limits.poll()
        tallies = _tallies(pattern, poses)
        spare_classes = set(map(pattern, limits.polled(spare)))
        # A shift can bring any class onto the dark cells, unless classes are sorts of cell.
        shifted = [
            {n for t in of_kind for n in [*t.values(), *[0] * (len(t) < classes)]}
            for of_kind in tallies
        ]
        tried = set()
        for dark, total in Counter(map(pattern, limits.polled(rules.cells))).items():
            if classes and (total, dark in spare_classes) in tried:
                continue
            tried.add((total, dark in spare_classes))
            counts = shifted if classes else [{t[dark] for t in of_kind} for of_kind in tallies]
            counts = [*counts, {int(other == dark) for other in spare_classes}]
            parts = [part for part in zip(amounts, [*sizes, 1], counts, strict=True) if part[2]]
            if verdict := _mismatch(parts, area, total):
                return [
                    cell for cell in limits.polled(rules.cells) if pattern(cell) == dark
                ], verdict
    return None


def _tallies(pattern: Pattern, poses: Sequence[Sequence[Shape]]) -> list[list[Counter[int]]]:
    """Count each pose's cells by class. Poses have many cells in common, and many tallies."""
    class_of = cache(pattern)
    classes = [
        {tuple(sorted(map(class_of, pose))) for pose in ways} for ways in limits.polled(poses)
    ]
    tallies = {each: Counter(each) for each in limits.polled(set().union(*classes))}
    return [[tallies[each] for each in of_kind] for of_kind in classes]


def _patterns(grid: Grid, periods: Sequence[int], longest: int) -> Iterator[tuple[Pattern, int]]:
    """Yield each pattern with its number of classes, or 0 if no shift changes them."""
    axes = grid.dimensions
    if grid.centres:
        yield (lambda cell: cell[axes]), 0
    if grid.units:  # A cut along one diagonal of each square parts the sorts in this way.
        yield (lambda cell: cell[axes] in grid.units[0]), 0
    for repeat in range(2, min(max(longest, 2), _LONGEST_REPEAT[axes]) + 1):
        fits = [period % repeat == 0 for period in periods or [0] * axes]
        for factors in sorted(product(range(repeat), repeat=axes), key=lambda f: f.count(0)):
            seamless = all(ok or not factor for ok, factor in zip(fits, factors, strict=True))
            if next(filter(None, factors), 0) == 1 and seamless:
                yield partial(_stripe, factors, repeat), repeat
        if all(fits):
            yield partial(_spot, axes, repeat), repeat**axes


def _stripe(factors: Sequence[int], repeat: int, cell: Cell) -> int:
    return int(sum(map(mul, factors, cell)) % repeat)


def _spot(axes: int, repeat: int, cell: Cell) -> int:
    number = 0
    for value in cell[:axes]:
        number = number * repeat + value % repeat
    return number


def _mismatch(parts: Sequence[Part], area: int, total: int) -> str:
    """Say what the parts come to, if that cannot be the total."""
    most = most_gain([(a, size, max(counts)) for a, size, counts in parts], area)
    least = -most_gain([(a, size, -min(counts)) for a, size, counts in parts], area)
    if not least <= total <= most:
        if least == most:
            return str(most)
        return f"at most {most}" if total > most else f"at least {least}"
    # What the parts can add to (area, dark cells) is a lattice. Euclid's algorithm finds its basis.
    step = gcd(*(count - min(counts) for _, _, counts in parts for count in counts))
    left = area - sum(amount.least * size for amount, size, _ in parts)
    base = sum(amount.least * min(counts) for amount, _, counts in parts)
    size, dark = 0, 0
    for amount, other_size, counts in parts:
        if amount.least < amount.most:
            other_dark = min(counts)
            while other_size:
                times = size // other_size
                size, other_size = other_size, size - times * other_size
                dark, other_dark = other_dark, dark - times * other_dark
            step = gcd(step, other_dark)
    base += left // size * dark if size else 0
    if step < 2 or (total - base) % step == 0:
        return ""
    if step == 2:
        return "an odd number" if base % 2 else "an even number"
    return f"a multiple of {step}" + (f" plus {base % step}" if base % step else "")
