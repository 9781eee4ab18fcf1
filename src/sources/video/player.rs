//! Plays, pauses and steps a video. A reader that falls behind slows the video, and misses no frame.

use std::path::Path;
use std::time::{Duration, Instant};

use super::file::{VideoFile, VideoFrame};
use crate::sources::interface::{Control, FeedState, FrameSource, Next, Playback, SourceError};
use crate::sources::stills::name_of;

const STEP_SECS: f64 = 1.0;

/// A player that is later than this goes on from where it is, and does not rush to catch up.
const MOST_LATE: Duration = Duration::from_millis(500);

pub struct VideoPlayer {
    name: String,
    file: VideoFile,
    /// Read from the file, but not yet due.
    ahead: Option<VideoFrame>,
    /// The time of the frame given last.
    position_secs: Option<f64>,
    motion: PlayState,
}

enum PlayState {
    Paused,
    /// The video was at `from_secs` at the moment `since`.
    Playing {
        since: Instant,
        from_secs: f64,
    },
    /// As fast as frames are taken, up to this time.
    Unpaced {
        until_secs: f64,
    },
    Ended,
    Failed(String),
}

impl VideoPlayer {
    pub fn open(path: &Path, from_secs: u32) -> Result<Self, SourceError> {
        let (name, file) = (name_of(path), VideoFile::open_at(path, from_secs)?);
        Ok(Self { name, file, ahead: None, position_secs: None, motion: PlayState::Paused })
    }
}

impl FrameSource for VideoPlayer {
    fn next(&mut self, from_secs: f64) -> Next {
        let is_first = self.position_secs.is_none();
        if !is_first && matches!(self.motion, PlayState::Paused | PlayState::Ended | PlayState::Failed(_)) {
            return Next::Idle;
        }
        let ahead = self.ahead.take().filter(|frame| frame.secs >= from_secs);
        let frame = match ahead.map(Ok).or_else(|| self.file.next_from(from_secs)) {
            Some(Ok(frame)) => frame,
            ending => {
                let fault = ending.and_then(Result::err);
                self.motion = fault.map_or(PlayState::Ended, |error| PlayState::Failed(error.to_string()));
                return Next::Idle;
            }
        };
        match self.motion {
            PlayState::Playing { since, from_secs } => {
                let (due, played) = (Duration::from_secs_f64((frame.secs - from_secs).max(0.0)), since.elapsed());
                if played < due {
                    self.ahead = Some(frame);
                    return Next::After(due - played);
                } else if played - due > MOST_LATE {
                    self.motion = PlayState::Playing { since: Instant::now(), from_secs: frame.secs };
                }
            }
            PlayState::Unpaced { until_secs } if frame.secs >= until_secs => self.motion = PlayState::Paused,
            _ => {}
        }
        self.position_secs = Some(frame.secs);
        Next::Frame(frame.into())
    }

    fn state(&self) -> FeedState {
        let playback = match &self.motion {
            PlayState::Paused => Playback::Paused,
            PlayState::Playing { .. } | PlayState::Unpaced { .. } => Playback::Playing,
            PlayState::Ended => Playback::Ended,
            PlayState::Failed(why) => return FeedState::Trouble(why.clone()),
        };
        let length_secs = self.file.length_secs().map(|secs| secs as u32);
        let position_secs = self.position_secs.unwrap_or(0.0) as u32;
        FeedState::Video { name: self.name.clone(), playback, position_secs, length_secs }
    }

    fn control(&mut self, control: Control) {
        let now_secs = self.position_secs.unwrap_or(0.0);
        self.motion = match (control, &self.motion) {
            (Control::Show(_), _) | (_, PlayState::Ended | PlayState::Failed(_)) => return,
            (Control::Play, _) => PlayState::Playing { since: Instant::now(), from_secs: now_secs },
            (Control::PlayUnpaced, _) => PlayState::Unpaced { until_secs: f64::INFINITY },
            (Control::Pause, _) => PlayState::Paused,
            (Control::Step, PlayState::Unpaced { until_secs }) if until_secs.is_finite() => {
                PlayState::Unpaced { until_secs: until_secs + STEP_SECS }
            }
            (Control::Step, _) => PlayState::Unpaced { until_secs: now_secs + STEP_SECS },
        };
    }
}
