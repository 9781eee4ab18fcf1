//! Decoding files and raw frames.

mod frames;
mod pictures;
