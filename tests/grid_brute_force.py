"""Random packings on every grid, solved with real coordinates. It shares no code with pittari."""

import cmath
import functools
import itertools
import math
from dataclasses import dataclass, field

from brute_force import apply, matrices

import pittari

SIXTH = cmath.exp(1j * math.pi / 3)
AXES = {"square": 2, "hexagon": 2, "triangle": 2, "cube": 3, "sphere": 3}
MIDDLES = {
    "stick": [(0.5, 0), (0, 0.5)],
    "half-square": [(0.5, 0.25), (0.25, 0.5), (0.75, 0.5), (0.5, 0.75)],
}
AXES |= dict.fromkeys(MIDDLES, 2)
SORTS = {"triangle": [range(2)]} | {grid: [range(len(each))] for grid, each in MIDDLES.items()}


@functools.cache
def centre(grid, cell):
    if grid == "sphere":
        x, y, z = cell
        return (x + y + z, x - y, z)
    if grid in ("square", "cube"):
        return cell
    if grid in MIDDLES:
        return plus(cell[:2], MIDDLES[grid][cell[2]])
    third = (1 + cell[2]) / 3 if grid == "triangle" else 0
    point = cell[0] + third + (cell[1] + third) * SIXTH
    return point.real, point.imag


def rounded(point):
    return tuple(round(1000 * value) for value in point)


@functools.cache
def cells_by_centre(grid):
    box = [range(-16, 17)] * AXES[grid] + SORTS.get(grid, [])
    return {rounded(centre(grid, cell)): cell for cell in itertools.product(*box)}


@functools.cache
def motions(grid):
    """Functions of a cell, and whether each is a rotation."""

    def turned(times, flip, point):
        z = complex(point[0], -point[1] if flip else point[1]) * SIXTH**times
        return z.real, z.imag

    if grid in ("hexagon", "triangle"):
        moves = [
            (functools.partial(turned, n, flip), not flip) for n in range(6) for flip in (0, 1)
        ]
    else:
        moves = [
            (functools.partial(apply, matrix), turns) for matrix, turns in matrices(AXES[grid])
        ]
    return [
        (
            functools.cache(
                lambda c, move=move: cells_by_centre(grid)[rounded(move(centre(grid, c)))]
            ),
            turns,
        )
        for move, turns in moves
    ]


def twinned(pairs):
    """Balls after a sixth of a turn about a diagonal of their cube, if they are on the grid."""
    first = centre("sphere", pairs[0][0])
    points = [
        [a - b for a, b in zip(centre("sphere", cell), first, strict=True)] for cell, _ in pairs
    ]
    turned = [
        ((2 * u - v + 2 * w) / 3, (2 * u + 2 * v - w) / 3, (2 * v + 2 * w - u) / 3)
        for u, v, w in points
    ]
    cells = [cells_by_centre("sphere").get(rounded(point)) for point in turned]
    return (
        None
        if None in cells
        else [(cell, pair[1]) for cell, pair in zip(cells, pairs, strict=True)]
    )


def plus(cell, shift, periods=(0, 0, 0)):
    moved = [(a + b) % p if p else a + b for a, b, p in zip(cell, shift, periods, strict=False)]
    return (*moved, *cell[len(shift) :])


def paint(pairs):
    return frozenset((cell, colour) for cell, colour in pairs if colour)


def anchored(grid, pairs):
    pairs = sorted(pairs)
    back = [-value for value in pairs[0][0][: AXES[grid]]]
    return frozenset((plus(cell, back), colour) for cell, colour in pairs)


@functools.cache
def poses(grid, pairs, mode):
    if mode == "fixed":
        return frozenset([anchored(grid, pairs)])
    allowed = [move for move, turns in motions(grid) if turns or mode == "free"]

    def turned(shapes):
        return {anchored(grid, ((move(c), k) for c, k in s)) for s in shapes for move in allowed}

    found = turned([pairs])
    for shape in list(found) if grid == "sphere" else ():
        if (twin := twinned(sorted(shape))) and anchored(grid, twin) not in found:
            found |= turned([anchored(grid, twin)])
    return frozenset(found)


@functools.lru_cache(20_000)
def places(pose, free, periods):
    """Give each way to lay a pose on the free cells, as the colour that it has on each."""
    found = []
    for start in {cell[: len(periods)] for cell in free}:
        laid = {}
        for cell, colour in pose:
            if (cell := plus(cell, start, periods)) not in free or cell in laid:
                break
            laid[cell] = colour
        else:
            found.append(laid)
    return found


def as_piece(placement):
    """Return its name, its cells, and the pairs of a cell and a colour."""
    name, cells = placement
    return name, frozenset(cells), paint(zip(cells, placement.colours, strict=False))


def as_set(solution):
    return frozenset(map(as_piece, solution.pieces))


