//! Checking the table against the game: what is missing, misplaced or stray, and which ships the table has elsewhere.

use super::pairing::pair;
use crate::follow::belief::Belief;
use crate::follow::decide::guidance::{Guide, Part};
use crate::follow::decide::verdict::{Urgency, Verdict};
use crate::follow::lengths::{CLOSE_ENOUGH_MM, OVERLAP_MM};
use crate::follow::movement::course::has_marker;
use crate::follow::observe::piece::Piece;
use crate::follow::probability::Estimate;
use crate::follow::track::Track;
use crate::geometry::TablePoint;
use crate::rules::{Command, Ship, ShipId};
use crate::sighting::Ground;

/// A piece farther than this from its place is not misplaced but missing, and lies somewhere as a stray.
const MISPLACED_MM: f64 = 70.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TableCheck {
    /// Every piece that the camera should be able to see, ship by ship.
    pub guides: Vec<Guide>,
    /// Counters and stands that belong to no ship.
    pub strays: Vec<TablePoint>,
    pub mends: Vec<Discrepancy>,
    /// Whether every ship's place is in a still picture. What cannot be seen is never found to be out of place.
    pub is_in_view: bool,
}

/// One ship that the table seems to have otherwise than the game does.
#[derive(Clone, Debug, PartialEq)]
pub struct Discrepancy {
    pub ship: ShipId,
    /// `None` if it has been taken off the table.
    pub at: Option<TablePoint>,
    /// Whether it has simply made its next move.
    pub has_moved: bool,
}

impl TableCheck {
    /// Whether all that differs from the game is that some ships have made their next moves.
    pub fn shows_only_moves(&self) -> bool {
        !self.mends.is_empty() && self.mends.iter().all(|mend| mend.has_moved)
    }

    pub fn faults(&self) -> impl Iterator<Item = &Guide> {
        self.guides.iter().filter(|guide| !guide.is_in_place())
    }
}

pub(in crate::follow) fn check(belief: &Belief) -> TableCheck {
    let mend = |verdict: Verdict| {
        let (ship, chosen) = (verdict.track.ship.id, verdict.chosen);
        let commands = verdict.commands(Urgency::Overruling, &[]);
        let is_next_move =
            matches!(commands.as_slice(), [Command::Move { .. }]) && chosen.station.turn == verdict.now();
        let at = chosen.is_on_the_table().then(|| chosen.station.model_at());
        let differs = !verdict.agrees(chosen) || commands.contains(&Command::Remove { ship });
        differs.then_some(Discrepancy { ship, at, has_moved: is_next_move })
    };
    let is_moving = |ship: &Ship| belief.tracker.ground_at(belief.grid.point_of(ship.at())) == Ground::Moving;
    let is_in_view = !belief.is_stale && !belief.monitor.sees_a_hand() && !belief.game.now().ships().any(is_moving);
    TableCheck { is_in_view, mends: belief.verdicts().filter_map(mend).collect(), ..Checker(belief).pair_up() }
}

/// Pairs the pieces with the places where the game has them, with no thought for moves.
struct Checker<'a>(&'a Belief);

