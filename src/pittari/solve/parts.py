"""This module adds up the parts of a count, which separate processes have done."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from typing import Any

from pittari.errors import InputError
from pittari.solve.result import Part, Result
from pittari.words import listed, whole

_MOST_NAMED = 10


def merge(parts: Iterable[Result | Mapping[str, Any]]) -> Result:
    """Give the whole count, from the result of each of its parts or the `to_dict()` of that."""
    results = [part if isinstance(part, Result) else read_part(part) for part in parts]
    shares = [result.part for result in results if result.part]
    if not results or len(shares) < len(results):
        raise InputError("only finished parts of a count can be merged")
    first = shares[0]
    for share in shares:
        if (share.key, share.of) != (first.key, first.of):
            raise InputError(
                f"part {share.index}/{share.of} is not of the same count as part"
                f" {first.index}/{first.of}: the puzzle, the options or the version differ"
            )
    _require_each_once(Counter(share.index for share in shares), first.of)
    classes = sum(share.classes for share in shares)
    if classes != int(classes):
        raise InputError("the parts do not add up to whole classes, so one of them is damaged")
    by = sum((Counter(result.by) for result in results), Counter[int]())
    return replace(
        results[0],
        count=sum(result.count for result in results),
        distinct=int(classes),
        complete=True,
        by=None if results[0].by is None else dict(sorted(by.items())),
        part=None,
    )


def _require_each_once(times: Counter[int], parts: int) -> None:
    repeated = [index for index, n in sorted(times.items()) if n > 1]
    missing = (index for index in range(1, parts + 1) if index not in times)
    for fault, indices in (("given more than once", repeated), ("missing", missing)):
        if names := list(map(str, islice(indices, _MOST_NAMED + 1))):
            names[_MOST_NAMED:] = ["more"] * (len(names) > _MOST_NAMED)
            verb = "is" if len(names) == 1 else "are"
            raise InputError(f"of the {parts} parts, {listed(names)} {verb} {fault}")


def read_part(record: Mapping[str, Any]) -> Result:
    try:
        if (part := record.get("part")) is None:
            raise InputError("this is not a finished part; `count --part I/N` writes them")
        by = {int(n): whole(ways) for n, ways in record["by"].items()} if "by" in record else None
        classes = Fraction(*map(whole, part["classes"].split("/")))
        result = Result(
            count=whole(record["count"]),
            distinct=None,
            complete=False,
            optimum=record.get("optimum"),
            goal=part["goal"],
            by=by,
            part=Part(part["index"], part["of"], part["key"], classes),
        )
        if result.to_dict()["part"] != part:
            raise ValueError
    except InputError:
        raise
    except (AttributeError, ArithmeticError, KeyError, TypeError, ValueError):
        raise InputError("a part is damaged") from None
    return result
