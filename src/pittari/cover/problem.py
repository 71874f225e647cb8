"""A family of puzzles compiles its rules to a problem, and every verb works on that.

Nothing in one is built before a verb asks for it, since a shortcut may answer without the model.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from pittari.cover.model import Bounds, Choice, Job, Model
from pittari.cover.symmetry import Permutation, Symmetry, domain, total_group, with_options
from pittari.placements import Cell, Placement
from pittari.tuning import Tuning

if TYPE_CHECKING:
    from pittari.cover.bricks import Bricks
    from pittari.cover.tiling import Tiled

SYMMETRIES = ("all", "rotations", "none")

BOUNDS = {
    "area": "no choice of pieces that fits by its area does better",
    "relaxation": "the linear relaxation allows nothing better",
}
"""These arguments can prove an optimum without a search."""

Poll = Callable[[], None]
"""Long work calls this many times a second. It raises to abandon that work."""

Pieces = Sequence[Placement]

Sieve = Callable[[Job, Sequence[Choice], Poll], Sequence[int]]
"""A sieve is given a job's solutions without its forced options, and says by place which pass."""


class Context(Protocol):
    """A run lends these to the engines, shortcuts and filters that work for it."""

    @property
    def poll(self) -> Poll: ...

    @property
    def log(self) -> Callable[[str], object]: ...

    @property
    def tuning(self) -> Tuning: ...

    @property
    def threads(self) -> int: ...

    @property
    def kernel(self) -> Any:
        """This is the compiled module, or None where only Python may run."""

    @property
    def seed(self) -> int:
        """A finder that makes random choices starts from this."""

    def spare_memory(self) -> int:
        """Say how many bytes there are for tables."""


class ItemMap(NamedTuple):
    """This is what a symmetry of the board does to a model's items."""

    items: Permutation
    mirrors: bool


class Decoder(Protocol):
    def pieces(self, choice: Choice) -> Pieces:
        """Say which pieces some sorted options place. Not every option places one."""


class Encoding(Protocol):
    """An encoding is some rules as a model, with the way back from its options."""

    @property
    def bounds(self) -> Sequence[Bounds]:
        """These are the model's, and may be known long before its options."""

    @property
    def model(self) -> Model: ...

    @property
    def decoder(self) -> Decoder: ...

    def item_maps(self) -> Iterable[ItemMap]:
        """Give one for each symmetry of the board, the identity first."""

    def item_names(self) -> list[str]:
        """These are for people who read an exported model, and need not differ."""


class PlainEncoding(NamedTuple):
    """This is the encoding of a model that is built already."""

    model: Model
    decoder: Decoder
    maps: Callable[[], Iterable[Permutation]] | None = None

    @property
    def bounds(self) -> Sequence[Bounds]:
        return self.model.bounds

    def item_maps(self) -> Iterable[ItemMap]:
        maps = self.maps() if self.maps else [tuple(range(len(self.bounds)))]
        return [ItemMap(items, mirrors=False) for items in maps]

    def item_names(self) -> list[str]:
        return list(map(str, range(len(self.bounds))))


class Proof(NamedTuple):
    """A proof says why there is no solution."""

    kind: str
    text: str
    cells: Collection[Cell] = ()
    """The text speaks of these cells."""
    pieces: Pieces | None = None
    """If the text speaks of a solution under looser rules, this is that solution."""

    @property
    def is_certain(self) -> bool:
        """The kind "moves" only says which moves were tried in vain."""
        return self.kind != "moves"


class Filter(Protocol):
    """A filter is a test that solutions must pass, and that the model cannot express."""

    def sieve(self, group: Sequence[Symmetry] = ()) -> Sieve:
        """The sieve must judge a solution and its images alike. But with a group, it need keep
        only the least solution that a job has of each class."""

    def notes(self, choice: Choice) -> Mapping[str, Any]:
        """Say how a solution passes."""


