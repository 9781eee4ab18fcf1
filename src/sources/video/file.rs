//! The frames of a video file, upright and at their own times.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use crate::files::{self, FileProblem};
use crate::picture::{Frame, FrameDecoder, Picture};
use crate::sources::ffmpeg::{Ffmpeg, FfmpegError};
use crate::sources::interface::{FrameTime, SourceError, TimedFrame};

pub const VIDEO_EXTENSIONS: [&str; 14] =
    ["mp4", "mov", "m4v", "mkv", "webm", "avi", "3gp", "mts", "m2ts", "ts", "mpg", "mpeg", "wmv", "flv"];

/// A disk that is asleep or across a network can be slow, but is not waited on for ever.
const PATIENCE: Duration = Duration::from_secs(60);

/// Some recorders write no frames while nothing changes. In a longer gap than this, the frame before is given again,
/// since the table is only read once it has been seen to stay still.
const GAP_SECS: f64 = 1.0;
const BETWEEN_REPEATS_SECS: f64 = 0.125;
/// Repeats stop after this long, so that a wrong timestamp cannot make hours of them.
const LONGEST_REPEAT_SECS: f64 = 30.0;

/// Sound often runs on a little after the last picture. A video that stops earlier than this, with errors, is cut off.
const LENGTH_TOLERANCE_SECS: f64 = 2.0;

/// Whether this is a video, by its extension.
pub fn is_video(path: &Path) -> bool {
    files::has_extension(path, &VIDEO_EXTENSIONS) && !path.is_dir()
}

/// The picture that a video shows `secs` after its start.
///
/// # Errors
/// As [`VideoFile::open`], or if the video is shorter than that.
pub fn picture_at(path: &Path, secs: f64) -> Result<Picture, SourceError> {
    let (mut video, mut picture) = (VideoFile::open(path)?, Picture::default());
    let mut shown = video.last.clone();
    for frame in video.by_ref() {
        let frame = frame?;
        if frame.secs > secs {
            break;
        }
        shown = frame;
    }
    if secs > video.last.secs + GAP_SECS {
        return Err(video.error(FfmpegError::TooShort { secs: video.last.secs }));
    }
    FrameDecoder::default().decode_into(&shown.frame, &mut picture).map_err(|error| video.error(error.into()))?;
    Ok(picture)
}

#[derive(Clone)]
pub struct VideoFrame {
    /// From the start of the video. It never runs backwards.
    pub secs: f64,
    pub frame: Arc<Frame>,
}

impl From<VideoFrame> for TimedFrame {
    fn from(frame: VideoFrame) -> Self {
        Self { frame: frame.frame, moment: FrameTime::Live { secs: frame.secs } }
    }
}

/// Gives at most 16 frames a second, chosen by their times alone. Nothing follows an error.
pub struct VideoFile {
    path: PathBuf,
    /// `None` once the video has ended.
    ffmpeg: Option<Ffmpeg>,
    length_secs: Option<f64>,
    /// Where it was opened, from which ffmpeg counts its times.
    from_secs: f64,
    /// The last of the file's own frames that was given, or the first before any is.
    last: VideoFrame,
    /// The time of the frame given last, which may have been a repeat.
    given_secs: f64,
    ahead: Option<VideoFrame>,
}

impl VideoFile {
    /// # Errors
    /// If the file is missing or is no video, or ffmpeg is not installed.
    pub fn open(path: &Path) -> Result<Self, SourceError> {
        Self::open_at(path, 0)
    }

    pub(super) fn open_at(path: &Path, from_secs: u32) -> Result<Self, SourceError> {
        path.metadata().map_err(|error| FileProblem::Read(error).at(path))?;
        // Without these a name with a colon in it is taken for an address, and a playlist may fetch from the network.
        let mut name = OsString::from("file:");
        name.push(path);
        let seek = if from_secs > 0 { vec!["-ss".into(), from_secs.to_string().into()] } else { Vec::new() };
        let only_files = ["-protocol_whitelist", "file"];
        // Smoothing the blocks of frames that no other is built on takes an eighth of the decoding, and no move needs it.
        let options = [only_files, ["-skip_loop_filter", "noref"]].concat().into_iter().map(OsString::from);
        let input: Vec<OsString> = seek.into_iter().chain(options).chain(["-i".into(), name]).collect();
        let (ffmpeg, (secs, frame)) = Ffmpeg::start(&input, "", PATIENCE)
            .map_err(|problem| SourceError::Video { path: path.to_owned(), problem })?;
        let from_secs = f64::from(from_secs);
        let first = VideoFrame { secs: from_secs + secs.max(0.0), frame: Arc::new(frame) };
        Ok(Self {
            path: path.to_owned(),
            length_secs: ffmpeg.length_secs(),
            ffmpeg: Some(ffmpeg),
            from_secs,
            given_secs: first.secs,
            ahead: Some(first.clone()),
            last: first,
        })
    }

    pub fn length_secs(&self) -> Option<f64> {
        self.length_secs
    }

    /// The first of the coming frames that is not before `secs`.
    pub fn next_from(&mut self, secs: f64) -> Option<Result<VideoFrame, SourceError>> {
        self.find(|read| !read.as_ref().is_ok_and(|frame| frame.secs < secs))
    }

    fn read(&mut self) -> Result<Option<VideoFrame>, FfmpegError> {
        let Some(mut ffmpeg) = self.ffmpeg.take() else { return Ok(None) };
        let Some((secs, frame)) = ffmpeg.next_frame(PATIENCE)? else {
            let is_early = self.length_secs.is_some_and(|length| self.last.secs < length - LENGTH_TOLERANCE_SECS);
            return match ffmpeg.complaint() {
                Some(why) if is_early => Err(FfmpegError::CutOff { secs: self.last.secs, why: why.to_owned() }),
                _ => Ok(None),
            };
        };
        self.ffmpeg = Some(ffmpeg);
        Ok(Some(VideoFrame { secs: (self.from_secs + secs).max(self.given_secs), frame: Arc::new(frame) }))
    }

    fn error(&self, problem: FfmpegError) -> SourceError {
        SourceError::Video { path: self.path.clone(), problem }
    }
}

impl Iterator for VideoFile {
    type Item = Result<VideoFrame, SourceError>;

    fn next(&mut self) -> Option<Self::Item> {
        let coming = match self.ahead.take().map(Ok).or_else(|| self.read().transpose())? {
            Ok(coming) => coming,
            Err(problem) => return Some(Err(self.error(problem))),
        };
        let repeat_secs = self.given_secs + BETWEEN_REPEATS_SECS;
        let repeats_end_secs = (coming.secs - BETWEEN_REPEATS_SECS).min(self.last.secs + LONGEST_REPEAT_SECS);
        if coming.secs - self.last.secs > GAP_SECS && repeat_secs <= repeats_end_secs {
            (self.ahead, self.given_secs) = (Some(coming), repeat_secs);
            return Some(Ok(VideoFrame { secs: repeat_secs, frame: self.last.frame.clone() }));
        }
        (self.last, self.given_secs) = (coming.clone(), coming.secs);
        Some(Ok(coming))
    }
}
