//! JPEGs over HTTP: a `multipart/x-mixed-replace` stream of them, or one for each request.

use std::io::{self, BufRead, BufReader, ErrorKind, Read};
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use ureq::{Agent, Timeout};

use super::trouble::NetworkTrouble;
use super::url::CameraUrl;
use crate::camera::Patience;
use crate::picture::Frame;
use crate::sources::pushed::FrameSender;

/// Several times a 4K frame at its best quality. It bounds what a broken stream can make us hold.
const MOST_FRAME_BYTES: u64 = 32 << 20;

const BETWEEN_SINGLE_PICTURES: Duration = Duration::from_millis(150);

/// Sends frames until the source is closed or the camera fails.
pub(super) fn stream(url: &CameraUrl, patience: Patience, sender: &FrameSender) -> Result<(), NetworkTrouble> {
    // A proxy that is set for the internet cannot reach a camera in the room.
    let config =
        Agent::config_builder().proxy(None).http_status_as_error(false).timeout_resolve(Some(patience.opening));
    let config = config.timeout_connect(Some(patience.opening)).timeout_recv_response(Some(patience.opening));
    // A camera may have to start up for any picture, and not only for the first.
    let agent: Agent = config.timeout_per_read(Some(patience.opening)).build().into();
    match (stream_from(&agent, url, patience, sender), url.with_usual_path()) {
        (Err(NetworkTrouble::NotACamera), Some(url)) => stream_from(&agent, &url, patience, sender),
        (outcome, _) => outcome,
    }
}

fn stream_from(agent: &Agent, url: &CameraUrl, patience: Patience, sender: &FrameSender) -> Result<(), NetworkTrouble> {
    while sender.is_open() {
        let mut request = agent.get(url.without_login());
        if let Some(login) = url.login() {
            request = request.header("Authorization", format!("Basic {}", BASE64_STANDARD.encode(login)));
        }
        let response = request.call().map_err(|error| explain(error, patience))?;
        let header = |name| response.headers().get(name).and_then(|it| it.to_str().ok()).unwrap_or_default();
        match response.status().as_u16() {
            ..400 => {}
            401 if header("www-authenticate").to_lowercase().starts_with("digest") => {
                return Err(NetworkTrouble::WantsDigest);
            }
            401 | 403 => return Err(NetworkTrouble::of_locked(url)),
            400..500 => return Err(NetworkTrouble::NotACamera),
            status => return Err(NetworkTrouble::Failed(format!("it answers with the status {status}"))),
        }
        let boundary = boundary_in(header("content-type"));
        let mut body = BufReader::new(response.into_body().into_reader());
        // What a camera says that it sends is often wrong, so its first bytes decide.
        let start = body.fill_buf().map_err(explain_reading)?.trim_ascii_start();
        if start.starts_with(&[0xff]) {
            let mut bytes = Vec::new();
            body.by_ref().take(MOST_FRAME_BYTES).read_to_end(&mut bytes).map_err(explain_reading)?;
            sender.send_live(Frame::from_mjpeg(&bytes));
            std::thread::sleep(BETWEEN_SINGLE_PICTURES);
        } else if boundary.is_some() || start.starts_with(b"--") {
            let mut parts = Parts::after_first_boundary(body, boundary).map_err(explain_reading)?;
            while sender.is_open() {
                sender.send_live(Frame::from_mjpeg(&parts.next().map_err(explain_reading)?));
            }
        } else {
            return Err(NetworkTrouble::NotACamera);
        }
    }
    Ok(())
}

/// Cameras disagree on whether the leading dashes belong to the boundary, so it is kept without any.
fn boundary_in(content_type: &str) -> Option<String> {
    let at = content_type.to_ascii_lowercase().find("boundary=")? + "boundary=".len();
    let boundary = content_type[at..].split(';').next()?.trim().trim_matches('"').trim_start_matches('-');
    (!boundary.is_empty()).then(|| boundary.to_owned())
}

struct Parts<R> {
    body: R,
    boundary: String,
    /// Whether the boundary before the next part has been read.
    is_at_headers: bool,
}

impl<R: BufRead> Parts<R> {
    /// The boundary that is used need not be the `stated` one.
    fn after_first_boundary(body: R, stated: Option<String>) -> io::Result<Self> {
        let (mut parts, mut bytes) = (Self { body, boundary: String::new(), is_at_headers: true }, Vec::new());
        while parts.boundary.is_empty() {
            let line = String::from_utf8_lossy(parts.append_line(&mut bytes)?);
            match (&stated, line.trim()) {
                (Some(stated), line) if line.ends_with(stated) => parts.boundary.clone_from(stated),
                (_, line) if line.starts_with("--") && line.is_ascii() => {
                    line.trim_start_matches('-').clone_into(&mut parts.boundary)
                }
                _ => {}
            }
        }
        Ok(parts)
    }

    fn next(&mut self) -> io::Result<Vec<u8>> {
        if !std::mem::take(&mut self.is_at_headers) {
            self.read_past_boundary()?;
        }
        let (mut headers, mut length) = (Vec::new(), None);
        loop {
            let line = String::from_utf8_lossy(self.append_line(&mut headers)?).to_ascii_lowercase();
            if line.trim().is_empty() {
                break;
            }
            length = length.or(line.strip_prefix("content-length:").and_then(|text| text.trim().parse().ok()));
        }
        let Some(length) = length.filter(|length| (1..=MOST_FRAME_BYTES).contains(length)) else {
            self.is_at_headers = true;
            return self.read_past_boundary();
        };
        let mut bytes = vec![0; length as usize];
        self.body.read_exact(&mut bytes)?;
        Ok(bytes)
    }

    /// Returns what came before the boundary.
    fn read_past_boundary(&mut self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        // Some cameras start no new line for it.
        while !bytes.trim_ascii_end().ends_with(self.boundary.as_bytes()) {
            self.append_line(&mut bytes)?;
        }
        bytes.truncate(bytes.trim_ascii_end().len() - self.boundary.len());
        Ok(bytes)
    }

    /// Returns the line that was added.
    fn append_line<'a>(&mut self, bytes: &'a mut Vec<u8>) -> io::Result<&'a [u8]> {
        let start = bytes.len();
        match self.body.by_ref().take(MOST_FRAME_BYTES - start as u64).read_until(b'\n', bytes)? {
            0 if start as u64 == MOST_FRAME_BYTES => Err(ErrorKind::InvalidData.into()),
            0 => Err(ErrorKind::UnexpectedEof.into()),
            _ => Ok(&bytes[start..]),
        }
    }
}

fn explain(error: ureq::Error, patience: Patience) -> NetworkTrouble {
    match error {
        ureq::Error::Protocol(_) => NetworkTrouble::NotACamera,
        ureq::Error::Timeout(stage) if !matches!(stage, Timeout::Resolve | Timeout::Connect) => {
            NetworkTrouble::TooSlow(patience.opening)
        }
        ureq::Error::Io(_) | ureq::Error::Timeout(_) | ureq::Error::HostNotFound | ureq::Error::ConnectionFailed => {
            NetworkTrouble::Unreachable
        }
        // Its own words for these would quote the address.
        ureq::Error::BadUri(_) | ureq::Error::RequireHttpsOnly(_) => NetworkTrouble::NotACamera,
        other => NetworkTrouble::Failed(other.to_string()),
    }
}

fn explain_reading(error: io::Error) -> NetworkTrouble {
    if error.kind() == ErrorKind::InvalidData { NetworkTrouble::NotACamera } else { NetworkTrouble::Stalled }
}
