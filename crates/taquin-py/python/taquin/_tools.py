"""Scrambles, checking and pictures."""

import json
import secrets
from typing import Unpack, overload

from . import _job, _options
from ._answers import Verification
from ._board import Board, read_one, written
from ._errors import UnsolvableError
from ._options import Limits, Notation, Rules
from ._text import BoardLike, MovesLike, moves_text


@overload
def scramble(
    *, count: None = None, seed: int | None = None, distance: int | None = None, **options: Unpack[Limits]
) -> Board: ...
@overload
def scramble(
    *, count: int, seed: int | None = None, distance: int | None = None, **options: Unpack[Limits]
) -> list[Board]: ...
def scramble(
    *, count: int | None = None, seed: int | None = None, distance: int | None = None, **options: Unpack[Limits]
) -> Board | list[Board]:
    """A uniform solvable board, or one exactly `distance` moves from the goal. With `count`, a list of them.

    Boards are 4x4 unless `size` or `goal` says otherwise. A seed gives the same boards as the command, for good.
    Raises `InputError` if no board is that far away, and `LimitError` if none was found in time.
    """
    _options.check_names(options, Limits.__optional_keys__)
    total = 1 if count is None else _options.whole("count", count, most=2**32 - 1)
    seed = secrets.randbits(64) if seed is None else _options.whole("seed", seed)
    distance = None if distance is None else _options.whole("distance", distance)
    with _job.running(options, total=total) as job:
        boards = _job.solver(options).scramble(job, _options.setup(options).solved(), total, seed, distance)
    return written(boards[0]) if count is None else list(map(written, boards))


def verify(
    board: BoardLike, moves: MovesLike | None = None, *, notation: Notation = "tiles", **rules: Unpack[Rules]
) -> Verification:
    """Tells whether the moves solve the board, or with no moves, whether it is solvable.

    Moves may be in any notation. `notation` settles only what the text cannot, such as whether letters are the blank's.
    """
    _options.check_names(rules, Rules.__optional_keys__)
    try:
        entry = read_one(board, _options.setup(rules))
    except UnsolvableError as error:
        return Verification(solvable=False, solved=None if moves is None else False, message=str(error))
    fields = {} if moves is None else json.loads(entry.verify(moves_text(moves), notation))
    return Verification(solvable=True, **fields)


def render(board: BoardLike, moves: MovesLike = "", *, notation: Notation = "tiles", **rules: Unpack[Rules]) -> str:
    """An SVG picture of a board, animated if there are moves."""
    _options.check_names(rules, Rules.__optional_keys__)
    return read_one(board, _options.setup(rules), solvable=False).render(moves_text(moves), notation)
