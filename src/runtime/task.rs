//! One piece of slow work, done off the drawing thread.

use std::sync::mpsc::{Receiver, channel};

use super::Wake;

/// Dropping it abandons the result, and never waits.
pub struct Task<T>(Receiver<T>);

impl<T: Send + 'static> Task<T> {
    pub fn spawn(wake: &Wake, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let ((sender, receiver), wake) = (channel(), wake.clone());
        std::thread::spawn(move || {
            if sender.send(work()).is_ok() {
                wake();
            }
        });
        Self(receiver)
    }

    /// Empties `slot` if its task has finished.
    pub fn finish(slot: &mut Option<Self>) -> Option<T> {
        let result = slot.as_ref()?.0.try_recv().ok()?;
        *slot = None;
        Some(result)
    }
}
