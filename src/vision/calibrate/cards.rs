//! The corner cards as evidence: where each lies, and the edges of its cells.

use std::f64::consts::FRAC_PI_2;
use std::ops::Range;

use super::{CalibrationError, TablePicture};
use crate::geometry::{ImagePoint, Lens, TablePoint, TableSize, TableVector, View, project};
use crate::vision::fit::{Datum, Fit, Mark, Model, perspective_between};
use crate::vision::markers::signed_area;
use crate::vision::probe::{self, Crossing};
use crate::vision::ranking::median;
use crate::vision::{Area, CARD_MM, MARKER_CELLS, Marker, marker_cell_is_white};

/// A card is a marker in a border one cell wide.
const CELL_MM: f64 = CARD_MM / (MARKER_CELLS + 2) as f64;
const CORNER_SIGMA_PX: f64 = 0.8;
const EDGE_SIGMA_PX: f64 = 0.25;
/// How far even a flat card's edges stray from a perfect print.
const PRINT_SIGMA_MM: f64 = 0.15;
/// A card that is clear scores about 0.9 against its pattern, one a third covered 0.6, and a bare corner under 0.3.
const LEAST_PATTERN: f32 = 0.55;

/// A marker, and how it lies on the table.
#[derive(Clone, Copy)]
pub struct CornerCard {
    pub marker: Marker,
    pub corner: usize,
    /// Clockwise from upright.
    quarter_turns: usize,
}

/// How each of these markers lies, given that there is one of each id at most.
pub fn arranged(
    scene: &TablePicture,
    markers: &[Marker],
    first_corner: usize,
) -> Result<Vec<CornerCard>, CalibrationError> {
    if markers.len() < 2 {
        return Err(CalibrationError::TooFewCards(markers.iter().map(|marker| marker.id).collect()));
    }
    if !run_clockwise(markers) {
        return Err(CalibrationError::CardsOutOfOrder);
    }
    let mut cards: Vec<CornerCard> = markers
        .iter()
        .map(|&marker| CornerCard { marker, corner: (marker.id + first_corner) % 4, quarter_turns: 0 })
        .collect();
    for index in 0..cards.len() {
        cards[index].quarter_turns = cards[index].turns_among(&cards, scene.area);
    }
    Ok(cards)
}

/// A rough fit to the markers' corners alone. The card of corner `loose` may lie anywhere.
pub fn first_fit(scene: &TablePicture, cards: &[CornerCard], lens: Option<Lens>, loose: Option<usize>) -> Option<Fit> {
    let (loose, flush): (Vec<CornerCard>, Vec<CornerCard>) = cards.iter().partition(|card| Some(card.corner) == loose);
    // The cards' size is unknown, and if the stated size is wrong it seems to differ between x and y.
    let (mut scale, mut model) = ([1.0; 2], None);
    for _ in 0..4 {
        let pairs: Vec<_> = flush.iter().flat_map(|card| card.flush_corners(scene.area, scale)).collect();
        let guess = Model::through(&pairs, probe::size_of(scene.picture), scene.area, lens)?;
        scale = apparent_scale(&flush, &guess.view()?);
        model = Some(guess);
    }
    let mut model = model?;
    let view = model.view()?;
    model.free_cards(scale, view.eye);
    for card in loose {
        let ([a, _, c, _], own) = (card.marker.corners.map(|px| view.table_from_image(px, 0.0)), card.own_corners());
        let (seen, upright) = (c - a, own[2] - own[0]);
        let turn_radians = seen.dot(upright.turned(FRAC_PI_2)).atan2(seen.dot(upright));
        model.loosen_card(card.corner, a.towards(c, 0.5), turn_radians);
    }
    Fit::new(model, &corner_marks(cards, &view))
}

pub fn corner_marks(cards: &[CornerCard], view: &View) -> Vec<Mark> {
    cards.iter().flat_map(|card| card.corner_marks(view)).collect()
}

fn run_clockwise(markers: &[Marker]) -> bool {
    let centre = |index: usize| markers[index % markers.len()].centre();
    let turns_right = |i: usize| signed_area(&[centre(i), centre(i + 1), centre(i + 2), centre(i)]) > 0.0;
    markers.len() < 3 || (0..markers.len()).all(|i| turns_right(i) != markers[0].is_mirrored())
}

/// The markers' mean extent along x and y, as a share of what it should be.
fn apparent_scale(cards: &[CornerCard], view: &View) -> [f64; 2] {
    let mut sums = [0.0; 2];
    for card in cards {
        let seen = card.marker.corners.map(|corner| view.table_from_image(corner, 0.0));
        for (seen, own) in seen.into_iter().zip(card.own_corners()) {
            sums = [sums[0] + seen.x / own.x, sums[1] + seen.y / own.y];
        }
    }
    sums.map(|sum| (sum / (4 * cards.len()) as f64).clamp(0.05, 20.0))
}

