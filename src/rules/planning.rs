//! Looking ahead: what a move would bring, and what another path would change.

use std::collections::BTreeSet;

use super::{Order, Path, Refusal, Ship, ShipId, State, Turn, limits};
use crate::geometry::{Hex, Position};

impl Turn {
    /// This turn as it would be if a ship carried out an order. It shows no shot that the house rules hide.
    ///
    /// # Errors
    /// Why the order cannot be carried out.
    pub fn supposing(&self, ship: &Ship, order: &Order) -> Result<Self, Refusal> {
        let mut turn = Self { declared: BTreeSet::new(), ..self.clone() };
        turn.set_move(ship.id, Some(self.plan(ship, order)?));
        Ok(turn)
    }

    /// Where a ship would be after each further move without thrust, starting with its drift marker.
    pub fn drift_ahead<'a>(&'a self, ship: &'a Ship) -> impl Iterator<Item = Position> + 'a {
        let coast =
            move |state: &State| limits::check_state(state).ok().map(|()| self.arrival(ship, state, state.marker()));
        std::iter::successors(Some(*ship.state()), coast).skip(1).map(|state| state.at)
    }

    /// The enemies whose courses a ship's own crosses, by assault or by missile.
    pub fn enemies_met<'a>(&'a self, ship: &'a Ship) -> impl Iterator<Item = &'a Ship> {
        let course: BTreeSet<Hex> = self.passes(ship).collect();
        self.enemies_of(ship).filter(move |enemy| {
            self.passes(enemy).any(|hex| course.contains(&hex)) || self.clipped_crossing(ship, enemy).is_some()
        })
    }

    /// The enemies still to move that could cross a ship's course, and do not already.
    pub fn threats(&self, ship: &Ship) -> Vec<ShipId> {
        let course: Vec<Hex> = self.passes(ship).collect();
        let could_cross = |enemy: &&Ship| {
            let from = enemy.start.at.hex();
            let counts = |hex: &&Hex| self.start_counts(enemy) || **hex != from;
            let on_the_way = |to: Hex, hex: &Hex| from.distance(*hex) + hex.distance(to) == from.distance(to);
            self.reach(enemy).into_iter().any(|to| course.iter().filter(counts).any(|hex| on_the_way(to, hex)))
        };
        let is_apart = |enemy: &&Ship| !enemy.has_moved() && !self.passes(enemy).any(|hex| course.contains(&hex));
        self.enemies_of(ship).filter(is_apart).filter(could_cross).map(|enemy| enemy.id).collect()
    }

    /// Each enemy whose meeting with a ship rests on its path, with a path as short that has the other outcome.
    pub fn path_options<'a>(&'a self, ship: &'a Ship) -> impl Iterator<Item = PathOption> + 'a {
        let present =
            ship.moved.as_ref().map(|made| &made.path).filter(|path| self.rules.grid && path.has_alternatives());
        self.enemies_of(ship).filter_map(move |enemy| {
            let (from, present) = (ship.start.at.hex(), present?);
            let theirs: BTreeSet<Hex> = self.passes(enemy).collect();
            let start = self.start_counts(ship).then_some(from);
            let crosses = |path: &Path| start.into_iter().chain(path.hexes(from)).any(|hex| theirs.contains(&hex));
            let meets = !crosses(present);
            let path = if meets {
                theirs.iter().filter(|hex| **hex != from).find_map(|hex| present.bent_through(from, *hex))?
            } else {
                present.bent_around(from, &theirs)
            };
            (crosses(&path) == meets).then_some(PathOption { enemy: enemy.id, meets, path })
        })
    }

    /// Those whose courses it matters to cross.
    fn enemies_of<'a>(&'a self, ship: &'a Ship) -> impl Iterator<Item = &'a Ship> {
        let matters =
            move |other: &Ship| self.rules.assaults || [ship, other].iter().any(|it| it.profile.kind.is_missile());
        self.ships.iter().filter(move |other| other.is_enemy_of(ship) && matters(other))
    }
}

/// Another path that a move could take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PathOption {
    pub enemy: ShipId,
    /// Whether it crosses that enemy's course. The present path does the opposite.
    pub meets: bool,
    pub path: Path,
}
