//! Following a print that has no clear walls, such as dots, by the phases of its three waves.

use std::f64::consts::{FRAC_PI_3, FRAC_PI_6};

use super::lattice::{Phasor, amplitude, phasor, taper, turns_of};
use super::{Followed, REACHES, centres_within, grid_of, refitted, steps};
use crate::geometry::{Grid, Hex, ImagePoint, TablePoint, warp_rows};
use crate::vision::calibrate::{Survey, TablePicture};
use crate::vision::fit::{Datum, Fit, Mark};
use crate::vision::ranking::median;
use crate::vision::{Area, for_each_colour, probe};

/// A tapered window this many hexes wide takes in each wave, and nothing of the others or of even light.
const WINDOW_HEXES: usize = 3;
const SAMPLES_PER_HEX: usize = 16;
/// The error of one measurement, in hexes.
const SIGMA: f64 = 0.012;
/// Fewer windows than this may agree by chance, or with an overtone.
const LEAST_WINDOWS: usize = 12;
/// One class of hexes is unlike the rest if it differs by this many times the scatter within a class.
const LEAST_ODDITY: f64 = 3.0;

/// `None` unless the waves bear out the lattice, or the larger one that it is an overtone of.
pub fn follow(scene: &TablePicture, survey: &Survey, guess: &Grid) -> Option<Followed> {
    let followed = spread(scene, survey, guess)?;
    match larger_lattice(scene, &followed) {
        Some(larger) => spread(scene, survey, &larger),
        None => Some(followed),
    }
}

/// All the hexes of a print look alike. If every third or fourth differs from the rest, those are the real centres.
fn larger_lattice(scene: &TablePicture, Followed { guess, fit, .. }: &Followed) -> Option<Grid> {
    let table_from_print = fit.model.table_from(Datum::Print);
    let level = |at| probe::brightness_at(scene.picture, fit.view.image_from_table(table_from_print(at), 0.0));
    let [step, next] = steps(guess);
    let dot_at = |centre: TablePoint| {
        let around =
            (0..6).map(|i| level(centre + step.turned(FRAC_PI_3 * f64::from(i)) * 0.35)).sum::<Option<f32>>()?;
        Some((guess.hex_at(centre), f64::from(level(centre)? - around / 6.0)))
    };
    let centres = centres_within(guess, Area::whole(scene.size), f64::INFINITY);
    let dots: Vec<(Hex, f64)> = centres.into_iter().filter_map(dot_at).collect();
    let by_three: fn(Hex) -> i32 = |hex| (hex.q - hex.r).rem_euclid(3);
    let by_four: fn(Hex) -> i32 = |hex| hex.q.rem_euclid(2) + 2 * hex.r.rem_euclid(2);
    [(by_three, 3, step + next), (by_four, 4, step * 2.0)].into_iter().find_map(|(class_of, classes, larger_step)| {
        let levels = |class: i32| dots.iter().filter(move |dot| class_of(dot.0) == class).map(|dot| dot.1);
        let usuals: Vec<f64> = (0..classes).map(|class| median(levels(class))).collect::<Option<_>>()?;
        let scatter = median(dots.iter().map(|(hex, level)| (level - usuals[class_of(*hex) as usize]).abs()))?;
        let commonest = median(usuals.iter().copied())?;
        let oddity = |hex: &Hex| (usuals[class_of(*hex) as usize] - commonest).abs();
        let near_origin = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(q, r)| Hex::new(q, r));
        let odd = near_origin.into_iter().max_by(|a, b| oddity(a).total_cmp(&oddity(b)))?;
        (oddity(&odd) > LEAST_ODDITY * scatter.max(1.0)).then(|| grid_of(guess.centre_of(odd), larger_step))
    })
}

