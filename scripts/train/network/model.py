"""The layers, as src/vision/detect/network/layers.rs runs them."""

import torch
from torch import Tensor
from torch.nn import functional

from .layer import FEATURE_STEPS, Layer, Layers, rounded
from .overview import CELL_CHANNELS, CELL_STEPS, SPOT_CELLS

#: The heights, in cells, at which a base looks for its hull and a hull for its base.
SWEEP_HEIGHTS = (7, 11, 17, 25)
SWEPT_FEATURES = 16
#: The place of a swept feature is rounded to this many steps in a spot.
PLACE_STEPS = 8
#: A lean is multiplied by this to become a feature.
LEAN_GAIN = 4

#: The channels of the output, in the order of src/vision/detect/network/outputs.rs.
SHIP, COUNTER, TERRAIN, COVERS = slice(0, 5), slice(5, 8), slice(8, 20), slice(20, 27)
OUTPUTS = 32


def _sweep_grid(lean: Tensor, sign: int) -> Tensor:
    """Where something straight above each spot would appear, or straight below it, for each height in turn."""
    rows, columns = lean.shape[2:]
    y, x = (torch.arange(count, device=lean.device) + 0.5 for count in (rows, columns))
    shifts = torch.stack([rounded(lean * (sign * height / SPOT_CELLS), PLACE_STEPS) for height in SWEEP_HEIGHTS], 2)
    places = torch.stack([(x + shifts[:, 0]) / columns, (y[:, None] + shifts[:, 1]) / rows], -1)
    return 2 * places.flatten(1, 2) - 1


def _unfolded(tiles: Tensor) -> Tensor:
    """Each tile's channels are those of its four spots, row by row."""
    batch, _, rows, columns = tiles.shape
    spots = tiles.permute(0, 2, 3, 1).reshape(batch, rows, columns, 2, -1).transpose(2, 3)
    return spots.reshape(batch, 2 * rows, 2 * columns, -1).permute(0, 3, 1, 2)


class Network(Layers):
    def __init__(self) -> None:
        super().__init__()
        swept = SWEPT_FEATURES * len(SWEEP_HEIGHTS)
        self.stem, self.fine = Layer(CELL_CHANNELS, 16, 4, 2, signed_input_steps=CELL_STEPS), Layer(16, 16, 3)
        self.to_spots, self.lean, self.local = Layer(16, 32, 3, 2), Layer(4, 32, normalised=False), Layer(32, 32, 3)
        self.to_tiles, self.wide = Layer(32, 64, 3, 2), Layer(64, 64, 3)
        self.wider, self.widest = Layer(64, 64, 3, spacing=2), Layer(64, 64, 3)
        self.from_tiles, self.lift = Layer(64, 4 * 48), Layer(32, 48)
        self.as_base, self.below = Layer(48, SWEPT_FEATURES), Layer(swept, 48)
        self.as_hull, self.above = Layer(48, SWEPT_FEATURES), Layer(swept, 48)
        self.merge, self.refine, self.hidden = Layer(48, 48, 3), Layer(48, 48, 3), Layer(48, 64)
        self.answer = Layer(64, OUTPUTS, normalised=False)
        with torch.no_grad():
            self.lean.convolution.weight.mul_(0.1)
            self.answer.convolution.weight.mul_(0.1)
            self.answer.convolution.bias[[SHIP.start, COUNTER.start, TERRAIN.start]] = -3

    def _swept(self, features: Tensor, lean: Tensor, sign: int) -> Tensor:
        batch, channels, rows, columns = features.shape
        samples = functional.grid_sample(features.contiguous().float(), _sweep_grid(lean, sign), align_corners=False)
        if not self.training:
            # The blend is a whole number of these small steps, which floating point may have missed by a hair.
            samples = rounded(rounded(samples, FEATURE_STEPS * PLACE_STEPS**2), FEATURE_STEPS)
        by_height = samples.to(features.dtype).view(batch, channels, len(SWEEP_HEIGHTS), rows, columns)
        return by_height.permute(0, 3, 4, 2, 1).reshape(batch, rows, columns, -1).permute(0, 3, 1, 2)

    def forward(self, cells: Tensor, lean: Tensor, active: Tensor) -> Tensor:
        """Tiles that are not `active` hold zeros at every stage, so that the detector need not work them out."""
        active, rectified = active.to(cells.dtype), self.rectified
        on_cells, on_pairs, on_spots = (functional.interpolate(active, scale_factor=times) for times in (8, 4, 2))
        fine = rectified(self.stem(cells * on_cells)) * on_pairs
        fine = rectified(self.fine(fine)) * on_pairs
        lean_each_way = rectified(LEAN_GAIN * torch.cat([lean, -lean], 1))
        spots = rectified(self.to_spots(fine) + self.lean(lean_each_way)) * on_spots
        spots = rectified(self.local(spots) + spots) * on_spots
        tiles = rectified(self.to_tiles(spots)) * active
        for layer in (self.wide, self.wider, self.widest):
            tiles = rectified(layer(tiles) + tiles) * active
        spots = rectified(_unfolded(self.from_tiles(tiles)) + rectified(self.lift(spots))) * on_spots
        for narrow, widen, sign in ((self.as_base, self.below, -1), (self.as_hull, self.above, 1)):
            spots = rectified(widen(self._swept(rectified(narrow(spots)) * on_spots, lean, sign)) + spots) * on_spots
        spots = rectified(self.merge(spots) + spots) * on_spots
        spots = rectified(self.refine(spots) + spots)
        return self.answer(rectified(self.hidden(spots)))

    def matrices(self) -> dict[str, Tensor]:
        """The product takes the lean as further inputs of `to_spots`."""
        matrices = super().matrices()
        spots, lean = matrices["to_spots"], matrices.pop("lean")
        return matrices | {"to_spots": torch.cat([spots[:-1], lean[:-1], spots[-1:] + lean[-1:]])}
