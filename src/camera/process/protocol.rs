//! What the two processes say: a line of JSON each way for each call, and after a frame's line its bytes.

use std::io::{self, BufRead, ErrorKind, Read, Write};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::camera::driver::{CameraInfo, Setting};
use crate::camera::mode::Mode;
use crate::camera::trouble::Trouble;
use crate::picture::Encoding;

#[derive(Serialize, Deserialize)]
pub(super) enum Call {
    Cameras { known: Vec<CameraInfo> },
    WhyNoModes(CameraInfo),
    Open(CameraInfo, Mode),
    Frame,
    Hold(Vec<Setting>),
}

#[derive(Serialize, Deserialize)]
pub(super) enum DriverReply {
    Cameras(Vec<CameraInfo>),
    Opened,
    /// The bytes travel after the line.
    Frame {
        encoding: Encoding,
        length: u64,
        #[serde(skip)]
        bytes: Vec<u8>,
    },
    Held(bool),
    Trouble(Trouble),
}

/// The line is begun afresh, since a driver may have printed half of one.
pub(super) fn write_line(to: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    to.write_all(format!("\n{}\n", serde_json::to_string(message)?).as_bytes())
}

/// Passes over any line that is no message. Some drivers print to standard output.
pub(super) fn read_line<T: DeserializeOwned>(from: &mut impl BufRead) -> io::Result<T> {
    let mut messages = from.split(b'\n').map_while(Result::ok).filter_map(|line| serde_json::from_slice(&line).ok());
    messages.next().ok_or(ErrorKind::UnexpectedEof.into())
}

impl DriverReply {
    pub fn write(&self, to: &mut impl Write) -> io::Result<()> {
        write_line(to, self)?;
        if let Self::Frame { bytes, .. } = self {
            to.write_all(bytes)?;
        }
        to.flush()
    }

    pub fn read(from: &mut impl BufRead) -> io::Result<Self> {
        let mut reply = read_line(from)?;
        if let Self::Frame { length, bytes, .. } = &mut reply {
            bytes.reserve_exact(*length as usize);
            if from.take(*length).read_to_end(bytes)? as u64 != *length {
                return Err(ErrorKind::UnexpectedEof.into());
            }
        }
        Ok(reply)
    }
}
