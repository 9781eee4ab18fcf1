//! Notices, cheaply, where a live picture has changed.

use crate::geometry::{TableSize, View};
use crate::picture::Picture;
use crate::sighting::{Ground, GroundMap};

/// A patch of the table is trusted once it has been still this long. Raising it delays every move by as much.
pub const SETTLE_SECS: f64 = 0.4;
/// Movement makes this many cells round it untrustworthy too, since a hand's edge and shadow lag behind it.
const REACH_CELLS: usize = 3;
/// The least change, in levels, that is movement and not noise. Raising it misses a counter on its own colour.
const MOVED_LEVELS: f32 = 13.0;
/// Each probe averages a square of this many pixels a side, which evens out sensor noise.
const PROBE_PX: usize = 3;

/// One probe for each cell of the ground map, for one view.
pub struct Motion {
    pub view: View,
    columns: usize,
    /// Where each probe starts in the picture's bytes, or `None` if it is out of view.
    offsets: Vec<Option<u32>>,
    /// Each probe's colour when it last moved. Comparing with that, not with the last frame, catches slow change too.
    anchors: Vec<[f32; 3]>,
    colours: Vec<[f32; 3]>,
    moved_secs: Vec<f64>,
    last_moved_secs: f64,
}

impl Motion {
    /// Begins with the whole table unsettled.
    pub fn new(size: TableSize, view: View, picture: &Picture, time_secs: f64) -> Self {
        let ground = GroundMap::filled(size, Ground::Clear);
        let offset = |(centre, _)| {
            let pixel = view.image_from_table(centre, 0.0);
            let corner = |along: f64, side: u32| Some(((along - 0.5) as u32).min(side.checked_sub(PROBE_PX as u32)?));
            let (x, y) = (corner(pixel.x, picture.width())?, corner(pixel.y, picture.height())?);
            view.sees(centre).then_some((y * picture.width() + x) * 3)
        };
        let offsets: Vec<Option<u32>> = ground.cells().map(offset).collect();
        let anchors: Vec<[f32; 3]> = offsets.iter().map(|offset| probe(picture, *offset)).collect();
        let moved_secs = vec![time_secs; offsets.len()];
        Self {
            view,
            columns: ground.columns(),
            offsets,
            anchors,
            colours: Vec::new(),
            moved_secs,
            last_moved_secs: time_secs,
        }
    }

    /// Takes in the next frame, which must be of the same size as the first.
    pub fn update(&mut self, picture: &Picture, time_secs: f64) {
        self.colours.clear();
        self.colours.extend(self.offsets.iter().map(|offset| probe(picture, *offset)));
        let (gain, noise) = self.drift();
        for (cell, (now, anchor)) in self.colours.iter().zip(&mut self.anchors).enumerate() {
            if difference(*now, *anchor, gain) > MOVED_LEVELS + 4.0 * noise + 0.06 * now[1] {
                *anchor = [0, 1, 2].map(|channel| now[channel] / gain[channel]);
                (self.moved_secs[cell], self.last_moved_secs) = (time_secs, time_secs);
            }
        }
    }

    /// How exposure and white balance have drifted over the whole table, and the noise that is left.
    fn drift(&self) -> ([f32; 3], f32) {
        let some = || {
            self.colours.iter().zip(&self.anchors).step_by(self.colours.len() / 300 + 1).filter(|(now, _)| now[1] > 0.0)
        };
        let median = |mut values: Vec<f32>| {
            let middle = values.len() / 2;
            (!values.is_empty()).then(|| *values.select_nth_unstable_by(middle, f32::total_cmp).1)
        };
        let gain = [0, 1, 2]
            .map(|c| median(some().map(|(now, then)| (now[c] + 1.0) / (then[c] + 1.0)).collect()).unwrap_or(1.0));
        (gain, median(some().map(|(now, then)| difference(*now, *then, gain)).collect()).unwrap_or(0.0))
    }

    pub fn last_moved_secs(&self) -> f64 {
        self.last_moved_secs
    }

    /// Marks the ground that has not settled yet.
    pub fn mark(&self, ground: &mut GroundMap, time_secs: f64) {
        let (grounds, rows) = (ground.as_mut_slice(), self.offsets.len() / self.columns);
        let span = |at: usize, count: usize| at.saturating_sub(REACH_CELLS)..(at + REACH_CELLS + 1).min(count);
        for cell in (0..self.offsets.len()).filter(|&cell| time_secs - self.moved_secs[cell] < SETTLE_SECS) {
            for row in span(cell / self.columns, rows) {
                let near = &mut grounds[row * self.columns..][span(cell % self.columns, self.columns)];
                near.iter_mut().filter(|each| **each != Ground::OutOfView).for_each(|each| *each = Ground::Moving);
            }
        }
    }
}

#[inline(always)]
fn difference(now: [f32; 3], then: [f32; 3], gain: [f32; 3]) -> f32 {
    let off = |channel: usize| (now[channel] - (then[channel] * gain[channel]).min(255.0)).abs();
    off(0).max(off(1)).max(off(2))
}

#[inline(always)]
fn probe(picture: &Picture, offset: Option<u32>) -> [f32; 3] {
    let Some(offset) = offset else { return [0.0; 3] };
    let (bytes, stride) = (&picture.as_raw()[offset as usize..], picture.width() as usize * 3);
    let mut sums = [0_u16; 3 * PROBE_PX];
    for row in 0..PROBE_PX {
        sums.iter_mut().zip(&bytes[row * stride..][..3 * PROBE_PX]).for_each(|(sum, level)| *sum += u16::from(*level));
    }
    let mean = |channel: usize| {
        f32::from((0..PROBE_PX).map(|x| sums[3 * x + channel]).sum::<u16>()) * (1.0 / (PROBE_PX * PROBE_PX) as f32)
    };
    [mean(0), mean(1), mean(2)]
}
