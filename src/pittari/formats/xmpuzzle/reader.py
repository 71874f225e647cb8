"""Read one problem of a file."""

import re
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

from pittari import limits
from pittari.api.packing import Packing
from pittari.errors import InputError, located
from pittari.families.origin import Origin
from pittari.families.packing.pieces import Piece
from pittari.formats.xmpuzzle.contents import besides
from pittari.formats.xmpuzzle.document import name_of, number, parsed, text_of
from pittari.formats.xmpuzzle.lattices import LATTICES, Lattice
from pittari.geometry import shapes
from pittari.geometry.grid import Cell
from pittari.words import quoted

_VOXEL = re.compile(r"([_#+])([0-9]*)|(.)", re.DOTALL)


class VoxelShape(NamedTuple):
    cells: list[Cell]
    voxels: list[Cell]
    """These say where each of the cells is in the shape's block."""
    variable: list[Cell]
    colours: dict[str, list[Cell]]


def problem_names(text: str) -> list[str]:
    """Give the name of each problem in the text of a BurrTools file, or "" if it has none."""
    return list(map(name_of, parsed(text).findall("problems/problem")))


def read_xmpuzzle(text: str, chosen: int) -> Packing:
    """The puzzle has the file's own coordinates, so its solutions agree with BurrTools'."""
    root = parsed(text)
    lattice = lattice_of(root)
    problems = root.findall("problems/problem")
    if not problems:
        raise InputError("it has shapes only, and no problem to solve")
    if chosen > len(problems):
        raise InputError(f"there is no problem {chosen}; it has {len(problems)}")
    problem = problems[chosen - 1]
    with located(f"problem {chosen}"):
        title = name_of(problem)
        if len(problems) > 1:
            which = f"{chosen} of {len(problems)}"
            title = f"{title} (problem {which})" if title else f"Problem {which}"
        puzzle = Packing(**keys_of(root, problem), title=title)
    return puzzle.with_origin(Origin(text, chosen, tuple(besides(root, problem)), lattice.y_up))


def lattice_of(root: Element) -> Lattice:
    grids = [number(element, "type") for element in root.findall("gridType")] or [0]
    if len(grids) > 1 or grids[0] >= len(LATTICES):
        raise InputError(
            f"its grid type is {grids[-1]}, but a file has one, from 0 to {len(LATTICES) - 1}"
        )
    return LATTICES[grids[0]]


def keys_of(root: Element, problem: Element) -> dict[str, Any]:
    """Give the arguments that make a problem into a packing."""
    voxels, coloured = root.findall("shapes/voxel"), root.find("colors/color") is not None
    lattice = lattice_of(root)

    def shape(at: int) -> VoxelShape:
        if at >= len(voxels):
            raise InputError(f"it names shape S{at + 1}, but the file has {len(voxels)}")
        with located(f"shape S{at + 1}"):
            return read_shape(voxels[at], lattice, coloured)

    result = problem.find("result")
    if result is None or number(result, "id", len(voxels)) >= len(voxels):
        raise InputError("no shape is chosen as its result")
    board = shape(number(result, "id"))
    pieces: dict[str, Piece] = {}
    for entry in problem.findall("shapes/shape"):
        piece = shape(at := number(entry, "id"))
        if piece.variable:
            raise InputError(f"shape S{at + 1} is a piece, so it cannot have variable cells")
        name = name_of(voxels[at]) or f"S{at + 1}"
        while name in pieces:
            name += "'"
        copies = "{}..{}".format(*range_of(entry))
        pieces[name] = Piece(
            piece.cells, copies=copies, colours=piece.colours, group=_groups(entry)
        )
    matches: dict[str, list[str]] = {
        colour: [] for piece in pieces.values() for colour in piece.colours or ()
    }
    for pair in problem.findall("bitmap/pair") if coloured else ():
        matches.setdefault(str(number(pair, "piece") + 1), []).append(
            str(number(pair, "result") + 1)
        )
    is_open = any(least < most for least, most in map(range_of, problem.findall("shapes/shape")))
    holes = f"0..{number(problem, 'maxHoles')}" if is_open and problem.get("maxHoles") else "any"
    return {
        "board": board.cells,
        "pieces": pieces,
        "grid": lattice.grid.name,
        "optional": board.variable,
        "empty": holes if board.variable else 0,
        "colours": board.colours,
        "matches": matches,
    }


def range_of(entry: Element) -> tuple[int, int]:
    if entry.get("count") or not (entry.get("min") and entry.get("max")):
        return (copies := number(entry, "count", 1)), copies
    return number(entry, "min"), number(entry, "max")


def _groups(entry: Element) -> int | dict[int, int] | None:
    parts = {number(child, "group"): number(child, "count") for child in entry.findall("group")}
    return number(entry, "group", 0) or {g: n for g, n in parts.items() if g and n} or None


def read_shape(voxel: Element, lattice: Lattice, coloured: bool) -> VoxelShape:
    """In a file that defines no colours, those of the cells mean nothing."""
    if number(voxel, "type") != 0:
        raise InputError(f"its voxel type is {voxel.get('type')}, but only 0 is known")
    width, height, depth = (number(voxel, axis) for axis in "xyz")
    limits.require(size := width * height * depth, limits.CELLS, "cells")
    marks = []
    found = 0
    for at, match in enumerate(limits.polled(_VOXEL.finditer(text_of(voxel)))):
        mark, colour, stray = match.groups()
        if stray or len(colour) > 2 or int(colour or 0) > limits.XML_COLOURS:
            raise InputError(
                f"its cells hold {quoted(match[0])}; a cell is _, # or +, with a colour up to 63"
            )
        if (found := at + 1) > size:
            break
        if mark != "_":
            position = (at % width, at // width % height, at // (width * height))
            if (cell := lattice.cell(position)) is None:
                raise InputError(f"the {lattice.grid.name} grid has no cell at {list(position)}")
            marks.append((cell, position, mark, int(colour or 0)))
    if found != size or not marks:
        raise InputError(
            "it is empty" if found == size else f"its text is not of {width}x{height}x{depth} cells"
        )
    cells = [cell for cell, *_ in marks]
    cells = shapes.shifted(cells, [max(0, -low) for low in shapes.corner(cells)[:3]])
    shape = VoxelShape(cells, [position for _, position, *_ in marks], [], {})
    for cell, (_, _, mark, colour) in zip(cells, marks, strict=True):
        if mark == "+":
            shape.variable.append(cell)
        if colour and coloured:
            shape.colours.setdefault(str(colour), []).append(cell)
    return shape