class Pricing(NamedTuple):
    """A solution's cost, plus `scale` times the number sought, always comes to `top`."""

    top: int
    scale: int


class Decision(NamedTuple):
    """A decision problem asks for a solution with the number sought within some bounds."""

    problem: "Problem"
    totals: Sequence[int]
    """The uses of each of these items are that number. If there are several, they must agree."""
    common: int
    """So many of the first options are the same for all bounds. The others follow from them."""
    pricing: Pricing | None = None
    """If this is set, there are no totals. The model has costs, and a budget does their work."""


class Reach(NamedTuple):
    """The optimum is sure to lie within these bounds."""

    least: int
    most: int
    proved_by: str = ""
    """This is a key of BOUNDS, if the better end rests on such an argument."""


class Inventory(NamedTuple):
    """This is a choice of pieces, as a problem with no objective. All solutions reach `number`."""

    number: int
    problem: Callable[[], "Problem"]
    restored: Callable[[Pieces], Pieces]
    """This turns one of its solutions into one of the whole."""


class Extreme(NamedTuple):
    """This objective is to use an item as often as can be, or as seldom."""

    words: str
    sign: int
    """This is 1 for the most uses, and -1 for the fewest."""
    reach: Callable[[], Reach]
    within: Callable[[Bounds], Decision]
    value: Callable[[int], int]
    """This turns uses into the number that the user asked about."""
    at: Callable[[int], "Problem"]
    """This gives the problem whose solutions are those with some value."""
    known: Callable[[], tuple[int, Pieces] | None] = lambda: None
    """This gives the optimum and a solution, if a construction reaches it."""
    inventories: Callable[[], Iterator[Inventory] | None] = lambda: None
    """This gives them from the best on. The first that has a solution has the optimum."""
    at_in_version_1: Callable[[int], "Problem"] | None = None
    """This stands in for `at` where a checkpoint of version 1 speaks of another model."""


class Candidate(NamedTuple):
    value: int
    words: str
    problem: "Problem"


class Series(NamedTuple):
    """This objective is the first of a series of problems, such as boxes, that has a solution."""

    words: str
    least: int
    rising: Callable[[Poll], Iterator[Candidate]]
    """This gives all of them, by rising value. They need not end."""
    promising: Callable[[Poll], Iterator[Candidate]]
    """This gives a few that may be solved quickly, to have a best so far."""
    around: Callable[[Pieces], Candidate]
    """This gives the best one of which some pieces are a solution."""


class Regions(NamedTuple):
    """These parts of a problem share only the pieces. Numbers are by kind, and then for gaps."""

    cells: Sequence[Sequence[Cell]]
    """These are the regions, the small ones first."""
    amounts: Sequence[Bounds]
    """These are for all of them together."""
    rooms: Sequence[Sequence[int]]
    """No region holds more than these."""
    problem: Callable[[int, Sequence[Bounds]], "Problem"]
    """This gives one region's problem, with some amounts."""
    counts: Callable[[int, Pieces], Sequence[int]]
    """This says what one of a region's solutions uses."""
    placed: Pieces
    """These complete the regions' solutions."""


class Shortcuts(NamedTuple):
    """A family knows these things about a problem without its model."""

    refute: Callable[[Context], Proof | None] | None = None
    """This looks briefly for a proof that there is no solution."""
    explain: Callable[[], Proof | None] | None = None
    """This looks harder, for the clearest proof."""
    construct: Callable[[Context], Pieces | Proof | None] | None = None
    vary: Callable[[int, Context], Iterator[Pieces]] | None = None
    """This gives random solutions from a seed, and ends if it finds no more."""
    relaxations: Callable[[], Iterable[tuple[Proof, "Problem"]]] = tuple
    """These are looser problems, each with what to say if it has a solution."""
    entries: Callable[[], int] = int
    """This gives about the size that the model would have, or 0 if that is not known."""
    items_of: Callable[[Placement], Sequence[int]] | None = None
    """This gives a piece's items, if those alone tell solutions and their images apart."""
    tiling: Callable[[], "Tiled | None"] = lambda: None
    """This gives the problem by its cells and shapes, if it only packs shapes."""
    regions: Callable[[], Regions | None] = lambda: None
    queens: int | None = None
    """This is n, if the problem is n queens on an empty n x n board."""
    bricks: Callable[[], "Bricks | None"] = lambda: None
    """This gives the problem by its sides, if it only packs rectangles or boxes."""
    coarse: Callable[[], "Bricks | None"] = lambda: None
    """This gives the same, but only if the bricks are too large for methods that work on cells."""


