//! Following the walls between hexes, whether they are drawn lines, gaps between tiles or only changes of colour.
//!
//! A wall is a straight edge of a known length and direction. Artwork and pieces seldom have one in just that place, and
//! a lattice of the wrong size has at most a quarter of its walls on real ones.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_3};

use super::{Followed, REACHES, centres_within, refitted, steps};
use crate::geometry::{Grid, ImagePoint, TablePoint, TableVector};
use crate::vision::calibrate::{Survey, TablePicture};
use crate::vision::fit::{Datum, Fit, Mark};
use crate::vision::ranking::median;
use crate::vision::sampling::{RUN, Run, can_read, read_run};
use crate::vision::{Area, probe};

// Lengths count in hexes.
/// The way from one hex's centre to the next is cut into this many bins.
const BINS: usize = RUN;
/// A wall is looked for this far to either side of its place, which takes in both sides of a gap between tiles.
const REACH: f64 = 0.19;
/// Farther from it than this are the insides of the hexes, which it must stand out from.
const INSIDE: f64 = 0.25;
/// A wall is sampled in three parts of two lanes, this far from its middle. Its ends are at 0.29.
const PARTS: [[f64; 2]; 3] = [[-0.2, -0.12], [-0.04, 0.04], [0.12, 0.2]];
/// A wall that is this near to the fitted lattice bears it out.
const NEAR: f64 = 0.06;
/// The error of one measurement, in a good print and while the lattice is still being followed.
const SIGMAS: [f64; 2] = [0.012, 0.025];
/// Fainter changes from one bin to the next but one, in levels, are noise.
const LEAST_EDGE: f32 = 2.0;
/// How many times stronger than any edge inside its two hexes a wall must be.
const LEAST_PROMINENCE: f32 = 1.1;
/// The share of all walls that must be found, that of each of the three directions, and that which chance gives.
pub const LEAST_SHARE: f64 = 0.45;
const LEAST_SHARE_EACH_WAY: f64 = 0.33;
const CHANCE_SHARE: f64 = 0.24;
/// The walls found must exceed chance by this many standard deviations, which few hexes manage only if most show.
const LEAST_SIGNIFICANCE: f64 = 4.5;

/// A place in view at which a wall is expected.
struct HexWall {
    /// Which of the three ways it runs.
    direction: usize,
    found: Option<Mark>,
}

/// The share of the walls around the guess's origin that show.
pub fn share_near_origin(scene: &TablePicture, fit: &Fit, guess: &Grid) -> f64 {
    let walls = walls_within(scene, fit, guess, REACHES[1]);
    // A few walls show by chance, so a good share needs more than a few.
    walls.iter().filter(|wall| wall.found.is_some()).count() as f64 / (walls.len() + 4) as f64
}

/// Measures outwards from the origin, fitting again each time. `None` unless the walls bear the lattice out.
pub fn follow(scene: &TablePicture, survey: &Survey, guess: &Grid) -> Option<Followed> {
    let marks_of = |walls: &[HexWall]| walls.iter().filter_map(|wall| wall.found).collect::<Vec<Mark>>();
    let mut fit = survey.fit.clone();
    fit.model.free_print();
    for reach in REACHES {
        let marks = marks_of(&walls_within(scene, &fit, guess, reach));
        fit = refitted(survey, fit, &marks)?;
    }
    let walls = walls_within(scene, &fit, guess, f64::INFINITY);
    let mut marks = marks_of(&walls);
    // Tiles laid by hand stray more than a print does.
    let usual_miss_mm = median(fit.model.misses_mm(&marks).into_iter().map(f64::abs))?;
    marks.iter_mut().for_each(|mark| mark.sigma_mm = (1.5 * usual_miss_mm).max(SIGMAS[0] * guess.hex_mm));
    let fit = refitted(survey, fit, &marks)?;

    let share_near = |directions: &[usize]| {
        let expected = || walls.iter().filter(|wall| directions.contains(&wall.direction));
        let misses = fit.model.misses_mm(&expected().filter_map(|wall| wall.found).collect::<Vec<Mark>>());
        misses.iter().filter(|miss| miss.abs() < NEAR * guess.hex_mm).count() as f64 / expected().count().max(1) as f64
    };
    let share = share_near(&[0, 1, 2]);
    let significance = (share - CHANCE_SHARE) * (walls.len() as f64 / (CHANCE_SHARE * (1.0 - CHANCE_SHARE))).sqrt();
    let is_sure = share >= LEAST_SHARE
        && significance >= LEAST_SIGNIFICANCE
        && (0..3).all(|direction| share_near(&[direction]) >= LEAST_SHARE_EACH_WAY);
    is_sure.then_some(Followed { guess: *guess, fit, marks })
}

