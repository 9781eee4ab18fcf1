//! The evidence gathered from one picture so far, and the fit that it supports.

use super::{CalibrationError, cards, clicks, edges, outer_edges};
use crate::geometry::{TablePoint, TableSize};
use crate::picture::Picture;
use crate::vision::fit::{Datum, Fit, MOST_LINES, Mark};
use crate::vision::ranking::{median, quantile};
use crate::vision::{Area, Clicks, Marker};

/// Each tracing starts from the fit that the last one gave, and searches more narrowly.
const TRACINGS: usize = 3;
/// Marks are left out in runs of this many, and a run counts by what its marks share: their noise moves no counter.
const RUN: usize = 5;
/// Of a round scatter, in root-mean-square distances.
const RADIUS_OF_95_PERCENT: f64 = 1.73;

/// Edges that raise the cost of the cards by more than this contradict them. See [`Fit::cost`].
const MOST_STRAIN: f64 = 40.0;
/// Among printed hexes, edges that pull on each mark of the clicks by more than this may be rows of walls.
const MOST_STRAIN_PER_CLICK: f64 = 0.75;
/// A cloth that looks flat still rises by the first here and there. An edge that seems to rise by more than the second
/// is ragged.
const CREASES_MM: [f64; 2] = [1.0, 2.5];
/// The creases across a cloth are about this many times as high as those that happen to reach its edges.
const CREASES_INSIDE: f64 = 1.2;
/// An edge that is seen from more steeply than this shows its own wandering, and not its height.
const LEAST_TELLING_SLANT: f64 = 0.5;

/// A picture, and what is known of the table in it.
pub struct TablePicture<'a> {
    pub picture: &'a Picture,
    pub size: TableSize,
    /// The rectangle that the cards or clicks mark.
    pub area: Area,
    pub has_printed_hexes: bool,
}

#[derive(Clone)]
pub struct Survey {
    pub fit: Fit,
    /// The marks from the cards or clicks, which say where the table is.
    pub(super) anchors: Vec<Mark>,
    /// The marks from the mat's edges and print, which are only as good as the fit that led to them.
    pub(super) traced: Vec<Mark>,
    pub(super) cards: Vec<Marker>,
    /// In card order, whichever way round they were made.
    pub(super) clicks: Option<Clicks>,
    /// How wide each measured edge was, which tells of focus.
    pub(super) edge_widths_px: Vec<f64>,
}

impl Survey {
    /// Of the `markers`, those that lie in the corners are noted, but the clicks alone are believed.
    pub fn by_clicks(
        scene: &TablePicture,
        clicks: &Clicks,
        mirrored: bool,
        markers: &[Marker],
    ) -> Result<Self, CalibrationError> {
        let clicks = clicks::in_card_order(scene, clicks, mirrored)?;
        let (fit, anchors) = clicks::fit(scene, &clicks)?;
        let mut cards = markers.to_vec();
        cards.retain(|marker| cards::corner_of(marker, &fit.view, scene.area).is_some());
        cards.dedup_by_key(|marker| marker.id);
        Ok(Self { fit, anchors, traced: Vec::new(), cards, clicks: Some(clicks), edge_widths_px: Vec::new() })
    }

    /// Adds the mat's edges, unless they contradict the cards or clicks.
    pub fn trace_edges(&mut self, scene: &TablePicture) {
        let (mut fit, mut traces, mut marks) = (self.fit.clone(), Vec::new(), Vec::new());
        for _ in 0..TRACINGS {
            traces = edges::trace(scene, &fit, !self.cards.is_empty());
            traces.iter().for_each(|trace| trace.allow_for_thickness(&mut fit.model, fit.view.eye));
            marks = traces.iter().flat_map(|trace| &trace.marks).copied().collect();
            let better = Fit::new(fit.model, &[&self.anchors[..], &marks].concat());
            let Some(better) = better else { return };
            if marks.is_empty() {
                return;
            }
            fit = better;
        }
        let may_be_walls = scene.has_printed_hexes
            && self.clicks.is_some()
            && fit.cost(&self.anchors) > MOST_STRAIN_PER_CLICK * self.anchors.len() as f64;
        if !may_be_walls && fit.agreement(&marks, 3.0) > 0.7 && fit.agreement(&self.anchors, 5.0) > 0.7 {
            (self.fit, self.traced) = (fit, marks);
            self.edge_widths_px.extend(traces.into_iter().flat_map(|trace| trace.widths_px));
        }
    }

