"""Random boards, and packs of them."""

from __future__ import annotations

import secrets
from typing import TYPE_CHECKING, Literal, TypeAlias, Unpack, overload

from . import _job, _options
from ._arrays import import_numpy, tile_array
from ._board import Board, written
from ._errors import InputError
from ._options import Limits, StagesLike

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Distance: TypeAlias = int | str | range | tuple[int, int]


class _Draw(Limits, total=False):
    seed: int | None
    distance: Distance | None
    distinct: bool
    walls: int | None
    stages: StagesLike | None
    solved: int | None


@overload
def scramble(
    *, count: None = None, each: None = None, array: Literal[False] = False, **options: Unpack[_Draw]
) -> Board: ...
@overload
def scramble(*, count: int, array: Literal[False] = False, **options: Unpack[_Draw]) -> list[Board]: ...
@overload
def scramble(*, each: int, array: Literal[False] = False, **options: Unpack[_Draw]) -> list[Board]: ...
@overload
def scramble(
    *, count: int | None = None, each: int | None = None, array: Literal[True], **options: Unpack[_Draw]
) -> NDArray[np.signedinteger]: ...
def scramble(
    *, count: int | None = None, each: int | None = None, array: bool = False, **options: Unpack[_Draw]
) -> Board | list[Board] | NDArray[np.signedinteger]:
    """A uniform solvable board that is not solved, or one exactly `distance` moves from the goal.

    `count` gives a list of them. `each` gives a pack: so many at each distance, in rising order.
    `distance` may be several: `"5,10..12"`, `"20.."`, `(8, 10)` with both ends, or `range(10, 31, 5)`.
    `distinct` gives no board twice, and `walls` draws so many for each board. With `stages`, the first `solved`
    stages of that method are done. `array` gives one NumPy array, of shape (boards, height, width).

    Boards are 4x4 unless `size` or `goal` says otherwise. A `seed` gives the same boards as the command.
    Raises `InputError` if there are too few such boards, and `LimitError` if they take too much time or memory.
    """
    if isinstance(span := options.get("distance"), range):
        options["distance"] = (span.start, span.stop - 1) if span.step == 1 else ",".join(map(str, span))
    given = _options.checked(options, _Draw.__optional_keys__, count=count, each=each)
    given.setdefault("seed", secrets.randbits(64))
    drawn = _draw_array(given) if array else _draw_list(given)
    return drawn[0] if count is None and each is None else drawn


def _draw_list(given: _options.Given) -> list[Board]:
    with _job.running(given, total=0) as job:
        boards = job.scramble()
    return list(map(written, boards))


def _draw_array(given: _options.Given) -> NDArray[np.signedinteger]:
    import_numpy("array=True")
    goal = written(_options.setup(given).goal())
    if "=" in goal or given.get("walls"):
        raise InputError("array=True cannot be combined with walls, which are not numbers")
    with _job.running(given, total=0) as job:
        tiles = job.scramble_tiles()
    return tile_array(tiles, (-1, len(goal.rows), len(goal.rows[0])))
