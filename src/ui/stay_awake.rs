//! Keeps the screen on during a game. Nobody touches the computer while the camera does the work, so it would sleep.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use crate::app::App;
use crate::threads;

/// A game in which nothing has happened for this long has been left, and may not keep the computer up all night.
const ABANDONED_AFTER: Duration = Duration::from_secs(60 * 60);

pub(super) struct StayAwake {
    usages: Sender<Usage>,
    last: Usage,
}

#[derive(Clone, Copy, PartialEq)]
enum Usage {
    Idle,
    SettingUp,
    Playing { steps: usize },
}

impl StayAwake {
    pub fn start() -> Self {
        let (usages, received) = channel();
        // Asking can be slow, and on Windows the request belongs to the thread that made it, so it has its own.
        threads::spawn("stay awake", move || hold_while_active(&received));
        Self { usages, last: Usage::Idle }
    }

    pub fn follow(&mut self, app: &App) {
        let usage = match (app.activity.wizard(), app.activity.in_play()) {
            (Some(_), _) => Usage::SettingUp,
            (_, Some(session)) => Usage::Playing { steps: session.history.cursor() },
            _ => Usage::Idle,
        };
        if std::mem::replace(&mut self.last, usage) != usage {
            self.usages.send(usage).ok();
        }
    }
}

fn hold_while_active(usages: &Receiver<Usage>) {
    while usages.iter().any(|usage| usage != Usage::Idle) {
        // Linux asks two services, and a desktop may have only one of them. On Windows a second hold replaces the first.
        let holds: &[_] = if cfg!(target_os = "linux") { &[(true, false), (false, true)] } else { &[(true, true)] };
        let hold = |&(display, idle): &(bool, bool)| {
            keepawake::Builder::default()
                .display(display)
                .idle(idle)
                .reason("A game is being played")
                .app_name("Driftwink")
                .app_reverse_domain("app.driftwink")
                .create()
                .inspect_err(|error| log::info!("the computer may sleep: {error}"))
        };
        let _holds: Vec<_> = holds.iter().map(hold).collect();
        while usages.recv_timeout(ABANDONED_AFTER).is_ok_and(|usage| usage != Usage::Idle) {}
    }
}
