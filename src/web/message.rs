//! What the requests and answers of both pages have in common.

use axum::body::{Body, Bytes, HttpBody};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::denial::Denial;
use crate::overlay::Ink;

/// The number that a page makes up for itself, and keeps over a reload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub(super) struct PageId(u64);

/// The class that a page's style sheet has for an ink.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Tone {
    Plain,
    Quiet,
    Accent,
    Good,
    Warning,
    Danger,
}

impl From<Ink> for Tone {
    fn from(ink: Ink) -> Self {
        match ink {
            Ink::Quiet => Self::Quiet,
            Ink::Accent => Self::Accent,
            Ink::Good => Self::Good,
            Ink::Warning => Self::Warning,
            Ink::Danger => Self::Danger,
            _ => Self::Plain,
        }
    }
}

#[derive(Serialize)]
pub(super) struct Remark {
    pub tone: Tone,
    pub text: String,
}

impl Remark {
    pub fn new(ink: Ink, text: impl Into<String>) -> Self {
        Self { tone: ink.into(), text: text.into() }
    }
}

/// A body that says that it is too long is refused before any of it is read.
pub(super) async fn read_bytes(body: Body, limit_bytes: usize) -> Result<Bytes, Denial> {
    if body.size_hint().lower() > limit_bytes as u64 {
        return Err(Denial::TooManyBytes(limit_bytes));
    }
    axum::body::to_bytes(body, limit_bytes).await.map_err(|_| Denial::TooManyBytes(limit_bytes))
}

pub(super) async fn read_json<T: DeserializeOwned>(body: Body, limit_bytes: usize) -> Result<T, Denial> {
    serde_json::from_slice(&read_bytes(body, limit_bytes).await?).map_err(Denial::unreadable)
}
