"""The package's exceptions and warnings. The messages are the library's."""

import json
import sys
import warnings
from collections.abc import Mapping, Sequence
from types import FrameType, MappingProxyType
from typing import Any


class TaquinError(Exception):
    """The base of taquin's errors."""

    __module__ = "taquin"

    answers: Sequence[Any] = ()
    """What a batch or a cluster had found before the error, as in `Interrupted`."""
    _report: Mapping[str, Any] = MappingProxyType({"status": "error"})
    """The JSON object that stands in for the board's answer."""


class InputError(TaquinError, ValueError):
    """A board, a list of moves or an option is at fault."""

    __module__ = "taquin"

    line: int | None = None
    """The place of a faulty board in its text or its list, from 1."""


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
    """A checkpoint is in use, cannot be read or written, is damaged, or is for another puzzle. It is left as it was."""

    __module__ = "taquin"


class ClusterError(TaquinError):
    """The scheduler is gone, or a worker has another version of taquin, sent a damaged result, or keeps dying."""

    __module__ = "taquin"


def refused(name: str, report: str, is_in_goal: bool) -> TaquinError:
    """The exception of this name for one of the library's refusals. The native module calls this."""
    fields = json.loads(report)
    if is_in_goal:
        fields |= {"message": f"goal: {fields['message'].removeprefix('goal: ')}", "line": None}
    error: TaquinError = globals()[name](fields["message"])
    error._report = fields
    for attribute in ("line", "remedies", "stopped_by"):
        if attribute in fields and hasattr(error, attribute):
            setattr(error, attribute, fields[attribute])
    return error


def warn(message: str) -> None:
    """Warns at the first line outside this package."""
    level = 1
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_globals.get("__name__", "").partition(".")[0] in ("taquin", "contextlib"):
        level, frame = level + 1, frame.f_back
    warnings.warn(message, stacklevel=level)
