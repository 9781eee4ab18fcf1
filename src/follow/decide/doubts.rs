//! Why a move is not sure. A move is sure only if the pieces bear it out and no other reading comes close.

use std::collections::BTreeSet;

use super::fit::TableFit;
use super::verdict::Verdict;
use crate::follow::lengths::{CLOSE_ENOUGH_MM, CROWDED_MM};
use crate::follow::movement::course::is_at_rest;
use crate::follow::observe::piece::Piece;
use crate::follow::track::MENDED_TURNS;
use crate::follow::trail::hypothesis::Hypothesis;
use crate::follow::trail::station::{Station, Way, same_place};
use crate::geometry::Position;
use crate::rules::{Command, Doubt, Doubts, Order, Ship};
use crate::sighting::Ground;

/// A ship that was lost is known again once it has been plainly seen after so many moves.
const FLIGHTS_THAT_TELL: usize = 3;

impl Verdict<'_> {
    /// The doubts of the chosen trail's move in `turn`. `is_last_look` says that no later sighting can show a stop.
    pub fn doubts(&self, turn: u32, is_last_look: bool) -> Doubts {
        let mut doubts = Doubts::default();
        let Some(station) = self.chosen.station.in_turn(turn) else { return Doubt::ShipUnseen.into() };
        let is_vouched_for = self.track.words.get(&turn).is_some_and(|word| word.at == station.state.at);
        if is_vouched_for {
            return doubts;
        }
        let is_latest = self.chosen.station.last_arrival().turn <= turn;
        let priors = self.search.priors;
        for rival in self.track.within(priors.sure.max(priors.sure_of_the_ship)) {
            let is_close =
                |doubt: &Doubt| rival.margin < priors.sure || *doubt == Doubt::Elsewhere && self.is_a_swap(rival);
            doubts.reasons.extend(self.dispute(station, rival, is_last_look).filter(is_close));
        }
        doubts.reasons.extend(self.lack_of_evidence(station));
        let checks = [
            (Doubt::GuessedStart, self.rests_on_a_guess(station)),
            (
                Doubt::PoorPicture,
                !station.is_sharp || self.is_stale && self.ship_in(turn).is_some_and(|ship| !ship.has_moved()),
            ),
            (Doubt::Elsewhere, self.may_be_another_ship(station)),
            (Doubt::OtherTurn, station.way == Way::Stayed && self.search.last.missed_turns.contains(&turn)),
            (Doubt::TableDiffers, self.fit != TableFit::Fits && is_latest),
        ];
        doubts.reasons.extend(checks.into_iter().filter(|(_, holds)| *holds).map(|(doubt, _)| doubt));
        doubts
    }

    /// Whether a rival takes a stand or a marker that is another ship's in the best reading.
    fn is_a_swap(&self, rival: &Hypothesis) -> bool {
        let own = &rival.station.own;
        let is_anothers = |piece| self.search.last.held.get(piece).is_some_and(|holder| *holder != self.track.ship.id);
        own.stands.iter().chain(&own.marker).any(is_anothers)
    }

    /// What another hypothesis has against a station of the chosen trail.
    fn dispute(&self, station: &Station, rival: &Hypothesis, is_last_look: bool) -> Option<Doubt> {
        let is_here = |other: &Station| {
            same_place(other.state.at, station.state.at) || self.search.by_tape() && other.same_spot(station)
        };
        match rival.station.in_turn(station.turn) {
            Some(other) if other.way == Way::Unseen && station.way != Way::Unseen => Some(Doubt::ShipUnseen),
            Some(other) if is_here(other) => {
                let same_marker = (other.state.marker() - station.state.marker()).tape_length() < Position::ONE / 3;
                let marker_matters = self.has_marker() && self.search.by_tape();
                (!same_marker).then_some(if marker_matters { Doubt::MarkerAstray } else { Doubt::GuessedStart })
            }
            _ if station.way == Way::Stayed && rival.station.turn < station.turn && rival.is_on_the_table() => {
                (is_last_look && !is_at_rest(&rival.station.state)).then_some(Doubt::OtherTurn)
            }
            Some(other) if other.same_spot(station) => Some(Doubt::RoughPlace),
            _ if self.is_in_another_turn(station, rival) => Some(Doubt::OtherTurn),
            Some(_) => Some(Doubt::Elsewhere),
            None => Some(Doubt::ShipUnseen),
        }
    }

    /// Whether a rival has the ship make the same move as the chosen trail does, but a turn sooner or later.
    fn is_in_another_turn(&self, station: &Station, rival: &Hypothesis) -> bool {
        let moved = match station.way {
            Way::Stayed => self.chosen.station.in_turn(station.turn + 1),
            _ => Some(station),
        };
        let is_same_move = |moved: &Station| {
            rival
                .station
                .trail()
                .take(3)
                .any(|other| other.way == Way::Moved && other.turn != moved.turn && other.same_spot(moved))
        };
        moved.is_some_and(is_same_move)
    }

    /// Whether the model and its marker were both seen, and the marker lies where the move puts it.
    fn is_borne_out(&self, station: &Station) -> bool {
        let Some(marker) = station.place.marker else { return false };
        let target = self.search.grid.point_of(station.state.marker());
        let is_on_target = marker.at.distance(target) < CLOSE_ENOUGH_MM;
        (station.is_shown() || station.is_traced) && is_on_target
    }

    fn lack_of_evidence(&self, station: &Station) -> Vec<Doubt> {
        let (search, mut doubts) = (&self.search, Vec::new());
        // A marker lies as far beyond its ship as the last place lies behind, so it bears that place out too.
        let next = self.chosen.station.in_turn(station.turn + 1).filter(|next| next.way == Way::Moved);
        let is_borne_out_later = !search.by_tape() && next.is_some_and(|next| self.is_borne_out(next));
        let has_marker = self.has_marker() && !is_at_rest(&station.state);
        let is_marked = station.own.marker.is_some();
        match station.way {
            Way::Displaced => doubts.push(Doubt::Displaced),
            _ if is_borne_out_later => {}
            Way::Unseen if next.is_some_and(|next| next.own.marker.is_some()) => doubts.push(Doubt::RoughPlace),
            Way::Unseen => doubts.push(Doubt::ShipUnseen),
            Way::Given => doubts.extend(
                self.ship_in(station.turn)
                    .and_then(|ship| ship.moved.as_ref())
                    .iter()
                    .flat_map(|made| &made.doubts.reasons),
            ),
            Way::Moved | Way::Stayed => {
                let is_occupied = search.tracker.is_occupied(station.model_at());
                let mut stands = station.own.stands.iter().filter_map(|id| search.tracker.piece(*id));
                let is_only_a_trace = station.own.foot.is_none() && stands.next().is_some_and(Piece::is_a_trace);
                let is_there = station.is_shown() && !is_only_a_trace
                    || station.way == Way::Stayed && is_occupied
                    || (station.is_traced || is_occupied) && is_marked
                    || station.is_traced && station.keeps_formation;
                let has_vanished = station.open.model_miss >= search.priors.no_trace && station.way == Way::Stayed;
                doubts.extend((!is_there || has_vanished).then_some(Doubt::ShipUnseen));
                doubts.extend(
                    (has_marker && !is_marked && self.could_show_its_marker(station)).then_some(Doubt::MarkerUnseen),
                );
            }
        }
        if let Some(before) = station.moved_from() {
            let course = search.course(before);
            doubts.extend((!course.allows(station.state.at)).then_some(Doubt::OutOfReach));
            doubts.extend((search.by_tape() && station.risk > search.priors.risk_by_tape).then_some(Doubt::RoughPlace));
            let is_astray = !is_borne_out_later && self.hex_that_the_marker_means(station).is_some();
            doubts.extend(is_astray.then_some(Doubt::MarkerAstray));
        }
        doubts
    }

    /// On hexes a marker that the ship itself covers, or that would lie off the mat, is not looked for.
    fn could_show_its_marker(&self, station: &Station) -> bool {
        let target = self.search.grid.point_of(station.state.marker());
        let is_on_the_mat = self.search.tracker.ground_about(target).all(|ground| ground != Ground::OutOfView);
        self.search.by_tape() || is_on_the_mat && target.distance(station.model_at()) > CROWDED_MM
    }

    /// The hex that a marker points to if it lies neither in its ring nor where a tape would put it.
    fn hex_that_the_marker_means(&self, station: &Station) -> Option<Position> {
        let (search, marker) = (&self.search, station.place.marker?);
        if search.by_tape() {
            return None;
        }
        let course = search.course(station.moved_from()?);
        let halfway = course.halfway_to(marker).at;
        let other = Position::from(search.grid.hex_at(halfway));
        let is_misplaced = marker.at.distance(search.grid.point_of(station.state.marker())) > CLOSE_ENOUGH_MM
            && halfway.distance(station.place.spot.at) > CLOSE_ENOUGH_MM;
        (is_misplaced && other != station.state.at && course.allows(other)).then_some(other)
    }

    /// A velocity is only as sure as the place that it was measured from, unless the new marker bears it out.
    fn rests_on_a_guess(&self, station: &Station) -> bool {
        let Some(before) = station.before.as_deref().filter(|before| before.turn < station.turn) else { return false };
        let is_marked =
            self.is_borne_out(station) || self.has_marker() && self.search.by_tape() && station.own.marker.is_some();
        if station.way == Way::Given || is_marked || self.track.words.contains_key(&before.turn) {
            return false;
        }
        // A move that was out of reach was read as near to its reach as could be, so its hex is a guess too.
        let is_of_the_place = |doubt: &Doubt| !matches!(doubt, Doubt::GuessedStart | Doubt::MarkerUnseen);
        // Once a turn can no longer be mended its rivals are forgotten, and only the game remembers its doubts.
        let closed = if self.open_turns().contains(&before.turn) { None } else { self.ship_in(before.turn) };
        let remembered = closed.and_then(|ship| ship.moved.as_ref()).into_iter().flat_map(|made| &made.doubts.reasons);
        let is_guess = self.lack_of_evidence(before).iter().chain(remembered).any(is_of_the_place);
        is_guess && (station.way != Way::Stayed || !station.is_shown())
    }

    /// Ships that set out from one place are easily swapped, and so are those of a formation that flew unseen.
    /// With no marker, whatever is taken for a ship that was lost must be seen to fly before it is believed.
    fn may_be_another_ship(&self, station: &Station) -> bool {
        let flew_unseen_in_company = |each: &Station| {
            each.way == Way::Unseen
                && each.before.as_ref().is_some_and(|from| self.search.formation(from).next().is_some())
                && !self.track.words.keys().any(|turn| (each.turn..station.turn).contains(turn))
        };
        if station.before.as_deref().is_some_and(|from| self.search.has_a_twin(from))
            || station.trail().take(MENDED_TURNS as usize).any(flew_unseen_in_company)
        {
            return true;
        }
        let since_lost = station.trail().take_while(|each| each.way != Way::Unseen && each.own.marker.is_none());
        let (count, flights) = since_lost.fold((0, 0), |(count, flights), each| {
            (count + 1, flights + usize::from(each.way == Way::Moved && each.is_plain))
        });
        count > 0
            && flights < FLIGHTS_THAT_TELL
            && station.trail().nth(count).is_some_and(|each| each.way == Way::Unseen)
    }

    /// The other places that are worth offering for a move, the likeliest first.
    pub fn alternatives(&self, station: &Station) -> Vec<Position> {
        let rivals = self
            .track
            .within(self.search.priors.worth_asking)
            .filter(|rival| matches!(self.dispute(station, rival, false), Some(Doubt::Elsewhere | Doubt::RoughPlace)));
        let places =
            rivals.filter_map(|rival| rival.station.in_turn(station.turn)).filter(|other| other.way != Way::Unseen);
        let by_marker = self.hex_that_the_marker_means(station).filter(|other| self.matters_in_battle(station, *other));
        let mut alternatives: Vec<Position> = Vec::new();
        for place in places.map(|other| other.state.at).chain(by_marker) {
            let is_apart = |known: &Position| (*known - place).tape_length() > Position::ONE / 3;
            if alternatives.len() < Doubts::MOST_ALTERNATIVES
                && alternatives.iter().chain([&station.state.at]).all(is_apart)
            {
                alternatives.push(place);
            }
        }
        alternatives
    }

    /// Whether the choice between two hexes changes whom the ship assaults or how its shots fare.
    fn matters_in_battle(&self, station: &Station, other: Position) -> bool {
        let battle = |to: Position| {
            let (id, order) = (self.track.ship.id, Order::to(to).overruled());
            let game = self.game().after(&Command::Correct { turn: station.turn, ship: id, order }).ok()?;
            let turn = game.turn(station.turn)?;
            let assaults = turn.assaults().into_iter().filter(|assault| assault.ships.contains(&id));
            let met: BTreeSet<_> = assaults.flat_map(|assault| assault.ships).collect();
            let shots =
                |ship: &Ship| turn.shots_from(ship).into_iter().map(|shot| shot.sight.status).collect::<Vec<_>>();
            Some((met, shots(turn.ship(id)?)))
        };
        battle(station.state.at) != battle(other)
    }
}
