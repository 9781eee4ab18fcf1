//! Finds what may be hulls among the things on the mat.

use crate::geometry::TablePoint;
use crate::vision::detect::coarse::blobs::Spread;
use crate::vision::detect::judge::{Measure, measures};
use crate::vision::detect::numbers::{Rgb, blend, brightest, chroma, distance, grey, mean, median};
use crate::vision::detect::scene::Scene;
use crate::vision::detect::settings::HULL_AREA_MM2;

/// More hulls than this do not merge into one blob; it is something else.
const MOST_IN_A_CROWD: usize = 6;

#[derive(Clone, Debug)]
pub struct Hull {
    /// Where it appears on the mat, which is not where it stands.
    pub spread: Spread,
    pub crowded: bool,
    area_mm2: f64,
    blob_mm2: f64,
    colours: Vec<Rgb>,
}

/// A blob of several hulls' area is split among that many.
pub fn find(scene: &Scene, blobs: &[Vec<usize>]) -> Vec<Hull> {
    let blobs = &rejoined(scene, blobs);
    let area_mm2 = |cells: usize| cells as f64 * scene.cells.cell_mm.powi(2);
    let hull_like = |area: &f64| (0.6 * HULL_AREA_MM2..2.0 * HULL_AREA_MM2).contains(area);
    let mut areas: Vec<f32> = blobs
        .iter()
        .map(|blob| area_mm2(blob.len()))
        .filter(hull_like)
        .chain([HULL_AREA_MM2])
        .map(|a| a as f32)
        .collect();
    let usual_mm2 = f64::from(median(&mut areas));
    let mut hulls = Vec::new();
    for blob in blobs.iter().filter(|blob| area_mm2(blob.len()) > 0.25 * HULL_AREA_MM2) {
        let count = ((area_mm2(blob.len()) / usual_mm2 + 0.3) as usize).max(1);
        if count > MOST_IN_A_CROWD {
            continue;
        }
        for part in split(scene, blob, count) {
            hulls.push(Hull {
                spread: Spread::of_cells(scene.cells, &part),
                crowded: count > 1,
                area_mm2: area_mm2(part.len()),
                blob_mm2: area_mm2(blob.len()),
                colours: part.iter().map(|&index| scene.colour(index)).collect(),
            });
        }
    }
    hulls
}

/// Puts a hull's nose and fins together again where its middle is the colour of the mat.
fn rejoined(scene: &Scene, blobs: &[Vec<usize>]) -> Vec<Vec<usize>> {
    const REACH_MM: f64 = 30.0;
    let hull_cells = HULL_AREA_MM2 / scene.cells.cell_mm.powi(2);
    let mut pieces: Vec<&Vec<usize>> = blobs.iter().filter(|blob| blob.len() as f64 > 0.07 * hull_cells).collect();
    pieces.sort_by_key(|blob| std::cmp::Reverse(blob.len()));
    let mut joined: Vec<(TablePoint, Vec<usize>)> = Vec::new();
    for piece in pieces {
        let centre = Spread::of_cells(scene.cells, piece).centre;
        let has_room = |blob: &[usize]| {
            ((blob.len() + piece.len()) as f64) < 1.1 * hull_cells && (piece.len() as f64) < 0.4 * hull_cells
        };
        let near = joined.iter_mut().filter(|(other, blob)| has_room(blob) && other.distance(centre) < REACH_MM);
        match near.min_by(|a, b| a.0.distance(centre).total_cmp(&b.0.distance(centre))) {
            Some((_, blob)) => blob.extend(piece),
            None => joined.push((centre, piece.clone())),
        }
    }
    joined.into_iter().map(|(_, blob)| blob).collect()
}

/// Lloyd's clustering, begun from even slices along the blob.
fn split(scene: &Scene, blob: &[usize], count: usize) -> Vec<Vec<usize>> {
    if count == 1 {
        return vec![blob.to_vec()];
    }
    let whole = Spread::of_cells(scene.cells, blob);
    let mut points: Vec<(usize, TablePoint)> = blob.iter().map(|&index| (index, scene.cells.point(index))).collect();
    points.sort_by(|a, b| (a.1 - whole.centre).dot(whole.axis).total_cmp(&(b.1 - whole.centre).dot(whole.axis)));
    let mut parts: Vec<Vec<usize>> =
        points.chunks(blob.len().div_ceil(count)).map(|slice| slice.iter().map(|each| each.0).collect()).collect();
    for _ in 0..4 {
        let centres: Vec<TablePoint> = parts.iter().map(|part| Spread::of_cells(scene.cells, part).centre).collect();
        parts.iter_mut().for_each(Vec::clear);
        for &(index, point) in &points {
            let nearest =
                (0..centres.len()).min_by(|&a, &b| centres[a].distance(point).total_cmp(&centres[b].distance(point)));
            parts[nearest.unwrap_or(0)].push(index);
        }
        parts.retain(|part| !part.is_empty());
    }
    parts
}

/// All zero where there is no hull.
pub fn measure(hull: Option<&Hull>) -> impl Iterator<Item = Measure> + use<> {
    let of = |value: &dyn Fn(&Hull) -> f64| hull.map_or(0.0, |hull| value(hull) as f32);
    let colours = hull.map_or(&[][..], |hull| &hull.colours);
    let each = |value: &dyn Fn(Rgb) -> f32| colours.iter().map(|rgb| value(*rgb)).collect::<Vec<f32>>();
    let usual = blend(colours.iter().map(|rgb| (*rgb, 1.0)));
    let hue = |rgb: Rgb| rgb.map(|level| level / (grey(rgb) + 10.0));
    let saturations = each(&|rgb| chroma(rgb) / (brightest(rgb) + 20.0));
    let shape = [
        ("hull", of(&|_| 1.0)),
        ("hull area", of(&|hull| (hull.area_mm2 / HULL_AREA_MM2).ln())),
        ("crowd", of(&|hull| (hull.blob_mm2 / hull.area_mm2).ln())),
        ("length", of(&|hull| hull.spread.long_mm)),
        ("breadth", of(&|hull| hull.spread.short_mm)),
        (
            "fullness",
            of(&|hull| hull.area_mm2 / (4.0 * std::f64::consts::PI * hull.spread.long_mm * hull.spread.short_mm + 1.0)),
        ),
    ];
    let paint = [
        ("variety of hue", mean(&each(&|rgb| distance(hue(rgb), hue(usual))))),
        ("variety of level", mean(&each(&|rgb| (grey(rgb) - grey(usual)).abs())) / (grey(usual) + 10.0)),
        ("saturation", mean(&saturations)),
        (
            "variety of saturation",
            mean(&saturations.iter().map(|each| each * each).collect::<Vec<f32>>()) - mean(&saturations).powi(2),
        ),
    ];
    measures("not shaped like a hull", shape).chain(measures("not painted like a hull", paint))
}
