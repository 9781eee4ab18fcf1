//! The window, driven as a player drives it, with no display.

mod deploying;
mod every_screen;
mod fighting;
mod firing;
mod first_game;
mod fleets;
mod following;
mod frame;
mod keeping;
mod keeping_tables;
mod manual_play;
mod order_of_moving;
mod overlay;
mod pictures;
mod player;
mod recording;
mod second_screen;
mod seeing;
mod sources;
mod tactics;
mod tactics_by_camera;
mod tape;
mod video;
mod webcam;
mod wizard;
