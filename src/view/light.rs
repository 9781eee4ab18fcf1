//! What a projector casts on the mat: only what the players need just now.

use super::guidance::guidance;
use super::standpoint::standpoint_of;
use super::wording::Wording;
use crate::engine::Session;
use crate::formats::TableNotation;
use crate::geometry::{HexVector, Mat, Position, TablePoint, TableVector, Units};
use crate::overlay::{self, Ink, Layer, Layers, LightScene, Liveries, Overlay, Pen, Rank, Shape, Symbol};
use crate::rules::{Feature, Markers, Notation, Order, Ship, SightStatus, Turn};

/// Lines stop this far from a ship, since light on a hull would not lie where the camera expects it.
const CLEAR_OF_SHIP_MM: f64 = 26.0;
const TARGET_MM: f64 = 15.0;
/// Its light stays clear of the counter that is laid in it.
const COASTING_RING_MM: f64 = 23.0;
/// Only a ship's nearest shots are cast.
const MOST_SHOTS: usize = 3;

impl Session {
    /// Of `layers`, only the grid and the terrain count.
    pub fn light(&self, layers: &Layers, units: Units) -> LightScene {
        // Everyone can see the table.
        if self.is_seated() {
            return self.as_onlooker().light(layers, units);
        }
        let (turn, mat, following) = (self.now(), &self.mat, self.following());
        let facing = |ship: Option<&Ship>| {
            let standpoint = ship.map(|ship| standpoint_of(self.history.game(), mat, &ship.profile.side));
            standpoint.unwrap_or_default().on_table(TableVector::new(0.0, -1.0))
        };
        let asked_about = following.and_then(|following| following.question.as_ref()?.1.ship);
        let led = asked_about.or(following.and_then(|following| Some(following.guide?.ship)));
        let under_way = following.and_then(|following| following.under_way.as_ref());
        let mut hands = guidance(self, units);
        let mut battle = Overlay::default();
        if let Some(preview) = under_way.filter(|preview| preview.refusal.is_some()) {
            if let Some(ship) = turn.ship(preview.ship) {
                reach(&mut hands, turn, mat, ship, preview.start.marker());
            }
        } else if let Some(ship) = self.mover() {
            reach(&mut hands, turn, mat, ship, ship.marker());
        } else if let Some(ship) = self.focus()
            && following.is_none()
            && self.relaying().is_none()
        {
            places_of(&mut hands, turn, mat, ship);
        }
        if following.is_none_or(|following| following.is_playing()) && self.relaying().is_none() {
            paths(&mut battle, turn, mat);
            if under_way.is_none() && self.mover().is_none() && !turn.is_plotting() {
                coasting_markers(&mut battle, turn, mat);
            }
            assaults(&mut battle, turn, mat);
            // Shots matter once all have moved, or when a player asks for them.
            let is_asked_for = self.selected().is_some() && self.mover().is_none();
            if let Some(ship) = self.focus()
                && (is_asked_for || turn.unmoved().next().is_none())
            {
                shots(&mut battle, turn, ship, &Wording { units, ..Wording::default() }.notation(self));
            }
        }
        ground(&mut battle, turn, mat, layers);
        // Words that fell among the models could not be read.
        let clearing =
            |ship: &Ship| Shape::Clearing { centre: mat.grid.point_of(ship.at()), radius_mm: CLEAR_OF_SHIP_MM };
        battle.shapes.extend(turn.ships().map(clearing));
        let reader = led.and_then(|ship| turn.ship(ship)).or(self.focus());
        let with_counters = turn.ships().filter(|ship| turn.rules().markers_of(ship.profile.kind) == Markers::Physical);
        let markers = with_counters.map(|ship| mat.grid.point_of(ship.marker()));
        LightScene {
            parts: vec![(hands, facing(reader)), (battle, facing(self.focus()))],
            counters: markers.chain(under_way.map(|preview| preview.marker)).collect(),
        }
    }
}

/// The edge of where a ship can go, round its drift marker.
fn reach(overlay: &mut Overlay, turn: &Turn, mat: &Mat, ship: &Ship, marker: Position) {
    let (centre, thrust) = (mat.grid.point_of(marker), f64::from(turn.thrust_available(ship)));
    let pen = Pen::bold(Ink::Accent).dashed();
    if turn.rules().grid {
        let outwards = |step: HexVector| centre + mat.grid.vector_of(step.into()) * (thrust + 0.5);
        overlay.outline(&HexVector::UNITS.map(outwards), pen);
    } else {
        overlay.ring(centre, thrust * mat.grid.hex_mm, pen);
    }
}

/// With no camera, these two rings take the place of the tape.
fn places_of(overlay: &mut Overlay, turn: &Turn, mat: &Mat, ship: &Ship) {
    let [at, marker] = [ship.at(), ship.marker()].map(|place| mat.grid.point_of(place));
    overlay.symbol(Symbol::Ring, at, TARGET_MM, Ink::Accent);
    overlay.label(at, ship.name(), Ink::Accent, Rank::Focus);
    if turn.rules().markers_of(ship.profile.kind) == Markers::Physical && marker != at {
        overlay.symbol(Symbol::Target, marker, TARGET_MM, Ink::Accent);
        overlay.label(marker, "marker", Ink::Accent, Rank::Focus);
    }
}

