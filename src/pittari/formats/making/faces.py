"""Give cells as a maker sees them: by their corners in space, and as regions of the plane.

Lengths are in units. A drawing's y runs down the page and a printer's runs up, so y changes sign.
Seen from above, a shape then looks as it was drawn.
"""

from collections.abc import Collection
from typing import Any

import numpy as np
from manifold3d import CrossSection, JoinType

from pittari import limits
from pittari.families.packing.box import Box
from pittari.geometry.grid import Cell, Grid

Face = Any
"""A face is a `CrossSection`, whose library has no types."""
Points = Any
"""These are the rows of an array."""
TOLERANCE = 1e-6
"""Details below this size come only from rounding."""


def corners(cell: Cell, grid: Grid) -> Points:
    if grid.corners:
        return np.array([(x, -y, z) for x, y, z in grid.corners(cell)], float)
    low = cell[2] if grid.dimensions == 3 else 0
    return np.array([(x, -y, z) for x, y in grid.outline(cell) for z in (low, low + 1)], float)


def shadow(cells: Collection[Cell], grid: Grid) -> Face:
    """Give the region that cells cover, seen from above."""
    if grid.corners:
        hulls = (CrossSection.hull_points(corners(c, grid)[:, :2]) for c in limits.polled(cells))
        rings = [hull.to_polygons()[0] for hull in hulls]
    else:
        drawn = grid.silhouette(cells) if grid.silhouette else map(grid.outline, cells)
        rings = [[(x, -y) for x, y in reversed(ring)] for ring in limits.polled(drawn)]
    return CrossSection(rings).simplify(TOLERANCE)


def grown(region: Face, by: float) -> Face:
    """Move every side outwards, or inwards if `by` is negative. Corners stay sharp."""
    limits.poll()
    return region.offset(by, JoinType.Miter, 3).simplify(TOLERANCE)


def tray_plan(board: Face, clearance: float, wall: float) -> tuple[Face, Face]:
    """Give a tray's base and the hollow in it.

    A piece gives way by half of the clearance, and the tray by the other half. The base is convex,
    so that it is one body even if the board is not.
    """
    hollow = grown(board, clearance / 2)
    return grown(hollow.hull(), wall), hollow


def outside(box: Box) -> Face:
    """Give the rectangle that a box's walls stay within."""
    (left, back, _), (right, front, _) = box.outside
    return CrossSection.square((right - left, front - back)).translate((left, -front))


def reaches_past(region: Face, other: Face) -> bool:
    return not (region - grown(other, TOLERANCE * 10)).is_empty()
