//! What the requests and answers of both pages have in common.

use std::future::poll_fn;
use std::pin::Pin;
use std::time::Duration;

use axum::body::{Body, HttpBody};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use tokio::time::timeout;

use super::denial::Denial;
use super::limits::Limits;

/// The number that a page makes up for itself, and keeps over a reload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct PageId(u64);

/// A body that says that it is too long is refused before any of it is read. One that stalls is given up, since it
/// holds one of the few places for uploads.
pub(super) async fn read_bytes(mut body: Body, limit_bytes: usize, patience: Duration) -> Result<Vec<u8>, Denial> {
    if body.size_hint().lower() > limit_bytes as u64 {
        return Err(Denial::TooManyBytes(limit_bytes));
    }
    let mut bytes = Vec::new();
    loop {
        let next = timeout(patience, poll_fn(|context| Pin::new(&mut body).poll_frame(context))).await;
        let Some(frame) = next.map_err(|_| Denial::Stalled)? else { return Ok(bytes) };
        if let Some(data) = frame.map_err(|_| Denial::Stalled)?.data_ref() {
            bytes.extend_from_slice(data);
        }
        if bytes.len() > limit_bytes {
            return Err(Denial::TooManyBytes(limit_bytes));
        }
    }
}

pub(super) async fn read_json<T: DeserializeOwned>(body: Body, limits: &Limits) -> Result<T, Denial> {
    serde_json::from_slice(&read_bytes(body, limits.message_bytes, limits.upload_silence).await?)
        .map_err(Denial::unreadable)
}
