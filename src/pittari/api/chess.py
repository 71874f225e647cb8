"""`Chess` is the puzzle that users hold for a chess placement problem."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from inspect import Parameter
from itertools import product
from typing import TYPE_CHECKING, Any, Self, Unpack

from pittari.api.keyed import Given, KeyedPuzzle, showing
from pittari.cover.problem import SYMMETRIES, Problem
from pittari.errors import InputError, keyword
from pittari.families.chess.schema import FIELDS, ChessKeys, Placed
from pittari.families.notation import Squares, square_name
from pittari.placements import Cell, Placement

# The command reads `Chess.fields` for any puzzle, so the rest is imported only when it is used.
if TYPE_CHECKING:
    from pittari.families.chess.rules import ChessRules, Unit
    from pittari.geometry.drawing import Drawing
    from pittari.render.scene import Scene


class Chess(KeyedPuzzle):
    """Place chess pieces on a board. The keys are those of a puzzle file and its [chess] table.

    >>> Chess("8x8", queen=8).count()
    Result(count=92, distinct=12, complete=True)
    >>> Chess("8x8", queen="fewest", rule="dominating").count().optimum
    5
    """

    fields = FIELDS

    @showing(FIELDS, Parameter("army", Parameter.VAR_KEYWORD, annotation=int | str))
    def __init__(
        self,
        board: "Drawing | None" = None,
        pieces: Mapping[str, int | str] | None = None,
        **keys: Unpack[ChessKeys],
    ) -> None:
        from pittari.families.chess.setup import read_rules

        army = {key: value for key, value in keys.items() if key not in FIELDS or key == "chess"}
        if not isinstance(pieces, Mapping | None):
            raise InputError('pieces: expected a dict such as {"queen": 8}')
        if twice := army.keys() & (pieces or {}).keys():
            raise InputError(f"chess: the {min(twice)} is given twice")
        self._given = Given({key: value for key, value in keys.items() if key not in army})
        self._given.update(board=board, chess={**(pieces or {}), **army})
        super().__init__(read_rules(FIELDS, self._given), keys.get("title", ""))

    @classmethod
    def _from_keys(cls, keys: Mapping[str, Any], changes: Mapping[str, Any]) -> Self:
        table = {key: value for key, value in {**keys, **changes}.items() if value is not None}
        return cls(pieces=table.pop("chess", None), **table)

    def _written_keys(self) -> dict[str, Any]:
        """Without the grid, layers of one row each would be read as rows."""
        return self.file_keys() | {"grid": "cube" if self._dimensions == 3 else None}

    @property
    def rules(self) -> "ChessRules":
        """These are the rules as frozen data, with every default filled in."""
        rules: ChessRules = self._rules
        return rules

    @property
    def board(self) -> tuple[Cell, ...]:
        """These are the squares that a piece may stand on, in sorted order."""
        board, barred = self.rules.board, self.rules.barred
        squares = product(*map(range, board.sides))
        return tuple(square for square in squares if board.has(square) and square not in barred)

    @property
    def pieces(self) -> "Mapping[str, Unit]":
        """These are the kinds of piece by name, each with its `amount` and its `moves`."""
        return dict(self.rules.by_name)

    @property
    def letters(self) -> Mapping[str, str]:
        """These are the capitals that stand for the kinds of piece in pictures, by name."""
        from pittari.families.chess.showing import figures

        return {name: figure.letter for name, figure in figures(self.rules).items()}

    def attacked(self, played: Iterable[Placement] = ()) -> tuple[Cell, ...]:
        """Give the squares that the placed pieces attack, with any that were played on top.

        With regions, every square of a row, column or region that is full counts too.
        """
        from pittari.families.chess.playing import ruled_out

        return ruled_out(self.rules, [*self.placed, *played])

    def starting_from(self, placed: Placed = (), *, barred: Squares = ()) -> Self:
        """Make the same problem, with more pieces placed or more squares barred.

        >>> Chess("8x8", queen=8).starting_from("b4 d5").count().count
        2
        """
        from pittari.families.chess.setup import with_position

        return self._with(with_position(self.rules, placed, barred))

    def symmetries(self, *, symmetry: str = "all") -> int:
        from pittari.families.chess.symmetries import Symmetries

        return Symmetries(self.rules).size(keyword(symmetry, SYMMETRIES, "symmetry"))

    def file_keys(self) -> dict[str, Any]:
        from pittari.families.chess.writing import keys

        return keys(FIELDS, self.rules)

    @property
    def _dimensions(self) -> int:
        return len(self.rules.board.sides)

    def _compile(self) -> Problem:
        from pittari.families.chess.problem import chess_problem

        return chess_problem(self.rules)

    def _check(self, pieces: Sequence[Placement]) -> None:
        from pittari.families.chess.checker import check_solution

        check_solution(self.rules, pieces)

    def _clashes(self, pieces: Sequence[Placement]) -> tuple[Cell, ...]:
        from pittari.families.chess.playing import clashes

        return clashes(self.rules, pieces)

    def _clauses(self) -> list[str]:
        from pittari.families.chess import summary

        return summary.clauses(self.rules)

    def _scene(self, pieces: Sequence[Placement], marked: Collection[Cell] = ()) -> "Scene":
        from pittari.render.chess_scene import ChessScene

        return ChessScene(self.rules, self.title, pieces, frozenset(marked))

    def _spot(self, piece: Placement) -> str:
        return square_name(piece.cells[0], self.rules.board.sides)

    def _details(self, pieces: Sequence[Placement]) -> dict[str, Any]:
        from pittari.families.chess.showing import details

        return details(self.rules, pieces)

    def _release_digest(self) -> str | None:
        if self.rules.attacks == "blocked" and self.rules.blocking_matters:
            return None
        return self._digest_of_keys(but="attacks")
