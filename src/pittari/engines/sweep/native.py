"""Run the frontier sweep in the kernel."""

from array import array
from collections.abc import Sequence
from weakref import WeakKeyDictionary

from pittari.cover.problem import Poll
from pittari.cover.stages import WORD_BITS, Field, Program
from pittari.engines.kernel import Kernel, NativeState, Words
from pittari.engines.sweep.sweeper import Arrival, Effort, SweepState, Writer, idle

_WORD = 2**WORD_BITS - 1

_codes: "WeakKeyDictionary[Program, array[int]]" = WeakKeyDictionary()
"""A program may be tried with ever more effort, and a long one is slow to encode."""


class NativeSweeper:
    def __init__(self, program: Program, keep: bool, memory: int, kernel: Kernel) -> None:
        self._key_words = max(1, -(-program.bits // WORD_BITS))
        if (code := _codes.get(program)) is None:
            code = _codes[program] = self._encoded(program)
        self._native = kernel.Sweep(code, program.bits, program.priced, keep, memory)

    def add(self, stage: int, limbs: int, records: bytes) -> None:
        self._native.add(stage, limbs, array("Q", records))

    def run(self, budget: float, threads: int, poll: Poll, rest: Poll = idle) -> Effort:
        return Effort(*self._native.run(budget, threads, poll, rest))

    def rewind(self, shift: int, fixed: int) -> None:
        self._native.rewind(shift, self._words(fixed))

    def is_whole(self) -> bool:
        return self._native.is_whole()

    def write_pending(self, write: Writer) -> None:
        self._native.write_pending(write)

    def work(self) -> int:
        return self._native.work()

    def stage(self) -> int:
        return self._native.stage()

    def ends(self) -> list[SweepState]:
        return list(map(_state, self._native.ends()))

    def tally(self, absent: int, telling: int) -> dict[int, int]:
        sums = self._native.tally(self._words(absent), self._words(telling))
        return {_number(key): _number(ways) for key, ways in sums}

    def arrivals(self, stage: int, targets: Sequence[tuple[int, int]], poll: Poll) -> list[Arrival]:
        found = self._native.arrivals(stage, [(at, self._words(key)) for at, key in targets], poll)
        return [Arrival(target, move, _state(origin)) for target, move, origin in found]

    def _words(self, key: int) -> Words:
        if self._key_words == 1:
            return [key & _WORD]
        return [key >> WORD_BITS * word & _WORD for word in range(self._key_words)]

    def _encoded(self, program: Program) -> "array[int]":
        """Encode the numbers of floors, moves and charges, then the stages, lists after lengths."""
        stages, words = program.stages, self._words
        code = array("Q")
        code.append(sum(len(stage.floors) for stage in stages))
        code.append(sum(len(stage.moves) for stage in stages))
        code.append(sum(len(move.charges) for stage in stages for move in stage.moves))
        for stage in stages:
            word = max(0, stage.anchor.bit_length() - 1) // WORD_BITS
            code.extend([word, stage.anchor >> WORD_BITS * word])
            code.extend([*words(stage.required), *words(~stage.cleared), len(stage.floors)])
            for field, least in stage.floors:
                code.extend([*_place(field), least])
            code.append(len(stage.moves))
            for move in stage.moves:
                code.extend([*words(move.clashes), *words(move.sets), move.cost & _WORD])
                code.append(len(move.charges))
                for field, amount, limit, saturates in move.charges:
                    code.extend([*_place(field), amount, limit, saturates])
        return code


def _place(field: Field) -> tuple[int, int, int]:
    return *divmod(field.shift, WORD_BITS), (1 << field.width) - 1


def _number(words: Words) -> int:
    if len(words) == 1:
        return words[0]
    return int.from_bytes(b"".join([word.to_bytes(8, "little") for word in words]), "little")


def _state(native: NativeState) -> SweepState:
    key, cost, ways = native
    return SweepState(_number(key), cost, _number(ways))