impl Checker<'_> {
    fn pair_up(&self) -> TableCheck {
        let pieces: Vec<&Piece> = self.0.tracker.pieces.iter().filter(|piece| piece.confidence >= 0.4).collect();
        let wanted: Vec<(&Ship, Guide)> = self.0.game.now().ships().flat_map(|ship| self.pieces_of(ship)).collect();
        let found = pair(wanted.len(), pieces.len(), MISPLACED_MM, |row, column| {
            let ((ship, guide), piece) = (&wanted[row], pieces[column]);
            let off_mm = guide.target.distance(piece.spot.at);
            let own_colour = self.is_own_colour(ship, piece);
            // The root favours one exact fit over two loose ones.
            let cost = (off_mm * MISPLACED_MM).sqrt();
            match guide.part {
                Part::Model if piece.is_stand() => cost,
                Part::Model if own_colour && off_mm < OVERLAP_MM && self.shows_as_a_counter(ship) => cost + 20.0,
                Part::Marker if own_colour && (!self.is_beneath_a_stand(piece) || off_mm < OVERLAP_MM) => cost,
                _ => f64::INFINITY,
            }
        });
        let mut check = TableCheck::default();
        for ((ship, guide), piece) in wanted.iter().zip(&found) {
            let guide = Guide { seen: piece.map(|piece| self.as_placed(ship, guide, pieces[piece].spot)), ..*guide };
            check.guides.extend((guide.seen.is_some() || self.should_show(&guide)).then_some(guide));
        }
        let in_place = |piece: &&Piece| {
            let holds = |guide: &Guide| guide.is_in_place() && guide.target.distance(piece.spot.at) < OVERLAP_MM;
            check.guides.iter().any(holds) || self.is_wing_mate(piece)
        };
        let taken = |index: usize| found.contains(&Some(index));
        let unclaimed = pieces.iter().enumerate().filter(|(index, piece)| !taken(*index) && !in_place(piece));
        let litter = unclaimed
            .filter(|(_, piece)| piece.confidence >= 0.7 && (piece.is_stand() || !self.is_beneath_a_stand(piece)));
        let strays = litter.map(|(_, piece)| piece.spot.at).collect();
        TableCheck { strays, ..check }
    }

    fn pieces_of<'a>(&self, ship: &'a Ship) -> impl Iterator<Item = (&'a Ship, Guide)> + use<'a> {
        let guide =
            |part, place| (ship, Guide { ship: ship.id, part, target: self.0.grid.point_of(place), seen: None });
        let shows_a_marker = has_marker(self.0.game.now(), ship) && ship.marker() != ship.at();
        [Some(guide(Part::Model, ship.at())), shows_a_marker.then(|| guide(Part::Marker, ship.marker()))]
            .into_iter()
            .flatten()
    }

    /// Whether a counter alone may stand for a ship: one on a clear stand, or a craft that is nothing else.
    fn shows_as_a_counter(&self, ship: &Ship) -> bool {
        self.track_of(ship).is_some_and(|track| track.appearance.may_have_clear_stand())
    }

    fn track_of(&self, ship: &Ship) -> Option<&Track> {
        self.0.tracks.get(self.0.tracks.binary_search_by_key(&ship.id, |track| track.ship.id).ok()?)
    }

    fn is_own_colour(&self, ship: &Ship, piece: &Piece) -> bool {
        let cost = self.track_of(ship).and_then(|track| track.appearance.counter_cost(piece, ship.profile.colour));
        cost.is_some_and(|cost| cost < self.0.priors.wrong_colour)
    }

    fn is_beneath_a_stand(&self, counter: &Piece) -> bool {
        self.0.tracker.near(counter.spot.at, OVERLAP_MM).any(Piece::is_stand)
    }

    fn is_wing_mate(&self, piece: &Piece) -> bool {
        let near = |ship: &Ship| {
            ship.profile.models > 1 && self.0.grid.point_of(ship.at()).distance(piece.spot.at) < MISPLACED_MM
        };
        piece.is_stand() && self.0.game.now().ships().any(near)
    }

    /// A model counts as on its place if it is in its hex, in its wing, or where it has been standing aside.
    fn as_placed(&self, ship: &Ship, guide: &Guide, spot: Estimate) -> TablePoint {
        let seen = spot.at;
        let within_its_error = seen.distance(guide.target) < CLOSE_ENOUGH_MM + 3.0 * spot.sigma_mm;
        let trail = self.track_of(ship).and_then(|track| track.trails.iter().find(|trail| trail.state.at == ship.at()));
        let known = trail.and_then(|trail| trail.place.model);
        let in_its_hex = self.0.game.now().rules().grid && self.0.grid.hex_at(seen) == ship.hex();
        let as_before = known.is_some_and(|model| model.at.distance(seen) < OVERLAP_MM);
        let near_enough =
            guide.part == Part::Model && (in_its_hex || within_its_error || as_before || ship.profile.models > 1);
        if near_enough { guide.target } else { seen }
    }

    fn should_show(&self, guide: &Guide) -> bool {
        match guide.part {
            Part::Model => !self.0.tracker.out_of_sight(guide.target) && !self.0.tracker.is_occupied(guide.target),
            Part::Marker => {
                self.0.tracker.counter_miss(guide.target, std::iter::empty(), |_| false, self.0.priors)
                    > self.0.priors.in_plain_view
            }
        }
    }
}
