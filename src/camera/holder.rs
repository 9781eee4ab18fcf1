//! Holds a camera's automatic settings still, for as long as the picture shows that this does no harm.
//!
//! Many webcams jump to an old manual value when their automatics stop, and a held exposure cannot follow the lamps.

use std::time::{Duration, Instant};

use super::driver::{Setting, Stream};
use crate::picture::{Frame, FrameDecoder, Picture};

/// What to try holding, each after the one before has spoilt the picture.
const ATTEMPTS: [&[Setting]; 2] = [&[Setting::Focus, Setting::Exposure, Setting::WhiteBalance], &[Setting::Focus]];

/// The factor by which taking hold may change the picture.
const JUMP: f64 = 1.2;

/// The factor by which the picture may change later. An arm over the table stays within it, and a lamp does not.
const DRIFT: f64 = 1.6;

pub(super) struct SettingsHolder {
    between_checks: Duration,
    next_check: Instant,
    attempt: usize,
    /// While holding: how the picture looked just before, and the factor by which it may now differ.
    held: Option<(PictureLevels, f64)>,
}

impl SettingsHolder {
    /// `between_checks` must be long enough for the camera's automatics to settle.
    pub fn new(between_checks: Duration) -> Self {
        Self { between_checks, next_check: Instant::now() + between_checks, attempt: 0, held: None }
    }

    pub fn tend(&mut self, stream: &mut dyn Stream, frame: &Frame, wanted: bool) {
        if !wanted && self.held.take().is_some() {
            stream.hold(&[]);
        }
        let is_due = wanted && Instant::now() >= self.next_check;
        if !is_due {
            return;
        }
        let Some(settings) = ATTEMPTS.get(self.attempt) else { return };
        self.next_check = Instant::now() + self.between_checks;
        let Some(now) = PictureLevels::of(frame) else { return };
        self.held = match self.held {
            None if stream.hold(settings) => Some((now, JUMP)),
            None => {
                self.attempt = ATTEMPTS.len();
                None
            }
            Some((before, allowed)) if now.is_within(before, allowed) => Some((before, DRIFT)),
            Some((_, allowed)) => {
                self.attempt += usize::from(allowed < DRIFT);
                stream.hold(&[]);
                None
            }
        };
    }
}

/// The mean red, green and blue, and the mean step between neighbouring pixels, which falls with focus.
#[derive(Clone, Copy)]
struct PictureLevels([f64; 4]);

impl PictureLevels {
    fn of(frame: &Frame) -> Option<Self> {
        let mut picture = Picture::default();
        FrameDecoder::default().decode_into(frame, &mut picture).ok()?;
        // Starting from one keeps a black picture from being divided by.
        let (mut sums, mut count) = ([1.0; 4], 1.0);
        for [red, green, blue, _, next_green, _] in picture.as_chunks::<6>().0.iter().step_by(7) {
            for (sum, level) in sums.iter_mut().zip([*red, *green, *blue, green.abs_diff(*next_green)]) {
                *sum += f64::from(level);
            }
            count += 1.0;
        }
        Some(Self(sums.map(|sum| sum / count)))
    }

    fn is_within(self, other: Self, factor: f64) -> bool {
        self.0.iter().zip(other.0).all(|(a, b)| (1.0 / factor..=factor).contains(&(a / b)))
    }
}
