//! First guesses at printed hexes, from the spectrum of the middle of the mat.
//!
//! Lines, corner dots and centre dots all repeat as three waves 60° apart, one across each direction of rows. The
//! waves' crests or troughs coincide only at the centres of the hexes. Where artwork or tiles of several colours drown
//! them in the mat's brightness, they still show in the strength of its edges.

use std::f64::consts::{FRAC_PI_3, FRAC_PI_6, TAU};

use nalgebra::{Complex, DMatrix};

use super::grid_of;
use crate::geometry::{Grid, TablePoint, TableVector, View, warp_rows};
use crate::vision::calibrate::TablePicture;
use crate::vision::ranking::{median, quantile};
use crate::vision::{Area, for_each_colour, probe};

/// Samples along each side of the square that is analysed.
const SAMPLES: usize = 256;
/// The side of that square, in hexes of the hinted size.
const HEXES_ACROSS: f64 = 20.0;
/// The spectrum is taken at this many steps to a cycle across the square, so that no peak falls between them.
const STEPS_PER_CYCLE: f64 = 2.0;
/// The cycles across the square that are searched: hexes from about a third of the hint to nine times it.
const CYCLES: [f64; 2] = [2.5, 64.0];
/// So many of a spectrum's peaks are offered.
const PEAKS: usize = 4;
/// Hexes of up to this many cycles are also looked for by their overtones, up to the one so many times as short.
const COMB_CYCLES: f64 = 8.0;
const COMB_ORDER: i32 = 7;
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
    wave.norm_sqr().sqrt()
}

/// A raised cosine over `count` samples.
pub fn taper(index: usize, count: usize) -> f64 {
    0.5 - 0.5 * (TAU * (index as f64 + 0.5) / count as f64).cos()
}

/// Each grid's origin is the centre of a hex near the middle of what the camera sees.
#[derive(Default)]
pub struct Guesses {
    /// Whatever might be the lattice, right or wrong.
    pub any: Vec<Grid>,
    /// Lattices so large that the square holds too few hexes to place them. Only their size and turn mean anything.
    pub unplaced: Vec<Grid>,
    /// The one that stands out in the mat's brightness, if one does.
    pub clearest: Option<Grid>,
}

pub fn guesses(scene: &TablePicture, view: &View, hint_mm: f64) -> Guesses {
    let seen: Vec<TablePoint> = Area::whole(scene.size).mesh(24, 24).filter(|point| view.sees(*point)).collect();
    let Some((x, y)) = median(seen.iter().map(|p| p.x)).zip(median(seen.iter().map(|p| p.y))) else {
        return Guesses::default();
    };
    let (centre, side_mm) =
        (TablePoint::new(x, y), (HEXES_ACROSS * hint_mm).min(scene.size.width_mm).min(scene.size.height_mm));
    let colours = from_above(scene, view, centre, side_mm);
    let [brightness, edges] =
        [TaperedSquare::of_brightness(&colours), TaperedSquare::of_edges(&colours)].map(|square| {
            let spectrum = Spectrum::of(&square);
            let grid = |wave: TableVector| square.grid_of(wave, centre, side_mm);
            Guesses {
                any: spectrum.candidates().into_iter().map(grid).collect(),
                unplaced: spectrum
                    .best_comb()
                    .map(|wave| grid_of(centre, step_of(wave, side_mm)))
                    .into_iter()
                    .collect(),
                clearest: spectrum.fundamental().map(grid),
            }
        });
    let (any, unplaced) = ([brightness.any, edges.any].concat(), [brightness.unplaced, edges.unplaced].concat());
    Guesses { any, unplaced, clearest: brightness.clearest }
}

/// The way from a hex to its neighbour. Rows run square to a wave, and so at 30° to another.
fn step_of(wave: TableVector, side_mm: f64) -> TableVector {
    wave.turned(FRAC_PI_6) * (side_mm / wave.dot(wave) / FRAC_PI_6.cos())
}