/// The corner of the area that this marker lies in, if any.
pub fn corner_of(marker: &Marker, view: &View, area: Area) -> Option<usize> {
    let centre = view.table_from_image(marker.centre(), 0.0);
    (0..4).find(|corner| area.card_at(*corner).centre().distance(centre) < 0.6 * CARD_MM)
}

/// The corner that card 0 lies in, which is not the first if the corners were clicked from another.
pub fn first_corner(markers: &[Marker], view: &View, area: Area) -> usize {
    markers.iter().find_map(|marker| Some((corner_of(marker, view, area)? + 4 - marker.id) % 4)).unwrap_or(0)
}

impl CornerCard {
    /// From cells, counted from the marker's top-left corner, to the card's [`Datum`].
    fn own_point(&self, column: f64, row: f64) -> TablePoint {
        let half = f64::from(MARKER_CELLS) / 2.0;
        let arm = TableVector::new(column - half, row - half) * CELL_MM;
        TablePoint::default() + arm.turned(FRAC_PI_2 * self.quarter_turns as f64)
    }

    fn own_corners(&self) -> [TablePoint; 4] {
        let side = f64::from(MARKER_CELLS);
        TableSize::new(side, side).corners().map(|cell| self.own_point(cell.x, cell.y))
    }

    fn flush_corners(&self, area: Area, scale: [f64; 2]) -> [(ImagePoint, TablePoint); 4] {
        let (centre, own) = (area.inset_corner(self.corner, scale.map(|s| s * CARD_MM / 2.0)), self.own_corners());
        [0, 1, 2, 3]
            .map(|i| (self.marker.corners[i], centre + TableVector::new(own[i].x * scale[0], own[i].y * scale[1])))
    }

    /// The way up in which this card's own axes point to the other cards as the table's do.
    fn turns_among(&self, cards: &[CornerCard], area: Area) -> usize {
        let ([a, b, c, d], centre) = (self.marker.corners, self.marker.centre());
        let (right, down) =
            ([b.x + c.x - a.x - d.x, b.y + c.y - a.y - d.y], [c.x + d.x - a.x - b.x, c.y + d.y - a.y - b.y]);
        let handedness = (right[0] * down[1] - right[1] * down[0]).signum();
        let agreement = |turns: usize, other: &CornerCard| {
            let (x, y) = (other.marker.centre().x - centre.x, other.marker.centre().y - centre.y);
            let seen = TableVector::new(x * down[1] - y * down[0], y * right[0] - x * right[1]) * handedness;
            let real = area.corners()[other.corner] - area.corners()[self.corner];
            seen.turned(FRAC_PI_2 * turns as f64).dot(real) / (seen.length() * real.length())
        };
        let others = || cards.iter().filter(|other| other.corner != self.corner);
        let total = |turns: &usize| others().map(|other| agreement(*turns, other)).sum::<f64>();
        (0..4).max_by(|a, b| total(a).total_cmp(&total(b))).unwrap_or(0)
    }

    fn corner_marks(&self, view: &View) -> Vec<Mark> {
        let sigma_mm = CORNER_SIGMA_PX / view.px_per_mm(view.table_from_image(self.marker.centre(), 0.0));
        let marks = |(pixel, own): (ImagePoint, TablePoint)| {
            [TableVector::new(own.x.signum(), 0.0), TableVector::new(0.0, own.y.signum())]
                .map(|outward| Mark::on_line(pixel, Datum::Card(self.corner), own, outward, sigma_mm.max(0.8)))
        };
        self.marker.corners.into_iter().zip(self.own_corners()).flat_map(marks).collect()
    }

    /// A mark on every side that a black cell shares with a white one, and how wide that edge is.
    pub fn edge_marks(&self, scene: &TablePicture) -> Vec<(Mark, f64)> {
        let (frame, own, seen) = (Datum::Card(self.corner), self.own_corners(), self.marker.corners);
        let pairs = [0, 1, 2, 3].map(|i| ([own[i].x, own[i].y], [seen[i].x, seen[i].y]));
        let Some(image_from_own) = perspective_between(&pairs) else { return Vec::new() };
        let pixel = |own: TablePoint| {
            let [x, y] = project(&image_from_own, [own.x, own.y]);
            ImagePoint::new(x, y)
        };
        let is_white = |column: i32, row: i32| marker_cell_is_white(self.marker.id, column, row);
        let mut edges = Vec::new();
        for (column, row) in square(0..MARKER_CELLS).filter(|(column, row)| !is_white(*column, *row)) {
            for (right, down) in [(1, 0), (0, 1), (-1, 0), (0, -1)] {
                let black = self.own_point(f64::from(column) + 0.5, f64::from(row) + 0.5);
                let white = self.own_point(f64::from(column + right) + 0.5, f64::from(row + down) + 0.5);
                let (middle, along) = (black.towards(white, 0.5), (white - black).turned(FRAC_PI_2) * 0.2);
                let crossing = Crossing::of(pixel(middle - along), pixel(middle + along), pixel(white));
                let cell_px = 2.0 * crossing.offset_of(pixel(white));
                let reach_px = (0.3 * cell_px).clamp(1.5, 6.0);
                if is_white(column + right, row + down)
                    && let Some(step) =
                        crossing.profile(scene.picture, reach_px + 6.0).rise(0.0, reach_px, probe::brightness)
                {
                    let sigma_mm = (EDGE_SIGMA_PX * CELL_MM / cell_px).hypot(PRINT_SIGMA_MM);
                    let normal = (white - black) * (1.0 / CELL_MM);
                    edges.push((Mark::on_line(crossing.point(step.offset_px), frame, middle, normal, sigma_mm), step));
                }
            }
        }
        // Where something lies over the card, what edges there are are faint.
        let usual = median(edges.iter().map(|(_, step)| step.steepness)).unwrap_or(0.0);
        edges
            .into_iter()
            .filter(|(_, step)| step.steepness > 0.5 * usual)
            .map(|(mark, step)| (mark, step.width_px))
            .collect()
    }

