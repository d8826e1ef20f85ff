"""Alphabets to write numbers in: fonts, coarse pixels, seven segments and handwriting."""

import random
import string
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from surfaces import chance

# Each character is a mask, cut to its own width and twice as high as a digit, which stands in the middle.
Alphabet = dict[str, Image.Image]
DIGIT_HEIGHT = 40
SYMBOL_FONTS = ("D050000L", "StandardSymbols", "Initials", "LinBiolinum_K", "LinLibertine_I", "OCRBE", "OCRBX")

# The ends of the seven segments, and the segments of each digit.
SEGMENTS = {"a": "0090", "b": "9094", "c": "9498", "d": "0898", "e": "0408", "f": "0004", "g": "0494"}
LIT = ["abcdef", "bc", "abged", "abgcd", "fgbc", "afgcd", "afgecd fgecd", "abc fabc", "abcdefg", "abcdfg abcfg"]
# Ways to write each digit: strokes through points, each an x and a y from 0 to 9.
PEN_PATHS = [
    ["40 12 05 18 49 78 95 82 40", "60 21 05 28 59 87 93 60 31"],
    ["40 49", "22 50,50 59", "22 50,50 59,29 89", "14 60,60 59"],
    ["12 30 70 83 56 09,09 99", "12 40 71 74 48 19 07 26 58 99", "11 50 72 46 19,19 58 98"],
    ["11 40 71 72 34,34 75 87 59 18", "10 80,80 34,34 75 87 59 18"],
    ["60 06,06 96,60 69", "20 05,05 95,71 69", "10 13 35 74,80 79"],
    ["80 20,20 14,14 53 85 87 59 18", "90 20,20 24 64 86 69 19"],
    ["70 32 15 18 49 87 75 45 16", "50 23 16 39 78 86 55 27"],
    ["00 90,90 39", "10 80,80 49,25 85", "12 10,10 80,80 54 49"],
    ["71 40 11 23 65 87 59 18 26 63 71", "40 21 23 44 73 71 40,44 16 18 49 88 86 44"],
    ["81 50 11 13 44 82,81 79", "82 60 21 13 45 83,81 85 68 39 18"],
]


def font_families(folder: Path, listing: str) -> list[list[Path]]:
    """The fonts of each Debian package that a list names, from the folder that `fetch-fonts` filled."""
    packages = (Path(__file__).parent / listing).read_text().split()
    return [[path for path in sorted((folder / name).rglob("*.[ot]tf")) if has_digits(path)] for name in packages]


def has_digits(path: Path) -> bool:
    if not path.is_file() or any(name in path.name for name in SYMBOL_FONTS):
        return False
    face = ImageFont.truetype(path, 20)
    return len({bytes(face.getmask(digit)) for digit in "123"}) == 3


def choose(families: list[list[Path]]) -> Alphabet:
    font = typeset(random.choice(random.choice(families)))
    return font | random.choices([pixelated, segmented, handwritten], [3, 3, 4])[0](font) if chance(0.2) else font


def trimmed(mask: Image.Image) -> Image.Image:
    left, _, right, _ = mask.getbbox() or (0, 0, 1, 0)
    return mask.crop((left, 0, right, mask.height))


def blank_mask() -> Image.Image:
    return Image.new("L", (3 * DIGIT_HEIGHT, 2 * DIGIT_HEIGHT))


@cache
def typeset(path: Path) -> Alphabet:
    _, top, _, bottom = ImageFont.truetype(path, 100).getbbox("8", anchor="ls")
    scale = DIGIT_HEIGHT / (bottom - top)
    face = ImageFont.truetype(path, 100 * scale)
    # A hairline would vanish when it is reduced.
    is_hairline = sum(bytes(face.getmask("8"))) < 255 * 0.12 * DIGIT_HEIGHT**2
    alphabet = {}
    for character in string.digits + string.ascii_letters + "|+-_*#.,:[]()<>=?":
        mask = blank_mask()
        origin = (DIGIT_HEIGHT, DIGIT_HEIGHT - scale * (top + bottom) / 2)
        ImageDraw.Draw(mask).text(origin, character, 255, face, "ls", stroke_width=int(is_hairline))
        alphabet[character] = trimmed(mask)
    return alphabet


