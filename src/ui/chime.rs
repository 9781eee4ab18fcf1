//! The short sound that says a piece is in its place.

use std::time::Duration;

use rodio::source::SineWave;
use rodio::{DeviceSinkBuilder, DeviceSinkError, Source};

use crate::app::App;
use crate::threads;

const PITCH_HZ: f32 = 1_175.0;
const LENGTH: Duration = Duration::from_millis(160);
const LOUDNESS: f32 = 0.35;

/// A sound system holds back this much at most, and would drop it if the output were closed at once.
const DRAINING: Duration = Duration::from_millis(400);

/// It must be kept up while the window is hidden too, which is when a sound matters most.
#[derive(Default)]
pub(super) struct Chime {
    /// The game's number, and how many chimes it had called for.
    heard: Option<(u64, u64)>,
}

impl Chime {
    /// Never waits. With no sound to be had, the tick on screen has to do.
    pub fn follow(&mut self, app: &App) {
        let now = app.activity.session().map(|session| (session.game_number(), session.chimes()));
        let before = std::mem::replace(&mut self.heard, now);
        let is_due = before.zip(now).is_some_and(|(before, now)| before.0 == now.0 && before.1 < now.1);
        if is_due && app.preferences.sound {
            threads::spawn("chime", || ring().inspect_err(|error| log::info!("no chime: {error}")));
        }
    }
}

/// The output is opened each time, so that the chime follows a speaker that was plugged in since the last.
fn ring() -> Result<(), DeviceSinkError> {
    let mut output = DeviceSinkBuilder::open_default_sink()?;
    output.log_on_drop(false);
    output.mixer().add(SineWave::new(PITCH_HZ).take_duration(LENGTH).fade_out(LENGTH).amplify(LOUDNESS));
    std::thread::sleep(LENGTH + DRAINING);
    Ok(())
}
