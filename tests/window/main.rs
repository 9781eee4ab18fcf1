//! The window, driven as a player drives it, with no display.

mod manual_play;
mod player;
