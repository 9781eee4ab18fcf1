//! What sides that play on separate screens need to know of each other.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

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
    /// Where orders are secret, the one screen that may see each side's.
    holders: BTreeMap<String, Holder>,
    /// The phones that have lost their side. Each would otherwise take it straight back.
    released: BTreeSet<Holder>,
    last_serial: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Holder {
    Computer,
    /// With a number that only that phone knows.
    Phone(u64),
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
    pub fn holder_of(&self, side: &str) -> Option<Holder> {
        self.holders.get(side).copied()
    }

    pub fn side_held_by(&self, holder: Holder) -> Option<&str> {
        self.holders.iter().find(|(_, each)| **each == holder).map(|(side, _)| side.as_str())
    }

    pub fn was_released(&self, holder: Holder) -> bool {
        self.released.contains(&holder)
    }

    /// The computer may hold several sides, and a phone only one.
    pub fn may_hold(&self, side: &str, holder: Holder) -> bool {
        match self.holder_of(side) {
            Some(present) => present == holder,
            None => holder == Holder::Computer || !self.was_released(holder) && self.side_held_by(holder).is_none(),
        }
    }

    pub(super) fn hold(&mut self, side: &str, holder: Holder) {
        self.holders.insert(side.to_owned(), holder);
    }

    pub(super) fn release(&mut self, side: &str) {
        self.released.extend(self.holders.remove(side).filter(|holder| *holder != Holder::Computer));
    }

    /// A side that has been renamed, or has lost its last ship, would keep its phone from every other.
    pub(super) fn forget_holders_but(&mut self, sides: &[&str]) {
        self.holders.retain(|side, _| sides.contains(&side.as_str()));
    }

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
