//! A move that is being chosen: where the ship may go, and what would come of going there.

use super::{Forecast, Hazard, Ink, Liveries, Overlay, Pen, Rank, SHIP_RADIUS_MM, Shape, Symbol, craft, drift};
use crate::geometry::{Mat, Position, TablePoint, TableVector};
use crate::rules::{Notation, Order, Ship, State, Turn};

/// The hexes that a ship can reach, or without the grid the circle.
pub fn reach(overlay: &mut Overlay, turn: &Turn, mat: &Mat, ship: &Ship) {
    let marker = mat.grid.point_of(ship.start.marker());
    let radius_mm = f64::from(turn.thrust_available(ship)) * mat.grid.hex_mm;
    overlay.shapes.push(Shape::Clearing { centre: marker, radius_mm });
    if turn.rules().grid || ship.profile.kind.fixed_speed().is_some() {
        for hex in turn.reach(ship) {
            match Hazard::between(turn, mat, ship.start.at, hex.into()) {
                Some(_) => overlay.symbol(Symbol::Cross, mat.grid.centre_of(hex), 0.15 * mat.grid.hex_mm, Ink::Danger),
                None => overlay.fill_hex(&mat.grid, hex, Ink::Accent, 0.2),
            }
        }
    } else {
        overlay.disc(marker, radius_mm, Ink::Accent, 0.16);
        overlay.ring(marker, radius_mm, Pen::thin(Ink::Accent));
    }
}

/// Points on the mat that enclose this turn's courses, and wherever a ship may go next.
pub fn action_bounds(turn: &Turn, mat: &Mat) -> Vec<TablePoint> {
    let of_ship = |ship: &Ship| {
        let reach_mm = f64::from(ship.profile.max_thrust) * mat.grid.hex_mm;
        let [start, at, marker] = [ship.start.at, ship.at(), ship.marker()].map(|place| mat.grid.point_of(place));
        let [across, down] = [TableVector::new(reach_mm, 0.0), TableVector::new(0.0, reach_mm)];
        [start, at, marker + across, marker - across, marker + down, marker - down]
    };
    let on_mat = |point: TablePoint| {
        TablePoint::new(point.x.clamp(0.0, mat.size.width_mm), point.y.clamp(0.0, mat.size.height_mm))
    };
    turn.ships().flat_map(of_ship).map(on_mat).collect()
}

/// The course to `to`, the thrust that it takes, and the new marker.
pub fn trial_move(overlay: &mut Overlay, turn: &Turn, mat: &Mat, ship: &Ship, to: Position, notation: &dyn Notation) {
    let Ok(trial) = turn.plan(ship, &Order::to(to).overruled()) else { return };
    let thrust = notation.length(turn.rules().length(trial.end.at - ship.start.marker()));
    let speed = notation.length(turn.rules().length(trial.end.velocity));
    let [start, end] = [ship.start.at, trial.end.at].map(|place| mat.grid.point_of(place));
    if turn.check_reach(ship, trial.end.at).is_err() {
        overlay.line([start, end], Pen::thin(Ink::Warning).dashed());
        overlay.symbol(Symbol::Cross, end, SHIP_RADIUS_MM, Ink::Warning);
        return overlay.label(end, format!("out of reach: thrust {thrust}"), Ink::Warning, Rank::Name);
    }
    Forecast::new(turn, mat, ship, to).iter().for_each(|forecast| forecast.draw(overlay, mat));
    overlay.line([start, end], Pen::bold(Ink::Accent).dashed());
    ghost(overlay, turn, mat, ship, &trial.end);
    let action = if trial.end.at == ship.start.marker() { "coast".to_owned() } else { format!("thrust {thrust}") };
    overlay.label(end, format!("{action} · speed {speed}"), Ink::Accent, Rank::Focus);
}

/// A ship and its marker as they would be in `state`.
pub fn ghost(overlay: &mut Overlay, turn: &Turn, mat: &Mat, ship: &Ship, state: &State) {
    let livery = super::Livery { ink: Ink::Accent, ..Liveries::new(turn).of(ship) };
    let [at, marker] = [state.at, state.marker()].map(|place| mat.grid.point_of(place));
    drift(overlay, at, marker, livery, false);
    craft::body(overlay, turn, mat, ship, state, livery);
}
