//! Tying a picture to a calibrated table, wherever the camera has gone since.

mod coarse;
mod patch;
mod pins;
mod spots;

use std::sync::Arc;

use super::calibrate::{self, Survey, TablePicture, by_cards};
use super::markers::{find_cards, repeated_cards};
use super::{CalibrationError, Clicks, Evidence, MIN_PICTURE_SIDE_PX, Marker, Table, probe};
use crate::geometry::{ImagePoint, Sensor, View};
use crate::picture::Picture;
use pins::{Pins, Reference, STEADY_PX};

/// A camera that has moved by more than this share of its height, or turned its picture by more than this share of
/// the half diagonal, was not merely knocked.
const KNOCK_LIMITS: [f64; 2] = [0.2, 0.35];
/// A camera on a springy arm shifts its picture by no more than this from one frame to the next.
const SWAY_PX: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CameraShift {
    /// Where it was at calibration: the view is the table's own, at this picture's resolution.
    Steady,
    Knocked,
    /// Another viewpoint, and perhaps another camera.
    Elsewhere,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Alignment {
    pub view: View,
    pub camera: CameraShift,
    /// Whether the mat still looks like the table's picture. It does not when only the cards could be matched.
    pub same_print: bool,
    /// A card that was in view twice, if the table had to be found by its cards.
    pub spare_card: Option<usize>,
}

/// An [`Alignment`] in a stream of pictures.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tracked {
    pub alignment: Alignment,
    /// Whether the camera has moved since the last picture that could be aligned.
    pub moved: bool,
    /// By how much, at most. Leaning on the table shifts the picture by a pixel or so, which is not worth a mention.
    pub shift_px: f64,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum AlignError {
    #[error(
        "the table cannot be found in this picture: {cards} of its corner cards can be seen, and the mat does not match. \
         Bring three cards into view, or calibrate again"
    )]
    NoCardsNorPrint { cards: usize },
    #[error(
        "the table cannot be found in this picture, and it has no corner cards to find it by. Put the camera back, or \
         calibrate again from here"
    )]
    NoPrint,
    #[error(
        "the corner cards in this picture do not lie as they do on the calibrated table. Check that it is the same \
         table, with each card in its corner, or calibrate again"
    )]
    OtherTable,
    #[error("the table cannot be found in this picture: card {0} is in view twice. Take the spare one away")]
    CardTwice(usize),
}

/// Keeps what it has prepared from the table, never what it has found in a picture, except for [`Self::track`].
pub struct Aligner {
    reference: Reference,
    /// For the table's own view, at the resolution last seen.
    home: Pins,
    /// Where [`Self::track`] last found the camera, if it had to search.
    held: Option<(Alignment, Pins)>,
}

impl Aligner {
    pub fn new(table: &Table) -> Self {
        let reference = Reference::new(table.clone());
        Self { home: reference.pins(&table.view), reference, held: None }
    }

    /// The result depends on the table and this picture alone.
    pub fn align(&mut self, picture: &Picture) -> Result<Alignment, AlignError> {
        if self.is_at_home(picture) { Ok(self.steady(picture)) } else { self.find(picture) }
    }

    /// As [`Self::align`], but a camera that stays where it was knocked to costs no more than a steady one.
    pub fn track(&mut self, picture: &Picture) -> Result<Tracked, AlignError> {
        if let Some((alignment, pins)) = &self.held
            && pins.view.picture_px == probe::size_of(picture)
            && pins.hold(picture)
        {
            return Ok(Tracked { alignment: *alignment, moved: false, shift_px: 0.0 });
        }
        let at_home = self.is_at_home(picture);
        let found = if at_home { self.steady(picture) } else { self.find(picture)? };
        let last = self.held.take().map_or_else(|| self.steady(picture), |(last, _)| last);
        let shift_px = self.reference.shift_px(&found.view, &last.view);
        let stayed =
            found.camera == last.camera && found.view.picture_px == last.view.picture_px && shift_px < STEADY_PX;
        let alignment = if stayed { last } else { found };
        // The reference comes from this picture, since the table's own may no longer match.
        self.held = (!at_home).then(|| (alignment, self.reference.pins_from(picture, &alignment.view)));
        Ok(Tracked { alignment, moved: !stayed, shift_px })
    }

    /// The view of a camera that has swayed from where [`Self::track`] last found it, and was lately at `guess`.
    /// `None`, at next to no cost, if it is still there.
    pub fn swayed(&self, picture: &Picture, guess: &View) -> Option<View> {
        let pins = self.held.as_ref().map_or(&self.home, |(_, pins)| pins);
        if pins.hold(picture) { None } else { self.reference.nudged(picture, guess, SWAY_PX) }
    }

