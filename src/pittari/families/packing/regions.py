"""A board's free cells may form separate regions. A connected piece lies within one of them."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace

from pittari import limits
from pittari.cover.model import Bounds
from pittari.cover.problem import Pieces, Problem, Proof, Regions
from pittari.families.amounts import Amount
from pittari.families.packing.area import declared_amounts, possible_amounts
from pittari.families.packing.layout import Layout
from pittari.families.packing.poses import in_some_colouring
from pittari.families.packing.rules import PackingRules
from pittari.geometry import shapes
from pittari.geometry.grids import GRIDS
from pittari.placements import Cell
from pittari.words import counted, listed, quoted

_MOST_NAMES = 4


def sealed_regions(rest: PackingRules) -> list[list[Cell]]:
    """Give the regions of rules with nothing placed, small ones first.

    There are none if the board is in one part, or if a piece might reach from one to another.
    """
    grid = GRIDS[rest.grid]
    regions = shapes.parts(rest.cells, grid, rest.periods)
    usable = (kind for kind in rest.kinds if kind.copies.most != 0)
    if len(regions) < 2 or any(len(shapes.parts(s, grid)) > 1 for k in usable for s in k.shapes):
        return []
    return sorted(regions, key=len)


def split(rules: PackingRules, make: Callable[[PackingRules], Problem]) -> Regions | None:
    """Give None unless the regions have nothing to do with each other but to share the pieces."""
    if rules.conditions or rules.take_apart or rules.most:
        return None
    if not (regions := sealed_regions(rest := rules.without_placed())):
        return None

    def problem(number: int, amounts: Sequence[Bounds]) -> Problem:
        cells, pairs = set(regions[number]), zip(rest.kinds, amounts, strict=False)
        kinds = [replace(kind, copies=Amount(*amount)) for kind, amount in pairs]
        own = replace(
            rest,
            cells=tuple(sorted(cells)),
            optional=rest.optional & cells,
            kinds=tuple([kind for kind in kinds if kind.copies.most] or kinds),
            empty=Amount(*amounts[-1]),
            colours=tuple(pair for pair in rest.colours if pair[0] in cells),
        )
        return make(own)

    def counts(number: int, pieces: Pieces) -> list[int]:
        used = Counter(piece.name for piece in pieces)
        gaps = len(regions[number]) - sum(len(piece.cells) for piece in pieces)
        return [*(used[kind.name] for kind in rest.kinds), gaps]

    rooms = [
        [*(len(cells) // len(k.shape) for k in rest.kinds), sum(map(rest.may_stay_empty, cells))]
        for cells in limits.polled(regions)
    ]
    placed = [in_some_colouring(rules, piece) for piece in rules.placed]
    return Regions(regions, declared_amounts(rest), rooms, problem, counts, placed)


class RegionProver:
    """These proofs compare what some regions need with the pieces that fit there."""

    def __init__(self, layout: Layout, rest: PackingRules, thorough: bool) -> None:
        """Unless it is `thorough`, a piece is taken to fit any region that has cells enough."""
        self._rules = rest
        self._left = " left" * bool(layout.rules.placed)
        self._amounts = declared_amounts(rest)
        self._gaps = (possible_amounts(rest) or self._amounts)[-1].most
        self._sizes = [len(kind.shape) for kind in rest.kinds]
        self._regions = regions = sealed_regions(rest)
        self._spare = [min(self._gaps, sum(map(rest.may_stay_empty, cells))) for cells in regions]
        home = {cell: number for number, cells in enumerate(regions) for cell in cells}
        self._homes: dict[int, frozenset[int]] = {}
        """For each kind that may be used, these are the regions that it fits."""
        for kind, size in enumerate(self._sizes if regions else ()):
            if self._amounts[kind].most and layout.fitting[kind]:
                homes = (n for n, cells in enumerate(regions) if len(cells) >= size)
                if thorough:
                    firsts = (layout.cells[option[0]] for option in layout.options_of(kind))
                    homes = (home[cell] for cell in firsts if cell in home)
                self._homes[kind] = frozenset(homes)

    def proof(self) -> Proof | None:
        return (self._sums() or self._too_few() or self._too_many()) if self._regions else None

    def _sums(self) -> Proof | None:
        """Some sums of sizes cannot be made."""
        sums, largest = 1, len(self._regions[-1])
        for kind in self._homes:
            left, batch = self._amounts[kind].most, 1
            while left:
                sums |= sums << min(batch, left) * self._sizes[kind] & (2 << largest) - 1
                left, batch = left - min(batch, left), 2 * batch
        wasted, cells = 0, list[Cell]()
        for region, spare in zip(self._regions, self._spare, strict=True):
            waste = len(region) - ((sums & (2 << len(region)) - 1).bit_length() - 1)
            if waste > spare:
                text = f"the marked region of {counted(len(region), 'cell')} is sealed off"
                text += f", and no choice of the pieces{self._left} adds up to it"
                return Proof("region", text, region)
            wasted += waste
            cells += region * (waste > 0)
        if wasted <= self._gaps:
            return None
        text = f"the marked regions are sealed off, and their sizes leave {wasted} cells empty"
        return Proof("region", f"{text}, but only {self._gaps} may be", cells)

    def _too_few(self) -> Proof | None:
        """This is Hall's condition: the regions that only some kinds fit need enough of those."""
        guests = [
            frozenset(kind for kind, homes in self._homes.items() if number in homes)
            for number in limits.polled(range(len(self._regions)))
        ]
        so_far: frozenset[int] = frozenset()
        unions = [so_far := so_far | kinds for kinds in dict.fromkeys(guests)]
        for kinds in limits.polled(sorted(dict.fromkeys([*guests, *unions]), key=len)):
            numbers = [number for number, own in enumerate(guests) if own <= kinds]
            cells = self._cells(numbers)
            copies = {kind: self._amounts[kind].most for kind in sorted(kinds)}
            spare = min(self._gaps, sum(self._spare[number] for number in numbers))
            offered = sum(self._sizes[kind] * most for kind, most in copies.items())
            needy = [n for n in numbers if len(self._regions[n]) > self._spare[n]]
            if 0 < (pieces := sum(copies.values())) < len(needy):
                fit = counted(pieces, f"piece{self._left} fits", f"pieces{self._left} fit")
                text = f"{self._sealed(needy)}, but only {fit} there{self._names(list(copies))}"
                return Proof("region", text, self._cells(needy))
            if offered < len(cells) - spare:
                text = f"{self._sealed(numbers)}, and the pieces{self._left} that fit there"
                text += f"{self._names(list(copies))} cover only {offered} of {len(cells)} cells"
                return Proof("region", text + f"; only {spare} may stay empty" * (spare > 0), cells)
        return None

    def _too_many(self) -> Proof | None:
        """The pieces that fit only some regions need room in those."""
        needed = {kind: homes for kind, homes in self._homes.items() if self._amounts[kind].least}
        for numbers in limits.polled(sorted(dict.fromkeys(needed.values()), key=len)):
            kinds = [kind for kind, homes in needed.items() if homes <= numbers]
            area = sum(self._sizes[kind] * self._amounts[kind].least for kind in kinds)
            if 0 < len(cells := self._cells(sorted(numbers))) < area:
                text = f"the pieces{self._left} that fit only in the marked part of the board"
                text += f"{self._names(kinds)} need {area} cells, but it has {len(cells)}"
                return Proof("region", text, cells)
        return None

    def _cells(self, numbers: Sequence[int]) -> list[Cell]:
        return [cell for number in numbers for cell in self._regions[number]]

    def _sealed(self, numbers: Sequence[int]) -> str:
        noun = "cell" if len(self._cells(numbers)) == len(numbers) else "region"
        if len(numbers) == 1:
            return f"the marked {noun} is sealed off"
        return f"the {len(numbers)} marked {noun}s are sealed off"

    def _names(self, kinds: Sequence[int]) -> str:
        names = [quoted(self._rules.kinds[kind].name) for kind in kinds]
        return f" ({listed(names)})" if 0 < len(names) <= _MOST_NAMES else ""