class Optimum(NamedTuple):
    value: int
    words: str
    pieces: Pieces
    """This is one solution that reaches it."""
    problem: "Problem"
    """The solutions of this problem are just the optimal ones."""
    proved_by: str = ""
    """This is a key of BOUNDS, if a bound proved it and not a search."""

    @property
    def notes(self) -> dict[str, Any]:
        return {"optimum": self.value} | ({"proved_by": self.proved_by} if self.proved_by else {})


@dataclass(eq=False, repr=False)
class Facts:
    """Runs have proved these things about a problem, so later ones need not."""

    optima: dict[str, Optimum | None] = field(default_factory=dict)
    """These go by the engine's name, since each may find another solution first."""
    refuted: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class Problem:
    """A problem is a model that is built on demand, and what is known without it."""

    encode: Callable[[], Encoding]
    objective: Extreme | Series | None = None
    filter: Callable[[Context], Filter] | None = None
    shortcuts: Shortcuts = Shortcuts()  # noqa: RUF009 (it is immutable)
    symmetry_is_dear: Callable[[], bool] = bool
    """If this is true, symmetries are used only where an answer depends on them."""
    placed: Pieces = ()
    """Every solution has these pieces."""
    starting_from: Callable[[Iterable[Placement]], "Problem"] | None = None
    """This gives the problem with just some pieces placed, which must be a legal position."""
    rules: Any = None
    """It was compiled from these. The verbs never read them."""
    unpassed: Proof = Proof("search", "no solution passes the filter")  # noqa: RUF009 (as above)
    """This is the reason if the model has solutions and the filter passes none."""
    facts: Facts = field(default_factory=Facts, init=False)

    @cached_property
    def encoding(self) -> Encoding:
        return self.encode()

    @property
    def model(self) -> Model:
        return self.encoding.model

    def pieces(self, choice: Choice) -> Pieces:
        return self.encoding.decoder.pieces(choice)

    def item_maps(self, symmetry: str | None) -> list[Permutation]:
        """Give the maps of one of SYMMETRIES, or with None those that are worth using for speed."""
        if symmetry == "none" or (symmetry is None and self.symmetry_is_dear()):
            return [tuple(range(len(self.encoding.bounds)))]
        # On a thin board, different motions can move the cells alike.
        maps = (m.items for m in self._usable_maps if symmetry != "rotations" or not m.mirrors)
        return list(dict.fromkeys(maps))

    def number_of_symmetries(self, symmetry: str) -> int:
        if (bricks := self.shortcuts.coarse()) and bricks.symmetry:
            return bricks.symmetry.order(symmetry)
        return len(self.item_maps(symmetry))

    def symmetries(self, symmetry: str | None, poll: Poll) -> list[Symmetry]:
        """These act on the options too. Some may carry only some solutions to solutions."""
        return with_options(self.model, self.item_maps(symmetry), poll)

    def group(self, poll: Poll) -> list[Symmetry]:
        """Give the symmetries that can shorten a search."""
        return total_group(self.model, self.symmetries(None, poll))

    @cached_property
    def _usable_maps(self) -> list[ItemMap]:
        identity, *others = self.encoding.item_maps()
        bounds = self.encoding.bounds
        return [identity, *(m for m in others if domain(m.items, bounds) is not None)]