def as_placement(piece):
    name, cells, pairs = piece
    cells = tuple(sorted(cells, reverse=True))
    return pittari.Placement(name, cells, [dict(pairs).get(cell, "") for cell in cells])


def kept(placed, pieces):
    """Return the placed pieces that are among some others. One without colours may have any."""
    return placed & {*pieces, *((name, cells, frozenset()) for name, cells, _ in pieces)}


@dataclass
class Tray:
    grid: str
    board: list
    kinds: dict  # name: (cells with colours, (least, most), mode, value)
    empty: tuple
    wrap: str = ""
    colours: dict = field(default_factory=dict)
    barred: set = field(default_factory=set)
    placed: frozenset = frozenset()
    most: str | None = None

    def puzzle(self):
        def by_colour(cells):
            return {
                c: [cell for cell in cells if cells[cell] == c] for c in "BW" if c in cells.values()
            }

        pieces = {
            name: pittari.Piece(
                list(cells), copies=copies, orientations=mode, colours=by_colour(cells), value=value
            )
            for name, (cells, copies, mode, value) in self.kinds.items()
        }
        return pittari.Packing(
            self.board,
            pieces,
            grid=self.grid,
            empty=self.empty,
            wrap=self.wrap,
            colours=by_colour(self.colours),
            barred=sorted(self.barred),
            placed=list(map(as_placement, self.placed)),
            most=self.most,
        )

    @property
    def periods(self):
        sides = [max(axis) + 1 for axis in zip(*self.board, strict=True)]
        return [sides[axis] * ("xyz"[axis] in self.wrap) for axis in range(AXES[self.grid])]

    @property
    def free(self):
        return frozenset(self.board) - self.barred

    def anchored(self, pairs):
        return anchored(self.grid, pairs)

    def poses(self, name):
        cells, _, mode, _ = self.kinds[name]
        return poses(self.grid, self.anchored(cells.items()), mode)

    def placements(self):
        periods, free = tuple(self.periods), self.free
        found = {
            (name, frozenset(laid), paint(laid.items()))
            for name in self.kinds
            for pose in self.poses(name)
            for laid in places(pose, free, periods)
            if all(c in ("", self.colours.get(cell, c)) for cell, c in laid.items())
        }
        return sorted(found, key=lambda piece: (piece[0], sorted(piece[1]), sorted(piece[2])))

    def packings(self):
        """Every set of pieces that do not overlap, with not too many of a kind.

        Each comes with the cells that it covers, as the bits of a number.
        """
        bits, found = {cell: 1 << n for n, cell in enumerate(self.free)}, [(frozenset(), 0)]
        for name, of_kind in itertools.groupby(self.placements(), key=lambda piece: piece[0]):
            growing = [(*packing, self.kinds[name][1][1]) for packing in found]
            for piece in of_kind:
                cells = sum(map(bits.get, piece[1]))
                growing += [
                    (pieces | {piece}, covered | cells, spare - 1)
                    for pieces, covered, spare in growing
                    if spare and not covered & cells
                ]
                if len(growing) > 2500:
                    raise OverflowError("too large for a quick test")
            found = [packing[:2] for packing in growing]
        return found

    def legal(self):
        needed = {
            name: least
            for name, (_, (least, most), _, _) in self.kinds.items()
            if least and not (self.most and least == most)
        }

        def enough(pieces):
            names = [piece[0] for piece in pieces]
            return all(names.count(name) >= least for name, least in needed.items())

        area = len(self.free)
        return {
            pieces
            for pieces, covered in self.packings()
            if self.empty[0] <= area - covered.bit_count() <= self.empty[1]
            and (not needed or enough(pieces))
        }

    def score(self, pieces):
        if self.most == "pieces":
            return len(pieces)
        return sum([len(p[1]) if self.most == "cells" else self.kinds[p[0]][3] for p in pieces])

    def solutions(self):
        legal = self.legal()
        if self.placed:
            legal = {pieces for pieces in legal if kept(self.placed, pieces) == self.placed}
        if not (self.most and legal):
            return None, legal
        optimum = max((scores := {pieces: self.score(pieces) for pieces in legal}).values())
        return optimum, {pieces for pieces in legal if scores[pieces] == optimum}

    def keeps_poses(self, name, move):
        every = self.poses(name)
        return all(self.anchored((move(c), k) for c, k in pose) in every for pose in every)

    def symmetries(self, group):
        """Functions of a solution. No two kinds here have one shape, so none has a partner."""
        periods, free, axes = self.periods, sorted(self.free), AXES[self.grid]
        placements = set(self.placements())
        placed = {piece for piece in placements if kept(self.placed, [piece])}
        for move, turns in motions(self.grid):
            laps = [
                plus(free[0], [p * (a == b) for b, p in enumerate(periods)]) for a in range(axes)
            ]
            if (group == "rotations" and not turns) or any(
                plus(move(lap), [0] * axes, periods) != plus(move(free[0]), [0] * axes, periods)
                for lap in laps
            ):
                continue
            for target in free:
                shift = [a - b for a, b in zip(target[:axes], move(free[0]), strict=False)]
                to = {cell: plus(move(cell), shift, periods) for cell in free}
                if sorted(to.values()) != free or any(
                    self.colours.get(a) != self.colours.get(b) for a, b in to.items()
                ):
                    continue

                @functools.cache
                def moved(piece, to=to):
                    name, cells, pairs = piece
                    return name, frozenset(map(to.get, cells)), paint((to[c], k) for c, k in pairs)

                if self.wrap:
                    strays = set(map(moved, placements)) - placements
                    whole = self.kinds.keys() - {name for name, *_ in strays}
                else:
                    whole = {name for name in self.kinds if self.keeps_poses(name, move)}

                def image(pieces, moved=moved, whole=whole):
                    return frozenset(
                        moved(piece) if piece[0] in whole else None for piece in pieces
                    )

                if image(placed) == placed:
                    image.cells, image.move, image.kinds = to, move, whole
                    yield image


