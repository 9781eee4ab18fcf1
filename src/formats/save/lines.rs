//! The lines of a save. They are types of their own, so that renaming something in the rules breaks no file.
//!
//! A `checksum` is added to a line, and checked, as text.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::old_names::OldNames;
use crate::formats::FormatError;
use crate::formats::setting::{self, PlanetEntry, RulesEntry, TableEntry};
use crate::formats::values::{Axial, ColourName, Number, Object, Whole, hexes, is_default, wholes};
use crate::formats::weapons::{WeaponEntry, weapon_entries, weapons_of};
use crate::geometry::{HexVector, Mat, Position};
use crate::rules::{
    Doubts, Fact, Feature, FightKey, History, HouseRules, Length, Move, NewShip, Path, Phrase, PhrasePart, Plots,
    Profile, Scenario, ShipId, State, Step, Volley, visible_text,
};

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Header {
    pub format: String,
    pub version: u32,
    /// How many step lines follow, which shows whether the file was cut short.
    pub steps: usize,
    /// How many of them have not been undone.
    pub done: usize,
    pub notes: Value,
    #[serde(default, skip_serializing_if = "is_default")]
    pub plots: Plots,
    #[serde(skip_serializing)]
    #[expect(dead_code, reason = "the key must be known")]
    pub checksum: Option<String>,
}

/// Ends an addition, and takes the place of the header's figures.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Mark {
    /// How many of the earlier steps still stand. The rest of `steps` are on the lines just above.
    pub keep: usize,
    pub steps: usize,
    pub done: usize,
    pub notes: Value,
    #[serde(default, skip_serializing_if = "is_default")]
    pub plots: Plots,
    #[serde(skip_serializing)]
    #[expect(dead_code, reason = "the key must be known")]
    pub checksum: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StartLine {
    start: Vec<Object<ShipEntry>>,
    table: TableEntry,
    rules: RulesEntry,
    obstacles: Vec<Whole>,
    dust: Vec<Whole>,
    planets: Vec<Object<PlanetEntry>>,
    #[serde(skip_serializing)]
    #[expect(dead_code, reason = "the key must be known")]
    checksum: Option<String>,
}

impl StartLine {
    pub fn of(scenario: &Scenario, mat: &Mat) -> Self {
        Self {
            start: scenario.ships.iter().map(ShipEntry::of).map(Object).collect(),
            table: TableEntry::of(mat),
            rules: RulesEntry::between(&HouseRules::default(), &scenario.rules),
            obstacles: wholes(scenario.terrain.hexes_of(Feature::Rock)),
            dust: wholes(scenario.terrain.hexes_of(Feature::Dust)),
            planets: setting::planet_entries(&scenario.terrain.planets),
            checksum: None,
        }
    }

