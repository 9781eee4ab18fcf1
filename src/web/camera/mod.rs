//! A phone as the camera: propped up and streaming, or hand-held.

pub(super) mod link;
pub(super) mod requests;
pub(super) mod status;
