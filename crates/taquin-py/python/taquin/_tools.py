"""Playing, checking, estimating and drawing. The first three also take an array of boards, and then give one."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING, Any, Unpack, overload

from . import _datasets, _job, _native, _options
from ._answers import Refusal, Verification
from ._arrays import holds_many
from ._board import Board, drawn, every_case, read_many, read_one, written
from ._options import Heuristic, Limits, Notation, Resources, Rules, StagesLike
from ._text import BoardLike, ManyMoves, MovesLike, moves_text, optional_moves

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


@overload
def verify(
    board: NDArray[Any], moves: ManyMoves | None = None, *, notation: Notation = "tiles", **options: Unpack[Limits]
) -> Any: ...
@overload
def verify(
    board: BoardLike, moves: MovesLike | None = None, *, notation: Notation = "tiles", **options: Unpack[Limits]
) -> Verification: ...
def verify(
    board: BoardLike, moves: object = None, *, notation: Notation = "tiles", **options: Unpack[Limits]
) -> Verification | NDArray[np.bool_]:
    """Tells whether the moves solve the board, or with no moves, whether it is solvable.

    Moves may be in any notation. `notation` settles only what the text cannot, such as whether letters are the blank's.
    With walls and several blanks only a search tells what is solvable, and a limit that comes first is a `LimitError`.
    """
    given = _options.checked(options, Limits.__optional_keys__, notation=notation)
    if holds_many(board, given):
        return _datasets.verify_array(board, moves, given)
    given |= _options.plain(moves=optional_moves(moves))
    case = read_one(board, _options.setup(given), _native.Case.check_tiles)
    return Verification._of(_call("verify", case, given, may_search="=" in case.start))


def verify_many(
    boards: BoardLike, moves: ManyMoves | None = None, *, notation: Notation = "tiles", **options: Unpack[Limits]
) -> list[Verification | Refusal]:
    """Verifies each board of a list, a text or a file: with its own item of `moves`, or else its record's moves."""
    given = _options.checked(options, Limits.__optional_keys__, notation=notation)
    return _job.each("verify", Verification, boards, given, moves)


@overload
def apply(
    board: NDArray[Any], moves: ManyMoves, *, undo: bool = False, notation: Notation = "tiles", **rules: Unpack[Rules]
) -> Any: ...
@overload
def apply(
    board: BoardLike, moves: MovesLike, *, undo: bool = False, notation: Notation = "tiles", **rules: Unpack[Rules]
) -> Board: ...
def apply(
    board: BoardLike, moves: object, *, undo: bool = False, notation: Notation = "tiles", **rules: Unpack[Rules]
) -> Board | NDArray[np.signedinteger]:
    """The board after the moves, or with `undo`, the board before them. An illegal move is an `InputError`.

    `board` may be a goal's name, with `size`.
    """
    given = _options.checked(rules, Rules.__optional_keys__, undo=undo, notation=notation)
    if holds_many(board, given):
        return _datasets.apply_to_array(board, moves, given)
    given["moves"] = moves_text(moves)
    if isinstance(board, str) and board.replace("-", "").isalpha():
        reply = _options.request({**given, "board": board}).call("apply")
    else:
        reply = _call("apply", read_one(board, _options.setup(given), _native.Case.check_tiles), given)
    return written(json.loads(reply)["board"])


@overload
def estimate(board: NDArray[Any], heuristic: Heuristic = "manhattan", **options: Unpack[Resources]) -> Any: ...
@overload
def estimate(board: BoardLike, heuristic: Heuristic = "manhattan", **options: Unpack[Resources]) -> int: ...
def estimate(
    board: BoardLike, heuristic: Heuristic = "manhattan", **options: Unpack[Resources]
) -> int | NDArray[np.int64]:
    """A heuristic's value for a board, which is never above the cost of its best solution."""
    given = _options.checked(options, Resources.__optional_keys__, heuristic=str(heuristic))
    if holds_many(board, given):
        return _datasets.estimate_array(board, given)
    return int(_call("estimate", read_one(board, _options.setup(given)), given, may_search=heuristic == "patterns"))


def render(
    board: BoardLike,
    moves: MovesLike | None = None,
    *,
    notation: Notation = "tiles",
    stages: StagesLike | None = None,
    **rules: Unpack[Rules],
) -> str:
    """An SVG picture of a board, animated if it has moves. `stages` dims the tiles that are placed."""
    given = _options.checked(
        rules, Rules.__optional_keys__, moves=optional_moves(moves), notation=notation, stages=stages
    )
    return drawn(read_one(board, _options.setup(given), check=None), given)


def render_many(boards: BoardLike, **rules: Unpack[Rules]) -> str:
    """One SVG picture of the boards of a list, an array, a text or a file, such as a pack of levels."""
    given = _options.checked(rules, Rules.__optional_keys__)
    cases = every_case(read_many(boards, _options.setup(given)))
    with _job.running(given) as job:
        return job.sheet(cases)


def _call(name: str, case: _native.Case, given: _options.Given, *, may_search: bool = False) -> str:
    """A call that does not search takes less time than a job takes to start."""
    if not may_search:
        return case.call(name, _options.request(given))
    with _job.running(given) as job:
        return job.call(name, case)
