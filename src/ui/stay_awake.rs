//! Keeps the screen on during a game. Nobody touches the computer while the camera does the work, so it would sleep.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use crate::app::{App, Screen};
use crate::threads;

/// A game in which nothing has happened for this long has been left, and may not keep the computer up all night.
const ABANDONED_AFTER: Duration = Duration::from_secs(60 * 60);

pub(super) struct StayAwake {
    activities: Sender<Activity>,
    last: Activity,
}

#[derive(Clone, Copy, PartialEq)]
enum Activity {
    Idle,
    SettingUp,
    Playing { steps: usize },
}

impl StayAwake {
    pub fn start() -> Self {
        let (activities, received) = channel();
        // Asking can be slow, and on Windows the request belongs to the thread that made it, so it has its own.
        threads::spawn("stay awake", move || hold_while_active(&received));
        Self { activities, last: Activity::Idle }
    }

    pub fn follow(&mut self, app: &App) {
        let activity = match (app.screen, &app.session) {
            (Screen::Wizard, _) => Activity::SettingUp,
            (Screen::Play, Some(session)) => Activity::Playing { steps: session.history.cursor() },
            _ => Activity::Idle,
        };
        if std::mem::replace(&mut self.last, activity) != activity {
            self.activities.send(activity).ok();
        }
    }
}

fn hold_while_active(activities: &Receiver<Activity>) {
    while activities.iter().any(|activity| activity != Activity::Idle) {
        // Linux asks two services, and a desktop may have only one of them.
        let _holds =
            [keepawake::Builder::default().display(true), keepawake::Builder::default().idle(true)].map(|hold| {
                let hold =
                    hold.reason("A game is being played").app_name("Driftwink").app_reverse_domain("app.driftwink");
                hold.create().inspect_err(|error| log::info!("the computer may sleep: {error}"))
            });
        while activities.recv_timeout(ABANDONED_AFTER).is_ok_and(|activity| activity != Activity::Idle) {}
    }
}
