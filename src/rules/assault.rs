//! Where the courses of enemies cross. A ship that has not moved yet counts as standing in its hex.

use std::collections::{BTreeMap, BTreeSet};

use super::painted::HexMap;
use super::{Path, Ship, ShipId, Turn};
use crate::geometry::{Hex, Position};

/// A hex that ships of different sides both passed through.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assault {
    pub hex: Hex,
    /// Every ship that passed through, sorted by name.
    pub ships: Vec<ShipId>,
}

/// An unbroken run of hexes that two enemies share.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Engagement {
    /// Sorted by name.
    pub ships: [ShipId; 2],
    /// In the order in which the first ship passed through them.
    pub hexes: Vec<Hex>,
    /// It is only the hex in which both began the turn.
    pub continued: bool,
    /// Those of the two that had a path as short which keeps clear of the other.
    pub avoidable_by: Vec<ShipId>,
}

/// A missile that crossed an enemy's course.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strike {
    pub missile: ShipId,
    pub target: ShipId,
    /// In the order in which the missile passed through them.
    pub hexes: Vec<Hex>,
}

/// Who passed through each hex.
pub(super) struct Traffic<'a> {
    /// Each list is sorted by name.
    ships: BTreeMap<Hex, Vec<&'a Ship>>,
    /// For each ship, the hexes that count for it though its path does not step into them.
    clipped: BTreeMap<ShipId, Vec<Hex>>,
}

impl Turn {
    /// Whether a ship can be in an assault.
    pub(super) fn assaults_with(&self, ship: &Ship) -> bool {
        self.rules.assaults && !ship.profile.kind.is_missile()
    }

    /// The hex in which two courses cross by tape, if their paths share none. A course may only clip a hex's corner.
    pub(super) fn clipped_crossing(&self, ship: &Ship, other: &Ship) -> Option<Hex> {
        if self.rules.grid {
            return None;
        }
        let hex = Position::crossing([ship.start.at, ship.at()], [other.start.at, other.at()])?.hex();
        let counts = |ship: &Ship| {
            let is_straight =
                ship.moved.as_ref().is_some_and(|made| made.path == Path::straight(ship.start.at, ship.at()));
            is_straight && (self.start_counts(ship) || hex != ship.start.at.hex())
        };
        let share_a_hex = || self.passes(ship).any(|own| self.passes(other).any(|theirs| theirs == own));
        (counts(ship) && counts(other) && !share_a_hex()).then_some(hex)
    }

