"""Cuts overviews into batches of examples: what the network is given, and what it should answer."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from render.layout import OUTLINE_DIRECTIONS, Kind

from .layer import MOST_STEPS, SIGNED_OFFSET
from .library import DEVICE, LISTS, PLANES, Library
from .overview import CELL_STEPS, SPOT_CELLS, TILE_CELLS

CROP_CELLS = 112
SPOTS, TILES = CROP_CELLS // SPOT_CELLS, CROP_CELLS // TILE_CELLS
#: Every spot this near a thing's middle, in cells, votes for it.
COUNTER_REACH, TERRAIN_REACH = 3.2, 6.0
#: For a ship that is a share of its base's width, within limits, as in src/vision/detect/network/outputs.rs.
SHIP_REACH_SHARE, SHIP_REACH_LIMITS = 0.42, (4.6, 10)
#: A hull on a taller stalk than this, in cells, is too far from its base for the network to relate the two.
TALLEST_STALK = 18
#: A ship is looked for only if this many bases' worth of it shows.
LEAST_OF_A_SHIP = 0.35
#: Taking a die, a rock or a tape for a ship costs this many times as much as any other mistake.
CLUTTER_WEIGHT = 2.0


@dataclass
class Examples:
    """By example, channel, row and column. A target's first two channels are whether a thing is there, and the weight
    of that answer."""

    cells: Tensor
    lean: Tensor
    active: Tensor
    covers: Tensor
    ships: Tensor
    counters: Tensor
    terrain: Tensor


def _random(*shape: int) -> Tensor:
    return torch.rand(shape, device=DEVICE)


def _counting(count: int) -> Tensor:
    return torch.arange(count, device=DEVICE)


def _cropped(library: Library, chosen: Tensor) -> dict[str, Tensor]:
    """A square of each chosen overview, mirrored and turned. Channels come last."""
    count, fields = len(chosen), library.fields
    corner = (_random(count, 2) * (fields["tiles"][chosen] - TILES + 1)).long()
    is_mirrored, is_swapped = _random(count, 2) < 0.5, _random(count, 1, 1) < 0.5

    def turned(vectors: Tensor) -> Tensor:
        mirrored = torch.where(is_mirrored[:, None], -vectors, vectors)
        return torch.where(is_swapped, mirrored.flip(2), mirrored)

    crops = {name: fields[name][chosen] for name in LISTS} | {"eye": fields["eye"][chosen][:, None]}
    for things in crops.values():
        things[..., :2] = turned(things[..., :2] - corner[:, None] * TILE_CELLS - CROP_CELLS / 2) + CROP_CELLS / 2
    angles = _counting(OUTLINE_DIRECTIONS) * (2 * torch.pi / OUTLINE_DIRECTIONS)
    directions = torch.stack([angles.cos(), angles.sin()], 1)
    order = (directions[:, None] * turned(directions)[:, None]).sum(3).argmax(2)
    crops["terrain"][..., 3:] = crops["terrain"][..., 3:].take_along_dim(order[:, None], 2)

    for name, per_tile in PLANES.items():
        steps = _counting(TILES * per_tile)
        x, y = (corner[..., None] * per_tile + torch.where(is_mirrored[..., None], steps.flip(0), steps)).unbind(1)
        rows, columns = (
            torch.where(is_swapped, y[:, None], y[..., None]),
            torch.where(is_swapped, x[..., None], x[:, None]),
        )
        crops[name] = fields[name][chosen[:, None, None], rows, columns]
    crops["lean"] = turned(crops["lean"].flatten(1, 2)).view_as(crops["lean"])
    return crops


def _is_within(points: Tensor, margin: float) -> Tensor:
    return ((points - CROP_CELLS / 2).abs() < CROP_CELLS / 2 + margin).all(-1)


def _votes(things: Tensor, trusted: Tensor, reaches: Tensor) -> Tensor:
    """Whether a thing is near each spot, how much that counts, the offset to it in spots, and the rest of its row."""
    middles = (_counting(SPOTS) + 0.5) * SPOT_CELLS
    across, down = (((things[:, None, :, axis] - middles[:, None]) / reaches[:, None]).square() for axis in (0, 1))
    squared, nearest = (down[:, :, None] + across[:, None]).min(3)
    example = _counting(len(things))[:, None, None]
    found, is_there = things[example, nearest], (squared < 1) & trusted[example, nearest]
    offsets = [(found[..., 0] - middles) / SPOT_CELLS, (found[..., 1] - middles[:, None]) / SPOT_CELLS]
    counts = is_there | (squared > 1.25**2)
    return torch.cat(
        [torch.stack([is_there.float(), counts.float(), *offsets], 1), found[..., 2:].permute(0, 3, 1, 2)], 1
    )


def _at(plane: Tensor, points: Tensor) -> Tensor:
    x, y = (points / SPOT_CELLS).clamp(0, SPOTS - 1).long().unbind(2)
    return plane[_counting(len(plane))[:, None], y, x]


def _active(covers: Tensor, worth_a_look: Tensor) -> Tensor:
    """The detector also looks at doubtful discs, and leaves out the ground of those that are beyond doubt."""
    count, is_in_tile = len(covers), functional.max_pool2d(covers, 2) > 0
    has_counter, has_more = is_in_tile[:, Kind.COUNTER, None], is_in_tile[:, Kind.SHIP :].any(1, keepdim=True)
    patches = functional.interpolate(_random(count, 1, TILES // 2, TILES // 2), scale_factor=2, mode="bilinear")
    is_doubtful = patches < 0.4 + 0.8 * _random(count, 1, 1, 1)
    active = torch.where(has_counter, is_doubtful | (has_more & worth_a_look), worth_a_look)
    return (active | (_random(count, 1, TILES, TILES) < 0.1 * _random(count, 1, 1, 1))).float()


def _recoloured(cells: Tensor, has_arm: Tensor) -> Tensor:
    """Each half of a cell is three channels of a colour and one more, as in src/vision/detect/network/input.rs."""
    count = len(cells)
    # Skin is the one thing whose hue means something.
    order = torch.where((_random(count, 1) < 0.4) & ~has_arm[:, None], _random(count, 3).argsort(1), _counting(3))
    order = functional.pad(order, (0, 1), value=3)
    cells = cells.take_along_dim(torch.cat([order, order + 4], 1)[:, None, None], 3)
    noise = torch.randn(count, 4, device=DEVICE)
    log_gains = torch.cat([0.1 * noise[:, 3:] + 0.04 * noise[:, :3], torch.zeros_like(noise), 0.05 * noise[:, 3:]], 1)
    return ((cells * log_gains.exp()[:, None, None]).clamp(max=MOST_STEPS) - SIGNED_OFFSET) / CELL_STEPS


def batch(library: Library, chosen: Tensor) -> Examples:
    crops = _cropped(library, chosen)
    eye, ships, counters, terrain = (crops[name] for name in ("eye", "ships", "counters", "terrain"))
    covers = crops["covers"].permute(0, 3, 1, 2) / 255
    # A ship is neither looked for nor ruled out where its hull is off the crop, or it is under something large.
    covered = covers[:, Kind.LARGE_THING :].sum(1) > 0.5
    nearer = eye[..., 2:] / (eye[..., 2:] - ships[..., 3:4].clamp(max=TALLEST_STALK))
    hulls = eye[..., :2] + (ships[..., :2] - eye[..., :2]) * nearer
    ship_shows = _is_within(hulls, 3) & ~_at(covered, hulls) & (ships[..., 4] >= LEAST_OF_A_SHIP)
    terrain_shows = _is_within(terrain[..., :2], -3) & ~_at(covered, terrain[..., :2])
    ship_votes = _votes(ships[..., :3], ship_shows, (SHIP_REACH_SHARE * ships[..., 2]).clamp(*SHIP_REACH_LIMITS))
    is_clutter = functional.max_pool2d(covers[:, Kind.TERRAIN : Kind.ARM], 3, 1, 1).amax(1) > 0.235
    ship_votes[:, 1] *= torch.where(is_clutter & (ship_votes[:, 0] == 0), CLUTTER_WEIGHT, 1.0)
    return Examples(
        _recoloured(crops["cells"], covers[:, Kind.ARM].amax((1, 2)) > 0).permute(0, 3, 1, 2),
        crops["lean"].permute(0, 3, 1, 2),
        _active(covers, crops["worth_a_look"].permute(0, 3, 1, 2)),
        covers,
        ship_votes,
        _votes(counters[..., :2], counters[..., 3] >= 0.45, torch.full_like(counters[..., 0], COUNTER_REACH)),
        _votes(terrain, terrain_shows, torch.full_like(terrain[..., 0], TERRAIN_REACH)),
    )
