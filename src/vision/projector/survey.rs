//! Aligning a projector from the camera's pictures of its patterns, each compared with the unlit mat.

use image::{GrayImage, Luma};
use imageproc::contrast::otsu_level;
use imageproc::filter::box_filter;
use imageproc::region_labelling::{Connectivity, connected_components};

use super::fit::{ProjectorFit, ScreenPoint};
use super::pattern::{Pattern, centre_of};
use crate::geometry::{ImagePoint, TablePoint, TableSize, TableVector, View};
use crate::picture::Picture;
use crate::vision::ranking::median;

/// Added to the unlit level before dividing by it, so that noise on black cloth is not taken for light.
const BLACK_LEVEL: f32 = 10.0;
/// Light must raise the level by this much. Lowering it takes sensor noise for squares.
const LEAST_RISE: f32 = 3.0;
const LEAST_SQUARE_PX: usize = 16;
/// Twice what a perspective needs, so that half can check the other half.
const LEAST_SQUARES: usize = 10;
/// A square this far from the fit fell on a ship or a card, and is left out.
const STRAY_MM: f64 = 2.5;
/// An unlit mat below this level gives back too little light.
const DARK_MAT_LEVEL: u8 = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SurveyError {
    #[error(
        "The mat is too dark to show the projector’s light. Dim the room, use a paler mat, or drag the corners by eye."
    )]
    MatTooDark,
    #[error(
        "The camera did not see the projector’s light on the mat. Check the monitor that is chosen, keep hands away, \
         and dim the room. A camera that lags by more than two seconds is too slow for this."
    )]
    NotSeen,
}

/// One lit square, as the camera sees it.
struct Square {
    pixels: Vec<usize>,
    centre: TablePoint,
    /// How far the light raises its level.
    rise: f32,
    number: usize,
}

pub(super) struct PatternSurvey {
    size: TableSize,
    unlit: GrayImage,
    squares: Vec<Square>,
}

impl PatternSurvey {
    pub fn new(size: TableSize) -> Self {
        Self { size, unlit: GrayImage::default(), squares: Vec::new() }
    }

    /// Takes the picture of each pattern in turn.
    pub fn take(&mut self, pattern: Pattern, picture: &Picture, view: &View) {
        let grey = box_filter(&image::imageops::grayscale(picture), 1, 1);
        match pattern {
            Pattern::Dark => self.unlit = grey,
            _ if grey.dimensions() != self.unlit.dimensions() => self.squares.clear(),
            Pattern::All => self.squares = self.squares_in(&grey, view),
            Pattern::Bit(bit) => {
                let gain = exposure_gain(&grey, &self.unlit);
                for square in &mut self.squares {
                    let is_lit = mean_rise(&square.pixels, &grey, &self.unlit, gain) > square.rise / 2.0;
                    square.number |= usize::from(is_lit) << bit;
                }
            }
        }
    }

    fn squares_in(&self, lit: &GrayImage, view: &View) -> Vec<Square> {
        let (gain, width) = (exposure_gain(lit, &self.unlit), lit.width() as usize);
        // Light is scaled by the surface, so its ratio to the unlit level is the same on any print.
        let ratio = GrayImage::from_fn(lit.width(), lit.height(), |x, y| {
            let unlit = f32::from(self.unlit[(x, y)][0]);
            let rise = f32::from(lit[(x, y)][0]) / gain - unlit;
            Luma([if rise < LEAST_RISE { 0 } else { (128.0 * rise / (unlit + BLACK_LEVEL)) as u8 }])
        });
        let level = otsu_level(&ratio);
        let mask = imageproc::map::map_pixels(&ratio, |pixel| Luma([u8::from(pixel[0] > level)]));
        let mut blobs: Vec<Vec<usize>> = Vec::new();
        for (index, label) in connected_components(&mask, Connectivity::Four, Luma([0])).iter().enumerate() {
            if let Some(blob) = (*label as usize).checked_sub(1) {
                blobs.resize_with(blobs.len().max(blob + 1), Vec::new);
                blobs[blob].push(index);
            }
        }
        let square = |pixels: Vec<usize>| {
            let mut sum = TableVector::default();
            for index in &pixels {
                let pixel = ImagePoint::new((index % width) as f64, (index / width) as f64);
                let at = Some(view.table_from_image(pixel, 0.0)).filter(|at| self.size.contains(*at))?;
                sum = sum + (at - TablePoint::default());
            }
            let centre = TablePoint::default() + sum * (pixels.len() as f64).recip();
            Some(Square { rise: mean_rise(&pixels, lit, &self.unlit, gain), pixels, centre, number: 0 })
        };
        blobs.into_iter().filter(|pixels| pixels.len() >= LEAST_SQUARE_PX).filter_map(square).collect()
    }

