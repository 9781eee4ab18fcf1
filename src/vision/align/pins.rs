//! Patches of the reference picture as they would look from some view: they test that view, and correct it.

use nalgebra::{Matrix6, Vector6};

use super::patch::{Axis, Slide, Template};
use super::spots::{self, Keypoint};
use crate::geometry::{ImagePoint, Sensor, TableVector, View};
use crate::picture::Picture;
use crate::vision::fit::{Datum, Fit, Mark, Model};
use crate::vision::ranking::quantile;
use crate::vision::{Area, Table, probe};

/// A picture that has shifted by less than this anywhere counts as unmoved.
pub const STEADY_PX: f64 = 0.4;
/// A patch less alike than this is covered, or somewhere else.
const LEAST_LIKENESS: f32 = 0.75;
/// The patches that match must know at least this share of what all of them together know about a shift.
const LEAST_KNOWLEDGE: f64 = 0.15;
/// A patch that has slid farther than this does not bear a view out.
const MOST_SLIDE_PX: f64 = 1.0;
/// Fewer pins than this, or directions in which they show a slide, prove nothing.
const LEAST_PINS: usize = 12;
/// A corrected view that a smaller share of the pins match may be a false fit.
const LEAST_MATCHED: f64 = 0.65;
const MOST_CORRECTIONS: usize = 4;

/// A table, and the spots of its picture that are worth matching.
pub struct Reference {
    pub table: Table,
    spots: Vec<Keypoint>,
}

/// A view that the picture bears out.
pub struct Settled {
    pub view: View,
    /// Whether the inside of the mat matches too, as far as it has anything to match.
    pub same_print: bool,
    /// The share of the pins that match.
    matched: f64,
}

impl Reference {
    pub fn new(table: Table) -> Self {
        Self { spots: spots::choose(&table), table }
    }

    pub fn pins(&self, view: &View) -> Pins {
        let Table { picture, view: own, .. } = &self.table;
        self.pins_with(view, picture, |pixel| own.image_from_table(view.table_from_image(pixel, 0.0), 0.0))
    }

    /// Pins for the same spots, cut from a picture whose view is known.
    pub fn pins_from(&self, picture: &Picture, view: &View) -> Pins {
        self.pins_with(view, picture, |pixel| pixel)
    }

    /// `in_source` leads from a pixel of `view` to its place in `source`.
    fn pins_with(&self, view: &View, source: &Picture, in_source: impl Fn(ImagePoint) -> ImagePoint) -> Pins {
        let pin = |spot: &Keypoint| {
            let patch = Template::around(view.image_from_table(spot.at, 0.0), spot.channel, source, &in_source)?;
            Some(Pin { patch, on_border: spot.on_border })
        };
        Pins { view: *view, pins: self.spots.iter().filter(|spot| view.sees(spot.at)).filter_map(pin).collect() }
    }

    /// How far the table has shifted at most between two views of the same shape, in the first one's pixels.
    pub fn shift_px(&self, view: &View, other: &View) -> f64 {
        let other = other.resized(view.picture_px);
        let seen = Area::whole(self.table.size).mesh(8, 8).filter(|at| other.sees(*at));
        let shifts = seen.map(|at| view.image_from_table(at, 0.0).distance(other.image_from_table(at, 0.0)));
        shifts.max_by(f64::total_cmp).unwrap_or(f64::INFINITY)
    }

    /// Whether most of the mat is about as bright as it was, in the same place of a picture of the same shape.
    pub fn looks_alike(&self, picture: &Picture) -> bool {
        let Table { picture: own_picture, view: own, size, .. } = &self.table;
        let view = own.resized(probe::size_of(picture));
        let level = |picture: &Picture, view: &View, at| probe::brightness_at(picture, view.image_from_table(at, 0.0));
        let change = |at| {
            Some(f64::from(((level(picture, &view, at)? + 10.0) / (level(own_picture, own, at)? + 10.0)).ln().abs()))
        };
        let changes = Area::whole(*size).mesh(16, 16).filter_map(change);
        own.fits_shape(view.picture_px) && quantile(changes, 0.7).is_some_and(|change| change < 0.5)
    }

    /// As [`Self::settle_loosely`]. On plain cloth a hard knock can settle on the wrong edges, so where there are cards
    /// to ask instead, a poor match is refused.
    pub fn settle(&self, picture: &Picture, guess: &View, reach_px: i32) -> Option<Settled> {
        let found = self.settle_loosely(picture, guess, reach_px)?;
        let is_doubtful = found.matched < LEAST_MATCHED && self.shift_px(&found.view, guess) > MOST_SLIDE_PX;
        (!(is_doubtful && self.table.has_cards)).then_some(found)
    }

