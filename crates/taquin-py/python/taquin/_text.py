"""Turns Python values into the text that the library reads, so that there is one reader."""

import os
import re
from collections.abc import Iterable, Mapping, Set
from pathlib import Path
from typing import TypeAlias

from . import _native
from ._errors import InputError

BoardLike: TypeAlias = str | os.PathLike[str] | Iterable[object]
"""Text in any form that the command reads, a file of it, rows of tiles, or a flat list of them."""

MovesLike: TypeAlias = str | os.PathLike[str] | Iterable[str | int]
"""Text in any notation, a file of it, or a list of moves."""

_WORD = re.compile(r"[\w.*+-]+")


def as_text(source: object) -> str | None:
    """The text of a string, of bytes or of a file. Other things have none."""
    if isinstance(source, os.PathLike):
        source = Path(source).read_bytes()
    if isinstance(source, str):
        # A string that was read with surrogate escapes is not UTF-8. The reader will name the bad word.
        return source.encode(errors="replace").decode()
    return _native.decode(source) if isinstance(source, bytes) else None


def as_list(value: object) -> list[object] | None:
    """The items of a list, an array, a table or anything else that has an order."""
    if isinstance(value, int | str | bytes | Mapping | Set):
        return None
    if hasattr(value, "to_numpy"):
        value = value.to_numpy()
    if hasattr(value, "tolist"):
        value = value.tolist()
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else None


def board_text(board: object) -> str:
    if (text := as_text(board)) is not None:
        return text
    items = as_list(board)
    if items is None:
        raise TypeError(f"a board is text, a path, a list or an array, not {type(board).__name__}")
    rows = [as_list(item) for item in items]
    if all(row is None for row in rows):
        return _row_text(items)
    for number, row in enumerate(rows, 1):
        if not row:
            raise InputError(f"row {number} is not a list of tiles")
    return "".join(_row_text(row) + "/" for row in rows if row)


def _row_text(cells: list[object]) -> str:
    words = ["0" if cell is None else str(cell) for cell in cells]
    for word in words:
        # Separators inside a cell would silently change the board's shape.
        if not (word.isdigit() or _WORD.fullmatch(word)):
            raise InputError(f"`{word[:24]}` is not a tile or a blank")
    return " ".join(words)


def moves_text(moves: object) -> str:
    if (text := as_text(moves)) is not None:
        return text
    items = as_list(moves)
    if items is None:
        raise TypeError(f"moves are text, a path or a list, not {type(moves).__name__}")
    return " ".join(map(str, items))
