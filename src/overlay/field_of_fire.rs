//! Where a ship can fire: the arc and the range bands of one weapon, or those that the house rules give it.

use super::craft::direction;
use super::{Ink, Overlay, Pen, Rank};
use crate::geometry::{Mat, TablePoint, TableVector};
use crate::rules::{Ship, Turn};

/// A house rule's arc is shaded only this far, in hexes, since its range may be endless.
const ARC_HEXES: u32 = 6;
const STEP_DEGREES: f64 = 5.0;

/// `weapon` is a place among the ship's weapons, if it has any.
pub fn field_of_fire(overlay: &mut Overlay, turn: &Turn, mat: &Mat, ship: &Ship, weapon: usize) {
    let rules = turn.rules();
    if ship.profile.kind.is_missile() {
        return;
    }
    let facing = if rules.facing { ship.state().facing } else { None };
    let fan = Fan { turn, mat, at: mat.grid.point_of(ship.at()), ahead: direction(mat, facing.unwrap_or_default()) };
    let pen = Pen::thin(Ink::Quiet).dashed().faded(0.7);
    let Some(weapon) = ship.profile.weapons.get(weapon) else {
        let range = rules.weapon_range_of(&ship.profile);
        range.into_iter().for_each(|range| overlay.line(fan.rim([0.0, 360.0], range), pen.faded(0.4)));
        if let Some((arc, _)) = rules.fire_arc.zip(facing) {
            let half = f64::from(arc.degrees()) / 2.0;
            fan.shade(overlay, [-half, half], range.unwrap_or(ARC_HEXES).min(ARC_HEXES), pen);
        }
        return;
    };
    let arc = facing
        .and(weapon.arc)
        .map(|[first, second]| [0.0, first.sweep_to(second).degrees()].map(|it| first.degrees() + it));
    if let Some((arc, farthest)) = arc.zip(weapon.bands.last()) {
        fan.shade(overlay, arc, *farthest, pen);
    }
    for (limit, band) in weapon.bands.iter().zip(1..) {
        let rim = fan.rim(arc.unwrap_or([-180.0, 180.0]), *limit);
        overlay.label(rim[rim.len() / 2], format!("{} {band}", weapon.name), Ink::Quiet, Rank::Detail);
        overlay.line(rim, pen);
    }
}

struct Fan<'a> {
    turn: &'a Turn,
    mat: &'a Mat,
    at: TablePoint,
    ahead: TableVector,
}

impl Fan<'_> {
    /// The end of a range, so many degrees clockwise from ahead. A range that counts in steps ends in a hexagon.
    fn edge(&self, degrees: f64, hexes: u32) -> TablePoint {
        let (rules, way) = (self.turn.rules(), self.ahead.turned(degrees.to_radians()) * self.mat.grid.hex_mm);
        let offset = self.mat.grid.offset_of(way);
        let along = if rules.range_by_tape && !rules.grid {
            f64::from(hexes)
        } else {
            (f64::from(hexes) + 0.5) * offset.tape_length() as f64 / offset.step_length() as f64
        };
        self.at + way * along
    }

    fn rim(&self, [first, last]: [f64; 2], hexes: u32) -> Vec<TablePoint> {
        let steps = ((last - first) / STEP_DEGREES).ceil().max(1.0);
        (0..=steps as u32).map(|step| self.edge(first + (last - first) * f64::from(step) / steps, hexes)).collect()
    }

    fn shade(&self, overlay: &mut Overlay, [first, last]: [f64; 2], hexes: u32, pen: Pen) {
        // An area must be convex, so the arc is drawn in halves.
        for edge in [first, last] {
            let middle = first.midpoint(last);
            let rim = self.rim([edge.min(middle), edge.max(middle)], hexes);
            overlay.area([self.at].into_iter().chain(rim), Ink::Plain, 0.07);
            overlay.line([self.at, self.edge(edge, hexes)], pen);
        }
    }
}
