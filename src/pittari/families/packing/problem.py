"""This module compiles a packing's rules to a problem."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from math import prod
from typing import TYPE_CHECKING

from pittari import limits
from pittari.cover.problem import (
    Candidate,
    Context,
    Encoding,
    Extreme,
    Filter,
    Pieces,
    Problem,
    Proof,
    Regions,
    Series,
    Shortcuts,
)
from pittari.families.amounts import Amount
from pittari.families.packing import size, summary
from pittari.families.packing.layout import Layout
from pittari.families.packing.model import PackingModel
from pittari.families.packing.rules import PackingRules
from pittari.geometry.grids import GRIDS
from pittari.geometry.shapes import ORIENTATIONS
from pittari.lazy import once
from pittari.placements import Cell, Placement
from pittari.words import counted

if TYPE_CHECKING:
    from pittari.cover.bricks import Bricks
    from pittari.cover.tiling import Tiled

LazyLayout = Callable[[], Layout]

_SMALL_PIECE = 12
# Past these sizes, the proofs that work on cells take longer than most searches by sides.
_CELLS_TO_PROVE = 10_000
_KINDS_TO_COLOUR = 3
_ENTRIES_TO_EXPLAIN = 300_000


def packing_problem(rules: PackingRules, layout: LazyLayout | None = None) -> Problem:
    """The problems for different values of the number sought share one layout."""
    starting_from = partial(_starting_from, rules)
    if rules.smallest:
        return Problem(
            _no_board,
            _smallest_box(rules),
            shortcuts=Shortcuts(explain=partial(_corner_proof, rules)),
            placed=rules.placed,
            starting_from=starting_from,
            rules=rules,
        )
    if rules.has_several_shapes:
        from pittari.families.packing import variants

        if (flat := variants.split(rules)) is not rules:
            return variants.as_whole(packing_problem(flat), rules, _quoting)
    vast = once(partial(size.vast_size, rules))
    lazy = layout or once(lambda: _layout(rules, vast()))

    bricks = once(partial(_bricks, rules))
    coarse = once(partial(_coarse, rules, bricks))

    # On a vast board only the model is refused, since an engine that needs none may still answer.
    def refute(context: Context) -> Proof | None:
        proof = _divisor_proof(sides := coarse())
        if proof or (sides and context.kernel and not _proofs_by_cells_pay(rules, sides)):
            return proof
        return None if vast() else _quick_proof(rules, lazy, context)

    def explain() -> Proof | None:
        if vast() and (sides := bricks()) and sides.waste.impossible:
            return _short_proof(partial(Layout, rules))
        if not (sides := coarse()) or sides.entries <= _ENTRIES_TO_EXPLAIN:
            return _clearest_proof(lazy) or _divisor_proof(sides)
        proof = _short_proof(lazy) if _proofs_by_cells_pay(rules, sides) else None
        return proof or _divisor_proof(sides)

    def construct(context: Context) -> Pieces | None:
        return None if (context.kernel and coarse()) or vast() else _greedy(lazy, context)

    def entries() -> int:
        return sides.entries if (sides := coarse()) else vast() or lazy().entries

    coloured = any(kind.marks for kind in rules.kinds)
    return Problem(
        lambda: _encoding(lazy(), rules),
        _best_fit(rules, lazy) if rules.most and not rules.total else None,
        partial(_sliding, lazy) if rules.take_apart else None,
        Shortcuts(
            refute=refute,
            explain=explain,
            construct=None if rules.most or rules.conditions else construct,
            relaxations=partial(_relaxations, rules),
            regions=partial(_regions, rules),
            entries=entries,
            items_of=None if coloured else lambda piece: lazy().items_of(piece),
            tiling=once(partial(_tiled, rules)),
            bricks=bricks,
            coarse=coarse,
        ),
        partial(_symmetry_is_dear, rules, lazy),
        rules.placed,
        starting_from,
        rules,
        summary.unpassed(rules),
    )


def _quoting(rules: PackingRules, problem: Problem) -> Problem:
    """Make a problem that was compiled from other rules answer for these."""
    return replace(
        problem,
        shortcuts=problem.shortcuts._replace(relaxations=partial(_relaxations, rules)),
        placed=rules.placed,
        starting_from=partial(_starting_from, rules),
        rules=rules,
    )


def _layout(rules: PackingRules, vast_size: int) -> Layout:
    size.require_size(vast_size)
    return Layout(rules)


def _symmetry_is_dear(rules: PackingRules, layout: LazyLayout) -> bool:
    return size.is_large(rules) or (
        bool(rules.periods) and layout().symmetry_size > limits.SYMMETRY_SIZE // 10
    )


def _encoding(layout: Layout, rules: PackingRules, points: bool = False) -> Encoding:
    if not rules.conditions:
        return PackingModel(layout, rules, points)
    from pittari.families.packing.conditions.encoding import Conditioned

    return Conditioned(layout, PackingModel(layout, rules, points))


def _starting_from(rules: PackingRules, placed: Iterable[Placement]) -> Problem:
    return packing_problem(replace(rules, placed=tuple(sorted(placed))))


def _best_fit(rules: PackingRules, layout: LazyLayout) -> Extreme:
    from pittari.families.packing.best_fit import BestFit

    fit, by_gaps = BestFit(rules, layout, packing_problem), rules.most == "cells"

    def at(value: int) -> Problem:
        return packing_problem(replace(rules, total=Amount(value, value)), layout)

    def with_points(value: int) -> Problem:
        problem = at(value)
        return replace(problem, encode=lambda: _encoding(layout(), problem.rules, points=True))

    return Extreme(
        summary.goal(rules),
        -1 if by_gaps else 1,
        fit.reach,
        fit.within,
        lambda number: len(rules.cells) - number if by_gaps else number * rules.unit,
        at,
        inventories=fit.inventories,
        at_in_version_1=with_points,
    )


def _smallest_box(rules: PackingRules) -> Series:
    """Of several boxes with the least area, the squarest comes first."""
    from pittari.families.packing.boxes import Boxes, box_around, in_box, is_filled

    sizes = {len(kind.shape) for kind in rules.kinds}

    def candidate(sides: Cell) -> Candidate:
        name = "x".join(map(str, sides))
        if is_filled(rules) and len(sizes) == 1:
            name += f", {counted(prod(sides) // min(sizes), 'piece')}"
        words = f"the smallest box ({name})"
        return Candidate(prod(sides), words, packing_problem(in_box(rules, sides)))

    boxes = Boxes(rules)
    series = Series(
        "the smallest box",
        boxes.area,
        lambda poll: map(candidate, boxes.rising(poll)),
        lambda poll: map(candidate, boxes.promising(poll)),
        lambda pieces: candidate(box_around(rules, pieces)),
    )
    if not is_filled(rules):
        return series
    from pittari.families.packing.rectangles import filled_boxes

    return filled_boxes(series, rules)


def _corner_proof(rules: PackingRules) -> Proof | None:
    from pittari.families.packing.rectangles import corner_proof

    return corner_proof(rules) if rules.empty.most == 0 else None


def _no_board() -> PackingModel:
    raise AssertionError("the smallest box has no model until it is found")


def _sliding(layout: LazyLayout, context: Context) -> Filter:
    from pittari.families.packing.sliding import ComesApart

    return ComesApart(layout(), context)


def _quick_proof(rules: PackingRules, layout: LazyLayout, context: Context) -> Proof | None:
    if len(rules.cells) <= context.tuning.most_cells_without_proof:
        return None
    return _short_proof(layout)


def _short_proof(layout: LazyLayout) -> Proof | None:
    from pittari.families.packing.reasons import Prover

    return Prover(layout()).quick()


def _clearest_proof(layout: LazyLayout) -> Proof | None:
    from pittari.families.packing.reasons import Prover

    return Prover(layout()).clearest()


def _greedy(layout: LazyLayout, context: Context) -> Pieces | None:
    if len(layout().cells) < context.tuning.greedy_cells:
        return None
    from pittari.families.packing.greedy import greedy_solution

    if (pieces := greedy_solution(layout(), context)) is None:
        return None
    context.log("chosen: a greedy packing")
    return tuple(sorted(pieces))


def _tiled(rules: PackingRules) -> "Tiled | None":
    from pittari.cover.tiling import Tiled
    from pittari.families.packing.tiling import placements_of, tiling_of

    tiling = tiling_of(rules)
    return tiling and Tiled(tiling, partial(placements_of, rules), len(rules.placed))


def _regions(rules: PackingRules) -> Regions | None:
    from pittari.families.packing.regions import split

    return split(rules, packing_problem)


def _bricks(rules: PackingRules) -> "Bricks | None":
    from pittari.families.packing.bricks import bricks_of

    return bricks_of(rules)


def _coarse(rules: PackingRules, bricks: Callable[[], "Bricks | None"]) -> "Bricks | None":
    """Most puzzles are spared the import, since their pieces and boards are small."""
    if not size.is_large(rules) and all(len(kind.shape) <= _SMALL_PIECE for kind in rules.kinds):
        return None
    return sides if (sides := bricks()) and sides.is_coarse else None


def _divisor_proof(bricks: "Bricks | None") -> Proof | None:
    if not (n := bricks and bricks.missing_divisor):
        return None
    text = f"every piece has a side that is a multiple of {n}, but the board has none"
    return Proof("colouring", text)


def _proofs_by_cells_pay(rules: PackingRules, bricks: "Bricks") -> bool:
    """On a whole box, a colouring hardly ever refutes bricks of many kinds."""
    promising = bool(bricks.blocked) or len(bricks.kinds) <= _KINDS_TO_COLOUR
    return promising and len(rules.cells) <= _CELLS_TO_PROVE


def _relaxations(rules: PackingRules) -> Iterator[tuple[Proof, Problem]]:
    return chain(_with_more_turns(rules), _with_fewer_rules(rules))


def _with_more_turns(rules: PackingRules) -> Iterator[tuple[Proof, Problem]]:
    flipped = "mirrored" if GRIDS[rules.grid].dimensions == 3 else "flipped"
    for mode, move in () if rules.take_apart else (("one-sided", "turned"), ("free", flipped)):
        kinds = tuple(
            replace(kind, orientations=min(mode, kind.orientations, key=ORIENTATIONS.index))
            for kind in rules.kinds
        )
        if kinds != rules.kinds:
            text = f"the search was exhaustive, but there is one if pieces may be {move}"
            yield Proof("orientations", text), packing_problem(replace(rules, kinds=kinds))


def _with_fewer_rules(rules: PackingRules) -> Iterator[tuple[Proof, Problem]]:
    text = "the search was exhaustive, but there is one without the rule that"
    for condition in rules.conditions:
        if looser := condition.looser():
            words, rest = looser
            others = filter(None, (rest if c is condition else c for c in rules.conditions))
            problem = packing_problem(replace(rules, conditions=tuple(others)))
            yield Proof("rule", f"{text} {words}"), problem
