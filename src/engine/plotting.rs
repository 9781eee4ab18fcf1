//! The engine's part in secret orders: keeping each side's, and revealing them all once all are ready.

use std::sync::Arc;

use super::effect::Rejection;
use super::event::PlotChange;
use super::sides::Holder;
use super::step::Engine;
use crate::overlay::Ink;
use crate::rules::Refusal;
use crate::text::counted;

impl Engine {
    /// A plot takes no revision and makes no announcement, since either would tell the other screens of it.
    pub(super) fn plot(&mut self, side: Option<&str>, change: PlotChange) -> Result<(), Rejection> {
        let (game, side) = (self.game().clone(), side.ok_or(Refusal::OrdersAreSecret)?);
        if !game.now().is_plotting() {
            return Err(Rejection::Stale);
        }
        let mut plots = self.snapshot.history.plots.clone();
        match change {
            PlotChange::Step(commands) => plots.add_step(&game, side, commands)?,
            PlotChange::Undo => plots.undo_step(game.now(), side)?,
            PlotChange::Ready(is_ready) => plots.set_ready(game.now(), side, is_ready),
        }
        if plots.awaited(game.now()).is_empty() {
            self.enter(&plots.revealed(&game))?;
            plots.note_revealed();
            match self.game().now().fights().len() {
                0 => self.announce(Ink::Good, "The orders are revealed."),
                fights => {
                    let fights = counted(fights, "fight", "fights");
                    self.announce(Ink::Warning, format!("The orders are revealed, with {fights}."));
                }
            }
        }
        Arc::make_mut(&mut self.snapshot.history).plots = plots;
        Ok(())
    }

    pub(super) fn hold(&mut self, side: Option<&str>, holder: Holder) -> Result<(), Rejection> {
        let sides = Arc::make_mut(&mut self.snapshot.sides);
        sides.forget_holders_but(&self.snapshot.history.game().now().sides());
        sides.hold(side.filter(|side| sides.may_hold(side, holder)).ok_or(Rejection::SideIsHeld)?, holder);
        Ok(())
    }

    /// Everyone is told, since this is also the way to look at another side's orders.
    pub(super) fn release(&mut self, side: &str) {
        Arc::make_mut(&mut self.snapshot.sides).release(side);
        self.announce(Ink::Warning, format!("{side} was released at the computer, and any screen can now take it."));
    }
}
