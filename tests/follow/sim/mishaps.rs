//! What happens at a table besides moves: knocks, dice, arms, casualties, and a camera that stops.

use driftwink::unstable::engine::{CameraState, Event};
use driftwink::unstable::geometry::TableVector;
use driftwink::unstable::rules::{Command, ShipId};
use driftwink::unstable::sighting::Footing;

use super::table::{Thing, anywhere_within};
use super::{DROPOUTS, Evening, SHIPS};

/// The chance that the camera stops before any one move, which comes to about once in a game.
const OUTAGES: f64 = 0.005;
/// From the third turn on, the chance that a turn's fighting destroys a ship.
const CASUALTIES: f64 = 0.7;

impl Evening<'_> {
    /// Comes before each move.
    pub(super) fn disturb(&mut self) {
        self.stop_or_start_the_camera();
        let ship = self.random.usize(..SHIPS);
        let Some(stand) = self.table.ships[ship].stand else { return };
        match self.random.u32(..100) {
            0..3 => {
                let by = TableVector::new(3.0 + 5.0 * self.random.f64(), 0.0).turned(7.0 * self.random.f64());
                self.table.ships[ship].stand = Some(Thing::new(&mut self.random, stand.at + by));
            }
            3..8 => {
                let places = [(); 3].map(|()| stand.at + anywhere_within(&mut self.random, 150.0));
                self.table.dice = places.map(|at| Thing::new(&mut self.random, at)).into();
            }
            8..16 => self.table.dice.clear(),
            16..30 => {
                self.table.hand = Some(stand.at + anywhere_within(&mut self.random, 100.0));
                self.watch(2);
                self.table.hand = None;
            }
            30 => [Footing::Lost, Footing::Realigned].into_iter().for_each(|footing| self.look(DROPOUTS, footing)),
            // The light changes, and the camera takes a moment to follow.
            31 => self.look(0.3, Footing::Steady),
            32..34 => drop(self.table.litter.pop()),
            // Somebody admires a model, and puts it back.
            34 => {
                self.table.ships[ship].stand = None;
                let pauses = self.random.usize(3..14);
                self.watch(pauses);
                self.table.ships[ship].stand = Some(self.put(stand.at, 0.5));
                self.watch(1);
            }
            _ => {}
        }
    }

    /// With counters the players tape on, for up to a turn and a half. With none they need the screen by the next turn.
    fn stop_or_start_the_camera(&mut self) {
        let stops = self.chance(OUTAGES);
        match self.outage_moves {
            0 if stops => {
                self.outage_moves = self.random.usize(2..if self.has_counters() { 36 } else { 7 });
                self.step(Event::Camera(CameraState::Faulty));
            }
            0 => {}
            1 => self.end_the_outage(),
            _ => self.outage_moves -= 1,
        }
    }

    pub(super) fn end_the_outage(&mut self) {
        if std::mem::take(&mut self.outage_moves) > 0 {
            if self.chance(0.5) {
                self.camera.forget();
            }
            self.told = None;
            self.watch(6);
        }
    }

    /// The owner of a casualty lifts its pieces. One in four goes to the screen first. Gives the ship that was lost.
    pub(super) fn fight(&mut self) -> Option<usize> {
        let ship = self.random.usize(..SHIPS);
        if self.turn() < 3 || self.truths[ship].lost || !self.chance(CASUALTIES) {
            return None;
        }
        if self.outage_moves == 0 && self.chance(0.25) {
            self.by_hand(Command::Remove { ship: ShipId(ship as u32) });
            self.watch(6);
        }
        let pieces = &mut self.table.ships[ship];
        (pieces.stand, pieces.foot, pieces.marker) = (None, None, None);
        Some(ship)
    }
}