BOXES = {
    "square": [(3, 3), (4, 3), (4, 2), (5, 2), (6, 1)],
    "hexagon": [(3, 3), (4, 2), (4, 3), (2, 2)],
    "triangle": [(2, 2, 2), (3, 2, 2), (4, 1, 2)],
    "cube": [(2, 2, 2), (3, 2, 2)],
    "sphere": [(2, 2, 2), (3, 2, 1), (3, 2, 2)],
}


def random_shape(rng, grid, size):
    sorts = SORTS.get(grid, [range(2)])
    cells = [(2,) * AXES[grid] + (rng.choice(sorts[0]),) * (grid in SORTS)]
    box = list(itertools.product(*[range(6)] * AXES[grid], *SORTS.get(grid, [])))
    while len(cells) < size:
        start = centre(grid, rng.choice(cells))
        others = [cell for cell in rng.sample(box, len(box)) if cell not in cells]
        cells.append(min(others, key=lambda cell: round(math.dist(centre(grid, cell), start), 3)))
    return cells


def random_tray(rng, twins=False, boxes=BOXES):
    """With `twins`, pieces have colours and the board has few, so many can lie in two ways."""
    grid = rng.choice([*boxes, "square"] if "square" in boxes else [*boxes])
    board = list(itertools.product(*map(range, rng.choice(boxes[grid]))))
    wrap = rng.choice(["", "", "", "x", "y", "xy"])
    if grid in ("hexagon", "triangle", "sphere") and not wrap and rng.random() < 0.6:
        board = [cell for cell in board if sum(cell) < max(map(max, board)) + 1]
    coloured = rng.random() < 0.25 or twins
    kinds = {}
    for name, size in zip("ABC", rng.sample([1, 2, 3, 3, 4, 4], rng.randint(1, 3)), strict=False):
        if size not in [len(kind[0]) for kind in kinds.values()]:
            cells = {
                cell: rng.choice(["B", "W", ""]) * coloured
                for cell in random_shape(rng, grid, size)
            }
            copies = rng.choice([(1, 1), (1, 1), (2, 2), (3, 3), (0, 1), (1, 2), (0, 99), (0, 99)])
            mode = rng.choice(["free", "free", "one-sided", "fixed"])
            kinds[name] = (cells, copies, mode, rng.randint(0, 6))
    tray = Tray(
        grid, board, kinds, rng.choice([(0, 0), (0, 0), (0, 99), (0, 99), (0, 2), (1, 1)]), wrap
    )
    tray.colours = {cell: "BW"[sum(cell) % 2] for cell in board} if coloured else {}
    if twins:
        shade = rng.choice(["", "", "B"])
        tray.colours = {cell: shade for cell in board if shade and cell[0] == 0}
    tray.barred = set(rng.sample(board, rng.choice([0, 0, 0, 1, 2])))
    tray.most = rng.choice([None, None, None, None, "cells", "pieces", "value"])
    if rng.random() < 0.35:
        tray.placed = rng.choice(tray.packings())[0]
    if twins and rng.random() < 0.5:
        tray.placed = frozenset((name, cells, frozenset()) for name, cells, _ in tray.placed)
    return tray


def solved_tray(rng, solvable=0.85, twins=False, boxes=BOXES):
    wanted = rng.random() < solvable
    while True:
        try:
            tray = random_tray(rng, twins, boxes)
            optimum, solutions = tray.solutions()
        except OverflowError:
            continue
        if len(solutions) <= 300 and bool(solutions) == wanted:
            return tray, optimum, solutions
