//! The address of a network camera, as a player types it.

use std::fmt;
use std::str::FromStr;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, percent_encode};
use serde::{Deserialize, Serialize};
use ureq::http::Uri;

/// It is displayed as its scheme, host and port alone, since cameras take passwords in every other part.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct CameraUrl {
    /// It has no name or password.
    uri: Uri,
    /// The name and password as `NAME:PASSWORD`, with any escapes undone.
    login: Option<Vec<u8>>,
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
        const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b':').remove(b'-').remove(b'.').remove(b'_');
        let login = self.login().map(|login| format!("{}@", percent_encode(login, ESCAPED))).unwrap_or_default();
        self.uri.to_string().replacen("://", &format!("://{login}"), 1)
    }

    /// Whether this is an address, even a mistyped one, and not the name of a webcam.
    pub fn is_meant_by(text: &str) -> bool {
        let names_a_host = |url: Self| {
            url.uri.port().is_some()
                || url.uri.host().is_some_and(|host| {
                    host.contains('.') && text.contains('/') || host.parse::<std::net::Ipv4Addr>().is_ok()
                })
        };
        text.contains("://") || text.contains(['@', '=']) || text.parse().is_ok_and(names_a_host)
    }

    pub(super) fn without_login(&self) -> &Uri {
        &self.uri
    }

    pub(super) fn login(&self) -> Option<&[u8]> {
        self.login.as_deref()
    }

    /// For an address with no path, which is how camera apps show it, the same with the usual path of their streams.
    pub(super) fn with_usual_path(&self) -> Option<Self> {
        let uri = format!("{self}/video").parse().ok()?;
        (self.uri.path() == "/" && self.uri.query().is_none()).then(|| Self { uri, ..self.clone() })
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
        // A password may hold any sign, so the last @ ends it, unless that lies in the path after a host.
        let is_login = |before: &str| {
            !before.contains('/') || before.split_once(':').is_some_and(|(name, _)| !name.contains(['.', '/']))
        };
        let (login, rest) = match rest.rsplit_once('@') {
            Some((login, rest)) if is_login(login) => (Some(percent_decode_str(login).collect()), rest),
            _ => (None, rest),
        };
        let uri: Uri = format!("{scheme}://{rest}").parse().map_err(|_| UrlError::Malformed)?;
        let authority = uri.authority().filter(|it| !it.host().is_empty()).ok_or(UrlError::Malformed)?;
        // A port that is not a number is parsed as none at all.
        if uri.port().is_none() && !authority.as_str().ends_with(authority.host()) {
            return Err(UrlError::Malformed);
        }
        match scheme.as_str() {
            "http" => Ok(Self { uri, login, protocol: Protocol::Http }),
            "rtsp" | "rtsps" => Ok(Self { uri, login, protocol: Protocol::Rtsp }),
            _ => Err(UrlError::Unsupported(scheme.to_uppercase())),
        }
    }
}

impl fmt::Display for CameraUrl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let host_and_port = self.uri.authority().and_then(|it| it.as_str().rsplit('@').next()).unwrap_or_default();
        write!(f, "{}://{host_and_port}", self.uri.scheme_str().unwrap_or_default())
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
