"""These numbers decide how fast a run is. None of them can change an answer.

Effort is counted and never timed, so that a run makes the same choices on every machine. Its unit
is a cheap node of the search, which takes about 100 ns. The few numbers in seconds only say when to
pause, report or save.
"""


class Tuning:
    """This is used like a named tuple, but one with so many fields takes milliseconds to define."""

    def __init__(self, **changes: float) -> None:
        if unknown := changes.keys() - Tuning.__annotations__.keys():
            raise TypeError(f"there is no tuning number {min(unknown)}")
        vars(self).update(changes)

    def _replace(self, **changes: float) -> "Tuning":
        return Tuning(**vars(self) | changes)

    # The native search.
    dense_columns: int = 256
    """With no more items than this left, the search goes from lists to bit columns."""
    long_option: int = 10
    wide_entries: int = 10_000
    """With more items, and options so long, a node takes a unit of effort for so many entries."""
    bitsliced_nodes: int = 200_000
    """The bit-sliced counter takes subtrees of up to about this size."""
    bitsliced_node_cost: float = 0.3
    """This is the time of one of its nodes, as a share of that of a node on bit columns."""

    # Estimating the size of a search.
    last_choice_cost: int = 15
    """A count takes all the ways to make the last choice at once, for about this effort."""
    first_probe_nodes: int = 2000
    most_first_probes: int = 6
    nodes_per_first_probed_node: int = 2000
    probed_node_cost: int = 4
    """Probes stay near the root, where a node costs this many ordinary ones."""
    bitsliced_probe_nodes_per_option: int = 8
    threaded_sample: int = 4000
    """Samples that each take less effort are over before threads could start."""

    # Splitting a search by symmetry.
    small_tree: int = 20_000
    """A tree with fewer nodes is searched sooner than it could be split."""
    options_per_small_tree: int = 700
    planning_share: float = 0.015
    """This share of the search's time goes on first looks at splits, and again on closer ones."""
    closer_look: int = 4
    close_cost: float = 1.3
    """A split within this factor of the best one gets a closer look too."""
    most_candidates: int = 16
    nodes_per_probed_node: int = 2000
    fewest_probed_nodes: int = 4000
    most_probed_nodes: int = 20_000
    probed_jobs: int = 3
    nodes_per_subset: int = 10_000
    fewest_subsets: int = 150
    most_subsets: int = 3000
    nodes_per_planned_job: int = 1500
    most_splits: int = 60
    nodes_per_split_item: int = 500
    """A count gets one split for each so many nodes of its search, times the model's items."""
    splitting_share: float = 0.3
    """A count stops splitting once that has taken this share of the unsplit search."""
    nodes_per_dense_solution: int = 20
    """With fewer nodes for each solution, handing them out is most of a listing's work."""

    # Simplifying a model before a long search.
    nodes_per_reduced_node: int = 4
    dearest_reduction: int = 10_000_000
    least_nodes_for_automorphisms: int = 200_000
    automorphism_steps_before_sweep: int = 200_000
    automorphism_steps_after_sweep: int = 2_000_000

    # Trying the sweep.
    small_search: int = 50_000
    """A search with fewer nodes is over before a sweep is set up."""
    nodes_per_sweep_entry: int = 30
    """Setting up a sweep costs about this for each item of each option."""
    most_sweep_handicap: float = 4.5
    """With many single pieces, the sweep's first try gets the search's effort divided by this."""
    sweep_glance_share: float = 0.02
    """The sweep gets this share of the search's first estimate, before a better one is made."""
    splitting_nodes_per_symmetry: int = 25_000
    """A search by a large group takes so long to plan that a sweep may be over sooner."""
    sweep_steps_per_node: float = 5
    sweep_steps_per_bitsliced_node: float = 0.5
    bounded_node_cost: float = 6
    """A node costs so many times as much where it has to work out the cardinality bound."""
    covering_front_bits: int = 64
    """A count of coverings gives the sweep much less effort if its front is wider."""
    sweep_retry_growth: int = 8
    sweep_bits: int = 1024
    forced_sweep_bits: int = 16384
    strip_trial_steps: int = 30_000_000
    """A strip that is wider than long, or has many amounts, is swept only if this will do."""
    strip_tallies: int = 1000
    """A strip has many amounts if they can be in more states than this."""
    sweep_steps_per_state: int = 300
    """A column of a strip that takes more for each state allowed has too many of them."""
    rectangle_sweep_steps: int = 3_000_000_000
    """The sweep of one width gets so much, when the smallest filled rectangle is sought."""
    effort_per_rectangle_step: float = 0.15
    """Finders take turns with that sweep, for about half as long."""
    hoped_nodes: int = 4_000_000
    """No probe can tell how much a budget will prune, so a search by cost is taken as this long."""

    # Meeting in the middle.
    tabulating_effort_per_entry: int = 300
    """A search that is shorter than this for each item of each option is left alone."""
    unsaved_effort: float = 6e8
    """With a checkpoint or a cluster, an engine that can use neither gets no more than this."""
    wide_front_bits: int = 24
    """With no single pieces, the sweep comes first if a front has fewer bits."""
    short_list_of_halves: int = 400
    """A front keeps a list of its sets of pieces, if making that reads no more entries."""

    # Looking for a first solution.
    most_cells_without_proof: int = 64
    """On a board with more cells, a short proof is looked for before the search."""
    greedy_cells: int = 100
    """A loose board with at least so many free cells is first filled greedily."""
    greedy_tries: int = 300
    brief_greedy_tries: int = 3
    brief_most_cells_without_proof: int = 400
    """These two are for a problem that is just one of many."""
    fewest_swaps: int = 200_000
    swaps_per_column: int = 100
    """With `fewest_swaps`, this is the effort of one try of the local search for queens."""
    first_try_nodes: int = 200_000
    quick_try_nodes: int = 500_000
    """This is all the effort where a solution would be welcome but is not needed."""
    stuck_nodes: int = 50_000_000
    """A solution may be near, so a sweep gets no more than this to look for one."""
    restart_nodes: int = 2000
    endless_nodes: float = 1e12
    """A listing this large will never end, so it gains nothing from symmetry."""

    # The team of finders.
    plenty: int = 8
    """If a short search meets so many solutions, it needs no help to list or count them."""
    large_model: int = 30_000
    large_entries_per_item: int = 25
    """With more entries, the finders that need no model start before it is built."""
    head_start_per_entry: int = 25
    later_head_start_per_entry: int = 3
    """This is for a count, and for each further solution of a listing."""
    entries_per_solution: int = 20_000
    """A solution from a finder takes about as long as building so many entries."""
    sparse_node_cost: float = 6
    least_sparse_share: float = 0.15
    effort_per_removal: float = 0.12
    sweep_effort_per_entry: int = 100
    team_turn: int = 200_000
    finds_per_turn: int = 20
    first_sweep_share: float = 0.2
    sweep_share: float = 0.1
    restarts_share: float = 0.05
    unpausable_share: float = 0.1
    search_share: float = 0.1
    """The members get these shares of the effort of a finder that suits the problem well."""
    leading_share: float = 10
    leading_from: float = 0.02
    """The search gets the leading share once it has done this part of its expected nodes."""
    even_overrun: float = 30
    """At so many times its expected nodes, the search gets no more than a finder."""
    patience: float = 5e7
    doubted_share: float = 0.25
    """Until a finder has had that much effort, this is the most that a search on lists gets."""
    least_overrun: float = 3
    too_many_to_enumerate: int = 200
    """Finders join a count at that overrun, unless the search is this many solutions ahead."""
    barren_share: float = 2
    many_multiplicities: int = 10
    """With so many items that take several options, they join a barren search sooner."""
    findings_to_hand_over: int = 12
    """Once the search has found so many solutions itself, it lists the rest alone."""
    most_enumerated: int = 100_000
    long_count: float = 1e8
    """Before a count with more nodes, finders may show that there are only a few solutions."""
    enumerating_share: float = 0.03
    least_share_to_count: float = 0.5
    beam_bytes: int = 2**30
    effort_per_clause: int = 30
    most_clauses: int = 4_000_000
    sat_share_of_tilings: float = 0.03
    sat_share_of_coverings: float = 0.1
    """Clause learning cannot count, as the search's cardinality bound does."""
    local_search_share: float = 0.5
    most_unpausable_entries: int = 500_000

    # Solving separate regions apart.
    first_region_effort: int = 1_000_000
    """At first, a question about one region gets no more than this."""
    questions_per_region: int = 4
    """A pass ends after the effort of so many hard questions for each region."""
    effort_per_known_answer: int = 30
    region_patience: int = 10_000_000
    later_region_share: float = 0.15
    region_reason_effort: int = 5_000_000

    # Methods that take turns, for an optimum.
    optimum_turn: int = 400_000
    question_turn: int = 50_000
    unplanned_nodes: int = 500_000
    planned_from: float = 1e5
    """After that many nodes, a search for a score is split by symmetry, unless it is expected to
    take so many times as long."""
    effort_per_kept_piece: int = 100
    learning_share: float = 0.5
    lesser_share: float = 0.1
    """Where the colours can be chosen first, the plain search and clause learning get only this."""
    relaxation_share: float = 0.5
    bisection_nodes: int = 20_000
    first_effort: int = 300_000
    effort_growth: int = 4
    usual_entries: int = 2000
    """A node of a model with more entries costs more, so it gets fewer nodes."""
    nodes_per_neighbourhood: int = 1000
    neighbourhood_share: float = 1 / 4
    active_inventories: int = 3
    """So many of the best choices of pieces are worked on at once."""
    effort_per_skipped_inventory: int = 500
    effort_per_problem: int = 30_000
    effort_per_built_entry: int = 10
    """With `effort_per_problem`, this is what it costs to compile a problem."""
    cpsat_from: int = 4_000_000
    nodes_per_cpsat_second: int = 5_000_000

    # Proofs that others check, and recounts.
    proof_turn: int = 200_000
    effort_beside_argument: float = 5e6
    """Where arithmetic has settled a claim, a proof in DRAT gets only this much effort."""
    entries_beside_argument: int = 50_000
    recount_nodes: float = 3e7
    """A recount may spend so much on another engine, however little the usual one would need."""
    recount_patience: float = 3
    """Else the other engines get so many times what the search would take."""
    python_recount_nodes: float = 1e6
    most_relisted: int = 200_000
    """The classes of up to so many solutions are counted again by listing one of each."""
    effort_to_confirm: float = 5e7
    """A recount gives each engine so much to prove an optimum again."""

    # Counting queens, and reading solutions.
    queens_bytes_per_thread: tuple[int, int] = (2**18, 2**26)
    """Each thread's table of halves takes at least and at most so much."""
    long_line: int = 1_000_000
    """A line of JSON with more characters is read without an object for each piece."""

    # The search for packings of rectangles and boxes.
    skyline_bytes: int = 2**28
    skyline_share_of_coarse: float = 10
    skyline_copies: float = 6
    skyline_packings: float = 1e15
    """With more copies of a kind on average, or more packings, a count is left to the sweep."""
    head_start_before_counter: float = 0.3
    """A counter outruns its engine's finder, which is only worth the time of building the model."""
    skyline_further_effort: float = 2e7
    skyline_further_solutions: int = 32
    """With waste it cannot give all solutions, so after the first it goes on only so far."""

    # The search for designs.
    one_pass_entries: int = 3_000_000
    one_pass_nodes: float = 1e8
    one_pass_solutions: int = 100_000
    one_pass_plans: int = 2000
    """Past any of these, the sets are tried one by one, so finds come early and can be saved."""
    glance_entries: int = 300_000
    glance_nodes: int = 10_000
    """A candidate gets a model of its own unless so many nodes of a shared one rule it out."""
    most_listed_in_a_design: int = 100
    """If a design may have more solutions than this, they are counted and not listed."""

    # Threads, clusters, checkpoints and progress.
    turn_seconds: float = 0.025
    shared_turn_seconds: float = 0.008
    alone_seconds: float = 0.01
    """Most puzzles are over in this time, which is before threads could start."""
    cluster_turn_seconds: float = 1.0
    items_per_batch: int = 100_000
    most_held: int = 1_000_000
    """Threads that run ahead stop when this many option numbers wait to be listed."""
    seconds_between_saves: float = 3.0
    seconds_between_reports: float = 0.1
    first_forecast_seconds: float = 0.8


DEFAULT = Tuning()
"""Every run takes this when it starts. Tests put others here."""
