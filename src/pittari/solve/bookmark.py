"""A bookmark says, in a checkpoint, where a listing has got to.

A listing gives a few solutions by special means, and the rest from one search or one sweep. The
entry holds the solutions to leave out, and the jobs that are left or the sweep's next number.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from pittari.cover.model import Choice, Model
from pittari.runtime.checkpoint import OF_ANOTHER_SEARCH, Checkpoint
from pittari.solve.route import Place

NAME = "listing"


class State(NamedTuple):
    """This is one value, so that an interrupt cannot come between its parts."""

    given: int = 0
    left_out: tuple[Choice, ...] = ()
    """These solutions were given, though the place does not lie beyond them."""
    place: Place | dict[str, Any] | None = None
    """A dict is a place as it is written."""
    nodes: int = 0
    met: int = 0
    """So many solutions lie before the place, whether they passed the filter or not."""
    finished: bool = False


class Bookmark:
    def __init__(self, checkpoint: Checkpoint, in_bulk: bool = False) -> None:
        """If it is `in_bulk`, it moves past a whole batch at a time."""
        self.checkpoint, self.in_bulk = checkpoint, in_bulk
        saved = checkpoint.get(NAME) or {}
        self._digest: Callable[[], str] = lambda: str(saved.get("model", ""))
        self.state = State(**{key: saved[key] for key in State._fields if key in saved})
        self.state = self.state._replace(left_out=tuple(self.state.left_out))

    def begin(self, model: Callable[[], Model]) -> None:
        """Say whose options the entry names, and refuse an entry that names those of another."""
        if self.state == State():
            self.checkpoint.begin_afresh()
        if self._digest() and self._digest() != model().digest:
            raise self.checkpoint.refusal(f"its listing {OF_ANOTHER_SEARCH}")
        self._digest = lambda: model().digest

    def gave(
        self, left_out: Sequence[Choice], place: Place | dict[str, Any] | None, number: int = 1
    ) -> None:
        """A solution counts as given once the next is asked for."""
        state = self.state
        self.move(State(state.given + number, tuple(left_out), place, state.nodes))

    def finish(self) -> None:
        self.move(State(self.state.given, met=self.state.met, finished=True))

    def move(self, state: State) -> None:
        self.state = state
        self.checkpoint.note(NAME, self.entry)

    def entry(self) -> dict[str, Any]:
        state = self.state
        place = state.place.recorded() if isinstance(state.place, Place) else state.place
        model = self._digest() if place or state.left_out else ""
        return state._asdict() | {"place": place, "model": model}
