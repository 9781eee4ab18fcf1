//! This turn's assaults and missile strikes as one list, for the players to work through.

use serde::{Deserialize, Serialize};

use super::{Ship, ShipId, Turn};
use crate::geometry::Hex;

/// Names a fight within its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FightKey {
    /// The missile and its target, or the two in an assault in the order in which they joined the game.
    pub ships: [ShipId; 2],
    /// The least of its hexes, since two ships may meet twice.
    pub hex: Hex,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FightKind {
    Assault,
    /// In nothing but the hex where both began the turn.
    ContinuedAssault,
    Strike,
}

impl FightKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Assault => "Assault",
            Self::ContinuedAssault => "Continued assault",
            Self::Strike => "Missile strike",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fight {
    pub key: FightKey,
    pub kind: FightKind,
    /// Never empty, and in the order in which the first ship passed through them.
    pub hexes: Vec<Hex>,
    /// Whether the players have ticked it off.
    pub done: bool,
}

impl Turn {
    /// The assaults, and then the strikes. Renaming or destroying a ship leaves their order as it is.
    pub fn fights(&self) -> Vec<Fight> {
        let fight = |kind, ships, hexes: Vec<Hex>| {
            let key = FightKey { ships, hex: hexes.iter().copied().min().unwrap_or_default() };
            Fight { key, kind, hexes, done: self.ticked_off.contains(&key) }
        };
        let assaults = |ship: &Ship| self.assaults_with(ship);
        let (traffic, mut fights) = (self.traffic(assaults), Vec::new());
        for ship in self.ships.iter().filter(|ship| assaults(ship)) {
            for (other, hexes) in self.meetings(ship, &traffic).filter(|(other, _)| ship.id < other.id) {
                for run in hexes.chunk_by(|a, b| a.distance(*b) == 1) {
                    let continued = run == [ship.start.at.hex()] && run == [other.start.at.hex()];
                    let kind = if continued { FightKind::ContinuedAssault } else { FightKind::Assault };
                    fights.push(fight(kind, [ship.id, other.id], run.to_vec()));
                }
            }
        }
        let strikes = self.strikes().into_iter();
        fights.extend(strikes.map(|strike| fight(FightKind::Strike, [strike.missile, strike.target], strike.hexes)));
        fights
    }

    /// Such as "Assault: R1 × B2", or "Missile strike: M1 → B2".
    pub fn name_of_fight(&self, fight: &Fight) -> String {
        let [first, second] = fight.key.ships.map(|id| self.name_of(id));
        format!("{}: {first} {} {second}", fight.kind.name(), if fight.kind == FightKind::Strike { '→' } else { '×' })
    }
}
