//! Finds each label a place where it covers neither a symbol nor another label.

use std::cmp::Reverse;
use std::f64::consts::{FRAC_PI_2, FRAC_PI_6};

use super::clip::Bounds;
use super::{Canvas, Ink, Label, Paint, Rank};
use crate::geometry::ImagePoint;

/// Places are tried in this order: above and below first, where a label is plainly its own symbol's.
const DIRECTIONS: [[f64; 2]; 8] =
    [[0.0, -1.0], [0.0, 1.0], [1.0, 0.0], [-1.0, 0.0], [0.8, -0.8], [-0.8, -0.8], [0.8, 0.8], [-0.8, 0.8]];
const GAPS_PX: [f64; 5] = [10.0, 16.0, 26.0, 44.0, 68.0];
const CELL_PX: f64 = 64.0;

/// The parts of a canvas that are taken, filed by cell so that a crowd costs no more than its size.
pub(super) struct Room {
    canvas: Bounds,
    columns: usize,
    cells: Vec<Vec<Bounds>>,
}

impl Room {
    pub fn new(size_px: [f64; 2]) -> Self {
        let [columns, rows] = size_px.map(|px| (px / CELL_PX) as usize + 1);
        Self { canvas: Bounds::sized(size_px), columns, cells: vec![Vec::new(); columns * rows] }
    }

    fn cells_under(&self, bounds: Bounds) -> impl Iterator<Item = usize> + use<> {
        let cell = |px: f64, axis: usize| (px.min(self.canvas.max[axis]) / CELL_PX) as usize;
        let [across, down] = [0, 1].map(|axis| cell(bounds.min[axis], axis)..=cell(bounds.max[axis], axis));
        let columns = self.columns;
        down.flat_map(move |row| across.clone().map(move |column| row * columns + column))
    }

    pub fn take(&mut self, bounds: Bounds) {
        for cell in self.cells_under(bounds) {
            self.cells[cell].push(bounds);
        }
    }

    fn is_free(&self, bounds: Bounds) -> bool {
        self.canvas.encloses(bounds)
            && self.cells_under(bounds).all(|cell| self.cells[cell].iter().all(|taken| !taken.overlaps(bounds)))
    }

    /// How far the largest thing centred on `point` reaches.
    fn reach_at(&self, point: ImagePoint) -> f64 {
        let here = self.cells_under(Bounds::around(point, [0.0; 2])).flat_map(|cell| &self.cells[cell]);
        here.filter(|taken| taken.centre().distance(point) < 1.0)
            .map(|taken| taken.max[0] - point.x)
            .fold(0.0, f64::max)
    }
}

pub(super) fn place(labels: &[Label], canvas: &Canvas, room: &mut Room, paint: &mut Vec<Paint>) {
    let mut labels: Vec<&Label> = labels.iter().collect();
    labels.sort_by_key(|label| Reverse(label.rank));
    let mut plates = Vec::new();
    for label in labels {
        let anchor = canvas.project(label.at);
        if !room.canvas.holds(anchor) {
            continue;
        }
        let size_px = canvas.scale * em_px(label.rank);
        let half = [(canvas.text_width)(&label.text, size_px) / 2.0 + 0.4 * size_px, 0.72 * size_px];
        let Some((plate, far)) = find_place(room, anchor, half, canvas.scale) else { continue };
        room.take(plate.grown(1.0));
        if far {
            let end =
                ImagePoint::new(anchor.x.clamp(plate.min[0], plate.max[0]), anchor.y.clamp(plate.min[1], plate.max[1]));
            let colour = canvas.palette.rgba(label.ink, 0.7);
            paint.push(Paint::Line { points: vec![anchor, end], width_px: canvas.scale, colour });
        }
        let colour = canvas.palette.rgba(label.ink, 1.0);
        plates.push(Paint::Fill {
            corners: rounded(plate, 0.35 * size_px),
            colour: canvas.palette.rgba(Ink::Shade, 0.8),
        });
        plates.push(Paint::Text { centre: plate.centre(), text: label.text.clone(), size_px, colour });
    }
    paint.append(&mut plates);
}

fn em_px(rank: Rank) -> f64 {
    match rank {
        Rank::Detail => 13.0,
        Rank::Name => 15.0,
        Rank::Focus => 18.0,
    }
}

/// The nearest free place, and whether it is so far away that it needs a leader line.
fn find_place(room: &Room, anchor: ImagePoint, half: [f64; 2], scale: f64) -> Option<(Bounds, bool)> {
    let reach = room.reach_at(anchor) + 1.0;
    GAPS_PX.iter().find_map(|&gap_px| {
        let gap = (gap_px * scale).max(reach + (gap_px - GAPS_PX[0]) * scale);
        let mut plates = DIRECTIONS.iter().map(|direction| {
            let offset = |axis: usize| match direction[axis] {
                0.0 => 0.0,
                share => share * gap + share.signum() * half[axis],
            };
            Bounds::around(ImagePoint::new(anchor.x + offset(0), anchor.y + offset(1)), half)
        });
        plates.find(|plate| room.is_free(*plate)).map(|plate| (plate, gap_px > GAPS_PX[1]))
    })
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
