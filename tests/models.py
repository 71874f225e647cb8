"""Random models with every mix of features, and their solutions by trying every set of options."""

from collections import Counter

from hypothesis import strategies as st

from pittari.cover.model import NO_BUDGET, Bounds, Job, Model
from pittari.engines.tasks import Turn

FOREVER = 1e9
BOUNDS = [(1, 1)] * 4 + [(0, 1)] * 3 + [(0, 2), (2, 2), (1, 3), (2, 4), (0, 99), (1, 99), (0, 0)]


def idle():
    pass


@st.composite
def models(draw):
    bounds = draw(st.lists(st.sampled_from(BOUNDS), min_size=1, max_size=5))
    coloured = {item for item, pair in enumerate(bounds) if pair == (0, 1) and draw(st.booleans())}
    items = st.lists(st.integers(0, len(bounds) - 1), max_size=3)
    options = [
        (*(item for item in held if item not in coloured), *coloured.intersection(held))
        for held in draw(st.lists(items, min_size=3, max_size=10))
    ]
    colours = [tuple(draw(st.integers(0, 5)) * (i in coloured) for i in held) for held in options]
    numbers = st.just(()) | st.lists(
        st.integers(0, 5), min_size=len(options), max_size=len(options)
    )
    return Model(
        [Bounds(*pair) for pair in bounds],
        options,
        in_order=draw(st.booleans()),
        colours=colours if coloured else (),
        costs=sorted(draw(numbers)),
        weights=draw(numbers),
    )


def jobs(model):
    some = st.lists(st.integers(0, len(model.options) - 1), max_size=2, unique=True).map(tuple)
    budget = st.integers(0, 12) if model.costs else st.just(NO_BUDGET)
    return st.builds(Job, st.just(()) | some, st.just(()) | some, st.just(1), budget)


def brute_force(model, job=Job()):  # noqa: B008 (it is immutable)
    """Try every set of options, but for those that hold a smaller one with too many of an item."""
    numbers = [number for number in range(len(model.options)) if number not in job.barred]
    sets = [([], [()] * len(model.bounds))]
    for chosen, uses in sets:
        enough = all(
            any(colours) or len(colours) >= least
            for colours, (least, _) in zip(uses, model.bounds, strict=True)
        )
        if enough and set(job.forced) <= set(chosen) and model.cost(chosen) <= job.budget:
            yield chosen
        for number in numbers[numbers.index(chosen[-1]) + 1 if chosen else 0 :]:
            more = list(uses)
            for item, colour in zip(model.options[number], model.colours_of(number), strict=True):
                more[item] += (colour,)
            if all(
                len(set(colours)) == 1 if any(colours) else len(colours) <= most
                for colours, (_, most) in zip(more, model.bounds, strict=True)
            ):
                sets.append(([*chosen, number], more))


def planted(rng, items, options):
    """A larger problem that is likely to have solutions, with every kind of item and with costs."""
    made = []
    while len(made) < options:
        order = sorted(range(items), key=lambda item: item + rng.gauss(0, 6))
        tint = rng.randint(1, 9)
        while order:
            size = rng.randint(3, 9)
            extras = [items + rng.randrange(4) for _ in range(rng.choice([0, 0, 0, 1, 2]))]
            uses = [(item, 0) for item in order[:size] + extras]
            made.append(uses + [(items + 4, tint)] * (rng.random() < 0.1))
            del order[:size]
    rng.shuffle(made)
    tail = [(0, 1), (1, items // 8), (0, items // 10), (2, 99), (0, 1)]
    return Model(
        [Bounds(1, 1)] * items + [Bounds(*pair) for pair in tail],
        [tuple(item for item, _ in uses) for uses in made],
        colours=[tuple(colour for _, colour in uses) for uses in made],
        costs=sorted(rng.randrange(100) for _ in made),
    )


def in_pieces(task, rng, listing):
    """Run a task in tiny turns, halving it at random."""
    by_weight, nodes, solutions, stack = Counter(), 0, [], [task]
    while stack:
        task = stack.pop()
        if rng.random() < 0.4 and (halves := task.halves()):
            stack += reversed(halves)
            continue
        step = task.advance(Turn(FOREVER, listing * rng.randint(1, 3), rng.randint(1, 6)), idle)
        by_weight.update(step.by_weight or {0: step.total})
        nodes += step.nodes
        solutions += map(list, step.solutions)
        stack += filter(None, [step.rest])
    return +by_weight, nodes, solutions
