"""An amount says how many of a thing there may be: an exact number, or a range."""

import re
from typing import NamedTuple

from pittari import limits
from pittari.errors import InputError, whole_number
from pittari.words import folded, plain_letters, quoted

_RANGE = r"([0-9]+)\s*(?:(\.\.)\s*([0-9]+)?)?"


class Amount(NamedTuple):
    least: int
    most: int | None
    """This is None if there is no limit."""

    @classmethod
    def read(cls, value: object, key: str) -> "Amount":
        if hasattr(value, "__index__") and not isinstance(value, bool):
            return cls(number := _number(value, 0, key), number)
        if isinstance(value, tuple) and len(value) == 2:
            low = _number(value[0], 0, key)
            return cls(low, None if value[1] is None else _number(value[1], low, key))
        text = plain_letters(value).strip() if isinstance(value, str) else ""
        if folded(text) == "any":
            return cls(0, None)
        if not (match := re.fullmatch(_RANGE, text)):
            raise InputError(
                f'{key}: {quoted(value)} is not an amount; write it like 9, "0..1", "2.." or "any"'
            )
        least, dots, most = match.groups()
        if max(len(least), len(most or "")) > limits.AMOUNT_DIGITS:
            raise _too_long(key)
        if most and int(most) < int(least):
            raise InputError(f'{key}: {quoted(value)} runs backwards; write "{most}..{least}"')
        return cls(int(least), int(most) if most else None if dots else int(least))

    @property
    def exact(self) -> bool:
        return self.least == self.most

    def allows(self, number: int) -> bool:
        return self.least <= number and (self.most is None or number <= self.most)

    def __str__(self) -> str:
        if self.exact:
            return str(self.least)
        if self.most is None:
            return f"at least {self.least}" if self.least else "any number of"
        return f"{self.least} to {self.most}" if self.least else f"up to {self.most}"

    def written(self) -> int | str:
        """Write the amount as a puzzle file has it."""
        if self.exact:
            return self.least
        if self.most is None:
            return f"{self.least}.." if self.least else "any"
        return f"{self.least}..{self.most}"

    def of(self, noun: str, plural: str = "") -> str:
        last_number = self.least if self.most is None else self.most
        return f"{self} {noun if last_number == 1 else plural or noun + 's'}"


def _number(value: object, least: int, key: str) -> int:
    if (number := whole_number(value, least, key)) >= 10**limits.AMOUNT_DIGITS:
        raise _too_long(key)
    return number


def _too_long(key: str) -> InputError:
    return InputError(f"{key}: this has more than the limit of {limits.AMOUNT_DIGITS} digits")
