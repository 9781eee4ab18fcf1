//! Bringing ships and small craft into play.

use crate::geometry::Position;
use crate::rules::{Command, Kind, NewShip, Profile, State, Turn};

pub const USUAL_FIGHTER: Kind = Kind::Fighter { speed: 5 };
pub const USUAL_MISSILE: Kind = Kind::Missile { speed: 8 };

/// Like the side's last craft of that kind, so that a salvo is described only once.
pub fn usual_craft(turn: &Turn, mother: &Profile, kind: Kind) -> Profile {
    let profiles = turn.participants().iter().map(|ship| &ship.profile);
    let last = profiles.rev().find(|craft| craft.side == mother.side && craft.kind.name() == kind.name()).cloned();
    let first = Profile {
        kind,
        max_thrust: 2,
        models: 1,
        hit_boxes: None,
        base_mm: None,
        weapon_range: None,
        weapons: Vec::new(),
        ..mother.clone()
    };
    Profile { name: turn.free_name(if kind.is_missile() { "M" } else { "F" }), ..last.unwrap_or(first) }
}

/// Adds a ship with its drift marker at `ahead`, or a craft of fixed speed that flies that way.
pub fn adding(turn: &Turn, profile: Profile, fuel: Option<u32>, at: Position, ahead: Position) -> Command {
    let velocity = match profile.kind.fixed_speed() {
        Some(speed) => turn.velocity_along(ahead - at, speed),
        None => ahead - at,
    };
    Command::Add(NewShip { profile, state: State { fuel, ..State::new(at, velocity) } })
}
