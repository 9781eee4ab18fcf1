//! Choosing the places of the reference picture that later pictures are matched at.

use super::patch::SIDE;
use crate::geometry::{ImagePoint, TablePoint, TableSize, TableVector};
use crate::picture::Picture;
use crate::vision::ranking::quantile;
use crate::vision::{Area, Table};

/// The mat is cut into this many cells across and down, and each offers its best spot.
const CELLS: [usize; 2] = [8, 6];
/// Each cell is tried at this many places across and down.
const TRIES: usize = 7;
/// Green carries most of the detail and the least noise.
const GREEN: usize = 1;
const SPOTS_PER_SIDE: usize = 8;
/// Less detail than this, in squared levels to a pixel, drowns in a camera's noise.
const LEAST_DETAIL: f64 = 1.5;

#[derive(Clone, Copy)]
pub struct Keypoint {
    pub at: TablePoint,
    /// On the mat's edge or a card. Unlike printed hexes these do not repeat, and unlike pieces they stay put.
    pub on_border: bool,
    /// The one colour channel that is compared.
    pub channel: usize,
}

pub fn choose(table: &Table) -> Vec<Keypoint> {
    let detail =
        |at: TablePoint, channel: usize| detail_at(&table.picture, table.view.image_from_table(at, 0.0), channel);
    let corners = table.size.corners();
    let along_sides = (0..4 * SPOTS_PER_SIDE).map(|index| {
        let side = index / SPOTS_PER_SIDE;
        corners[side].towards(corners[(side + 1) % 4], (index % SPOTS_PER_SIDE) as f64 / SPOTS_PER_SIDE as f64)
    });
    let on_cards = table.evidence.cards.iter().flat_map(|card| card.corners);
    let border = along_sides.chain(on_cards.map(|corner| table.view.table_from_image(corner, 0.0)));
    // Green felt on a wooden table has next to no edge in green.
    let border_spot = |at: TablePoint| {
        let strength =
            |channel: usize| Some((detail(at, channel)?[0] * if channel == GREEN { 2.0 } else { 1.0 }, channel));
        let (strength, channel) = (0..3).filter_map(strength).max_by(|a, b| a.0.total_cmp(&b.0))?;
        (strength > 3.0 * LEAST_DETAIL).then_some(Keypoint { at, on_border: true, channel })
    };
    let mut spots: Vec<Keypoint> = border.filter_map(border_spot).collect();

    let inside = seen_part(table);
    let size = TableSize::new(inside.size.width_mm / CELLS[0] as f64, inside.size.height_mm / CELLS[1] as f64);
    let on_card =
        |at: &TablePoint| table.has_cards && (0..4).any(|i| table.area().card_at(i).grown(25.0).contains(*at));
    for middle in inside.mesh(CELLS[0], CELLS[1]) {
        let cell = Area { origin: middle - TableVector::new(size.width_mm, size.height_mm) * 0.5, size };
        let tries: Vec<(TablePoint, f64)> = cell
            .mesh(TRIES, TRIES)
            .filter(|at| !on_card(at))
            .filter_map(|at| Some((at, detail(at, GREEN)?[1])))
            .collect();
        let best = tries.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).filter(|best| best.1 > LEAST_DETAIL);
        spots.extend(best.map(|(at, _)| Keypoint { at, on_border: false, channel: GREEN }));
    }
    spots
}

/// The rectangle around what the camera sees of the mat, clear of the mat's edges.
fn seen_part(table: &Table) -> Area {
    let seen: Vec<TablePoint> = Area::whole(table.size).mesh(32, 32).filter(|at| table.view.sees(*at)).collect();
    let extent =
        |part: fn(&TablePoint) -> f64| [0.0, 1.0].map(|share| quantile(seen.iter().map(part), share).unwrap_or(0.0));
    let ([left, right], [top, bottom]) = (extent(|at| at.x), extent(|at| at.y));
    Area { origin: TablePoint::new(left, top), size: TableSize::new(right - left, bottom - top) }
}

/// The mean squared slope around `middle`, in the direction where it is greatest and in that where it is least.
/// Slopes are taken between blocks of four pixels, so that noise counts for little.
fn detail_at(picture: &Picture, middle: ImagePoint, channel: usize) -> Option<[f64; 2]> {
    const BLOCKS: usize = SIDE / 2;
    let (width, reach) = (picture.width() as usize, BLOCKS as f64 + 2.0);
    let fits = |at: f64, side: u32| at >= reach && at + reach < f64::from(side);
    if !fits(middle.x, picture.width()) || !fits(middle.y, picture.height()) {
        return None;
    }
    let start = (middle.y as usize - BLOCKS) * width + middle.x as usize - BLOCKS;
    let level = |index: usize| i32::from(picture.as_raw()[3 * index + channel]);
    let blocks: [i32; BLOCKS * BLOCKS] = std::array::from_fn(|block| {
        let at = start + 2 * (block / BLOCKS * width + block % BLOCKS);
        level(at) + level(at + 1) + level(at + width) + level(at + width + 1)
    });
    let (mut xx, mut xy, mut yy) = (0, 0, 0);
    for at in (0..BLOCKS * (BLOCKS - 1)).filter(|at| at % BLOCKS < BLOCKS - 1) {
        let (falling, rising) = (blocks[at + BLOCKS + 1] - blocks[at], blocks[at + 1] - blocks[at + BLOCKS]);
        let (x, y) = (falling + rising, falling - rising);
        (xx, xy, yy) = (xx + x * x, xy + x * y, yy + y * y);
    }
    let [xx, xy, yy] = [xx, xy, yy].map(|sum| f64::from(sum) / (16 * (BLOCKS - 1)).pow(2) as f64);
    let spread = ((xx - yy) / 2.0).hypot(xy);
    Some([(xx + yy) / 2.0 + spread, (xx + yy) / 2.0 - spread])
}
