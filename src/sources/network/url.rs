//! The address of a network camera, as a player types it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use ureq::http::Uri;

/// It is displayed without any name, password or query, which may hold secrets.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct CameraUrl {
    uri: Uri,
    protocol: Protocol,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Protocol {
    Http,
    Rtsp,
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum UrlError {
    #[error(
        "That is not a camera's address. Write it as the camera's app shows it, like http://192.168.1.20:8080/video"
    )]
    Malformed,
    #[error("Driftwink cannot read a camera by {0}. Use its address that begins with http:// or rtsp://")]
    Unsupported(String),
}

impl CameraUrl {
    /// The whole address, with its secrets.
    pub fn in_full(&self) -> String {
        self.uri.to_string()
    }

    pub(super) fn protocol(&self) -> Protocol {
        self.protocol
    }
}

impl FromStr for CameraUrl {
    type Err = UrlError;

    /// An address with no scheme is taken for HTTP, as a browser would take it.
    fn from_str(text: &str) -> Result<Self, UrlError> {
        let text = text.trim();
        let (scheme, rest) = text.split_once("://").unwrap_or(("http", text));
        let scheme = scheme.to_ascii_lowercase();
        let uri: Uri = format!("{scheme}://{rest}").parse().map_err(|_| UrlError::Malformed)?;
        let authority = uri.authority().filter(|it| !it.host().is_empty()).ok_or(UrlError::Malformed)?;
        // A port that is not a number is parsed as none at all.
        if uri.port().is_none() && !authority.as_str().ends_with(authority.host()) {
            return Err(UrlError::Malformed);
        }
        match scheme.as_str() {
            "http" => Ok(Self { uri, protocol: Protocol::Http }),
            "rtsp" | "rtsps" => Ok(Self { uri, protocol: Protocol::Rtsp }),
            _ => Err(UrlError::Unsupported(scheme.to_uppercase())),
        }
    }
}

impl fmt::Display for CameraUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let host_and_port = self.uri.authority().and_then(|it| it.as_str().rsplit('@').next()).unwrap_or_default();
        write!(f, "{}://{host_and_port}{}", self.uri.scheme_str().unwrap_or_default(), self.uri.path())
    }
}

impl fmt::Debug for CameraUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl TryFrom<String> for CameraUrl {
    type Error = UrlError;

    fn try_from(text: String) -> Result<Self, UrlError> {
        text.parse()
    }
}

impl From<CameraUrl> for String {
    fn from(url: CameraUrl) -> Self {
        url.in_full()
    }
}
