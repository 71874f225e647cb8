"""The reference search is shown node by node, for those who want to see how it works."""

from collections.abc import Hashable, Iterator
from itertools import islice
from typing import cast

from pittari import Chess, InputError, Packing, Placement, TraceStep
from pittari.placements import Cell, plain
from pittari.studio.question import Drawn, Json, Question

MOST_NODES = 2000
_MOST_CELLS = 400
_MOST_OPTIONS = 20_000


def steps(question: Question) -> None:
    """Where the most or the fewest are sought, only that number will do."""
    nodes = _Tour(question.puzzle.at_optimum(**question.settings) or question.puzzle).nodes()
    for node in islice(nodes, MOST_NODES):
        question.tell({"node": node})
        if question.cancel.is_set():
            return
    question.tell({"end": "more" if next(nodes, None) else "all"})


class _Tour:
    def __init__(self, puzzle: Drawn) -> None:
        if len(puzzle.board) > _MOST_CELLS or len(puzzle.placements()) > _MOST_OPTIONS:
            raise InputError("this puzzle is too large to follow step by step; try a smaller one")
        self._puzzle = puzzle
        self._cells = dict.fromkeys(cell for piece in puzzle.placements() for cell in piece.cells)
        # A cover problem cannot say that pieces slide apart, but it has the same items.
        is_apart = isinstance(puzzle, Packing) and puzzle.rules.take_apart
        plainer = puzzle.replace(take_apart=False, box=None, turning=None) if is_apart else puzzle
        self._holders: dict[Hashable, list[Placement]] = {}
        for name, items in plainer.to_cover().options.items():
            for item in items if isinstance(name, Placement) else ():
                self._holders.setdefault(item, []).append(name)

    def nodes(self) -> Iterator[Json]:
        for step in self._puzzle.trace():
            piece = step.option if isinstance(step.option, Placement) else None
            gap = None if piece or step.option is None else _gap_item(step.option)
            open_cells = {c for p in step.possible if isinstance(p, Placement) for c in p.cells}
            yield {
                "depth": step.depth,
                "piece": piece and plain([piece])[0],
                "gap": self._cells_of(gap),
                "solved": step.solved,
                "choices": step.choices,
                "out": [cell for cell in self._puzzle.board if cell not in open_cells],
                **self._need(step),
            }

    def _cells_of(self, item: Hashable) -> list[Cell]:
        if isinstance(self._puzzle, Chess):
            return list(dict.fromkeys(piece.cells[0] for piece in self._holders.get(item, ())))
        return [cast(Cell, item)] if item in self._puzzle.board else []

    def _need(self, step: TraceStep) -> Json:
        """Name the item that the search branches on, or else one that it can no longer cover."""
        cells = self._cells_of(step.item)
        if not cells or len(cells) == len(self._cells) > 1:
            names = {piece.name for piece in self._holders.get(step.item, ())}
            return {"cells": [], "name": min(names) if len(names) == 1 else ""}
        return {"cells": cells, "name": ""}


def _gap_item(option: Hashable) -> Hashable:
    return cast(tuple[str, Hashable], option)[1]
