//! The perspective between the table and a projector's picture. It may be slanted, turned or mirrored.

use nalgebra::Matrix3;

use crate::geometry::{TablePoint, TableSize, project};
use crate::vision::fit::perspective_between;

/// A place in the projector's picture, as shares of its width and height from the top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScreenPoint {
    pub x: f64,
    pub y: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ProjectorFit {
    screen_from_table: Matrix3<f64>,
    table_from_screen: Matrix3<f64>,
    /// Nineteen places in twenty should be no farther out than this. `None` if it was aligned by eye.
    pub error_mm: Option<f64>,
}

impl ProjectorFit {
    /// `None` if the perspective flattens the table to a line.
    pub fn new(screen_from_table: Matrix3<f64>, error_mm: Option<f64>) -> Option<Self> {
        let table_from_screen = screen_from_table.try_inverse().filter(|m| m.iter().all(|n| n.is_finite()))?;
        Some(Self { screen_from_table, table_from_screen, error_mm })
    }

    /// From where the mat's corners lie in the picture, in card order. `None` if they are crossed or in a line.
    pub fn through_corners(size: TableSize, corners: [ScreenPoint; 4]) -> Option<Self> {
        let pairs: Vec<_> = size.corners().into_iter().zip(corners).collect();
        let is_in_front = |fit: &Self| {
            size.corners().iter().all(|at| (fit.screen_from_table * nalgebra::Vector3::new(at.x, at.y, 1.0)).z > 0.0)
        };
        Self::through(&pairs).filter(is_in_front)
    }

    pub(super) fn through(pairs: &[(TablePoint, ScreenPoint)]) -> Option<Self> {
        let pairs: Vec<_> = pairs.iter().map(|(table, screen)| ([table.x, table.y], [screen.x, screen.y])).collect();
        Self::new(perspective_between(&pairs)?, None)
    }

    pub fn perspective(&self) -> &Matrix3<f64> {
        &self.screen_from_table
    }

    pub fn screen_from_table(&self, point: TablePoint) -> ScreenPoint {
        let [x, y] = project(&self.screen_from_table, [point.x, point.y]);
        ScreenPoint { x, y }
    }

    pub fn table_from_screen(&self, point: ScreenPoint) -> TablePoint {
        let [x, y] = project(&self.table_from_screen, [point.x, point.y]);
        TablePoint::new(x, y)
    }

    pub fn reaches(&self, point: TablePoint) -> bool {
        let ScreenPoint { x, y } = self.screen_from_table(point);
        (0.0..=1.0).contains(&x) && (0.0..=1.0).contains(&y)
    }

    /// How much of the mat the light reaches, from 0 to 1.
    pub fn coverage(&self, size: TableSize) -> f64 {
        let mesh = crate::vision::Area::whole(size).mesh(40, 25);
        mesh.filter(|point| self.reaches(*point)).count() as f64 / 1000.0
    }
}
