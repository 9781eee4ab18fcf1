//! The table and the source that a game is played under, and keeping what the camera saw.

mod problem;
mod recording;
mod source;
mod table;
