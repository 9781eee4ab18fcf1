//! Why a request is refused, in words for whoever holds the phone.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

#[derive(Debug, thiserror::Error)]
pub(super) enum Denial {
    #[error("This code does not work any more. Scan the one that the computer shows now.")]
    WrongToken,
    #[error("The computer has turned this phone away.")]
    TurnedAway,
    #[error("This code does not allow that.")]
    WrongRole,
    #[error("Only Driftwink’s own pages may ask that. Scan the code that the computer shows.")]
    OtherSite,
    #[error("There is no such page.")]
    NotFound,
    #[error("This phone is asking too often. Wait a moment.")]
    TooOften,
    #[error("Too many screens are connected. Close one, and this one will join.")]
    TooManyScreens,
    #[error("The computer is busy with other pictures. Try again in a moment.")]
    Busy,
    #[error("That is larger than the limit of {} kB.", .0 >> 10)]
    TooManyBytes(usize),
    #[error("That picture is larger than the limit of {} megapixels. Choose a smaller size.", .0 / 1_000_000)]
    TooManyPixels(u64),
    #[error("That stopped on its way to the computer. Check the Wi-Fi, and try again.")]
    Stalled,
    #[error("That cannot be read: {0}.")]
    Unreadable(String),
    #[error("That could not be done, through a fault in Driftwink.")]
    Fault,
}

impl Denial {
    pub fn unreadable(why: impl ToString) -> Self {
        Self::Unreadable(why.to_string())
    }
}

impl IntoResponse for Denial {
    fn into_response(self) -> Response {
        let status = match self {
            Self::WrongToken | Self::TurnedAway | Self::WrongRole | Self::OtherSite => StatusCode::FORBIDDEN,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::TooOften => StatusCode::TOO_MANY_REQUESTS,
            Self::TooManyScreens | Self::Busy => StatusCode::SERVICE_UNAVAILABLE,
            Self::TooManyBytes(_) | Self::TooManyPixels(_) => StatusCode::PAYLOAD_TOO_LARGE,
            Self::Stalled => StatusCode::REQUEST_TIMEOUT,
            Self::Unreadable(_) => StatusCode::BAD_REQUEST,
            Self::Fault => StatusCode::INTERNAL_SERVER_ERROR,
        };
        (status, self.to_string()).into_response()
    }
}

impl From<tokio::task::JoinError> for Denial {
    fn from(_: tokio::task::JoinError) -> Self {
        Self::Fault
    }
}
