"""`Packing` is the puzzle that users hold for pieces that must fit on a board."""

from collections.abc import Callable, Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, Unpack, cast

from pittari.api.board_puzzle import BoardPuzzle, told_apart
from pittari.api.keyed import Given, KeyedPuzzle, showing
from pittari.api.puzzle import By
from pittari.api.solution import Solution
from pittari.cover.model import Choice
from pittari.cover.problem import SYMMETRIES, Problem, Proof
from pittari.errors import InputError, keyword, suggestion, unknown
from pittari.families.notation import Squares
from pittari.families.packing.schema import FIELDS, PackingKeys, Placed
from pittari.placements import Cell, Placement, read_placements
from pittari.runtime.run import Run
from pittari.solve.found import Found, Notes
from pittari.words import quoted

# The command reads `Packing.fields` for any puzzle, so the rest is imported only when it is used.
if TYPE_CHECKING:
    from pittari.api.reason import Reason
    from pittari.families.json_writer import JsonWriter
    from pittari.families.packing.model import PackingModel
    from pittari.families.packing.pieces import Piece, Pieces
    from pittari.families.packing.rules import PackingRules
    from pittari.families.packing.turning import Pose
    from pittari.families.packing.y_flip import YFlip
    from pittari.geometry.drawing import Drawing
    from pittari.render.scene import PackingScene, Scene
    from pittari.solve.piece_sets import SetCode
    from pittari.solve.result import Result


