//! Lines of fire, between ships or between any two hexes.

use super::painted::HexMap;
use super::{Feature, Length, Ship, ShipId, Terrain, Turn};
use crate::geometry::Hex;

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
        self.shots_past(&self.blocking_ships(), shooter)
    }

    /// Every ship's shots.
    pub fn shots(&self) -> impl Iterator<Item = Shot> + '_ {
        let blocking = self.blocking_ships();
        self.ships().flat_map(move |shooter| self.shots_past(&blocking, shooter))
    }

    fn shots_past(&self, blocking: &HexMap<ShipId>, shooter: &Ship) -> Vec<Shot> {
        let rules = &self.rules;
        let (from, state) = (shooter.hex(), shooter.state());
        let arc = if rules.facing { rules.fire_arc.zip(state.facing) } else { None };
        let shot_at = |target: &Ship| {
            let sight = self.terrain.sight_past(blocking, from, target.hex());
            let distance = rules.length(target.at() - state.at);
            let counted = if rules.range_by_tape { distance } else { Length::of_hexes(sight.range) };
            let out_of_range =
                rules.weapon_range_of(&shooter.profile).is_some_and(|most| counted > Length::of_hexes(most));
            let out_of_arc = arc.is_some_and(|(arc, facing)| !arc.holds(facing, target.at() - state.at));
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
            }
        };
        let shown = |target: &&Ship| !rules.hidden_shots || self.is_declared(shooter.id, target.id);
        self.targets(shooter).filter(shown).map(shot_at).collect()
    }

    fn blocking_ships(&self) -> HexMap<ShipId> {
        let blocks = |ship: &&Ship| self.rules.ships_block && !ship.profile.kind.is_missile();
        self.ships().filter(blocks).map(|ship| (ship.hex(), ship.id)).collect()
    }
}
