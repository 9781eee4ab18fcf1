//! A first guess at printed hexes, from the spectrum of the middle of the mat.
//!
//! Lines, corner dots and centre dots all repeat as three waves 60° apart, one across each direction of rows. The
//! waves' crests or troughs coincide only at the centres of the hexes.

use std::f64::consts::{FRAC_PI_3, FRAC_PI_6, TAU};

use nalgebra::Complex;

use super::Scene;
use crate::geometry::{Grid, TablePoint, TableVector, View};
use crate::vision::{Area, probe};

/// Samples along each side of the square that is analysed.
const SAMPLES: usize = 256;
/// The side of that square, in hexes of the hinted size.
const HEXES_ACROSS: f64 = 15.0;
/// The spectrum is taken at this many steps to a cycle across the square, so that no peak falls between them.
const STEPS_PER_CYCLE: f64 = 2.0;
/// The cycles across the square that are searched: hexes from a third of the hint to three times it.
const CYCLES: [f64; 2] = [5.0, 52.0];
/// How far the weakest of the three waves must stand above others of its length.
const LEAST_PROMINENCE: f64 = 3.5;

pub type Phasor = Complex<f64>;

pub fn phasor(turns: f64) -> Phasor {
    let (sin, cos) = (TAU * turns).sin_cos();
    Phasor::new(cos, sin)
}

/// Its phase, from −½ to ½.
pub fn turns_of(wave: Phasor) -> f64 {
    wave.im.atan2(wave.re) / TAU
}

pub fn amplitude(wave: Phasor) -> f64 {
    wave.re.hypot(wave.im)
}

/// A raised cosine over `count` samples.
pub fn taper(index: usize, count: usize) -> f64 {
    0.5 - 0.5 * (TAU * (index as f64 + 0.5) / count as f64).cos()
}

/// The grid's origin is the centre of a hex near the middle of what the camera sees.
pub fn first_guess(scene: &Scene, view: &View, hint_mm: f64) -> Option<Grid> {
    let seen: Vec<TablePoint> = Area::whole(scene.size).mesh(24, 24).filter(|point| view.sees(*point)).collect();
    let centre = TablePoint::new(probe::median(seen.iter().map(|p| p.x))?, probe::median(seen.iter().map(|p| p.y))?);
    let side_mm = (HEXES_ACROSS * hint_mm).min(scene.size.width_mm).min(scene.size.height_mm);
    let square = Square::of(scene, view, centre, side_mm);
    let first = square.sharpest_near(square.longest_strong_wave()?);

    let waves = [first, first.turned(2.0 * FRAC_PI_3), first.turned(4.0 * FRAC_PI_3)];
    let phases = waves.map(|wave| turns_of(square.component(wave)));
    // The waves add up to nothing, so their phases add up to half a turn where hexes are dark in the middle, else to none.
    let at_centre = if phasor(phases.iter().sum()).re < 0.0 { 0.5 } else { 0.0 };
    let ([a, b, _], [first_phase, second_phase, _]) = (waves, phases.map(|phase| at_centre - phase));
    let shift = TableVector::new(first_phase * b.y - second_phase * a.y, second_phase * a.x - first_phase * b.x);

    // Rows run square to a wave, and so at 30° to another.
    let heading = (first.y.atan2(first.x) + FRAC_PI_6 + FRAC_PI_6 / 2.0).rem_euclid(FRAC_PI_3) - FRAC_PI_6 / 2.0;
    let flat_top = heading > FRAC_PI_6 / 2.0;
    Some(Grid {
        origin: centre + shift * (side_mm / (a.x * b.y - a.y * b.x)),
        hex_mm: side_mm / first.length() / FRAC_PI_6.cos(),
        flat_top,
        turn_radians: if flat_top { heading - FRAC_PI_6 } else { heading },
    })
}

/// A top-down square of the mat, tapered to nothing at its border. Waves count in cycles across it.
struct Square {
    levels: Vec<f64>,
}

/// From the square's centre, as a share of its side.
fn place(index: usize) -> f64 {
    (index as f64 + 0.5) / SAMPLES as f64 - 0.5
}

