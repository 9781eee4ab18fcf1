//! Writing a game as a scenario that plays to the same report.
//!
//! Each turn is written as it stands, so moves that were taken back or corrected leave no trace.

use super::file::{ChangeEntry, OrderEntry, RecordEntry, ScenarioFile, ScenarioShip, VolleyEntry};
use super::{VERSION, layout};
use crate::formats::setting::{RulesEntry, TableEntry, changed, planet_entries};
use crate::formats::values::{
    Axial, ByName, ColourName, Count, Millimetres, Number, Object, Whole, is_default, wholes,
};
use crate::formats::weapons::weapon_entries;
use crate::geometry::{Grid, HexVector, Mat, Position, TablePoint};
use crate::rules::{Feature, Game, HouseRules, Order, Path, Profile, Ship, State, Terrain, Turn, Volley};

pub fn write_scenario(game: &Game, mat: &Mat) -> Vec<u8> {
    let turns: Vec<Writer> = game.finished().chain([game.now()]).map(|turn| Writer { turn, grid: &mat.grid }).collect();
    let (first, last) = (turns[0], turns[turns.len() - 1]);
    let terrain = first.turn.terrain();
    let since =
        |pair: &[Writer]| pair[1].changes_since(pair[0].turn).into_iter().chain(pair[1].records(Some(pair[0].turn)));
    let changes = first.records(None).into_iter().chain(turns.windows(2).flat_map(since));
    let file = ScenarioFile {
        version: Some(Count(VERSION)),
        table: Object(TableEntry::of(mat)),
        rules: Object(RulesEntry::between(&HouseRules::default(), first.turn.rules())),
        ships: first.turn.participants().iter().map(|ship| first.new_ship(ship)).collect(),
        obstacles: wholes(terrain.hexes_of(Feature::Rock)),
        dust: wholes(terrain.hexes_of(Feature::Dust)),
        planets: planet_entries(&terrain.planets),
        turns: turns[..turns.len() - 1].iter().map(|turn| turn.orders(false)).collect(),
        changes: changes.chain(last.early_shots()).map(Object).collect(),
        unfinished_turn: last.orders(true),
        result: last.turn.result().map(str::to_owned),
        ..ScenarioFile::default()
    };
    layout::readable(&file)
}

#[derive(Clone, Copy)]
struct Writer<'a> {
    turn: &'a Turn,
    grid: &'a Grid,
}