/// The colours of a square of the mat, row by row. Those outside the picture are `None`.
fn from_above(scene: &TablePicture, view: &View, centre: TablePoint, side_mm: f64) -> Vec<Option<[f32; 3]>> {
    // Each cell takes four samples, or thin lines would slip between them.
    let cell_mm = side_mm / SAMPLES as f64;
    let mut colours = vec![Some([0.0; 3]); SAMPLES * SAMPLES];
    for (right, down) in [(-0.375, -0.125), (0.125, -0.375), (0.375, 0.125), (-0.125, 0.375)] {
        let first = centre + TableVector::new(place(0), place(0)) * side_mm;
        let pixel_of =
            |x: f64, y: f64| view.image_from_table(first + TableVector::new(x + right, y + down) * cell_mm, 0.0);
        warp_rows([SAMPLES; 2], pixel_of, |row, xs, ys| {
            let add = |i: usize, colour| probe::add_share(&mut colours[row * SAMPLES + i], colour, 0.25);
            for_each_colour(scene.picture, SAMPLES, |i| [xs[i], ys[i]], add);
        });
    }
    colours
}

/// A top-down square of the mat, tapered to nothing at its border. Waves count in cycles across it.
struct TaperedSquare {
    /// By x and y.
    levels: DMatrix<f32>,
}

/// From the square's centre, as a share of its side.
fn place(index: usize) -> f64 {
    (index as f64 + 0.5) / SAMPLES as f64 - 0.5
}

impl TaperedSquare {
    fn of_brightness(colours: &[Option<[f32; 3]>]) -> Self {
        Self::of(&colours.iter().map(|colour| Some(probe::brightness((*colour)?).into())).collect::<Vec<_>>())
    }

    /// Strong edges are capped, so that a few pieces do not outweigh many faint lines.
    fn of_edges(colours: &[Option<[f32; 3]>]) -> Self {
        let squared_change = |index: usize, step: usize| {
            let (before, after) = (colours.get(index.checked_sub(step)?)?, colours.get(index + step)?);
            let change = probe::difference((*after)?, (*before)?);
            Some(probe::dot(change, change))
        };
        let edge = |index: usize| Some(f64::from((squared_change(index, 1)? + squared_change(index, SAMPLES)?).sqrt()));
        let edges: Vec<Option<f64>> = (0..colours.len()).map(edge).collect();
        let cap = quantile(edges.iter().flatten().copied(), 0.7).unwrap_or(0.0).max(1.0);
        Self::of(&edges.iter().map(|edge| edge.map(|edge| edge / (edge + cap))).collect::<Vec<_>>())
    }

    fn of(levels: &[Option<f64>]) -> Self {
        let usual = levels.iter().flatten().sum::<f64>() / levels.iter().flatten().count().max(1) as f64;
        let tapers: Vec<f64> = (0..SAMPLES).map(|index| taper(index, SAMPLES)).collect();
        let tapered = |(index, level): (usize, &Option<f64>)| {
            ((level.unwrap_or(usual) - usual) * tapers[index % SAMPLES] * tapers[index / SAMPLES]) as f32
        };
        Self { levels: DMatrix::from_iterator(SAMPLES, SAMPLES, levels.iter().enumerate().map(tapered)) }
    }

    /// The lattice whose waves are the peak near `wave`, for a square with that centre and side.
    fn grid_of(&self, wave: TableVector, centre: TablePoint, side_mm: f64) -> Grid {
        let first = self.sharpest_near(wave);
        let waves = [first, first.turned(2.0 * FRAC_PI_3), first.turned(4.0 * FRAC_PI_3)];
        let phases = self.components(waves).map(turns_of);
        // The waves add up to nothing, so their phases add up to half a turn where hexes are dark in the middle, else to none.
        let at_centre = if phasor(phases.iter().sum()).re < 0.0 { 0.5 } else { 0.0 };
        let excess = turns_of(phasor(phases.iter().sum::<f64>() - at_centre)) / 3.0;
        let ([a, b, _], [first_phase, second_phase, _]) = (waves, phases.map(|phase| at_centre + excess - phase));
        let shift = TableVector::new(first_phase * b.y - second_phase * a.y, second_phase * a.x - first_phase * b.x);
        grid_of(centre + shift * (side_mm / (a.x * b.y - a.y * b.x)), step_of(first, side_mm))
    }

    /// Two rows for each number of cycles: the real and the imaginary part of its carrier.
    fn carriers(cycles: &[f64]) -> DMatrix<f32> {
        let mut carriers = DMatrix::zeros(2 * cycles.len(), SAMPLES);
        for (row, cycles) in cycles.iter().enumerate() {
            let (mut wave, step) = (phasor(-cycles * place(0)), phasor(-cycles / SAMPLES as f64));
            for index in 0..SAMPLES {
                (carriers[(2 * row, index)], carriers[(2 * row + 1, index)]) = (wave.re as f32, wave.im as f32);
                wave *= step;
            }
        }
        carriers
    }

