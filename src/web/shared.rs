//! All that the requests, the app and the other threads have in common.

use std::sync::atomic::AtomicBool;

use parking_lot::{Mutex, MutexGuard};
use tokio::sync::{Semaphore, watch};

use super::access::{Access, Visitor};
use super::camera::link::CameraLink;
use super::denial::Denial;
use super::limits::Limits;
use super::pictures::Pictures;
use super::player::screens::Screens;
use crate::runtime::{EngineHandle, GameHost, SaveWatch, Wake};
use crate::view::Wording;

pub(super) struct Shared {
    pub limits: Limits,
    pub engine: EngineHandle,
    pub saves: SaveWatch,
    /// Whether the last try to save the game has failed.
    pub is_unsaved: AtomicBool,
    pub pictures: Pictures,
    pub uploads: Semaphore,
    /// Tells the app that who is connected has changed, or that a phone wants to be the camera.
    pub wake: Wake,
    access: Mutex<Access>,
    screens: Mutex<Screens>,
    camera: Mutex<CameraLink>,
    wording: Mutex<Wording>,
    changes: watch::Sender<()>,
}

impl Shared {
    pub fn new(access: Access, host: &GameHost, limits: Limits) -> Self {
        Self {
            limits,
            engine: host.engine.clone(),
            saves: host.save_watch(),
            is_unsaved: AtomicBool::new(false),
            pictures: Pictures::default(),
            uploads: Semaphore::new(limits.uploads),
            wake: host.wake.clone(),
            access: Mutex::new(access),
            screens: Mutex::default(),
            camera: Mutex::new(CameraLink::new()),
            wording: Mutex::default(),
            changes: watch::Sender::new(()),
        }
    }

    pub fn access(&self) -> MutexGuard<'_, Access> {
        self.access.lock()
    }

    pub fn screens(&self) -> MutexGuard<'_, Screens> {
        self.screens.lock()
    }

    pub fn camera(&self) -> MutexGuard<'_, CameraLink> {
        self.camera.lock()
    }

    pub fn wording(&self) -> MutexGuard<'_, Wording> {
        self.wording.lock()
    }

    /// For a request that has waited, since its code may have been revoked meanwhile.
    pub fn still_admits(&self, visitor: &Visitor) -> Result<(), Denial> {
        self.access().role_of(visitor.address, &visitor.token).map(drop)
    }

    /// Has every waiting request look again. It never waits for one.
    pub fn note_change(&self) {
        self.changes.send_replace(());
    }

    pub fn changes(&self) -> watch::Receiver<()> {
        self.changes.subscribe()
    }
}
