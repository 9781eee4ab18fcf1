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
const HEXES_ACROSS: f64 = 20.0;
/// The spectrum is taken at this many steps to a cycle across the square, so that no peak falls between them.
const STEPS_PER_CYCLE: f64 = 2.0;
/// The cycles across the square that are searched: hexes from about a third of the hint to four times it.
const CYCLES: [f64; 2] = [5.0, 64.0];
/// How far the weakest of the three waves must stand above others of its length.
const LEAST_PROMINENCE: f64 = 3.5;
/// As that, for waves that are looked for in one place only, because shorter ones may be their overtones.
const LEAST_UNDERTONE: f64 = 1.7;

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
    let first = square.sharpest_near(Spectrum::of(&square).fundamental()?);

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

/// The amplitudes of a [`Square`]'s waves, by steps along x from nothing and along y from the most negative.
struct Spectrum(Vec<Vec<f64>>);

impl Spectrum {
    const STEPS: i32 = (CYCLES[1] * STEPS_PER_CYCLE) as i32;

    fn of(square: &Square) -> Self {
        let cycles = |step: i32| f64::from(step) / STEPS_PER_CYCLE;
        let carriers: Vec<Vec<Phasor>> = (-Self::STEPS..=Self::STEPS).map(|y| Square::carrier(cycles(y))).collect();
        let column = |rows: Vec<Phasor>| -> Vec<f64> {
            carriers.iter().map(|carrier| amplitude(rows.iter().zip(carrier).map(|(a, b)| a * b).sum())).collect()
        };
        Self((0..=Self::STEPS).map(|x| column(square.rows_at(cycles(x)))).collect())
    }

    fn at(&self, wave: TableVector) -> f64 {
        let steps = wave * (STEPS_PER_CYCLE * wave.x.signum());
        self.0[steps.x.round() as usize][(steps.y.round() as i32 + Self::STEPS) as usize]
    }

    /// The weakest of `wave` and its two fellows.
    fn strength(&self, wave: TableVector) -> f64 {
        (0..3).map(|sixths| self.at(wave.turned(FRAC_PI_3 * f64::from(sixths)))).fold(f64::INFINITY, f64::min)
    }

    /// Half a circle of waves of that length.
    fn ring(length: f64) -> impl Iterator<Item = TableVector> {
        let count = (12.0 * length) as u32;
        (0..count).map(move |step| TableVector::new(length, 0.0).turned(TAU / 2.0 * f64::from(step) / f64::from(count)))
    }

    /// How many times stronger it is than is usual for waves of its length.
    fn prominence(&self, wave: TableVector) -> f64 {
        probe::median(Self::ring(wave.length()).map(|other| self.at(other)))
            .map_or(0.0, |usual| self.strength(wave) / usual)
    }

    fn strongest(&self, waves: impl Iterator<Item = TableVector>) -> Option<TableVector> {
        waves.map(|wave| (self.strength(wave), wave)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
    }

    /// Lines and dots have strong overtones, which would pass for smaller hexes.
    fn fundamental(&self) -> Option<TableVector> {
        let lengths = ((CYCLES[0] * 4.0) as i32..(CYCLES[1] * 4.0) as i32).map(|quarters| f64::from(quarters) / 4.0);
        let peaks = lengths.filter_map(|length| self.strongest(Self::ring(length)));
        let peak = self.strongest(peaks.filter(|wave| self.prominence(*wave) > LEAST_PROMINENCE))?;
        // An overtone is so many steps along one wave and so many along the next. The longest waves come first.
        let undertones = [(3.0, 0.0), (2.0, 1.0), (1.0, 2.0), (2.0, 0.0), (1.0, 1.0)].map(|(first, second)| {
            let sum = TableVector::new(first, 0.0) + TableVector::new(second, 0.0).turned(FRAC_PI_3);
            peak.turned(-sum.y.atan2(sum.x)) * (1.0 / sum.length())
        });
        let is_there = |wave: &TableVector| {
            wave.length() >= CYCLES[0]
                && self.strength(*wave) > 0.25 * self.strength(peak)
                && self.prominence(*wave) > LEAST_UNDERTONE
        };
        undertones.into_iter().find(is_there).or(Some(peak))
    }
}
