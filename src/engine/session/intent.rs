//! What a player does to the game on one screen, and how much of that the engine must hear of.

use super::hazards::HazardWarning;
use super::{Pending, Session};
use crate::engine::event::{GameIntent, PlotChange, QuestionId, Request};
use crate::engine::ownership::last_step_of;
use crate::follow::DeploymentEdit;
use crate::geometry::HexVector;
use crate::rules::{Command, History, Order, ShipId};

#[derive(Clone, Debug, PartialEq)]
pub enum PlayIntent {
    /// Commands that one undo reverses. If they would wreck a ship, the player is asked first.
    Commands(Vec<Command>),
    /// A move by hand. If it is out of reach, the player is asked whether to overrule.
    Move(ShipId, Order),
    /// Ends the turn, after asking about any ships that have not moved.
    EndTurn,
    Select(Option<ShipId>),
    /// Selects a ship, and says whether a click on the table is then to move it.
    Arm(ShipId, bool),
    /// Picks one of a ship's weapons, by its place among them, for its arc and bands to be drawn.
    ChooseWeapon(ShipId, usize),
    /// Asks how the game ended.
    Finish,
    /// Goes on with a game in which only one alliance is left.
    DeclineEnding,
    /// Hands in this side's secret orders, or takes them back.
    Ready(bool),
    /// Covers the computer until this side has it alone.
    Cover(String),
    /// Shows this side's secret orders at the computer, or with `None` hides them.
    Sit(Option<String>),
    Release(String),
    /// Drops the question, the look back or the selection, whichever is foremost.
    Cancel,
    /// On a side's own screen this undoes that side's last step, and asks before it touches any other.
    Undo,
    /// Undoes the last step, whoever's it is.
    UndoLast,
    /// Puts away the message with this serial.
    Seen(u64),
    Redo,
    /// Shows the game as it was after so many steps, or with `None` as it is now.
    LookBack(Option<usize>),
    Shift(HexVector),
    Relay(Option<usize>),
    Answer(QuestionId, usize),
    CheckTable,
    TableIsRight,
    Deploy,
    EditDeployment(DeploymentEdit),
    PlayOn(Vec<Command>),
}

impl From<Command> for PlayIntent {
    fn from(command: Command) -> Self {
        Self::Commands(vec![command])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("This is the past, which cannot be changed. Go back to now first.")]
pub struct LookingBack;

impl Session {
    /// Does the part of `intent` that is this screen's own, and returns what the engine is to be asked.
    ///
    /// # Errors
    /// If it would change the game while the past is on show.
    pub fn take(&mut self, intent: PlayIntent) -> Result<Option<Request>, LookingBack> {
        let wanted = match intent {
            PlayIntent::Commands(commands) => self.once_warned(commands)?,
            PlayIntent::Move(ship, order) => self.move_by_hand(ship, order)?,
            PlayIntent::EndTurn => self.end_turn()?,
            PlayIntent::Select(ship) => {
                self.select(ship);
                None
            }
            PlayIntent::Arm(ship, is_armed) => {
                self.select(Some(ship));
                self.is_armed = is_armed;
                None
            }
            PlayIntent::ChooseWeapon(ship, index) => {
                self.weapon = Some((ship, index));
                None
            }
            PlayIntent::Finish => {
                (self.pending, self.past) = (Some(Pending::Finish), None);
                None
            }
            PlayIntent::DeclineEnding => {
                self.declined_ending = true;
                None
            }
            PlayIntent::Ready(is_ready) => {
                let request = self.request(GameIntent::Plot(PlotChange::Ready(is_ready)));
                self.select(None);
                if self.is_seated && is_ready {
                    self.hand_over();
                }
                return Ok(Some(request));
            }
            PlayIntent::Cover(side) => {
                self.pending = Some(Pending::Cover(side));
                None
            }
            PlayIntent::Sit(side) => self.sit(side),
            PlayIntent::Release(side) => Some(GameIntent::Release(side)),
            PlayIntent::Cancel => self.cancel(),
            PlayIntent::Undo => self.undo(),
            PlayIntent::UndoLast => Some(self.back_to_now(GameIntent::Undo)),
            PlayIntent::Redo => Some(self.back_to_now(GameIntent::Redo)),
            PlayIntent::LookBack(step) => {
                self.look_back(step);
                None
            }
            PlayIntent::Shift(_) | PlayIntent::PlayOn(_) | PlayIntent::TableIsRight if self.past.is_some() => {
                return Err(LookingBack);
            }
            PlayIntent::Shift(by) => Some(self.back_to_now(GameIntent::Shift(by))),
            PlayIntent::Relay(stage) => Some(GameIntent::Relay(stage)),
            PlayIntent::Answer(question, choice) => Some(GameIntent::Answer { question, choice }),
            PlayIntent::CheckTable => Some(GameIntent::CheckTable),
            PlayIntent::TableIsRight => Some(GameIntent::TableIsRight),
            PlayIntent::Deploy => Some(GameIntent::Deploy),
            PlayIntent::EditDeployment(edit) => Some(GameIntent::EditDeployment(edit)),
            PlayIntent::Seen(serial) => Some(GameIntent::Seen(serial)),
            PlayIntent::PlayOn(commands) => Some(GameIntent::PlayOn(commands)),
        };
        Ok(wanted.map(|intent| self.request(intent)))
    }

