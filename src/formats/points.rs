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

/// What a points file holds: corners, hex centres, or both.
#[derive(Clone, Debug, PartialEq)]
pub struct PointsFile {
    pub clicks: Option<Clicks>,
    pub hex_centres: Option<[ImagePoint; 2]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FileEntries {
    #[serde(default)]
    corners: Vec<[f64; 2]>,
    edges: Option<Vec<[f64; 2]>>,
    #[serde(alias = "hex_centers")]
    hex_centres: Option<[[f64; 2]; 2]>,
}

/// # Errors
/// The place and the cause.
pub fn read_points(bytes: &[u8]) -> Result<PointsFile, FormatError> {
    let FileEntries { corners, edges, hex_centres } = read_json(bytes)?;
    let (count, has_only_hexes) = (corners.len(), corners.is_empty() && edges.is_none() && hex_centres.is_some());
    let clicks = Points { corners, edges }.to_clicks();
    if clicks.is_none() && !has_only_hexes {
        let message = format!("Expected the four corners, but found {count}. Further points go in \"edges\".");
        return Err(FormatError::new(message).at("at corners"));
    }
    Ok(PointsFile { clicks, hex_centres: hex_centres.map(|centres| centres.map(|[x, y]| ImagePoint::new(x, y))) })
}
