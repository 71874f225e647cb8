"""Draw challenges and their answers as one HTML page to print.

Cards have fixed heights in millimetres. A page of them fits the height of Letter paper and the
width of A4, so the two break alike.
"""

from collections.abc import Iterator, Sequence
from itertools import starmap
from math import inf, isqrt
from typing import NamedTuple

from pittari.render import views
from pittari.render.scene import Scene
from pittari.render.svg import inline
from pittari.render.svg_parts import GAP, PAGE_START, Block, escaped, in_rows, label

_EDGE = 0.45
"""This leaves room for a chess board's coordinates."""
_HEAD = (
    PAGE_START
    + """\
@page { margin: 12mm; }
* { box-sizing: border-box; }
body { margin: 0; font: 10pt system-ui, sans-serif; background: #fff; color: #262626;
  print-color-adjust: exact; -webkit-print-color-adjust: exact; }
section { max-width: 184mm; margin: 0 auto; break-inside: avoid; }
section + section { break-before: page; }
h1 { display: flex; gap: 4mm; height: 6.5mm; margin: 0; font-size: 14pt; font-weight: 600; }
h1 small { margin-left: auto; font: inherit; color: #666; }
p { height: 5.5mm; margin: 0; font-size: 8pt; color: #555; }
h1 span, p { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.cards, .answers { display: grid; gap: 3mm; }
.cards { grid-template-columns: repeat(2, minmax(0, 1fr)); grid-auto-rows: 78mm; }
.answers { grid-template-columns: repeat(3, minmax(0, 1fr)); grid-auto-rows: 37.5mm; }
.answers.tall { grid-auto-rows: 57.75mm; }
figure { display: flex; flex-direction: column; gap: 1mm; margin: 0; padding: 2mm 3mm;
  border: .25mm solid #999; border-radius: 2mm; }
figcaption { display: flex; gap: 2mm; align-items: baseline; }
figcaption b { font-size: 12pt; }
figcaption small { margin-left: auto; color: #555; }
svg { flex: 3 1 0; min-height: 0; width: 100%; }
svg + svg { flex-grow: 1.4; }
/* The faint lines between cells must show on paper. */
.cards path[stroke-opacity] { stroke-opacity: .2; }
@media screen { body { margin: 1rem; } section { margin-bottom: 2rem; } }
</style>
"""
)
_CARDS_PER_PAGE = 6
_WIDE_ANSWERS, _TALL_ANSWERS = 18, 12
_WIDE, _TRAY = 1.6, 4
"""A board, and the pieces below it, have frames that are about so much wider than high."""


class Card(NamedTuple):
    start: Scene
    in_hand: Sequence[tuple[Scene, str]]
    """Each of these is a piece that is still to be placed, with any words on its copies."""
    answer: Scene
    grade: str
    guesses: str


def page(cards: Sequence[Card], rules: str) -> Iterator[str]:
    title = escaped(cards[0].start.title or "Puzzles")
    yield f"{_HEAD}<title>{title}</title>\n"
    heading = f"<h1><span>{title}</span> <small>Challenges</small></h1><p>{escaped(rules)}</p>"
    figures = [_challenge(index, card) for index, card in enumerate(cards, 1)]
    yield from _pages(heading, "cards", figures, _CARDS_PER_PAGE)
    heading = f"<h1><span>{title}</span> <small>Answers</small></h1><p></p>"
    answers = [_board(card.answer) for card in cards]
    figures = [
        f"<figcaption><b>{index}</b></figcaption>{_svg(answer, f'Answer {index}')}"
        for index, answer in enumerate(answers, 1)
    ]
    if answers[0].width > _WIDE * answers[0].height:
        yield from _pages(heading, "answers", figures, _WIDE_ANSWERS)
    else:
        yield from _pages(heading, "answers tall", figures, _TALL_ANSWERS)
    yield "</html>\n"


def _pages(heading: str, style: str, figures: list[str], size: int) -> Iterator[str]:
    for first in range(0, len(figures), size):
        some = "".join(f"<figure>{each}</figure>\n" for each in figures[first : first + size])
        yield f'<section>{heading}\n<div class="{style}">\n{some}</div></section>\n'


def _challenge(index: int, card: Card) -> str:
    pieces = list(starmap(_piece, card.in_hand))
    return (
        f"<figcaption><b>{index}</b> {card.grade.capitalize()} <small>{card.guesses}</small>"
        f"</figcaption>{_svg(_board(card.start), f'Challenge {index}')}"
        + (_svg(_packed(pieces, _TRAY), "The pieces to place") if pieces else "")
    )


def _piece(scene: Scene, copies: str) -> Block:
    piece = (views.in_space(scene) or views.layers(scene))[0]
    if not copies:
        return piece
    width = 0.6 * len(copies)
    words = label(copies, width, piece.height / 2, 0.9, left=piece.width + 0.1)
    return Block(piece.width + width + 0.5, piece.height, piece.svg + words)


def _board(scene: Scene) -> Block:
    """In space, the layers lie beside a view of the whole."""
    whole, layers = views.in_space(scene), views.layers(scene)
    return in_rows([*whole, _packed(layers, 1 if whole else _WIDE)], inf)


def _packed(blocks: Sequence[Block], aspect: float) -> Block:
    """Choose the length of row that makes the blocks largest in a frame of some aspect ratio."""
    total = sum(block.width + GAP for block in blocks)
    widest = max(block.width for block in blocks)
    widths = [total / rows + widest / 2 for rows in range(1, isqrt(len(blocks)) + 2)]
    layouts = (in_rows(blocks, width) for width in widths)
    return min(layouts, key=lambda whole: max(whole.width / aspect, whole.height))


def _svg(view: Block, name: str) -> str:
    return inline(view, name, _EDGE)
