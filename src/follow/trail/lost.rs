//! Looking for a ship that one move does not explain: after moves that were not seen, or anywhere at all.
//!
//! A ship P and its marker D are its whole state, and its last place was 2P − D. So with counters, a move that nobody
//! saw can be worked out from the table alone.

use std::sync::Arc;

use super::search::{Held, Search};
use super::signs::{Sign, keep_nearest};
use super::station::{IN_ITS_HEX_MM, Station, Way};
use crate::follow::lengths::{OVERLAP_MM, TETHER_MM};
use crate::follow::movement::course::Course;
use crate::follow::observe::changes::{Moment, sameness};
use crate::follow::observe::piece::Piece;
use crate::follow::probability::{Estimate, anywhere_in, bell, cost_of};
use crate::geometry::{Offset, Position, TablePoint, TableVector};
use crate::rules::State;

/// The standard deviation of a thrust along each axis, as a share of the most that the ship has.
const USUAL_THRUST_SHARE: f64 = 0.48;
/// No more moves in a row than this are worked out.
const MOST_UNSEEN_MOVES: u32 = 2;
/// A hex is tried as a ship's last place if its marker points this near to the hex's middle, in hexes.
const POINTED_TO_HEXES: f64 = 0.85;
/// Only so many of the nearest pieces that nothing explains are tried for a ship that no move does.
const MOST_DISPLACEMENTS: usize = 6;
/// A ship that no move explains is within about this of its place, or else anywhere on a table of this area.
const DISPLACED_MM: f64 = 55.0;
const TABLE_MM2: f64 = 1.5e6;
const ANYWHERE_SHARE: f64 = 0.3;
/// The chance that a ship which was typed in wrongly has the right place, and only the wrong course.
const SAME_PLACE_SHARE: f64 = 0.4;
/// The standard deviation of such a ship's velocity about what the game has, in hexes, and the chance that it is the same.
const VELOCITY_HEXES: f64 = 2.5;
const SAME_VELOCITY_SHARE: f64 = 0.4;

/// The variance, in squared thrusts, of where so many moves in a row end.
fn spread(moves: u32) -> f64 {
    (1..=moves).map(|step| f64::from(step * step)).sum()
}

