"""A fast optimal solver for sliding-tile puzzles.

>>> import taquin
>>> answer = taquin.solve([[1, 2, 3], [4, 5, 6], [0, 7, 8]])
>>> answer.status, answer.moves
('optimal', 'LL')
"""

from ._answers import Answer, Hint, Refusal, Verification
from ._board import Board
from ._errors import (
    CheckpointError,
    ClusterError,
    InputError,
    Interrupted,
    LimitError,
    TaquinError,
    UnsolvableError,
)
from ._native import VERSION as _VERSION
from ._progress import Progress
from ._solving import build_tables, estimate, hint, solve, solve_many, unload_tables
from ._tools import render, scramble, verify

__version__ = _VERSION

__all__ = [
    "Answer",
    "Board",
    "CheckpointError",
    "ClusterError",
    "Hint",
    "InputError",
    "Interrupted",
    "LimitError",
    "Progress",
    "Refusal",
    "TaquinError",
    "UnsolvableError",
    "Verification",
    "build_tables",
    "estimate",
    "hint",
    "render",
    "scramble",
    "solve",
    "solve_many",
    "unload_tables",
    "verify",
]
