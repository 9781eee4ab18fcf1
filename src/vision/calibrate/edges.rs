//! Tracing the mat's edges. They are straight, so how they bow in the picture measures the lens.

use std::f64::consts::FRAC_PI_2;

use super::TablePicture;
use crate::geometry::{Eye, TablePoint, TableVector};
use crate::vision::fit::{Datum, Fit, Mark, Model};
use crate::vision::probe::{self, ColourProfile, Crossing, ProbeEdge, dot, length};
use crate::vision::ranking::median;
use crate::vision::{Area, CARD_MM};

const STATIONS: usize = 40;
const EDGE_SIGMA_PX: f64 = 0.3;
/// How far the edge of a real mat wanders from a straight line.
const WANDER_SIGMA_MM: f64 = 0.5;
/// A neoprene mat is about twice this thick, and a cloth next to nothing.
const MAT_THICKNESS_MM: f64 = 1.2;
/// Fainter steps in colour than this are not taken for an edge.
const LEAST_CONTRAST: f32 = 9.0;
/// The search is never narrower than the first, nor wider than the second at a side's ends and the third in between.
const REACHES_PX: [f64; 3] = [6.0, 24.0, 140.0];
const SEARCH_STEP_PX: f64 = 1.5;

/// One side of a rectangle, running clockwise.
#[derive(Clone, Copy)]
pub struct Side {
    /// Clockwise from the top.
    pub index: usize,
    pub from: TablePoint,
    pub to: TablePoint,
}

impl Side {
    pub fn all(area: Area) -> [Self; 4] {
        let corners = area.corners();
        [0, 1, 2, 3].map(|i| Self { index: i, from: corners[i], to: corners[(i + 1) % 4] })
    }

    /// The sides of the measured rectangle that are also sides of the mat.
    pub fn shared(scene: &TablePicture) -> impl Iterator<Item = Self> + use<> {
        let sides = Self::all(Area::whole(scene.size)).into_iter().zip(Self::all(scene.area));
        let is_shared = |(mat, own): &(Self, Self)| mat.distance_to(own.from) < 1.0 && mat.distance_to(own.to) < 1.0;
        sides.filter(is_shared).map(|(side, _)| side)
    }

    /// How far beyond this side the point lies.
    pub fn outside_mm(self, point: TablePoint) -> f64 {
        (point - self.from).dot(self.outward())
    }

    pub fn direction(self) -> TableVector {
        (self.to - self.from) * (1.0 / self.from.distance(self.to))
    }

    pub fn outward(self) -> TableVector {
        self.direction().turned(-FRAC_PI_2)
    }

    pub fn distance_to(self, point: TablePoint) -> f64 {
        let along = (point - self.from).dot(self.direction()).clamp(0.0, self.from.distance(self.to));
        point.distance(self.from + self.direction() * along)
    }
}

/// A side of the mat as the picture shows it.
pub struct Trace {
    side: Side,
    pub marks: Vec<Mark>,
    /// How wide the edge is at each mark.
    pub widths_px: Vec<f64>,
    /// Whether the mat is darker than what it lies on.
    is_darker: bool,
    shadow_mm: f64,
}

impl Trace {
    /// A mat's flank and its shadow are dark, so they pass for more mat if that is dark too. The flank shows only
    /// to a camera beyond that side. The bow of the edge is true all the same.
    pub fn allow_for_thickness(&self, model: &mut Model, eye: Eye) {
        let slant = ((eye.foot - self.side.from).dot(self.side.outward()) / eye.height_mm).max(0.0);
        let outside_mm = if self.is_darker { self.shadow_mm.max(MAT_THICKNESS_MM * slant) } else { 0.0 };
        model.free_edge(self.side.index, outside_mm, outside_mm.hypot(0.6));
    }
}

