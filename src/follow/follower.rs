//! The follower: sightings in, commands and questions out.

use super::decide::verdict::{Decider, Verdict};
use super::decide::wording;
use super::hypotheses::hypothesis::Stage;
use super::movement::course::has_marker;
use super::observe::status::{ViewMonitor, Watch};
use super::observe::tracker::PieceTracker;
use super::question::{Question, Topic};
use super::track::Track;
use crate::geometry::{Grid, TablePoint};
use crate::rules::{Command, Game, Order, Ship};
use crate::sighting::{Footing, Sighting};

/// A thrust counter that lies waiting while this many other ships move is litter.
const STALE_AIM_MOVES: u32 = 3;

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
    pub(super) ending: bool,
    /// While the table is being laid out or checked, no move is read.
    pub(super) paused: bool,
    /// Whether the caller says when turns end, so that a ship's second move can only be a correction.
    pub(super) turns_are_given: bool,
    monitor: ViewMonitor,
}

impl Follower {
    pub fn new(game: &Game, grid: Grid) -> Self {
        let turn = game.now();
        Self {
            grid,
            game: game.clone(),
            tracker: PieceTracker::default(),
            tracks: turn.ships().map(|ship| Track::new(turn, ship, grid)).collect(),
            late: Vec::new(),
            ending: false,
            paused: false,
            turns_are_given: false,
            monitor: ViewMonitor::default(),
        }
    }

    /// For a recording whose turns are known, each of which is finished with [`Self::close_turn`].
    pub fn with_given_turns(self) -> Self {
        Self { turns_are_given: true, ..self }
    }

    /// Takes one look at the table, and proposes what is now sure. A guess that is asked about is marked unsure.
    pub fn observe(&mut self, game: &Game, sighting: &Sighting) -> Vec<Proposal> {
        self.keep_up(game);
        self.monitor.note(sighting);
        if sighting.footing == Footing::Lost {
            return Vec::new();
        }
        self.tracker.look(sighting);
        self.solve(Some(sighting.time_secs));
        self.sort_out_strays();
        self.act_and_settle()
    }

    /// Lets time pass over a table that has not changed, so that a doubt which lasts is asked about.
    pub fn linger(&mut self, game: &Game, time_secs: f64) -> Vec<Proposal> {
        self.keep_up(game);
        self.monitor.linger(time_secs);
        if self.monitor.is_lost() {
            return Vec::new();
        }
        self.believe(Some(time_secs));
        self.act_and_settle()
    }

    /// Notes that a picture could not be read, so that the table may no longer be as it was last seen.
    pub fn miss_a_look(&mut self) {
        self.monitor.lose();
    }

    fn act_and_settle(&mut self) -> Vec<Proposal> {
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
        self.price_hypotheses(true);
        let mut proposals: Vec<Proposal> = self
            .deciders()
            .filter_map(|decider| decider.closing_command(self.monitor.is_lost()))
            .map(|word| vec![word])
            .collect();
        self.tracks.iter_mut().for_each(|track| track.belief.update(&track.hypotheses));
        proposals.retain(|proposal| self.carry_out(proposal, Author::Camera));
        proposals.push(vec![Command::EndTurn]);
        self.carry_out(&[Command::EndTurn], Author::Camera);
        proposals
    }

    pub fn watch(&self) -> Watch {
        self.monitor.watch(self.question().is_some_and(|question| question.topic != Topic::EndTurn))
    }

    /// The one question to show now.
    pub fn question(&self) -> Option<Question> {
        if self.ending {
            return Some(wording::end_turn(self.game.now(), &self.left()));
        }
        let open = self.tracks.iter().filter(|track| !track.holding_back).filter_map(|track| track.question.as_ref());
        open.chain(&self.late).next().cloned()
    }

    /// Asks whether to end the turn, listing the ships that are left.
    pub fn offer_to_end_turn(&mut self) {
        self.ending = true;
    }

    /// The ships that have not moved, each with what it will do if the turn ends now.
    fn left(&self) -> Vec<(&Ship, Order)> {
        self.deciders()
            .filter(|decider| !decider.ship.has_moved())
            .map(|decider| (decider.ship, decider.default_order()))
            .collect()
    }

