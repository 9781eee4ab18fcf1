"""One layer of rectified units over named measurements, as src/vision/detect/judge.rs reads it."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from render.meshes import Array

from .hearings import Hearings

STARTS, DECAY = 3, 1e-4
#: Blurring the measurements by this many deviations keeps the fit smooth, and so sensible on pictures unlike these.
JITTER = 0.3
#: The share of hopeless finds that stand in for the rest.
STAND_INS = 0.1


@dataclass
class Layer:
    """The last row of `first` holds the units' biases."""

    first: Array
    second: Array
    bias: float

    def log_odds(self, inputs: Array) -> Array:
        return np.maximum(inputs @ self.first, 0) @ self.second + self.bias


def _fitted(inputs: Array, real: Array, weights: Array, units: int, seed: int) -> Layer:
    rng, cut = np.random.default_rng(seed), inputs.shape[1] * units
    blurred = inputs.astype(np.float32)
    blurred[:, :-1] += rng.normal(0, JITTER, blurred[:, :-1].shape)
    share, truth = (weights / weights[real].sum() / 2).astype(np.float32), real.astype(np.float32)

    def unpacked(flat: Array) -> Layer:
        return Layer(flat[:cut].reshape(-1, units).astype(np.float32), flat[cut:-1].astype(np.float32), float(flat[-1]))

    def loss(flat: Array) -> tuple[float, Array]:
        layer = unpacked(flat)
        hidden = np.maximum(blurred @ layer.first, 0)
        odds = hidden @ layer.second + layer.bias
        slope = (expit(odds) - truth) * share
        by_first = (blurred.T @ (slope[:, None] * (hidden > 0))) * layer.second
        surprise = float(share @ (np.logaddexp(0, odds) - truth * odds))
        gradient = np.r_[by_first.ravel(), slope @ hidden, slope.sum()]
        return surprise + DECAY / 2 * flat[:-1] @ flat[:-1], gradient + DECAY * np.r_[flat[:-1], 0]

    start = rng.normal(0, 0.15, cut + units + 1)
    return unpacked(minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 400}).x)


def _short(numbers: Array) -> list[float]:
    return [float(f"{number:.5g}") for number in numbers]


def fit(hearings: Hearings, units: int, path: Path) -> Array:
    """Saves the judge, and gives its log odds for each hearing."""
    values, real = np.array([list(row.values()) for row in hearings.measures]), np.array(hearings.real)
    low, high = np.quantile(values, [0.002, 0.998], axis=0)
    values = values.clip(low, high)
    middle, spread = values.mean(0), values.std(0) + 1e-3
    inputs = np.c_[(values - middle) / spread, np.ones(len(values))]

    # Most false finds are hopeless, so a rough fit picks out those worth learning from.
    few = np.random.default_rng(0).random(len(real)) < STAND_INS
    rough = _fitted(inputs[real | few], real[real | few], np.ones((real | few).sum()), 4, 0)
    hard = real | (expit(rough.log_odds(inputs)) > 0.01)
    kept, weights = hard | few, np.where(hard, 1, 1 / STAND_INS) * hearings.weights
    # Fits from different starts err in different places. Side by side they are one fit with their mean log odds.
    layers = [_fitted(inputs[kept], real[kept], weights[kept], units, seed) for seed in range(STARTS)]
    first = np.concatenate([layer.first for layer in layers], 1)
    scaled, typical = first[:-1] / spread[:, None], _short(np.median(values[real], 0))
    judge = {
        "inputs": [
            {"name": name, "typical": typical[i], "range": _short(np.r_[low[i], high[i]]), "weights": _short(scaled[i])}
            for i, name in enumerate(hearings.measures[0])
        ],
        "biases": _short(first[-1] - middle @ scaled),
        "output_weights": _short(np.concatenate([layer.second for layer in layers]) / STARTS),
        "output_bias": round(sum(layer.bias for layer in layers) / STARTS, 5),
    }
    path.write_text(json.dumps(judge).replace('{"name"', '\n{"name"') + "\n")
    return np.mean([layer.log_odds(inputs) for layer in layers], 0)
