//! Why a network camera gives no picture, in words that follow its address.

use std::time::Duration;

use super::url::CameraUrl;
use crate::sources::ffmpeg::FfmpegError;

/// From macOS 15, a refused permission looks just like a camera that is not there.
const ON_A_MAC: &str = if cfg!(target_os = "macos") {
    " Allow Driftwink in System Settings > Privacy & Security > Local Network."
} else {
    ""
};

#[derive(Debug, thiserror::Error)]
pub(super) enum NetworkTrouble {
    #[error(
        "nothing answers at this address. Check that the camera is running, and on the same network as this computer.{ON_A_MAC}"
    )]
    Unreachable,
    #[error("the camera wants a name and password. Put them in the address, like NAME:PASSWORD@192.168.1.20.")]
    Unauthorised,
    #[error("the camera refused that name and password. Check them in the camera's own settings.")]
    Refused,
    #[error("the camera wants its password by Digest, which Driftwink cannot send over HTTP. Use its rtsp:// address.")]
    WantsDigest,
    #[error("the camera is too slow: it took over {} s to answer. Lower its picture size, or use its stream.", .0.as_secs())]
    TooSlow(Duration),
    #[error(
        "this address gives no pictures. Use the address of the stream itself, which often ends in /video, and close \
         any other program that is showing it."
    )]
    NotACamera,
    #[error("the camera has stopped sending pictures. Driftwink keeps trying.")]
    Stalled,
    #[error("the camera failed ({0}). Driftwink keeps trying.")]
    Failed(String),
    #[error("{0}.")]
    Ffmpeg(FfmpegError),
}

impl NetworkTrouble {
    pub fn of_locked(url: &CameraUrl) -> Self {
        if url.login().is_some() { Self::Refused } else { Self::Unauthorised }
    }
}
