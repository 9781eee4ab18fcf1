//! The state of the source, in a few words.

use crate::overlay::Ink;
use crate::runtime::{FeedState, Playback};

/// `None` if there is no source.
pub fn describe(state: &FeedState) -> Option<(Ink, String)> {
    let text = match state {
        FeedState::Off => return None,
        FeedState::Trouble(why) => return Some((Ink::Warning, why.clone())),
        FeedState::Starting => "Waiting for a picture…".to_owned(),
        FeedState::Live { camera, mode: Some(mode) } => format!("{camera}, {mode}"),
        FeedState::Live { camera, mode: None } => camera.clone(),
        FeedState::Video { name, playback: Playback::Ended, .. } => format!("The end of {name}"),
        FeedState::Video { name, position_secs, length_secs, .. } => {
            let length = length_secs.map(|secs| format!(" of {}", clock(secs))).unwrap_or_default();
            format!("{}{length}, {name}", clock(*position_secs))
        }
        FeedState::Recorded { count: 1, name, .. } => name.clone(),
        FeedState::Recorded { index, count, .. } => format!("Picture {} of {count}", index + 1),
        FeedState::AwaitingPhotograph { from } => format!("Waiting for a photograph from {from}…"),
    };
    Some((Ink::Quiet, text))
}

pub(super) fn clock(secs: u32) -> String {
    format!("{}:{:02}", secs / 60, secs % 60)
}
