"""Trains the network."""

import logging

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from .examples import Example, batch
from .model import COUNTER, COVERS, SHIP, TERRAIN, Network
from .optimiser import Optimiser
from .overview import Overview

BATCH = 8
#: Where the processor has 16-bit floats, they take two thirds of the time.
SHORT_FLOATS = torch.cpu._is_avx512_bf16_supported()
#: Batches this small differ widely, so the last steps are normalised as the detector will be, by fixed means.
FROZEN_SHARE = 0.2
USUAL_BASE_CELLS = 12

log = logging.getLogger(__name__)


def _mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / (weights.sum() + 10)


def losses(network: Network, examples: Example) -> dict[str, Tensor]:
    given = {
        name: torch.from_numpy(value).contiguous(memory_format=torch.channels_last)
        for name, value in vars(examples).items()
    }
    with torch.autocast("cpu", enabled=SHORT_FLOATS):
        cells = given["cells"].to(torch.bfloat16 if SHORT_FLOATS else torch.float32)
        output = network(cells, given["setting"], given["active"]).contiguous().float()
    active = functional.interpolate(given["active"], scale_factor=2)[:, 0]

    def presence(answer: Tensor, target: Tensor) -> Tensor:
        surprise = functional.binary_cross_entropy_with_logits(answer[:, 0], target[:, 0], reduction="none")
        return (surprise * target[:, 1] * active).mean()

    def miss(answer: Tensor, target: Tensor) -> Tensor:
        return ((answer[:, 1:3] - target[:, 2:4]).square().sum(1) + 1e-4).sqrt()

    ship, counter, terrain = output[:, SHIP], output[:, COUNTER], output[:, TERRAIN]
    ships, counters, rocks = given["ships"], given["counters"], given["terrain"]
    on_ships, on_counters, on_rocks = (target[:, 0] * active for target in (ships, counters, rocks))
    # A large base has more voters and is placed less closely, so it would otherwise outweigh a wing of small ones.
    on_ships = on_ships * (USUAL_BASE_CELLS / ships[:, 4]).clamp(max=1)
    # The network also learns how far it is likely to be out, as a logarithm.
    spread = ship[:, 3] + miss(ship, ships).detach() * torch.exp(-ship[:, 3].clamp(min=-4))
    is_planet = functional.binary_cross_entropy_with_logits(terrain[:, 3], rocks[:, 4].clamp(max=1), reduction="none")
    outline = (terrain[:, 4:] - (rocks[:, 5:].clamp(min=1) / 8).log()).abs().mean(1)
    return {
        "ship": 14 * presence(ship, ships),
        "ship place": 1.5 * _mean(miss(ship, ships), on_ships),
        "ship size": _mean(0.1 * spread + 0.5 * (ship[:, 4] - (ships[:, 4] / USUAL_BASE_CELLS).log()).abs(), on_ships),
        "counter": 12 * presence(counter, counters),
        "counter place": 0.5 * _mean(miss(counter, counters), on_counters),
        "terrain": 6 * presence(terrain, rocks)
        + _mean(0.15 * (miss(terrain, rocks) + is_planet) + 0.4 * outline, on_rocks),
        "cover": 1.5 * (functional.cross_entropy(output[:, COVERS], given["covers"], reduction="none") * active).mean(),
    }


def fit(overviews: list[Overview], steps: int, start: Network | None = None) -> Network:
    """From nothing, or more gently from `start`, which is changed."""
    rng = np.random.default_rng(0)
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    network = start or Network().to(memory_format=torch.channels_last)
    optimiser = Optimiser(network, top_pace=0.5 if start else 1)
    totals: dict[str, float] = {}
    for step in range(1, steps + 1):
        parts = losses(network.train(step <= steps * (1 - FROZEN_SHARE)), batch(rng, overviews, BATCH))
        optimiser.step(torch.stack(list(parts.values())).sum(), step, steps)
        totals = {name: totals.get(name, 0) + part.item() for name, part in parts.items()}
        if step % 250 == 0:
            log.info("step %d: %s", step, ", ".join(f"{name} {total / 250:.3f}" for name, total in totals.items()))
            totals = {}
    return network
