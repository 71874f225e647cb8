"""An optimum is sought among choices of pieces, each of which is a problem of its own.

The choices come from the best on, so no solution beats the first that is not refuted. Each gets a
short look. Those that it does not settle wait, and the best few of them share the rest.
"""

import math
from collections import deque
from collections.abc import Iterator
from itertools import islice

from pittari.cover.problem import Inventory
from pittari.runtime.run import Run
from pittari.solve.first import Decider
from pittari.solve.journal import NO_JOURNAL, Draft, Journal
from pittari.solve.objective_bounds import ObjectiveBounds


class InventorySearch:
    def __init__(
        self,
        inventories: Iterator[Inventory],
        bounds: ObjectiveBounds,
        run: Run,
        journal: Journal = NO_JOURNAL,
    ) -> None:
        self._bounds = bounds
        self._run = run
        self._later = inventories
        self._next = next(inventories, None)
        self._waiting: deque[Inventory] = deque()
        self._active: list[tuple[Inventory, Decider]] = []
        self._lowest_refuted = math.inf
        self._credits = [0.0] * run.tuning.active_inventories
        self._glance_credit = 0.0
        self._journal = journal
        self._refuted: list[tuple[int, str]] = journal.saved.get("inventories", [])[:]
        """For a checkpoint, this has the score and the digest of each choice that is refuted."""
        self._refuted_before = {digest for _, digest in self._refuted}

    def draft(self) -> Draft:
        refuted, number, bound = self._refuted, len(self._refuted), self._bounds.bound
        return lambda: [[score, digest] for score, digest in refuted[:number] if score <= bound]

    def advance(self, effort: float) -> None:
        """Half goes to the best choice, a quarter to new ones, and the rest to the next best."""
        self._tidy()
        for at in range(len(self._credits)):
            self._credits[at] += effort / (2 if at == 0 else 4 << at)
            while self._credits[at] > 0 and (pair := self._pair(at)):
                self._credits[at] -= self._try(*pair, min(self._credits[at], effort))
            self._credits[at] = min(self._credits[at], 0)
        self.glance(effort / 4)

    def glance(self, effort: float) -> None:
        """Take a short look at some choices that have had none."""
        self._glance_credit += effort
        while self._glance_credit > 0 and (inventory := self._next) and not self._bounds.settled:
            self._next = next(self._later, None)
            if self._is_open(inventory) and self._was_refuted(inventory):
                self._run.poll()
                self._lowest_refuted = min(self._lowest_refuted, self._score(inventory))
            elif self._is_open(inventory):
                decider = Decider(inventory.problem(), self._run)
                self._waiting.append(inventory)
                self._glance_credit -= self._try(inventory, decider, 0)
            elif self._score(inventory) <= self._bounds.score:
                self._next = None
            else:
                self._run.poll()
                self._glance_credit -= self._run.tuning.effort_per_skipped_inventory
        self._tidy()

    def _was_refuted(self, inventory: Inventory) -> bool:
        return (
            bool(self._refuted_before)
            and self._journal.key(inventory.problem()) in self._refuted_before
        )

    def _pair(self, at: int) -> tuple[Inventory, Decider] | None:
        while len(self._active) <= at and self._waiting:
            inventory = self._waiting.popleft()
            self._active.append((inventory, Decider(inventory.problem(), self._run)))
        return self._active[at] if at < len(self._active) else None

    def _try(self, inventory: Inventory, decider: Decider, effort: float) -> float:
        """Give the effort that was spent."""
        self._run.report("optimum")
        before, finding = decider.spent, decider.advance(effort)
        if finding.pieces is not None:
            self._bounds.note_pieces(self._score(inventory), inventory.restored(finding.pieces))
        elif finding.exhausted:
            self._lowest_refuted = min(self._lowest_refuted, self._score(inventory))
            decider.close()
            if self._journal:
                key = self._journal.key(inventory.problem())
                self._refuted.append((self._score(inventory), key))
            if self._waiting and self._waiting[-1] is inventory:
                self._waiting.pop()
            self._active = [pair for pair in self._active if pair[0] is not inventory]
        self._tidy()
        return decider.spent - before

    def _score(self, inventory: Inventory) -> int:
        return self._bounds.sign * inventory.number

    def _is_open(self, inventory: Inventory) -> bool:
        return self._bounds.score < self._score(inventory) <= self._bounds.bound

    def _tidy(self) -> None:
        """Drop what is settled, and lower the bound to the best choice that is not."""
        for inventory, decider in self._active:
            if not self._is_open(inventory):
                decider.close()
        self._active = [pair for pair in self._active if self._is_open(pair[0])]
        while self._waiting and not self._is_open(self._waiting[0]):
            self._waiting.popleft()
        heads = [*(pair[0] for pair in self._active), *islice(self._waiting, 1), self._next]
        scores = [self._score(inventory) for inventory in heads if inventory]
        bounds = self._bounds
        searched = self._lowest_refuted <= bounds.bound
        bounds.rule_out(max([bounds.score, *scores]) + 1, "" if searched else bounds.proved_by)

    def close(self) -> None:
        for _, decider in self._active:
            decider.close()
