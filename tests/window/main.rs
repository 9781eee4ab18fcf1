//! The window, driven as a player drives it, with no display.

mod following;
mod frame;
mod keeping;
mod manual_play;
mod overlay;
mod pictures;
mod player;
mod recording;
mod sources;
mod tactics;
mod tactics_by_camera;
mod video;
mod wizard;