def pixelated(font: Alphabet) -> Alphabet:
    pixel = random.choice([3, 4, 5])
    coarse = {digit: font[digit].reduce(pixel) for digit in string.digits}
    level = 0.4 * np.asarray(coarse["8"]).max()
    return {
        digit: Image.fromarray(np.kron(np.asarray(mask) > level, np.full((pixel, pixel), 255, np.uint8)))
        for digit, mask in coarse.items()
    }


def segmented(_: Alphabet) -> Alphabet:
    width, thickness = random.uniform(15, 26), random.randint(2, 8)
    gap, slant = random.uniform(-0.1, 0.2), random.choice([0, 0, 0.12])
    alphabet = {}
    for digit, ways in zip(string.digits, LIT, strict=True):
        mask = blank_mask()
        for segment in random.choice(ways.split()):
            ends = np.array([*map(int, SEGMENTS[segment])]).reshape(2, 2) / (9, 8) - 0.5
            ends = (ends + gap * (ends[::-1] - ends)) * (width, DIGIT_HEIGHT - thickness)
            points = [(DIGIT_HEIGHT + x - slant * y, DIGIT_HEIGHT + y) for x, y in ends]
            ImageDraw.Draw(mask).line(points, 255, thickness)
        alphabet[digit] = trimmed(mask)
    return alphabet


def handwritten(_: Alphabet) -> Alphabet:
    thickness, slant = random.randint(3, 7), random.gauss(0.08, 0.1)
    alphabet = {}
    for digit, ways in zip(string.digits, PEN_PATHS, strict=True):
        mask, size = blank_mask(), (random.uniform(18, 32), random.uniform(32, 42))
        tremor = np.random.normal(0, 0.045, (100, 2))
        for stroke in random.choice(ways).split(","):
            places = np.array([*map(int, stroke.split())])
            path = (np.column_stack(divmod(places, 10)) / 9 - 0.5 + tremor[places]) * size
            for _round in range(2):
                # Chaikin's corner cutting makes a curve of the points.
                cuts = np.stack([0.75 * path[:-1] + 0.25 * path[1:], 0.25 * path[:-1] + 0.75 * path[1:]], 1)
                path = np.vstack([path[0], *cuts, path[-1]])
            points = [(DIGIT_HEIGHT + x - slant * y, DIGIT_HEIGHT + y) for x, y in path]
            ImageDraw.Draw(mask).line(points, 255, thickness, "curve")
        alphabet[digit] = trimmed(mask)
    return alphabet


class Pen:
    """Writes in one alphabet, size and spacing."""

    def __init__(self, alphabet: Alphabet, height: float, is_monospaced: bool) -> None:
        self.alphabet, self.height = alphabet, height
        self.stretch = height / DIGIT_HEIGHT * random.lognormvariate(0, 0.09)
        self.tracking = random.triangular(-2, 13, 4)
        self.least_width = alphabet["0"].width * (1 if is_monospaced else random.uniform(0.2, 0.7))

    def advance(self, character: str) -> float:
        least = self.least_width if character.isdigit() else 0
        return max(self.alphabet[character].width, least) + self.tracking

    def width(self, text: str) -> float:
        return sum(map(self.advance, text)) * self.stretch

    def write(self, layer: Image.Image, text: str, x: float, y: float) -> None:
        """Writes text into a mask, with the middle of its ink at a point."""
        line = Image.new("L", (int(sum(map(self.advance, text))) + 8, 2 * DIGIT_HEIGHT))
        left = 4.0
        for character in text:
            mask = self.alphabet[character]
            line.paste(255, (int(left + (self.advance(character) - mask.width) / 2), 0), mask)
            left += self.advance(character)
        line = trimmed(line)
        size = (max(1, round(line.width * self.stretch)), round(2 * self.height))
        layer.paste(255, (round(x - size[0] / 2), round(y - size[1] / 2)), line.resize(size, Image.Resampling.BILINEAR))
