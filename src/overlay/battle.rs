//! One turn of a game, drawn: ships, markers, paths and assaults.

use super::{
    Ink, Layer, Layers, Liveries, Livery, MARKER_RADIUS_MM, Overlay, Pen, Presentation, Rank, SHIP_RADIUS_MM, Shape,
    ShipStyle, Symbol, craft, field_of_fire, fights, hazards, shots, terrain,
};
use crate::geometry::{Mat, TablePoint};
use crate::rules::{Ship, ShipId, Turn};

const FEW_LEFT: usize = 6;
/// The share of its opacity that is left to a ship outside the spotlight.
const DIMMED: f32 = 0.25;

/// Shots are drawn only for the ship in `focus`, since all of them at once would hide the table.
pub fn battle(turn: &Turn, mat: &Mat, focus: Option<ShipId>, layers: &Layers) -> Overlay {
    presented_battle(turn, mat, focus, layers, Presentation::default())
}

pub fn presented_battle(
    turn: &Turn,
    mat: &Mat,
    focus: Option<ShipId>,
    layers: &Layers,
    presentation: Presentation,
) -> Overlay {
    let shows_hexes = layers.shows_under(turn.rules(), Layer::Grid);
    let mut overlay = mat_with_hexes(mat, shows_hexes);
    let liveries = Liveries::new(turn);
    let focus = focus.and_then(|id| turn.ship(id)).filter(|ship| !ship.removed);
    let in_focus = |ship: &Ship| focus.is_some_and(|focus| focus.id == ship.id);
    // Draws a part of one ship, which is dimmed while others have the spotlight.
    let draw = |overlay: &mut Overlay, ship: &Ship, part: &dyn Fn(&mut Overlay, Livery)| {
        if presentation.spotlight.is_none_or(|ships| ships.contains(&ship.id)) {
            return part(overlay, liveries.of(ship));
        }
        let mut dimmed = Overlay::default();
        part(&mut dimmed, liveries.of(ship));
        dimmed.fade(DIMMED);
        overlay.shapes.append(&mut dimmed.shapes);
    };
    if layers.shows(Layer::Terrain) {
        terrain::draw(&mut overlay, turn, mat);
    }
    if layers.shows(Layer::Paths) {
        for ship in turn.participants() {
            draw(&mut overlay, ship, &|overlay, Livery { ink, .. }| {
                if (turn.rules().grid || shows_hexes) && ship.at() != ship.start.at {
                    for hex in ship.course() {
                        overlay.fill_hex(&mat.grid, hex, ink, if in_focus(ship) { 0.3 } else { 0.12 });
                    }
                }
                course(overlay, mat, ship, ink);
            });
        }
    }
    if layers.shows(Layer::Assaults) {
        fights::draw(&mut overlay, turn, mat, presentation.spotlight);
    }
    if let Some(shooter) = focus
        && layers.shows(Layer::Shots)
        && presentation.spotlight.is_none()
    {
        field_of_fire(&mut overlay, turn, mat, shooter, presentation.weapon);
        shots::draw(&mut overlay, turn, mat, shooter, presentation);
    }
    if layers.shows(Layer::Markers) {
        for ship in turn.ships() {
            let [at, marker] = [ship.at(), ship.marker()].map(|place| mat.grid.point_of(place));
            draw(&mut overlay, ship, &|overlay, livery| drift(overlay, at, marker, livery, in_focus(ship)));
        }
    }
    for wreck in turn.roster().into_iter().filter(|ship| ship.removed) {
        let at = mat.grid.point_of(wreck.at());
        draw(&mut overlay, wreck, &|overlay, livery| overlay.symbol(Symbol::Cross, at, SHIP_RADIUS_MM, livery.ink));
    }
    let under_way = turn.movers().next().is_some();
    // The fewer are left, the more they stand out.
    let opacity = if turn.unmoved().count() > FEW_LEFT { 0.4 } else { 1.0 };
    for ship in turn.ships() {
        draw(&mut overlay, ship, &|overlay, livery| {
            let at = mat.grid.point_of(ship.at());
            let radius_mm = match presentation.ships {
                ShipStyle::Badge => craft::body_radius_mm(ship) + 0.7 * SHIP_RADIUS_MM,
                ShipStyle::Outline => 1.45 * craft::outline_radius_mm(ship),
            };
            if in_focus(ship) {
                overlay.symbol(Symbol::Ring, at, radius_mm, Ink::Accent);
            } else if under_way && !ship.has_moved() {
                let (symbol, ink) = (Symbol::Waiting, Ink::Plain);
                overlay.shapes.push(Shape::Symbol { symbol, at, towards: None, radius_mm, ink, opacity });
            }
            hazards::warn(overlay, turn, mat, ship, livery);
            match presentation.ships {
                ShipStyle::Outline if !ship.profile.kind.is_missile() => {
                    craft::outline(overlay, turn, mat, ship, livery)
                }
                _ => craft::body(overlay, turn, mat, ship, ship.state(), livery),
            }
            if layers.shows(Layer::Names) || in_focus(ship) {
                overlay.label(at, caption(ship), livery.ink, if in_focus(ship) { Rank::Focus } else { Rank::Name });
            }
        });
    }
    overlay
}

/// The mat's edge and its hexes.
pub fn bare_mat(mat: &Mat, layers: &Layers) -> Overlay {
    mat_with_hexes(mat, layers.shows(Layer::Grid))
}

fn mat_with_hexes(mat: &Mat, shows_hexes: bool) -> Overlay {
    let mut overlay = Overlay::default();
    if shows_hexes {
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

fn course(overlay: &mut Overlay, mat: &Mat, ship: &Ship, ink: Ink) {
    if ship.at() == ship.start.at {
        return;
    }
    let start = mat.grid.point_of(ship.start.at);
    overlay.line([start, mat.grid.point_of(ship.at())], Pen::thin(ink).dotted().faded(0.8));
    overlay.symbol(Symbol::Dot, start, 3.0, ink);
}
