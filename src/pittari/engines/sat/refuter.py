"""CaDiCaL gives a proof in DRAT. It writes the binary form, which not every checker reads."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import takewhile

import pysolvers
from pysat.solvers import Cadical195

from pittari.cover.plain_cnf import PlainFormula
from pittari.cover.problem import Context
from pittari.engines.engine import Refuter
from pittari.engines.sat.solving import Solving

_BLOCK = 2**18
_EMPTY_CLAUSE = b"a"
_NUMBER = re.compile(rb"[\x80-\xff]*[\x01-\x7f]")


class LearningRefuter(Refuter):
    def __init__(self, formula: PlainFormula, context: Context) -> None:
        self._poll = context.poll
        self._solver = Cadical195(with_proof=True)
        self._solving = Solving(self._solver, formula.clauses(), formula.size, context)

    def advance(self, effort: float) -> bool:
        if solvable := self._solving.advance(effort):
            raise self.satisfied()
        return solvable is not None

    def lines(self) -> Iterator[str]:
        """The library's `get_proof` would hold the whole proof in memory, many times over."""
        literal = cache(_literal)
        for step in takewhile(_EMPTY_CLAUSE.__ne__, self._steps()):
            literals = "".join(map(literal, _NUMBER.findall(step, 1)))
            yield f"{'d ' * step.startswith(b'd')}{literals}0\n"
        yield "0\n"

    def _steps(self) -> Iterator[bytes]:
        """A step is "a" to add or "d" to delete, then the literals, and then a zero."""
        pysolvers.flushpr(self._solver.prfp)
        file, rest = self._solver.prfile, b""
        file.seek(0)
        while block := file.read(_BLOCK):
            self._poll()
            *steps, rest = (rest + block).split(b"\0")
            yield from steps

    def close(self) -> None:
        # Else the C library would write its buffer at exit, to whatever file then has that number.
        pysolvers.flushpr(self._solver.prfp)
        self._solver.delete()


def _literal(octets: bytes) -> str:
    """A literal is twice its variable, plus 1 if it is negative, in sevens of bits from the low."""
    number = sum((octet & 127) << 7 * place for place, octet in enumerate(octets))
    return f"{'-' * (number & 1)}{number >> 1} "
