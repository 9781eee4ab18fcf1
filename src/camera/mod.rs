//! Webcam capture and reconnection. The only module that knows nokhwa.
//!
//! [`Webcams`] runs a [`Driver`] on a thread of its own, tries modes until one gives a frame, and reconnects after
//! any [`Trouble`]. [`SystemDriver`] is the real one.

mod console;
mod driver;
mod holder;
#[cfg(target_os = "linux")]
mod linux;
mod mode;
#[cfg(not(target_os = "linux"))]
mod portable;
mod system;
mod trouble;
mod webcams;
mod worker;

pub use console::hide_console;
pub use driver::*;
#[cfg(target_os = "linux")]
use linux as platform;
pub use mode::*;
#[cfg(not(target_os = "linux"))]
use portable as platform;
pub use system::*;
pub use trouble::*;
pub use webcams::*;
