"""Many boards and their moves on their way into the library. NumPy is needed only by the calls that give arrays."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from . import _native, _options
from ._board import read_value, written
from ._errors import InputError, warn
from ._text import as_list, as_text, board_value, each_boards_moves, moves_text

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

# An array goes to the library in pieces of this many cells, so that it is never copied whole and Ctrl-C is heard.
_CELLS_PER_PIECE = 2**18


def import_numpy(feature: str) -> None:
    try:
        import numpy  # noqa: F401
    except ImportError as error:
        raise ImportError(f"{feature} needs NumPy: pip install 'taquin[numpy]'") from error


def holds_many(boards: Any, given: _options.Given) -> bool:
    """Whether this is an array of boards. With two dimensions it is one board, unless `size` makes each row one."""
    shape = tuple(getattr(boards, "shape", ()))
    if len(shape) == 2 and "size" in given:
        rows = written(_options.setup({"size": given["size"]}).goal()).rows
        return shape != (len(rows), len(rows[0])) and shape[1] == sum(map(len, rows))
    return len(shape) == 3


def gather(boards: object, given: _options.Given, moves: object = None) -> _native.Batch:
    """Boards that share a size and a goal, with these moves for each, or else with those of their records."""
    setup = _options.setup(given)
    batch = _native.Batch(setup)
    if (text := as_text(boards)) is not None:
        batch.add_text(text)
    elif (numbers := _as_integers(boards)) is not None:
        if numbers.ndim not in (2, 3):
            raise InputError(f"boards have the shape (N, height, width) or (N, cells), not {numbers.shape}")
        for piece in _pieces(numbers):
            batch.add_numbers(piece, numbers.shape[-1], numbers.shape[1] if numbers.ndim == 3 else None)
    elif (items := as_list(boards)) is not None:
        for index, board in enumerate(items):
            try:
                case = read_value(board_value(board), setup)
            except InputError as error:
                raise InputError(f"the board at index {index}: {error}") from None
            batch.add_case(case)
    else:
        raise TypeError(f"boards are text, a path, a list or an array, not {type(boards).__name__}")
    if batch.warning:
        warn(batch.warning)
    if moves is not None:
        _set_moves(batch, moves, given)
    return batch


def _set_moves(batch: _native.Batch, moves: object, given: _options.Given) -> None:
    if len(shape := tuple(getattr(moves, "shape", ()))) > 2 and given.get("notation") != "cells":
        raise InputError(f"the moves have the shape (N, moves), not {shape}: take the argmax of one-hot actions")
    numbers = _as_integers(moves)
    if numbers is not None and numbers.shape[:1] == (batch.count,):
        has_zero = not numbers.all()
        batch.set_moves([])
        for piece in _pieces(numbers):
            batch.add_move_numbers(piece, numbers[0].size, given.get("notation") == "actions")
    else:
        each = each_boards_moves(moves, batch.count)
        has_zero = any(0 in (as_list(row) or ()) for row in each)
        batch.set_moves(list(map(moves_text, each)))
    # As tiles, a model's actions would be illegal moves, and it would seem to solve nothing.
    if has_zero and given.get("notation") not in ("actions", "cells"):
        raise InputError('0 is no tile: give notation="actions" if the moves are action indices, and pad with -1')


def _as_integers(values: object) -> NDArray[Any] | None:
    """The values as one array of integers, if that is what they are."""
    import numpy as np

    if not hasattr(values, "__array__"):
        return None
    array = np.asarray(values)
    return array if array.dtype.kind in "iu" and array.size else None


def _pieces(array: NDArray[Any]) -> Iterator[bytes]:
    """The array as 64-bit signed numbers, some rows at a time."""
    if (largest := int(array.max())) >= 2**63:
        index = int(array.argmax()) // math.prod(array.shape[1:])
        raise InputError(f"the row at index {index}: {largest} is too large for a tile or a move")
    step = max(1, _CELLS_PER_PIECE // array[0].size)
    return (array[start : start + step].astype("int64").tobytes() for start in range(0, len(array), step))


def tile_array(tiles: bytearray, shape: tuple[int, ...]) -> NDArray[np.signedinteger]:
    """The library's 16-bit tiles as a signed array, so that differences do not wrap."""
    import numpy as np

    array = np.frombuffer(tiles, np.uint16).reshape(shape)
    return array.view(np.int16) if array.max(initial=0) < 2**15 else array.astype(np.int32)
