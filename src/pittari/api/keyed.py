"""A keyed puzzle is made from the keys that its family's table of fields states."""

import inspect
from abc import abstractmethod
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any, ClassVar, Self, TypeVar

from pittari.api.board_puzzle import BoardPuzzle
from pittari.errors import InputError
from pittari.families.schema import Fields, spelt

Method = TypeVar("Method", bound=Callable[..., None])

_ADDED_LATER = ("placed", "barred", "take_apart")


def showing(fields: Fields, *more: inspect.Parameter) -> Callable[[Method], Method]:
    """Put the keys in a constructor's signature. It takes the first ones by position."""

    def show(method: Method) -> Method:
        signature = inspect.signature(method)
        *own, rest = signature.parameters.values()
        keys = [
            inspect.Parameter(key, rest.KEYWORD_ONLY, default=field.default, annotation=field.type)
            for key, field in list(fields.items())[len(own) - 1 :]
        ]
        vars(method)["__signature__"] = signature.replace(parameters=[*own, *keys, *more])
        return method

    return show


class Given(dict[str, Any]):
    """These are the keys as the user gave them. They are dropped if they cannot be pickled."""

    def __reduce__(self) -> tuple[Any, ...]:
        import pickle

        with suppress(TypeError, AttributeError, pickle.PicklingError):
            return pickle.loads, (pickle.dumps(dict(self)),)
        return dict, ()


class KeyedPuzzle(BoardPuzzle):
    fields: ClassVar[Fields]
    """These are the keys by name, each with its default and any option of the command."""

    _given: dict[str, Any]

    def replace(self, **keys: Any) -> Self:
        """Make the puzzle with some keys changed, as `load` would. None drops a key.

        `copies` and `orientations` then hold for every piece.

        >>> import pittari
        >>> pittari.load("pentominoes:6x10").replace(board="20x3").count().distinct
        2
        """
        return self._changed(spelt(keys))

    def _changed(self, changes: Mapping[str, Any]) -> Self:
        changes = spelt(changes, self.fields)
        return self._from_keys(self._keys(), changes)

    def _keys(self) -> dict[str, Any]:
        """Give keys that make this puzzle.

        The user's own are best, since "chequered" or a set's name suits another board too. They
        will not do if the rules were derived further, or if a list among them has been changed.
        """
        if not self._is_made_by(keys := self._given):
            written = self._written_keys()
            keys = keys | {key: written.get(key) for key in _ADDED_LATER if key in self.fields}
            keys = keys if self._is_made_by(keys) else written
        return {**keys, "title": self.title}

    def _is_made_by(self, keys: Mapping[str, Any]) -> bool:
        with suppress(InputError):
            return bool(self._from_keys(keys, {})._rules == self._rules)
        return False

    def _written_keys(self) -> dict[str, Any]:
        return self.file_keys()

    @classmethod
    @abstractmethod
    def _from_keys(cls, keys: Mapping[str, Any], changes: Mapping[str, Any]) -> Self: ...
