//! The screens that are connected.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::watch;

use super::screen::Screen;
use super::seating::SeatWanted;
use crate::web::access::Visitor;
use crate::web::denial::Denial;
use crate::web::message::PageId;
use crate::web::shared::Shared;

#[derive(Default)]
pub(in crate::web) struct Screens(BTreeMap<PageId, JoinedScreen>);

struct JoinedScreen {
    handle: ScreenHandle,
    visitor: Visitor,
    heard: Instant,
}

#[derive(Clone)]
pub(super) struct ScreenHandle {
    pub seat: SeatWanted,
    /// Counts the page's requests for its view, of which only the newest waits. An act stirs it without counting.
    pub polls: watch::Sender<u64>,
    screen: Arc<Mutex<Option<Screen>>>,
}

impl ScreenHandle {
    /// Brings the screen up to date first. Another game or another side begins a new one. `None` while no game is open.
    pub fn with<T>(&self, shared: &Shared, work: impl FnOnce(&mut Screen) -> T) -> Option<T> {
        let mut slot = self.screen.lock();
        let (snapshot, wording, unwatched) =
            (shared.engine.snapshot()?, *shared.wording(), shared.camera().unwatched());
        let side = self.seat.side_in(&snapshot);
        slot.take_if(|screen| {
            screen.session.game_number() != snapshot.game_number() || screen.session.side() != side.as_deref()
        });
        let screen = slot.get_or_insert_with(|| Screen::new(snapshot.clone(), side));
        screen.catch_up(snapshot, wording, unwatched);
        Some(work(screen))
    }
}

impl Screens {
    /// Also returns whether the list of visitors has changed.
    pub(super) fn join(
        &mut self,
        page: PageId,
        visitor: Visitor,
        seat: SeatWanted,
        most: usize,
    ) -> Result<(ScreenHandle, bool), Denial> {
        let before = self.0.remove(&page).map(|entry| entry.handle);
        if self.0.len() >= most {
            return Err(Denial::TooManyScreens);
        }
        let is_news = before.as_ref().is_none_or(|before| before.seat != seat);
        let handle = match before {
            Some(before) => ScreenHandle { seat, ..before },
            None => ScreenHandle { seat, polls: watch::Sender::new(0), screen: Arc::default() },
        };
        self.0.insert(page, JoinedScreen { handle: handle.clone(), visitor, heard: Instant::now() });
        Ok((handle, is_news))
    }

    pub(super) fn get(&self, page: PageId) -> Option<ScreenHandle> {
        self.0.get(&page).map(|entry| entry.handle.clone())
    }

    /// Each with its side.
    pub fn visitors(&self) -> Vec<(Visitor, Option<String>)> {
        self.0.values().map(|entry| (entry.visitor.clone(), entry.handle.seat.side.clone())).collect()
    }

    pub fn remove(&mut self, is_meant: impl Fn(IpAddr) -> bool) {
        self.0.retain(|_, entry| !is_meant(entry.visitor.address));
    }

    /// Returns whether there were any.
    pub fn remove_silent(&mut self, patience: Duration) -> bool {
        let before = self.0.len();
        self.0.retain(|_, entry| entry.heard.elapsed() < patience);
        self.0.len() < before
    }
}
