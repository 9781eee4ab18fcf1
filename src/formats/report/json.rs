//! The report's JSON. A key that would be false, empty or beside the point is left out.

use serde::{Serialize, Serializer};

use super::{Report, names};
use crate::formats::values::{Number, Whole, is_default, wholes};
use crate::geometry::{HexVector, Offset, Position};
use crate::rules::{Blocker, Doubt, Engagement, Kind, Length, Ship, Shot, Turn, Waypoint};

impl Serialize for Report<'_> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let turns = Lazy(|| self.game.reported().map(|turn| self.turn_row(turn)));
        GameRow { turns, result: self.game.now().result() }.serialize(out)
    }
}

#[derive(Serialize)]
struct GameRow<'a, Turns> {
    turns: Turns,
    #[serde(skip_serializing_if = "is_default")]
    result: Option<&'a str>,
}

/// A list whose items are made only as they are written.
struct Lazy<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Lazy<F> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.0())
    }
}

#[derive(Serialize)]
struct TurnRow<'a, Shots> {
    #[serde(skip_serializing_if = "is_default")]
    shift: Option<Whole>,
    #[serde(skip_serializing_if = "is_default")]
    initiative: Option<&'a str>,
    ships: Vec<ShipRow<'a>>,
    assaults: Vec<AssaultRow<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    engagements: Vec<EngagementRow<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    strikes: Vec<StrikeRow<'a>>,
    shots: Shots,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    fired: Vec<VolleyRow<'a>>,
}

#[derive(Serialize)]
struct VolleyRow<'a> {
    from: &'a str,
    to: &'a str,
    damage: u32,
}

#[derive(Serialize)]
struct WeaponRow<'a> {
    name: &'a str,
    band: usize,
}

#[derive(Serialize)]
struct ShipRow<'a> {
    name: &'a str,
    #[serde(flatten)]
    by_tape: Option<TapeKeys>,
    at: Whole,
    at_xyz: [i32; 3],
    velocity: [Number; 2],
    speed: Number,
    drift: Whole,
    path: Vec<Whole>,
    #[serde(skip_serializing_if = "is_default")]
    kind: Option<&'static str>,
    #[serde(skip_serializing_if = "is_default")]
    models: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pull: Option<Whole>,
    #[serde(skip_serializing_if = "is_default")]
    facing: Option<[Number; 2]>,
    #[serde(skip_serializing_if = "is_default")]
    fuel: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    damage: u32,
    #[serde(skip_serializing_if = "is_default")]
    hit_boxes: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    note: &'a str,
    #[serde(skip_serializing_if = "is_default")]
    has_fired: bool,
    #[serde(skip_serializing_if = "is_default")]
    unsure: bool,
    #[serde(skip_serializing_if = "is_default")]
    doubts: Vec<Doubt>,
    #[serde(skip_serializing_if = "is_default")]
    overruled: bool,
    #[serde(skip_serializing_if = "is_default")]
    crashed: bool,
    #[serde(skip_serializing_if = "is_default")]
    off_table: bool,
    #[serde(skip_serializing_if = "is_default")]
    removed: bool,
}

#[derive(Serialize)]
struct TapeKeys {
    at_mm: [Number; 2],
    drift_mm: [Number; 2],
    speed_mm: Number,
}

#[derive(Serialize)]
struct AssaultRow<'a> {
    hex: Whole,
    ships: Vec<&'a str>,
}

#[derive(Serialize)]
struct EngagementRow<'a> {
    ships: Vec<&'a str>,
    hexes: Vec<Whole>,
    #[serde(skip_serializing_if = "is_default")]
    continued: bool,
    #[serde(skip_serializing_if = "is_default")]
    avoidable_by: Vec<&'a str>,
}

#[derive(Serialize)]
struct StrikeRow<'a> {
    missile: &'a str,
    target: &'a str,
    hexes: Vec<Whole>,
}

#[derive(Serialize)]
struct ShotRow<'a> {
    from: &'a str,
    to: &'a str,
    range: u32,
    #[serde(skip_serializing_if = "is_default")]
    range_mm: Option<Number>,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    obstacle: Option<WaypointRow<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cover: Vec<WaypointRow<'a>>,
    relative_speed: Number,
    #[serde(skip_serializing_if = "is_default")]
    out_of_range: bool,
    #[serde(skip_serializing_if = "is_default")]
    out_of_arc: bool,
    may_fire: bool,
    /// It is there, even if empty, for every ship that has weapons.
    #[serde(skip_serializing_if = "Option::is_none")]
    weapons: Option<Vec<WeaponRow<'a>>>,
}

#[derive(Serialize)]
struct WaypointRow<'a> {
    hex: Whole,
    from_shooter: u32,
    from_target: u32,
    #[serde(skip_serializing_if = "is_default")]
    planet: bool,
    #[serde(skip_serializing_if = "is_default")]
    ship: Option<&'a str>,
}

