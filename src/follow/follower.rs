//! The follower: sightings in, commands and questions out.

use super::decide::verdict::{Decider, OtherShips, Verdict};
use super::decide::wording;
use super::hypotheses::hypothesis::Role;
use super::movement::course::has_marker;
use super::observe::status::{ViewMonitor, Watch};
use super::observe::tracker::PieceTracker;
use super::priors::PRIORS;
use super::question::{Question, Topic};
use super::solve::listing::TurnState;
use super::track::{Inquiry, Presence, Track};
use super::warning::Fit;
use crate::geometry::Grid;
use crate::rules::{Command, Game, Order, Ship};
use crate::sighting::{Footing, Sighting};

/// Commands that make one step of the game's history, to be carried out together and in order.
pub type Proposal = Vec<Command>;

/// Who changed the game.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Author {
    Camera,
    /// A player answered about an earlier turn, which leaves this turn's moves still to be read.
    LateAnswer,
    /// A player, whose word stands against whatever the table shows at this moment.
    Player,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Activity {
    Reading,
    /// The table is being laid out or checked, so no move is read.
    Paused,
}

/// How the follower learns that a turn is over.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum TurnEnds {
    /// From the first move of the next.
    Inferred,
    /// The caller says, so that a ship's second move can only be a correction.
    Given,
}

/// Follows one game on one table.
///
/// It never changes the caller's game. Every method that may propose commands takes the game as it is now, so undo,
/// moves by hand and refused proposals need no notice of their own.
pub struct Follower {
    pub(super) grid: Grid,
    /// The game as last seen, with the follower's own proposals carried out.
    pub(super) game: Game,
    pub(super) tracker: PieceTracker,
    /// One for each ship in play, in the same order.
    pub(super) tracks: Vec<Track>,
    /// Questions about turns that have ended.
    pub(super) late: Vec<Question>,
    /// The turn that the players are being asked to end.
    pub(super) asked_to_end: Option<u32>,
    pub(super) activity: Activity,
    pub(super) turn_ends: TurnEnds,
    pub(super) fit: Fit,
    /// It never runs backwards, whatever times the sightings bring.
    pub(super) now_secs: f64,
    /// The time that was last given.
    given_secs: f64,
    pub(super) monitor: ViewMonitor,
}

impl Follower {
    pub fn new(game: &Game, grid: Grid) -> Self {
        let turn = game.now();
        Self {
            grid,
            game: game.clone(),
            tracker: PieceTracker::default(),
            tracks: turn.ships().map(|ship| Track::new(turn, ship, grid, Presence::Unchecked)).collect(),
            late: Vec::new(),
            asked_to_end: None,
            activity: Activity::Reading,
            turn_ends: TurnEnds::Inferred,
            fit: Fit::Fits,
            now_secs: 0.0,
            given_secs: 0.0,
            monitor: ViewMonitor::default(),
        }
    }

    /// For a recording whose turns are known, each of which is finished with [`Self::close_turn`].
    pub fn with_given_turns(self) -> Self {
        Self { turn_ends: TurnEnds::Given, ..self }
    }

    /// Takes in a sighting, and proposes what is now sure. A guess that is asked about is marked unsure.
    pub fn observe(&mut self, game: &Game, sighting: &Sighting) -> Vec<Proposal> {
        self.keep_up(game);
        self.set_clock(sighting.time_secs);
        self.monitor.note(sighting, self.now_secs);
        if sighting.footing == Footing::Lost {
            return Vec::new();
        }
        self.tracker.observe(sighting, self.now_secs);
        self.solve();
        self.act_and_settle()
    }

