//! All that is drawn on the table: the battle, the guidance, and what a gesture would do.

use super::guidance::guidance;
use super::placing::{PlaceFor, Placing};
use super::viewer::{Gesture, Viewer};
use crate::geometry::TablePoint;
use crate::overlay::{self, Ink, Layer, Layers, Overlay, Presentation, SHIP_RADIUS_MM, ShipStyle, Symbol};
use crate::rules::Fight;

/// A place that is being chosen is shown with this many hexes round it, beyond the ship's reach.
const MARGIN_HEXES: f64 = 2.5;

/// How one screen wants its table drawn.
pub struct TableStyle<'a> {
    pub layers: Layers,
    pub ships: ShipStyle,
    /// Whether every shot has its range beside it, as it must where no card lists them.
    pub captions_every_shot: bool,
    /// Whether the shots of the ship in focus are drawn.
    pub shows_shots: bool,
    /// Whether the reach of a ship that is about to be moved is drawn.
    pub shows_reach: bool,
    pub lit_fight: Option<&'a Fight>,
}

impl Default for TableStyle<'_> {
    fn default() -> Self {
        Self {
            layers: Layers::default(),
            ships: ShipStyle::Badge,
            captions_every_shot: false,
            shows_shots: true,
            shows_reach: true,
            lit_fight: None,
        }
    }
}

impl Viewer<'_> {
    pub fn overlay(self, style: &TableStyle) -> Overlay {
        let session = self.session;
        // In a deployment the game's own ships are not yet where they will be.
        let is_deploying = session.deployment().is_some() && session.looking_back().is_none();
        let mut overlay = if is_deploying { Overlay::default() } else { self.battle(style) };
        overlay.append(guidance(session, self.wording.units));
        self.draw_gesture(&mut overlay, style);
        overlay
    }

    /// The centre and radius in millimetres of the ground that a finger must be able to pick a hex in, if any.
    pub fn close_up(self) -> Option<(TablePoint, f64)> {
        let (session, grid) = (self.session, &self.session.mat.grid);
        let (ship, place) = match self.gesture {
            Gesture::Placing(placing, _) => {
                let ship = placing.subject(session)?;
                match placing.what {
                    PlaceFor::Ship => (ship, ship.at()),
                    PlaceFor::Marker => (ship, ship.marker()),
                    // These may be anywhere along a course, or across the table.
                    PlaceFor::Facing | PlaceFor::Path | PlaceFor::Craft(_) => return None,
                }
            }
            Gesture::None if session.mover().is_none() => return self.round_the_letters(),
            _ => session.mover().map(|ship| (ship, ship.marker()))?,
        };
        let radius_mm = (f64::from(session.now().thrust_available(ship)) + MARGIN_HEXES) * grid.hex_mm;
        Some((grid.point_of(place), radius_mm))
    }

    fn round_the_letters(self) -> Option<(TablePoint, f64)> {
        let (_, question) = self.session.following()?.question.as_ref()?;
        let places: Vec<TablePoint> = question.choices.iter().filter_map(|choice| Some(choice.mark?.1)).collect();
        let pairs = places.iter().flat_map(|one| places.iter().map(move |other| (*one, *other)));
        let (one, other) = pairs.max_by(|a, b| a.0.distance(a.1).total_cmp(&b.0.distance(b.1)))?;
        // No third place is farther from the middle of the two that are farthest apart than this share of their distance.
        Some((one.towards(other, 0.5), 0.87 * one.distance(other) + MARGIN_HEXES * self.session.mat.grid.hex_mm))
    }

    fn battle(self, style: &TableStyle) -> Overlay {
        let (turn, mat) = (self.session.shown(), &self.session.mat);
        let is_checking = self.session.following().is_some_and(|following| !following.is_playing());
        let is_under_way = self.session.selected().is_none()
            && self.session.following().is_some_and(|following| following.under_way.is_some());
        let needs_clear_ground = self.session.relaying().is_some()
            || is_checking
            || is_under_way
            || matches!(self.gesture, Gesture::Placing(Placing { what: PlaceFor::Path | PlaceFor::Craft(_), .. }, _));
        let focus = if style.shows_shots && !needs_clear_ground { self.focus() } else { None };
        let mut layers = style.layers.clone();
        // A move that is being tried draws the shots that it would have instead.
        if self.aim().is_some() {
            layers.hide(Layer::Shots);
        }
        if is_checking {
            [Layer::Paths, Layer::Assaults, Layer::Markers, Layer::Names].into_iter().for_each(|it| layers.hide(it));
        }
        let mut presentation = Presentation { notation: &self.notation(), ships: style.ships, ..Default::default() };
        (presentation.target, presentation.weapon) = (self.target(), focus.map_or(0, |ship| self.weapon_drawn(ship)));
        if focus.is_some() || style.lit_fight.is_some() {
            presentation.spotlight =
                style.lit_fight.cloned().or_else(|| self.fight_in_hand()).map(|fight| fight.key.ships);
        }
        if style.captions_every_shot {
            presentation.captioned_shots = usize::MAX;
        }
        let mut overlay = overlay::presented_battle(turn, mat, focus.map(|ship| ship.id), &layers, presentation);
        if let Some(fight) = style.lit_fight {
            overlay::light_fight(&mut overlay, turn, mat, fight);
        }
        if is_checking {
            overlay.fade(0.4);
        }
        overlay
    }

    /// The fight that the large line speaks of, unless the player has turned to something else.
    fn fight_in_hand(self) -> Option<Fight> {
        let is_idle = *self.gesture == Gesture::None
            && self.session.selected().is_none()
            && self.session.looking_back().is_none();
        if is_idle { self.session.pressing_fights().into_iter().next() } else { None }
    }

    /// The places that the large line and the notices speak of, which nothing should cover.
    pub fn places_in_question(self) -> Vec<TablePoint> {
        let (session, grid) = (self.session, &self.session.mat.grid);
        let ship = self.focus().into_iter().flat_map(|ship| [ship.at(), ship.marker()]).map(|at| grid.point_of(at));
        let fight = self.fight_in_hand().map(|fight| grid.centre_of(fight.hexes[0]));
        let guide = session.following().and_then(|following| following.guide).into_iter();
        let question = session.following().and_then(|following| following.question.as_ref());
        let letters =
            question.into_iter().flat_map(|(_, question)| &question.choices).filter_map(|it| Some(it.mark?.1));
        ship.chain(fight)
            .chain(guide.flat_map(|guide| guide.seen.into_iter().chain([guide.target])))
            .chain(letters)
            .collect()
    }

    fn draw_gesture(self, overlay: &mut Overlay, style: &TableStyle) {
        let (session, notation) = (self.session, &self.notation());
        match (self.gesture, session.mover()) {
            (Gesture::Placing(placing, point), _) => placing.draw(overlay, session, *point, notation),
            (Gesture::Dragging(placing, point), _) => placing.draw(overlay, session, Some(*point), notation),
            (Gesture::Deploying(point), _) => overlay.symbol(Symbol::Target, *point, 2.5 * SHIP_RADIUS_MM, Ink::Accent),
            (_, Some(ship)) if style.shows_reach => {
                overlay::reach(overlay, session.now(), &session.mat, ship);
                if let Some(to) = self.aim() {
                    overlay::trial_move(overlay, session.now(), &session.mat, ship, to, notation);
                }
            }
            _ => {}
        }
    }
}
