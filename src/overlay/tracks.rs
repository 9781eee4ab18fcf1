//! Several turns, or one, at a glance: where every ship went, where they fought, and where they were lost.

use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::FRAC_PI_3;

use super::{Ink, Liveries, Overlay, Pen, Rank, SHIP_RADIUS_MM, Symbol, craft, terrain};
use crate::geometry::{HexVector, Mat, Position, TablePoint, TableVector};
use crate::rules::{FightKind, Kind, Ship, ShipId, Turn};

const DOT_RADIUS_MM: f64 = 4.5;

pub struct Tracks {
    pub overlay: Overlay,
    /// Every place that a ship has been, for framing.
    pub places: Vec<TablePoint>,
}

/// `turns` follow one another. They are drawn on the last one's table, so a shift of the battle leaves no gap.
pub fn tracks(turns: &[&Turn], mat: &Mat, liveries: &Liveries) -> Tracks {
    let mut overlay = Overlay::default();
    overlay.area(mat.size.corners(), Ink::Mat, 1.0);
    overlay.outline(&mat.size.corners(), Pen::thin(Ink::Quiet).faded(0.5));
    if let Some(last) = turns.last() {
        terrain::draw(&mut overlay, last, mat);
    }
    // Each ship as it was last, and its places from the last back to the first.
    let mut flown = BTreeMap::<ShipId, (&Turn, &Ship, Vec<TablePoint>)>::new();
    let (mut fought, mut shifted_since) = (BTreeSet::new(), HexVector::ZERO);
    for turn in turns.iter().rev() {
        let point = |place: Position| mat.grid.point_of(place + shifted_since.into());
        for ship in turn.roster() {
            flown.entry(ship.id).or_insert((turn, ship, Vec::new())).2.extend([ship.at(), ship.start.at].map(point));
        }
        fought.extend(
            turn.fights().iter().map(|fight| (fight.hexes[0] + shifted_since, fight.kind == FightKind::Strike)),
        );
        shifted_since = shifted_since + turn.shift();
    }
    for (_, ship, places) in flown.values_mut() {
        places.dedup();
        let ink = liveries.of(ship).ink;
        let pen = if ship.profile.kind.is_missile() {
            Pen::thin(ink).dotted()
        } else {
            Pen { width_px: 2.2, ..Pen::thin(ink) }
        };
        overlay.line(places.iter().copied(), pen.faded(0.7));
        for place in &places[1..] {
            // It is drawn as an area, since a symbol would take room from the names.
            let corner = |sixth: u8| *place + TableVector::new(DOT_RADIUS_MM, 0.0).turned(f64::from(sixth) * FRAC_PI_3);
            overlay.area((0..6).map(corner), ink, 1.0);
        }
    }
    for (hex, is_strike) in fought {
        let (at, ink) = (mat.grid.centre_of(hex), if is_strike { Ink::Danger } else { Ink::Warning });
        overlay.symbol(Symbol::Burst, at, 0.9 * mat.grid.hex_mm, ink);
    }
    for (turn, ship, places) in flown.values() {
        let livery = liveries.of(ship);
        if ship.removed {
            overlay.symbol(Symbol::Cross, places[0], SHIP_RADIUS_MM, livery.ink);
        } else if ship.profile.kind == Kind::Ship {
            overlay.symbol(Symbol::Ship(livery.badge), places[0], SHIP_RADIUS_MM, livery.ink);
        } else {
            craft::body(&mut overlay, turn, mat, ship, ship.state(), livery);
        }
        match (ship.profile.kind.is_missile(), ship.removed) {
            (true, _) => {}
            (false, true) => overlay.label(places[0], format!("{} (lost)", ship.name()), livery.ink, Rank::Name),
            (false, false) => overlay.label(places[0], ship.name(), livery.ink, Rank::Name),
        }
    }
    Tracks { overlay, places: flown.into_values().flat_map(|(.., places)| places).collect() }
}