    /// The hexes of a ship's course that count for assaults.
    pub fn passes<'a>(&self, ship: &'a Ship) -> impl Iterator<Item = Hex> + use<'a> {
        ship.course().skip(usize::from(!self.start_counts(ship)))
    }

    /// Whether the hex in which a ship began the turn is among those that it [passes](Self::passes).
    pub(super) fn start_counts(&self, ship: &Ship) -> bool {
        self.rules.assault_from_start_hex && !self.just_struck.contains(&ship.id)
    }

    /// The missiles that now lie in a hex where they have struck.
    pub(super) fn missiles_ending_on_a_strike(&self) -> BTreeSet<ShipId> {
        let missiles = || self.ships().filter(|ship| ship.profile.kind.is_missile());
        let mut passers: HexMap<Vec<&Ship>> = missiles().map(|missile| (missile.hex(), Vec::new())).collect();
        if passers.is_empty() {
            return BTreeSet::new();
        }
        for ship in &self.ships {
            for hex in self.passes(ship) {
                if let Some(ships) = passers.get_mut(&hex) {
                    ships.push(ship);
                }
            }
        }
        let has_struck = |missile: &&Ship| match self.passes(missile).next() {
            Some(_) => passers[&missile.hex()].iter().any(|ship| ship.is_enemy_of(missile)),
            None => self.just_struck.contains(&missile.id),
        };
        missiles().filter(has_struck).map(|missile| missile.id).collect()
    }

    /// Sorted by hex.
    pub fn assaults(&self) -> Vec<Assault> {
        self.traffic(|ship| self.assaults_with(ship))
            .ships
            .into_iter()
            .filter(|(_, ships)| ships.iter().any(|ship| ship.is_enemy_of(ships[0])))
            .map(|(hex, ships)| Assault { hex, ships: ships.iter().map(|ship| ship.id).collect() })
            .collect()
    }

    /// The assaults, told pair by pair.
    pub fn engagements(&self) -> Vec<Engagement> {
        let fights = |ship: &Ship| self.assaults_with(ship);
        let traffic = self.traffic(fights);
        let mut engagements = Vec::new();
        for ship in self.ships.iter().filter(|ship| fights(ship)) {
            for (other, hexes) in self.meetings(ship, &traffic).filter(|(other, _)| ship.name() < other.name()) {
                let avoiders = [(ship, other), (other, ship)].into_iter().filter(|(a, b)| self.could_avoid(a, b));
                let avoidable_by: Vec<ShipId> = avoiders.map(|(avoider, _)| avoider.id).collect();
                engagements.extend(hexes.chunk_by(|a, b| a.distance(*b) == 1).map(|run| Engagement {
                    ships: [ship.id, other.id],
                    hexes: run.to_vec(),
                    continued: run == [ship.start.at.hex()] && run == [other.start.at.hex()],
                    avoidable_by: avoidable_by.clone(),
                }));
            }
        }
        engagements
    }

    pub fn strikes(&self) -> Vec<Strike> {
        let missiles: Vec<&Ship> = self.ships.iter().filter(|ship| ship.profile.kind.is_missile()).collect();
        let traffic = self.traffic(|_| !missiles.is_empty());
        let strikes_of = |missile: &Ship| -> Vec<Strike> {
            let met = self.meetings(missile, &traffic);
            met.map(|(target, hexes)| Strike { missile: missile.id, target: target.id, hexes }).collect()
        };
        missiles.iter().flat_map(|missile| strikes_of(missile)).collect()
    }

    pub(super) fn traffic(&self, counts: impl Fn(&Ship) -> bool) -> Traffic<'_> {
        let mut ships: Vec<&Ship> = self.ships.iter().filter(|ship| counts(ship)).collect();
        ships.sort_by_key(|ship| ship.name());
        let mut traffic = Traffic { ships: BTreeMap::new(), clipped: BTreeMap::new() };
        for (index, ship) in ships.iter().enumerate().take(if self.rules.grid { 0 } else { usize::MAX }) {
            for other in ships[..index].iter().filter(|other| other.is_enemy_of(ship)) {
                let Some(hex) = self.clipped_crossing(ship, other) else { continue };
                for clipper in [ship, other].into_iter().filter(|it| self.passes(it).all(|own| own != hex)) {
                    let clipped = traffic.clipped.entry(clipper.id).or_default();
                    clipped.extend((!clipped.contains(&hex)).then_some(hex));
                }
            }
        }
        for ship in ships {
            let clipped = traffic.clipped.get(&ship.id).into_iter().flatten().copied();
            self.passes(ship).chain(clipped).for_each(|hex| traffic.ships.entry(hex).or_default().push(ship));
        }
        traffic
    }

    /// Each enemy that a ship met, and the hexes that they share.
    pub(super) fn meetings<'a>(
        &self,
        ship: &Ship,
        traffic: &Traffic<'a>,
    ) -> impl Iterator<Item = (&'a Ship, Vec<Hex>)> + use<'a> {
        let mut met = BTreeMap::new();
        for hex in self.passes(ship).chain(traffic.clipped.get(&ship.id).into_iter().flatten().copied()) {
            for other in traffic.ships.get(&hex).into_iter().flatten().filter(|other| other.is_enemy_of(ship)) {
                met.entry(other.id).or_insert((*other, Vec::new())).1.push(hex);
            }
        }
        met.into_values()
    }

    fn could_avoid(&self, ship: &Ship, other: &Ship) -> bool {
        let barred: BTreeSet<Hex> = self.passes(other).collect();
        let (from, to) = (ship.start.at.hex(), ship.hex());
        let starts_clear = !self.start_counts(ship) || !barred.contains(&from);
        self.rules.grid && starts_clear && Path::exists_around(from, to, &barred)
    }
}
