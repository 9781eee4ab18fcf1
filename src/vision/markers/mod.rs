//! ArUco `DICT_4X4_50` markers: dark outlines are found coarsely, measured finely, and then read.

mod code;
mod outline;

use super::probe::{self, Crossing};
use crate::geometry::ImagePoint;
use crate::picture::Picture;
use crate::vision::ranking::median;

use code::{Hand, MarkerCells};
pub use code::{MARKER_CELLS, marker_cell_is_white};
use outline::Threshold;

/// The shrinking and the threshold of each search, cheapest first. One radius cannot suit both a small marker in a narrow
/// border and a large, blurred one.
const PASSES: [(u32, Threshold); 7] = [
    (2, Threshold::Mean { radius: 7 }),
    (1, Threshold::Mean { radius: 6 }),
    (2, Threshold::Range { tile: 4 }),
    (4, Threshold::Mean { radius: 7 }),
    (1, Threshold::Mean { radius: 18 }),
    (1, Threshold::Range { tile: 4 }),
    (1, Threshold::Mean { radius: 2 }),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Marker {
    pub id: usize,
    /// From the marker's own top left, through its top right.
    pub corners: [ImagePoint; 4],
}

impl Marker {
    pub fn centre(&self) -> ImagePoint {
        let mean = |part: fn(&ImagePoint) -> f64| self.corners.iter().map(part).sum::<f64>() / 4.0;
        ImagePoint::new(mean(|corner| corner.x), mean(|corner| corner.y))
    }

    /// Whether it is seen as in a mirror, so that its corners run anticlockwise.
    pub fn is_mirrored(&self) -> bool {
        signed_area(&self.corners) < 0.0
    }

    pub(super) fn rescaled(self, from_px: [u32; 2], to_px: [u32; 2]) -> Self {
        Self { corners: self.corners.map(|corner| probe::rescaled(corner, from_px, to_px)), ..self }
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.centre().distance(other.centre()) < self.corners[0].distance(self.corners[2]) / 4.0
    }
}

/// Positive if the corners run clockwise in the picture.
pub(super) fn signed_area([a, b, c, d]: &[ImagePoint; 4]) -> f64 {
    ((c.x - a.x) * (d.y - b.y) - (c.y - a.y) * (d.x - b.x)) / 2.0
}

/// Every marker that reads without a fault, in order of id. Those of a mirrored picture are [`Marker::is_mirrored`].
pub fn find_markers(picture: &Picture) -> Vec<Marker> {
    let small = probe::at_working_size(picture);
    let exact = |readings: &[MarkerCells; 2], hand| readings.iter().find_map(|reading| reading.exact(hand));
    let either_way = |readings: &[MarkerCells; 2]| {
        let ways = [Hand::Direct, Hand::Mirrored].map(|hand| exact(readings, hand));
        Some((ways[0].or(ways[1])?, ways))
    };
    let found = search(&small, either_way, |_| false);
    let [direct, mirrored] = [0, 1].map(|way| found.iter().filter_map(|(_, ways)| ways[way]).collect::<Vec<_>>());
    // One stray code proves no mirror, unless it is a corner card's.
    let is_mirrored = mirrored.len() > direct.len() && (mirrored.len() > 1 || mirrored[0].id < 4);
    let mut markers = if is_mirrored { mirrored } else { direct };
    markers.sort_by_key(|marker| marker.id);
    markers.into_iter().map(|marker| marker.rescaled(probe::size_of(&small), probe::size_of(picture))).collect()
}

/// The ids of the corner cards that are among these markers more than once.
pub fn repeated_cards(markers: &[Marker]) -> Vec<usize> {
    (0..4).filter(|id| markers.iter().filter(|marker| marker.id == *id).count() > 1).collect()
}

/// The corner cards, in order of id. The search ends after the pass that brings it `enough`. Having only four codes to tell
/// apart, it forgives a mirror, and a wrong cell where too few cards read without one.
pub(super) fn find_cards(picture: &Picture, enough: usize) -> Vec<Marker> {
    let has_clean = |found: &[Found], id: usize| found.iter().any(|(card, clean)| *clean && card.id == id);
    let clean_ids = |found: &[Found]| (0..4).filter(|id| has_clean(found, *id)).count();
    let identify = |readings: &[MarkerCells; 2]| {
        let clean = readings.iter().find_map(|reading| reading.card(0));
        clean.map(|card| (card, true)).or_else(|| Some((readings[0].card(1)?, false)))
    };
    let found = search(picture, identify, |found| clean_ids(found) >= enough);
    let is_needed = |(card, clean): &&Found| *clean || clean_ids(&found) < 3 && !has_clean(&found, card.id);
    let mut cards: Vec<Marker> = found.iter().filter(is_needed).map(|(card, _)| *card).collect();
    let mirrored = 2 * cards.iter().filter(|card| card.is_mirrored()).count() > cards.len();
    cards.retain(|card| card.is_mirrored() == mirrored);
    cards
}

/// A marker, and whether it read without a fault.
type Found = (Marker, bool);

/// Each marker comes with whatever else `identify` tells of it.
fn search<Extra>(
    picture: &Picture,
    identify: impl Fn(&[MarkerCells; 2]) -> Option<(Marker, Extra)>,
    enough: impl Fn(&[(Marker, Extra)]) -> bool,
) -> Vec<(Marker, Extra)> {
    let mut found: Vec<(Marker, Extra)> = Vec::new();
    for (factor, threshold) in PASSES {
        for rough in outline::dark_quads(picture, factor, threshold) {
            if found.iter().any(|(marker, _)| marker.overlaps(&Marker { id: 0, corners: rough })) {
                continue;
            }
            let corners = sharpened(picture, rough, f64::from(factor) + 1.5).and_then(|c| sharpened(picture, c, 1.5));
            if let Some(mut readings) = corners.and_then(|corners| MarkerCells::of(picture, corners)) {
                readings[0].is_plain &= matches!(threshold, Threshold::Mean { .. });
                found.extend(identify(&readings));
            }
        }
        if enough(&found) {
            break;
        }
    }
    found.sort_by_key(|(marker, _)| marker.id);
    found
}

/// The corners where straight lines fitted to the four edges meet.
fn sharpened(picture: &Picture, corners: [ImagePoint; 4], reach_px: f64) -> Option<[ImagePoint; 4]> {
    let side = |i: usize| edge_line(picture, corners[i], corners[(i + 1) % 4], corners[(i + 2) % 4], reach_px);
    let sides = [side(0)?, side(1)?, side(2)?, side(3)?];
    let corner = |i: usize| outline::meeting(sides[(i + 3) % 4], sides[i]);
    Some([corner(0)?, corner(1)?, corner(2)?, corner(3)?])
}

/// Two points on the dark-to-light edge near the line `from`–`to`, whose dark side holds `inside`.
fn edge_line(
    picture: &Picture,
    from: ImagePoint,
    to: ImagePoint,
    inside: ImagePoint,
    reach_px: f64,
) -> Option<[ImagePoint; 2]> {
    const SAMPLES: usize = 9;
    let along = |share: f64| ImagePoint::new(from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share);
    let outside = ImagePoint::new(2.0 * to.x - inside.x, 2.0 * to.y - inside.y);
    let reach_px = reach_px.max(from.distance(to) / 30.0);
    let measure = |i: usize| {
        let share = 0.14 + 0.72 * i as f64 / (SAMPLES - 1) as f64;
        let crossing = Crossing::of(along(share - 0.04), along(share + 0.04), outside);
        Some((share, crossing.profile(picture, reach_px + 3.0).rise(0.0, reach_px, probe::brightness)?.offset_px))
    };
    let offsets: Vec<(f64, f64)> = (0..SAMPLES).filter_map(measure).collect();
    if offsets.len() <= SAMPLES / 2 {
        return None;
    }
    // Medians are used, so that something lying over a part of the edge does not tilt it.
    let slopes = offsets.iter().flat_map(|a| offsets.iter().filter(|b| b.0 > a.0).map(|b| (b.1 - a.1) / (b.0 - a.0)));
    let slope = median(slopes)?;
    let start = median(offsets.iter().map(|(share, offset)| offset - slope * share))?;
    Some([0.0, 1.0].map(|end| Crossing::of(along(end - 0.1), along(end + 0.1), outside).point(start + slope * end)))
}
