"""Says whether a candidate is real, from what its picture is known to show. None means that it cannot be told."""
from math import dist

from cases import Case


def nearest(point: list[float], others: list[list[float]]) -> float:
    return min((dist(point, other) for other in others), default=1e9)


def counter(case: Case, candidate: dict) -> bool | None:
    known = min(case.counters, key=lambda each: dist(each["mm"], candidate["mm"]), default=None)
    off, measures = dist(known["mm"], candidate["mm"]) if known else 1e9, candidate["measures"]
    if off > 9 + case.slop_mm / 2:
        return False
    if case.slop_mm:
        # A game's truth does not say which counters are covered, so near a ship only a plain case is labelled.
        if candidate["clue"] == "Code" or measures["saturation"] < .2 and measures["level"] < .4:
            return False
        in_the_open = nearest(known["mm"], case.stands) > 50
        return True if off < case.slop_mm and (in_the_open or measures["saturation"] > .4 and measures["support"] > .5) else None
    if candidate["clue"] == "Code" and known["colour"] != "black":
        return None
    is_dark = candidate["clue"] == "Rim" and measures["saturation"] < .2 and measures["level"] < .35
    if is_dark and measures["lighter than the ground"] > -.15 and measures["lighter middle"] > -1:
        return None  # black on black is left to its code, or every bright star would pass for one
    return True if off < 3.5 and known["visible"] >= .55 else None


def stand(case: Case, candidate: dict) -> bool | None:
    if case.stands is None:
        return None
    off = nearest(candidate["mm"], case.stands)
    return True if off < 9 + case.slop_mm / 2 else False if off > 16 else None


LABELLERS = {"Rim": counter, "Code": counter, "Stand": stand}
