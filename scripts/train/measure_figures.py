"""Renders a fixed list of tables, games and evenings, scores them, and prints the manual's tables."""

import argparse
import json
import multiprocessing
from pathlib import Path

import numpy as np

from figures import players, score_games, score_pictures, stills
from measurer import PROJECT
from render.series import use_one_thread

#: Training draws from series 1 to 4. Nothing may be trained or tuned on this one.
SERIES = 100
#: The slowest come first. Games and evenings with an odd number are played with counters.
RENDERED = [("evenings", 1), ("evenings", 2), ("games", 3), ("games", 4), *(("stills", seed) for seed in range(5, 25))]
FOLDER = PROJECT / "target/figures"


def render(kind: str, seed: int) -> None:
    """The truth is written last, so a folder that has one is whole."""
    folder, rng = FOLDER / kind / str(seed), np.random.default_rng([SERIES, seed])
    if (folder / "truth.json").exists():
        return
    use_one_thread()
    if kind == "stills":
        truth = stills.render(rng, folder)
    else:
        truth = players.render(rng, folder, is_evening=kind == "evenings", has_counters=seed % 2 == 1)
    (folder / "truth.json").write_text(json.dumps(truth))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--pictures", type=Path, help="score this folder, which is laid out like target/figures, instead"
    )
    parser.add_argument("--binary", type=lambda path: Path(path).resolve(), default=PROJECT / "target/debug/driftwink")
    args = parser.parse_args()
    if not args.pictures:
        with multiprocessing.get_context("spawn").Pool() as pool:
            pool.starmap(render, RENDERED, chunksize=1)
    folder = args.pictures or FOLDER
    print(score_pictures.tables(args.binary, folder), end="\n\n")
    print(score_games.table(args.binary, sorted(path.parent for path in folder.glob("*/*/scenario.json"))))


if __name__ == "__main__":
    main()