    /// Adds the straight edges that lie beyond the cards, such as those of a larger cloth or of the table top.
    pub(super) fn trace_outer_edges(&mut self, scene: &TablePicture) {
        let mut model = self.fit.model.clone();
        let mut lines = outer_edges::find(scene, &self.fit, &self.traced);
        lines.iter().for_each(|line| model.free_line(line.number));
        // An edge that is not straight after all is left out, the worst first.
        while !lines.is_empty() {
            let marks: Vec<Mark> = lines.iter().flat_map(|line| &line.marks).copied().collect();
            let Some(fit) = Fit::new(model.clone(), &[&self.anchors[..], &self.traced, &marks].concat()) else {
                return;
            };
            let agreements = lines.iter().map(|line| fit.agreement(&line.marks, 2.0)).enumerate();
            if let Some((worst, _)) = agreements.filter(|line| line.1 < 0.7).min_by(|a, b| a.1.total_cmp(&b.1)) {
                lines.remove(worst);
                continue;
            }
            if fit.cost(&self.anchors) < self.fit.cost(&self.anchors) + MOST_STRAIN {
                self.fit = fit;
                self.traced.extend(marks);
            }
            return;
        }
    }

    pub(super) fn marks_in(&self, frame: Datum) -> Vec<Mark> {
        self.traced.iter().filter(|mark| mark.frame == frame).copied().collect()
    }

    /// An error that nineteen places in twenty should stay within. It joins what the evidence leaves undecided to how
    /// far traced marks lie from a fit that was made without them.
    pub(super) fn error_mm(&self, scene: &TablePicture) -> f64 {
        let visible: Vec<TablePoint> =
            Area::whole(scene.size).mesh(16, 12).filter(|point| self.fit.view.sees(*point)).collect();
        let undecided = quantile(self.fit.sigmas_mm(&visible), 0.95).unwrap_or(0.0);
        let runs = |first: usize| self.traced.chunks(RUN).skip(first).step_by(2).flatten().copied();
        let used: Vec<Mark> = self.anchors.iter().copied().chain(runs(0)).collect();
        let left_out: Vec<Mark> = runs(1).collect();
        let misses =
            Fit::new(self.fit.model.clone(), &used).map(|fit| fit.model.misses_mm(&left_out)).unwrap_or_default();
        let shared = misses.chunks_exact(RUN).filter_map(|run| median(run.iter().copied()));
        let missed = quantile(shared.map(f64::abs), 0.9).unwrap_or(0.0);
        (RADIUS_OF_95_PERCENT * undecided).hypot(missed)
    }

    /// How far the cloth's creases shift what lies on them, from this slant. They show where they run into its edges.
    pub(super) fn crease_error_mm(&self, scene: &TablePicture) -> f64 {
        let eye = self.fit.view.eye;
        let rise_mm = |frame: Datum| {
            let marks = self.marks_in(frame);
            let middle = marks.get(marks.len() / 2)?;
            let slant =
                (self.fit.view.table_from_image(middle.pixel, 0.0) - eye.foot).dot(middle.normal) / eye.height_mm;
            let waviness_mm = quantile(self.fit.model.misses_mm(&marks).into_iter().map(f64::abs), 0.9)?;
            Some(waviness_mm / slant.abs().max(LEAST_TELLING_SLANT))
        };
        let frames = (0..4).map(Datum::Edge).chain((0..MOST_LINES).map(Datum::Line));
        let rise_mm = frames.filter_map(rise_mm).fold(0.0, f64::max);
        let visible = Area::whole(scene.size).mesh(16, 12).filter(|point| self.fit.view.sees(*point));
        let slant = quantile(visible.map(|at| at.distance(eye.foot) / eye.height_mm), 0.8).unwrap_or(0.0);
        slant * (CREASES_INSIDE * rise_mm).clamp(CREASES_MM[0], CREASES_MM[1])
    }
}