impl Report<'_> {
    fn turn_row<'a>(&self, turn: &'a Turn) -> TurnRow<'a, impl Serialize + 'a> {
        let (assaults, hex_mm) = (turn.assaults().into_iter(), self.mat.grid.hex_mm);
        let strikes = turn.strikes().into_iter().map(|strike| StrikeRow {
            missile: turn.name_of(strike.missile),
            target: turn.name_of(strike.target),
            hexes: wholes(strike.hexes),
        });
        let fired = turn.volleys_of_participants().map(|volley| VolleyRow {
            from: turn.name_of(volley.from),
            to: turn.name_of(volley.to),
            damage: volley.damage,
        });
        TurnRow {
            initiative: turn.named_initiative(),
            fired: fired.collect(),
            shift: (turn.number() > 1 && turn.shift() != HexVector::ZERO).then_some(Whole(turn.shift())),
            ships: turn.participants().iter().map(|ship| self.ship_row(turn, ship)).collect(),
            assaults: assaults.map(|at| AssaultRow { hex: at.hex.into(), ships: names(turn, at.ships) }).collect(),
            engagements: turn.engagements().into_iter().map(|each| engagement_row(turn, each)).collect(),
            strikes: strikes.collect(),
            shots: Lazy(move || turn.shots().map(move |shot| shot_row(turn, &shot, hex_mm))),
        }
    }

    fn ship_row<'a>(&self, turn: &'a Turn, ship: &'a Ship) -> ShipRow<'a> {
        let (state, profile, grid) = (ship.state(), &ship.profile, &self.mat.grid);
        let mm = |position| [grid.point_of(position).x, grid.point_of(position).y].map(|mm| Number::rounded(mm, 1));
        let by_tape = || TapeKeys {
            at_mm: mm(state.at),
            drift_mm: mm(state.marker()),
            speed_mm: Number::rounded(grid.vector_of(state.velocity).length(), 1),
        };
        ShipRow {
            name: ship.name(),
            by_tape: (!turn.rules().grid).then(by_tape),
            at: ship.hex().into(),
            at_xyz: ship.hex().three_axis(),
            velocity: pair(state.velocity),
            speed: in_hexes(turn.speed(ship)),
            drift: state.marker().hex().into(),
            path: ship.moved.iter().flat_map(|made| made.path.steps()).map(Whole).collect(),
            kind: (profile.kind != Kind::Ship).then_some(profile.kind.name()),
            models: (profile.models > 1).then_some(profile.models),
            pull: (state.pull != HexVector::ZERO).then_some(Whole(state.pull)),
            facing: if turn.rules().facing { state.facing.map(pair) } else { None },
            fuel: state.fuel,
            damage: ship.record.damage,
            hit_boxes: profile.hit_boxes,
            note: &ship.record.note,
            has_fired: ship.record.has_fired,
            unsure: ship.is_unsure(),
            doubts: ship.moved.iter().flat_map(|made| &made.doubts.reasons).copied().collect(),
            overruled: turn.check_reach(ship, ship.at()).is_err(),
            crashed: turn.crash(ship).is_some(),
            off_table: self.is_off_table(ship),
            removed: ship.removed,
        }
    }
}

fn in_hexes(length: Length) -> Number {
    Number::rounded(length.0 as f64 / Position::ONE as f64, 2)
}

fn pair(offset: Offset) -> [Number; 2] {
    [offset.q, offset.r].map(Length).map(in_hexes)
}

fn engagement_row(turn: &Turn, engagement: Engagement) -> EngagementRow<'_> {
    EngagementRow {
        ships: names(turn, engagement.ships),
        hexes: wholes(engagement.hexes),
        continued: engagement.continued,
        avoidable_by: names(turn, engagement.avoidable_by),
    }
}

fn shot_row<'a>(turn: &'a Turn, shot: &Shot, hex_mm: f64) -> ShotRow<'a> {
    let row = |Waypoint { hex, from_shooter, from_target }, by: Option<Blocker>| {
        let ship = if let Some(Blocker::Ship(id)) = by { Some(turn.name_of(id)) } else { None };
        WaypointRow { hex: hex.into(), from_shooter, from_target, planet: by == Some(Blocker::Planet), ship }
    };
    let weapons = turn.ship(shot.from).map(|ship| &ship.profile.weapons).filter(|weapons| !weapons.is_empty());
    ShotRow {
        weapons: weapons.map(|weapons| {
            shot.weapons.iter().map(|it| WeaponRow { name: &weapons[it.index].name, band: it.band }).collect()
        }),
        from: turn.name_of(shot.from),
        to: turn.name_of(shot.to),
        range: shot.sight.range,
        range_mm: (!turn.rules().grid)
            .then(|| Number::rounded(hex_mm * shot.distance.0 as f64 / Position::ONE as f64, 1)),
        status: shot.sight.status.name(),
        obstacle: shot.sight.obstacle.map(|(waypoint, by)| row(waypoint, Some(by))),
        cover: shot.sight.cover.iter().map(|waypoint| row(*waypoint, None)).collect(),
        relative_speed: in_hexes(shot.relative_speed),
        out_of_range: shot.out_of_range,
        out_of_arc: shot.out_of_arc,
        may_fire: shot.may_fire,
    }
}
