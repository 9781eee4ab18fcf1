//! A starting position, and the game that is played from it.

use std::sync::Arc;

use super::{Command, Fact, HouseRules, NewShip, Refusal, Ship, ShipId, Terrain, Turn, limits};

/// A starting position, which may be nonsense. It may have no ships, to be added in play.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scenario {
    pub rules: HouseRules,
    /// They get the ids 0, 1, 2 and so on.
    pub ships: Vec<NewShip>,
    pub terrain: Terrain,
}

/// The finished turns and the one under way. Cheap to clone, since clones share what they have not changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// Never empty.
    pub(super) turns: Vec<Arc<Turn>>,
    pub(super) ships_added: u32,
}

impl Game {
    /// # Errors
    /// The first thing in the scenario that no game can hold.
    pub fn new(scenario: &Scenario) -> Result<Self, Refusal> {
        let terrain = &scenario.terrain;
        limits::at_most("number of ships", scenario.ships.len(), limits::SHIPS)?;
        limits::at_most("number of hexes of terrain", terrain.painted_count(), limits::TERRAIN_HEXES)?;
        limits::check_planets(&terrain.planets)?;
        terrain.painted_hexes().try_for_each(|hex| limits::check_position(hex.into()))?;
        let first = Turn::new(1, scenario.rules, Arc::new(terrain.clone()), Vec::new());
        let mut game = Self { turns: vec![Arc::new(first)], ships_added: 0 };
        for ship in &scenario.ships {
            game.apply(&Command::Add(ship.clone()))?;
        }
        Ok(game)
    }

    /// The turn under way.
    pub fn now(&self) -> &Turn {
        &self.turns[self.turns.len() - 1]
    }

    /// The first turn is 1.
    pub fn turn(&self, number: u32) -> Option<&Turn> {
        self.turns.get(number.checked_sub(1)? as usize).map(Arc::as_ref)
    }

    /// The turns that have ended, which are what a report tells of.
    pub fn finished(&self) -> impl DoubleEndedIterator<Item = &Turn> + ExactSizeIterator + Clone {
        self.turns[..self.turns.len() - 1].iter().map(Arc::as_ref)
    }

    /// The finished turns, and the last one too if the game has ended in the course of it.
    pub fn reported(&self) -> impl Iterator<Item = &Turn> {
        let now = self.now();
        self.finished().chain((now.result.is_some() && !now.movers.is_empty()).then_some(now))
    }

    /// The id that the next ship to be added or launched will get.
    pub fn next_id(&self) -> ShipId {
        ShipId(self.ships_added)
    }

    /// Carries out a command.
    ///
    /// # Errors
    /// Why it cannot be done. The game is then unchanged.
    pub fn apply(&mut self, command: &Command) -> Result<Vec<Fact>, Refusal> {
        let facts = self.decide(command)?;
        facts.iter().for_each(|fact| self.evolve(fact));
        Ok(facts)
    }

    /// The game as it would be after a command.
    ///
    /// # Errors
    /// Why the command cannot be carried out.
    pub fn after(&self, command: &Command) -> Result<Self, Refusal> {
        let mut game = self.clone();
        game.apply(command).map(|_| game)
    }

    pub(super) fn participant(&self, turn: u32, ship: ShipId) -> Result<(&Turn, &Ship), Refusal> {
        let turn = self.turn(turn).ok_or(Refusal::NoSuchTurn(turn))?;
        Ok((turn, turn.ship(ship).ok_or(Refusal::NoSuchShip)?))
    }
}
