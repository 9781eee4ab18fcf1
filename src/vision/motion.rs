//! Notices, cheaply, where a live picture is moving, and when what has moved is worth reading.

use super::detect::numbers::{brightest, smaller};
use super::ranking::median;
use crate::geometry::{TableSize, View};
use crate::picture::Picture;
use crate::sighting::{Ground, GroundMap};

/// A patch of the table is trusted once it has been still this long. Raising it delays every move by as much.
const SETTLE_SECS: f64 = 0.35;
/// While a hand is still at work, what has settled is read at once only if it is this many cells from any movement.
/// Nearer than that it is probably the first half of the same move, and waits this long.
const APART_CELLS: usize = 30;
const WAIT_NEAR_MOVEMENT_SECS: f64 = 2.5;
/// Reading costs as much as several frames, so while anything moves it is done no more often than this.
const READ_EVERY_SECS: f64 = 0.45;
/// Movement makes this many cells round it untrustworthy too, since a hand's edge and shadow lag behind it.
const REACH_CELLS: usize = 3;
/// The least change, in levels, that is movement and not noise. Raising it misses a counter on its own colour.
const MOVED_LEVELS: f32 = 13.0;
/// A frame with less than this share of the last one's light may no longer show the table.
const COVERED_SHARE: f32 = 0.4;
/// Each probe averages a square of this many pixels a side, which evens out sensor noise.
const PROBE_PX: usize = 3;

/// One probe for each cell of the ground map, for one view.
pub struct Motion {
    pub view: View,
    size: TableSize,
    columns: usize,
    /// Where each probe starts in the picture's bytes, or `None` if it is out of view.
    offsets: Vec<Option<u32>>,
    /// Each probe's colour when it last moved or was read. Comparing with that, not with the last frame, catches slow change too.
    anchors: Vec<[f32; 3]>,
    /// Those of the last frame, and its exposure beside the anchors.
    colours: Vec<[f32; 3]>,
    gain: [f32; 3],
    /// When each cell last moved, unless it has been read since.
    unread: Vec<Option<f64>>,
    /// Each probe's colour when its cell was last read, on the same scale as the anchors.
    as_read: Vec<[f32; 3]>,
    last_moved_secs: f64,
    read_secs: f64,
    /// How bright the last two frames were beside the anchors, the earlier first.
    brightness: [f32; 2],
}

impl Motion {
    /// Begins with the whole table unsettled, since a camera takes a moment to find its exposure.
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
        Self {
            view,
            size,
            columns: ground.columns(),
            unread: vec![Some(time_secs); offsets.len()],
            offsets,
            as_read: anchors.clone(),
            colours: anchors.clone(),
            gain: [1.0; 3],
            anchors,
            last_moved_secs: time_secs,
            read_secs: time_secs,
            brightness: [1.0; 2],
        }
    }

    /// Notes that all the ground which is not moving has been read, through `view`.
    pub fn after_reading(mut self, view: View, picture: &Picture, time_secs: f64) -> Self {
        if view != self.view {
            self = Self {
                unread: self.unread,
                last_moved_secs: self.last_moved_secs,
                ..Self::new(self.size, view, picture, time_secs)
            };
        }
        let moving = self.near(REACH_CELLS, |moved_secs| time_secs - moved_secs < SETTLE_SECS);
        for cell in (0..moving.len()).filter(|&cell| !moving[cell]) {
            // A probe that had nearly moved would otherwise be tipped over by the least noise.
            self.anchors[cell] = without_gain(self.colours[cell], self.gain);
            (self.unread[cell], self.as_read[cell]) = (None, self.anchors[cell]);
        }
        Self { read_secs: time_secs, ..self }
    }

    /// Takes in the next frame, which must be of the same size as the first. If the camera has `swayed` to another
    /// view, the probes go with the table, so that its edges do not seem to move.
    pub fn update(&mut self, picture: &Picture, swayed: Option<&View>, time_secs: f64) {
        self.colours.clear();
        match swayed {
            None => self.colours.extend(self.offsets.iter().map(|offset| probe(picture, *offset))),
            Some(view) => self.colours.extend(self.offsets.iter().enumerate().map(|(cell, offset)| {
                let centre = GroundMap::centre_of([cell % self.columns, cell / self.columns].map(|along| along as u16));
                let [now, then] = [view, &self.view].map(|view| view.image_from_table(centre, 0.0));
                offset.map_or([0.0; 3], |offset| shifted_probe(picture, offset, [now.x - then.x, now.y - then.y]))
            })),
        }
        let (gain, noise) = self.drift();
        self.gain = gain;
        // A wholly black frame has no probe to take a gain from.
        let is_black = self.colours.iter().all(|colour| colour[1] == 0.0);
        self.brightness = [self.brightness[1], if is_black { 0.0 } else { gain[1] }];
        for (cell, (now, anchor)) in self.colours.iter().zip(&mut self.anchors).enumerate() {
            if difference(*now, *anchor, gain) > MOVED_LEVELS + 4.0 * noise + 0.06 * now[1] {
                *anchor = without_gain(*now, gain);
                (self.unread[cell], self.last_moved_secs) = (Some(time_secs), time_secs);
            }
        }
    }

    /// How exposure and white balance have drifted over the whole table, and the noise that is left.
    fn drift(&self) -> ([f32; 3], f32) {
        let some = || {
            self.colours.iter().zip(&self.anchors).step_by(self.colours.len() / 300 + 1).filter(|(now, _)| now[1] > 0.0)
        };
        let gain = [0, 1, 2].map(|c| median(some().map(|(now, then)| (now[c] + 1.0) / (then[c] + 1.0))).unwrap_or(1.0));
        (gain, median(some().map(|(now, then)| difference(*now, *then, gain))).unwrap_or(0.0))
    }

    pub fn last_moved_secs(&self) -> f64 {
        self.last_moved_secs
    }

    pub fn is_moving(&self, time_secs: f64) -> bool {
        time_secs - self.last_moved_secs < SETTLE_SECS
    }

    /// Whether something has moved and come to rest since the table was last read, or the lens has been covered.
    pub fn is_worth_reading(&self, time_secs: f64) -> bool {
        if self.brightness[1] < COVERED_SHARE * self.brightness[0] {
            return true;
        }
        if !self.is_moving(time_secs) {
            return self.unread.iter().any(Option::is_some);
        }
        // What a hand has only passed over looks as it did, and can wait until the hand has gone.
        let settled_secs = |cell: usize| {
            let (now, then) = (self.anchors[cell], self.as_read[cell]);
            let still_secs = time_secs - self.unread[cell]?;
            let differs = || difference(now, then, [1.0; 3]) > 2.0 * MOVED_LEVELS + 0.15 * now[1];
            (still_secs >= SETTLE_SECS && differs()).then_some((cell, still_secs))
        };
        let settled: Vec<(usize, f64)> = (0..self.unread.len()).filter_map(settled_secs).collect();
        if settled.is_empty() || time_secs - self.read_secs < READ_EVERY_SECS {
            return false;
        }
        let [moving, near_movement] =
            [REACH_CELLS, APART_CELLS].map(|cells| self.near(cells, |moved_secs| time_secs - moved_secs < SETTLE_SECS));
        settled
            .into_iter()
            .any(|(cell, still_secs)| !near_movement[cell] || !moving[cell] && still_secs >= WAIT_NEAR_MOVEMENT_SECS)
    }

    /// Marks the ground that has not settled yet.
    pub fn mark_moving(&self, ground: &mut GroundMap, time_secs: f64) {
        mark(ground, &self.near(REACH_CELLS, |moved_secs| time_secs - moved_secs < SETTLE_SECS));
    }

    /// Marks all the ground that has moved since it was read, for which the last reading no longer speaks.
    pub fn mark_unread(&self, ground: &mut GroundMap) {
        mark(ground, &self.near(REACH_CELLS, |_| true));
    }

    /// For each cell, whether one within `reach` cells of it last moved at a time that `counts`.
    fn near(&self, reach: usize, counts: impl Fn(f64) -> bool) -> Vec<bool> {
        let columns = self.columns;
        let mut marks = vec![false; self.unread.len()];
        let mut widened = vec![false; columns];
        for (row, line) in self.unread.chunks_exact(columns).enumerate() {
            let (mut marked_to, has_moved) = (0, |column: &usize| line[*column].is_some_and(&counts));
            for column in (0..columns).filter(has_moved) {
                let from = marked_to.max(column.saturating_sub(reach));
                marked_to = columns.min(column + reach + 1);
                widened[from..marked_to].fill(true);
            }
            if marked_to > 0 {
                for line in marks.chunks_exact_mut(columns).take(row + reach + 1).skip(row.saturating_sub(reach)) {
                    line.iter_mut().zip(&widened).for_each(|(mark, is_near)| *mark |= is_near);
                }
                widened.fill(false);
            }
        }
        marks
    }
}

