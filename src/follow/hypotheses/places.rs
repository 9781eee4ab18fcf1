//! The places on the table where one ship's move may have ended.

use super::generator::Generator;
use super::hypothesis::Key;
use super::model_search::Scope;
use crate::follow::movement::course::Place;
use crate::follow::observe::nearby::near;
use crate::follow::observe::piece::Piece;
use crate::follow::priors::PRIORS;
use crate::follow::probability::Estimate;
use crate::geometry::{Position, TablePoint};

/// A bound on the work for one ship, which only a huge thrust over a crowded table comes near.
const MOST_SIGNS: usize = 24;
/// A move that nothing shows is looked for within this many hexes of the marker.
const BLIND_SEARCH_HEXES: u32 = 6;

/// Whether every place that the pieces suggest is tried. If not, no new move can be sure.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Coverage {
    Complete,
    CutShort,
}

/// Keeps the few that are nearest to `aim`.
pub fn nearest<T>(things: &mut Vec<T>, aim: TablePoint, at: impl Fn(&T) -> TablePoint) -> Coverage {
    if things.len() <= MOST_SIGNS {
        return Coverage::Complete;
    }
    things.select_nth_unstable_by(MOST_SIGNS, |a, b| at(a).distance(aim).total_cmp(&at(b).distance(aim)));
    things.truncate(MOST_SIGNS);
    Coverage::CutShort
}

impl Generator<'_> {
    /// Each place worth trying. One where the ship has settled comes with the hex that it was given then.
    pub fn places(&self, settled: Option<Key>, remembered: &[Key]) -> (Vec<(Place, Option<Position>)>, Coverage) {
        let course = self.course;
        let mut places: Vec<_> = settled.map(|key| (key.place, Some(key.to))).into_iter().collect();
        // A place that was worked out while the model was out of sight gives way to the model itself.
        let was_seen = |key: &Key| key.model.is_some() || key.place.spot.sigma_mm < 1.5;
        for key in remembered.iter().filter(|key| key.leg == self.leg && key.has_destination() && was_seen(key)) {
            let is_settled = settled.is_some_and(|settled| settled.at().distance(key.at()) < PRIORS.one_place_mm);
            if !is_settled && places.iter().all(|(place, _)| place.spot.at.distance(key.at()) > 2.0) {
                places.push((Place { marker: None, taped: None, ..key.place }, None));
            }
        }
        let known = places.len();
        let (spots, coverage) = self.signs();
        let stop = course.allows(course.ship.start.at).then_some(Place { marker: None, taped: None, ..course.start });
        for fresh in stop.into_iter().chain(spots.into_iter().map(Place::bare)) {
            // A known place holds against a nudge, and gives way only to a much better measurement.
            let covers = |(index, (place, _)): (usize, &(Place, Option<Position>))| {
                let sharper = fresh.spot.sigma_mm > 2.5 * place.spot.sigma_mm && fresh.spot.sigma_mm < 6.0;
                let within_mm = match (index < known, sharper) {
                    (true, _) => PRIORS.one_place_mm + (fresh.spot.sigma_mm - 2.0).max(0.0),
                    (false, true) => PRIORS.one_place_mm,
                    (false, false) => 2.0,
                };
                place.spot.at.distance(fresh.spot.at) < within_mm && fresh.spot.sigma_mm > 0.6 * place.spot.sigma_mm
            };
            if !places.iter().enumerate().any(covers) {
                places.push((fresh, None));
            }
        }
        (places, coverage)
    }

    /// The places that counters, stands and changes of the ground point to.
    fn signs(&self) -> (Vec<Estimate>, Coverage) {
        let (course, search) = (self.course, self.search);
        let (drift, farthest_mm) = (course.drift(), course.farthest_mm());
        let counters_near = |at: TablePoint, within_mm: f64| -> Vec<Estimate> {
            search.first_counters(at, within_mm).map(|(_, piece, _)| piece.spot).collect()
        };
        let mut counters = counters_near(drift.at, farthest_mm);
        let mut stands: Vec<(usize, &Piece)> =
            search.stands(drift.at, farthest_mm).filter(|(_, piece)| search.may_begin_from(piece)).collect();
        let ahead = course.start.spot.at.towards(drift.at, 2.0);
        let mut markers = if course.has_marker() { counters_near(ahead, 2.0 * farthest_mm) } else { Vec::new() };
        let coverages = [
            nearest(&mut counters, drift.at, |spot| spot.at),
            nearest(&mut stands, drift.at, |(_, piece)| piece.spot.at),
            nearest(&mut markers, ahead, |spot| spot.at),
        ];
        let mut spots = counters;
        spots.extend(stands.iter().filter_map(|(_, piece)| match search.models {
            1 => Some(piece.spot.beneath()),
            _ => search.bodies(piece.spot.at).last().map(|body| body.spot),
        }));
        // A piece that lies at the place itself measures it better than a marker twice as far away.
        let unmeasured = |halfway: &Estimate| {
            spots
                .iter()
                .all(|spot| spot.at.distance(halfway.at) > PRIORS.nudge_mm || spot.sigma_mm > 2.0 * halfway.sigma_mm)
        };
        let halfways: Vec<Estimate> =
            markers.into_iter().map(|marker| course.halfway_to(marker)).filter(unmeasured).collect();
        spots.extend(halfways);
        let loose = stands.iter().filter(|(_, piece)| piece.owner.is_none() && course.has_marker());
        spots.extend(loose.flat_map(|(index, _)| search.crowded_out_of(*index)));
        // With no counter to stand on, a model near its marker is wherever it is seen.
        let changes = self.unexplained_changes();
        let seen_near = |drift: &Estimate| {
            !course.has_marker()
                && spots.iter().chain(&changes).any(|spot| spot.at.distance(drift.at) < PRIORS.crowded_mm)
        };
        let drifts: Vec<Estimate> = course.drifts().filter(|drift| !seen_near(drift)).collect();
        if search.scope != Scope::New || !spots.is_empty() {
            spots.extend(drifts);
        }
        spots.extend(changes);
        if self.blind && course.turn.rules().grid {
            let hexes = course.ship.start.marker().hex().within(course.thrust_hexes().min(BLIND_SEARCH_HEXES));
            let hexes = hexes.filter(|hex| course.allows((*hex).into()));
            spots.extend(hexes.map(|hex| Estimate::new(course.grid.centre_of(hex), 3.0)));
        }
        (spots, if coverages.contains(&Coverage::CutShort) { Coverage::CutShort } else { Coverage::Complete })
    }

    /// Where the ship would stand if it were what changed the ground where the detector found nothing.
    pub fn unexplained_changes(&self) -> Vec<Estimate> {
        let (course, search) = (self.course, self.search);
        let has_left = search.origin_changed.is_some_and(|share| share >= PRIORS.untouched_share);
        let Some(last) = search.last_known.filter(|_| has_left) else { return Vec::new() };
        let is_flat = search.appearance.stand_shows < 0.5 && search.appearance.has_clear_stand();
        let foot = |middle: TablePoint| match is_flat {
            true => Estimate::new(middle, PRIORS.change_sigma_mm[0]),
            false => {
                let lean = search.tracker.footprint_at(middle).hull - middle;
                Estimate::new(middle - lean * 0.5, PRIORS.change_sigma_mm[1])
            }
        };
        near(&search.tracker.unexplained, course.drift().at, course.farthest_mm())
            .filter(|(_, change)| {
                change.moment > last.moment && last.footprint.distance(change.middle) > PRIORS.nudge_mm
            })
            .map(|(_, change)| foot(change.middle))
            .take(MOST_SIGNS)
            .collect()
    }
}
