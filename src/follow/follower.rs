//! The follower: sightings and the players' entries in, commands and questions out.

use super::belief::{Belief, TurnEnd};
use super::decide::fit::{Concern, TableFit, Warning};
use super::decide::guidance::{Certainty, Guide, Preview};
use super::decide::questions;
use super::decide::verdict::{Urgency, Verdict};
use super::entries::{Direction, PlayersStep};
use super::layout::check::{self, TableCheck};
use super::lengths::CLOSE_ENOUGH_MM;
use super::observe::status::Watch;
use super::priors::Priors;
use super::question::{Outcome, Question, Topic};
use super::track::{Fate, Track};
use super::trail::hypothesis::{Hypothesis, Stage};
use super::trail::station::Way;
use crate::geometry::{Grid, TablePoint};
use crate::rules::{Command, Fact, Game, Order, Ship, ShipId};
use crate::sighting::Sighting;

/// Commands that make one step of the game's history, to be carried out together and in order.
pub type Proposal = Vec<Command>;

/// Follows one game on one table.
///
/// It never changes the caller's game. The caller carries out what it proposes, and tells it of every other step.
pub struct Follower {
    belief: Belief,
    /// The turn that the players are being asked to end.
    asked_to_end: Option<u32>,
    /// The turn that pictures were given for which only repeated the last turn's.
    repeated: Option<u32>,
}

impl Follower {
    pub fn new(game: &Game, grid: Grid, priors: &'static Priors) -> Self {
        Self { belief: Belief::new(game, grid, priors), asked_to_end: None, repeated: None }
    }

    /// For a recording whose turns are known, each of which is finished with [`Self::close_turn`].
    pub fn with_given_turns(mut self) -> Self {
        self.belief.turn_end = TurnEnd::ToBeAnnounced;
        self
    }

    /// Takes in a sighting, and proposes whatever it changes. A guess carries its doubts.
    pub fn observe(&mut self, sighting: &Sighting) -> Vec<Proposal> {
        self.belief.observe(sighting);
        self.act()
    }

    /// Lets time pass over a table that has not changed, so that a reading which lasts is acted on.
    pub fn linger(&mut self, time_secs: f64) -> Vec<Proposal> {
        self.belief.linger(time_secs);
        self.act()
    }

    /// Notes that a picture could not be read, so that the table may no longer be as it was last seen.
    pub fn miss_a_look(&mut self) {
        self.belief.is_stale = true;
    }

    /// Notes that a sighting was not passed on, so that what changed in it is not known.
    pub fn skip_a_sighting(&mut self) {
        self.belief.tracker.forget_changes();
    }

    /// Takes in a step that the players have done or undone, after which the game is `game`.
    pub fn take_entry(&mut self, game: &Game, facts: &[Fact], direction: Direction) {
        let belief = &mut self.belief;
        let before = std::mem::replace(&mut belief.game, game.clone());
        let overridden = PlayersStep { before: &before, after: game, facts, direction }.apply(
            &mut belief.tracks,
            belief.grid,
            belief.priors,
        );
        belief.is_paused |= facts.iter().any(|fact| matches!(fact, Fact::Shifted(_)));
        self.asked_to_end.take_if(|asked| *asked != game.now().number());
        belief.note_tracks();
        // What the players say of one ship may free pieces that another's move was wrongly refused.
        if facts.iter().any(|fact| matches!(fact, Fact::Moved { .. })) {
            belief.read_thoroughly();
        } else {
            belief.read();
        }
        self.override_readings(|track| overridden.contains(&track.ship.id));
    }

    /// Lets the game stand for these ships, wherever the table differs from it, until their pieces change.
    fn override_readings(&mut self, concerns: impl Fn(&Track) -> bool) {
        let differs = |verdict: &Verdict| {
            !verdict.agrees(verdict.chosen)
                || !verdict.chosen.is_on_the_table()
                || !verdict.commands(Urgency::Overruling, &[]).is_empty()
        };
        let ships: Vec<ShipId> = self
            .belief
            .verdicts()
            .filter(|each| concerns(each.track) && differs(each))
            .map(|each| each.track.ship.id)
            .collect();
        self.belief.tracks.iter_mut().filter(|track| ships.contains(&track.ship.id)).for_each(Track::override_best);
    }

