"""Boards: reading one or many, and the string that they come back as."""

import json
import os
from typing import Any, Self

from . import _native, _options
from ._errors import InputError, warn
from ._text import BoardLike, as_list, as_text, board_text


class Board(str):
    """A board in the written form, `1 2 3/4 5 6/7 8 0`. Notebooks show it as a picture."""

    __slots__ = ()
    __module__ = "taquin"

    def __new__(cls, board: BoardLike, *, size: str | int | tuple[int, int] | None = None) -> Self:
        """Reads a board in any form. Whether its tiles suit a goal is checked only when it is solved."""
        return str.__new__(cls, _options.setup({"size": size}).read_one(board_text(board)).start)

    @property
    def rows(self) -> list[list[int]]:
        """The tiles, with 0 for a blank."""
        return [[int(tile) for tile in row.split()] for row in self.split("/") if row]

    def _repr_svg_(self) -> str:
        return _options.setup({}).read_one(self).render("", "tiles")


def written(text: str) -> Board:
    """A board that the library wrote, which needs no reading."""
    return str.__new__(Board, text)


def read_one(board: object, setup: _native.Setup, *, solvable: bool = True) -> _native.Entry:
    """The only board of a source. Unless `solvable` is false, it must make a puzzle."""
    text = board_text(board)
    try:
        entry = setup.read_one(text)
        if solvable:
            entry.check()
    except InputError as error:
        if isinstance(board, os.PathLike) or "\n" in text.strip():
            place = f"{os.fspath(board)}, " if isinstance(board, os.PathLike) else ""
            error.args = (f"{place}line {error.line}: {error}",)
        _explain_file_name(board, error)
        raise
    if entry.warning:
        warn(entry.warning)
    return entry


def read_many(boards: object, setup: _native.Setup) -> list[_native.Entry | dict[str, Any]]:
    """Each board of a text, a file or a list, or the fields of its refusal."""
    if (text := as_text(boards)) is not None:
        found = setup.read(text)
        if len(found) == 1 and isinstance(found[0], str) and _is_file_name(boards):
            read_one(boards, setup)
        return [_sift(entry) for entry in found]
    items = as_list(boards)
    if items is None:
        raise TypeError(f"boards are text, a path, a list or an array, not {type(boards).__name__}")
    return [_read_item(board, setup, number) for number, board in enumerate(items, 1)]


def _read_item(board: object, setup: _native.Setup, number: int) -> _native.Entry | dict[str, Any]:
    try:
        found = _sift(setup.read_one(board_text(board)))
    except InputError as error:
        found = {"status": "error", "message": str(error)}
    return found | {"line": number} if isinstance(found, dict) else found


def _sift(entry: _native.Entry | str) -> _native.Entry | dict[str, Any]:
    if not isinstance(entry, str):
        if entry.warning:
            warn(f"{entry.start}: {entry.warning}")
        if (refusal := entry.refusal) is None:
            return entry
        entry = refusal
    fields: dict[str, Any] = json.loads(entry)
    return fields


def _is_file_name(source: object) -> bool:
    return isinstance(source, str) and (os.path.isfile(source) or source.endswith((".txt", ".csv")))


def _explain_file_name(source: object, error: InputError) -> None:
    if _is_file_name(source):
        error.args = (f"{error}; a string is a board's text, so give a file as pathlib.Path({source!r})",)
