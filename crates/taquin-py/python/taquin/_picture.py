"""Reading a board from a photo or a screenshot."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, TypeAlias

from . import _native, _options
from ._arrays import import_numpy
from ._board import Board
from ._errors import InputError, warn
from ._record import Record
from ._text import BoardLike, as_list

PictureLike: TypeAlias = Any
"""A PNG, JPEG or WebP file by its name or its bytes, a Pillow image, or an array of 8-bit grey, RGB or RGBA pixels."""


@dataclass(frozen=True, kw_only=True, repr=False)
class OtherBoard(Record):
    """A board that follows the first in its picture."""

    board: Board
    corners: list[list[float]]


@dataclass(frozen=True, kw_only=True, repr=False)
class Reading(Record):
    """The first board in a picture. Notebooks draw it."""

    _PARTS: ClassVar[Mapping[str, type[Record]]] = {"others": OtherBoard}

    board: Board
    goal: Board
    """The goal to solve it to. If another tile than the last is missing, the blank has that tile's place."""
    corners: list[list[float]]
    """Where the tiles are: `[x, y]` in pixels, clockwise from the top left."""
    unsure: list[list[int]]
    """The cells that a person should check: `[row, column]`, from 0."""
    solvable: bool
    method: Literal["numbers", "finished", "edges"]
    others: list[OtherBoard]
    warnings: list[str]

    def _repr_svg_(self) -> str:
        return self.board._repr_svg_()


def read_picture(
    picture: PictureLike,
    *,
    size: _options.Size | None = None,
    finished: PictureLike | None = None,
    corners: str | Iterable[float] | Iterable[Iterable[float]] | None = None,
    goal: BoardLike | None = None,
    pairs: bool = False,
) -> Reading:
    """Finds the board in a picture and reads it.

    Tiles with no numbers need `size`, and are matched with the `finished` picture if there is one.
    `corners` are four rough points around the tiles, clockwise from the top left, for a board that is not found.
    With `pairs`, the second board in the picture is the goal.
    Raises `InputError` for a damaged picture, or one with no board.
    """
    request = _options.request(_options.plain(size=size, goal=goal, pairs=pairs))
    whole = None if finished is None else _open(finished)
    reading = Reading._of(_open(picture).read(whole, None if corners is None else _joined(corners), request))
    for warning in reading.warnings:
        warn(warning)
    return reading


def _joined(value: object) -> str:
    items = as_list(value)
    return str(value) if items is None else ",".join(map(_joined, items))


def _open(picture: PictureLike) -> _native.Picture:
    if isinstance(picture, str | os.PathLike):
        with open(picture, "rb") as file:
            picture = file.read(_native.Picture.MAX_BYTES + 1)
    if isinstance(picture, bytes | bytearray | memoryview):
        return _native.Picture.decode(bytes(picture))
    if hasattr(picture, "getexif"):
        from PIL import ImageOps

        image = ImageOps.exif_transpose(picture)
        if image.mode.startswith("I"):
            # Pillow would clip 16-bit levels, where a file's are scaled.
            image = image.convert("I").point(lambda level: level / 257)
        return _native.Picture.from_rgba(*image.size, image.convert("RGBA").tobytes())
    if hasattr(picture, "__array__"):
        return _of_array(picture)
    raise TypeError(f"a picture is a path, bytes, a Pillow image or an array, not {type(picture).__name__}")


def _of_array(picture: object) -> _native.Picture:
    import_numpy("an array of pixels")
    import numpy as np

    pixels = np.asarray(picture)
    if pixels.dtype != np.uint8 or pixels.ndim < 2 or pixels.shape[2:] not in ((), (1,), (3,), (4,)):
        raise InputError(f"pixels are uint8 of shape (height, width, 1, 3 or 4), not {pixels.dtype} of {pixels.shape}")
    pixels = np.atleast_3d(pixels)
    height, width, channels = pixels.shape
    rgba = np.full((height, width, 4), 255, np.uint8)
    rgba[..., : max(3, channels)] = pixels
    return _native.Picture.from_rgba(width, height, rgba.tobytes())
