"""The network that looks closely at one disc, as src/vision/detect/disc/appearance.rs runs it."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from network.layer import MOST_STEPS, SIGNED_OFFSET, Layer, Layers, rounded
from network.optimiser import Optimiser
from render.meshes import Array, Random

from .hearings import RAYS, Rims

STEPS, BATCH = 30_000, 96
LEAST_CONTRAST_LEVELS = 5
#: The steps in a colour that lies as far from the mean as the contrast.
INPUT_STEPS = 16


class Appearance(Layers):
    def __init__(self) -> None:
        super().__init__()
        self.first = Layer(3, 16, 4, 2, signed_input_steps=INPUT_STEPS)
        self.second, self.third = Layer(16, 32, 3, 2), Layer(32, 48, 3, 2)
        self.hidden, self.answer = Layer(2 * 2 * 48, 32), Layer(32, 1, normalised=False)
        for layer in (self.first, self.second, self.third):
            layer.convolution.padding = (1, 0)

    def forward(self, polars: Tensor) -> Tensor:
        wheel = polars - polars.mean((2, 3), keepdim=True)
        wheel = wheel / (wheel.square().mean((1, 2, 3), keepdim=True).sqrt() + LEAST_CONTRAST_LEVELS)
        wheel = rounded(wheel, INPUT_STEPS).clamp(
            -SIGNED_OFFSET / INPUT_STEPS, (MOST_STEPS - SIGNED_OFFSET) / INPUT_STEPS
        )
        for layer in (self.first, self.second, self.third):
            wheel = self.rectified(layer(torch.cat([wheel[..., -1:], wheel, wheel[..., :1]], 3)))
        pooled = torch.cat([wheel.mean(3), wheel.amax(3)], 1).transpose(1, 2).reshape(len(wheel), -1, 1, 1)
        return self.answer(self.rectified(self.hidden(self.rectified(pooled)))).flatten()


def _varied(rng: Random, polars: Array) -> Tensor:
    """Turned, mirrored, in other colours and with other noise."""
    turned = np.roll(polars[:, :, :: rng.choice([-1, 1])], rng.integers(RAYS), 2)[..., rng.permutation(3)]
    levels = torch.from_numpy(turned.astype(np.float32, order="C")).permute(0, 3, 1, 2)
    levels = levels * torch.exp(0.25 * torch.randn(len(polars), 1, 1, 1) + 0.07 * torch.randn(len(polars), 3, 1, 1))
    return levels.clamp(max=255) + 2.5 * torch.rand(len(polars), 1, 1, 1) * torch.randn(
        len(polars), 1, *levels.shape[2:]
    )


def fit(rims: Rims, rim_log_odds: Array, path: Path) -> None:
    """It is asked only about discs that have some chance, so those are what it mostly learns from."""
    rng = np.random.default_rng(0)
    torch.manual_seed(0)
    polars, real = np.concatenate([rims.polars, rims.untraced]), np.r_[rims.real, np.ones(len(rims.untraced), bool)]
    false_weights = np.clip(np.exp(np.r_[rim_log_odds, np.zeros(len(rims.untraced))] / 2 + 2), 0.1, 4) * ~real
    weights = real / real.sum() + false_weights / false_weights.sum()
    network = Appearance().to(memory_format=torch.channels_last)
    optimiser = Optimiser(network, 0, STEPS)
    for step, chosen in enumerate(rng.choice(len(real), (STEPS, BATCH), p=weights / weights.sum())):
        optimiser.begin(step)
        # Labels short of certainty keep the log odds modest, so that this opinion cannot drown the others.
        truth = torch.from_numpy(np.where(real[chosen], 0.998, 0.002)).float()
        loss = functional.binary_cross_entropy_with_logits(network(_varied(rng, polars[chosen])), truth)
        optimiser.step(loss + network.excess())
    network.save(path)
