//! The most that a game may hold. Each limit is far above real play, and keeps the arithmetic and the memory in bounds.

use super::{Doubts, Kind, Planet, Profile, Refusal, State, Weapon, plain_name};
use crate::geometry::{Offset, Position};

pub const SHIPS: usize = 1_000;
pub const TURNS: usize = 1_000;
/// Ships times turns.
pub const MOVES: usize = 100_000;
/// Hexes from the origin.
pub const COORDINATE: u32 = 10_000;
/// Hexes a turn.
pub const SPEED: u32 = 1_000;
pub const THRUST: u32 = 100;
pub const MODELS: u32 = 1_000;
pub const HIT_BOXES: u32 = 1_000;
pub const WEAPONS: usize = 24;
pub const RANGE_BANDS: usize = 12;
/// In hexes.
pub const WEAPON_RANGE: u32 = 2 * COORDINATE;
/// In one turn.
pub const VOLLEYS: usize = 10_000;
pub const BASE_MM: u32 = 500;
pub const FUEL: u32 = 1_000_000;
/// Rocks and dust together.
pub const TERRAIN_HEXES: usize = 30_000;
pub const PLANETS: usize = 100;
pub const PLANET_RADIUS: u32 = 50;
/// In the name of a ship or a side.
pub const NAME_CHARACTERS: usize = 64;
pub const NOTE_CHARACTERS: usize = 200;

/// # Errors
/// If `found` is more than `most`.
pub fn at_most(what: &'static str, found: usize, most: usize) -> Result<(), Refusal> {
    if found > most { Err(Refusal::PastLimit { what, found, most }) } else { Ok(()) }
}

fn hexes_at_most(what: &'static str, offset: Offset, most: u32) -> Result<(), Refusal> {
    at_most(what, (offset.step_length() / Position::ONE) as usize, most as usize)
}

pub(super) fn check_position(position: Position) -> Result<(), Refusal> {
    hexes_at_most("distance from the centre of the table, in hexes,", position - Position::default(), COORDINATE)
}

pub(super) fn check_speed(velocity: Offset) -> Result<(), Refusal> {
    hexes_at_most("speed", velocity, SPEED)
}

pub(super) fn check_state(state: &State) -> Result<(), Refusal> {
    check_position(state.at)?;
    check_speed(state.velocity)?;
    hexes_at_most("pull of gravity", state.pull.into(), SPEED)?;
    // An overruled thrust can reverse the top speed against the strongest pull.
    hexes_at_most("length of the facing", state.facing.unwrap_or_default(), 3 * SPEED + 3)?;
    at_most("fuel", state.fuel.unwrap_or(0) as usize, FUEL as usize)
}

/// # Errors
/// The first thing in the profile that no game can hold.
pub fn check_profile(profile: &Profile) -> Result<(), Refusal> {
    let alliance = profile.alliance.as_ref().map(|name| ("name for its alliance", name));
    for (what, text) in [("name", &profile.name), ("side", &profile.side)].into_iter().chain(alliance) {
        if plain_name(text).is_empty() {
            return Err(Refusal::Blank { what });
        }
        check_text(what, text, NAME_CHARACTERS)?;
    }
    at_most("number of weapons", profile.weapons.len(), WEAPONS)?;
    profile.weapons.iter().try_for_each(Weapon::check)?;
    at_most("thrust", profile.max_thrust as usize, THRUST as usize)?;
    at_most("number of models", profile.models as usize, MODELS as usize)?;
    at_most("weapon range", profile.weapon_range.unwrap_or(0) as usize, WEAPON_RANGE as usize)?;
    at_most("number of hit boxes", profile.hit_boxes.unwrap_or(0) as usize, HIT_BOXES as usize)?;
    at_most("width of a base, in millimetres,", profile.base_mm.unwrap_or(0) as usize, BASE_MM as usize)?;
    let counts = [
        ("number of models", Some(profile.models)),
        ("number of hit boxes", profile.hit_boxes),
        ("width of a base", profile.base_mm),
    ];
    if let Some((what, _)) = counts.into_iter().find(|(_, count)| *count == Some(0)) {
        return Err(Refusal::Zero { what });
    }
    match profile.kind {
        Kind::Fighter { speed: 0 } | Kind::Missile { speed: 0 } => Err(Refusal::Zero { what: "fixed speed" }),
        kind => at_most("speed", kind.fixed_speed().unwrap_or(0) as usize, SPEED as usize),
    }
}

/// `most` is the limit for a name or for a note.
pub(super) fn check_text(what: &'static str, text: &str, most: usize) -> Result<(), Refusal> {
    if text.chars().any(char::is_control) {
        return Err(Refusal::ControlCharacter { what });
    }
    let counted =
        if most == NAME_CHARACTERS { "number of characters in a name" } else { "number of characters in a note" };
    at_most(counted, text.chars().count(), most)
}

pub(super) fn check_doubts(doubts: &Doubts) -> Result<(), Refusal> {
    at_most("number of alternatives to a move", doubts.alternatives.len(), Doubts::MOST_ALTERNATIVES)?;
    doubts.alternatives.iter().try_for_each(|place| check_position(*place))
}

pub(super) fn check_planets(planets: &[Planet]) -> Result<(), Refusal> {
    at_most("number of planets", planets.len(), PLANETS)?;
    planets.iter().try_for_each(|planet| {
        check_position(planet.centre.into())?;
        at_most("radius of a planet", planet.radius as usize, PLANET_RADIUS as usize)
    })
}
