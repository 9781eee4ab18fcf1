//! RTSP cameras, through ffmpeg.

use std::ffi::OsString;

use super::trouble::NetworkTrouble;
use super::url::CameraUrl;
use crate::camera::Patience;
use crate::sources::ffmpeg::{Ffmpeg, FfmpegError};
use crate::sources::pushed::FrameSender;

/// Anyone on the computer can read a program's arguments, so the address goes in as a playlist of one entry.
const INPUT: &str = "-threads 1 -analyzeduration 500000 -f concat -safe 0 \
                     -protocol_whitelist pipe,fd,rtsp,rtsps,rtp,tcp,tls,udp -i pipe:0";

/// TCP loses no packets to tear a frame, and a short analysis holds none back. The timeout, in microseconds, ends an
/// ffmpeg that is left waiting on a silent camera by a Driftwink that was killed.
const OPTIONS: &str = "option rtsp_transport tcp\noption analyzeduration 500000\noption timeout 10000000\n";

/// A stream can only be joined at a key frame, and those may be this many times as far apart as a webcam may take.
const OPENING_FACTOR: u32 = 2;

/// Sends frames until the source is closed or the camera fails.
pub(super) fn stream(url: &CameraUrl, patience: Patience, sender: &FrameSender) -> Result<(), NetworkTrouble> {
    let input: Vec<OsString> = INPUT.split_whitespace().map(Into::into).collect();
    let entry = format!("ffconcat version 1.0\nfile '{}'\n", url.in_full().replace('\'', r"'\''"));
    let start = |playlist: &str| Ffmpeg::start(&input, playlist, patience.opening * OPENING_FACTOR);
    let started = match start(&format!("{entry}{OPTIONS}")) {
        // Before ffmpeg 5 a playlist can hold no options.
        Err(FfmpegError::Failed(why)) if why.contains("Invalid data") => start(&entry),
        started => started,
    };
    let (mut ffmpeg, (_, first)) = started.map_err(|error| explain(error, url))?;
    sender.send_live(first);
    while sender.is_open() {
        let (_, frame) = ffmpeg.next_frame(patience.frame).ok().flatten().ok_or(NetworkTrouble::Stalled)?;
        sender.send_live(frame);
    }
    Ok(())
}

fn explain(error: FfmpegError, url: &CameraUrl) -> NetworkTrouble {
    let says = |why: &str, signs: &[&str]| signs.iter().any(|sign| why.contains(sign));
    match error {
        FfmpegError::Stalled => NetworkTrouble::Unreachable,
        FfmpegError::Failed(why) if says(&why, &["refused", "unreachable", "No route", "timed out"]) => {
            NetworkTrouble::Unreachable
        }
        FfmpegError::Failed(why) if says(&why, &["401", "403"]) => NetworkTrouble::of_locked(url),
        FfmpegError::Failed(why) if says(&why, &["404"]) => NetworkTrouble::NotACamera,
        FfmpegError::Failed(why) => NetworkTrouble::Failed(why),
        other => NetworkTrouble::Ffmpeg(other),
    }
}