impl Writer<'_> {
    /// A place in hexes on the grid, and in millimetres without it.
    fn place(self, position: Option<Position>) -> (Option<Axial>, Option<[Number; 2]>) {
        if self.turn.rules().grid { (position.map(Axial::from), None) } else { (None, position.map(|at| self.mm(at))) }
    }

    /// With the fewest decimals that read back to the very same position.
    fn mm(self, position: Position) -> [Number; 2] {
        let point = self.grid.point_of(position);
        let mut roundings = (1..=9).map(|decimals| [point.x, point.y].map(|mm| Number::rounded(mm, decimals)));
        let exact = roundings.find(|[x, y]| self.grid.position_at(TablePoint::new(x.0, y.0)) == position);
        exact.unwrap_or([point.x, point.y].map(Number))
    }

    fn new_ship(self, ship: &Ship) -> Object<ScenarioShip> {
        let (start, profile) = (ship.start, &ship.profile);
        let mut entry = profile_entry(&Profile::new("", ""), profile);
        entry.max_thrust = Some(Count(profile.max_thrust));
        Object(self.with_state(entry, &State::new(start.at, start.velocity), &start))
    }

    /// Gives the ship's place and motion in full, and the rest where it differs from `usual`.
    fn with_state(self, entry: ScenarioShip, usual: &State, state: &State) -> ScenarioShip {
        let rules = self.turn.rules();
        let ((at, at_mm), (_, drift_mm)) = (self.place(Some(state.at)), self.place(Some(state.marker())));
        let pulled = rules.gravity || state.pull != HexVector::ZERO || usual.pull != HexVector::ZERO;
        ScenarioShip {
            at,
            at_mm,
            velocity: rules.grid.then_some(Axial(state.velocity)),
            drift_mm,
            pull: pulled.then_some(Whole(state.pull)),
            facing: changed(usual.facing, state.facing).map(|facing| facing.map(Axial)),
            fuel: changed(usual.fuel, state.fuel).map(|fuel| fuel.map(Count)),
            ..entry
        }
    }

    /// A ship that only coasts needs no order, unless the turn is unfinished and others have yet to move.
    fn orders(self, unfinished: bool) -> ByName<OrderEntry> {
        let orders = self.turn.movers().filter_map(|ship| Some((ship.name().to_owned(), self.order(ship)?)));
        ByName(orders.filter(|(_, order)| unfinished || !is_default(order)).collect())
    }

    fn order(self, ship: &Ship) -> Option<OrderEntry> {
        let made = ship.moved.as_ref()?;
        let end = made.end;
        let usual = self.turn.plan(ship, &Order::to(end.at).overruled()).map_or(end, |plain| plain.end);
        let thrust = ship.thrust().filter(|thrust| !thrust.is_zero());
        let marker_was_laid = (usual.velocity, usual.pull) != (end.velocity, end.pull);
        let (drift, drift_mm) = self.place(marker_was_laid.then(|| end.marker()));
        Some(OrderEntry {
            thrust: if self.turn.rules().grid { thrust.map(Axial) } else { None },
            at_mm: self.place(thrust.map(|_| end.at)).1,
            drift,
            drift_mm,
            path: changed(&Path::straight(ship.start.at, end.at), &made.path)
                .map(|path| path.steps().map(Whole).collect()),
            overruled: self.turn.check_reach(ship, end.at).is_err(),
            unsure: ship.is_unsure(),
            doubts: made.doubts.reasons.clone(),
            pull: changed(usual.pull, end.pull).map(Whole),
            facing: changed(usual.facing, end.facing).map(|facing| facing.map(Axial)),
            fuel: changed(usual.fuel, end.fuel).map(|fuel| fuel.map(Count)),
            fire_at: self.declared_targets(ship),
            remove: ship.removed,
            ..OrderEntry::default()
        })
    }

    fn declared_targets(self, ship: &Ship) -> Vec<String> {
        let declared = self.turn.targets(ship).filter(|target| self.turn.is_declared(ship.id, target.id));
        declared.map(|target| target.name().to_owned()).collect()
    }

    /// The shots of ships that have not moved, and so have no order to hold them.
    fn early_shots(self) -> Option<ChangeEntry> {
        let mut fire = Vec::new();
        for ship in self.turn.unmoved() {
            fire.extend(self.declared_targets(ship).into_iter().map(|target| [ship.name().to_owned(), target]));
        }
        (!fire.is_empty()).then(|| ChangeEntry {
            turn: Some(Count(self.turn.number())),
            fire,
            ..ChangeEntry::default()
        })
    }

    /// The initiative, the shots, and whatever the ships' records hold that does not follow from those.
    fn records(self, before: Option<&Turn>) -> Option<ChangeEntry> {
        let volleys: Vec<&Volley> = self.turn.volleys_of_participants().collect();
        let entry = |ship: &Ship| {
            let old = before.and_then(|turn| turn.ship(ship.id)).map(|old| old.record.clone()).unwrap_or_default();
            let hits = volleys.iter().filter(|volley| volley.to == ship.id);
            let damage = hits.fold(old.damage, |damage, hit| hit.added_to(damage));
            let entry = RecordEntry {
                damage: changed(damage, ship.record.damage).map(Count),
                note: changed(&*old.note, &*ship.record.note).map(str::to_owned),
                has_fired: changed(volleys.iter().any(|volley| volley.from == ship.id), ship.record.has_fired),
            };
            (!is_default(&entry)).then(|| (ship.name().to_owned(), entry))
        };
        let shot = |volley: &&Volley| {
            let [from, to] = [volley.from, volley.to].map(|ship| self.turn.name_of(ship).to_owned());
            Object(VolleyEntry { from, to, damage: Count(volley.damage) })
        };
        let change = ChangeEntry {
            initiative: self.turn.named_initiative().map(str::to_owned),
            shots: volleys.iter().map(shot).collect(),
            record: ByName(self.turn.participants().iter().filter_map(entry).collect()),
            ..ChangeEntry::default()
        };
        (!is_default(&change)).then(|| ChangeEntry { turn: Some(Count(self.turn.number())), ..change })
    }

    fn changes_since(self, before: &Turn) -> Vec<ChangeEntry> {
        let (turn, shift) = (self.turn, self.turn.shift());
        let empty = ChangeEntry { turn: Some(Count(turn.number())), ..ChangeEntry::default() };
        let stayers: Vec<(&Ship, &Ship)> = before.ships().filter_map(|old| Some((old, turn.ship(old.id)?))).collect();
        let (parking, edit) = self.edits(before, &stayers);
        let mut change = ChangeEntry {
            remove: before.ships().filter(|old| turn.ship(old.id).is_none()).map(|old| old.name().to_owned()).collect(),
            shift: changed(HexVector::ZERO, shift).map(Whole),
            rules: Object(RulesEntry::between(before.rules(), turn.rules())),
            edit,
            add: turn
                .participants()
                .iter()
                .filter(|new| before.ship(new.id).is_none())
                .map(|new| self.new_ship(new))
                .collect(),
            ..terrain_change(empty.clone(), before.terrain(), shift, turn.terrain())
        };
        // An edit can take a whole side into another alliance, so each ship's is stated again before any joins.
        let mut last = empty.clone();
        if !change.edit.is_empty()
            && stayers.iter().any(|(old, new)| old.profile.alliance.is_some() || new.profile.alliance.is_some())
        {
            let restated =
                |new: &Ship| ScenarioShip { alliance: Some(new.profile.alliance.clone()), ..ScenarioShip::default() };
            last.edit = ByName(stayers.iter().map(|(_, new)| (new.name().to_owned(), restated(new))).collect());
            last.add = std::mem::take(&mut change.add);
        }
        [ChangeEntry { edit: parking, ..empty.clone() }, change, last]
            .into_iter()
            .filter(|change| *change != empty)
            .collect()
    }

    /// Two rounds of edits. The first parks ships under spare names, where another ship is to take the name they had.
    fn edits(self, before: &Turn, stayers: &[(&Ship, &Ship)]) -> (ByName<ScenarioShip>, ByName<ScenarioShip>) {
        let is_free = |name: &String| before.ship_named(name).is_none() && self.turn.ship_named(name).is_none();
        let mut spare_names = (1..usize::MAX).map(|number| format!("renamed {number}")).filter(is_free);
        let (mut parking, mut edits) = (Vec::new(), Vec::new());
        for (old, new) in stayers {
            let mut profile = old.profile.clone();
            if old.name() != new.name() && self.turn.ship_named(old.name()).is_some() {
                profile.name = spare_names.next().unwrap_or_default();
                parking.push((old.name().to_owned(), profile_entry(&old.profile, &profile)));
            }
            let carried = State { at: old.at() + self.turn.shift().into(), ..*old.state() };
            let mut entry = profile_entry(&profile, &new.profile);
            if carried != new.start || before.rules().gravity != self.turn.rules().gravity {
                entry = self.with_state(entry, &carried, &new.start);
            }
            edits.extend((!is_default(&entry)).then_some((profile.name, entry)));
        }
        (ByName(parking), ByName(edits))
    }
}

