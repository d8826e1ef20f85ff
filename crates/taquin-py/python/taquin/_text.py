"""Turns Python values into what the library reads: text, or lists that are never guessed at."""

import math
import numbers
import os
from collections.abc import Iterable, Mapping, Sequence, Set
from pathlib import Path
from typing import Any, TypeAlias

from . import _native
from ._errors import InputError

BoardLike: TypeAlias = str | os.PathLike[str] | Iterable[object]
"""Text in any form that the command reads, a file of it, rows of tiles, or a flat list of them."""

MovesLike: TypeAlias = str | os.PathLike[str] | Iterable[str | int]
"""Text in any notation, a file of it, or a list of moves."""

ManyMoves: TypeAlias = str | os.PathLike[str] | Iterable[object]
"""The moves of each of several boards: the items of a list or an array, or the lines of a text or a file."""


def as_text(source: object) -> str | None:
    """The text of a string, of bytes or of a file. Other things have none."""
    if isinstance(source, os.PathLike):
        source = Path(source).read_bytes()
    if isinstance(source, str):
        return source
    if not isinstance(source, bytes):
        return None
    if _native.is_picture(source):
        raise InputError("this is a picture: taquin.read_picture gives its board, and the cells to check")
    return _native.decode(source)


def as_list(value: object) -> list[object] | None:
    """The items of a list, an array, a table or anything else that has an order."""
    if isinstance(value, int | str | bytes | Mapping | Set):
        return None
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    if hasattr(value, "tolist"):
        value = value.tolist()
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else None


def board_value(board: object) -> str | list[object]:
    """A board's text, or its cells or rows as values that JSON can hold."""
    if (text := as_text(board)) is not None:
        return text
    items = as_list(board)
    if items is None:
        raise TypeError(f"a board is text, a path, a list or an array, not {type(board).__name__}")
    return [_cell(item) if (row := as_list(item)) is None else list(map(_cell, row)) for item in items]


def _cell(cell: object) -> object:
    if cell is None or type(cell) is int:
        return cell
    if (
        isinstance(cell, numbers.Real)
        and not isinstance(cell, bool)
        and math.isfinite(cell)
        and cell == math.floor(cell)
    ):
        return math.floor(cell)
    return str(cell)


def moves_text(moves: object) -> str:
    """Moves as the library reads them. Negative numbers at the end of a list are padding."""
    if (text := as_text(moves)) is not None:
        return text
    items = as_list(moves)
    if items is None:
        raise TypeError(f"moves are text, a path or a list, not {type(moves).__name__}")
    cells = list(map(_cell, items))
    while cells and isinstance(last := cells[-1], int) and last < 0:
        cells.pop()
    return " ".join(map(str, cells))


def optional_moves(moves: object) -> str | None:
    return None if moves is None else moves_text(moves)


def each_boards_moves(moves: object, count: int) -> list[Any]:
    """The moves of each of `count` boards, for `moves_text`. None, as a `Refusal` has, is no moves."""
    items: Sequence[object] | None
    if (text := as_text(moves)) is None:
        items = as_list(moves)
    else:
        items = [text] if count == 1 else _native.lines_of_moves(text)
        items = items if any(items[count:]) else items[:count]
    if items is None:
        raise TypeError(f"the boards' moves are text, a path, a list or an array, not {type(moves).__name__}")
    if len(items) != count:
        raise InputError(f"there are {count} boards, but moves for {len(items)}")
    return ["" if item is None else [item] if isinstance(item, numbers.Real) else item for item in items]