/// The sides of the mat that show clearly. Only those that the measured rectangle shares are traced: where the others
/// lie is no better known than the player's tape.
pub fn trace(scene: &TablePicture, fit: &Fit, has_cards: bool) -> Vec<Trace> {
    Side::shared(scene).filter_map(|side| trace_side(scene, fit, side, has_cards)).collect()
}

/// A place along a side at which the edge is looked for.
struct EdgeProbe {
    /// How far along the visible part of the side, from 0 to 1.
    share: f64,
    point: TablePoint,
    crossing: Crossing,
    px_per_mm: f64,
    profile: ColourProfile,
    /// The contrast at each whole pixel across the edge, with the expected place in the middle.
    contrasts: Vec<f32>,
}

impl EdgeProbe {
    fn contrast(&self, offset_px: f64) -> f32 {
        let index = (self.contrasts.len() / 2) as f64 + offset_px + 0.5;
        if index < 0.0 { 0.0 } else { self.contrasts.get(index as usize).copied().unwrap_or(0.0) }
    }
}

/// How far an edge lies from where it was expected: a straight line and a bow, in pixels.
#[derive(Clone, Copy)]
struct Curve {
    start: f64,
    end: f64,
    bow: f64,
}

impl Curve {
    fn at(self, share: f64) -> f64 {
        self.start + (self.end - self.start) * share + 4.0 * self.bow * share * (1.0 - share)
    }
}

fn trace_side(scene: &TablePicture, fit: &Fit, side: Side, has_cards: bool) -> Option<Trace> {
    let table_from_mat = fit.model.table_from(Datum::Mat);
    let pixel = |point: TablePoint| fit.view.image_from_table(table_from_mat(point), 0.0);
    let along = (0..=100).map(|i| side.from.towards(side.to, f64::from(i) / 100.0));
    let mut visible = along.filter(|point| fit.view.sees(*point));
    let (first, last) = (visible.next()?, visible.next_back()?);

    let probes = [first, last, first.towards(last, 0.5)];
    let sigmas_mm = fit.sigmas_mm(&probes);
    let reach = |i: usize, most: f64| (3.0 * sigmas_mm[i] * fit.view.px_per_mm(probes[i])).clamp(REACHES_PX[0], most);
    let limits = Curve { start: reach(0, REACHES_PX[1]), end: reach(1, REACHES_PX[1]), bow: reach(2, REACHES_PX[2]) };

    let half_span = side.direction() * (0.3 * first.distance(last) / STATIONS as f64);
    let under_card =
        |point: TablePoint| has_cards && (0..4).any(|i| scene.area.card_at(i).grown(0.15 * CARD_MM).contains(point));
    let station = |share: f64| {
        let point = first.towards(last, share);
        let beyond = pixel(point + side.outward());
        let crossing = Crossing::of(pixel(point - half_span), pixel(point + half_span), beyond);
        let reach_px = limits.at(share).ceil() as i32 + 8;
        let profile = crossing.profile(scene.picture, f64::from(reach_px) + 4.0);
        let contrasts = (-reach_px..=reach_px).map(|at| profile.contrast(at.into()).map_or(0.0, length)).collect();
        let px_per_mm = crossing.offset_of(beyond) - crossing.offset_of(pixel(point));
        EdgeProbe { share, point, crossing, px_per_mm, profile, contrasts }
    };
    let shares = (0..STATIONS).map(|i| (i as f64 + 0.5) / STATIONS as f64);
    let stations: Vec<EdgeProbe> =
        shares.filter(|share| !under_card(first.towards(last, *share))).map(station).collect();

    let curve = strongest_curve(&stations, limits)?;
    let on_curve = median(stations.iter().map(|station| f64::from(station.contrast(curve.at(station.share)))))?;
    let beside = |station: &EdgeProbe| [-7.0, 7.0].map(|px| f64::from(station.contrast(curve.at(station.share) + px)));
    if on_curve < LEAST_CONTRAST.into() || on_curve < 2.0 * median(stations.iter().flat_map(beside))? {
        return None;
    }
    // A row of printed walls is as straight as an edge, but has the same mat on both sides.
    if scene.has_printed_hexes && length(change_across(&stations, curve)) < LEAST_CONTRAST / 2.0 {
        return None;
    }
    let (marks, widths_px): (Vec<_>, _) = stations.iter().filter_map(|station| measure(station, curve, side)).unzip();
    let brightening = stations.iter().filter_map(|at| at.profile.contrast(curve.at(at.share))).map(probe::brightness);
    let is_darker = median(brightening.map(f64::from))? > 0.0;
    let shadows: Vec<f64> = stations.iter().filter_map(|station| shadow_mm(station, curve)).collect();
    let shadow_mm = if 3 * shadows.len() > 2 * stations.len() { median(shadows)? } else { 0.0 };
    (marks.len() >= 6.max(stations.len() * 2 / 5)).then_some(Trace { side, marks, widths_px, is_darker, shadow_mm })
}

