"""These keys give a packing its conditions."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from pittari.errors import InputError, keyword, located
from pittari.families.schema import CommandOption, Deferred, Field
from pittari.lazy import Registry, imported
from pittari.plain_grid import PLAIN_GRIDS
from pittari.words import quoted

if TYPE_CHECKING:
    from pittari.families.packing.conditions.condition import Condition
    from pittari.families.packing.rules import PackingRules

FORBIDDEN = Registry["Condition"](
    {
        "touching": "pittari.families.packing.conditions.touching:TOUCHING",
        "alike-touching": "pittari.families.packing.conditions.touching:ALIKE_TOUCHING",
        "corner-touching": "pittari.families.packing.conditions.corner_touching:CORNER_TOUCHING",
        "crossroads": "pittari.families.packing.conditions.crossroads:CROSSROADS",
        "fault-lines": "pittari.families.packing.conditions.fault_lines:FAULT_LINES",
    }
)
"""These are the values of `forbid`."""


def _with(rules: "PackingRules", added: set["Condition"]) -> "PackingRules":
    """The order is fixed, so that equal puzzles have equal rules."""
    if not added:
        return rules
    conditions = sorted(added.union(rules.conditions), key=lambda condition: condition.name)
    for condition in conditions:
        if reason := condition.unsuited(PLAIN_GRIDS[rules.grid]):
            raise InputError(f"{condition.name}: the {rules.grid} grid {reason}")
    return replace(rules, conditions=tuple(conditions))


def _read_forbid(rules: "PackingRules", value: object, _: object) -> "PackingRules":
    entries = [value] if isinstance(value, str) else value
    if not isinstance(entries, list | tuple | set) or not all(isinstance(e, str) for e in entries):
        raise InputError(
            f'expected a word such as "touching", or a list of them, not {quoted(value)}',
            ["forbid"],
        )
    words = " ".join(entries).replace(",", " ").split()
    return _with(rules, {FORBIDDEN[keyword(word, FORBIDDEN, "forbid")] for word in words})


FORBID = Field(
    (),
    _read_forbid,
    lambda rules, _: [each.name for each in rules.conditions if each.name in FORBIDDEN],
    CommandOption("RULE", "Such as touching, crossroads or fault-lines.", FORBIDDEN, repeats=True),
)


_CROSSING = ("forbidden", "allowed")


def _read_crossing(rules: "PackingRules", value: object, _: object) -> "PackingRules":
    """Real sticks cannot cross, so on their grid the rule holds unless it is lifted."""
    if rules.grid != "stick":
        if value is not None:
            raise InputError('only sticks can cross; set grid = "stick"', ["crossing"])
        return rules
    if value is not None and keyword(value, _CROSSING, "crossing") == "allowed":
        return rules
    return _with(rules, {imported("pittari.families.packing.conditions.crossing:CROSSING")})


def _written_crossing(rules: "PackingRules", _: object) -> object:
    return rules.grid == "stick" and not rules.condition("crossing") and "allowed"


CROSSING = Field(
    None,
    _read_crossing,
    _written_crossing,
    CommandOption("WAY", "For sticks, forbidden or allowed.  [default: forbidden]", _CROSSING),
)


def field(address: str, option: CommandOption | None = None) -> Field:
    """Make the field of a condition that has a key of its own, from its class's address."""
    key = address.rpartition(":")[2].lower()

    def read(rules: "PackingRules", value: object, given: Any) -> "PackingRules":
        if value is None:
            return rules
        from pittari.families.packing.conditions.reading import KeyReader

        with located(key):
            condition = imported(address).read(value, KeyReader(rules, given.board, given.keys))
        return _with(rules, {condition}) if condition else rules

    def write(rules: "PackingRules", _: object) -> object:
        return (own := rules.condition(key)) and own.written()

    return Field(None, read, write, option)


def _read_clues_per_piece(rules: "PackingRules", value: object, _: object) -> "PackingRules":
    if value is not None and not rules.condition("clues"):
        raise InputError("clues_per_piece: this key needs clues")
    return rules


def _written_clues_per_piece(rules: "PackingRules", _: object) -> object:
    clues = rules.condition("clues")
    return clues and clues.per_piece != (0, None) and clues.per_piece.written()


def _read_border(rules: "PackingRules", value: object, given: Any) -> "PackingRules":
    """Pieces with coloured edges bring the condition, of which the border is a part."""
    if rules.has_edges:
        edges = _edge_keys.condition(rules, value, given.keys["opposites"], given.board)
        return _with(rules, {edges})
    for key in (key for key in ("border", "opposites") if given.keys[key] is not None):
        raise InputError(f"{key}: this key needs pieces with edges")
    return rules


_edge_keys = Deferred("pittari.families.packing.edge_keys")
BORDER = Field(None, _read_border, lambda r, _: r.has_edges and _edge_keys.written_border(r))
OPPOSITES = Field(write=lambda r, _: r.has_edges and dict(_edge_keys.own_condition(r).opposites))
CLUES = field("pittari.families.packing.conditions.clues:Clues")
CLUES_PER_PIECE = Field(None, _read_clues_per_piece, _written_clues_per_piece)
COVERED = field(
    "pittari.families.packing.conditions.covered:Covered",
    CommandOption("CELLS", "These must be covered, such as a1,b2 or a label.", repeats=True),
)
QUOTAS = field("pittari.families.packing.conditions.quotas:Quotas")
