"""A trace follows the search, in the names of a puzzle's own items and options."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field

from pittari.cover.model import Job, Model
from pittari.cover.problem import Poll, Sieve
from pittari.engines.search.reference import Node, ReferenceSearcher, members


@dataclass(frozen=True)
class TraceStep:
    """A step describes one node of the search."""

    depth: int
    """So many options have been chosen."""
    option: Hashable
    """This option was chosen last. On a board it is a `Placement`, unless it leaves a gap."""
    solved: bool
    item: Hashable
    """The search branches on this item, or at a dead end can no longer cover it."""
    choices: int
    """So many options are tried next. At a dead end there is none."""
    _live: int = field(repr=False)
    _options: Sequence[Hashable] = field(repr=False, compare=False)

    @property
    def possible(self) -> list[Hashable]:
        """These options may still be chosen."""
        return [self._options[number] for number in members(self._live)]


def steps(
    model: Model,
    sieve: Sieve | None,
    items: Sequence[Hashable],
    options: Sequence[Hashable],
    given: tuple[int, ...],
    poll: Poll,
) -> Iterator[TraceStep]:
    """The `given` options are chosen first. A cover that fails the `sieve` is a dead end."""
    searcher, path = ReferenceSearcher(model), list[int]()
    root = searcher.root(Job(forced=given))
    stack: list[Iterator[tuple[int | None, Node | None]]] = [iter([(None, root)])]
    while stack:
        poll()
        if (child := next(stack[-1], None)) is None:
            stack.pop()
            continue
        depth, (option, node) = len(stack) - 1, child
        solved, choices, item = searcher.decide(node)
        if option is not None:
            path[depth - 1 :] = [option]
        if solved and sieve:
            solved = bool(sieve(Job(), [tuple(sorted([*given, *path]))], poll))
        chosen = None if option is None else options[option]
        needed = None if item is None else items[item]
        live = node.live if node else 0
        yield TraceStep(depth, chosen, solved, needed, choices.bit_count(), live, options)
        stack.append(searcher.expand(node, choices, lambda _option: True))
