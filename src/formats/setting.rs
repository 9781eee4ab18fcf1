//! The table, the house rules and the terrain, as both scenarios and saves write them.

use serde::{Deserialize, Serialize};

use super::FormatError;
use super::length;
use super::values::{Count, Number, Object, Whole, given, hexes, is_default, one_of};
use crate::geometry::{Grid, HEX_MM, HexNumbering, Mat, TABLE_SIDE_MM, TablePoint, TableSize};
use crate::rules::{Feature, FireArc, HouseRules, Kind, Markers, MoveOrder, Planet, Terrain};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct TableEntry {
    #[serde(alias = "size_mm")]
    size: Option<SizeEntry>,
    #[serde(alias = "hex_mm")]
    hex: Option<LengthEntry>,
    #[serde(skip_serializing_if = "is_default")]
    flat_top: bool,
    #[serde(skip_serializing_if = "is_default")]
    origin_mm: Option<[Number; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    turn_radians: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "Write a size such as \"6x4ft\", or [width, height] in millimetres.")]
enum SizeEntry {
    Millimetres([Number; 2]),
    Text(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "Write a length such as \"1in\", or a number of millimetres.")]
enum LengthEntry {
    Millimetres(Number),
    Text(String),
}

impl TableEntry {
    pub fn of(Mat { size, grid }: &Mat) -> Self {
        Self {
            size: Some(SizeEntry::Millimetres([size.width_mm, size.height_mm].map(Number))),
            hex: Some(LengthEntry::Millimetres(Number(grid.hex_mm))),
            flat_top: grid.flat_top,
            origin_mm: (grid.origin != size.centre()).then_some([grid.origin.x, grid.origin.y].map(Number)),
            turn_radians: grid.turn_radians,
        }
    }

    pub fn states_size(&self) -> bool {
        self.size.is_some()
    }

    pub fn mat(&self) -> Result<Mat, FormatError> {
        let at = |key: &'static str| move |error| FormatError::new(error).at(format_args!("at table.{key}"));
        let side = |mm: Number| length::within(mm.0, TABLE_SIDE_MM).map_err(at("size"));
        let size = match &self.size {
            Some(SizeEntry::Millimetres([width, height])) => TableSize::new(side(*width)?, side(*height)?),
            Some(SizeEntry::Text(text)) => length::parse_size(text).map_err(at("size"))?,
            None => Mat::default().size,
        };
        let hex_mm = match &self.hex {
            Some(LengthEntry::Millimetres(mm)) => length::within(mm.0, HEX_MM).map_err(at("hex"))?,
            Some(LengthEntry::Text(text)) => length::parse_length(text, HEX_MM).map_err(at("hex"))?,
            None => Mat::default().grid.hex_mm,
        };
        let near =
            |mm: Number| length::within(mm.0, -TABLE_SIDE_MM.end()..=*TABLE_SIDE_MM.end()).map_err(at("origin_mm"));
        let origin = match self.origin_mm {
            Some([x, y]) => TablePoint::new(near(x)?, near(y)?),
            None => size.centre(),
        };
        Ok(Mat { size, grid: Grid { origin, hex_mm, flat_top: self.flat_top, turn_radians: self.turn_radians } })
    }
}

/// House rules that differ from some others: the defaults, or those of the turn before.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct RulesEntry {
    #[serde(skip_serializing_if = "is_default")]
    grid: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    markers: Option<MarkersName>,
    #[serde(skip_serializing_if = "is_default")]
    assault_from_start_hex: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    grazed_shots_fire: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    ships_block: Option<bool>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "given")]
    weapon_range: Option<Option<Count>>,
    #[serde(skip_serializing_if = "is_default")]
    hidden_shots: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    facing: Option<bool>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "given")]
    fire_arc: Option<Option<ArcDegrees>>,
    #[serde(skip_serializing_if = "is_default")]
    gravity: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    range_by_tape: Option<bool>,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "given")]
    numbering: Option<Option<HexNumbering>>,
    #[serde(skip_serializing_if = "is_default")]
    assaults: Option<bool>,
    #[serde(skip_serializing_if = "is_default")]
    order: Option<OrderName>,
}

/// `new`, unless it is the same as `old`.
pub(super) fn changed<T: PartialEq>(old: T, new: T) -> Option<T> {
    (old != new).then_some(new)
}

impl RulesEntry {
    pub fn between(old: &HouseRules, new: &HouseRules) -> Self {
        Self {
            grid: changed(old.grid, new.grid),
            markers: changed(old.markers, new.markers).map(MarkersName),
            assault_from_start_hex: changed(old.assault_from_start_hex, new.assault_from_start_hex),
            grazed_shots_fire: changed(old.grazed_shots_fire, new.grazed_shots_fire),
            ships_block: changed(old.ships_block, new.ships_block),
            weapon_range: changed(old.weapon_range, new.weapon_range).map(|range| range.map(Count)),
            hidden_shots: changed(old.hidden_shots, new.hidden_shots),
            facing: changed(old.facing, new.facing),
            fire_arc: changed(old.fire_arc, new.fire_arc).map(|arc| arc.map(ArcDegrees)),
            gravity: changed(old.gravity, new.gravity),
            range_by_tape: changed(old.range_by_tape, new.range_by_tape),
            numbering: changed(old.numbering, new.numbering),
            assaults: changed(old.assaults, new.assaults),
            order: changed(old.order, new.order).map(OrderName),
        }
    }

