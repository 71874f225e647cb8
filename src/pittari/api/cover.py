"""`Cover` is a general cover problem, stated in the user's own items and options."""

from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Self, TypeVar, Unpack, cast

from pittari.api.puzzle import By, Export, Puzzle
from pittari.api.selection import Selection
from pittari.cover.model import Choice
from pittari.cover.problem import Problem
from pittari.errors import InputError, InvalidSolutionError, located, unknown, whole_number
from pittari.families.cover import setup, summary
from pittari.families.cover.checker import check_cover
from pittari.families.cover.model import CoverModel, cover_problem
from pittari.families.cover.rules import CoverRules
from pittari.families.cover.setup import Amounts, Costs, Option, Options
from pittari.runtime.run import Settings, new_run
from pittari.solve.found import Notes
from pittari.words import quoted

Thing = TypeVar("Thing")


class Cover(Puzzle[Selection]):
    """Choose some options so that every item is in exactly one of them.

    >>> Cover([["a", "b"], ["b", "c"], ["c"]]).solve().options
    (0, 2)

    - `options`: a list, whose options are named by their index, or a dict from name to option. An
      option is some hashable items, or a dict from each item to its colour or None.
    - `items`: the items to cover. By default, all that the options hold.
    - `optional`: items that may stay uncovered. Any number of options may share one if they all
      give it the same colour. An option with only optional items is never chosen.
    - `amounts`: for some items, how many options must hold them: 2, "0..1", "2..", "any", (2, 5).
    - `costs`: a whole number for each option, as a list or by name. The cheapest are then wanted.
    - `given`: the names of options that every solution must have.
    """

    def __init__(
        self,
        options: Options,
        *,
        items: Iterable[Hashable] | None = None,
        optional: Iterable[Hashable] = (),
        amounts: Amounts | None = None,
        costs: Costs | None = None,
        given: Iterable[Any] = (),
        title: str = "",
    ) -> None:
        super().__init__(setup.read(options, items, optional, amounts or {}, costs), title)
        self._rules = self._with_position(given, ())

    @classmethod
    def from_matrix(
        cls,
        matrix: Iterable[Iterable[int]],
        *,
        optional: Iterable[int] = (),
        amounts: Amounts | None = None,
        costs: Costs | None = None,
        title: str = "",
    ) -> "Cover":
        """The rows of a 0/1 matrix are the options, and its columns the items, both from 0.

        >>> Cover.from_matrix([[1, 0], [0, 1], [1, 1]]).count().count
        2
        """
        rows, width = setup.read_matrix(matrix)
        optional = list(optional)
        for column in [*optional, *(amounts or ())]:
            if column not in range(width):
                raise InputError(f"there is no column {quoted(column)} among the {width}, from 0")
        return cls(
            rows, items=range(width), optional=optional, amounts=amounts, costs=costs, title=title
        )

    @classmethod
    def from_conflicts(
        cls,
        things: Iterable[Thing],
        conflict: Callable[[Thing, Thing], object],
        k: int | str | tuple[int, int | None],
        *,
        costs: Iterable[int] | None = None,
        title: str = "",
    ) -> "Cover":
        """Choose k things of which no two conflict. A solution's `options` are the things.

        `conflict` is asked once about each pair, with the earlier thing first. The item that counts
        the things is called "k".

        >>> apart = Cover.from_conflicts("abcd", lambda x, y: x + y in "abcd", 2)
        >>> sorted(solution.options for solution in apart.solutions())
        [('a', 'c'), ('a', 'd'), ('b', 'd')]
        """
        from pittari.families.cover.conflicts import cliques

        names = tuple(things)
        options: list[list[Hashable]] = [["k"] for _ in names]
        groups = cliques(names, conflict)
        for number, group in enumerate(groups):
            for member in group:
                options[member].append(number)
        rules = setup.read(options, None, range(len(groups)), {"k": k}, costs)
        return cls.from_rules(replace(rules, names=names), title)

    @classmethod
    def from_rules(cls, rules: CoverRules, title: str = "") -> "Cover":
        """Wrap the frozen `rules` of a cover problem."""
        Puzzle.__init__(cover := cls.__new__(cls), rules, title)
        return cover

    @property
    def rules(self) -> CoverRules:
        """These are the rules as frozen data, in which items and options go by numbers."""
        rules: CoverRules = self._rules
        return rules

    @property
    def items(self) -> tuple[Hashable, ...]:
        return self.rules.items

    @property
    def options(self) -> Mapping[Any, tuple[Hashable, ...]]:
        """These are the items of each option, by its name."""
        rules = self.rules
        pairs = zip(rules.names, rules.options, strict=True)
        return {name: tuple([rules.items[item] for item in option]) for name, option in pairs}

    def starting_from(self, given: Iterable[Any] = (), *, barred: Iterable[Any] = ()) -> Self:
        """Make the same problem, in which some more options must be chosen, and others may not.

        >>> Cover({"x": "ab", "y": "a", "z": "b"}).starting_from(["y"]).solve().options
        ('y', 'z')
        """
        return self._with(self._with_position(given, barred))

    def extended(
        self,
        options: Mapping[Any, Option] | None = None,
        *,
        uses: Mapping[Any, Option] | Callable[[Any], Option] | None = None,
        optional: Iterable[Hashable] = (),
        amounts: Amounts | None = None,
        costs: Mapping[Any, int] | None = None,
    ) -> Self:
        """Make a problem with more items and options.

        `options` are new ones, by name. `uses` gives more items to those that it has already: it is
        a dict by their names, or a function of a name. A new item must be covered once, unless it
        is among the `optional` or has one of the `amounts`. `costs` are added, by name.

        >>> pairs = Cover({"x": "ab", "y": "a", "z": "b"})
        >>> pairs.extended(uses={"y": ["rule"], "z": ["rule"]}, optional=["rule"]).count().count
        1
        """
        from pittari.families.cover.extending import extended

        return self._with(extended(self.rules, options or {}, uses, optional, amounts or {}, costs))

    def cheapest(self, k: int, **settings: Unpack[Settings]) -> list[Selection]:
        from pittari.solve.cheapest import cheapest

        run, k = new_run(**settings), whole_number(k, 1, "k")
        if self.rules.costs is None:
            return super().cheapest(k)
        with self._watching(run):
            return list(map(self._answer, cheapest(self.problem, run, k)))

    def export(self, **settings: Unpack[Settings]) -> Export:
        return Export(self._encoding.as_given, self._encoding.item_names())

    def symmetries(self, *, symmetry: str = "all") -> int:
        return super().symmetries(symmetry=symmetry) or 1

    def check(self, solution: Selection | dict[str, Any]) -> None:
        if isinstance(solution, Selection):
            solution = {"options": solution.options, "cost": solution.cost}
        names = solution.get("options") if isinstance(solution, dict) else None
        if not isinstance(names, list | tuple):
            raise InputError('a solution is written {"options": [1, 4, ...]}')
        check_cover(self._rules, self.rules.numbers(names), solution.get("cost"))

    def _with_position(self, given: Iterable[Any], barred: Iterable[Any]) -> CoverRules:
        rules = self.rules
        for key, names in {"given": given, "barred": barred}.items():
            with located(key):
                if isinstance(names, str) or not isinstance(names, Iterable):
                    raise InputError(f"expected a list of options' names, not {quoted(names)}")
                try:
                    numbers = self.rules.numbers(names)
                except InvalidSolutionError as fault:
                    raise InputError(str(fault)) from None
            if numbers:
                rules = replace(rules, **{key: getattr(rules, key).union(numbers)})
        if both := rules.given & rules.barred:
            raise InputError(f"option {quoted(rules.names[min(both)])} is both given and barred")
        return rules

    @property
    def _encoding(self) -> CoverModel:
        return cast(CoverModel, self.problem.encoding)

    def _compile(self) -> Problem:
        return cover_problem(self.rules)

    def _maker(self, problem: Problem, notes: Notes) -> Callable[[Choice], Selection]:
        return partial(Selection, self._encoding)

    def _weigher(self, by: By) -> Callable[[Problem], Iterable[int]]:
        rules = self.rules
        if by in rules.items:
            item = rules.items.index(by)
            return lambda problem: [int(item in option) for option in problem.model.options]
        if callable(by):
            return lambda problem: map(by, self._option_keys(problem))
        raise unknown("item", by, [str(item) for item in rules.items], ["by"])

    def _clauses(self) -> list[str]:
        return summary.clauses(self.rules)

    def _item_keys(self, problem: Problem) -> Sequence[Hashable]:
        return [*self.items, *self._encoding.item_names()[len(self.items) :]]

    def _option_keys(self, problem: Problem) -> Sequence[Hashable]:
        return [self.rules.names[number] for number in self._encoding.rule_numbers]

    def _digest(self) -> str:
        """Items and names may be any objects, so the digest is of their numbers."""
        from pittari.digests import checksum

        model = self._encoding.as_given
        return checksum(*map(list, (model.bounds, model.options, model.colours, model.costs)))

    def _release_digest(self) -> str:
        return self._digest()
