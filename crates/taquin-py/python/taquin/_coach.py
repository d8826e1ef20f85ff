"""What to play next."""

from typing import Unpack

from . import _job, _native, _options
from ._answers import Hint
from ._board import read_one
from ._options import Limits, StagesLike
from ._text import BoardLike


class Coach:
    """Gives hints through a game, and remembers what it has found. The options hold for every hint.

    After a hint was followed, the next `quick` one needs no search, and the moves to go never rise.
    """

    __module__ = "taquin"

    def __init__(self, *, stages: StagesLike | None = None, **options: Unpack[Limits]) -> None:
        self._given = _options.checked(options, Limits.__optional_keys__, stages=stages)
        self._setup = _options.setup(self._given)
        self._memory = _native.Coach()

    def hint(self, board: BoardLike, *, quick: bool = False) -> Hint:
        """Every first move of an optimal solution from the board that the game has come to, or with `quick`, one."""
        case = read_one(board, self._setup)
        with _job.running(self._given | _options.plain(quick=quick)) as job:
            return Hint._of(job.call("hint", case) if "stages" in self._given else self._memory.hint(job, case))


def hint(board: BoardLike, *, quick: bool = False, stages: StagesLike | None = None, **options: Unpack[Limits]) -> Hint:
    """Finds every first move of an optimal solution, or with `quick`, one. For a whole game, keep a `Coach`.

    With `stages`, the hint is for the first stage that is not done.
    """
    return Coach(stages=stages, **options).hint(board, quick=quick)
