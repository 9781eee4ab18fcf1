//! What sides that play on separate screens need to know of each other.

use std::collections::BTreeMap;

use super::ownership::sides_in;
use crate::rules::{Command, Fact, Game, Phrase, ShipId, Step};

/// Older messages are dropped, since nobody may be there to read them.
const MOST_MESSAGES: usize = 24;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sides {
    /// The oldest comes first.
    pub messages: Vec<Message>,
    /// The ship that each side last picked to move by hand. It may have moved since.
    pub in_hand: BTreeMap<String, ShipId>,
    last_serial: u64,
}

/// Something that one side is told of another's doing.
#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub serial: u64,
    pub side: String,
    pub phrase: Phrase,
    /// Whether it stays until that side has seen it, as the loss of a move does.
    pub lasts: bool,
    turn: u32,
}

impl Sides {
    /// `by` is the side that did it, or `None` for the computer.
    pub(super) fn tell_of_commands(&mut self, commands: &[Command], step: &Step, by: Option<&str>, game: &Game) {
        let bends_the_rules = |command: &Command| match command {
            Command::Move { order, .. } => order.overrule,
            Command::Place { .. } | Command::Correct { .. } | Command::Restate { .. } => true,
            Command::TakeBack { .. } | Command::ChoosePath { .. } | Command::Declare { .. } => true,
            _ => false,
        };
        if !commands.iter().any(bends_the_rules) {
            return;
        }
        let takes_back = step.facts.iter().any(|fact| matches!(fact, Fact::TakenBack { .. }));
        let changed = sides_in(step, game);
        for side in game.now().sides().into_iter().filter(|side| by != Some(side)) {
            self.tell(side, step.phrase.clone(), takes_back && changed.contains(side), game);
        }
    }

    /// `before` is the game with the step still done.
    pub(super) fn tell_of_undo(&mut self, step: &Step, by: Option<&str>, before: &Game) {
        let who = by.map_or("Undone at the computer: ".to_owned(), |by| format!("Undone by {by}: "));
        for side in sides_in(step, before).into_iter().filter(|side| by != Some(side)) {
            self.tell(side, Phrase::from(who.as_str()).then(step.phrase.clone()), true, before);
        }
    }

    pub(super) fn note_seen(&mut self, serial: u64) {
        self.messages.retain(|message| message.serial != serial);
    }

    pub(super) fn note_in_hand(&mut self, side: &str, ship: Option<ShipId>) {
        match ship {
            Some(ship) => self.in_hand.insert(side.to_owned(), ship),
            None => self.in_hand.remove(side),
        };
    }

    /// A message lasts to the end of the turn after its own, by when the table has long moved on.
    pub(super) fn note_new_turn(&mut self, turn: u32) {
        self.in_hand.clear();
        self.messages.retain(|message| message.turn + 1 >= turn);
    }

    fn tell(&mut self, side: &str, phrase: Phrase, lasts: bool, game: &Game) {
        self.last_serial += 1;
        let (serial, turn) = (self.last_serial, game.now().number());
        self.messages.push(Message { serial, side: side.to_owned(), phrase, lasts, turn });
        if self.messages.len() > MOST_MESSAGES {
            self.messages.remove(self.messages.iter().position(|message| !message.lasts).unwrap_or(0));
        }
    }
}
