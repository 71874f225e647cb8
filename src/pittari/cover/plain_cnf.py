"""A statement becomes a formula in conjunctive normal form, for a proof that others check.

Every bound becomes "at most", and is stated with one kind of counter, Sinz's sequential counter
with weights. So there is one encoding to audit. Unit propagation on it sets every literal that one
bound forces, which the proofs from a search tree rely on.

`pittari check` makes the formula again and compares it, so a change here, or in a family's
statement, needs a new version of the proof's folder.
"""

from array import array
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from pittari import limits
from pittari.cover.statement import Statement, Sum


class Span(NamedTuple):
    """A sum is stated by these clauses, with these variables of its counters. Both count from 1."""

    clauses: range
    counters: range


class PlainFormula:
    """It can be satisfied just if the statement has a solution that is not among those listed."""

    def __init__(self, statement: Statement, listed: Collection[frozenset[int]] = ()) -> None:
        self.statement = statement
        self.listed = listed
        self.variables = len(statement.meanings)
        self.size = 0
        """This is the number of clauses."""
        self._literals = array("i")
        self.spans = list(map(self._state, statement.sums))
        for solution in limits.polled(listed):
            self._add(*(-variable for variable in sorted(solution)), *statement.addable(solution))

    def clauses(self) -> Iterator[Sequence[int]]:
        literals, start = self._literals, 0
        for _ in limits.polled(range(self.size)):
            yield literals[start : (end := literals.index(0, start))]
            start = end + 1

    def lines(self) -> Iterator[str]:
        """Give the formula in the DIMACS format."""
        yield f"p cnf {self.variables} {self.size}"
        yield from (" ".join([*map(str, clause), "0"]) for clause in self.clauses())

    def _new(self) -> int:
        self.variables += 1
        return self.variables

    def _add(self, *literals: int) -> None:
        """A literal of 0 is false, and is left out."""
        if not any(literals):  # Some checkers refuse a formula that has an empty clause.
            self._add(false := self._new())
            literals = (-false,)
        self._literals.extend([*filter(None, literals), 0])
        self.size += 1
        if not self.size % 1024:
            limits.poll()
            limits.require(len(self._literals), limits.PROOF_LITERALS, "literals in a formula")

    def _state(self, each: Sum) -> Span:
        clauses, variables = self.size, self.variables
        terms = list(each.terms.items())
        for group in each.colours:
            terms.append((used := self._new(), 1))
            for variable in group:
                self._add(-variable, used)
        if each.most is not None:
            self._at_most(each.most, terms)
        if each.least is not None:
            self._at_most(-each.least, [(variable, -w) for variable, w in terms])
        return Span(range(clauses + 1, self.size + 1), range(variables + 1, self.variables + 1))

    def _at_most(self, most: int, terms: list[tuple[int, int]]) -> None:
        # A negative weight moves to the opposite literal, since -w x = w (not x) - w.
        most -= sum(weight for _, weight in terms if weight < 0)
        terms = [(variable, w) if w > 0 else (-variable, -w) for variable, w in terms]
        rest = sum(weight for _, weight in terms)
        if most < 0:
            self._add()
        elif all(rest - weight <= most for _, weight in terms):  # Any one false literal will do.
            self._add(*(-literal for literal, _ in terms))
        else:
            # The variable for a total is true if the literals so far weigh at least that.
            counters = {0: 0}
            for literal, weight in terms:
                rest -= weight
                counters = self._counted(counters, literal, weight, most - rest, most)

    def _counted(
        self, before: dict[int, int], literal: int, weight: int, safe: int, most: int
    ) -> dict[int, int]:
        """Count one more literal. A total up to `safe` can no longer lead past the bound."""
        after = {0: 0} if safe < 0 else {}
        for total, counter in before.items():
            for new, premises in ((total, [-counter]), (total + weight, [-counter, -literal])):
                if new > most:
                    self._add(*premises)
                elif new > max(safe, 0):
                    if new not in after:
                        after[new] = self._new()
                    self._add(*premises, after[new])
        return after