fn profile_entry(old: &Profile, new: &Profile) -> ScenarioShip {
    let kind = changed(old.kind, new.kind);
    ScenarioShip {
        name: changed(&old.name, &new.name).cloned(),
        side: changed(&old.side, &new.side).cloned(),
        colour: changed(old.colour, new.colour).map(|colour| colour.map(ColourName)),
        kind: kind.map(|kind| kind.name().to_owned()),
        speed: kind.and_then(|kind| kind.fixed_speed()).map(Count),
        models: changed(old.models, new.models).map(Count),
        max_thrust: changed(old.max_thrust, new.max_thrust).map(Count),
        alliance: changed(&old.alliance, &new.alliance).cloned(),
        weapon_range: changed(old.weapon_range, new.weapon_range).map(|range| range.map(Count)),
        hit_boxes: changed(old.hit_boxes, new.hit_boxes).map(|boxes| boxes.map(Count)),
        base_mm: changed(old.base_mm, new.base_mm).map(|width| width.map(Millimetres)),
        weapons: changed(&old.weapons, &new.weapons).map(|weapons| weapon_entries(weapons)),
        ..ScenarioShip::default()
    }
}

fn terrain_change(change: ChangeEntry, old: &Terrain, shift: HexVector, new: &Terrain) -> ChangeEntry {
    if shift == HexVector::ZERO && old == new {
        return change;
    }
    let old = old.shifted(shift);
    let fresh = |feature| wholes(new.hexes_of(feature).into_iter().filter(|hex| old.feature_at(*hex) != Some(feature)));
    let painted_before = [Feature::Rock, Feature::Dust].into_iter().flat_map(|feature| old.hexes_of(feature));
    ChangeEntry {
        clear: wholes(painted_before.filter(|hex| new.feature_at(*hex).is_none())),
        dust: fresh(Feature::Dust),
        obstacles: fresh(Feature::Rock),
        planets: changed(&old.planets, &new.planets).map(|planets| planet_entries(planets)),
        ..change
    }
}
