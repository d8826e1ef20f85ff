"""Draws the small scenes that the networks learn from, into a folder: parts of boards, text, and clutter."""

import argparse
import random
import string
import time
from pathlib import Path

import numpy as np
from PIL import Image

import lettering
import tiles
from surfaces import artwork, chance, colour, compressed, photographed, standing_out
from tiles import Label, Layout

SIDE = 160
MAX_LABELS = 48
# A label is stored as x, y, height, its count of digits and its number. Text that is no number has no digits.
FIELDS = 5
# Alone, these letters are a 0, a 1 or a 9 in many fonts.
LETTERS = [letter for letter in string.ascii_letters if letter not in "OoDlIijgq"]


def any_text(digits: int, is_padded: bool) -> str:
    if chance(0.1):
        return ""
    if chance(0.1):
        return "".join(random.choices([*LETTERS, *"_*#.-?<>"], k=random.randint(1, digits)))
    limit = random.choice({1: [10], 2: [10, 16, 25, 50, 100], 3: [100, 400, 400, 500]}[digits])
    return str(random.randrange(limit)).zfill(digits * is_padded)


def board(alphabet: lettering.Alphabet, height: float) -> tuple[Image.Image, list[Label]]:
    digits = random.choices([1, 2, 3], [15, 73, 12])[0]
    layout, is_padded = Layout.choose(alphabet, height, digits), chance(0.04)
    margin = random.choice([0, random.uniform(0, 25)])
    columns, rows = (int((SIDE - 2 * margin) / pitch) + 1 for pitch in (layout.across, layout.down))
    return tiles.draw(layout, [[any_text(digits, is_padded) for _ in range(columns)] for _ in range(rows)], margin)


def prose(alphabet: lettering.Alphabet, height: float) -> tuple[Image.Image, list[Label]]:
    """Lines of words with a few numbers, or just a picture."""
    ground, pen = colour(), lettering.Pen(alphabet, height, False)
    image, mask, labels = artwork((SIDE, SIDE), ground, random.choice([0, 30, 70])), Image.new("L", (SIDE, SIDE)), []
    for y in np.arange(height, SIDE, height * random.choice([1.6, 2.5, 4, 100])):
        left = random.uniform(-20, 40)
        while left < SIDE:
            letters = random.choice([string.ascii_lowercase, string.ascii_lowercase, string.ascii_uppercase])
            word = random.choice(LETTERS) + "".join(random.choices(letters, k=random.randint(1, 6)))
            text = str(random.randrange(30)) if chance(0.15) else word
            labels.append(Label(text, left + pen.width(text) / 2, y))
            pen.write(mask, text, labels[-1].x, y)
            left += pen.width(text) + 0.6 * height
    image.paste(standing_out(ground, 90), mask)
    return image, labels


def scene(families: list[list[Path]]) -> tuple[Image.Image, list[list[float]]]:
    height = random.uniform(13, 25)
    image, labels = (prose if chance(0.13) else board)(lettering.choose(families), height)
    left, top = (random.randint(0, max(0, side - SIDE)) for side in image.size)
    image = image.crop((left, top, left + SIDE, top + SIDE))
    if chance(0.3):
        image = photographed(image, height * random.uniform(0.01, 0.06))
    # Some boards have digits of only a few pixels.
    side = int(SIDE * random.uniform(6.5, 13) / height) if chance(0.25) else SIDE
    image = image.resize((side, side), random.choice([Image.Resampling.BOX, Image.Resampling.LANCZOS]))
    if chance(0.4):
        image = compressed(image, random.randint(50, 95))
    numbers = [(len(label.text), int(label.text)) if label.text.isdigit() else (0, 0) for label in labels]
    records = [[label.x - left, label.y - top, height, *number] for label, number in zip(labels, numbers, strict=True)]
    return image.resize((SIDE, SIDE), Image.Resampling.BILINEAR), records


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path, help="the folder that fetch-fonts filled")
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int, default=30_000)
    args = parser.parse_args()
    random.seed(1)
    np.random.seed(1)
    families = lettering.font_families(args.fonts, "training-fonts.txt")
    args.out.mkdir(parents=True, exist_ok=True)
    pixels = np.lib.format.open_memmap(args.out / "pixels.npy", "w+", np.uint8, (args.count, SIDE, SIDE, 3))
    labels = np.lib.format.open_memmap(args.out / "labels.npy", "w+", np.float32, (args.count, MAX_LABELS, FIELDS))
    for index in range(args.count):
        image, records = scene(families)
        while not 0 < len(records) <= MAX_LABELS:
            image, records = scene(families)
        pixels[index], labels[index, : len(records)] = np.asarray(image), records
        if (index + 1) % 1000 == 0:
            print(f"{index + 1} scenes, {time.process_time():.0f} s", flush=True)


if __name__ == "__main__":
    main()
