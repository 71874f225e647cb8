"""Draw one layer of a packing as SVG, with cells in their true shape."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import dist

from pittari import limits
from pittari.geometry import shapes
from pittari.geometry.grid import Cell, Point
from pittari.geometry.sides import middle
from pittari.render.colours import BY_NAME, INK, PALETTE
from pittari.render.scene import PackingScene
from pittari.render.svg_parts import circle, label, note, number, outline, tiles

_REGION = "#005fd7"
_DASHED = 'stroke-width=".05" stroke-dasharray=".1"'
_TINTS = BY_NAME | {"b": INK, "black": INK, "w": "#fff", "white": "#fff"}


def layer(scene: PackingScene, z: int) -> str:
    regions: dict[int | None, list[Cell]] = {}
    for cell in limits.polled(scene.layers[z]):
        regions.setdefault(scene.owners.get(cell), []).append(cell)
    balls = scene.grid.of_balls
    parts, edges = [], []
    for owner, cells in regions.items():
        limits.poll()
        by_colour: dict[str, list[Cell]] = {}
        for cell in limits.polled(cells):
            by_colour.setdefault(scene.colour(cell), []).append(cell)
        for colour, group in by_colour.items():
            drawn = scene.polygons(group)
            parts.append(
                _balls(drawn, colour, owner is not None) if balls else tiles(drawn, colour)
            )
        edges.append("" if balls else outline(scene.polygons(cells)))
    if scene.edges:
        from pittari.render.edges import as_svg

        parts += as_svg(scene, scene.edges)
    parts.append(f'<path d="{"".join(edges)}" stroke="{INK}"/>\n' * (not balls))
    parts += (_spots(scene, cell) for cell in limits.polled(scene.layers[z]))
    for owner, cells in regions.items():
        room = 0.3 if scene.edges and owner is not None else 1
        words = _words(scene, owner, cells)
        parts += (
            label(text, room, y, min(0.45, 0.7 * room), x - room / 2) for text, (x, y) in words
        )
    return "".join([*parts, *_clues(scene, z)])


def _clues(scene: PackingScene, z: int) -> Iterator[str]:
    """A total stands past the end of its row or column, or in the first cell of a dashed region."""
    here, (width, height) = set(scene.layers[z]), scene.size
    for cell in sorted(here & scene.clues.keys()):
        has_room = not (scene.edges and scene.edges.inside.get(cell))
        if has_room and (cell in scene.owners or scene.labels[cell] != scene.clues[cell]):
            x, y = middle(scene.polygon(cell))
            yield circle((x, y + 0.3), 0.15, 'fill="#fff"')
            yield label(scene.clues[cell], 0.6, y + 0.3, 0.22, x - 0.3)
    columns, rows, regions = scene.strip_totals
    for x, text in columns.items():
        yield note(label(text, 1, height - 0.4, 0.45, scene.polygon((x, 0))[0][0]))
    for y, text in rows.items():
        yield note(label(text, 0.7, scene.polygon((0, y))[0][1] + 0.5, 0.45, width - 0.7))
    crowd: Counter[Cell] = Counter()
    for cells, text in limits.polled(regions):
        if own := sorted(here.intersection(cells), key=lambda cell: scene.grid.spot(cell)[::-1]):
            path = outline(map(scene.polygon, own))
            yield f'<path d="{path}" stroke="{_REGION}" {_DASHED}/>\n'
            first = min(own, key=crowd.__getitem__)
            crowd[first] += 1
            x, y = middle(scene.polygon(first))
            left = x + 0.02 if scene.grid.cubic else x - 0.22
            yield f'<g fill="{_REGION}">{label(text, 0.45, y - 0.3, 0.26, left)}</g>\n'


def _balls(drawn: Sequence[Sequence[Point]], colour: str, joined: bool) -> str:
    centres = [corners[0] for corners in drawn]
    rods = "".join(
        f"M{number(x)} {number(y)}l{dx} {dy}"
        for x, y in (centres if joined else ())
        for dx, dy in ((1, 0), (0, 1))
        if (x + dx, y + dy) in centres
    )
    style = f'fill="{colour}" stroke="{INK}" stroke-width=".04"'
    balls = "".join(circle(centre, 0.46, style) for centre in centres)
    return balls + f'<path d="{rods}" stroke="{colour}" stroke-width=".4"/>\n' * bool(rods)


def _fill(tint: str) -> str:
    return _TINTS.get(tint.lower(), PALETTE[sum(map(ord, tint)) % len(PALETTE)])


def _along(corners: Sequence[Point]) -> Point:
    """Give a short step along the length of a narrow cell, where there is room beside its text."""
    width, height = (max(axis) - min(axis) for axis in zip(*corners, strict=True))
    return (0.4, 0) if width > height else (0, 0.4)


def _spots(scene: PackingScene, cell: Cell) -> str:
    """A cell's colour is a spot, a piece's is a lettered spot, and a marked piece has rings."""
    centre, found = middle(scene.polygon(cell)), ""
    rim = f'stroke="{INK}" stroke-width=".02"'
    dx, dy = _along(scene.polygon(cell)) if scene.grid.art else (0.26, 0.2)
    if tint := scene.tints.get(cell):
        aside = cell in scene.owners or cell in scene.labels
        at = (centre[0] + dx * aside, centre[1] + dy * aside)
        found = circle(at, 0.1 if aside else 0.25, f'fill="{_fill(tint)}" {rim}')
    if paint := scene.paints.get(cell):
        x, y = centre[0] - 0.27, centre[1] - 0.27
        if scene.grid.art:
            x, y = centre[0] - dx, centre[1] - dy
        elif scene.grid.marks:
            x, y = centre[0] - 0.36, centre[1] + (0.26 if cell[-1] else -0.26)
        elif scene.grid.slanted:
            x, y = centre[0] - 0.3, centre[1] - 0.17
        ink = "#fff" if _fill(paint) == INK else INK
        found += circle((x, y), 0.14, f'fill="{_fill(paint)}" {rim}')
        found += f'<g fill="{ink}">{label(scene.paint_letters[paint], 1, y, 0.2, x - 0.5)}</g>'
    if cell in scene.marked and cell in scene.owners:
        found += circle(centre, 0.34, f'fill="none" stroke="{INK}" stroke-width=".05"')
    return found


def _words(
    scene: PackingScene, owner: int | None, cells: list[Cell]
) -> Iterator[tuple[str, Point]]:
    """Yield empty cells' labels, or a piece's name at the middle of each connected part."""
    if owner is None:
        yield from ((scene.labels[c], middle(scene.polygon(c))) for c in cells if c in scene.labels)
        return
    for part in shapes.parts(cells, scene.grid):
        centres = [middle(scene.polygon(cell)) for cell in limits.polled(part)]
        mean = middle(centres)
        _, nearest = min((round(dist(centre, mean), 6), centre) for centre in centres)
        yield scene.name(owner), nearest
