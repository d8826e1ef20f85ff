"""A fast optimal solver for sliding-tile puzzles.

>>> import taquin
>>> answer = taquin.solve([[1, 2, 3], [4, 5, 6], [0, 7, 8]])
>>> answer.status, answer.moves
('optimal', 'LL')
"""

from ._analysis import (
    Analysis,
    Detour,
    Loss,
    Mistake,
    Split,
    StagedAnalysis,
    analyze,
    analyze_many,
    shorten,
    shorten_many,
)
from ._answers import Answer, Expansion, Hint, Interrupted, Refusal, SearchTree, Stage, Verification
from ._board import Board
from ._coach import Coach, hint
from ._datasets import Labels, Scores, label, score
from ._errors import CheckpointError, ClusterError, InputError, LimitError, TaquinError, UnsolvableError
from ._native import VERSION as _VERSION
from ._picture import Reading, read_picture
from ._progress import Progress
from ._scramble import scramble
from ._solving import build_tables, solve, solve_many, unload_tables
from ._study import Comparison, HeuristicCheck, Inconsistency, Overestimate, Trial, check_heuristic, compare
from ._tools import apply, estimate, render, render_many, verify, verify_many

__version__ = _VERSION

__all__ = [
    "Analysis",
    "Answer",
    "Board",
    "CheckpointError",
    "ClusterError",
    "Coach",
    "Comparison",
    "Detour",
    "Expansion",
    "HeuristicCheck",
    "Hint",
    "Inconsistency",
    "InputError",
    "Interrupted",
    "Labels",
    "LimitError",
    "Loss",
    "Mistake",
    "Overestimate",
    "Progress",
    "Reading",
    "Refusal",
    "Scores",
    "SearchTree",
    "Split",
    "Stage",
    "StagedAnalysis",
    "TaquinError",
    "Trial",
    "UnsolvableError",
    "Verification",
    "analyze",
    "analyze_many",
    "apply",
    "build_tables",
    "check_heuristic",
    "compare",
    "estimate",
    "hint",
    "label",
    "read_picture",
    "render",
    "render_many",
    "score",
    "scramble",
    "shorten",
    "shorten_many",
    "solve",
    "solve_many",
    "unload_tables",
    "verify",
    "verify_many",
]