    pub(super) fn turn_ending(&self) -> Proposal {
        let steered = self.left().into_iter().filter(|(ship, order)| order.to != ship.start.marker());
        steered.map(|(ship, order)| Command::Move { ship: ship.id, order }).chain([Command::EndTurn]).collect()
    }

    /// The ships that have visibly yet to move.
    pub fn awaited(&self) -> impl Iterator<Item = &Ship> {
        self.deciders().filter(Decider::is_awaited).map(|decider| decider.ship)
    }

    pub(super) fn deciders(&self) -> impl Iterator<Item = Decider<'_>> {
        let ships = self.tracks.iter().zip(self.game.now().ships());
        ships.map(|(track, ship)| Decider { game: &self.game, ship, track, grid: self.grid })
    }

    /// Carries out every verdict, and begins the next turn if a ship has.
    pub(super) fn act(&mut self) -> Vec<Proposal> {
        if self.paused {
            return Vec::new();
        }
        let (mut proposals, next_turn_has_begun) = self.act_in_this_turn();
        if next_turn_has_begun {
            let ending = self.turn_ending();
            // Once the players have moved on, a ship in its old place with no marker in sight has stopped.
            let stops = |ship: &Ship| {
                let stop = |command: &Command| matches!(command, Command::Move { ship: id, order } if *id == ship.id && order.to == ship.start.at);
                has_marker(self.game.now(), ship) && ending.iter().any(stop)
            };
            if !self.awaited().all(stops) {
                self.ending = true;
            } else if self.carry_out(&ending, Author::Camera) {
                proposals.push(ending);
                proposals.extend(self.act_in_this_turn().0);
            }
        }
        proposals
    }

    fn act_in_this_turn(&mut self) -> (Vec<Proposal>, bool) {
        let leaving: Vec<TablePoint> =
            self.deciders().filter(Decider::will_leave).filter_map(|decider| decider.standing()).collect();
        let verdicts: Vec<Verdict> = self.deciders().map(|decider| decider.verdict(&leaving)).collect();
        let (mut proposals, mut next_turn_has_begun) = (Vec::new(), false);
        for (index, verdict) in verdicts.into_iter().enumerate() {
            let holding_back = matches!(verdict, Verdict::HoldBack(..));
            let (question, command) = match verdict {
                Verdict::Wait => continue,
                Verdict::Agreed => (None, None),
                Verdict::Do(command) => (None, Some(command)),
                Verdict::Ask(question, guess) | Verdict::HoldBack(question, guess) => (Some(question), guess),
                Verdict::NextTurn => {
                    next_turn_has_begun = true;
                    (None, None)
                }
            };
            // The buttons must not change under a finger, so a question stays as it was first put.
            if self.tracks[index].question.as_ref().map(|open| open.topic) == question.as_ref().map(|new| new.topic)
                && question.is_some()
                && !self.tracks[index].holding_back
            {
                continue;
            }
            if let Some(command) =
                command.filter(|command| self.carry_out(std::slice::from_ref(command), Author::Camera))
            {
                self.tracks[index].note_reading(&command);
                proposals.push(vec![command]);
            }
            (self.tracks[index].question, self.tracks[index].holding_back) = (question, holding_back);
        }
        if !proposals.is_empty() {
            self.play_has_gone_on();
        }
        (proposals, next_turn_has_begun)
    }

    /// A ship has moved, so the others are less likely to be in the middle of their own moves.
    fn play_has_gone_on(&mut self) {
        for track in &mut self.tracks {
            track.belief.play_has_gone_on();
            let aiming = track.best().filter(|best| best.key.stage == Stage::Aiming);
            let counter = aiming.and_then(|best| best.evidence.bid.claims.last().copied());
            track.moves_while_aiming = if counter.is_some() { track.moves_while_aiming + 1 } else { 0 };
            if let Some(counter) = counter.filter(|_| track.moves_while_aiming >= STALE_AIM_MOVES) {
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
