"""Draws boards to measure the reader on, in fonts that the model has not seen, with a list for the `score` example."""

import argparse
import itertools
import random
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont, ImageOps

import lettering
import tiles
from surfaces import artwork, chance, colour, grained, photographed

CAPTIONS = ["Moves 12", "Time 0:47", "New game", "15 Puzzle", "Best: 103", "3x3  4x4  5x5", "Level 2", "10:45   87%"]
USUAL_SIZES = [(3, 3), (3, 3), (4, 4), (4, 4), (4, 4), (4, 3), (3, 4), (5, 5)]
OTHER_SIZES = [(2, 2), (3, 2), (6, 6), (7, 5), (10, 10), (14, 6), (20, 20)]
KINDS = [
    *(f"numbers-{kind}" for kind in ("screen", "photo", "size", "figure", "on-picture")),
    *(f"picture-{kind}" for kind in ("screen", "photo")),
]

Rows = list[list[int]]


def goal_of(width: int, height: int, is_picture: bool) -> Rows:
    """Now and then, another tile than the last is missing. Numbers then have a gap, and a picture's pieces do not."""
    cells = width * height
    missing = random.choices([cells - 1, 0, random.randrange(cells)], [8, 1, 1])[0]
    numbers = [0 if home == missing else home + 1 - (is_picture and home > missing) for home in range(cells)]
    return [numbers[row * width : (row + 1) * width] for row in range(height)]


def shuffled(goal: Rows) -> Rows:
    """By a random walk of the blank."""
    rows = [row.copy() for row in goal]
    y, x = np.argwhere(np.array(rows) == 0)[0]
    for _ in range(random.choice([60, 3000, 3000, 3000])):
        u, v = random.choice([(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)])
        if 0 <= u < len(rows[0]) and 0 <= v < len(rows):
            rows[y][x], rows[v][u] = rows[v][u], 0
            x, y = u, v
    return rows


