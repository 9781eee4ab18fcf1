"""Renders tables, and trains the detector's network and its judges on them. See docs/vision.md."""

import argparse
import logging
from itertools import islice

import torch

import judge.appearance
import judge.fit
import judge.hearings
import measurer
import network.fit
import network.sample
import network.stream
from measurer import PROJECT, Measurer
from network.library import Library
from render.series import shots, use_one_thread

FITS = PROJECT / "assets/fits"
STEPS, STEPS_PER_TABLE, FIRST_TABLES = 83_000, 9, 200
SHOTS_FOR_JUDGES = 2500


def train_network(args: argparse.Namespace) -> None:
    library = Library(network.stream.shelves())
    for _ in range(args.first_tables):
        library.take_a_shelf()
    sample_cells = library.fields["cells"][0].clone()
    unaided, aided = network.fit.fit(network.fit.Course(library, args.steps, args.steps_per_table))
    unaided.save(FITS / "network.bin")
    aided.save(FITS / "network-bare-mat.bin")
    network.sample.write(aided, sample_cells, PROJECT / "tests/data/network-sample.json")


def train_close_judges(_: argparse.Namespace) -> None:
    """The network proposes some of the rims, so this comes second."""
    rims = judge.hearings.of_rims(Measurer(), islice(shots(series=2, club_share=0.4), SHOTS_FOR_JUDGES))
    judge.appearance.fit(rims, judge.fit.fit(rims, 20, FITS / "rim.json"), FITS / "appearance.bin")


def train_last_judges(_: argparse.Namespace) -> None:
    """They weigh all the other fits, so they learn from tables that none of those has seen."""
    unseen = islice(shots(series=3, club_share=0.5), SHOTS_FOR_JUDGES)
    discs, ships = judge.hearings.of_discs_and_ships(Measurer(), unseen)
    judge.fit.fit(discs, 4, FITS / "disc.json")
    judge.fit.fit(ships, 6, FITS / "ship.json")


def main() -> None:
    parts = {"network": train_network, "close-judges": train_close_judges, "last-judges": train_last_judges}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    parser.add_argument("--steps", type=int, default=STEPS, help="how long the network learns")
    parser.add_argument("--steps-per-table", type=float, default=STEPS_PER_TABLE, help="how often it gets a new table")
    parser.add_argument("--first-tables", type=int, default=FIRST_TABLES, help="how many tables it starts with")
    args = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    use_one_thread()
    torch.set_num_threads(1)
    for name, part in parts.items():
        if args.only in (None, name):
            measurer.build()
            part(args)


if __name__ == "__main__":
    main()