    /// Looks where the other cards say this one must be, for most of its pattern.
    pub fn partly_hidden(scene: &TablePicture, fit: &Fit, id: usize, corner: usize) -> Option<Self> {
        const STEP_MM: f64 = CELL_MM / 4.0;
        let table_from_own = fit.model.table_from(Datum::Card(corner));
        let pixel = |own: TablePoint| fit.view.image_from_table(table_from_own(own), 0.0);
        let sigma_mm = fit.sigmas_mm(&[table_from_own(TablePoint::default())])[0];
        let reach = ((3.0 * sigma_mm).clamp(7.0, 40.0) / STEP_MM) as i32;

        // The corner from above, in steps from the card's expected centre.
        let half = reach + (CARD_MM / 2.0 / STEP_MM) as i32;
        let in_mm = |(x, y): (i32, i32)| TableVector::new(x.into(), y.into()) * STEP_MM;
        let level = |steps| probe::brightness_at(scene.picture, pixel(TablePoint::default() + in_mm(steps)));
        let levels: Vec<Option<f32>> = square(-half..half + 1).map(level).collect();
        let level = |x: i32, y: i32| levels[((y + half) * (2 * half + 1) + x + half) as usize];

        let best_shift = |quarter_turns: usize| {
            let card = Self { marker: Marker { id, corners: [ImagePoint::default(); 4] }, corner, quarter_turns };
            // Each cell takes four samples, so that the score peaks where the cells are centred.
            let sample = |(x, y): (i32, i32)| {
                let own = card.own_point(f64::from(x) / 2.0 + 0.25, f64::from(y) / 2.0 + 0.25);
                let steps = [own.x, own.y].map(|mm| (mm / STEP_MM).round() as i32);
                (steps, marker_cell_is_white(id, x.div_euclid(2), y.div_euclid(2)))
            };
            let samples: Vec<([i32; 2], bool)> = square(-2..2 * MARKER_CELLS + 2).map(sample).collect();
            let score = |(right, down): (i32, i32)| {
                let seen = samples.iter().filter_map(|([x, y], white)| Some((level(x + right, y + down)?, *white)));
                pattern_votes(seen) / samples.len() as f32
            };
            let shifts = square(-reach..reach + 1).map(|shift| (score(shift), in_mm(shift), card));
            shifts.max_by(|a, b| a.0.total_cmp(&b.0))
        };
        let (score, shift, card) = (0..4).filter_map(best_shift).max_by(|a, b| a.0.total_cmp(&b.0))?;
        let corners = card.own_corners().map(|own| pixel(own + shift));
        (score > LEAST_PATTERN).then_some(Self { marker: Marker { id, corners }, ..card })
    }
}

/// Every (x, y) with both in `span`, row by row.
fn square(span: Range<i32>) -> impl Iterator<Item = (i32, i32)> {
    span.clone().flat_map(move |y| span.clone().map(move |x| (x, y)))
}

/// Each level that should be white or black votes from −1 to 1 on whether it is.
fn pattern_votes(levels: impl Iterator<Item = (f32, bool)> + Clone) -> f32 {
    let mean = |white: bool| {
        let (sum, count) = levels
            .clone()
            .filter(|level| level.1 == white)
            .fold((0.0, 0.0), |(sum, count), level| (sum + level.0, count + 1.0));
        sum / count
    };
    let (black, white) = (mean(false), mean(true));
    let vote = |(level, is_white): (f32, bool)| {
        let whiteness = ((2.0 * level - black - white) / (white - black)).clamp(-1.0, 1.0);
        if is_white { whiteness } else { -whiteness }
    };
    if white - black > 12.0 { levels.map(vote).sum() } else { 0.0 }
}
