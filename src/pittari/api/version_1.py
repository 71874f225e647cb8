"""A checkpoint of version 1 is turned into today's as it is read.

Version 1 saved paths in one search tree: that of branching on the item with the fewest options. A
search that still branches so turns those paths into jobs, which any engine can then finish.

A listing of version 1 saved only a digest of its jobs, so they are planned again and compared with
that. The fixtures of the tests fail if planning, or a way to a first solution, no longer gives what
it gave in the release; the old way then belongs in this file.
"""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Any, cast

from pittari.cover.burnside import terms
from pittari.cover.model import Choice, Job, Model
from pittari.cover.orbits import Branch
from pittari.cover.problem import Pieces, Problem
from pittari.digests import stored_digest
from pittari.engines import registry
from pittari.engines.search import FEWEST_OPTIONS
from pittari.engines.search.task import SearchTask
from pittari.engines.tasks import Cursor
from pittari.errors import InputError
from pittari.families.packing.greedy import greedy_solution
from pittari.families.packing.layout import Layout
from pittari.families.packing.rules import PackingRules
from pittari.runtime.checkpoint import OF_ANOTHER_SEARCH, Checkpoint, Question, require_same
from pittari.runtime.run import Run
from pittari.solve import count, first, objective
from pittari.solve.bookmark import Bookmark, State
from pittari.solve.census import work_left
from pittari.solve.found import Found
from pittari.solve.listing import Listing
from pittari.solve.route import Place, Route
from pittari.solve.sweeping import SweepTrial

Entries = dict[str, Any]


def migrated(
    problem: Problem,
    asked: Question,
    run: Run,
    weigh: count.Weigher | None,
    question: Question,
    old: Entries,
) -> Entries:
    if asked["puzzle"] is None:
        raise InputError(
            "pittari 0.1 wrote this checkpoint, and read this puzzle's rules in another way;"
            " CHANGELOG.md says what changed; remove the file to start again"
        )
    require_same(question, asked)
    engine = next(e for e in registry.ENGINES if e.branching == FEWEST_OPTIONS)
    run = run._replace(engines=registry.Engines(engine.name), scheduler=None)
    entries: Entries = {name: old.pop(name) for name in ("file", "optimum") if name in old}
    known = None
    if "optimum" in entries:
        entries["optimum"]["version"] = 1
        _, _, known, problem, _ = objective.restored(problem, entries["optimum"])
    cheapest = [old.pop(name) for name in list(old) if name.startswith("cheapest ")]
    if "listing" in old:
        listing = _OldListing(problem, run, question, known, cheapest[0] if cheapest else [])
        entries["listing"] = listing.converted(old.pop("listing"))
    for model in _counted(problem, run, question, weigh) if old else ():
        for kind in ("count", "queens"):
            if saved := old.pop(f"{kind} {model.digest}", None):
                entries[f"count {model.digest}"] = _count(saved, kind, model, run)
    if old:
        raise _mismatch()
    return entries


def _mismatch() -> InputError:
    return InputError(f"what it holds {OF_ANOTHER_SEARCH}")


def _counted(
    problem: Problem, run: Run, question: Question, weigh: count.Weigher | None
) -> Iterator[Model]:
    """Give every model that a count of this problem counts."""
    if problem.objective or question["command"] != "count":
        return
    yield (model := count.countable(problem, weigh))
    if len(symmetries := problem.symmetries(str(question["symmetry"]), run.poll)) > 1:
        yield from (term.model for term in terms(model, symmetries))


def _count(saved: Entries, kind: str, model: Model, run: Run) -> Entries:
    entry = {key: saved[key] for key in ("found", "least_cost", "plan")}
    rests, begun, nodes = saved["tasks"]["rests"], saved["whole"], saved["nodes"]
    if kind == "queens":
        left = {"left": rests[begun:], "whole": rests[:begun], "blocked": [], "nodes": nodes}
        return entry | {"kind": kind, **left} if rests else entry
    searcher = run.searcher(replace(model, blocked=tuple(saved["blocked"])))
    jobs = [Job(tuple(f), tuple(b), *rest) for f, b, *rest in saved["tasks"]["jobs"]]
    tasks = [SearchTask(searcher, jobs[n], Cursor(tuple(path), floor)) for n, floor, *path in rests]
    return entry | work_left(tasks[:begun], tasks[begun:], nodes, saved["blocked"])


class _Unsaved(Checkpoint):
    def save(self) -> None:
        pass


