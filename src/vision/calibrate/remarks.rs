//! Holding a later picture against what was said at calibration.

use std::f64::consts::TAU;

use super::Advice;
use crate::geometry::{ImagePoint, TablePoint, TableVector, View};
use crate::picture::Picture;
use crate::vision::ranking::median;
use crate::vision::{COUNTER_HEIGHT_MM, Reading, Table, probe};

/// Discs from the first to the second of these diameters may be counters.
const DIAMETERS_MM: [f64; 2] = [10.0, 42.0];
const RAYS: usize = 16;
const RAY_STEP_MM: f64 = 0.5;
/// A rim must show on all rays but this many, by at least so many levels.
const MOST_FAINT_RAYS: usize = 3;
const LEAST_RIM_LEVELS: f32 = 10.0;
/// Diameters within this share of each other are one size. Blur and a counter's thickness account for as much.
const SAME_SIZE: f64 = 0.13;
/// Fewer discs of one size than this may be dice or clutter.
const LEAST_DISCS: usize = 5;
/// So many counters of the stated size bear it out, whatever else lies about.
const PLENTY_AS_STATED: usize = 10;
/// No more places than this are measured, which bounds the time spent on a busy cloth.
const MOST_PLACES: usize = 80;
/// A disc this near to a ship's stand may be its base.
const STAND_MM: f64 = 8.0;

/// What the player should know of a picture that was read as `reading`.
pub fn remarks(table: &Table, picture: &Picture, reading: &Reading) -> Vec<Advice> {
    let mut remarks = Vec::from_iter(reading.spare_card.map(Advice::SpareCard));
    remarks.extend(reading.view.is_mirrored().then_some(Advice::Mirrored));
    remarks.extend(other_counters(table, picture, reading));
    remarks
}

/// Measures whatever drew the detector's eye, and speaks if most of the discs are of another size.
fn other_counters(table: &Table, picture: &Picture, reading: &Reading) -> Option<Advice> {
    let (view, found) = (&reading.view, reading.counters.iter().map(|counter| counter.seen.at));
    let mut discs: Vec<CounterOutline> = Vec::new();
    let is_as_stated = |mm: f64| table.counters_mm.iter().any(|stated| (mm / stated).ln().abs() < SAME_SIZE / 2.0);
    for place in found.chain(reading.turned_down().map(|(at, _)| at)).take(MOST_PLACES) {
        if discs.iter().all(|disc| disc.centre.distance(place) > disc.diameter_mm / 2.0) {
            discs.extend(CounterOutline::near(picture, view, place));
        }
        if discs.iter().filter(|disc| is_as_stated(disc.diameter_mm)).count() >= PLENTY_AS_STATED {
            return None;
        }
    }
    let is_printed = |disc: &CounterOutline| {
        let bare = table.bare.then(|| CounterOutline::near(&table.picture, &table.view, disc.centre)).flatten();
        bare.is_some_and(|bare| bare.centre.distance(disc.centre) < 2.0)
    };
    let is_base = |disc: &CounterOutline| {
        disc.diameter_mm > 24.0 && reading.sure_stands().any(|stand| stand.at.distance(disc.centre) < STAND_MM)
    };
    let diameters: Vec<f64> =
        discs.iter().filter(|disc| !is_base(disc) && !is_printed(disc)).map(|disc| disc.diameter_mm).collect();
    let near = |mm: f64, share: f64| diameters.iter().copied().filter(move |other| (other / mm).ln().abs() < share);
    let commonest = diameters.iter().copied().max_by_key(|mm| near(*mm, SAME_SIZE / 2.0).count())?;
    let (found_mm, count) = (median(near(commonest, SAME_SIZE / 2.0))?, near(commonest, SAME_SIZE / 2.0).count());
    let misfit = |mm: &f64| (mm / found_mm).ln().abs();
    let stated_mm = table.counters_mm.iter().copied().min_by(|a, b| misfit(a).total_cmp(&misfit(b)))?;
    let as_stated = diameters.iter().filter(|mm| is_as_stated(**mm)).count();
    let is_other = misfit(&stated_mm) > SAME_SIZE && count >= LEAST_DISCS.max(3 * as_stated);
    is_other.then_some(Advice::OtherCounters { found_mm: found_mm.round(), stated_mm })
}

struct CounterOutline {
    centre: TablePoint,
    diameter_mm: f64,
}

impl CounterOutline {
    /// The disc of any size that covers `start`, if there is one.
    fn near(picture: &Picture, view: &View, start: TablePoint) -> Option<Self> {
        let (mut centre, mut radii) = (start, Vec::new());
        for _ in 0..4 {
            let rims = rims_around(picture, view, centre)?;
            // Opposite rays make a chord, whose middle shows which way the centre lies.
            let chords = (0..RAYS / 2).filter_map(|ray| Some(heading(ray) * (rims[ray]? - rims[ray + RAYS / 2]?)));
            let (sum, count) =
                chords.fold((TableVector::default(), 0.0), |(sum, count), chord| (sum + chord, count + 1.0));
            radii = rims.into_iter().flatten().collect();
            if radii.len() < RAYS - MOST_FAINT_RAYS {
                return None;
            }
            centre = centre + sum * (1.0 / count);
        }
        let radius_mm = median(radii.iter().copied())?;
        let on_circle = radii.iter().filter(|radius| (*radius / radius_mm - 1.0).abs() < 0.08).count();
        let is_disc = on_circle >= RAYS - MOST_FAINT_RAYS && 2.0 * radius_mm >= DIAMETERS_MM[0];
        is_disc.then_some(Self { centre, diameter_mm: 2.0 * radius_mm })
    }
}

fn heading(ray: usize) -> TableVector {
    TableVector::new(1.0, 0.0).turned(TAU * ray as f64 / RAYS as f64)
}

/// Along each ray, how far it is to where the colour of the face gives way. `None` at the picture's border.
fn rims_around(picture: &Picture, view: &View, centre: TablePoint) -> Option<[Option<f64>; RAYS]> {
    const STEPS: usize = (0.6 * DIAMETERS_MM[1] / RAY_STEP_MM) as usize;
    let middle = view.image_from_table(centre, COUNTER_HEIGHT_MM);
    let mut rims = [None; RAYS];
    for (ray, rim) in rims.iter_mut().enumerate() {
        let next = view.image_from_table(centre + heading(ray) * RAY_STEP_MM, COUNTER_HEIGHT_MM);
        let at =
            |step: f64| ImagePoint::new(middle.x + (next.x - middle.x) * step, middle.y + (next.y - middle.y) * step);
        let colours: Vec<[f32; 3]> =
            (0..STEPS).map(|step| probe::colour_at(picture, at(step as f64))).collect::<Option<_>>()?;
        let changes: Vec<f32> =
            colours.windows(5).map(|run| probe::length(probe::difference(run[4], run[0]))).collect();
        // The innermost part is passed over, since a code may be written there.
        let outer = || changes.iter().copied().enumerate().skip((0.4 * DIAMETERS_MM[0] / RAY_STEP_MM) as usize - 2);
        let least = LEAST_RIM_LEVELS.max(0.5 * outer().map(|change| change.1).fold(0.0, f32::max));
        let peak =
            outer().find(|(step, change)| *change >= least && changes.get(step + 1).is_some_and(|next| next <= change));
        *rim = peak.map(|(step, _)| (step + 2) as f64 * RAY_STEP_MM);
    }
    Some(rims)
}