    /// Whether the table's picture is too plain to tell a knock by. Calibration warns of that.
    pub(super) fn is_blind(&self) -> bool {
        let table = &self.reference.table;
        !self.reference.pins(&table.view).hold(&table.picture)
    }

    fn steady(&self, picture: &Picture) -> Alignment {
        let view = self.reference.table.view.resized(probe::size_of(picture));
        Alignment { view, camera: CameraShift::Steady, same_print: true, spare_card: None }
    }

    fn is_at_home(&mut self, picture: &Picture) -> bool {
        let view = self.steady(picture).view;
        if !self.reference.table.view.fits_shape(view.picture_px) {
            return false;
        }
        if self.home.view != view {
            self.home = self.reference.pins(&view);
        }
        self.home.hold(picture)
    }

    fn find(&self, picture: &Picture) -> Result<Alignment, AlignError> {
        let found = match self.search(&probe::at_working_size(picture)) {
            Err(_) if self.is_blind() && self.reference.looks_alike(picture) => return Ok(self.steady(picture)),
            found => found?,
        };
        if found.same_print && self.is_same_place(&found.view, &self.reference.table.view) {
            return Ok(self.steady(picture));
        }
        Ok(Alignment { view: found.view.resized(probe::size_of(picture)), ..found })
    }

    fn is_same_place(&self, view: &View, other: &View) -> bool {
        view.fits_shape(other.picture_px) && self.reference.shift_px(view, other) < STEADY_PX
    }

    /// The cheapest search first: a small knock, cards that show at a glance, the mat's print and edges, and
    /// last a thorough search for the cards.
    fn search(&self, picture: &Picture) -> Result<Alignment, AlignError> {
        let (table, picture_px) = (&self.reference.table, probe::size_of(picture));
        let is_same_shape =
            table.view.fits_shape(picture_px) && picture_px.iter().all(|side| *side >= MIN_PICTURE_SIDE_PX);
        let home = is_same_shape.then(|| table.view.resized(picture_px));
        let by_print = |guess: &View, reach_px: i32| {
            let found = self.reference.settle(picture, guess, reach_px)?;
            Some(self.judged(found.view, found.same_print))
        };
        if let Some(found) = home.and_then(|home| by_print(&home, 6)).filter(|found| found.same_print) {
            return Ok(found);
        }
        let cards = |enough: usize| if table.has_cards { find_cards(picture, enough) } else { Vec::new() };
        let glimpsed = Some(cards(0)).filter(|cards| cards.len() >= 3);
        let by_search = || coarse::guesses(table, picture, &home?).iter().find_map(|guess| by_print(guess, 12));
        if let Some(found) = glimpsed.and_then(|cards| self.by_cards(picture, &cards, is_same_shape)).or_else(by_search)
        {
            return Ok(found);
        }
        let cards = cards(3);
        let lost = match (repeated_cards(&cards).first(), cards.len()) {
            _ if !table.has_cards => AlignError::NoPrint,
            (Some(id), _) => AlignError::CardTwice(*id),
            (None, 3..) => AlignError::OtherTable,
            (None, cards) => AlignError::NoCardsNorPrint { cards },
        };
        // Covered cards match nothing, so with them out of sight a poorer match has to do.
        let without_cards = || {
            if !table.has_cards || cards.len() >= 3 {
                return None;
            }
            let home = home?;
            let guesses = coarse::guesses(table, picture, &home);
            let found = guesses.iter().find_map(|guess| self.reference.settle_loosely(picture, guess, 12))?;
            Some(self.judged(found.view, found.same_print))
        };
        self.by_cards(picture, &cards, is_same_shape).or_else(without_cards).ok_or(lost)
    }

    fn by_cards(&self, picture: &Picture, cards: &[Marker], same_shape: bool) -> Option<Alignment> {
        let table = &self.reference.table;
        let scene =
            TablePicture { picture, size: table.size, area: table.area(), has_printed_hexes: table.evidence.hex_mat };
        let first_corner = calibrate::first_corner(&table.evidence.cards, &table.view, table.area());
        let through_own_lens = || by_cards::quickly(&scene, cards, first_corner, Some(table.view.lens)).ok();
        let knocked = same_shape.then(through_own_lens).flatten().and_then(|survey| {
            let found = self.reference.settle(picture, &survey.fit.view, 5)?;
            Some(self.judged(found.view, found.same_print)).filter(|found| found.camera == CameraShift::Knocked)
        });
        let found = knocked.or_else(|| {
            let survey = by_cards::thoroughly(&scene, cards, first_corner).ok()?;
            // Every table has the same cards, but on a mat of another size they come out misshapen.
            let [across, down] = survey.fit.model.card_scale();
            let is_this_size = (across / down).ln().abs() < 0.08 && (across * down).sqrt().ln().abs() < 0.15;
            Some(self.finished(&scene, &survey)).filter(|found| found.same_print || is_this_size)
        });
        Some(Alignment { spare_card: repeated_cards(cards).first().copied(), ..found? })
    }

