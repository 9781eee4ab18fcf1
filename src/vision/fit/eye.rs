//! Where the camera is, from the perspective in which it sees the table.
//!
//! At the right focal length the table's axes come out square and equally long. From straight overhead they do so at
//! any focal length, so what webcams are usually like has to settle it.

use nalgebra::{Matrix3, Vector3};

use crate::geometry::{Eye, Lens, TablePoint};

/// How far from square a rightly measured mat may still appear.
const SQUARENESS_SIGMA: f64 = 0.003;
/// The spread of the logarithm of the focal length among webcams and phones.
const FOCAL_SIGMA: f64 = 0.25;

/// The table's two axes and its origin, in the camera's space and up to one scale.
fn axes(unbent_from_table: &Matrix3<f64>, lens: &Lens, focal: f64) -> [Vector3<f64>; 3] {
    let [x, y] = lens.centre;
    unbent_from_table.data.0.map(|[u, v, w]| Vector3::new((u - x * w) / focal, (v - y * w) / focal, w))
}

/// The cosine between the table's axes, and the logarithm of the ratio of their lengths.
fn distortion(unbent_from_table: &Matrix3<f64>, lens: &Lens, focal: f64) -> [f64; 2] {
    let [across, down, _] = axes(unbent_from_table, lens, focal);
    [across.dot(&down) / (across.norm() * down.norm()), (across.norm() / down.norm()).ln()]
}

/// Focal lengths from 0.55 to 4 half diagonals: diagonal fields of view from 122° to 28°.
fn focal_lengths() -> impl Iterator<Item = f64> {
    (0..400).map(|step| 0.55 * 1.005_f64.powi(step))
}

pub fn likeliest_focal(unbent_from_table: &Matrix3<f64>, lens: &Lens) -> f64 {
    let usual = Lens::default().focal;
    let cost = |focal: f64| {
        // This prior has heavy tails, so that a wrongly stated size does not drag the camera with it.
        let misfits = distortion(unbent_from_table, lens, focal).map(|d| (d / SQUARENESS_SIGMA / 2.0).powi(2).ln_1p());
        4.0 * (misfits[0] + misfits[1]) + ((focal / usual).ln() / FOCAL_SIGMA).powi(2)
    };
    focal_lengths().map(|focal| (focal, cost(focal))).min_by(|a, b| a.1.total_cmp(&b.1)).map_or(usual, |best| best.0)
}

/// How many times wider, for its height, the table looks than was stated, through the lens that excuses most.
pub fn shape_error(unbent_from_table: &Matrix3<f64>, lens: &Lens) -> f64 {
    let cost = |[skew, stretch]: &[f64; 2]| (3.0 * skew).hypot(*stretch);
    let distortions = focal_lengths().map(|focal| distortion(unbent_from_table, lens, focal));
    distortions.min_by(|a, b| cost(a).total_cmp(&cost(b))).map_or(1.0, |[_, stretch]| stretch.exp())
}

pub fn locate(unbent_from_table: &Matrix3<f64>, lens: &Lens) -> Option<Eye> {
    let [across, down, origin] = axes(unbent_from_table, lens, lens.focal);
    let up = across.cross(&down).normalize() * (across.norm() * down.norm()).sqrt();
    let place = Matrix3::from_columns(&[across, down, up]).try_inverse()? * -origin;
    // Hulls are placed by dividing by the height above them, so it must stay well clear of theirs.
    Some(Eye { foot: TablePoint::new(place.x, place.y), height_mm: place.z.abs().max(150.0) })
}
