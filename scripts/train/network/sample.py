"""An input with PyTorch's answers to it, to which a test holds src/vision/detect/network/layers.rs."""

import json
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from .layer import SIGNED_OFFSET, SUM_STEPS
from .model import Network
from .overview import CELL_CHANNELS, CELL_STEPS, SPOT_CELLS, TILE_CELLS

SIDE_TILES = 6
EYE_CELLS = (-90.0, 140.0, 307.0)


def write(network: Network, overview_cells: Tensor, path: Path) -> None:
    side = SIDE_TILES * TILE_CELLS
    cells = overview_cells[:side, :side].cpu().numpy().astype(int) - SIGNED_OFFSET
    active = np.random.default_rng(0).random((SIDE_TILES, SIDE_TILES)) < 0.8
    middles = (np.indices((side // SPOT_CELLS,) * 2)[::-1] + 0.5) * SPOT_CELLS
    lean = (middles - np.reshape(EYE_CELLS[:2], (2, 1, 1))) / EYE_CELLS[2]
    inputs = (cells.transpose(2, 0, 1) / CELL_STEPS, lean, active[None])
    with torch.no_grad():
        answers = network.cpu().eval()(*(torch.from_numpy(each[None]).float() for each in inputs))[0]
    sample = {
        "side_tiles": SIDE_TILES,
        "eye_cells": EYE_CELLS,
        "active": active.ravel().tolist(),
        "cells": cells.reshape(-1, CELL_CHANNELS).tolist(),
        "answers": (answers.flatten(1).T * SUM_STEPS).round().int().tolist(),
    }
    path.write_text(json.dumps(sample, separators=(",", ":")) + "\n")