class Packing(KeyedPuzzle):
    """Fit pieces on a board. The keys are those of a puzzle file. A bare shape is one copy.

    >>> Packing("3x2", {"L": "##/#."}, copies=2).count()
    Result(count=2, distinct=1, complete=True)
    >>> Packing("20x3", "pentominoes").count().distinct
    2
    """

    fields = FIELDS

    @showing(FIELDS)
    def __init__(self, board: "Drawing", pieces: "Pieces", **keys: Unpack[PackingKeys]) -> None:
        from pittari.families.packing.setup import read_rules

        for key in sorted(keys.keys() - FIELDS.keys()):
            raise TypeError(f"unknown key {quoted(key)}; {suggestion(key, FIELDS)}")
        self._given = Given(keys, board=board, pieces=pieces)
        rules, self._figure = read_rules(FIELDS, self._given)
        super().__init__(rules, keys.get("title", ""))

    @classmethod
    def _from_keys(cls, keys: Mapping[str, Any], changes: Mapping[str, Any]) -> Self:
        from pittari.families.packing.pieces import for_every_piece

        table = {key: value for key, value in {**keys, **changes}.items() if value is not None}
        if "board" not in table or "pieces" not in table:
            raise InputError("a packing needs a board and pieces")
        return cls(**{**table, "pieces": for_every_piece(table["pieces"], changes)})

    def _changed(self, changes: Mapping[str, Any]) -> Self:
        """Drawings are read by the page and coordinates by the file, where the two differ."""
        from pittari.families.packing.frames import is_by_the_page, with_grid

        origin, grid = self.origin, self._figure.grid
        changes = with_grid(changes, grid)
        if origin and self._flip and is_by_the_page(changes, grid):
            other = self.as_drawn()._changed(changes)
            if other._figure.grid.name == grid.name:
                other = other.with_origin(origin).as_drawn()  # A second flip leads back.
        else:
            other = super()._changed(changes)
        return other.with_origin(origin) if origin and other.rules.grid == grid.name else other

    @property
    def rules(self) -> "PackingRules":
        """These are the rules as frozen data, with every default filled in."""
        rules: PackingRules = self._rules
        return rules

    @property
    def board(self) -> tuple[Cell, ...]:
        """These are the cells that a piece may cover. The board "smallest" has none."""
        return () if self.rules.smallest else self.rules.cells

    @property
    def pieces(self) -> "Mapping[str, Piece]":
        """These are the kinds of piece by name, with their cells as coordinates."""
        from pittari.families.packing.pieces import piece_of

        return {kind.name: piece_of(kind, self.rules) for kind in self.rules.kinds}

    @property
    def area_adds_up(self) -> bool:
        """This is false if no allowed numbers of pieces and empty cells have the board's area."""
        from pittari.families.packing.summary import amounts_of

        return self.rules.smallest or amounts_of(self.rules) is not None

    def poses(self, name: str) -> "list[Pose]":
        """List the ways that a piece can lie, each with the one that a turn or a flip gives."""
        from pittari.families.packing.turning import poses

        if name not in (kinds := self.rules.by_name):
            raise unknown("piece", name, kinds)
        return poses(kinds[name], self._figure.grid)

    def starting_from(self, placed: Placed = (), *, barred: Squares = ()) -> Self:
        """Make the same puzzle, with more pieces placed or more cells barred.

        >>> Packing("3x2", {"L": "##/#."}, copies=2).starting_from("LL./L..").count().count
        1
        """
        from pittari.families.packing import setup

        position: object = getattr(placed, "pieces", placed)
        if self._flip:
            from pittari.families.packing.y_flip import unflipped_position

            drawn = self.as_drawn()
            position, barred = unflipped_position(drawn.rules, drawn._figure, position, barred)
        rules = setup.with_position(self.rules, self._figure, position, barred, may_be_saved=False)
        return self._with(rules)

    def taken_apart(self) -> Self:
        """Make the same puzzle with `take_apart` set, so that its solutions must slide apart.

        They have the notes "level" and "moves". Its `count` is of all the packings, with
        `come_apart` for the distinct ones that do.
        """
        from pittari.families.packing import setup

        return self._with(setup.take_apart(self.rules, True))

    def check(self, solution: Solution | dict[str, Any]) -> None:
        """Check a solution against the rules, and play any moves that it has."""
        super().check(solution)
        if "moves" in (notes := solution.notes if isinstance(solution, Solution) else solution):
            from pittari.families.packing.replay import replay

            pieces = (
                solution.pieces if isinstance(solution, Solution) else read_placements(solution)
            )
            replay(self.rules, pieces, notes["moves"])

    def symmetries(self, *, symmetry: str = "all") -> int | None:
        symmetry = keyword(symmetry, SYMMETRIES, "symmetry")
        if self.rules.smallest or self.problem.symmetry_is_dear():
            return super().symmetries(symmetry=symmetry)
        return self.problem.number_of_symmetries(symmetry)

    def as_drawn(self) -> Self:
        if not (flip := self._flip):
            return self
        drawn = self._with(flip.rules)
        drawn._figure, drawn._origin = flip.figure(self._figure), None
        return drawn

    def file_keys(self) -> dict[str, Any]:
        from pittari.families.packing.writing import keys

        if not self.rules.smallest:
            return keys(FIELDS, self.rules, self._figure)
        return self._with(self._boxed(self.placed)).file_keys() | {"board": "smallest"}

    @cached_property
    def _flip(self) -> "YFlip | None":
        """This turns the puzzle's own coordinates into a drawing's, if they differ."""
        if not (self.origin and self.origin.y_up):
            return None
        from pittari.families.packing.y_flip import YFlip

        return YFlip(self.rules)

    def _on_the_page(self, step: Cell) -> Cell:
        return self._flip.step(step) if self._flip else step

    def _with(self, rules: "PackingRules") -> Self:
        other = super()._with(rules)
        if self.rules.smallest and not rules.smallest:
            from pittari.geometry.drawing import Figure

            other._figure = Figure(self._figure.grid, rules.cells)
        return other

    def _boxed(self, pieces: Iterable[Placement]) -> "PackingRules":
        """On the board "smallest", a solution's box is the one around it."""
        if not self.rules.smallest:
            return self.rules
        from pittari.families.packing.boxes import box_around, in_box

        return in_box(self.rules, box_around(self.rules, pieces))

    def _cells(self, pieces: Sequence[Placement]) -> Sequence[Cell]:
        return self._boxed(pieces).cells

    @property
    def _dimensions(self) -> int:
        return self._figure.grid.dimensions

    def _compile(self) -> Problem:
        from pittari.families.packing.problem import packing_problem

        return packing_problem(self.rules)

    def _drawn_for(self, found: Found) -> BoardPuzzle:
        return self._with(self._boxed(found.pieces)) if self.rules.smallest else self

    def _on_its_board(self, run: Run) -> Problem:
        return self._settled(run) if self.rules.smallest else super()._on_its_board(run)

    def _maker(self, problem: Problem, notes: Notes) -> Callable[[Choice], Solution]:
        if self.rules.smallest:  # The decoder's JSON would not name the box.
            return lambda choice: Solution(problem.pieces(choice), self, dict(notes))
        return super()._maker(problem, notes)

    def _writer(self, problem: Problem) -> "JsonWriter | None":
        return None if self.rules.smallest else super()._writer(problem)

    def _set_code(self, by: By) -> "SetCode | None":
        if by != "pieces" or by in self.rules.by_name:
            return None
        from pittari.solve.piece_sets import SetCode

        return SetCode({kind.name: self.rules.most_copies(kind) for kind in self.rules.kinds})

    def _number_of(self, by: By) -> By:
        return (lambda piece: len(piece.cells)) if self._is_empty(by) else by

    def _split_by(self, by: By, result: "Result") -> "Result":
        """Only pieces can be weighed, so the empty cells are counted as those not covered."""
        if not (self._is_empty(by) and result.by):
            return result
        area = (result.optimum or 0) if self.rules.smallest else len(self.rules.cells)
        return replace(result, by={area - n: result.by[n] for n in reversed(result.by)})

    def _is_empty(self, by: By) -> bool:
        return by == "empty" and by not in self.rules.by_name

    def _item_keys(self, problem: Problem) -> Sequence[Hashable]:
        encoding = cast("PackingModel", problem.encoding)
        return list(told_apart([*encoding.cells, *encoding.item_names()[len(encoding.cells) :]]))

    def _check(self, pieces: Sequence[Placement]) -> None:
        from pittari.families.packing.checker import check_solution

        check_solution(self._boxed(pieces), pieces)

    def _reason(self, proof: Proof) -> "Reason":
        """Only a proof by area would hold if pieces could leave the grid."""
        if (caveat := self._figure.grid.caveat) and proof.kind != "area":
            proof = proof._replace(text=f"{proof.text} (this holds only while {caveat})")
        return super()._reason(proof)

    def _clauses(self) -> list[str]:
        from pittari.families.packing import summary

        return summary.clauses(self.rules)

    def _scene(self, pieces: Sequence[Placement], marked: Collection[Cell] = ()) -> "Scene":
        from pittari.render.packing_scenes import scene

        if flip := self._flip:
            pieces, marked = list(map(flip.piece, pieces)), list(map(flip.cell, marked))
            return scene(flip.rules, self.title, pieces, marked)
        return scene(self._boxed(pieces), self.title, pieces, marked)

    def _scenes(self) -> list["Scene"]:
        from pittari.render.packing_scenes import tray

        starts = cast("list[PackingScene]", super()._scenes() if self.board or self.placed else [])
        return [*(replace(scene, is_start=True) for scene in starts), tray(self.as_drawn().rules)]

    def _details(self, pieces: Sequence[Placement]) -> dict[str, Any]:
        cells, details = self._cells(pieces), dict[str, Any]()
        if self.rules.smallest:
            details["board"] = "x".join(str(last + 1) for last in cells[-1])
        if sum(len(piece.cells) for piece in pieces) == len(cells):
            return details | {"empty": []}
        covered = {cell for piece in pieces for cell in piece.cells}
        return details | {"empty": [list(cell) for cell in cells if cell not in covered]}

    def _release_digest(self) -> str | None:
        from pittari.families.packing.layout import has_twin_colourings

        if has_twin_colourings(self.rules):
            return None
        digest = self._digest_of_keys(but="take_apart")
        return digest + " taken apart" * self.rules.take_apart
