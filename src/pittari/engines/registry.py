"""This module lists the engines, and says which of them a run may use."""

from collections.abc import Iterator

from pittari.engines import kernel
from pittari.engines.beam import BEAM
from pittari.engines.cpsat import CPSAT
from pittari.engines.engine import ABILITIES, Engine
from pittari.engines.local import LOCAL
from pittari.engines.meet import MEET
from pittari.engines.queens import QUEENS
from pittari.engines.sat import SAT
from pittari.engines.search import REFERENCE, SEARCH
from pittari.engines.skyline import SKYLINE
from pittari.engines.sweep import SWEEP
from pittari.errors import InputError, keyword
from pittari.words import listed

ENGINES = [SEARCH, SWEEP, MEET, QUEENS, SKYLINE, BEAM, LOCAL, SAT, CPSAT, REFERENCE]
"""Engines with the same method are tried in this order."""

_TASKS = {
    "find": "find one solution",
    "refute": "prove that there is none",
    "count": "count solutions",
    "list": "list solutions",
    "optimise": "find an optimum",
}


def engine_names() -> list[str]:
    """List the values that the setting `engine` may have."""
    return ["auto", *(engine.name for engine in ENGINES)]


class Engines:
    """These are the engines that may run, given the name that the user asked for."""

    def __init__(self, name: str) -> None:
        self.name = keyword(name, engine_names(), "engine")
        self.forced = next((engine for engine in ENGINES if engine.name == self.name), None)
        if self.forced and (obstacle := self.forced.obstacle()):
            raise InputError(f"engine: {obstacle}")
        self.kernel = kernel.current() if not self.forced or self.forced.native else None

    def can(self, ability: str) -> bool:
        return not self.forced or ability in self.forced.abilities

    def require(self, ability: str) -> None:
        if self.forced and not self.can(ability):
            others = listed([_TASKS[other] for other in ABILITIES if self.can(other)], "or")
            raise self.refusal(f"can {others}, but cannot {_TASKS[ability]}")

    def refusal(self, limitation: str) -> InputError:
        return InputError(f'engine: "{self.name}" {limitation}; use "auto"')

    def declaring(self, method: str) -> Iterator[Engine]:
        """Give those that have one of an engine's methods, and may use it."""
        for engine in [self.forced] if self.forced else ENGINES:
            if getattr(engine, method) and (engine is self.forced or method in engine.automatic):
                yield engine

    def offering(self, method: str) -> Iterator[Engine]:
        """Give those of them that can run here. To find that out may load a library."""
        return (engine for engine in self.declaring(method) if not engine.obstacle())

    @property
    def searching(self) -> Engine:
        """Every run needs a search, if only to plan, so the usual one stands in where needed."""
        return next(self.offering("search"), None) or next(Engines("auto").offering("search"))
