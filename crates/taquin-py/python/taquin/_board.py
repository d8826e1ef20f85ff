"""Boards: reading one or many, and the string that they come back as."""

import json
import os
from collections.abc import Callable
from typing import Any, Self

from . import _native, _options
from ._errors import InputError, warn
from ._text import BoardLike, as_list, as_text, board_value


class Board(str):
    """A board in the written form, `1 2 3/4 5 6/7 8 0`. Notebooks show it as a picture."""

    __slots__ = ()
    __module__ = "taquin"

    def __new__(cls, board: BoardLike, *, size: _options.Size | None = None, blank: str | int | None = None) -> Self:
        """Reads a board in any form. Whether its tiles suit a goal is checked only when it is solved."""
        setup = _options.setup(_options.plain(size=size, blank=blank))
        return str.__new__(cls, read_value(board_value(board), setup).start)

    @property
    def rows(self) -> list[list[Any]]:
        """The tiles, with 0 for a blank. A wall is `"="`, and a goal's cell where anything may end is `"?"`."""
        return [[int(cell) if cell.isdigit() else cell for cell in row.split()] for row in self.split("/") if row]

    def _repr_svg_(self) -> str:
        return drawn(_options.setup({}).read_one(self), {})


def written(text: str) -> Board:
    """A board that the library wrote, which needs no reading."""
    return str.__new__(Board, text)


def drawn(case: _native.Case, given: _options.Given) -> str:
    """The SVG of a board, and of the moves among these options."""
    svg: str = json.loads(case.call("render", _options.request(given)))["svg"]
    return svg


def read_value(board: str | list[object], setup: _native.Setup, place: int | None = None) -> _native.Case:
    """Reads what `board_value` gave. Its `place` in a list stands in for its line."""
    return setup.read_one(board, place) if isinstance(board, str) else setup.read_list(json.dumps(board), place)


def read_one(
    board: object, setup: _native.Setup, check: Callable[[_native.Case], None] | None = _native.Case.check
) -> _native.Case:
    """The only board of a source. By default it must make a puzzle."""
    value = board_value(board)
    try:
        case = read_value(value, setup)
        if check:
            check(case)
    except InputError as error:
        if isinstance(board, os.PathLike) or (isinstance(value, str) and "\n" in value.strip()):
            place = f"{os.fspath(board)}, " if isinstance(board, os.PathLike) else ""
            error.args = (f"{place}line {error.line}: {error}",)
        if _is_file_name(board):
            error.args = (f"{error}; a string is a board's text, so give a file as pathlib.Path({board!r})",)
        if isinstance(value, list) and value and isinstance(value[0], str) and "/" in value[0]:
            error.args = (f"{error}; this call takes one board, and those named like solve_many take a list of them",)
        raise
    if case.warning:
        warn(case.warning)
    return case


def read_many(boards: object, setup: _native.Setup) -> list[_native.Case | InputError]:
    """Each board of a text, a file or a list, or why it cannot be read. It need not make a puzzle."""
    if (text := as_text(boards)) is not None:
        found = setup.read(text)
        if len(found) == 1 and isinstance(found[0], InputError) and _is_file_name(boards):
            read_one(boards, setup)
    elif (items := as_list(boards)) is not None:
        found = [_read_item(board, setup, number) for number, board in enumerate(items, 1)]
    else:
        raise TypeError(f"boards are text, a path, a list or an array, not {type(boards).__name__}")
    for case in found:
        if isinstance(case, _native.Case) and case.warning:
            warn(f"{case.start}: {case.warning}")
    return found


def _read_item(board: object, setup: _native.Setup, number: int) -> _native.Case | InputError:
    try:
        return read_value(board_value(board), setup, number)
    except InputError as error:
        error.line = number
        return error


def read_solvable(boards: object, setup: _native.Setup) -> list[_native.Case | InputError]:
    """Like `read_many`, with an error in the place of each board that makes no puzzle."""
    return [_checked(item) if isinstance(item, _native.Case) else item for item in read_many(boards, setup)]


def _checked(case: _native.Case) -> _native.Case | InputError:
    try:
        case.check()
    except InputError as error:
        return error
    return case


def every_case(read: list[_native.Case | InputError]) -> list[_native.Case]:
    """The boards for a call that needs them all. It raises the first error."""
    for item in read:
        if isinstance(item, InputError):
            item.args = (f"line {item.line}: {item}",)
            raise item
    return [item for item in read if isinstance(item, _native.Case)]


def _is_file_name(source: object) -> bool:
    return isinstance(source, str) and (os.path.isfile(source) or source.endswith((".txt", ".csv", ".json", ".jsonl")))
