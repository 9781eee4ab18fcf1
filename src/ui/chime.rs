//! The short sound that says a piece is in its place.
//!
//! It is played by a program that the system already has. An audio library would add a build dependency on every
//! platform for a tenth of a second of sound.

use std::io::Write;
use std::process::{Command, Stdio};

const SAMPLES_A_SECOND: u32 = 22_050;
const SECS: f32 = 0.16;
const PITCH_HZ: f32 = 1_175.0;

/// Programs to try in turn. Those on Linux read the samples from their input.
const PLAYERS: &[&[&str]] = if cfg!(target_os = "macos") {
    &[&["afplay", "/System/Library/Sounds/Tink.aiff"]]
} else if cfg!(windows) {
    &[&["rundll32", "user32.dll,MessageBeep"]]
} else {
    &[
        &["pacat", "--format=s16le", "--channels=1", "--rate=22050"],
        &["aplay", "-q", "-t", "raw", "-f", "S16_LE", "-c", "1", "-r", "22050"],
    ]
};

/// Never waits. With no sound to be had, the tick on screen has to do.
pub(super) fn play() {
    std::thread::spawn(|| PLAYERS.iter().any(|player| play_with(player).unwrap_or(false)));
}

fn play_with(player: &[&str]) -> std::io::Result<bool> {
    let mut command = Command::new(player[0]);
    let mut child =
        command.args(&player[1..]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    // A player that brings its own sound closes its input, which is no failure.
    child.stdin.take().map(|mut input| input.write_all(&samples()));
    Ok(child.wait()?.success())
}

/// A bell: one pitch that dies away.
fn samples() -> Vec<u8> {
    let sample = |index: u32| {
        let secs = index as f32 / SAMPLES_A_SECOND as f32;
        let loudness = (secs / 0.004).min(1.0) * (1.0 - secs / SECS).powi(3);
        ((std::f32::consts::TAU * PITCH_HZ * secs).sin() * loudness * 12_000.0) as i16
    };
    (0..(SECS * SAMPLES_A_SECOND as f32) as u32).flat_map(|index| sample(index).to_le_bytes()).collect()
}
