"""How wrong the network is about a batch of examples."""

import torch
from torch import Tensor
from torch.nn import functional

from .examples import Examples
from .model import COUNTER, COVERS, SHIP, TERRAIN, Network

USUAL_BASE_CELLS = 12


def _mean(values: Tensor, weights: Tensor) -> Tensor:
    return (values * weights).sum() / (weights.sum() + 10)


def losses(network: Network, given: Examples) -> dict[str, Tensor]:
    has_short_floats = given.cells.is_cuda
    with torch.autocast(given.cells.device.type, torch.bfloat16, enabled=has_short_floats, cache_enabled=False):
        cells = given.cells.bfloat16() if has_short_floats else given.cells
        output = network(cells, given.lean, given.active).contiguous().float()
    active = functional.interpolate(given.active, scale_factor=2)[:, 0]

    def presence(answer: Tensor, target: Tensor) -> Tensor:
        surprise = functional.binary_cross_entropy_with_logits(answer[:, 0], target[:, 0], reduction="none")
        return (surprise * target[:, 1] * active).mean()

    def miss(answer: Tensor, target: Tensor) -> Tensor:
        return ((answer[:, 1:3] - target[:, 2:4]).square().sum(1) + 1e-4).sqrt()

    ship, counter, terrain = output[:, SHIP], output[:, COUNTER], output[:, TERRAIN]
    ships, counters, rocks = given.ships, given.counters, given.terrain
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
        "cover": 1.5 * (functional.cross_entropy(output[:, COVERS], given.covers, reduction="none") * active).mean(),
        "excess": network.excess(),
    }
