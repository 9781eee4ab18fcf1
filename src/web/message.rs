//! What the requests and answers of both pages have in common.

use axum::body::{Body, Bytes, HttpBody};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::denial::Denial;

/// The number that a page makes up for itself, and keeps over a reload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PageId(u64);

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