impl Search<'_> {
    /// The pieces that may show a ship which has left `from`, and that are not surely another's.
    fn free_pieces(&self, from: &Station, held: &Held, near: TablePoint, within_mm: f64) -> Vec<&Piece> {
        let is_free = |piece: &&Piece| {
            piece.came.moment > from.seen
                && piece.confidence >= 0.3
                && held.get(&piece.id).is_none_or(|holder| *holder == self.ship.id)
                && (piece.is_stand() || self.is_own_colour(piece))
        };
        let mut pieces: Vec<&Piece> = self.tracker.near(near, within_mm).filter(is_free).collect();
        keep_nearest(&mut pieces, near, |piece| piece.spot.at);
        pieces
    }

    /// Those that may be the ship itself. A counter under a stand adds nothing to the stand.
    fn free_signs(&self, from: &Station, held: &Held, near: TablePoint, within_mm: f64) -> Vec<Sign> {
        let shows_a_ship = |piece: &&Piece| {
            piece.is_stand()
                || self.appearance.may_have_clear_stand() && self.stands(piece.spot.at, OVERLAP_MM).next().is_none()
        };
        self.free_pieces(from, held, near, within_mm)
            .into_iter()
            .filter(shows_a_ship)
            .map(|piece| self.sign_of(piece))
            .collect()
    }

    fn free_markers(&self, from: &Station, held: &Held, near: TablePoint, within_mm: f64) -> Vec<&Piece> {
        let mut pieces = if self.has_marker() { self.free_pieces(from, held, near, within_mm) } else { Vec::new() };
        pieces.retain(|piece| !piece.is_stand());
        pieces
    }

    fn thrust_variance_mm2(&self, course: &Course) -> f64 {
        (USUAL_THRUST_SHARE * course.thrust_mm()).powi(2) + IN_ITS_HEX_MM.powi(2)
    }

    /// A station after `from` of which nothing was seen.
    fn unseen(&self, from: &Arc<Station>, to: Position, cost: f64) -> Option<Station> {
        let to = self.words.get(&(from.turn + 1)).map_or(self.game.now().rules().settle(to), |word| word.at);
        let sign = Sign { spot: Estimate::new(self.grid.point_of(to), IN_ITS_HEX_MM), when: self.tracker.now() };
        let next = self.next_station(from, Way::Unseen, self.course(from).end(to, None)?, sign);
        Some(Station { paid: next.paid + cost, seen: from.seen, is_sharp: true, ..next })
    }

    /// The ship after one more move that left no sign, taken to be a coast.
    pub fn vanished(&self, from: &Arc<Station>) -> Option<Station> {
        let course = self.course(from);
        let spoke =
            |step: u32| TableVector::new(course.thrust_mm(), 0.0).turned(f64::from(step) * std::f64::consts::FRAC_PI_3);
        let reach = || (0..6).map(|step| course.drift().at + spoke(step) * 0.7).chain([course.drift().at]);
        let in_view = cost_of((1.0 - self.appearance.stand_shows) * (1.0 - self.appearance.foot_shows))
            + if self.has_marker() { self.priors.in_plain_view } else { 0.0 };
        // Where the ground has changed, or cannot tell, a ship may stand that the detector has missed.
        let unchanged = |at| sameness(self.tracker.changed(self.tracker.footprint_at(at), from.seen));
        let unseen = match reach().filter(|at| self.tracker.out_of_sight(*at)).count() {
            2.. => self.priors.moved_out_of_sight,
            _ => in_view + self.priors.no_trace * (1.0 + reach().map(unchanged).fold(1.0, f64::min)),
        };
        let leaving = if from.way == Way::Unseen { 0.0 } else { self.leaving_cost(from, self.tracker.now().moment) };
        let next = self.unseen(from, from.state.marker(), leaving + unseen)?;
        Some(Station { is_loose: true, ..next })
    }

    /// So many unseen moves with one thrust for all, such that `in_all` moves would end at `end`.
    fn steady_thrust(&self, from: &Arc<Station>, end: Position, moves: u32, in_all: u32) -> Option<Arc<Station>> {
        let mut station = from.clone();
        for left in (in_all + 1 - moves..=in_all).rev().map(i64::from) {
            let short: Offset = end - (station.state.marker() + station.state.velocity * (left - 1));
            station =
                Arc::new(self.unseen(&station, station.state.marker() + short.scaled(2, left * (left + 1)), 0.0)?);
        }
        Some(station)
    }

    /// The cost of so many moves' ending at `end`, whatever lay between.
    fn reach_cost(&self, course: &Course, end: TablePoint, moves: u32) -> f64 {
        let start = &course.ship.start;
        let off_mm = end.distance(self.grid.point_of(start.marker() + start.velocity * i64::from(moves - 1)));
        let most_mm = course.thrust_mm() * f64::from(moves * (moves + 1) / 2) + self.grid.hex_mm;
        if off_mm > most_mm {
            f64::INFINITY
        } else {
            cost_of(bell(off_mm, self.thrust_variance_mm2(course) * spread(moves)))
        }
    }

    /// Every place where the ship may stand after moves that were not seen and then one more.
    pub fn after_unseen_moves(&self, from: &Arc<Station>, held: &Held) -> Vec<Station> {
        let (course, mut found) = (self.course(from), Vec::new());
        let each_move = if self.has_gap_since(from) { 0.0 } else { self.priors.unseen_move };
        for unseen in 1..=MOST_UNSEEN_MOVES.min(self.last_turn.saturating_sub(from.turn + 1)) {
            let (moves, prior) = (unseen + 1, each_move * f64::from(unseen));
            let coasted = from.state.marker() + from.state.velocity * i64::from(unseen);
            let reach_mm = course.thrust_mm() * f64::from(moves * (moves + 1) / 2) + self.grid.hex_mm;
            let signs = self.free_signs(from, held, self.grid.point_of(coasted), reach_mm);
            for sign in signs.into_iter().filter(|sign| self.reach_cost(&course, sign.spot.at, moves).is_finite()) {
                for (last_place, cost) in self.last_places(from, held, &course, sign, unseen) {
                    let Some(before) = self.steady_thrust(from, last_place, unseen, unseen) else { continue };
                    let reach_mm = course.thrust_mm() + 1.5 * self.grid.hex_mm;
                    if self.grid.point_of(before.state.marker()).distance(sign.spot.at) > reach_mm {
                        continue;
                    }
                    let next = self.next_station(&before, Way::Moved, before.state, sign);
                    let marked = self.look_at(&Station { paid: next.paid + prior + cost, ..next });
                    found.extend(marked.into_iter().filter(|station| station.own.marker.is_some()));
                }
                if let Some(before) = self.steady_thrust(from, self.grid.position_at(sign.spot.at), unseen, moves) {
                    let next = self.next_station(&before, Way::Moved, before.state, sign);
                    let reach =
                        self.reach_cost(&course, sign.spot.at, moves) - self.course(&before).land(sign.spot, None).cost;
                    found.extend(self.look_at(&Station { paid: next.paid + prior + reach, is_loose: true, ..next }));
                }
            }
        }
        found
    }

    /// The places from which a ship at `sign` would have come, going by each counter that may be its marker, with the
    /// cost of its having reached each in so many moves.
    fn last_places(
        &self,
        from: &Station,
        held: &Held,
        course: &Course,
        sign: Sign,
        moves: u32,
    ) -> Vec<(Position, f64)> {
        let (at, rules) = (sign.spot.at, self.game.now().rules());
        let fastest_mm = self.grid.vector_of(from.state.velocity).length() + course.thrust_mm() * f64::from(moves + 2);
        let mut places: Vec<Position> = Vec::new();
        for marker in self.free_markers(from, held, at, fastest_mm) {
            let pointed_to = marker.spot.at.towards(at, 2.0);
            if !rules.grid {
                places.push(self.grid.position_at(pointed_to));
                continue;
            }
            // A marker is taped from where the ship stands, or laid in a ring that goes by its hex.
            for at in [pointed_to, marker.spot.at.towards(self.grid.centre_of(self.grid.hex_at(at)), 2.0)] {
                let is_near =
                    |hex: &Position| self.grid.point_of(*hex).distance(at) < POINTED_TO_HEXES * self.grid.hex_mm;
                places.extend(self.grid.hex_at(at).within(1).map(Position::from).filter(is_near));
            }
        }
        places.sort_by_key(|place| (place.q, place.r));
        places.dedup();
        let places_in_one = if rules.grid { 1.0 / anywhere_in(0.866 * self.grid.hex_mm.powi(2)) } else { 1.0 };
        let priced = |place: Position| {
            let cost = match moves {
                1 if rules.grid => cost_of(course.hex_chance(place)),
                1 => course.land(Estimate::new(self.grid.point_of(place), IN_ITS_HEX_MM), None).cost,
                _ => self.reach_cost(course, self.grid.point_of(place), moves) + cost_of(places_in_one),
            };
            (place, cost)
        };
        places.into_iter().map(priced).filter(|(_, cost)| *cost < self.priors.hopeless).collect()
    }

    /// Every place where the ship may stand though no move explains it, before its next move and after it.
    pub fn displaced(&self, from: &Arc<Station>, held: &Held) -> Vec<Station> {
        let mut signs = self.free_signs(from, held, from.place.spot.at, f64::INFINITY);
        signs.sort_by(|a, b| a.spot.at.distance(from.place.spot.at).total_cmp(&b.spot.at.distance(from.place.spot.at)));
        signs.truncate(MOST_DISPLACEMENTS);
        // A starting position may have the right place and the wrong course.
        signs.retain(|sign| from.seen == Moment::default() || sign.spot.at.distance(from.place.spot.at) > OVERLAP_MM);
        let (velocity, mut found) = (self.grid.vector_of(from.state.marker() - from.state.at), Vec::new());
        let turns = [(from.turn, from.state.at), (from.turn + 1, from.state.marker())];
        for (sign, (turn, expected)) in signs.into_iter().flat_map(|sign| turns.map(|turn| (sign, turn))) {
            let off_mm = sign.spot.at.distance(self.grid.point_of(expected));
            let place =
                (1.0 - ANYWHERE_SHARE) * bell(off_mm, DISPLACED_MM.powi(2)) + ANYWHERE_SHARE * anywhere_in(TABLE_MM2);
            let is_first_look = from.seen == Moment::default() && turn == from.turn;
            let place =
                place + if is_first_look { SAME_PLACE_SHARE * bell(off_mm, IN_ITS_HEX_MM.powi(2)) } else { 0.0 };
            let prior = if is_first_look { self.priors.mistyped } else { self.priors.displaced };
            let (rules, ahead) = (self.game.now().rules(), sign.spot.at + velocity);
            let at = rules.settle(self.grid.position_at(sign.spot.at));
            let markers = self.free_markers(from, held, ahead, 3.0 * VELOCITY_HEXES * self.grid.hex_mm + TETHER_MM);
            let by_marker = |marker: &&Piece| {
                let chance = bell(marker.spot.at.distance(ahead), (VELOCITY_HEXES * self.grid.hex_mm).powi(2));
                (rules.settle(self.grid.position_at(marker.spot.at)), (1.0 - SAME_VELOCITY_SHARE) * chance)
            };
            let as_it_was = (at + (from.state.marker() - from.state.at), SAME_VELOCITY_SHARE);
            for (marker, chance) in markers.iter().map(by_marker).chain([as_it_was]) {
                let state = State { at, ..from.state }.with_marker(marker);
                if turn <= self.last_turn && state != from.state {
                    let next = self.next_station(from, Way::Displaced, state, sign);
                    let paid = next.paid + prior + cost_of(place * chance) + self.word_cost(turn, at);
                    let is_loose = !self.has_marker() && turn > from.turn;
                    found.extend(self.look_at(&Station { turn, paid, is_loose, ..next }));
                }
            }
        }
        found
    }
}
