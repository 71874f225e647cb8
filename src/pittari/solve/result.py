"""A result is the answer to a count, which can be worded for people or written as JSON."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

from pittari.errors import StoppedError
from pittari.words import counted, digits, printable

if TYPE_CHECKING:
    from fractions import Fraction


class Part(NamedTuple):
    index: int  # type: ignore[assignment]
    of: int
    key: str
    """This is the same for all the parts of one count, and for no others."""
    classes: "int | Fraction"
    """This is its share of the distinct count."""


class Verification(NamedTuple):
    """This says in words what a second route confirmed of a count, and what it left alone."""

    agreed: tuple[str, ...]
    unchecked: tuple[str, ...]
    finished: bool = True
    """This is false if the run was stopped first."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Result:
    """This is the answer to a count."""

    count: int
    """This counts all solutions on the board as it lies. It is a lower bound unless `complete`."""
    distinct: int | None
    """This counts their classes under the symmetries. It is None unless `complete`."""
    complete: bool = True
    """This is false if the run stopped early, or did only a part."""
    optimum: int | None = None
    """This is the proved most, fewest or least cost. The counts are of solutions that have it."""
    best: int | None = None
    """If the run stopped before the optimum was proved, this is the best so far, if any."""
    bound: int | None = None
    """If the run stopped before the optimum was proved, no solution can beat this."""
    goal: str = field(default="the least cost", compare=False)
    """This says in words what the optimum is of."""
    proved_by: str | None = field(default=None, compare=False)
    """If a bound proved the optimum, and not a search, this is "area" or "relaxation"."""
    by: dict[Any, int] | None = field(default=None, hash=False)
    """If `by` was given, this splits `count` by that number or set, rising and without zeros."""
    come_apart: int | None = None
    """If packings are taken apart, this counts the distinct ones that come apart."""
    come_apart_is_exact: bool = True
    """This is false if some packings resisted the turns tried, and so might yet come apart."""
    part: Part | None = None
    """If a part was asked for and is finished, this is what `merge` needs."""
    method: str = field(default="", compare=False)
    """If it is known, this is what counted: "search", "sweep", "tabulate", "counter" or "find"."""
    verification: Verification | None = field(default=None, compare=False)
    """If `verify` was given and the count is complete, this says what was confirmed, and how."""

    def __int__(self) -> int:
        """Give the count. A lower bound is no count, so an incomplete result raises."""
        if not self.complete:
            raise StoppedError(f"the count is not complete: {self}")
        return self.count

    def __bool__(self) -> bool:
        """Say whether there is a solution. If the run stopped before it knew, this raises."""
        if (self.count if self.come_apart is None else self.come_apart) or self.best is not None:
            return True
        if not self.complete:
            raise StoppedError("the count is not complete, and has met no solution so far")
        return False

    def to_dict(self) -> dict[str, Any]:
        """Give the object that `pittari count --json` prints. Counts are strings of digits."""
        found: dict[str, Any] = {
            "count": digits(self.count),
            "distinct": None if self.distinct is None else digits(self.distinct),
            "complete": self.complete,
        }
        if self.come_apart is not None:
            found["come_apart"] = digits(self.come_apart)
        if not self.come_apart_is_exact:
            found["come_apart_is_exact"] = False
        if self.optimum is not None:
            found["optimum"] = self.optimum
        if self.proved_by:
            found["proved_by"] = self.proved_by
        if self.bound is not None:
            found |= {"proved": False, "best": self.best, "bound": self.bound}
        if self.by is not None:
            found["by"] = {str(number): digits(ways) for number, ways in self.by.items()}
        if self.verification:
            agreed, unchecked, finished = self.verification
            found["verified"] = finished
            found["verification"] = {"agreed": list(agreed), "unchecked": list(unchecked)}
        if self.part:
            from pittari.digests import checksum

            classes = "/".join(map(digits, self.part.classes.as_integer_ratio()))
            part = self.part._asdict() | {"classes": classes, "goal": self.goal}
            found["part"] = part | {"sum": checksum(found, part)}
        return found

    def __str__(self) -> str:
        if self.bound is not None:
            best = "none found" if self.best is None else f"{self.best} so far"
            return f"{printable(self.goal)}: {best}, and none better than {self.bound} (not proved)"
        text = counted(self.count, "solution")
        if self.optimum is not None:
            text += f" with {printable(self.goal)}, {self.optimum}"
        if self.part:
            return f"{text} in part {self.part.index} of {self.part.of}"
        if self.distinct is None:
            apart = f", and {self.come_apart} distinct that come apart" * bool(self.come_apart)
            return f"at least {text}{apart} (stopped early)"
        text += f"{',' if self.optimum is None else ';'} {digits(self.distinct)} distinct"
        if self.come_apart is None:
            return text
        if not self.come_apart_is_exact:
            return f"{text}, of which {digits(self.come_apart)} came apart by the moves tried"
        return f"{text}, of which {counted(self.come_apart, 'comes apart', 'come apart')}"

    def __repr__(self) -> str:
        distinct = None if self.distinct is None else digits(self.distinct)
        text = f"count={digits(self.count)}, distinct={distinct}, complete={self.complete}"
        if self.optimum is not None:
            text += f", optimum={self.optimum}"
        if self.bound is not None:
            text += f", best={self.best}, bound={self.bound}"
        if self.come_apart is not None:
            text += f", come_apart={self.come_apart}"
        if self.by is not None:
            text += ", by={" + ", ".join(f"{k!r}: {digits(n)}" for k, n in self.by.items()) + "}"
        return f"Result({text})"