    /// Through whatever lens. The print has the last word where it matches, so that the two pictures lie true on each other.
    fn finished(&self, scene: &TablePicture, survey: &Survey) -> Alignment {
        match self.reference.settle_with(scene.picture, &survey.fit.view, 5, true).filter(|found| found.same_print) {
            Some(found) => self.judged(found.view, true),
            None => self.judged(survey.fit.view, false),
        }
    }

    fn judged(&self, view: View, same_print: bool) -> Alignment {
        let home = &self.reference.table.view;
        let moved_mm = view.eye.foot.distance(home.eye.foot).hypot(view.eye.height_mm - home.eye.height_mm);
        let is_knock = view.fits_shape(home.picture_px)
            && moved_mm < KNOCK_LIMITS[0] * home.eye.height_mm
            && self.reference.shift_px(&view, home) < KNOCK_LIMITS[1] * Sensor::new(view.picture_px).half_diagonal_px();
        let camera = if is_knock { CameraShift::Knocked } else { CameraShift::Elsewhere };
        Alignment { view, camera, same_print, spare_card: None }
    }
}

/// The same table and grid, to be read from now on against `picture`, which is found by its cards or its print.
pub fn reseated(table: &Table, picture: Arc<Picture>, bare: bool) -> Result<Table, AlignError> {
    let picture = calibrate::kept(picture).map_err(|_| AlignError::NoPrint)?;
    let view = Aligner::new(table).align(&picture)?.view;
    Ok(seen_through(table, picture, view, bare))
}

/// As [`reseated`], for a picture in which the table cannot be found unaided. It is taken to have pieces on it, so a
/// bare reference is redrawn as it would look from there.
pub fn reseated_by_clicks(table: &Table, picture: Arc<Picture>, clicks: &Clicks) -> Result<Table, CalibrationError> {
    let given_px = probe::size_of(&picture);
    let picture = calibrate::kept(picture)?;
    let small = probe::at_working_size(&picture);
    let scene = TablePicture {
        picture: &small,
        size: table.size,
        area: table.area(),
        has_printed_hexes: table.evidence.hex_mat,
    };
    let clicks = clicks.rescaled(given_px, probe::size_of(&small));
    let mut survey = Survey::by_clicks(&scene, &clicks, table.view.is_mirrored(), &find_cards(&small, 3))?;
    survey.trace_edges(&scene);
    let found = Aligner::new(table).finished(&scene, &survey);
    let (view, bare) = (found.view.resized(probe::size_of(&picture)), table.bare && found.same_print);
    let reference = if bare { Arc::new(redrawn(table, &picture, &view)) } else { Arc::clone(&picture) };
    Ok(seen_through(table, reference, view, bare))
}

/// `picture`, with the mat in it replaced by that of the table's own picture.
fn redrawn(table: &Table, picture: &Picture, view: &View) -> Picture {
    Picture::from_fn(picture.width(), picture.height(), |x, y| {
        let on_mat =
            Some(view.table_from_image(ImagePoint::new(x.into(), y.into()), 0.0)).filter(|at| table.size.contains(*at));
        let colour = on_mat.and_then(|at| probe::colour_at(&table.picture, table.view.image_from_table(at, 0.0)));
        colour.map_or(picture[(x, y)], |colour| colour.map(|level| level.round() as u8).into())
    })
}

fn seen_through(table: &Table, picture: Arc<Picture>, view: View, bare: bool) -> Table {
    let carried = |pixel| view.image_from_table(table.view.table_from_image(pixel, 0.0), 0.0);
    let mut evidence: Evidence = table.evidence.clone();
    let cards = evidence.cards.iter_mut().flat_map(|card| &mut card.corners);
    let clicks = evidence.clicks.iter_mut().flat_map(|clicks| clicks.corners.iter_mut().chain(&mut clicks.edges));
    cards.chain(clicks).for_each(|pixel| *pixel = carried(*pixel));
    Table { view, picture, bare, evidence, ..table.clone() }
}
