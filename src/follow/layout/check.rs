//! Checking the table against the game: what is missing, misplaced or stray, and what move would explain it.

use super::pairing::pair;
use crate::follow::decide::guidance::{Guide, Part};
use crate::follow::follower::{Activity, Follower};
use crate::follow::movement::course::{Course, Place, has_marker};
use crate::follow::observe::piece::Piece;
use crate::follow::priors::PRIORS;
use crate::follow::probability::Estimate;
use crate::follow::track::Track;
use crate::geometry::TablePoint;
use crate::rules::{Command, Order, Ship, ShipId};

/// A counter this near a stand is the one beneath it.
pub const BENEATH_MM: f64 = 13.0;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct TableCheck {
    /// Every piece that the camera should be able to see, ship by ship.
    pub guides: Vec<Guide>,
    /// Counters and stands that belong to no ship.
    pub strays: Vec<TablePoint>,
    pub mends: Vec<Mend>,
}

/// How to bring one ship of the game to where the table seems to have it.
#[derive(Clone, Debug, PartialEq)]
pub struct Mend {
    pub ship: ShipId,
    pub at: TablePoint,
    pub command: Command,
}

impl TableCheck {
    pub fn faults(&self) -> impl Iterator<Item = &Guide> {
        self.guides.iter().filter(|guide| !guide.is_in_place())
    }
}

impl Follower {
    /// Reads no moves until [`Self::resume`], so that pieces can be put anywhere.
    pub fn pause(&mut self) {
        self.activity = Activity::Paused;
    }

    /// Goes on from the game as it is. Whatever still differs on the table is left alone until it changes.
    pub fn resume(&mut self) {
        if std::mem::replace(&mut self.activity, Activity::Reading) == Activity::Paused {
            let ships: Vec<ShipId> = self.tracks.iter().map(|track| track.id).collect();
            self.overrule(&ships);
        }
    }

    pub fn check(&self) -> TableCheck {
        let pieces: Vec<&Piece> = self.tracker.pieces.iter().filter(|piece| piece.confidence >= 0.4).collect();
        let wanted: Vec<(&Ship, Guide)> = self.game.now().ships().flat_map(|ship| self.pieces_of(ship)).collect();
        let found = pair(wanted.len(), pieces.len(), PRIORS.misplaced_mm, |row, column| {
            let ((ship, guide), piece) = (&wanted[row], pieces[column]);
            let off_mm = guide.target.distance(piece.spot.at);
            let own_colour = self.is_own_colour(ship, piece);
            // The root favours one exact fit over two loose ones.
            let cost = (off_mm * PRIORS.misplaced_mm).sqrt();
            match guide.part {
                Part::Model if piece.is_stand() => cost,
                Part::Model if own_colour && off_mm < BENEATH_MM && self.shows_as_a_counter(ship) => cost + 20.0,
                Part::Marker if own_colour && (!self.is_beneath_a_stand(piece) || off_mm < BENEATH_MM) => cost,
                _ => f64::INFINITY,
            }
        });
        let mut check = TableCheck::default();
        for ((ship, guide), piece) in wanted.iter().zip(&found) {
            let guide = Guide { seen: piece.map(|piece| self.as_placed(ship, guide, pieces[piece].spot)), ..*guide };
            check.guides.extend((guide.seen.is_some() || self.should_show(&guide)).then_some(guide));
        }
        let in_place = |piece: &&Piece| {
            let holds = |guide: &Guide| guide.is_in_place() && guide.target.distance(piece.spot.at) < BENEATH_MM;
            check.guides.iter().any(holds) || self.is_wing_mate(piece)
        };
        let taken = |index: usize| found.contains(&Some(index));
        let unclaimed = pieces.iter().enumerate().filter(|(index, piece)| !taken(*index) && !in_place(piece));
        let litter = unclaimed
            .filter(|(_, piece)| piece.confidence >= 0.7 && (piece.is_stand() || !self.is_beneath_a_stand(piece)));
        let strays = litter.map(|(_, piece)| piece.spot.at).collect();
        let settled = |index: usize| {
            let holds = |((ship, guide), found): (&(&Ship, Guide), &Option<usize>)| {
                let seen = Some(self.as_placed(ship, guide, pieces[index].spot));
                *found == Some(index) && Guide { seen, ..*guide }.is_in_place()
            };
            wanted.iter().zip(&found).any(holds)
        };
        let loose: Vec<&Piece> =
            (0..pieces.len()).filter(|index| !settled(*index)).map(|index| pieces[index]).collect();
        TableCheck { strays, mends: self.mends(&check, &loose), ..check }
    }