fn mark(ground: &mut GroundMap, moving: &[bool]) {
    for (ground, moving) in ground.as_mut_slice().iter_mut().zip(moving) {
        if *moving && *ground != Ground::OutOfView {
            *ground = Ground::Moving;
        }
    }
}

fn without_gain(colour: [f32; 3], gain: [f32; 3]) -> [f32; 3] {
    [0, 1, 2].map(|channel| colour[channel] / gain[channel])
}

#[inline(always)]
fn difference(now: [f32; 3], then: [f32; 3], gain: [f32; 3]) -> f32 {
    let off = |channel: usize| (now[channel] - smaller(then[channel] * gain[channel], 255.0)).abs();
    brightest([off(0), off(1), off(2)])
}

#[inline(always)]
fn probe(picture: &Picture, offset: Option<u32>) -> [f32; 3] {
    let Some(offset) = offset else { return [0.0; 3] };
    let (bytes, stride) = (&picture.as_raw()[offset as usize..], picture.width() as usize * 3);
    let mut sums = [0_u32; 3];
    for row in 0..PROBE_PX {
        for [red, green, blue] in bytes[row * stride..][..3 * PROBE_PX].as_chunks().0 {
            sums = [sums[0] + u32::from(*red), sums[1] + u32::from(*green), sums[2] + u32::from(*blue)];
        }
    }
    let mean = |channel: usize| sums[channel] as f32 * (1.0 / (PROBE_PX * PROBE_PX) as f32);
    [mean(0), mean(1), mean(2)]
}

/// A probe that has been carried by a fraction of a pixel is a blend of the four whole ones around it.
fn shifted_probe(picture: &Picture, offset: u32, by_px: [f64; 2]) -> [f32; 3] {
    let width = picture.width();
    let either_side = |from: u32, by_px: f64, side: u32| {
        let last = side - PROBE_PX as u32;
        let at = (f64::from(from) + by_px).clamp(0.0, last.into());
        [(at as u32, 1.0 - at.fract() as f32), ((at as u32 + 1).min(last), at.fract() as f32)]
    };
    let mut blend = [0.0; 3];
    for (y, down) in either_side(offset / 3 / width, by_px[1], picture.height()) {
        for (x, across) in either_side(offset / 3 % width, by_px[0], width) {
            let colour = probe(picture, Some((y * width + x) * 3));
            blend.iter_mut().zip(colour).for_each(|(level, whole)| *level += across * down * whole);
        }
    }
    blend
}
