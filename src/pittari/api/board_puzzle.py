"""Packings and chess problems both have pieces on a board, and share these methods."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import starmap
from typing import TYPE_CHECKING, Any, Self, Unpack

from pittari import limits
from pittari.api.drawable import Drawable
from pittari.api.puzzle import By, Puzzle, checked_seed
from pittari.api.solution import Chosen, Solution
from pittari.cover.model import Choice
from pittari.cover.problem import Problem, Proof
from pittari.errors import InputError, InvalidSolutionError, keyword, unknown, whole_number
from pittari.placements import Cell, Placement, plain, read_placements
from pittari.runtime.run import Run, Settings, new_run
from pittari.solve import objective
from pittari.solve.found import Found, Notes

if TYPE_CHECKING:
    from pittari.api.challenge import Challenge
    from pittari.api.cover import Cover
    from pittari.api.hint import Hint
    from pittari.api.picture import Picture
    from pittari.api.reason import Reason
    from pittari.api.selection import Selection
    from pittari.api.verdict import Verdict
    from pittari.render.scene import Scene
    from pittari.solve.difficulty import Difficulty


class BoardPuzzle(Puzzle[Solution], Drawable):
    """`to_text` and `to_svg` draw the board as it starts, and the pieces of a packing."""

    @property
    @abstractmethod
    def board(self) -> tuple[Cell, ...]:
        """These are the cells that a piece may cover, in sorted order."""

    @property
    @abstractmethod
    def pieces(self) -> Mapping[str, Any]:
        """These are the kinds of piece, by name."""

    @property
    def placed(self) -> tuple[Placement, ...]:
        """These pieces are on the board at the start."""
        return tuple(self.problem.placed)

    @abstractmethod
    def starting_from(self, placed: Any = (), *, barred: Any = ()) -> Self:
        """Make the same puzzle, with more pieces placed or more cells barred."""

    def without_placed(self) -> Self:
        """Make the same puzzle with no piece placed."""
        assert self.problem.starting_from
        return self._with(self.problem.starting_from(()).rules)

    @property
    def goal(self) -> str:
        """This says what is sought, such as "the most queens", or is empty."""
        return self.problem.objective.words if self.problem.objective else ""

    def at_optimum(self, **settings: Unpack[Settings]) -> Self | None:
        """Find the optimum, and make the puzzle that asks for just that number or box.

        Pieces that are then placed must lead to it. With no solution at all, this gives None.
        """
        with self._watching(run := new_run(**settings)):
            problem = objective.settled(self.problem, run)
        if problem is self.problem:
            return self
        return self._with(problem.rules) if problem else None

    def position(self) -> "Picture":
        """Draw the board with just the placed pieces."""
        return self.picture(self.placed)

    def picture(self, pieces: Iterable[Placement], marked: Collection[Cell] = ()) -> "Picture":
        """Draw the board with any pieces on it, and some cells marked. No rule is checked."""
        from pittari.api.picture import Picture

        shown = tuple(sorted(pieces, key=lambda piece: piece.cells))
        return Picture(partial(self._scene, shown, marked), marked, shown)

    def placements(self, **settings: Unpack[Settings]) -> list[Placement]:
        """List every way to put one piece on the board, the placed pieces included."""
        with self._watching(run := new_run(**settings)):
            keys = self._option_keys(self._on_its_board(run))
        return [key for key in keys if isinstance(key, Placement)]

    def to_cover(self, **settings: Unpack[Settings]) -> "Cover":
        """Make the cover problem with the same solutions. Any optimum is found first, and fixed.

        An option that places a piece is named by its `Placement`. `from_cover` leads back.
        """
        from pittari.api.cover import Cover
        from pittari.families.cover.extending import rules_of

        problem = self._settled(run := new_run(**settings))
        if problem.filter:
            raise InputError("a cover problem cannot say that the pieces must slide apart")
        with self._watching(run):
            rules = rules_of(problem.model, self._item_keys(problem), self._option_keys(problem))
        return Cover.from_rules(rules, self.title)

    def from_cover(self, selection: "Selection") -> Solution:
        """Turn a solution of `to_cover()`, or of an extension of that, into one that draws."""
        pieces = tuple(name for name in selection.options if isinstance(name, Placement))
        self.check(solution := Solution(pieces, self))
        return solution

    def judge(
        self,
        played: Iterable[Placement] = (),
        *,
        foresee: bool = False,
        **settings: Unpack[Settings],
    ) -> "Verdict":
        """Say how the puzzle stands with some pieces played on top of its own, even illegally.

        To `foresee` is to search for a way to finish. Any optimum is that of the puzzle itself.
        """
        from pittari.api.verdict import Verdict

        run, moves = new_run(**settings), [Placement.in_order(piece) for piece in played]
        try:
            position = self.starting_from(moves)
        except InputError as error:
            return Verdict("illegal", error.cause, self._clashes([*self.placed, *moves]))
        whole = False
        with suppress(InvalidSolutionError):
            position._check(position.placed)
            whole = True
        if whole and not (self.goal or self.problem.filter):
            return Verdict("solved")
        if not (whole or foresee):
            return Verdict("legal")
        with self._watching(run):
            found = self._completion(moves, run)
        # If more pieces come apart, so do these. But they may fall short of an optimum.
        more = found and len(self._answer(found).pieces) > len(position.placed)
        if whole and found and not (self.goal and more):
            return Verdict("solved")
        if found or not foresee:
            return Verdict("open" if foresee else "legal")
        if self.goal:
            return Verdict("dead", f"this does not lead to {self.goal}")
        from pittari.solve.explain import explain

        with self._watching(run):
            proof = explain(position.problem, run)
        assert proof
        if not proof.is_certain:
            return Verdict("legal", f"no way to finish was found, as {proof.text}")
        text = "" if proof.kind in ("search", "orientations", "rule") else proof.text
        return Verdict("dead", text, tuple(sorted(proof.cells)))

    def hint(self, played: Iterable[Placement] = (), **settings: Unpack[Settings]) -> "Hint | None":
        """Give a piece to place next, or the fewest to take back. None means that none can help.

        Pieces that were `played` on top of the puzzle's own may stand anywhere, even illegally.
        Only they are then taken back, and any optimum is that of the puzzle without them.
        """
        moves = [Placement.in_order(piece) for piece in played]
        with self._watching(run := new_run(**settings)):
            if found := self._completion(moves, run):
                return self._next_piece([*self.placed, *moves], found)
            from pittari.solve.clues import keeping_most

            assert self.problem.starting_from
            start = (
                objective.settled(self.problem, run) if moves else self.problem.starting_from(())
            )
            movable = moves or self.placed
            legal = self._position(moves) is not None
            if not (start and movable and (found := keeping_most(start, movable, run, legal))):
                return None
        from pittari.api.hint import Hint

        wrong = tuple(p for p in movable if not any(kept.is_among([p]) for kept in found.pieces))
        marked = [cell for piece in wrong for cell in piece.cells]
        picture = self._drawn_for(found).picture([*self.placed, *moves], marked)
        hint = Hint(None, wrong, self._answer(found), picture)
        return replace(hint, _is_certain=not legal or self.problem.unpassed.is_certain)

    def _completion(self, moves: Sequence[Placement], run: Run) -> Found | None:
        from pittari.solve.solutions import solve

        if not moves:
            return solve(self.problem, run)
        position = self._position(moves)
        if position is None or not (start := objective.settled(self.problem, run)):
            return None
        assert start.starting_from
        return solve(start.starting_from(position), run)

    def _position(self, moves: Sequence[Placement]) -> Sequence[Placement] | None:
        """Give all the pieces after some moves, or None if those are illegal."""
        with suppress(InputError):
            return self.starting_from(moves).placed if moves else self.placed
        return None

    def _next_piece(self, placed: Sequence[Placement], found: Found) -> "Hint":
        from pittari.api.hint import Hint

        solution, given, board = self._answer(found), set(placed), self._drawn_for(found)
        others = (piece for piece in solution.pieces if not piece.is_among(given))
        if (piece := min(others, key=lambda p: (p.cells, p), default=None)) is None:
            return Hint(None, (), solution, board.picture(placed))
        picture = board.picture([*placed, piece], piece.cells)
        return Hint(piece, (), solution, picture, self._spot(piece))

    def challenge(self, *, seed: int | None = None, **settings: Unpack[Settings]) -> Self | None:
        """Place pieces so that there is exactly one solution, and would be more without any one.

        Pieces that are placed already stay. If there is no solution, this gives None.
        """
        from pittari.solve.clues import challenge

        with self._watching(run := new_run(**settings)):
            made = challenge(self.problem, checked_seed(seed), run)
        return self._with(made.rules) if made else None

    def challenges(
        self,
        n: int = 1,
        *,
        grade: str | None = None,
        seed: int | None = None,
        **settings: Unpack[Settings],
    ) -> "Iterator[Challenge[Self]]":
        """Make n different challenges from easy to hard, or all of one grade.

        There are fewer if no more can be found, and none if there is no solution.
        """
        from pittari.api.challenge import Challenge, from_easy_to_hard
        from pittari.solve.challenges import challenges
        from pittari.solve.difficulty import GRADES

        grade = None if grade is None else keyword(grade, GRADES, "grade")
        run = self._listing_run(settings)
        graded = self._watched(challenges(self.problem, grade, checked_seed(seed), run), run)

        def posed(measured: "Difficulty", found: Found) -> "Challenge[Self]":
            puzzle = self._with(found.problem.rules)
            keys = {"placed": plain(found.problem.placed)}
            return Challenge(puzzle, measured, puzzle._answer(found), keys)

        return from_easy_to_hard(starmap(posed, graded), whole_number(n, 0, "n"), run)

    def difficulty(self, **settings: Unpack[Settings]) -> "Difficulty":
        """Count the guesses and forced steps of a person who tries everything from the start."""
        from pittari.solve.challenges import difficulty

        with self._watching(run := new_run(**settings)):
            return difficulty(self.problem, run)

    def check(self, solution: Solution | dict[str, Any]) -> None:
        self._check(
            solution.pieces if isinstance(solution, Solution) else read_placements(solution)
        )

    def _maker(self, problem: Problem, notes: Notes) -> Callable[[Choice], Solution]:
        decoder: Any = problem.encoding.decoder
        return partial(Chosen, decoder, self, dict(notes))

    def _answer(self, found: Found) -> Solution:
        if found.choice is None:
            return Solution(found.pieces, self, dict(found.notes))
        return super()._answer(found)

    def _reason(self, proof: Proof) -> "Reason":
        from pittari.api.reason import Reason

        if proof.kind in ("search", "moves"):
            return super()._reason(proof)
        pieces = self.placed if proof.pieces is None else proof.pieces
        return Reason(proof.kind, proof.text, self.picture(pieces, proof.cells))

    def _partial(self, pieces: Sequence[Placement]) -> "Picture":
        return self.picture(pieces)

    def _weigher(self, by: By) -> Callable[[Problem], Iterable[int]]:
        if not (callable(by) or by in self.pieces):
            raise unknown("piece", by, self.pieces, ["by"])
        weight = by if callable(by) else lambda piece: int(piece.name == by)
        return lambda problem: (
            weight(pieces[0]) if (pieces := problem.pieces([option])) else 0
            for option in limits.polled(range(len(problem.model.options)))
        )

    def _item_keys(self, problem: Problem) -> Sequence[Hashable]:
        return list(told_apart(problem.encoding.item_names()))

    def _option_keys(self, problem: Problem) -> Sequence[Hashable]:
        """An option that places no piece is named by its first item and its own number."""
        items = self._item_keys(problem)
        return [
            next(iter(problem.pieces([number])), None) or ("gap", items[option[0]], number)
            for number, option in enumerate(limits.polled(problem.model.options))
        ]

    def _digest(self) -> str:
        from pittari.digests import canonical, checksum

        return checksum(canonical(self._rules))

    def _digest_of_keys(self, but: str) -> str:
        """Give the digest of version 1 files, which did not know the key that is left out."""
        from pittari.digests import checksum

        keys = {key: value for key, value in self.file_keys().items() if key != but}
        return checksum(keys, list(self.pieces))

    def _scenes(self) -> list["Scene"]:
        return list(self.position()._scenes())

    def _cells(self, pieces: Sequence[Placement]) -> Sequence[Cell]:
        """Give the cells of the board that some pieces lie on."""
        return self.board

    @property
    @abstractmethod
    def _dimensions(self) -> int: ...

    def _on_the_page(self, step: Cell) -> Cell:
        """Give the direction of a move as the pictures show it."""
        return step

    def _clashes(self, pieces: Sequence[Placement]) -> tuple[Cell, ...]:
        """Give the cells on which some pieces break a rule between them."""
        return ()

    def _spot(self, piece: Placement) -> str:
        """Say in words where a hint's piece goes."""
        return "the marked cell" + "s" * (len(piece.cells) > 1)

    def _drawn_for(self, found: Found) -> "BoardPuzzle":
        """Give the puzzle on whose board a solution lies."""
        return self

    def _on_its_board(self, run: Run) -> Problem:
        with self._watching(run):
            self.problem.model  # noqa: B018 (It is built here, within the run's limits.)
        return self.problem

    @abstractmethod
    def file_keys(self) -> dict[str, Any]:
        """Give the keys of its puzzle file, apart from the title and those at their defaults."""

    @abstractmethod
    def _check(self, pieces: Sequence[Placement]) -> None: ...

    @abstractmethod
    def _scene(self, pieces: Sequence[Placement], marked: Collection[Cell] = ()) -> "Scene": ...

    @abstractmethod
    def _details(self, pieces: Sequence[Placement]) -> dict[str, Any]: ...


def told_apart(names: Iterable[Hashable]) -> Iterator[Hashable]:
    """Pair a name with a number when it comes for the second time, or later."""
    seen: Counter[Hashable] = Counter()
    for name in limits.polled(names):
        seen[name] += 1
        yield name if seen[name] == 1 else (name, seen[name])