def numbered(boards: list[Rows], alphabet: lettering.Alphabet, side: float) -> Image.Image:
    """Boards in one style, three to a line, each with about this many pixels on its longer side."""
    rows, columns = np.shape(boards[0])
    height = min(50, max(12, side / max(rows, columns) / 2.6))
    layout = tiles.Layout.choose(alphabet, height, len(str(rows * columns)))
    blank, style = random.choice(["", "", "", "", "0", "_"]), random.random()
    images = []
    for board in boards:
        random.seed(style)
        images.append(tiles.draw(layout, [[str(tile or blank) for tile in row] for row in board], height / 2)[0])
    across, down = (int(length * random.uniform(1.15, 1.6)) for length in images[0].size)
    if len(images) == 1:
        return images[0]
    page = Image.new("RGB", (across * min(3, len(images)), down * ((len(images) + 2) // 3)), "white")
    for index, image in enumerate(images):
        page.paste(image, (index % 3 * across, index // 3 * down))
    return page


def cut_up(whole: Image.Image, board: Rows, goal: Rows) -> Image.Image:
    side = whole.height // len(board)
    gap, border = (int(side * share) for share in (random.choice([0, 0.02, 0.03, 0.05, 0.08]), random.uniform(0, 0.25)))
    size = [cells * (side + gap) - gap + 2 * border for cells in (len(board[0]), len(board))]
    image = Image.new("RGB", (size[0], size[1]), colour(0.05, 0.25) if chance(0.7) else colour(0.5, 1))
    for (row, column), tile in np.ndenumerate(board):
        top, left = (np.argwhere(np.array(goal) == tile)[0] * side).tolist()
        if tile:
            piece = whole.crop((left, top, left + side, top + side))
            image.paste(piece, (border + column * (side + gap), border + row * (side + gap)))
    return image


def with_numbers(image: Image.Image, board: Rows, alphabet: lettering.Alphabet) -> Image.Image:
    """Writes each tile's number over its piece of a picture, in one ink, and perhaps with a rim of the opposite."""
    across, down = image.width / len(board[0]), image.height / len(board)
    pen, mask = lettering.Pen(alphabet, down * random.uniform(0.15, 0.35), False), Image.new("L", image.size)
    place = random.choice([0.5, 0.5, 0.33])
    for (row, column), tile in np.ndenumerate(board):
        if tile:
            pen.write(mask, str(tile), (column + place) * across, (row + place) * down)
    ink, rim = random.choice([("black", "white"), ("white", "black"), ("yellow", "black"), ("red", "white")])
    if chance(0.4):
        image.paste(rim, mask.filter(ImageFilter.MaxFilter(3)))
    image.paste(ink, mask)
    return image


def screenshot(board: Image.Image, font: Path) -> Image.Image:
    is_dark = random.random() < 0.4
    left, right, top, bottom = (int(board.width * random.uniform(0.02, most)) for most in (0.6, 0.6, 0.5, 0.5))
    size = (left + board.width + right, top + board.height + bottom)
    page = Image.new("RGB", size, colour(0.02, 0.2) if is_dark else colour(0.85, 1))
    draw = ImageDraw.Draw(page)
    for caption in random.sample(CAPTIONS, 6):
        face = ImageFont.truetype(font, board.width * random.uniform(0.03, 0.09))
        at = (random.uniform(0, page.width * 0.8), random.choice([top * 0.5, top + board.height + bottom * 0.5]))
        if random.random() < 0.5:
            left_, top_, right_, bottom_ = draw.textbbox(at, caption, face, "lm")
            draw.rounded_rectangle((left_ - 12, top_ - 12, right_ + 12, bottom_ + 12), 8, colour(0.3, 0.7))
        draw.text(at, caption, "white" if is_dark else "black", face, "lm")
    page.paste(board, (left, top))
    return ImageOps.scale(page, random.uniform(0.7, 1), Image.Resampling.LANCZOS)


def photo(board: Image.Image) -> Image.Image:
    """The board on a table, seen aslant, under coloured and uneven light."""
    size, turn = (800, 700), random.uniform(-0.3, 0.3)
    reach = random.uniform(170, 250) / max(board.size)
    equations, values = [], []
    for u, v in [(0, 0), (board.width, 0), (board.width, board.height), (0, board.height)]:
        point = complex(2 * u - board.width, 2 * v - board.height) * reach * np.exp(1j * turn)
        x, y = 400 + point.real + random.uniform(-28, 28), 350 + point.imag + random.uniform(-28, 28)
        equations += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
        values += [u, v]
    perspective = np.linalg.solve(equations, values).tolist()
    seen = board.convert("RGBA").transform(size, Image.Transform.PERSPECTIVE, perspective, Image.Resampling.BICUBIC)
    table = grained(artwork(size, colour(0.25, 0.8), random.choice([0, 0, 30])), random.uniform(3, 18))
    table.paste(seen, mask=seen)
    return photographed(table, random.uniform(0.4, 1.3))


def written(rows: Rows) -> str:
    return "/".join(" ".join(map(str, row)) for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fonts", type=Path, help="the folder that fetch-fonts filled")
    parser.add_argument("photos", type=Path, help="a folder of pictures to cut into puzzles")
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int, default=100, help="of each kind")
    parser.add_argument("--kinds", nargs="+", choices=KINDS, default=KINDS)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    families, photos = lettering.font_families(args.fonts, "test-fonts.txt"), sorted(args.photos.iterdir())
    args.out.mkdir(parents=True, exist_ok=True)

    lines = []
    for kind, number in itertools.product(args.kinds, range(args.count)):
        name, finished, is_picture = f"{kind}-{number}.jpg", "", kind.startswith("picture")
        random.seed(f"{args.seed} {name}")
        np.random.seed(random.getrandbits(32))
        width, height = random.choice(OTHER_SIZES if kind.endswith("size") else USUAL_SIZES)
        goal = goal_of(width, height, is_picture)
        boards = [shuffled(goal) for _ in range(random.randint(2, 9) if kind.endswith("figure") else 1)]
        if "picture" in kind:
            side, source = random.randint(420, 600) // max(width, height), Image.open(random.choice(photos))
            whole = ImageOps.fit(source.convert("RGB"), (width * side, height * side), bleed=random.uniform(0, 0.15))
            image = cut_up(whole, boards[0], goal)
            if is_picture:
                finished = f"finished-{name}"
                whole.resize((width * 60, height * 60)).save(args.out / finished, quality=88)
            else:
                image = with_numbers(image, boards[0], lettering.choose(families))
        else:
            image = numbered(boards, lettering.choose(families), random.uniform(150, 500) / len(boards))
        image = photo(image) if kind.endswith("photo") else screenshot(image, random.choice(random.choice(families)))
        image.save(args.out / name, quality=random.randint(75, 95))
        lines.append(f"{name}\t{finished}\t{written(boards[0])}\t{written(goal)}\n")
    (args.out / "expected.tsv").write_text("".join(lines))


if __name__ == "__main__":
    main()
