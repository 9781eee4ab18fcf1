//! Assaults, strikes and shots in words, the same in the window and in the report.

use super::{
    Blocker, Engagement, Length, Notation, Ship, ShipId, Shot, Sight, SightStatus, Strike, Turn, Volley, Waypoint,
};
use crate::geometry::Hex;

impl Turn {
    pub fn tell_of_engagement(&self, engagement: &Engagement, notation: &dyn Notation) -> String {
        let [first, second] = engagement.ships.map(|id| self.name_of(id));
        let avoiders: Vec<&str> = engagement.avoidable_by.iter().map(|id| self.name_of(*id)).collect();
        let note = match avoiders[..] {
            _ if engagement.continued => ", continued from the last turn".to_owned(),
            [] => String::new(),
            _ => format!(", which rests on the path of {}", avoiders.join(" and of ")),
        };
        format!("{first} and {second} at {}{note}", listed(&engagement.hexes, notation))
    }

    pub fn tell_of_strike(&self, strike: &Strike, notation: &dyn Notation) -> String {
        let (missile, target) = (self.name_of(strike.missile), self.name_of(strike.target));
        format!("{missile} crosses the path of {target} at {}", listed(&strike.hexes, notation))
    }

    /// Everything about a shot but who fires it at whom.
    pub fn tell_of_shot(&self, shot: &Shot, notation: &dyn Notation) -> String {
        let grazed = shot.sight.status == SightStatus::Grazed;
        let notes = [
            (shot.out_of_range, "; out of range"),
            (shot.out_of_arc, "; out of arc"),
            (grazed && shot.may_fire, "; may fire"),
            (grazed && !shot.may_fire, "; may not fire"),
        ];
        let notes: String = notes.into_iter().filter(|(applies, _)| *applies).map(|(_, note)| note).collect();
        let (range, sight) = (notation.length(shot.distance), self.tell_of_sight(&shot.sight, shot.distance, notation));
        let weapons = self.tell_of_weapons(shot).map(|weapons| format!("; {weapons}")).unwrap_or_default();
        format!("range {range}, relative speed {}, {sight}{notes}{weapons}", notation.length(shot.relative_speed))
    }

    /// Such as "Kestrel fires at Osprey for 7".
    pub fn tell_of_volley(&self, volley: &Volley) -> String {
        let [from, to] = [volley.from, volley.to].map(|id| self.on_roster(id).map_or("", Ship::name));
        match volley.damage {
            0 => format!("{from} fires at {to} and misses"),
            damage => format!("{from} fires at {to} for {damage}"),
        }
    }

    /// Such as "Lance band 2, Beam band 1". `None` if no weapon is in reach.
    pub fn tell_of_weapons(&self, shot: &Shot) -> Option<String> {
        let weapons = &self.ship(shot.from)?.profile.weapons;
        let told = shot.weapons.iter().map(|it| format!("{} band {}", weapons[it.index].name, it.band));
        told.reduce(|list, next| format!("{list}, {next}"))
    }

    /// Such as "blocked by a rock at [4, 4], 2 from the shooter and 3 from the target". `span` is the whole length.
    pub fn tell_of_sight(&self, sight: &Sight, span: Length, notation: &dyn Notation) -> String {
        let share_of_span = |steps: u32| Length(span.0 * i64::from(steps) / i64::from(sight.range.max(1)));
        let located = |waypoint: &Waypoint| {
            let [near, far] = [waypoint.from_shooter, waypoint.from_target].map(share_of_span);
            let place = notation.place(waypoint.hex.into());
            format!("{place}, {} from the shooter and {} from the target", notation.length(near), notation.length(far))
        };
        let status = sight.status.name();
        let outcome = match sight.obstacle {
            Some((stop, Blocker::Rock)) => format!("{status} by a rock at {}", located(&stop)),
            Some((stop, Blocker::Planet)) => format!("{status} by a planet at {}", located(&stop)),
            Some((stop, Blocker::Ship(id))) => format!("{status} by {} at {}", self.name_of(id), located(&stop)),
            None => status.to_owned(),
        };
        sight.cover.iter().fold(outcome, |told, dust| format!("{told}; dust at {}", located(dust)))
    }

    /// Empty for a ship that has no part in this turn.
    pub fn name_of(&self, id: ShipId) -> &str {
        self.ship(id).map_or("", Ship::name)
    }
}

/// One hex, or the two ends of a run of them.
fn listed(hexes: &[Hex], notation: &dyn Notation) -> String {
    let place = |hex: &Hex| notation.place((*hex).into());
    match hexes {
        [first, .., last] => format!("{} to {}", place(first), place(last)),
        _ => hexes.iter().map(place).collect(),
    }
}
