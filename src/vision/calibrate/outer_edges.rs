//! Straight edges that the cards do not lie against: those of a larger cloth, or of the table top.
//!
//! Where they are says nothing of the playing area, but how they bow in the picture measures the lens.

use std::f64::consts::FRAC_PI_2;

use super::TablePicture;
use super::edges::Side;
use crate::geometry::{ImagePoint, TableVector};
use crate::vision::fit::{Datum, Fit, MOST_LINES, Mark};
use crate::vision::probe::{self, Crossing, dot, length};
use crate::vision::ranking::median;

pub const LINES_PER_SIDE: usize = MOST_LINES / 4;
const STATIONS: usize = 32;
/// Edges are looked for from this far inside the cards' rectangle to this far outside it.
const BAND_MM: [f64; 2] = [-14.0, 300.0];
const MOST_REACH_PX: f64 = 220.0;
const LEAST_CONTRAST: f32 = 6.0;
/// Each station offers this many of its strongest steps.
const STEPS_PER_STATION: usize = 6;
/// An edge must show at this share of the stations at which it would be in the picture, and at no fewer than so many.
const LEAST_SHOWN: (f64, usize) = (0.6, 12);
/// An edge runs along its side to within this slope.
const MOST_SLOPE: f64 = 0.12;
/// Steps nearer to each other than this are the flanks of one edge.
const ONE_EDGE_MM: f64 = 6.0;
const SIGMA_PX: f64 = 0.3;
const WANDER_SIGMA_MM: f64 = 0.5;

pub struct Line {
    /// That of its [`Datum::Line`]. Each side has [`LINES_PER_SIDE`] numbers, the nearest edge first.
    pub number: usize,
    pub marks: Vec<Mark>,
}

/// A change of colour across a side.
#[derive(Clone, Copy)]
struct ColourStep {
    pixel: ImagePoint,
    along_mm: f64,
    outside_mm: f64,
    px_per_mm: f64,
    contrast: [f32; 3],
}

/// Leaves out the mat's own edges, where those are among the `traced` marks.
pub fn find(scene: &TablePicture, fit: &Fit, traced: &[Mark]) -> Vec<Line> {
    let mut lines = Vec::new();
    for side in Side::all(scene.area) {
        let is_traced = traced.iter().any(|mark| mark.frame == Datum::Edge(side.index));
        let nearest_mm = if is_traced { ONE_EDGE_MM } else { BAND_MM[0] };
        let mut stations: Vec<Vec<ColourStep>> =
            (0..STATIONS).map(|at| steps_at(scene, fit, side, at, nearest_mm)).collect();
        stations.retain(|steps| !steps.is_empty());
        let most_bow_mm = 3.0 + 4.0 * fit.sigmas_mm(&[side.from.towards(side.to, 0.5)])[0];
        let mut edges: Vec<Vec<ColourStep>> = Vec::new();
        while edges.len() <= LINES_PER_SIDE
            && let Some((curve, edge)) = best_edge(fit, side, &stations, most_bow_mm)
        {
            stations.iter_mut().for_each(|steps| steps.retain(|step| curve.miss_mm(step).abs() > ONE_EDGE_MM));
            stations.retain(|steps| !steps.is_empty());
            edges.push(edge);
        }
        let distance = |edge: &[ColourStep]| edge[edge.len() / 2].outside_mm;
        edges.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        let numbers = side.index * LINES_PER_SIDE..(side.index + 1) * LINES_PER_SIDE;
        lines.extend(numbers.zip(edges).map(|(number, edge)| line_through(&edge, side, number)));
    }
    lines
}

fn steps_at(scene: &TablePicture, fit: &Fit, side: Side, station: usize, nearest_mm: f64) -> Vec<ColourStep> {
    let point = side.from.towards(side.to, (station as f64 + 0.5) / STATIONS as f64);
    let pixel = |along_mm: f64, outside_mm: f64| {
        fit.view.image_from_table(point + side.direction() * along_mm + side.outward() * outside_mm, 0.0)
    };
    let px_per_mm = Crossing::of(pixel(-1.0, 0.0), pixel(1.0, 0.0), pixel(0.0, 1.0)).offset_of(pixel(0.0, 1.0));
    if !fit.view.sees(point) || !px_per_mm.is_normal() {
        return Vec::new();
    }
    let reach_px = (px_per_mm * (BAND_MM[1] - BAND_MM[0]) / 2.0).min(MOST_REACH_PX);
    let middle_mm = BAND_MM[0] + 0.8 * reach_px / px_per_mm;
    let half_mm = 4.4 / pixel(-1.0, 0.0).distance(pixel(1.0, 0.0));
    let crossing = Crossing::of(pixel(-half_mm, middle_mm), pixel(half_mm, middle_mm), pixel(0.0, middle_mm + 1.0));
    let reach_px = crossing.offset_of(pixel(0.0, BAND_MM[0])).abs().clamp(reach_px, 1.5 * MOST_REACH_PX);
    let profile = crossing.profile(scene.picture, reach_px + 6.0);
    let offsets = (-reach_px as i32..=reach_px as i32).map(f64::from);
    let contrasts: Vec<(f64, [f32; 3])> = offsets.map(|at| (at, profile.contrast(at).unwrap_or_default())).collect();
    let peak = |near: &[(f64, [f32; 3])]| {
        let (offset_px, contrast) = near[3];
        if length(contrast) < LEAST_CONTRAST || near.iter().any(|other| length(other.1) > length(contrast)) {
            return None;
        }
        let pixel = crossing.point(profile.rise(offset_px, 2.0, |colour| dot(colour, contrast))?.offset_px);
        let at = fit.view.table_from_image(pixel, 0.0);
        let (along_mm, outside_mm) = ((at - side.from).dot(side.direction()), side.outside_mm(at));
        (nearest_mm..BAND_MM[1]).contains(&outside_mm).then_some(ColourStep {
            pixel,
            along_mm,
            outside_mm,
            px_per_mm,
            contrast,
        })
    };
    let mut steps: Vec<ColourStep> = contrasts.windows(7).filter_map(peak).collect();
    steps.sort_by(|a, b| length(b.contrast).total_cmp(&length(a.contrast)));
    steps.truncate(STEPS_PER_STATION);
    steps
}

