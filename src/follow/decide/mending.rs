//! The commands that bring the game's recent turns into line with one ship's trail.

use super::verdict::{Urgency, Verdict};
use crate::follow::lengths::CROWDED_MM;
use crate::follow::track::{Fate, Presence};
use crate::follow::trail::hypothesis::Stage;
use crate::follow::trail::station::{Station, Way};
use crate::geometry::TablePoint;
use crate::rules::{Command, Doubt, Doubts, Game, Order, Ship, State};

impl Verdict<'_> {
    /// `awaited` are the places of the other ships that have visibly yet to move.
    pub fn commands(&self, urgency: Urgency, awaited: &[TablePoint]) -> Vec<Command> {
        let (mut game, mut commands) = (self.game().clone(), Vec::new());
        let mut carry_out = |command: Option<Command>| {
            commands.extend(command.filter(|command| game.apply(command).is_ok()));
            game.clone()
        };
        let (track, ship) = (self.track, self.track.ship.id);
        let is_heeded = urgency == Urgency::Overruling
            || !track.is_overridden() && (urgency == Urgency::Closing || !track.is_waiting);
        let is_ripe = urgency != Urgency::Patient || self.is_ripe();
        let mut latest = match track.fate {
            Fate::InPlay => carry_out(None),
            Fate::Casualty(_) if is_heeded && self.is_back() => carry_out(Some(Command::Return { ship })),
            Fate::Casualty(_) | Fate::Wreck(_) => return Vec::new(),
        };
        if is_heeded && is_ripe {
            latest = carry_out(self.mend_the_start(&latest));
            for turn in self.open_turns() {
                latest = carry_out(self.mend(&latest, turn, urgency, awaited));
            }
            if self.is_a_casualty(urgency) {
                latest = carry_out(Some(Command::Remove { ship }));
            }
        }
        if urgency == Urgency::Closing && latest.now().unmoved().any(|each| each.id == ship) {
            carry_out(Some(Command::Move { ship, order: self.default_order() }));
        }
        commands
    }

    /// Whether the reading has held for long enough. One that is plain at once needs no time at all.
    pub fn is_ripe(&self) -> bool {
        let priors = self.search.priors;
        let is_first_reading =
            self.ship_in(self.chosen.station.last_arrival().turn).is_none_or(|ship| !ship.has_moved());
        let secs = match self.track.margin_of(|each| self.agrees(each)) {
            _ if self.agrees(self.chosen) => 0.0,
            margin if margin < priors.plausible => priors.close_call_secs,
            _ if is_first_reading && self.doubts(self.chosen.station.last_arrival().turn, false).is_empty() => 0.0,
            _ => priors.guess_secs,
        };
        self.track.has_been_steady(secs)
    }

    /// Whether the ship has been put down and waits for its new marker.
    pub fn is_under_way(&self) -> bool {
        let station = &self.chosen.station;
        self.has_marker()
            && self.chosen.is_on_the_table()
            && self.search.is_half_made(station)
            && self.search.hidden_marker(station).1 > self.search.priors.in_plain_view
    }

    /// A starting position that the table does not bear out, and that no move explains, was mistyped.
    fn mend_the_start(&self, game: &Game) -> Option<Command> {
        let ship = game.now().ship(self.track.ship.id).filter(|ship| !ship.has_moved())?;
        let start = self.chosen.station.in_turn(self.now() - 1).filter(|station| station.way == Way::Displaced)?;
        let is_first_turn = self.ship_in(start.turn).is_none();
        let differs = !self.is_same(ship.at(), start.state.at) || !self.is_same(ship.marker(), start.state.marker());
        (is_first_turn && differs).then(|| Command::Place {
            ship: ship.id,
            at: Some(start.state.at),
            marker: Some(start.state.marker()),
        })
    }

    fn mend(&self, game: &Game, turn: u32, urgency: Urgency, awaited: &[TablePoint]) -> Option<Command> {
        let (ship, is_now) = (game.turn(turn)?.ship(self.track.ship.id)?, turn == self.now());
        let word = if urgency == Urgency::Overruling { None } else { self.track.words.get(&turn) };
        let is_closing = urgency == Urgency::Closing || !is_now || self.chosen.station.last_arrival().turn > turn;
        let has_stopped = ship.has_moved() && ship.at() == ship.start.at;
        let station = self.chosen.station.in_turn(turn).filter(|station| match station.way {
            Way::Unseen => is_closing,
            // Taking the marker up may be the start of another move, so a stop counts only once all have moved.
            Way::Stayed if !(is_closing || has_stopped) => {
                self.seems_stopped()
                    && awaited.is_empty()
                    && game.now().movers().any(|other| other.id != ship.id)
                    && self.track.has_been_steady(self.search.priors.close_call_secs)
            }
            _ => true,
        });
        let Some(station) = station else {
            return match &ship.moved {
                _ if word.is_some() || self.chosen.station.turn > turn => None,
                Some(_) if is_now && self.agrees(self.chosen) => None,
                Some(_) if is_now => Some(Command::TakeBack { ship: ship.id }),
                Some(made) if made.doubts.is_empty() => {
                    Some(Command::SetUnsure { turn, ship: ship.id, doubts: Doubt::ShipUnseen.into() })
                }
                _ => None,
            };
        };
        let is_unfinished =
            urgency == Urgency::Patient && std::ptr::eq(station, &*self.chosen.station) && self.is_under_way();
        // By tape the marker as it was laid is the truth, even for a move that the players entered.
        let is_only_its_marker = |word: &State| word.at == station.state.at && is_now && self.search.by_tape();
        if is_unfinished || word.is_some_and(|word| !is_only_its_marker(word)) {
            return None;
        }
        let doubts = self.doubts_to_keep(ship, station, urgency, awaited);
        if self.has_it(ship, station) {
            let was = &ship.moved.as_ref()?.doubts;
            let is_news = was.is_empty() != doubts.is_empty()
                || was.alternatives != doubts.alternatives
                || was.reasons.contains(&Doubt::OutOfReach) != doubts.reasons.contains(&Doubt::OutOfReach);
            let has_held = urgency != Urgency::Patient || self.track.has_been_steady(self.search.priors.guess_secs);
            return (is_news && has_held || urgency != Urgency::Patient && *was != doubts)
                .then_some(Command::SetUnsure { turn, ship: ship.id, doubts });
        }
        let mut order = Order { doubts, ..Order::to(station.state.at).overruled() };
        let planned = game.turn(turn)?.plan(ship, &order).ok()?;
        order.marker = (planned.end.marker() != station.state.marker()).then(|| station.state.marker());
        Some(if ship.has_moved() || !is_now {
            Command::Correct { turn, ship: ship.id, order }
        } else {
            Command::Move { ship: ship.id, order }
        })
    }

    /// The doubts of a move, with the places to ask about once the time for that has come.
    fn doubts_to_keep(&self, ship: &Ship, station: &Station, urgency: Urgency, awaited: &[TablePoint]) -> Doubts {
        let mut doubts = self.doubts(station.turn, self.search.is_last_look);
        let asked = ship.moved.as_ref().map(|made| &made.doubts.alternatives).filter(|asked| !asked.is_empty());
        let is_of_the_place =
            |doubt: &Doubt| matches!(doubt, Doubt::Elsewhere | Doubt::RoughPlace | Doubt::MarkerAstray | Doubt::Marked);
        // A ship that has yet to move may be standing on the answer.
        let is_covered = |at: TablePoint| awaited.iter().any(|model| model.distance(at) < CROWDED_MM);
        let marker = (self.has_marker() && station.own.marker.is_none())
            .then(|| self.search.grid.point_of(station.state.marker()));
        let may_settle = is_covered(station.place.spot.at) || marker.is_some_and(is_covered);
        let is_due = urgency != Urgency::Patient
            || station.turn < self.now()
            || self.track.has_been_steady(self.search.priors.ask_secs) && !may_settle;
        doubts.alternatives = match asked {
            _ if !doubts.reasons.iter().any(is_of_the_place) => Vec::new(),
            // The buttons must not change under a finger, so a question stays as it was first put.
            Some(asked) if self.is_same(ship.at(), station.state.at) => asked.clone(),
            Some(_) => self.alternatives(station),
            None if is_due && station.way != Way::Unseen && station.turn + 1 >= self.now() => {
                self.alternatives(station)
            }
            None => Vec::new(),
        };
        doubts
    }

    /// What the ship will do if the turn ends now, when the game has no move for it.
    pub fn default_order(&self) -> Order {
        let (now, priors) = (self.now(), self.search.priors);
        let start = self.ship_in(now).map_or(self.track.ship.start, |ship| ship.start);
        let heeded =
            || self.track.within(priors.forgotten).filter(|each| each.is_on_the_table() && !self.track.is_overridden());
        let stands = self.chosen.is_on_the_table() && self.chosen.station.way != Way::Unseen;
        let station = if stands { heeded().find_map(|each| each.station.in_turn(now)) } else { None };
        match station {
            Some(station)
                if station.way == Way::Stayed && !self.search.is_last_look && self.chosen.station.turn < now =>
            {
                let is_shown = station.is_shown() || self.search.tracker.is_occupied(station.model_at());
                Order {
                    doubts: if is_shown { Doubts::default() } else { Doubt::ShipUnseen.into() },
                    ..Order::to(start.at).overruled()
                }
            }
            Some(station) if self.chosen.station.turn >= now => {
                Order { doubts: self.doubts(now, self.search.is_last_look), ..Order::to(station.state.at).overruled() }
            }
            _ if self.track.presence == Presence::Expected => Order::to(start.marker()),
            _ => Order { doubts: Doubt::ShipUnseen.into(), ..Order::to(start.marker()) },
        }
    }

    /// Whether the ship's pieces have been taken off the table and not put back.
    fn is_a_casualty(&self, urgency: Urgency) -> bool {
        let (track, priors, station) = (self.track, self.search.priors, &self.chosen.station);
        let is_plain = track.margin_of(|each| each.stage != Stage::Taken) >= priors.surely_taken;
        let can_be_lost = track.presence == Presence::Found && self.game().now().has_game_begun();
        if !is_plain || !can_be_lost || self.is_stale || self.search.tracker.is_blurred() {
            return false;
        }
        // A model that is lifted before it has moved may be in the hand of a player who is still thinking.
        let may_be_in_hand =
            station.own.marker.is_none() && station.turn < self.now() && self.game().now().movers().next().is_some();
        let play_has_gone_on =
            self.search.tracker.now().landings > self.search.tracker.stamp(station.seen).landings + 1;
        urgency != Urgency::Patient
            || track.has_been_steady(if station.own.marker.is_some() {
                priors.casualty_secs
            } else {
                priors.in_hand_secs
            }) && (!may_be_in_hand || play_has_gone_on)
    }

    fn is_back(&self) -> bool {
        let (priors, station) = (self.search.priors, &self.chosen.station);
        self.track.margin_of(|each| !each.is_on_the_table()) >= priors.plausible
            && station.is_shown()
            && self.track.has_been_steady(priors.close_call_secs)
    }
}
