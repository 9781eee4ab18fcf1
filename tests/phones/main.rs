//! The server for phones, on loopback only: by plain requests, from the window, and in a real browser.

mod browser;
mod camera;
mod client;
mod command;
mod dialog;
mod guards;
mod host;
mod limits;
mod playing;
mod secret_orders;
mod served_camera;
mod two_sides;
