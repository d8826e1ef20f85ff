"""Draws a board of labels as games, toys, figures and terminals show one."""

import random
from dataclasses import dataclass

from PIL import Image, ImageDraw

from lettering import Alphabet, Pen
from surfaces import Colour, apply_ink, artwork, brightness, chance, colour, grained, near, relief, shaded, standing_out

PICTURE_SHARE = 0.3

Box = tuple[int, int, int, int]


@dataclass
class Label:
    text: str
    x: float
    y: float


@dataclass
class Layout:
    """The measures of one board, in pixels."""

    pen: Pen
    is_terminal: bool
    across: float
    down: float

    @staticmethod
    def choose(alphabet: Alphabet, height: float, digits: int) -> "Layout":
        is_terminal = chance(0.17)
        pen = Pen(alphabet, height, is_terminal or chance(0.6))
        if is_terminal:
            across = pen.width("0") * (digits + random.choice([1, 1, 2, 2, 3, 3, 4, 6]))
            return Layout(pen, True, across, height * random.uniform(1.4, 2.1) * random.choice([1, 1, 2, 2, 3]))
        side = max(height * 2 ** random.triangular(0.3, 2.7, 0.9), pen.width("0" * digits) + 0.4 * height)
        return Layout(pen, False, side * (random.uniform(1, 1.7) if chance(0.15) else 1), side)


def draw(layout: Layout, rows: list[list[str]], margin: float) -> tuple[Image.Image, list[Label]]:
    """The board with a margin round it, and where each text is. An empty text is the blank."""
    size = (int(len(rows[0]) * layout.across + 2 * margin), int(len(rows) * layout.down + 2 * margin))
    cells = [
        Label(text, margin + (column + 0.5) * layout.across, margin + (row + 0.5) * layout.down)
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts)
    ]
    ground = random.choice([colour(), colour(0, 0.15), colour(0.9, 1)])
    image = (terminal if layout.is_terminal else tiles)(Image.new("RGB", size, ground), ground, layout, cells)
    return image, [cell for cell in cells if cell.text]


def terminal(image: Image.Image, ground: Colour, layout: Layout, cells: list[Label]) -> Image.Image:
    """Text, perhaps in boxes of bars and dashes, or in lists. Each cell is moved to where its text went."""
    pen, mask = layout.pen, Image.new("L", image.size)
    character, line = pen.width("0"), pen.height * 1.4
    gap = layout.across - character * max(len(cell.text) for cell in cells)
    bars = random.choice(["", "|", "|", "|", "|", "|", "[", ":", "*", "#"])
    rule = random.choice(["", "-", "-", "-", "_", "=", "*"]) if layout.down > 2 * line else ""
    has_two_bars, alignment = gap > 2.5 * character and chance(0.4), random.choice([-1, 0, 1, 1])
    is_list = chance(0.15)
    if is_list:
        bars, rule = "", ""
    for cell in cells:
        sides = [-0.5 * (layout.across - character), 0.5 * (layout.across - character)]
        for side, bar in zip(
            sides if has_two_bars else [layout.across / 2], bars + bars.replace("[", "]"), strict=False
        ):
            for step in [-1, 0, 1] if layout.down > 3.5 * line else [0]:
                pen.write(mask, bar, cell.x + side, cell.y + step * line)
        if rule:
            pen.write(mask, "+", cell.x + layout.across / 2, cell.y - layout.down / 2)
            for step in range(1, round(layout.across / character)):
                pen.write(mask, rule, cell.x - layout.across / 2 + step * character, cell.y - layout.down / 2)
        if cell.text:
            cell.x += alignment * (layout.across - gap - character * len(cell.text)) / 2
            pen.write(mask, cell.text, cell.x, cell.y)
            if is_list:
                reach = (pen.width(cell.text) + character * random.uniform(0.6, 1)) / 2
                pen.write(mask, random.choice(",,,]"), cell.x + reach, cell.y)
                if gap > 1.5 * character and chance(0.3):
                    pen.write(mask, "[", cell.x - reach, cell.y)
    image.paste(standing_out(ground, 80), mask)
    return image