    /// The fit, and how many levels the light raises the mat by.
    pub fn finish(self, view: &View) -> Result<(ProjectorFit, f32), SurveyError> {
        let numbered = |square: &Square| Some((square.centre, centre_of(square.number)?));
        let fit = fit_without_strays(self.squares.iter().filter_map(numbered).collect());
        let rise = median(self.squares.iter().map(|square| square.rise));
        fit.zip(rise).ok_or_else(|| {
            let seen = crate::vision::Area::whole(self.size).mesh(20, 15).filter(|at| view.sees(*at));
            let pixels = seen.map(|at| view.image_from_table(at, 0.0));
            let levels = pixels.filter_map(|px| self.unlit.get_pixel_checked(px.x as u32, px.y as u32));
            match median(levels.map(|level| f32::from(level[0]))) {
                Some(level) if level < f32::from(DARK_MAT_LEVEL) => SurveyError::MatTooDark,
                _ => SurveyError::NotSeen,
            }
        })
    }
}

/// How the camera's exposure has changed. Most of the picture is unlit under any pattern.
fn exposure_gain(now: &GrayImage, unlit: &GrayImage) -> f32 {
    let pairs = now.iter().zip(unlit.iter()).step_by(97);
    median(pairs.map(|(now, unlit)| (f32::from(*now) + 1.0) / (f32::from(*unlit) + 1.0))).unwrap_or(1.0)
}

fn mean_rise(pixels: &[usize], lit: &GrayImage, unlit: &GrayImage, gain: f32) -> f32 {
    let rise = |index: &usize| f32::from(lit.as_raw()[*index]) / gain - f32::from(unlit.as_raw()[*index]);
    pixels.iter().map(rise).sum::<f32>() / pixels.len() as f32
}

/// Drops the worst square until all agree. Most must, or the agreement could be chance.
fn fit_without_strays(mut pairs: Vec<(TablePoint, ScreenPoint)>) -> Option<ProjectorFit> {
    let least = LEAST_SQUARES.max(pairs.len() / 2);
    let miss_mm = |fit: &ProjectorFit, (table, screen): &(TablePoint, ScreenPoint)| {
        fit.table_from_screen(*screen).distance(*table)
    };
    while pairs.len() >= least {
        let mut fit = ProjectorFit::through(&pairs)?;
        let misses = pairs.iter().map(|pair| miss_mm(&fit, pair)).enumerate();
        let (worst, worst_mm) = misses.max_by(|a, b| a.1.total_cmp(&b.1))?;
        if worst_mm > STRAY_MM {
            pairs.remove(worst);
            continue;
        }
        // Each square is measured against a fit that it had no part in.
        let left_out = |index: usize| {
            let others = [&pairs[..index], &pairs[index + 1..]].concat();
            Some(miss_mm(&ProjectorFit::through(&others)?, &pairs[index]))
        };
        let mut errors_mm: Vec<f64> = (0..pairs.len()).map(left_out).collect::<Option<_>>()?;
        errors_mm.sort_by(f64::total_cmp);
        fit.error_mm = Some(errors_mm[errors_mm.len() * 19 / 20]);
        return Some(fit);
    }
    None
}
