//! Has the saver follow the engine, so that a move is saved whether or not any window is drawing.

use std::sync::{Arc, Weak};

use parking_lot::Mutex;

use crate::engine::Snapshot;
use crate::files::TurnPictures;
use crate::geometry::Mat;
use crate::rules::Plots;
use crate::runtime::EngineHandle;
use crate::runtime::documents::HAS_TABLE;
use crate::runtime::saver::{ChangeQueue, Contents};

pub(super) struct Autosave {
    engine: EngineHandle,
    changes: ChangeQueue,
    /// `None` while the engine has no game, or one that is not kept.
    followed: Mutex<Option<FollowedGame>>,
}

struct FollowedGame {
    number: u64,
    has_table: bool,
    /// What the saver was last given.
    saved: Option<Version>,
}

/// The revision, the mat and the secret orders, which change with no new revision.
type Version = (u64, Mat, Plots);

fn version_of(snapshot: &Snapshot) -> Version {
    (snapshot.revision, snapshot.mat, snapshot.history.plots.clone())
}

/// Lets any thread wait for the disk, without keeping the saver from ending.
#[derive(Clone)]
pub struct SaveWatch(Weak<Autosave>);

impl SaveWatch {
    /// Calls `done` once every change that the engine has shown is on the disk, or has failed to get there.
    pub fn after_saving(&self, done: impl FnOnce() + Send + 'static) {
        match self.0.upgrade() {
            Some(autosave) => autosave.changes.when_done(done),
            None => done(),
        }
    }

    /// Calls `work` with the camera's picture of each turn, on the saver's thread.
    pub fn with_turn_pictures(&self, work: impl FnOnce(&TurnPictures) + Send + 'static) {
        if let Some(autosave) = self.0.upgrade() {
            autosave.changes.with_pictures(|pictures| {
                work(pictures);
                Ok(None)
            });
        }
    }
}

impl Autosave {
    pub fn new(engine: &EngineHandle, changes: ChangeQueue) -> Arc<Self> {
        let autosave = Arc::new(Self { engine: engine.clone(), changes, followed: Mutex::default() });
        // Handles of the engine may outlive the saver, and must not keep it from ending.
        let weak = Arc::downgrade(&autosave);
        engine.subscribe(Arc::new(move || weak.upgrade().iter().for_each(|autosave| autosave.catch_up())));
        autosave
    }

    pub fn watch(self: &Arc<Self>) -> SaveWatch {
        SaveWatch(Arc::downgrade(self))
    }

    /// Saves every change to the game of `start`, and `start` too unless it `is_on_disk`.
    pub fn follow(&self, start: &Snapshot, has_table: bool, is_on_disk: bool) {
        let saved = is_on_disk.then(|| version_of(start));
        *self.followed.lock() = Some(FollowedGame { number: start.game_number(), has_table, saved });
        self.catch_up();
    }

    /// Saves the game as it is now, and no later change.
    pub fn stop(&self) {
        self.catch_up();
        *self.followed.lock() = None;
    }

    pub fn is_following(&self) -> bool {
        self.followed.lock().is_some()
    }

    pub fn note_table(&self, has_table: bool) {
        if let Some(followed) = self.followed.lock().as_mut().filter(|followed| followed.has_table != has_table) {
            (followed.has_table, followed.saved) = (has_table, None);
        }
        self.catch_up();
    }

    /// The snapshot is taken under the lock, so that an older one never reaches the saver after a newer.
    fn catch_up(&self) {
        if let Some(followed) = &mut *self.followed.lock()
            && let Some(now) = self.engine.snapshot().filter(|now| now.game_number() == followed.number)
            && followed.saved.replace(version_of(&now)) != followed.saved
        {
            let notes = serde_json::json!({ HAS_TABLE: followed.has_table });
            self.changes.save(Contents::Game { history: now.history, mat: now.mat, notes });
        }
    }
}
