"""Draws the pictures in `tests/fixtures`. Both boards have 80-pixel tiles, 84 apart, from (30, 60)."""

import argparse
import random
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont

import lettering
import tiles
from surfaces import artwork, relief, shaded

TILES = [4, 1, 3, 7, 2, 6, 0, 5, 8]


def digits(font: Path) -> Image.Image:
    """The ten digits, 12 by 20 pixels each, for tests that write boards of their own."""
    strip = Image.new("L", (120, 20), "white")
    for digit in range(10):
        ImageDraw.Draw(strip).text((12 * digit + 6, 10), str(digit), "black", ImageFont.truetype(font, 20), "mm")
    return strip


def styles(font: lettering.Alphabet) -> Image.Image:
    """The board in seven segments, by hand, in relief, over a picture, and in a terminal."""
    random.seed(1)
    np.random.seed(1)
    page = Image.new("RGB", (800, 160), (200, 190, 160))
    page.paste(artwork((160, 160), (150, 180, 120), 40), (480, 0))
    ink, raised = Image.new("L", page.size), Image.new("L", page.size)
    for index, alphabet in enumerate([lettering.segmented(font), lettering.handwritten(font), font, font]):
        pen = lettering.Pen(alphabet, 20, True)
        for cell, tile in enumerate(TILES):
            if tile:
                pen.write(
                    raised if index == 2 else ink, str(tile), 160 * index + 44 + cell % 3 * 36, 44 + cell // 3 * 36
                )
    page.paste("black", ink)
    layout = tiles.Layout(lettering.Pen(font, 12, True), True, 40, 40)
    page.paste(
        tiles.draw(layout, [[str(tile or "") for tile in TILES[row : row + 3]] for row in (0, 3, 6)], 20)[0], (640, 0)
    )
    return shaded(page, relief(raised, 0.8, 2))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path, help="the folder that fetch-fonts filled")
    font = next(parser.parse_args().fonts.rglob("Karla-Bold.*tf"))
    out = Path(__file__).parent.parent / "tests" / "fixtures"

    digits(font).save(out / "digits.png", optimize=True)
    styles(lettering.typeset(font)).save(out / "styles.jpg", quality=85)

    blots = np.random.default_rng(1).integers(30, 256, (7, 7, 3), np.uint8)
    finished = Image.fromarray(blots).resize((240, 240), Image.Resampling.BICUBIC)
    finished.resize((120, 120)).save(out / "finished.png", optimize=True)
    for name in ("numbers", "pieces"):
        page = Image.new("RGB", (320, 340), "whitesmoke")
        draw = ImageDraw.Draw(page)
        draw.text((22, 14), "Moves 12   Time 0:47", "black", ImageFont.truetype(font, 20))
        draw.rectangle((22, 52, 285, 315), (40, 30, 50))
        for cell, tile in enumerate(TILES):
            x, y = 30 + cell % 3 * 84, 60 + cell // 3 * 84
            if tile and name == "numbers":
                draw.rounded_rectangle((x, y, x + 79, y + 79), 8, "wheat")
                draw.text((x + 40, y + 40), str(tile), "black", ImageFont.truetype(font, 44), "mm")
            elif tile:
                left, top = (tile - 1) % 3 * 80, (tile - 1) // 3 * 80
                page.paste(finished.crop((left, top, left + 80, top + 80)), (x, y))
        page.save(out / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
