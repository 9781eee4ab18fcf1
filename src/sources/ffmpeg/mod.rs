//! The user's ffmpeg, run as a child that decodes one video.
//!
//! The pixels come on its standard output, upright and unconverted, since many frames are never looked at. The time,
//! size and colour of each come ahead of them in its log.

mod log;

use std::ffi::OsString;
use std::io::{self, BufReader, ErrorKind, Read};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use self::log::{FrameInfo, LogEvent};
use crate::picture::{Encoding, Frame, PictureError, RawFormat, RawLayout, check_size};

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

/// Keeps at most 16 frames a second, which is as many as are ever looked at, and logs each in microseconds.
const FILTERS: &str =
    "select='not(between(t-prev_selected_t,0,0.061))',format=yuv420p|yuvj420p,settb=AVTB,showinfo=checksum=0";

/// The option that keeps frames at their own times, and its name before ffmpeg 5.1.
const TIMING_OPTIONS: [&str; 2] = ["-fps_mode", "-vsync"];

#[derive(Debug, thiserror::Error)]
pub enum FfmpegError {
    #[error(
        "videos and RTSP cameras need the free program ffmpeg, which was not found. Install it ({HOW_TO_INSTALL}), and try again"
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
    pixels: ChildStdout,
    log: Receiver<LogEvent>,
    /// ffmpeg scales any later frame of another size to that of the first.
    size: Option<[u32; 2]>,
    length_secs: Option<f64>,
    /// The latest error in the log.
    complaint: Option<String>,
}

impl Ffmpeg {
    /// Starts decoding, and returns the first frame with its time. `input` is ffmpeg's options up to the file's name.
    pub fn start(input: &[OsString], patience: Duration) -> Result<(Self, (f64, Frame)), FfmpegError> {
        let start_with = |timing_option| {
            let mut ffmpeg = Self::spawn(input, timing_option)?;
            let first = ffmpeg.next_frame(patience)?.ok_or_else(|| ffmpeg.failure())?;
            Ok((ffmpeg, first))
        };
        match start_with(TIMING_OPTIONS[0]) {
            Err(FfmpegError::Failed(why)) if why.contains("Option not found") => start_with(TIMING_OPTIONS[1]),
            started => started,
        }
    }

    fn spawn(input: &[OsString], timing_option: &str) -> Result<Self, FfmpegError> {
        let run = |program: &&str| {
            let mut command = Command::new(program);
            command.args(["-hide_banner", "-nostdin", "-nostats", "-loglevel", "repeat+level+info"]).args(input);
            command.args(["-map", "0:V:0", "-vf", FILTERS, timing_option, "passthrough"]);
            command.args(["-avioflags", "direct", "-f", "rawvideo", "pipe:1"]).env("AV_LOG_FORCE_NOCOLOR", "1");
            crate::camera::hide_console(&mut command);
            command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
        };
        let is_found =
            |spawned: &io::Result<Child>| !spawned.as_ref().is_err_and(|it| it.kind() == ErrorKind::NotFound);
        let mut child =
            PROGRAMS.iter().map(run).find(is_found).ok_or(FfmpegError::Missing)?.map_err(FfmpegError::NotStarted)?;
        let (pixels, text) = child.stdout.take().zip(child.stderr.take()).expect("both were piped");
        let (sender, log) = channel();
        // Left unread while the pixels are awaited, a run of complaints would fill the pipe and stop ffmpeg.
        std::thread::spawn(move || log::read(BufReader::new(text), |event| drop(sender.send(event))));
        Ok(Self { child, pixels, log, size: None, length_secs: None, complaint: None })
    }

    /// The next frame and its time in seconds, or `None` at the end.
    pub fn next_frame(&mut self, patience: Duration) -> Result<Option<(f64, Frame)>, FfmpegError> {
        let Some(info) = self.next_info(patience)? else { return self.finish() };
        let [width, height] = *self.size.get_or_insert(info.size);
        check_size(width, height)?;
        let layout = RawLayout { colorimetry: info.colorimetry, ..RawLayout::unpadded(RawFormat::I420, width, height) };
        let mut bytes = Vec::with_capacity(layout.length());
        let read = (&mut self.pixels).take(layout.length() as u64).read_to_end(&mut bytes);
        if read.ok() != Some(layout.length()) {
            while self.next_info(patience)?.is_some() {}
            return self.finish();
        }
        Ok(Some((info.secs, Frame { encoding: Encoding::Raw(layout), bytes })))
    }

    /// What the file says of its own length.
    pub fn length_secs(&self) -> Option<f64> {
        self.length_secs
    }

    pub fn complaint(&self) -> Option<&str> {
        self.complaint.as_deref()
    }

    fn next_info(&mut self, patience: Duration) -> Result<Option<FrameInfo>, FfmpegError> {
        loop {
            match self.log.recv_timeout(patience) {
                Ok(LogEvent::Frame(info)) => return Ok(Some(info)),
                Ok(LogEvent::Length { secs }) => self.length_secs = Some(secs),
                Ok(LogEvent::Error(text)) => self.complaint = Some(text),
                Err(RecvTimeoutError::Timeout) => return Err(FfmpegError::Stalled),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
            }
        }
    }

    fn finish<T>(&mut self) -> Result<Option<T>, FfmpegError> {
        if self.child.wait().is_ok_and(|status| status.success()) { Ok(None) } else { Err(self.failure()) }
    }

    fn failure(&self) -> FfmpegError {
        FfmpegError::Failed(match self.complaint() {
            Some(why) if !why.contains("matches no streams") && !why.contains("for option 'map'") => why.to_owned(),
            _ => "it found no pictures".to_owned(),
        })
    }
}

impl Drop for Ffmpeg {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}
