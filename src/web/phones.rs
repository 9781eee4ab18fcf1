//! Starting and stopping the server for phones, and taking a phone's pictures when it offers them.

use std::net::IpAddr;

use super::addresses::Listen;
use super::camera::link::{CameraClaim, TableSetup};
use super::limits::Limits;
use super::server::{PhoneServer, ServeError};
use crate::runtime::{Feed, GameHost, SaveState};
use crate::sources::Source;
use crate::view::{Pointer, Wording};

#[derive(Clone, Copy, Debug)]
pub enum PhonesIntent {
    /// Does nothing if the server is running.
    Start,
    /// Starts again on another of this computer's addresses.
    MoveTo(IpAddr),
    Stop,
    NewCodes,
    TurnAway(IpAddr),
}

pub struct Phones {
    /// Only this computer can connect until whoever runs the program says otherwise.
    pub listen: Listen,
    pub limits: Limits,
    /// `None` until it is asked for.
    server: Option<Result<PhoneServer, ServeError>>,
}

impl Default for Phones {
    fn default() -> Self {
        Self { listen: Listen::THIS_COMPUTER, limits: Limits::default(), server: None }
    }
}

impl Phones {
    pub fn server(&self) -> Option<&PhoneServer> {
        self.server.as_ref()?.as_ref().ok()
    }

    /// Why the server could not start, if it could not.
    pub fn trouble(&self) -> Option<&ServeError> {
        self.server.as_ref()?.as_ref().err()
    }

    pub fn steer(&mut self, intent: PhonesIntent, host: &GameHost, feed: &mut Feed) {
        match (intent, self.server()) {
            (PhonesIntent::Start, None) => self.start(self.listen, host, feed),
            (PhonesIntent::MoveTo(address), _) => self.start(Listen::Address(address), host, feed),
            (PhonesIntent::Stop, _) => self.stop(feed),
            (PhonesIntent::TurnAway(address), Some(server)) => self.stop_if_failed(server.turn_away(address), feed),
            (PhonesIntent::NewCodes, Some(server)) => self.stop_if_failed(server.renew_codes(), feed),
            (PhonesIntent::Start, Some(_)) | (_, None) => {}
        }
    }

    /// The source to open, if a phone has just asked to be the camera and `feed` is showing something else.
    pub fn take_camera_claim(&self, feed: &Feed) -> Option<Source> {
        let server = self.server()?;
        let takes_over = match server.take_camera_claim()? {
            CameraClaim::Chosen => !self.is_source_of(feed),
            CameraClaim::StillSending => feed.source().is_none(),
        };
        takes_over.then(|| server.source())
    }

    /// Whether `feed` shows a phone which says that its picture is changing.
    pub fn camera_is_moving(&self, feed: &Feed) -> bool {
        self.is_source_of(feed) && self.server().is_some_and(PhoneServer::camera_is_moving)
    }

    /// Tells the phones of the table's setup, of the save, and how the computer's player likes places and lengths.
    pub fn tell(&self, setup: TableSetup, saving: &SaveState, wording: Wording) {
        if let Some(server) = self.server() {
            server.set_table_setup(setup);
            server.set_unsaved(matches!(saving, SaveState::Failed(_)));
            server.set_wording(Wording { pointer: Pointer::Finger, ..wording });
        }
    }

    fn start(&mut self, listen: Listen, host: &GameHost, feed: &mut Feed) {
        self.stop(feed);
        self.server = Some(PhoneServer::start(listen, self.limits, host, feed));
    }

    fn stop_if_failed(&mut self, outcome: Result<(), ServeError>, feed: &mut Feed) {
        if let Err(error) = outcome {
            self.stop(feed);
            self.server = Some(Err(error));
        }
    }

    fn stop(&mut self, feed: &mut Feed) {
        if self.is_source_of(feed) {
            feed.close();
        }
        self.server = None;
    }

    pub fn is_source_of(&self, feed: &Feed) -> bool {
        self.server().is_some_and(|server| feed.source() == Some(&server.source()))
    }
}