    pub fn open(self, names: &mut OldNames) -> Result<(History, Mat), FormatError> {
        let scenario = Scenario {
            rules: self.rules.over(&HouseRules::default()),
            ships: self.start.into_iter().map(|ship| ship.0.open(names)).collect::<Result<_, _>>()?,
            terrain: setting::terrain(&self.obstacles, &self.dust, &self.planets),
        };
        Ok((History::new(scenario).map_err(FormatError::new)?, self.table.mat()?))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct StepLine {
    text: TextEntry,
    facts: Vec<FactEntry>,
    #[serde(skip_serializing)]
    #[expect(dead_code, reason = "the key must be known")]
    checksum: Option<String>,
}

impl StepLine {
    pub fn of(step: &Step) -> Self {
        Self {
            text: TextEntry::of(&step.phrase),
            facts: step.facts.iter().map(FactEntry::of).collect(),
            checksum: None,
        }
    }

    pub fn restore(self, history: &mut History, names: &mut OldNames) -> Result<(), FormatError> {
        // Collecting would keep room for four facts in every step of a long game.
        let mut facts = Vec::with_capacity(self.facts.len());
        for fact in self.facts {
            facts.push(fact.open(names)?);
        }
        history.restore(self.text.open(), facts).map_err(FormatError::new)
    }
}

/// A sentence, or the parts of one that holds places or lengths.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "A step's text is a sentence, or a list of words, places and lengths.")]
enum TextEntry {
    Words(String),
    Parts(Vec<PartEntry>),
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum PartEntry {
    Words(String),
    /// In hexes.
    Length(Number),
    Place(Axial),
}

impl TextEntry {
    fn of(phrase: &Phrase) -> Self {
        let entry = |part: &PhrasePart| match part {
            PhrasePart::Words(words) => PartEntry::Words(words.clone()),
            PhrasePart::Length(length) => PartEntry::Length(Number(length.0 as f64 / Position::ONE as f64)),
            PhrasePart::Place(place) => PartEntry::Place((*place).into()),
        };
        match phrase.parts() {
            [PhrasePart::Words(words)] => Self::Words(words.clone()),
            parts => Self::Parts(parts.iter().map(entry).collect()),
        }
    }

    fn open(self) -> Phrase {
        const LONGEST_HEXES: f64 = 1e6;
        let part = |entry: PartEntry| match entry {
            PartEntry::Words(words) => PhrasePart::Words(visible_text(&words).replace(char::is_control, " ")),
            PartEntry::Length(hexes) => {
                PhrasePart::Length(Length((hexes.0.clamp(0.0, LONGEST_HEXES) * Position::ONE as f64) as i64))
            }
            PartEntry::Place(place) => PhrasePart::Place(place.position()),
        };
        match self {
            Self::Words(words) => [part(PartEntry::Words(words))].into_iter().collect(),
            Self::Parts(parts) => parts.into_iter().map(part).collect(),
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum FactEntry {
    Moved {
        turn: u32,
        ship: u32,
        end: StateEntry,
        /// A digit for each step: 0 is [1, 0], and the rest follow clockwise.
        path: String,
        #[serde(default, skip_serializing_if = "is_default")]
        unsure: Doubts,
    },
    TakenBack {
        ship: u32,
    },
    Placed {
        turn: u32,
        ship: u32,
        start: StateEntry,
    },
    Added(ShipEntry),
    Edited {
        ship: u32,
        profile: ProfileEntry,
    },
    Removed {
        ship: u32,
    },
    Withdrawn {
        ship: u32,
    },
    Returned {
        turn: u32,
        ship: u32,
    },
    Declared {
        from: u32,
        to: u32,
    },
    Obstacles(Vec<Whole>),
    Dust(Vec<Whole>),
    Cleared(Vec<Whole>),
    Planets(Vec<Object<PlanetEntry>>),
    Rules(RulesEntry),
    Shifted(Whole),
    TurnEnded {},
    Damaged {
        ship: u32,
        damage: u32,
    },
    Noted {
        ship: u32,
        note: String,
    },
    Fired {
        ship: u32,
        fired: bool,
    },
    TickedOff {
        ships: [u32; 2],
        hex: Whole,
        done: bool,
    },
    FiredAt {
        from: u32,
        to: u32,
        damage: u32,
    },
    Initiative(String),
    Finished(Option<String>),
}

impl FactEntry {
    fn of(fact: &Fact) -> Self {
        match fact {
            Fact::Moved { turn, ship, made } => {
                let (end, path) = (StateEntry::of(&made.end), digits(&made.path));
                Self::Moved { turn: *turn, ship: ship.0, end, path, unsure: made.doubts.clone() }
            }
            Fact::TakenBack { ship } => Self::TakenBack { ship: ship.0 },
            Fact::Placed { turn, ship, start } => {
                Self::Placed { turn: *turn, ship: ship.0, start: StateEntry::of(start) }
            }
            Fact::Added(new) => Self::Added(ShipEntry::of(new)),
            Fact::Edited { ship, profile } => Self::Edited { ship: ship.0, profile: ProfileEntry::of(profile) },
            Fact::Removed { ship } => Self::Removed { ship: ship.0 },
            Fact::Withdrawn { ship } => Self::Withdrawn { ship: ship.0 },
            Fact::Returned { turn, ship } => Self::Returned { turn: *turn, ship: ship.0 },
            Fact::Declared { from, to } => Self::Declared { from: from.0, to: to.0 },
            Fact::Painted { hexes, feature } => {
                let entry = match feature {
                    Some(Feature::Rock) => Self::Obstacles,
                    Some(Feature::Dust) => Self::Dust,
                    None => Self::Cleared,
                };
                entry(wholes(hexes.iter().copied()))
            }
            Fact::PlanetsSet(planets) => Self::Planets(setting::planet_entries(planets)),
            Fact::RulesSet(rules) => Self::Rules(RulesEntry::between(&HouseRules::default(), rules)),
            Fact::Shifted(by) => Self::Shifted(Whole(*by)),
            Fact::TurnEnded => Self::TurnEnded {},
            Fact::Damaged { ship, damage } => Self::Damaged { ship: ship.0, damage: *damage },
            Fact::Noted { ship, note } => Self::Noted { ship: ship.0, note: note.clone() },
            Fact::Fired { ship, fired } => Self::Fired { ship: ship.0, fired: *fired },
            Fact::TickedOff { fight, done } => {
                Self::TickedOff { ships: fight.ships.map(|ship| ship.0), hex: fight.hex.into(), done: *done }
            }
            Fact::FiredAt(Volley { from, to, damage }) => Self::FiredAt { from: from.0, to: to.0, damage: *damage },
            Fact::InitiativeSet(side) => Self::Initiative(side.clone()),
            Fact::Finished(result) => Self::Finished(result.clone()),
        }
    }

    fn open(self, names: &mut OldNames) -> Result<Fact, FormatError> {
        Ok(match self {
            Self::Moved { turn, ship, end, path, unsure } => {
                let path = path_of(&path).ok_or_else(|| FormatError::new("A path holds only the digits 0 to 5."))?;
                Fact::Moved { turn, ship: ShipId(ship), made: Move { end: end.open(), path, doubts: unsure } }
            }
            Self::TakenBack { ship } => Fact::TakenBack { ship: ShipId(ship) },
            Self::Placed { turn, ship, start } => Fact::Placed { turn, ship: ShipId(ship), start: start.open() },
            Self::Added(new) => Fact::Added(new.open(names)?),
            Self::Edited { ship, profile } => Fact::Edited { ship: ShipId(ship), profile: profile.open(names)? },
            Self::Removed { ship } => Fact::Removed { ship: ShipId(ship) },
            Self::Withdrawn { ship } => Fact::Withdrawn { ship: ShipId(ship) },
            Self::Returned { turn, ship } => Fact::Returned { turn, ship: ShipId(ship) },
            Self::Declared { from, to } => Fact::Declared { from: ShipId(from), to: ShipId(to) },
            Self::Obstacles(painted) => Fact::Painted { hexes: hexes(&painted), feature: Some(Feature::Rock) },
            Self::Dust(painted) => Fact::Painted { hexes: hexes(&painted), feature: Some(Feature::Dust) },
            Self::Cleared(painted) => Fact::Painted { hexes: hexes(&painted), feature: None },
            Self::Planets(planets) => Fact::PlanetsSet(setting::planets(&planets)),
            Self::Rules(rules) => Fact::RulesSet(rules.over(&HouseRules::default())),
            Self::Shifted(by) => Fact::Shifted(by.0),
            Self::TurnEnded {} => Fact::TurnEnded,
            Self::Damaged { ship, damage } => Fact::Damaged { ship: ShipId(ship), damage },
            Self::Noted { ship, note } => Fact::Noted { ship: ShipId(ship), note: visible_text(&note) },
            Self::Fired { ship, fired } => Fact::Fired { ship: ShipId(ship), fired },
            Self::TickedOff { ships, hex, done } => {
                Fact::TickedOff { fight: FightKey { ships: ships.map(ShipId), hex: hex.hex() }, done }
            }
            Self::FiredAt { from, to, damage } => Fact::FiredAt(Volley { from: ShipId(from), to: ShipId(to), damage }),
            Self::Initiative(side) => Fact::InitiativeSet(side),
            Self::Finished(result) => Fact::Finished(result.as_deref().map(visible_text)),
        })
    }
}

fn digits(path: &Path) -> String {
    let digit = |step| HexVector::UNITS.iter().zip('0'..).find(|(unit, _)| **unit == step).map(|(_, digit)| digit);
    path.steps().filter_map(digit).collect()
}

fn path_of(digits: &str) -> Option<Path> {
    let step = |digit: char| digit.to_digit(6).map_or(HexVector::ZERO, |index| HexVector::UNITS[index as usize]);
    Path::from_steps(digits.chars().map(step)).ok()
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ShipEntry {
    profile: ProfileEntry,
    state: StateEntry,
}

impl ShipEntry {
    fn of(ship: &NewShip) -> Self {
        Self { profile: ProfileEntry::of(&ship.profile), state: StateEntry::of(&ship.state) }
    }

    fn open(self, names: &mut OldNames) -> Result<NewShip, FormatError> {
        Ok(NewShip { profile: self.profile.open(names)?, state: self.state.open() })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ProfileEntry {
    name: String,
    side: String,
    #[serde(skip_serializing_if = "is_default")]
    colour: Option<ColourName>,
    max_thrust: u32,
    models: u32,
    kind: String,
    #[serde(skip_serializing_if = "is_default")]
    speed: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    alliance: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    weapon_range: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    hit_boxes: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    base_mm: Option<u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    weapons: Vec<WeaponEntry>,
}

impl ProfileEntry {
    fn of(profile: &Profile) -> Self {
        let Profile {
            name,
            side,
            colour,
            max_thrust,
            models,
            kind,
            alliance,
            weapon_range,
            hit_boxes,
            base_mm,
            weapons,
        } = profile.clone();
        let (colour, speed) = (colour.map(ColourName), kind.fixed_speed());
        Self {
            name,
            side,
            colour,
            max_thrust,
            models,
            kind: kind.name().to_owned(),
            speed,
            alliance,
            weapon_range,
            hit_boxes,
            base_mm,
            weapons: weapon_entries(&weapons),
        }
    }

    fn open(self, names: &mut OldNames) -> Result<Profile, FormatError> {
        let Self {
            name,
            side,
            colour,
            max_thrust,
            models,
            kind,
            speed,
            alliance,
            weapon_range,
            hit_boxes,
            base_mm,
            weapons,
        } = self;
        let kind = setting::kind_named(&kind, speed.unwrap_or(0)).map_err(FormatError::new)?;
        Ok(names.mend(Profile {
            name,
            side,
            colour: colour.map(|name| name.0),
            max_thrust,
            models,
            kind,
            alliance,
            weapon_range,
            hit_boxes,
            base_mm,
            weapons: weapons_of(&weapons),
        }))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StateEntry {
    at: Axial,
    velocity: Axial,
    #[serde(skip_serializing_if = "is_default")]
    pull: Option<Whole>,
    #[serde(skip_serializing_if = "is_default")]
    facing: Option<Axial>,
    #[serde(skip_serializing_if = "is_default")]
    fuel: Option<u32>,
}

impl StateEntry {
    fn of(&State { at, velocity, pull, facing, fuel }: &State) -> Self {
        let pull = (pull != HexVector::ZERO).then_some(Whole(pull));
        Self { at: at.into(), velocity: Axial(velocity), pull, facing: facing.map(Axial), fuel }
    }

    fn open(self) -> State {
        State {
            at: self.at.position(),
            velocity: self.velocity.0,
            pull: self.pull.map_or(HexVector::ZERO, |pull| pull.0),
            facing: self.facing.map(|facing| facing.0),
            fuel: self.fuel,
        }
    }
}
