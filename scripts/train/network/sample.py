"""An input with PyTorch's answers to it, to which a test holds src/vision/detect/network/layers.rs."""

import json
from pathlib import Path

import numpy as np
import torch

from .model import Network
from .overview import SPOT_CELLS, STEPS_PER_UNIT, TILE_CELLS, Overview

SIDE_TILES = 6
EYE_CELLS = (-90.0, 140.0, 300.0)


def write(network: Network, overview: Overview, path: Path) -> None:
    side = SIDE_TILES * TILE_CELLS
    cells, active = overview.cells[:side, :side], np.random.default_rng(0).random((SIDE_TILES, SIDE_TILES)) < 0.8
    middles = (np.indices((side // SPOT_CELLS,) * 2)[::-1] + 0.5) * SPOT_CELLS
    lean = (middles - np.reshape(EYE_CELLS[:2], (2, 1, 1))) / EYE_CELLS[2]
    setting = np.concatenate([lean, [np.hypot(*lean), np.ones_like(lean[0])]])
    inputs = (cells.transpose(2, 0, 1) / STEPS_PER_UNIT, setting, active[None])
    with torch.no_grad():
        answers = network.eval()(*(torch.from_numpy(each[None]).float() for each in inputs))[0]
    sample = {
        "side_tiles": SIDE_TILES,
        "eye_cells": EYE_CELLS,
        "steps_per_unit": STEPS_PER_UNIT,
        "active": active.ravel().tolist(),
        "cells": cells.reshape(-1, 6).tolist(),
        "answers": answers.flatten(1).T.double().numpy().round(3).tolist(),
    }
    path.write_text(json.dumps(sample, separators=(",", ":")) + "\n")
