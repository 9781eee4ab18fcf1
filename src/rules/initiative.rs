//! Whose go it is, where a house rule has the sides take turns.

use super::{MoveOrder, Ship, Turn};

impl Turn {
    /// The side that moves first in this turn: the one that the players have named, or else the one that did.
    pub fn initiative(&self) -> Option<&str> {
        self.named_initiative().or_else(|| Some(&self.movers().next()?.profile.side))
    }

    /// The initiative, only if the players have named it and that side still has ships.
    pub fn named_initiative(&self) -> Option<&str> {
        self.initiative.as_deref().filter(|side| self.ships.iter().any(|ship| ship.profile.side == *side))
    }

    /// Whether the sides take turns, and nothing says yet which begins.
    pub fn lacks_initiative(&self) -> bool {
        self.rules.order.takes_turns() && self.initiative().is_none() && self.sides().len() > 1
    }

    /// The side that should move next, counting only the unmoved ships for which `is_awaited` holds.
    pub fn side_to_move(&self, is_awaited: impl Fn(&Ship) -> bool) -> Option<&str> {
        let mut sides = self.sides();
        let place_of = |side: &str| sides.iter().position(|each| *each == side);
        let first = match (self.rules.order, self.movers().next_back()) {
            (MoveOrder::Free | MoveOrder::Secret, _) => return None,
            (MoveOrder::ShipByShip, Some(last)) => place_of(&last.profile.side)? + 1,
            (MoveOrder::ShipByShip | MoveOrder::SideBySide, _) => place_of(self.initiative()?).unwrap_or(0),
        };
        sides.rotate_left(first);
        sides.into_iter().find(|side| self.unmoved().any(|ship| ship.profile.side == *side && is_awaited(ship)))
    }

    /// Whether the sides are writing secret orders, none of which has been revealed.
    pub fn is_plotting(&self) -> bool {
        self.rules.order == MoveOrder::Secret
            && self.movers.is_empty()
            && self.result.is_none()
            && self.ships().next().is_some()
    }
}