    fn pieces_of<'a>(&self, ship: &'a Ship) -> impl Iterator<Item = (&'a Ship, Guide)> + use<'a> {
        let guide = |part, place| (ship, Guide { ship: ship.id, part, target: self.grid.point_of(place), seen: None });
        let shows_a_marker = has_marker(self.game.now(), ship) && ship.marker() != ship.at();
        [Some(guide(Part::Model, ship.at())), shows_a_marker.then(|| guide(Part::Marker, ship.marker()))]
            .into_iter()
            .flatten()
    }

    /// Whether a counter alone may stand for a ship: one on a clear stand, or a craft that is nothing else.
    fn shows_as_a_counter(&self, ship: &Ship) -> bool {
        self.track_of(ship).is_some_and(|track| track.appearance.may_have_clear_stand())
    }

    fn track_of(&self, ship: &Ship) -> Option<&Track> {
        self.tracks.get(self.tracks.binary_search_by_key(&ship.id, |track| track.id).ok()?)
    }

    fn is_own_colour(&self, ship: &Ship, piece: &Piece) -> bool {
        let cost = self.track_of(ship).and_then(|track| track.appearance.counter_cost(piece, ship.profile.colour));
        cost.is_some_and(|cost| cost < PRIORS.wrong_colour)
    }

    fn is_beneath_a_stand(&self, counter: &Piece) -> bool {
        self.tracker.near(counter.spot.at, BENEATH_MM).any(|(_, piece)| piece.is_stand())
    }

    fn is_wing_mate(&self, piece: &Piece) -> bool {
        let near = |ship: &Ship| {
            ship.profile.models > 1 && self.grid.point_of(ship.at()).distance(piece.spot.at) < PRIORS.misplaced_mm
        };
        piece.is_stand() && self.game.now().ships().any(near)
    }

    /// A model counts as on its place if it is in its hex, in its wing, or where it has been standing aside.
    fn as_placed(&self, ship: &Ship, guide: &Guide, spot: Estimate) -> TablePoint {
        let seen = spot.at;
        let within_its_error = seen.distance(guide.target) < PRIORS.close_enough_mm + 3.0 * spot.sigma_mm;
        let known = self.track_of(ship).and_then(|track| track.place(self.grid, ship.state()).model);
        let in_its_hex = self.game.now().rules().grid && self.grid.hex_at(seen) == ship.hex();
        let as_before = known.is_some_and(|model| model.at.distance(seen) < BENEATH_MM);
        let near_enough =
            guide.part == Part::Model && (in_its_hex || within_its_error || as_before || ship.profile.models > 1);
        if near_enough { guide.target } else { seen }
    }

    fn should_show(&self, guide: &Guide) -> bool {
        match guide.part {
            Part::Model => !self.tracker.out_of_sight(guide.target) && !self.tracker.is_occupied(guide.target),
            Part::Marker => {
                self.tracker.counter_miss(guide.target, std::iter::empty(), |_| false) > PRIORS.in_plain_view
            }
        }
    }

    /// Gives each ship that is not in its place the loose stand that best fits a move which the game has missed.
    fn mends(&self, check: &TableCheck, loose: &[&Piece]) -> Vec<Mend> {
        let astray = check.faults().filter(|guide| guide.part == Part::Model);
        let ships: Vec<&Ship> = astray.filter_map(|guide| self.game.now().ship(guide.ship)).take(60).collect();
        let stands: Vec<Estimate> = loose.iter().filter(|piece| piece.is_stand()).map(|piece| piece.spot).collect();
        let explain = |ship: &&Ship| stands.iter().map(|stand| self.explain(ship, *stand, loose)).collect::<Vec<_>>();
        let ways: Vec<Vec<(f64, Command)>> = ships.iter().map(explain).collect();
        let chosen = pair(ships.len(), stands.len(), 2.0 * PRIORS.no_move, |row, column| ways[row][column].0);
        let mend = |(row, column): (usize, Option<usize>)| {
            Some(Mend { ship: ships[row].id, at: stands[column?].at, command: ways[row][column?].1.clone() })
        };
        chosen.into_iter().enumerate().filter_map(mend).collect()
    }

    /// The cheapest way for `ship` to have come to `stand`: in this turn, in the last, or by no move at all.
    fn explain(&self, ship: &Ship, stand: Estimate, loose: &[&Piece]) -> (f64, Command) {
        let now = self.game.now();
        let own = |piece: &&&Piece| self.is_own_colour(ship, piece) && has_marker(now, ship);
        let markers: Vec<Estimate> =
            loose.iter().filter(own).filter(|piece| !self.is_beneath_a_stand(piece)).map(|piece| piece.spot).collect();
        let ahead = stand.at + self.grid.vector_of(ship.marker() - ship.at());
        let nearest =
            markers.iter().map(|marker| marker.at).min_by(|a, b| a.distance(ahead).total_cmp(&b.distance(ahead)));
        let marker = nearest
            .filter(|marker| marker.distance(ahead) < 3.0 * PRIORS.marker_gate_mm)
            .map(|at| self.grid.position_at(at));
        let placed = Command::Place { ship: ship.id, at: Some(self.grid.position_at(stand.at)), marker };
        let mut best = (PRIORS.no_move + stand.at.distance(self.grid.point_of(ship.at())) / 30.0, placed);
        let before = self.game.turn(now.number() - 1).filter(|_| !ship.has_moved());
        for (turn, extra) in [(Some(now), 0.0), (before, PRIORS.a_turn_ago)] {
            let Some((turn, ship)) = turn.and_then(|turn| Some((turn, turn.ship(ship.id)?))) else { continue };
            let start = Place::bare(Estimate::new(self.grid.point_of(ship.start.at), 4.0));
            let course = Course { turn, grid: self.grid, ship: Ship { moved: None, ..ship.clone() }, start };
            for marker in markers.iter().copied().map(Some).chain([None]) {
                let landing = course.land(stand, marker);
                let cost =
                    landing.cost + extra + if marker.is_none() && course.has_marker() { PRIORS.no_marker } else { 0.0 };
                if cost < best.0 {
                    let marker = marker.filter(|_| !turn.rules().grid).map(|marker| self.grid.position_at(marker.at));
                    let order = Order { marker, ..Order::to(landing.to).overruled() };
                    best = (cost, Command::Correct { turn: turn.number(), ship: ship.id, order });
                }
            }
        }
        best
    }
}