    /// Ends a turn that is said to be over. Each ship gets its best reading, with its doubts.
    /// If the table shows that more turns have passed they are ended too, and if it shows that none has, none is.
    pub fn close_turn(&mut self) -> Vec<Proposal> {
        let usual = std::mem::replace(&mut self.belief.turn_end, TurnEnd::Announced);
        self.belief.read_thoroughly();
        let (now, clock) = (self.now(), self.belief.clock());
        let nothing_has_moved = clock.is_some_and(|clock| !clock.is_over)
            && !self.belief.is_stale
            && self.belief.game.now().movers().next().is_none()
            && !self.belief.verdicts().any(|each| each.has_moved(each.chosen));
        self.repeated = nothing_has_moved.then_some(now);
        let turns = now..=clock.map_or(now, |clock| clock.turn);
        let proposals = if nothing_has_moved { Vec::new() } else { turns.map(|_| self.end_turn()).collect() };
        self.belief.turn_end = usual;
        self.belief.read();
        proposals
    }

    /// Takes one of the choices of a question, and proposes what follows from it.
    pub fn answer(&mut self, question: &Question, choice: usize) -> Vec<Proposal> {
        let Some(choice) = question.choices.get(choice) else { return Vec::new() };
        self.asked_to_end.take_if(|_| question.topic == Topic::EndTurn);
        let mut proposals = Vec::new();
        match (&choice.outcome, question.ship) {
            (Outcome::Do(command), _) => {
                let mut game = self.belief.game.clone();
                if let Ok(facts) = game.apply(command) {
                    self.take_entry(&game, &facts, Direction::Done);
                    proposals.push(vec![command.clone()]);
                }
            }
            (Outcome::EndTurn, _) => {
                proposals.push(self.end_turn());
                self.belief.read();
            }
            (Outcome::Leave, ship) => {
                let now = self.now();
                let has_gone_on =
                    |track: &Track| track.best().is_some_and(|best| best.station.last_arrival().turn > now);
                let concerned = self
                    .belief
                    .tracks
                    .iter_mut()
                    .filter(|track| ship.map_or(has_gone_on(track), |ship| ship == track.ship.id));
                concerned.for_each(Track::override_best);
            }
        }
        proposals.extend(self.act());
        proposals
    }

    /// Reads no moves until [`Self::resume`], so that pieces can be put anywhere.
    pub fn pause(&mut self) {
        self.belief.is_paused = true;
    }

    /// Goes on from the game as it is. Whatever still differs on the table is left alone until it changes.
    pub fn resume(&mut self) {
        if std::mem::take(&mut self.belief.is_paused) {
            let differing = self.belief.verdicts().filter(|each| !each.agrees(each.chosen));
            let ships: Vec<ShipId> = differing.map(|each| each.track.ship.id).collect();
            let Belief { tracks, game, grid, .. } = &mut self.belief;
            tracks
                .iter_mut()
                .filter(|track| ships.contains(&track.ship.id))
                .for_each(|track| track.begin_from(game, *grid));
            self.belief.read();
            self.override_readings(|track| ships.contains(&track.ship.id));
        }
    }

    /// Makes the game what the table shows, places and markers alike, whatever was entered or overridden before.
    pub fn take_the_table(&mut self) -> Proposal {
        for track in &mut self.belief.tracks {
            track.forget_disputed_words();
            track.drop_override();
        }
        self.belief.is_paused = false;
        self.belief.tracker.allow_a_gap();
        self.belief.read_thoroughly();
        let has_begun = |turn: &u32| self.belief.verdicts().any(|each| each.chosen.station.last_arrival().turn > *turn);
        let ended = (self.now()..self.belief.clock().map_or(0, |clock| clock.turn)).take_while(has_begun).count();
        let mut commands: Vec<Command> = (0..ended).flat_map(|_| self.end_turn()).collect();
        commands.extend(self.carry_out_verdicts(Urgency::Overruling).concat());
        self.belief.tracks.iter_mut().for_each(|track| track.accept_its_place(&self.belief.game));
        self.belief.read();
        // The doubts that came from the table's not fitting the game are gone now.
        commands.extend(self.carry_out_verdicts(Urgency::Overruling).concat());
        commands
    }

