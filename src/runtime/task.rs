//! One piece of slow work, done off the drawing thread.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, channel};

use super::Wake;

/// Dropping it abandons the result, and never waits.
pub struct Task<T>(Receiver<Result<T, Crashed>>);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("That could not be done, through a fault in Driftwink. Camera > Save a problem report keeps the details.")]
pub struct Crashed;

impl<T: Send + 'static> Task<T> {
    pub fn spawn(wake: &Wake, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let ((sender, receiver), wake) = (channel(), wake.clone());
        std::thread::spawn(move || {
            if sender.send(catch_unwind(AssertUnwindSafe(work)).map_err(|_| Crashed)).is_ok() {
                wake();
            }
        });
        Self(receiver)
    }

    /// Empties `slot` if its task has finished, or panicked.
    pub fn finish(slot: &mut Option<Self>) -> Option<Result<T, Crashed>> {
        let result = slot.as_ref()?.0.try_recv().ok()?;
        *slot = None;
        Some(result)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;

    #[test]
    fn a_task_that_panics_is_reported_and_not_waited_for() {
        let (sender, wakes) = channel();
        let wake: Wake = Arc::new(move || sender.send(()).unwrap());
        let mut slot = Some(Task::<()>::spawn(&wake, || panic!("a fault")));
        wakes.recv().unwrap();
        assert_eq!(Task::finish(&mut slot), Some(Err(Crashed)));
        assert!(slot.is_none());
    }
}
