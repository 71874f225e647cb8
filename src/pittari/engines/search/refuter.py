"""A proof in DRAT is written straight from the tree of a backtracking search.

Each dead end gives a clause, which says that not all the choices on its path can be made. A checker
confirms that by unit propagation, since this search prunes only by one sum at a time. A choice that
is the last one left is forced, so it needs no clause and stays out of the path. On a tight tiling
this is far quicker than clause learning.
"""

from collections.abc import Iterator
from tempfile import TemporaryFile
from typing import NamedTuple

from pittari.cover.plain_cnf import PlainFormula
from pittari.cover.problem import Context
from pittari.cover.statement import Sum, as_bits, members
from pittari.engines.engine import Refuter

_EFFORT_PER_NODE, _EFFORT_PER_NEED, _EFFORT_PER_WEIGHT = 20, 0.7, 4
_BITS_PER_EFFORT = 1500
"""All the work is on sets of variables, which cost more as they get wider."""


class _Counted(NamedTuple):
    """This is a sum that says more than "at most one" and "at least one"."""

    least: float
    most: float
    weights: list[tuple[int, int]]
    """Each weight has its variables, as bits."""


class _Node(NamedTuple):
    chosen: int
    live: int
    """These variables are neither chosen nor ruled out."""
    needs: list[int]
    """Each of these sets of variables still needs one of them to be chosen."""


class TreeRefuter(Refuter):
    def __init__(self, formula: PlainFormula, context: Context) -> None:
        statement = formula.statement
        self._formula = formula
        self._poll = context.poll
        self._rivals = statement.rivals
        self._counted = [_counted(each) for each in statement.sums if not _is_simple(each)]
        self._file = TemporaryFile("w+")  # noqa: SIM115 (`close` sees to it.)
        self._credit = 0.0
        self._width = 1 + len(statement.meanings) / _BITS_PER_EFFORT
        needs = [as_bits(s.terms) for s in statement.sums if s.least == 1 and _is_simple(s)]
        self._steps = self._search(_Node(0, (2 << len(statement.meanings)) - 2, needs))

    def advance(self, effort: float) -> bool:
        self._credit += effort
        fixed = _EFFORT_PER_NODE + _EFFORT_PER_WEIGHT * sum(len(c.weights) for c in self._counted)
        while self._credit > 0:
            self._poll()
            if (needs := next(self._steps, None)) is None:
                return True
            self._credit -= fixed + _EFFORT_PER_NEED * needs * self._width
        return False

    def lines(self) -> Iterator[str]:
        self._file.seek(0)
        return self._file

    def close(self) -> None:
        self._file.close()

    def _search(self, node: _Node) -> Iterator[int]:
        """Write the proof, and give the number of open needs at each node."""
        path, lemmas = "", list[str]()
        stack: list[tuple[_Node, str, list[str]]] = []
        while True:
            yield len(node.needs)
            node, options, is_needed = self._branch(node)
            if options:
                variable = (options & -options).bit_length() - 1
                node = node._replace(live=node.live ^ 1 << variable)
                if options & (options - 1) or not is_needed:
                    stack.append((node, path, lemmas))
                    path, lemmas = f"{path}-{variable} ", []
                node = self._chosen(node, variable)
                continue
            if not is_needed:
                self._require_listed(node.chosen)
            self._file.write(lemma := f"{path}0\n")
            if not stack:
                return
            self._file.writelines(f"d {subsumed}" for subsumed in lemmas)
            node, path, lemmas = stack.pop()
            lemmas.append(lemma)

    def _chosen(self, node: _Node, variable: int) -> _Node:
        bit, live = 1 << variable, node.live
        for rivals in self._rivals[variable]:
            live &= ~rivals
        return _Node(node.chosen | bit, live, [need for need in node.needs if not need & bit])

    def _branch(self, node: _Node) -> tuple[_Node, int, bool]:
        """Give the node with less that is live, what to try, and whether one of that is needed."""
        chosen, live, needs = node
        wanted = []
        for least, most, weights in self._counted:
            total = low = high = raising = lowering = 0
            for weight, bits in weights:
                total += weight * (bits & chosen).bit_count()
                if weight > 0:
                    high, raising = high + weight * (bits & live).bit_count(), raising | bits
                else:
                    low, lowering = low + weight * (bits & live).bit_count(), lowering | bits
            if total + low > most or total + high < least:
                return node, 0, True
            for weight, bits in weights:
                if total + low + weight > most if weight > 0 else total + high + weight < least:
                    live &= ~bits
            if not least <= total <= most:
                wanted.append(raising if total < least else lowering)
        options = min([need & live for need in needs + wanted], key=int.bit_count, default=live)
        return _Node(chosen, live, needs), options, bool(needs or wanted)

    def _require_listed(self, chosen: int) -> None:
        last = len(self._formula.statement.variables)
        if frozenset(v for v in members(chosen) if v <= last) not in self._formula.listed:
            raise self.satisfied()


def _is_simple(each: Sum) -> bool:
    return each.least in (None, 1) and each.most in (None, 1) and each.is_plain


def _counted(each: Sum) -> _Counted:
    groups: dict[int, list[int]] = {}
    for variable, weight in each.terms.items():
        groups.setdefault(weight, []).append(variable)
    return _Counted(
        float("-inf") if each.least is None else each.least,
        float("inf") if each.most is None else each.most,
        [(weight, as_bits(group)) for weight, group in groups.items()],
    )