    /// Corrects a guess that is up to `reach_px` out, keeping its lens unless another fits far better, as after a zoom.
    pub fn settle_loosely(&self, picture: &Picture, guess: &View, reach_px: i32) -> Option<Settled> {
        let same = self.settle_with(picture, guess, reach_px, false)?;
        let other = (same.matched < 0.75).then(|| self.settle_with(picture, &same.view, 4, true)).flatten();
        other.filter(|other| other.matched > same.matched + 0.12).or(Some(same))
    }

    /// `None` unless the picture bears the result out.
    pub fn settle_with(&self, picture: &Picture, guess: &View, reach_px: i32, any_lens: bool) -> Option<Settled> {
        let mut view = self.corrected(picture, guess, reach_px, any_lens)?;
        for _ in 0..MOST_CORRECTIONS {
            let before = view;
            view = self.corrected(picture, &before, 3, any_lens)?;
            if self.shift_px(&view, &before) < STEADY_PX {
                break;
            }
        }
        let pins = self.pins(&view);
        let slides = pins.slides(picture);
        let [border, inside] = [true, false].map(|on_border| {
            let among = || pins.pins.iter().zip(&slides).filter(move |(pin, _)| pin.on_border == on_border);
            (among().count(), among().filter(|(_, slide)| slide.is_some()).count())
        });
        // Printed hexes match as well a whole hex away, so where there is a border, some of it must match too.
        let borne_out = pins.are_known(&slides, |pin| pin.on_border)
            || pins.are_known(&slides, |_| true) && (border.0 < LEAST_PINS || pins.border_matches_both_ways(&slides));
        // Pieces in the reference picture will have moved, so only a bare one says anything of the print.
        let same_print = !self.table.bare || inside.0 < LEAST_PINS || 4 * inside.1 >= inside.0;
        let matched = (border.1 + inside.1) as f64 / slides.len() as f64;
        borne_out.then_some(Settled { view, same_print, matched })
    }

    /// Corrects a guess that is a few pixels out, at a fraction of the cost of settling it.
    pub fn nudged(&self, picture: &Picture, guess: &View, reach_px: i32) -> Option<View> {
        self.corrected(picture, guess, reach_px, false).filter(|view| self.pins(view).hold(picture))
    }

    fn corrected(&self, picture: &Picture, view: &View, reach_px: i32, any_lens: bool) -> Option<View> {
        let (mut marks, area) = (self.pins(view).marks(picture, reach_px), self.table.area());
        if marks.len() < LEAST_PINS {
            return None;
        }
        // The guess is kept as a prior, since a few patches cannot fix every parameter.
        let steadying = |at| Mark::at_point(view.image_from_table(at, 0.0), at, 5.0 / view.px_per_mm(at));
        marks.extend(area.corners().into_iter().flat_map(steadying));
        let mut model = Model::from_view(view, area)?;
        if any_lens {
            model.free_lens();
        }
        Some(Fit::new(model, &marks)?.view)
    }
}

struct Pin {
    patch: Template,
    on_border: bool,
}

pub struct Pins {
    pub view: View,
    pins: Vec<Pin>,
}

impl Pins {
    /// Whether the picture is seen from this view still. An arm spoils a few patches, and light moves edges each their
    /// own way, but a camera that has shifted moves them all together.
    pub fn hold(&self, picture: &Picture) -> bool {
        let slides = self.slides(picture);
        self.are_known(&slides, |_| true) && self.common_shift_px(&slides).is_some_and(|shift| shift < STEADY_PX)
    }

    /// For each pin, its slide if it is still about in its place.
    fn slides(&self, picture: &Picture) -> Vec<Option<Slide>> {
        let is_near =
            |slide: &Slide| slide.likeness > LEAST_LIKENESS && slide.by_px[0].hypot(slide.by_px[1]) < MOST_SLIDE_PX;
        self.pins.iter().map(|pin| pin.patch.find(picture, 0).filter(is_near)).collect()
    }

    /// How an affine shift of the picture would show along one axis of a patch.
    fn leverage(&self, patch: &Template, axis: &Axis) -> Vector6<f64> {
        let ([x, y], [right, down]) = (Sensor::new(self.view.picture_px).units_of(patch.middle()), axis.direction);
        Vector6::new(right, right * x, right * y, down, down * x, down * y)
    }

