//! The short sound that says a piece is in its place.

use std::time::Duration;

use rodio::source::SineWave;
use rodio::{DeviceSinkBuilder, DeviceSinkError, Source};

const PITCH_HZ: f32 = 1_175.0;
const LENGTH: Duration = Duration::from_millis(160);
const LOUDNESS: f32 = 0.35;

/// A sound system holds back this much at most, and would drop it if the output were closed at once.
const DRAINING: Duration = Duration::from_millis(400);

/// Never waits. With no sound to be had, the tick on screen has to do.
pub(super) fn play() {
    std::thread::spawn(|| ring().inspect_err(|error| log::info!("no chime: {error}")));
}

/// The output is opened each time, so that the chime follows a speaker that was plugged in since the last.
fn ring() -> Result<(), DeviceSinkError> {
    let mut output = DeviceSinkBuilder::open_default_sink()?;
    output.log_on_drop(false);
    output.mixer().add(SineWave::new(PITCH_HZ).take_duration(LENGTH).fade_out(LENGTH).amplify(LOUDNESS));
    std::thread::sleep(LENGTH + DRAINING);
    Ok(())
}
