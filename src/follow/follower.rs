//! The follower: sightings in, commands and questions out.

use super::assign::{self, Bid};
use super::course::{has_marker, is_at_rest};
use super::odds::{HOPELESS, SURE};
use super::pose::{Evidence, Leg, Pose, Stage};
use super::question::{self, Effect, Question, Topic};
use super::scene::{Piece, Scene};
use super::status::{Lookout, Watch};
use super::track::{Setting, Track};
use super::verdict::{Judge, Verdict};
use crate::geometry::{Grid, TablePoint};
use crate::rules::{Command, Game, Order, Ship, ShipId};
use crate::sighting::{Footing, Sighting};

/// What each ship that has not moved adds to the cost of the next turn's having begun.
const MAY_HAVE_STOPPED: f64 = 1.2;
const FORGOTTEN: f64 = 7.0;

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
    pub(super) scene: Scene,
    /// One for each ship in play, in the same order.
    pub(super) tracks: Vec<Track>,
    /// Questions about turns that have ended.
    pub(super) late: Vec<Question>,
    pub(super) ending: bool,
    /// While the table is being laid out or checked, no move is read.
    pub(super) paused: bool,
    /// Whether the caller says when turns end, so that a ship's second move can only be a correction.
    turns_are_given: bool,
    lookout: Lookout,
}

impl Follower {
    pub fn new(game: &Game, grid: Grid) -> Self {
        let turn = game.now();
        Self {
            grid,
            game: game.clone(),
            scene: Scene::default(),
            tracks: turn.ships().map(|ship| Track::new(turn, ship, grid)).collect(),
            late: Vec::new(),
            ending: false,
            paused: false,
            turns_are_given: false,
            lookout: Lookout::default(),
        }
    }

    /// For a recording whose turns are known, each of which is finished with [`Self::close_turn`].
    pub fn with_given_turns(self) -> Self {
        Self { turns_are_given: true, ..self }
    }

    /// Takes one look at the table, and proposes what is now sure. A guess that is asked about is marked unsure.
    pub fn observe(&mut self, game: &Game, sighting: &Sighting) -> Vec<Proposal> {
        self.keep_up(game);
        self.lookout.note(sighting);
        if sighting.footing == Footing::Lost {
            return Vec::new();
        }
        self.scene.look(sighting);
        self.solve(Some(sighting.time_secs));
        self.sort_out_strays();
        self.act_and_settle()
    }

    /// Lets time pass over a table that has not changed, so that a doubt which lasts is asked about.
    pub fn linger(&mut self, game: &Game, time_secs: f64) -> Vec<Proposal> {
        self.keep_up(game);
        self.lookout.linger(time_secs);
        if self.lookout.is_lost() {
            return Vec::new();
        }
        self.believe(Some(time_secs));
        self.act_and_settle()
    }

    /// Notes that a picture could not be read, so that the table may no longer be as it was last seen.
    pub fn miss_a_look(&mut self) {
        self.lookout.lose();
    }

