"""Trains the finder or the reader on the scenes, and writes it in the format that `network.rs` reads."""

import argparse
import random
import struct
import time
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

import lessons
from lessons import NO_DIGIT, PLACES, Scenes

FORMAT_VERSION = 2
REPORT_STEPS = 250
# Each layer's kernel height, kernel width, stride and outputs.
FINDER = [(4, 4, 2, 16), (3, 3, 2, 32), (3, 3, 1, 32), (3, 5, 1, 32), (5, 3, 1, 32), (1, 1, 1, 4)]
READER = [
    (4, 4, 2, 32),
    (3, 3, 1, 32),
    (3, 3, 2, 64),
    (3, 3, 1, 64),
    (2, 7, 1, 128),
    (1, 1, 1, 1 + PLACES * (NO_DIGIT + 1)),
]
# Muon's step is a share of a layer's weights. Adam takes the rest: the normalisations and the last layer.
MUON_RATE, MOMENTUM, ADAM_RATE = 0.02, 0.9, 4e-3


def network(layers: list[tuple[int, int, int, int]], is_padded: bool) -> nn.Sequential:
    """Padding gives small pictures more answers to learn from. Away from their borders it changes nothing."""
    model, inputs = nn.Sequential(), 3
    for height, width, stride, outputs in layers[:-1]:
        padding = ((height - 1) // 2, (width - 1) // 2) if is_padded else (0, 0)
        model.append(nn.Conv2d(inputs, outputs, (height, width), stride, padding, bias=False))
        model.extend([nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)])
        inputs = outputs
    last = nn.Conv2d(inputs, layers[-1][3], 1)
    if is_padded and last.bias is not None:
        nn.init.constant_(last.bias[0], -3)
    model.append(last)
    # Edges say more than levels do, so the first layer starts blind to levels.
    first = next(model.parameters()).data
    first -= first.mean((2, 3), keepdim=True)
    for layer in convolutions(model):
        layer.weight.data = layer.weight.data.contiguous(memory_format=torch.channels_last)
    return model


def convolutions(model: nn.Sequential) -> list[nn.Conv2d]:
    return [layer for layer in model if isinstance(layer, nn.Conv2d)]


def predict(model: nn.Sequential, pictures: Tensor) -> Tensor:
    answer: Tensor = model(pictures.contiguous(memory_format=torch.channels_last))
    return answer


def orthogonal(matrix: Tensor) -> Tensor:
    """Brings all singular values near 1, by Newton and Schulz's iteration with Keller Jordan's coefficients."""
    matrix = matrix / (matrix.norm() + 1e-12)
    for _ in range(4):
        square = matrix @ matrix.T
        matrix = torch.addmm(
            matrix, torch.addmm(square, square, square, beta=-4.775, alpha=2.0315), matrix, beta=3.4445
        )
    return matrix


@torch.no_grad()
def muon_step(weights: Tensor, velocity: Tensor, rate: float) -> None:
    """Muon learns from fewer pictures than Adam does. Torch's own takes no convolutions, and is slow on most CPUs."""
    assert weights.grad is not None
    velocity.mul_(MOMENTUM).add_(weights.grad)
    direction = orthogonal((weights.grad + MOMENTUM * velocity).flatten(1))
    # A normalisation follows, so the weights' size is free, and is held still.
    weights.mul_(len(weights) ** 0.5 / weights.norm()).sub_(direction.view(weights.shape), alpha=rate)


def finder_loss(model: nn.Sequential, scenes: Scenes) -> Tensor:
    pictures, target = lessons.for_finder(scenes)
    answer, is_number, counts = predict(model, pictures).permute(0, 2, 3, 1), target[..., 0], target[..., 1]
    # A missed number costs more than a false one, which the reader will turn down.
    presence = functional.binary_cross_entropy_with_logits(answer[..., 0], is_number, counts + 2 * is_number)
    misplacement = ((answer[..., 1:] - target[..., 2:]).abs() * torch.tensor([1, 1, 3])).sum(3) * is_number
    return 10 * (presence + 0.7 * misplacement.mean())


def reader_loss(model: nn.Sequential, scenes: Scenes) -> Tensor:
    pictures, target = lessons.for_reader(scenes)
    answer = predict(model, pictures).flatten(1)
    presence = functional.binary_cross_entropy_with_logits(answer[:, 0], target[:, 0].float())
    digits = functional.cross_entropy(answer[:, 1:].reshape(-1, NO_DIGIT + 1), target[:, 1:].flatten())
    return presence + PLACES * digits


def to_bytes(model: nn.Sequential) -> bytes:
    """Folds each normalisation into its convolution, and rounds the weights to a byte each."""
    file = bytes([FORMAT_VERSION])
    *hidden, last = convolutions(model)
    norms = [layer for layer in model if isinstance(layer, nn.BatchNorm2d)]
    for layer in [*map(nn.utils.fuse_conv_bn_eval, hidden, norms), last]:
        assert layer.bias is not None
        weights, bias = layer.weight.detach().permute(2, 3, 1, 0).numpy(), layer.bias.detach().numpy()
        steps = np.abs(weights).max((0, 1, 2)) / 127
        file += struct.pack("<5B", *weights.shape, layer.stride[0])
        file += np.hstack([bias, steps]).astype("<f4").tobytes() + np.round(weights / steps).astype(np.int8).tobytes()
    return file


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", type=Path, help="the folder that scenes.py filled")
    parser.add_argument("network", choices=["finder", "reader"])
    parser.add_argument("out", type=Path)
    parser.add_argument("--steps", type=int, required=True)
    args = parser.parse_args()
    random.seed(2)
    torch.manual_seed(2)
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)

    scenes, is_finder = Scenes(args.scenes), args.network == "finder"
    model = network(FINDER if is_finder else READER, is_finder)
    velocities = {layer.weight: torch.zeros_like(layer.weight) for layer in convolutions(model)[:-1]}
    adam = torch.optim.AdamW([part for part in model.parameters() if part not in velocities], fused=True)
    losses = []
    for step in range(1, args.steps + 1):
        pace = min(step / 50, 1 - step / args.steps)
        adam.param_groups[0]["lr"] = ADAM_RATE * pace
        loss = (finder_loss if is_finder else reader_loss)(model, scenes)
        model.zero_grad()
        torch.autograd.backward(loss)
        adam.step()
        for weights, velocity in velocities.items():
            muon_step(weights, velocity, MUON_RATE * pace)
        losses.append(loss.item())
        if step % REPORT_STEPS == 0 or step == args.steps:
            print(f"step {step}, {time.process_time():.0f} s: loss {np.mean(losses[-REPORT_STEPS:]):.3f}", flush=True)
            args.out.write_bytes(to_bytes(model.eval()))
            model.train()


if __name__ == "__main__":
    main()