    /// The wave that has each of these numbers of cycles along x, with each of those along y, by their two indices.
    fn transform(&self, along_x: &[f64], along_y: &[f64]) -> impl Fn(usize, usize) -> Phasor + use<> {
        let parts = Self::carriers(along_x) * &self.levels * Self::carriers(along_y).transpose();
        move |x, y| {
            let part = |right: usize, down: usize| f64::from(parts[(2 * x + right, 2 * y + down)]);
            Phasor::new(part(0, 0) - part(1, 1), part(0, 1) + part(1, 0))
        }
    }

    fn components<const COUNT: usize>(&self, waves: [TableVector; COUNT]) -> [Phasor; COUNT] {
        let transform = self.transform(&waves.map(|wave| wave.x), &waves.map(|wave| wave.y));
        std::array::from_fn(|index| transform(index, index))
    }

    /// Climbs to the top of the peak that all three waves share.
    fn sharpest_near(&self, mut wave: TableVector) -> TableVector {
        let strength = |wave: TableVector| self.components(with_fellows(wave)).into_iter().map(amplitude).sum::<f64>();
        for step in [(0.3, 0.0), (0.0, 0.3), (0.1, 0.0), (0.0, 0.1)].map(|(x, y)| TableVector::new(x, y)) {
            let [before, here, after] = [wave - step, wave, wave + step].map(strength);
            wave = wave + step * ((after - before) / (2.0 * (2.0 * here - before - after)).max(1e-9)).clamp(-2.0, 2.0);
        }
        wave
    }
}

/// A wave, and the two that lie 60° and 120° from it.
fn with_fellows(wave: TableVector) -> [TableVector; 3] {
    let next = wave.turned(FRAC_PI_3);
    [wave, next, next - wave]
}

/// The amplitudes of a [`TaperedSquare`]'s waves, by steps along x from nothing and along y from the most negative.
struct Spectrum {
    amplitudes: DMatrix<f64>,
    /// For each length that is searched, the strongest wave of that length, and its prominence.
    peaks: Vec<(TableVector, f64)>,
}

impl Spectrum {
    const STEPS: i32 = (CYCLES[1] * STEPS_PER_CYCLE) as i32;

    fn of(square: &TaperedSquare) -> Self {
        let [along_x, along_y]: [Vec<f64>; 2] = [0, -Self::STEPS]
            .map(|first| (first..=Self::STEPS).map(|step| f64::from(step) / STEPS_PER_CYCLE).collect());
        let transform = square.transform(&along_x, &along_y);
        let amplitudes = DMatrix::from_fn(along_x.len(), along_y.len(), |x, y| amplitude(transform(x, y)));
        let spectrum = Self { amplitudes, peaks: Vec::new() };
        let lengths = ((CYCLES[0] * 4.0) as i32..(CYCLES[1] * 4.0) as i32).map(|quarters| f64::from(quarters) / 4.0);
        // Turning a wave by 60° gives the same three, so a third of the half circle holds them all.
        let strongest = |length: f64| spectrum.strongest(Self::ring(length).take((4.0 * length) as usize + 1));
        let peaks = lengths.filter_map(strongest).map(|wave| (wave, spectrum.prominence(wave))).collect();
        Self { peaks, ..spectrum }
    }

    fn at(&self, wave: TableVector) -> f64 {
        let steps = wave * (STEPS_PER_CYCLE * wave.x.signum());
        self.amplitudes[((steps.x + 0.5) as usize, (steps.y + f64::from(Self::STEPS) + 0.5) as usize)]
    }

    /// The weakest of `wave` and its two fellows.
    fn strength(&self, wave: TableVector) -> f64 {
        with_fellows(wave).into_iter().map(|wave| self.at(wave)).fold(f64::INFINITY, f64::min)
    }

    /// Half a circle of waves of that length.
    fn ring(length: f64) -> impl Iterator<Item = TableVector> {
        let count = (12.0 * length) as usize;
        let step = phasor(0.5 / count as f64);
        let waves = std::iter::successors(Some(Phasor::new(length, 0.0)), move |wave| Some(wave * step));
        waves.take(count).map(|wave| TableVector::new(wave.re, wave.im))
    }

    /// How many times stronger it is than is usual for waves of its length.
    fn prominence(&self, wave: TableVector) -> f64 {
        median(Self::ring(wave.length()).map(|other| self.at(other))).map_or(0.0, |usual| self.strength(wave) / usual)
    }

