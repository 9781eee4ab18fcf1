//! Webcam capture and reconnection. The only module that knows nokhwa.
//!
//! ```text
//! Webcams -> capture thread -> ProcessDriver -> | capture process: serve -> SystemDriver -> nokhwa, V4L2
//! ```
//!
//! The capture thread tries modes until one gives a frame, and reconnects after any [`Trouble`]. The system's drivers
//! can abort or hang, so they run in a process of their own, which is killed and replaced.

mod capture_thread;
mod console;
mod driver;
mod holder;
mod mode;
mod mode_search;
mod process;
mod shared;
mod system;
mod trouble;
mod webcams;

pub use console::hide_console;
pub use driver::{CameraChoice, CameraInfo, Driver, Patience, Setting, Stream};
pub use mode::{Mode, rank_modes};
pub use process::{CAPTURE_FLAG, ProcessDriver, serve};
pub use shared::CaptureNews;
pub use system::SystemDriver;
pub use trouble::Trouble;
pub use webcams::Webcams;
