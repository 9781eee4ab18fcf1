//! The points file: where the mat's corners and edges are in a picture.

use serde::{Deserialize, Serialize};

use super::{FormatError, read_json};
use crate::geometry::ImagePoint;
use crate::vision::Clicks;

pub const MAX_POINTS_BYTES: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Points {
    corners: Vec<[f64; 2]>,
    #[serde(default)]
    edges: Option<Vec<[f64; 2]>>,
}

impl Points {
    pub(super) fn of(clicks: &Clicks) -> Self {
        let pairs = |points: &[ImagePoint]| points.iter().map(|point| [point.x, point.y]).collect();
        Self { corners: pairs(&clicks.corners), edges: Some(pairs(&clicks.edges)) }
    }

    /// `None` unless there are four corners.
    pub(super) fn to_clicks(&self) -> Option<Clicks> {
        let points = |pairs: &[[f64; 2]]| pairs.iter().map(|[x, y]| ImagePoint::new(*x, *y)).collect::<Vec<_>>();
        let edges = points(self.edges.as_deref().unwrap_or_default());
        Some(Clicks { corners: points(&self.corners).try_into().ok()?, edges })
    }
}

/// # Errors
/// The place and the cause.
pub fn read_points(bytes: &[u8]) -> Result<Clicks, FormatError> {
    let points: Points = read_json(bytes)?;
    points.to_clicks().ok_or_else(|| {
        let count = points.corners.len();
        FormatError::new(format!("Expected the four corners, but found {count}. Further points go in \"edges\"."))
            .at("at corners")
    })
}
