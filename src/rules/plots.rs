//! Secret orders. They are kept beside the history, and enter it all at once when they are revealed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Command, Game, Refusal, ShipId, Turn};

/// No side writes nearly so many orders in a turn. The limit keeps them within the header of a save.
const MOST_COMMANDS: usize = 2_000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plots {
    /// The turn that they are for. In any other they count as empty.
    turn: u32,
    sides: BTreeMap<String, Plot>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Plot {
    /// One for each gesture, so that each can be undone.
    steps: Vec<Vec<Command>>,
    /// The id of the first craft that the steps launch. Another side's craft may well have the same.
    first_launched: u32,
    is_ready: bool,
}

impl Plots {
    pub fn is_ready(&self, turn: &Turn, side: &str) -> bool {
        self.of(turn, side).is_some_and(|plot| plot.is_ready)
    }

    /// The sides that have ships to move, and have not said that they are ready.
    pub fn awaited<'a>(&self, turn: &'a Turn) -> Vec<&'a str> {
        turn.sides().into_iter().filter(|side| !self.is_ready(turn, side)).collect()
    }

    /// A side's steps as they would be carried out in `game`, which they change. One that no longer fits is left out.
    pub fn play(&self, side: &str, game: &mut Game) -> Vec<Vec<Command>> {
        let Some(plot) = self.of(game.now(), side) else { return Vec::new() };
        let first_id = game.next_id().0;
        let play_step = |step: &Vec<Command>| {
            let mut trial = game.clone();
            let play_command = |command: &Command| {
                let command = plot.renumbered(command.clone(), first_id, trial.now());
                trial.apply(&command).ok().map(|_| command)
            };
            let commands: Vec<Command> = step.iter().map(play_command).collect::<Option<_>>()?;
            *game = trial;
            Some(commands)
        };
        plot.steps.iter().filter_map(play_step).collect()
    }

    /// Every side's orders, with the ships that have none left to coast.
    pub fn revealed(&self, game: &Game) -> Vec<Command> {
        let mut after = game.clone();
        let mut commands: Vec<Command> =
            game.now().sides().into_iter().flat_map(|side| self.play(side, &mut after).concat()).collect();
        commands.extend(after.now().unmoved().next().map(|_| Command::CoastTheRest));
        commands
    }

    /// # Errors
    /// If the rules refuse a command, or it is not for one of the side's own ships. Nothing has then changed.
    pub fn add_step(&mut self, game: &Game, side: &str, commands: Vec<Command>) -> Result<(), Refusal> {
        let mut private = game.clone();
        let mut steps = self.play(side, &mut private);
        for command in &commands {
            let ship = command.subject().and_then(|ship| private.now().ship(ship));
            if ship.is_none_or(|ship| ship.profile.side != side) {
                return Err(Refusal::OrdersAreSecret);
            }
            private.apply(command)?;
        }
        steps.push(commands);
        super::limits::at_most("number of secret orders", steps.iter().map(Vec::len).sum(), MOST_COMMANDS)?;
        *self.open_plot(game.now(), side)? = Plot { steps, first_launched: game.next_id().0, is_ready: false };
        Ok(())
    }

    /// # Errors
    /// If the side is ready, or has plotted nothing.
    pub fn undo_step(&mut self, turn: &Turn, side: &str) -> Result<(), Refusal> {
        self.open_plot(turn, side)?.steps.pop().map(drop).ok_or(Refusal::NoChange)
    }

    pub fn set_ready(&mut self, turn: &Turn, side: &str, is_ready: bool) {
        self.entry(turn, side).is_ready = is_ready;
    }

    /// The orders stay, so that undoing their reveal gives each side its own back.
    pub fn note_revealed(&mut self) {
        self.sides.values_mut().for_each(|plot| plot.is_ready = false);
    }

    fn of(&self, turn: &Turn, side: &str) -> Option<&Plot> {
        if self.turn == turn.number() { self.sides.get(side) } else { None }
    }

    fn open_plot(&mut self, turn: &Turn, side: &str) -> Result<&mut Plot, Refusal> {
        if self.is_ready(turn, side) { Err(Refusal::OrdersAreIn) } else { Ok(self.entry(turn, side)) }
    }

    fn entry(&mut self, turn: &Turn, side: &str) -> &mut Plot {
        if self.turn != turn.number() {
            *self = Self { turn: turn.number(), sides: BTreeMap::new() };
        }
        self.sides.entry(side.to_owned()).or_default()
    }
}

impl Plot {
    /// Gives the craft that this plot launches the ids from `first_id` on, and names that are free in `turn`.
    fn renumbered(&self, mut command: Command, first_id: u32, turn: &Turn) -> Command {
        if let Some(ShipId(id)) = command.subject_mut()
            && let Some(number) = id.checked_sub(self.first_launched)
        {
            *id = first_id.saturating_add(number);
        }
        if let Command::Launch { profile, .. } = &mut command
            && turn.ship_named(&profile.name).is_some()
        {
            profile.name = turn.free_name(profile.name.trim_end_matches(|letter: char| letter.is_ascii_digit()));
        }
        command
    }
}