    fn strongest(&self, waves: impl Iterator<Item = TableVector>) -> Option<TableVector> {
        waves.map(|wave| (self.strength(wave), wave)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
    }

    /// The waves that `peak` could be an overtone of, the longest first. An overtone is so many steps along one wave and
    /// so many along the next.
    fn undertones(peak: TableVector) -> impl Iterator<Item = TableVector> {
        let undertones = [(3.0, 0.0), (2.0, 1.0), (1.0, 2.0), (2.0, 0.0), (1.0, 1.0)].map(|(first, second)| {
            let sum = TableVector::new(first, 0.0) + TableVector::new(second, 0.0).turned(FRAC_PI_3);
            peak.turned(-sum.y.atan2(sum.x)) * (1.0 / sum.length())
        });
        undertones.into_iter().filter(|wave| wave.length() >= CYCLES[0])
    }

    /// Lines and dots have strong overtones, which would pass for smaller hexes.
    fn fundamental(&self) -> Option<TableVector> {
        let peak = self.strongest(self.peaks.iter().filter(|peak| peak.1 > LEAST_PROMINENCE).map(|peak| peak.0))?;
        let is_there = |wave: &TableVector| {
            self.strength(*wave) > 0.25 * self.strength(peak) && self.prominence(*wave) > LEAST_UNDERTONE
        };
        Self::undertones(peak).find(is_there).or(Some(peak))
    }

    /// The long wave whose overtones stand out most. With few hexes in the square, artwork drowns the wave itself.
    fn best_comb(&self) -> Option<TableVector> {
        let usual = |length: usize| median(Self::ring(length as f64 + 0.5).map(|wave| self.at(wave))).unwrap_or(1.0);
        let usuals: Vec<f64> = (0..CYCLES[1] as usize).map(usual).collect();
        let orders = (0..=COMB_ORDER).flat_map(|m| (-COMB_ORDER..=COMB_ORDER).map(move |n| (n, m)));
        let is_overtone = |(n, m): &(i32, i32)| (*m > 0 || *n > 0) && n * n + n * m + m * m <= COMB_ORDER * COMB_ORDER;
        let orders: Vec<(i32, i32)> = orders.filter(is_overtone).collect();
        let merit = |wave: TableVector| -> f64 {
            let next = wave.turned(FRAC_PI_3);
            let overtones = orders.iter().map(|(n, m)| wave * f64::from(*n) + next * f64::from(*m));
            // Each wave's strength is capped, so that one strong stripe does not pass for a lattice.
            overtones.map(|overtone| (self.at(overtone) / usuals[overtone.length() as usize]).min(4.0)).sum()
        };
        // The steps are so fine that the highest overtone moves by under a cycle.
        let step = 0.6 / f64::from(COMB_ORDER);
        let lengths = ((CYCLES[0] / step) as u32..(COMB_CYCLES / step) as u32).map(|index| f64::from(index) * step);
        let waves = lengths.flat_map(|length| {
            let turns = (0..=(FRAC_PI_3 * length / step) as u32).map(move |index| f64::from(index) * step / length);
            turns.map(move |radians| TableVector::new(length, 0.0).turned(radians))
        });
        waves.map(|wave| (merit(wave), wave)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
    }

    /// The most prominent peaks, and what the first of them could be an overtone of.
    fn candidates(&self) -> Vec<TableVector> {
        // Blotches make long waves strong and short ones are many, so neither strength nor prominence will do alone.
        let with_merit =
            |&(wave, prominence): &(TableVector, f64)| (self.strength(wave) * prominence * wave.length().sqrt(), wave);
        let mut peaks: Vec<(f64, TableVector)> = self.peaks.iter().map(with_merit).collect();
        peaks.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut waves: Vec<TableVector> = Vec::new();
        let mut offer = |wave: TableVector, most: usize| {
            let is_same =
                |other: &TableVector| (0..6).any(|i| (wave.turned(FRAC_PI_3 * f64::from(i)) - *other).length() < 1.0);
            if waves.len() < most && !waves.iter().any(is_same) {
                waves.push(wave);
            }
        };
        peaks.iter().for_each(|(_, wave)| offer(*wave, PEAKS));
        peaks.iter().take(1).flat_map(|(_, wave)| Self::undertones(*wave)).for_each(|wave| offer(wave, usize::MAX));
        waves
    }
}