def tiles(image: Image.Image, ground: Colour, layout: Layout, cells: list[Label]) -> Image.Image:
    """Tiles that are plain, raised, grained or parts of a picture. Each cell is moved to where its text went."""
    pen, pitch = layout.pen, layout.down
    gap, rounding = pitch * random.choice([0, 0.01, 0.02, 0.04, 0.07, 0.12]), random.choice([0, 0, 0, 0.06, 0.15, 0.5])
    radius = int(rounding * (pitch - gap - 8))
    is_picture, is_figure = chance(PICTURE_SHARE), chance(0.2)
    fills = [ground] if is_figure else [colour() for _ in range(random.choice([1, 1, 1, 2, 5]))]
    fills = fills[:1] if is_picture else fills
    contrast = 90 if is_picture else random.choice([30, 60, 90, 90])
    ink_on = {fill: standing_out(fill, contrast) for fill in fills}
    outline = random.choice([ink_on[fills[0]], colour()]) if is_figure or chance(0.3) else None
    thickness = max(1, round(pitch * random.uniform(0, 0.05)))

    inks, faces, mask = image.copy(), Image.new("L", image.size), Image.new("L", image.size)
    spread = random.uniform(15, 85)
    picture = artwork(image.size, fills[0], spread) if is_picture else None
    if picture and spread > 45:
        # On a busy picture, games use the darkest or the lightest ink.
        ink_on[fills[0]] = colour(0, 0.04) if brightness(fills[0]) > 128 else colour(0.96, 1)
    if picture:
        image.paste(picture)
    elif chance(0.15):
        image.paste(artwork(image.size, ground, 40))
    canvas = ImageDraw.Draw(image)
    corner = (random.choice([-1, -1, 1]), random.choice([-1, -1, 1])) if chance(0.5 if picture else 0.06) else (0, 0)
    badge = near(fills[0], 10) if chance(0.3 if picture else 0.05) else None
    wobble = pen.height * random.choice([0, 0, 0, 0.08])
    for cell in cells:
        box, fill = around(cell, layout.across - gap, layout.down - gap), random.choice(fills)
        if not cell.text:
            if picture or chance(0.4):
                canvas.rectangle(box, random.choice([ground, colour()]), outline)
            continue
        canvas.rounded_rectangle(box, radius, None if picture else fill, outline, thickness)
        ImageDraw.Draw(faces).rounded_rectangle(around(cell, layout.across - gap - 3, pitch - gap - 3), radius, 255)
        ImageDraw.Draw(inks).rectangle(around(cell, layout.across, layout.down), ink_on[fill])
        width = pen.width(cell.text)
        inset = gap + 0.6 * pen.height + rounding * pitch
        cell.x += corner[0] * max(0, layout.across - width - inset) / 2 + random.gauss(0, wobble)
        cell.y += corner[1] * max(0, layout.down - pen.height - inset) / 2 + random.gauss(0, wobble)
        if badge:
            plate = around(cell, max(width, pen.height) + 0.6 * pen.height, 1.6 * pen.height)
            canvas.rounded_rectangle(plate, int(1.4 * rounding * pen.height), badge if picture else fill, outline)
        pen.write(mask, cell.text, cell.x, cell.y)
    if chance(0.3):
        image = shaded(image, relief(faces, pitch * random.uniform(0.01, 0.05), 1))
    if chance(0.3):
        image = grained(image, random.uniform(3, contrast / 4))
    return apply_ink(image, mask, inks, pen.height)


def around(cell: Label, width: float, height: float) -> Box:
    return round(cell.x - width / 2), round(cell.y - height / 2), round(cell.x + width / 2), round(cell.y + height / 2)