    fn act_and_settle(&mut self) -> Vec<Proposal> {
        let proposals = self.act();
        for (track, ship) in self.tracks.iter_mut().zip(self.game.now().ships()) {
            track.settle(ship, &self.scene, self.grid);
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
        self.price_poses(true);
        let mut proposals: Vec<Proposal> =
            self.judges().filter_map(|judge| judge.last_word(self.lookout.is_lost())).map(|word| vec![word]).collect();
        self.tracks.iter_mut().for_each(|track| track.belief.update(&track.poses));
        proposals.retain(|proposal| self.carry_out(proposal, Author::Camera));
        proposals.push(vec![Command::EndTurn]);
        self.carry_out(&[Command::EndTurn], Author::Camera);
        proposals
    }

    pub fn watch(&self) -> Watch {
        self.lookout.watch(self.question().is_some_and(|question| question.topic != Topic::EndTurn))
    }

    /// The one question to show now.
    pub fn question(&self) -> Option<Question> {
        if self.ending {
            return Some(question::end_turn(self.game.now(), &self.left()));
        }
        self.tracks.iter().filter_map(|track| track.question.as_ref()).chain(&self.late).next().cloned()
    }

    /// Asks whether to end the turn, listing the ships that are left.
    pub fn offer_to_end_turn(&mut self) {
        self.ending = true;
    }

    /// Takes one of the choices of a question, and proposes what follows from it.
    pub fn answer(&mut self, game: &Game, question: &Question, choice: usize) -> Vec<Proposal> {
        self.keep_up(game);
        let Some(choice) = question.choices.get(choice) else { return Vec::new() };
        let (turn, late) = (question.turn, question.turn < game.now().number());
        let commands = match (&choice.effect, question.ship) {
            (Effect::EndTurn { .. }, _) if late => Vec::new(),
            (Effect::EndTurn { coast_all: true }, _) => vec![Command::EndTurn],
            (Effect::EndTurn { coast_all: false }, _) => self.turn_ending(),
            (Effect::Move(order), Some(ship)) => vec![Command::Correct { turn, ship, order: order.clone() }],
            (Effect::BeginNextTurn(order), Some(ship)) => {
                self.tracks.iter_mut().filter(|track| track.id == ship).for_each(|track| track.poses.clear());
                [self.turn_ending(), vec![Command::Move { ship, order: order.clone() }]].concat()
            }
            (Effect::NotMoved, Some(ship)) if game.now().ship(ship).is_some_and(Ship::has_moved) => {
                vec![Command::TakeBack { ship }]
            }
            (Effect::Remove, Some(ship)) => vec![Command::Remove { ship }],
            _ => Vec::new(),
        };
        self.ending &= question.topic != Topic::EndTurn;
        self.late.retain(|other| other != question);
        let done =
            !commands.is_empty() && self.carry_out(&commands, if late { Author::LateAnswer } else { Author::Player });
        if !late {
            self.heed(question, done);
        }
        let mut proposals = if done { vec![commands] } else { Vec::new() };
        proposals.extend(self.act());
        proposals
    }

    /// Makes sure that a question which has been answered is not asked again.
    fn heed(&mut self, question: &Question, changed_the_game: bool) {
        let begins_next_turn =
            |track: &Track| !changed_the_game && track.best().is_some_and(|best| best.key.leg == Leg::NextTurn);
        let concerned = |track: &Track| question.ship.map_or(begins_next_turn(track), |ship| ship == track.id);
        let ships: Vec<ShipId> = self.tracks.iter().filter(|track| concerned(track)).map(|track| track.id).collect();
        self.overrule(&ships);
        self.tracks
            .iter_mut()
            .filter(|track| question.ship == Some(track.id))
            .for_each(|track| track.answered = changed_the_game);
    }

    /// The ships that have not moved, each with what it will do if the turn ends now.
    fn left(&self) -> Vec<(&Ship, Order)> {
        self.judges().filter(|judge| !judge.ship.has_moved()).map(|judge| (judge.ship, judge.fate())).collect()
    }

    fn turn_ending(&self) -> Proposal {
        let steered = self.left().into_iter().filter(|(ship, order)| order.to != ship.start.marker());
        steered.map(|(ship, order)| Command::Move { ship: ship.id, order }).chain([Command::EndTurn]).collect()
    }

    /// The ships that have visibly yet to move.
    pub fn awaited(&self) -> impl Iterator<Item = &Ship> {
        let awaited = |judge: &Judge| {
            let shifted = |best: &Pose| best.key.leg == Leg::ThisTurn && best.key.stage == Stage::Shifted;
            let under_way = judge.track.best().is_some_and(shifted) && judge.track.is_sure();
            !(judge.ship.has_moved() || is_at_rest(judge.ship) || judge.track.seems_stopped(judge.ship) || under_way)
        };
        self.judges().filter(awaited).map(|judge| judge.ship)
    }

    pub(super) fn judges(&self) -> impl Iterator<Item = Judge<'_>> {
        let ships = self.tracks.iter().zip(self.game.now().ships());
        ships.map(|(track, ship)| Judge { game: &self.game, ship, track, grid: self.grid })
    }

    /// Reads the scene, and lets every ship believe the result.
    pub(super) fn solve(&mut self, time_secs: Option<f64>) {
        self.price_poses(false);
        self.believe(time_secs);
    }

    fn believe(&mut self, time_secs: Option<f64>) {
        for (track, ship) in self.tracks.iter_mut().zip(self.game.now().ships()) {
            track.believe(ship, &self.scene, self.grid, time_secs);
        }
        self.scene.pieces.iter_mut().for_each(|piece| piece.owner = None);
        for track in self.tracks.iter().filter(|track| track.is_beyond_doubt()) {
            for piece in track.best().into_iter().flat_map(Pose::own_pieces) {
                let piece = &mut self.scene.pieces[piece];
                (piece.owner, piece.stray) = (Some(track.id), false);
            }
        }
    }

