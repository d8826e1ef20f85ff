"""Cuts batches for the two networks out of the scenes, each time at another place, size, angle and colour.

Points are complex numbers. So is a step from one pixel to the next, which gives both a scale and a turn.
"""

import cmath
import math
import random
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from scenes import SIDE
from surfaces import chance

Labels = NDArray[np.float32]
# The middle of a part of a scene, and its step.
Cut = tuple[complex, complex]

# `finder.rs` has the same figures: the pixels from one answer to the next, and the digit heights that it answers for.
STRIDE, USUAL_HEIGHT, HEIGHT_RANGE = 4, 11.3, 1.5
# `reader.rs` has these: the size of its input and of the digits there, and the limit on how far contrast is raised.
READER_WIDTH, READER_HEIGHT, READER_DIGIT, LEAST_VARIANCE = 44, 24, 15, 0.002
PLACES, NO_DIGIT, IGNORED = 3, 10, -100
FINDER_SIDE, FINDER_SCENES = 80, 16
READER_SCENES, CUTS_PER_SCENE = 32, 4


class Scenes:
    def __init__(self, folder: Path) -> None:
        self.pixels = np.load(folder / "pixels.npy", "r")
        self.labels = np.load(folder / "labels.npy")

    def sample(self, count: int) -> tuple[Tensor, list[Labels]]:
        chosen = random.sample(range(len(self.pixels)), count)
        pixels = torch.from_numpy(self.pixels[chosen]).permute(0, 3, 1, 2).float()
        return pixels, [labels[labels[:, 2] > 0] for labels in self.labels[chosen]]


def any_tilt() -> float:
    return random.choices([0, random.gauss(0, 0.08), random.uniform(-0.55, 0.55)], [45, 40, 15])[0]


def is_whole(labels: Labels) -> NDArray[np.bool_]:
    x, y, height, digits, _ = labels.T
    room_across, room_down = np.minimum(x, SIDE - x), np.minimum(y, SIDE - y)
    return np.asarray((room_across > 0.38 * height * digits) & (room_down > 0.48 * height))


def cut_out(pixels: Tensor, cuts: list[Cut], width: int, height: int, warp: float) -> Tensor:
    """As many parts of each scene, with levels from -1 to 1, their colours swapped, and half of them inverted."""
    middles, steps = (torch.view_as_real(part / (SIDE / 2)) for part in torch.tensor(cuts).T)
    axes = torch.stack([steps, steps.flip(1) * torch.tensor([-1, 1])], 1)
    axes = (torch.eye(2) + warp * torch.randn(len(cuts), 2, 2)) @ axes
    places = torch.cartesian_prod(torch.arange(height) - (height - 1) / 2, torch.arange(width) - (width - 1) / 2)
    grid = torch.baddbmm(middles[:, None] - 1, places.flip(1).expand(len(cuts), -1, -1), axes)
    parts = functional.grid_sample(pixels, grid.view(len(pixels), -1, width, 2), "bilinear", "border", False)
    parts = parts[:, torch.randperm(3)].view(len(pixels), 3, -1, height, width).transpose(1, 2).flatten(0, 1)
    return (parts / 128 - 1) * torch.randn(len(cuts), 1, 1, 1).sign()


def for_finder(scenes: Scenes) -> tuple[Tensor, Tensor]:
    """Pictures, and for each place in them: whether a number is there, whether that counts, its offset and height."""
    pixels, all_labels = scenes.sample(FINDER_SCENES)
    cuts, targets = [], []
    for labels in all_labels:
        is_in_range = chance(0.87)
        size = HEIGHT_RANGE ** random.uniform(-1, 1) if is_in_range else random.choice([0.4, 2.3, 3.5])
        step = float(labels[0, 2]) / (USUAL_HEIGHT * size) * cmath.exp(1j * any_tilt())
        room = max(8, SIDE - FINDER_SIDE * abs(step)) / 2
        middle = complex(*(SIDE / 2 + random.uniform(-room, room) for _ in range(2)))
        cuts.append((middle, step / 2))
        targets.append(finder_target(labels[(labels[:, 3] > 0) & is_in_range], (middle, step), size))
    pictures = functional.avg_pool2d(cut_out(pixels, cuts, 2 * FINDER_SIDE, 2 * FINDER_SIDE, 0), 2)
    return pictures, torch.from_numpy(np.stack(targets))


def finder_target(numbers: Labels, cut: Cut, size: float) -> NDArray[np.float32]:
    along = np.arange(1, FINDER_SIDE, STRIDE) - FINDER_SIDE / 2
    target = np.zeros((len(along), len(along), 5), np.float32)
    target[..., 1] = 1
    if len(numbers):
        middles, places = (numbers[:, 0] + 1j * numbers[:, 1] - cut[0]) / cut[1], along + 1j * along[:, None]
        nearest = abs(middles - places[..., None]).argmin(2)
        offset, whole = (middles[nearest] - places) / STRIDE, is_whole(numbers)[nearest]
        target[..., 0] = (abs(offset) < 0.8) & whole
        target[..., 1] = target[..., 0] + (abs(offset) > np.where(whole, 1.15, 2.5))
        target[..., 2], target[..., 3], target[..., 4] = offset.real, offset.imag, math.log(size)
    return target


def for_reader(scenes: Scenes) -> tuple[Tensor, Tensor]:
    """Pictures, each with whether a number is in its middle, and that number's digits."""
    pixels, all_labels = scenes.sample(READER_SCENES)
    lessons = []
    for labels in all_labels:
        numbers = [complex(x, y) for x, y, _, digits, _ in labels.tolist() if digits]
        whole = labels[is_whole(labels)].tolist() or [[SIDE / 2, SIDE / 2, SIDE / 20, 0, 0]]
        lessons += [reader_lesson(label, numbers) for label in random.choices(whole, k=CUTS_PER_SCENE)]
    pictures = cut_out(pixels, [cut for cut, _ in lessons], READER_WIDTH, READER_HEIGHT, 0.05)
    pictures -= pictures.mean((2, 3), keepdim=True)
    pictures /= (pictures.square().mean((1, 2, 3), keepdim=True) + LEAST_VARIANCE).sqrt()
    return pictures, torch.tensor([answer for _, answer in lessons])


def reader_lesson(label: list[float], numbers: list[complex]) -> tuple[Cut, list[int]]:
    """A cut round a label. Some are made in the ways in which the finder errs, and hold no number."""
    x, y, height, digits, number = label
    text = str(int(number)).zfill(int(digits))
    middle = complex(x, y) + height * complex(random.gauss(0, 0.1), random.gauss(0, 0.07))
    step = height / READER_DIGIT * cmath.exp(complex(random.gauss(0, 0.11), any_tilt()))
    mistake = random.choices(["none", "place", "size", "turn"], [79, 16, 3, 2])[0]
    if mistake == "place":
        middle += height * random.uniform(0.45, 2.5) * cmath.exp(1j * random.uniform(0, 2 * math.pi))
        if any(abs(middle - other) < 0.42 * height for other in numbers):
            return reader_lesson(label, numbers)
    elif mistake == "size":
        step *= random.choice([0.42, 2.4])
    elif mistake == "turn":
        # Upside down, the other digits are digits still.
        step *= random.choice([1j, -1j, -1] if set(text) & set("347") else [1j, -1j])
    if mistake != "none" or not digits:
        return (middle, step), [0, *[IGNORED] * PLACES]
    return (middle, step), [1, *[NO_DIGIT] * (PLACES - len(text)), *map(int, text)]
