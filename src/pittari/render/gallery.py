"""Draw scenes as one HTML page that needs no other file and runs no script."""

from collections.abc import Iterable, Iterator
from itertools import chain

from pittari.render import views
from pittari.render.scene import Scene
from pittari.render.svg import first_scenes, inline
from pittari.render.svg_parts import PAGE_START, Block, escaped, number

_EDGE = 0.4
"""This leaves room for a chess board's coordinates."""
_REM_PER_CELL = 1.7
_HEAD = (
    PAGE_START
    + """\
:root { color-scheme: light dark; --page: #f4f3f0; --card: #fff; --text: #262626; }
@media screen and (prefers-color-scheme: dark) {
  :root { --page: #17181a; --card: #34363a; --text: #e8e8e8; }
  .note { fill: #b8b8b8; }
}
body { margin: 1rem; font: 1rem system-ui, sans-serif; background: var(--page); color: var(--text);
  overflow-wrap: anywhere; }
h1 { font-size: 1.4rem; font-weight: 600; }
main { display: grid; gap: 1rem;
  grid-template-columns: repeat(auto-fill, minmax(min(100%, var(--width)), 1fr)); }
figure, figure div { display: flex; flex-wrap: wrap; min-width: 0;
  align-items: center; justify-content: center; }
figure { margin: 0; padding: .4rem; border-radius: .6rem; background: var(--card);
  break-inside: avoid; content-visibility: auto; contain-intrinsic-size: auto 14rem; }
figcaption { width: 100%; text-align: center; font-size: .9rem; }
figcaption a { color: inherit; font-weight: 600; text-decoration: none; margin: 0 .4rem; }
figure:target { outline: 2px solid; }
svg { max-width: 100%; height: auto; }
</style>
"""
)


def page(scenes: Iterable[Scene]) -> Iterator[str]:
    scenes = iter(scenes)
    (first,) = first_scenes(scenes, 1)
    title = escaped(first.title or "Solutions")
    width = sum(_rem(view) for view in (*views.in_space(first), *views.layers(first))) + 1.6
    yield (
        f"{_HEAD}<title>{title}</title>\n<h1>{title}</h1>\n"
        f'<main style="--width: {number(width)}rem">\n'
    )
    for index, scene in enumerate(chain([first], scenes), 1):
        whole = "".join(_svg(view, f"Solution {index} in space") for view in views.in_space(scene))
        layers = "".join(_svg(view, f"Solution {index}") for view in views.layers(scene))
        yield (
            f'<figure id="{index}">{whole}<div>{layers}</div><figcaption>'
            f'<a href="#{index}">{index}</a> {escaped(views.caption(scene))}'
            "</figcaption></figure>\n"
        )
    yield "</main>\n</html>\n"


def _rem(view: Block) -> float:
    return (view.width + 2 * _EDGE) * _REM_PER_CELL


def _svg(view: Block, name: str) -> str:
    return inline(view, name, _EDGE, f' style="width: {number(_rem(view))}rem"')
