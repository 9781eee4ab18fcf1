"""Muon for the weights of normalised layers, and Adam for the rest."""

import torch
from torch import Tensor, nn

MATRIX_RATE, OTHER_RATE = 0.006, 0.004
WEIGHT_DECAY = 0.03
WARMING_STEPS = 100
#: The learning rate falls to nothing over this last share of the steps.
COOLING = 0.6


def _orthogonalised(matrix: Tensor) -> Tensor:
    """Newton-Schulz steps, as in the Muon optimiser, whose version in PyTorch needs a processor with 16-bit floats."""
    if matrix.shape[0] > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    matrix = matrix / (matrix.norm() + 1e-9)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix


class Optimiser:
    def __init__(self, network: nn.Module, top_pace: float) -> None:
        self.network, self.top_pace = network, top_pace
        matrices = [layer.convolution.weight for layer in network.children() if layer.convolution.bias is None]
        self.momenta = {weight: torch.zeros_like(weight) for weight in matrices}
        rest = [each for each in network.parameters() if each not in self.momenta]
        self.adam = torch.optim.Adam(rest, betas=(0.9, 0.99), fused=True)

    def step(self, loss: Tensor, step: int, steps: int) -> None:
        pace = self.top_pace * min(step / WARMING_STEPS, 1, (1.01 - step / steps) / COOLING)
        self.network.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self.network.parameters(), 3)
        self.adam.param_groups[0]["lr"] = OTHER_RATE * pace
        self.adam.step()
        with torch.no_grad():
            for weight, momentum in self.momenta.items():
                ahead = weight.grad.lerp(momentum.lerp_(weight.grad, 0.07), 0.93)
                direction = _orthogonalised(ahead.flatten(1)).reshape(weight.shape)
                weight.mul_(1 - MATRIX_RATE * pace * WEIGHT_DECAY).sub_(direction, alpha=MATRIX_RATE * pace)
