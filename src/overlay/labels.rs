//! Finds each label a place where it covers neither a symbol nor another label.

use std::cmp::Reverse;
use std::f64::consts::{FRAC_PI_2, FRAC_PI_6};
use std::iter::successors;

use super::clip::{Bounds, between};
use super::{Canvas, Ink, Label, Paint, Rank};
use crate::geometry::ImagePoint;

/// Places are tried in this order: above and below first, where a label is plainly its own symbol's.
const DIRECTIONS: [[f64; 2]; 8] =
    [[0.0, -1.0], [0.0, 1.0], [1.0, 0.0], [-1.0, 0.0], [0.8, -0.8], [-0.8, -0.8], [0.8, 0.8], [-0.8, 0.8]];
/// Between a label and the edge of its symbol.
const GAPS_PX: [f64; 5] = [4.0, 12.0, 24.0, 40.0, 62.0];
const CELL_PX: f64 = 64.0;

/// The parts of a canvas that are taken, filed by cell so that a crowd costs no more than its size.
pub(super) struct Room {
    canvas: Bounds,
    columns: usize,
    /// Each cell's newest entry. A list of its own for every cell would scatter them all over memory.
    newest: Vec<Option<u32>>,
    /// What is taken, and the same cell's entry before it.
    entries: Vec<(Bounds, Option<u32>)>,
}

impl Room {
    pub fn new(size_px: [f64; 2]) -> Self {
        let [columns, rows] = size_px.map(|px| (px / CELL_PX) as usize + 1);
        Self { canvas: Bounds::sized(size_px), columns, newest: vec![None; columns * rows], entries: Vec::new() }
    }

    fn cells_under(&self, bounds: Bounds) -> impl Iterator<Item = usize> + use<> {
        let cell = |px: f64, axis: usize| (px.min(self.canvas.max[axis]) / CELL_PX) as usize;
        let [across, down] = [0, 1].map(|axis| cell(bounds.min[axis], axis)..=cell(bounds.max[axis], axis));
        let columns = self.columns;
        down.flat_map(move |row| across.clone().map(move |column| row * columns + column))
    }

    pub fn take(&mut self, bounds: Bounds) {
        for cell in self.cells_under(bounds) {
            let before = self.newest[cell].replace(self.entries.len() as u32);
            self.entries.push((bounds, before));
        }
    }

    fn taken_near(&self, bounds: Bounds) -> impl Iterator<Item = Bounds> {
        let entry = move |index: Option<u32>| Some(self.entries[index? as usize]);
        let in_cell = move |cell: usize| successors(entry(self.newest[cell]), move |(_, before)| entry(*before));
        self.cells_under(bounds).flat_map(in_cell).map(|(taken, _)| taken)
    }

    fn is_free(&self, bounds: Bounds) -> bool {
        self.canvas.encloses(bounds) && self.taken_near(bounds).all(|taken| !taken.overlaps(bounds))
    }

    /// How far the largest thing centred on `point` reaches.
    fn reach_at(&self, point: ImagePoint) -> f64 {
        let here = self.taken_near(Bounds::around(point, [0.0; 2]));
        here.filter(|taken| taken.centre().distance(point) < 1.0)
            .map(|taken| taken.max[0] - point.x)
            .fold(0.0, f64::max)
    }
}

/// A label that has yet to find a place.
struct Seeker<'a> {
    label: &'a Label,
    anchor: ImagePoint,
    /// How far the symbol at the anchor reaches.
    reach_px: f64,
    size_px: f64,
    half_plate: [f64; 2],
}

