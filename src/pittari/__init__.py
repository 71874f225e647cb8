"""Solve placement and packing puzzles: one solution, all of them, or an exact count."""

from importlib import import_module

TYPE_CHECKING = False  # Type checkers take it as true, and `typing` is slow to import.

# Imports are most of the time that a small puzzle takes, so each waits until it is used.
_HOMES = {
    "api.board_puzzle": "BoardPuzzle",
    "api.booklet": "html_booklet",
    "api.challenge": "Challenge",
    "api.chess": "Chess",
    "api.claim": "Claim",
    "api.cover": "Cover",
    "api.design": "DESIGN_GOALS Design design",
    "api.drawing_data": "drawing_data",
    "api.gallery": "html_gallery png_sheet",
    "api.hint": "Hint",
    "api.json_lines": "JsonLines",
    "api.levels": "region_levels",
    "api.packing": "Packing",
    "api.picture": "Picture",
    "api.puzzle": "Puzzle",
    "api.reason": "Reason",
    "api.selection": "Selection",
    "api.sequence": "Sequence",
    "api.solution": "Solution svg_sheet",
    "api.trace": "TraceStep",
    "api.verdict": "Verdict",
    "cover.problem": "BOUNDS SYMMETRIES",
    "engines.kernel": "kernel_name",
    "engines.registry": "engine_names",
    "errors": "DisagreementError InputError InvalidSolutionError MemoryLimitError PittariError"
    " StoppedError TimeLimitError",
    "families.chess.regions": "resembles_level",
    "families.packing.pieces": "Piece polyforms",
    "families.packing.turning": "Pose",
    "formats.design_file": "save_design",
    "formats.drafts.making": "to_draft",
    "formats.drafts.reading": "loads_draft",
    "formats.drafts.writing": "dumps_draft",
    "formats.loading": "FORMATS catalog_puzzles load loads read_text",
    "formats.proof.checker": "check_argument check_proof",
    "formats.proof.writer": "prove",
    "formats.saving": "dumps save to_bytes",
    "formats.sequence_file": "load_sequence",
    "formats.solution_file": "read_solutions",
    "formats.xmpuzzle.reader": "problem_names",
    "placements": "Placement",
    "runtime.checkpoint": "Checkpoint",
    "runtime.progress": "Progress",
    "runtime.run": "Settings limited",
    "solve.difficulty": "GRADES Difficulty",
    "solve.estimate": "Estimate",
    "solve.generating_function": "GeneratingFunction",
    "solve.parts": "merge read_part",
    "solve.result": "Result",
}

if TYPE_CHECKING:
    from pittari.api.board_puzzle import BoardPuzzle
    from pittari.api.booklet import html_booklet
    from pittari.api.challenge import Challenge
    from pittari.api.chess import Chess
    from pittari.api.claim import Claim
    from pittari.api.cover import Cover
    from pittari.api.design import DESIGN_GOALS, Design, design
    from pittari.api.drawing_data import drawing_data
    from pittari.api.gallery import html_gallery, png_sheet
    from pittari.api.hint import Hint
    from pittari.api.json_lines import JsonLines
    from pittari.api.levels import region_levels
    from pittari.api.packing import Packing
    from pittari.api.picture import Picture
    from pittari.api.puzzle import Puzzle
    from pittari.api.reason import Reason
    from pittari.api.selection import Selection
    from pittari.api.sequence import Sequence
    from pittari.api.solution import Solution, svg_sheet
    from pittari.api.trace import TraceStep
    from pittari.api.verdict import Verdict
    from pittari.cover.problem import BOUNDS, SYMMETRIES
    from pittari.engines.kernel import kernel_name
    from pittari.engines.registry import engine_names
    from pittari.errors import (
        DisagreementError,
        InputError,
        InvalidSolutionError,
        MemoryLimitError,
        PittariError,
        StoppedError,
        TimeLimitError,
    )
    from pittari.families.chess.regions import resembles_level
    from pittari.families.packing.pieces import Piece, polyforms
    from pittari.families.packing.turning import Pose
    from pittari.formats.design_file import save_design
    from pittari.formats.drafts.making import to_draft
    from pittari.formats.drafts.reading import loads_draft
    from pittari.formats.drafts.writing import dumps_draft
    from pittari.formats.loading import FORMATS, catalog_puzzles, load, loads, read_text
    from pittari.formats.proof.checker import check_argument, check_proof
    from pittari.formats.proof.writer import prove
    from pittari.formats.saving import dumps, save, to_bytes
    from pittari.formats.sequence_file import load_sequence
    from pittari.formats.solution_file import read_solutions
    from pittari.formats.xmpuzzle.reader import problem_names
    from pittari.placements import Placement
    from pittari.runtime.checkpoint import Checkpoint
    from pittari.runtime.progress import Progress
    from pittari.runtime.run import Settings, limited
    from pittari.solve.difficulty import GRADES, Difficulty
    from pittari.solve.estimate import Estimate
    from pittari.solve.generating_function import GeneratingFunction
    from pittari.solve.parts import merge, read_part
    from pittari.solve.result import Result
else:

    def __getattr__(name: str) -> object:
        for home, names in _HOMES.items():
            if name in names.split():
                globals()[name] = getattr(import_module(f"pittari.{home}"), name)
                return globals()[name]
        raise AttributeError(f"module 'pittari' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return ["__version__", *__all__]


__version__ = "0.2.0"

__all__ = [
    "BOUNDS",
    "DESIGN_GOALS",
    "FORMATS",
    "GRADES",
    "SYMMETRIES",
    "BoardPuzzle",
    "Challenge",
    "Checkpoint",
    "Chess",
    "Claim",
    "Cover",
    "Design",
    "Difficulty",
    "DisagreementError",
    "Estimate",
    "GeneratingFunction",
    "Hint",
    "InputError",
    "InvalidSolutionError",
    "JsonLines",
    "MemoryLimitError",
    "Packing",
    "Picture",
    "Piece",
    "PittariError",
    "Placement",
    "Pose",
    "Progress",
    "Puzzle",
    "Reason",
    "Result",
    "Selection",
    "Sequence",
    "Settings",
    "Solution",
    "StoppedError",
    "TimeLimitError",
    "TraceStep",
    "Verdict",
    "catalog_puzzles",
    "check_argument",
    "check_proof",
    "design",
    "drawing_data",
    "dumps",
    "dumps_draft",
    "engine_names",
    "html_booklet",
    "html_gallery",
    "kernel_name",
    "limited",
    "load",
    "load_sequence",
    "loads",
    "loads_draft",
    "merge",
    "png_sheet",
    "polyforms",
    "problem_names",
    "prove",
    "read_part",
    "read_solutions",
    "read_text",
    "region_levels",
    "resembles_level",
    "save",
    "save_design",
    "svg_sheet",
    "to_bytes",
    "to_draft",
]