    /// Lets time pass over a table that has not changed, so that a doubt which lasts is asked about.
    pub fn linger(&mut self, game: &Game, time_secs: f64) -> Vec<Proposal> {
        self.keep_up(game);
        self.set_clock(time_secs);
        self.monitor.linger(self.now_secs);
        if self.monitor.is_lost() {
            return Vec::new();
        }
        // What one ship has made sure of may settle another's doubt, just as if the table had been seen again.
        if self.fit == Fit::Fits && self.tracks.iter().any(|track| !track.is_beyond_doubt() && !track.is_waiting()) {
            self.solve();
        } else {
            self.believe();
        }
        self.act_and_settle()
    }

    /// Notes that a picture could not be read, so that the table may no longer be as it was last seen.
    pub fn miss_a_look(&mut self) {
        self.monitor.lose();
    }

    /// Notes that a sighting was not passed on, so that what changed in it is not known.
    pub fn skip_a_sighting(&mut self) {
        self.tracker.forget_changes();
    }

    fn set_clock(&mut self, time_secs: f64) {
        self.now_secs += (time_secs - std::mem::replace(&mut self.given_secs, time_secs)).max(0.0);
    }

    fn act_and_settle(&mut self) -> Vec<Proposal> {
        self.sort_out_strays();
        self.judge_fit();
        let proposals = self.act();
        for (track, ship) in self.tracks.iter_mut().zip(self.game.now().ships()) {
            track.settle(ship, &self.tracker, self.grid);
        }
        proposals
    }

    /// Takes note of whatever the players have done to the game.
    pub fn keep_up(&mut self, game: &Game) {
        if *game != self.game {
            self.adopt(game.clone(), Author::Player);
        }
    }

    /// Ends a turn in which every ship is known to have moved. Each gets its best reading, marked if it is unsure.
    pub fn close_turn(&mut self, game: &Game) -> Vec<Proposal> {
        self.keep_up(game);
        self.price_hypotheses(TurnState::Over);
        self.judge_fit();
        let stale = self.monitor.is_lost() || self.tracker.is_blurred();
        let mut commands: Vec<Command> = self.deciders().filter_map(|each| each.closing_command(stale)).collect();
        for track in &mut self.tracks {
            track.belief.update(&track.hypotheses);
        }
        let mut game = self.game.clone();
        commands.retain(|command| game.apply(command).is_ok());
        self.adopt(game, Author::Camera);
        self.carry_out(&[Command::EndTurn], Author::Camera);
        commands.into_iter().chain([Command::EndTurn]).map(|command| vec![command]).collect()
    }

    pub fn watch(&self) -> Watch {
        self.monitor.watch(self.question().is_some_and(|question| question.topic != Topic::EndTurn))
    }

    /// The one question to show now.
    pub fn question(&self) -> Option<Question> {
        if self.asked_to_end.is_some() {
            return Some(wording::end_turn(self.game.now(), &self.left(), self.may_have_moved_first()));
        }
        // The warning says all there is to say of a table that is not this game's.
        let open = self.tracks.iter().filter_map(|track| track.inquiry.open());
        open.chain(&self.late).find(|_| self.fit != Fit::OtherGame).cloned()
    }

    /// Asks whether to end the turn, listing the ships that are left.
    pub fn offer_to_end_turn(&mut self) {
        self.asked_to_end = Some(self.game.now().number());
    }

    /// The ships that have not moved, each with what it will do if the turn ends now.
    fn left(&self) -> Vec<(&Ship, Order)> {
        self.deciders().filter(|each| !each.ship.has_moved()).map(|each| (each.ship, each.default_order())).collect()
    }

    pub(super) fn turn_ending(&self) -> Proposal {
        let steered =
            self.left().into_iter().filter(|(ship, order)| order.to != ship.start.marker() || !order.doubts.is_empty());
        steered.map(|(ship, order)| Command::Move { ship: ship.id, order }).chain([Command::EndTurn]).collect()
    }

    /// The ships that have visibly yet to move.
    pub fn awaited(&self) -> impl Iterator<Item = &Ship> {
        self.deciders().filter(Decider::is_awaited).map(|decider| decider.ship)
    }

    pub(super) fn is_reading(&self) -> bool {
        self.activity == Activity::Reading
    }

