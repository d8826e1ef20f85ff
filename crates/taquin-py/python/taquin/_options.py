"""The command's flags as keyword arguments. They go to the library as one JSON request, and it checks their values."""

import difflib
import json
import numbers
import os
from collections.abc import Callable, Iterable, Mapping
from typing import Any, Literal, Protocol, TypeAlias, TypedDict, runtime_checkable

from . import _native
from ._progress import Progress
from ._text import BoardLike, as_list, as_text, board_value

Algorithm: TypeAlias = Literal[
    "auto", "bfs", "dfs", "iddfs", "ids", "dijkstra", "ucs", "bidirectional", "astar", "ida", "greedy", "beam"
]
Heuristic: TypeAlias = Literal["none", "hamming", "manhattan", "linear-conflict", "patterns"]
OwnHeuristic: TypeAlias = Callable[[tuple[Any, ...]], float]
"""Estimates the cost of solving a board, from its tiles in reading order. A blank is 0, and a wall is `"="`."""
Notation: TypeAlias = Literal["tiles", "blank", "numbers", "cells", "runs", "actions"]
StagesLike: TypeAlias = str | os.PathLike[str] | Iterable[BoardLike]
"""`"tiles"`, `"rows"` or `"fringe"`, or a method of your own: partial goals in a list, a text or a file."""
Size: TypeAlias = str | int | tuple[int, int]
FilePath: TypeAlias = str | os.PathLike[str]
Given: TypeAlias = Mapping[str, object]


@runtime_checkable
class CheckedHeuristic(Protocol):
    """What `check_heuristic` returns."""

    def _trusted(self) -> _native.Trusted: ...


class Rules(TypedDict, total=False):
    """What the puzzle is, and how its boards are written."""

    goal: BoardLike | None
    size: Size | None
    blank: str | int | None
    pairs: bool
    costs: Iterable[int] | None
    metric: Literal["single", "multi"] | None


class Resources(Rules, total=False):
    """What any search may use, and who hears of it."""

    threads: int | None
    memory: int | str | None
    progress: bool | Callable[[Progress], object] | None


class Limits(Resources, total=False):
    """The options of a search."""

    time_limit: float | None
    node_limit: int | None
    optimal: bool


class Options(Limits, total=False):
    """The options of a search whose method may be chosen."""

    algorithm: Algorithm | None
    heuristic: Heuristic | OwnHeuristic | CheckedHeuristic | None
    weight: float | None
    width: int | None
    order: str | None
    patterns: FilePath | None


_SWITCHES = frozenset({"all", "distinct", "optimal", "pairs", "quick", "undo"})
_BOARDS = frozenset({"goal", "stages"})


def checked(options: Given, known: frozenset[str], **own: object) -> dict[str, object]:
    """A call's options, whose names must be known, with its own arguments."""
    for name in options.keys() - known:
        close = difflib.get_close_matches(name, known, n=1)
        raise TypeError(f"unexpected keyword argument {name!r}" + (f": did you mean {close[0]!r}?" if close else ""))
    return plain(**options, **own)


def plain(**options: object) -> dict[str, object]:
    """These options as values that can be used twice or sent to a worker. None leaves one unset."""
    return {name: _plain(name, value) for name, value in options.items() if value is not None}


def _plain(name: str, value: object) -> object:
    if name in _SWITCHES:
        return bool(value)
    if name == "heuristic" and isinstance(value, CheckedHeuristic):
        return value._trusted()
    if name == "goal":
        return board_value(value)
    if name in ("patterns", "stages") and (text := as_text(value)) is not None:
        return text
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    items = as_list(value)
    if items is None:
        return value
    return list(map(board_value, items)) if name == "stages" else items


def request(given: Given) -> _native.Request:
    """The options that the library takes, once it has checked them. Functions stay on this side."""
    sent = {name: value for name, value in given.items() if not _stays(name, value)}
    return _native.Request(json.dumps({name: it if name in _BOARDS else _exact(it) for name, it in sent.items()}))


def _stays(name: str, value: object) -> bool:
    return name in ("progress", "trace", "heuristics") or (name == "heuristic" and is_own_heuristic(value))


def is_own_heuristic(value: object) -> bool:
    return callable(value) or isinstance(value, _native.Trusted)


def _exact(value: object) -> object:
    """Numbers go as text, since JSON has no NaN and would round a whole number above 2^64."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, list):
        return list(map(_exact, value))
    if isinstance(value, numbers.Real) and not isinstance(value, numbers.Integral):
        value = int(float(value)) if float(value).is_integer() else float(value)
    return str(value)


def setup(given: Given) -> _native.Setup:
    return _native.Setup(request(given))
