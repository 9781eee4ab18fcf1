//! A projector's alignment, as table files and the data folder keep it.

use nalgebra::Matrix3;
use serde::{Deserialize, Serialize};

use crate::vision::ProjectorFit;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProjectorEntry {
    /// Row by row, from millimetres to shares of the projector's picture.
    perspective: [[f64; 3]; 3],
    error_mm: Option<f64>,
}

impl ProjectorEntry {
    pub fn of(fit: &ProjectorFit) -> Self {
        Self { perspective: fit.perspective().transpose().data.0, error_mm: fit.error_mm }
    }

    /// `None` if it describes no real projector.
    pub fn to_fit(&self) -> Option<ProjectorFit> {
        ProjectorFit::new(Matrix3::from(self.perspective).transpose(), self.error_mm)
    }
}