    pub fn over(&self, old: &HouseRules) -> HouseRules {
        HouseRules {
            grid: self.grid.unwrap_or(old.grid),
            markers: self.markers.map_or(old.markers, |name| name.0),
            assault_from_start_hex: self.assault_from_start_hex.unwrap_or(old.assault_from_start_hex),
            grazed_shots_fire: self.grazed_shots_fire.unwrap_or(old.grazed_shots_fire),
            ships_block: self.ships_block.unwrap_or(old.ships_block),
            weapon_range: self.weapon_range.map_or(old.weapon_range, |range| range.map(|hexes| hexes.0)),
            hidden_shots: self.hidden_shots.unwrap_or(old.hidden_shots),
            facing: self.facing.unwrap_or(old.facing),
            fire_arc: self.fire_arc.map_or(old.fire_arc, |arc| arc.map(|degrees| degrees.0)),
            gravity: self.gravity.unwrap_or(old.gravity),
            range_by_tape: self.range_by_tape.unwrap_or(old.range_by_tape),
            numbering: self.numbering.unwrap_or(old.numbering),
            assaults: self.assaults.unwrap_or(old.assaults),
            order: self.order.map_or(old.order, |name| name.0),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
struct MarkersName(Markers);

impl From<MarkersName> for &str {
    fn from(name: MarkersName) -> Self {
        match name.0 {
            Markers::Physical => "physical",
            Markers::Virtual => "virtual",
        }
    }
}

impl TryFrom<String> for MarkersName {
    type Error = String;
    fn try_from(name: String) -> Result<Self, String> {
        one_of(
            "kind of marker",
            &name,
            &[Markers::Physical, Markers::Virtual].map(|kind| (Self(kind).into(), Self(kind))),
        )
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&str")]
struct OrderName(MoveOrder);

impl From<OrderName> for &str {
    fn from(name: OrderName) -> Self {
        match name.0 {
            MoveOrder::Free => "free",
            MoveOrder::ShipByShip => "ship_by_ship",
            MoveOrder::SideBySide => "side_by_side",
            MoveOrder::Secret => "secret",
        }
    }
}

impl TryFrom<String> for OrderName {
    type Error = String;
    fn try_from(name: String) -> Result<Self, String> {
        let choices = MoveOrder::ALL.map(|order| (Self(order).into(), Self(order)));
        one_of("order of moving", &name.trim().replace([' ', '-'], "_"), &choices)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Count", into = "u32")]
struct ArcDegrees(FireArc);

impl From<ArcDegrees> for u32 {
    fn from(arc: ArcDegrees) -> Self {
        arc.0.degrees()
    }
}

impl TryFrom<Count> for ArcDegrees {
    type Error = String;
    fn try_from(Count(degrees): Count) -> Result<Self, String> {
        FireArc::try_from(degrees).map(Self)
    }
}

/// The kind of craft that has this name, with this speed if it flies at a fixed one.
pub(super) fn kind_named(name: &str, speed: u32) -> Result<Kind, String> {
    one_of(
        "kind",
        name,
        &[Kind::Ship, Kind::Fighter { speed }, Kind::Missile { speed }].map(|kind| (kind.name(), kind)),
    )
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct PlanetEntry {
    at: Whole,
    #[serde(default)]
    radius: Option<Count>,
}

pub(super) fn planet_entries(planets: &[Planet]) -> Vec<Object<PlanetEntry>> {
    let entry = |planet: &Planet| PlanetEntry { at: planet.centre.into(), radius: Some(Count(planet.radius)) };
    planets.iter().map(entry).map(Object).collect()
}

pub(super) fn planets(entries: &[Object<PlanetEntry>]) -> Vec<Planet> {
    let planet =
        |entry: &PlanetEntry| Planet { centre: entry.at.hex(), radius: entry.radius.map_or(0, |radius| radius.0) };
    entries.iter().map(|entry| planet(&entry.0)).collect()
}

/// A hex that is listed as both rock and dust is rock.
pub(super) fn terrain(rocks: &[Whole], dust: &[Whole], planet_entries: &[Object<PlanetEntry>]) -> Terrain {
    let mut terrain = Terrain::with_rocks(hexes(rocks));
    for hex in hexes(dust) {
        terrain.paint(hex, terrain.feature_at(hex).or(Some(Feature::Dust)));
    }
    terrain.planets = planets(planet_entries);
    terrain
}
