"""This module finds the shortest linear recurrence of some whole numbers, and its growth rate.

The Berlekamp-Massey algorithm finds the shortest recurrence modulo a prime. Its coefficients are
lifted to whole numbers, and it is then checked exactly on every term, so the prime is never
trusted. It is the shortest over the integers too, as a shorter one would also hold modulo the
prime. By Fatou's lemma, a rational series of whole numbers has such a recurrence.
"""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from operator import mul
from typing import NamedTuple

from pittari.cover.problem import Poll

_PRIMES = [2**n - 1 for n in (61, 127, 521, 1279, 2281, 4423, 9941, 21701, 44497)]
"""These are Mersenne primes. One must be more than twice as large as any coefficient."""
_GROWTH_BITS = 60


class Recurrence(NamedTuple):
    """The series times the denominator is the numerator. Both have their x^0 first."""

    numerator: tuple[int, ...]
    denominator: tuple[int, ...]

    @property
    def length(self) -> int:
        """Each term from this one on follows from those before it."""
        return max(len(self.numerator), len(self.denominator) - 1)


def least_length(terms: Sequence[int], poll: Poll) -> int:
    """No recurrence of the terms is shorter than this, and nearly always one is as short."""
    return _berlekamp_massey(terms, _PRIMES[0], poll)[1]


def shortest_recurrence(terms: Sequence[int], spare: int, poll: Poll) -> Recurrence | None:
    """Give one that the terms determine, with so many of them to spare, if there is one."""
    largest = max(map(abs, terms), default=0)
    for prime in _PRIMES:
        residues, length = _berlekamp_massey(terms, prime, poll)
        if 2 * length + spare > len(terms):
            return None
        denominator = _trimmed([n - prime if n > prime // 2 else n for n in residues])
        product = []
        for n in range(len(terms)):
            poll()
            product.append(_convolved(denominator, terms, n))
            if n >= length and product[-1]:
                break
        else:
            return Recurrence(_trimmed(product), denominator)
        if prime.bit_length() > 2 * (largest.bit_length() + length):  # It must have fractions.
            return None
    return None


def _convolved(polynomial: Sequence[int], terms: Sequence[int], n: int) -> int:
    """Give the coefficient of x^n in the product."""
    return sum(map(mul, polynomial, reversed(terms[max(0, n + 1 - len(polynomial)) : n + 1])))


def _trimmed(polynomial: list[int]) -> tuple[int, ...]:
    while polynomial and not polynomial[-1]:
        polynomial.pop()
    return tuple(polynomial)


def _berlekamp_massey(terms: Sequence[int], prime: int, poll: Poll) -> tuple[list[int], int]:
    """Give the denominator and the length."""
    terms = [term % prime for term in terms]
    current, earlier, length, gap, inverse = [1], [1], 0, 1, 1
    for n in range(len(terms)):
        poll()
        if error := _convolved(current, terms, n) % prime:
            factor = error * inverse % prime
            mended = current + [0] * (len(earlier) + gap - len(current))
            for place, coefficient in enumerate(earlier, gap):
                mended[place] = (mended[place] - factor * coefficient) % prime
            if 2 * length <= n:
                earlier, length, gap, inverse = current, n + 1 - length, 0, pow(error, -1, prime)
            current = mended
        gap += 1
    return current, length


def growth_rate(denominator: Sequence[int], poll: Poll) -> float:
    """Give the limit superior of the n-th root of the n-th term. No term may be negative.

    By Pringsheim's theorem that is a root r of the characteristic polynomial p, and no root is
    larger in modulus. So the coefficients of p(x + t) change sign if t < r, by Descartes' rule of
    signs, and otherwise they do not. Bisection on that is exact, even at a multiple root.
    """
    if len(denominator) == 1:
        return 0.0
    low, high, bits, changes = 0, 1, 0, 0
    while found := _sign_changes(denominator, high, 0, poll):
        low, high, changes = high, 2 * high, found
    while high - low > 1 or high.bit_length() < _GROWTH_BITS:
        if high - low == 1:
            low, high, bits = 2 * low, 2 * high, bits + 1
        middle = (low + high) // 2
        if changes == 1:  # Just one root is left above, and it is simple.
            found = int(_scaled_value(denominator, middle, bits) < 0)
        else:
            found = _sign_changes(denominator, middle, bits, poll)
        if found:
            low, changes = middle, found
        elif not low and bits > _GROWTH_BITS:  # Only a mere fit can have no root above 0.
            return 0.0
        else:
            high = middle
    return high / (1 << bits)


def _scaled_value(denominator: Sequence[int], point: int, bits: int) -> int:
    """This has the sign of p(point / 2^bits)."""
    value = 0
    for power, coefficient in enumerate(denominator):
        value = value * point + (coefficient << bits * power)
    return value


def _sign_changes(denominator: Sequence[int], point: int, bits: int, poll: Poll) -> int:
    """Count them in p(x + point / 2^bits), which is found by Horner's rule."""
    left = [coefficient << bits * power for power, coefficient in enumerate(denominator)]
    signs = []
    while left:
        poll()
        left = list(accumulate(left, lambda value, coefficient: value * point + coefficient))
        if remainder := left.pop():
            signs.append(remainder > 0)
    return sum(a != b for a, b in pairwise(signs))
