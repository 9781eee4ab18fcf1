//! Assaults, strikes and shots in words, the same in the window and in the report.

use super::{Blocker, Engagement, Ship, ShipId, Shot, SightStatus, Strike, Turn, Waypoint};
use crate::geometry::Hex;

impl Turn {
    pub fn tell_of_engagement(&self, engagement: &Engagement) -> String {
        let [first, second] = engagement.ships.map(|id| self.name_of(id));
        let avoiders: Vec<&str> = engagement.avoidable_by.iter().map(|id| self.name_of(*id)).collect();
        let note = match avoiders[..] {
            _ if engagement.continued => ", continued from the last turn".to_owned(),
            [] => String::new(),
            _ => format!(", which rests on the path of {}", avoiders.join(" and of ")),
        };
        format!("{first} and {second} at {}{note}", listed(&engagement.hexes))
    }

    pub fn tell_of_strike(&self, strike: &Strike) -> String {
        let (missile, target) = (self.name_of(strike.missile), self.name_of(strike.target));
        format!("{missile} crosses the path of {target} at {}", listed(&strike.hexes))
    }

    /// Everything about a shot but who fires it at whom.
    pub fn tell_of_shot(&self, shot: &Shot) -> String {
        let sight = &shot.sight;
        let obstacle = sight.obstacle.map_or_else(String::new, |(waypoint, by)| {
            let by = match by {
                Blocker::Rock => "a rock",
                Blocker::Planet => "a planet",
                Blocker::Ship(id) => self.name_of(id),
            };
            format!(" by {by} at {}", located(&waypoint))
        });
        let cover: Vec<String> = sight.cover.iter().map(located).collect();
        let parts = [
            Some(format!("range {}, relative speed {}", sight.range, shot.relative_speed)),
            Some(format!("{}{obstacle}", sight.status.name())),
            shot.out_of_range.then(|| "out of range".to_owned()),
            shot.out_of_arc.then(|| "outside the fire arc".to_owned()),
            (sight.status == SightStatus::Grazed)
                .then(|| if shot.may_fire { "may fire" } else { "may not fire" }.to_owned()),
            (!cover.is_empty()).then(|| format!("through dust at {}", cover.join(" and "))),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    /// Empty for a ship that has no part in this turn.
    pub fn name_of(&self, id: ShipId) -> &str {
        self.ship(id).map_or("", Ship::name)
    }
}

fn listed(hexes: &[Hex]) -> String {
    hexes.iter().map(Hex::to_string).collect::<Vec<_>>().join(" ")
}

fn located(waypoint: &Waypoint) -> String {
    format!("{} ({} from the shooter, {} from the target)", waypoint.hex, waypoint.from_shooter, waypoint.from_target)
}
