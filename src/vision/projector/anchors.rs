//! Dots that are always lit. When most are no longer where they should be, the projector has been knocked.

use std::f64::consts::TAU;

use super::fit::ProjectorFit;
use crate::geometry::{TablePoint, TableSize, TableVector, View};
use crate::picture::Picture;
use crate::vision::{Area, CARD_MM};

/// How long most must be missing. Lowering it mistakes arms over the table, or a slow camera, for a knock.
const MISSING_SECS: f64 = 3.0;
/// A dot is compared with the ground this far from it.
const SURROUND_MM: f64 = 8.0;
/// It shows if it stands out by this many levels, and by this share of the most that it has.
const LEAST_LEVELS: f32 = 5.0;
const LEAST_SHARE: f32 = 0.35;

impl ProjectorFit {
    /// Up to six places round the edge of the lit part of the mat, clear of the cards.
    pub fn anchors(&self, size: TableSize) -> Vec<TablePoint> {
        let is_free = |at: &TablePoint| {
            let round = [-SURROUND_MM, SURROUND_MM].map(|mm| *at + TableVector::new(mm, mm));
            let by_card = |corner: &TablePoint| (corner.x - at.x).abs().max((corner.y - at.y).abs()) < 1.3 * CARD_MM;
            round.into_iter().all(|near| self.reaches(near)) && !size.corners().iter().any(by_card)
        };
        let lit: Vec<TablePoint> = Area::whole(size).mesh(24, 16).filter(is_free).collect();
        let outermost = |sixth: u8| {
            let way = TableVector::new(1.0, 0.0).turned(TAU * (f64::from(sixth) + 0.25) / 6.0);
            let along = |at: &TablePoint| (*at - size.centre()).dot(way);
            lit.iter().copied().max_by(|a, b| along(a).total_cmp(&along(b)))
        };
        let mut anchors: Vec<TablePoint> = (0..6).filter_map(outermost).collect();
        anchors.dedup();
        anchors
    }
}

pub(super) struct Anchors {
    /// Each with the most that it has stood out.
    dots: Vec<(TablePoint, f32)>,
    missing_since_secs: Option<f64>,
    /// Dots that were never seen after aligning are too faint to tell of a knock.
    should_show: bool,
}

impl Anchors {
    /// A fit that was kept from another evening is doubted if its dots do not show.
    pub fn new(fit: &ProjectorFit, size: TableSize, should_show: bool) -> Self {
        Self {
            dots: fit.anchors(size).into_iter().map(|at| (at, 0.0)).collect(),
            missing_since_secs: None,
            should_show,
        }
    }

    /// While nothing is lit, nothing is missing.
    pub fn rest(&mut self) {
        self.missing_since_secs = None;
    }

    pub fn show_a_knock(&mut self, picture: &Picture, view: &View, time_secs: f64) -> bool {
        let (mut in_view, mut showing) = (0, 0);
        for (at, most) in &mut self.dots {
            if let Some(levels) = contrast(picture, view, *at) {
                *most = most.max(levels);
                in_view += 1;
                showing += usize::from(levels >= LEAST_LEVELS.max(LEAST_SHARE * *most));
            }
        }
        if 2 * showing >= in_view {
            (self.missing_since_secs, self.should_show) = (None, true);
            return false;
        }
        self.should_show && time_secs - *self.missing_since_secs.get_or_insert(time_secs) >= MISSING_SECS
    }
}

/// How much brighter the place is than the ground round it, unless some of that is out of view.
fn contrast(picture: &Picture, view: &View, at: TablePoint) -> Option<f32> {
    let ring = |radius_mm: f64| {
        let level = |eighth: u8| {
            let point = at + TableVector::new(radius_mm, 0.0).turned(TAU * f64::from(eighth) / 8.0);
            let pixel = view.sees(point).then(|| view.image_from_table(point, 0.0))?;
            Some(f32::from(picture.get_pixel_checked(pixel.x.round() as u32, pixel.y.round() as u32)?[1]))
        };
        (0..8).map(level).sum::<Option<f32>>().map(|sum| sum / 8.0)
    };
    Some(ring(1.0)? - ring(SURROUND_MM)?)
}
