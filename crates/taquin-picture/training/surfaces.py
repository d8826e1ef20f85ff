"""Colours and textures, the ways in which ink lies on them, and what a camera or a codec does to the result."""

import colorsys
import io
import random

import numpy as np
from PIL import Image, ImageChops, ImageDraw, ImageFilter

Colour = tuple[int, int, int]
Size = tuple[int, int]


def chance(share: float) -> bool:
    return random.random() < share


def colour(low: float = 0, high: float = 1) -> Colour:
    saturation = random.choice([0, random.random(), random.random(), 1])
    red, green, blue = colorsys.hls_to_rgb(random.random(), random.uniform(low, high), saturation)
    return int(255 * red), int(255 * green), int(255 * blue)


def brightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def standing_out(ground: Colour, least: float) -> Colour:
    """A colour that differs from the ground by at least so much, in brightness or else in hue."""
    while True:
        ink = random.choice([colour(), colour(0, 0.15), colour(0.9, 1)])
        hue_step = np.ptp(np.subtract(ink, ground))
        if abs(brightness(ink) - brightness(ground)) + 0.25 * hue_step >= least:
            return ink


def near(base: Colour, spread: float) -> Colour:
    shift = random.gauss(0, spread)
    red, green, blue = (int(min(255, max(0, value + shift + random.gauss(0, spread / 3)))) for value in base)
    return red, green, blue


def noise(size: Size, coarse: Size, strength: float) -> Image.Image:
    """Smooth grey noise about the middle level, with so many bumps across and down."""
    levels = np.random.normal(128, strength, coarse[::-1]).clip(0, 255).astype(np.uint8)
    return Image.fromarray(levels).resize(size, Image.Resampling.BICUBIC)


def shaded(image: Image.Image, shade: Image.Image) -> Image.Image:
    return ImageChops.add(image, shade.convert("RGB"), 1, -128)


def grained(image: Image.Image, strength: float) -> Image.Image:
    across, down = (2 + int(side / 2 ** random.uniform(0.5, 6)) for side in image.size)
    return shaded(image, noise(image.size, (across, down), strength))


def scatter(image: Image.Image, base: Colour, spread: float, count: int) -> None:
    """Shapes of all sizes that cover each other, which is much like a photo's statistics."""
    draw = ImageDraw.Draw(image)
    for reach in sorted((2 / random.uniform(0.015, 1) for _ in range(count)), reverse=True):
        x, y, fill = random.uniform(0, image.width), random.uniform(0, image.height), near(base, spread)
        points = [(x + random.gauss(0, reach), y + random.gauss(0, reach)) for _ in range(3)]
        box = (x - reach, y - reach * random.uniform(0.2, 2), x + reach, y + reach)
        kind = random.randrange(5)
        if kind == 0:
            draw.line(points, fill, random.randint(1, 3))
        elif kind == 1:
            draw.arc(box, random.uniform(0, 360), random.uniform(0, 500), fill, random.randint(1, 4))
        elif kind == 2:
            draw.polygon(points, fill)
        else:
            random.choice([draw.ellipse, draw.ellipse, draw.rectangle])(box, fill)


def artwork(size: Size, base: Colour, spread: float) -> Image.Image:
    """Something like a photo, or a wallpaper's pattern."""
    image = Image.new("RGB", size, base)
    if chance(0.25):
        period = random.randint(5, 40)
        motif = Image.new("RGB", (period, period), base)
        scatter(motif, base, spread, period)
        repeats = (size[1] // period + 1, size[0] // period + 1, 1)
        return Image.fromarray(np.tile(np.asarray(motif), repeats)).crop((0, 0, *size))
    scatter(image, base, spread, size[0] * size[1] // random.randint(150, 900))
    return grained(image.filter(ImageFilter.BoxBlur(random.uniform(0, 1.2))), spread / 4)


def relief(mask: Image.Image, radius: float, shine: float) -> Image.Image:
    """The shading of raised ink under a slanting light. With more shine, it mirrors bands of light and dark."""
    heights = np.asarray(mask.filter(ImageFilter.GaussianBlur(radius)), np.float32) / 255
    down, across = np.gradient(heights * radius * 2.5)
    light = random.uniform(0, 2 * np.pi)
    slope = np.float32(np.cos(light)) * across + np.float32(np.sin(light)) * down
    shade = np.sin(slope * shine) - random.uniform(0, 0.7) * np.hypot(across, down)
    return Image.fromarray((128 + random.uniform(60, 130) * shade).clip(0, 255).astype(np.uint8))


def apply_ink(image: Image.Image, mask: Image.Image, inks: Image.Image, height: float) -> Image.Image:
    """Lays ink through a mask: plain, or with a shadow, a glow, an outline, wear or relief."""
    effect = random.choices(["plain", "shadow", "glow", "outline", "worn", "relief"], [56, 9, 5, 8, 6, 16])[0]
    if effect == "shadow":
        shadow = ImageChops.offset(mask, *(round(height * random.uniform(-0.04, 0.1)) for _ in range(2)))
        image.paste(colour(0, 0.4), shadow.filter(ImageFilter.BoxBlur(height * random.uniform(0, 0.08))))
    elif effect == "glow":
        image.paste(colour(), mask.filter(ImageFilter.GaussianBlur(height * random.uniform(0.06, 0.2))))
    elif effect == "outline":
        if chance(0.3):
            inks = image.copy()
        rim = mask.filter(ImageFilter.BoxBlur(height * random.uniform(0.03, 0.09))).point(lambda level: 5 * level)
        red, green, blue = np.asarray(inks.resize((1, 1), Image.Resampling.BOX))[0, 0].tolist()
        image.paste(standing_out((red, green, blue), 90), rim)
    elif effect == "worn":
        mask = ImageChops.multiply(
            mask, noise(mask.size, (mask.width // 4, mask.height // 4), 45).point(lambda v: 2 * v)
        )
        inks = grained(inks, 35)
    elif effect == "relief":
        inks = Image.blend(image, inks, random.choice([0, 0.3, 0.7, 1]))
        if chance(0.4):
            inks = shaded(inks, noise(mask.size, (mask.width // 3, mask.height // 3), random.uniform(10, 60)))
        image.paste(inks, mask=mask)
        return shaded(image, relief(mask, height * random.uniform(0.03, 0.06), random.choice([1.5, 2, 3, 6])))
    image.paste(inks, mask=mask)
    return image


def photographed(image: Image.Image, blur: float) -> Image.Image:
    """Under uneven light with some glare, a little out of focus, and with noise."""
    image = ImageChops.multiply(image, noise(image.size, (3, 3), 25).point(lambda level: level + 90).convert("RGB"))
    if chance(0.4):
        image.paste("white", noise(image.size, (5, 5), 50).point(lambda level: min(190, 2 * (level - 150))))
    image = image.filter(ImageFilter.GaussianBlur(blur))
    return shaded(image, noise(image.size, (image.width * 2 // 3, image.height * 2 // 3), random.uniform(1, 7)))


def compressed(image: Image.Image, quality: int) -> Image.Image:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=quality)
    return Image.open(file)
