//! The size and paint of the model on each stand, by which the follower tells one ship from another.

use super::overhead::{Overhead, PX_MM};
use crate::geometry::TablePoint;
use crate::sighting::{SeenHull, Sighting};

/// A hull is looked for about this height above its stand, and this far round.
const STALK_MM: f64 = 40.0;
const REACH_MM: f64 = 50.0;
/// A pixel is part of a model if it is this many levels from the bare mat, however deep a shadow lies there.
const MODEL_LEVELS: f32 = 22.0;
/// No shadow leaves less of the light than this.
const DEEPEST_SHADE: f32 = 0.45;
const LEAST_HULL_MM2: f64 = 60.0;
/// So much round the middle of a counter is left out.
const COUNTER_MM: f64 = 13.0;

/// Gives each stand of the sighting its hull.
pub fn measure_hulls(sighting: &mut Sighting, now: &Overhead, bare: &Overhead) {
    let mat = bare.relit(&bare.gains_to(now));
    let aloft: Vec<TablePoint> = sighting.stands.iter().map(|stand| sighting.eye.behind(stand.at, STALK_MM)).collect();
    let near = |places: &mut dyn Iterator<Item = TablePoint>, at: TablePoint| -> Vec<TablePoint> {
        places.filter(|other| *other != at && other.distance(at) < 2.0 * REACH_MM).collect()
    };
    for (index, &middle) in aloft.iter().enumerate() {
        let sure = aloft.iter().zip(&sighting.stands).filter(|(_, stand)| stand.confidence >= 0.5);
        let neighbours = near(&mut sure.map(|(at, _)| *at), middle);
        let counters = near(&mut sighting.counters.iter().map(|counter| counter.at), middle);
        let is_own = |at: TablePoint| {
            neighbours.iter().all(|other| other.distance(at) > middle.distance(at))
                && counters.iter().all(|counter| counter.distance(at) > COUNTER_MM)
        };
        let pixels = now.disc(middle, REACH_MM).filter(|&px| is_model(now.rgb(px), mat.rgb(px)));
        sighting.stands[index].hull = mean_of(now, pixels.filter(|&px| is_own(now.point(px))));
    }
}

/// Whether a pixel shows something other than the mat or a shadow on it.
pub fn is_model(seen: [f32; 3], mat: [f32; 3]) -> bool {
    let shade = (seen.iter().sum::<f32>() / mat.iter().sum::<f32>().max(1.0)).clamp(DEEPEST_SHADE, 1.0);
    seen.iter().zip(mat).any(|(seen, mat)| (seen - mat * shade).abs() > MODEL_LEVELS)
}

fn mean_of(picture: &Overhead, pixels: impl Iterator<Item = usize>) -> Option<SeenHull> {
    let (mut count, mut place, mut rgb) = (0.0, [0.0; 2], [0.0; 3]);
    for index in pixels {
        let (at, levels) = (picture.point(index), picture.rgb(index));
        count += 1.0;
        place = [place[0] + at.x, place[1] + at.y];
        rgb = [0, 1, 2].map(|channel| rgb[channel] + f64::from(levels[channel]));
    }
    let area_mm2 = count * PX_MM * PX_MM;
    (area_mm2 >= LEAST_HULL_MM2).then(|| SeenHull {
        over: TablePoint::new((place[0] / count).round(), (place[1] / count).round()),
        area_mm2: area_mm2 as f32,
        rgb: rgb.map(|sum| (sum / count) as u8),
    })
}
