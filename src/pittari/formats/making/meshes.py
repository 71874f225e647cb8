"""Write pieces, a tray or an assembled solution for a 3-D printer, in millimetres."""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import trimesh

from pittari import limits
from pittari.errors import InputError
from pittari.families.packing.rules import PackingRules
from pittari.formats.making import faces, parts, solids, three_mf, trays
from pittari.formats.making.options import Options, Sizes
from pittari.formats.making.solids import Solid
from pittari.geometry.grid import Grid
from pittari.geometry.grids import GRIDS
from pittari.placements import Placement
from pittari.words import quoted


def meshes(
    rules: PackingRules, pieces: Sequence[Placement], extension: str, options: Options, sizes: Sizes
) -> tuple[bytes, list[str]]:
    """Give the file's bytes, and remarks."""
    names, remarks = list(parts.names(pieces)), list[str]()
    made = _pieces(pieces, GRIDS[rules.grid], sizes, options.balls)
    if "tray" in options.things:
        tray, remarks = trays.tray(rules, sizes)
        names.append("tray")
        made.append(tray)
    boxes = np.array([solid.bounding_box() for solid in made])
    if "solution" in options.things:
        shifts = np.tile(-boxes[:, :3].min(axis=0), (len(made), 1))
    else:
        shifts = np.c_[list(parts.shifts(boxes[:, [0, 1, 3, 4]].tolist())), -boxes[:, 2]]
    laid = [
        (name, _mesh(name, solid, shift, sizes.unit))
        for name, solid, shift in zip(names, made, shifts, strict=True)
    ]
    if extension == ".3mf":
        return three_mf.package(laid), remarks
    whole: Any = trimesh.util.concatenate([mesh for _, mesh in laid])
    return bytes(whole.export(file_type="stl")), remarks


def _pieces(pieces: Sequence[Placement], grid: Grid, sizes: Sizes, balls: bool) -> list[Solid]:
    if balls and grid.centres:
        raise InputError(f"balls: they stand for squares, hexagons or cubes, not {grid.name} cells")
    if balls := balls or grid.of_balls:
        if sizes.bevel:
            raise InputError("bevel: balls have no edges")
        number = sum(len(piece.cells) for piece in pieces)
        limits.require(number, limits.PRINTED_BALLS, "balls to print")
    build = cache(solids.of_balls if balls else solids.of_blocks)
    return [build(piece, grid, sizes) for piece in pieces]


def _mesh(name: str, solid: Solid, shift: faces.Points, unit: float) -> trimesh.Trimesh:
    limits.poll()
    exact = solid.to_mesh64()
    # Both formats have single precision, and a reader of STL joins corners that then coincide.
    corners = ((exact.vert_properties[:, :3] + shift) * unit).astype("float32")
    corners, numbers = np.unique(corners, axis=0, return_inverse=True)
    triangles = numbers.ravel()[exact.tri_verts]
    triangles = triangles[(triangles != np.roll(triangles, 1, axis=1)).all(axis=1)]
    mesh = trimesh.Trimesh(corners, triangles, process=False)
    if not mesh.is_watertight:
        raise InputError(f"{quoted(name)} is not watertight at these sizes; change the clearance")
    return mesh
