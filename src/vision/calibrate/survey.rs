//! The evidence gathered from one picture so far, and the fit that it supports.

use super::cards::{self, Card};
use super::{CalibrationError, clicks, edges};
use crate::geometry::{Lens, TablePoint, TableSize};
use crate::picture::Picture;
use crate::vision::fit::{Fit, Mark};
use crate::vision::{Area, Clicks, Marker, probe};

/// Each tracing starts from the fit that the last one gave, and searches more narrowly.
const TRACINGS: usize = 3;
/// Marks are left out in runs of this many, and a run counts by what its marks share: their noise moves no counter.
const RUN: usize = 5;
/// Of a round scatter, in root-mean-square distances.
const RADIUS_OF_95_PERCENT: f64 = 1.73;

/// A picture, and what is known of the table in it.
pub struct Scene<'a> {
    pub picture: &'a Picture,
    pub size: TableSize,
    /// The rectangle that the cards or clicks mark.
    pub area: Area,
}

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
    /// Card 0 lies in corner `first_corner`. With no `lens` given, it is fitted too.
    pub fn by_cards(
        scene: &Scene,
        markers: &[Marker],
        first_corner: usize,
        lens: Option<Lens>,
    ) -> Result<Self, CalibrationError> {
        let (mut fit, mut found) = cards::first_fit(scene, markers, first_corner, lens)?;
        let mut anchors: Vec<Mark> = found.iter().flat_map(|card| card.corner_marks(&fit.view)).collect();
        for id in 0..4 {
            if found.iter().all(|card| card.marker.id != id)
                && let Some(card) = Card::partly_hidden(scene, &fit, id, (id + first_corner) % 4)
            {
                anchors.extend(card.corner_marks(&fit.view));
                found.push(card);
                fit = Fit::new(fit.model.clone(), &anchors).unwrap_or(fit);
            }
        }
        found.sort_by_key(|card| card.marker.id);
        if found.len() < 3 {
            return Err(CalibrationError::TooFewCards(found.iter().map(|card| card.marker.id).collect()));
        }
        if fit.agreement(&anchors, 3.0) < 0.7 {
            return Err(CalibrationError::CardsDoNotFit);
        }
        let (edges, edge_widths_px): (Vec<_>, _) = found.iter().flat_map(|card| card.edge_marks(scene, &fit)).unzip();
        anchors.extend(edges);
        let fit = Fit::new(fit.model, &anchors).ok_or(CalibrationError::CardsDoNotFit)?;
        let cards = found.into_iter().map(|card| card.marker).collect();
        Ok(Self { fit, anchors, traced: Vec::new(), cards, clicks: None, edge_widths_px })
    }

    /// Of the `markers`, those that lie in the corners are noted, but the clicks alone are believed.
    pub fn by_clicks(
        scene: &Scene,
        clicks: &Clicks,
        mirrored: bool,
        markers: &[Marker],
    ) -> Result<Self, CalibrationError> {
        let clicks = clicks::in_card_order(scene, clicks, mirrored)?;
        let (fit, anchors) = clicks::fit(scene, &clicks)?;
        let mut cards = markers.to_vec();
        cards.retain(|marker| cards::corner_of(marker, &fit.view, scene.area).is_some());
        Ok(Self { fit, anchors, traced: Vec::new(), cards, clicks: Some(clicks), edge_widths_px: Vec::new() })
    }

    /// Adds the mat's edges, unless they contradict the cards or clicks.
    pub fn trace_edges(&mut self, scene: &Scene) {
        let (mut fit, mut traces, mut marks) = (self.fit.clone(), Vec::new(), Vec::new());
        for _ in 0..TRACINGS {
            traces = edges::trace(scene, &fit, !self.cards.is_empty());
            traces.iter().for_each(|trace| trace.allow_for_thickness(&mut fit.model, fit.view.eye));
            marks = traces.iter().flat_map(|trace| &trace.marks).copied().collect();
            let better = Fit::new(fit.model, &[&self.anchors[..], &marks].concat());
            let Some(better) = better.filter(|_| !marks.is_empty()) else { return };
            fit = better;
        }
        if fit.agreement(&marks, 3.0) > 0.7 && fit.agreement(&self.anchors, 5.0) > 0.7 {
            (self.fit, self.traced) = (fit, marks);
            self.edge_widths_px.extend(traces.into_iter().flat_map(|trace| trace.widths_px));
        }
    }

    /// An error that nineteen places in twenty should stay within. It joins what the evidence leaves undecided to how
    /// far traced marks lie from a fit that was made without them.
    pub(super) fn error_mm(&self, scene: &Scene) -> f64 {
        let visible: Vec<TablePoint> =
            Area::whole(scene.size).mesh(16, 12).filter(|point| self.fit.view.sees(*point)).collect();
        let undecided = probe::quantile(self.fit.sigmas_mm(&visible), 0.95).unwrap_or(0.0);
        let runs = |first: usize| self.traced.chunks(RUN).skip(first).step_by(2).flatten().copied();
        let used: Vec<Mark> = self.anchors.iter().copied().chain(runs(0)).collect();
        let left_out: Vec<Mark> = runs(1).collect();
        let misses =
            Fit::new(self.fit.model.clone(), &used).map(|fit| fit.model.misses_mm(&left_out)).unwrap_or_default();
        let shared = misses.chunks_exact(RUN).filter_map(|run| probe::median(run.iter().copied()));
        let missed = probe::quantile(shared.map(f64::abs), 0.9).unwrap_or(0.0);
        (RADIUS_OF_95_PERCENT * undecided).hypot(missed)
    }
}
