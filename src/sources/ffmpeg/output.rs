//! Joins ffmpeg's log and its pixels into frames, on threads, so that the wait for one can have a limit.

use std::io::{self, BufRead, BufReader, Read};
use std::process::{ChildStderr, Stdio};
use std::sync::mpsc::{Receiver, channel, sync_channel};

use super::log::{self, FrameInfo, LogEvent};
use crate::picture::{Encoding, Frame, PictureError, RawFormat, RawLayout, check_size};
use crate::threads;

pub(super) enum Output {
    Length { secs: f64 },
    Frame { secs: f64, frame: Result<Frame, PictureError> },
    Complaint(String),
}

type Pixels = Box<dyn Read + Send>;

/// Our end and ffmpeg's. On Linux a socket carries frames for under half the system time that a pipe takes.
#[cfg(target_os = "linux")]
pub(super) fn pixel_channel() -> io::Result<(Option<Pixels>, Stdio)> {
    let (ours, theirs) = std::os::unix::net::UnixStream::pair()?;
    Ok((Some(Box::new(ours)), std::os::fd::OwnedFd::from(theirs).into()))
}

/// Our end comes with the child. On Windows such a pipe has sixteen times the buffer of one that is made beforehand.
#[cfg(not(target_os = "linux"))]
pub(super) fn pixel_channel() -> io::Result<(Option<Pixels>, Stdio)> {
    Ok((None, Stdio::piped()))
}

/// Linux would otherwise interrupt ffmpeg for this thread some eighty times in each frame.
fn wait_for_a_full_channel() {
    #[cfg(target_os = "linux")]
    {
        use thread_priority::{
            NormalThreadSchedulePolicy, ThreadPriority, ThreadPriorityOsValue, ThreadSchedulePolicy,
        };
        let (thread, batch) = (thread_priority::thread_native_id(), NormalThreadSchedulePolicy::Batch);
        let usual = ThreadPriority::Os(ThreadPriorityOsValue::default());
        // A refusal costs only time.
        thread_priority::set_thread_priority_and_policy(thread, usual, ThreadSchedulePolicy::Normal(batch)).ok();
    }
}

/// Only one frame is read ahead, so ffmpeg waits for whoever is slow to take them.
pub(super) fn read(text: ChildStderr, pixels: Pixels) -> Receiver<Output> {
    let ((logger, events), (sender, outputs)) = (channel(), sync_channel(0));
    // Left unread while the pixels are awaited, a run of complaints would fill the pipe and stop ffmpeg.
    threads::spawn("ffmpeg log", move || log::read(BufReader::new(text), |event| drop(logger.send(event))));
    threads::spawn("ffmpeg frames", move || {
        wait_for_a_full_channel();
        let mut pixels = BufReader::new(pixels);
        // ffmpeg scales any later frame of another size to that of the first.
        let mut first_size = None;
        let output_of = |event| match event {
            LogEvent::Length { secs } => Some(Output::Length { secs }),
            LogEvent::Error(text) => Some(Output::Complaint(text)),
            LogEvent::Frame(info) => {
                if first_size.is_none() {
                    // The stream's heading says nothing that the log does not.
                    pixels.skip_until(b'\n').ok()?;
                }
                let info = FrameInfo { size: *first_size.get_or_insert(info.size), ..info };
                read_frame(&mut pixels, info).transpose().map(|frame| Output::Frame { secs: info.secs, frame })
            }
        };
        events.into_iter().filter_map(output_of).try_for_each(|output| sender.send(output)).ok();
    });
    outputs
}

/// `None` if ffmpeg stopped before it had written this frame.
fn read_frame(pixels: &mut impl BufRead, info: FrameInfo) -> Result<Option<Frame>, PictureError> {
    let [width, height] = info.size;
    check_size(width, height)?;
    let layout = RawLayout { colorimetry: info.colorimetry, ..RawLayout::unpadded(RawFormat::I420, width, height) };
    let mut bytes = Vec::with_capacity(layout.length());
    // Each frame follows a line that says "FRAME".
    let read = pixels.skip_until(b'\n').and_then(|_| pixels.take(layout.length() as u64).read_to_end(&mut bytes));
    Ok((read.ok() == Some(layout.length())).then_some(Frame { encoding: Encoding::Raw(layout), bytes }))
}