/// How the colour well beyond the curve usually differs from that well before it.
fn change_across(stations: &[EdgeProbe], curve: Curve) -> [f32; 3] {
    let flanks = || stations.iter().filter_map(|station| station.profile.flanks(curve.at(station.share)));
    [0, 1, 2].map(|c| median(flanks().map(|[before, beyond]| f64::from(beyond[c] - before[c]))).unwrap_or(0.0) as f32)
}

fn strongest_curve(stations: &[EdgeProbe], limits: Curve) -> Option<Curve> {
    let span = |limit: f64| {
        let steps = (limit / SEARCH_STEP_PX) as i32;
        (-steps..=steps).map(|step| f64::from(step) * SEARCH_STEP_PX)
    };
    let ends = span(limits.start).flat_map(|start| span(limits.end).map(move |end| (start, end)));
    let curves = ends.flat_map(|(start, end)| span(limits.bow).map(move |bow| Curve { start, end, bow }));
    // The square root keeps a bright thing that crosses the edge from outvoting the rest of it.
    let score = |curve: Curve| stations.iter().map(|at| at.contrast(curve.at(at.share)).sqrt()).sum::<f32>();
    curves.map(|curve| (score(curve), curve)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
}

/// The contrast where the curve crosses this station, if it is enough for an edge.
fn contrast_on(station: &EdgeProbe, curve: Curve) -> Option<[f32; 3]> {
    station.profile.contrast(curve.at(station.share)).filter(|contrast| length(*contrast) > LEAST_CONTRAST)
}

fn step_along(station: &EdgeProbe, curve: Curve, axis: [f32; 3]) -> Option<ProbeEdge> {
    station.profile.rise(curve.at(station.share), 2.5, |colour| dot(colour, axis))
}

fn measure(station: &EdgeProbe, curve: Curve, side: Side) -> Option<(Mark, f64)> {
    let step = step_along(station, curve, contrast_on(station, curve)?)?;
    let sigma_mm = (EDGE_SIGMA_PX / station.px_per_mm).hypot(WANDER_SIGMA_MM);
    let pixel = station.crossing.point(step.offset_px);
    Some((Mark::on_line(pixel, Datum::Edge(side.index), station.point, side.outward(), sigma_mm), step.width_px))
}

/// How far beyond the change of hue the edge was measured. Hue is too coarse to trace by, but no shadow shifts it.
fn shadow_mm(station: &EdgeProbe, curve: Curve) -> Option<f64> {
    let [mat, table] = station.profile.flanks(curve.at(station.share))?;
    let share = dot(mat, table) / dot(table, table).max(1.0);
    let hue = [0, 1, 2].map(|c| share * table[c] - mat[c]);
    let hue = Some(hue).filter(|hue| length(*hue) > LEAST_CONTRAST.max(0.15 * length(table)))?;
    let [by_contrast, by_hue] = [contrast_on(station, curve)?, hue].map(|axis| step_along(station, curve, axis));
    Some((by_contrast?.offset_px - by_hue?.offset_px) / station.px_per_mm)
}
