//! From a few choices to a game that is ready to play: fleets in line along their edges, and terrain between them.

use std::collections::HashSet;

use crate::colour::Colour;
use crate::formats::{Fleet, FleetShip, Match};
use crate::geometry::{Hex, HexVector, Mat, Position, TablePoint, TableVector};
use crate::overlay::SIDE_COLOURS;
use crate::rules::{
    Feature, History, HouseRules, NewShip, Planet, Profile, Scenario, State, Terrain, limits, side_key,
};
use crate::text::capitalised;

/// Clear of the corner cards, with room for a stand.
const EDGE_MM: f64 = 130.0;
/// Room for a model between neighbours.
const BERTH_MM: f64 = 85.0;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scenery {
    Empty,
    Rocks,
    RocksAndDust,
    Planet,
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
        let mut ships: Vec<NewShip> = Vec::new();
        for (edge, fleet) in self.fleets.iter().enumerate() {
            let side = fleet.side.trim();
            if side.is_empty() || self.fleets[..edge].iter().any(|other| side_key(&other.side) == side_key(side)) {
                return Err("Give each fleet a name of its own.".to_owned());
            }
            let alliance =
                (self.leader_of(edge) != edge).then(|| self.fleets[self.leader_of(edge)].side.trim().to_owned());
            for (ship, state) in self.fleet(edge).ships.iter().zip(line_up(fleet, edge, &mat)) {
                let mut profile = ship.over(Profile {
                    colour: Some(fleet.colour),
                    alliance: alliance.clone(),
                    ..Profile::new("", side)
                });
                // Two players may well bring ships of one name.
                if ships.iter().any(|other| other.profile.name == profile.name) {
                    profile.name = format!("{} ({side})", profile.name).chars().take(limits::NAME_CHARACTERS).collect();
                }
                ships.push(NewShip { profile, state: State::new(state.at, self.rules.settle_offset(state.velocity)) });
            }
        }
        let terrain = self.terrain(&mat, &ships);
        let history = History::new(Scenario {
            rules: HouseRules { range_by_tape: !self.rules.grid, ..self.rules },
            ships,
            terrain,
        });
        Ok(Match::new(history.map_err(|refusal| refusal.to_string())?, mat))
    }

    /// What a fleet's ship names begin with: its initial, or its whole name if another fleet shares that.
    fn stem(&self, index: usize) -> String {
        let initial =
            |fleet: &FleetChoice| fleet.side.trim().chars().take(1).flat_map(char::to_uppercase).collect::<String>();
        let own = initial(&self.fleets[index]);
        let shared = self.fleets.iter().filter(|fleet| initial(fleet) == own).count() > 1;
        if shared { format!("{} ", self.fleets[index].side.trim()) } else { own }
    }

    fn terrain(&self, mat: &Mat, ships: &[NewShip]) -> Terrain {
        let mut terrain = Terrain::default();
        let area_m2 = mat.size.width_mm * mat.size.height_mm / 1e6;
        let (rocks, dust) = match self.scenery {
            Scenery::Empty => (0.0, 0.0),
            Scenery::Rocks => (5.0, 0.0),
            Scenery::RocksAndDust => (4.0, 2.0),
            Scenery::Planet => {
                terrain.planets.push(Planet { centre: mat.grid.hex_at(mat.size.centre()), radius: 2 });
                (2.0, 0.0)
            }
        };
        let berths = ships.iter().flat_map(|ship| [ship.state.at, ship.state.marker()]);
        let taken: HashSet<Hex> = berths.flat_map(|place| place.hex().within(2)).collect();
        let mut dice = Dice(self.scatter);
        for (feature, patches_per_m2, hexes) in [(Feature::Dust, dust, 18), (Feature::Rock, rocks, 5)] {
            for _ in 0..(patches_per_m2 * area_m2).ceil().min(60.0) as u32 {
                let (across, down) = (0.22 + 0.56 * dice.share(), 0.1 + 0.8 * dice.share());
                let mut hex = mat.grid.hex_at(TablePoint::new(across * mat.size.width_mm, down * mat.size.height_mm));
                for _ in 0..hexes {
                    if mat.contains(hex.into()) && !taken.contains(&hex) && terrain.planet_at(hex).is_none() {
                        terrain.paint(hex, Some(feature));
                    }
                    hex = hex + HexVector::UNITS[(dice.share() * 6.0) as usize];
                }
            }
        }
        terrain
    }
}

/// "Red" for red.
pub fn side_name(colour: Colour) -> String {
    capitalised(colour.name())
}

/// Abreast along one edge (left, right, top, then bottom), in as many ranks as it takes.
fn line_up(fleet: &FleetChoice, edge: usize, mat: &Mat) -> impl Iterator<Item = State> {
    let (width, height) = (mat.size.width_mm, mat.size.height_mm);
    let (inwards, depth_mm, front_mm) = match edge {
        0 => (TableVector::new(1.0, 0.0), width, height),
        1 => (TableVector::new(-1.0, 0.0), width, height),
        2 => (TableVector::new(0.0, 1.0), height, width),
        _ => (TableVector::new(0.0, -1.0), height, width),
    };
    let abreast = TableVector::new(inwards.y.abs(), inwards.x.abs());
    let widest_base_mm = fleet.roster.iter().filter_map(|ship| ship.base_mm).max().map_or(0.0, f64::from);
    let berth_mm = BERTH_MM.max(1.5 * mat.grid.hex_mm).max(1.3 * widest_base_mm);
    let room_mm = (front_mm - 2.0 * EDGE_MM).max(0.0);
    let per_rank = ((room_mm / berth_mm) as u32 + 1).min(fleet.ships).max(1);
    let spacing_mm = (room_mm / f64::from(per_rank)).clamp(berth_mm, 2.0 * berth_mm);
    let velocity = mat.grid.offset_of(inwards * (f64::from(fleet.speed) * mat.grid.hex_mm));
    let rank_mm = berth_mm + f64::from(fleet.speed) * mat.grid.hex_mm;
    (0..fleet.ships).map(move |number| {
        let along_mm = (f64::from(number % per_rank) - f64::from(per_rank - 1) / 2.0) * spacing_mm;
        let in_mm = EDGE_MM.min(depth_mm / 4.0) + f64::from(number / per_rank) * rank_mm - depth_mm / 2.0;
        let at: Position = mat.grid.hex_at(mat.size.centre() + inwards * in_mm + abreast * along_mm).into();
        State::new(at, velocity)
    })
}

/// The same seed always scatters the same way, so the preview is the game that begins.
struct Dice(u64);

impl Dice {
    /// From 0 up to but not including 1.
    fn share(&mut self) -> f64 {
        use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
        self.0 = BuildHasherDefault::<DefaultHasher>::default().hash_one(self.0);
        (self.0 >> 11) as f64 / (1_u64 << 53) as f64
    }
}