    pub(super) fn deciders(&self) -> impl Iterator<Item = Decider<'_>> {
        let ships = self.tracks.iter().zip(self.game.now().ships());
        ships.map(|(track, ship)| Decider {
            game: &self.game,
            ship,
            track,
            tracker: &self.tracker,
            grid: self.grid,
            fit: self.fit,
        })
    }

    /// Carries out every verdict, and begins the next turn if a ship has.
    pub(super) fn act(&mut self) -> Vec<Proposal> {
        if !self.is_reading() {
            return Vec::new();
        }
        let (mut proposals, next_turn_has_begun) = self.act_in_this_turn();
        if next_turn_has_begun {
            let ending = self.turn_ending();
            // Once the players have moved on, a ship in its old place with no marker in sight has stopped.
            let stops =
                |each: Decider| has_marker(self.game.now(), each.ship) && each.default_order().to == each.ship.start.at;
            if !self.deciders().filter(Decider::is_awaited).all(stops) {
                self.offer_to_end_turn();
            } else if self.carry_out(&ending, Author::Camera) {
                proposals.push(ending);
                proposals.extend(self.act_in_this_turn().0);
            }
        }
        proposals
    }

    fn act_in_this_turn(&mut self) -> (Vec<Proposal>, bool) {
        let others = OtherShips {
            leaving: self.deciders().filter(Decider::will_leave).filter_map(|each| each.standing()).collect(),
            awaited: self.awaited().count(),
        };
        let verdicts: Vec<Verdict> = self.deciders().map(|each| each.verdict(&others)).collect();
        let next_turn_has_begun = verdicts.iter().any(|verdict| matches!(verdict, Verdict::NextTurn));
        let (mut game, mut done) = (self.game.clone(), Vec::new());
        for (index, (track, verdict)) in self.tracks.iter_mut().zip(verdicts).enumerate() {
            let (inquiry, command) = match verdict {
                Verdict::Wait => continue,
                Verdict::Agreed | Verdict::NextTurn => (Inquiry::None, None),
                Verdict::Do(command) => (Inquiry::None, Some(command)),
                Verdict::Ask(question, guess) => (Inquiry::Open(question), guess),
                Verdict::HoldBack(question, guess) => (Inquiry::HeldBack(question), guess),
            };
            // The buttons must not change under a finger, so a question stays as it was first put.
            if track.inquiry.open().zip(inquiry.question()).is_some_and(|(open, new)| open.topic == new.topic) {
                continue;
            }
            track.inquiry = inquiry;
            done.extend(command.filter(|command| game.apply(command).is_ok()).map(|command| (index, command)));
        }
        if !done.is_empty() {
            self.adopt(game, Author::Camera);
            for (index, command) in &done {
                self.tracks[*index].note_reading(command);
            }
            self.play_has_gone_on();
        }
        (done.into_iter().map(|(_, command)| vec![command]).collect(), next_turn_has_begun)
    }

    /// A ship has moved, so the others are less likely to be in the middle of their own moves.
    fn play_has_gone_on(&mut self) {
        self.tracker.note_a_reading();
        for track in &mut self.tracks {
            track.belief.play_has_gone_on();
            let counter = track.best().and_then(|best| best.evidence.piece_for(Role::ThrustCounter));
            track.moves_while_aiming = if counter.is_some() { track.moves_while_aiming + 1 } else { 0 };
            if let Some(counter) = counter.filter(|_| track.moves_while_aiming >= PRIORS.stale_aim_moves) {
                self.tracker.pieces[counter].stray = true;
            }
        }
    }

    /// Carries out commands on the follower's own copy of the game. False if the rules refuse them.
    pub(super) fn carry_out(&mut self, commands: &[Command], author: Author) -> bool {
        let mut game = self.game.clone();
        let accepted = commands.iter().all(|command| game.apply(command).is_ok());
        if accepted {
            self.adopt(game, author);
        }
        accepted
    }
}
