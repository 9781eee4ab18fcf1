//! From a scenario's ships and orders to commands.

use super::file::{OrderEntry, ScenarioShip};
use crate::formats::FormatError;
use crate::formats::error::{quoted, suggestion};
use crate::formats::setting::kind_named;
use crate::formats::values::{Axial, ColourName, Count, Number, Whole};
use crate::formats::weapons::weapons_of;
use crate::geometry::{Grid, Offset, Position, TablePoint, TableVector};
use crate::rules::{Command, Doubts, Kind, NewShip, Order, Path, Profile, Ship, State, Turn};

/// What entries are read against.
#[derive(Clone, Copy)]
pub(super) struct EntryContext<'a> {
    pub turn: &'a Turn,
    pub grid: &'a Grid,
}

impl<'a> EntryContext<'a> {
    pub fn ship(self, name: &str) -> Result<&'a Ship, FormatError> {
        self.turn.ship_named(name).ok_or_else(|| {
            let hint = suggestion(name, self.turn.ships().map(Ship::name));
            FormatError::new(format!("No ship in play is named \"{}\". {hint}", quoted(name)))
        })
    }

    /// A ship that stands in the scenario, or is added or launched later.
    pub fn addition(self, entry: &ScenarioShip) -> Result<NewShip, FormatError> {
        let Some(mother) = &entry.launched_by else { return self.new_ship(entry) };
        if entry.at.is_some() || entry.at_mm.is_some() {
            return Err(FormatError::new("A launched craft starts where its ship is. Leave out \"at\"."));
        }
        let mother = self.ship(mother)?;
        let side = entry.side.clone().or_else(|| Some(mother.profile.side.clone()));
        let colour = entry.colour.or(Some(mother.profile.colour.map(ColourName)));
        let mut new = self.new_ship(&ScenarioShip { side, colour, at: Some(mother.at().into()), ..entry.clone() })?;
        if let Some(speed) = new.profile.kind.fixed_speed() {
            new.state.velocity = self.turn.velocity_along(new.state.velocity, speed);
        }
        Ok(new)
    }

    fn new_ship(self, entry: &ScenarioShip) -> Result<NewShip, FormatError> {
        let missing = |key: &str| FormatError::new(format!("The key \"{key}\" is missing."));
        let name = entry.name.as_ref().ok_or_else(|| missing("name"))?;
        let side = entry.side.as_ref().ok_or_else(|| missing("side"))?;
        let place_key = if self.turn.rules().grid { "at" } else { "at_mm" };
        let at = self.place("at", entry.at, entry.at_mm)?.ok_or_else(|| missing(place_key))?;
        let velocity = self.state(entry, State::new(at, Offset::ZERO))?.velocity;
        let profile = self.profile(entry, Profile::new(name, side), velocity)?;
        if profile.kind != Kind::Ship && velocity.is_zero() && entry.launched_by.is_some() {
            return Err(FormatError::new("A launched craft needs a \"velocity\", which gives its direction."));
        }
        let mut usual = State::new(at, velocity);
        // A marker that is given already holds what gravity has done to it, and a ship at rest has made no move.
        if entry.velocity.is_some() && !velocity.is_zero() {
            usual.pull = self.turn.pull_on(profile.kind, at + -velocity, at);
        }
        Ok(NewShip { profile, state: self.state(entry, usual)? })
    }

    pub fn edits(self, ship: &Ship, entry: &ScenarioShip) -> Result<Vec<Command>, FormatError> {
        if entry.launched_by.is_some() {
            return Err(FormatError::new("\"launched_by\" belongs to a ship in \"add\"."));
        }
        let state = self.state(entry, *ship.state())?;
        let profile = self.profile(entry, ship.profile.clone(), state.velocity)?;
        let edit = (profile != ship.profile).then_some(Command::Edit { ship: ship.id, profile });
        let restate = (state != *ship.state()).then_some(Command::Restate { ship: ship.id, state });
        Ok(edit.into_iter().chain(restate).collect())
    }

    pub fn order(self, ship: &Ship, entry: &OrderEntry) -> Result<Order, FormatError> {
        let thrust_mm = entry.thrust_mm.map(|[x, y]| self.grid.offset_of(TableVector::new(x.0, y.0)));
        let thrust = either(["thrust", "thrust_mm"], self.offset("thrust", entry.thrust)?, thrust_mm)?;
        let thrust_to = thrust.map(|thrust| ship.start.marker() + thrust);
        let to = either(["thrust", "at"], thrust_to, self.place("at", entry.at, entry.at_mm)?)?;
        let path = entry.path.as_ref().map(|steps| Path::from_steps(steps.iter().map(|step| step.0))).transpose();
        let not_a_unit = |step| {
            FormatError::new(format!(
                "The path holds {step}, which is not a unit step. Each step is one of [1, 0], [0, 1], [-1, 1], \
                 [-1, 0], [0, -1] and [1, -1]."
            ))
        };
        Ok(Order {
            to: to.unwrap_or(ship.start.marker()),
            marker: self.place("drift", entry.drift, entry.drift_mm)?,
            path: path.map_err(not_a_unit)?,
            overrule: entry.overruled,
            doubts: match entry.doubts.is_empty() {
                true => entry.unsure.into(),
                false => Doubts { reasons: entry.doubts.clone(), ..Doubts::default() },
            },
        })
    }

    /// `usual`, with whatever the entry says instead.
    fn profile(self, entry: &ScenarioShip, usual: Profile, velocity: Offset) -> Result<Profile, FormatError> {
        let flown = (self.turn.rules().length(velocity).0 + Position::ONE / 2) / Position::ONE;
        let speed = entry.speed.map(|speed| speed.0).or(usual.kind.fixed_speed()).unwrap_or(flown as u32);
        let kind = kind_named(entry.kind.as_deref().unwrap_or(usual.kind.name()), speed).map_err(FormatError::new)?;
        if kind == Kind::Ship && entry.speed.is_some() {
            return Err(FormatError::new("Only a fighter or a missile has a \"speed\". Give a ship a \"velocity\"."));
        }
        let count = |given: Option<Option<Count>>, usual| given.map_or(usual, |count| count.map(|count| count.0));
        Ok(Profile {
            name: entry.name.clone().unwrap_or(usual.name),
            side: entry.side.clone().unwrap_or(usual.side),
            colour: entry.colour.map_or(usual.colour, |colour| colour.map(|name| name.0)),
            max_thrust: entry.max_thrust.map_or(usual.max_thrust, |thrust| thrust.0),
            models: entry.models.map_or(usual.models, |models| models.0),
            kind,
            alliance: entry.alliance.clone().unwrap_or(usual.alliance),
            weapon_range: count(entry.weapon_range, usual.weapon_range),
            hit_boxes: count(entry.hit_boxes, usual.hit_boxes),
            base_mm: entry.base_mm.map_or(usual.base_mm, |width| width.map(|width| width.0)),
            weapons: entry.weapons.as_deref().map_or(usual.weapons, weapons_of),
        })
    }

    /// `usual`, with whatever the entry says instead.
    fn state(self, entry: &ScenarioShip, usual: State) -> Result<State, FormatError> {
        let state = with_extras(usual, entry.pull, entry.facing, entry.fuel);
        let state = State { at: self.place("at", entry.at, entry.at_mm)?.unwrap_or(usual.at), ..state };
        let drifts = self.place("drift", entry.drift, entry.drift_mm)?.map(|marker| state.with_marker(marker).velocity);
        let velocity = either(["velocity", "drift"], self.offset("velocity", entry.velocity)?, drifts)?;
        Ok(State { velocity: velocity.unwrap_or(usual.velocity), ..state })
    }

    fn offset(self, key: &str, hexes: Option<Axial>) -> Result<Option<Offset>, FormatError> {
        if self.turn.rules().grid && hexes.is_some_and(|hexes| !hexes.is_whole()) {
            return Err(FormatError::new(format!("On the grid, \"{key}\" is given in whole hexes.")));
        }
        Ok(hexes.map(|hexes| hexes.0))
    }

    fn place(self, key: &str, hexes: Option<Axial>, mm: Option<[Number; 2]>) -> Result<Option<Position>, FormatError> {
        let by_hexes = self.offset(key, hexes)?.map(|offset| Position::default() + offset);
        let by_tape = mm.map(|[x, y]| self.turn.rules().settle(self.grid.position_at(TablePoint::new(x.0, y.0))));
        either([key, &format!("{key}_mm")], by_hexes, by_tape)
    }
}

/// `state`, with whichever of these are given.
pub(super) fn with_extras(
    state: State,
    pull: Option<Whole>,
    facing: Option<Option<Axial>>,
    fuel: Option<Option<Count>>,
) -> State {
    State {
        pull: pull.map_or(state.pull, |pull| pull.0),
        facing: facing.map_or(state.facing, |facing| facing.map(|direction| direction.0)),
        fuel: fuel.map_or(state.fuel, |fuel| fuel.map(|units| units.0)),
        ..state
    }
}

fn either<T>(
    [first_key, second_key]: [&str; 2],
    first: Option<T>,
    second: Option<T>,
) -> Result<Option<T>, FormatError> {
    if first.is_some() && second.is_some() {
        return Err(FormatError::new(format!("Give \"{first_key}\" or \"{second_key}\", not both.")));
    }
    Ok(first.or(second))
}
