//! One turn of a game, drawn: ships, markers, paths and assaults.

use super::{Ink, Layer, Layers, Liveries, Livery, Overlay, Pen, Rank, Shape, Symbol, craft, hazards, shots, terrain};
use crate::geometry::{Mat, TablePoint};
use crate::rules::{Ship, ShipId, Turn};

/// A little under a counter, so that ships in neighbouring hexes do not touch.
pub const SHIP_RADIUS_MM: f64 = 10.0;
pub const MARKER_RADIUS_MM: f64 = 8.0;

const FEW_LEFT: usize = 6;

/// Shots are drawn only for the ship in `focus`, since all of them at once would hide the table.
pub fn battle(turn: &Turn, mat: &Mat, focus: Option<ShipId>, layers: &Layers) -> Overlay {
    let mut overlay = bare_mat(mat, layers);
    let liveries = Liveries::new(turn);
    let focus = focus.and_then(|id| turn.ship(id)).filter(|ship| !ship.removed);
    let in_focus = |ship: &Ship| focus.is_some_and(|focus| focus.id == ship.id);
    if layers.shows(Layer::Terrain) {
        terrain::draw(&mut overlay, turn, mat);
    }
    if layers.shows(Layer::Paths) {
        for ship in turn.participants() {
            path(&mut overlay, mat, ship, liveries.of(ship).ink, in_focus(ship));
        }
    }
    if layers.shows(Layer::Assaults) {
        assaults(&mut overlay, turn, mat);
        craft::strikes(&mut overlay, turn, mat);
    }
    if let Some(shooter) = focus.filter(|_| layers.shows(Layer::Shots)) {
        craft::field_of_fire(&mut overlay, turn, mat, shooter);
        shots::draw(&mut overlay, turn, mat, shooter);
    }
    if layers.shows(Layer::Markers) {
        for ship in turn.ships() {
            let [at, marker] = [ship.at(), ship.marker()].map(|place| mat.grid.point_of(place));
            drift(&mut overlay, at, marker, liveries.of(ship), in_focus(ship));
        }
    }
    let under_way = turn.movers().next().is_some();
    // The fewer are left, the more they stand out.
    let urgency = if turn.unmoved().count() > FEW_LEFT { 0.4 } else { 1.0 };
    for ship in turn.ships() {
        let (at, livery) = (mat.grid.point_of(ship.at()), liveries.of(ship));
        if in_focus(ship) {
            overlay.symbol(Symbol::Ring, at, 1.7 * SHIP_RADIUS_MM, Ink::Accent);
        } else if under_way && !ship.has_moved() {
            let (symbol, radius_mm) = (Symbol::Waiting, 1.7 * SHIP_RADIUS_MM);
            overlay.shapes.push(Shape::Symbol {
                symbol,
                at,
                towards: None,
                radius_mm,
                ink: Ink::Plain,
                opacity: urgency,
            });
        }
        hazards::warn(&mut overlay, turn, mat, ship, livery);
        craft::body(&mut overlay, turn, mat, ship, ship.state(), livery);
        if layers.shows(Layer::Names) || in_focus(ship) {
            overlay.label(at, caption(ship), livery.ink, if in_focus(ship) { Rank::Focus } else { Rank::Name });
        }
    }
    overlay
}

/// The mat's edge and its hexes.
pub fn bare_mat(mat: &Mat, layers: &Layers) -> Overlay {
    let mut overlay = Overlay::default();
    if layers.shows(Layer::Grid) {
        overlay.shapes.push(Shape::Grid { grid: mat.grid, size: mat.size });
    }
    overlay.outline(&mat.size.corners(), Pen::thin(Ink::Quiet).faded(0.5));
    overlay
}

/// A velocity: an arrow from a ship to its drift marker.
pub fn drift(overlay: &mut Overlay, at: TablePoint, marker: TablePoint, livery: Livery, bold: bool) {
    let length_mm = at.distance(marker);
    let gap_mm = 2.0 * MARKER_RADIUS_MM;
    if length_mm > 1.5 * gap_mm {
        let pen = if bold { Pen::bold(livery.ink) } else { Pen::thin(livery.ink).faded(0.8) };
        overlay.arrow(at, marker.towards(at, gap_mm / length_mm), pen);
    }
    if length_mm > 0.0 {
        overlay.symbol(Symbol::Marker(livery.badge), marker, MARKER_RADIUS_MM, livery.ink);
    }
}

fn caption(ship: &Ship) -> String {
    let doubt = if ship.is_unsure() { " ?" } else { "" };
    match ship.profile.models {
        1 => format!("{}{doubt}", ship.name()),
        models => format!("{} ×{models}{doubt}", ship.name()),
    }
}

fn path(overlay: &mut Overlay, mat: &Mat, ship: &Ship, ink: Ink, in_focus: bool) {
    if ship.at() == ship.start.at {
        return;
    }
    for hex in ship.course() {
        overlay.fill_hex(&mat.grid, hex, ink, if in_focus { 0.34 } else { 0.17 });
    }
    let start = mat.grid.point_of(ship.start.at);
    overlay.line([start, mat.grid.point_of(ship.at())], Pen::thin(ink).dotted().faded(0.8));
    overlay.symbol(Symbol::Dot, start, 3.0, ink);
}

fn assaults(overlay: &mut Overlay, turn: &Turn, mat: &Mat) {
    for assault in turn.assaults() {
        overlay.fill_hex(&mat.grid, assault.hex, Ink::Warning, 0.3);
        overlay.symbol(Symbol::Burst, mat.grid.centre_of(assault.hex), 0.5 * mat.grid.hex_mm, Ink::Warning);
    }
    for engagement in turn.engagements() {
        let Some(first) = engagement.hexes.first() else { continue };
        let [one, other] = engagement.ships.map(|id| turn.name_of(id));
        let choice = if engagement.avoidable_by.is_empty() { "" } else { " (rests on the path)" };
        let kind = if engagement.continued { "Continued" } else { "Assault" };
        overlay.label(
            mat.grid.centre_of(*first),
            format!("{kind}: {one} × {other}{choice}"),
            Ink::Warning,
            Rank::Detail,
        );
    }
}
