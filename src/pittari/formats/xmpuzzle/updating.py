"""Make the bytes of a .xmpuzzle file, so that nothing is lost from its source or its target.

A puzzle that was read from a document, and is unchanged, is written as that whole document. If the
target already holds that document and more, the target is kept instead. Solutions are then added.
"""

import gzip
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain
from typing import NamedTuple
from xml.etree.ElementTree import Element

from pittari import limits
from pittari.api.solution import Solution
from pittari.errors import InputError
from pittari.families.origin import Origin
from pittari.families.packing.rules import PackingRules
from pittari.formats.xmpuzzle.assemblies import Assemblies, Numbering
from pittari.formats.xmpuzzle.contents import SAVED_SOLUTIONS, THEIR_MOVES, besides, holds
from pittari.formats.xmpuzzle.document import number, parsed, serialised, unpacked
from pittari.formats.xmpuzzle.reader import keys_of, lattice_of, read_shape, read_xmpuzzle
from pittari.formats.xmpuzzle.separations import obstacle
from pittari.formats.xmpuzzle.writer import XmpuzzleWriter
from pittari.words import listed

_ADVICE = "write to another name, or delete it first"


class _Draft(NamedTuple):
    root: Element
    problem: int
    """This says which of the problems is the puzzle, from 0."""
    numbering: Numbering
    remarks: list[str]


def xmpuzzle_file(
    rules: PackingRules,
    title: str,
    origin: Origin | None,
    solutions: Iterable[Solution] = (),
    target: bytes = b"",
) -> tuple[bytes, list[str]]:
    """Give the bytes that are to replace those of `target`, and remarks."""
    try:
        draft = _draft(rules, title, origin)
        root = _kept(draft, target, origin) if target.strip() else draft.root
        if draft.problem and root is draft.root:
            draft.remarks.append(f"The puzzle is problem {draft.problem + 1} of the file.")
        if rules.box:
            draft.remarks.append("A .xmpuzzle file cannot hold the box.")
        _add(solutions, rules, draft._replace(root=root))
        data = serialised(root)
    except RecursionError:
        raise InputError("its XML is nested too deeply to be written back") from None
    if len(data) > limits.XML_BYTES or data.count(b"<") > limits.XML_TAGS:
        if root is not draft.root:
            raise InputError(f"with so many solutions it could not be opened again; {_ADVICE}")
        draft.remarks.append("It has too many solutions for pittari to open it again.")
    return gzip.compress(data, mtime=0), draft.remarks


def _problem(root: Element, at: int) -> Element:
    return root.findall("problems/problem")[at]


def _draft(rules: PackingRules, title: str, origin: Origin | None) -> _Draft:
    # BurrTools' files do not say whether to take apart; that is chosen as it solves.
    stated = replace(rules, take_apart=False, box=None, turning=None)
    if origin and read_xmpuzzle(origin.document, origin.problem).rules == stated:
        root = parsed(origin.document)
        (result, *_) = _problem(root, origin.problem - 1).findall("result")
        voxel = root.findall("shapes/voxel")[number(result, "id")]
        board = read_shape(voxel, lattice_of(root), False)
        coloured = root.find("colors/color") is not None
        numbering = Numbering(
            dict(zip(board.cells, board.voxels, strict=True)),
            list(rules.by_name),
            {str(n): n for n in range(1, limits.XML_COLOURS + 1) if coloured},
        )
        return _Draft(root, origin.problem - 1, numbering, [])
    writer = XmpuzzleWriter(rules, title, bool(origin and origin.y_up))
    numbering = Numbering(writer.voxels, writer.names, writer.colours, writer.flips)
    remarks = writer.remarks() + (origin.remarks() if origin else [])
    return _Draft(writer.document(), 0, numbering, remarks)


def _kept(draft: _Draft, target: bytes, origin: Origin | None) -> Element:
    """Choose the document to go on with: the target if it holds the draft, or else the draft."""
    try:
        old = parsed(unpacked(target))
    except InputError as error:
        raise InputError(f"it is not replaced, since {error}; {_ADVICE}") from None
    if holds(old, draft.root) and _asks_the_same(old, draft):
        return old
    if not holds(draft.root, old):
        # A file that has one problem and no more is output, which is replaced like any other.
        problem = old.find("problems/problem")
        lost = besides(old, problem)
        if set(lost) - {SAVED_SOLUTIONS, THEIR_MOVES}:
            raise InputError(f"it is another file, and would lose {listed(lost)}; {_ADVICE}")
        if origin and holds(old, parsed(origin.document)):
            raise InputError(f"it would lose the puzzle as it was before the changes; {_ADVICE}")
        if lost:
            draft.remarks.append("It replaces another puzzle, and that one's saved solutions.")
    return draft.root


def _asks_the_same(old: Element, draft: _Draft) -> bool:
    """A problem that holds another may still have more pieces, or more rules."""
    try:
        ours, theirs = (keys_of(root, _problem(root, draft.problem)) for root in (draft.root, old))
    except (InputError, IndexError):
        return False
    return ours == theirs


def _add(solutions: Iterable[Solution], rules: PackingRules, draft: _Draft) -> None:
    solutions = iter(solutions)
    if (first := next(solutions, None)) is None:
        return
    saved = Assemblies(draft.root, _problem(draft.root, draft.problem), rules, draft.numbering)
    known, obstacles = 0, dict[str, None]()
    for solution in chain([first], solutions):
        if (moves := solution.notes.get("moves", ())) and (why := obstacle(rules, moves)):
            moves, obstacles[why] = (), None
        known += not saved.add(solution.pieces, moves)
    if known:
        draft.remarks.append(f"The file already had {known:,} of these solutions.")
    draft.remarks.extend(f"A solution is saved without its moves if {why}." for why in obstacles)