/// The parabola through three steps: how a straight edge looks through a lens that is not yet quite known.
#[derive(Clone, Copy)]
struct Parabola {
    first: ColourStep,
    last_mm: f64,
    slope: f64,
    bend: f64,
}

impl Parabola {
    fn through(first: ColourStep, middle: ColourStep, last: ColourStep, most_bow_mm: f64) -> Option<Self> {
        let span_mm = last.along_mm - first.along_mm;
        let slope = (last.outside_mm - first.outside_mm) / span_mm;
        let chord = Self { first, last_mm: last.along_mm, slope, bend: 0.0 };
        let bend = chord.miss_mm(&middle) / ((middle.along_mm - first.along_mm) * (last.along_mm - middle.along_mm));
        let is_straight = slope.abs() < MOST_SLOPE && bend.abs() * span_mm * span_mm / 4.0 < most_bow_mm;
        is_straight.then_some(Self { bend, ..chord })
    }

    fn outside_mm(&self, along_mm: f64) -> f64 {
        self.first.outside_mm + (along_mm - self.first.along_mm) * (self.slope + self.bend * (self.last_mm - along_mm))
    }

    fn miss_mm(&self, step: &ColourStep) -> f64 {
        step.outside_mm - self.outside_mm(step.along_mm)
    }

    fn steps(self, stations: &[Vec<ColourStep>]) -> impl Iterator<Item = &ColourStep> {
        let is_on = move |step: &&ColourStep| {
            self.miss_mm(step).abs() < (1.5 / step.px_per_mm).max(1.5) && dot(step.contrast, self.first.contrast) > 0.0
        };
        stations.iter().filter_map(move |steps| steps.iter().find(is_on))
    }
}

/// The curve that most stations have a step on, with those steps, if they are enough for an edge.
fn best_edge(
    fit: &Fit,
    side: Side,
    stations: &[Vec<ColourStep>],
    most_bow_mm: f64,
) -> Option<(Parabola, Vec<ColourStep>)> {
    let count = Some(stations.len()).filter(|count| *count >= LEAST_SHOWN.1)?;
    let mut best: Option<(usize, Parabola)> = None;
    for (start, end) in
        (0..count / 3).flat_map(|skip| [(skip, count - 1 - skip), (skip, count - 1), (0, count - 1 - skip)])
    {
        for (first, last) in stations[start].iter().flat_map(|a| stations[end].iter().map(move |b| (*a, *b))) {
            let middles = stations[start.midpoint(end) + start % 2].iter();
            for curve in middles.filter_map(|middle| Parabola::through(first, *middle, last, most_bow_mm)) {
                let votes = curve.steps(stations).count();
                if best.is_none_or(|best| votes > best.0) {
                    best = Some((votes, curve));
                }
            }
        }
    }
    let (votes, curve) = best?;
    let is_seen = |station: &usize| {
        let along_mm = side.from.distance(side.to) * (*station as f64 + 0.5) / STATIONS as f64;
        fit.view.sees(side.from + side.direction() * along_mm + side.outward() * curve.outside_mm(along_mm))
    };
    let least = LEAST_SHOWN.1.max((LEAST_SHOWN.0 * (0..STATIONS).filter(is_seen).count() as f64) as usize);
    (votes >= least).then(|| (curve, curve.steps(stations).copied().collect()))
}

fn line_through(edge: &[ColourStep], side: Side, number: usize) -> Line {
    let place = |step: &ColourStep| side.from + side.direction() * step.along_mm + side.outward() * step.outside_mm;
    let (first, last) = (place(&edge[0]), place(&edge[edge.len() - 1]));
    let normal: TableVector = ((last - first) * (1.0 / first.distance(last))).turned(-FRAC_PI_2);
    let mark = |step: &ColourStep| {
        let sigma_mm = (SIGMA_PX / step.px_per_mm).hypot(WANDER_SIGMA_MM);
        Mark::on_line(step.pixel, Datum::Line(number), first, normal, sigma_mm)
    };
    Line { number, marks: edge.iter().map(mark).collect() }
}

/// Whether the mat carries on unchanged past this side, for `gap_mm`. If not, its edge is there, however faint.
pub fn mat_goes_on(scene: &TablePicture, fit: &Fit, side: Side, gap_mm: f64) -> bool {
    const MOST_CHANGE: f32 = 3.5;
    let step = side.outward() * (gap_mm / 2.0).min(8.0);
    let colour = |at| probe::colour_at(scene.picture, fit.view.image_from_table(at, 0.0));
    let places = (40..160).map(|index| side.from.towards(side.to, f64::from(index) / 200.0));
    let changes: Vec<_> =
        places.filter_map(|at| Some(probe::difference(colour(at + step)?, colour(at - step)?))).collect();
    let usual = [0, 1, 2].map(|c| median(changes.iter().map(|change| change[c].into())).unwrap_or(0.0) as f32);
    length(usual) < MOST_CHANGE.max(0.03 * colour(side.from.towards(side.to, 0.5) - step).map_or(0.0, length))
}
