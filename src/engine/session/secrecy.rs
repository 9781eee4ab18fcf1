//! A screen's part in secret orders: seeing only its own, and taking turns at the one computer.

use std::sync::Arc;

use super::{Pending, Session};
use crate::engine::event::{GameIntent, PlotChange};
use crate::engine::sides::Holder;
use crate::rules::{Command, History, Ship, Turn};

impl Session {
    pub fn is_plotting(&self) -> bool {
        self.open_turn().is_plotting()
    }

    /// The sides that have yet to hand in their orders.
    pub fn awaited_plots(&self) -> Vec<&str> {
        self.snapshot.history.plots.awaited(self.open_turn())
    }

    /// Whether this screen's own side has handed in its orders.
    pub fn is_ready(&self) -> bool {
        self.side().is_some_and(|side| self.snapshot.history.plots.is_ready(self.open_turn(), side))
    }

    /// Whether one side has the computer to itself.
    pub fn is_seated(&self) -> bool {
        self.is_seated
    }

    pub fn holder_of(&self, side: &str) -> Option<Holder> {
        self.snapshot.sides.holder_of(side)
    }

    /// Whether this side could plot at the computer, which it cannot while a phone holds it.
    pub fn may_sit(&self, side: &str) -> bool {
        self.snapshot.sides.may_hold(side, Holder::Computer)
    }

    pub(super) fn can_plot_for(&self, ship: &Ship) -> bool {
        self.side() == Some(&ship.profile.side) && !self.is_ready()
    }

    /// Whether this side has plotted anything that it could undo.
    pub(super) fn has_plot(&self) -> bool {
        self.history.cursor() > self.snapshot.history.cursor()
    }

    /// The turn as every screen knows it.
    fn open_turn(&self) -> &Turn {
        self.snapshot.history.game().now()
    }

    pub(super) fn own_history(&self) -> Arc<History> {
        match self.side() {
            Some(side) if self.is_plotting() => Arc::new(self.snapshot.history.as_plotted_by(side)),
            _ => self.snapshot.history.clone(),
        }
    }

    /// Commands go into the plot if the other sides could tell anything of it from them.
    pub(super) fn secret_or_open(&self, commands: Vec<Command>) -> GameIntent {
        let rests_on_plot = |command: &Command| {
            let Some(ship) = command.subject().and_then(|ship| self.now().ship(ship)) else { return false };
            let mends_move = matches!(command, Command::Place { .. } | Command::Restate { .. });
            self.open_turn().ship(ship.id).is_none() || mends_move && ship.has_moved()
        };
        if self.is_plotting() && commands.iter().any(|command| command.is_manoeuvre() || rests_on_plot(command)) {
            GameIntent::Plot(PlotChange::Step(commands))
        } else {
            GameIntent::Commands(commands)
        }
    }

    /// Gives the computer to one side, or with `None` back to all.
    pub(super) fn sit(&mut self, side: Option<String>) -> Option<GameIntent> {
        self.side = side.filter(|side| self.is_plotting() && self.may_sit(side));
        (self.is_seated, self.past) = (self.side.is_some(), None);
        self.history = self.own_history();
        self.select(None);
        self.is_seated.then_some(GameIntent::Hold(Holder::Computer))
    }

    /// Covers the computer for the next side that has yet to plot there.
    pub(super) fn hand_over(&mut self) {
        let is_next = |side: &&str| self.side() != Some(side) && self.may_sit(side);
        let next = self.awaited_plots().into_iter().find(is_next).map(str::to_owned);
        self.sit(None);
        self.pending = next.map(Pending::Cover);
    }
}
