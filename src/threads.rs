//! The one way to start a thread, so that each has a name in the log and a panic is handled alike everywhere.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::{Builder, JoinHandle};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("That could not be done, through a fault in Driftwink. More > Save a problem report keeps the details.")]
pub struct Crashed;

/// Starts a thread that nobody waits for. Linux shows only the first 15 bytes of its name.
pub fn spawn<T>(name: &str, work: impl FnOnce() -> T + Send + 'static) {
    start(name, work);
}

fn start<T>(name: &str, work: impl FnOnce() -> T + Send + 'static) -> JoinHandle<()> {
    Builder::new().name(name.to_owned()).spawn(|| drop(work())).expect("the system can start a thread")
}

/// Turns a panic into an error, for a thread that must go on after it.
pub fn guarded<T>(work: impl FnOnce() -> T) -> Result<T, Crashed> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|_| Crashed)
}

/// A thread that is waited for when this is dropped. Whatever tells it to end must be dropped first.
pub struct Joined(Option<JoinHandle<()>>);

impl Joined {
    pub fn spawn(name: &str, work: impl FnOnce() + Send + 'static) -> Self {
        Self(Some(start(name, work)))
    }
}

impl Drop for Joined {
    fn drop(&mut self) {
        // A panic has been logged already, by the thread itself.
        self.0.take().map(JoinHandle::join);
    }
}

/// A thread that takes jobs in order. Dropping it closes the queue, and waits until all that was sent is done.
pub struct Worker<Job> {
    jobs: Sender<Job>,
    _thread: Joined,
}

impl<Job: Send + 'static> Worker<Job> {
    pub fn start(name: &str, run: impl FnOnce(&Receiver<Job>) + Send + 'static) -> Self {
        let (jobs, queue) = channel();
        Self { jobs, _thread: Joined::spawn(name, move || run(&queue)) }
    }

    /// A job for a worker that has ended is dropped. A worker that ends early says why by its own means.
    pub fn send(&self, job: Job) {
        self.jobs.send(job).ok();
    }

    /// For other threads. The queue stays open for as long as any of these lives.
    pub fn sender(&self) -> Sender<Job> {
        self.jobs.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_worker_has_its_name_and_finishes_its_jobs_before_it_is_gone() {
        let (sender, done) = channel();
        let worker = Worker::start("adder", move |jobs: &Receiver<u32>| {
            sender.send((std::thread::current().name().map(String::from), jobs.iter().sum::<u32>())).unwrap();
        });
        (1..=100).for_each(|job| worker.send(job));
        drop(worker);
        assert_eq!(done.try_recv(), Ok((Some("adder".to_owned()), 5050)));
    }
}
