//! Lengths as a tape measure shows them.

use serde::{Deserialize, Serialize};

use super::MM_PER_INCH;

/// What the players' tape is marked in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Units {
    #[default]
    Inches,
    Centimetres,
}

impl Units {
    /// The length of one.
    pub fn mm(self) -> f64 {
        match self {
            Self::Inches => MM_PER_INCH,
            Self::Centimetres => 10.0,
        }
    }

    /// To the nearest eighth of an inch or millimetre: `8¼ in`, `21.3 cm`.
    pub fn show(self, length_mm: f64) -> String {
        const EIGHTHS: [&str; 8] = ["", "⅛", "¼", "⅜", "½", "⅝", "¾", "⅞"];
        let marks = (length_mm.abs() / self.mm() * if self == Self::Inches { 8.0 } else { 10.0 }).round() as usize;
        let sign = if length_mm < 0.0 && marks > 0 { "-" } else { "" };
        match self {
            Self::Inches if (1..8).contains(&marks) => format!("{sign}{} in", EIGHTHS[marks]),
            Self::Inches => format!("{sign}{}{} in", marks / 8, EIGHTHS[marks % 8]),
            Self::Centimetres if marks.is_multiple_of(10) => format!("{sign}{} cm", marks / 10),
            Self::Centimetres => format!("{sign}{}.{} cm", marks / 10, marks % 10),
        }
    }
}
