//! From a few choices to a game that is ready to play: fleets in line along their edges, and terrain between them.

mod line_up;
mod scenery;

use self::line_up::line_up;
pub use self::scenery::Scenery;

use crate::colour::Colour;
use crate::formats::{Fleet, FleetShip, Match};
use crate::geometry::Mat;
use crate::overlay::SIDE_COLOURS;
use crate::rules::{Command, History, HouseRules, NewShip, Profile, Scenario, ShipId, State, limits, side_key};
use crate::text::capitalised;

#[derive(Clone, Debug, PartialEq)]
pub struct NewGame {
    pub rules: HouseRules,
    /// At most [`Self::MOST_FLEETS`].
    pub fleets: Vec<FleetChoice>,
    pub scenery: Scenery,
    /// Another number gives another scatter of terrain.
    pub scatter: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FleetChoice {
    pub side: String,
    pub colour: Colour,
    /// With `thrust`, this makes up the ships unless there is a `roster`.
    pub ships: u32,
    pub thrust: u32,
    pub roster: Vec<FleetShip>,
    /// The index of an earlier fleet that it fights beside.
    pub ally: Option<usize>,
    /// In hexes, towards the middle of the table.
    pub speed: u32,
}

impl Default for NewGame {
    fn default() -> Self {
        let mut game = Self { rules: HouseRules::default(), fleets: Vec::new(), scenery: Scenery::Rocks, scatter: 1 };
        game.add_fleet();
        game.add_fleet();
        game
    }
}

impl NewGame {
    /// One for each edge. More sides can join in play.
    pub const MOST_FLEETS: usize = 4;

    pub fn add_fleet(&mut self) {
        let unused = |colour: &Colour| self.fleets.iter().all(|fleet| fleet.colour != *colour);
        let colour = SIDE_COLOURS.into_iter().find(unused).unwrap_or(Colour::Other);
        self.fleets.push(FleetChoice {
            side: side_name(colour),
            colour,
            ships: 3,
            thrust: Profile::DEFAULT_THRUST,
            speed: 3,
            roster: Vec::new(),
            ally: None,
        });
    }

    pub fn title(&self) -> String {
        if self.fleets.is_empty() {
            return "Battle".to_owned();
        }
        let indices = || 0..self.fleets.len();
        let team = |leader: usize| {
            let members = indices().filter(|index| self.leader_of(*index) == leader);
            members.map(|index| self.fleets[index].side.trim()).collect::<Vec<_>>().join(" and ")
        };
        indices().filter(|index| self.leader_of(*index) == *index).map(team).collect::<Vec<_>>().join(" v ")
    }

    /// The first fleet of the alliance that this one is in.
    fn leader_of(&self, index: usize) -> usize {
        self.fleets[index]
            .ally
            .filter(|ally| *ally < index && self.fleets.len() > 2)
            .map_or(index, |ally| self.leader_of(ally))
    }

    /// One of the fleets, with every ship named.
    pub fn fleet(&self, index: usize) -> Fleet {
        let (choice, stem) = (&self.fleets[index], self.stem(index));
        let numbered = |number| FleetShip { thrust: choice.thrust, ..FleetShip::named(format!("{stem}{number}")) };
        let ships =
            if choice.roster.is_empty() { (1..=choice.ships).map(numbered).collect() } else { choice.roster.clone() };
        Fleet { name: choice.side.trim().to_owned(), colour: Some(choice.colour), ships }
    }

    /// A fleet brings its colour, and whoever had that takes the one that it replaces.
    pub fn set_fleet(&mut self, index: usize, fleet: Fleet) {
        let (old, new) = (self.fleets[index].colour, fleet.colour.unwrap_or(self.fleets[index].colour));
        for other in self.fleets.iter_mut().filter(|other| other.colour == new) {
            if other.side == side_name(new) {
                other.side = side_name(old);
            }
            other.colour = old;
        }
        let choice = &mut self.fleets[index];
        (choice.side, choice.colour, choice.ships, choice.roster) =
            (fleet.name, new, fleet.ships.len() as u32, fleet.ships);
    }

    /// # Errors
    /// What is wrong with the choices, in a sentence.
    pub fn build(&self, mat: Mat) -> Result<Match, String> {
        let (mut ships, mut old_damage) = (Vec::<NewShip>::new(), Vec::new());
        for (edge, fleet) in self.fleets.iter().enumerate() {
            let side = fleet.side.trim();
            if side.is_empty() || self.fleets[..edge].iter().any(|other| side_key(&other.side) == side_key(side)) {
                return Err("Give each fleet a name of its own.".to_owned());
            }
            let alliance =
                (self.leader_of(edge) != edge).then(|| self.fleets[self.leader_of(edge)].side.trim().to_owned());
            let widest_base_mm = fleet.roster.iter().filter_map(|ship| ship.base_mm).max().map_or(0.0, f64::from);
            let states = line_up(fleet.ships, fleet.speed, widest_base_mm, edge, &mat);
            for (ship, state) in self.fleet(edge).ships.iter().zip(states) {
                let mut profile = ship.over(Profile {
                    colour: Some(fleet.colour),
                    alliance: alliance.clone(),
                    ..Profile::new("", side)
                });
                // Two players may well bring ships of one name.
                if ships.iter().any(|other| other.profile.name == profile.name) {
                    profile.name = format!("{} ({side})", profile.name).chars().take(limits::NAME_CHARACTERS).collect();
                }
                if ship.damage > 0 {
                    old_damage.push(Command::SetDamage { ship: ShipId(ships.len() as u32), damage: ship.damage });
                }
                ships.push(NewShip { profile, state: State::new(state.at, self.rules.settle_offset(state.velocity)) });
            }
        }
        let terrain = self.scenery.scattered(self.scatter, &mat, &ships);
        let has_arcs = ships.iter().flat_map(|ship| &ship.profile.weapons).any(|weapon| weapon.arc.is_some());
        let rules = HouseRules { range_by_tape: !self.rules.grid, facing: self.rules.facing || has_arcs, ..self.rules };
        let mut history = History::new(Scenario { rules, ships, terrain }).map_err(|refusal| refusal.to_string())?;
        if !old_damage.is_empty() {
            history.apply_all(&old_damage).map_err(|refusal| refusal.to_string())?;
        }
        Ok(Match::new(history, mat))
    }

    /// What a fleet's ship names begin with: its initial, or its whole name if another fleet shares that.
    fn stem(&self, index: usize) -> String {
        let initial =
            |fleet: &FleetChoice| fleet.side.trim().chars().take(1).flat_map(char::to_uppercase).collect::<String>();
        let own = initial(&self.fleets[index]);
        let shared = self.fleets.iter().filter(|fleet| initial(fleet) == own).count() > 1;
        if shared { format!("{} ", self.fleets[index].side.trim()) } else { own }
    }
}

/// "Red" for red.
pub fn side_name(colour: Colour) -> String {
    capitalised(colour.name())
}
