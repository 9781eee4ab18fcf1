//! All that is drawn on the table: the battle, the guidance, and what a gesture would do.

use super::guidance::guidance;
use super::placing::{PlaceFor, Placing};
use super::viewer::{Gesture, Viewer};
use crate::geometry::TablePoint;
use crate::overlay::{self, Ink, Layer, Layers, Overlay, Presentation, Rank, SHIP_RADIUS_MM, ShipStyle, Symbol};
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
    /// Places are measured from the table's own edges, which need their names once the view is turned.
    pub names_edges: bool,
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
            names_edges: false,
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
        if style.names_edges {
            let corners = session.mat.size.corners();
            for (index, edge) in ["top", "right", "bottom", "left"].into_iter().enumerate() {
                let middle = corners[index].towards(corners[(index + 1) % 4], 0.5);
                overlay.label(middle, format!("{edge} edge"), Ink::Quiet, Rank::Detail);
            }
        }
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
        let needs_clear_ground = self.session.relaying().is_some()
            || matches!(self.gesture, Gesture::Placing(Placing { what: PlaceFor::Path | PlaceFor::Craft(_), .. }, _));
        let focus = if style.shows_shots && !needs_clear_ground { self.focus() } else { None };
        let mut layers = style.layers.clone();
        // A move that is being tried draws the shots that it would have instead.
        if self.aim().is_some() && layers.shows(Layer::Shots) {
            layers.toggle(Layer::Shots);
        }
        let mut presentation = Presentation { notation: &self.notation(), ships: style.ships, ..Default::default() };
        (presentation.target, presentation.weapon) = (self.target(), focus.map_or(0, |ship| self.weapon_drawn(ship)));
        if style.captions_every_shot {
            presentation.captioned_shots = usize::MAX;
        }
        let mut overlay = overlay::presented_battle(turn, mat, focus.map(|ship| ship.id), &layers, presentation);
        if let Some(fight) = style.lit_fight {
            overlay::light_fight(&mut overlay, turn, mat, fight);
        }
        overlay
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