class _OldListing:
    """It gave a few solutions by special means, and then those of a search or a sweep. It saved a
    place in that search, and how many solutions it had given in all."""

    def __init__(
        self,
        problem: Problem,
        run: Run,
        question: Question,
        known: Pieces | None,
        cheapest: list[Choice],
    ) -> None:
        self._problem = problem
        self._run = run
        self._symmetry = cast(str | None, question["symmetry for distinct"])
        self._forced = question["engine"] != "auto" or bool(problem.filter)
        self._known = known
        self._cheapest = cheapest
        self._listing = Listing(problem, run)

    def converted(self, saved: Entries) -> Entries:
        bookmark = Bookmark(_Unsaved(""))
        if saved["finished"]:
            bookmark.state = State(saved["given"], finished=True)
            return bookmark.entry()
        bookmark.begin(lambda: self._problem.model)
        start = self._start(saved)
        place = start.place.recorded() if isinstance(start.place, Place) else start.place
        bookmark.state = start._replace(place=place)
        # Today's listing goes on from the old place, and passes over what was given after that.
        if (ahead := saved["given"] - start.given) < 0:
            raise _mismatch()
        if ahead:
            run = self._run.with_any_engine() if saved["route"] == "sweep" else self._run
            listed = Listing(self._problem, run, bookmark).solutions(self._symmetry)
            for _ in islice(listed, ahead + 1):
                pass
            if bookmark.state.given != saved["given"]:
                raise _mismatch()
        return bookmark.entry()

    def _start(self, saved: Entries) -> State:
        """Give the state at the last place that was saved."""
        shown = self._made()
        if saved["route"] == "sweep":
            trial = SweepTrial(self._problem.model, self._run.with_any_engine(), keep=True)
            tables = trial.attempt(math.inf)
            assert tables
            return State(len(shown), tuple(shown), {"sweep": tables.digest, "rank": 0})
        if not saved["route"] and saved["given"] <= len(shown):
            return State(saved["given"], tuple(shown[: saved["given"]]))
        found, route = self._searched()
        shown += [choice for choice in found if choice not in shown]
        if not saved["route"]:
            return State(min(saved["given"], len(shown)), tuple(shown[: saved["given"]]))
        jobs = [branch.job for branch in route.branches]
        if saved["route"] != "search " + stored_digest(route.searcher.model.digest, jobs):
            raise _mismatch()
        branch, path, skipped = saved["place"]
        return State(len(shown) + skipped, tuple(shown), Place(route, branch, path), saved["nodes"])

    def _made(self) -> list[Choice]:
        """Give the solution that came before the model was built, if one did."""
        problem, pieces = self._problem, self._known
        if self._symmetry:
            return []
        rules, greedy = problem.rules, problem.shortcuts.construct and not self._forced
        if pieces is None and greedy and isinstance(rules, PackingRules):
            # The release tried this on rectangles too, which today go to the skyline.
            made = greedy_solution(Layout(rules), self._run)
            pieces = None if made is None else tuple(sorted(made))
        if pieces is None:
            return []
        return [self._listing.attempt.choice_of(Found(problem, None, pieces))]

    def _searched(self) -> tuple[list[Choice], Route]:
        """Give what short searches had found first, and the route of the long one."""
        problem, run, listing = self._problem, self._run, self._listing
        model, attempt = problem.model, listing.attempt
        if model.costs:
            budget = model.cost(self._cheapest[0]) if self._cheapest else 0
            return self._cheapest, Route(attempt.searcher, [Branch([], Job(budget=budget))], run)
        if self._symmetry and len(problem.item_maps(self._symmetry)) > 1:
            # A listing in order began with a short search, and its first solution leads a class.
            found = self._first() if model.in_order else []
            return found, listing.route_to_leaders(problem.symmetries(self._symmetry, run.poll))
        return self._first(), listing.route_to_all(alone=bool(self._symmetry))

    def _first(self) -> list[Choice]:
        attempt, tuning = self._listing.attempt, self._run.tuning
        nodes = tuning.first_try_nodes * max(50_000, len(self._problem.model.bounds)) // 50_000
        choice, _, exhausted = first.short_search(attempt, nodes)
        stuck = choice is None and not exhausted and attempt.in_any_order
        if stuck and attempt.size > tuning.stuck_nodes:
            choice = first.by_restarts(attempt, tuning.stuck_nodes / 5)
        return [] if choice is None else [choice]
