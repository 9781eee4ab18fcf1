//! Following a game through still pictures whose turns are known.

use crate::follow::{Follower, Proposal};
use crate::picture::Picture;
use crate::rules::{Game, Refusal};
use crate::sighting::Sighting;
use crate::vision::{Table, Watcher};

/// Still pictures have no clock, so each counts as coming this long after the last.
const SECS_APART: f64 = 2.0;

pub struct Replay {
    pub game: Game,
    pub watcher: Watcher,
    pub follower: Follower,
    time_secs: f64,
}

impl Replay {
    pub fn new(game: Game, table: Table) -> Self {
        let follower = Follower::new(&game, table.grid).with_given_turns();
        Self { game, watcher: Watcher::new(table), follower, time_secs: 0.0 }
    }

    /// Reads the next picture of the turn.
    ///
    /// # Errors
    /// If the game has outgrown the limits of the rules.
    pub fn see(&mut self, picture: &Picture) -> Result<Sighting, Refusal> {
        self.time_secs += SECS_APART;
        let sighting = self.watcher.still(picture, self.time_secs);
        let proposals = self.follower.observe(&self.game, &sighting);
        self.carry_out(proposals).map(|()| sighting)
    }

    /// Gives every ship its best reading, marked if it is unsure, and begins the next turn.
    ///
    /// # Errors
    /// If the game has outgrown the limits of the rules.
    pub fn end_turn(&mut self) -> Result<(), Refusal> {
        let proposals = self.follower.close_turn(&self.game);
        self.carry_out(proposals)
    }

    fn carry_out(&mut self, proposals: Vec<Proposal>) -> Result<(), Refusal> {
        proposals.iter().flatten().try_for_each(|command| self.game.apply(command).map(drop))
    }
}
