//! Why there is no picture, in words for a player.

use serde::{Deserialize, Serialize};

use super::mode::Mode;

const HOW_TO_ALLOW: &str = if cfg!(target_os = "macos") {
    "Allow Driftwink, or the terminal that started it, in System Settings > Privacy & Security > Camera."
} else if cfg!(windows) {
    "Let desktop apps use it in Settings > Privacy & security > Camera."
} else {
    "Add yourself to the video group (sudo usermod -aG video $USER), then log in again."
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Trouble {
    #[error("No camera was found. Plug one in.")]
    NoCamera,
    #[error("The camera \"{0}\" is not connected. Plug it in, or choose another.")]
    Missing(String),
    #[error("The camera was unplugged. Plug it in again.")]
    Unplugged,
    #[error("Another program is using the camera. Close that program.")]
    Busy,
    #[error("Permission to use the camera was refused. {HOW_TO_ALLOW}")]
    Refused,
    #[error("The system is asking whether Driftwink may use the camera. Answer its question.")]
    AwaitingPermission,
    #[error("The camera has stopped sending pictures. If it does not come back, unplug it and plug it in again.")]
    Stalled,
    #[error("The camera's pictures arrive damaged. Try another USB port, or a smaller mode.")]
    Garbled,
    #[error("The camera offers no mode that Driftwink can use: MJPEG, YUYV or NV12.")]
    NoMode,
    #[error("The camera does not offer the mode {0}. Choose another.")]
    NoSuchMode(Mode),
    #[error("The camera's driver crashed. Driftwink keeps trying. If it does not come back, choose another mode.")]
    Crashed,
    #[error("The camera failed ({0}). If it does not come back, unplug it and plug it in again.")]
    Failed(String),
}

impl Trouble {
    /// Sorts a system's complaint by its wording, which is all that nokhwa passes on.
    pub fn from_complaint(complaint: &str) -> Self {
        let lower = complaint.to_lowercase();
        let says = |signs: &[&str]| signs.iter().any(|sign| lower.contains(sign));
        // The numbers are Linux's errno values and Media Foundation's result codes, which are never translated.
        if says(&["os error 16)", "0xc00d3704", "0xc00d3ea3", "0x80070020", "already in use"]) {
            Self::Busy
        } else if says(&["os error 13)", "os error 1)", "0x80070005"]) {
            Self::Refused
        } else if says(&["os error 19)", "os error 2)", "os error 6)", "0xc00d3ea2"]) {
            Self::Unplugged
        } else {
            Self::Failed(complaint.to_owned())
        }
    }
}
