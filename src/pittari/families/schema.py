"""A family's keys are stated once, as a table of fields.

The constructor, `replace`, the file's reader and writer, and the command's options all follow from
it. A table is written as a class whose annotations carry a `Field`, so that type checkers know the
keys too.
"""

from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple, TypeVar

from pittari.errors import InputError, suggestion
from pittari.lazy import imported
from pittari.words import quoted

Rules = TypeVar("Rules")


class CommandOption(NamedTuple):
    """This says how a key is given on the command line."""

    metavar: str
    """This is empty for a switch, and "N" for a whole number from 1."""
    help: str
    choices: Collection[str] = ()
    """The shell offers these."""
    flag: str = ""
    """By default the flag is the key's name."""
    repeats: bool = False
    gather: Callable[[list[str]], object] = list
    """This makes the key's value from those of a repeated option."""
    from_file: bool = False
    """If this is set, the name of a text file stands for its text."""
    resembles: Callable[[str], bool] | None = None
    """If there is this test for a typed value, then the file may have any name."""


class Field(NamedTuple):
    """A field is one key of a puzzle or of a piece."""

    default: Any = None
    read: Callable[[Any, Any, Any], Any] | None = None
    """This takes the rules so far, the value and the family's context, and gives the new rules.
    A key that only qualifies another is read by that one."""
    write: Callable[[Any, Any], object] | None = None
    """This takes the rules and a context. It gives False, None or an empty value for no key."""
    option: CommandOption | None = None
    form: str = ""
    """A file has the value as a "drawing" or as a "table", or else on one line."""
    type: Any = Any


Fields = dict[str, Field]
"""The keys are read in this order."""


class Deferred:
    """This stands in for a module of readers or writers, which is imported when one is called.

    Every command needs the tables of all families, but the readers of only one.
    """

    def __init__(self, module: str) -> None:
        self._module = module

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("_"):
            raise AttributeError(name)
        address = f"{self._module}:{name}"
        return lambda *values: imported(address)(*values)


def fields_of(*tables: type) -> Fields:
    """Collect the fields in the annotations of some classes."""
    return {
        name: hint.__metadata__[0]._replace(
            type=getattr(hint.__origin__, "__forward_arg__", hint.__origin__)
        )
        for table in tables
        for name, hint in table.__annotations__.items()
        if hasattr(hint, "__metadata__")
    }


def spelling(written: object) -> str:
    """Give the name of a key that was written in any letter case."""
    return str(written).strip().lower().replace("colors", "colours")


def spelt(table: Mapping[Any, Any], known: Collection[str] | None = None) -> dict[str, Any]:
    """Give a table with its keys in their usual spelling. Any `known` keys are all it may have."""
    if len(keys := {spelling(key): value for key, value in table.items()}) < len(table):
        raise InputError("a key is given twice, in two spellings")
    if known is not None and (stranger := min(keys.keys() - known, default=None)) is not None:
        raise InputError(f"unknown key {quoted(stranger)}; {suggestion(stranger, known)}")
    return keys


def with_defaults(fields: Fields, given: Mapping[str, Any]) -> dict[str, Any]:
    """Fill in the default of each key that is absent or None."""
    return {key: f.default if given.get(key) is None else given[key] for key, f in fields.items()}


def read(fields: Fields, keys: Mapping[str, Any], rules: Rules, context: object) -> Rules:
    for key, field in fields.items():
        if field.read:
            rules = field.read(rules, keys[key], context)
    return rules


def written(fields: Fields, rules: object, context: object = None) -> dict[str, Any]:
    """Give the keys that differ from their defaults."""
    values = ((key, f.write(rules, context)) for key, f in fields.items() if f.write)
    return {key: value for key, value in values if value or type(value) is int}


# The families share these.
TITLE = Field("")
BOARD = CommandOption("CELLS", 'A size such as 6x10, a drawing, or "smallest".', from_file=True)
WRAP = CommandOption("AXES", "x or y for a cylinder, xy for a torus.")
BAR = CommandOption(
    "CELLS", "Keep pieces off these, such as a1,b2 or a label.", flag="bar", repeats=True
)
PLACE = CommandOption(
    "POSITION",
    "Start from a drawing such as LLL./L..., or in chess from squares such as b4,d5.",
    flag="place",
    repeats=True,
)
