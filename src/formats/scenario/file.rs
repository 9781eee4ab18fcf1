//! The keys of a scenario file. Those that exist keep their meaning for good.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::formats::setting::{PlanetEntry, RulesEntry, TableEntry};
use crate::formats::values::{Axial, ByName, ColourName, Count, Millimetres, Number, Object, Whole, given, is_default};
use crate::formats::weapons::WeaponEntry;
use crate::rules::Doubt;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ScenarioFile {
    pub version: Option<Count>,
    #[serde(skip_serializing_if = "is_default")]
    pub title: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub about: Option<String>,
    #[serde(default)]
    pub table: Object<TableEntry>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub rules: Object<RulesEntry>,
    pub ships: Vec<Object<ScenarioShip>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub obstacles: Vec<Whole>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub dust: Vec<Whole>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub planets: Vec<Object<PlanetEntry>>,
    #[serde(default)]
    pub turns: Vec<ByName<OrderEntry>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub changes: Vec<Object<ChangeEntry>>,
    /// The moves made so far in the turn after the last of `turns`.
    #[serde(default, skip_serializing_if = "ByName::is_empty")]
    pub unfinished_turn: ByName<OrderEntry>,
    /// How the game ended, if it has.
    #[serde(skip_serializing_if = "is_default")]
    pub result: Option<String>,
}

/// A new ship, or what is to change about one in play.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ScenarioShip {
    #[serde(skip_serializing_if = "is_default")]
    pub name: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub side: Option<String>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "given", alias = "color")]
    pub colour: Option<Option<ColourName>>,
    #[serde(skip_serializing_if = "is_default")]
    pub kind: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub speed: Option<Count>,
    #[serde(skip_serializing_if = "is_default")]
    pub models: Option<Count>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "given")]
    pub alliance: Option<Option<String>>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "given")]
    pub weapon_range: Option<Option<Count>>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "given")]
    pub hit_boxes: Option<Option<Count>>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "given")]
    pub base_mm: Option<Option<Millimetres>>,
    #[serde(skip_serializing_if = "is_default")]
    pub weapons: Option<Vec<WeaponEntry>>,
    #[serde(skip_serializing_if = "is_default")]
    pub launched_by: Option<String>,
    #[serde(skip_serializing_if = "is_default", alias = "at_xyz")]
    pub at: Option<Axial>,
    #[serde(skip_serializing_if = "is_default")]
    pub at_mm: Option<[Number; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    pub velocity: Option<Axial>,
    #[serde(skip_serializing_if = "is_default")]
    pub drift: Option<Axial>,
    #[serde(skip_serializing_if = "is_default")]
    pub drift_mm: Option<[Number; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    pub max_thrust: Option<Count>,
    #[serde(skip_serializing_if = "is_default")]
    pub pull: Option<Whole>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "given")]
    pub facing: Option<Option<Axial>>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "given")]
    pub fuel: Option<Option<Count>>,
}

/// One ship's move, and what it does afterwards.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct OrderEntry {
    #[serde(skip_serializing_if = "is_default")]
    pub thrust: Option<Axial>,
    #[serde(skip_serializing_if = "is_default")]
    pub thrust_mm: Option<[Number; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    pub at: Option<Axial>,
    #[serde(skip_serializing_if = "is_default")]
    pub at_mm: Option<[Number; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    pub drift: Option<Axial>,
    #[serde(skip_serializing_if = "is_default")]
    pub drift_mm: Option<[Number; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    pub path: Option<Vec<Whole>>,
    #[serde(skip_serializing_if = "is_default")]
    pub overruled: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub unsure: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub doubts: BTreeSet<Doubt>,
    #[serde(skip_serializing_if = "is_default")]
    pub pull: Option<Whole>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "given")]
    pub facing: Option<Option<Axial>>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "given")]
    pub fuel: Option<Option<Count>>,
    /// The ships that it declares shots at.
    #[serde(skip_serializing_if = "is_default")]
    pub fire_at: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub remove: bool,
}

/// What happens before the moves of a turn, in the order of these fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct ChangeEntry {
    pub turn: Option<Count>,
    #[serde(skip_serializing_if = "is_default")]
    pub remove: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub shift: Option<Whole>,
    #[serde(skip_serializing_if = "is_default")]
    pub rules: Object<RulesEntry>,
    #[serde(skip_serializing_if = "is_default")]
    pub clear: Vec<Whole>,
    #[serde(skip_serializing_if = "is_default")]
    pub dust: Vec<Whole>,
    #[serde(skip_serializing_if = "is_default")]
    pub obstacles: Vec<Whole>,
    /// All the planets from now on.
    #[serde(skip_serializing_if = "is_default")]
    pub planets: Option<Vec<Object<PlanetEntry>>>,
    #[serde(skip_serializing_if = "ByName::is_empty")]
    pub edit: ByName<ScenarioShip>,
    #[serde(skip_serializing_if = "is_default")]
    pub add: Vec<Object<ScenarioShip>>,
    /// Shots that are declared before moving, each as shooter and target.
    #[serde(skip_serializing_if = "is_default")]
    pub fire: Vec<[String; 2]>,
    /// The side that moves first.
    #[serde(skip_serializing_if = "is_default")]
    pub initiative: Option<String>,
    /// The shots that are fired in this turn.
    #[serde(skip_serializing_if = "is_default")]
    pub shots: Vec<Object<VolleyEntry>>,
    #[serde(skip_serializing_if = "ByName::is_empty")]
    pub record: ByName<RecordEntry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct VolleyEntry {
    pub from: String,
    pub to: String,
    pub damage: Count,
}

/// What changes in the players' record of a ship.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct RecordEntry {
    #[serde(skip_serializing_if = "is_default")]
    pub damage: Option<Count>,
    #[serde(skip_serializing_if = "is_default")]
    pub note: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub has_fired: Option<bool>,
}