impl Square {
    fn of(scene: &Scene, view: &View, centre: TablePoint, side_mm: f64) -> Self {
        // Several samples to a cell, or thin lines would slip between them.
        let level = |index: usize| {
            let point = centre + TableVector::new(place(index % SAMPLES), place(index / SAMPLES)) * side_mm;
            let nudges = [(-0.375, -0.125), (0.125, -0.375), (0.375, 0.125), (-0.125, 0.375)];
            let sample = |(x, y): (f64, f64)| {
                let point = point + TableVector::new(x, y) * (side_mm / SAMPLES as f64);
                probe::brightness_at(scene.picture, view.image_from_table(point, 0.0))
            };
            Some(f64::from(nudges.into_iter().map(sample).sum::<Option<f32>>()?))
        };
        let levels: Vec<Option<f64>> = (0..SAMPLES * SAMPLES).map(level).collect();
        let usual = probe::median(levels.iter().flatten().copied()).unwrap_or(0.0);
        let tapers: Vec<f64> = (0..SAMPLES).map(|index| taper(index, SAMPLES)).collect();
        let tapered = |(index, level): (usize, &Option<f64>)| {
            (level.unwrap_or(usual) - usual) * tapers[index % SAMPLES] * tapers[index / SAMPLES]
        };
        Self { levels: levels.iter().enumerate().map(tapered).collect() }
    }

    fn carrier(cycles: f64) -> Vec<Phasor> {
        (0..SAMPLES).map(|index| phasor(-cycles * place(index))).collect()
    }

    /// Each row's component at that many cycles.
    fn rows_at(&self, cycles: f64) -> Vec<Phasor> {
        let carrier = Self::carrier(cycles);
        self.levels
            .chunks(SAMPLES)
            .map(|row| row.iter().zip(&carrier).map(|(level, wave)| wave * level).sum())
            .collect()
    }

    fn component(&self, wave: TableVector) -> Phasor {
        self.rows_at(wave.x).iter().zip(Self::carrier(wave.y)).map(|(row, wave)| row * wave).sum()
    }

    /// Lines have strong overtones, so the strongest set of three waves need not be the hexes' own.
    fn longest_strong_wave(&self) -> Option<TableVector> {
        let reach = (CYCLES[1] * STEPS_PER_CYCLE) as i32;
        let cycles = |step: i32| f64::from(step) / STEPS_PER_CYCLE;
        let carriers: Vec<Vec<Phasor>> = (-reach..=reach).map(|y| Self::carrier(cycles(y))).collect();
        let column = |rows: Vec<Phasor>| -> Vec<f64> {
            carriers.iter().map(|carrier| amplitude(rows.iter().zip(carrier).map(|(a, b)| a * b).sum())).collect()
        };
        let spectrum: Vec<Vec<f64>> = (0..=reach).map(|x| column(self.rows_at(cycles(x)))).collect();
        let strength = |wave: TableVector| {
            let steps = wave * (STEPS_PER_CYCLE * wave.x.signum());
            spectrum[steps.x.round() as usize][(steps.y.round() as i32 + reach) as usize]
        };

        let mut sets: Vec<(TableVector, f64)> = Vec::new();
        for length in ((CYCLES[0] * 4.0) as i32..(CYCLES[1] * 4.0) as i32).map(|quarters| f64::from(quarters) / 4.0) {
            let count = (4.0 * length) as usize;
            let wave = |step: usize| TableVector::new(length, 0.0).turned(FRAC_PI_3 * step as f64 / count as f64);
            let ring: Vec<f64> = (0..3 * count).map(|step| strength(wave(step))).collect();
            let weakest = |step: usize| ring[step].min(ring[step + count]).min(ring[step + 2 * count]);
            let best = (0..count).max_by(|a, b| weakest(*a).total_cmp(&weakest(*b)))?;
            if weakest(best) > LEAST_PROMINENCE * probe::median(ring.iter().copied())? {
                sets.push((wave(best), weakest(best)));
            }
        }
        let strongest = sets.iter().map(|set| set.1).max_by(f64::total_cmp)?;
        let longest = sets.iter().find(|set| set.1 > 0.3 * strongest)?.0.length();
        sets.iter().filter(|set| set.0.length() < longest + 2.0).max_by(|a, b| a.1.total_cmp(&b.1)).map(|set| set.0)
    }

    /// Climbs to the top of the peak that all three waves share.
    fn sharpest_near(&self, mut wave: TableVector) -> TableVector {
        let strength = |wave: TableVector| -> f64 {
            [0.0, 1.0, 2.0].iter().map(|sixths| amplitude(self.component(wave.turned(FRAC_PI_3 * sixths)))).sum()
        };
        for step in [(0.3, 0.0), (0.0, 0.3), (0.1, 0.0), (0.0, 0.1)].map(|(x, y)| TableVector::new(x, y)) {
            let [before, here, after] = [wave - step, wave, wave + step].map(strength);
            wave = wave + step * ((after - before) / (2.0 * (2.0 * here - before - after)).max(1e-9)).clamp(-2.0, 2.0);
        }
        wave
    }
}
