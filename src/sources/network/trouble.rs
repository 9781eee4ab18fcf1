//! Why a network camera gives no picture, in words that follow its address.

use crate::sources::ffmpeg::FfmpegError;

#[derive(Debug, thiserror::Error)]
pub(super) enum NetworkTrouble {
    #[error(
        "nothing answers at this address. Check that the camera is running, and on the same network as this computer."
    )]
    Unreachable,
    #[error("the camera wants a name and password. Put them in the address, like NAME:PASSWORD@192.168.1.20.")]
    Unauthorised,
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
