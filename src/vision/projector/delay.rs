//! How long the camera takes to see what the projector is given, which over Wi-Fi can be seconds.

use crate::picture::Picture;

/// What is allowed until the delay has been measured. Allowing too much only blunts the picture for longer.
pub(super) const MOST_DELAY_SECS: f64 = 2.3;
const LEAST_DELAY_SECS: f64 = 0.7;
/// One frame may be this much later than another.
const JITTER_SECS: f64 = 0.35;
/// A pixel is lit if it has risen by this many levels.
const LEAST_RISE: u8 = 6;
/// Only every so many bytes are compared. It shares no factor with a usual row or with a pixel.
const STRIDE: usize = 37;

/// Watches the first light come on.
#[derive(Default)]
pub(super) struct DelayMeter {
    unlit: Vec<u8>,
    /// For each frame since the light was asked for, its age in seconds and how many samples were lit in it.
    lit: Vec<(f64, usize)>,
}

impl DelayMeter {
    pub fn new(unlit: &Picture) -> Self {
        Self { unlit: unlit.iter().step_by(STRIDE).copied().collect(), lit: Vec::new() }
    }

    pub fn take(&mut self, picture: &Picture, age_secs: f64) {
        let pairs = picture.iter().step_by(STRIDE).zip(&self.unlit);
        self.lit.push((age_secs, pairs.filter(|(now, unlit)| now.saturating_sub(**unlit) >= LEAST_RISE).count()));
    }

    /// How long to wait for any later change, given that the last frame was lit.
    pub fn delay_secs(&self) -> f64 {
        let (Some(least), Some((_, last))) = (self.lit.iter().map(|(_, count)| *count).min(), self.lit.last()) else {
            return MOST_DELAY_SECS;
        };
        // With no delay at all every frame is lit, and they differ only by noise.
        let is_lit = |count: usize| 2 * count >= least + last || 4 * count >= 3 * last;
        let lit_since = self.lit.iter().rev().take_while(|(_, count)| is_lit(*count)).last();
        lit_since.map_or(MOST_DELAY_SECS, |(secs, _)| (secs + JITTER_SECS).clamp(LEAST_DELAY_SECS, MOST_DELAY_SECS))
    }
}