    pub fn request(&self, intent: GameIntent) -> Request {
        Request { revision: self.revision(), intent, by: self.side.clone() }
    }

    fn undo(&mut self) -> Option<GameIntent> {
        if self.has_edited_deployment() {
            return Some(GameIntent::EditDeployment(DeploymentEdit::Undo));
        }
        if self.has_plot() {
            return Some(self.back_to_now(GameIntent::Plot(PlotChange::Undo)));
        }
        let Some(side) = &self.side else { return Some(self.back_to_now(GameIntent::Undo)) };
        if last_step_of(side, &self.history).is_some_and(|own| History::clone(&self.history).undo_step(own).is_ok()) {
            return Some(self.back_to_now(GameIntent::UndoOwn));
        }
        self.pending = self.history.done().last().cloned().map(Pending::Undo);
        None
    }

    fn once_warned(&mut self, commands: Vec<Command>) -> Result<Option<GameIntent>, LookingBack> {
        if self.past.is_some() {
            return Err(LookingBack);
        }
        let warned = matches!(self.pending.take(), Some(Pending::Hazard(warning)) if warning.commands == commands);
        if !warned && let Some(warning) = HazardWarning::about(self.history.game(), &self.mat, &commands) {
            self.pending = Some(Pending::Hazard(warning));
            return Ok(None);
        }
        let moves_on = |command: &Command| {
            matches!(command, Command::Move { .. } | Command::Coast { .. } | Command::CoastTheRest | Command::EndTurn)
                && self.history.game().decide(command).is_ok()
        };
        // With nothing selected the last ship to move has the focus, and the next click picks another.
        if commands.iter().any(moves_on) {
            self.select(None);
        }
        self.declined_ending |= commands == [Command::Finish(None)];
        Ok(Some(self.secret_or_open(commands)))
    }

    fn move_by_hand(&mut self, ship: ShipId, order: Order) -> Result<Option<GameIntent>, LookingBack> {
        let command = Command::Move { ship, order: order.clone() };
        match self.history.game().decide(&command) {
            Err(refusal) if refusal.can_be_overruled() => {
                self.pending = Some(Pending::Overrule(ship, order, refusal));
                Ok(None)
            }
            _ => self.once_warned(vec![command]),
        }
    }

    fn end_turn(&mut self) -> Result<Option<GameIntent>, LookingBack> {
        let asked = matches!(self.pending, Some(Pending::EndTurn));
        let must_wait = self.reason_to_wait().is_some();
        if asked || self.past.is_some() || !must_wait && self.now().unmoved().next().is_none() {
            self.once_warned(vec![Command::EndTurn])
        } else if !must_wait && self.following().is_some_and(|following| following.is_playing()) {
            Ok(Some(GameIntent::OfferToEndTurn))
        } else {
            self.pending = Some(Pending::EndTurn);
            Ok(None)
        }
    }

    fn cancel(&mut self) -> Option<GameIntent> {
        if self.pending.take().is_some() || self.past.take().is_some() {
            return None;
        }
        if self.relaying().is_some() {
            return Some(GameIntent::Relay(None));
        }
        self.selected = None;
        None
    }

    /// What is about to change is the present, so that is what must be on screen.
    fn back_to_now(&mut self, intent: GameIntent) -> GameIntent {
        self.select(None);
        self.past = None;
        intent
    }
}