    fn price_poses(&mut self, closing: bool) {
        if !self.scene.has_looked() {
            return;
        }
        let standing: Vec<(ShipId, TablePoint)> =
            self.judges().filter_map(|judge| Some((judge.ship.id, standing(&judge)?))).collect();
        let turn = self.game.now();
        let could_stop = |ship: &Ship| turn.check_reach(ship, ship.start.at).is_ok();
        let next_turn_cost = self
            .awaited()
            .map(|ship| if could_stop(ship) { MAY_HAVE_STOPPED } else { FORGOTTEN })
            .sum::<f64>()
            .min(FORGOTTEN);
        let next_turn_cost = Some(next_turn_cost).filter(|_| !self.turns_are_given && !closing);
        let setting =
            Setting { turn, grid: self.grid, scene: &self.scene, standing: &standing, next_turn_cost, closing };
        let poses: Vec<Vec<Pose>> = self.judges().map(|judge| judge.track.pose(judge.ship, &setting)).collect();
        let bid =
            |pose: &Pose| Bid { cost: pose.entry + pose.evidence.bid.cost, claims: pose.evidence.bid.claims.clone() };
        let bids: Vec<Vec<Bid>> = poses.iter().map(|poses| poses.iter().map(bid).collect()).collect();
        let stakes: Vec<_> = self.scene.pieces.iter().map(Piece::stake).collect();
        for ((track, poses), margins) in self.tracks.iter_mut().zip(poses).zip(assign::margins(&bids, &stakes)) {
            let priced = poses.into_iter().zip(margins).map(|(pose, margin)| Pose { margin, ..pose });
            track.poses = priced.filter(|pose| pose.margin < HOPELESS).collect();
            track.poses.sort_by(|a, b| a.margin.total_cmp(&b.margin));
        }
    }

    fn sort_out_strays(&mut self) {
        let mut wanted = vec![self.paused || self.tracks.iter().any(|track| track.waiting); self.scene.pieces.len()];
        for track in &self.tracks {
            let likely = track.poses.iter().take_while(|pose| pose.margin < SURE);
            likely.flat_map(|pose| &pose.evidence.bid.claims).for_each(|&piece| wanted[piece] = true);
        }
        self.scene.age_unwanted(&wanted);
    }

    /// Carries out every verdict, and begins the next turn if a ship has.
    fn act(&mut self) -> Vec<Proposal> {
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
        let verdicts: Vec<Verdict> = self.judges().map(|judge| judge.verdict()).collect();
        let (mut proposals, mut next_turn_has_begun) = (Vec::new(), false);
        for (index, verdict) in verdicts.into_iter().enumerate() {
            let (question, command) = match verdict {
                Verdict::Wait => continue,
                Verdict::Agreed => (None, None),
                Verdict::Do(command) => (None, Some(command)),
                Verdict::Ask(question, guess) => (Some(question), guess),
                Verdict::NextTurn => {
                    next_turn_has_begun = true;
                    (None, None)
                }
            };
            // The buttons must not change under a finger, so a question stays as it was first put.
            if self.tracks[index].question.as_ref().map(|open| open.topic) == question.as_ref().map(|new| new.topic)
                && question.is_some()
            {
                continue;
            }
            if let Some(proposal) =
                command.map(|command| vec![command]).filter(|proposal| self.carry_out(proposal, Author::Camera))
            {
                proposals.push(proposal);
            }
            self.tracks[index].question = question;
        }
        if !proposals.is_empty() {
            self.tracks.iter_mut().for_each(|track| track.belief.play_has_gone_on());
        }
        (proposals, next_turn_has_begun)
    }

    /// Carries out commands on the follower's own copy of the game. False if the rules refuse them.
    fn carry_out(&mut self, commands: &[Command], author: Author) -> bool {
        let mut game = self.game.clone();
        let accepted = commands.iter().all(|command| game.apply(command).is_ok());
        if accepted {
            self.adopt(game, author);
        }
        accepted
    }
}

/// Where a ship's model is thought to stand.
fn standing(judge: &Judge) -> Option<TablePoint> {
    let key = match judge.track.best() {
        Some(best) if best.key.lifted || best.key.stage == Stage::Gone => return None,
        Some(Pose { evidence: Evidence { model: Some(model), .. }, .. }) => return Some(model.at),
        Some(best) if best.key.has_moved() => best.key,
        _ => judge.track.game_key(judge.ship, judge.grid),
    };
    Some(key.place.model.unwrap_or(key.place.spot).at)
}