/// Measures outwards from the origin, fitting again each time.
fn spread(scene: &TablePicture, survey: &Survey, guess: &Grid) -> Option<Followed> {
    let inside = Area::whole(scene.size).grown(-1.5 * guess.hex_mm);
    let mut centres = centres_within(guess, inside, f64::INFINITY);
    let mut fit = survey.fit.clone();
    fit.model.free_print();
    let mut marks = Vec::new();
    let mut windows: Vec<WaveSample> = Vec::new();
    for reach in REACHES {
        let near = centres.extract_if(.., |centre| centre.distance(guess.origin) <= reach * guess.hex_mm);
        windows.extend(near.filter_map(|centre| WaveSample::at(scene, &fit, guess, centre)));
        marks = marks_of(&windows, guess)?;
        fit = refitted(survey, fit, &marks)?;
    }
    // Noise gives phases that agree with no lattice.
    let clean = marks.len() / 3;
    let is_sure = clean >= LEAST_WINDOWS.max(windows.len() / 3) && fit.agreement(&marks, 3.0) >= 0.6;
    is_sure.then_some(Followed { guess: *guess, fit, marks })
}

/// The print's three waves around the place where the centre of one hex was expected.
struct WaveSample {
    centre: TablePoint,
    pixel: ImagePoint,
    waves: [Phasor; 3],
}

impl WaveSample {
    fn at(scene: &TablePicture, fit: &Fit, guess: &Grid, centre: TablePoint) -> Option<Self> {
        const COUNT: usize = WINDOW_HEXES * SAMPLES_PER_HEX;
        let table_from_print = fit.model.table_from(Datum::Print);
        let pixel = |point: TablePoint| fit.view.image_from_table(table_from_print(point), 0.0);
        let hexes = |index: usize| (index as f64 + 0.5 - COUNT as f64 / 2.0) / SAMPLES_PER_HEX as f64;
        let carrier: Vec<Phasor> = (0..COUNT).map(|index| phasor(-hexes(index))).collect();
        let tapers: Vec<f64> = (0..COUNT).map(|index| taper(index, COUNT)).collect();
        let [along_q, along_r] = steps(guess);
        let mut waves = [Phasor::default(); 3];
        let pixel_of = |q: f64, r: f64| {
            pixel(
                centre
                    + along_q * (hexes(0) + q / SAMPLES_PER_HEX as f64)
                    + along_r * (hexes(0) + r / SAMPLES_PER_HEX as f64),
            )
        };
        let mut is_in_view = true;
        warp_rows([COUNT; 2], pixel_of, |r, xs, ys| {
            let (mut plain, mut carried) = (0.0, Phasor::default());
            let add = |q: usize, colour: Option<[f32; 3]>| {
                is_in_view &= colour.is_some();
                let level = f64::from(colour.map_or(0.0, probe::brightness)) * tapers[q] * tapers[r];
                (plain, carried) = (plain + level, carried + carrier[q] * level);
            };
            for_each_colour(scene.picture, COUNT, |q| [xs[q], ys[q]], add);
            waves[0] += carried;
            waves[1] += carrier[r] * plain;
            waves[2] += (carried * carrier[r]).conj();
        });
        is_in_view.then(|| Self { centre, pixel: pixel(centre), waves })
    }

    /// Nearly real wherever the print is undisturbed, with the sign of the waves at a hex's centre.
    fn closure(&self) -> Phasor {
        self.waves.iter().product()
    }
}

fn marks_of(windows: &[WaveSample], guess: &Grid) -> Option<Vec<Mark>> {
    let sign = median(windows.iter().map(|window| window.closure().re))?.signum();
    let [along_q, _] = steps(guess);
    let row_mm = guess.hex_mm * FRAC_PI_6.cos();
    let is_clean = |window: &&WaveSample| {
        let amplitudes = window.waves.map(amplitude);
        let even = amplitudes.iter().all(|a| amplitudes.iter().all(|b| *a < 2.5 * b));
        even && turns_of(window.closure() * sign).abs() < 0.12
    };
    let marks = |window: &WaveSample| {
        [0, 1, 2].map(|wave| {
            let normal = along_q.turned(2.0 * FRAC_PI_3 * wave as f64 - FRAC_PI_6) * (1.0 / guess.hex_mm);
            let shown = window.centre + normal * (turns_of(window.waves[wave] * sign) * row_mm);
            Mark::on_line(window.pixel, Datum::Print, shown, normal, SIGMA * guess.hex_mm)
        })
    };
    Some(windows.iter().filter(is_clean).flat_map(marks).collect())
}