/// Each move that has been made, and each marker that has no counter to show it.
fn paths(overlay: &mut Overlay, turn: &Turn, mat: &Mat) {
    let liveries = Liveries::new(turn);
    for ship in turn.ships() {
        let [start, at, marker] = [ship.start.at, ship.at(), ship.marker()].map(|place| mat.grid.point_of(place));
        let livery = liveries.of(ship);
        if let Some(end) = short_of(start, at) {
            overlay.line([start, end], Pen::bold(livery.ink).dashed());
        }
        if turn.rules().markers_of(ship.profile.kind) == Markers::Virtual && !ship.has_moved() && marker != at {
            overlay.symbol(Symbol::Marker(livery.badge), marker, overlay::MARKER_RADIUS_MM * 1.5, livery.ink);
        }
    }
}

/// Where each ship's new marker goes if it coasts. That takes one reach, so there is no time to ring it afterwards.
fn coasting_markers(overlay: &mut Overlay, turn: &Turn, mat: &Mat) {
    let liveries = Liveries::new(turn);
    // A model that leaves from under our light leaves a ghost of itself in the camera's picture.
    let is_clear_of_models = |centre: TablePoint| {
        turn.unmoved().all(|ship| mat.grid.point_of(ship.at()).distance(centre) > CLEAR_OF_SHIP_MM + COASTING_RING_MM)
    };
    for ship in turn.unmoved().filter(|ship| turn.rules().markers_of(ship.profile.kind) == Markers::Physical) {
        if let Ok(coast) = turn.plan(ship, &Order::to(ship.marker()))
            && coast.end.marker() != coast.end.at
            && is_clear_of_models(mat.grid.point_of(coast.end.marker()))
        {
            overlay.ring(
                mat.grid.point_of(coast.end.marker()),
                COASTING_RING_MM,
                Pen::thin(liveries.of(ship).ink).dashed(),
            );
        }
    }
}

/// Where a line from `from` ends that stays clear of a ship at `ship`. `None` if nothing would be left of it.
fn short_of(from: TablePoint, ship: TablePoint) -> Option<TablePoint> {
    let length_mm = from.distance(ship);
    (length_mm > CLEAR_OF_SHIP_MM).then(|| ship.towards(from, CLEAR_OF_SHIP_MM / length_mm))
}

fn assaults(overlay: &mut Overlay, turn: &Turn, mat: &Mat) {
    for assault in turn.assaults() {
        overlay.outline_hex(&mat.grid, assault.hex, Pen::bold(Ink::Warning));
    }
    for engagement in turn.engagements() {
        let [one, other] = engagement.ships.map(|id| turn.name_of(id));
        if let Some(hex) = engagement.hexes.first() {
            overlay.label(mat.grid.centre_of(*hex), format!("{one} × {other}"), Ink::Warning, Rank::Focus);
        }
    }
}

fn shots(overlay: &mut Overlay, turn: &Turn, shooter: &Ship, notation: &TableNotation) {
    let (mat, mut shots) = (&notation.mat, turn.shots_from(shooter));
    shots.retain(|shot| !shot.out_of_range && !shot.out_of_arc);
    shots.sort_by_key(|shot| shot.sight.range);
    for (shot, target) in shots.iter().filter_map(|shot| Some((shot, turn.ship(shot.to)?))).take(MOST_SHOTS) {
        let [from, to] = [shooter.at(), target.at()].map(|place| mat.grid.point_of(place));
        let stop = if shot.sight.status == SightStatus::Blocked { shot.sight.obstacle } else { None };
        let end = stop.map_or(to, |(stop, _)| mat.grid.centre_of(stop.hex));
        let ink = overlay::shot_ink(shot);
        if let Some((start, end)) = short_of(end, from).zip(short_of(from, end)) {
            overlay.line([start, end], Pen::bold(ink));
        }
        if stop.is_some() {
            overlay.symbol(Symbol::Cross, end, 0.5 * mat.grid.hex_mm, ink);
            overlay.label(end, "blocked", ink, Rank::Name);
        } else {
            overlay.label(from.towards(to, 0.6), notation.length(shot.distance), ink, Rank::Name);
        }
    }
}

fn ground(overlay: &mut Overlay, turn: &Turn, mat: &Mat, layers: &Layers) {
    if layers.shows(Layer::Grid) {
        overlay.shapes.insert(0, Shape::Grid { grid: mat.grid, size: mat.size });
    }
    if !layers.shows(Layer::Terrain) {
        return;
    }
    for (feature, ink) in [(Feature::Rock, Ink::Rock), (Feature::Dust, Ink::Dust)] {
        for hex in turn.terrain().hexes_of(feature) {
            overlay.outline_hex(&mat.grid, hex, Pen::thin(ink));
        }
    }
    for planet in &turn.terrain().planets {
        let radius_mm = (f64::from(planet.radius) + 0.5) * mat.grid.hex_mm;
        overlay.ring(mat.grid.centre_of(planet.centre), radius_mm, Pen::bold(Ink::Rock));
    }
}
