//! The server for phones, on loopback only: by plain requests and from the window.

mod camera;
mod client;
mod command;
mod dialog;
mod guards;
mod host;
mod limits;
mod playing;
mod secret_orders;
mod served;
mod served_camera;
mod two_sides;
