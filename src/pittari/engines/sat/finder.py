"""CaDiCaL serves as a finder. It lists solutions by adding a clause that blocks each one found.

Clause learning is at its best where a few facts have far-reaching consequences, as in region
puzzles and rosters. It is of little use on a tight tiling, whose dead ends have nothing in common.
"""

from pysat.solvers import Cadical195

from pittari.cover.cnf import Formula
from pittari.cover.model import ONCE, Model
from pittari.cover.problem import Context
from pittari.engines.engine import Finder, Finding
from pittari.engines.sat.solving import Solving

_TILING_ITEMS_PER_OPTION = 4


class ClauseLearning(Finder):
    def __init__(self, model: Model, size: int, context: Context) -> None:
        self._model = model
        self._solver = Cadical195()
        self._solving = Solving(self._solver, Formula(model).clauses(), size, context)
        # Without one of these, an option could join a solution and make another.
        exact = {item for item, (least, most) in enumerate(model.bounds) if least == most}
        self._addable = [
            n + 1 for n, option in enumerate(model.options) if exact.isdisjoint(option)
        ]
        once = sum(
            len(held) for b, held in zip(model.bounds, model.holders, strict=True) if b == ONCE
        )
        if once >= _TILING_ITEMS_PER_OPTION * len(model.options):
            self.share = context.tuning.sat_share_of_tilings
        elif model.cardinality_item is not None:
            self.share = context.tuning.sat_share_of_coverings

    def advance(self, effort: float) -> Finding:
        if (solvable := self._solving.advance(effort)) is None:
            return Finding()
        return self._blocked() if solvable else Finding(exhausted=True)

    def _blocked(self) -> Finding:
        chosen = [
            value for value in self._solver.get_model()[: len(self._model.options)] if value > 0
        ]
        others = sorted(set(self._addable).difference(chosen))
        self._solver.add_clause([-value for value in chosen] + others)
        return Finding([value - 1 for value in chosen])
