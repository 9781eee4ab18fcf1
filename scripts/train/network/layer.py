"""A convolution that the product can run in bytes, as src/vision/detect/network/kernel.rs does.

Features are whole numbers up to 127, weights are signed bytes, and sums have sixteen bits. In training mode a layer is
normalised by its batch, and nothing is rounded. Otherwise its normalisation is folded into its weights and all is
rounded as in the product, but gradients still pass, so that the last steps of training can make up for the rounding.
"""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional

#: How many steps make 1, in a feature and in a sum.
FEATURE_STEPS, SUM_STEPS = 8, 1024
MOST_STEPS = 127
#: Inputs that may be negative are given to the product's kernel with this many steps added.
SIGNED_OFFSET = 64
#: A sum wraps round at 32. Training keeps sums under this, to leave room for pictures unlike its own.
SAFE_SUM = 19.0
EXCESS_COST = 0.002


def rounded(values: Tensor, steps: float) -> Tensor:
    """To the nearest step, and upwards from half way. Gradients pass as if nothing were rounded."""
    return (values.detach().float() * steps + 0.5).floor().to(values.dtype) / steps + (values - values.detach())


class Layer(nn.Module):
    def __init__(
        self,
        inputs: int,
        outputs: int,
        size: int = 1,
        stride: int = 1,
        *,
        spacing: int = 1,
        normalised: bool = True,
        signed_input_steps: int | None = None,
    ) -> None:
        super().__init__()
        padding = (size - 1) // 2 * spacing
        self.convolution = nn.Conv2d(inputs, outputs, size, stride, padding, spacing, bias=not normalised)
        self.norm = nn.BatchNorm2d(outputs, momentum=0.02) if normalised else nn.Identity()
        self.weight_steps = SUM_STEPS / (signed_input_steps or FEATURE_STEPS)
        self.input_offset = SIGNED_OFFSET if signed_input_steps else 0
        #: How far the last sums and the weights went beyond what fits. Training adds this to its loss.
        self.excesses: list[Tensor] = []

    def _folded(self) -> tuple[Tensor, Tensor]:
        if not isinstance(self.norm, nn.BatchNorm2d):
            return self.convolution.weight, self.convolution.bias
        gain = self.norm.weight * (self.norm.running_var + self.norm.eps).rsqrt()
        return self.convolution.weight * gain[
            :, None, None, None
        ], self.norm.bias - gain * self.norm.running_mean.clone()

    def _rounded(self) -> tuple[Tensor, Tensor]:
        (weights, biases), most = self._folded(), MOST_STEPS / self.weight_steps
        return rounded(weights.clamp(-most, most), self.weight_steps), rounded(biases, SUM_STEPS)

    def forward(self, features: Tensor) -> Tensor:
        plain = self.convolution
        if self.training:
            sums = self.norm(plain(features))
        else:
            sums = functional.conv2d(features, *self._rounded(), plain.stride, plain.padding, plain.dilation)
        large_weights = functional.softshrink(self._folded()[0] * self.weight_steps / MOST_STEPS, 0.97).abs().sum()
        self.excesses = [functional.softshrink(sums, SAFE_SUM).abs().sum() / len(sums) + large_weights]
        return sums

    def matrix(self) -> Tensor:
        """In steps: a row of weights for each input, by its row, column and channel, and then a row of biases."""
        weights, biases = self._rounded()
        rows = (weights * self.weight_steps).permute(2, 3, 1, 0).flatten(0, 2)
        return torch.cat([rows, (biases * SUM_STEPS - self.input_offset * rows.sum(0))[None]]).round().long().cpu()


class Layers(nn.Module):
    """A network whose children are all layers."""

    def rectified(self, sums: Tensor) -> Tensor:
        features = functional.hardtanh(sums, 0, MOST_STEPS / FEATURE_STEPS)
        return features if self.training else rounded(features, FEATURE_STEPS)

    def excess(self) -> Tensor:
        """The loss for the last batch's sums and weights that do not fit. It can be taken only once."""
        return EXCESS_COST * torch.stack([layer.excesses.pop() for layer in self.children()]).sum()

    def matrices(self) -> dict[str, Tensor]:
        return {name: layer.matrix() for name, layer in self.named_children()}

    def save(self, path: Path) -> None:
        """Each layer's weights as bytes, and then its biases as little-endian 16-bit numbers."""
        parts = [
            (matrix[:-1].numpy().astype("i1"), matrix[-1].numpy().astype("<i2")) for matrix in self.matrices().values()
        ]
        path.write_bytes(b"".join(weights.tobytes() + biases.tobytes() for weights, biases in parts))