    pub fn check(&self) -> TableCheck {
        check::check(&self.belief)
    }

    pub fn watch(&self) -> Watch {
        self.belief.monitor.watch(self.question().is_some_and(|question| question.topic != Topic::EndTurn))
    }

    pub fn warning(&self) -> Option<Warning> {
        let repeated =
            self.repeated.filter(|turn| *turn == self.now() && self.belief.game.now().movers().next().is_none());
        let repeats = |turn: u32| Warning {
            concern: Concern::Repeated(turn),
            line: "No ship has moved".to_owned(),
            detail: format!("The picture only repeats the table as it was, so turn {turn} is still to be played."),
        };
        repeated.map(repeats).or_else(|| self.belief.warning.clone())
    }

    /// The one question to show now.
    pub fn question(&self) -> Option<Question> {
        let game = &self.belief.game;
        if self.asked_to_end.is_some() {
            let order = |each: Verdict| {
                Some((game.now().unmoved().find(|ship| ship.id == each.track.ship.id)?, each.default_order()))
            };
            let left: Vec<(&Ship, Order)> = self.belief.verdicts().filter_map(order).collect();
            return Some(questions::end_turn(game.now(), &left));
        }
        // The warning says all there is to say of a table that is not this game's.
        if TableFit::of(self.belief.warning.as_ref()) == TableFit::Differs(Concern::OtherGame) {
            return None;
        }
        questions::about_a_guess(game, self.belief.grid)
            .or_else(|| self.belief.verdicts().find_map(|each| each.question()))
    }

    /// Asks whether to end the turn, listing the ships that are left.
    pub fn offer_to_end_turn(&mut self) {
        self.asked_to_end = Some(self.now());
    }

    /// The ships that have visibly yet to move.
    pub fn awaited(&self) -> Vec<ShipId> {
        self.belief.verdicts().filter(Verdict::is_awaited).map(|each| each.track.ship.id).collect()
    }

    /// The ships that the players have destroyed in this turn or the last, and whose pieces are still on the table.
    pub fn wrecks(&self) -> impl Iterator<Item = &Ship> {
        let is_recent = |track: &&Track| matches!(track.fate, Fate::Wreck(turn) if turn + 1 >= self.now());
        self.belief.tracks.iter().filter(is_recent).map(|track| &track.ship)
    }

    /// The moves under way, the most advanced first.
    pub fn previews(&self) -> Vec<Preview> {
        let aims_at = |at: TablePoint, best: &Hypothesis| matches!(best.stage, Stage::Aiming { at: aim, .. } if aim.distance(at) < CLOSE_ENOUGH_MM);
        let is_thrust_counter =
            |at: TablePoint| self.belief.tracks.iter().filter_map(Track::best).any(|best| aims_at(at, best));
        if self.belief.is_paused {
            return Vec::new();
        }
        let verdicts = self.belief.verdicts();
        let mut previews: Vec<Preview> = verdicts.filter_map(|each| each.preview(is_thrust_counter)).collect();
        previews.sort_by_key(|preview| (std::cmp::Reverse(preview.progress), preview.certainty == Certainty::Doubtful));
        previews
    }

    /// Each drift marker against where the game has it, and each ship whose move was entered before it was made.
    pub fn guides(&self) -> Vec<Guide> {
        self.belief.verdicts().filter_map(|each| each.guide()).collect()
    }

    /// Each model that stands aside, with its true place as the target.
    pub fn tethers(&self) -> Vec<Guide> {
        self.belief.verdicts().filter_map(|each| each.tether()).collect()
    }

    fn now(&self) -> u32 {
        self.belief.game.now().number()
    }

