//! What would come of a move that is being chosen: its path, assaults, shots and further drift.

use super::{Hazard, Ink, Overlay, Pen, Rank, SHIP_RADIUS_MM, Symbol, field_of_fire, line_of_sight};
use crate::geometry::{Mat, Position};
use crate::rules::{Notation, Order, Ship, ShipId, Shot, Turn};

/// Beyond the new drift marker.
const FURTHER_TURNS: usize = 3;
/// The nearest are drawn and named, and the rest only counted.
const MOST_NAMED: usize = 3;

pub struct Forecast {
    /// With the move made.
    turn: Turn,
    ship: Ship,
    hazard: Option<Hazard>,
    met: Vec<ShipId>,
    threats: Vec<ShipId>,
    /// Those that may be fired, nearest first.
    shots: Vec<Shot>,
}

impl Forecast {
    /// `None` if the ship cannot reach `to`.
    pub fn new(turn: &Turn, mat: &Mat, ship: &Ship, to: Position) -> Option<Self> {
        let turn = turn.supposing(ship, &Order::to(to)).ok()?;
        let ship = turn.ship(ship.id)?.clone();
        let mut shots = turn.shots_from(&ship);
        shots.retain(|shot| shot.may_fire);
        shots.sort_by_key(|shot| shot.distance);
        let hazard = Hazard::between(&turn, mat, ship.start.at, ship.at());
        let (met, threats) = (turn.enemies_met(&ship).map(|enemy| enemy.id).collect(), turn.threats(&ship));
        Some(Self { turn, ship, hazard, met, threats, shots })
    }

    /// Such as "Meets B1. B2 could cross its path. Shots at B1 (range 2)."
    pub fn in_words(&self, notation: &dyn Notation) -> String {
        let names = |ids: &[ShipId]| listed(ids.iter().map(|id| self.turn.name_of(*id).to_owned()));
        let shots = self
            .shots
            .iter()
            .map(|shot| format!("{} (range {})", self.turn.name_of(shot.to), notation.length(shot.distance)));
        let no_shots =
            (!self.turn.rules().hidden_shots && !self.ship.profile.kind.is_missile()).then(|| "No shots.".to_owned());
        let no_assault = self.turn.rules().assaults.then(|| "No assault.".to_owned());
        let sentences = [
            self.hazard.map(|hazard| format!("It would {}.", hazard.words())),
            names(&self.met).map(|names| format!("Meets {names}.")).or(no_assault),
            names(&self.threats).map(|names| format!("{names} could cross its path.")),
            listed(shots).map(|shots| format!("Shots at {shots}.")).or(no_shots),
        ];
        sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }

    pub(super) fn draw(&self, overlay: &mut Overlay, mat: &Mat) {
        let (turn, ship, grid) = (&self.turn, &self.ship, &mat.grid);
        let at = grid.point_of(ship.at());
        let enemies = |ids: &[ShipId]| ids.iter().filter_map(|id| turn.ship(*id)).collect::<Vec<_>>();
        field_of_fire(overlay, turn, mat, ship, 0);
        if turn.rules().grid {
            ship.course().for_each(|hex| overlay.outline_hex(grid, hex, Pen::thin(Ink::Accent).faded(0.5)));
        }
        for enemy in enemies(&self.met) {
            for hex in turn.passes(ship).filter(|hex| turn.passes(enemy).any(|theirs| theirs == *hex)) {
                overlay.symbol(Symbol::Burst, grid.centre_of(hex), 0.5 * grid.hex_mm, Ink::Warning);
            }
        }
        for enemy in enemies(&self.threats) {
            overlay.ring(grid.point_of(enemy.at()), 2.3 * SHIP_RADIUS_MM, Pen::bold(Ink::Warning).dotted());
            overlay.label(grid.point_of(enemy.at()), "could cross", Ink::Warning, Rank::Detail);
        }
        for (shot, target) in self.shots.iter().take(MOST_NAMED).filter_map(|shot| Some((shot, turn.ship(shot.to)?))) {
            line_of_sight(overlay, grid, [at, grid.point_of(target.at())], &shot.sight, 0.7);
        }
        if let Some(hazard) = self.hazard {
            overlay.label(at, format!("would {}", hazard.words()), Ink::Danger, Rank::Focus);
        } else if ship.marker() != ship.at() {
            self.draw_drift(overlay, mat);
        }
    }

    /// Stops at the first turn that would end badly.
    fn draw_drift(&self, overlay: &mut Overlay, mat: &Mat) {
        let mut from = self.ship.at();
        for (turns, to) in (1..).zip(self.turn.drift_ahead(&self.ship).take(1 + FURTHER_TURNS)) {
            let (hazard, point) = (Hazard::between(&self.turn, mat, from, to), mat.grid.point_of(to));
            let ink = if hazard.is_some() { Ink::Danger } else { Ink::Accent };
            if turns > 1 {
                overlay.line([mat.grid.point_of(from), point], Pen::thin(ink).dotted().faded(0.7));
                overlay.symbol(Symbol::Dot, point, 4.0, ink);
            }
            match hazard {
                Some(hazard) => {
                    return overlay.label(point, format!("+{turns}: would {}", hazard.words()), ink, Rank::Detail);
                }
                None if turns > 1 => overlay.label(point, format!("+{turns}"), ink, Rank::Detail),
                None => {}
            }
            from = to;
        }
    }
}

fn listed(items: impl ExactSizeIterator<Item = String>) -> Option<String> {
    let more = items.len().saturating_sub(MOST_NAMED);
    let named = items.take(MOST_NAMED).reduce(|list, item| format!("{list}, {item}"))?;
    Some(if more == 0 { named } else { format!("{named} and {more} more") })
}
