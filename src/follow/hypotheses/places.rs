//! The places on the table where one ship's move may have ended.

use super::generator::Generator;
use super::hypothesis::{Key, ONE_PLACE_MM};
use super::model_search::{NUDGE_MM, WRONG_COLOUR};
use crate::follow::movement::course::Place;
use crate::follow::observe::piece::Piece;
use crate::follow::observe::tracker::CROWDED_MM;
use crate::follow::probability::Estimate;
use crate::geometry::Position;

impl Generator<'_> {
    /// Each place worth trying. One where the ship has settled comes with the hex that it was given then.
    pub fn places(&self, settled: Option<Key>, remembered: &[Key], everywhere: bool) -> Vec<(Place, Option<Position>)> {
        let (course, search) = (self.course, self.search);
        let mut places: Vec<_> = settled.map(|key| (key.place, Some(key.to))).into_iter().collect();
        // A place that was worked out while the model was out of sight gives way to the model itself.
        let was_seen = |key: &Key| key.model.is_some() || key.place.spot.sigma_mm < 1.5;
        for key in remembered.iter().filter(|key| key.leg == self.leg && key.has_destination() && was_seen(key)) {
            let is_settled = settled.is_some_and(|settled| settled.at().distance(key.at()) < ONE_PLACE_MM);
            if !is_settled && places.iter().all(|(place, _)| place.spot.at.distance(key.at()) > 2.0) {
                places.push((Place { marker: None, taped: None, ..key.place }, None));
            }
        }
        let known = places.len();
        let (drift, farthest_mm) = (course.drift(), course.farthest_mm());
        let plain = |(_, piece, colour): (usize, &Piece, f64)| {
            (colour <= WRONG_COLOUR && search.may_begin_from(piece)).then_some(piece.spot)
        };
        let mut spots: Vec<Estimate> = search.counters(drift.at, farthest_mm).filter_map(plain).collect();
        let stands = search.stands(drift.at, farthest_mm).filter(|(_, piece)| search.may_begin_from(piece));
        spots.extend(stands.filter_map(|(_, piece)| match search.models {
            1 => Some(piece.spot.beneath()),
            _ => search.bodies(piece.spot.at).last().map(|body| body.spot),
        }));
        if course.has_marker() {
            let ahead = course.start.spot.at.towards(drift.at, 2.0);
            let markers = search.counters(ahead, 2.0 * farthest_mm).filter_map(plain);
            // A piece that lies at the place itself measures it better than a marker twice as far away.
            let unmeasured = |halfway: &Estimate| spots.iter().all(|spot| spot.at.distance(halfway.at) > NUDGE_MM);
            let halfways: Vec<Estimate> = markers.map(|marker| course.halfway_to(marker)).filter(unmeasured).collect();
            spots.extend(halfways);
            spots.extend(
                search
                    .stands(drift.at, farthest_mm)
                    .filter(|(_, piece)| piece.owner.is_none())
                    .flat_map(|(index, _)| search.crowded_out_of(index)),
            );
        }
        // With no counter to stand on, a model near its marker is wherever it is seen.
        let seen_near =
            |drift: &Estimate| !course.has_marker() && spots.iter().any(|spot| spot.at.distance(drift.at) < CROWDED_MM);
        let drifts: Vec<Estimate> = course.drifts().filter(|drift| !seen_near(drift)).collect();
        if !(search.undisturbed && spots.is_empty()) {
            spots.extend(drifts);
        }
        if everywhere && course.turn.rules().grid {
            let hexes = course.turn.reach(&course.ship).into_iter().take(200);
            spots.extend(hexes.map(|hex| Estimate::new(course.grid.centre_of(hex), 3.0)));
        }
        let stop = course.allows(course.ship.start.at).then_some(Place { marker: None, taped: None, ..course.start });
        for fresh in stop.into_iter().chain(spots.into_iter().map(Place::bare)) {
            // A known place holds against a nudge, and gives way only to a much better measurement.
            let covers = |(index, (place, _)): (usize, &(Place, Option<Position>))| {
                let sharper = fresh.spot.sigma_mm > 2.5 * place.spot.sigma_mm && fresh.spot.sigma_mm < 6.0;
                let within_mm = match (index < known, sharper) {
                    (true, _) => ONE_PLACE_MM + (fresh.spot.sigma_mm - 2.0).max(0.0),
                    (false, true) => ONE_PLACE_MM,
                    (false, false) => 2.0,
                };
                place.spot.at.distance(fresh.spot.at) < within_mm && fresh.spot.sigma_mm > 0.6 * place.spot.sigma_mm
            };
            if !places.iter().enumerate().any(covers) {
                places.push((fresh, None));
            }
        }
        places
    }
}
