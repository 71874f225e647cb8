"""Random small packings, and their answers by a method that shares nothing with the product."""

import functools
import itertools
import operator
from dataclasses import dataclass

import pittari


def matrices(dimensions):
    """Each signed permutation, and whether it is a rotation."""
    for order in itertools.permutations(range(dimensions)):
        swaps = sum(a > b for a, b in itertools.combinations(order, 2))
        for signs in itertools.product((1, -1), repeat=dimensions):
            yield list(zip(order, signs, strict=True)), (swaps + signs.count(-1)) % 2 == 0


def apply(matrix, cell):
    return tuple(sign * cell[axis] for axis, sign in matrix)


def add(a, b, times=1):
    return tuple(map(operator.add, a, b if times == 1 else [times * y for y in b]))


def anchored(cells):
    first = min(cells := list(cells))
    return frozenset(add(cell, first, -1) for cell in cells)


def poses(shape, mode):
    return _poses(tuple(shape), mode)


@functools.cache
def _poses(shape, mode):
    if mode == "fixed":
        return frozenset([anchored(shape)])
    return frozenset(
        anchored(apply(matrix, cell) for cell in shape)
        for matrix, turns in matrices(len(shape[0]))
        if turns or mode == "free"
    )


def written(amount):
    return f"{amount[0]}..{'' if amount[1] > 50 else amount[1]}"


@dataclass
class Case:
    board: set
    optional: set
    kinds: dict  # name: (shape, (least, most), mode)
    empty: tuple

    def puzzle(self):
        box = [range(max(axis) + 1) for axis in zip(*self.board, strict=True)]

        def mark(cell):
            return "?" if cell in self.optional else "#" if cell in self.board else "."

        def layer(*z):
            return "\n".join("".join(mark((x, y, *z)) for x in box[0]) for y in box[1])

        pieces = {
            name: pittari.Piece(shape, copies=written(copies), orientations=mode)
            for name, (shape, copies, mode) in self.kinds.items()
        }
        board = layer() if len(box) == 2 else [layer(z) for z in box[2]]
        return pittari.Packing(board, pieces, empty=written(self.empty))

    def solutions(self):
        ways = {name: poses(shape, mode) for name, (shape, _, mode) in self.kinds.items()}

        effort, used = iter(range(4000)), dict.fromkeys(self.kinds, 0)

        @functools.cache
        def starting_at(first):
            return [(n, frozenset(add(first, c) for c in pose)) for n in ways for pose in ways[n]]

        def fill(free, placed, gaps):
            if next(effort, None) is None:
                raise OverflowError("too large for a quick test")
            if gaps > self.empty[1] or any(used[n] > kind[1][1] for n, kind in self.kinds.items()):
                return
            if not free:
                if gaps >= self.empty[0] and all(used[n] >= k[1][0] for n, k in self.kinds.items()):
                    yield frozenset(placed)
                return
            first = min(free)
            if first in self.optional or not self.optional:
                yield from fill(free - {first}, placed, gaps + 1)
            for name, cells in starting_at(first):
                if cells <= free:
                    used[name] += 1
                    yield from fill(free - cells, [*placed, (name, cells)], gaps)
                    used[name] -= 1

        return fill(frozenset(self.board), [], 0)

    def classes(self, solutions, symmetry):
        """For each solution, the set of all that are the same."""
        ways = {name: poses(shape, mode) for name, (shape, _, mode) in self.kinds.items()}
        twins = {}
        for name in ways:
            twins.setdefault(ways[name], []).append(name)
        same = {solution: {solution} for solution in solutions}
        for matrix, turns in matrices(len(min(self.board))):
            shift = add(min(self.board), min(apply(matrix, cell) for cell in self.board), -1)
            to = {cell: add(apply(matrix, cell), shift) for cell in self.board}
            if set(to.values()) != self.board or {to[c] for c in self.optional} != self.optional:
                continue
            if symmetry == "none" or (symmetry == "rotations" and not turns):
                continue
            partner = {}
            for of_kinds, names in twins.items():
                image = frozenset(anchored(apply(matrix, c) for c in pose) for pose in of_kinds)
                partner |= dict(zip(names, twins.get(image, []), strict=False))
            for solution in solutions:
                image = frozenset(
                    (partner.get(name), frozenset(map(to.get, cells))) for name, cells in solution
                )
                if image in same:
                    same[solution].add(image)
        return {solution: frozenset(members) for solution, members in same.items()}


def as_set(solution):
    return frozenset((name, frozenset(cells)) for name, cells in solution.pieces)


AMOUNTS = [(1, 1), (1, 1), (2, 2), (0, 1), (0, 2), (1, 2), (1, 99), (0, 99), (0, 99), (0, 0)]
BOXES = [(3, 3), (4, 3), (4, 2), (4, 4), (5, 1), (5, 2), (2, 2, 2), (3, 2, 2), (3, 3, 1), (2, 3, 3)]


def random_shape(rng, dimensions):
    cells = {(0,) * dimensions}
    for _ in range(rng.choice([0, 1, 1, 2, 3, 3, 3, 4])):
        step = [0] * dimensions
        step[rng.randrange(dimensions)] = rng.choice([1, -1] * 6 + [2])
        cells.add(add(rng.choice(sorted(cells)), step))
    if rng.random() < 0.3:  # the smallest shapes that differ from their mirror images
        screw = {(0, 0, 0), (1, 0, 0), (1, 1, 0), (1, 1, 1)}
        cells = screw if dimensions == 3 else {(0, 0), (1, 0), (2, 0), (2, 1)}
    return cells


def random_case(rng):
    box = rng.choice(BOXES)
    cells = sorted(itertools.product(*map(range, box)))

    def some_cells():
        cell = rng.choice(cells)
        opposite = tuple(side - 1 - at for side, at in zip(box, cell, strict=True))
        return rng.choice([{cell}, {cell, opposite}, {cell, (opposite[0], *cell[1:])}])

    board = set(cells) - (some_cells() if rng.random() < 0.3 else set())
    optional = board & (some_cells() | some_cells()) if rng.random() < 0.25 else set()
    kinds = {}

    def add_kind(shape, copies, mode):
        low = tuple(map(min, zip(*shape, strict=True)))
        kinds["ABCDEFGH"[len(kinds)]] = (sorted(add(c, low, -1) for c in shape), copies, mode)

    families = set()
    for _ in range(rng.randint(1, 3)):
        shape = sorted(random_shape(rng, len(box)))
        if poses(shape, "free") in families:
            continue
        families.add(poses(shape, "free"))
        copies, mode = rng.choice(AMOUNTS), rng.choice(["free", "one-sided", "one-sided", "fixed"])
        add_kind(shape, copies, mode)
        if rng.random() < 0.6:  # a twin, a mirror image or a turned copy
            matrix, _ = rng.choice(list(matrices(len(box))))
            add_kind([apply(matrix, c) for c in shape], rng.choice([copies, *AMOUNTS[:9:2]]), mode)
    empty = rng.choice([(0, 0), (0, 0), (0, 99), (0, 99), (0, 2), (1, 1), (2, 99)])
    return Case(board, optional, kinds, empty)


def solved_case(rng, most=400):
    """A case and its solutions, of which there are not too many and usually some."""
    while True:
        case = random_case(rng)
        try:
            solutions = set(itertools.islice(case.solutions(), most + 1))
        except OverflowError:
            continue
        if len(solutions) <= most and (solutions or rng.random() < 0.1):
            return case, solutions
