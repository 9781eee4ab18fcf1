//! How clients on any thread reach the engine.

use std::sync::Arc;
use std::sync::mpsc::{Sender, channel};

use super::looks::camera_state;
use super::recording_writer::RecordingWriter;
use super::worker::{EngineLoop, Message, Published};
use crate::engine::{Engine, Event, Rejection, Request, Snapshot};
use crate::geometry::Mat;
use crate::rules::History;
use crate::runtime::Wake;
use crate::runtime::feed::Feed;
use crate::threads;

/// No method waits for the engine but [`Self::settle`].
#[derive(Clone)]
pub struct EngineHandle {
    messages: Sender<Message>,
    published: Arc<Published>,
}

/// Dropping it finishes what was asked, a recording included, and ends the thread.
pub struct EngineThread {
    handle: EngineHandle,
    _worker: threads::Worker<Message>,
}

impl EngineThread {
    /// An engine with no game yet.
    pub fn start() -> Self {
        let published = Arc::new(Published::default());
        let for_worker = Arc::clone(&published);
        let worker = threads::Worker::start("engine", move |queue| EngineLoop::new(for_worker).run(queue));
        Self { handle: EngineHandle { messages: worker.sender(), published }, _worker: worker }
    }

    pub fn handle(&self) -> EngineHandle {
        self.handle.clone()
    }
}

impl Drop for EngineThread {
    fn drop(&mut self) {
        // Handles outlive the thread, so its queue never closes.
        self.handle.post(Message::Stop);
    }
}

impl EngineHandle {
    /// Plays another game from now on. Every request that was made against the last one is stale.
    pub fn begin(&self, history: History, mat: Mat) -> Snapshot {
        let engine = Engine::new(history, mat, self.published.next_game());
        let snapshot = engine.snapshot().clone();
        self.published.publish(&snapshot);
        self.post(Message::Game(Some(Box::new(engine))));
        snapshot
    }

    pub fn close_game(&self) {
        self.published.next_game();
        self.post(Message::Game(None));
    }

    /// The newest, or `None` while there is no game.
    pub fn snapshot(&self) -> Option<Snapshot> {
        self.published.snapshot()
    }

    /// `wake` is called, from any thread, whenever [`Self::snapshot`] has changed.
    pub fn subscribe(&self, wake: Wake) {
        self.published.subscribe(wake);
    }

    pub fn send(&self, event: Event) {
        self.post(Message::Event(event));
    }

    /// `reply` is called on the engine's thread once the snapshot shows the outcome. After a fault it is only dropped.
    pub fn request(&self, request: Request, reply: impl FnOnce(Result<(), Rejection>) + Send + 'static) {
        self.post(Message::Request(request, Box::new(reply)));
    }

    /// Has every look of `feed` come straight here, so that the game goes on while no window is drawing.
    pub fn follow(&self, feed: &mut Feed) {
        let (for_looks, for_states) = (self.clone(), self.clone());
        feed.observe(move |look| {
            for_looks.post(Message::Look(Box::new(look.clone())));
            // Otherwise a video that decodes faster than it is followed would pile up in the queue.
            for_looks.settle();
        });
        feed.observe_state(move |state| {
            if let Some(state) = camera_state(state) {
                for_states.send(Event::Camera(state));
            }
        });
    }

    /// Records from now until the game is changed for another, or with `None` stops.
    pub fn record(&self, writer: Option<RecordingWriter>) {
        self.post(Message::Record(writer));
    }

    /// Gives `reply` the journal lines of the last minute, on the engine's thread.
    pub fn recent_events(&self, reply: impl FnOnce(Vec<u8>) + Send + 'static) {
        self.post(Message::RecentEvents(Box::new(reply)));
    }

    /// Waits until all that was sent so far has been taken in.
    pub fn settle(&self) {
        let (done, finished) = channel();
        self.post(Message::Settle(done));
        finished.recv().ok();
    }

    fn post(&self, message: Message) {
        // It fails only once the program is ending.
        self.messages.send(message).ok();
    }
}
