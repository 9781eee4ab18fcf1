//! Rough guesses at where a knocked camera now looks, from thumbnails of the mat's print and edges.

use image::{GrayImage, imageops};
use nalgebra::Complex;

use super::patch::{centre, dot};
use crate::geometry::{ImagePoint, View};
use crate::picture::Picture;
use crate::vision::fit::{Fit, Mark, Model};
use crate::vision::{Area, Table, probe};

/// The thumbnails' longer side.
const THUMBNAIL_PX: u32 = 240;
const BLOCK: usize = 16;
/// How far a block is searched for: an eighth of the picture.
const REACH: usize = 30;
/// A block this far from where a motion puts it still votes for that motion.
const AGREEING_PX: f64 = 1.8;
const GUESSES: usize = 3;

/// Points of a thumbnail, as complex numbers: a turn and a zoom are then one multiplication.
type PlanePoint = Complex<f64>;

/// The likeliest first. `home` is the table's view at this picture's size.
pub fn guesses(table: &Table, picture: &Picture, home: &View) -> Vec<View> {
    let longer = picture.width().max(picture.height());
    let size = probe::size_of(picture).map(|side| (side * THUMBNAIL_PX / longer).max(2 * BLOCK as u32));
    let (before, after) = (Thumbnail::of(&table.picture, size), Thumbnail::of(picture, size));
    let small = home.resized(size);
    let places = Area::whole(table.size).mesh(9, 7).chain(table.size.corners()).filter(|at| small.sees(*at));
    let mut moves: Vec<(PlanePoint, PlanePoint)> =
        places.filter_map(|at| before.follow(small.image_from_table(at, 0.0), &after)).collect();

    let mut views = Vec::new();
    for _ in 0..GUESSES {
        let Some((factor, shift)) = commonest_motion(&moves) else { break };
        let agreeing: Vec<_> = moves.extract_if(.., |step| agrees(step, (factor, shift))).collect();
        let enlarged = |place: PlanePoint| probe::rescaled(ImagePoint::new(place.re, place.im), size, home.picture_px);
        let mark = |from: PlanePoint, to: PlanePoint, sigma_px: f64| {
            let at = small.table_from_image(ImagePoint::new(from.re, from.im), 0.0);
            (enlarged(to), at, sigma_px / small.px_per_mm(at))
        };
        let corners = table.area().corners().map(|corner| {
            let from = small.image_from_table(corner, 0.0);
            let from = PlanePoint::new(from.x, from.y);
            mark(from, from * factor + shift, 3.0)
        });
        let evidence = agreeing.iter().map(|(from, to)| mark(*from, *to, 0.5)).chain(corners);
        let marks: Vec<Mark> = evidence.flat_map(|(pixel, at, sigma_mm)| Mark::at_point(pixel, at, sigma_mm)).collect();
        let pairs = corners.map(|(pixel, at, _)| (pixel, at));
        let model = Model::through(&pairs, home.picture_px, table.area(), Some(home.lens));
        views.extend(model.and_then(|model| Fit::new(model, &marks)).map(|fit| fit.view));
    }
    views
}

fn agrees((from, to): &(PlanePoint, PlanePoint), (factor, shift): (PlanePoint, PlanePoint)) -> bool {
    (from * factor + shift - to).norm_sqr() < AGREEING_PX * AGREEING_PX
}

/// Of the motions that any two blocks suggest, the one that most blocks agree with.
fn commonest_motion(moves: &[(PlanePoint, PlanePoint)]) -> Option<(PlanePoint, PlanePoint)> {
    let pairs = moves.iter().enumerate().flat_map(|(index, a)| moves[..index].iter().map(move |b| (a, b)));
    let motions = pairs.filter_map(|(a, b)| {
        let factor = (a.1 - b.1) / (a.0 - b.0);
        ((factor - 1.0).norm_sqr() < 0.25 * 0.25).then(|| (factor, a.1 - a.0 * factor))
    });
    let votes = |motion: (PlanePoint, PlanePoint)| moves.iter().filter(|step| agrees(step, motion)).count();
    motions
        .map(|motion| (votes(motion), motion))
        .filter(|best| best.0 >= 4)
        .max_by_key(|best| best.0)
        .map(|best| best.1)
}

/// Local contrast, with the light's slow changes taken out and strong edges toned down.
struct Thumbnail {
    width: usize,
    levels: Vec<f32>,
    /// For each block, by its top-left pixel: its length once its mean is taken out.
    lengths: Vec<f32>,
}

impl Thumbnail {
    fn of(picture: &Picture, [width, height]: [u32; 2]) -> Self {
        let factor = (picture.width() / width).min(picture.height() / height).max(1);
        let grey: GrayImage = imageops::resize(&probe::grey(picture, factor), width, height, imageops::Triangle);
        let (sharp, light) =
            (imageproc::filter::gaussian_blur_f32(&grey, 0.8), imageproc::filter::box_filter(&grey, 5, 5));
        let contrast = |(level, light): (&u8, &u8)| {
            let contrast = (f32::from(*level) - f32::from(*light)) / (f32::from(*light) + 10.0);
            contrast / (contrast.abs() + 0.15)
        };
        let levels = sharp.iter().zip(light.iter()).map(contrast).collect();
        let mut thumbnail = Self { width: width as usize, levels, lengths: Vec::new() };
        let length = |index: usize| {
            thumbnail
                .block(index % thumbnail.width, index / thumbnail.width)
                .map_or(0.0, |mut block| centre(&mut block))
        };
        thumbnail.lengths = (0..thumbnail.levels.len()).map(length).collect();
        thumbnail
    }

    fn block(&self, x: usize, y: usize) -> Option<[f32; BLOCK * BLOCK]> {
        if x + BLOCK > self.width || (y + BLOCK) * self.width > self.levels.len() {
            return None;
        }
        let mut block = [0.0; BLOCK * BLOCK];
        for (row, line) in block.as_chunks_mut::<BLOCK>().0.iter_mut().enumerate() {
            line.copy_from_slice(&self.levels[(y + row) * self.width + x..][..BLOCK]);
        }
        Some(block)
    }

    /// The middle of the block near `middle`, and the middle of its best match in `other`.
    fn follow(&self, middle: ImagePoint, other: &Self) -> Option<(PlanePoint, PlanePoint)> {
        let (last_x, last_y) = (self.width - BLOCK, self.levels.len() / self.width - BLOCK);
        let start = |at: f64, last: usize| (at as usize).saturating_sub(BLOCK / 2).min(last);
        let (x, y) = (start(middle.x, last_x), start(middle.y, last_y));
        let mut block = self.block(x, y)?;
        let length = centre(&mut block);
        let span = |at: usize, last: usize| at.saturating_sub(REACH)..=(at + REACH).min(last);
        let places = span(y, last_y).flat_map(|y| span(x, last_x).map(move |x| (x, y)));
        let likeness = |(x, y): (usize, usize)| {
            Some((dot(&block, &other.block(x, y)?) / (length * other.lengths[y * self.width + x]).max(1e-6), (x, y)))
        };
        let (_, found) = places.filter_map(likeness).max_by(|a, b| a.0.total_cmp(&b.0)).filter(|best| best.0 > 0.5)?;
        let middle_of = |(x, y): (usize, usize)| {
            PlanePoint::new(x as f64, y as f64) + PlanePoint::new(0.5, 0.5) * (BLOCK - 1) as f64
        };
        Some((middle_of((x, y)), middle_of(found)))
    }
}
