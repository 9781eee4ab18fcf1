//! Notices a picture whose colours cannot be trusted.

use super::numbers::{Rgb, brightest, chroma, dimmest};
use super::scene::Scene;
use crate::sighting::ColourFault;

/// A grey picture's channels differ by no more than this, which compression alone can do.
const GREY_LEVELS: f32 = 4.0;
/// A picture has colour if this share of its cells have any. One counter on a large table is about as much.
const COLOURED_SHARE: f32 = 0.0002;
/// A channel at this level may have been far higher.
const BURNT_OUT_LEVEL: f32 = 250.0;
/// A picture is overexposed if more than this share of its counters, and at least this many, have burnt out in a channel.
/// White ones do not count, since they burn out harmlessly.
const BURNT_OUT_SHARE: f32 = 0.6;
const LEAST_BURNT_OUT: usize = 4;

/// `counters` are the colours that the camera saw.
pub fn find(scene: &Scene, counters: &[Rgb]) -> Option<ColourFault> {
    let enough = (COLOURED_SHARE * scene.cells.count() as f32) as usize;
    if (0..scene.cells.count()).filter(|&index| chroma(scene.colour(index)) > GREY_LEVELS).nth(enough).is_none() {
        return Some(ColourFault::Grey);
    }
    let not_white = || counters.iter().filter(|rgb| dimmest(**rgb) < 215.0);
    let burnt_out = not_white().filter(|rgb| brightest(**rgb) >= BURNT_OUT_LEVEL).count();
    let is_overexposed =
        burnt_out >= LEAST_BURNT_OUT && burnt_out as f32 > BURNT_OUT_SHARE * not_white().count() as f32;
    is_overexposed.then_some(ColourFault::Overexposed)
}
