//! What ffmpeg's log says of a video and of each frame, as its `showinfo` filter writes it.

use std::io::BufRead;

use crate::picture::{Colorimetry, HdrCurve, Matrix, Range};

pub(super) enum LogEvent {
    Length { secs: f64 },
    Frame(FrameInfo),
    Error(String),
}

#[derive(Clone, Copy)]
pub(super) struct FrameInfo {
    pub secs: f64,
    pub size: [u32; 2],
    pub colorimetry: Colorimetry,
}

/// Reads to the end of the log.
pub(super) fn read(log: impl BufRead, mut tell: impl FnMut(LogEvent)) {
    // A frame is told of on two lines, the second for its colour. A decoder's complaint may break into either.
    let (mut begun, mut last_secs) = (None, 0.0);
    for line in log.split(b'\n').map_while(Result::ok) {
        let line = String::from_utf8_lossy(&line);
        let is_of_frame = line.starts_with("[Parsed_showinfo");
        if let Some(size) = size_in(&line)
            && is_of_frame
        {
            last_secs = field(&line, " pts:").and_then(|pts| pts.parse().ok()).map_or(last_secs, |pts: f64| pts / 1e6);
            begun = Some((last_secs, size));
        } else if let Some((secs, size)) = begun.take_if(|_| line.contains("color_range:")) {
            tell(LogEvent::Frame(FrameInfo { secs, size, colorimetry: colorimetry_in(&line) }));
        } else if let Some(secs) = line.strip_prefix("[info]   Duration: ").and_then(clock_secs) {
            tell(LogEvent::Length { secs });
        } else if line.starts_with("[yuv4mpegpipe") {
            // The output complains of uneven times, which it has no use for.
        } else if let Some((_, text)) = line.split_once("[error] ").or_else(|| line.split_once("[fatal] ")) {
            // The name of the file may come first, and a camera's address may hold its password.
            let cause = text.rsplit(": ").next().unwrap_or(text).trim();
            if !cause.contains("://") {
                tell(LogEvent::Error(cause.to_owned()));
            }
        }
    }
}

/// The word after `key`.
fn field<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.split_once(key)?.1.split_whitespace().next()
}

fn size_in(line: &str) -> Option<[u32; 2]> {
    let (width, height) = field(line, " s:")?.split_once('x')?;
    Some([width.parse().ok()?, height.parse().ok()?])
}

/// What a video leaves unsaid is taken as ffmpeg itself takes it.
fn colorimetry_in(line: &str) -> Colorimetry {
    let matrix = match field(line, "color_space:") {
        Some("bt709") => Matrix::Bt709,
        Some("bt2020nc" | "bt2020c") => Matrix::Bt2020,
        _ => Matrix::Bt601,
    };
    let range = if field(line, "color_range:") == Some("pc") { Range::Full } else { Range::Limited };
    let hdr = match field(line, "color_trc:") {
        Some("arib-std-b67") => Some(HdrCurve::Hlg),
        Some("smpte2084") => Some(HdrCurve::Pq),
        _ => None,
    };
    Colorimetry { matrix, range, hdr }
}

/// From text that begins like `00:02:30.20,`.
fn clock_secs(text: &str) -> Option<f64> {
    text.split(',').next()?.split(':').try_fold(0.0, |secs, part| Some(secs * 60.0 + part.parse::<f64>().ok()?))
}
