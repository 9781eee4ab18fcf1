"""Renders tables for the network on every core, always in the same order."""

import logging
import os
from collections.abc import Iterator
from functools import cache

from torch.utils.data import DataLoader

from measurer import Measurer
from render.series import is_at_a_club, shots_of_table, use_one_thread

from .library import Shelf, shelf
from .overview import overview

SERIES, CLUB_SHARE = 1, 0.3
#: The share of pictures whose bare mat is known, at a club and elsewhere.
CLUB_BARE_SHARE, OTHER_BARE_SHARE = 0.65, 0.45

log = logging.getLogger(__name__)


@cache
def _measurer() -> Measurer:
    use_one_thread()
    return Measurer()


def _shelf_of_table(number: int) -> Shelf:
    measurer, at_a_club = _measurer(), is_at_a_club(number, CLUB_SHARE)
    bare_share = CLUB_BARE_SHARE if at_a_club else OTHER_BARE_SHARE
    overviews = [overview(*each, measurer, bare_share) for each in shots_of_table(SERIES, number, CLUB_SHARE)]
    return shelf(overviews, at_a_club=at_a_club)


def shelves() -> Iterator[Shelf]:
    """Without end. One core is left for the training itself."""
    workers = max((os.cpu_count() or 1) - 1, 1)
    loader = DataLoader(
        range(1 << 30),
        batch_size=None,
        collate_fn=_shelf_of_table,
        num_workers=workers,
        prefetch_factor=12,
        multiprocessing_context="spawn",
    )
    for number, each in enumerate(loader, 1):
        if number % 100 == 0:
            log.info("%d tables", number)
        yield each
