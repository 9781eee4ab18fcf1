//! Clicked corners and edge points as evidence.

use super::edges::Side;
use super::error::MAX_EDGE_CLICKS;
use super::{CalibrationError, TablePicture};
use crate::geometry::{ImagePoint, Sensor, TablePoint};
use crate::vision::fit::{Datum, Fit, Mark, Model, shape_error};
use crate::vision::markers::signed_area;
use crate::vision::{Clicks, probe};

/// How far a click strays, in half diagonals: 1.4 px at 1080p.
const CLICK_SIGMA: f64 = 0.0013;
/// A corner that turns by less than this sine, which is 6°, is no corner.
const LEAST_TURN: f64 = 0.1;
/// No lens bows an edge by more than this share of the table's shorter side.
const MOST_BOW: f64 = 0.15;

/// Checks the clicks, and turns anticlockwise corners round, since those would mirror the table.
pub fn in_card_order(scene: &TablePicture, clicks: &Clicks, mirrored: bool) -> Result<Clicks, CalibrationError> {
    check_corners(scene, &clicks.corners)?;
    if clicks.edges.len() > MAX_EDGE_CLICKS {
        return Err(CalibrationError::TooManyEdgePoints(clicks.edges.len()));
    }
    if (signed_area(&clicks.corners) < 0.0) == mirrored {
        return Ok(clicks.clone());
    }
    // Most people start at the top left and go down. Some start along the width, which only the shape can tell.
    let [a, b, c, d] = clicks.corners;
    let misshape = |corners: [ImagePoint; 4]| {
        let view = first_guess(scene, corners).and_then(|model| model.view());
        view.map_or(f64::INFINITY, |view| shape_error(view.unbent_from_table(), &view.lens).ln().abs())
    };
    let corners = if misshape([d, c, b, a]) + 0.05 < misshape([a, d, c, b]) { [d, c, b, a] } else { [a, d, c, b] };
    Ok(Clicks { corners, edges: clicks.edges.clone() })
}

fn check_corners(scene: &TablePicture, corners: &[ImagePoint; 4]) -> Result<(), CalibrationError> {
    let sensor = Sensor::new(probe::size_of(scene.picture));
    let is_near = |corner: &ImagePoint| sensor.units_of(*corner).iter().all(|units| units.abs() < 3.0);
    if let Some(index) = corners.iter().position(|corner| !is_near(corner)) {
        return Err(CalibrationError::CornerOutside(index + 1));
    }
    for (first, second) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)] {
        if corners[first].distance(corners[second]) < 0.02 * sensor.half_diagonal_px() {
            return Err(CalibrationError::CornersCoincide(first + 1, second + 1));
        }
    }
    let turns = [0, 1, 2, 3].map(|i| {
        let [before, at, after] = [3, 0, 1].map(|step| corners[(i + step) % 4]);
        2.0 * signed_area(&[before, at, after, before]) / (before.distance(at) * at.distance(after))
    });
    let flattest = (0..4).min_by(|a, b| turns[*a].abs().total_cmp(&turns[*b].abs())).unwrap_or(0);
    let alike = |i: usize| turns.iter().filter(|turn| turn.signum() == turns[i].signum()).count();
    if turns[flattest].abs() < LEAST_TURN {
        Err(CalibrationError::CornerInLine(flattest + 1))
    } else if let Some(odd) = (0..4).find(|i| alike(*i) == 1) {
        Err(CalibrationError::CornerInLine(odd + 1))
    } else if alike(0) == 4 {
        Ok(())
    } else if turns[0].signum() == turns[1].signum() {
        Err(CalibrationError::CornersCross(3, 4))
    } else {
        Err(CalibrationError::CornersCross(2, 3))
    }
}

fn first_guess(scene: &TablePicture, corners: [ImagePoint; 4]) -> Option<Model> {
    let pairs: Vec<_> = corners.into_iter().zip(scene.area.corners()).collect();
    Model::through(&pairs, probe::size_of(scene.picture), scene.area, None)
}

pub fn fit(scene: &TablePicture, clicks: &Clicks) -> Result<(Fit, Vec<Mark>), CalibrationError> {
    let model = first_guess(scene, clicks.corners).ok_or(CalibrationError::ClicksDoNotFit)?;
    let view = model.view().ok_or(CalibrationError::ClicksDoNotFit)?;
    let sigma_px = (CLICK_SIGMA * Sensor::new(view.picture_px).half_diagonal_px()).max(1.0);
    let sigma_mm = |point: TablePoint| sigma_px / view.px_per_mm(point);

    let corners = clicks.corners.into_iter().zip(scene.area.corners());
    let mut marks: Vec<Mark> = corners.flat_map(|(pixel, at)| Mark::at_point(pixel, at, sigma_mm(at))).collect();
    let most_bow_mm = MOST_BOW * scene.area.size.width_mm.min(scene.area.size.height_mm);
    for (index, &pixel) in clicks.edges.iter().enumerate() {
        let point = view.table_from_image(pixel, 0.0);
        let sides = Side::all(scene.area).map(|side| (side.distance_to(point), side));
        let nearest = sides.into_iter().filter(|side| side.0 < most_bow_mm).min_by(|a, b| a.0.total_cmp(&b.0));
        let (_, side) = nearest.ok_or(CalibrationError::EdgePointAstray(index + 1))?;
        marks.push(Mark::on_line(pixel, Datum::Mat, side.from, side.outward(), sigma_mm(point)));
    }
    Ok((Fit::new(model, &marks).ok_or(CalibrationError::ClicksDoNotFit)?, marks))
}
