//! The size of a mat, as its corner cards give it.

use super::{Setup, by_cards};
use crate::geometry::{MM_PER_INCH, TableSize};
use crate::picture::Picture;
use crate::vision::markers::find_cards;
use crate::vision::probe;

/// What printers make of a card, as a share of its size.
pub(super) const PRINTED_SCALES: [f64; 2] = [0.94, 1.02];
/// How far the shape that the cards give may be from the mat's, as a logarithm.
const SHAPE_SLACK: f64 = 0.015;
/// Mats are sold in these steps. With each is how much nearer to the measurement it must come than whole feet.
const STEPS_MM: [(f64, f64); 3] = [(12.0 * MM_PER_INCH, 0.0), (100.0, 0.004), (6.0 * MM_PER_INCH, 0.012)];

/// The sizes that the mat may have, the likeliest first. There are none without three cards in view.
pub fn sizes_by_cards(picture: &Picture) -> Vec<TableSize> {
    let Some(measured) = measure(&probe::at_working_size(picture)) else { return Vec::new() };
    let usual = usual_sizes_near(measured, PRINTED_SCALES, SHAPE_SLACK);
    let [width_mm, height_mm] = [measured.width_mm, measured.height_mm].map(|mm| (mm / 10.0).round() * 10.0);
    if usual.is_empty() { vec![TableSize::new(width_mm, height_mm)] } else { usual }
}

/// A wrong size makes the cards seem too large or too small, which says how wrong it is.
fn measure(picture: &Picture) -> Option<TableSize> {
    let (markers, mut size) = (find_cards(picture, 4), TableSize::new(1500.0, 1100.0));
    for is_last in [false, false, true] {
        let scene = Setup::new(size).scene(picture);
        let survey = if is_last {
            by_cards::thoroughly(&scene, &markers, 0)
        } else {
            by_cards::quickly(&scene, &markers, 0, None)
        };
        let [across, down] = survey.ok()?.fit.model.card_scale();
        size = TableSize::new(size.width_mm / across, size.height_mm / down);
        Setup::new(size).check().ok()?;
    }
    Some(size)
}

/// The usual sizes of about this shape that are within these `scales` of it, the likeliest first.
pub(super) fn usual_sizes_near(size: TableSize, scales: [f64; 2], shape_slack: f64) -> Vec<TableSize> {
    let mut sizes: Vec<(f64, TableSize)> = Vec::new();
    for (step_mm, handicap) in STEPS_MM {
        let [least, most] = scales.map(|scale| scale * size.width_mm / step_mm);
        for steps in least.ceil() as u32..=most.floor() as u32 {
            let scale = f64::from(steps) * step_mm / size.width_mm;
            let usual =
                TableSize::new(f64::from(steps) * step_mm, (scale * size.height_mm / step_mm).round() * step_mm);
            let is_new = sizes.iter().all(|(_, other)| (other.width_mm - usual.width_mm).abs() > 1.0);
            if is_new && misshape(usual, size) < shape_slack {
                sizes.push((scale.ln().abs() + misshape(usual, size) + handicap, usual));
            }
        }
    }
    sizes.sort_by(|a, b| a.0.total_cmp(&b.0));
    sizes.into_iter().map(|(_, size)| size).collect()
}

/// The logarithm of how far two shapes differ.
pub(super) fn misshape(a: TableSize, b: TableSize) -> f64 {
    (a.width_mm * b.height_mm / (a.height_mm * b.width_mm)).ln().abs()
}