pub(super) fn place(labels: &[Label], canvas: &Canvas, room: &mut Room, paint: &mut Vec<Paint>) {
    let mut seekers: Vec<Seeker> = labels.iter().filter_map(|label| Seeker::new(label, canvas, room)).collect();
    seekers.sort_by_key(|seeker| Reverse(seeker.label.rank));
    let mut placed = Vec::new();
    for peers in seekers.chunk_by(|a, b| a.label.rank == b.label.rank) {
        let mut waiting: Vec<&Seeker> = peers.iter().collect();
        // A detail far from its subject explains nothing, whereas a name is worth a long leader.
        let tries = if peers[0].label.rank == Rank::Detail { 3 } else { GAPS_PX.len() };
        // All try the nearest places before any tries farther ones, so that none takes a neighbour's only place.
        for gap_px in &GAPS_PX[..tries] {
            waiting.retain(|seeker| {
                let Some(plate) = seeker.free_plate(room, gap_px * canvas.scale) else { return true };
                room.take(plate.grown(1.0));
                placed.push((*seeker, plate));
                false
            });
        }
    }
    paint.extend(placed.iter().filter_map(|(seeker, plate)| seeker.leader(*plate, canvas)));
    for (Seeker { label, size_px, .. }, plate) in placed {
        let inks = if label.rank == Rank::Alarm {
            [(label.ink, 1.0), (Ink::Shade, 1.0)]
        } else {
            [(Ink::Shade, 0.8), (label.ink, 1.0)]
        };
        let [shade, colour] = inks.map(|(ink, opacity)| canvas.palette.rgba(ink, opacity));
        paint.push(Paint::Fill { corners: rounded(plate, 0.35 * size_px), colour: shade });
        paint.push(Paint::Text { centre: plate.centre(), text: label.text.clone(), size_px: *size_px, colour });
    }
}

impl<'a> Seeker<'a> {
    /// `None` if what it names is out of sight.
    fn new(label: &'a Label, canvas: &Canvas, room: &Room) -> Option<Self> {
        let anchor = Some(canvas.project(label.at)).filter(|anchor| room.canvas.holds(*anchor))?;
        let size_px = canvas.scale * em_px(label.rank);
        let half_plate = [(canvas.text_width)(&label.text, size_px) / 2.0 + 0.3 * size_px, 0.64 * size_px];
        Some(Self { label, anchor, reach_px: room.reach_at(anchor), size_px, half_plate })
    }

    fn free_plate(&self, room: &Room, gap_px: f64) -> Option<Bounds> {
        let mut plates = DIRECTIONS.iter().map(|direction| {
            let offset = |axis: usize| match direction[axis] {
                0.0 => 0.0,
                share => share * (self.reach_px + gap_px) + share.signum() * self.half_plate[axis],
            };
            Bounds::around(ImagePoint::new(self.anchor.x + offset(0), self.anchor.y + offset(1)), self.half_plate)
        });
        plates.find(|plate| room.is_free(*plate))
    }

    /// Even a label that touches its symbol gets one, since in a crowd it is near several ships.
    fn leader(&self, plate: Bounds, canvas: &Canvas) -> Option<Paint> {
        let [x, y] =
            [(self.anchor.x, 0), (self.anchor.y, 1)].map(|(at, axis)| at.clamp(plate.min[axis], plate.max[axis]));
        let end = ImagePoint::new(x, y);
        let start = between(self.anchor, end, (0.7 * self.reach_px / self.anchor.distance(end)).min(1.0));
        let colour = canvas.palette.rgba(self.label.ink, 0.9);
        let is_needed = self.reach_px > 0.0 || start.distance(end) >= GAPS_PX[1] * canvas.scale;
        is_needed.then(|| Paint::Line { points: vec![start, end], width_px: 1.3 * canvas.scale, colour })
    }
}

fn em_px(rank: Rank) -> f64 {
    match rank {
        Rank::Detail => 13.0,
        Rank::Name => 15.0,
        Rank::Focus => 18.0,
        Rank::Alarm => 19.0,
    }
}

fn rounded(bounds: Bounds, radius: f64) -> Vec<ImagePoint> {
    let Bounds { min, max } = bounds.grown(-radius);
    let centres = [max, [min[0], max[1]], min, [max[0], min[1]]];
    let arc = |([x, y], quarter): ([f64; 2], u8)| {
        (0..4_u8).map(move |step| {
            let (sin, cos) = (FRAC_PI_2 * f64::from(quarter) + FRAC_PI_6 * f64::from(step)).sin_cos();
            ImagePoint::new(x + radius * cos, y + radius * sin)
        })
    };
    centres.into_iter().zip(0..).flat_map(arc).collect()
}
