"""The layers, as src/vision/detect/network/layers.rs runs them, and the file of their weights."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from .overview import SPOT_CELLS

#: The heights, in cells, at which a base looks for its hull and a hull for its base.
SWEEP_HEIGHTS = (7, 11, 17, 25)
DOWN_FEATURES, UP_FEATURES = 8, 16

#: The channels of the output, in the order of src/vision/detect/network/outputs.rs.
SHIP, COUNTER, TERRAIN, COVERS = slice(0, 5), slice(5, 8), slice(8, 20), slice(20, 27)
OUTPUTS = 32


class Layer(nn.Module):
    """A convolution. Its batch normalisation is folded into its weights when they are saved."""

    def __init__(
        self, inputs: int, outputs: int, size: int = 1, stride: int = 1, *, spacing: int = 1, normalised: bool = True
    ) -> None:
        super().__init__()
        self.convolution = nn.Conv2d(
            inputs, outputs, size, stride, (size - 1) // 2 * spacing, spacing, bias=not normalised
        )
        self.norm = nn.BatchNorm2d(outputs, momentum=0.02) if normalised else nn.Identity()

    def forward(self, features: Tensor) -> Tensor:
        return self.norm(self.convolution(features))

    def matrix(self) -> Tensor:
        """A row of weights for each input, by its row, column and channel, and then a row of biases."""
        folded = self.convolution
        if isinstance(self.norm, nn.BatchNorm2d):
            folded = nn.utils.fuse_conv_bn_eval(self.convolution, self.norm)
        return torch.cat([folded.weight.permute(2, 3, 1, 0).flatten(0, 2), folded.bias[None]])


def save_matrices(matrices: list[Tensor], path: Path) -> None:
    numbers = torch.cat([matrix.flatten() for matrix in matrices]).detach().numpy()
    path.write_bytes(numbers.astype(np.dtype("<f4")).tobytes())


def swept(features: Tensor, lean: Tensor, sign: int) -> Tensor:
    """The features of the places where something straight above each spot would appear, or straight below it."""
    batch, channels, rows, columns = features.shape
    y, x = torch.meshgrid(torch.arange(rows) + 0.5, torch.arange(columns) + 0.5, indexing="ij")
    places = torch.cat([torch.stack([x, y]) + lean * (sign * height / SPOT_CELLS) for height in SWEEP_HEIGHTS], 2)
    grid = places.permute(0, 2, 3, 1) * torch.tensor([2 / columns, 2 / rows]) - 1
    samples = functional.grid_sample(features.contiguous().float(), grid, align_corners=False).to(features.dtype)
    by_height = samples.view(batch, channels, len(SWEEP_HEIGHTS), rows, columns).permute(0, 3, 4, 2, 1)
    return by_height.reshape(batch, rows, columns, -1).permute(0, 3, 1, 2)


def _unfolded(tiles: Tensor) -> Tensor:
    """Each tile's channels are those of its four spots, row by row."""
    batch, _, rows, columns = tiles.shape
    spots = tiles.permute(0, 2, 3, 1).reshape(batch, rows, columns, 2, -1).transpose(2, 3)
    return spots.reshape(batch, 2 * rows, 2 * columns, -1).permute(0, 3, 1, 2)


class Network(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.stem, self.fine = Layer(6, 16, 4, 2), Layer(16, 16, 3)
        self.to_spots, self.setting, self.local = Layer(16, 32, 3, 2), Layer(4, 32, normalised=False), Layer(32, 32, 3)
        self.to_tiles, self.wide = Layer(32, 64, 3, 2), Layer(64, 64, 3)
        self.wider, self.widest = Layer(64, 64, 3, spacing=2), Layer(64, 64, 3)
        self.from_tiles, self.lift = Layer(64, 4 * 48), Layer(32, 48)
        self.as_base, self.below = Layer(48, DOWN_FEATURES), Layer(DOWN_FEATURES * len(SWEEP_HEIGHTS), 48)
        self.as_hull, self.above = Layer(48, UP_FEATURES), Layer(UP_FEATURES * len(SWEEP_HEIGHTS), 48)
        self.merge, self.hidden = Layer(48, 48, 3), Layer(48, 64)
        self.answer = Layer(64, OUTPUTS, normalised=False)
        with torch.no_grad():
            self.answer.convolution.weight.mul_(0.1)
            self.answer.convolution.bias[[SHIP.start, COUNTER.start, TERRAIN.start]] = -3

    def forward(self, cells: Tensor, setting: Tensor, active: Tensor) -> Tensor:
        """Tiles that are not `active` hold zeros at every stage, so that the detector need not work them out."""
        active = active.to(cells.dtype)
        on_cells, on_pairs, on_spots = (functional.interpolate(active, scale_factor=times) for times in (8, 4, 2))
        lean, relu = setting[:, :2], functional.relu_
        fine = relu(self.stem(cells * on_cells) * on_pairs)
        fine = relu(self.fine(fine) * on_pairs)
        spots = relu(self.to_spots(fine) + self.setting(setting)) * on_spots
        spots = relu(self.local(spots) + spots) * on_spots
        tiles = relu(self.to_tiles(spots)) * active
        for layer in (self.wide, self.wider, self.widest):
            tiles = relu(layer(tiles) + tiles) * active
        spots = relu(_unfolded(self.from_tiles(tiles)) + relu(self.lift(spots))) * on_spots
        spots = relu(self.below(swept(relu(self.as_base(spots)) * on_spots, lean, -1)) + spots) * on_spots
        spots = relu(self.above(swept(relu(self.as_hull(spots)) * on_spots, lean, 1)) + spots) * on_spots
        spots = relu(self.merge(spots) + spots)
        return self.answer(relu(self.hidden(spots)))

    def save(self, path: Path) -> None:
        """Little-endian 32-bit floats: each layer's matrix in turn, with `setting` as further inputs of `to_spots`."""
        matrices = {name: layer.matrix() for name, layer in self.eval().named_children()}
        spots, setting = matrices["to_spots"], matrices.pop("setting")
        matrices["to_spots"] = torch.cat([spots[:-1], setting[:-1], spots[-1:] + setting[-1:]])
        save_matrices(list(matrices.values()), path)
