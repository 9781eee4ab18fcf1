"""Muon for the weights of normalised layers, and Adam for the rest."""

import torch
from torch import Tensor, nn

MATRIX_RATE, OTHER_RATE = 0.006, 0.004
WEIGHT_DECAY = 0.03
WARMING_STEPS = 100
#: The learning rate falls to nothing over this last share of the steps.
COOLING = 0.6
#: In this last share the network is normalised and rounded as the product will run it.
ROUNDED_SHARE = 0.1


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
    """Takes the steps from `first` on, of a course of `steps`."""

    def __init__(self, network: nn.Module, first: int, steps: int) -> None:
        self.network, self.first, self.steps = network, first, steps
        matrices = [layer.convolution.weight for layer in network.children() if layer.convolution.bias is None]
        self.momenta = {weight: torch.zeros_like(weight) for weight in matrices}
        rest = [each for each in network.parameters() if each not in self.momenta]
        # The rates are tensors, so that a recorded step can follow them.
        self.matrix_rate, self.other_rate = (torch.zeros((), device=rest[0].device) for _ in range(2))
        self.adam = torch.optim.Adam(rest, self.other_rate, (0.9, 0.99), fused=True, capturable=rest[0].is_cuda)

    def begin(self, step: int) -> bool:
        """Sets the rates and the network's mode for a step, and says whether that mode is new."""
        pace = min((step - self.first + 1) / WARMING_STEPS, 1, (1.005 - step / self.steps) / COOLING)
        self.matrix_rate.fill_(MATRIX_RATE * pace)
        self.other_rate.fill_(OTHER_RATE * pace)
        is_unrounded = step < (1 - ROUNDED_SHARE) * self.steps
        is_new = step == self.first or is_unrounded != self.network.training
        self.network.train(is_unrounded)
        return is_new

    def step(self, loss: Tensor) -> None:
        self.network.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(self.network.parameters(), 3)
        self.adam.step()
        with torch.no_grad():
            for weight, momentum in self.momenta.items():
                ahead = weight.grad.lerp(momentum.lerp_(weight.grad, 0.07), 0.93)
                direction = _orthogonalised(ahead.flatten(1)).reshape(weight.shape)
                weight.addcmul_(direction.add_(weight, alpha=WEIGHT_DECAY), self.matrix_rate, value=-1)
