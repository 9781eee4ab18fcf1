"""Trains the network: first on every picture, and then one copy for each of its two uses."""

import logging
from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor

from .examples import batch
from .library import DEVICE, Library
from .losses import losses
from .model import Network
from .optimiser import Optimiser

BATCH = 128
#: The share of the steps after which the two copies go their own ways.
COMMON_SHARE = 0.7
#: With a known mat, a table of this game's own pieces counts this many times as much as another.
CLUB_WEIGHT = 3
STEPS_PER_REPORT = 250

log = logging.getLogger(__name__)


@dataclass
class Course:
    library: Library
    #: How many steps each finished network has taken.
    steps: int
    steps_per_table: float


def _replayable(step: Callable[[], None]) -> Callable[[], None]:
    """A graphics card would spend most of a step waiting for Python, so the step is recorded once and then replayed."""
    if DEVICE.type != "cuda":
        return step
    torch.cuda.synchronize()
    # A recording needs a few rehearsals, on a stream of their own.
    with torch.cuda.stream(torch.cuda.Stream()):
        for _ in range(3):
            step()
    torch.cuda.synchronize()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        step()
    return graph.replay


def _fit(network: Network, course: Course, steps: range, weights: Callable[[dict[str, Tensor]], Tensor]) -> Network:
    """Trains a copy of `network`, on the overviews that `weights` favours."""
    library, copy = course.library, Network().to(DEVICE, memory_format=torch.channels_last)
    copy.load_state_dict(network.state_dict())
    optimiser = Optimiser(copy, steps.start, course.steps)
    totals: dict[str, Tensor] = {}

    def learn() -> None:
        parts = losses(copy, batch(library, library.choose(BATCH, weights(library.fields))))
        optimiser.step(torch.stack(list(parts.values())).sum())
        for name, part in parts.items():
            totals.setdefault(name, torch.zeros_like(part)).add_(part.detach())

    for step in steps:
        if optimiser.begin(step):
            advance = _replayable(learn)
        if step % course.steps_per_table < 1:
            library.take_a_shelf()
        advance()
        if (step + 1) % STEPS_PER_REPORT == 0:
            means = (f"{name} {total.item() / STEPS_PER_REPORT:.3f}" for name, total in totals.items())
            log.info("step %d: %s", step + 1, ", ".join(means))
            for total in totals.values():
                total.zero_()
    return copy


def fit(course: Course) -> tuple[Network, Network]:
    """For pictures with no bare mat, and for those with one. One small network cannot be at its best on both."""
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    torch.backends.cudnn.benchmark = True
    fork = int(COMMON_SHARE * course.steps)
    common = _fit(Network(), course, range(fork), lambda known: torch.ones_like(known["at_a_club"]))
    rest = range(fork, course.steps)
    return (
        _fit(common, course, rest, lambda known: ~known["has_bare_mat"]),
        _fit(
            common, course, rest, lambda known: known["has_bare_mat"] * torch.where(known["at_a_club"], CLUB_WEIGHT, 1)
        ),
    )
