//! The geometry of one move: which end a place on the table means, and where its marker then goes.

pub mod course;
mod landing;
mod snapping;