    /// Carries out every verdict, and begins the next turn if the fleets have.
    fn act(&mut self) -> Vec<Proposal> {
        if self.belief.is_paused || self.belief.is_stale {
            return Vec::new();
        }
        let mut proposals = Vec::new();
        while !self.belief.is_paused && self.next_turn_has_begun() {
            let is_forgotten = |each: Verdict| {
                each.is_awaited() && each.chosen.is_on_the_table() && each.chosen.station.turn < each.now()
            };
            if self.belief.turn_end == TurnEnd::Inferred && self.belief.verdicts().any(is_forgotten) {
                self.offer_to_end_turn();
                break;
            }
            proposals.push(self.end_turn());
        }
        proposals.extend(self.carry_out_verdicts(Urgency::Patient));
        proposals
    }

    /// Whether a ship has finished a move of a later turn than the game's, and the rest of the table allows that.
    fn next_turn_has_begun(&self) -> bool {
        let (now, priors) = (self.now(), self.belief.priors);
        let this_turn =
            self.belief.clocks.iter().find(|(clock, _)| clock.turn <= now).map_or(f64::INFINITY, |(_, margin)| *margin);
        let needed = if self.belief.turn_end == TurnEnd::Inferred { priors.worth_changing } else { priors.sure };
        let has_gone_on = |each: &Verdict| {
            let arrival = each.chosen.station.last_arrival();
            let secs = if this_turn < priors.plausible { priors.close_call_secs } else { 0.0 };
            arrival.turn > now
                && arrival.way == Way::Moved
                && each.track.fate == Fate::InPlay
                && !(each.track.is_waiting || each.track.is_overridden() || each.is_under_way())
                && each.is_ripe()
                && each.track.has_been_steady(secs)
        };
        // One ship that moves twice while most have not moved at all is likelier a slip than a fleet that has stopped.
        let most_are_awaited = 2 * self.awaited().len() > self.belief.game.now().ships().count();
        let witnesses = if most_are_awaited { 2 } else { 1 };
        this_turn >= needed && self.belief.verdicts().filter(has_gone_on).count() >= witnesses
    }

    fn end_turn(&mut self) -> Proposal {
        let before = self.belief.game.clone();
        let mut commands = self.carry_out_verdicts(Urgency::Closing).concat();
        if self.belief.game.apply(&Command::EndTurn).is_err() {
            // The caller is given the refusal, and undoes the whole step with it.
            self.belief.game = before;
            self.belief.is_paused = true;
        }
        self.asked_to_end = None;
        commands.push(Command::EndTurn);
        commands
    }

    /// One proposal for each ship that has moved, and a last one for all the changes of doubts alone.
    fn carry_out_verdicts(&mut self, urgency: Urgency) -> Vec<Proposal> {
        let places: Vec<TablePoint> =
            self.belief.verdicts().filter(Verdict::is_awaited).map(|each| each.chosen.station.model_at()).collect();
        let mut proposed: Vec<_> = self
            .belief
            .verdicts()
            .map(|each| (each.chosen.station.arrived.moment, each.commands(urgency, &places)))
            .collect();
        proposed.sort_by_key(|(arrived, _)| *arrived);
        let (mut proposals, mut remarks): (Vec<Proposal>, Proposal) = Default::default();
        for (_, mut commands) in proposed {
            commands.retain(|command| self.carry_out(command));
            match commands.iter().all(|command| matches!(command, Command::SetUnsure { .. })) {
                true => remarks.extend(commands),
                false => proposals.push(commands),
            }
        }
        proposals.extend((!remarks.is_empty()).then_some(remarks));
        proposals
    }

    /// Carries out one of the follower's own commands on its copy of the game. False if the rules refuse it.
    fn carry_out(&mut self, command: &Command) -> bool {
        let (is_done, now) = (self.belief.game.apply(command).is_ok(), self.now());
        let (ship, fate) = match *command {
            Command::Remove { ship } if is_done => (ship, Fate::Casualty(now)),
            Command::Return { ship } if is_done => (ship, Fate::InPlay),
            _ => return is_done,
        };
        self.belief.tracks.iter_mut().filter(|track| track.ship.id == ship).for_each(|track| track.fate = fate);
        true
    }
}
