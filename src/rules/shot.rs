//! Lines of fire, between ships or between any two hexes.

use super::painted::HexMap;
use super::{Feature, Length, Ship, ShipId, Terrain, Turn, WeaponInReach, limits};
use crate::geometry::{Angle, Hex};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SightStatus {
    Clear,
    /// One of the two lines meets an obstacle.
    Grazed,
    Blocked,
}

impl SightStatus {
    pub fn name(self) -> &'static str {
        match self {
            Self::Clear => "clear",
            Self::Grazed => "grazed",
            Self::Blocked => "blocked",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blocker {
    Rock,
    Planet,
    Ship(ShipId),
}

/// A hex on a line of fire.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Waypoint {
    pub hex: Hex,
    pub from_shooter: u32,
    pub from_target: u32,
}

/// What lies between two hexes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sight {
    pub range: u32,
    pub status: SightStatus,
    /// Where the shot ends, or what it grazes.
    pub obstacle: Option<(Waypoint, Blocker)>,
    /// The dust that either line passes through before it stops, nearest the shooter first.
    pub cover: Vec<Waypoint>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shot {
    pub from: ShipId,
    pub to: ShipId,
    pub sight: Sight,
    /// In steps on the grid, and by tape without it.
    pub distance: Length,
    pub relative_speed: Length,
    pub out_of_range: bool,
    pub out_of_arc: bool,
    /// All things considered, under the house rules.
    pub may_fire: bool,
    /// In the ship's order, whatever blocks the line.
    pub weapons: Vec<WeaponInReach>,
}

/// A shot that has been fired, with the damage that the players rolled for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Volley {
    pub from: ShipId,
    pub to: ShipId,
    pub damage: u32,
}

impl Volley {
    pub fn involves(&self, ship: ShipId) -> bool {
        self.from == ship || self.to == ship
    }

    /// The target's damage afterwards.
    pub fn added_to(&self, damage: u32) -> u32 {
        (damage + self.damage).min(limits::HIT_BOXES)
    }
}

impl Terrain {
    /// What lies between two hexes when there are no ships.
    pub fn sight(&self, from: Hex, to: Hex) -> Sight {
        self.sight_past(&HexMap::default(), from, to)
    }

    fn sight_past(&self, ships: &HexMap<ShipId>, from: Hex, to: Hex) -> Sight {
        let range = from.distance(to);
        let between = if self.is_empty() && ships.is_empty() { 0 } else { range.saturating_sub(1) };
        let mut stops: [Option<(Waypoint, Blocker)>; 2] = [None; 2];
        let mut cover = Vec::new();
        for (from_shooter, hexes) in (1..=between).zip(from.lines_to(to)) {
            for hex in &hexes[..if hexes[0] == hexes[1] { 1 } else { 2 }] {
                let waypoint = Waypoint { hex: *hex, from_shooter, from_target: range - from_shooter };
                let feature = self.feature_at(*hex);
                let blocker = match feature {
                    _ if self.planet_at(*hex).is_some() => Some(Blocker::Planet),
                    Some(Feature::Rock) => Some(Blocker::Rock),
                    _ => ships.get(hex).copied().map(Blocker::Ship),
                };
                let reaches = [0, 1].map(|line| stops[line].is_none() && hexes[line] == *hex);
                match blocker {
                    Some(by) => {
                        (0..2).filter(|line| reaches[*line]).for_each(|line| stops[line] = Some((waypoint, by)))
                    }
                    None if feature == Some(Feature::Dust) && reaches.contains(&true) => cover.push(waypoint),
                    None => {}
                }
            }
            if stops.iter().all(Option::is_some) {
                break;
            }
        }
        let (status, obstacle) = match stops {
            [None, None] => (SightStatus::Clear, None),
            [Some(first), Some(second)] if second.0.from_shooter > first.0.from_shooter => {
                (SightStatus::Blocked, Some(second))
            }
            [Some(first), Some(_)] => (SightStatus::Blocked, Some(first)),
            [first, second] => (SightStatus::Grazed, first.or(second)),
        };
        Sight { range, status, obstacle, cover }
    }
}

