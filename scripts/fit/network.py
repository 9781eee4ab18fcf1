"""One small layer of rectified units over named measurements, as src/vision/detect/judge.rs reads it."""
import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

JITTER = .3
STARTS = 3


def fit(names: list[str], values: np.ndarray, real: np.ndarray, weights: np.ndarray, units: int, decay: float, starts: int = STARTS) -> dict:
    """Most false candidates are hopeless, so a rough fit picks out those worth learning from, and a few stand in for the rest."""
    few = np.random.default_rng(0).random(len(real)) < .1
    rough = fit_all(names, values[real | few], real[real | few], weights[real | few], 4, decay, 0)
    hard = real | (confidence(rough, values) > .01)
    kept = hard | few
    return averaged([fit_all(names, values[kept], real[kept], np.where(hard, weights, weights / .1)[kept], units, decay, seed) for seed in range(starts)])


def averaged(judges: list[dict]) -> dict:
    """Fits from different starts err in different places. Side by side they are one fit with their mean log odds."""
    joined = lambda lists: [number for each in lists for number in each]
    inputs = [{**same[0], "weights": joined(each["weights"] for each in same)} for same in zip(*(judge["inputs"] for judge in judges))]
    return {"inputs": inputs, "biases": joined(judge["biases"] for judge in judges),
            "output_weights": [round(weight / len(judges), 5) for weight in joined(judge["output_weights"] for judge in judges)],
            "output_bias": round(float(np.mean([judge["output_bias"] for judge in judges])), 5)}


def fit_all(names: list[str], values: np.ndarray, real: np.ndarray, weights: np.ndarray, units: int, decay: float, seed: int) -> dict:
    random = np.random.default_rng(seed)
    low, high = np.quantile(values, [.002, .998], axis=0)
    middle, spread = values.clip(low, high).mean(0), values.clip(low, high).std(0) + 1e-3
    x = np.float32(np.c_[(values.clip(low, high) - middle) / spread, np.ones(len(values))])
    # Blurring the measurements keeps the fit smooth, so that it does sensible things on pictures unlike these.
    x[:, :-1] += random.normal(0, JITTER, values.shape)
    share, truth, cut = np.float32(weights / weights[real].sum() / 2), np.float32(real), x.shape[1] * units

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        first, second = np.float32(flat[:cut].reshape(-1, units)), np.float32(flat[cut:-1])
        hidden = np.maximum(x @ first, 0)
        odds = hidden @ second + np.float32(flat[-1])
        slope = (expit(odds) - truth) * share
        gradient = np.r_[((x.T @ (slope[:, None] * (hidden > 0))) * second).ravel(), slope @ hidden, slope.sum()]
        return float(share @ (np.logaddexp(0, odds) - truth * odds)) + decay / 2 * flat[:-1] @ flat[:-1], gradient + decay * np.r_[flat[:-1], 0]

    start = random.normal(0, .15, cut + units + 1)
    flat = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": 600}).x
    first = flat[:cut].reshape(-1, units)
    scaled, short = first[:-1] / spread[:, None], lambda numbers: [float(f"{n:.5g}") for n in numbers]
    inputs = [{"name": name, "typical": short([np.median(values[real, i])])[0], "range": short([low[i], high[i]]), "weights": short(scaled[i])}
              for i, name in enumerate(names)]
    return {"inputs": inputs, "biases": short(first[-1] - middle @ scaled), "output_weights": short(flat[cut:-1]), "output_bias": short(flat[-1:])[0]}


def confidence(judge: dict, values: np.ndarray) -> np.ndarray:
    low, high = np.array([each["range"] for each in judge["inputs"]]).T
    hidden = values.clip(low, high) @ np.array([each["weights"] for each in judge["inputs"]]) + judge["biases"]
    return expit(np.maximum(hidden, 0) @ judge["output_weights"] + judge["output_bias"])