    /// Whether the pins that match pin down every kind of shift. A count would not do: after a pan, the edges that run
    /// along it all match.
    fn are_known(&self, slides: &[Option<Slide>], counts: impl Fn(&Pin) -> bool) -> bool {
        let (mut all, mut matched, mut count) = (Matrix6::zeros(), Matrix6::identity() * 1e-6, 0);
        for (pin, slide) in self.pins.iter().zip(slides).filter(|(pin, _)| counts(pin)) {
            for axis in &pin.patch.axes {
                let leverage = self.leverage(&pin.patch, axis);
                all.ger(1.0, &leverage, &leverage, 1.0);
                if slide.is_some() {
                    matched.ger(1.0, &leverage, &leverage, 1.0);
                    count += 1;
                }
            }
        }
        count >= LEAST_PINS
            && matched.cholesky().is_some_and(|matched| matched.solve(&all).trace() < 6.0 / LEAST_KNOWLEDGE)
    }

    fn border_matches_both_ways(&self, slides: &[Option<Slide>]) -> bool {
        let matched = self.pins.iter().zip(slides).filter(|(pin, slide)| pin.on_border && slide.is_some());
        let directions: Vec<[f64; 2]> =
            matched.flat_map(|(pin, _)| &pin.patch.axes).map(|axis| axis.direction).collect();
        let votes_across =
            |[x, y]: &[f64; 2]| directions.iter().map(|[right, down]| (right * y - down * x).powi(2)).sum::<f64>();
        !directions.is_empty() && directions.iter().all(|direction| votes_across(direction) >= 2.5)
    }

    /// The largest shift, over the pins, of the affine motion that best explains their slides.
    fn common_shift_px(&self, slides: &[Option<Slide>]) -> Option<f64> {
        let found = || self.pins.iter().zip(slides).filter_map(|(pin, slide)| Some((&pin.patch, slide.as_ref()?)));
        let mut equations = Vec::with_capacity(2 * self.pins.len());
        for (patch, slide) in found() {
            let along = patch.axes.iter().zip(slide.by_px);
            equations
                .extend(along.map(|(axis, by_px)| (self.leverage(patch, axis), by_px, axis.sigma_px(slide.likeness))));
        }
        let mut motion: Option<Vector6<f64>> = None;
        for _ in 0..3 {
            let (mut normal, mut target) = (Matrix6::identity(), Vector6::zeros());
            for (leverage, by_px, sigma_px) in &equations {
                let miss = motion.map_or(0.0, |motion| by_px - leverage.dot(&motion));
                let weight = 1.0 / (sigma_px * sigma_px + miss * miss);
                normal.ger(weight, leverage, leverage, 1.0);
                target += leverage * (weight * by_px);
            }
            motion = Some(normal.cholesky()?.solve(&target));
        }
        let motion = motion?;
        equations.iter().map(|(leverage, ..)| leverage.dot(&motion).abs()).max_by(f64::total_cmp)
    }

    /// Where in the picture each pin is found, as evidence of the true view.
    fn marks(&self, picture: &Picture, reach_px: i32) -> Vec<Mark> {
        let mut marks = Vec::new();
        for Pin { patch, .. } in &self.pins {
            let Some(slide) = patch.find(picture, reach_px).filter(|slide| slide.likeness > LEAST_LIKENESS) else {
                continue;
            };
            let (middle, along) = (patch.middle(), || patch.axes.iter().zip(slide.by_px));
            let slid = |part: usize| along().map(|(axis, by_px)| axis.direction[part] * by_px).sum::<f64>();
            let found = ImagePoint::new(middle.x + slid(0), middle.y + slid(1));
            let at = self.view.table_from_image(middle, 0.0);
            for axis in &patch.axes {
                let rate = |step: TableVector| {
                    let there = self.view.image_from_table(at + step, 0.0);
                    (there.x - middle.x) * axis.direction[0] + (there.y - middle.y) * axis.direction[1]
                };
                let px_per_mm = TableVector::new(rate(TableVector::new(1.0, 0.0)), rate(TableVector::new(0.0, 1.0)));
                let mm_per_px = 1.0 / px_per_mm.length();
                let sigma_mm = axis.sigma_px(slide.likeness) * mm_per_px;
                marks.push(Mark::on_line(found, Datum::Mat, at, px_per_mm * mm_per_px, sigma_mm));
            }
        }
        marks
    }
}
