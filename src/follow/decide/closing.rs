//! What becomes of one ship when its turn ends.

use super::verdict::Decider;
use super::wording::order_of;
use crate::follow::hypotheses::hypothesis::{Hypothesis, Leg, Stage};
use crate::follow::movement::course::{has_marker, is_at_rest};
use crate::follow::priors::PRIORS;
use crate::follow::track::Presence;
use crate::follow::warning::Fit;
use crate::rules::{Command, Order};

impl Decider<'_> {
    /// What the ship will do if the turn ends now, when it has not moved.
    pub fn default_order(&self) -> Order {
        let (turn, start) = (self.game.now(), &self.ship.start);
        let seen = self.track.best().filter(|_| !self.track.is_overridden());
        let stands_still = |hypothesis: &Hypothesis| {
            hypothesis.key.stage == Stage::Rest && !hypothesis.key.lifted && hypothesis.evidence.marker.is_none()
        };
        match seen {
            _ if self.track.seems_stopped(self.ship) => Order::to(start.at),
            Some(hypothesis) if hypothesis.key.has_moved() && hypothesis.key.leg == Leg::ThisTurn => {
                let unsure = !self.track.is_sure() || self.is_on_weak_ground(Some(hypothesis));
                Order { doubts: unsure.into(), ..order_of(hypothesis, turn, self.grid).overruled() }
            }
            Some(hypothesis)
                if stands_still(hypothesis)
                    && self.track.presence == Presence::Found
                    && !is_at_rest(self.ship)
                    && turn.check_reach(self.ship, start.at).is_ok() =>
            {
                Order::to(start.at)
            }
            // A ship that nothing shows in its place is only guessed to have coasted.
            Some(hypothesis) if hypothesis.key.lifted || hypothesis.evidence.own_pieces_unseen() => {
                Order { doubts: (self.track.presence != Presence::Expected).into(), ..Order::to(start.marker()) }
            }
            _ => Order::to(start.marker()),
        }
    }

    /// The ship's move in a turn that is known to be over, if the game does not have it already.
    /// `stale` says that the table may have changed since it was last seen.
    pub fn closing_command(&self, stale: bool) -> Option<Command> {
        let (turn, track, ship) = (self.game.now(), self.track, self.ship);
        let best = track.best().filter(|best| best.key.has_moved());
        let agrees = track.agrees(ship, self.grid);
        let stays_at_rest = agrees && is_at_rest(ship) && best.is_none() && track.is_sure() && self.is_seen_to_stay();
        let sure = stays_at_rest || best.is_some_and(|best| self.is_sure_at_last(best, agrees));
        let was_firm = agrees && ship.has_moved() && !ship.is_unsure() && self.fit != Fit::OtherGame;
        let unsure = !sure || stale && !ship.has_moved() || self.is_on_weak_ground(best) && !was_firm;
        match (best, &ship.moved) {
            (Some(best), made) if !agrees && (sure || made.as_ref().is_none_or(|made| !made.doubts.is_empty())) => {
                Some(self.command(Order { doubts: unsure.into(), ..order_of(best, turn, self.grid).overruled() }))
            }
            (_, None) => Some(self.command(Order { doubts: unsure.into(), ..Order::to(ship.start.marker()) })),
            (_, Some(made)) if !made.doubts.is_empty() == unsure => None,
            (_, Some(_)) => Some(Command::SetUnsure { turn: turn.number(), ship: ship.id, doubts: unsure.into() }),
        }
    }

    /// A piece that cannot be made out may leave as invisibly as it lay. A faint one counts only on unchanged ground.
    fn is_seen_to_stay(&self) -> bool {
        let Some(piece) = self.track.best().and_then(|best| best.evidence.ship_piece()) else { return false };
        let changed = self.track.last_known.and_then(|last| self.tracker.changed(last.footprint, last.moment));
        self.tracker.pieces[piece].last_confidence() >= PRIORS.plainly_seen
            || changed.is_none_or(|share| share < PRIORS.untouched_share)
    }

    fn is_sure_at_last(&self, best: &Hypothesis, agrees: bool) -> bool {
        let turn = self.game.now();
        let was_sure = agrees && self.ship.has_moved() && !self.ship.is_unsure();
        let marker_unseen =
            best.evidence.marker.or(best.key.place.marker).is_none() && best.key.to != self.ship.start.at;
        let marker_matters = has_marker(turn, self.ship) && !turn.rules().grid;
        let legal = turn.check_reach(self.ship, best.key.to).is_ok();
        let undisputed = self.disputing_marker(best).is_none();
        (was_sure || self.track.is_sure() && legal && undisputed) && !(marker_unseen && marker_matters)
    }

    /// Whether the move is in doubt for a reason that no question about it would settle.
    pub fn is_on_weak_ground(&self, best: Option<&Hypothesis>) -> bool {
        self.fit != Fit::Fits || self.track.presence == Presence::Missing || self.rests_on_a_guess(best)
    }

    /// A velocity is only as sure as the place it was measured from, unless the new marker bears it out.
    fn rests_on_a_guess(&self, best: Option<&Hypothesis>) -> bool {
        let turn = self.game.now();
        let before = self.game.turn(turn.number() - 1).and_then(|before| before.ship(self.ship.id)?.moved.as_ref());
        let course = self.track.course(turn, self.ship, self.grid, Leg::ThisTurn);
        let borne_out = |best: &Hypothesis| {
            let marker = best.evidence.marker.or(best.key.place.marker);
            // A place that was worked out from the marker alone is bound to agree with it.
            best.evidence.ship_piece().is_some()
                && marker.is_some_and(|marker| marker.at.distance(course.target(best.key.to)) < PRIORS.close_enough_mm)
        };
        before.is_some_and(|made| !made.doubts.is_empty()) && !best.is_some_and(borne_out)
    }
}
