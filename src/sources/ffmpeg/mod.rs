//! The user's ffmpeg, run as a child that decodes one video.
//!
//! The pixels come on its standard output, upright and unconverted, since many frames are never looked at. The time,
//! size and colour of each come ahead of them in its log.

mod log;
mod output;

use std::ffi::OsString;
use std::io::{self, ErrorKind, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use self::output::Output;
use crate::camera::hide_console;
use crate::picture::{Frame, PictureError};

const HOW_TO_INSTALL: &str = if cfg!(target_os = "macos") {
    "brew install ffmpeg"
} else if cfg!(windows) {
    "winget install ffmpeg"
} else {
    "sudo apt install ffmpeg"
};

/// A program that is opened from the Finder does not have Homebrew's folders on its path.
const PROGRAMS: &[&str] = if cfg!(target_os = "macos") {
    &["ffmpeg", "/opt/homebrew/bin/ffmpeg", "/usr/local/bin/ffmpeg"]
} else {
    &["ffmpeg"]
};

/// Keeps at most 16 frames a second, which is as many as are ever looked at, makes their pixels square, and logs each
/// in microseconds.
const FILTERS: &str = "select='not(between(t-prev_selected_t,0,0.061))',scale='if(eq(sar,1),iw,2*round(iw*sar/2))':ih,\
                       format=yuv420p|yuvj420p,settb=AVTB,showinfo=checksum=0";

const NO_PICTURES: &str = "it found no pictures";

/// The option that keeps frames at their own times, and its name before ffmpeg 5.1.
const TIMING_OPTIONS: [&str; 2] = ["-fps_mode", "-vsync"];

#[derive(Debug, thiserror::Error)]
pub enum FfmpegError {
    #[error(
        "videos and RTSP cameras need the free program ffmpeg, which was not found. Install it ({HOW_TO_INSTALL}), and start Driftwink again"
    )]
    Missing,
    #[error("ffmpeg could not be started ({0})")]
    NotStarted(io::Error),
    #[error("ffmpeg cannot read this as a video ({0})")]
    Failed(String),
    #[error("the video is damaged or cut off after {secs:.0} s ({why}). Copy it again")]
    CutOff { secs: f64, why: String },
    #[error("the video is only {secs:.1} s long")]
    TooShort { secs: f64 },
    #[error("no picture came in time")]
    Stalled,
    #[error("{0}")]
    Picture(#[from] PictureError),
}

/// Dropping it ends the child.
pub struct Ffmpeg {
    child: Child,
    output: Receiver<Output>,
    length_secs: Option<f64>,
    /// The latest error in the log.
    complaint: Option<String>,
}

impl Ffmpeg {
    /// Starts decoding, and returns the first frame with its time. `input` is ffmpeg's options up to the file's name,
    /// and `text` is given to it on its standard input.
    pub fn start(input: &[OsString], text: &str, patience: Duration) -> Result<(Self, (f64, Frame)), FfmpegError> {
        let start_with = |timing_option| {
            let mut ffmpeg = Self::spawn(input, text, timing_option)?;
            let first = ffmpeg.next_frame(patience)?.ok_or_else(|| ffmpeg.failure())?;
            Ok((ffmpeg, first))
        };
        match start_with(TIMING_OPTIONS[0]) {
            Err(FfmpegError::Failed(why)) if why.contains("Option not found") => start_with(TIMING_OPTIONS[1]),
            started => started,
        }
    }

    fn spawn(input: &[OsString], text: &str, timing_option: &str) -> Result<Self, FfmpegError> {
        let run = |program: &&str| {
            let mut command = Command::new(program);
            command.args(["-hide_banner", "-nostdin", "-nostats", "-loglevel", "repeat+level+info"]).args(input);
            command.args(["-map", "0:V:0", "-vf", FILTERS, timing_option, "passthrough"]);
            // With more threads, the output would hold back as many frames. Plain raw video costs a further copy of each.
            command.args(["-threads", "1", "-flush_packets", "1", "-f", "yuv4mpegpipe", "pipe:1"]);
            let (pixels, their_end) = output::pixel_channel()?;
            command.env("AV_LOG_FORCE_NOCOLOR", "1").stdin(Stdio::piped()).stdout(their_end).stderr(Stdio::piped());
            io::Result::Ok((hide_console(&mut command).spawn()?, pixels))
        };
        let found =
            PROGRAMS.iter().map(run).find(|run| !run.as_ref().is_err_and(|it| it.kind() == ErrorKind::NotFound));
        let (mut child, pixels) = found.ok_or(FfmpegError::Missing)?.map_err(FfmpegError::NotStarted)?;
        let (mut their_input, log) = child.stdin.take().zip(child.stderr.take()).expect("both were piped");
        // An ffmpeg that has gone already says why in its log.
        their_input.write_all(text.as_bytes()).ok();
        let pixels = pixels.unwrap_or_else(|| Box::new(child.stdout.take().expect("it was piped")));
        Ok(Self { child, output: output::read(log, pixels), length_secs: None, complaint: None })
    }

    /// The next frame and its time in seconds, or `None` at the end.
    pub fn next_frame(&mut self, patience: Duration) -> Result<Option<(f64, Frame)>, FfmpegError> {
        loop {
            match self.output.recv_timeout(patience) {
                Ok(Output::Frame { secs, frame }) => return Ok(Some((secs, frame?))),
                Ok(Output::Length { secs }) => self.length_secs = Some(secs),
                // Newer versions follow this cause with vaguer ones.
                Ok(Output::Complaint(_)) if self.complaint() == Some(NO_PICTURES) => {}
                Ok(Output::Complaint(text)) if text.contains("matches no streams") => {
                    self.complaint = Some(NO_PICTURES.to_owned());
                }
                Ok(Output::Complaint(text)) => self.complaint = Some(text),
                Err(RecvTimeoutError::Timeout) => return Err(FfmpegError::Stalled),
                Err(RecvTimeoutError::Disconnected) => {
                    let has_succeeded = self.child.wait().is_ok_and(|status| status.success());
                    return if has_succeeded { Ok(None) } else { Err(self.failure()) };
                }
            }
        }
    }

    /// What the file says of its own length.
    pub fn length_secs(&self) -> Option<f64> {
        self.length_secs
    }

    pub fn complaint(&self) -> Option<&str> {
        self.complaint.as_deref()
    }

    fn failure(&self) -> FfmpegError {
        FfmpegError::Failed(self.complaint().unwrap_or(NO_PICTURES).to_owned())
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
