//! Judging the camera's place and the light from a finished table.

use super::Advice;
use crate::geometry::{TablePoint, TableSize, TableVector};
use crate::vision::ranking::median;
use crate::vision::{Area, Table, probe};

/// Counters narrower than this are missed.
pub const LEAST_COUNTER_PX: f64 = 6.0;
/// From lower down than this, ships hide the counters behind them.
pub const LEAST_ELEVATION_DEGREES: f64 = 24.0;
/// Glare is looked for in cells of this size, each about a counter.
const GLARE_CELL_MM: f64 = 25.0;
/// A colour with every channel above this is burnt out.
const GLARE_LEVEL: f32 = 235.0;

pub fn is_burnt_out(colour: [f32; 3]) -> bool {
    colour.iter().all(|channel| *channel > GLARE_LEVEL)
}

/// What is poor about the camera's place and the light.
pub fn inspect(table: &Table) -> Vec<Advice> {
    let (eye, counter_px) = (table.view.eye, counter_px(table));
    let farthest = seen_points(table).max_by(|a, b| a.distance(eye.foot).total_cmp(&b.distance(eye.foot)));
    let at = farthest.unwrap_or(eye.foot);
    let degrees = eye.height_mm.atan2(at.distance(eye.foot)).to_degrees();
    let share = seen_points(table).count() as f64 / (MESH * MESH) as f64;
    let findings = [
        (degrees < LEAST_ELEVATION_DEGREES).then_some(Advice::TooLow { degrees, at }),
        (counter_px.round() < LEAST_COUNTER_PX).then_some(Advice::TooFar {
            counter_px,
            least_px: LEAST_COUNTER_PX,
            at,
        }),
        glare(table),
        (share < 0.98).then_some(Advice::PartialView { share }),
    ];
    findings.into_iter().flatten().collect()
}

const MESH: usize = 40;

fn seen_points(table: &Table) -> impl Iterator<Item = TablePoint> {
    Area::whole(table.size).mesh(MESH, MESH).filter(|point| table.view.sees(*point))
}

/// How many pixels the smallest counter has across its narrowest, where the view is worst.
pub fn counter_px(table: &Table) -> f64 {
    let worst = seen_points(table).map(|point| table.view.px_per_mm(point)).min_by(f64::total_cmp).unwrap_or(0.0);
    worst * table.counters_mm.iter().copied().fold(f64::INFINITY, f64::min)
}

/// Where the mat is burnt out to white.
fn glare(table: &Table) -> Option<Advice> {
    let [columns, rows] = [table.size.width_mm, table.size.height_mm].map(|mm| (mm / GLARE_CELL_MM).ceil() as usize);
    let is_white = |point: TablePoint| {
        let colour = probe::colour_at(&table.picture, table.view.image_from_table(point, 0.0));
        colour.is_some_and(is_burnt_out)
    };
    let on_card =
        |point: TablePoint| table.has_cards && (0..4).any(|i| table.area().card_at(i).grown(10.0).contains(point));
    // Glare must be white all round as well, which a white counter or die is not.
    let burnt_out = |point: &TablePoint| {
        let around = (0..6).map(|i| *point + TableVector::new(GLARE_CELL_MM, 0.0).turned(f64::from(i)));
        is_white(*point) && !on_card(*point) && around.into_iter().all(is_white)
    };
    let burnt: Vec<TablePoint> = Area::whole(table.size).mesh(columns, rows).filter(burnt_out).collect();
    let middle = TablePoint::new(median(burnt.iter().map(|p| p.x))?, median(burnt.iter().map(|p| p.y))?);
    let at = burnt.iter().copied().min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)))?;
    let radius_mm = GLARE_CELL_MM * (1.5 + (burnt.len() as f64 / std::f64::consts::PI).sqrt());
    Some(Advice::Glare { at, radius_mm, region: region_of(at, table.size) })
}

fn region_of(point: TablePoint, size: TableSize) -> &'static str {
    const REGIONS: [[&str; 3]; 3] =
        [["top left", "top", "top right"], ["left", "middle", "right"], ["bottom left", "bottom", "bottom right"]];
    let third = |at: f64, side: f64| ((3.0 * at / side) as usize).min(2);
    REGIONS[third(point.y, size.height_mm)][third(point.x, size.width_mm)]
}
