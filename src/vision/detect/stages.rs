//! Shows the detector's work: a time and a picture for its stages.

use std::time::{Duration, Instant};

use image::Rgb;

use super::Detector;
use super::coarse::change::Change;
use super::coarse::seeds::PERFECT_RING;
use super::network::Cover;
use super::numbers::blend;
use crate::geometry::{TablePoint, TableSize};
use crate::picture::Picture;

const COVER_COLOURS: [(Cover, [f32; 3]); 7] = [
    (Cover::Mat, [45.0; 3]),
    (Cover::Counter, [255.0; 3]),
    (Cover::Ship, [40.0, 220.0, 70.0]),
    (Cover::Terrain, [240.0, 210.0, 40.0]),
    (Cover::SmallThing, [60.0, 130.0, 255.0]),
    (Cover::LargeThing, [190.0, 70.0, 230.0]),
    (Cover::Arm, [240.0, 50.0, 40.0]),
];

#[derive(Debug)]
pub struct Stopwatch {
    since: Instant,
    pub laps: Vec<(&'static str, Duration)>,
}

impl Default for Stopwatch {
    fn default() -> Self {
        Self { since: Instant::now(), laps: Vec::new() }
    }
}

impl Stopwatch {
    pub(super) fn restart(&mut self) {
        self.laps.clear();
        self.since = Instant::now();
    }

    pub(super) fn lap(&mut self, stage: &'static str) {
        let began = std::mem::replace(&mut self.since, Instant::now());
        self.laps.push((stage, self.since - began));
    }
}

/// What one stage saw, from straight above. The picture covers the mat exactly.
#[derive(Clone, Debug)]
pub struct StagePicture {
    /// One word, fit for a file name.
    pub name: &'static str,
    pub meaning: &'static str,
    pub picture: Picture,
}

impl Detector {
    /// Pictures of the last reading's stages, or none before the first. Nothing is drawn until this is called.
    pub fn stage_pictures(&self) -> Vec<StagePicture> {
        let Some((mat, is_guessed)) = self.scenes.last_mat() else { return Vec::new() };
        let meaning =
            if is_guessed { "The mat, guessed from this picture alone." } else { "The bare mat, as it was at set-up." };
        let colour = |word: u32| Rgb([word as u8, (word >> 8) as u8, (word >> 16) as u8]);
        let change = |index: usize| match self.scenes.changes[index] {
            Change::None => Rgb([0, 0, 0]),
            Change::Shade => Rgb([70, 70, 70]),
            Change::Black => Rgb([60, 130, 255]),
            Change::Body => Rgb([255, 255, 255]),
        };
        let roundness = |index: usize| Rgb([(f32::from(self.rings.roundness[index]) / PERFECT_RING * 320.0) as u8; 3]);
        let outputs = self.network.outputs(self.scenes.cells);
        let cover = |index: usize| {
            let Some(covers) = outputs.covers(index) else { return Rgb([0; 3]) };
            Rgb(blend(COVER_COLOURS.map(|(cover, rgb)| (rgb, covers.of(&[cover])))).map(|level| level as u8))
        };
        vec![
            self.draw("overview", "The table, straightened and made coarse.", &|index| colour(self.scenes.overview[index])),
            self.draw("mat", meaning, &|index| colour(mat.0[index])),
            self.draw("changes", "What differs from the mat: things white, black things blue, shadows grey.", &change),
            self.draw("roundness", "Bright where edges form a ring of a counter's size.", &roundness),
            self.draw(
                "things",
                "What the network sees: counters white, ships green, terrain yellow, dice blue, arms red, the rest purple.",
                &cover,
            ),
        ]
    }

    fn draw(&self, name: &'static str, meaning: &'static str, colour: &dyn Fn(usize) -> Rgb<u8>) -> StagePicture {
        let (TableSize { width_mm, height_mm }, pixel_mm) = (self.scenes.table.size, self.scenes.cells.cell_mm / 2.0);
        let [width, height] = [width_mm, height_mm].map(|mm| (mm / pixel_mm).ceil() as u32);
        let point = |x: u32, y: u32| TablePoint::new((f64::from(x) + 0.5) * pixel_mm, (f64::from(y) + 0.5) * pixel_mm);
        StagePicture {
            name,
            meaning,
            picture: Picture::from_fn(width, height, |x, y| colour(self.scenes.cells.index(point(x, y)))),
        }
    }
}
