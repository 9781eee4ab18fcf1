//! The system's cameras. Any call here may abort or hang, so only the capture process makes them.

#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "linux")]
mod linux_controls;
#[cfg(target_os = "linux")]
mod mains;
mod nokhwa_capture;
#[cfg(not(target_os = "linux"))]
mod portable;

#[cfg(target_os = "linux")]
pub use linux::SystemDriver;
#[cfg(not(target_os = "linux"))]
pub use portable::SystemDriver;
