//! Finds black bases, where the mat is light enough to show them.

use std::f64::consts::TAU;
use std::sync::LazyLock;

use crate::geometry::{TablePoint, TableVector};
use crate::vision::detect::coarse::blobs::Spread;
use crate::vision::detect::coarse::change::Change;
use crate::vision::detect::numbers::brightest;
use crate::vision::detect::scene::Scene;
use crate::vision::detect::settings::{BLACK_LEVEL, STAND_RADIUS_MM};

/// A base must fit at least this well, where 1 is all of it in view. Raising it loses bases under their own hulls.
const LEAST_FIT: f64 = 0.14;

static SPOKES: LazyLock<[TableVector; 24]> =
    LazyLock::new(|| std::array::from_fn(|spoke| TableVector::new(1.0, 0.0).turned(TAU * spoke as f64 / 24.0)));

#[derive(Clone, Copy, Debug)]
pub struct Base {
    pub at: TablePoint,
    pub fit: f64,
    /// See [`outline`]. A shadow fits as well as a base, but has another shape.
    pub outline: f64,
}

/// The best places for a base on each black blob, best first and apart from each other.
pub fn find(scene: &Scene, blobs: &[Vec<usize>]) -> Vec<Base> {
    let base_cells = std::f64::consts::PI * (STAND_RADIUS_MM / scene.cells.cell_mm).powi(2);
    let mut bases: Vec<Base> = Vec::new();
    for blob in blobs.iter().filter(|blob| (LEAST_FIT..8.0).contains(&(blob.len() as f64 / base_cells))) {
        let spread = Spread::of_cells(scene.cells, blob);
        // On a mat as black as a base, whatever is blacker still is a shadow.
        if brightest(scene.mat_colour(scene.cells.index(spread.centre))) < 1.3 * BLACK_LEVEL {
            continue;
        }
        // A blob too long for one base is a base with its shadow, or several bases.
        let offsets: &[f64] = if spread.long_mm > 0.65 * STAND_RADIUS_MM { &[-1.3, 0.0, 1.3] } else { &[0.0] };
        bases.extend(
            offsets
                .iter()
                .map(|along| climb(scene, spread.centre + spread.axis * (along * spread.long_mm), base_cells)),
        );
    }
    bases.sort_by(|a, b| (b.fit + b.outline).total_cmp(&(a.fit + a.outline)));
    let mut kept: Vec<Base> = Vec::new();
    for base in bases.into_iter().filter(|base| base.fit >= LEAST_FIT) {
        if kept.iter().all(|other| other.at.distance(base.at) > 1.35 * STAND_RADIUS_MM) {
            kept.push(base);
        }
    }
    kept
}

/// How much of a base's outline shows round `at`, from -1 to 1. The hull's own edges are left out.
pub fn outline(scene: &Scene, at: TablePoint) -> f32 {
    let along = |outwards: &TableVector| {
        let index = scene.cells.index(at + *outwards * STAND_RADIUS_MM);
        let beside =
            [index.wrapping_sub(1), index + 1, index.wrapping_sub(scene.cells.columns), index + scene.cells.columns];
        let by_hull = beside.iter().any(|&near| scene.changes.get(near) == Some(&Change::Body));
        if by_hull { 0.0 } else { scene.rings.runs_round(index, [outwards.x as f32, outwards.y as f32]) }
    };
    SPOKES.iter().map(along).sum::<f32>() / SPOKES.len() as f32
}

/// Slides a disc from `start` until it holds as much black and as little bare mat as it can.
fn climb(scene: &Scene, start: TablePoint, base_cells: f64) -> Base {
    let worth = |index: usize| match scene.changes[index] {
        Change::Black => 1.0,
        // A hull may lie over the base, so it says little either way.
        Change::Body => 0.0,
        Change::Shade => -0.3,
        Change::None => -0.7,
    };
    let mut at = start;
    for step_mm in [8.0, 8.0, 6.0, 6.0, 5.0, 4.0, 4.0, 3.0, 3.0, 2.0] {
        // Moving a disc gains what lies on its leading edge and loses what lies on the trailing one.
        let mut pull = TableVector::default();
        for &outwards in &*SPOKES {
            let on_edge: f64 =
                [-1.2, 1.2].iter().map(|mm| worth(scene.cells.index(at + outwards * (STAND_RADIUS_MM + mm)))).sum();
            pull = pull + outwards * (on_edge / SPOKES.len() as f64);
        }
        at = at + pull * (step_mm * 0.6);
    }
    let total: f64 = scene.cells.disc(at, STAND_RADIUS_MM).flatten().map(worth).sum();
    Base { at, fit: total / base_cells, outline: outline(scene, at).into() }
}
