//! The server for phones: clients of the engine, and a source of pictures. Knows nothing of the window or the app.
//!
//! ```text
//! listener -> guard -> routes -> pages     the embedded files
//!                                player    a screen: what it shows, and what it may do
//!                                camera    live frames and photographs
//! ```
//!
//! The pages hold no rule and no wording of the game. They paint what they are sent, and send back taps and presses.

mod access;
mod addresses;
mod camera;
mod certificate;
mod codes;
mod denial;
mod guard;
mod limits;
mod listener;
mod message;
mod pages;
mod phones;
mod pictures;
mod player;
mod routes;
mod server;
mod shared;
#[cfg(test)]
mod tests;
mod visits;

pub use access::Role;
pub use addresses::{Listen, NetworkAddress, network_addresses};
pub use camera::link::TableSetup;
pub use limits::Limits;
pub use phones::{Phones, PhonesIntent};
pub use server::{Connected, PhoneServer};