impl Turn {
    /// What lies between any two hexes, with ships in the way if the house rules say so.
    pub fn sight(&self, from: Hex, to: Hex) -> Sight {
        self.terrain.sight_past(&self.blocking_ships(), from, to)
    }

    /// The enemies that a ship might declare a shot at.
    pub fn targets<'a>(&'a self, shooter: &'a Ship) -> impl Iterator<Item = &'a Ship> {
        let armed = !shooter.removed && !shooter.profile.kind.is_missile();
        self.ships().filter(move |target| armed && target.is_enemy_of(shooter))
    }

    /// A ship's shots from where everything is now. Where shots are hidden, only those declared.
    pub fn shots_from(&self, shooter: &Ship) -> Vec<Shot> {
        self.shots_at(shooter, self.targets(shooter))
    }

    /// The same, at only some of its targets.
    pub fn shots_at<'a>(&self, shooter: &Ship, targets: impl Iterator<Item = &'a Ship>) -> Vec<Shot> {
        self.shots_past(&self.blocking_ships(), shooter, targets)
    }

    /// Every ship's shots.
    pub fn shots(&self) -> impl Iterator<Item = Shot> + '_ {
        let blocking = self.blocking_ships();
        self.ships().flat_map(move |shooter| self.shots_past(&blocking, shooter, self.targets(shooter)))
    }

    fn shots_past<'a>(
        &self,
        blocking: &HexMap<ShipId>,
        shooter: &Ship,
        targets: impl Iterator<Item = &'a Ship>,
    ) -> Vec<Shot> {
        let rules = &self.rules;
        let (from, state) = (shooter.hex(), shooter.state());
        let (facing, weapons) = (if rules.facing { state.facing } else { None }, &shooter.profile.weapons);
        let shot_at = |target: &Ship| {
            let sight = self.terrain.sight_past(blocking, from, target.hex());
            let distance = rules.length(target.at() - state.at);
            let counted = if rules.range_by_tape { distance } else { Length::of_hexes(sight.range) };
            let way = target.at() - state.at;
            let (out_of_range, out_of_arc, in_reach) = if weapons.is_empty() {
                let most = rules.weapon_range_of(&shooter.profile).map(Length::of_hexes);
                let out_of_arc = rules.fire_arc.zip(facing).is_some_and(|(arc, facing)| !arc.holds(facing, way));
                (most.is_some_and(|most| counted > most), out_of_arc, Vec::new())
            } else {
                let bearing = if sight.range > 0 { facing.map(|facing| Angle::between(facing, way)) } else { None };
                let banded = |index: usize| Some(WeaponInReach { index, band: weapons[index].band_at(counted)? });
                let mut in_reach: Vec<WeaponInReach> = (0..weapons.len()).filter_map(banded).collect();
                let out_of_range = in_reach.is_empty();
                in_reach.retain(|it| weapons[it.index].covers(bearing));
                (out_of_range, !out_of_range && in_reach.is_empty(), in_reach)
            };
            let gets_through = match sight.status {
                SightStatus::Clear => true,
                SightStatus::Grazed => rules.grazed_shots_fire,
                SightStatus::Blocked => false,
            };
            Shot {
                from: shooter.id,
                to: target.id,
                sight,
                distance,
                relative_speed: rules.length(target.state().velocity - state.velocity),
                out_of_range,
                out_of_arc,
                may_fire: gets_through && !out_of_range && !out_of_arc,
                weapons: in_reach,
            }
        };
        let shown = |target: &&Ship| !rules.hidden_shots || self.is_declared(shooter.id, target.id);
        targets.filter(shown).map(shot_at).collect()
    }

    fn blocking_ships(&self) -> HexMap<ShipId> {
        let blocks = |ship: &&Ship| self.rules.ships_block && !ship.profile.kind.is_missile();
        self.ships().filter(blocks).map(|ship| (ship.hex(), ship.id)).collect()
    }
}
