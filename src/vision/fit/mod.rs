//! Fitting a camera to evidence. Cards, clicks, the mat's edges and its print all come down to [`Mark`]s.

mod eye;
mod model;
mod perspective;
mod solve;

pub(super) use eye::shape_error;
pub(super) use model::{Datum, MOST_LINES, Mark, Model};
pub(super) use perspective::perspective_between;
pub(super) use solve::Fit;
