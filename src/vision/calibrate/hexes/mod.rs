//! Locking the grid to hexes printed on the mat. They also show the lens's bend all over the picture.
//!
//! The mat's spectrum, or two clicks, suggest lattices. One is believed only once its walls, or else its dots, are found
//! all over the mat.

mod lattice;
mod walls;
mod waves;

use std::f64::consts::{FRAC_PI_3, FRAC_PI_6};

use super::{CalibrationError, Survey, TablePicture};
use crate::geometry::{Grid, HEX_MM, Hex, ImagePoint, TablePoint, TableVector};
use crate::vision::Area;
use crate::vision::fit::{Fit, Mark};

/// How far from the first guess's origin each round measures, in hexes. The print tells an error only up to a part of a
/// hex, so the fit must be nearly right wherever it is measured.
const REACHES: [f64; 7] = [2.2, 3.5, 5.5, 9.0, 16.0, 28.0, f64::INFINITY];
/// So many of the lattices whose walls show best near their origin are followed across the mat.
const MOST_FOLLOWED: usize = 3;
/// A lattice with this much less of its walls showing than the best is a likeness of that one, and is not followed.
const RIVAL_SHARE: f64 = 0.15;
/// A click may miss a hex's centre by this share of a hex.
const CLICK_SLACK: f64 = 0.25;

pub enum Lock {
    ToPrint(Grid),
    /// The print could not be followed, so the grid only runs through the two clicked centres.
    ToClicks(Grid),
}

/// A lattice that the print bears out, with the marks and the fit that say so.
struct Followed {
    guess: Grid,
    fit: Fit,
    marks: Vec<Mark>,
}

/// `centres` are those of two neighbouring hexes, if the player has clicked them.
pub fn lock_on(
    scene: &TablePicture,
    survey: &mut Survey,
    hint_mm: f64,
    centres: Option<[ImagePoint; 2]>,
) -> Result<Lock, CalibrationError> {
    let centres = centres.map(|pixels| pixels.map(|pixel| survey.fit.view.table_from_image(pixel, 0.0)));
    let clicked = centres.map(|centres| through(scene, centres)).transpose()?;
    let mut guesses = lattice::guesses(scene, &survey.fit.view, clicked.map_or(hint_mm, |grid| grid.hex_mm));
    if let Some([first, second]) = centres {
        let is_centre = |grid: &Grid, at| grid.centre_of(grid.hex_at(at)).distance(at) < CLICK_SLACK * grid.hex_mm;
        let suits = |grid: &Grid| {
            is_centre(grid, first) && is_centre(grid, second) && grid.hex_at(first) != grid.hex_at(second)
        };
        guesses.any.retain(suits);
        guesses.any.extend(clicked);
        guesses.clearest = guesses.clearest.filter(suits).or(clicked);
    }
    let mut by_walls = follow_best(scene, survey, guesses.any);
    if by_walls.is_none() && clicked.is_none() {
        by_walls = follow_best(scene, survey, guesses.unplaced.into_iter().flat_map(shifted_all_ways).collect());
    }
    let followed = by_walls.or_else(|| waves::follow(scene, survey, &guesses.clearest?));

    let centred = |grid: Grid| Grid { origin: grid.centre_of(grid.hex_at(scene.size.centre())), ..grid };
    let found = followed.map(|followed| (followed.fit.model.printed_grid(&followed.guess), followed));
    match (found.filter(|(grid, _)| HEX_MM.contains(&grid.hex_mm)), clicked) {
        (Some((grid, Followed { fit, marks, .. })), _) => {
            survey.fit = fit;
            survey.traced.extend(marks);
            Ok(Lock::ToPrint(centred(grid)))
        }
        (None, Some(grid)) => Ok(Lock::ToClicks(centred(grid))),
        (None, None) => Err(CalibrationError::NoPrintedHexes),
    }
}

/// Follows the guesses whose walls show best near their origin, until one is borne out.
fn follow_best(scene: &TablePicture, survey: &Survey, mut guesses: Vec<Grid>) -> Option<Followed> {
    guesses.retain(|guess| HEX_MM.contains(&guess.hex_mm));
    let mut ranked: Vec<(f64, Grid)> =
        guesses.into_iter().map(|guess| (walls::share_near_origin(scene, &survey.fit, &guess), guess)).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let least = walls::LEAST_SHARE.max(ranked.first()?.0 - RIVAL_SHARE);
    ranked
        .iter()
        .take(MOST_FOLLOWED)
        .filter(|(share, _)| *share >= least)
        .find_map(|(_, guess)| walls::follow(scene, survey, guess))
}

/// The same lattice with its origin all over one hex, so finely that one of them finds the walls.
fn shifted_all_ways(grid: Grid) -> impl Iterator<Item = Grid> {
    const SHIFTS: i32 = 6;
    let [along_q, along_r] = steps(&grid);
    let share = |index: i32| f64::from(index - SHIFTS / 2) / f64::from(SHIFTS);
    (0..SHIFTS * SHIFTS)
        .map(move |i| Grid { origin: grid.origin + along_q * share(i % SHIFTS) + along_r * share(i / SHIFTS), ..grid })
}

/// The grid in which these are the centres of neighbours.
fn through(scene: &TablePicture, [first, second]: [TablePoint; 2]) -> Result<Grid, CalibrationError> {
    if scene.size.contains(first) && scene.size.contains(second) && HEX_MM.contains(&first.distance(second)) {
        Ok(grid_of(first, second - first))
    } else {
        Err(CalibrationError::HexCentresAstray)
    }
}

/// The grid with a centre at `origin`, and another one `step` away.
fn grid_of(origin: TablePoint, step: TableVector) -> Grid {
    let heading = (step.y.atan2(step.x) + FRAC_PI_6 / 2.0).rem_euclid(FRAC_PI_3) - FRAC_PI_6 / 2.0;
    let flat_top = heading > FRAC_PI_6 / 2.0;
    Grid { origin, hex_mm: step.length(), flat_top, turn_radians: if flat_top { heading - FRAC_PI_6 } else { heading } }
}

/// The steps [1, 0] and [0, 1].
fn steps(grid: &Grid) -> [TableVector; 2] {
    [Hex::new(1, 0), Hex::new(0, 1)].map(|hex| grid.centre_of(hex) - grid.origin)
}

/// The centres of the hexes within `reach` of the origin: all the nearest, and farther out a sample of `area`.
fn centres_within(grid: &Grid, area: Area, reach: f64) -> Vec<TablePoint> {
    let nearest = (-3..=3).flat_map(|q| (-3..=3).map(move |r| Hex::new(q, r)));
    let mut hexes: Vec<Hex> = area.mesh(14, 12).map(|point| grid.hex_at(point)).chain(nearest).collect();
    hexes.sort();
    hexes.dedup();
    let centres = hexes.into_iter().map(|hex| grid.centre_of(hex));
    centres.filter(|at| area.contains(*at) && at.distance(grid.origin) <= reach * grid.hex_mm).collect()
}

fn refitted(survey: &Survey, fit: Fit, marks: &[Mark]) -> Option<Fit> {
    Fit::new(fit.model, &[&survey.anchors[..], &survey.traced, marks].concat())
}
