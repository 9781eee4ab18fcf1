//! A driver in a process of its own, so that an abort or a hang in it costs only a reconnection.

mod child;
mod client;
mod protocol;
mod server;

pub use client::{CAPTURE_FLAG, ProcessDriver};
pub use server::serve;
