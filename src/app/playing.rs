//! Changing the game: commands, moves by hand, undo and redo.

use super::App;
use super::hazards::Warning;
use super::session::Pending;
use crate::overlay::Ink;
use crate::rules::{Command, Order, Refusal, ShipId};

impl App {
    /// Carries out commands as one step and saves the game. Does nothing when there is no game.
    ///
    /// # Errors
    /// The rules' refusal, which has not been shown to the player.
    pub fn command(&mut self, commands: &[Command]) -> Result<(), Refusal> {
        if let Some(session) = &mut self.session {
            session.history.apply_all(commands)?;
            self.game_changed();
        }
        Ok(())
    }

    /// Follows every change to the history, whoever made it.
    pub fn game_changed(&mut self) {
        let Some(session) = &mut self.session else { return };
        session.look_back(session.looking_back());
        let unmoved = |id| session.now().unmoved().any(|ship| ship.id == id);
        let still_open = match session.pending {
            Some(Pending::Overrule(ship, ..)) => unmoved(ship),
            Some(Pending::EndTurn) => session.now().unmoved().next().is_some(),
            Some(Pending::Hazard(ref warning)) => warning.is_about_unmoved_ships(session),
            None => false,
        };
        if !still_open {
            session.pending = None;
        }
        session.relaying.take_if(|guide| !guide.still_holds(&session.history));
        self.refresh_following();
        self.save();
        self.record_change();
    }

    pub(super) fn command_by_hand(&mut self, commands: &[Command]) {
        let Some(session) = &mut self.session else { return };
        if session.past.is_some() {
            return self.notify(Ink::Warning, "This is the past, which cannot be changed. Go back to now first.");
        }
        let warned = matches!(session.pending.take(), Some(Pending::Hazard(warning)) if warning.commands == commands);
        if let Some(warning) = Warning::about(session, commands).filter(|_| !warned) {
            return session.pending = Some(Pending::Hazard(warning));
        }
        let moves_on = |command: &Command| {
            matches!(command, Command::Move { .. } | Command::Coast { .. } | Command::CoastTheRest | Command::EndTurn)
        };
        match self.command(commands) {
            // With nothing selected the last ship to move has the focus, and the next click picks another.
            Ok(()) if commands.iter().any(moves_on) => self.select(None),
            Ok(()) | Err(Refusal::NoChange) => {}
            Err(refusal) => self.notify(Ink::Warning, refusal.to_string()),
        }
    }

    pub(super) fn move_by_hand(&mut self, ship: ShipId, order: Order) {
        let Some(session) = &mut self.session else { return };
        let command = Command::Move { ship, order: order.clone() };
        match session.history.game().decide(&command) {
            Err(refusal) if refusal.can_be_overruled() => {
                session.pending = Some(Pending::Overrule(ship, order, refusal))
            }
            _ => self.command_by_hand(&[command]),
        }
    }

    pub(super) fn ask_to_end_turn(&mut self) {
        let Some(session) = &mut self.session else { return };
        let asked = matches!(session.pending, Some(Pending::EndTurn));
        if asked || session.past.is_some() || session.now().unmoved().next().is_none() {
            self.command_by_hand(&[Command::EndTurn]);
        } else {
            session.pending = Some(Pending::EndTurn);
        }
    }

    pub(super) fn select(&mut self, ship: Option<ShipId>) {
        if let Some(session) = &mut self.session {
            (session.selected, session.pending) = (ship, None);
        }
    }

    pub(super) fn undo(&mut self) {
        let undone = self.session.as_mut().and_then(|session| Some(session.history.undo()?.text.clone()));
        self.announce_step("Undone", undone);
    }

    pub(super) fn redo(&mut self) {
        let redone = self.session.as_mut().and_then(|session| Some(session.history.redo()?.text.clone()));
        self.announce_step("Redone", redone);
    }

    fn announce_step(&mut self, verb: &str, step: Option<String>) {
        if let Some(text) = step {
            self.select(None);
            // What has just changed is the present, so that is what must be on screen.
            self.session.iter_mut().for_each(|session| session.look_back(None));
            self.game_changed();
            self.notify(Ink::Plain, format!("{verb}: {text}"));
        }
    }
}
