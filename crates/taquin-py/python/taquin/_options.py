"""The command's flags as keyword arguments: their types, their checks, and the native objects that they make."""

import difflib
import math
import numbers
import os
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Literal, TypeAlias, TypedDict

from . import _native
from ._errors import InputError
from ._progress import Progress
from ._text import BoardLike, as_list, board_text

Algorithm: TypeAlias = Literal["auto", "bfs", "dijkstra", "astar", "ida", "greedy"]
Heuristic: TypeAlias = Literal["hamming", "manhattan", "linear-conflict", "patterns"]
Notation: TypeAlias = Literal["tiles", "blank", "numbers", "cells", "runs"]
FilePath: TypeAlias = str | os.PathLike[str]
Given: TypeAlias = Mapping[str, object]


class Rules(TypedDict, total=False):
    """What the puzzle is."""

    goal: BoardLike | None
    size: str | int | tuple[int, int] | None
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
    heuristic: Heuristic | None
    weight: float | None


def check_names(given: Given, known: frozenset[str]) -> None:
    for name in given.keys() - known:
        close = difflib.get_close_matches(name, known, n=1)
        raise TypeError(f"unexpected keyword argument {name!r}" + (f": did you mean {close[0]!r}?" if close else ""))


def whole(name: str, value: object, least: int = 0, most: int = 2**64 - 1) -> int:
    """A whole number, which may be written like 1e6."""
    if isinstance(value, numbers.Integral) or (isinstance(value, float) and value.is_integer()):
        number = int(value)
        if least <= number <= most:
            return number
    raise InputError(f"{name} must be a whole number from {least} to {most}, not {value!r}")


def real(name: str, value: object) -> float | None:
    if value is None:
        return None
    if isinstance(value, numbers.Real) and 0 <= float(value) < math.inf:
        return float(value)
    raise InputError(f"{name} must be a finite number of at least 0, not {value!r}")


def setup(given: Given) -> _native.Setup:
    goal, size, costs = given.get("goal"), given.get("size"), given.get("costs")
    if isinstance(size, numbers.Integral):
        size = (size, size)
    if sides := as_list(size):
        size = "x".join(map(str, sides))
    if costs is not None and (costs := as_list(costs)) is None:
        raise InputError("costs must be a list: what a move of tile 1, 2, ... costs")
    return _native.Setup(
        "standard" if goal is None else board_text(goal),
        None if size is None else str(size),
        None if costs is None else [whole("a cost", cost, most=2**32 - 1) for cost in costs],
        str(given.get("metric") or "single"),
    )


def settings(given: Given) -> dict[str, object]:
    """The limits and the method, as a native job takes them."""
    time_limit, node_limit = real("time_limit", given.get("time_limit")), given.get("node_limit")
    if given.get("optimal") and (time_limit, node_limit) != (None, None):
        raise InputError("optimal=True means no limit, so it cannot be combined with time_limit or node_limit")
    return {
        "time_limit": time_limit,
        "node_limit": None if node_limit is None else whole("node_limit", node_limit),
        "optimal": bool(given.get("optimal")),
        "algorithm": given.get("algorithm") or "auto",
        "heuristic": given.get("heuristic"),
        "weight": real("weight", given.get("weight")),
        "checkpoint": given.get("checkpoint"),
    }


def resources(given: Given) -> dict[str, int | None]:
    return {"threads": _threads(given), "memory": _memory(given)}


def _threads(given: Given) -> int | None:
    count = given.get("threads")
    return None if count is None else whole("threads", count, least=1, most=2**31 - 1)


def _memory(given: Given) -> int | None:
    size = given.get("memory")
    if size is None:
        return None
    found = re.fullmatch(r"(\d+\.?\d*) ?(?:([kmgt])i?)?b?", str(size).strip().lower())
    count = int(float(found[1]) * 1024 ** " kmgt".index(found[2] or " ")) if found else 0
    if not 2**20 <= count < 2**64:
        raise InputError(f"memory must be a size of at least 1M, such as '500M' or '2G', or bytes; not {size!r}")
    return count
