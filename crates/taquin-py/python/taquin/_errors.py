"""The package's exceptions and warnings. The messages are the library's."""

from __future__ import annotations

import json
import sys
import warnings
from collections.abc import Sequence
from types import FrameType
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ._answers import Answer, Refusal


class TaquinError(Exception):
    """The base of taquin's errors."""

    __module__ = "taquin"


class InputError(TaquinError, ValueError):
    """A board, a list of moves or an option is at fault."""

    __module__ = "taquin"

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line
        """The place of a faulty board in its text, from 1."""


class UnsolvableError(InputError):
    """The board is well formed, but no moves lead to the goal."""

    __module__ = "taquin"

    remedies: Sequence[dict[str, Any]] = ()
    """What would make it solvable: `{"kind": "goal", "goal": name}` or `{"kind": "swap", "cells": …, "tiles": …}`."""


class LimitError(TaquinError):
    """A limit came before there was anything to return, such as a solution or a proof that there is none."""

    __module__ = "taquin"

    stopped_by: str | None = None
    """Which limit ended a solve."""


class CheckpointError(TaquinError):
    """A checkpoint cannot be read or written, is damaged, or is for another puzzle. It is left as it was."""

    __module__ = "taquin"


class ClusterError(TaquinError):
    """A worker has another version of taquin, sent a damaged result, or keeps dying."""

    __module__ = "taquin"


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a search, and this is what it had found."""

    __module__ = "taquin"

    def __init__(self, answers: Sequence[Answer | Refusal] = ()) -> None:
        super().__init__()
        self.answers = list(answers)
        """The answers to the first boards, or to the only one. The last may be `bounded`."""


def refused(name: str, report: str, is_in_goal: bool) -> TaquinError:
    """The exception of this name for one of the library's refusals. The native module calls this."""
    fields = json.loads(report)
    message, line = fields["message"], fields.get("line")
    if is_in_goal:
        message, line = f"goal: {message.removeprefix('goal: ')}", None
    error: TaquinError = globals()[name](message)
    if isinstance(error, InputError):
        error.line = line
    if isinstance(error, UnsolvableError):
        error.remedies = fields.get("remedies", [])
    if isinstance(error, LimitError):
        error.stopped_by = fields.get("stopped_by")
    return error


def warn(message: str) -> None:
    """Warns at the first line outside this package."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in ("taquin", "contextlib"):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, stacklevel=level)
