"""Short proofs show that a packing has no solution, from the free cells and the pieces left."""

from math import gcd

from pittari.cover.model import Bounds
from pittari.cover.problem import Proof
from pittari.families.packing.area import declared_amounts, possible_amounts
from pittari.families.packing.colouring import colouring
from pittari.families.packing.layout import Layout
from pittari.families.packing.regions import RegionProver
from pittari.words import counted, quoted

_SLOW_TO_LIST = 2_000_000


class Prover:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._rules = layout.rules.without_placed()
        self._left = " left" * bool(layout.rules.placed)
        self._declared = declared_amounts(self._rules)

    def quick(self, thorough: bool = False) -> Proof | None:
        """Try the proofs that need no list of placements."""
        return self._area() or self._misfit() or self._sealed(thorough) or self._colouring(thorough)

    def clearest(self) -> Proof | None:
        if self._layout.entries > _SLOW_TO_LIST and (proof := self.quick()):
            return proof
        return (
            self._area()
            or self._misfit(thorough=True)
            or self._uncovered()
            or self.quick(thorough=True)
        )

    def _area(self) -> Proof | None:
        rules = self._rules
        if possible_amounts(rules) is not None:
            return None
        area, gaps = len(rules.cells), self._declared[-1]
        room = f"the board has {counted(area, 'free cell' if self._left else 'cell')}"
        sizes = [len(kind.shape) for kind in rules.kinds]
        needed = sum(
            size * kind.copies.least for size, kind in zip(sizes, rules.kinds, strict=True)
        )
        mosts = [kind.copies.most for kind in rules.kinds]
        if gaps.impossible:
            return Proof("area", f"{gaps.least} cells must stay empty, but only {gaps.most} can")
        if needed > area - gaps.least:
            spare = f", and {gaps.least} must stay empty" * (gaps.least > 0)
            return Proof(
                "area", f"the pieces{self._left} need {counted(needed, 'cell')}, but {room}{spare}"
            )
        spare = f", and {f'only {gaps.most}' if gaps.most else 'none'} may stay empty"
        offered = sum(size * (most or 0) for size, most in zip(sizes, mosts, strict=True))
        if None not in mosts and offered < area - gaps.most:
            return Proof(
                "area",
                f"the pieces{self._left} cover only {counted(offered, 'cell')}, but {room}{spare}",
            )
        step = gcd(*sizes)
        hint = f"; each piece's size is a multiple of {step}" * (step > 1)
        spare = f", less {rules.empty.of('empty cell')}" * (gaps.most > 0)
        return Proof(
            "area", f"no choice of the pieces{self._left} has the right area: {room}{spare}{hint}"
        )

    def _misfit(self, thorough: bool = False) -> Proof | None:
        layout = self._layout
        for number, kind in enumerate(self._rules.kinds):
            placed = layout.limits[number].least
            if kind.copies.least and (
                not layout.fitting[number]
                or (thorough and len(layout.options_of(number)) == placed)
            ):
                turns = {"one-sided": " without a flip", "fixed": " without a turn"}
                manner = turns.get(kind.orientations, "") if layout.grid.dimensions == 2 else ""
                return Proof("piece", f"piece {quoted(kind.name)} fits nowhere{manner}")
        return None

    def _uncovered(self) -> Proof | None:
        layout, rules = self._layout, self._rules
        reached: set[int] = set()
        for number, amount in enumerate(self._declared[:-1]):
            if amount.most:
                reached.update(*layout.options_of(number))
        bare = [
            c
            for n, c in enumerate(layout.cells)
            if n not in reached and c not in layout.rules.taken
        ]
        needed = [cell for cell in bare if not rules.may_stay_empty(cell)]
        gaps = (possible_amounts(rules) or self._declared)[-1].most
        if not needed and len(bare) <= gaps:
            return None
        cells = needed or bare
        which = "marked cell" if len(cells) == 1 else f"{len(cells)} marked cells"
        text = f"no piece{self._left} can cover the {which}"
        if gaps and not needed:
            text += f", and only {gaps} may stay empty"
        return Proof("cell", text, cells)

    def _sealed(self, thorough: bool) -> Proof | None:
        return RegionProver(self._layout, self._rules, thorough).proof()

    def _colouring(self, thorough: bool) -> Proof | None:
        rules, layout = self._rules, self._layout
        limits = [
            Bounds(0, amount.most * bool(ways))
            for amount, ways in zip(self._declared, layout.fitting, strict=False)
        ]
        if (amounts := possible_amounts(rules, limits)) is None:
            return Proof(
                "area", f"the pieces{self._left} that fit anywhere cannot make up the area"
            )
        if found := colouring(rules, layout.grid, layout.fitting, amounts, thorough):
            cells, verdict = found
            parts = f"the pieces{self._left}" + " and the gaps" * (amounts[-1].most > 0)
            text = (
                f"{len(cells)} of the {len(rules.cells)} cells are marked, but however {parts} lie"
            )
            return Proof("colouring", f"{text}, they cover {verdict} of those", cells)
        return None
