//! One result that another thread will bring.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use super::Wake;
use crate::threads::{self, Crashed};

/// Dropping it abandons the result, and never waits.
pub struct Task<T>(Receiver<T>);

/// The other end of a [`Task`]. Dropping it unkept, as a panic does, finishes the task with an error.
pub struct Promise<T> {
    sender: Sender<T>,
    /// It comes after the sender, so that whoever is woken finds the task finished.
    _wake: WakeOnDrop,
}

struct WakeOnDrop(Wake);

impl Drop for WakeOnDrop {
    fn drop(&mut self) {
        (self.0)();
    }
}

impl<T> Promise<T> {
    pub fn keep(self, result: T) {
        self.sender.send(result).ok();
    }
}

impl<T: Send + 'static> Task<T> {
    /// For work that is handed to a thread which is running already.
    pub fn promised(wake: &Wake) -> (Promise<T>, Self) {
        let (sender, receiver) = channel();
        (Promise { sender, _wake: WakeOnDrop(wake.clone()) }, Self(receiver))
    }

    /// Does `work` on a thread of its own, with this name.
    pub fn spawn(name: &str, wake: &Wake, work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (promise, task) = Self::promised(wake);
        threads::spawn(name, move || promise.keep(work()));
        task
    }

    /// Empties `slot` if its task has finished, or panicked.
    pub fn finish(slot: &mut Option<Self>) -> Option<Result<T, Crashed>> {
        let result = match slot.as_ref()?.0.try_recv() {
            Err(TryRecvError::Empty) => return None,
            result => result.map_err(|_| Crashed),
        };
        *slot = None;
        Some(result)
    }

    /// For a thread that draws nothing.
    pub fn wait(self) -> Result<T, Crashed> {
        self.0.recv().map_err(|_| Crashed)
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
        let mut slot = Some(Task::<()>::spawn("faulty", &wake, || panic!("a fault")));
        wakes.recv().unwrap();
        assert_eq!(Task::finish(&mut slot), Some(Err(Crashed)));
        assert!(slot.is_none());
    }
}
