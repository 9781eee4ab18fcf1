//! RTSP cameras, through ffmpeg.

use std::ffi::OsString;

use super::trouble::NetworkTrouble;
use super::url::CameraUrl;
use crate::camera::Patience;
use crate::sources::ffmpeg::{Ffmpeg, FfmpegError};
use crate::sources::pushed::FrameSender;

/// TCP loses no packets to tear a frame. The rest keeps ffmpeg from holding frames back.
const OPTIONS: [&str; 7] = ["-rtsp_transport", "tcp", "-analyzeduration", "500000", "-threads", "1", "-i"];

/// A stream can only be joined at a key frame, and those may be this many times as far apart as a webcam may take.
const OPENING_FACTOR: u32 = 2;

/// Sends frames until the source is closed or the camera fails.
pub(super) fn stream(url: &CameraUrl, patience: Patience, sender: &FrameSender) -> Result<(), NetworkTrouble> {
    let input: Vec<OsString> = OPTIONS.into_iter().map(Into::into).chain([url.in_full().into()]).collect();
    let (mut ffmpeg, (_, first)) = Ffmpeg::start(&input, patience.opening * OPENING_FACTOR).map_err(explain)?;
    sender.send_live(first);
    while sender.is_open() {
        let (_, frame) = ffmpeg.next_frame(patience.frame).ok().flatten().ok_or(NetworkTrouble::Stalled)?;
        sender.send_live(frame);
    }
    Ok(())
}

fn explain(error: FfmpegError) -> NetworkTrouble {
    let says = |why: &str, signs: &[&str]| signs.iter().any(|sign| why.contains(sign));
    match error {
        FfmpegError::Stalled => NetworkTrouble::Unreachable,
        FfmpegError::Failed(why) if says(&why, &["refused", "unreachable", "No route"]) => NetworkTrouble::Unreachable,
        FfmpegError::Failed(why) if says(&why, &["401", "403"]) => NetworkTrouble::Unauthorised,
        FfmpegError::Failed(why) if says(&why, &["404"]) => NetworkTrouble::NotACamera,
        FfmpegError::Failed(why) => NetworkTrouble::Failed(why),
        other => NetworkTrouble::Ffmpeg(other),
    }
}