fn walls_within(scene: &TablePicture, fit: &Fit, guess: &Grid, reach: f64) -> Vec<HexWall> {
    let table_from_print = fit.model.table_from(Datum::Print);
    let pixel = |point: TablePoint| fit.view.image_from_table(table_from_print(point), 0.0);
    let ([step, _], mat) = (steps(guess), Area::whole(scene.size));
    let wall = |centre: TablePoint, direction: usize| {
        let across = step.turned(2.0 * FRAC_PI_3 * direction as f64);
        let middle = Some(centre + across * 0.5).filter(|middle| mat.grown(-0.2 * guess.hex_mm).contains(*middle))?;
        let found = offset_of_wall(&straight_edges(scene, &pixel, centre, across)?).map(|offset| {
            let normal = across * (1.0 / guess.hex_mm);
            Mark::on_line(pixel(middle + across * offset), Datum::Print, middle, normal, SIGMAS[1] * guess.hex_mm)
        });
        Some(HexWall { direction, found })
    };
    let centres = centres_within(guess, mat, reach).into_iter();
    centres.flat_map(|centre| [0, 1, 2].map(|direction| wall(centre, direction))).flatten().collect()
}

/// For each bin on the way from `centre` to its neighbour, the strength of any edge that runs the whole length of a
/// wall. `None` if the way leaves the picture.
fn straight_edges(
    scene: &TablePicture,
    pixel: &impl Fn(TablePoint) -> ImagePoint,
    centre: TablePoint,
    across: TableVector,
) -> Option<[f32; BINS]> {
    let (mut parts, mut levels) = ([[[0.0; BINS]; 3]; 3], [[0.0; BINS]; 3]);
    let sideways = across.turned(FRAC_PI_2);
    for (sums, lanes) in parts.iter_mut().zip(PARTS) {
        for lane in lanes {
            let ends = [0.0, 0.5, 1.0].map(|share| pixel(centre + sideways * lane + across * share));
            if !ends.iter().all(|end| can_read(scene.picture, end.x as f32, end.y as f32)) {
                return None;
            }
            // Each bin takes several samples, or a thin line would slip between them.
            let per_bin = ((ends[0].distance(ends[2]) / BINS as f64).ceil() as usize).clamp(1, 8);
            for within_bin in (0..per_bin).map(|sample| (sample as f32 + 0.5) / per_bin as f32) {
                let [xs, ys] =
                    [ends.map(|end| end.x), ends.map(|end| end.y)].map(|ends| along_halves(ends, within_bin));
                read_run(scene.picture, &xs, &ys, &mut levels);
                for (sum, level) in sums.as_flattened_mut().iter_mut().zip(levels.as_flattened()) {
                    *sum += level * (0.5 / per_bin as f32);
                }
            }
        }
    }
    Some(std::array::from_fn(|bin| {
        let (after, before) = ((bin + 1).min(BINS - 1), bin.max(1) - 1);
        let change = |[r, g, b]: &[Run; 3]| [r[after] - r[before], g[after] - g[before], b[after] - b[before]];
        let [a, b, c] = [change(&parts[0]), change(&parts[1]), change(&parts[2])];
        probe::dot(a, b).min(probe::dot(b, c)).min(probe::dot(a, c)).max(0.0).sqrt()
    }))
}

/// One place in each bin, on a way that is straight from its start to its middle and from there to its end.
fn along_halves(ends: [f64; 3], within_bin: f32) -> Run {
    const HALF: usize = BINS / 2;
    let mut places = [0.0; BINS];
    for (half, ends) in places.as_chunks_mut::<HALF>().0.iter_mut().zip(ends.windows(2)) {
        let (from, step) = (ends[0] as f32, (ends[1] - ends[0]) as f32 / HALF as f32);
        *half = std::array::from_fn(|bin| from + step * (bin as f32 + within_bin));
    }
    places
}

/// How far the wall lies from its place, if one stands out.
fn offset_of_wall(edges: &[f32; BINS]) -> Option<f64> {
    let bins = || edges.iter().enumerate().map(|(bin, edge)| ((bin as f64 + 0.5) / BINS as f64 - 0.5, *edge));
    let near = || bins().filter(|(offset, _)| offset.abs() < REACH);
    let peak = near().map(|bin| bin.1).fold(0.0, f32::max);
    let inside = bins().filter(|(offset, _)| offset.abs() > INSIDE).map(|bin| bin.1).fold(0.0, f32::max);
    if peak < LEAST_EDGE.max(LEAST_PROMINENCE * inside) {
        return None;
    }
    // Strong edges are capped, so that a gap between a white tile and a dull one is still measured at its middle.
    let weight = |edge: f32| f64::from((edge / peak).clamp(0.2, 0.55) - 0.2);
    Some(near().map(|(offset, edge)| offset * weight(edge)).sum::<f64>() / near().map(|bin| weight(bin.1)).sum::<f64>())
}
