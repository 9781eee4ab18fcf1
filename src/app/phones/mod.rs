//! Starting and stopping the server for phones, and taking a phone's pictures when it offers them.

mod card_setup;

use std::net::IpAddr;

use self::card_setup::CardSetup;
use super::intent::Intent;
use super::state::{App, Screen};
use crate::overlay::Ink;
use crate::view::{Pointer, Wording};
use crate::web::{Limits, Listen, PhoneServer, ServeError, TableSetup};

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

impl From<PhonesIntent> for Intent {
    fn from(intent: PhonesIntent) -> Self {
        Self::Phones(intent)
    }
}

pub struct Phones {
    /// Only this computer can connect until whoever runs the app says otherwise.
    pub listen: Listen,
    pub limits: Limits,
    /// `None` until it is asked for.
    server: Option<Result<PhoneServer, ServeError>>,
    /// Takes the wizard's place where there is no window.
    card_setup: Option<CardSetup>,
}

impl Default for Phones {
    fn default() -> Self {
        Self { listen: Listen::THIS_COMPUTER, limits: Limits::default(), server: None, card_setup: None }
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

    /// While there is no table, has the first good picture of the corner cards make one.
    pub fn set_up_from_cards(&mut self) {
        self.card_setup = Some(CardSetup::default());
    }
}

impl App {
    pub(super) fn steer_phones(&mut self, intent: PhonesIntent) {
        match (intent, self.phones.server()) {
            (PhonesIntent::Start, None) => self.start_server(self.phones.listen),
            (PhonesIntent::MoveTo(address), _) => self.start_server(Listen::Address(address)),
            (PhonesIntent::Stop, _) => self.stop_server(),
            (PhonesIntent::TurnAway(address), Some(server)) => server.turn_away(address),
            (PhonesIntent::NewCodes, Some(server)) => {
                if let Err(error) = server.renew_codes() {
                    self.stop_server();
                    self.phones.server = Some(Err(error));
                }
            }
            (PhonesIntent::Start, Some(_)) | (_, None) => {}
        }
    }

    fn start_server(&mut self, listen: Listen) {
        self.stop_server();
        let (certificate, wake) = (self.saver.data().phone_certificate(), self.wake.clone());
        let started = PhoneServer::start(listen, &certificate, self.phones.limits, &self.engine, &mut self.feed, wake);
        self.phones.server = Some(started);
        self.poll_phones();
    }

    fn stop_server(&mut self) {
        if self.uses_phone_camera() {
            self.feed.close();
        }
        self.phones.server = None;
    }

    fn uses_phone_camera(&self) -> bool {
        self.phones.server().is_some_and(|server| self.feed.source() == Some(&server.source()))
    }

    pub(super) fn poll_phones(&mut self) {
        let Some(server) = self.phones.server() else { return };
        let is_moving = self.uses_phone_camera() && server.camera_is_moving();
        if server.take_camera_claim() && !self.uses_phone_camera() {
            match self.phones.card_setup {
                Some(_) => self.feed.open(server.source()),
                None => self.apply(Intent::UseSource(server.source())),
            }
        }
        let setup = match (&mut self.phones.card_setup, &self.session) {
            _ if self.table.is_some() && self.screen != Screen::Wizard => TableSetup::Done,
            (Some(card_setup), Some(session)) => {
                match card_setup.poll(&self.feed, session.mat, is_moving, &self.wake) {
                    Ok(table) => {
                        self.use_table(table);
                        self.notify(Ink::Good, "The table has been set up from its corner cards.");
                        TableSetup::Done
                    }
                    Err(progress) => progress,
                }
            }
            _ => TableSetup::InWindow,
        };
        if let Some(server) = self.phones.server() {
            server.set_table_setup(setup);
            server.set_wording(Wording { pointer: Pointer::Finger, ..self.preferences.wording() });
        }
    }
}
