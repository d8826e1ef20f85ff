from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import taquin

FIXTURES = Path(__file__).parents[2] / "taquin-picture" / "tests" / "fixtures"
NUMBERS = FIXTURES / "numbers.png"
BOARD = "4 1 3/7 2 6/0 5 8"


def test_every_form_of_a_picture_gives_its_board():
    image = Image.open(NUMBERS)
    arrays = [np.asarray(image.convert(mode)) for mode in ("L", "RGB", "RGBA")]
    deep = Image.fromarray(arrays[0].astype(np.uint16) * 257)
    for picture in (NUMBERS, str(NUMBERS), NUMBERS.read_bytes(), image, deep, *arrays):
        reading = taquin.read_picture(picture)
        assert (reading.board, reading.solvable, reading.method) == (BOARD, True, "numbers")
    assert taquin.solve(reading.board, goal=reading.goal).length == 6


def test_a_second_board_is_listed_and_can_be_the_goal():
    pixels = np.asarray(Image.open(NUMBERS))
    reading = taquin.read_picture(np.hstack([pixels, pixels]), pairs=True)
    assert (reading.goal, [other.board for other in reading.others]) == (BOARD, [BOARD])


def test_a_picture_puzzle_with_its_finished_picture_and_corners():
    corners = [(30, 60), (278, 60), (278, 308), (30, 308)]
    reading = taquin.read_picture(FIXTURES / "pieces.png", size=3, finished=FIXTURES / "finished.png", corners=corners)
    assert (reading.board, reading.method) == (BOARD, "finished")


@pytest.mark.parametrize(
    ("picture", "options", "cause"),
    [
        (NUMBERS.read_bytes()[:200], {}, "damaged"),
        (b"1 2/3 0", {}, "PNG"),
        (np.zeros((200, 200), np.uint8), {}, "no board"),
        (np.zeros((200, 200)), {}, "uint8"),
        (NUMBERS, {"corners": [1, 2]}, "corners"),
    ],
    ids=["cut", "text", "black", "floats", "corners"],
)
def test_a_bad_picture_names_its_cause(picture, options, cause):
    with pytest.raises(taquin.InputError, match=cause):
        taquin.read_picture(picture, **options)


def test_a_picture_is_not_solved_unseen():
    with pytest.raises(taquin.InputError, match="read_picture"):
        taquin.solve(NUMBERS)
