//! What one reading of the whole table tells the next.

use crate::follow::observe::nearby::sort_by_x;
use crate::follow::observe::occlusion::StandingModel;
use crate::follow::observe::tracker::Claimed;
use crate::follow::priors::Priors;
use crate::follow::track::{MENDED_TURNS, Track};
use crate::follow::trail::search::{Departure, Held, LastReading};
use crate::follow::trail::station::{Station, Way};
use crate::geometry::Grid;

pub(in crate::follow) fn claimed_by(tracks: &[Track]) -> Claimed {
    let pieces = |station: &Station| station.claims.iter().map(|claim| claim.piece).collect::<Vec<_>>();
    // A trail may be grown again from the station before its last, which needs that one's pieces.
    let stations =
        tracks.iter().flat_map(|track| &track.trails).flat_map(|trail| trail.trail().take(2 + MENDED_TURNS as usize));
    let best = tracks.iter().filter_map(|track| track.trails.first());
    Claimed { ever: stations.flat_map(pieces).collect(), best: best.flat_map(|trail| pieces(trail)).collect() }
}

/// The pieces that a ship claims in every reading that comes close to the best.
pub(in crate::follow) fn held_pieces(tracks: &[Track], priors: &Priors) -> Held {
    let mut held = Held::new();
    for (track, best) in tracks.iter().filter_map(|track| Some((track, track.best()?))) {
        let is_undisputed =
            |piece: &_| track.within(priors.surely_taken).all(|rival| rival.station.has_claimed(*piece));
        let pieces = best.station.claims.iter().map(|claim| claim.piece).filter(is_undisputed);
        held.extend(pieces.map(|piece| (piece, track.ship.id)));
    }
    held
}

pub(in crate::follow) fn last_reading(tracks: &[Track], grid: Grid, priors: &Priors) -> LastReading {
    let mut last = LastReading { held: held_pieces(tracks, priors), ..LastReading::default() };
    for track in tracks {
        let (ship, best) = (track.ship.id, track.best());
        let Some(station) = best.map(|best| &best.station).or(track.trails.first()) else { continue };
        if best.is_none_or(|best| best.is_on_the_table()) {
            let clear = track.appearance.has_clear_stand();
            last.models.extend((station.way != Way::Unseen).then(|| StandingModel {
                ship,
                at: station.model_at(),
                spot: station.place.spot.at,
                clear,
            }));
            last.departures.push(Departure {
                ship,
                turn: station.turn + 1,
                at: grid.point_of(station.state.at),
                velocity: station.state.velocity,
                by: None,
            });
        }
        for each in station.trail().take(MENDED_TURNS as usize) {
            let Some(before) = &each.before else { continue };
            // Only a move that was seen for itself leads a formation, lest two guesses bear each other out.
            let is_seen = each.is_plain || each.own.foot.or(each.own.marker).is_some();
            let leads = each.way == Way::Moved && is_seen && !before.is_loose;
            let by = leads.then(|| each.state.at - before.state.at);
            let at = grid.point_of(before.state.at);
            last.departures.push(Departure { ship, turn: each.turn, at, velocity: before.state.velocity, by });
            match (before.way, each.way) {
                (Way::Unseen, Way::Moved) => last.missed_turns.extend([before.turn]),
                (_, Way::Moved) => last.arrivals.entry(each.turn).or_default().push((each.arrived.moment, ship)),
                _ => {}
            }
        }
    }
    sort_by_x(&mut last.models);
    sort_by_x(&mut last.departures);
    last.arrivals.values_mut().for_each(|arrivals| arrivals.sort_unstable());
    last
}
